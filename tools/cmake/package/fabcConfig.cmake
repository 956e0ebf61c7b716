# find_package(fabc) gives the imported program fabc::fabc and fabc_compile().

cmake_policy(VERSION 3.25)

if(NOT TARGET fabc::fabc)
  get_filename_component(_fabc_program
    "${CMAKE_CURRENT_LIST_DIR}/../../../bin/fabc" ABSOLUTE)
  add_executable(fabc::fabc IMPORTED)
  set_target_properties(fabc::fabc PROPERTIES
    IMPORTED_LOCATION "${_fabc_program}")
  unset(_fabc_program)
endif()

# fabc_compile(<target> SPEC <file> [FORMAT <format>] [OUTPUT <path>]
#              [DEFINES <name=value>...] [IMPORT_DIRECTORIES <folder>...]
#              [LOCK <file>] [ASSETS <file>...] [PRICES <file>]
#              [OPTIONS <argument>...] [EXCLUDE_FROM_ALL])
#
# Adds a target that runs `fabc build` or, with FORMAT, `fabc emit`. Inputs are
# relative to the source folder. OUTPUT is relative to the build folder, and is
# the target's name by default.
function(fabc_compile target)
  cmake_parse_arguments(PARSE_ARGV 1 arg EXCLUDE_FROM_ALL
    "SPEC;FORMAT;OUTPUT;LOCK;PRICES" "DEFINES;IMPORT_DIRECTORIES;ASSETS;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "fabc_compile: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT DEFINED arg_SPEC)
    message(FATAL_ERROR "fabc_compile: SPEC is missing")
  elseif(DEFINED arg_FORMAT AND NOT DEFINED arg_OUTPUT)
    message(FATAL_ERROR "fabc_compile: FORMAT needs OUTPUT")
  elseif(NOT DEFINED arg_OUTPUT)
    set(arg_OUTPUT "${target}")
  endif()
  cmake_path(ABSOLUTE_PATH arg_SPEC)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

  # The files that other targets may depend on.
  if(DEFINED arg_FORMAT)
    set(command emit "${arg_FORMAT}")
    set(products "${arg_OUTPUT}")
  else()
    set(command build)
    set(products schedule.csv fabric.dot fabric.graphml fabric.json report.html
      inventory.csv wiring.csv acceptance.csv labels.csv)
    list(TRANSFORM products PREPEND "${arg_OUTPUT}/")
  endif()

  list(TRANSFORM arg_DEFINES PREPEND -D)
  set(keywords IMPORT_DIRECTORIES LOCK ASSETS PRICES)
  set(flags -I --lock --assets --prices)
  foreach(keyword flag IN ZIP_LISTS keywords flags)
    foreach(path IN LISTS arg_${keyword})
      cmake_path(ABSOLUTE_PATH path)
      list(APPEND arg_OPTIONS ${flag} "${path}")
    endforeach()
  endforeach()

  # fabc leaves an unchanged file untouched, so a stamp records the run.
  set(private "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.fabc")
  cmake_path(GET arg_OUTPUT PARENT_PATH parent)
  add_custom_command(OUTPUT "${private}/stamp"
    BYPRODUCTS ${products}
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${private}" "${parent}"
    COMMAND fabc::fabc ${command} "${arg_SPEC}" -o "${arg_OUTPUT}"
      ${arg_DEFINES} ${arg_OPTIONS}
      --depfile "${private}/inputs.d" --depfile-target "${private}/stamp"
    # CMake 3.25's Makefiles would keep a deleted input here, and run for ever.
    COMMAND "${CMAKE_COMMAND}" -E rm -f
      "CMakeFiles/${target}.dir/compiler_depend.internal"
    COMMAND "${CMAKE_COMMAND}" -E touch "${private}/stamp"
    DEPENDS "${arg_SPEC}" "$<TARGET_FILE:fabc::fabc>"
    DEPFILE "${private}/inputs.d"
    COMMENT "Compiling fabric ${target}"
    VERBATIM)
  set(all ALL)
  if(arg_EXCLUDE_FROM_ALL)
    set(all "")
  endif()
  add_custom_target(${target} ${all} DEPENDS "${private}/stamp")
endfunction()
