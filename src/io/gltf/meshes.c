// A mesh's primitives, joined into one asset with a part for each.
#include "io/gltf/gltf.h"

#include <stdio.h>

enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP = 5,
    MODE_FAN = 6,
    NUMBERS_PER_VERTEX = 9,
    NUMBERS_PER_PRIMITIVE =
        64 ///< A primitive's cost in the budget, since a posed mesh is read for each of its nodes.
};

typedef struct primitive {
    int64_t mode;
    kn_gltf_material material;
    kn_gltf_draco draco;
    kn_gltf_numbers indices, positions, normals, uvs, second_uvs, colors;
    size_t vertex_count, triangle_count; ///< What the primitive adds to the mesh; 0 if it is skipped.
} primitive;

typedef struct builder {
    kn_vec3 *positions, *normals;
    kn_vec2 *uvs, *second_uvs;
    kn_color *colors;
    uint32_t *sources, *triangles;
    kn_mesh_part *parts;
    size_t vertex_count, triangle_count, part_count;
} builder;

// Primitives may each index a little of one large list of vertices. Such a primitive gets a vertex for each
// index, and not a copy of them all.
static bool picks_vertices(const primitive *it) {
    return it->vertex_count < it->positions.count;
}

static kn_gltf_numbers read_uvs(kn_gltf *gltf, const kn_value *attributes, int32_t set, size_t count) {
    char key[32];
    snprintf(key, sizeof key, "TEXCOORD_%d", (int)set);
    return kn_gltf_read_attribute(gltf, attributes, key, 2, 2, count);
}

static kn_vec2 uv_at(kn_gltf_numbers uvs, size_t index) {
    return (kn_vec2){ uvs.items[2 * index], uvs.items[2 * index + 1] };
}

static primitive read_primitive(kn_gltf *gltf, const kn_value *json) {
    kn_load *load = gltf->load;
    primitive it = { .mode = kn_get_int(load, json, "mode", 0, MODE_FAN, MODE_TRIANGLES) };
    if (it.mode < MODE_TRIANGLES) {
        kn_gltf_warn_once(gltf, KN_GLTF_WARNING_LINES,
                          "points and lines are left out; only triangles are drawn");
        return it;
    }
    kn_require_key(load, json, "attributes");
    const kn_value *attributes = kn_get_object(load, json, "attributes");
    it.draco = kn_gltf_decode_draco(gltf, json, it.mode == MODE_TRIANGLES);
    if (it.draco.indices.items) it.mode = MODE_TRIANGLES;
    it.positions = kn_gltf_read_numbers(gltf, attributes, "POSITION", 3, 3);
    it.indices =
        it.draco.indices.items ? it.draco.indices : kn_gltf_read_numbers(gltf, json, "indices", 1, 1);
    size_t count = it.positions.count, corners = it.indices.items ? it.indices.count : count;
    if (!count || corners < 3) return it;

    it.material = kn_gltf_read_material(gltf, json);
    it.normals = kn_gltf_read_attribute(gltf, attributes, "NORMAL", 3, 3, count);
    it.uvs = read_uvs(gltf, attributes, it.material.uv_set, count);
    it.second_uvs = read_uvs(gltf, attributes, it.material.second_uv_set, count);
    it.colors = kn_gltf_read_attribute(gltf, attributes, "COLOR_0", 3, 4, count);
    it.vertex_count = corners < count ? corners : count;
    it.triangle_count = it.mode == MODE_TRIANGLES ? corners / 3 : corners - 2;
    if (count > KN_MAX_MESH_VERTICES)
        kn_load_fail(load, KN_ERROR_LIMIT, "it has over %d vertices; split it", KN_MAX_MESH_VERTICES);
    kn_gltf_charge(gltf, (uint64_t)it.vertex_count * (NUMBERS_PER_VERTEX + it.second_uvs.width) +
                             (uint64_t)it.triangle_count * 3);
    return it;
}

static builder make_room(kn_load *load, const primitive *primitives, size_t count) {
    size_t vertices = 0, triangles = 0;
    bool has_normals = false, has_uvs = false, has_second_uvs = false, has_colors = false;
    for (const primitive *it = primitives; it < primitives + count; it++) {
        vertices += it->vertex_count;
        triangles += it->triangle_count;
        has_normals |= it->normals.items != NULL;
        has_uvs |= it->uvs.items != NULL;
        has_second_uvs |= it->second_uvs.items != NULL;
        has_colors |= it->colors.items != NULL;
    }
    if (vertices > KN_MAX_MESH_VERTICES || triangles > KN_MAX_MESH_VERTICES)
        kn_load_fail(load, KN_ERROR_LIMIT, "it has over %d vertices or triangles; split it",
                     KN_MAX_MESH_VERTICES);
    return (builder){ .positions = kn_load_allocate(load, vertices, sizeof(kn_vec3)),
                      .normals = has_normals ? kn_load_allocate(load, vertices, sizeof(kn_vec3)) : NULL,
                      .uvs = has_uvs ? kn_load_allocate(load, vertices, sizeof(kn_vec2)) : NULL,
                      .second_uvs = has_second_uvs ? kn_load_allocate(load, vertices, sizeof(kn_vec2)) : NULL,
                      .colors = has_colors ? kn_load_allocate(load, vertices, sizeof(kn_color)) : NULL,
                      .sources = kn_load_allocate(load, vertices, sizeof(uint32_t)),
                      .triangles = kn_load_allocate(load, triangles, 3 * sizeof(uint32_t)),
                      .parts = kn_load_allocate(load, count, sizeof(kn_mesh_part)) };
}

static uint32_t vertex_at(kn_gltf *gltf, const primitive *it, size_t corner) {
    if (!it->indices.items) return (uint32_t)corner;
    return kn_gltf_check_index(gltf, it->indices.items[corner], it->positions.count, "vertex");
}

static void add_vertices(kn_gltf *gltf, builder *mesh, const primitive *it) {
    for (size_t i = 0; i < it->vertex_count; i++) {
        size_t from = picks_vertices(it) ? vertex_at(gltf, it, i) : i, to = mesh->vertex_count++;
        mesh->sources[to] = (uint32_t)from;
        mesh->positions[to] = kn_gltf_vec3(it->positions, from);
        if (mesh->normals && it->normals.items) mesh->normals[to] = kn_gltf_vec3(it->normals, from);
        if (mesh->uvs && it->uvs.items)
            mesh->uvs[to] = kn_affine2_point(it->material.uv_matrix, uv_at(it->uvs, from));
        if (mesh->second_uvs && it->second_uvs.items) mesh->second_uvs[to] = uv_at(it->second_uvs, from);
        if (!mesh->colors) continue;
        size_t width = it->colors.width;
        mesh->colors[to] = width ? kn_gltf_color(it->colors.items + width * from, width) : kn_color_white;
    }
}

// Where a corner of a triangle is in the primitive's sequence.
static size_t corner_of(int64_t mode, size_t triangle, size_t corner) {
    if (mode == MODE_TRIANGLES) return 3 * triangle + corner;
    if (mode == MODE_FAN) return corner == 2 ? 0 : triangle + corner + 1;
    return triangle + (triangle % 2 && corner ? 3 - corner : corner);
}

static void add_triangles(kn_gltf *gltf, builder *mesh, const primitive *it, size_t first_vertex) {
    mesh->parts[mesh->part_count++] =
        (kn_mesh_part){ (int32_t)mesh->triangle_count, (int32_t)it->triangle_count, it->material.asset };
    uint32_t *indices = mesh->triangles + 3 * mesh->triangle_count;
    for (size_t i = 0; i < 3 * it->triangle_count; i++) {
        size_t corner = corner_of(it->mode, i / 3, i % 3);
        indices[i] = (uint32_t)(first_vertex + (picks_vertices(it) ? corner : vertex_at(gltf, it, corner)));
    }
    mesh->triangle_count += it->triangle_count;
}

static void add_primitive(kn_gltf *gltf, builder *mesh, const primitive *it, const kn_value *json,
                          const kn_gltf_pose *pose) {
    size_t first = mesh->vertex_count;
    add_vertices(gltf, mesh, it);
    add_triangles(gltf, mesh, it, first);
    kn_gltf_vertices added = { .positions = mesh->positions + first,
                               .normals = it->normals.items ? mesh->normals + first : NULL,
                               .sources = mesh->sources + first,
                               .count = it->vertex_count,
                               .source_count = it->positions.count };
    kn_gltf_fill_accessors(gltf, &it->draco);
    kn_gltf_apply_pose(gltf, pose, json, added);
}

static kn_asset make_mesh(kn_gltf *gltf, const kn_value *json, const char *name, const kn_gltf_pose *pose) {
    kn_load *load = gltf->load;
    const kn_value *list = kn_get_list(load, json, "primitives");
    size_t count = kn_length_of(list);
    kn_gltf_charge(gltf, (uint64_t)count * NUMBERS_PER_PRIMITIVE);
    primitive *primitives = kn_load_allocate(load, count, sizeof *primitives);
    if (!primitives) return kn_asset_null;
    for (size_t i = 0; i < count && kn_load_is_ok(load); i++) {
        kn_gltf_item item = kn_gltf_open_in(gltf, list, "primitive", i);
        primitives[i] = read_primitive(gltf, item.json);
        kn_gltf_close(gltf, item);
    }

    builder mesh = make_room(load, primitives, count);
    for (size_t i = 0; i < count && kn_load_is_ok(load); i++) {
        if (!primitives[i].triangle_count) continue;
        kn_gltf_item item = kn_gltf_open_in(gltf, list, "primitive", i);
        add_primitive(gltf, &mesh, &primitives[i], item.json, pose);
        kn_gltf_close(gltf, item);
    }
    if (!mesh.part_count || !kn_load_is_ok(load)) return kn_asset_null;
    kn_mesh_def def = { .name = name,
                        .vertex_count = (int32_t)mesh.vertex_count,
                        .positions = mesh.positions,
                        .normals = mesh.normals,
                        .uvs = mesh.uvs,
                        .second_uvs = mesh.second_uvs,
                        .colors = mesh.colors,
                        .triangles = mesh.triangles,
                        .triangle_count = (int32_t)mesh.triangle_count,
                        .part_count = (int32_t)mesh.part_count,
                        .parts = mesh.parts };
    return kn_import_share_part(load, def.name, kn_load_adopt(load, kn_mesh_create(load->world, &def)));
}

static kn_asset read_mesh(kn_gltf *gltf, kn_gltf_item node, kn_gltf_item mesh) {
    kn_load *load = gltf->load;
    kn_gltf_pose pose = kn_gltf_read_pose(gltf, node, mesh.json);
    kn_gltf_mesh *shared = &gltf->meshes[mesh.index];
    if (shared->is_read && !pose.is_per_node) return shared->asset;

    const char *owner = pose.is_per_node ? kn_load_text(load, " of node %zu", node.index) : "";
    const char *name = kn_import_part_name(load, kn_load_text(load, "mesh %zu%s", mesh.index, owner));
    kn_asset asset = kn_import_find_part(load, KN_ASSET_MESH, name);
    if (!asset.bits) asset = make_mesh(gltf, mesh.json, name, &pose);
    if (!pose.is_per_node) *shared = (kn_gltf_mesh){ true, asset };
    return asset;
}

void kn_gltf_add_model(kn_gltf *gltf, kn_gltf_item node) {
    kn_gltf_item mesh = kn_gltf_follow(gltf, node.json, "mesh", KN_GLTF_MESH);
    if (!mesh.json) return;
    kn_model_def def = { .mesh = read_mesh(gltf, node, mesh) };
    kn_gltf_close(gltf, mesh);
    if (def.mesh.bits) kn_gltf_place_model(gltf, node, &def);
}
