#include "shell.h"

#include <stdio.h>

typedef enum screen {
    TITLE,
    PLAYING,
    PAUSED,
    LOST,
    WON
} screen;

static const struct {
    const char *name, *heading, *button;
} screens[] = {
    [TITLE] = { "title", NULL, "Start" },        [PLAYING] = { "playing", NULL, NULL },
    [PAUSED] = { "paused", "Paused", "Go on" },  [LOST] = { "lost", "Game over", "Try again" },
    [WON] = { "won", "You win!", "Play again" },
};

typedef struct shell {
    const game_def *def;
    kn_app *app;
    kn_entity level, menu;
    screen screen;
    bool has_failed;
} shell;

static void on_click(kn_world *world, const kn_event *event, void *context);

static kn_entity add_part(kn_world *world, kn_entity parent, float y, kn_vec2 size) {
    return kn_entity_create(world, &(kn_entity_def){ .parent = parent,
                                                     .position = { 0, y },
                                                     .size = { size.x, size.y },
                                                     .anchor = { 0.5f, 0.5f } });
}

static kn_entity add_words(kn_world *world, kn_entity parent, float y, float size, const char *words) {
    kn_entity label = add_part(world, parent, y, kn_vec2_zero);
    kn_text_add(world, label, &(kn_text_def){ .text = words, .size = size, .align = KN_ALIGN_CENTER });
    return label;
}

static void on_hover(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    float scale = event->type == KN_EVENT_POINTER_OVER ? 1.1f : 1;
    kn_entity_tween(world, event->self,
                    &(kn_tween_move){ .what = KN_TWEEN_SCALE2, .value = { scale, scale }, .duration = 0.1f });
}

// It is laid out for a height of 270, and moves while the level stands still.
static kn_entity make_menu(kn_world *world, shell *it) {
    const game_def *def = it->def;
    kn_entity menu = kn_entity_create(world, &(kn_entity_def){ .name = "menu" });
    kn_entity_set_scale2(world, menu, (kn_vec2){ def->height / 270, def->height / 270 });
    kn_entity_set_z_index(world, menu, 1);
    kn_hud_add(world, menu, &(kn_hud_def){ .anchor = { 0.5f, 0.5f } });

    kn_entity band = add_part(world, menu, 0, (kn_vec2){ 4000, 132 });
    kn_graphic_add(world, band, &(kn_graphic_def){ .fill = { 12, 10, 24, 200 } });
    kn_entity heading =
        add_words(world, menu, -36, 30, it->screen == TITLE ? def->title : screens[it->screen].heading);
    kn_entity_set_tint(world, heading, def->accent);
    kn_entity_tween(world, heading,
                    &(kn_tween_move){ .what = KN_TWEEN_Y,
                                      .mode = KN_TWEEN_FROM,
                                      .value = { -150 },
                                      .duration = 0.5f,
                                      .easing = KN_EASE_OUT_BACK });
    add_words(world, menu, 2, 10, it->screen == TITLE || it->screen == PAUSED ? def->help : "Press Enter");

    kn_entity button = add_part(world, menu, 42, (kn_vec2){ 84, 20 });
    kn_graphic_add(world, button, &(kn_graphic_def){ .radius = 5, .fill = def->accent });
    kn_entity_set_tint(world, add_words(world, button, 0, 10, screens[it->screen].button),
                       (kn_color){ 12, 10, 24, 255 });
    kn_entity_on(world, button, KN_EVENT_POINTER_OVER, on_hover, NULL);
    kn_entity_on(world, button, KN_EVENT_POINTER_OUT, on_hover, NULL);
    kn_entity_on(world, button, KN_EVENT_POINTER_CLICK, on_click, it);
    return menu;
}

static void show(kn_world *world, shell *it, screen next) {
    it->screen = next;
    puts(screens[next].name);
    kn_entity_set_paused(world, it->level, next != PLAYING);
    kn_entity_destroy(world, it->menu);
    it->menu = next == PLAYING ? kn_entity_null : make_menu(world, it);
}

static void on_ending(kn_world *world, const kn_event *event, void *context) {
    show(world, context, kn_entity_has_tag(world, event->self, "won") ? WON : LOST);
}

static void build_level(kn_world *world, shell *it) {
    kn_entity_destroy(world, it->level);
    it->level = kn_entity_create(world, &(kn_entity_def){ .name = "level" });
    kn_entity ending = kn_entity_create(world, &(kn_entity_def){ .name = "ending", .parent = it->level });
    kn_entity_on(world, ending, KN_EVENT_TIMER, on_ending, it);
    it->has_failed = !it->def->build(it->app, it->level);
    if (it->has_failed) kn_app_quit(it->app);
}

static void go_on(kn_world *world, shell *it) {
    if (it->screen == LOST || it->screen == WON) build_level(world, it);
    show(world, it, PLAYING);
}

static void on_click(kn_world *world, const kn_event *event, void *context) {
    (void)event;
    go_on(world, context);
}

static void read_keys(kn_world *world, const kn_event *event, void *context) {
    (void)event;
    shell *it = context;
    bool start = kn_button_was_pressed(it->app, 0, KN_BUTTON_START);
    bool pause = start || kn_key_was_pressed(it->app, KN_KEY_P) || kn_key_was_pressed(it->app, KN_KEY_ESCAPE);
    if (it->screen == PLAYING) {
        if (pause) show(world, it, PAUSED);
    } else if (start || kn_key_was_pressed(it->app, KN_KEY_ENTER) || (pause && it->screen == PAUSED)) {
        go_on(world, it);
    }
}

static void end_game(kn_world *world, const char *outcome, float delay) {
    kn_entity ending = kn_entity_find_path(world, kn_entity_null, "level/ending");
    if (kn_entity_tag(world, ending, 0)) return;
    kn_entity_add_tag(world, ending, outcome);
    kn_timer_after(world, ending, delay, KN_EVENT_TIMER);
}

void win_game(kn_world *world, float delay) {
    end_game(world, "won", delay);
}

void lose_game(kn_world *world, float delay) {
    end_game(world, "lost", delay);
}

int run_game(const game_def *def) {
    shell it = { .def = def };
    it.app = kn_app_create(&(kn_app_def){ .title = def->title, .background = def->background });
    if (!it.app) return 1;
    kn_world *world = kn_app_world(it.app);
    it.has_failed = !def->load(it.app);
    if (!it.has_failed) build_level(world, &it);
    if (!it.has_failed) {
        show(world, &it, TITLE);
        kn_entity_on(world, kn_entity_create(world, NULL), KN_EVENT_LATE_UPDATE, read_keys, &it);
        it.has_failed |= kn_app_run(it.app) != KN_OK;
    }
    kn_app_destroy(it.app);
    return it.has_failed;
}
