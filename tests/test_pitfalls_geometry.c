// Faults of collision geometry that other engines are known for.
#include "scenery.h"

WORLD_TEST(a_query_follows_each_move_with_no_step_between) {
    kn_entity blast = make_circle(world, 0, 0, 30), found[4];
    make_block(world, "near", 100, NULL);
    make_block(world, "far", 300, NULL);
    move_to(world, blast, 100);
    assert_names(world, found, kn_query_entity(world, blast, found, 4), "near");
    move_to(world, blast, 300);
    assert_names(world, found, kn_query_entity(world, blast, found, 4), "far");
}

WORLD_TEST(a_swept_player_that_respawns_enters_nothing_on_the_way) {
    for (int enables_first = 0; enables_first < 2; enables_first++) {
        assert_ok(kn_world_reset(world));
        event_log log = { "" };
        kn_entity player = make_block(world, "player", 200, &(kn_collider_def){ .swept = true });
        make_block(world, "spikes", 200, NULL);
        make_block(world, "coin", 100, NULL);
        log_crossings(world, player, &log);
        assert_step_logs(world, &log, "enter player spikes");
        assert_ok(kn_entity_set_enabled(world, player, false));
        for (int i = 0; i < 30; i++)
            assert_step_logs(world, &log, i ? "" : "exit player spikes disabled");
        if (enables_first) assert_ok(kn_entity_set_enabled(world, player, true));
        assert_ok(kn_entity_teleport2(world, player, kn_vec2_zero));
        assert_ok(kn_entity_set_enabled(world, player, true));
        assert_step_logs(world, &log, "");
        move_to(world, player, 150);
        assert_step_logs(world, &log, "enter player coin, exit player coin parted");
    }
}

WORLD_TEST(a_point_query_meets_a_collider_where_its_parents_put_it) {
    kn_entity parent = kn_entity_create(world, &(kn_entity_def){ .position = { 100, 100 } });
    assert_ok(kn_entity_set_angle(world, parent, 1.57079632679f));
    assert_ok(kn_entity_set_scale2(world, parent, (kn_vec2){ 2, 2 }));
    assert_ok(kn_entity_set_parent(world, make_rect(world, 20, 0, 10, 4), parent));
    static const float probes[][3] = { { 100, 148, 1 },     { 20, 0, 0 },    { 108, 140, 0 },
                                       { 96, 130, 1 },      { 104, 150, 1 }, { 95.999f, 140, 0 },
                                       { 100, 150.001f, 0 } };
    for (int i = 0; i < COUNT_OF(probes); i++)
        assert_int_equal(count_at(world, probes[i][0], probes[i][1]), (int)probes[i][2]);
}

WORLD_TEST(a_stretched_circle_has_the_depths_of_an_ellipse) {
    kn_entity ellipse = make_circle(world, 0, 0, 10);
    assert_ok(kn_entity_set_scale2(world, ellipse, (kn_vec2){ 4, 1 }));
    static const float probes[][3] = { { 0, 18, -3 }, { 44, 0, 1 }, { 30, 14, -2.138f } };
    for (int i = 0; i < COUNT_OF(probes); i++) {
        kn_entity probe = make_circle(world, probes[i][0], probes[i][1], 5);
        kn_contact2 contact;
        assert_ok(kn_entities_contact2(world, probe, ellipse, &contact));
        assert_near(contact.depth, probes[i][2], 1e-3);
        assert_int_equal(kn_entities_overlap(world, probe, ellipse), probes[i][2] > 0);
    }
}

WORLD_TEST(a_mirrored_polygon_pushes_outwards_in_either_winding) {
    static const kn_vec2 windings[][3] = { { { 0, 0 }, { 10, 0 }, { 0, 10 } },
                                           { { 0, 10 }, { 10, 0 }, { 0, 0 } } };
    for (int i = 0; i < COUNT_OF(windings); i++) {
        assert_ok(kn_world_reset(world));
        kn_entity triangle =
            place2(world, "", 0, 0, (kn_collider_def){ KN_SHAPE_POLYGON, POINTS2(windings[i]) });
        assert_ok(kn_entity_set_scale2(world, triangle, (kn_vec2){ -1, 1 }));
        assert_int_equal(count_at(world, -2, 2), 1);
        assert_int_equal(count_at(world, 2, 2), 0);

        kn_entity circle = make_circle(world, 0.5f, 4, 1);
        kn_contact2 contact;
        assert_ok(kn_entities_contact2(world, circle, triangle, &contact));
        assert_near2(contact.normal, 1, 0, 1e-6);
        assert_near(contact.depth, 0.5, 1e-6);
        assert_ok(kn_entities_contact2(world, triangle, circle, &contact));
        assert_near2(contact.normal, -1, 0, 1e-6);
        assert_near(contact.depth, 0.5, 1e-6);
    }
}

WORLD_TEST(every_call_agrees_that_touching_is_not_overlapping) {
    static const kn_vec2 corners[] = { { 0, 0 }, { 32, 0 }, { 32, 32 }, { 0, 32 } };
    static const kn_collider_def squares[] = { { .size = { 32, 32 }, .offset = { 16, 16 } },
                                               { KN_SHAPE_POLYGON, POINTS2(corners) } };
    static const kn_vec2 places[] = { { 32, 0 }, { 32, 32 }, { 31.9f, 0 } };
    for (int i = 0; i < 4 * COUNT_OF(places); i++) {
        assert_ok(kn_world_reset(world));
        kn_vec2 at = places[i / 4];
        bool overlaps = at.x < 32;
        kn_entity a = place2(world, "a", 0, 0, squares[i % 2]),
                  b = place2(world, "b", at.x, at.y, squares[i / 2 % 2]);
        kn_contact2 contact;
        assert_ok(kn_entities_contact2(world, a, b, &contact));
        assert_near(contact.depth, 32 - at.x, 1e-6);
        assert_int_equal(contact.depth > 0, overlaps);
        assert_int_equal(kn_entities_overlap(world, a, b), overlaps);
        assert_int_equal(kn_query_entity(world, a, NULL, 0), overlaps);
        assert_int_equal(kn_entities_explain(world, a, b, NULL, 0),
                         overlaps ? KN_VERDICT_COLLIDING : KN_VERDICT_APART);

        event_log log = { "" };
        log_crossings(world, a, &log);
        for (int step = 0; step < 600; step++) {
            if (step % 100 < 50) assert_ok(kn_entity_set_position2(world, b, at));
            assert_step_logs(world, &log, overlaps && !step ? "enter a b" : "");
            assert_int_equal(kn_world_pairs(world, KN_EVENT_HIT).count, overlaps);
        }
    }
}

static void log_fraction(kn_world *world, const kn_event *event, void *context) {
    log_note(context, "%s at %.5f", kn_entity_name(world, event->other), (double)event->impact.fraction);
}

WORLD_TEST(a_fast_swept_bullet_enters_and_exits_each_thin_trigger_in_order) {
    place2(world, "far", 80, 0, (kn_collider_def){ .size = { 2, 20 } });
    place2(world, "near", 50, 0, (kn_collider_def){ .size = { 2, 20 } });
    kn_entity bullet =
        place2(world, "bullet", 0, 0, (kn_collider_def){ KN_SHAPE_CIRCLE, .radius = 1, .swept = true });
    event_log log = { "" };
    kn_entity_on(world, bullet, KN_EVENT_ENTER, log_fraction, &log);
    kn_entity_on(world, bullet, KN_EVENT_EXIT, log_event, &log);
    move_to(world, bullet, 100);
    assert_step_logs(world, &log,
                     "near at 0.48000, far at 0.78000, exit bullet far parted, exit bullet near parted");
    assert_step_logs(world, &log, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_query_follows_each_move_with_no_step_between),
        WORLD_TEST_ENTRY(a_swept_player_that_respawns_enters_nothing_on_the_way),
        WORLD_TEST_ENTRY(a_point_query_meets_a_collider_where_its_parents_put_it),
        WORLD_TEST_ENTRY(a_stretched_circle_has_the_depths_of_an_ellipse),
        WORLD_TEST_ENTRY(a_mirrored_polygon_pushes_outwards_in_either_winding),
        WORLD_TEST_ENTRY(every_call_agrees_that_touching_is_not_overlapping),
        WORLD_TEST_ENTRY(a_fast_swept_bullet_enters_and_exits_each_thin_trigger_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
