// A platformer. Its level is assets/cave.tmx, where each thing is a rectangle, its hitbox, with a class that
// names its clip in the Aseprite atlas assets/sprites.json.
#include "shell.h"

#include <kaname/io.h>
#include <kaname/sound.h>

#include <math.h>
#include <string.h>

// As in the `groups` properties of the map.
enum {
    HERO = KN_GROUP(1),
    COIN = KN_GROUP(2),
    HAZARD = KN_GROUP(3),
    ENEMY = KN_GROUP(4),
    TORCH = KN_GROUP(5),
    GATE = KN_GROUP(6),
    SWORD = KN_GROUP(7)
};

// In pixels and seconds.
static const float view_width = 320, view_height = 180;
static const float run_speed = 100, floor_grip = 1100, air_grip = 700;
static const float jump_speed = 290, gravity = 900, most_fall_speed = 320;
static const float grace = 0.1f; // For a jump that is pressed after leaving a ledge, or before landing.
static const int full_hearts = 3;

typedef struct hero_state {
    kn_entity art, sword, hud;
    kn_vec2 speed, checkpoint;
    float drift; // The speed of the lift that the hero has left, which lasts until the next landing.
    float since_floor, since_jump_key, stun;
    kn_tween blink; // Enemies do no harm while it runs.
    int hearts, coins;
} hero_state;

static hero_state *state_of(kn_world *world, kn_entity hero) {
    return kn_component_get(world, hero, kn_component_find(world, "hero"));
}

// Gives the entity a child called "art", which stands at (x, y) and plays a clip of the atlas.
static kn_entity add_art(kn_world *world, kn_entity entity, const char *clip, float x, float y) {
    kn_entity sprites = kn_entity_find_child(world, kn_entity_null, "sprites");
    kn_entity art = kn_entity_spawn2(world, sprites, entity, (kn_vec2){ x, y });
    kn_entity_set_name(world, art, "art");
    kn_animator_play(world, art, clip);
    return art;
}

static void burst(kn_world *world, kn_entity at, uint32_t color, int count, float speed) {
    kn_entity level = kn_entity_find_child(world, kn_entity_null, "level");
    kn_entity sparks = kn_entity_create(world, &(kn_entity_def){ .parent = level });
    kn_entity_set_position2(world, sparks, kn_entity_world_center2(world, at));
    kn_emitter_add(world, sparks,
                   &(kn_emitter_def){ .burst = count,
                                      .life = { 0.25f, 0.55f },
                                      .speed = { speed / 3, speed },
                                      .gravity = { 0, 140 },
                                      .size = { 3, 1 },
                                      .color = { kn_rgb(color), kn_rgb(color) },
                                      .destroys = true });
}

// Stretches it, and lets it spring back.
static void squash(kn_world *world, kn_entity entity, float x, float y) {
    kn_entity_tween(
        world, entity,
        &(kn_tween_move){
            .what = KN_TWEEN_SCALE2, .mode = KN_TWEEN_FROM, .value = { x, y }, .duration = 0.18f });
}

// The hero

static void run_and_jump(kn_world *world, const kn_event *event, void *app) {
    hero_state *hero = state_of(world, event->self);
    hero->stun -= event->dt;
    hero->since_floor += event->dt;
    hero->since_jump_key += event->dt;
    kn_vec2 stick = hero->stun > 0 ? kn_vec2_zero : kn_app_direction(app);
    bool is_jump_held = kn_key_is_down(app, KN_KEY_SPACE) || kn_button_is_down(app, 0, KN_BUTTON_SOUTH);
    if (kn_key_was_pressed(app, KN_KEY_SPACE) || kn_button_was_pressed(app, 0, KN_BUTTON_SOUTH))
        hero->since_jump_key = 0;

    // This one call turns the hero, the picture, and the sword's hitbox.
    if (stick.x != 0) kn_entity_set_flipped(world, event->self, KN_AXIS_X, stick.x < 0);
    if (stick.y > 0.8f) kn_mover_drop_through(world, event->self);

    float grip = (hero->since_floor < grace ? floor_grip : air_grip) * event->dt;
    hero->speed.x = kn_towards(hero->speed.x, stick.x * run_speed, grip);
    float weight = hero->speed.y < 0 && !is_jump_held && hero->stun <= 0 ? 2.5f : 1; // A tap makes a hop.
    hero->speed.y = fminf(hero->speed.y + weight * gravity * event->dt, most_fall_speed);
    if (hero->since_jump_key < grace && hero->since_floor < grace && hero->stun <= 0) {
        hero->speed.y = -jump_speed;
        hero->since_jump_key = hero->since_floor = grace;
        squash(world, hero->art, 0.75f, 1.25f);
        kn_sound_play_file(app, ASSETS "jump.wav", NULL);
    }

    kn_move_report2 before = kn_mover_report2(world, event->self);
    if (before.on_floor) hero->drift = before.floor_velocity.x;
    kn_vec2 speed = { hero->speed.x + (before.on_floor ? 0 : hero->drift), hero->speed.y };
    kn_mover_move2(world, event->self, kn_vec2_scale(speed, event->dt));
    kn_move_report2 met = kn_mover_report2(world, event->self);
    if (met.on_floor && hero->speed.y > 200) squash(world, hero->art, 1.3f, 0.7f);
    if (met.on_floor && hero->speed.y > 0) hero->since_floor = 0;
    if (hero->speed.y > 0 ? met.on_floor : met.on_ceiling) hero->speed.y = 0;
}

static void slash_and_animate(kn_world *world, const kn_event *event, void *app) {
    hero_state *hero = state_of(world, event->self);
    bool is_slashing = strcmp(kn_animator_playing(world, hero->art), "slash") == 0;
    kn_entity_set_enabled(world, hero->sword, is_slashing);
    if (is_slashing) return;
    if (kn_key_was_pressed(app, KN_KEY_X) || kn_button_was_pressed(app, 0, KN_BUTTON_WEST)) {
        kn_animator_play_once(world, hero->art, "slash");
        kn_sound_play_file(app, ASSETS "slash.wav", NULL);
    } else if (hero->since_floor > 0) {
        kn_animator_play(world, hero->art, hero->speed.y < 0 ? "jump" : "fall");
    } else {
        kn_animator_play(world, hero->art, fabsf(hero->speed.x) > 10 ? "run" : "hero");
    }
}

static void hurt(kn_app *app, kn_entity entity, kn_vec2 recoil) {
    kn_world *world = kn_app_world(app);
    hero_state *hero = state_of(world, entity);
    hero->speed = recoil;
    hero->drift = 0;
    hero->stun = 0.3f;
    if (kn_tween_is_running(world, hero->blink)) return;
    hero->blink = kn_tween_start(
        world, hero->art,
        &(kn_tween_def){ KN_MOVES({ .what = KN_TWEEN_OPACITY, .value = { 0.2f }, .duration = 0.08f }),
                         .repeats = 6, .yoyo = true });
    burst(world, entity, 0xFFF7DC, 16, 90);
    kn_sound_play_file(app, ASSETS "hurt.wav", NULL);

    kn_entity heart = kn_entity_last_child(world, kn_entity_find_child(world, hero->hud, "hearts"));
    kn_entity_destroy(world, heart);
    if (--hero->hearts > 0) return;
    kn_entity_set_enabled(world, entity, false);
    lose_game(world, 0.8f);
}

static void meet_things(kn_world *world, const kn_event *event, void *app) {
    hero_state *hero = state_of(world, event->self);
    for (kn_pair_iter it = kn_world_enters(world, HERO, COIN); kn_pair_next(&it);) {
        kn_entity label = kn_entity_find_child(world, hero->hud, "coins");
        kn_text_set_number(world, label, "", ++hero->coins);
        squash(world, label, 1.6f, 1.6f);
        burst(world, it.b, 0xFFCF4A, 8, 60);
        kn_entity_destroy(world, it.b);
        kn_sound_play_file(app, ASSETS "coin.wav", NULL);
    }
    for (kn_pair_iter it = kn_world_enters(world, SWORD, ENEMY); kn_pair_next(&it);) {
        burst(world, it.b, 0xE5424D, 24, 110);
        kn_entity_destroy(world, it.b);
        kn_sound_play_file(app, ASSETS "slay.wav", NULL);
    }
    for (kn_pair_iter it = kn_world_enters(world, HERO, TORCH); kn_pair_next(&it);) {
        kn_entity art = kn_entity_find_child(world, it.b, "art");
        if (strcmp(kn_animator_playing(world, art), "flame") != 0)
            kn_sound_play_file(app, ASSETS "torch.wav", NULL);
        kn_animator_play(world, art, "flame");
        hero->checkpoint = kn_entity_world_center2(world, it.b);
    }
    for (kn_pair_iter it = kn_world_hits(world, HERO, ENEMY); kn_pair_next(&it);) {
        float away = kn_entity_world_center2(world, it.a).x - kn_entity_world_center2(world, it.b).x;
        if (!kn_tween_is_running(world, hero->blink))
            hurt(app, it.a, (kn_vec2){ copysignf(170, away), -150 });
    }
    for (kn_pair_iter it = kn_world_enters(world, HERO, HAZARD); kn_pair_next(&it);) {
        hurt(app, it.a, kn_vec2_zero);
        if (hero->hearts > 0) kn_entity_teleport2(world, it.a, hero->checkpoint);
    }
    for (kn_pair_iter it = kn_world_enters(world, HERO, GATE); kn_pair_next(&it);) {
        burst(world, it.b, 0x9CECFF, 80, 150);
        kn_entity_set_enabled(world, it.a, false);
        kn_sound_play_file(app, ASSETS "win.wav", NULL);
        win_game(world, 1);
    }
}

// The level

static kn_entity make_hud(kn_world *world, kn_entity level) {
    kn_entity hud = kn_entity_create(world, &(kn_entity_def){ .parent = level });
    kn_hud_add(world, hud, NULL);
    kn_entity hearts = kn_entity_create(world, &(kn_entity_def){ .name = "hearts", .parent = hud });
    for (int i = 0; i < full_hearts; i++)
        add_art(world, hearts, "heart", 11 + 12 * (float)i, 17);
    add_art(world, hud, "coin", view_width - 28, 17);
    kn_entity coins = kn_entity_create(
        world, &(kn_entity_def){ .name = "coins", .parent = hud, .position = { view_width - 20, 6 } });
    kn_text_add(world, coins, &(kn_text_def){ .text = "0" });
    return hud;
}

static void make_hero(kn_app *app, kn_entity entity, kn_entity level) {
    kn_world *world = kn_app_world(app);
    hero_state hero = { .art = kn_entity_find_child(world, entity, "art"),
                        .hud = make_hud(world, level),
                        .checkpoint = kn_entity_position2(world, entity),
                        .since_jump_key = grace,
                        .hearts = full_hearts };
    hero.sword = kn_entity_create(
        world,
        &(kn_entity_def){ .name = "sword", .parent = entity, .position = { 6, -8 }, .size = { 23, 22 } });
    kn_collider_add(world, hero.sword, &(kn_collider_def){ .groups = SWORD, .only = ENEMY });
    kn_component_add(world, entity, kn_component_find(world, "hero"), &hero);
    kn_mover_add(world, entity, &(kn_mover_def){ .snap_distance = 4, .step_height = 2 });
    kn_entity_on(world, entity, KN_EVENT_UPDATE, run_and_jump, app);
    kn_entity_on(world, entity, KN_EVENT_UPDATE, slash_and_animate, app);
    kn_entity_on(world, entity, KN_EVENT_LATE_UPDATE, meet_things, app);
}

static void turn_round(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    kn_entity_set_flipped(world, event->self, KN_AXIS_X,
                          !kn_entity_is_flipped(world, event->self, KN_AXIS_X));
}

// Sends a lift or an enemy to the object in its `to` property and back, at its `speed`.
static void patrol(kn_world *world, kn_entity thing, bool is_lift) {
    kn_vec2 to = kn_entity_position2(world, kn_entity_attribute(world, thing, "to").entity);
    float speed = (float)kn_entity_attribute(world, thing, "speed").number;
    kn_tween_move move = { .what = KN_TWEEN_POSITION2,
                           .value = { to.x, to.y },
                           .duration = kn_vec2_distance(kn_entity_position2(world, thing), to) / speed,
                           .easing = is_lift ? KN_EASE_IN_OUT_SINE : KN_EASE_LINEAR,
                           .event = kn_event_register(world, "turn") };
    kn_tween_start(world, thing, &(kn_tween_def){ KN_MOVES(move), .repeats = KN_FOREVER, .yoyo = true });
    if (!is_lift) kn_entity_on(world, thing, move.event, turn_round, NULL);
}

static void add_embers(kn_world *world, kn_entity pool) {
    kn_emitter_add(world, pool,
                   &(kn_emitter_def){ .rate = kn_entity_size2(world, pool).x / 12,
                                      .life = { 1, 3 },
                                      .speed = { 10, 32 },
                                      .direction = { 0, -1 },
                                      .spread = 0.4f,
                                      .size = { 2, 1 },
                                      .color = { kn_rgb(0xFFCF4A), kn_rgba(0xE5424D60) } });
}

static bool build(kn_app *app, kn_entity level) {
    kn_world *world = kn_app_world(app);
    kn_entity map;
    if (kn_scene_instantiate_file(world, ASSETS "cave.tmx", &(kn_load_def){ .parent = level, .root = &map }))
        return false;
    kn_entity thing = kn_entity_first_child(world, kn_entity_find_child(world, map, "things"));
    for (; thing.bits; thing = kn_entity_next_sibling(world, thing)) {
        const char *kind = kn_entity_class(world, thing);
        kn_vec2 size = kn_entity_size2(world, thing);
        if (strcmp(kind, "embers") == 0)
            add_embers(world, thing);
        else if (*kind)
            add_art(world, thing, kind, size.x / 2, size.y);
        if (kn_entity_attribute(world, thing, "to").type) patrol(world, thing, strcmp(kind, "lift") == 0);
    }
    kn_entity hero = kn_entity_find_class(world, map, map, "hero");
    if (!hero.bits) return false;
    make_hero(app, hero, level);

    kn_camera2_def camera = { .size = { view_width, view_height },
                              .fit = KN_FIT_WHOLE,
                              .snap = true,
                              .bounds = { .max = kn_entity_size2(world, map) },
                              .target = hero,
                              .offset = { 24, -12 },
                              .dead_zone = { 10, 16 },
                              .smoothing = 0.15f };
    return kn_camera2_add(world, kn_entity_create(world, &(kn_entity_def){ .parent = level }), &camera) ==
           KN_OK;
}

static bool load(kn_app *app) {
    kn_world *world = kn_app_world(app);
    kn_entity sprites;
    if (kn_scene_instantiate_file(world, ASSETS "sprites.json", &(kn_load_def){ .root = &sprites }))
        return false;
    kn_entity_set_enabled(world, sprites, false);
    kn_component_register(world, &(kn_component_def){ .name = "hero", .size = sizeof(hero_state) });
    kn_music_play(app, kn_sound_load_file(app, ASSETS "music.ogg"), &(kn_voice_def){ .volume_db = -4 });
    return true;
}

int main(void) {
    return run_game(&(game_def){ .title = "Ember Cave",
                                 .help = "Find the gate. Torches mark your way back.\n"
                                         "Arrows run and drop, Space jumps, X slashes.",
                                 .height = view_height,
                                 .background = kn_rgb(0x120E1F),
                                 .accent = kn_rgb(0xFFCF4A),
                                 .load = load,
                                 .build = build });
}
