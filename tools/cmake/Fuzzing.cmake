# fabc-fuzz, which holds every libFuzzer target.
#
# Instrumenting is slow, so it takes the pipeline's sources from Driver rather
# than that library, which would bring Report and Export with it.

file(GLOB fuzzSources CONFIGURE_DEPENDS tools/fuzz/*.cpp)
add_executable(fabc-fuzz ${fuzzSources} lib/Driver/Compile.cpp
  lib/Driver/Locking.cpp)
fabc_configure_target(fabc-fuzz)
target_link_libraries(fabc-fuzz PRIVATE fabcElaborate fabcLower fabcCheck
  fabcChange fabcBuying fabcField)
target_link_options(fabc-fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(fabc-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
