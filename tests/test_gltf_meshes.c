// glTF's accessors and primitives. Buffers are written here as little-endian memory.
#include "imports.h"

#include <stdio.h>
#include <string.h>

#define BUFFER(array)                                                                                        \
    { "data.bin", &(array), sizeof(array) }
#define FLOATS(count, type)                                                                                  \
    "{'bufferView': 0, 'componentType': 5126, 'count': " #count ", 'type': '" type "'}"
#define ONE_NODE "'nodes': [{'mesh': 0}], "

#define assert_indices(got, ...)                                                                             \
    assert_memory_equal(got, ((uint32_t[]){ __VA_ARGS__ }), sizeof((uint32_t[]){ __VA_ARGS__ }))

static const float points[] = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0 };

static kn_mesh_def first_mesh(const import *it) {
    return kn_mesh_get(it->world, kn_model_get(it->world, kn_entity_first_child(it->world, it->root)).mesh);
}

static kn_status load_sparse(import *it, const char *base, uint8_t last_index) {
    struct {
        float values[6], base[24];
        uint8_t indices[4];
    } data = { { 1, 2, 3, 4, 5, 6 }, { 0 }, { 1, last_index } };
    for (int i = 0; i < 24; i++)
        data.base[i] = i % 6 < 3 ? 9 : -1;
    char members[1024];
    snprintf(members, sizeof members,
             ONE_NODE "'meshes': [{'primitives': [{'mode': 5, 'attributes': {'POSITION': 0}}]}], "
                      "'accessors': [{%s'componentType': 5126, 'count': 4, 'type': 'VEC3', 'sparse': {"
                      "'count': 2, 'values': {'bufferView': 0}, "
                      "'indices': {'bufferView': 0, 'byteOffset': 120, 'componentType': 5121}}}]",
             base);
    it->files[0] = (side_file)BUFFER(data);
    kn_status status =
        import_gltf(it, ", {'buffer': 0, 'byteOffset': 24, 'byteLength': 96, 'byteStride': 24}", members);
    it->files[0] = (side_file){ 0 };
    return status;
}

WORLD_TEST(sparse_accessors_override_zeros_or_a_strided_base) {
import it = {.world = world };
    assert_refused(&it, load_sparse(&it, "", 4), KN_ERROR_FORMAT,
                   "node 0, mesh 0, primitive 0, accessor 0: the sparse index 4 is not among its 4 elements");
    for (int has_base = 0; has_base < 2; has_base++) {
        float base = has_base ? 9 : 0;
        assert_imported(&it, load_sparse(&it, has_base ? "'bufferView': 1, " : "", 3));
        const kn_vec3 *got = first_mesh(&it).positions;
        assert_near3(got[0], base, base, base, 0);
        assert_near3(got[1], 1, 2, 3, 0);
        assert_near3(got[2], base, base, base, 0);
        assert_near3(got[3], 4, 5, 6, 0);
    }
}

WORLD_TEST(every_component_type_is_read_plain_and_normalized) {
    static const struct {
        int type;
        unsigned char bytes[12];
        kn_vec3 plain;
        float highest;
    } cases[] = {
        { 5120, { 0x80, 0x7F, 0xFF }, { -128, 127, -1 }, 127 },
        { 5121, { 0x80, 0x7F, 0xFF }, { 128, 127, 255 }, 255 },
        { 5122, { 0, 0x80, 0xFF, 0x7F, 0xFE, 0xFF }, { -32768, 32767, -2 }, 32767 },
        { 5123, { 0, 0x80, 0xFF, 0x7F, 0xFF, 0xFF }, { 32768, 32767, 65535 }, 65535 },
        { 5125, { 0, 0, 0, 0x80, 1, 2, 3, 0, 7 }, { 0x1p31f, 0x030201, 7 }, 0x1p32f },
    };
    for (int i = 0; i < 2 * COUNT_OF(cases); i++) {
        unsigned char data[3][16] = { { 0 } };
        memcpy(&data[2][4], cases[i / 2].bytes, 12);
        char members[512];
        snprintf(members, sizeof members,
                 ONE_NODE
                 "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], "
                 "'extensionsRequired': ['KHR_mesh_quantization'], 'accessors': [{'bufferView': 1, "
                 "'byteOffset': 4, 'componentType': %d, 'normalized': %s, 'count': 3, 'type': 'VEC3'}]",
                 cases[i / 2].type, i % 2 ? "true" : "false");
import it = {.world = world, .files = { BUFFER(data) } };
        assert_imported(&it,
                        import_gltf(&it, ", {'buffer': 0, 'byteLength': 48, 'byteStride': 16}", members));
        kn_vec3 wanted = kn_vec3_scale(cases[i / 2].plain, i % 2 ? 1 / cases[i / 2].highest : 1);
        if (i % 2 && wanted.x < -1) wanted.x = -1;
        assert_near3(first_mesh(&it).positions[2], wanted.x, wanted.y, wanted.z, 1e-6);
    }
}

WORLD_TEST(primitives_become_parts_and_lines_are_left_out) {
import it = {.world = world, .files = { BUFFER(points) } };
    assert_imported(
        &it, import_gltf(&it, "",
                         ONE_NODE "'materials': [{}], 'accessors': [" FLOATS(
                             5, "VEC3") "], 'meshes': [{'primitives': ["
                                        "{'mode': 5, 'attributes': {'POSITION': 0}}, {'mode': 1, "
                                        "'attributes': {'POSITION': 0}}, "
                                        "{'mode': 0, 'attributes': {'POSITION': 0}}, {'attributes': {}}, "
                                        "{'mode': 6, 'attributes': {'POSITION': 0}, 'material': 0}, "
                                        "{'attributes': {'POSITION': 0}}]}]"));
    kn_mesh_def mesh = first_mesh(&it);
    assert_int_equal(mesh.triangle_count, 7);
    assert_indices(mesh.triangles, 0, 1, 2, 1, 3, 2, 2, 3, 4, 6, 7, 5, 7, 8, 5, 8, 9, 5, 10, 11, 12);
    assert_int_equal(mesh.part_count, 3);
    assert_true(mesh.parts[1].first_triangle == 3 && mesh.parts[1].triangle_count == 3);
    assert_true(!mesh.parts[0].material.bits && mesh.parts[1].material.bits);
    assert_string_equal(it.warnings,
                        "scene: node 0, mesh 0, primitive 1: points and lines are left out; only "
                        "triangles are drawn\n");
}

WORLD_TEST(a_primitive_takes_only_its_share_of_a_long_list_of_vertices) {
    struct {
        float points[15];
        uint16_t indices[4];
    } data = { .indices = { 4, 1, 5 } };
    memcpy(data.points, points, sizeof points);
    const char *members =
        ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}], "
                 "'accessors': [" FLOATS(5, "VEC3") ", {'bufferView': 0, 'byteOffset': 60, "
                                                    "'componentType': 5123, 'count': 3, 'type': 'SCALAR'}]";
import it = {.world = world, .files = { BUFFER(data) } };
    assert_refused(&it, import_gltf(&it, "", members), KN_ERROR_FORMAT,
                   "primitive 0: it uses vertex 5, but has 5");
    data.indices[2] = 3;
    assert_imported(&it, import_gltf(&it, "", members));
    kn_mesh_def mesh = first_mesh(&it);
    assert_int_equal(mesh.vertex_count, 3);
    assert_near3(mesh.positions[mesh.triangles[0]], 0, 2, 0, 0);
    assert_near3(mesh.positions[mesh.triangles[2]], 1, 1, 0, 0);
}

WORLD_TEST(indices_are_whole_numbers) {
    const char *cases[][2] = {
        { "'bufferView': 0, 'byteOffset': 12, 'componentType': 5121, 'normalized': true",
          "it uses vertex 0.50" },
        { "'componentType': 5121, 'sparse': {'count': 1, 'values': {'bufferView': 0}, "
          "'indices': {'bufferView': 0, 'componentType': 5126}}",
          "its sparse indices must be integers" },
    };
import it = {.world = world, .files = { BUFFER(points) } };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char members[512];
        snprintf(members, sizeof members,
                 ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}], "
                          "'accessors': [" FLOATS(3, "VEC3") ", {'count': 3, 'type': 'SCALAR', %s}]",
                 cases[i][0]);
        assert_refused(&it, import_gltf(&it, "", members), KN_ERROR_FORMAT, cases[i][1]);
    }
}

static kn_status load_accessor(import *it, const char *view, const char *accessor) {
    char members[512];
    snprintf(members, sizeof members,
             ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1}}]}], "
                      "'accessors': [{'componentType': 5126, %s}, " FLOATS(3, "VEC3") "]",
             accessor);
    return import_gltf(it, view, members);
}

WORLD_TEST(accessors_are_checked_against_the_bytes_that_are_there) {
    static const struct {
        const char *view, *accessor, *words;
    } cases[] = {
        { "", "'bufferView': 0, 'count': 2000000000, 'type': 'VEC3'", "but the buffer view has 60" },
        { "", "'bufferView': 0, 'byteOffset': 28, 'count': 3, 'type': 'VEC3'", "need 64 bytes" },
        { "", "'bufferView': 1, 'count': 3, 'type': 'VEC3'", "refers to buffer view 1, but the file has 1" },
        { "", "'bufferView': 0, 'count': 3, 'type': 'VEC2'", "\"VEC2\", is wrong for \"POSITION\"" },
        { "", "'bufferView': 0, 'count': 4, 'type': 'VEC3'", "\"NORMAL\" has 3 elements, but there are 4" },
        { "", "'bufferView': 0, 'type': 'VEC3'", "accessor 0: \"count\" is missing" },
        { ", {'buffer': 0, 'byteOffset': 4, 'byteLength': 60}", "'bufferView': 1, 'count': 3, 'type': 'VEC3'",
          "buffer view 1: it needs 64 bytes, but there are only 60" },
        { ", {'buffer': 0, 'byteLength': 60, 'byteStride': 8}", "'bufferView': 1, 'count': 3, 'type': 'VEC3'",
          "overlap at a stride of 8" },
    };
import it = {.world = world, .files = { BUFFER(points) } };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_refused(&it, load_accessor(&it, cases[i].view, cases[i].accessor), KN_ERROR_FORMAT,
                       cases[i].words);
    assert_refused(&it, load_accessor(&it, "", "'count': 2000000000, 'type': 'VEC3'"), KN_ERROR_LIMIT,
                   "unpacks to over 16777216 numbers");
}

WORLD_TEST(vertex_colours_become_srgb_and_are_white_where_absent) {
    const float data[] = { 0.5f, 0, 1, 0, 0, 0, 0, 0, 0 };
import it = {.world = world, .files = { BUFFER(data) } };
    assert_imported(&it, import_gltf(&it, "",
                                     ONE_NODE "'accessors': [" FLOATS(
                                         3, "VEC3") "], 'meshes': [{'primitives': "
                                                    "[{'attributes': {'POSITION': 0, 'COLOR_0': 0}}, "
                                                    "{'attributes': {'POSITION': 0}}]}]"));
    assert_color(first_mesh(&it).colors[0], 0xBC00FFFF);
    assert_color(first_mesh(&it).colors[3], 0xFFFFFFFF);
}

WORLD_TEST(morph_targets_stay_at_the_weights_of_the_node_or_else_the_mesh) {
import it = {.world = world, .files = { BUFFER(points) } };
    assert_imported(
        &it, import_gltf(&it, "",
                         "'nodes': [{'mesh': 0, 'weights': [2]}, {'mesh': 0}], "
                         "'accessors': [" FLOATS(
                             3, "VEC3") "], 'meshes': [{'weights': [0.5], 'primitives': "
                                        "[{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 0}]}]}]"));
    assert_near3(first_mesh(&it).positions[1], 3, 0, 0, 0);
    kn_asset shared = kn_model_get(world, kn_entity_last_child(world, it.root)).mesh;
    assert_near3(kn_mesh_get(world, shared).positions[1], 1.5f, 0, 0, 0);
    assert_non_null(strstr(it.warnings, "morph targets stay at their default weights"));
}

WORLD_TEST(a_skinned_mesh_follows_its_joints_and_not_its_node) {
    struct {
        float points[9];
        uint8_t joints[3][4], weights[3][4];
    } data = { { 1, 0, 0, 1, 0, 0, 1, 0, 0 },
               { { 0 }, { 1 }, { 0, 1 } },
               { { 255 }, { 255 }, { 127, 127 } } };
import it = {.world = world, .parent = kn_entity_create(world, &(kn_entity_def){.position = { 0, 0, 5 } }), .files = { BUFFER(data) } };
    assert_imported(
        &it,
        import_gltf(
            &it, "",
            "'nodes': [{'mesh': 0, 'skin': 0, 'scale': [4, 4, 4]}, "
            "{'translation': [0, 2, 0], 'children': [2]}, {'scale': [3, 3, 3]}], 'skins': [{'joints': [1, "
            "2]}], "
            "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}], "
            "'accessors': [" FLOATS(3, "VEC3") ", "
                                               "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5121, "
                                               "'count': 3, 'type': 'VEC4'}, "
                                               "{'bufferView': 0, 'byteOffset': 48, 'componentType': 5121, "
                                               "'normalized': true, 'count': 3, 'type': 'VEC4'}]"));
    const float wanted[] = { 1, 3, 2 };
    for (int i = 0; i < 3; i++) {
        kn_vec3 got =
            kn_entity_to_world3(world, kn_entity_first_child(world, it.root), first_mesh(&it).positions[i]);
        assert_near3(got, wanted[i], 2, 5, 1e-5);
    }
    assert_non_null(strstr(it.warnings, "skinned meshes stay in their rest pose"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(sparse_accessors_override_zeros_or_a_strided_base),
        WORLD_TEST_ENTRY(every_component_type_is_read_plain_and_normalized),
        WORLD_TEST_ENTRY(primitives_become_parts_and_lines_are_left_out),
        WORLD_TEST_ENTRY(a_primitive_takes_only_its_share_of_a_long_list_of_vertices),
        WORLD_TEST_ENTRY(indices_are_whole_numbers),
        WORLD_TEST_ENTRY(accessors_are_checked_against_the_bytes_that_are_there),
        WORLD_TEST_ENTRY(vertex_colours_become_srgb_and_are_white_where_absent),
        WORLD_TEST_ENTRY(morph_targets_stay_at_the_weights_of_the_node_or_else_the_mesh),
        WORLD_TEST_ENTRY(a_skinned_mesh_follows_its_joints_and_not_its_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
