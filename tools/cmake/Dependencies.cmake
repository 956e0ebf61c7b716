# Third-party libraries, static wherever the package has a static one.

find_package(LLVM 22.1 REQUIRED CONFIG PATHS /usr/lib/llvm-22)
target_include_directories(LLVMSupport INTERFACE ${LLVM_INCLUDE_DIRS})

# Defines the imported `target` from a header and a library, for packages that
# have no usable CMake configuration.
function(fabc_import_library target header)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" SUBDIRECTORY NAMES)
  find_path(${target}_INCLUDE_DIR ${header} PATH_SUFFIXES ${arg_SUBDIRECTORY}
    REQUIRED)
  find_library(${target}_LIBRARY NAMES ${arg_NAMES} REQUIRED)
  add_library(${target} UNKNOWN IMPORTED)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION "${${target}_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${${target}_INCLUDE_DIR}")
endfunction()

fabc_import_library(fabcAntlr antlr4-runtime.h SUBDIRECTORY antlr4-runtime
  NAMES libantlr4-runtime.a antlr4-runtime)
fabc_import_library(fabcZip zip.h NAMES zip)
fabc_import_library(fabcExpat expat.h NAMES expat)
fabc_import_library(fabcZlib zlib.h NAMES z)
fabc_import_library(fabcHaru hpdf.h NAMES hpdf)

# fmt is packaged as a shared library only, and its header-only mode compiles
# the formatter again in every source. For the pinned version, compile it once.
find_package(fmt 9.1 REQUIRED CONFIG)
if(fmt_VERSION_MAJOR EQUAL 12)
  add_library(fabcFmt STATIC "${CMAKE_CURRENT_LIST_DIR}/FmtRuntime.cpp")
  get_target_property(fmtIncludes fmt::fmt INTERFACE_INCLUDE_DIRECTORIES)
  target_include_directories(fabcFmt SYSTEM PUBLIC ${fmtIncludes})
  target_compile_options(fabcFmt PRIVATE -O2)
else()
  add_library(fabcFmt ALIAS fmt::fmt)
endif()
