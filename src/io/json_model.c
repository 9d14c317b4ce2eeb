// The keys of materials, meshes and models.
#include "io/json_drawing.h"

static const char *const material_keys[] = { "color",  "image",        "wrap_u", "wrap_v", "alpha_mode",
                                             "cutoff", "double_sided", "unlit",  NULL };
static const char *const mesh_keys[] = {
    "positions", "normals", "uvs", "colors", "triangles", "parts", NULL
};
static const char *const part_keys[] = { "first_triangle", "triangle_count", "material", NULL };

kn_asset kn_json_make_material(kn_json_reader *reader, const char *name, json_t *object) {
    static const char *const wraps[] = { "repeat", "clamp", "mirror", NULL };
    static const char *const alpha_modes[] = { "opaque", "mask", "blend", NULL };
    kn_json_warn_of_unknown_keys(reader, object, material_keys);
    kn_material_def def = { .name = name, .image = kn_json_asset(reader, object, "image", KN_ASSET_IMAGE) };
    def.wrap_u = (kn_wrap)kn_json_choice(reader, object, "wrap_u", wraps);
    def.wrap_v = (kn_wrap)kn_json_choice(reader, object, "wrap_v", wraps);
    def.alpha_mode = (kn_alpha_mode)kn_json_choice(reader, object, "alpha_mode", alpha_modes);
    def.double_sided = kn_json_flag(reader, object, "double_sided");
    def.unlit = kn_json_flag(reader, object, "unlit");
    if (reader->status != KN_OK) return kn_asset_null;

    kn_asset material = kn_json_hold(reader, kn_material_create(reader->world, &def));
    kn_color color;
    float cutoff;
    if (kn_json_color(reader, object, "color", &color))
        kn_json_check(reader, "color", kn_material_set_color(reader->world, material, color));
    if (kn_json_number(reader, object, "cutoff", &cutoff))
        kn_json_check(reader, "cutoff", kn_material_set_cutoff(reader->world, material, cutoff));
    return material;
}

static void check_count(kn_json_reader *reader, const json_t *object, const char *key, int32_t vertex_count) {
    const json_t *list = kn_json_get(reader, object, key);
    if (!list || json_array_size(list) == (size_t)vertex_count) return;
    kn_json_fail(reader, KN_ERROR_FORMAT,
                 "\"%s\" has %zu items, and \"positions\" has %ld; give each vertex one", key,
                 json_array_size(list), (long)vertex_count);
}

static const void *read_attribute(kn_json_reader *reader, const json_t *object, const char *key,
                                  size_t dimensions, int32_t vertex_count) {
    int32_t count;
    const void *vectors = kn_json_vectors(reader, object, key, dimensions, &count);
    check_count(reader, object, key, vertex_count);
    return vectors;
}

static const kn_color *read_colors(kn_json_reader *reader, const json_t *object, int32_t vertex_count) {
    const json_t *list = kn_json_list(reader, object, "colors", "a list of colours");
    if (!list) return NULL;
    check_count(reader, object, "colors", vertex_count);
    kn_color *colors = kn_json_borrow(reader, json_array_size(list), sizeof *colors);
    for (size_t i = 0; i < json_array_size(list) && reader->status == KN_OK; i++)
        colors[i] = kn_json_color_in(reader, kn_json_item("colors", i).text, json_array_get(list, i));
    return colors;
}

static void read_part(kn_json_reader *reader, const json_t *object, void *item) {
    kn_mesh_part *part = item;
    kn_json_whole(reader, object, "first_triangle", 0, &part->first_triangle);
    if (!kn_json_whole(reader, object, "triangle_count", 0, &part->triangle_count))
        kn_json_fail(reader, KN_ERROR_FORMAT, "it needs \"triangle_count\"");
    part->material = kn_json_asset(reader, object, "material", KN_ASSET_MATERIAL);
}

kn_asset kn_json_make_mesh(kn_json_reader *reader, const char *name, json_t *object) {
    kn_json_warn_of_unknown_keys(reader, object, mesh_keys);
    kn_mesh_def def = { .name = name };
    def.positions = kn_json_vectors(reader, object, "positions", 3, &def.vertex_count);
    if (!def.positions) kn_json_fail(reader, KN_ERROR_FORMAT, "it needs \"positions\"");
    def.normals = read_attribute(reader, object, "normals", 3, def.vertex_count);
    def.uvs = read_attribute(reader, object, "uvs", 2, def.vertex_count);
    def.colors = read_colors(reader, object, def.vertex_count);
    def.triangle_count = def.vertex_count / 3;
    def.triangles = kn_json_triangles(reader, object, "positions", &def.triangle_count);
    if (!def.triangles && def.vertex_count % 3)
        kn_json_fail(reader, KN_ERROR_FORMAT, "with no \"triangles\", the \"positions\" must come in threes");
    def.parts =
        kn_json_objects(reader, object, "parts",
                        &(kn_json_item_type){ part_keys, sizeof(kn_mesh_part), read_part }, &def.part_count);
    return reader->status == KN_OK ? kn_json_hold(reader, kn_mesh_create(reader->world, &def))
                                   : kn_asset_null;
}

static kn_status add_model(kn_json_reader *reader, const json_t *object, kn_entity entity) {
    kn_model_def def = { .mesh = kn_json_asset(reader, object, "mesh", KN_ASSET_MESH) };
    def.material = kn_json_asset(reader, object, "material", KN_ASSET_MATERIAL);
    return reader->status == KN_OK ? kn_model_add(reader->world, entity, &def) : KN_OK;
}

static const char *const model_keys[] = { "mesh", "material", NULL };
const kn_json_component kn_json_model = { "model", model_keys, add_model };
