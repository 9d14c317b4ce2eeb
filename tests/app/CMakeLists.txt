# The tests of kaname-app. They have the label `app`, and the target `app-tests` builds just them.
add_library(kaname-test-screen STATIC screen.c waves.c)
kaname_configure(kaname-test-screen)
target_include_directories(kaname-test-screen PUBLIC .)
target_link_libraries(kaname-test-screen PUBLIC kaname-test-support kaname::app kaname_deps::sdl)

kaname_test_program(window_probe.c kaname::app)
kaname_test_program(sound_probe.c kaname::app)
add_custom_target(app-tests DEPENDS window_probe sound_probe)

# Mesa leaks a little at exit. Our own memory is still counted, by the tests' allocator.
function(kaname_add_app_test name environment)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS app ENVIRONMENT "ASAN_OPTIONS=detect_leaks=0;${environment}")
endfunction()

foreach(source ${app_programs})
  kaname_test_program(${source} kaname-test-screen)
  add_dependencies(app-tests ${name})

  # Mesa is held to the oldest versions that we take; denied OpenGL ES 3, the app falls back to a core context.
  kaname_add_app_test(${name} MESA_GLES_VERSION_OVERRIDE=3.0 ${name})
  if(name MATCHES "^test_render")
    kaname_add_app_test(${name}_core "MESA_GLES_VERSION_OVERRIDE=2.0;MESA_GL_VERSION_OVERRIDE=3.3" ${name})
  endif()
endforeach()

kaname_add_app_test(test_window "KANAME_PROBE=$<TARGET_FILE:window_probe>;KANAME_SDL_VERSION=${KANAME_SDL_VERSION}"
  Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tests/test_window.py)
