kaname_library(kaname base math world file value serial transform collision draw motion scene document)
target_compile_definitions(kaname PRIVATE _XOPEN_SOURCE=700)
add_library(kaname::kaname ALIAS kaname)
if(EMSCRIPTEN AND (NOT CMAKE_BUILD_TYPE OR CMAKE_BUILD_TYPE STREQUAL Debug))
  # With no optimising, the inlined kernels have more locals than a browser allows a function.
  file(GLOB kernels */kernels_*.c)
  set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS -O1)
endif()
if(UNIX)
  target_link_libraries(kaname PUBLIC m)
endif()

if(KANAME_IO)
  set(way_out "The core alone builds without it: -DKANAME_IO=OFF.")
  kaname_require(jansson jansson.h libjansson-dev ${way_out})
  kaname_require(expat expat.h libexpat1-dev ${way_out})
  kaname_require(z zlib.h zlib1g-dev ${way_out})
  kaname_require(zstd zstd.h libzstd-dev ${way_out})
  kaname_require(pcre2-8 pcre2.h libpcre2-dev ${way_out})
  kaname_require(meshoptimizer meshoptimizer.h libmeshoptimizer-dev ${way_out})
  kaname_require(draco draco/draco_features.h libdraco-dev ${way_out})

  # Draco has only a C++ interface. C++ is enabled in this folder alone, so programs are still linked as C, and
  # kaname-io names the C++ runtime itself.
  enable_language(CXX)
  set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER cxx_runtime INCLUDE REGEX "c\\+\\+")
  set(kaname_cxx_runtime ${cxx_runtime} PARENT_SCOPE)

  kaname_library(kaname-io io)
  target_sources(kaname-io PRIVATE io/gltf/draco_decoder.cpp)
  add_library(kaname::io ALIAS kaname-io)
  target_link_libraries(kaname-io PUBLIC kaname-media PRIVATE kaname_deps::jansson kaname_deps::expat
                                                              kaname_deps::z kaname_deps::zstd kaname_deps::pcre2-8
                                                              kaname_deps::meshoptimizer kaname_deps::draco ${cxx_runtime})
endif()
