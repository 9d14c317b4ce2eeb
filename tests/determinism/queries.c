// Every kind of query, put to the crowds.
#include "simulation.h"

enum {
    ROOM = 6
};

typedef struct question {
    kn_world *world;
    uint64_t *hash;
    space_counts *seen;
    const kn_shape *shape;
    const kn_query_filter *filter;
} question;

// Each of these returns the count that it is given.
static int32_t mix_found(const question *q, const kn_entity *found, int32_t count) {
    mix(q->hash, (uint64_t)count);
    for (int32_t i = 0; i < count && i < ROOM; i++)
        mix_entity(q->hash, q->world, found[i]);
    return count;
}

static int32_t mix_hits2(const question *q, const kn_hit2 *hits, int32_t count) {
    mix(q->hash, (uint64_t)count);
    for (int32_t i = 0; i < count && i < ROOM; i++) {
        mix_entity(q->hash, q->world, hits[i].entity);
        mix_floats(q->hash, (const char *)&hits[i] + offsetof(kn_hit2, point),
                   offsetof(kn_hit2, part) - offsetof(kn_hit2, point));
        mix_part(q->hash, hits[i].part);
    }
    return count;
}

static int32_t mix_hits3(const question *q, const kn_hit3 *hits, int32_t count) {
    mix(q->hash, (uint64_t)count);
    for (int32_t i = 0; i < count && i < ROOM; i++) {
        mix_entity(q->hash, q->world, hits[i].entity);
        mix_floats(q->hash, (const char *)&hits[i] + offsetof(kn_hit3, point),
                   offsetof(kn_hit3, part) - offsetof(kn_hit3, point));
        mix_part(q->hash, hits[i].part);
    }
    return count;
}

static void ask2(const question *q) {
    kn_world *world = q->world;
    kn_vec2 from = any_vec2(world, 0, SIDE2), motion = any_vec2(world, -SIDE2 / 5, SIDE2 / 5);
    kn_vec2 axis = kn_random_direction2(world);
    kn_affine2 pose = { axis, { -axis.y, 1.3f * axis.x }, from };
    kn_bounds2 bounds = { from, kn_vec2_add(from, motion) };
    kn_entity found[ROOM];
    kn_hit2 hits[ROOM];
    space_counts *seen = q->seen;
    seen->points += mix_found(q, found, kn_query_point2(world, from, q->filter, found, ROOM));
    seen->bounds += mix_found(q, found, kn_query_bounds2(world, bounds, q->filter, found, ROOM));
    seen->shapes += mix_found(q, found, kn_query_shape2(world, q->shape, pose, q->filter, found, ROOM));
    seen->rays += mix_hits2(q, hits, kn_cast_ray2(world, from, motion, q->filter, hits));
    seen->all_rays += mix_hits2(q, hits, kn_cast_ray_all2(world, from, motion, q->filter, hits, ROOM));
    seen->shape_casts += mix_hits2(q, hits, kn_cast_shape2(world, q->shape, pose, motion, q->filter, hits));
    seen->all_shape_casts +=
        mix_hits2(q, hits, kn_cast_shape_all2(world, q->shape, pose, motion, q->filter, hits, ROOM));
    seen->nearest += mix_hits2(q, hits, kn_query_nearest2(world, from, SIDE2 / 10, q->filter, hits));
}

static void ask3(const question *q) {
    kn_world *world = q->world;
    kn_vec3 from = any_vec3(world, 0, SIDE3), motion = any_vec3(world, -SIDE3 / 4, SIDE3 / 4);
    kn_affine3 pose = kn_transform_to_affine3((kn_transform){ from, any_rotation(world), { 1, 1.3f, 0.8f } });
    kn_bounds3 bounds = { from, kn_vec3_add(from, motion) };
    kn_entity found[ROOM];
    kn_hit3 hits[ROOM];
    space_counts *seen = q->seen;
    seen->points += mix_found(q, found, kn_query_point3(world, from, q->filter, found, ROOM));
    seen->bounds += mix_found(q, found, kn_query_bounds3(world, bounds, q->filter, found, ROOM));
    seen->shapes += mix_found(q, found, kn_query_shape3(world, q->shape, pose, q->filter, found, ROOM));
    seen->rays += mix_hits3(q, hits, kn_cast_ray3(world, from, motion, q->filter, hits));
    seen->all_rays += mix_hits3(q, hits, kn_cast_ray_all3(world, from, motion, q->filter, hits, ROOM));
    seen->shape_casts += mix_hits3(q, hits, kn_cast_shape3(world, q->shape, pose, motion, q->filter, hits));
    seen->all_shape_casts +=
        mix_hits3(q, hits, kn_cast_shape_all3(world, q->shape, pose, motion, q->filter, hits, ROOM));
    seen->nearest += mix_hits3(q, hits, kn_query_nearest3(world, from, SIDE3 / 5, q->filter, hits));
}

static void ask_of_two(const question *q, kn_entity a, kn_entity b, bool is_3d) {
    if (a.bits == b.bits) return;
    kn_contact2 flat = { .depth = 0 };
    kn_contact3 full = { .depth = 0 };
    is_3d ? kn_entities_contact3(q->world, a, b, &full) : kn_entities_contact2(q->world, a, b, &flat);
    mix_floats(q->hash, &flat, offsetof(kn_contact2, part));
    mix_floats(q->hash, &full, offsetof(kn_contact3, part));
    mix_part(q->hash, is_3d ? full.other_part : flat.other_part);
    bool overlaps = kn_entities_overlap(q->world, a, b);
    mix(q->hash, overlaps);
    mix(q->hash, kn_entities_explain(q->world, a, b, NULL, 0));
    q->seen->overlaps += overlaps;
    q->seen->deep_contacts += flat.depth + full.depth > 0;
    q->seen->far_contacts += flat.depth + full.depth < 0;
}

static void ask_of_a_member(const question *q, const char *crowd, bool is_3d) {
    kn_entity member = any_child(q->world, crowd), found[ROOM];
    ask_of_two(q, member, any_child(q->world, crowd), is_3d);
    q->seen->partners += mix_found(q, found, kn_collider_partners(q->world, member, found, ROOM));
    if (mix_found(q, found, kn_query_entity(q->world, member, found, ROOM)))
        ask_of_two(q, member, found[0], is_3d);
}

void watch_queries(simulation *it) {
    const kn_query_filter filters[] = { { .only = 0 }, { .ignores = GROUP_SHY }, { .only = GROUP_CROWD } };
    question q = { it->world, &it->hashes.of[QUERIES], &it->seen.in2, &sample_shapes[it->step % 5],
                   &filters[it->step % 3] };
    ask2(&q);
    ask_of_a_member(&q, "crowd2", false);
    q.seen = &it->seen.in3;
    q.shape += KN_SHAPE_BOX;
    ask3(&q);
    ask_of_a_member(&q, "crowd3", true);
}
