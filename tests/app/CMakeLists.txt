# The tests of kaname-app. They have the label `app`, and the target `app-tests` builds just them.
add_library(kaname-test-screen STATIC screen.c waves.c oggs.c)
kaname_configure(kaname-test-screen)
target_include_directories(kaname-test-screen PUBLIC .)
target_link_libraries(kaname-test-screen PUBLIC kaname-test-support kaname::app kaname_deps::sdl)
kaname_require(vorbisenc vorbis/vorbisenc.h libvorbis-dev)
target_link_libraries(kaname-test-screen PUBLIC kaname_deps::vorbisenc kaname_deps::vorbis kaname_deps::ogg)

kaname_test_program(window_probe.c "kaname::app;kaname_deps::sdl")
kaname_test_program(sound_probe.c kaname::app)
add_custom_target(app-tests DEPENDS window_probe sound_probe)

foreach(source ${app_programs})
  kaname_test_program(${source} kaname-test-screen)
  add_dependencies(app-tests ${name})

  # Mesa is held to the oldest versions that we take; denied OpenGL ES 3, the app falls back to a core context.
  kaname_add_test(${name} LABELS app COMMAND ${name} ENVIRONMENT MESA_GLES_VERSION_OVERRIDE=3.0)
  if(name MATCHES "^test_render")
    kaname_add_test(${name}_core LABELS app COMMAND ${name}
      ENVIRONMENT MESA_GLES_VERSION_OVERRIDE=2.0 MESA_GL_VERSION_OVERRIDE=3.3)
  endif()
endforeach()

# The browser's Vorbis decoder. Its objects come first, so the linker leaves the desktop's in the static library.
if(NOT BUILD_SHARED_LIBS)
  set(stb ${PROJECT_SOURCE_DIR}/src/app/vorbis/stb)
  add_executable(test_app_ogg_stb ../test_app_ogg.c ${stb}/decoder.c ${stb}/library.c)
  kaname_configure(test_app_ogg_stb)
  set_source_files_properties(${stb}/library.c PROPERTIES COMPILE_OPTIONS -w)
  target_include_directories(test_app_ogg_stb PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(test_app_ogg_stb SYSTEM PRIVATE ${KANAME_stb_INCLUDE_DIR})
  target_compile_definitions(test_app_ogg_stb PRIVATE IS_STB=1)
  target_link_libraries(test_app_ogg_stb PRIVATE kaname-test-screen)
  add_dependencies(app-tests test_app_ogg_stb)
  kaname_add_test(test_app_ogg_stb LABELS app COMMAND test_app_ogg_stb)
endif()

kaname_add_test(test_window LABELS app
  COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tests/test_window.py --verbose
  ENVIRONMENT KANAME_PROBE=$<TARGET_FILE:window_probe> KANAME_SDL_VERSION=${KANAME_SDL_VERSION})
