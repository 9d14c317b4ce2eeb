// The keys of a collider.
#include "document/read/reader.h"

static const char *const known_keys[] = { KN_DOC_SHAPE_KEYS, "shapes", "grid",       "groups",
                                          "ignores",         "only",   "owner",      "static",
                                          "swept",           "show",   "tile_rules", NULL };

static void refuse_beside(kn_reader *reader, const kn_value *object, const char *key, const char *home) {
    static const char *const keys_of_one_shape[] = { "shape", "size", "radius", "points", "triangles" };
    if (!kn_doc_get(reader, object, key)) return;
    for (size_t i = 0; i < KN_COUNT_OF(keys_of_one_shape); i++) {
        if (!kn_doc_get(reader, object, keys_of_one_shape[i])) continue;
        kn_doc_fail(reader, KN_ERROR_FORMAT,
                    "a collider with \"%s\" has no \"%s\" of its own; move it into \"%s\"", key,
                    keys_of_one_shape[i], home);
    }
}

static void check_form(kn_reader *reader, const kn_value *object) {
    if (kn_doc_get(reader, object, "shapes") && kn_doc_get(reader, object, "grid"))
        kn_doc_fail(reader, KN_ERROR_FORMAT,
                    "a collider has \"shapes\" or a \"grid\"; give each its own entity");
    refuse_beside(reader, object, "shapes", "shapes");
    refuse_beside(reader, object, "grid", "kinds");
}

static void read_shape_list(kn_reader *reader, const kn_value *object, kn_collider_def *def) {
    const kn_value *list =
        kn_doc_list(reader, object, "shapes", "a list of shapes, such as [{\"shape\": \"circle\"}]");
    if (!list) return;
    if (!kn_length_of(list))
        kn_doc_fail(reader, KN_ERROR_FORMAT, "\"shapes\" is empty; add a shape, or remove the \"collider\"");
    kn_tile_kind read = kn_doc_read_shapes(reader, "shapes", list);
    def->shapes = read.shapes;
    def->shape_count = read.shape_count;
}

static uint64_t read_groups(kn_reader *reader, const kn_value *object, const char *key) {
    const kn_value *list = kn_doc_list(reader, object, key, "a list of group numbers, such as [0, 5]");
    uint64_t groups = 0;
    for (size_t i = 0; i < kn_length_of(list); i++) {
        const kn_value *value = kn_item_of(list, i);
        double number = kn_number_of(value);
        if (kn_is_number(value) && number >= 0 && number <= 63 && number == (int)number) {
            groups |= KN_GROUP((int)number);
        } else {
            kn_doc_expected(reader, key, "made of whole numbers from 0 to 63", value);
        }
    }
    return groups;
}

void kn_doc_make_collider(kn_reader *reader) {
    const kn_doc_entity *listed = kn_doc_current(reader);
    const kn_value *object = kn_doc_object(reader, listed->object, "collider");
    if (!object) return;
    kn_doc_warn_of_unknown_keys(reader, object, known_keys);
    check_form(reader, object);

    kn_shape shape = kn_doc_read_shape(reader, object);
    kn_collider_def def = kn_def_of_shape(&shape);
    read_shape_list(reader, object, &def);
    kn_tile_grid grid;
    const kn_value *grid_object = kn_doc_object(reader, object, "grid");
    if (grid_object) {
        grid = kn_doc_read_grid(reader, grid_object);
        def.grid = &grid;
    }
    def.tile_rules = kn_doc_read_tile_rules(reader, object, &def.tile_rule_count);
    def.groups = read_groups(reader, object, "groups");
    def.ignores = read_groups(reader, object, "ignores");
    def.only = read_groups(reader, object, "only");
    def.owner = kn_doc_owner(reader, object, "owner");
    def.is_static = kn_doc_flag(reader, object, "static");
    def.swept = kn_doc_flag(reader, object, "swept");
    def.show = kn_doc_flag(reader, object, "show");
    if (kn_doc_is_ok(reader))
        kn_doc_check(reader, "collider", kn_collider_add(reader->world, listed->made, &def));
    if (!def.shapes && !def.grid) kn_doc_warn_if_empty(reader, &shape, "collider");
}
