// The box, the sphere and the cylinder.
#include "draw/assets/mesh.h"
#include "draw/state.h"
#include "math/trig.h"

enum {
    SLICES = 48, ///< Round the y axis.
    STACKS = 24,
    MOST_VERTICES = (SLICES + 1) * (STACKS + 1)
};

typedef struct builder {
    kn_vec3 positions[MOST_VERTICES], normals[MOST_VERTICES];
    kn_vec2 uvs[MOST_VERTICES];
    uint32_t indices[6 * MOST_VERTICES];
    uint32_t vertex_count, index_count;
} builder;

static void add_vertex(builder *it, kn_vec3 position, kn_vec3 normal, kn_vec2 uv) {
    it->positions[it->vertex_count] = position;
    it->normals[it->vertex_count] = normal;
    it->uvs[it->vertex_count++] = uv;
}

// A degenerate triangle, as at a pole, is left out.
static void add_triangle(builder *it, uint32_t a, uint32_t b, uint32_t c) {
    const kn_vec3 *at = it->positions;
    if (kn_equal3(at[a], at[b]) || kn_equal3(at[b], at[c]) || kn_equal3(at[c], at[a])) return;
    it->indices[it->index_count++] = a;
    it->indices[it->index_count++] = b;
    it->indices[it->index_count++] = c;
}

// Joins the last two rows of `width` vertices, which run from left to right as seen from outside.
static void join_rows(builder *it, uint32_t width) {
    for (uint32_t lower = it->vertex_count - width; lower + 1 < it->vertex_count; lower++) {
        add_triangle(it, lower - width, lower, lower + 1);
        add_triangle(it, lower - width, lower + 1, lower + 1 - width);
    }
}

static void build_box(builder *it) {
    static const kn_vec3 faces[][2] = { { { 1, 0, 0 }, { 0, 1, 0 } },  { { -1, 0, 0 }, { 0, 1, 0 } },
                                        { { 0, 0, 1 }, { 0, 1, 0 } },  { { 0, 0, -1 }, { 0, 1, 0 } },
                                        { { 0, 1, 0 }, { 0, 0, -1 } }, { { 0, -1, 0 }, { 0, 0, 1 } } };
    for (size_t face = 0; face < KN_COUNT_OF(faces); face++) {
        kn_vec3 normal = faces[face][0], up = faces[face][1], right = kn_vec3_cross(up, normal);
        for (int corner = 0; corner < 4; corner++) {
            kn_vec2 uv = { (float)(corner & 1), (float)(corner >> 1) };
            kn_vec3 in_face = kn_add3(kn_scale3(right, uv.x - 0.5f), kn_scale3(up, 0.5f - uv.y));
            add_vertex(it, kn_add3(kn_scale3(normal, 0.5f), in_face), normal, uv);
        }
        join_rows(it, 2);
    }
}

// Turns a point of a profile, given as its distance from the y axis and its height, round that axis.
static void add_ring(builder *it, kn_vec2 point, kn_vec2 normal, float v, bool joins) {
    for (int slice = 0; slice <= SLICES; slice++) {
        kn_vec2 turn = kn_cos_sin((float)(2 * KN_PI_PRECISE * slice / (double)SLICES - KN_PI_PRECISE));
        add_vertex(it, (kn_vec3){ point.x * turn.y, point.y, point.x * turn.x },
                   (kn_vec3){ normal.x * turn.y, normal.y, normal.x * turn.x },
                   (kn_vec2){ (float)slice / (float)SLICES, v });
    }
    if (joins) join_rows(it, SLICES + 1);
}

static void build_sphere(builder *it) {
    for (int stack = 0; stack <= STACKS; stack++) {
        kn_vec2 down = kn_cos_sin((float)(KN_PI_PRECISE * stack / (double)STACKS)),
                normal = { down.y, down.x };
        add_ring(it, kn_scale2(normal, 0.5f), normal, (float)stack / (float)STACKS, stack > 0);
    }
}

static void build_cylinder(builder *it) {
    static const kn_vec2 profile[] = { { 0, 0.5f }, { 0.5f, 0.5f }, { 0.5f, -0.5f }, { 0, -0.5f } },
                         normals[] = { { 0, 1 }, { 1, 0 }, { 0, -1 } };
    for (int face = 0; face < 3; face++) {
        for (int end = 0; end < 2; end++)
            add_ring(it, profile[face + end], normals[face], 0.5f - profile[face + end].y, end);
    }
}

static kn_asset built_in(kn_world *world, const char *call, kn_built_in which, const char *name,
                         void (*build)(builder *)) {
    if (!world) return kn_asset_null;
    kn_asset *mesh = &world->drawing->built_in[which];
    if (mesh->bits) return *mesh;
    builder *it = kn_allocate(&world->allocator, sizeof *it);
    if (!it) {
        kn_fail_memory(world, call);
        return kn_asset_null;
    }
    build(it);
    kn_mesh_def def = { .name = name,
                        .vertex_count = (int32_t)it->vertex_count,
                        .positions = it->positions,
                        .normals = it->normals,
                        .uvs = it->uvs,
                        .triangle_count = (int32_t)it->index_count / 3,
                        .triangles = it->indices };
    *mesh = kn_asset_adopt(world, kn_mesh_add(world, call, def, true));
    kn_release(&world->allocator, it, sizeof *it);
    return *mesh;
}

kn_asset kn_mesh_box(kn_world *world) {
    return built_in(world, __func__, KN_BUILT_IN_BOX, "kaname:box", build_box);
}

kn_asset kn_mesh_sphere(kn_world *world) {
    return built_in(world, __func__, KN_BUILT_IN_SPHERE, "kaname:sphere", build_sphere);
}

kn_asset kn_mesh_cylinder(kn_world *world) {
    return built_in(world, __func__, KN_BUILT_IN_CYLINDER, "kaname:cylinder", build_cylinder);
}
