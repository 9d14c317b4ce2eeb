add_executable(test_play main.c play.c room.c)
kaname_configure(test_play)
target_link_libraries(test_play PRIVATE kaname-test-support)
kaname_add_test(test_play COMMAND test_play)
