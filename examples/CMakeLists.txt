# Builds on its own against an installed plywise, or as part of the project.
cmake_minimum_required(VERSION 3.22)
project(plywise_example LANGUAGES CXX)

if(NOT TARGET plywise::plywise)
  find_package(plywise 0.1 REQUIRED)
endif()

add_executable(ask ask.cpp)
target_link_libraries(ask PRIVATE plywise::plywise)
