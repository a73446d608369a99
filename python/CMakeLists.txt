# What a wheel holds beside the Python files: the extension module and the program.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS NOMINSIZE ${sources})
target_compile_options(_core PRIVATE $<$<CONFIG:Release>:-O2>) # It holds the searches of Python's games.
target_include_directories(_core PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(_core PRIVATE plywise plywise_internal)
target_compile_options(nanobind-static PRIVATE -w) # Our warnings are not for its sources.

install(TARGETS _core LIBRARY DESTINATION plywise)
install(TARGETS plywise_cli plywise_http DESTINATION ${SKBUILD_SCRIPTS_DIR})
# A wheel cannot hold a link.
install(PROGRAMS $<TARGET_FILE:plywise_cli> DESTINATION ${SKBUILD_SCRIPTS_DIR} RENAME pbrain-plywise)
