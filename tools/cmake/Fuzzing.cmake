# fabc-fuzz, which holds every libFuzzer target.

file(GLOB fuzzSources CONFIGURE_DEPENDS tools/fuzz/*.cpp)
add_executable(fabc-fuzz ${fuzzSources})
fabc_configure_target(fabc-fuzz)
target_link_libraries(fabc-fuzz PRIVATE fabcDriver)
target_link_options(fabc-fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(fabc-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
