// The keys of materials, meshes and models.
#include "document/read/drawing.h"

static const char *const material_keys[] = { "color",  "image",        "wrap_u", "wrap_v", "alpha_mode",
                                             "cutoff", "double_sided", "unlit",  NULL };
static const char *const mesh_keys[] = {
    "positions", "normals", "uvs", "colors", "triangles", "parts", NULL
};
static const char *const part_keys[] = { "first_triangle", "triangle_count", "material", NULL };

kn_asset kn_doc_make_material(kn_reader *reader, const char *name, const kn_value *object) {
    kn_doc_warn_of_unknown_keys(reader, object, material_keys);
    kn_material_def def = { .name = name, .image = kn_doc_asset(reader, object, "image", KN_ASSET_IMAGE) };
    def.wrap_u = (kn_wrap)kn_doc_choice(reader, object, "wrap_u", kn_wrap_words);
    def.wrap_v = (kn_wrap)kn_doc_choice(reader, object, "wrap_v", kn_wrap_words);
    def.alpha_mode = (kn_alpha_mode)kn_doc_choice(reader, object, "alpha_mode", kn_alpha_words);
    def.double_sided = kn_doc_flag(reader, object, "double_sided");
    def.unlit = kn_doc_flag(reader, object, "unlit");
    if (!kn_doc_is_ok(reader)) return kn_asset_null;

    kn_asset material = kn_doc_adopt(reader, kn_material_create(reader->world, &def));
    kn_color color;
    float cutoff;
    if (kn_doc_color(reader, object, "color", &color))
        kn_doc_check(reader, "color", kn_material_set_color(reader->world, material, color));
    if (kn_doc_number(reader, object, "cutoff", &cutoff))
        kn_doc_check(reader, "cutoff", kn_material_set_cutoff(reader->world, material, cutoff));
    return material;
}

static void check_count(kn_reader *reader, const kn_value *object, const char *key, int32_t vertex_count) {
    const kn_value *list = kn_doc_get(reader, object, key);
    if (!list || list->count == (uint32_t)vertex_count) return;
    kn_doc_fail(reader, KN_ERROR_FORMAT,
                "\"%s\" has %zu items, and \"positions\" has %ld; give each vertex one", key,
                (size_t)list->count, (long)vertex_count);
}

static const void *read_attribute(kn_reader *reader, const kn_value *object, const char *key,
                                  size_t dimensions, int32_t vertex_count) {
    int32_t count;
    const void *vectors = kn_doc_vectors(reader, object, key, dimensions, &count);
    check_count(reader, object, key, vertex_count);
    return vectors;
}

static const kn_color *read_colors(kn_reader *reader, const kn_value *object, int32_t vertex_count) {
    int32_t count;
    const kn_color *packed = kn_doc_packed(kn_doc_get(reader, object, "colors"), KN_VALUE_COLORS, 0, &count);
    const kn_value *list = packed ? NULL : kn_doc_list(reader, object, "colors", "a list of colours");
    check_count(reader, object, "colors", vertex_count);
    if (!list) return packed;
    kn_color *colors = kn_load_allocate(reader->load, kn_length_of(list), sizeof *colors);
    for (size_t i = 0; i < kn_length_of(list) && kn_doc_is_ok(reader); i++)
        colors[i] = kn_doc_color_in(reader, kn_doc_item("colors", i).text, kn_item_of(list, i));
    return colors;
}

static void read_part(kn_reader *reader, const kn_value *object, void *item) {
    kn_mesh_part *part = item;
    kn_doc_whole(reader, object, "first_triangle", 0, &part->first_triangle);
    if (!kn_doc_whole(reader, object, "triangle_count", 0, &part->triangle_count))
        kn_doc_fail(reader, KN_ERROR_FORMAT, "it needs \"triangle_count\"");
    part->material = kn_doc_asset(reader, object, "material", KN_ASSET_MATERIAL);
}

kn_asset kn_doc_make_mesh(kn_reader *reader, const char *name, const kn_value *object) {
    kn_doc_warn_of_unknown_keys(reader, object, mesh_keys);
    kn_mesh_def def = { .name = name };
    def.positions = kn_doc_vectors(reader, object, "positions", 3, &def.vertex_count);
    if (!def.positions) kn_doc_fail(reader, KN_ERROR_FORMAT, "it needs \"positions\"");
    def.normals = read_attribute(reader, object, "normals", 3, def.vertex_count);
    def.uvs = read_attribute(reader, object, "uvs", 2, def.vertex_count);
    def.colors = read_colors(reader, object, def.vertex_count);
    def.triangle_count = def.vertex_count / 3;
    def.triangles = kn_doc_triangles(reader, object, "positions", &def.triangle_count);
    if (!def.triangles && def.vertex_count % 3)
        kn_doc_fail(reader, KN_ERROR_FORMAT, "with no \"triangles\", the \"positions\" must come in threes");
    def.parts =
        kn_doc_objects(reader, object, "parts",
                       &(kn_doc_item_type){ part_keys, sizeof(kn_mesh_part), read_part }, &def.part_count);
    return kn_doc_is_ok(reader) ? kn_doc_adopt(reader, kn_mesh_create(reader->world, &def)) : kn_asset_null;
}
