cmake_minimum_required(VERSION 3.25)
project(version NONE)
find_package(fabc 0.1 REQUIRED)
