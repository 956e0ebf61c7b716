# The toolchain that tools/dev sets up. It is made anew when this file changes.
name: fabc
channels:
  - conda-forge
dependencies:
  # Building. Clang compiles against GCC's C++ library and an old glibc, so
  # that the binary runs on any current Linux.
  - clangxx=22.1
  - gxx_linux-64=14
  - sysroot_linux-64=2.28
  - antlr=4.13.1
  - ccache=4.14
  - cmake=4.4
  - mold=2.40
  - ninja=1.13
  # Libraries.
  - antlr-cpp-runtime=4.13.1
  - expat=2.8
  - fmt=12.2
  - libharu=2.4
  - libzip=1.12
  - llvmdev=22.1
  - zlib=1.3
  # Tests.
  - git=2.56
  - graphviz=14.1
  - jsonschema=4.26
  - lit=22.1
  - make=4.4
  - networkx=3.7
  - nodejs=22
  - openpyxl=3.1
  - python=3.12
  - pyyaml=6.0
  # Fuzzing.
  - compiler-rt=22.1
  # Linters.
  - clang-tools=22.1
  - eslint=10.1
  - mypy=1.20
  - ruff=0.16
  - shellcheck=0.11
  - typescript=5.9
