// glTF files as a whole: nodes, cameras, extras and animations. test_gltf_meshes.c has the rest.
#include "imports.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TRIANGLE                                                                                             \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}], 'materials': [{}], "      \
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}]"

static const float triangle[] = { 0, 0, 0, 1, 0, 0, 0, 1, 0 };

static import with_triangle(kn_world *world, const char *name) {
    return (import){ .world = world, .name = name, .files = { { "data.bin", triangle, sizeof triangle } } };
}

static kn_asset first_mesh(const import *it) {
    return kn_model_get(it->world, kn_entity_first_child(it->world, it->root)).mesh;
}

WORLD_TEST(node_transforms_are_kept_and_a_mesh_is_shared) {
import it = with_triangle(world, "gun.gltf");
    assert_imported(
        &it, import_gltf(&it, "",
                         TRIANGLE
                         ", 'scenes': [{'nodes': [0]}], 'nodes': ["
                         "{'matrix': [0,1,0,0, -1,0,0,0, 0,0,1,0, 10,0,0,1], 'children': [1], 'mesh': 0}, "
                         "{'scale': [2, 2, 2], 'children': [2]}, {'name': 'muzzle', 'translation': [2, 0, "
                         "0], 'mesh': 0}]"));
    assert_string_equal(kn_entity_name(world, it.root), "gun");
    kn_entity muzzle = kn_world_find_name(world, "muzzle");
    assert_near3(kn_entity_world_position3(world, muzzle), 10, 4, 0, 1e-6);
    assert_ok(kn_entity_translate3(world, kn_entity_first_child(world, it.root), (kn_vec3){ -10, 0, 0 }));
    assert_near3(kn_entity_world_position3(world, muzzle), 0, 4, 0, 1e-6);

    assert_ok(
        kn_camera3_add(world, kn_entity_create(world, &(kn_entity_def){ .position = { 0, 0, 50 } }), NULL));
    kn_draw_list list;
    assert_ok(kn_world_draw(world, &(kn_view){ .area = { 0, 0, 100, 100 } }, &list));
    assert_int_equal(list.batch3_count, 1);
    assert_int_equal(list.batches3[0].instance_count, 2);
}

WORLD_TEST(only_the_default_scene_is_loaded_and_in_its_order) {
import it = {.world = world };
    const char *nodes =
        "'nodes': [{'name': 'a'}, {'name': 'b', 'children': [3, 2]}, {'name': 'c'}, {'name': 'd'}]";
    const char *cases[][2] = { { "'scene': 1, 'scenes': [{'nodes': [0]}, {'nodes': [1]}]", "bdc" },
                               { "'scenes': [{'nodes': [1, 0]}, {}]", "bdca" },
                               { "'scenes': []", "abdc" } };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_imported(&it, import_json(&it, "{'asset': {'version': '2.0'}, %s, %s}", nodes, cases[i][0]));
        char names[8] = "", *end = names;
        for (kn_entity e = kn_entity_walk(world, it.root, it.root); e.bits;
             e = kn_entity_walk(world, it.root, e))
            *end++ = kn_entity_name(world, e)[0];
        assert_string_equal(names, cases[i][1]);
    }
}

WORLD_TEST(loading_a_file_again_shares_its_assets_unless_it_has_no_name) {
    const char *names[] = { "a.gltf", "./a.gltf", "b.gltf", NULL, NULL };
    kn_asset meshes[5];
    for (int i = 0; i < COUNT_OF(names); i++) {
import it = with_triangle(world, names[i]);
        assert_imported(&it, import_gltf(&it, "", TRIANGLE ", 'nodes': [{'mesh': 0}]"));
        meshes[i] = first_mesh(&it);
        if (i) assert_int_equal(meshes[i].bits == meshes[i - 1].bits, i == 1);
    }
    assert_string_equal(kn_asset_name(world, meshes[0]), "a.gltf#mesh 0");
}

WORLD_TEST(buffers_are_in_data_uris_or_in_files_however_spelled) {
    const char *uris[] = {
        "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA",
        "bin/要 1.bin", "bin/%E8%A6%81%201.bin", ".\\\\bin\\\\要 1.bin"
    };
    for (int i = 0; i < COUNT_OF(uris); i++) {
import it = {.world = world, .name = "art/a.gltf", .files = { { "art/bin/要 1.bin", triangle, sizeof triangle } } };
        assert_imported(&it, import_json(&it,
                                         "\xEF\xBB\xBF{'asset': {'version': '2.1'}, 'nodes': [{'mesh': 0}], "
                                         "'buffers': [{'uri': '%s', 'byteLength': 36.0}], 'bufferViews': "
                                         "[{'buffer': 0, 'byteLength': 36}], " TRIANGLE "}",
                                         uris[i]));
        assert_memory_equal(kn_mesh_get(world, first_mesh(&it)).positions, triangle, sizeof triangle);
        assert_ok(kn_world_reset(world));
        assert_false(kn_asset_next(world, kn_asset_null).bits); // So the next load reads afresh.
    }
}

static kn_status load_buffer_at(import *it, const char *uri) {
    return import_json(it,
                       "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}], 'buffers': [{'uri': '%s', "
                       "'byteLength': 36}], 'bufferViews': [{'buffer': 0, 'byteLength': 36}], " TRIANGLE "}",
                       uri);
}

WORLD_TEST(escapes_belong_to_the_uri_and_not_to_the_folder) {
    static const float decoy[9] = { 0 };
    static const struct {
        const char *model, *uri, *file, *decoy;
    } cases[] = {
        { "My%20Art/a.gltf", "a%20b.bin", "My%20Art/a b.bin", "My Art/a b.bin" },
        { "My%20Art/a.gltf", "a%20b.bin", "My%20Art/a b.bin", "My%20Art/a%20b.bin" },
        { "1%25/2%25/a.gltf", "../2%2525/a%2520b.bin", "1%25/2%25/a%20b.bin", "1%25/2%25/a b.bin" },
        { "My%20Art/a.gltf", "a%20b.bin", "My%20Art/a%20b.bin", "My Art/a b.bin" }, // Left unescaped.
        { "a.gltf", "100%.bin", "100%.bin", "100.bin" },
        { "a.gltf", "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAA%3D%3D", "", "" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
import it = {.world = world, .name = cases[i].model };
        it.files[0] = (side_file){ cases[i].file, triangle, sizeof triangle };
        it.files[1] = (side_file){ cases[i].decoy, decoy, sizeof decoy };
        assert_imported(&it, load_buffer_at(&it, cases[i].uri));
        assert_memory_equal(kn_mesh_get(world, first_mesh(&it)).positions, triangle, sizeof triangle);
        assert_ok(kn_world_reset(world));
    }
import it = with_triangle(world, "My%20Art/a.gltf");
    it.files[0].path = "My Art/a.bin";
    assert_refused(&it, load_buffer_at(&it, "a.bin"), KN_ERROR_FILE, "My%20Art/a.bin");
}

WORLD_TEST(a_glb_is_read_and_any_cut_of_it_is_refused) {
    struct {
        char magic[4];
        uint32_t version, size, text_size;
        char text_type[4], text[400];
        uint32_t data_size;
        char data_type[4];
        float data[9];
    } file = { { 'g', 'l', 'T', 'F' },
               2,
               sizeof file,
               400,
               { 'J', 'S', 'O', 'N' },
               "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}], 'buffers': [{'byteLength': 36}], "
               "'bufferViews': [{'buffer': 0, 'byteLength': 36}], " TRIANGLE "}",
               36,
               "BIN",
               { 0 } };
    memcpy(file.data, triangle, sizeof triangle);
    for (char *quote = strchr(file.text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
import it = {.world = world };
    for (file.size = 5; file.size < sizeof file; file.size++) {
        assert_refused(&it, import_bytes(&it, &file, file.size - 1), KN_ERROR_FORMAT, "cut short");
        assert_refused(&it, import_bytes(&it, &file, sizeof file), KN_ERROR_FORMAT, "chunk");
    }
    file.version = 1;
    assert_refused(&it, import_bytes(&it, &file, sizeof file), KN_ERROR_FORMAT, "version 1 of binary glTF");
    file.version = 2;
    assert_imported(&it, import_bytes(&it, &file, sizeof file));
    assert_memory_equal(kn_mesh_get(world, first_mesh(&it)).positions, triangle, sizeof triangle);
}

WORLD_TEST(what_cannot_be_read_is_refused_by_name) {
    const char *cases[][2] = {
        { "'extensionsRequired': ['KHR_materials_unlit', 'KHR_texture_basisu']",
          "a.gltf: it requires the extension \"KHR_texture_basisu\"" },
        { "'nodes': [{'children': [1]}, {'children': [0]}], 'scenes': [{'nodes': [0]}]",
          "node 1: node 0 is in the tree twice" },
        { "'nodes': [{'children': [2]}, {'children': [2]}, {}]", "node 2 is in the tree twice" },
        { "'nodes': [{'children': [0]}]", "node 0 has no root" },
        { "'nodes': [{}, {'children': [2]}, {'children': [1]}]", "node 1 has no root" },
        { "'nodes': [{'name': 'arm', 'children': [7]}]", "node 0 \"arm\": \"children\" refers to node 7" },
        { "'nodes': [{'scale': [1, 1]}]", "\"scale\" must be a list of 3 numbers" },
        { "'nodes': [3]", "node 0: it must be an object" },
        { "'nodes': [{'camera': 0}], 'cameras': [{'type': 'fisheye'}]", "camera 0: \"type\" must be" },
    };
import it = {.world = world, .name = "a.gltf" };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_refused(&it, import_gltf(&it, "", cases[i][0]), KN_ERROR_FORMAT, cases[i][1]);
    assert_refused(&it, import_gltf(&it, "", "'nodes': [{'mesh': 0}], " TRIANGLE), KN_ERROR_FILE,
                   "buffer 0: cannot read the file");
    assert_refused(&it, import_json(&it, "{'asset': {'version': '1.0'}, 'nodes': {}}"), KN_ERROR_FORMAT,
                   "version \"1.0\"");
    assert_refused(&it, import_json(&it, "{'asset': {'version': '2.1', 'minVersion': '2.1'}}"),
                   KN_ERROR_FORMAT, "version \"2.1\"");

    assert_imported(&it, import_gltf(&it, "",
                                     "'nodes': [{}], 'extensionsRequired': ['KHR_lights_punctual'], "
                                     "'extensionsUsed': ['KHR_materials_ior', 'KHR_lights_punctual']"));
    assert_string_equal(it.warnings, "a.gltf: the extension \"KHR_lights_punctual\" is ignored\n");
}

WORLD_TEST(a_very_deep_tree_loads) {
    const int depth = 50000;
    char *text = malloc((size_t)depth * 64), *end = text;
    end += sprintf(end, "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [");
    for (int i = 1; i <= depth; i++)
        end += sprintf(end, "{\"translation\": [1, 0, 0], \"children\": [%d]},", i);
    end += sprintf(end, "{\"name\": \"leaf\"}]}");
import it = {.world = world };
    kn_status status = import_bytes(&it, text, (size_t)(end - text));
    free(text);
    assert_imported(&it, status);
    assert_near3(kn_entity_world_position3(world, kn_world_find_name(world, "leaf")), 50000, 0, 0, 0);
}

WORLD_TEST(cameras_are_of_both_kinds) {
import it = {.world = world };
    assert_imported(
        &it,
        import_gltf(
            &it, "",
            "'nodes': [{'camera': 0}, {'camera': 1}], 'cameras': ["
            "{'type': 'perspective', 'perspective': {'yfov': 0.5, 'znear': 2}}, "
            "{'type': 'orthographic', 'orthographic': {'xmag': 9, 'ymag': 3, 'znear': 0, 'zfar': 40}}]"));
    kn_camera3_def first = kn_camera3_get(world, kn_entity_first_child(world, it.root));
    kn_camera3_def last = kn_camera3_get(world, kn_entity_last_child(world, it.root));
    assert_true(first.fov == 0.5f && first.height == 0 && first.near_distance == 2 &&
                first.far_distance == 0);
    assert_true(last.height == 6 && last.near_distance == 0 && last.far_distance == 40);
}

WORLD_TEST(a_camera_that_sees_nothing_is_left_out) {
import it = {.world = world };
    assert_imported(&it, import_gltf(&it, "",
                                     "'nodes': [{'camera': 0}], 'cameras': [{'type': 'orthographic', "
                                     "'orthographic': {'xmag': 1, 'ymag': 0, 'znear': 0, 'zfar': 4}}]"));
    assert_false(kn_camera3_exists(world, kn_entity_first_child(world, it.root)));
    assert_non_null(strstr(it.warnings, "camera 0: a camera whose field of view is 0 is left out"));
}

static kn_draw_list draw_from_afar(kn_world *world) {
    kn_entity eye = kn_entity_create(world, &(kn_entity_def){ .position = { 0, 0, 50 } });
    assert_ok(kn_camera3_add(world, eye, NULL));
    kn_draw_list list;
    assert_ok(kn_world_draw(world, &(kn_view){ .area = { 0, 0, 100, 100 }, .camera3 = eye }, &list));
    return list;
}

WORLD_TEST(an_invisible_node_hides_its_subtree) {
import it = with_triangle(world, "a.gltf");
    assert_imported(
        &it, import_gltf(
                 &it, "",
                 TRIANGLE
                 ", 'extensionsUsed': ['KHR_node_visibility'], "
                 "'extensionsRequired': ['KHR_node_visibility'], 'nodes': ["
                 "{'mesh': 0, 'children': [1], 'extensions': {'KHR_node_visibility': {'visible': false}}}, "
                 "{'mesh': 0, 'extensions': {'KHR_node_visibility': {'visible': true}}}, "
                 "{'mesh': 0, 'extensions': {'KHR_node_visibility': {}}}]"));
    assert_string_equal(it.warnings, "");
    assert_int_equal(draw_from_afar(world).batches3[0].instance_count, 1);
    assert_ok(kn_entity_set_hidden(world, kn_entity_first_child(world, it.root), false));
    assert_int_equal(draw_from_afar(world).batches3[0].instance_count, 3);
}

static kn_status load_instances(import *it, const char *attributes) {
    static const float data[] = { 1, 2, 3, 4, 5, 6, 0, 0, 0, 1, 0, 0, 1, 0 };
    it->files[0] = (side_file){ "data.bin", data, sizeof data };
    char members[1024];
    snprintf(members, sizeof members,
             "'nodes': [{'mesh': 0, 'translation': [10, 0, 0], 'extensions': {'EXT_mesh_gpu_instancing': "
             "{'attributes': {%s}}}}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], "
             "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}, "
             "{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'VEC3'}, "
             "{'bufferView': 0, 'byteOffset': 24, 'componentType': 5126, 'count': 2, 'type': 'VEC4'}, "
             "{'componentType': 5126, 'count': 1000000, 'type': 'VEC3'}]",
             attributes);
    return import_gltf(it, "", members);
}

WORLD_TEST(instances_become_children_with_the_model) {
import it = {.world = world };
    assert_refused(&it, load_instances(&it, "'TRANSLATION': 1, 'SCALE': 0"), KN_ERROR_FORMAT,
                   "node 0: \"SCALE\" has 3 elements, but there are 2 instances");
    assert_refused(&it, load_instances(&it, "'TRANSLATION': 3"), KN_ERROR_LIMIT, "unpacks to over");
    assert_imported(&it, load_instances(&it, "'TRANSLATION': 1, 'ROTATION': 2, 'SCALE': 1"));
    kn_entity node = kn_entity_first_child(world, it.root);
    kn_vec3 corner = { 1, 1, 1 };
    assert_near3(kn_entity_to_world3(world, kn_entity_first_child(world, node), corner), 12, 4, 6, 1e-5);
    assert_near3(kn_entity_to_world3(world, kn_entity_last_child(world, node), corner), 10, 0, 12, 1e-5);
    assert_false(kn_model_exists(world, node));
    assert_int_equal(draw_from_afar(world).batches3[0].instance_count, 2);
}

WORLD_TEST(extras_become_attributes) {
import it = {.world = world };
    assert_imported(&it, import_gltf(&it, "",
                                     "'scenes': [{'nodes': [0], 'extras': 'note'}], 'nodes': [{'extras': "
                                     "{'lives': 3, 'speed': 1.5, 'none': null, '': 1, 'door': {'locked': "
                                     "true, 'keys': ['red', '青']}}}]"));
    kn_entity node = kn_entity_first_child(world, it.root);
    int32_t count;
    kn_entity_attributes(world, node, &count);
    assert_int_equal(count, 5);
    assert_int_equal(kn_entity_attribute(world, node, "lives").whole, 3);
    assert_near(kn_entity_attribute(world, node, "speed").number, 1.5, 0);
    assert_true(kn_entity_attribute(world, node, "door.locked").flag);
    assert_string_equal(kn_entity_attribute(world, node, "door.keys.1").text, "青");
    assert_string_equal(kn_entity_attribute(world, it.root, "extras").text, "note");
    assert_non_null(strstr(it.warnings, "extras with no name"));
}

static kn_attribute load_extra(import *it, const char *json) {
    assert_imported(it, import_json(it, "{'asset': {'version': '2.0'}, 'nodes': [{'extras': %s}]}", json));
    int32_t count;
    const kn_attribute *all =
        kn_entity_attributes(it->world, kn_entity_first_child(it->world, it->root), &count);
    assert_int_equal(count, 1);
    return all[0];
}

WORLD_TEST(any_json_number_is_read) {
    static const struct {
        const char *json;
        double number;
    } cases[] = { { "9223372036854775808", 0x1p63 },
                  { "-9223372036854775809", -0x1p63 },
                  { "18446744073709551615", 0x1p64 },
                  { "123456789012345680000000", 1.2345678901234568e23 },
                  { "2e308", 1e308 },
                  { "-1.5E+99999999999999999999", -1e308 },
                  { "1e-999", 0 } };
import it = {.world = world };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        kn_attribute got = load_extra(&it, cases[i].json);
        assert_true(got.type == KN_ATTRIBUTE_FLOAT && got.number == cases[i].number);
    }
    char digits[400] = "";
    assert_true(load_extra(&it, memset(digits, '9', sizeof digits - 1)).number == 1e308);
    // The numbers and texts beside one that overflows stay exact.
    assert_true(load_extra(&it, "{'a': 1e999, 'a': 9223372036854775807}").whole == INT64_MAX);
    assert_string_equal(load_extra(&it, "{'a': 1e999, 'a': '\\' 1e999'}").text, "\" 1e999");

    assert_ok(kn_world_reset(world));
    assert_refused(&it, import_gltf(&it, "", "'nodes': [{'scale': [1, 1, 1e999]}]"), KN_ERROR_FORMAT,
                   "scale");
    assert_refused(&it, import_gltf(&it, "", "'nodes': [{'mesh': 18446744073709551616}]"), KN_ERROR_FORMAT,
                   "\"mesh\" must be");
    assert_refused(&it, import_json(&it, "{'asset': 18446744073709551616, x}"), KN_ERROR_FORMAT,
                   "line 1, column 33");
}

WORLD_TEST(any_json_string_is_read) {
    const char *cases[][2] = { { "'a\\u0000b'", "a\uFFFDb" },
                               { "'\\ud83d'", "\uFFFD" },
                               { "'\\uDE00\\uD83D\\uD83D\\uDE00\\uD83Dx'", "\uFFFD\uFFFD\U0001F600\uFFFDx" },
                               { "'\\\\u0000\\u0000\\u00e9'", "\\u0000\uFFFD\u00E9" } };
import it = {.world = world };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(load_extra(&it, cases[i][0]).text, cases[i][1]);
    assert_string_equal(load_extra(&it, "{'a\\u0000b': 1}").name, "a\uFFFDb");
}

#define ANIMATION(name, node, mode, output)                                                                  \
    "{'name': '" name "', 'channels': [{'sampler': 0, 'target': {'node': " #node                             \
    ", 'path': 'translation'}}], "                                                                           \
    "'samplers': [{'input': 0, 'output': " #output ", 'interpolation': '" mode "'}]}"

static kn_status load_animations(import *it, const char *animations) {
    static const float keys[] = { 0, 2, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 16, 0, 0, 0, 0, 0 };
    it->files[0] = (side_file){ "data.bin", keys, sizeof keys };
    char members[3072];
    snprintf(members, sizeof members,
             "'nodes': [{'name': 'a'}, {'name': 'b'}, {'name': 'c'}, {}], 'scenes': [{'nodes': [0, 1, 2]}], "
             "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'}, "
             "{'bufferView': 0, 'byteOffset': 8, 'componentType': 5126, 'count': 2, 'type': 'VEC3'}, "
             "{'bufferView': 0, 'byteOffset': 8, 'componentType': 5126, 'count': 6, 'type': 'VEC3'}, "
             "{'bufferView': 0, 'byteOffset': 16, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'}], "
             "'animations': [%s]",
             animations);
    return import_gltf(it, "", members);
}

static float x_of(const import *it, const char *name) {
    return kn_entity_position3(it->world, kn_entity_find_child(it->world, it->root, name)).x;
}

WORLD_TEST(animations_play_together_unless_they_drive_the_same_thing) {
import it = {.world = world, .name = "a.gltf" };
    assert_refused(&it, load_animations(&it, ANIMATION("walk", 0, "CUBICSPLINE", 1)), KN_ERROR_FORMAT,
                   "animation 0 \"walk\", channel 0, sampler 0: its 2 times need 6 values, but it has 2");
    for (int load = 0; load < 2; load++) { // The second shares the clips, but has its own targets.
        assert_imported(
            &it,
            load_animations(
                &it, ANIMATION("walk", 1, "LINEAR", 1) ", " ANIMATION("run", 1, "STEP", 1) ", " ANIMATION(
                         "unseen", 3, "STEP", 1) ", " ANIMATION("", 0, "CUBICSPLINE",
                                                                2) ", " ANIMATION("blink", 2, "STEP", 1)));
        assert_ok(kn_world_step(world, 1));
        assert_near(x_of(&it, "a"), 12, 1e-5);
        assert_near(x_of(&it, "b"), 4, 1e-5);
        assert_near(x_of(&it, "c"), 0, 0);
    }
    kn_animator_def animator = kn_animator_get(world, it.root);
    assert_int_equal(animator.playback_count, 4);
    for (int i = 0; i < 4; i++)
        assert_int_equal(animator.playbacks[i].playing, i != 1);
    assert_string_equal(kn_clip_get(world, animator.playbacks[2].clip).label, "animation 3");
    assert_ok(kn_animator_play(world, it.root, "run"));
    assert_near(x_of(&it, "b"), 0, 0);
}

WORLD_TEST(a_channel_that_is_left_out_still_sets_the_length) {
import it = {.world = world };
    assert_imported(
        &it,
        load_animations(&it, "{'samplers': [{'input': 0, 'output': 1}, {'input': 3, 'output': 3}], "
                             "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}, "
                             "{'sampler': 1, 'target': {'node': 1, 'path': 'weights'}}]}"));
    assert_ok(kn_world_step(world, 3));
    assert_near(x_of(&it, "a"), 8, 0);
    assert_ok(kn_world_step(world, 6));
    assert_near(x_of(&it, "a"), 4, 1e-5);
}

WORLD_TEST(running_out_of_memory_anywhere_leaves_nothing_behind) {
import it = with_triangle(world, "a.gltf");
    kn_status status = KN_ERROR_MEMORY;
    for (long spared = 1; status != KN_OK; spared++) {
        assert_status(status, KN_ERROR_MEMORY);
        assert_false(kn_world_entity_count(world) || kn_asset_next(world, kn_asset_null).bits);
        fixture->failing_from = fixture->allocations + spared;
        status = import_gltf(&it, "", TRIANGLE ", 'nodes': [{'mesh': 0, 'name': 'a', 'extras': {'b': 1}}]");
        fixture->failing_from = 0;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(node_transforms_are_kept_and_a_mesh_is_shared),
        WORLD_TEST_ENTRY(only_the_default_scene_is_loaded_and_in_its_order),
        WORLD_TEST_ENTRY(loading_a_file_again_shares_its_assets_unless_it_has_no_name),
        WORLD_TEST_ENTRY(buffers_are_in_data_uris_or_in_files_however_spelled),
        WORLD_TEST_ENTRY(escapes_belong_to_the_uri_and_not_to_the_folder),
        WORLD_TEST_ENTRY(a_glb_is_read_and_any_cut_of_it_is_refused),
        WORLD_TEST_ENTRY(what_cannot_be_read_is_refused_by_name),
        WORLD_TEST_ENTRY(a_very_deep_tree_loads),
        WORLD_TEST_ENTRY(cameras_are_of_both_kinds),
        WORLD_TEST_ENTRY(a_camera_that_sees_nothing_is_left_out),
        WORLD_TEST_ENTRY(an_invisible_node_hides_its_subtree),
        WORLD_TEST_ENTRY(instances_become_children_with_the_model),
        WORLD_TEST_ENTRY(extras_become_attributes),
        WORLD_TEST_ENTRY(any_json_number_is_read),
        WORLD_TEST_ENTRY(any_json_string_is_read),
        WORLD_TEST_ENTRY(animations_play_together_unless_they_drive_the_same_thing),
        WORLD_TEST_ENTRY(a_channel_that_is_left_out_still_sets_the_length),
        WORLD_TEST_ENTRY(running_out_of_memory_anywhere_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
