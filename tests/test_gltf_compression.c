// Compressed glTF that is damaged or wrongly described. test_gltf_encoders.py checks what good files give.
#include "imports.h"

#include <meshoptimizer.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

typedef struct glb {
    unsigned char bytes[16384];
    size_t size, data; ///< `data` is where the content of the binary chunk begins.
} glb;

// The fuzzer's seeds are the encoders' output for small models of support/models.py.
static glb read_seed(const char *name) {
    glb file = { 0 };
    char path[1024];
    snprintf(path, sizeof path, KN_SOURCE_DIR "/tests/fuzz/seeds/gltf/%s", name);
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    file.size = fread(file.bytes, 1, sizeof file.bytes, stream);
    fclose(stream);
    file.data = 28 + (size_t)(file.bytes[12] | file.bytes[13] << 8);
    assert_in_range(file.size, file.data + 1, sizeof file.bytes - 1);
    return file;
}

static long peak_memory(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

// Neither format has a checksum, so some damage only moves vertices. Returns whether it was refused.
static bool load_damaged(kn_world *world, const glb *file) {
import it = {.world = world, .name = "a.glb" };
    long before = peak_memory();
    kn_status status = import_bytes(&it, file->bytes, file->size);
    assert_in_range(peak_memory() - before, 0, 32 * 1024); // In KiB.
    if (status != KN_OK) assert_refused(&it, status, KN_ERROR_FORMAT, "a.glb: ");
    assert_ok(kn_world_reset(world));
    return status != KN_OK;
}

WORLD_TEST(damage_to_any_byte_or_block_is_refused_or_harmless) {
    const char *names[] = { "meshopt.glb", "draco.glb", "draco_seams.glb", "draco_sequential.glb" };
    for (int i = 0; i < COUNT_OF(names); i++) {
        const glb whole = read_seed(names[i]);
        assert_false(load_damaged(world, &whole));
        int refusals = 0;
        for (size_t at = whole.data; at < whole.size; at++) {
            const unsigned char bytes[] = { 0x7F, 0xFF, (unsigned char)(whole.bytes[at] ^ 1 << at % 8) };
            glb file = whole;
            for (int kind = 0; kind < COUNT_OF(bytes); kind++) {
                file.bytes[at] = bytes[kind];
                refusals += load_damaged(world, &file);
            }
            memset(file.bytes + at, at % 2 ? 0 : 0xEE, whole.size - at < 4 ? whole.size - at : 4);
            refusals += load_damaged(world, &file);
        }
        assert_true(refusals > 100);
    }
}

WORLD_TEST(a_newer_meshopt_stream_is_not_called_damaged) {
    glb file = read_seed("meshopt.glb");
    assert_int_equal(file.bytes[file.data]++, 0xA0); // The version is in the low bits.
import it = {.world = world };
    assert_refused(&it, import_bytes(&it, file.bytes, file.size), KN_ERROR_FORMAT,
                   MESHOPTIMIZER_VERSION < 230 ? "has version 1 of the attribute format"
                                               : "its meshopt data");
}

static kn_status load_draco(import *it, const glb *file, size_t size, const char *primitive,
                            const char *ids) {
    char members[1024];
    snprintf(members, sizeof members,
             "'nodes': [{'mesh': 0}], 'accessors': [{'componentType': 5126, 'count': 25, 'type': 'VEC3'}, "
             "{'componentType': 5123, 'count': 96, 'type': 'SCALAR'}, "
             "{'componentType': 5123, 'count': 93, 'type': 'SCALAR'}], "
             "'meshes': [{'primitives': [{%s'attributes': {'POSITION': 0}, 'extensions': "
             "{'KHR_draco_mesh_compression': {'bufferView': 0, 'attributes': {%s}}}}]}]",
             primitive, ids);
    it->files[0] = (side_file){ "data.bin", file->bytes + file->data, size };
    return import_gltf(it, "", members);
}

WORLD_TEST(draco_data_gives_a_list_of_triangles_whatever_the_mode) {
    glb file = read_seed("draco_seams.glb");
    const char *primitives[] = { "'indices': 1, ", "'indices': 2, 'mode': 5, ", "" };
    for (int i = 0; i < COUNT_OF(primitives); i++) {
import it = {.world = world };
        assert_imported(&it, load_draco(&it, &file, file.size - file.data, primitives[i], "'POSITION': 0"));
        kn_asset mesh = kn_model_get(world, kn_entity_first_child(world, it.root)).mesh;
        assert_int_equal(kn_mesh_get(world, mesh).triangle_count, 32);
    }
}

WORLD_TEST(draco_data_that_does_not_fit_is_refused_by_name) {
    static const struct {
        size_t at;
        const char *bytes, *primitive, *ids, *words;
    } cases[] = {
        { 0, "", "'indices': 2, ", "'POSITION': 0", "mesh 0, primitive 0: its Draco data is damaged" },
        { 0, "", "", "'POSITION': 7", "its Draco data has no attribute 7 that fits \"POSITION\"" },
        { 0, "", "", "'POSITION': 1", "its Draco data has no attribute 1 that fits \"POSITION\"" },
        { 0, "glTF", "", "'POSITION': 0", "its Draco data is damaged" },
        { 6, "\1", "", "'POSITION': 0", "its Draco data is not of version 2.2" },
        { 7, "\2", "", "'POSITION': 0", "its Draco data is not a mesh of triangles" },
        // 2^28 - 1 triangles, and as many symbols.
        { 13, "\xFF\xFF\xFF\x7F\2\xFF\xFF\xFF\x7F\1", "", "'POSITION': 0", "its Draco data is damaged" },
    };
    const glb whole = read_seed("draco_seams.glb");
    size_t size = whole.size - whole.data;
import it = {.world = world };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        glb file = whole;
        memcpy(file.bytes + file.data + cases[i].at, cases[i].bytes, strlen(cases[i].bytes));
        assert_refused(&it, load_draco(&it, &file, size, cases[i].primitive, cases[i].ids), KN_ERROR_FORMAT,
                       cases[i].words);
    }
    for (size_t cut = 1; cut < size - 3; cut++) // The chunk's padding is up to three bytes.
        assert_refused(&it, load_draco(&it, &whole, cut, "", "'POSITION': 0"), KN_ERROR_FORMAT, "is damaged");
}

static kn_status load_meshopt(import *it, const char *description, int size) {
    char view[512];
    snprintf(view, sizeof view,
             ", {'buffer': 0, 'byteLength': %d, 'extensions': {'EXT_meshopt_compression': "
             "{'buffer': 0, 'byteLength': %zu, %s}}}",
             size, it->files[0].size, description);
    return import_gltf(
        it, view,
        "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, "
        "'indices': 1, 'mode': 5}]}], 'accessors': [{'componentType': 5126, 'count': 4, 'type': 'VEC3'}, "
        "{'bufferView': 1, 'componentType': 5123, 'count': 4, 'type': 'SCALAR'}]");
}

WORLD_TEST(meshopt_data_is_read_only_as_the_extension_allows) {
    static const struct {
        const char *description;
        int size;
        const char *words;
    } cases[] = {
        { "'mode': 'INDICES', 'count': 4, 'byteStride': 2", 12,
          "is 4 elements of 2 bytes, but it has 12 bytes" },
        { "'mode': 'INDICES', 'count': 5, 'byteStride': 2", 10,
          "buffer view 1: its meshopt data is damaged" },
        { "'mode': 'ATTRIBUTES', 'count': 2, 'byteStride': 4", 8, "its meshopt data is damaged" },
        { "'mode': 'INDICES', 'count': 1, 'byteStride': 8", 8, "cannot be 1 elements of 8 bytes" },
        { "'mode': 'INDICES', 'count': 2, 'byteStride': 4, 'filter': 'EXPONENTIAL'", 8, "cannot be" },
        { "'mode': 'TRIANGLES', 'count': 4, 'byteStride': 2", 8, "cannot be" },
        { "'mode': 'ATTRIBUTES', 'count': 4, 'byteStride': 2", 8, "cannot be" },
        { "'mode': 'ATTRIBUTES', 'count': 2, 'byteStride': 4, 'filter': 'QUATERNION'", 8, "cannot be" },
        { "'mode': 'ATTRIBUTES', 'count': 1, 'byteStride': 12, 'filter': 'OCTAHEDRAL'", 12, "cannot be" },
        { "'mode': 'ATTRIBUTES', 'count': 1, 'byteStride': 260", 260, "\"byteStride\" must be" },
        { "'count': 4, 'byteStride': 2", 8, "\"mode\" is missing" },
    };
    unsigned char packed[64];
    size_t size = meshopt_encodeIndexSequence(packed, sizeof packed, (const unsigned[]){ 3, 1, 0, 2 }, 4);
import it = {.world = world, .files = { { "data.bin", packed, size } } };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_refused(&it, load_meshopt(&it, cases[i].description, cases[i].size), KN_ERROR_FORMAT,
                       cases[i].words);
    assert_refused(&it,
                   load_meshopt(&it, "'mode': 'INDICES', 'count': 500000000, 'byteStride': 4", 2000000000),
                   KN_ERROR_LIMIT, "unpacks to over");

    assert_imported(&it, load_meshopt(&it, "'mode': 'INDICES', 'count': 4, 'byteStride': 2", 8));
    kn_mesh_def mesh = kn_mesh_get(world, kn_model_get(world, kn_entity_first_child(world, it.root)).mesh);
    assert_memory_equal(mesh.triangles, ((uint32_t[]){ 3, 1, 0, 1, 2, 0 }), 6 * sizeof(uint32_t));
}

WORLD_TEST(running_out_of_memory_while_decoding_leaves_nothing_behind) {
    const char *names[] = { "meshopt.glb", "draco.glb" };
    for (int i = 0; i < COUNT_OF(names); i++) {
        glb file = read_seed(names[i]);
import it = {.world = world };
        kn_status status = KN_ERROR_MEMORY;
        assert_ok(kn_world_reset(world));
        for (long spared = 1; status != KN_OK; spared++) {
            assert_status(status, KN_ERROR_MEMORY);
            assert_false(kn_world_entity_count(world) || kn_asset_next(world, kn_asset_null).bits);
            fixture->failing_from = fixture->allocations + spared;
            status = import_bytes(&it, file.bytes, file.size);
            fixture->failing_from = 0;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(damage_to_any_byte_or_block_is_refused_or_harmless),
        WORLD_TEST_ENTRY(a_newer_meshopt_stream_is_not_called_damaged),
        WORLD_TEST_ENTRY(draco_data_gives_a_list_of_triangles_whatever_the_mode),
        WORLD_TEST_ENTRY(draco_data_that_does_not_fit_is_refused_by_name),
        WORLD_TEST_ENTRY(meshopt_data_is_read_only_as_the_extension_allows),
        WORLD_TEST_ENTRY(running_out_of_memory_while_decoding_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
