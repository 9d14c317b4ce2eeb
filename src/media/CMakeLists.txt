# stb is only headers, so the host's copy serves a cross-compiler too.
find_path(KANAME_stb_INCLUDE_DIR stb_truetype.h PATHS /usr/local/include /usr/include PATH_SUFFIXES stb
          CMAKE_FIND_ROOT_PATH_BOTH)
set(way_out "The core alone builds without it: -DKANAME_IO=OFF -DKANAME_APP=OFF.")
if(NOT KANAME_stb_INCLUDE_DIR)
  message(FATAL_ERROR "stb was not found. Install it (libstb-dev on Debian and Ubuntu). ${way_out}")
endif()

# Makes a target decode as `platform` does, which is desktop or web.
function(kaname_use_decoders target platform)
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/${platform}/*.c)
  set_property(TARGET ${target} PROPERTY SOURCES ${sources})
  target_include_directories(${target} PRIVATE ${folder}/..)
  target_include_directories(${target} SYSTEM PRIVATE ${KANAME_stb_INCLUDE_DIR})
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
  target_link_libraries(${target} PUBLIC kaname)
  # The sums of a damaged JPEG may overflow, which must give only wrong pixels.
  set_source_files_properties(${folder}/stb.c PROPERTIES COMPILE_OPTIONS "-w;$<$<NOT:$<C_COMPILER_ID:MSVC>>:-fwrapv>")
  if(platform STREQUAL web)
    target_compile_definitions(${target} PRIVATE KN_WEB_DECODERS)
  else()
    target_link_libraries(${target} PRIVATE kaname_deps::freetype kaname_deps::harfbuzz kaname_deps::png
                                            kaname_deps::jpeg)
  endif()
endfunction()

kaname_library(kaname-media .)
add_library(kaname::media ALIAS kaname-media)
if(EMSCRIPTEN)
  kaname_use_decoders(kaname-media web)
else()
  find_path(KANAME_freetype_INCLUDE_DIR freetype/freetype.h PATH_SUFFIXES freetype2)
  kaname_require(freetype freetype/freetype.h libfreetype-dev ${way_out})
  kaname_require(harfbuzz harfbuzz/hb-ot.h libharfbuzz-dev ${way_out})
  kaname_require(png png.h libpng-dev ${way_out})
  kaname_require(jpeg jpeglib.h libjpeg-dev ${way_out})
  kaname_use_decoders(kaname-media desktop)
endif()
