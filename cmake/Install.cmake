# The library, its public headers and its CMake package; and the program, if it is built.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/plywise)

install(TARGETS plywise EXPORT plywiseTargets)
install(DIRECTORY include/plywise TYPE INCLUDE)
install(EXPORT plywiseTargets NAMESPACE plywise:: DESTINATION ${package_folder})
write_basic_package_version_file(plywiseConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/plywiseConfig.cmake cmake/FindGMP.cmake cmake/FindLibUV.cmake
              cmake/FindMinizip.cmake ${PROJECT_BINARY_DIR}/plywiseConfigVersion.cmake
        DESTINATION ${package_folder})

if(PLYWISE_PROGRAM)
  install(TARGETS plywise_cli)
  install(TARGETS plywise_http LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/plywise)
  install(PROGRAMS ${PROJECT_BINARY_DIR}/pbrain-plywise TYPE BIN)
endif()
