// What a stranger's level may read with no option set, and how soon a wrong file is refused.
#include "art.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void put_bytes(const char *path, size_t count) {
    char text[128] = "";
    memset(text, 'A', count);
    put_json(path, text);
}

static kn_status load_with_buffer(kn_world *world, const char *uri, const char *confine_to) {
    char text[512];
    snprintf(text, sizeof text,
             "{'asset': {'version': '2.0'}, 'buffers': [{'uri': '%s', 'byteLength': 36}],"
             " 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
             " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
             " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], 'nodes': [{'mesh': 0}]}",
             uri);
    put_json("downloads/level.gltf", text);
    restart(world);
    return kn_scene_instantiate_file(world, "downloads/level.gltf",
                                     &(kn_load_def){ .confine_to = confine_to });
}

WORLD_TEST(a_buffer_is_read_only_if_it_is_evidently_one) {
    static const struct {
        const char *file;
        size_t size;
        const char *uri, *objection;
    } cases[] = {
        { "common/a.bin", 36, "../common/a.bin", NULL },
        { "common/long.BIN", 99, "../common/long.BIN", NULL },
        { "downloads/parts/a.dat", 36, "parts/a.dat", NULL },
        { "downloads/padded", 39, "padded", NULL },
        { "downloads/tax.pdf", 99, "tax.pdf", "not of the size" },
        { "private/diary.txt", 36, "../private/diary.txt", "outside the model's folder" },
        { "private/diary.txt", 36, "%2E%2E/private/diary%2Etxt", "outside the model's folder" },
        { "private/diary.txt", 36, "a.bin/../../private/diary.txt", "outside the model's folder" },
        { "private/diary.txt", 36, "link.bin", "outside the model's folder" },
        { ".wallet/keys.bin", 36, "../.wallet/keys.bin", "hidden" },
        { ".wallet/keys.bin", 36, "keys.bin", "hidden" },
        { "downloads/.netrc", 36, ".netrc", "hidden" },
    };
    assert_int_equal(mkdir("downloads", 0777), 0);
    assert_int_equal(symlink("../private/diary.txt", "downloads/link.bin"), 0);
    assert_int_equal(symlink("../.wallet/keys.bin", "downloads/keys.bin"), 0);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        put_bytes(cases[i].file, cases[i].size);
        assert_status(load_with_buffer(world, cases[i].uri, NULL),
                      cases[i].objection ? KN_ERROR_FILE : KN_OK);
        if (cases[i].objection) assert_mentions(kn_world_last_error(world), cases[i].objection);
        assert_done(world, load_with_buffer(world, cases[i].uri, "."));
    }
    assert_status(load_with_buffer(world, art_path("private/diary.txt"), NULL), KN_ERROR_FILE);
}

WORLD_TEST(a_game_in_a_hidden_folder_reads_its_own_buffers) {
    put_bytes(".games/mine/common/a.bin", 36);
    assert_int_equal(chdir(".games/mine"), 0);
    assert_done(world, load_with_buffer(world, art_path(".games/mine/common/a.bin"), NULL));
}

// The pipe is never closed, so a load that waited for its end would hang.
WORLD_TEST(a_file_that_is_no_scene_is_refused_without_being_read_to_its_end) {
    const char fillers[] = { 0, 'x' }, *const causes[] = { "no format that kaname reads", "begins with {" };
    for (int i = 0; i < COUNT_OF(fillers); i++) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        pid_t writer = fork();
        if (!writer) {
            char block[4096];
            memset(block, fillers[i], sizeof block);
            close(ends[0]);
            for (int count = 0; count < 32 && write(ends[1], block, sizeof block) > 0;)
                count++;
            _exit(0);
        }
        char path[32];
        snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
        assert_status(kn_scene_load_file(world, path, NULL), KN_ERROR_FORMAT);
        assert_mentions(kn_world_last_error(world), causes[i]);
        close(ends[0]);
        close(ends[1]);
        assert_int_equal(waitpid(writer, NULL, 0), writer);
    }
}

// Each ends in a syntax error, which only a parser would come to.
WORLD_TEST(large_json_of_another_kind_is_refused_without_being_parsed) {
    static char text[200000];
    const char *const beginnings[] = { "[", "{\"type\": \"FeatureCollection\", \"features\": [" };
    for (int i = 0; i < COUNT_OF(beginnings); i++) {
        size_t size = (size_t)sprintf(text, "%s", beginnings[i]);
        while (size + 16 < sizeof text)
            size += (size_t)sprintf(text + size, "[1, 2],");
        assert_status(kn_scene_load(world, text, size, NULL, NULL), KN_ERROR_FORMAT);
        assert_mentions(kn_world_last_error(world), "this is not a kaname scene");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ART_TEST_ENTRY(a_buffer_is_read_only_if_it_is_evidently_one),
        ART_TEST_ENTRY(a_game_in_a_hidden_folder_reads_its_own_buffers),
        ART_TEST_ENTRY(a_file_that_is_no_scene_is_refused_without_being_read_to_its_end),
        ART_TEST_ENTRY(large_json_of_another_kind_is_refused_without_being_parsed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
