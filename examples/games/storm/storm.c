// A bullet-hell shooter. Every bullet is an entity with a sprite and a collider, and there come to be over
// 20,000. The boss is a tree of parts that turn and stretch on their pivots, and are hit just as they look.
// assets/level.json has the entities, with their tags, tweens and timers; this file has the rules.
#include "shell.h"

#include <kaname/io.h>
#include <kaname/sound.h>

#include <stdio.h>

#define SHOT KN_GROUP(1)
#define EDGE KN_GROUP(4)

#define TURN 6.2831853f

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    VOLLEYS_TO_A_LEAF = 38,
    VOLLEYS_TO_A_WAVE = 48
};

static const kn_color gold = { 255, 211, 122, 255 }, rose = { 255, 79, 139, 255 },
                      cyan = { 79, 220, 255, 255 }, violet = { 160, 120, 255, 255 };

static kn_entity find(kn_world *world, const char *name) {
    return kn_world_find_name(world, name);
}

// Goes to the value and back, for ever.
static void swing(kn_world *world, kn_entity entity, kn_tweened what, float x, float y, float seconds) {
    kn_tween_move move = {
        .what = what, .value = { x, y }, .duration = seconds, .easing = KN_EASE_IN_OUT_SINE
    };
    kn_tween_start(world, entity,
                   &(kn_tween_def){ .moves = &move, .move_count = 1, .repeats = KN_FOREVER, .yoyo = true });
}

static void fade_away(kn_world *world, kn_entity entity) {
    kn_tween_start(
        world, entity,
        &(kn_tween_def){ KN_MOVES({ .what = KN_TWEEN_OPACITY, .duration = 1 }), .destroys = true });
}

static void explode(kn_world *world, kn_vec2 at, kn_color color, int32_t count, float speed) {
    kn_entity blast = kn_entity_create(
        world, &(kn_entity_def){ .parent = find(world, "level"), .position = { at.x, at.y } });
    kn_emitter_add(world, blast,
                   &(kn_emitter_def){ .blend = KN_BLEND_ADD,
                                      .burst = count,
                                      .life = { 0.2f, speed / 500 },
                                      .speed = { speed / 8, speed },
                                      .drag = 1.5f,
                                      .size = { speed / 30, 2 },
                                      .color = { color, rose },
                                      .destroys = true });
}

static void print_peak(kn_world *world) {
    printf("peak bullets: %d\n", (int)kn_entity_user(world, find(world, "counter")));
}

// Bullets

// A ring of petals, with a lane between each two.
typedef struct flower {
    int petals, bullets; ///< Bullets to a petal.
    float width;         ///< Of a petal, as a fraction of its share of the ring.
    float twist;         ///< Moves the bullets round their petal, so that flower after flower weaves a braid.
    float speed, size;
    float bulge; ///< How much faster the tip of a petal flies.
    kn_color color;
} flower;

static void bloom(kn_world *world, kn_entity gun, flower it) {
    kn_entity prototype = find(world, "bullet"), bullets = find(world, "bullets");
    kn_vec2 from = kn_entity_world_center2(world, gun);
    float aim = kn_entity_world_angle(world, gun);
    for (int i = 0; i < it.bullets; i++) {
        float phase = it.twist + TURN * (float)i / (float)it.bullets;
        float across = 0.5f + kn_sin(phase) * it.width / 2, speed = it.speed + it.bulge * kn_cos(phase);
        for (int petal = 0; petal < it.petals; petal++) {
            float angle = aim + TURN * ((float)petal + across) / (float)it.petals;
            kn_entity bullet = kn_entity_spawn2(world, prototype, bullets, from);
            kn_entity_set_size2(world, bullet, (kn_vec2){ it.size, it.size });
            kn_entity_set_tint(world, bullet, i % 4 ? it.color : gold);
            kn_entity_set_velocity2(world, bullet, kn_vec2_polar(speed, angle));
        }
    }
}

static void beat_drum(kn_world *world, const kn_event *event, void *app) {
    (void)app;
    bloom(
        world, event->self,
        (flower){
            .petals = 3, .bullets = 8, .width = 0.03f, .speed = 130, .bulge = 5, .size = 7, .color = cyan });
}

static void open_flower(kn_world *world, const kn_event *event, void *app) {
    kn_sound_play_file(app, ASSETS "bloom.wav", &(kn_voice_def){ .volume_db = -8 });
    bloom(
        world, event->self,
        (flower){
            .petals = 8, .bullets = 48, .width = 0.4f, .speed = 115, .bulge = 15, .size = 6, .color = rose });
}

// Volley after volley draws a wave of leaves. The lanes between them wind as the gun swings, and the lull
// after each wave is the time to change lanes. The gun's user value counts the volleys.
static void rage(kn_world *world, const kn_event *event, void *app) {
    uint64_t volley = kn_entity_user(world, event->self);
    kn_entity_set_user(world, event->self, volley + 1);
    float along = (float)(volley % VOLLEYS_TO_A_WAVE) / (float)VOLLEYS_TO_A_LEAF;
    if (along == 0) kn_sound_play_file(app, ASSETS "thunder.ogg", &(kn_voice_def){ .volume_db = -3 });
    if (along >= 1) return;
    const kn_color colors[] = { rose, cyan, violet };
    bloom(world, event->self,
          (flower){ .petals = 12,
                    .bullets = 22,
                    .width = 0.06f + 0.56f * kn_sin(along * TURN / 2),
                    .twist = along * 4,
                    .speed = 88,
                    .bulge = 1.5f,
                    .size = 4,
                    .color = colors[volley / VOLLEYS_TO_A_WAVE % 3] });
}

static void on_bullet_leaves(kn_world *world, const kn_event *event, void *app) {
    (void)app;
    kn_entity_destroy(world, event->other);
}

// The boss. A part's user value is its health, and the boss's is what they had in all.

static uint64_t boss_health(kn_world *world) {
    uint64_t health = 0;
    for (kn_component_iter it = kn_world_tagged(world, "part"); kn_component_next(&it);)
        health += kn_entity_user(world, it.entity);
    return health;
}

static void begin_storm(kn_world *world, kn_app *app) {
    kn_entity crown = find(world, "crown"), gun = find(world, "gun");
    kn_entity_cancel_tweens(world, crown);
    kn_entity_set_spin(world, crown, 3);
    kn_entity_tween(
        world, find(world, "boss"),
        &(kn_tween_move){
            .what = KN_TWEEN_Y, .value = { 320 }, .duration = 0.6f, .easing = KN_EASE_OUT_CUBIC });
    swing(world, find(world, "eye"), KN_TWEEN_SCALE2, 1.25f, 1.25f, 0.6f);
    swing(world, gun, KN_TWEEN_ANGLE, 0.14f, 0, 2.4f);
    kn_tween_on(world, kn_timer_every(world, gun, 0.05f, 0), rage, app);
}

static void end_storm(kn_world *world, kn_app *app) {
    kn_sound_play_file(app, ASSETS "thunder.ogg", NULL);
    explode(world, kn_entity_position2(world, find(world, "boss")), gold, 900, 900);
    kn_entity_destroy(world, find(world, "gun"));
    fade_away(world, find(world, "boss"));
    fade_away(world, find(world, "bullets"));
    if (!find(world, "ship").bits) return; // Its last shot came too late.
    kn_collider_remove(world, find(world, "ship"));
    print_peak(world);
    win_game(world, 1.8f);
}

// It leaves the tree with the pose that it has, and tumbles away.
static void break_off(kn_world *world, kn_entity part, kn_app *app) {
    kn_sound_play_file(app, ASSETS "blast.wav", &(kn_voice_def){ .volume_db = -3 });
    explode(world, kn_entity_world_center2(world, part), gold, 70, 380);
    kn_entity_remove_tag(world, part, "part");
    kn_collider_remove(world, part);
    kn_entity_cancel_tweens(world, part);
    kn_entity_set_parent_keep_pose(world, part, find(world, "level"));
    kn_entity_set_spin(world, part, kn_random_float(world, -4, 4));
    kn_entity_tween(world, part,
                    &(kn_tween_move){ .what = KN_TWEEN_Y,
                                      .mode = KN_TWEEN_BY,
                                      .value = { 260 },
                                      .duration = 1,
                                      .easing = KN_EASE_IN_BACK });
    fade_away(world, part);
}

// The eye is shielded until it is the last part.
static void on_shot_lands(kn_world *world, const kn_event *event, void *app) {
    kn_entity part = event->other;
    kn_entity_destroy(world, event->self);
    int32_t others = kn_world_tagged_count(world, "part") - 1;
    bool is_shielded = others > 0 && part.bits == find(world, "eye").bits;
    explode(world, (kn_vec2){ event->impact.point.x, event->impact.point.y }, is_shielded ? violet : cyan, 3,
            220);
    if (is_shielded) return;

    kn_entity_set_user(world, part, kn_entity_user(world, part) - 1);
    float left = (float)boss_health(world) / (float)kn_entity_user(world, find(world, "boss"));
    kn_entity_set_scale2(world, find(world, "health"), (kn_vec2){ left, 1 });
    kn_entity_tween(
        world, part,
        &(kn_tween_move){ .what = KN_TWEEN_TINT, .mode = KN_TWEEN_FROM, .color = rose, .duration = 0.07f });
    if (kn_entity_user(world, part) > 0) return;
    break_off(world, part, app);
    if (others == 1) begin_storm(world, app);
    if (others == 0) end_storm(world, app);
}

// The ship

static void steer(kn_world *world, const kn_event *event, void *app) {
    bool is_careful = kn_key_is_down(app, KN_KEY_LEFT_SHIFT) || kn_button_is_down(app, 0, KN_BUTTON_WEST);
    kn_vec2 step = kn_vec2_scale(kn_app_direction(app), (is_careful ? 130.0f : 320.0f) * event->dt);
    kn_vec2 to = kn_vec2_add(kn_entity_position2(world, event->self), step);
    kn_entity_set_position2(world, event->self,
                            kn_vec2_clamp(to, (kn_vec2){ 20, 60 }, (kn_vec2){ WIDTH - 20, HEIGHT - 20 }));
}

static void shoot(kn_world *world, const kn_event *event, void *app) {
    if (!kn_key_is_down(app, KN_KEY_SPACE) && !kn_button_is_down(app, 0, KN_BUTTON_SOUTH)) return;
    kn_sound_play_file(app, ASSETS "shot.wav", &(kn_voice_def){ .volume_db = -16 });
    for (int side = -1; side <= 1; side += 2) {
        kn_vec2 muzzle = kn_entity_to_world2(world, event->self, (kn_vec2){ 11 * (float)side, -10 });
        kn_entity_spawn2(world, find(world, "shot"), find(world, "level"), muzzle);
    }
}

static void on_blinking_ends(kn_world *world, const kn_event *event, void *app) {
    (void)app;
    kn_entity_remove_tag(world, event->self, "blinking");
}

static void on_ship_struck(kn_world *world, const kn_event *event, void *app) {
    kn_entity ship = event->self, lives = find(world, "lives");
    if (kn_entity_has_tag(world, ship, "blinking")) return;
    kn_sound_play_file(app, ASSETS "blast.wav", NULL);
    explode(world, kn_entity_position2(world, ship), cyan, 80, 500);
    kn_entity_destroy(world, kn_entity_last_child(world, lives));
    if (kn_entity_child_count(world, lives) == 0) {
        kn_entity_destroy(world, ship);
        print_peak(world);
        lose_game(world, 1.2f);
        return;
    }
    kn_entity_add_tag(world, ship, "blinking");
    kn_tween_def blink = { KN_MOVES({ .what = KN_TWEEN_OPACITY, .value = { 0.2f }, .duration = 0.1f }),
                           .repeats = 9, .yoyo = true };
    kn_tween_on(world, kn_tween_start(world, ship, &blink), on_blinking_ends, app);
}

// The level

// The counter's user value is the most that it has shown.
static void count_bullets(kn_world *world, const kn_event *event, void *app) {
    (void)app;
    int32_t count = kn_world_tagged_count(world, "bullet");
    if ((uint64_t)count > kn_entity_user(world, event->self))
        kn_entity_set_user(world, event->self, (uint64_t)count);
    kn_text_set_number(world, event->self, "Bullets ", count);
}

static bool build(kn_app *app, kn_entity level) {
    kn_world *world = kn_app_world(app);
    if (kn_scene_instantiate_file(world, ASSETS "level.json", &(kn_load_def){ .parent = level }))
        return false;
    kn_entity_set_user(world, find(world, "boss"), boss_health(world));
    kn_entity_on(world, find(world, "counter"), KN_EVENT_LATE_UPDATE, count_bullets, app);
    kn_entity_on(world, find(world, "ship"), KN_EVENT_UPDATE, steer, app);
    kn_entity_on(world, find(world, "ship"), KN_EVENT_HIT, on_ship_struck, app);
    return true;
}

static bool load(kn_app *app) {
    kn_world *world = kn_app_world(app);
    kn_world_on_groups(world, EDGE, KN_EVENT_ENTER, on_bullet_leaves, app);
    kn_world_on_groups(world, SHOT, KN_EVENT_ENTER, on_shot_lands, app);
    // The events of the level's timers.
    kn_world_on(world, kn_event_register(world, "beat"), beat_drum, app);
    kn_world_on(world, kn_event_register(world, "bloom"), open_flower, app);
    kn_world_on(world, kn_event_register(world, "reload"), shoot, app);
    kn_music_play(app, kn_sound_load_file(app, ASSETS "music.ogg"), &(kn_voice_def){ .volume_db = -4 });
    return true;
}

int main(void) {
    return run_game(&(game_def){ .title = "Storm",
                                 .help =
                                     "Arrows fly, Space fires, Shift slows. Only your red heart can be hit.\n"
                                     "Shoot off the drums and the blades, and then the eye.",
                                 .height = HEIGHT,
                                 .accent = gold,
                                 .load = load,
                                 .build = build });
}
