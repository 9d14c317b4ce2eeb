// Random sweeps of turning, nested and moving things, against the same motion played in fine substeps.
#include "saving.h"
#include "specimens.h"

#include <math.h>

#define SUBSTEPS 200
#define MOST_PARTS 6

/// An entity's local values at the start of the step, and how they change. It turns about one axis.
typedef struct part {
    int parent; ///< Its index, or -1.
    kn_vec3 position, travel, pivot, axis;
    float angle, turn, growth;
} part;

typedef struct rig {
    bool is_3d;
    part parts[MOST_PARTS];
    int count, sides[2];
    specimen shapes[2];
} rig;

static kn_entity entity_of(kn_world *world, int index) {
    return kn_world_find_name(world, (char[]){ (char)('a' + index), 0 });
}

static void pose(const rig *it, kn_world *world, float fraction) {
    for (int i = 0; i < it->count; i++) {
        const part *each = &it->parts[i];
        kn_entity entity = entity_of(world, i);
        float angle = each->angle + each->turn * fraction, scale = 1 + each->growth * fraction;
        assert_ok(kn_entity_set_position3(
            world, entity, kn_vec3_add(each->position, kn_vec3_scale(each->travel, fraction))));
        if (it->is_3d) {
            assert_ok(kn_entity_set_rotation(world, entity, kn_quat_from_axis_angle(each->axis, angle)));
            assert_ok(kn_entity_set_scale3(world, entity, (kn_vec3){ scale, scale, scale }));
        } else {
            assert_ok(kn_entity_set_angle(world, entity, angle));
            assert_ok(kn_entity_set_scale2(world, entity, (kn_vec2){ scale, scale }));
        }
    }
}

static int add_part(rig *it, sampler *from, int parent, float spread) {
    test_random *random = &from->random;
    part *made = &it->parts[it->count];
    *made = (part){ parent, .position = sample_vector(from, spread) };
    if (random_chance(random, 60)) made->travel = sample_vector(from, 2 * spread);
    if (random_chance(random, 50)) made->pivot = sample_vector(from, 3);
    made->axis = kn_vec3_normalize(random_vec3(random, -1, 1));
    made->angle = random_between(random, -3, 3);
    if (random_chance(random, 60)) made->turn = random_between(random, -2.5f, 2.5f);
    if (random_chance(random, 15)) made->growth = random_between(random, -0.5f, 1);
    return it->count++;
}

/// Both may be aboard a ship, and a swept one may be on an arm.
static void make_rig(rig *it, sampler *from) {
    it->is_3d = from->is_3d;
    it->count = 0;
    int ship = random_chance(&from->random, 50) ? add_part(it, from, -1, 40) : -1;
    for (int side = 0; side < 2; side++) {
        bool is_swept = side == 0 || random_chance(&from->random, 30);
        int parent = is_swept && random_chance(&from->random, 50) ? add_part(it, from, ship, 3) : ship;
        it->sides[side] = add_part(it, from, parent, from->is_3d ? 6 : 8);
        uint32_t kind = from->is_3d
                            ? SPECIMEN_BOX + random_below(&from->random, SPECIMEN_KINDS - SPECIMEN_BOX)
                            : random_below(&from->random, SPECIMEN_BOX);
        specimen_make(&it->shapes[side], (specimen_kind)kind, from);
        it->shapes[side].def.swept = is_swept;
    }
}

static void build(const rig *it, kn_world *world) {
    assert_ok(kn_world_reset(world));
    for (int i = 0; i < it->count; i++) {
        int parent = it->parts[i].parent;
        kn_entity entity = make_named(world, (char[]){ (char)('a' + i), 0 },
                                      parent < 0 ? kn_entity_null : entity_of(world, parent));
        assert_ok(kn_entity_set_pivot3(world, entity, KN_PIVOT_MAIN, it->parts[i].pivot));
    }
    pose(it, world, 0);
    for (int side = 0; side < 2; side++)
        assert_ok(kn_collider_add(world, entity_of(world, it->sides[side]), &it->shapes[side].def));
    assert_ok(kn_world_step(world, STEP));
}

/// It leaves the world at that fraction.
static kn_contact3 contact_at(const rig *it, kn_world *world, float fraction) {
    pose(it, world, fraction);
    kn_entity a = entity_of(world, it->sides[0]), b = entity_of(world, it->sides[1]);
    kn_contact3 contact = { .depth = 0 };
    kn_contact2 flat = { .depth = 0 };
    assert_ok(it->is_3d ? kn_entities_contact3(world, a, b, &contact)
                        : kn_entities_contact2(world, a, b, &flat));
    if (!it->is_3d) contact.depth = flat.depth;
    return contact;
}

/// The first substep before `limit` at which the two are well into each other; or 2.
static float first_overlap(const rig *it, kn_world *world, float limit) {
    kn_entity a = entity_of(world, it->sides[0]), b = entity_of(world, it->sides[1]);
    for (int i = 1; i <= SUBSTEPS && (float)i / SUBSTEPS < limit; i++) {
        float fraction = (float)i / SUBSTEPS;
        pose(it, world, fraction);
        if (kn_entities_overlap(world, a, b) && contact_at(it, world, fraction).depth > 0.002f)
            return fraction;
    }
    return 2;
}

static kn_impact step_for_impact(kn_world *world) {
    assert_ok(kn_world_step(world, STEP));
    kn_pair_array enters = kn_world_pairs(world, KN_EVENT_ENTER);
    return enters.count ? enters.items[0].impact : (kn_impact){ .fraction = 2 };
}

static void assert_same_impact(kn_impact got, kn_impact wanted) {
    assert_floats(&got.fraction, wanted.fraction);
    assert_floats(&got.point, wanted.point.x, wanted.point.y, wanted.point.z);
    assert_floats(&got.normal, wanted.normal.x, wanted.normal.y, wanted.normal.z);
}

/// The point is on both, and a step along the normal takes the first no deeper.
static void check_place(const rig *it, kn_world *world, kn_impact impact) {
    assert_near(contact_at(it, world, impact.fraction).depth, 0, 0.002);
    kn_shape dot = { .kind = it->is_3d ? KN_SHAPE_SPHERE : KN_SHAPE_CIRCLE, .radius = 0.005f };
    kn_vec3 at = impact.point;
    assert_int_equal(it->is_3d ? kn_query_shape3(world, &dot, pose3(at.x, at.y, at.z), NULL, NULL, 0)
                               : kn_query_shape2(world, &dot, pose2(at.x, at.y), NULL, NULL, 0),
                     2);
    assert_near(kn_vec3_length(impact.normal), 1, 1e-5);
    if (it->shapes[0].local.count > 1 || it->shapes[1].local.count > 1) return;
    kn_entity mover = entity_of(world, it->sides[0]), target = entity_of(world, it->sides[1]);
    assert_ok(kn_entity_set_world_position3(
        world, mover,
        kn_vec3_add(kn_entity_world_position3(world, mover), kn_vec3_scale(impact.normal, 0.1f))));
    kn_contact3 contact = { .depth = 0 };
    kn_contact2 flat = { .depth = 0 };
    assert_ok(it->is_3d ? kn_entities_contact3(world, mover, target, &contact)
                        : kn_entities_contact2(world, mover, target, &flat));
    assert_near(contact.depth + flat.depth, -0.1, 0.005);
}

static void check_rigs(kn_world *world, bool is_3d, int cases) {
    rig *it = test_calloc(1, sizeof *it);
    int hits = 0, misses = 0;
    for (int number = 0; number < cases; number++) {
        sampler from = { { 77 + (uint64_t)number * 2 + is_3d }, is_3d, false, kn_vec3_zero };
        make_rig(it, &from);
        build(it, world);
        if (kn_world_pairs(world, KN_EVENT_ENTER).count) continue;

        pose(it, world, 1);
        kn_saved_scene saved = save_as(world, number % 2 ? AS_KNB : AS_JSON, NULL);
        kn_snapshot snapshot = kn_snapshot_take(world);
        kn_impact impact = step_for_impact(world);
        assert_ok(kn_snapshot_restore(world, snapshot));
        kn_snapshot_destroy(world, snapshot);
        count_at(world, 0, 0);
        assert_same_impact(step_for_impact(world), impact);
        load_as(world, number % 2 ? AS_KNB : AS_JSON, saved);
        kn_saved_scene_release(&saved);
        assert_same_impact(step_for_impact(world), impact);

        float missed = first_overlap(it, world, impact.fraction);
        if (missed <= 1) fail_msg("case %d: they overlap at %g, before %g", number, missed, impact.fraction);
        if (impact.fraction <= 1) check_place(it, world, impact);
        *(impact.fraction <= 1 ? &hits : &misses) += 1;
    }
    assert_true(hits > 25 && misses > 25);
    test_free(it);
}

WORLD_TEST(sweeps_in_2d_agree_with_substeps) {
    check_rigs(world, false, case_count(1500));
}

WORLD_TEST(sweeps_in_3d_agree_with_substeps) {
    check_rigs(world, true, case_count(1200));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(sweeps_in_2d_agree_with_substeps),
        WORLD_TEST_ENTRY(sweeps_in_3d_agree_with_substeps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
