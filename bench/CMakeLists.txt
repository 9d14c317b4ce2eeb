kaname_require(chipmunk chipmunk/chipmunk.h libchipmunk-dev)

add_executable(kaname-bench
  main.c workloads.c contest.c runner.c support.c swarm.c forest.c
  memory.c queries.c drawing.c keeping.c files.c
  engine_kaname.c engine_kaname_tree.c engine_chipmunk.c)
kaname_configure(kaname-bench)
target_compile_definitions(kaname-bench PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(kaname-bench PRIVATE kaname::kaname kaname::io kaname_deps::chipmunk)
