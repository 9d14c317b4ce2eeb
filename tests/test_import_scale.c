// Imported files with a great many keys, and files that a scene includes many times.
#include "imports.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct text {
    char *bytes;
    size_t size;
} text;

// Writes `format` `count` times, with the index for up to two %d.
static void repeat(FILE *out, int count, const char *format) {
    for (int i = 0; i < count; i++)
        fprintf(out, format, i, i);
}

static void import_text(import *it, FILE *out, text *written) {
    fclose(out);
    assert_imported(it, import_bytes(it, written->bytes, written->size));
    free(written->bytes);
}

// With a linear search of the keys, each of these three would take billions of comparisons.

WORLD_TEST(many_nodes_share_a_mesh_with_many_keys) {
    text file;
    FILE *out = open_memstream(&file.bytes, &file.size);
    fputs("{\"asset\": {\"version\": \"2.0\"}, \"meshes\": [{", out);
    repeat(out, 100000, "\"w%d\": 0, ");
    fputs("\"primitives\": []}], \"nodes\": [", out);
    repeat(out, 20000, "{\"mesh\": 0}, ");
    fputs("]}", out);
    import_text(&(import){ .world = world }, out, &file);
    assert_int_equal(kn_world_entity_count(world), 20001);
}

WORLD_TEST(an_element_has_many_attributes) {
    text file;
    FILE *out = open_memstream(&file.bytes, &file.size);
    fputs("<map tilewidth='8' tileheight='8'><objectgroup", out);
    repeat(out, 100000, " n%d=''");
    fputs(" name='last'/></map>", out);
import it = {.world = world };
    import_text(&it, out, &file);
    assert_string_equal(kn_entity_name(world, kn_entity_first_child(world, it.root)), "last");
}

WORLD_TEST(each_of_many_old_tiles_finds_its_properties) {
    text file;
    FILE *out = open_memstream(&file.bytes, &file.size);
    fputs("{\"tilewidth\": 1, \"tileheight\": 1, \"tilesets\": [{\"tiles\": {", out);
    repeat(out, 50000, "\"%d\": {\"image\": \"sheet.png\"}, ");
    fputs("}, \"tileproperties\": {", out);
    repeat(out, 50000, "\"%d\": {\"worth\": %d}, ");
    fputs("}}], \"layers\": [{\"type\": \"objectgroup\", \"objects\": [", out);
    const int ids[] = { 0, 9, 10, 31337, 49999 };
    for (int i = 0; i < COUNT_OF(ids); i++)
        fprintf(out, "{\"gid\": %d}, ", ids[i] + 1);
    fputs("]}]}", out);
import it = {.world = world };
    import_text(&it, out, &file);
    kn_entity object = kn_entity_first_child(world, kn_entity_first_child(world, it.root));
    for (int i = 0; i < COUNT_OF(ids); i++, object = kn_entity_next_sibling(world, object)) {
        kn_attribute worth = kn_entity_attribute(world, object, "worth");
        assert_int_equal(worth.type, KN_ATTRIBUTE_INT);
        assert_int_equal(worth.whole, ids[i]);
    }
}

typedef struct includes {
    const test_world *fixture;
    text model;
    int count;
    long first_bytes, last_bytes;
} includes;

static bool read_model(const char *path, const void **bytes, size_t *size, void *context) {
    const includes *it = context;
    *bytes = it->model.bytes;
    *size = it->model.size;
    return strcmp(path, "empty.gltf") == 0;
}

// The model has no nodes, so each import of it warns.
static void measure(const char *message, void *context) {
    includes *it = context;
    assert_non_null(strstr(message, "no nodes"));
    it->last_bytes = it->fixture->live_bytes;
    if (!it->count++) it->first_bytes = it->last_bytes;
}

WORLD_TEST(the_parsed_tree_of_an_included_model_is_freed_after_each_use) {
    includes it = { .fixture = fixture };
    FILE *out = open_memstream(&it.model.bytes, &it.model.size);
    fputs("{\"asset\": {\"version\": \"2.0\"}, \"unused\": [", out);
    repeat(out, 10000, "%d, ");
    fputs("]}", out);
    fclose(out);
    text scene;
    out = open_memstream(&scene.bytes, &scene.size);
    fputs("{\"kaname\": 1, \"entities\": [", out);
    repeat(out, 20, "{\"include\": \"empty.gltf\"}, ");
    fputs("]}", out);
    fclose(out);

    kn_load_def def = { .on_warning = measure, .read_file = read_model, .context = &it };
    assert_ok(kn_scene_instantiate(world, scene.bytes, scene.size, NULL, &def));
    assert_int_equal(it.count, 20);
    assert_true(it.last_bytes - it.first_bytes < 10000 * 32L); // Less than one more tree.
    free(it.model.bytes);
    free(scene.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(many_nodes_share_a_mesh_with_many_keys),
        WORLD_TEST_ENTRY(an_element_has_many_attributes),
        WORLD_TEST_ENTRY(each_of_many_old_tiles_finds_its_properties),
        WORLD_TEST_ENTRY(the_parsed_tree_of_an_included_model_is_freed_after_each_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
