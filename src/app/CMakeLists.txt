if(EMSCRIPTEN)
  set(platform web vorbis/stb)
else()
  set(platform sdl vorbis/xiph)
endif()

kaname_library(kaname-app recording render sound ${platform})
file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(kaname-app PRIVATE ${sources})
add_library(kaname::app ALIAS kaname-app)
target_include_directories(kaname-app PRIVATE ..)
target_link_libraries(kaname-app PUBLIC kaname kaname::media)

if(EMSCRIPTEN)
  target_include_directories(kaname-app SYSTEM PRIVATE ${KANAME_stb_INCLUDE_DIR})
  set_source_files_properties(vorbis/stb/library.c PROPERTIES COMPILE_OPTIONS -w)

  # Asyncify lets a frame wait for the display. Told to ignore indirect calls, it rewrites only the few functions
  # between main and that wait, and the engine keeps its size and speed.
  target_link_options(kaname-app INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                                           -sASYNCIFY -sASYNCIFY_IGNORE_INDIRECT)
  include(${PROJECT_SOURCE_DIR}/web/page.cmake)
  kaname_store_files(kaname-app INTERFACE)
else()
  include(${PROJECT_SOURCE_DIR}/cmake/sdl.cmake)
  include(${PROJECT_SOURCE_DIR}/cmake/vorbis.cmake)
  target_link_libraries(kaname-app PRIVATE kaname_deps::sdl kaname_deps::vorbis kaname_deps::ogg)
endif()
