cmake_minimum_required(VERSION 3.25)
# LLVM's package configuration needs a C compiler for its own checks.
project(fabc VERSION 0.1.0 LANGUAGES C CXX)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/tools/cmake")
include(CompilerOptions)
include(Dependencies)
include(PrecompiledHeader)
include(Grammar)
include(Libraries)

# Each library, then the ones that it builds on.
fabc_add_library(Support)
fabc_add_library(Syntax Support)
fabc_add_library(Catalog Support)
fabc_add_library(IR Catalog)
fabc_add_library(Elaborate Syntax IR)
fabc_add_library(Lower IR)
fabc_add_library(Analysis IR)
fabc_add_library(Check Analysis)
fabc_add_library(Emit Analysis)
fabc_add_library(Import IR)
fabc_add_library(Driver Elaborate Lower Check Emit Import)
fabc_add_library(Server Driver)

target_link_libraries(fabcSupport PUBLIC LLVMSupport fabcFmt)
if(TARGET fabcGrammar)
  target_link_libraries(fabcSyntax PRIVATE fabcGrammar)
endif()
target_link_libraries(fabcEmit PRIVATE fabcZip fabcZlib fabcHaru)
target_link_libraries(fabcServer PUBLIC LLVMSupportLSP)
set_property(SOURCE lib/Support/Version.cpp APPEND PROPERTY
  COMPILE_DEFINITIONS "FABC_VERSION=\"${PROJECT_VERSION}\"")

include(PackedCatalogs)

file(GLOB_RECURSE toolSources CONFIGURE_DEPENDS tools/fabc/*.cpp)
if(toolSources)
  add_executable(fabc ${toolSources})
  fabc_configure_target(fabc)
  target_link_libraries(fabc PRIVATE fabcServer)
  set_target_properties(fabc PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
  include(Install)
endif()

if(FABC_FUZZ)
  include(Fuzzing)
endif()
include(Testing)
