// Casts, and the nearest collider.
#include "base/sort.h"
#include "collision/query/query.h"

// The caller's output: one of the two arrays.
typedef struct results {
    kn_hit2 *hits2;
    kn_hit3 *hits3;
    int32_t capacity;
} results;

static void put_hit(const kn_world *world, results out, int32_t index, const kn_shape_hit *shape_hit,
                    double distance) {
    kn_hit3 hit = { .fraction = 0 };
    if (shape_hit->slot) {
        hit = (kn_hit3){ kn_entity_at(world, shape_hit->slot),
                         kn_narrow(shape_hit->separation.point),
                         kn_narrow(shape_hit->separation.normal),
                         (float)shape_hit->fraction,
                         (float)distance,
                         shape_hit->b_part };
    }
    if (out.hits3) out.hits3[index] = hit;
    if (out.hits2)
        out.hits2[index] = (kn_hit2){ hit.entity,   kn_xy(hit.point), kn_xy(hit.normal),
                                      hit.fraction, hit.distance,     hit.part };
}

// Compares as floats, which the caller sees, so that a first-hit cast and an all-hits cast break ties alike.
static bool comes_first(const kn_world *world, double value, uint32_t slot, double best_value,
                        uint32_t best_slot) {
    if (!best_slot || (float)value != (float)best_value) return !best_slot || value < best_value;
    return kn_entity_at(world, slot).bits < kn_entity_at(world, best_slot).bits;
}

static double with_room_for_ties(double limit) {
    return limit * (1 + 2 * FLT_EPSILON) + FLT_TRUE_MIN;
}

static void keep_first(kn_query *query, uint32_t slot, const kn_shape_pair *pair) {
    kn_shape_hit *first = query->context, shape_hit;
    if (!kn_shape_pair_cast(pair, kn_dzero, query->motion, query->limit, &shape_hit)) return;
    if (!comes_first(query->world, shape_hit.fraction, slot, first->fraction, first->slot)) return;
    *first = shape_hit;
    first->slot = slot;
    query->limit = kn_dmin(with_room_for_ties(shape_hit.fraction), 1);
}

static bool cast_for_first(kn_world *world, kn_query_input input, kn_vec3 motion,
                           const kn_query_filter *filter, results out) {
    kn_shape_hit first = { .slot = 0 };
    kn_run_query(
        world, &(kn_query){ .motion = kn_widen(motion), .limit = 1, .visit = keep_first, .context = &first },
        &input, filter);
    put_hit(world, out, 0, &first, first.fraction * kn_dlength(kn_widen(motion)));
    return first.slot != 0;
}

static void collect_hit(kn_query *query, uint32_t slot, const kn_shape_pair *pair) {
    kn_collision *collision = query->world->collision;
    kn_shape_hit shape_hit;
    if (!kn_shape_pair_cast(pair, kn_dzero, query->motion, 1, &shape_hit)) return;
    shape_hit.slot = slot;
    if (KN_RESERVE(&query->world->allocator, collision->hits, collision->hits.count + 1)) {
        KN_PUSH(collision->hits, shape_hit);
    } else {
        query->limit = -1;
    }
}

static bool sort_hits(kn_world *world) {
    kn_collision *collision = world->collision;
    kn_index_array *order = &collision->hit_order;
    if (!KN_RESERVE(&world->allocator, *order, collision->hits.count) ||
        !kn_pairs_reserve_sort(&collision->pairs, &world->allocator, collision->hits.count))
        return false;
    uint64_t *keys = collision->pairs.sort_space.items;
    for (order->count = 0; order->count < collision->hits.count; order->count++) {
        order->items[order->count] = order->count;
        keys[order->count] =
            kn_entity_at(world, collision->hits.items[order->count].slot).bits >> KN_SLOT_BITS;
    }
    kn_sort_indices(order->items, keys, order->count);
    for (uint32_t i = 0; i < order->count; i++)
        keys[i] = kn_sort_key_of((float)collision->hits.items[order->items[i]].fraction);
    kn_sort_indices(order->items, keys, order->count);
    return true;
}

static int32_t cast_for_all(kn_world *world, kn_query_input input, kn_vec3 motion,
                            const kn_query_filter *filter, results out) {
    if (!world) return 0;
    kn_collision *collision = world->collision;
    kn_query query = { .motion = kn_widen(motion), .limit = 1, .visit = collect_hit };
    collision->hits.count = 0;
    if (!kn_run_query(world, &query, &input, filter)) return 0;
    if (query.limit < 0 || !sort_hits(world)) {
        kn_fail_memory(world, input.call);
        return 0;
    }
    for (int32_t i = 0; i < out.capacity && i < (int32_t)collision->hits.count; i++) {
        const kn_shape_hit *shape_hit = &collision->hits.items[collision->hit_order.items[i]];
        put_hit(world, out, i, shape_hit, shape_hit->fraction * kn_dlength(query.motion));
    }
    return (int32_t)collision->hits.count;
}

// Here the hit's fraction holds the distance.
static void keep_nearest(kn_query *query, uint32_t slot, const kn_shape_pair *pair) {
    kn_shape_hit *nearest = query->context, shape_hit;
    if (!kn_shape_pair_nearest(pair, query->limit, &shape_hit)) return;
    shape_hit.fraction = kn_dmax(shape_hit.separation.distance, 0);
    if (!comes_first(query->world, shape_hit.fraction, slot, nearest->fraction, nearest->slot)) return;
    if (shape_hit.fraction == 0) shape_hit.separation.point = query->world_shape.bounds.center;
    *nearest = shape_hit;
    nearest->slot = slot;
    query->limit = kn_dmin(with_room_for_ties(shape_hit.fraction), query->limit);
}

static bool find_nearest(kn_world *world, kn_query_input input, float max_distance,
                         const kn_query_filter *filter, results out) {
    kn_shape_hit nearest = { .slot = 0 };
    double reach = max_distance > FLT_MAX ? FLT_MAX : max_distance;
    kn_run_query(world,
                 &(kn_query){ .limit = reach, .is_radial = true, .visit = keep_nearest, .context = &nearest },
                 &input, filter);
    double distance = nearest.fraction;
    if (distance > 0) nearest.fraction /= max_distance;
    put_hit(world, out, 0, &nearest, distance);
    return nearest.slot != 0;
}

bool kn_cast_ray2(kn_world *world, kn_vec2 from, kn_vec2 motion, const kn_query_filter *filter,
                  kn_hit2 *hit) {
    return cast_for_first(world, kn_point_input(__func__, false, kn_with_z(from, 0)), kn_with_z(motion, 0),
                          filter, (results){ .hits2 = hit });
}

bool kn_cast_ray3(kn_world *world, kn_vec3 from, kn_vec3 motion, const kn_query_filter *filter,
                  kn_hit3 *hit) {
    return cast_for_first(world, kn_point_input(__func__, true, from), motion, filter,
                          (results){ .hits3 = hit });
}

bool kn_cast_shape2(kn_world *world, const kn_shape *shape, kn_affine2 pose, kn_vec2 motion,
                    const kn_query_filter *filter, kn_hit2 *hit) {
    return cast_for_first(world, kn_shape_input(__func__, false, shape, kn_affine2_to_affine3(pose)),
                          kn_with_z(motion, 0), filter, (results){ .hits2 = hit });
}

bool kn_cast_shape3(kn_world *world, const kn_shape *shape, kn_affine3 pose, kn_vec3 motion,
                    const kn_query_filter *filter, kn_hit3 *hit) {
    return cast_for_first(world, kn_shape_input(__func__, true, shape, pose), motion, filter,
                          (results){ .hits3 = hit });
}

int32_t kn_cast_ray_all2(kn_world *world, kn_vec2 from, kn_vec2 motion, const kn_query_filter *filter,
                         kn_hit2 *hits, int32_t capacity) {
    return cast_for_all(world, kn_point_input(__func__, false, kn_with_z(from, 0)), kn_with_z(motion, 0),
                        filter, (results){ hits, NULL, capacity });
}

int32_t kn_cast_ray_all3(kn_world *world, kn_vec3 from, kn_vec3 motion, const kn_query_filter *filter,
                         kn_hit3 *hits, int32_t capacity) {
    return cast_for_all(world, kn_point_input(__func__, true, from), motion, filter,
                        (results){ NULL, hits, capacity });
}

int32_t kn_cast_shape_all2(kn_world *world, const kn_shape *shape, kn_affine2 pose, kn_vec2 motion,
                           const kn_query_filter *filter, kn_hit2 *hits, int32_t capacity) {
    return cast_for_all(world, kn_shape_input(__func__, false, shape, kn_affine2_to_affine3(pose)),
                        kn_with_z(motion, 0), filter, (results){ hits, NULL, capacity });
}

int32_t kn_cast_shape_all3(kn_world *world, const kn_shape *shape, kn_affine3 pose, kn_vec3 motion,
                           const kn_query_filter *filter, kn_hit3 *hits, int32_t capacity) {
    return cast_for_all(world, kn_shape_input(__func__, true, shape, pose), motion, filter,
                        (results){ NULL, hits, capacity });
}

bool kn_query_nearest2(kn_world *world, kn_vec2 point, float max_distance, const kn_query_filter *filter,
                       kn_hit2 *hit) {
    return find_nearest(world, kn_point_input(__func__, false, kn_with_z(point, 0)), max_distance, filter,
                        (results){ .hits2 = hit });
}

bool kn_query_nearest3(kn_world *world, kn_vec3 point, float max_distance, const kn_query_filter *filter,
                       kn_hit3 *hit) {
    return find_nearest(world, kn_point_input(__func__, true, point), max_distance, filter,
                        (results){ .hits3 = hit });
}
