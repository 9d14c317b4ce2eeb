// Queries and steps among thousands of changing colliders, against brute force.
//
// Colliders are boxes with corners on whole numbers, so the model is exact, and touching is common.
#include "scenery.h"

#include <math.h>
#include <stdlib.h>

enum {
    BOXES = 2400,
    ROUNDS = 48
};

typedef struct box {
    kn_entity entity, twin; ///< The twin is in a world that is never queried.
    int center[3], half[3];
    bool is_3d, is_static, is_enabled;
    uint64_t groups, ignores;
} box;

typedef struct scene {
    kn_world *world, *unasked;
    test_random random;
    box boxes[BOXES];
} scene;

static int draw(scene *it, int low, int high) {
    return low + (int)random_below(&it->random, (uint32_t)(high - low + 1));
}

static kn_vec3 vec_of(const int *v) {
    return (kn_vec3){ (float)v[0], (float)v[1], (float)v[2] };
}

static void scatter(scene *it, box *b) {
    for (int axis = 0; axis < 2 + b->is_3d; axis++)
        b->center[axis] = b->is_3d ? draw(it, -40, 40) : draw(it, -150, 150);
}

static box random_box(scene *it, int largest) {
    box b = { .is_3d = random_chance(&it->random, 50), .is_enabled = true };
    scatter(it, &b);
    for (int axis = 0; axis < 2 + b.is_3d; axis++)
        b.half[axis] = largest ? draw(it, 1, largest) : 0;
    b.groups = KN_GROUP(draw(it, 0, 2));
    b.ignores = random_chance(&it->random, 30) ? b.groups : 0;
    return b;
}

static void create(scene *it, box *b) {
    *b = random_box(it, random_chance(&it->random, 1) ? 20 : 4);
    b->is_static = random_chance(&it->random, 30);
    kn_vec3 at = vec_of(b->center), half = vec_of(b->half);
    kn_collider_def def = { b->is_3d ? KN_SHAPE_BOX : KN_SHAPE_RECT,
                            .size = { 2 * half.x, 2 * half.y, 2 * half.z }, .groups = b->groups,
                            .ignores = b->ignores, .is_static = b->is_static };
    b->entity = place3(it->world, NULL, at, def);
    b->twin = place3(it->unasked, NULL, at, def);
}

static void change(scene *it, box *b, bool only_nudge) {
    int choice = only_nudge ? 99 : draw(it, 0, 99);
    if (choice < 15) {
        kn_entity_destroy(it->world, b->entity);
        kn_entity_destroy(it->unasked, b->twin);
        create(it, b);
    } else if (choice < 20) {
        b->is_enabled = !b->is_enabled;
        assert_ok(kn_entity_set_enabled(it->world, b->entity, b->is_enabled));
        assert_ok(kn_entity_set_enabled(it->unasked, b->twin, b->is_enabled));
    } else {
        if (choice < 45) scatter(it, b);
        for (int axis = 0; axis < 2 + b->is_3d; axis++)
            b->center[axis] += draw(it, -1, 1);
        assert_ok(kn_entity_set_position3(it->world, b->entity, vec_of(b->center)));
        assert_ok(kn_entity_set_position3(it->unasked, b->twin, vec_of(b->center)));
    }
}

static bool may_meet(const box *a, const box *b) {
    return a->is_3d == b->is_3d && a->is_enabled && b->is_enabled && !(a->is_static && b->is_static) &&
           !(a->ignores & b->groups) && !(b->ignores & a->groups);
}

static int gap_on(const box *a, const box *b, int axis) {
    int between = a->center[axis] - b->center[axis];
    return (between < 0 ? -between : between) - a->half[axis] - b->half[axis];
}

// A point meets a boundary, and a box does not.
static bool meets(const box *a, const box *b) {
    int most = a->half[0] ? -1 : 0;
    return gap_on(a, b, 0) <= most && gap_on(a, b, 1) <= most && (!a->is_3d || gap_on(a, b, 2) <= most) &&
           may_meet(a, b);
}

// Infinite for a miss.
static double fraction_to(const box *a, const int *motion, const box *b) {
    double entry = 0, leave = 1;
    bool is_ray = !a->half[0];
    for (int axis = 0; axis < 2 + a->is_3d; axis++) {
        if (!motion[axis]) {
            if (gap_on(a, b, axis) >= is_ray) return INFINITY;
            continue;
        }
        double between = b->center[axis] - a->center[axis],
               reach = copysign(a->half[axis] + b->half[axis], motion[axis]);
        entry = fmax(entry, (between - reach) / motion[axis]);
        leave = fmin(leave, (between + reach) / motion[axis]);
    }
    // A ray hits what it touches, unless that is a side that it starts on and leaves.
    return entry < leave || (is_ray && entry == leave && leave > 0) ? entry : (double)INFINITY;
}

static double distance_to(const box *a, const box *b) {
    return hypot(hypot(fmax(gap_on(a, b, 0), 0), fmax(gap_on(a, b, 1), 0)), fmax(gap_on(a, b, 2), 0));
}

static void check_overlaps(scene *it, const box *probe, const kn_query_filter *filter) {
    static kn_entity found[BOXES];
    kn_vec3 at = vec_of(probe->center), half = vec_of(probe->half);
    kn_bounds3 deep = { { at.x - half.x, at.y - half.y, at.z - half.z },
                        { at.x + half.x, at.y + half.y, at.z + half.z } };
    kn_bounds2 flat = { { deep.min.x, deep.min.y }, { deep.max.x, deep.max.y } };
    int32_t count, wanted = 0;
    if (probe->entity.bits) {
        count = kn_query_entity(it->world, probe->entity, found, BOXES);
    } else if (probe->half[0]) {
        count = probe->is_3d ? kn_query_bounds3(it->world, deep, filter, found, BOXES)
                             : kn_query_bounds2(it->world, flat, filter, found, BOXES);
    } else {
        count = probe->is_3d ? kn_query_point3(it->world, at, filter, found, BOXES)
                             : kn_query_point2(it->world, flat.min, filter, found, BOXES);
    }
    for (const box *b = it->boxes; b < it->boxes + BOXES; b++) {
        if (b == probe || !meets(probe, b)) continue;
        int32_t place = 0;
        while (place < count && found[place].bits != b->entity.bits)
            place++;
        assert_true(place < count);
        wanted++;
    }
    assert_int_equal(count, wanted);
    for (int32_t i = 1; i < count; i++)
        assert_true(kn_entity_id(it->world, found[i - 1]) < kn_entity_id(it->world, found[i]));
}

static void check_cast(scene *it, const box *probe, const kn_query_filter *filter) {
    int motion[3] = { 0, 0, 0 }, wanted = 0;
    for (int axis = 0; axis < 2 + probe->is_3d; axis++)
        motion[axis] = random_chance(&it->random, 25) ? 0 : draw(it, -60, 60);
    double soonest = INFINITY;
    for (const box *b = it->boxes; b < it->boxes + BOXES; b++) {
        double fraction = may_meet(probe, b) ? fraction_to(probe, motion, b) : (double)INFINITY;
        wanted += fraction <= 1;
        soonest = fmin(soonest, fraction);
    }

    kn_vec3 at = vec_of(probe->center), half = vec_of(probe->half), by = vec_of(motion);
    kn_vec2 at2 = { at.x, at.y }, by2 = { by.x, by.y };
    kn_shape shape = { probe->is_3d ? KN_SHAPE_BOX : KN_SHAPE_RECT,
                       .size = { 2 * half.x, 2 * half.y, 2 * half.z } };
    kn_hit2 flat[2] = { { .fraction = 0 } };
    kn_hit3 deep[2] = { { .fraction = 0 } };
    int32_t count;
    if (probe->is_3d && probe->half[0]) {
        count = kn_cast_shape_all3(it->world, &shape, pose3(at.x, at.y, at.z), by, filter, deep, 1);
        kn_cast_shape3(it->world, &shape, pose3(at.x, at.y, at.z), by, filter, &deep[1]);
    } else if (probe->is_3d) {
        count = kn_cast_ray_all3(it->world, at, by, filter, deep, 1);
        kn_cast_ray3(it->world, at, by, filter, &deep[1]);
    } else if (probe->half[0]) {
        count = kn_cast_shape_all2(it->world, &shape, pose2(at.x, at.y), by2, filter, flat, 1);
        kn_cast_shape2(it->world, &shape, pose2(at.x, at.y), by2, filter, &flat[1]);
    } else {
        count = kn_cast_ray_all2(it->world, at2, by2, filter, flat, 1);
        kn_cast_ray2(it->world, at2, by2, filter, &flat[1]);
    }
    assert_int_equal(count, wanted);
    assert_same_entity(flat[1].entity, flat[0].entity);
    assert_same_entity(deep[1].entity, deep[0].entity);
    if (wanted) assert_near(probe->is_3d ? deep[1].fraction : flat[1].fraction, soonest, 1e-4);
}

static void check_nearest(scene *it, const box *probe, const kn_query_filter *filter) {
    double least = INFINITY;
    for (const box *b = it->boxes; b < it->boxes + BOXES; b++) {
        if (may_meet(probe, b) && gap_on(probe, b, 0) < least) least = fmin(least, distance_to(probe, b));
    }
    kn_vec3 at = vec_of(probe->center);
    kn_hit2 flat;
    kn_hit3 deep;
    assert_true(probe->is_3d
                    ? kn_query_nearest3(it->world, at, INFINITY, filter, &deep)
                    : kn_query_nearest2(it->world, (kn_vec2){ at.x, at.y }, INFINITY, filter, &flat));
    assert_near(probe->is_3d ? deep.distance : flat.distance, least, 1e-5);
}

// Often at the box that has just changed, where a stale broad phase would show.
static void check_query(scene *it, const box *changed) {
    int choice = draw(it, 0, 5);
    box probe = random_box(it, choice % 2 ? 8 : 0);
    if (probe.is_3d == changed->is_3d) memcpy(probe.center, changed->center, sizeof probe.center);
    kn_query_filter filter = { .groups = probe.groups, .ignores = probe.ignores };
    if (choice < 2) check_overlaps(it, &probe, &filter);
    if (choice == 2 || choice == 3) check_cast(it, &probe, &filter);
    if (choice == 4) check_nearest(it, &probe, &filter);
    if (choice == 5) check_overlaps(it, changed, NULL);
}

static int by_left_side(const void *a, const void *b) {
    const box *first = a, *second = b;
    return (first->center[0] - first->half[0]) - (second->center[0] - second->half[0]);
}

static void check_step(scene *it) {
    assert_ok(kn_world_step(it->world, STEP));
    assert_ok(kn_world_step(it->unasked, STEP));
    for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_HIT; type++) {
        kn_pair_array ours = kn_world_pairs(it->world, type), theirs = kn_world_pairs(it->unasked, type);
        assert_int_equal(ours.count, theirs.count);
        for (int32_t i = 0; i < ours.count; i++) {
            const kn_pair *a = &ours.items[i], *b = &theirs.items[i];
            assert_true(a->a_id == b->a_id && a->b_id == b->b_id && a->reason == b->reason);
        }
    }

    static box sorted[BOXES];
    memcpy(sorted, it->boxes, sizeof sorted);
    qsort(sorted, BOXES, sizeof *sorted, by_left_side);
    int32_t wanted = 0;
    for (const box *a = sorted; a < sorted + BOXES; a++) {
        kn_entity partners[256];
        int32_t count = kn_collider_partners(it->world, a->entity, partners, COUNT_OF(partners));
        assert_in_range(count, 0, COUNT_OF(partners));
        for (const box *b = a + 1;
             b < sorted + BOXES && b->center[0] - b->half[0] < a->center[0] + a->half[0]; b++) {
            if (!meets(a, b)) continue;
            int32_t place = 0;
            while (place < count && partners[place].bits != b->entity.bits)
                place++;
            assert_true(place < count);
            wanted++;
        }
    }
    assert_true(wanted > 100);
    assert_int_equal(kn_world_pairs(it->world, KN_EVENT_HIT).count, wanted);
}

WORLD_TEST(queries_and_hits_match_brute_force_and_asking_changes_no_event) {
    static scene it;
    test_world second;
    it = (scene){ .world = world, .unasked = test_world_open(&second, KN_SIMD_BEST), .random = { 7 } };
    for (int i = 0; i < BOXES; i++)
        create(&it, &it.boxes[i]);
    for (int round = 0; round < ROUNDS; round++) {
        // The first quarter are always on the move, and the rest mostly lie still.
        for (int i = 0; round % 8 != 7 && i < BOXES / 4; i++)
            change(&it, &it.boxes[i], true);
        if (round % 2) check_step(&it);
        for (int turn = round % 6 ? 40 : 300; turn > 0; turn--) {
            box *changed = NULL;
            for (int burst = random_chance(&it.random, 5) ? 20 : 1; burst > 0; burst--) {
                changed = &it.boxes[draw(&it, 0, random_chance(&it.random, 70) ? BOXES / 4 : BOXES - 1)];
                change(&it, changed, false);
            }
            check_query(&it, changed);
        }
        check_step(&it);
    }
    assert_int_equal(fixture->errors, 0);
    test_world_close(&second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(queries_and_hits_match_brute_force_and_asking_changes_no_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
