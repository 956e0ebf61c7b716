# What `cmake --install` puts under the prefix. tools/scripts/package.py adds
# the shared libraries to it.

include(CMakePackageConfigHelpers)

# An RPATH, unlike a RUNPATH, also finds the libraries that those libraries need.
set(bundledPath "$ORIGIN/../lib/fabc")
target_link_options(fabc PRIVATE LINKER:--disable-new-dtags)
# CMake would else pad the build's RPATH with empty entries, which make the
# loader search the current folder.
set_target_properties(fabc PROPERTIES BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH "${bundledPath}" INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS fabc DESTINATION bin)

# With the libraries beside it, fabc need not name the toolchain's folder.
install(CODE "file(RPATH_SET FILE \"\${CMAKE_INSTALL_PREFIX}/bin/fabc\"
  NEW_RPATH [[${bundledPath}]])" COMPONENT bundled EXCLUDE_FROM_ALL)

# Installs the output of `fabc generate kind` as folder/name.
function(fabc_install_generated kind folder name)
  string(CONFIGURE [[
    set(folder "${CMAKE_INSTALL_PREFIX}/@folder@")
    file(MAKE_DIRECTORY "$ENV{DESTDIR}${folder}")
    execute_process(COMMAND "$<TARGET_FILE:fabc>" generate @kind@
      OUTPUT_FILE "$ENV{DESTDIR}${folder}/@name@" COMMAND_ERROR_IS_FATAL ANY)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${folder}/@name@")
  ]] code @ONLY)
  install(CODE "${code}")
endfunction()

fabc_install_generated(man share/man/man1 fabc.1)
fabc_install_generated(bash share/bash-completion/completions fabc)
fabc_install_generated(zsh share/zsh/site-functions _fabc)
fabc_install_generated(fish share/fish/vendor_completions.d fabc.fish)

# A build that asks for one release works with every later one.
write_basic_package_version_file(generated/fabcConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES tools/cmake/package/fabcConfig.cmake
  "${PROJECT_BINARY_DIR}/generated/fabcConfigVersion.cmake"
  DESTINATION share/cmake/fabc)
install(FILES README.md DESTINATION share/doc/fabc)
install(DIRECTORY docs examples DESTINATION share/doc/fabc
  USE_SOURCE_PERMISSIONS PATTERN out EXCLUDE)

file(GENERATE OUTPUT package.json CONTENT "{
  \"version\": \"${PROJECT_VERSION}\",
  \"cmake\": \"${CMAKE_COMMAND}\",
  \"compiled_in\": [\"$<TARGET_FILE:LLVMSupport>\", \"$<TARGET_FILE:fabcAntlr>\",
    \"$<TARGET_FILE:fmt::fmt>\"]
}
")
