// Why two entities do not collide, in words.
#include "scenery.h"

static void check_words(kn_world *world, kn_entity a, kn_entity b, kn_verdict verdict, const char *words) {
    char text[200];
    kn_verdict got = kn_entities_explain(world, a, b, text, sizeof text);
    assert_string_equal(text, words);
    assert_int_equal(got, verdict);
    assert_int_equal(kn_entities_explain(world, b, a, NULL, 99), verdict);
}

WORLD_TEST(the_first_cause_is_given_as_each_is_mended) {
    kn_entity room = kn_entity_create(
        world, &(kn_entity_def){ .name = "room", .disabled = true, .collision_layer = true });
    kn_entity a = make_block(world, "a", 0, &(kn_collider_def){ .groups = KN_GROUP(63), .is_static = true });
    kn_entity b = kn_entity_create(
        world, &(kn_entity_def){ .name = "b", .parent = room, .position = { 12.5f }, .disabled = true });
    check_words(world, kn_entity_null, kn_entity_null, KN_VERDICT_DEAD,
                "The first entity is null, or was destroyed.");
    check_words(world, b, b, KN_VERDICT_SAME_ENTITY, "\"b\" does not collide with itself.");
    check_words(world, a, b, KN_VERDICT_NO_COLLIDER, "\"b\" has no collider.");

    kn_collider_def def = { KN_SHAPE_SPHERE, .ignores = KN_GROUP(63), .only = KN_GROUP(4), .owner = a,
                            .is_static = true };
    assert_ok(kn_collider_add(world, b, &def));
    check_words(world, a, b, KN_VERDICT_DISABLED, "\"b\" is disabled.");
    assert_ok(kn_entity_set_enabled(world, b, true));
    check_words(world, a, b, KN_VERDICT_DISABLED, "\"b\" is disabled, since its ancestor \"room\" is.");
    assert_ok(kn_entity_set_enabled(world, room, true));
    check_words(world, a, b, KN_VERDICT_FLATTENED,
                "The collider of \"b\" has no size: neither it nor its entity was given one.");
    def.radius = 5;
    assert_ok(kn_collider_set(world, b, &def));
    check_words(world, a, b, KN_VERDICT_OTHER_DIMENSION, "\"b\" has a 3D collider, and \"a\" a 2D one.");
    def.shape = KN_SHAPE_CIRCLE;
    assert_ok(kn_collider_set(world, b, &def));
    check_words(world, a, b, KN_VERDICT_OTHER_LAYER,
                "\"b\" is in the collision layer \"room\", and \"a\" is in the world's.");
    assert_ok(kn_entity_set_parent(
        world, a, kn_entity_create(world, &(kn_entity_def){ .name = "hall", .collision_layer = true })));
    check_words(world, a, b, KN_VERDICT_OTHER_LAYER,
                "\"a\" is in the collision layer \"hall\", and \"b\" is in another, \"room\".");
    assert_ok(kn_entity_set_parent(world, a, room));
    check_words(world, a, b, KN_VERDICT_FILTERED, "\"b\" ignores group 63, which \"a\" is in.");
    def.ignores = 0;
    assert_ok(kn_collider_set(world, b, &def));
    check_words(world, a, b, KN_VERDICT_FILTERED,
                "\"b\" meets only certain groups, such as 4, and \"a\" is in none of them.");
    def.only = 0;
    assert_ok(kn_collider_set(world, b, &def));
    check_words(world, a, b, KN_VERDICT_FILTERED, "\"a\" is the owner of \"b\".");
    check_words(world, b, place2(world, "c", 0, 0, def), KN_VERDICT_OTHER_LAYER,
                "\"b\" is in the collision layer \"room\", and \"c\" is in the world's.");
    assert_ok(kn_entity_set_collision_layer(world, room, false));
    check_words(world, b, kn_world_find_name(world, "c"), KN_VERDICT_FILTERED,
                "\"b\" and \"c\" have the same owner.");
    def.owner = kn_entity_null;
    assert_ok(kn_collider_set(world, b, &def));
    check_words(world, a, b, KN_VERDICT_BOTH_STATIC, "\"a\" and \"b\" are both static.");
    assert_ok(kn_collider_set(world, a, NULL));
    check_words(world, a, b, KN_VERDICT_APART, "\"a\" and \"b\" are apart by 2.5.");
    move_to(world, b, 10);
    check_words(world, a, b, KN_VERDICT_APART, "\"a\" and \"b\" only touch, which is not an overlap.");
    move_to(world, b, 8.75f);
    check_words(world, a, b, KN_VERDICT_COLLIDING, "\"a\" and \"b\" do collide: they overlap by 1.25.");
    kn_entity_destroy(world, b);
    check_words(world, a, b, KN_VERDICT_DEAD, "The second entity is null, or was destroyed.");
    assert_int_equal(kn_entities_explain(NULL, a, a, NULL, 0), KN_VERDICT_DEAD);
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(a_collider_out_of_play_is_told_from_one_with_no_size) {
    static const char flat[] =
        "The collider of \"b\" is flattened by its world matrix, as by a scale of 0 on it or above it.",
                      far[] = "The collider of \"b\" reaches beyond 1e15.";
    static const struct {
        float x;
        kn_vec2 scale;
        const char *words;
    } rows[] = { { 0, { 0, 1 }, flat },
                 { 2e15f, { 1, 1 }, far },
                 { 0, { 1e10f, 1e10f }, far },
                 { 0, { 1e30f, 1e30f }, far } };
    kn_entity a = make_block(world, "a", 0, NULL), b = make_block(world, "b", 0, NULL),
              parent = make_named(world, "", kn_entity_null);
    assert_ok(kn_entity_set_parent(world, b, parent));
    for (int i = 0; i < COUNT_OF(rows); i++) {
        move_to(world, b, rows[i].x);
        assert_ok(kn_entity_set_scale2(world, b, rows[i].scale));
        assert_ok(kn_entity_set_scale2(world, parent, rows[i].scale));
        check_words(world, a, b, KN_VERDICT_FLATTENED, rows[i].words);
    }
}

WORLD_TEST(an_empty_grid_is_named_before_the_filters) {
    const kn_tile_kind kind = { &(const kn_shape){ .solid = true }, 1 };
    kn_tile_grid grid = { 50, 50, { 8, 8 }, &kind, 1, NULL };
    kn_entity a = make_block(world, "a", 0, &(kn_collider_def){ .is_static = true });
    kn_entity b = place2(world, "b", 0, 0, (kn_collider_def){ .grid = &grid, .is_static = true });
    check_words(world, a, b, KN_VERDICT_FLATTENED, "The collider of \"b\" is a grid with no tiles.");
    assert_ok(kn_collider_set_tile(world, b, 49, 49, 1));
    check_words(world, a, b, KN_VERDICT_BOTH_STATIC, "\"a\" and \"b\" are both static.");
}

WORLD_TEST(a_short_buffer_is_cut_between_characters) {
    kn_entity pin = make_named(world, "\xE8\xA6\x81\xC3\xA9", kn_entity_null);
    static const size_t lengths[] = { 0, 1, 1, 1, 4, 4, 6, 7 };
    for (size_t size = 0; size <= COUNT_OF(lengths); size++) {
        char text[16];
        memset(text, '#', sizeof text);
        assert_int_equal(kn_entities_explain(world, pin, pin, text, size), KN_VERDICT_SAME_ENTITY);
        assert_int_equal(text[size], '#');
        if (!size) continue;
        assert_int_equal(strlen(text), lengths[size - 1]);
        assert_memory_equal(text, "\"\xE8\xA6\x81\xC3\xA9\"", lengths[size - 1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(the_first_cause_is_given_as_each_is_mended),
        WORLD_TEST_ENTRY(a_collider_out_of_play_is_told_from_one_with_no_size),
        WORLD_TEST_ENTRY(an_empty_grid_is_named_before_the_filters),
        WORLD_TEST_ENTRY(a_short_buffer_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
