#include "bot.h"

#include <stdlib.h>
#include <string.h>

enum {
    MENU_STEPS = 45,
    PAUSE_AT_STEP = 60,
    MOST_STEPS = 60 * 120
};

void bot_hold(bot *it, kn_key key, bool is_down) {
    if (it->held[key] == is_down) return;
    it->held[key] = is_down;
    kn_app_send(it->app, &(kn_input){ .kind = KN_INPUT_KEY, .key = key, .is_down = is_down });
}

// Lets go of every key, and waits on a menu.
static void rest(bot *it) {
    for (kn_key key = KN_KEY_A; key <= KN_KEY_UP; key++)
        bot_hold(it, key, false);
    for (int i = 0; i < MENU_STEPS; i++)
        kn_app_step(it->app);
}

static void tap(bot *it, kn_key key) {
    bot_hold(it, key, true);
    kn_app_step(it->app);
    bot_hold(it, key, false);
}

static bool is_playing(const bot *it) {
    return !kn_entity_is_paused(it->world, kn_entity_find_child(it->world, kn_entity_null, "level"));
}

kn_status bot_run(kn_app *app) {
    const char *plan = getenv("PLAN"), *picture = getenv("KANAME_SHOT");
    bot it = { .app = app, .world = kn_app_world(app), .is_to_win = !plan || strcmp(plan, "won") == 0 };
    rest(&it);
    tap(&it, KN_KEY_ENTER);
    for (; is_playing(&it) && it.step < MOST_STEPS; it.step++) {
        if (!it.is_to_win && it.step == PAUSE_AT_STEP) {
            tap(&it, KN_KEY_P);
            rest(&it);
            tap(&it, KN_KEY_P);
        }
        bot_think(&it);
        kn_app_step(app);
    }
    rest(&it);
    tap(&it, it.is_to_win ? KN_KEY_Q : KN_KEY_ENTER); // Q does nothing, but marks how long the run is.
    rest(&it);
    return picture ? kn_app_save_png(app, picture) : KN_OK;
}
