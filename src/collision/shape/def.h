// Helpers for kn_shape, shared by the core and the file readers. They use only public types.
#ifndef KN_COLLISION_SHAPE_DEF_H
#define KN_COLLISION_SHAPE_DEF_H

#include <kaname/collider.h>

static inline bool kn_kind_is_3d(kn_shape_kind kind) {
    return kind >= KN_SHAPE_BOX;
}

/// The definition of a collider that is this one shape.
static inline kn_collider_def kn_def_of_shape(const kn_shape *shape) {
    return (kn_collider_def){ .shape = shape->kind,
                              .size = { shape->size[0], shape->size[1], shape->size[2] },
                              .radius = shape->radius,
                              .offset = { shape->offset[0], shape->offset[1], shape->offset[2] },
                              .points2 = shape->points2,
                              .points3 = shape->points3,
                              .point_count = shape->point_count,
                              .triangles = shape->triangles,
                              .triangle_count = shape->triangle_count,
                              .solid = shape->solid,
                              .one_way = shape->one_way };
}

/// The shape of a collider's definition. The offset and the solidity stay with the collider, so that more
/// colliders can share a geometry.
static inline kn_shape kn_shape_of_def(const kn_collider_def *def) {
    return (kn_shape){ .kind = def->shape,
                       .size = { def->size[0], def->size[1], def->size[2] },
                       .radius = def->radius,
                       .points2 = def->points2,
                       .points3 = def->points3,
                       .point_count = def->point_count,
                       .triangles = def->triangles,
                       .triangle_count = def->triangle_count };
}

/// Gives a box, a rectangle, a circle or a sphere the measures that it takes from its entity's size.
static inline void kn_resolve_measures(kn_shape_kind kind, kn_vec3 entity_size, float *size, float *radius) {
    const float sides[] = { entity_size.x, entity_size.y, entity_size.z };
    float shortest = sides[0];
    for (int axis = 0; axis < (kn_kind_is_3d(kind) ? 3 : 2); axis++) {
        if ((kind == KN_SHAPE_RECT || kind == KN_SHAPE_BOX) && size[axis] == 0) size[axis] = sides[axis];
        if (sides[axis] < shortest) shortest = sides[axis];
    }
    if ((kind == KN_SHAPE_CIRCLE || kind == KN_SHAPE_SPHERE) && *radius == 0) *radius = shortest / 2;
}

/// False if the entity has no collider.
static inline bool kn_collides_in_2d(kn_world *world, kn_entity entity) {
    kn_collider_def def = kn_collider_get(world, entity);
    return kn_collider_exists(world, entity) && !kn_kind_is_3d(def.shapes ? def.shapes[0].kind : def.shape);
}

#endif
