kaname_require(chipmunk chipmunk/chipmunk.h libchipmunk-dev)

add_executable(kaname-bench main.c workload.c queries.c drawing.c keeping.c files.c engine_chipmunk.c engine_kaname.c)
kaname_configure(kaname-bench)
target_compile_definitions(kaname-bench PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(kaname-bench PRIVATE kaname::kaname kaname::io kaname_deps::chipmunk)
