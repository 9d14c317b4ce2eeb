// A bot plays a game in place of kn_app_run, to make a recording for play.py:
//   KANAME_SHOT=last.png KANAME_RECORD=tests/games/cave.won.txt PLAN=won build/test/tests/games/cave_bot
#ifndef BOT_H
#define BOT_H

#include <kaname/app.h>

typedef struct bot {
    kn_app *app;
    kn_world *world;
    bool is_to_win; ///< PLAN=won. Otherwise it is to lose.
    int step;       ///< Counts the steps of play, and not those in a menu.
    bool held[KN_KEY_UP + 1];
} bot;

/// Each NAME_bot.c has this, called before each step of play. The menus are worked for it.
void bot_think(bot *it);

/// For keys up to the arrows. Sends an event only if the key is not so already.
void bot_hold(bot *it, kn_key key, bool is_down);

kn_status bot_run(kn_app *app);

#endif
