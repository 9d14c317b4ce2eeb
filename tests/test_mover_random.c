// Random moves in random rooms never leave a mover inside a solid, nor take it through a wall with no width.
#include "level.h"

#include <math.h>

enum {
    ROOMS = 50,
    MOVES_A_ROOM = 2000,
    OBSTACLES = 24,
    HALF_SIDE = 100
};

static kn_entity add_walls(kn_world *world, bool is_3d) {
    static const uint32_t triangles[] = { 0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                          2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5 };
    static const kn_vec2 loop[] = { { -HALF_SIDE, -HALF_SIDE },
                                    { HALF_SIDE, -HALF_SIDE },
                                    { HALF_SIDE, HALF_SIDE },
                                    { -HALF_SIDE, HALF_SIDE },
                                    { -HALF_SIDE, -HALF_SIDE } };
    kn_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (kn_vec3){ i & 1 ? HALF_SIDE : -HALF_SIDE, i & 2 ? HALF_SIDE : -HALF_SIDE,
                                i & 4 ? HALF_SIDE : -HALF_SIDE };
    kn_collider_def flat = {
        .shape = KN_SHAPE_POLYLINE, .points2 = loop, .point_count = COUNT_OF(loop), .solid = true
    };
    kn_collider_def deep = { .shape = KN_SHAPE_MESH,
                             .points3 = corners,
                             .point_count = 8,
                             .triangles = triangles,
                             .triangle_count = 12,
                             .solid = true };
    return make_piece(world, kn_vec3_zero, is_3d ? deep : flat);
}

// About 2 across, and round the origin. The first four kinds of either dimension.
static kn_collider_def unit_shape(bool is_3d, uint32_t kind) {
    static const kn_vec2 arrow[] = { { -1, -1 }, { 1, 0 }, { -1, 1 }, { -0.3f, 0 } };
    static const kn_vec3 spike[] = { { -1, -1, -1 }, { 1, 0, 0 }, { -1, 1, -1 }, { -1, 0, 1 } };
    kn_collider_def def = { .shape = (kn_shape_kind)((is_3d ? KN_SHAPE_BOX : KN_SHAPE_RECT) + kind),
                            .solid = true };
    if (kind == 0) def.size[0] = def.size[1] = def.size[2] = 2;
    if (kind == 1 || kind == 2) def.radius = kind == 1 ? 1 : 0.7f;
    if (kind >= 2)
        def.point_count = kind == 2 ? 2 : 4, def.points2 = is_3d ? NULL : arrow,
        def.points3 = is_3d ? spike : NULL;
    return def;
}

static kn_entity add_random_shape(kn_world *world, test_random *random, bool is_3d, uint32_t kind,
                                  kn_vec3 position, float size) {
    kn_entity entity = make_piece(world, position, unit_shape(is_3d, kind));
    kn_entity_set_scale3(world, entity,
                         random_chance(random, 50) ? random_vec3(random, size / 3, size)
                                                   : (kn_vec3){ size, size, size });
    if (random_chance(random, 30)) return entity;
    kn_vec3 euler = random_vec3(random, -3, 3);
    kn_entity_set_euler(world, entity, is_3d ? euler : (kn_vec3){ 0, 0, euler.z });
    return entity;
}

static void furnish(kn_world *world, test_random *random, bool is_3d, kn_entity room) {
    kn_entity_set_parent(world, add_walls(world, is_3d), room);
    for (uint32_t i = 0; i < OBSTACLES; i++) {
        kn_vec3 position = random_vec3(random, -HALF_SIDE, HALF_SIDE);
        // The middle stays clear for the mover to start in.
        if (fabsf(position.x) < 60 && fabsf(position.y) < 60) position.y = copysignf(70, position.y);
        kn_entity_set_parent(world, add_random_shape(world, random, is_3d, i % 4, position, is_3d ? 25 : 15),
                             room);
    }
}

// Returns how many moves were blocked.
static int wander(kn_world *world, test_random *random, bool is_3d, kn_entity mover) {
    int blocked = 0;
    double travelled = 0;
    kn_vec3 heading = kn_vec3_zero;
    for (int i = 0; i < MOVES_A_ROOM; i++) {
        // Mostly pressing on, so that it works its way into corners.
        static const float strides[] = { 0.01f, 1, 5, 30, 1000 };
        if (random_chance(random, 15)) heading = random_vec3(random, -1, 1);
        kn_vec3 motion = kn_vec3_scale(kn_vec3_add(heading, random_vec3(random, -0.2f, 0.2f)),
                                       strides[random_below(random, COUNT_OF(strides))]);
        assert_ok(is_3d ? kn_mover_move3(world, mover, motion)
                        : kn_mover_move2(world, mover, (kn_vec2){ motion.x, motion.y }));
        if (i % 16 == 0) assert_ok(kn_world_step(world, STEP));

        kn_move_report3 report = kn_mover_report3(world, mover);
        assert_int_equal(kn_query_entity(world, mover, NULL, 0), 0);
        assert_false(report.is_crushed);
        assert_near3(kn_entity_position3(world, mover), 0, 0, 0, HALF_SIDE);
        blocked += report.on_floor || report.on_wall || report.on_ceiling;
        travelled += kn_vec3_length(report.moved);
    }
    assert_true(travelled > (double)MOVES_A_ROOM);
    return blocked;
}

WORLD_TEST(a_hundred_thousand_moves_never_end_inside_a_solid) {
    static const float shifts[] = { 0, 0, 0, 5000, 200000 };
    int blocked = 0;
    for (uint32_t seed = 0; seed < ROOMS; seed++) {
        assert_ok(kn_world_reset(world));
        test_random random = { seed };
        bool is_3d = seed % 2;
        kn_entity room =
            kn_entity_create(world, &(kn_entity_def){ .position = { shifts[seed % 5], -shifts[seed % 5] } });
        furnish(world, &random, is_3d, room);
        kn_entity mover = add_random_shape(world, &random, is_3d, seed / 2 % 4, kn_vec3_zero, 6);
        kn_entity_set_parent(world, mover, room);
        kn_mover_def def = { .snap_distance = seed % 3 ? 4 : 0,
                             .step_height = seed % 3 ? 3 : 0,
                             .top_down = seed % 7 == 0 };
        assert_ok(kn_mover_add(world, mover, &def));
        blocked += wander(world, &random, is_3d, mover);
    }
    assert_true(blocked > ROOMS * MOVES_A_ROOM / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = { WORLD_TEST_ENTRY(a_hundred_thousand_moves_never_end_inside_a_solid) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
