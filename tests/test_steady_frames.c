// Once a game has been through its busiest moment, a frame allocates nothing: in scenes like those that the
// benchmarks time. The scenes go round in a cycle, so that the warm-up has seen that moment.
#include "test.h"

enum {
    COUNT = 1200,
    CYCLE = 24,
    REPLACED = 50,
    SHOT = 1,
    TARGET = 2
};

typedef struct scene_def {
    int resting_count;
    int layer_count;
    int depth; ///< Of each collider below the entity that moves.
    bool is_3d;
    bool has_bullets; ///< Most meet only the rest, and some are replaced in each frame.
    bool has_other_shapes;
    bool has_listeners;
    bool has_sweeps, has_tiles;
} scene_def;

typedef struct scene {
    scene_def def;
    kn_world *world;
    kn_entity level, layers[COUNT / 10], entities[COUNT];
    kn_vec3 homes[COUNT], swings[COUNT];
    long event_count;
} scene;

static void count_event(kn_world *world, const kn_event *event, void *context) {
    (void)world, (void)event;
    ((scene *)context)->event_count++;
}

static kn_collider_def collider_for(const scene_def *def, int index) {
    static const kn_vec2 points[] = { { -5, -3 }, { 5, -3 }, { 6, 2 }, { 0, 5 }, { -6, 2 }, { -2, 0 } };
    kn_collider_def made = { def->is_3d ? KN_SHAPE_BOX : KN_SHAPE_RECT,
                             .size = { 12, 9, def->is_3d ? 10 : 0 } };
    if (index % 2) made = (kn_collider_def){ def->is_3d ? KN_SHAPE_SPHERE : KN_SHAPE_CIRCLE, .radius = 6 };
    if (def->has_other_shapes && index % 4 == 0)
        made = (kn_collider_def){ KN_SHAPE_POLYGON, .points2 = points,
                                  .point_count = index % 8 ? 5 : 6 }; // The sixth is a dent.
    if (def->has_other_shapes && index % 4 == 2)
        made = (kn_collider_def){ KN_SHAPE_CAPSULE2, .radius = 3, .points2 = points, .point_count = 2 };
    if (def->has_bullets) made.groups = made.ignores = index < COUNT - 100 ? SHOT : TARGET;
    made.swept = def->has_sweeps;
    return made;
}

static void spawn(scene *it, int index) {
    kn_entity layer = it->def.layer_count ? it->layers[index % it->def.layer_count] : kn_entity_null;
    kn_entity entity = it->entities[index] = kn_entity_create(it->world, &(kn_entity_def){ .parent = layer });
    assert_ok(kn_entity_set_position3(it->world, entity, it->homes[index]));
    if (it->def.has_other_shapes) assert_ok(kn_entity_set_scale2(it->world, entity, (kn_vec2){ 1, 0.7f }));
    for (int level = 0; level < it->def.depth; level++)
        entity = kn_entity_create(it->world, &(kn_entity_def){ .parent = entity, .position = { 2, 1 } });
    kn_collider_def collider = collider_for(&it->def, index);
    assert_ok(kn_collider_add(it->world, entity, &collider));
    for (kn_event_type type = KN_EVENT_EXIT; it->def.has_listeners && type <= KN_EVENT_HIT; type++)
        kn_entity_on(it->world, entity, type, count_event, it);
}

static void run_frame(scene *it, int frame) {
    for (int i = 0; it->def.has_bullets && i < REPLACED; i++) {
        int index = frame % (CYCLE / 2) * REPLACED + i;
        kn_entity_destroy(it->world, it->entities[index]);
        spawn(it, index);
    }
    if (it->def.has_tiles)
        assert_ok(kn_collider_set_tile(it->world, it->level, frame % 12, 3, frame % CYCLE < 12));
    kn_vec3 positions[COUNT];
    kn_quat rotations[COUNT];
    float angles[COUNT], phase = 2 * KN_PI * (float)(frame % CYCLE) / (float)CYCLE;
    int32_t count = COUNT - it->def.resting_count;
    for (int32_t i = 0; i < count; i++) {
        positions[i] = kn_vec3_add(it->homes[i], kn_vec3_scale(it->swings[i], kn_sin(phase)));
        angles[i] = phase + (float)i;
        rotations[i] = kn_quat_from_axis_angle(it->swings[i], angles[i]);
    }
    assert_ok(kn_entities_set_positions3(it->world, it->entities, positions, count));
    assert_ok(it->def.is_3d ? kn_entities_set_rotations(it->world, it->entities, rotations, count)
                            : kn_entities_set_angles(it->world, it->entities, angles, count));
    assert_ok(kn_world_step(it->world, STEP));
    kn_world_update_matrices(it->world);
    for (kn_pair_iter pair = kn_world_enters(it->world, KN_ANY_GROUP, KN_ANY_GROUP); kn_pair_next(&pair);)
        it->event_count++;
    assert_true(kn_world_pairs(it->world, KN_EVENT_HIT).count > 0);
}

static kn_entity make_level(kn_world *world, test_random *random) {
    uint32_t tiles[20 * 20];
    for (int i = 0; i < COUNT_OF(tiles); i++)
        tiles[i] = random_chance(random, 30);
    kn_tile_grid grid = { 20, 20, { 50, 50 }, &(kn_tile_kind){ &(kn_shape){ .solid = true }, 1 }, 1, tiles };
    kn_entity level = kn_entity_create(world, NULL);
    assert_ok(kn_collider_add(world, level, &(kn_collider_def){ .grid = &grid, .is_static = true }));
    return level;
}

static void check_scene(kn_world *world, const test_world *fixture, scene_def def) {
    scene it = { def, world, .event_count = 0 };
    test_random random = { 1 };
    if (def.has_tiles) it.level = make_level(world, &random);
    float side = def.layer_count ? 100.0f : def.is_3d ? 250.0f : 1000.0f;
    for (int i = 0; i < def.layer_count; i++)
        it.layers[i] = kn_entity_create(world, &(kn_entity_def){ .collision_layer = true });
    for (int i = 0; i < COUNT; i++) {
        it.homes[i] = random_vec3(&random, 0, side);
        it.swings[i] = random_vec3(&random, -30, 30);
        if (!def.is_3d) it.homes[i].z = it.swings[i].z = 0;
        spawn(&it, i);
    }
    for (int frame = 0; frame < 2 * CYCLE; frame++)
        run_frame(&it, frame);
    long allocations = fixture->allocations;
    it.event_count = 0;
    for (int frame = 0; frame < 4 * CYCLE; frame++)
        run_frame(&it, frame);
    assert_int_equal(fixture->allocations, allocations);
    assert_true(it.event_count > 4L * CYCLE);
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(a_swarm) {
    check_scene(world, fixture, (scene_def){ .depth = 0 });
}

WORLD_TEST(a_swarm_in_3d) {
    check_scene(world, fixture, (scene_def){ .is_3d = true });
}

WORLD_TEST(bullets_that_come_and_go_with_their_listeners) {
    check_scene(world, fixture, (scene_def){ .has_bullets = true, .has_listeners = true });
}

WORLD_TEST(trees_that_come_and_go_in_3d) {
    check_scene(world, fixture, (scene_def){ .depth = 3, .is_3d = true, .has_bullets = true });
}

WORLD_TEST(a_few_that_move_in_a_level) {
    check_scene(world, fixture, (scene_def){ .resting_count = COUNT - 100 });
}

WORLD_TEST(ellipses_capsules_and_polygons_that_come_and_go) {
    check_scene(world, fixture, (scene_def){ .has_bullets = true, .has_other_shapes = true });
}

WORLD_TEST(many_layers_of_nested_colliders) {
    check_scene(world, fixture, (scene_def){ .layer_count = COUNT / 10, .depth = 3 });
}

WORLD_TEST(swept_bullets) {
    check_scene(world, fixture, (scene_def){ .has_bullets = true, .has_sweeps = true });
}

WORLD_TEST(a_tile_grid_that_is_dug) {
    check_scene(world, fixture, (scene_def){ .resting_count = COUNT / 2, .has_tiles = true });
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_swarm),
        WORLD_TEST_ENTRY(a_swarm_in_3d),
        WORLD_TEST_ENTRY(bullets_that_come_and_go_with_their_listeners),
        WORLD_TEST_ENTRY(trees_that_come_and_go_in_3d),
        WORLD_TEST_ENTRY(a_few_that_move_in_a_level),
        WORLD_TEST_ENTRY(ellipses_capsules_and_polygons_that_come_and_go),
        WORLD_TEST_ENTRY(many_layers_of_nested_colliders),
        WORLD_TEST_ENTRY(swept_bullets),
        WORLD_TEST_ENTRY(a_tile_grid_that_is_dug),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
