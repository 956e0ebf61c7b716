# Builds the tests' own program, tells test/lit.cfg.py where the tools are, and
# lets `ctest` run the suite.

fabc_add_grammar(fabcConflicts tools/check-grammar Conflicts)
add_executable(check-grammar tools/check-grammar/CheckGrammar.cpp)
fabc_configure_target(check-grammar)
target_include_directories(check-grammar PRIVATE lib/Syntax)
target_link_libraries(check-grammar
  PRIVATE fabcSyntax fabcGrammar fabcConflicts)
set_target_properties(check-grammar PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)

find_program(FABC_PYTHON python3)
find_program(FABC_LIT NAMES lit lit.py
  PATHS "${LLVM_INSTALL_PREFIX}/build/utils/lit")
find_path(FABC_LLVM_TOOLS FileCheck HINTS "${LLVM_TOOLS_BINARY_DIR}"
  "${LLVM_INSTALL_PREFIX}/libexec/llvm")
if(NOT (FABC_PYTHON AND FABC_LIT AND FABC_LLVM_TOOLS))
  message(STATUS "No tests: they need Python 3, lit and FileCheck")
  return()
endif()

file(CONFIGURE OUTPUT test-tools.json CONTENT [[{
  "lit": "@FABC_LIT@",
  "llvm_tools": "@FABC_LLVM_TOOLS@",
  "build_type": "@CMAKE_BUILD_TYPE@",
  "sanitize": "@FABC_SANITIZE@"
}
]] @ONLY)

add_executable(break-fabric test/IR/Inputs/BreakFabric.cpp)
fabc_configure_target(break-fabric)
target_link_libraries(break-fabric PRIVATE fabcDriver)
set_target_properties(break-fabric PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)

enable_testing()
add_test(NAME lit COMMAND "${FABC_PYTHON}"
  "${PROJECT_SOURCE_DIR}/tools/scripts/run_tests.py" "${PROJECT_BINARY_DIR}")
