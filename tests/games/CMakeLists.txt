# The games' shell again, but handing the app to a bot.
add_library(bot-shell OBJECT bot.c ${PROJECT_SOURCE_DIR}/examples/games/shell.c)
kaname_configure(bot-shell)
target_link_libraries(bot-shell PUBLIC kaname::app kaname::io)
target_compile_definitions(bot-shell PRIVATE kn_app_run=bot_run)

file(GLOB bots CONFIGURE_DEPENDS *_bot.c)
foreach(source ${bots})
  cmake_path(GET source STEM bot)
  string(REPLACE _bot "" game ${bot})
  add_executable(${bot} ${source} $<TARGET_OBJECTS:${game}-game>)
  kaname_configure(${bot})
  target_link_libraries(${bot} PRIVATE bot-shell)
  kaname_add_test(play_${game} LABELS games
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/play.py $<TARGET_FILE:${game}>)
endforeach()

kaname_add_test(cave_feats LABELS games
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/cave_feats.py $<TARGET_FILE:cave_bot>)
