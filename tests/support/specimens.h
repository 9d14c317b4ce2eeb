// Random colliders of every kind under random matrices, each with the pieces that it should be made of.
#ifndef KN_TEST_SPECIMENS_H
#define KN_TEST_SPECIMENS_H

#include "pieces.h"
#include "test.h"

/// In each dimension, the kinds before the list are one shape.
typedef enum specimen_kind {
    SPECIMEN_RECT,
    SPECIMEN_CIRCLE,
    SPECIMEN_CAPSULE,
    SPECIMEN_CONVEX,
    SPECIMEN_STAR,
    SPECIMEN_POLYLINE,
    SPECIMEN_LIST,
    SPECIMEN_GRID,
    SPECIMEN_BOX,
    SPECIMEN_SPHERE,
    SPECIMEN_CAPSULE3,
    SPECIMEN_HULL,
    SPECIMEN_MESH,
    SPECIMEN_LIST3,
    SPECIMEN_KINDS
} specimen_kind;

extern const char *const specimen_names[SPECIMEN_KINDS];

/// What the cases are drawn from.
typedef struct sampler {
    test_random random;
    bool is_3d;
    bool is_whole; ///< Whole numbers and quarter turns only, so that ties and exact touches are common.
    kn_vec3 centre;
} sampler;

/// Every third is whole, and every fourth is far from the origin.
sampler sampler_for_case(uint64_t seed, int number, bool is_3d);

/// `usual`, times KANAME_TEST_EFFORT if that is set in the environment.
int case_count(int usual);

kn_vec3 sample_vector(sampler *from, float limit);
kn_vec3 sample_place(sampler *from, float spread);

/// Rigid, uniform, stretched or skewed, and often mirrored.
kn_affine3 sample_matrix(sampler *from, float spread);

/// Of the sampler's dimension.
specimen_kind sample_single_kind(sampler *from);

/// It points into itself, so it cannot be copied.
typedef struct specimen {
    specimen_kind kind;
    kn_collider_def def;
    kn_shape shapes[3];
    kn_vec2 points2[3][8];
    kn_vec3 points3[3][8];
    kn_tile_kind tile_kinds[2];
    uint32_t tiles[6];
    kn_tile_grid grid;
    solid local, placed;
    kn_entity entity;
    kn_affine3 matrix; ///< As the entity has it.
} specimen;

/// With no entity yet. A kind that is one shape has it in `shapes[0]`.
void specimen_make(specimen *target, specimen_kind kind, sampler *from);

/// Sets `placed`; and the entity's matrix, if it has an entity.
void specimen_place(specimen *target, kn_world *world, kn_affine3 matrix);
void specimen_spawn(specimen *target, kn_world *world, kn_affine3 matrix);

/// KN_OVERLAP_TOLERANCE at the coordinates that it reaches.
double specimen_tolerance(const specimen *target);

kn_vec2 flat_vector(kn_vec3 v);
kn_affine2 flat_matrix(kn_affine3 m);

/// What the oracle expects of a yes-or-no answer.
typedef enum verdict {
    VERDICT_NO,
    VERDICT_YES,
    VERDICT_EITHER
} verdict;

/// Shapes that only touch do not overlap, but points and rays meet a boundary.
verdict verdict_for_shapes(double depth, double tolerance);
verdict verdict_for_point(double depth, double tolerance);

#endif
