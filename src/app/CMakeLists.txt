include(${PROJECT_SOURCE_DIR}/cmake/sdl.cmake)

kaname_library(kaname-app .)
add_library(kaname::app ALIAS kaname-app)
target_include_directories(kaname-app PRIVATE ..)
target_include_directories(kaname-app SYSTEM PRIVATE ${KANAME_stb_INCLUDE_DIR})
set_source_files_properties(sound/vorbis.c PROPERTIES COMPILE_OPTIONS -w)
target_link_libraries(kaname-app PUBLIC kaname kaname::media PRIVATE kaname_deps::sdl)
