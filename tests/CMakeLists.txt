find_package(GTest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(plywise_tests ${sources})
unite_by_game(plywise_tests)
target_include_directories(plywise_tests PRIVATE .)
target_link_libraries(plywise_tests PRIVATE plywise plywise_internal GTest::gtest_main)
target_compile_options(plywise_tests PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(plywise_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_test(NAME library COMMAND plywise_tests)

if(PLYWISE_SANITIZE MATCHES fuzzer)
  add_executable(plywise_fuzz fuzz/entry.cpp fuzz/seeds.cpp fuzz/targets.cpp)
  target_include_directories(plywise_fuzz PRIVATE .)
  target_link_libraries(plywise_fuzz PRIVATE plywise plywise_internal)
  target_link_options(plywise_fuzz PRIVATE -fsanitize=fuzzer)
  set_target_properties(plywise_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
