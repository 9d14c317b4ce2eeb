# Each test here runs twice: on the desktop's decoders, and as NAME_web on the browser's, built for this machine so
# that the sanitizers and the fuzzers reach them. Their objects take the place of kaname-media's.
add_library(web-decoders OBJECT)
kaname_configure(web-decoders)
kaname_use_decoders(web-decoders web)

file(GLOB programs CONFIGURE_DEPENDS test_*.c)
foreach(source ${programs})
  kaname_test_program(${source} kaname-test-support)
  add_executable(${name}_web ${source})
  kaname_configure(${name}_web)
  target_link_libraries(${name}_web PRIVATE web-decoders kaname-test-support)
  target_compile_definitions(${name}_web PRIVATE KN_WEB_DECODERS)
  foreach(program ${name} ${name}_web)
    target_link_libraries(${program} PRIVATE kaname_deps::freetype kaname_deps::harfbuzz kaname_deps::z)
    kaname_add_test(${program} COMMAND ${program})
  endforeach()
endforeach()

# tests/web/test_media.mjs runs the same program in a browser.
kaname_test_program(same_measures.c kaname::media)
kaname_add_test(${name} COMMAND ${name})
set_tests_properties(${name} PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests/fuzz/seeds)
