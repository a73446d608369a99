add_library(plywise_nn OBJECT
  line_avx2.cpp line_network.cpp line_portable.cpp network.cpp weights.cpp)
# The kernels are twins, with the same names.
set_target_properties(plywise_nn PROPERTIES UNITY_BUILD OFF)
target_link_libraries(plywise_nn PRIVATE plywise_internal)
target_sources(plywise PRIVATE $<TARGET_OBJECTS:plywise_nn>)

set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedBytes.cmake)
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/weights/*.weights)
foreach(weights IN LISTS files)
  cmake_path(GET weights STEM game)
  add_custom_command(OUTPUT ${game}_weights.cpp DEPENDS ${script} ${weights}
    COMMAND ${CMAKE_COMMAND} -D INPUT=${weights} -D OUTPUT=${game}_weights.cpp -D GAME=${game} -P ${script})
  set_source_files_properties(${game}_weights.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(plywise_nn PRIVATE ${game}_weights.cpp)
endforeach()
