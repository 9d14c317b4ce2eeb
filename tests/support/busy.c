#include "busy.h"

#include <stdio.h>

enum {
    MOST_ENTITIES = 250,
    SIDE = 200
};

static void mix(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
}

#define MIX(hash, type, value) mix(hash, &((struct { type it; }){ value }).it, sizeof(type))

static void hear(kn_world *world, const kn_event *event, void *context) {
    busy_game *game = context;
    MIX(&game->heard, kn_event_type, event->type);
    MIX(&game->heard, kn_entity, event->self);
    MIX(&game->heard, kn_entity, event->other);
    MIX(&game->heard, kn_vec3, event->impact.normal);
    if (event->type == KN_EVENT_ENTER && event->other_id % 23 == 0) kn_entity_destroy(world, event->self);
}

void busy_begin(kn_world *world, busy_game *game) {
    *game = (busy_game){ .charge = kn_component_register(
                             world, &(kn_component_def){ .name = "charge", .size = sizeof(uint32_t) }) };
    game->image = kn_image_create(world, &(kn_image_def){ .width = 32, .height = 16 });
    game->tile_set =
        kn_tile_set_create(world, &(kn_tile_set_def){ .image = game->image, .tile_size = { 16, 16 } });
    const kn_clip_frame frames[] = { { .duration = 0.05f, .image = game->image },
                                     { .duration = 0.03f, .image = game->image, .region = { 0, 0, 8, 8 } } };
    kn_track pulse = { 0, KN_TRACK_SCALE,       KN_INTERPOLATION_LINEAR,
                       2, (float[]){ 0, 0.3f }, (float[]){ 1, 1, 1, 2, 1, 1 } };
    game->clip = kn_clip_create(
        world, &(kn_clip_def){ .frame_count = 2, .frames = frames, .track_count = 1, .tracks = &pulse });
    for (kn_event_type type = KN_EVENT_DESTROY; type <= KN_EVENT_TIMER; type++)
        kn_world_on(world, type, hear, game);
}

static kn_entity any_entity(kn_world *world, test_random *random) {
    kn_entity entity = kn_entity_null;
    for (uint32_t left = random_below(random, (uint32_t)kn_world_entity_count(world) + 1); left; left--)
        entity = kn_entity_walk(world, kn_entity_null, entity);
    return entity;
}

static void add_collider(kn_world *world, kn_entity entity, test_random *random) {
    const kn_vec2 wedge[] = { { 0, 0 }, { random_between(random, 10, 30), 0 }, { 0, 20 } };
    const kn_tile_grid grid = { 2,          1,
                                { 16, 16 }, &(kn_tile_kind){ &(kn_shape){ .solid = true }, 1 },
                                1,          (uint32_t[]){ 1, 1 } };
    const kn_collider_def defs[] = { { .solid = true },
                                     { .shape = KN_SHAPE_CIRCLE, .swept = true },
                                     { .one_way = true },
                                     { KN_SHAPE_POLYGON, .points2 = wedge, .point_count = 3 },
                                     { .grid = &grid, .is_static = true },
                                     { KN_SHAPE_SPHERE, .radius = 20 },
                                     { .shape = KN_SHAPE_CIRCLE } };
    kn_collider_def def = defs[random_below(random, COUNT_OF(defs))];
    def.groups = KN_GROUP(random_below(random, 3));
    def.ignores = random_chance(random, 30) ? def.groups : 0;
    kn_collider_add(world, entity, &def);
    if (!def.grid && random_chance(random, 15)) kn_mover_add(world, entity, NULL);
}

static void spawn(kn_world *world, busy_game *game, test_random *random) {
    kn_vec2 at = random_vec2(random, 0, SIDE), size = random_vec2(random, 5, 25);
    kn_entity entity =
        kn_entity_create(world, &(kn_entity_def){ .position = { at.x, at.y }, .size = { size.x, size.y } });
    add_collider(world, entity, random);
    if (random_chance(random, 60)) kn_entity_set_velocity2(world, entity, random_vec2(random, -90, 90));
    if (random_chance(random, 50)) kn_sprite_add(world, entity, &(kn_sprite_def){ .image = game->image });
    if (random_chance(random, 30))
        kn_component_add(world, entity, game->charge, &(uint32_t){ random_below(random, 99) });
    if (random_chance(random, 10))
        kn_tile_map_add(world, entity, &(kn_tile_map_def){ game->tile_set, .columns = 2, .rows = 1 });
    if (random_chance(random, 15))
        kn_animator_add(world, entity,
                        &(kn_animator_def){ 1, &(kn_playback){ game->clip, .playing = true }, 1, &entity });
}

static void start_tween(kn_world *world, kn_entity entity, uint32_t number) {
    const kn_vec2 path[] = { { 0, 0 }, { 20, kn_random_float(world, -20, 20) }, { 5, 30 } };
    kn_easing easing = (kn_easing)(number % 31);
    const kn_tween_move moves[] = {
        { KN_TWEEN_X, KN_TWEEN_BY, { 15 }, .duration = 0.11f, .easing = easing },
        { KN_TWEEN_ANGLE, .value = { 4 }, .duration = 0.2f, .with_previous = true },
        { KN_TWEEN_SCALE2, KN_TWEEN_FROM, { 0.5f, 1.5f }, .duration = 0.07f, .delay = 0.02f },
        { KN_TWEEN_PATH, KN_TWEEN_BY, .duration = 0.3f, .smooth = true, .point_count = 3, .points2 = path },
    };
    int32_t first = kn_random_int(world, 0, COUNT_OF(moves) - 1);
    kn_tween_start(world, entity,
                   &(kn_tween_def){ moves + first, COUNT_OF(moves) - first, (int32_t)(number % 4) - 1,
                                    .yoyo = number % 3 == 0, .destroys = number % 7 == 0 });
}

static void meddle_with_time(kn_world *world, test_random *random) {
    kn_entity entity = any_entity(world, random);
    uint32_t number = random_below(random, 1000);
    const kn_emitter_def sparks = { .rate = 40, .burst = 3, .life = { 0.1f, 0.3f }, .speed = { 5, 50 } };
    switch (random_below(random, 8)) {
    case 0: kn_entity_set_paused(world, entity, number % 3 == 0); break;
    case 1: kn_entity_set_time_scale(world, entity, (float)(number % 4) / 2); break;
    case 2: kn_entity_add_tag(world, entity, number % 2 ? "odd" : "even"); break;
    case 3: kn_emitter_add(world, entity, &sparks); break;
    case 4: kn_timer_every(world, entity, 0.04f, 0); break;
    default: start_tween(world, entity, number);
    }
}

static void meddle(kn_world *world, busy_game *game, test_random *random) {
    kn_entity entity = any_entity(world, random), other = any_entity(world, random);
    uint32_t number = random_below(random, 1000);
    char words[16];
    snprintf(words, sizeof words, "n%u", number % 40);
    switch (random_below(random, 16)) {
    case 0: kn_entity_destroy(world, entity); break;
    case 1: kn_entity_set_parent_keep_pose(world, entity, other); break;
    case 2: kn_entity_set_enabled(world, entity, number % 3); break;
    case 3: kn_entity_set_collision_layer(world, entity, number % 2); break;
    case 4: kn_entity_teleport2(world, entity, random_vec2(random, 0, SIDE)); break;
    case 5: kn_entity_set_name(world, entity, words); break;
    case 6: kn_entity_once(world, entity, KN_EVENT_UPDATE + (kn_event_type)(number % 5), hear, game); break;
    case 7: kn_collider_set_tile(world, entity, 0, 0, number % 2); break;
    case 8: kn_tile_map_set_tile(world, entity, 1, 0, number % 3); break;
    case 9: kn_text_add(world, entity, &(kn_text_def){ .text = words }); break;
    case 10: kn_entity_set_skew(world, entity, random_vec2(random, -0.3f, 0.3f)); break;
    case 11:
        kn_entity_set_attributes(world, entity,
                                 &(kn_attribute){ "friend", KN_ATTRIBUTE_ENTITY, .entity = other }, 1);
        break;
    case 12: kn_mover_move2(world, entity, random_vec2(random, -20, 20)); break;
    case 13: kn_collider_remove(world, entity); break;
    case 14: kn_entity_set_spin(world, entity, (float)(number % 5)); break;
    default:
        if (kn_world_entity_count(world) < MOST_ENTITIES) kn_entity_clone(world, entity, kn_entity_null);
    }
}

static void mix_entities(kn_world *world, const busy_game *game, uint64_t *hash) {
    for (kn_entity e = kn_entity_null; (e = kn_entity_walk(world, kn_entity_null, e)).bits;) {
        MIX(hash, kn_entity, kn_world_find_id(world, kn_entity_id(world, e)));
        MIX(hash, kn_entity, kn_world_find_name(world, kn_entity_name(world, e)));
        MIX(hash, kn_affine3, kn_entity_world_matrix3(world, e));
        MIX(hash, kn_entity, kn_entity_attribute(world, e, "friend").entity);
        MIX(hash, kn_entity, kn_mover_report2(world, e).floor);
        MIX(hash, int32_t, kn_query_entity(world, e, NULL, 0));
    }
    for (kn_component_iter odd = kn_world_tagged(world, "odd"); kn_component_next(&odd);)
        *hash = *hash * 31 + odd.entity.bits;
    kn_component_array charges = kn_component_all(world, game->charge);
    for (int32_t i = 0; i < charges.count; i++)
        MIX(hash, uint32_t, ++((uint32_t *)charges.items)[i]);
}

static void mix_pairs(kn_world *world, uint64_t *hash) {
    for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_BUMP; type++) {
        kn_pair_array pairs = kn_world_pairs(world, type);
        for (int32_t i = 0; i < pairs.count; i++)
            MIX(hash, uint64_t, pairs.items[i].a.bits * 3 + pairs.items[i].b.bits + pairs.items[i].reason);
    }
}

uint64_t busy_step(kn_world *world, busy_game *game, uint64_t seed) {
    test_random random = { seed };
    uint64_t hash = game->heard = 0xCBF29CE484222325U;
    mix_pairs(world, &hash);
    for (int i = 0; i < 3 && kn_world_entity_count(world) < MOST_ENTITIES; i++)
        spawn(world, game, &random);
    for (int i = 0; i < 6; i++)
        meddle(world, game, &random);
    meddle_with_time(world, &random);
    assert_ok(kn_world_step(world, STEP));

    kn_draw_list list;
    assert_ok(kn_world_draw(world, &(kn_view){ .area = { 0, 0, SIDE, SIDE }, .lag = 0.5f }, &list));
    for (int32_t i = 0; i < list.batch2_count; i++) {
        for (int32_t v = 0; v < list.batches2[i].vertex_count; v++)
            MIX(&hash, kn_vec2, list.batches2[i].vertices[v].position);
    }
    mix_entities(world, game, &hash);
    meddle(world, game, &random); // So that changes are waiting when a snapshot is taken.
    return hash ^ game->heard;
}
