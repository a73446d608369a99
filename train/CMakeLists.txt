foreach(program gomoku_features gomoku_network_features xiangqi_features xiangqi_prior_features)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE plywise plywise_internal)
endforeach()

# The trainers look for it beside their feature program.
add_library(incidence MODULE incidence.cpp gomoku_sums.cpp)
target_link_libraries(incidence PRIVATE plywise plywise_internal)
set_target_properties(incidence PROPERTIES PREFIX "" SUFFIX .module)
