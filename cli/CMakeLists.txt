if(TARGET kaname-app)
  file(GLOB picture_sources CONFIGURE_DEPENDS picture/*.c)
else()
  set(picture_sources no_picture.c)
endif()

add_executable(kaname-cli advance.c arguments.c convert.c dump.c explain.c main.c options.c print.c
                          scene_file.c trace.c ${picture_sources})
kaname_configure(kaname-cli)
set_target_properties(kaname-cli PROPERTIES OUTPUT_NAME kaname RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(kaname-cli PRIVATE . ../src)
target_compile_definitions(kaname-cli PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(kaname-cli PRIVATE $<TARGET_NAME_IF_EXISTS:kaname-app> kaname-io kaname_deps::jansson)
kaname_find_libraries_from(kaname-cli ${CMAKE_INSTALL_FULL_BINDIR})
