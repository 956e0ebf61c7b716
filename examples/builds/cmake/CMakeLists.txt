# cmake -B out -DCMAKE_PREFIX_PATH=<where fabc is installed>
# cmake --build out -j
cmake_minimum_required(VERSION 3.25)
project(estate NONE)

find_package(fabc REQUIRED)

fabc_compile(east SPEC ../specs/east.fab OPTIONS --deny all)
fabc_compile(west SPEC ../specs/west.fab OPTIONS --deny all)
fabc_compile(east-slurm SPEC ../specs/east.fab FORMAT slurm OUTPUT topology.conf)
