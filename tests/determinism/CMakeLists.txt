# These need only the core, so this folder is also a project by itself, for any compiler's toolchain.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21)
  project(kaname-determinism LANGUAGES C)
  enable_testing()
  add_subdirectory(../.. kaname)
endif()

add_executable(test_determinism main.c crowd.c digest.c movers.c numbers.c picture.c queries.c simulation.c
                                trees.c tweens.c)
add_executable(test_disk disk.c)
add_executable(test_lanes lanes.c lanes_avx2.c lanes_halves.c lanes_scalar.c ../../src/base/simd.c)
target_include_directories(test_lanes PRIVATE ../../src)
foreach(name test_determinism test_disk test_lanes)
  kaname_configure(${name})
  target_link_libraries(${name} PRIVATE kaname::kaname)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
