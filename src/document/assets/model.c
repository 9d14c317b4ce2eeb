// Materials and meshes in scenes.
#include "document/assets/asset_type.h"
#include "draw/assets/material.h"

// Textures

static const char *const wrap_words[] = { "repeat", "clamp", "mirror", NULL };
static const char *const filter_words[] = { "auto", "nearest", "linear", NULL };
static const char *const mipmap_words[] = { "auto", "nearest", "linear", "none", NULL };

static const kn_field filters_fields[] = {
    KN_MEMBER(kn_texture_filters, mag, ENUM, .choices = filter_words),
    KN_MEMBER(kn_texture_filters, min, ENUM, .choices = filter_words),
    KN_MEMBER(kn_texture_filters, mipmap, ENUM, .choices = mipmap_words),
};
static const kn_struct_type filters_type = { KN_STRUCT(kn_texture_filters, filters_fields) };

static const kn_field mapping_fields[] = {
    KN_MEMBER(kn_uv_mapping, uv_set, INT32, .max = 1),
    KN_MEMBER(kn_uv_mapping, offset, VEC2),
    KN_MEMBER(kn_uv_mapping, angle, FLOAT, .key = "degrees", .flags = KN_FIELD_IN_DEGREES),
    KN_MEMBER(kn_uv_mapping, scale, VEC2, .flags = KN_FIELD_AUTOMATIC, .fallback = 1),
};
static const kn_struct_type mapping_type = { KN_STRUCT(kn_uv_mapping, mapping_fields) };

// A material has these members too, for its base colour texture. `prefix` leads to them.
// NOLINTBEGIN(bugprone-macro-parentheses): it is part of a member's name.
#define TEXTURE_FIELDS(record, prefix)                                                                       \
    KN_IMAGE_FIELD(record, prefix image),                                                                    \
        KN_MEMBER_AS("wrap_u", record, prefix wrap_u, ENUM, .choices = wrap_words),                          \
        KN_MEMBER_AS("wrap_v", record, prefix wrap_v, ENUM, .choices = wrap_words),                          \
        KN_MEMBER_AS("filters", record, prefix filters, STRUCT, .element = &filters_type.def),               \
        KN_MEMBER_AS("mapping", record, prefix mapping, STRUCT, .element = &mapping_type.def)
// NOLINTEND(bugprone-macro-parentheses)

static const kn_field texture_fields[] = { TEXTURE_FIELDS(kn_texture, ) };
static const kn_struct_type texture_type = { KN_STRUCT(kn_texture, texture_fields) };

// Materials

static const char *const alpha_words[] = { "opaque", "mask", "blend", NULL };

static const kn_field material_fields[] = {
    KN_MEMBER(kn_material, color, COLOR),
    TEXTURE_FIELDS(kn_material, def.),
    KN_MEMBER_AS("alpha_mode", kn_material, def.alpha_mode, ENUM, .choices = alpha_words),
    KN_MEMBER(kn_material, cutoff, FLOAT),
    KN_MEMBER_AS("double_sided", kn_material, def.double_sided, BOOL),
    KN_MEMBER_AS("unlit", kn_material, def.unlit, BOOL),
    KN_MEMBER_AS("emission", kn_material, def.emission, FLOAT, .length = 3, .max = FLT_MAX),
    KN_MEMBER_AS("emission_texture", kn_material, def.emission_texture, STRUCT, .element = &texture_type.def),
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
    KN_MEMBER(kn_mesh_def, second_uvs, VEC2, KN_LIST_OF(kn_mesh_def, vertex_count)),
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
