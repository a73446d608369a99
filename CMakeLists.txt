cmake_minimum_required(VERSION 3.22)
project(plywise VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Exact values, best moves and grades for two-player board games")

option(PLYWISE_PROGRAM "Build the plywise program" ${PROJECT_IS_TOP_LEVEL})
option(PLYWISE_TESTS "Build the tests, the benchmarks' helpers and the examples" OFF)
option(PLYWISE_WERROR "Treat warnings as errors" OFF)
set(PLYWISE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(GNUInstallDirs)
include(CompilerSettings)

find_package(Threads REQUIRED)
find_package(GMP REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(Iconv REQUIRED)
find_package(Minizip REQUIRED)
find_package(ZLIB REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)

add_subdirectory(src)
if(SKBUILD)
  add_subdirectory(python)
else()
  include(Install)
endif()

if(PLYWISE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
  add_subdirectory(examples)
  add_subdirectory(train)
endif()
