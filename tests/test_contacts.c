// The direct test of two entities, and their contact.
#include "scenery.h"

static kn_contact2 contact_of(kn_world *world, kn_entity a, kn_entity b) {
    kn_contact2 contact, reverse;
    assert_ok(kn_entities_contact2(world, a, b, &contact));
    assert_ok(kn_entities_contact2(world, b, a, &reverse));
    assert_near2(reverse.normal, -contact.normal.x, -contact.normal.y, 0);
    assert_near2(reverse.point, contact.point.x, contact.point.y, 0);
    assert_near(reverse.depth, contact.depth, 0);
    assert_memory_equal(&reverse.part, &contact.other_part, sizeof contact.part);
    assert_memory_equal(&reverse.other_part, &contact.part, sizeof contact.part);
    return contact;
}

WORLD_TEST(the_normal_points_from_the_second_to_the_first) {
    kn_entity big = make_circle(world, 0, 0, 8), small = make_circle(world, 6, 8, 4);
    kn_contact2 contact = contact_of(world, small, big);
    assert_near2(contact.normal, 0.6f, 0.8f, 1e-6);
    assert_near(contact.depth, 2, 1e-6);
    assert_near2(contact.point, 4.2f, 5.6f, 1e-5);
    assert_ok(kn_entity_translate2(
        world, small, (kn_vec2){ contact.normal.x * contact.depth, contact.normal.y * contact.depth }));
    assert_false(kn_entities_overlap(world, small, big));

    assert_ok(kn_entity_set_position2(world, small, (kn_vec2){ 0, -20 }));
    contact = contact_of(world, small, big);
    assert_near2(contact.normal, 0, -1, 1e-6);
    assert_near(contact.depth, -8, 1e-6);
    assert_near2(contact.point, 0, -12, 1e-5);
}

WORLD_TEST(the_way_out_of_a_seam_clears_both_parts) {
    static const kn_shape slabs[] = { { .size = { 16, 16 }, .offset = { -8, 8 } },
                                      { .size = { 16, 16 }, .offset = { 8, 8 } } };
    kn_entity floor = place2(world, "", 0, 0, (kn_collider_def){ .shapes = slabs, .shape_count = 2 });
    kn_contact2 contact = contact_of(world, make_rect(world, 4, -2, 10, 10), floor);
    assert_near2(contact.normal, 0, -1, 1e-6);
    assert_near(contact.depth, 3, 1e-5);
    assert_part(contact.part, 0, 0, 0, 0);
    assert_part(contact.other_part, 1, 0, 0, 0);
}

static void log_contact(kn_world *world, const kn_event *event, void *context) {
    kn_contact3 contact;
    kn_status status = kn_event_contact3(world, event, &contact);
    if (status == KN_OK) {
        log_note(context, "%s z %+.0f by %.3f at %.3f", kn_entity_name(world, event->self),
                 (double)contact.normal.z, (double)contact.depth, (double)contact.point.z);
    } else {
        log_note(context, "%s", kn_status_name(status));
    }
}

WORLD_TEST(each_side_of_an_event_gets_its_own_way_out) {
    event_log log = { "" };
    place2(world, "box", 0, 0, (kn_collider_def){ KN_SHAPE_BOX, .size = { 10, 10, 10 } });
    kn_entity ball =
        place3(world, "ball", (kn_vec3){ 0, 0, 6 }, (kn_collider_def){ KN_SHAPE_SPHERE, .radius = 2 });
    kn_world_on(world, KN_EVENT_ENTER, log_contact, &log);
    kn_world_on(world, KN_EVENT_EXIT, log_contact, &log);
    assert_step_logs(world, &log, "box z -1 by 1.000 at 4.500, ball z +1 by 1.000 at 4.500");
    assert_ok(kn_entity_set_position3(world, ball, (kn_vec3){ 0, 0, 9 }));
    assert_step_logs(world, &log, "box z -1 by -2.000 at 6.000, ball z +1 by -2.000 at 6.000");

    assert_ok(
        kn_collider_set(world, ball, &(kn_collider_def){ KN_SHAPE_SPHERE, .radius = 2, .swept = true }));
    assert_ok(kn_entity_set_position3(world, ball, (kn_vec3){ 0, 0, -4 }));
    assert_step_logs(world, &log, "box z -1 by 0.000 at 5.000, ball z +1 by 0.000 at 5.000");
    kn_entity_destroy(world, ball);
    assert_step_logs(world, &log, "KN_ERROR_STALE");
}

WORLD_TEST(the_direct_test_looks_past_filters_layers_and_switches) {
    kn_entity a = make_block(world, "", 0, &(kn_collider_def){ .only = 1, .is_static = true });
    kn_entity b = make_block(world, "", 7, &(kn_collider_def){ .owner = a, .is_static = true });
    assert_ok(kn_entity_set_parent(
        world, b, kn_entity_create(world, &(kn_entity_def){ .disabled = true, .collision_layer = true })));
    assert_true(kn_entities_overlap(world, a, b));
    assert_near(contact_of(world, a, b).depth, 3, 1e-6);
}

WORLD_TEST(a_contact_needs_two_colliders_with_some_substance) {
    const kn_tile_kind kind = { &(const kn_shape){ .solid = true }, 1 };
    kn_entity ball = make_circle(world, 0, 0, 5), flat = make_circle(world, 0, 0, 5);
    assert_ok(kn_entity_set_scale2(world, flat, (kn_vec2){ 1, 0 }));
    const struct {
        kn_entity other;
        kn_status status;
    } rows[] = {
        { kn_entity_null, KN_ERROR_STALE },
        { ball, KN_ERROR_ARGUMENT },
        { make_named(world, "", kn_entity_null), KN_ERROR_MISSING },
        { place2(world, "", 0, 0, (kn_collider_def){ KN_SHAPE_SPHERE, .radius = 1 }), KN_ERROR_MISSING },
        { flat, KN_ERROR_SINGULAR },
        { place2(world, "", 0, 0, (kn_collider_def){ .shape = KN_SHAPE_RECT }), KN_ERROR_SINGULAR },
        { place2(world, "", 0, 0,
                 (kn_collider_def){ .grid = &(kn_tile_grid){ 2, 2, { 8, 8 }, &kind, 1, NULL } }),
          KN_ERROR_SINGULAR },
    };
    kn_contact2 contact = { .depth = 77 };
    for (int i = 0; i < COUNT_OF(rows); i++) {
        assert_status(kn_entities_contact2(world, ball, rows[i].other, &contact), rows[i].status);
        assert_status(kn_entities_contact2(world, rows[i].other, ball, &contact), rows[i].status);
        assert_false(kn_entities_overlap(world, ball, rows[i].other));
        assert_int_equal(fixture->errors, 2 * i + 2);
    }
    assert_near(contact.depth, 77, 0);
    kn_entity other = make_circle(world, 1, 0, 1);
    assert_status(kn_entities_contact3(world, ball, other, &(kn_contact3){ .depth = 0 }), KN_ERROR_MISSING);
    assert_status(kn_entities_contact2(world, ball, other, NULL), KN_ERROR_ARGUMENT);
    assert_status(kn_entities_contact2(NULL, ball, other, &contact), KN_ERROR_ARGUMENT);
    assert_status(kn_event_contact2(world, NULL, &contact), KN_ERROR_ARGUMENT);
    assert_false(kn_entities_overlap(NULL, ball, other));
}

static void note_depth(kn_world *world, const kn_event *event, void *context) {
    kn_contact2 contact;
    assert_ok(kn_event_contact2(world, event, &contact));
    *(float *)context = contact.depth;
}

WORLD_TEST(a_swept_collider_that_is_run_into_has_the_real_depth) {
    kn_entity still = kn_entity_create(world, NULL);
    assert_ok(kn_collider_add(world, still, &(kn_collider_def){ .size = { 10, 10 }, .swept = true }));
    make_rect(world, 7, 0, 10, 10);
    float depth = 0;
    kn_entity_on(world, still, KN_EVENT_ENTER, note_depth, &depth);
    assert_ok(kn_world_step(world, STEP));
    assert_near(depth, 3, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_swept_collider_that_is_run_into_has_the_real_depth),
        WORLD_TEST_ENTRY(the_normal_points_from_the_second_to_the_first),
        WORLD_TEST_ENTRY(the_way_out_of_a_seam_clears_both_parts),
        WORLD_TEST_ENTRY(each_side_of_an_event_gets_its_own_way_out),
        WORLD_TEST_ENTRY(the_direct_test_looks_past_filters_layers_and_switches),
        WORLD_TEST_ENTRY(a_contact_needs_two_colliders_with_some_substance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
