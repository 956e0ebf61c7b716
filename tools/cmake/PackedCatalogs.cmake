# Parses the built-in catalogs at build time, and gives their trees to the
# Elaborate library as fabc::packedCatalogFiles().

add_executable(pack-catalogs tools/pack-catalogs/Main.cpp)
fabc_configure_target(pack-catalogs)
target_link_libraries(pack-catalogs PRIVATE fabcSyntax)

set(catalogDir "${PROJECT_SOURCE_DIR}/lib/Catalog/embed")
set(packedDir "${PROJECT_BINARY_DIR}/generated/packed")
set(packedSource "${PROJECT_BINARY_DIR}/generated/PackedCatalogFiles.cpp")
set(embedScript "${CMAKE_CURRENT_LIST_DIR}/Embed.cmake")
file(GLOB_RECURSE catalogs CONFIGURE_DEPENDS RELATIVE "${catalogDir}"
  "${catalogDir}/*.fab")
list(TRANSFORM catalogs PREPEND "${catalogDir}/" OUTPUT_VARIABLE catalogPaths)

add_custom_command(OUTPUT "${packedSource}"
  COMMAND pack-catalogs "${catalogDir}" "${packedDir}" ${catalogs}
  COMMAND "${CMAKE_COMMAND}" -DFUNCTION=packedCatalogFiles
    "-DFOLDER=${packedDir}" "-DNAMES=${catalogs}" "-DOUTPUT=${packedSource}"
    -P "${embedScript}"
  DEPENDS pack-catalogs "${embedScript}" ${catalogPaths}
  COMMENT "Parsing the built-in catalogs"
  VERBATIM)

# A library of its own, so that Elaborate's sources need not wait for it.
add_library(fabcPackedCatalogs STATIC "${packedSource}")
fabc_configure_target(fabcPackedCatalogs)
target_link_libraries(fabcPackedCatalogs PRIVATE fabcSupport)
target_link_libraries(fabcElaborate PRIVATE fabcPackedCatalogs)
