# How a folder under lib/ becomes a library.

# Applies the project's warnings and precompiled header to `target`.
function(fabc_configure_target target)
  target_compile_options(${target} PRIVATE ${FABC_WARNINGS})
  fabc_use_precompiled_header(${target})
endfunction()

# Generates the source that defines fabc::embedded<name>Files() from the files
# under lib/<name>/embed, and sets `result` to its path.
function(fabc_embed_files name result)
  set(folder "${PROJECT_SOURCE_DIR}/lib/${name}/embed")
  set(source "${PROJECT_BINARY_DIR}/generated/Embedded${name}Files.cpp")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake")
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
  list(TRANSFORM names PREPEND "${folder}/" OUTPUT_VARIABLE paths)
  add_custom_command(OUTPUT "${source}"
    COMMAND "${CMAKE_COMMAND}" "-DFUNCTION=embedded${name}Files"
      "-DFOLDER=${folder}" "-DNAMES=${names}" "-DOUTPUT=${source}"
      -P "${script}"
    DEPENDS "${script}" ${paths}
    COMMENT "Embedding lib/${name}/embed"
    VERBATIM)
  set(${result} "${source}" PARENT_SCOPE)
endfunction()

# Defines the static library fabc<name> from every source under lib/<name>.
# Further arguments name the libraries that it builds on.
function(fabc_add_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "lib/${name}/*.cpp")
  fabc_embed_files(${name} embedded)
  add_library(fabc${name} STATIC ${sources} "${embedded}")
  fabc_configure_target(fabc${name})
  target_include_directories(fabc${name} PUBLIC include PRIVATE "lib/${name}")
  list(TRANSFORM ARGN PREPEND fabc OUTPUT_VARIABLE below)
  target_link_libraries(fabc${name} PUBLIC ${below})
  # Only generated headers order the compilation of one library after another.
  set_target_properties(fabc${name} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
endfunction()
