# Defines fabc_use_precompiled_header(target).
#
# Clang writes absolute paths into a precompiled header, so one in the build
# folder would keep ccache from sharing objects between checkouts. With
# FABC_PCH_DIR it is made there instead, once for each set of flags.

set(FABC_PCH_DIR "" CACHE PATH
  "Folder for precompiled headers that checkouts share (Clang only)")
set(FABC_PCH_SOURCE "${CMAKE_CURRENT_LIST_DIR}/Precompiled.h")

function(fabc_make_shared_precompiled_header result)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  separate_arguments(flags NATIVE_COMMAND
    "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}} -std=c++20")
  get_directory_property(options COMPILE_OPTIONS)
  set(command "${CMAKE_CXX_COMPILER}" ${flags} ${options}
    -isystem "${LLVM_INCLUDE_DIR}" -fpch-instantiate-templates
    -Xclang -fno-pch-timestamp -c -x c++-header)

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    "${FABC_PCH_SOURCE}")
  file(READ "${FABC_PCH_SOURCE}" text)
  string(SHA1 key "${command} ${CMAKE_CXX_COMPILER_VERSION} ${text}")
  set(stem "${FABC_PCH_DIR}/${key}")
  file(LOCK "${stem}.lock" GUARD FUNCTION)
  if(NOT EXISTS "${stem}.pch")
    file(WRITE "${stem}.h" "${text}")
    execute_process(COMMAND ${command} "${stem}.h" -o "${stem}.pch"
      COMMAND_ERROR_IS_FATAL ANY)
  endif()
  set(${result} "${stem}.pch" PARENT_SCOPE)
endfunction()

if(FABC_PCH_DIR AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
  fabc_make_shared_precompiled_header(FABC_SHARED_PCH)
  function(fabc_use_precompiled_header target)
    target_compile_options(${target} PRIVATE -include-pch "${FABC_SHARED_PCH}")
  endfunction()
else()
  file(CONFIGURE OUTPUT generated/Precompiled.cpp CONTENT "")
  add_library(fabcPrecompiled OBJECT
    "${PROJECT_BINARY_DIR}/generated/Precompiled.cpp")
  target_link_libraries(fabcPrecompiled PRIVATE LLVMSupport fabcFmt)
  target_precompile_headers(fabcPrecompiled PRIVATE "${FABC_PCH_SOURCE}")
  function(fabc_use_precompiled_header target)
    target_precompile_headers(${target} REUSE_FROM fabcPrecompiled)
  endfunction()
endif()
