# It calls every function of every library.
if(NOT KANAME_APP)
  return()
endif()
add_executable(test_misuse misuse.c outcomes.c rig.c spoil.c)
kaname_configure(test_misuse)
target_link_libraries(test_misuse PRIVATE kaname-api-all kaname-test-screen)

# Mesa leaks a little at exit. Our own memory is still counted, by the tests' allocator.
add_test(NAME test_misuse COMMAND test_misuse)
set_tests_properties(test_misuse PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
