# stb is only headers, so the host's copy serves a cross-compiler too.
find_path(KANAME_stb_INCLUDE_DIR stb_truetype.h PATHS /usr/local/include /usr/include PATH_SUFFIXES stb
          CMAKE_FIND_ROOT_PATH_BOTH)
if(NOT KANAME_stb_INCLUDE_DIR)
  message(FATAL_ERROR "stb was not found. Install it (libstb-dev on Debian and Ubuntu). "
                      "The core alone builds without it: -DKANAME_IO=OFF -DKANAME_APP=OFF.")
endif()

kaname_library(kaname-media .)
add_library(kaname::media ALIAS kaname-media)
target_include_directories(kaname-media PRIVATE ..)
target_include_directories(kaname-media SYSTEM PRIVATE ${KANAME_stb_INCLUDE_DIR})
target_compile_definitions(kaname-media PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(kaname-media PUBLIC kaname)
set_source_files_properties(stb.c PROPERTIES COMPILE_OPTIONS -w)
