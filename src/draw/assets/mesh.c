// Meshes.
#include "draw/assets/mesh.h"

#include "math/bounds.h"

static void release_mesh(kn_world *world, void *content) {
    const kn_mesh_def *def = &((kn_mesh *)content)->def;
    for (int32_t i = 0; i < def->part_count; i++)
        kn_asset_drop(world, def->parts[i].material);
}

static kn_status check_counts(kn_world *world, const char *call, const kn_mesh_def *def) {
    if (def->vertex_count < 1 || !def->positions || def->triangle_count < 1)
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "a mesh needs positions, and at least one triangle");
    if (def->vertex_count > KN_MAX_MESH_VERTICES || def->triangle_count > KN_MAX_MESH_VERTICES ||
        def->part_count > KN_MAX_MESH_VERTICES) {
        return kn_fail(world, KN_ERROR_LIMIT, call,
                       "the mesh has over %d vertices, triangles or parts; split it", KN_MAX_MESH_VERTICES);
    }
    if (!def->triangles && def->vertex_count != 3 * def->triangle_count)
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "with no indices, there must be three vertices for each triangle");
    if (def->part_count >= 0 && !def->parts == !def->part_count) return KN_OK;
    return kn_fail(world, KN_ERROR_ARGUMENT, call, "give both the parts and their count, or neither");
}

static kn_status check_arrays(kn_world *world, const char *call, const kn_mesh_def *def) {
    for (int32_t i = 0; i < def->vertex_count; i++) {
        if (!kn_finite3(def->positions[i]) || (def->normals && !kn_finite3(def->normals[i])) ||
            (def->uvs && !kn_finite2(def->uvs[i])) || (def->second_uvs && !kn_finite2(def->second_uvs[i])))
            return kn_fail(world, KN_ERROR_ARGUMENT, call, "vertex %d has a number that is NaN or infinite",
                           (int)i);
    }
    for (int32_t i = 0; def->triangles && i < 3 * def->triangle_count; i++) {
        if (def->triangles[i] < (uint32_t)def->vertex_count) continue;
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "triangle %d uses vertex %lu, and there are only %d",
                       (int)i / 3, (unsigned long)def->triangles[i], (int)def->vertex_count);
    }
    kn_status status = KN_OK;
    for (int32_t i = 0; def->parts && i < def->part_count && status == KN_OK; i++) {
        kn_mesh_part part = def->parts[i];
        if (part.first_triangle < 0 || part.triangle_count < 1 ||
            part.triangle_count > def->triangle_count - part.first_triangle) {
            return kn_fail(world, KN_ERROR_ARGUMENT, call, "part %d is empty, or not within the %d triangles",
                           (int)i, (int)def->triangle_count);
        }
        status = kn_allow_asset(world, call, part.material, KN_ASSET_MATERIAL);
    }
    return status;
}

static kn_bounds3 bounds_of(const kn_mesh_def *def) {
    kn_bounds3 bounds = kn_no_bounds3;
    for (int32_t i = 0; i < def->vertex_count; i++)
        bounds = kn_merge_bounds3(bounds, (kn_bounds3){ def->positions[i], def->positions[i] });
    return bounds;
}

kn_asset kn_mesh_add(kn_world *world, const char *call, kn_mesh_def def, bool is_built_in) {
    kn_asset made = kn_asset_null;
    if (!def.triangles && !def.triangle_count)
        def.triangle_count = (int32_t)(((int64_t)def.vertex_count + 2) / 3);
    if (check_counts(world, call, &def) != KN_OK || check_arrays(world, call, &def) != KN_OK) return made;
    kn_mesh_part whole = { 0, def.triangle_count, kn_asset_null };
    if (!def.parts) def.parts = &whole, def.part_count = 1;

    size_t vertices = (size_t)def.vertex_count, indices = 3 * (size_t)def.triangle_count;
    size_t vertex_size = sizeof(kn_vec3) + (def.normals ? sizeof(kn_vec3) : 0) +
                         (def.uvs ? sizeof(kn_vec2) : 0) + (def.second_uvs ? sizeof(kn_vec2) : 0) +
                         (def.colors ? sizeof(kn_color) : 0);
    size_t parts_size = (size_t)def.part_count * sizeof(kn_mesh_part);
    kn_asset_plan plan = { KN_ASSET_MESH, def.name,
                           sizeof(kn_mesh) + parts_size + vertices * vertex_size + indices * sizeof(uint32_t),
                           release_mesh, is_built_in };
    kn_mesh *mesh = kn_asset_add(world, call, plan, &made);
    if (!mesh) return made;

    unsigned char *end = (unsigned char *)(mesh + 1);
    mesh->bounds = bounds_of(&def);
    def.name = kn_asset_name(world, made);
    def.parts = kn_append(&end, def.parts, parts_size);
    def.positions = kn_append(&end, def.positions, vertices * sizeof(kn_vec3));
    def.normals = kn_append(&end, def.normals, vertices * sizeof(kn_vec3));
    def.uvs = kn_append(&end, def.uvs, vertices * sizeof(kn_vec2));
    def.second_uvs = kn_append(&end, def.second_uvs, vertices * sizeof(kn_vec2));
    def.colors = kn_append(&end, def.colors, vertices * sizeof(kn_color));
    uint32_t *triangles = (uint32_t *)(void *)end;
    for (uint32_t i = 0; i < indices; i++)
        triangles[i] = def.triangles ? def.triangles[i] : i;
    def.triangles = triangles;
    mesh->def = def;
    for (int32_t i = 0; i < def.part_count; i++)
        kn_asset_use(world, def.parts[i].material);
    return made;
}

kn_asset kn_mesh_create(kn_world *world, const kn_mesh_def *def) {
    return world ? kn_mesh_add(world, __func__, def ? *def : (kn_mesh_def){ 0 }, false) : kn_asset_null;
}

kn_mesh_def kn_mesh_get(kn_world *world, kn_asset mesh) {
    const kn_mesh *found = kn_mesh_of(world, mesh);
    return found ? found->def : (kn_mesh_def){ 0 };
}

kn_bounds3 kn_mesh_bounds(kn_world *world, kn_asset mesh) {
    const kn_mesh *found = kn_mesh_of(world, mesh);
    return found ? found->bounds : (kn_bounds3){ kn_vec3_zero, kn_vec3_zero };
}
