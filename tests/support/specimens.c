#include "specimens.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const specimen_names[SPECIMEN_KINDS] = { "rect",     "circle", "capsule", "convex", "star",
                                                     "polyline", "list",   "grid",    "box",    "sphere",
                                                     "capsule3", "hull",   "mesh",    "list3" };

sampler sampler_for_case(uint64_t seed, int number, bool is_3d) {
    sampler from = { .random = { seed << 32 | (uint32_t)number },
                     .is_3d = is_3d,
                     .is_whole = number % 3 == 0 };
    if (number % 4 == 3) from.centre = sample_vector(&from, 5000);
    return from;
}

int case_count(int usual) {
    const char *effort = getenv("KANAME_TEST_EFFORT");
    return effort ? usual * (int)strtol(effort, NULL, 10) : usual;
}

static float sample_number(sampler *from, float low, float high) {
    if (!from->is_whole) return random_between(&from->random, low, high);
    return ceilf(low) + (float)random_below(&from->random, (uint32_t)(floorf(high) - ceilf(low)) + 1);
}

kn_vec3 sample_vector(sampler *from, float limit) {
    float x = sample_number(from, -limit, limit);
    float y = sample_number(from, -limit, limit);
    return (kn_vec3){ x, y, from->is_3d ? sample_number(from, -limit, limit) : 0 };
}

kn_vec3 sample_place(sampler *from, float spread) {
    return triple_rounded(
        triple_add_scaled(triple_of(from->centre), triple_of(sample_vector(from, spread)), 1));
}

/// Turns two of the axes in their plane.
static void turn_axes(sampler *from, triple *u, triple *v) {
    double angle = from->is_whole ? random_below(&from->random, 4) * 1.5707963267948966
                                  : random_between(&from->random, -KN_PI, KN_PI);
    double c = from->is_whole ? round(cos(angle)) : cos(angle);
    double s = from->is_whole ? round(sin(angle)) : sin(angle);
    triple turned = triple_add_scaled(triple_add_scaled((triple){ 0, 0, 0 }, *u, c), *v, s);
    *v = triple_add_scaled(triple_add_scaled((triple){ 0, 0, 0 }, *v, c), *u, -s);
    *u = turned;
}

kn_affine3 sample_matrix(sampler *from, float spread) {
    triple axes[3] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
    int dimensions = from->is_3d ? 3 : 2;
    bool is_turned = random_chance(&from->random, 85);
    for (int i = 0; is_turned && i < (from->is_3d ? 3 : 1); i++)
        turn_axes(from, &axes[i], &axes[(i + 1) % 3]);
    uint32_t freedom = random_below(&from->random, from->is_whole ? 3 : 4);
    double scale = freedom == 0 ? 1 : sample_number(from, 0.3f, 2.5f);
    for (int i = 0; i < dimensions; i++) {
        if (freedom >= 2) scale = sample_number(from, 0.3f, 2.5f);
        axes[i] = triple_add_scaled((triple){ 0, 0, 0 }, axes[i],
                                    random_chance(&from->random, 25) ? -scale : scale);
        if (freedom == 3 && i > 0)
            axes[i] = triple_add_scaled(axes[i], axes[i - 1], sample_number(from, -1, 1));
    }
    return (kn_affine3){ triple_rounded(axes[0]), triple_rounded(axes[1]), triple_rounded(axes[2]),
                         sample_place(from, spread) };
}

specimen_kind sample_single_kind(sampler *from) {
    if (!from->is_3d) return (specimen_kind)random_below(&from->random, SPECIMEN_LIST);
    return (specimen_kind)(SPECIMEN_BOX + random_below(&from->random, SPECIMEN_LIST3 - SPECIMEN_BOX));
}

/// Eight points round the origin, in either winding: of a convex outline, or else of a star.
static void sample_ring(sampler *from, bool is_convex, kn_vec2 *points) {
    static const kn_vec2 octagon[8] = { { 2, 1 },   { 1, 2 },   { -1, 2 }, { -2, 1 },
                                        { -2, -1 }, { -1, -2 }, { 1, -2 }, { 2, -1 } };
    static const kn_vec2 compass[8] = { { 1, 0 },  { 1, 1 },   { 0, 1 },  { -1, 1 },
                                        { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 } };
    bool is_reversed = random_chance(&from->random, 50);
    for (int i = 0; i < 8; i++) {
        kn_vec2 point = is_convex ? octagon[i] : compass[i];
        if (!from->is_whole) {
            double angle = ((double)i + random_between(&from->random, 0, 0.8f)) * 0.7853981633974483;
            point = (kn_vec2){ (float)cos(angle), (float)sin(angle) };
        }
        float radius = from->is_whole ? 1.0f : 2.0f;
        if (!is_convex) radius = sample_number(from, 0.6f, 3);
        points[is_reversed ? 7 - i : i] = (kn_vec2){ point.x * radius, point.y * radius };
    }
}

/// Drops points at random, down to three at the least.
static int thin_out(sampler *from, kn_vec2 *points) {
    int count = 8;
    for (uint32_t drops = random_below(&from->random, 6); drops > 0; drops--) {
        uint32_t at = random_below(&from->random, (uint32_t)count--);
        memmove(&points[at], &points[at + 1], ((size_t)count - at) * sizeof *points);
    }
    return count;
}

static void sample_capsule(sampler *from, kn_vec2 *points2, kn_vec3 *points3) {
    points3[0] = sample_vector(from, 2);
    do
        points3[1] = sample_vector(from, 2);
    while (triple_length(triple_add_scaled(triple_of(points3[0]), triple_of(points3[1]), -1)) < 0.1);
    points2[0] = flat_vector(points3[0]);
    points2[1] = flat_vector(points3[1]);
}

/// Four corners of a tetrahedron, and a few points that may be inside it, on it or doubled.
static int sample_hull(sampler *from, kn_vec3 *points) {
    static const kn_vec3 corners[4] = { { 1, 1, 1 }, { 1, -1, -1 }, { -1, 1, -1 }, { -1, -1, 1 } };
    int count = 4 + (int)random_below(&from->random, 4);
    for (int i = 0; i < count; i++) {
        points[i] = sample_vector(from, i < 4 ? 0.4f : 2);
        if (i < 4)
            points[i] = triple_rounded(triple_add_scaled(triple_of(points[i]), triple_of(corners[i]), 1));
    }
    return count;
}

/// Some or all of the faces of an uneven octahedron.
static void sample_mesh(sampler *from, kn_shape *shape, kn_vec3 *points) {
    static const uint32_t faces[] = {
        0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5
    };
    static const triple tips[6] = { { 1, 0, 0 },  { -1, 0, 0 }, { 0, 1, 0 },
                                    { 0, -1, 0 }, { 0, 0, 1 },  { 0, 0, -1 } };
    bool is_flat = random_chance(&from->random, 25);
    for (int i = 0; i < 6; i++) {
        triple jitter = triple_of(sample_vector(from, 0.3f));
        points[i] = triple_rounded(triple_add_scaled(jitter, tips[i], sample_number(from, 1, 3)));
        if (is_flat && i < 5) points[i].z = 0;
    }
    shape->point_count = 6;
    shape->triangles = faces;
    shape->triangle_count = 1 + (int)random_below(&from->random, 8);
}

static void sample_shape(specimen *target, int index, specimen_kind kind, sampler *from) {
    static const kn_shape_kind kinds[SPECIMEN_KINDS] = { KN_SHAPE_RECT,
                                                         KN_SHAPE_CIRCLE,
                                                         KN_SHAPE_CAPSULE2,
                                                         KN_SHAPE_POLYGON,
                                                         KN_SHAPE_POLYGON,
                                                         KN_SHAPE_POLYLINE,
                                                         [SPECIMEN_BOX] = KN_SHAPE_BOX,
                                                         KN_SHAPE_SPHERE,
                                                         KN_SHAPE_CAPSULE3,
                                                         KN_SHAPE_HULL,
                                                         KN_SHAPE_MESH };
    kn_shape *shape = &target->shapes[index];
    kn_vec2 *points2 = target->points2[index];
    kn_vec3 *points3 = target->points3[index];
    *shape = (kn_shape){ .kind = kinds[kind] };
    switch (shape->kind) {
    case KN_SHAPE_RECT:
    case KN_SHAPE_BOX:
        for (int i = 0; i < (from->is_3d ? 3 : 2); i++)
            shape->size[i] = 2 * sample_number(from, 0.1f, 2);
        break;
    case KN_SHAPE_CIRCLE:
    case KN_SHAPE_SPHERE: shape->radius = sample_number(from, 0.3f, 2); break;
    case KN_SHAPE_CAPSULE2:
    case KN_SHAPE_CAPSULE3:
        sample_capsule(from, points2, points3);
        shape->point_count = 2;
        shape->radius = sample_number(from, 0.1f, 1.5f);
        break;
    case KN_SHAPE_POLYGON:
        sample_ring(from, kind == SPECIMEN_CONVEX, points2);
        shape->point_count = kind == SPECIMEN_CONVEX ? thin_out(from, points2) : 8;
        break;
    case KN_SHAPE_POLYLINE:
        sample_ring(from, false, points2);
        shape->point_count = 2 + (int)random_below(&from->random, 6);
        break;
    case KN_SHAPE_HULL: shape->point_count = sample_hull(from, points3); break;
    case KN_SHAPE_MESH: sample_mesh(from, shape, points3); break;
    }
    if (shape->point_count > 0 && from->is_3d) shape->points3 = points3;
    if (shape->point_count > 0 && !from->is_3d) shape->points2 = points2;
    if (random_chance(&from->random, 50)) {
        kn_vec3 offset = sample_vector(from, 2);
        memcpy(shape->offset, &offset, sizeof offset);
    }
}

static void make_single(specimen *target, sampler *from) {
    sample_shape(target, 0, target->kind, from);
    const kn_shape *shape = &target->shapes[0];
    solid_add(&target->local, shape, (kn_part){ 0 });
    target->def = (kn_collider_def){ .shape = shape->kind,
                                     .radius = shape->radius,
                                     .points2 = shape->points2,
                                     .points3 = shape->points3,
                                     .point_count = shape->point_count,
                                     .triangles = shape->triangles,
                                     .triangle_count = shape->triangle_count };
    memcpy(target->def.size, shape->size, sizeof shape->size);
    memcpy(target->def.offset, shape->offset, sizeof shape->offset);
}

static void make_list(specimen *target, sampler *from) {
    int count = 2 + (int)random_below(&from->random, 2);
    for (int i = 0; i < count; i++) {
        sample_shape(target, i, sample_single_kind(from), from);
        solid_add(&target->local, &target->shapes[i], (kn_part){ .shape = i });
    }
    target->def = (kn_collider_def){ .shapes = target->shapes, .shape_count = count };
}

/// The flips map the tile onto itself, so the diagonal one stretches the shapes of an oblong tile.
static void add_tile(specimen *target, int column, int row) {
    uint32_t tile = target->tiles[row * target->grid.columns + column];
    const kn_tile_kind *kind = &target->tile_kinds[(tile & 3) - 1];
    float width = target->grid.tile_size.x, height = target->grid.tile_size.y;
    solid *local = &target->local;
    int first = local->count;
    for (int i = 0; i < kind->shape_count; i++) {
        int start = local->count;
        solid_add(local, &kind->shapes[i], (kn_part){ .shape = i, .column = column, .row = row });
        if (kind->shapes[i].point_count > 0) solid_move(local, start, (triple){ -width / 2, -height / 2, 0 });
    }
    if (tile & KN_TILE_FLIP_DIAGONAL)
        solid_transform(local, first,
                        (kn_affine3){ .x = { 0, height / width, 0 }, .y = { width / height, 0, 0 } });
    solid_transform(local, first,
                    (kn_affine3){ .x = { tile & KN_TILE_FLIP_X ? -1.0f : 1.0f, 0, 0 },
                                  .y = { 0, tile & KN_TILE_FLIP_Y ? -1.0f : 1.0f, 0 } });
    solid_move(local, first, (triple){ (column + 0.5) * width, (row + 0.5) * height, 0 });
}

static void make_grid(specimen *target, sampler *from) {
    static const kn_vec2 sizes[] = { { 4, 4 }, { 4, 2 }, { 2, 4 }, { 3, 6 } };
    target->tile_kinds[0] = (kn_tile_kind){ &target->shapes[0], 1 };
    target->tile_kinds[1] = (kn_tile_kind){ &target->shapes[1], 2 };
    target->grid =
        (kn_tile_grid){ 3, 2, sizes[random_below(&from->random, 4)], target->tile_kinds, 2, target->tiles };
    for (int i = 0; i < 3; i++)
        sample_shape(target, i,
                     (specimen_kind)random_below(&from->random, i == 0 ? SPECIMEN_LIST : SPECIMEN_STAR),
                     from);
    uint32_t always = random_below(&from->random, 6);
    for (uint32_t i = 0; i < 6; i++) {
        target->tiles[i] = 0;
        if (i != always && (target->local.count > SOLID_PIECES - 16 || random_chance(&from->random, 40)))
            continue;
        target->tiles[i] = 1 + random_below(&from->random, 2);
        target->tiles[i] |= random_below(&from->random, 8) << 29;
        add_tile(target, (int)i % 3, (int)i / 3);
    }
    target->def = (kn_collider_def){ .grid = &target->grid, .offset = { -5, -4 } };
    solid_move(&target->local, 0, (triple){ -5, -4, 0 });
}

void specimen_make(specimen *target, specimen_kind kind, sampler *from) {
    target->kind = kind;
    target->entity = (kn_entity){ 0 };
    target->local.count = 0;
    target->local.is_3d = from->is_3d;
    if (kind == SPECIMEN_GRID)
        make_grid(target, from);
    else if (kind == SPECIMEN_LIST || kind == SPECIMEN_LIST3)
        make_list(target, from);
    else
        make_single(target, from);
}

void specimen_place(specimen *target, kn_world *world, kn_affine3 matrix) {
    if (target->entity.bits) {
        assert_ok(target->local.is_3d ? kn_entity_set_matrix3(world, target->entity, matrix)
                                      : kn_entity_set_matrix2(world, target->entity, flat_matrix(matrix)));
        matrix = kn_entity_world_matrix3(world, target->entity);
    }
    target->matrix = matrix;
    target->placed = target->local;
    solid_transform(&target->placed, 0, matrix);
}

void specimen_spawn(specimen *target, kn_world *world, kn_affine3 matrix) {
    target->entity = kn_entity_create(world, NULL);
    if (kn_collider_add(world, target->entity, &target->def) != KN_OK)
        fail_msg("a %s was refused", specimen_names[target->kind]);
    specimen_place(target, world, matrix);
}

double specimen_tolerance(const specimen *target) {
    kn_vec3 origin = target->matrix.origin;
    double reach = fmaxf(fabsf(origin.x), fmaxf(fabsf(origin.y), fabsf(origin.z)));
    return KN_OVERLAP_TOLERANCE * fmax(reach, solid_reach(&target->placed));
}

kn_vec2 flat_vector(kn_vec3 v) {
    return (kn_vec2){ v.x, v.y };
}

kn_affine2 flat_matrix(kn_affine3 m) {
    return (kn_affine2){ flat_vector(m.x), flat_vector(m.y), flat_vector(m.origin) };
}

verdict verdict_for_shapes(double depth, double tolerance) {
    if (depth > 1.5 * tolerance) return VERDICT_YES;
    return depth < tolerance / 4 ? VERDICT_NO : VERDICT_EITHER;
}

verdict verdict_for_point(double depth, double tolerance) {
    if (depth > -tolerance / 1024) return VERDICT_YES;
    return depth < -1.5 * tolerance ? VERDICT_NO : VERDICT_EITHER;
}
