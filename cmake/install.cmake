# The install rules, with the CMake package and the pkg-config files. No installed file names the prefix.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/kaname)
set(generated_dir ${PROJECT_BINARY_DIR}/package-files)
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
cmake_path(APPEND pc_libdir [[${prefix}]] ${CMAKE_INSTALL_LIBDIR})
cmake_path(APPEND pc_includedir [[${prefix}]] ${CMAKE_INSTALL_INCLUDEDIR})

# BELOW is the library of ours that it builds on, and NEEDS are the others, as pkg-config names them. LIBS are
# those that it does not know, as the linker names them.
function(kaname_install target component description)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" BELOW "NEEDS;LIBS")

  # The shared and the static variant have the same name in the package, which loads one or the other.
  set(variants ${target})
  if(TARGET ${target}-static)
    list(APPEND variants ${target}-static)
  endif()
  foreach(variant ${variants})
    get_target_property(type ${variant} TYPE)
    string(REPLACE _LIBRARY "" type ${type})
    string(TOLOWER ${type} type)
    set_target_properties(${variant} PROPERTIES EXPORT_NAME ${component})
    install(TARGETS ${variant} EXPORT kaname-${component}-${type})
    install(EXPORT kaname-${component}-${type} FILE ${type}-${component}.cmake NAMESPACE kaname::
            DESTINATION ${package_dir})
  endforeach()

  # Where there is only the static library, its users need everything even without --static.
  if(arg_BELOW)
    set(requires "${arg_BELOW} = ${PROJECT_VERSION}")
  elseif(UNIX)
    set(libm " -lm")
  endif()
  list(TRANSFORM arg_LIBS PREPEND " -l")
  if(kaname_library_type STREQUAL SHARED)
    list(JOIN arg_NEEDS ", " requires_private)
    list(JOIN arg_LIBS "" libs_private)
  else()
    list(JOIN arg_LIBS "" libs)
    list(APPEND requires ${arg_NEEDS})
    list(JOIN requires ", " requires)
  endif()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/kaname.pc.in ${generated_dir}/${target}.pc @ONLY)
  install(FILES ${generated_dir}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

kaname_install(kaname kaname "${PROJECT_DESCRIPTION}")
if(TARGET kaname-media)
  if(NOT EMSCRIPTEN)
    set(media_libraries "freetype harfbuzz png jpeg")
    set(media_modules freetype2 harfbuzz libpng libjpeg)
  endif()
  kaname_install(kaname-media media "Image and font files for kaname" BELOW kaname NEEDS ${media_modules})
endif()
if(KANAME_IO)
  kaname_install(kaname-io io "JSON scenes, Tiled maps, atlases and glTF models for kaname"
                 BELOW kaname-media NEEDS jansson expat zlib libzstd libpcre2-8
                 LIBS meshoptimizer draco ${kaname_cxx_runtime})
  install(TARGETS kaname-cli)
  configure_file(${PROJECT_SOURCE_DIR}/cli/kaname.1.in ${generated_dir}/kaname.1 @ONLY)
  install(FILES ${generated_dir}/kaname.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
if(KANAME_APP)
  if(TARGET kaname-sdl)
    set(app_modules sdl${KANAME_SDL_VERSION} vorbis ogg)
    set(app_libraries "vorbis ogg")
    set_target_properties(kaname-sdl PROPERTIES EXPORT_NAME app-sdl)
    install(TARGETS kaname-sdl EXPORT kaname-app-static)
  endif()
  kaname_install(kaname-app app "A window, input, sound and a renderer for kaname"
                 BELOW kaname-media NEEDS ${app_modules})
endif()

configure_file(${PROJECT_SOURCE_DIR}/cmake/kaname-config.cmake.in ${generated_dir}/kaname-config.cmake @ONLY)
write_basic_package_version_file(${generated_dir}/kaname-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${generated_dir}/kaname-config.cmake ${generated_dir}/kaname-config-version.cmake
        DESTINATION ${package_dir})
install(DIRECTORY include/kaname TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
