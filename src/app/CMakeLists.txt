include(${PROJECT_SOURCE_DIR}/cmake/sdl.cmake)

kaname_library(kaname-app .)
add_library(kaname::app ALIAS kaname-app)
target_include_directories(kaname-app PRIVATE ..)
target_link_libraries(kaname-app PUBLIC kaname kaname::media PRIVATE kaname_deps::sdl)
