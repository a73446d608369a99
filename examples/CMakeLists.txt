# Builds on its own against an installed plywise, or as part of the project.
cmake_minimum_required(VERSION 3.22)
project(plywise_example LANGUAGES CXX)

if(NOT TARGET plywise::plywise)
  find_package(plywise 0.1 REQUIRED)
endif()

foreach(example ask domineering)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE plywise::plywise)
endforeach()
