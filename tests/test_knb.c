// The bytes of a .knb: that they stay the same, and what becomes of damaged ones.
#include "motley.h"
#include "saving.h"

#include <stdio.h>

#define SAMPLE KN_SOURCE_DIR "/tests/fuzz/seeds/knb/small.knb"

enum {
    HEADER = 20
};

static void make_small(kn_world *world) {
    const kn_color pixels[] = { { 1, 2, 3, 4 }, { 1, 2, 3, 4 }, { 255, 0, 0, 255 }, { 0, 255, 0, 255 } };
    kn_asset image = kn_image_create(world, &(kn_image_def){ "dots", 2, 2, .pixels = pixels });
    kn_entity hero = make_block(world, "勇者", -0.1f, &(kn_collider_def){ .groups = KN_GROUP(63) });
    assert_ok(kn_sprite_add(world, hero, &(kn_sprite_def){ .image = image }));
    assert_ok(kn_entity_set_angle(world, hero, 0.5f));
    assert_ok(kn_entity_set_z_index(world, hero, -300));
    assert_ok(kn_asset_release(world, image));
    make_block(world, "ramp", 0,
               &(kn_collider_def){ KN_SHAPE_POLYGON, .points2 = (kn_vec2[]){ { 0, 0 }, { 9, 0 }, { 0, 9 } },
                                   .point_count = 3, .solid = true });
    assert_ok(kn_world_step(world, STEP));
}

static uint32_t crc_of(const unsigned char *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * size; bit++)
        crc = crc >> 1 ^ ((crc ^ (uint32_t)bytes[bit / 8] >> bit % 8) & 1 ? 0xEDB88320U : 0);
    return ~crc;
}

// With a header that vouches for the body.
static kn_status load_body(kn_world *world, const char *body, size_t size) {
    unsigned char file[256] = "\x89KNB\r\n\x1A\n\1";
    memcpy(file + HEADER, body, size);
    file[12] = (unsigned char)(HEADER + size);
    for (int i = 0; i < 4; i++)
        file[16 + i] = (unsigned char)(crc_of(file + HEADER, size) >> 8 * i);
    return kn_knb_instantiate(world, file, HEADER + size, "a.knb", NULL);
}

// A change to these bytes must come with a new version, or with keys that an old reader can skip.
WORLD_TEST(a_small_scene_has_the_bytes_that_it_always_had) {
    unsigned char bytes[1024];
    FILE *file = fopen(SAMPLE, "rb");
    assert_non_null(file);
    kn_saved_scene kept = { .bytes = bytes, .size = fread(bytes, 1, sizeof bytes, file) };
    fclose(file);
    assert_int_equal(crc_of(bytes, kept.size), 0xB1193E45);
    make_small(world);
    kn_saved_scene saved = save_as(world, AS_KNB, &(kn_save_def){ .as_level = true });
    assert_int_equal(saved.size, kept.size);
    assert_int_equal(crc_of(saved.bytes, saved.size),
                     0x98A1D6E6); // Release 0.1.0 gave some keys in another order.

    assert_ok(kn_world_reset(world));
    assert_done(world, kn_knb_load_file(world, SAMPLE, NULL));
    assert_saves_as(world, AS_KNB, saved);
    kn_saved_scene_release(&saved);
    kn_entity hero = kn_world_find_name(world, "勇者");
    assert_near(kn_entity_angle(world, hero), 0.5, 0);
    assert_color(kn_image_get(world, kn_sprite_get(world, hero).image).pixels[1], 0x01020304);
}

WORLD_TEST(every_truncation_and_every_flipped_byte_is_told_for_what_it_is) {
    make_small(world);
    kn_saved_scene saved = save_as(world, AS_KNB, NULL);
    for (size_t size = 1; size < saved.size; size++) {
        void *cut = memcpy(test_malloc(size), saved.bytes, size);
        assert_status((size % 2 ? kn_knb_load : kn_scene_load)(world, cut, size, "a.knb", NULL),
                      KN_ERROR_FORMAT);
        assert_mentions(kn_world_last_error(world), "a.knb: the file is cut short");
        test_free(cut);
    }
    unsigned char *bytes = saved.bytes;
    for (size_t at = 0; at < saved.size; at++) {
        bytes[at] ^= 0xFF;
        assert_status(kn_knb_load(world, bytes, saved.size, NULL, NULL), KN_ERROR_FORMAT);
        const char *words = at < 4    ? "this is not a .knb"
                            : at < 8  ? "copied as text"
                            : at < 12 ? "and this kaname reads up to 1; upgrade it"
                                      : "copy it again";
        assert_mentions(kn_world_last_error(world), at < 16 ? words : "its checksum does not match");
        bytes[at] ^= 0xFF;
    }
    assert_saves_as(world, AS_KNB, saved);
    kn_saved_scene_release(&saved);
}

#define BODY(text) text, sizeof(text) - 1
#define BEGINNING "\12\4\0kaname\0\2"

WORLD_TEST(a_body_that_was_written_by_hand_is_read_as_the_manual_says) {
    assert_done(
        world,
        load_body(world,
                  BODY(BEGINNING
                       "\11\0entities\0"
                       "\12\7\0name\0\1\11\0position\0\5\0\0\xC0\x3F\4\3\0\14\0novel\0\3\0\x82\7\0\0\0\0"
                       "\0\0")));
    assert_near2(kn_entity_position2(world, kn_world_find_name(world, "kaname")), 1.5f, -2, 0);
}

WORLD_TEST(a_malformed_body_is_refused_before_it_can_claim_memory) {
    static const struct {
        const char *body;
        size_t size;
        const char *words;
    } cases[] = {
        { BODY(BEGINNING), "byte 31: the .knb is malformed: a value runs past its end" },
        { BODY(BEGINNING "\0\0"), "there is more after the scene" },
        { BODY(BEGINNING "\16\1\0"), "no value begins like this" },
        { BODY(BEGINNING "\1\2\0"), "a text is not in the string table" },
        { BODY(BEGINNING "\1\0\xFF\0\0"), "a text is not UTF-8" },
        { BODY(BEGINNING "\10\1\xFF\xFF\xFF\xFF\7\0"), "a value runs past its end" },
        { BODY(BEGINNING "\4\1\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\1\0"), "a number is too long" },
        { BODY(BEGINNING "\15\1\x80\x80\1\x80\x80\1\xFF\0\0\0\0\0"),
          "a table has more cells than the file could hold" },
        { BODY(BEGINNING "\14\1\2\0\x82\0\0\0\0\0"), "a run is longer than its table" },
        { BODY("\11\0"), "this is not a kaname scene" },
        { BODY(BEGINNING "\11\0entities\0\12\5\0degrees\0\0\0\xC0\x7F\0\0\0"),
          "\"degrees\" must be small enough" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_status(load_body(world, cases[i].body, cases[i].size), KN_ERROR_FORMAT);
        assert_mentions(kn_world_last_error(world), cases[i].words);
    }
}

static kn_status load_failing(test_world *fixture, kn_saved_scene saved, long spare) {
    fixture->failing_from = fixture->allocations + spare;
    kn_status status = kn_knb_load(fixture->world, saved.bytes, saved.size, NULL, NULL);
    fixture->failing_from = 0;
    return status;
}

// A new world each time, since one that has failed keeps the room that it found.
TEST(a_load_that_runs_out_of_memory_anywhere_leaves_the_old_world) {
    test_world source;
    motley_play(test_world_open(&source, KN_SIMD_BEST), 5, 40);
    kn_saved_scene saved = save_as(source.world, AS_KNB, NULL);
    long spare = 0;
    for (kn_status status = KN_ERROR_MEMORY; status != KN_OK;) {
        test_world fixture;
        kn_world *world = test_world_open(&fixture, KN_SIMD_BEST);
        motley_register(world);
        make_small(world);
        kn_saved_scene before = save_as(world, AS_KNB, NULL);
        status = load_failing(&fixture, saved, ++spare);
        if (status != KN_OK) assert_status(status, KN_ERROR_MEMORY);
        assert_int_equal(fixture.errors, status != KN_OK);
        assert_saves_as(world, AS_KNB, status == KN_OK ? saved : before);
        assert_ok(kn_world_step(world, STEP));
        kn_saved_scene_release(&before);
        test_world_close(&fixture);
    }
    assert_true(spare > 50);
    kn_saved_scene_release(&saved);
    test_world_close(&source);
}

WORLD_TEST(a_save_that_runs_out_of_memory_anywhere_gives_nothing) {
    motley_play(world, 5, 40);
    for (syntax each = AS_JSON; each <= AS_KNB; each++) {
        kn_saved_scene saved = { 0 };
        for (long spare = 1; !saved.bytes; spare++) {
            fixture->failing_from = fixture->allocations + spare;
            kn_status status = (each == AS_KNB ? kn_knb_save : kn_scene_save_json)(world, &saved, NULL, NULL);
            fixture->failing_from = 0;
            assert_status(status, saved.bytes ? KN_OK : KN_ERROR_MEMORY);
        }
        assert_saves_as(world, each, saved);
        kn_saved_scene_release(&saved);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_small_scene_has_the_bytes_that_it_always_had),
        WORLD_TEST_ENTRY(every_truncation_and_every_flipped_byte_is_told_for_what_it_is),
        WORLD_TEST_ENTRY(a_body_that_was_written_by_hand_is_read_as_the_manual_says),
        WORLD_TEST_ENTRY(a_malformed_body_is_refused_before_it_can_claim_memory),
        cmocka_unit_test(a_load_that_runs_out_of_memory_anywhere_leaves_the_old_world),
        WORLD_TEST_ENTRY(a_save_that_runs_out_of_memory_anywhere_gives_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
