add_library(plywise_nn OBJECT
  line_avx2.cpp line_network.cpp line_portable.cpp line_simd128.cpp line_vnni.cpp
  network.cpp weights.cpp)
# The kernels are twins, with the same names.
set_target_properties(plywise_nn PROPERTIES UNITY_BUILD OFF)
target_link_libraries(plywise_nn PRIVATE plywise_internal)
target_sources(plywise PRIVATE $<TARGET_OBJECTS:plywise_nn>)

# The page with no server fetches them instead, when they are needed.
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/weights/*.weights)
foreach(weights IN LISTS files)
  cmake_path(GET weights STEM game)
  if(EMSCRIPTEN)
    file(CONFIGURE OUTPUT ${game}_fetched.cpp CONTENT [[#include <string_view>
namespace plywise::server { std::string_view fetched_weights(const char* game); }
namespace plywise::${game} {
std::string_view shipped_weights() { return server::fetched_weights("${game}"); }
}]])
    target_sources(plywise_nn PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${game}_fetched.cpp)
  else()
    embed_bytes(plywise_nn ${weights} ${game} shipped_weights)
  endif()
endforeach()
