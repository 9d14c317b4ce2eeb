# It calls every function of every library.
if(NOT KANAME_APP)
  return()
endif()
add_executable(test_misuse misuse.c outcomes.c rig.c spoil.c)
kaname_configure(test_misuse)
target_link_libraries(test_misuse PRIVATE kaname-api-all kaname-test-screen)
kaname_add_test(test_misuse COMMAND test_misuse)
