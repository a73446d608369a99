# Finds zlib's minizip, and defines the target Minizip::minizip.
find_path(MINIZIP_INCLUDE_DIR minizip/unzip.h)
find_library(MINIZIP_LIBRARY minizip)
mark_as_advanced(MINIZIP_INCLUDE_DIR MINIZIP_LIBRARY)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Minizip REQUIRED_VARS MINIZIP_LIBRARY MINIZIP_INCLUDE_DIR)

if(Minizip_FOUND AND NOT TARGET Minizip::minizip)
  add_library(Minizip::minizip INTERFACE IMPORTED)
  target_include_directories(Minizip::minizip INTERFACE ${MINIZIP_INCLUDE_DIR})
  target_link_libraries(Minizip::minizip INTERFACE ${MINIZIP_LIBRARY})
endif()
