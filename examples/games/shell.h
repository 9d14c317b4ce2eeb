// What the three games share: a title, pause, losing, winning and restart, round a level that each builds.
#ifndef SHELL_H
#define SHELL_H

#include <kaname/app.h>

typedef struct game_def {
    const char *title;
    const char *help; ///< A line or two for the title screen.
    float height;     ///< That the level's 2D camera shows, by which the menu is sized.
    kn_color background, accent;

    /// Loads what outlasts a level, such as sounds. False ends the program.
    bool (*load)(kn_app *app);
    /// Makes a fresh level, with its cameras and HUD, under `level`. False ends the program.
    bool (*build)(kn_app *app, kn_entity level);
} game_def;

/// Enter, a gamepad's Start or a click on the button goes on from a menu; P, Escape or Start pauses. The name
/// of each screen is printed as it comes. Returns the program's exit status.
int run_game(const game_def *def);

/// The level plays on for `delay` seconds, and then stands still under the news. The first call counts.
void win_game(kn_world *world, float delay);
void lose_game(kn_world *world, float delay);

#endif
