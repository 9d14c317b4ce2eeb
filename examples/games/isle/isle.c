// Sky Isle: a fox gathers the gems of some floating islands. The level is a glTF file, and the extras of its
// nodes say what they are; see make_assets.py. A unit is a metre.
#include "shell.h"

#include <kaname/io.h>
#include <kaname/sound.h>
#include <stdio.h>

#define GROUND KN_GROUP(0)
#define HAZARD KN_GROUP(1)
#define PRIZE KN_GROUP(2)
#define HERO KN_GROUP(3)

enum {
    LIVES = 3,
    MOST_STOPS = 16
};

static const float run_speed = 6, jump_speed = 9.5f, gravity = 27, abyss = -7;
static const float jump_grace = 0.1f; // How late after a ledge, or early before a landing, a jump may be.
static const kn_color gold = { 255, 210, 63, 255 }, red = { 240, 67, 90, 255 }, ink = { 58, 46, 82, 255 };

typedef struct hero {
    kn_app *app;
    kn_entity level, self, model, score, hearts[LIVES];
    kn_vec3 velocity, checkpoint;
    float time_in_air, jump_wish;
    int lives, gems, all_gems;
    kn_tween blink; ///< Nothing hurts while it runs.
} hero;

static hero *hero_of(kn_world *world, kn_entity entity) {
    return kn_component_get(world, entity, kn_component_find(world, "hero"));
}

// Feedback

static void burst(kn_world *world, const hero *it, kn_entity source, kn_color color, int count, float speed) {
    kn_entity sparks = kn_entity_create(world, &(kn_entity_def){ .parent = it->level });
    kn_entity_set_world_position3(world, sparks, kn_entity_world_position3(world, source));
    kn_emitter_add(world, sparks,
                   &(kn_emitter_def){ .mesh = kn_mesh_box(world),
                                      .material = kn_asset_find(world, KN_ASSET_MATERIAL, "spark"),
                                      .burst = count,
                                      .life = { 0.4f, 0.9f },
                                      .speed = { speed / 2, speed },
                                      .direction = { 0, 1, 0 },
                                      .spread = 1.5f,
                                      .gravity = { 0, -1.5f * speed, 0 },
                                      .spin = { -8, 8 },
                                      .size = { 0.22f, 0 },
                                      .color = { color, kn_color_white },
                                      .destroys = true });
}

static kn_tween repeat(kn_world *world, kn_entity entity, const kn_tween_move *move, int repeats) {
    return kn_tween_start(world, entity,
                          &(kn_tween_def){ .moves = move, .move_count = 1, .repeats = repeats });
}

// Springs back to its own size from this one.
static void squash(kn_world *world, kn_entity entity, float width, float height) {
    kn_entity_tween(world, entity,
                    &(kn_tween_move){ .what = KN_TWEEN_SCALE3,
                                      .mode = KN_TWEEN_FROM,
                                      .value = { width, height, width },
                                      .duration = 0.3f,
                                      .easing = KN_EASE_OUT_BACK });
}

static void vanish(kn_world *world, kn_entity entity) {
    kn_tween_start(
        world, entity,
        &(kn_tween_def){ KN_MOVES({ .what = KN_TWEEN_SCALE3, .duration = 0.2f, .easing = KN_EASE_IN_BACK }),
                         .destroys = true });
}

static void drop_shadow(kn_world *world, kn_entity shadow) {
    kn_vec3 above = kn_entity_world_position3(world, kn_entity_parent(world, shadow));
    above.y += 0.3f;
    kn_hit3 hit;
    bool lands =
        kn_cast_ray3(world, above, (kn_vec3){ 0, -12, 0 }, &(kn_query_filter){ .only = GROUND }, &hit);
    kn_entity_set_hidden(world, shadow, !lands);
    if (!lands) return;
    kn_entity_set_world_position3(world, shadow, kn_vec3_add(hit.point, kn_vec3_scale(hit.normal, 0.03f)));
    kn_entity_look_at3(world, shadow, hit.point, (kn_vec3){ 0, 0, 1 });
}

static void on_shadow_update(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    drop_shadow(world, event->self);
}

static void add_shadow(kn_world *world, kn_entity caster, float width) {
    kn_entity shadow = kn_entity_clone(world, kn_world_find_name(world, "blob"), caster);
    kn_entity_set_name(world, shadow, "shadow");
    kn_entity_set_scale2(world, shadow, (kn_vec2){ width, width });
    kn_entity_on(world, shadow, KN_EVENT_LATE_UPDATE, on_shadow_update, NULL);
    drop_shadow(world, shadow);
}

// The rules

static void show_score(kn_world *world, const hero *it) {
    char words[32];
    snprintf(words, sizeof words, "%d/%d", it->gems, it->all_gems);
    kn_text_set_string(world, it->score, words);
}

static void take_gem(kn_world *world, hero *it, kn_entity gem) {
    bool is_last = ++it->gems == it->all_gems;
    kn_collider_remove(world, gem);
    vanish(world, gem);
    burst(world, it, gem, gold, is_last ? 200 : 40, is_last ? 10 : 6);
    kn_sound_play_file(it->app, is_last ? ASSETS "win.ogg" : ASSETS "gem.ogg",
                       &(kn_voice_def){ .semitones = is_last ? 0 : 0.6f * (float)it->gems });
    show_score(world, it);
    squash(world, it->score, 1.3f, 1.3f);
    if (is_last) win_game(world, 1.2f);
}

static void claim_flag(kn_world *world, hero *it, kn_entity flag) {
    it->checkpoint = kn_vec3_add(kn_entity_world_position3(world, flag), (kn_vec3){ 0, 0.1f, 0.5f });
    kn_collider_remove(world, flag);
    kn_entity_set_tint(world, kn_entity_find_child(world, flag, "cloth"), gold);
    squash(world, flag, 1.5f, 0.6f);
    kn_sound_play_file(it->app, ASSETS "gem.ogg", &(kn_voice_def){ .semitones = -12 });
}

static void lose_life(kn_world *world, hero *it) {
    if (it->gems == it->all_gems) return;
    vanish(world, it->hearts[--it->lives]);
    burst(world, it, it->self, red, 30, 7);
    kn_sound_play_file(it->app, it->lives > 0 ? ASSETS "hurt.ogg" : ASSETS "lose.ogg", NULL);
    kn_tween_move fade_in = { .what = KN_TWEEN_OPACITY, .mode = KN_TWEEN_FROM, .duration = 0.2f };
    it->blink = repeat(world, it->model, &fade_in, 7);
    if (it->lives > 0) return;
    kn_entity_set_enabled(world, it->self, false);
    lose_game(world, 1);
}

static void on_hit(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    hero *it = hero_of(world, event->self);
    if (kn_entity_has_tag(world, event->other, "gem")) take_gem(world, it, event->other);
    if (kn_entity_has_tag(world, event->other, "flag")) claim_flag(world, it, event->other);
    bool is_safe = it->gems == it->all_gems || kn_tween_is_running(world, it->blink);
    if (kn_entity_has_tag(world, event->other, "hazard") && !is_safe) {
        kn_contact3 contact;
        kn_event_contact3(world, event, &contact);
        it->velocity = (kn_vec3){ contact.normal.x * 8, 7, contact.normal.z * 8 };
        lose_life(world, it);
    }
}

static void steer(kn_world *world, hero *it, float dt) {
    kn_vec2 wish = kn_vec2_scale(kn_app_direction(it->app), run_speed);
    float grip = (it->time_in_air > 0 ? 7.0f : 16.0f) * dt;
    it->velocity = kn_vec3_lerp(it->velocity, (kn_vec3){ wish.x, it->velocity.y, wish.y }, grip);

    bool runs = kn_vec2_length(wish) > 0;
    kn_animator_play(world, it->model, it->time_in_air > jump_grace ? "jump" : runs ? "run" : "idle");
    if (!runs) return;
    kn_quat ahead = kn_quat_from_euler((kn_vec3){ 0, kn_atan2(wish.x, wish.y), 0 });
    kn_entity_set_rotation(world, it->model,
                           kn_quat_slerp(kn_entity_rotation(world, it->model), ahead, 15 * dt));
}

static void jump(kn_world *world, hero *it, float dt) {
    bool asks =
        kn_key_was_pressed(it->app, KN_KEY_SPACE) || kn_button_was_pressed(it->app, 0, KN_BUTTON_SOUTH);
    it->jump_wish = asks ? jump_grace : it->jump_wish - dt;
    if (it->jump_wish <= 0 || it->time_in_air >= jump_grace) return;
    it->velocity.y = jump_speed;
    it->time_in_air = jump_grace;
    it->jump_wish = 0;
    squash(world, it->model, 0.75f, 1.3f);
    kn_sound_play_file(it->app, ASSETS "jump.ogg", NULL);
}

static void move_hero(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    hero *it = hero_of(world, event->self);
    steer(world, it, event->dt);
    jump(world, it, event->dt);
    it->velocity.y -= gravity * event->dt;
    kn_mover_move3(world, it->self, kn_vec3_scale(it->velocity, event->dt));

    kn_move_report3 report = kn_mover_report3(world, it->self);
    bool stands = report.on_floor && it->velocity.y < 0;
    if (stands && it->velocity.y < -6) {
        squash(world, it->model, 1.25f, 0.7f);
        burst(world, it, it->self, kn_color_white, 6, 2.5f);
    }
    if (stands || (report.on_ceiling && it->velocity.y > 0)) it->velocity.y = 0;
    it->time_in_air = stands ? 0 : it->time_in_air + event->dt;

    if (kn_entity_position3(world, it->self).y > abyss) return;
    lose_life(world, it);
    it->velocity = kn_vec3_zero;
    if (it->lives > 0) kn_entity_teleport3(world, it->self, it->checkpoint);
}

// The level

static void patrol(kn_world *world, kn_entity node, float seconds) {
    kn_vec3 stops[MOST_STOPS];
    int count = 0;
    for (kn_entity stop = kn_entity_first_child(world, node); stop.bits && count < MOST_STOPS;
         stop = kn_entity_next_sibling(world, stop))
        stops[count++] = kn_entity_position3(world, stop);
    repeat(world, node,
           &(kn_tween_move){ .what = KN_TWEEN_PATH,
                             .mode = KN_TWEEN_BY,
                             .points3 = stops,
                             .point_count = count,
                             .smooth = true,
                             .duration = seconds },
           KN_FOREVER);
}

static void bring_to_life(kn_world *world, kn_entity node) {
    const char *role = kn_entity_attribute(world, node, "role").text;
    if (!*role) return;
    kn_entity_add_tag(world, node, role);
    if (kn_entity_has_tag(world, node, "solid"))
        kn_model_add_collider(world, node,
                              &(kn_collider_def){ .solid = true, .groups = GROUND, .only = HERO });
    else if (kn_entity_has_tag(world, node, "hazard"))
        kn_model_add_collider(world, node,
                              &(kn_collider_def){ .shape = KN_SHAPE_HULL, .groups = HAZARD, .only = HERO });
    else
        kn_collider_add(world, node,
                        &(kn_collider_def){ .shape = KN_SHAPE_SPHERE,
                                            .radius = (float)kn_entity_attribute(world, node, "reach").number,
                                            .groups = PRIZE,
                                            .only = HERO });

    float lap = (float)kn_entity_attribute(world, node, "lap").number;
    float spin = (float)kn_entity_attribute(world, node, "spin").number;
    float shadow = (float)kn_entity_attribute(world, node, "shadow").number;
    if (lap > 0) patrol(world, node, lap);
    if (spin > 0)
        repeat(world, node,
               &(kn_tween_move){
                   .what = KN_TWEEN_EULER, .mode = KN_TWEEN_BY, .value = { 0, spin }, .duration = 1 },
               KN_FOREVER);
    if (shadow > 0) add_shadow(world, node, shadow);
}

static kn_entity add_icon(kn_world *world, kn_entity parent, float x, const char *path) {
    kn_entity icon = kn_entity_create(
        world, &(kn_entity_def){
                   .parent = parent, .position = { x, 14 }, .size = { 18, 18 }, .anchor = { 0.5f, 0.5f } });
    kn_asset image = kn_image_load_file(world, path, &(kn_image_load_def){ .smooth = true });
    kn_sprite_add(world, icon, &(kn_sprite_def){ .image = image });
    kn_asset_release(world, image);
    return icon;
}

static void add_hud(kn_world *world, hero *it) {
    kn_entity hud = kn_entity_create(
        world, &(kn_entity_def){ .parent = it->level, .position = { 8, 8 }, .size = { 150, 28 } });
    kn_hud_add(world, hud, NULL);
    kn_graphic_add(world, hud, &(kn_graphic_def){ .radius = 14, .fill = { ink.r, ink.g, ink.b, 190 } });
    for (int i = 0; i < LIVES; i++)
        it->hearts[i] = add_icon(world, hud, 18 + 20 * (float)i, ASSETS "heart.png");
    add_icon(world, hud, 86, ASSETS "gem.png");
    it->score = kn_entity_create(
        world, &(kn_entity_def){ .parent = hud, .position = { 98, 15 }, .anchor = { 0, 0.5f } });
    kn_text_add(world, it->score, &(kn_text_def){ .size = 15 });
    show_score(world, it);
}

static bool add_hero(kn_world *world, hero *it) {
    const kn_vec3 spine[] = { { 0, 0.3f, 0 }, { 0, 0.95f, 0 } };
    it->self = kn_world_find_name(world, "hero");
    it->checkpoint = kn_entity_position3(world, it->self);
    kn_collider_add(
        world, it->self,
        &(kn_collider_def){
            .shape = KN_SHAPE_CAPSULE3, .points3 = spine, .point_count = 2, .radius = 0.3f, .groups = HERO });
    kn_mover_add(world, it->self,
                 &(kn_mover_def){ .snap_distance = 0.35f, .step_height = 0.35f, .skin = 0.001f });
    kn_entity_on(world, it->self, KN_EVENT_UPDATE, move_hero, NULL);
    kn_entity_on(world, it->self, KN_EVENT_HIT, on_hit, NULL);
    add_shadow(world, it->self, 0.85f);
    kn_load_def fox = { .parent = it->self, .root = &it->model };
    return kn_scene_instantiate_file(world, ASSETS "fox.glb", &fox) == KN_OK;
}

static bool build(kn_app *app, kn_entity level) {
    kn_world *world = kn_app_world(app);
    if (kn_scene_instantiate_file(world, ASSETS "level.glb", &(kn_load_def){ .parent = level }) != KN_OK)
        return false;
    for (kn_entity node = kn_entity_walk(world, level, level); node.bits;
         node = kn_entity_walk(world, level, node))
        bring_to_life(world, node);

    hero it = { .app = app, .level = level, .lives = LIVES, .all_gems = kn_world_tagged_count(world, "gem") };
    if (!add_hero(world, &it)) return false;
    add_hud(world, &it);
    kn_entity eye = kn_entity_create(world, &(kn_entity_def){ .parent = level });
    kn_camera2_add(world, eye, &(kn_camera2_def){ .size = { 480, 270 }, .fit = KN_FIT_EXPAND });
    kn_camera3_add(world, eye,
                   &(kn_camera3_def){ .target = it.self, .offset = { 0, 7, 11 }, .smoothing = 0.2f });
    return kn_component_add(world, it.self, kn_component_find(world, "hero"), &it) != NULL;
}

static bool load(kn_app *app) {
    kn_world *world = kn_app_world(app);
    kn_component_register(world, &(kn_component_def){ .name = "hero", .size = sizeof(hero) });
    kn_material_create(world, &(kn_material_def){ .name = "spark", .unlit = true });
    kn_renderer_set_lighting(kn_app_renderer(app), (kn_lighting){ .lamp = kn_rgb(0xE0D0B0),
                                                                  .ambient = kn_rgb(0xA0A4C4),
                                                                  .direction = { 0.55f, -0.8f, -0.4f } });
    kn_sound music = kn_sound_load_file(app, ASSETS "music.ogg");
    kn_music_play(app, music, &(kn_voice_def){ .volume_db = -4 });
    return music.bits != 0;
}

int main(void) {
    return run_game(
        &(game_def){ .title = "Sky Isle",
                     .help = "Gather every gem, and mind the edge.\nArrows run, Space jumps, P pauses.",
                     .height = 270,
                     .background = kn_rgb(0x5FA8EE),
                     .accent = gold,
                     .load = load,
                     .build = build });
}
