// Scenes for the mover that are the same in 2D and 3D. In both, +Y is up.
#ifndef KN_TEST_BODIES_H
#define KN_TEST_BODIES_H

#include "level.h"

#define UPRIGHT ((kn_mover_def){ .up = { 0, 1, 0 } })
#define TOP_DOWN ((kn_mover_def){ .top_down = true })

static const kn_shape_kind plain_kinds[] = { KN_SHAPE_RECT, KN_SHAPE_CIRCLE, KN_SHAPE_BOX, KN_SHAPE_SPHERE };

static inline bool is_3d(kn_shape_kind kind) {
    return kind >= KN_SHAPE_BOX;
}

/// A solid for movers of `kind`, centred on its position. In 3D it is 1,000 deep.
static inline kn_entity make_slab(kn_world *world, kn_shape_kind kind, float left, float low, float right,
                                  float high) {
    kn_collider_def def = { .size = { right - left, high - low }, .solid = true };
    if (is_3d(kind)) def.shape = KN_SHAPE_BOX, def.size[2] = 1000;
    return make_piece(world, (kn_vec3){ (left + right) / 2, (low + high) / 2, 0 }, def);
}

/// A mover that is centred on `at`, and whose shape follows its size. A capsule is upright, and three times
/// as tall.
static inline kn_entity make_body(kn_world *world, kn_shape_kind kind, kn_vec3 at, float width,
                                  kn_mover_def def) {
    const kn_vec2 spine2[] = { { 0, -width }, { 0, width } };
    const kn_vec3 spine3[] = { { 0, -width, 0 }, { 0, width, 0 } };
    kn_collider_def collider = { .shape = kind };
    if (kind == KN_SHAPE_CAPSULE2) collider.points2 = spine2;
    if (kind == KN_SHAPE_CAPSULE3) collider.points3 = spine3;
    if (collider.points2 || collider.points3) collider.point_count = 2, collider.radius = width / 2;
    kn_entity body =
        kn_entity_create(world, &(kn_entity_def){ .position = { at.x, at.y, at.z },
                                                  .size = { width, width, is_3d(kind) ? width : 0 },
                                                  .anchor = { 0.5f, 0.5f, 0.5f } });
    assert_ok(kn_collider_add(world, body, &collider));
    assert_ok(kn_mover_add(world, body, &def));
    return body;
}

/// Changes one field of the entity's collider.
#define EDIT_COLLIDER(world, entity, field, value)                                                           \
    do {                                                                                                     \
        kn_collider_def edited = kn_collider_get(world, entity);                                             \
        edited.field = (value);                                                                              \
        assert_ok(kn_collider_set(world, entity, &edited));                                                  \
    } while (0)

/// The middle of the collider, in the world.
static inline kn_vec3 middle_of(kn_world *world, kn_entity body) {
    kn_collider_def def = kn_collider_get(world, body);
    kn_vec3 size = kn_entity_size3(world, body), anchor = kn_entity_anchor3(world, body);
    return kn_entity_to_world3(world, body,
                               (kn_vec3){ def.offset[0] + (0.5f - anchor.x) * size.x,
                                          def.offset[1] + (0.5f - anchor.y) * size.y,
                                          def.offset[2] + (0.5f - anchor.z) * size.z });
}

static inline kn_move_report3 walk(kn_world *world, kn_entity body, float x, float y) {
    if (is_3d(kn_collider_get(world, body).shape)) return move3(world, body, x, y, 0);
    move2(world, body, x, y);
    return kn_mover_report3(world, body);
}

static inline void run_steps(kn_world *world, int count) {
    for (int step = 0; step < count; step++)
        assert_ok(kn_world_step(world, STEP));
}

#endif
