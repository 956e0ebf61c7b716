# Language level, warnings, sanitizers, the linker and the compiler cache.

option(FABC_WERROR "Treat warnings as errors" OFF)
option(FABC_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(FABC_FUZZ "Instrument for libFuzzer, and define fabc-fuzz" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(FABC_WARNINGS -Wall -Wextra -Wnon-virtual-dtor -Woverloaded-virtual
  -Wimplicit-fallthrough -Wsuggest-override -Wno-missing-field-initializers)
# fmt 12 deprecates the only way that fmt 9 has to read a format string.
list(APPEND FABC_WARNINGS -Wno-deprecated-declarations)
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  list(APPEND FABC_WARNINGS -Wshadow -Wshadow-uncaptured-local)
else()
  # GCC's plain -Wshadow objects to a parameter named after a member, and its
  # flow-dependent warnings misfire inside the standard library.
  list(APPEND FABC_WARNINGS -Wshadow=local -Wno-array-bounds
    -Wno-dangling-pointer -Wno-maybe-uninitialized -Wno-restrict
    -Wno-stringop-overflow -Wno-stringop-overread)
endif()
if(FABC_WERROR)
  list(APPEND FABC_WARNINGS -Werror)
endif()

if(FABC_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
    -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  if(NOT FABC_FUZZ)
    # Unoptimized, a record for each use of a pointer makes millions of
    # relocations, and every start slow. ASan finds most such faults anyway.
    add_compile_options(-fno-sanitize=null,alignment,vptr,pointer-overflow -fno-pie)
    add_link_options(-no-pie)
  endif()
else()
  # Loading a shared C++ library would double the start-up time.
  add_link_options(-static-libstdc++ -static-libgcc)
endif()
if(FABC_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
add_link_options(LINKER:--as-needed)
if(CMAKE_BUILD_TYPE STREQUAL Release)
  add_link_options(LINKER:--gc-sections)
endif()

find_program(FABC_MOLD ld.mold)
if(FABC_MOLD)
  add_link_options(-fuse-ld=mold)
endif()

# Relative paths let checkouts in different folders share results, and depend
# mode spares a miss the run of the preprocessor.
find_program(FABC_CCACHE ccache)
if(FABC_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env
    "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_DEPEND=1 CCACHE_INODECACHE=1
    CCACHE_SLOPPINESS=pch_defines,time_macros "${FABC_CCACHE}")
endif()
