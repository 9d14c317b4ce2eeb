enable_language(CXX)

kaname_require(chipmunk chipmunk/chipmunk.h libchipmunk-dev)
kaname_require(box2d box2d/box2d.h libbox2d-dev)
find_package(Bullet REQUIRED)
find_package(fcl CONFIG REQUIRED)
find_package(EnTT CONFIG REQUIRED HINTS ${PROJECT_SOURCE_DIR}/build/entt-package)
find_path(KANAME_cglm_INCLUDE_DIR cglm/cglm.h REQUIRED)

# A target of their own, so that what the peers' packages ask of the compiler stays away from the rest.
add_library(kaname-bench-peers OBJECT
  engine_chipmunk.c engine_chipmunk_movers.c engine_box2d.cpp engine_bullet.cpp engine_bullet_movers.cpp
  engine_fcl.cpp engine_entt.cpp)
set_target_properties(kaname-bench-peers PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
target_include_directories(kaname-bench-peers SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS} ${KANAME_cglm_INCLUDE_DIR})
target_link_libraries(kaname-bench-peers PRIVATE kaname::kaname kaname_deps::chipmunk kaname_deps::box2d
  ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY} fcl EnTT::EnTT)

add_executable(kaname-bench
  main.c workloads.c contest.c runner.c support.c swarm.c forest.c
  crowd.c crowd_horde.c crowd_runners.c crowd_walkers.c tile_outline.c tally.c
  engine_kaname.c engine_kaname_tree.c engine_kaname_movers.c
  memory.c queries.c drawing.c keeping.c files.c)
target_link_libraries(kaname-bench PRIVATE kaname::kaname kaname::io kaname-bench-peers)

foreach(target kaname-bench kaname-bench-peers)
  kaname_configure(${target})
  target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L)
endforeach()

if(KANAME_APP)
  add_executable(kaname-voices voices.c)
  kaname_configure(kaname-voices)
  target_link_libraries(kaname-voices PRIVATE kaname::app)
endif()
