add_executable(kaname-cli advance.c arguments.c dump.c explain.c main.c print.c trace.c)
kaname_configure(kaname-cli)
set_target_properties(kaname-cli PROPERTIES OUTPUT_NAME kaname RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(kaname-cli PRIVATE kaname::io kaname_deps::jansson)
