// Materials and meshes in scenes.
#include "document/assets/asset_type.h"
#include "draw/assets/material.h"

// Materials

static const char *const wrap_words[] = { "repeat", "clamp", "mirror", NULL };
static const char *const alpha_words[] = { "opaque", "mask", "blend", NULL };

static const kn_field material_fields[] = {
    KN_MEMBER(kn_material, color, COLOR),
    KN_IMAGE_FIELD(kn_material, def.image),
    KN_MEMBER_AS("wrap_u", kn_material, def.wrap_u, ENUM, .choices = wrap_words),
    KN_MEMBER_AS("wrap_v", kn_material, def.wrap_v, ENUM, .choices = wrap_words),
    KN_MEMBER_AS("alpha_mode", kn_material, def.alpha_mode, ENUM, .choices = alpha_words),
    KN_MEMBER(kn_material, cutoff, FLOAT),
    KN_MEMBER_AS("double_sided", kn_material, def.double_sided, BOOL),
    KN_MEMBER_AS("unlit", kn_material, def.unlit, BOOL),
};

static kn_asset load_material(kn_reader *reader, const char *name, const kn_value *value) {
    kn_material material = kn_plain_material;
    material.def.name = name;
    kn_read_struct(reader, value, &kn_material_asset.layout, &material);
    if (!kn_reader_is_ok(reader)) return kn_asset_null;
    kn_asset made = kn_adopt_asset(reader, kn_material_create(reader->world, &material.def));
    kn_material *content = kn_asset_content(reader->world, made, KN_ASSET_MATERIAL);
    if (content) content->color = material.color, content->cutoff = material.cutoff;
    return made;
}

static void save_material(kn_writer *writer, const kn_saved_asset *saved) {
    kn_write_struct(writer, &kn_material_asset.layout,
                    kn_asset_content(writer->world, saved->asset, KN_ASSET_MATERIAL));
}

static void digest_material(kn_hasher *hasher, kn_asset asset) {
    kn_digest_struct(hasher, &kn_material_asset.layout,
                     kn_asset_content(hasher->world, asset, KN_ASSET_MATERIAL));
}

const kn_asset_type kn_material_asset = { { KN_ASSET_LAYOUT(kn_material, material_fields),
                                            .def.defaults = &kn_plain_material },
                                          load_material,
                                          save_material,
                                          digest_material };

// Meshes

static const kn_field part_fields[] = {
    KN_MEMBER(kn_mesh_part, first_triangle, INT32, KN_COUNTS),
    KN_MEMBER(kn_mesh_part, triangle_count, INT32, .flags = KN_FIELD_REQUIRED, KN_COUNTS),
    KN_MEMBER(kn_mesh_part, material, ASSET, .asset_kind = KN_ASSET_MATERIAL),
};
static const kn_struct_type part_type = { KN_STRUCT(kn_mesh_part, part_fields) };

static const kn_field mesh_fields[] = {
    KN_STRUCTS(kn_mesh_def, parts, part_count, part_type),
    KN_MEMBER(kn_mesh_def, positions, VEC3, .flags = KN_FIELD_LIST | KN_FIELD_REQUIRED,
              .count_offset = offsetof(kn_mesh_def, vertex_count)),
    KN_MEMBER(kn_mesh_def, normals, VEC3, KN_LIST_OF(kn_mesh_def, vertex_count)),
    KN_MEMBER(kn_mesh_def, uvs, VEC2, KN_LIST_OF(kn_mesh_def, vertex_count)),
    KN_MEMBER(kn_mesh_def, colors, COLOR, KN_LIST_OF(kn_mesh_def, vertex_count)),
    KN_MEMBER(kn_mesh_def, triangles, UINT32, .length = 3, KN_LIST_OF(kn_mesh_def, triangle_count)),
};

static kn_asset load_mesh(kn_reader *reader, const char *name, const kn_value *value) {
    kn_mesh_def def = { .name = name };
    kn_read_struct(reader, value, &kn_mesh_asset.layout, &def);
    if (!def.triangles && def.vertex_count % 3)
        kn_load_fail(reader->load, KN_ERROR_FORMAT,
                     "with no \"triangles\", the \"positions\" must come in threes");
    return kn_reader_is_ok(reader) ? kn_adopt_asset(reader, kn_mesh_create(reader->world, &def))
                                   : kn_asset_null;
}

// One part that covers the mesh, with no material, is the default.
static void save_mesh(kn_writer *writer, const kn_saved_asset *saved) {
    kn_mesh_def def = kn_mesh_get(writer->world, saved->asset);
    if (def.part_count == 1 && !def.parts->material.bits && def.parts->triangle_count == def.triangle_count)
        def.parts = NULL;
    kn_write_struct(writer, &kn_mesh_asset.layout, &def);
}

static void digest_mesh(kn_hasher *hasher, kn_asset asset) {
    kn_mesh_def def = kn_mesh_get(hasher->world, asset);
    kn_digest_struct(hasher, &kn_mesh_asset.layout, &def);
}

const kn_asset_type kn_mesh_asset = {
    { KN_ASSET_LAYOUT(kn_mesh_def, mesh_fields) }, load_mesh, save_mesh, digest_mesh
};
