# The page as static files: its sources, this module, and a service worker that lists them all.
add_executable(plywise_browser entry.cpp)
target_link_libraries(plywise_browser PRIVATE plywise_server plywise plywise_internal)
optimise(plywise_browser 1)
set(imports ${PROJECT_SOURCE_DIR}/web/imports.js)
set_target_properties(plywise_browser PROPERTIES OUTPUT_NAME plywise SUFFIX .js LINK_DEPENDS ${imports})
target_link_options(plywise_browser PRIVATE -O2 --no-entry --js-library=${imports} ${library_flags}
  -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sSTACK_SIZE=8MB
  -sALLOW_MEMORY_GROWTH -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString
  -sEXPORTED_FUNCTIONS=_plywise_room,_plywise_answer,_plywise_upload,_plywise_give_weights)

install(FILES $<TARGET_FILE:plywise_browser> ${CMAKE_CURRENT_BINARY_DIR}/plywise.wasm DESTINATION static)
install(DIRECTORY ${page_folder}/ DESTINATION . PATTERN *.ts EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/weights DESTINATION . FILES_MATCHING PATTERN *.weights)
install(SCRIPT ${PROJECT_SOURCE_DIR}/cmake/StaticPage.cmake)
