include(CMakeFindDependencyMacro)

list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
find_dependency(GMP)
find_dependency(LibUV)
find_dependency(Minizip)
find_dependency(ZLIB)
list(POP_BACK CMAKE_MODULE_PATH)
find_dependency(Threads)
find_dependency(EXPAT)
find_dependency(fmt)
find_dependency(Iconv)

include(${CMAKE_CURRENT_LIST_DIR}/plywiseTargets.cmake)
