// Tags, pause, tweens, timers and emitters, as a person writes them in a scene.
#include "imports.h"
#undef assert_refused
#include "saving.h"

#include <stdio.h>

#define SCENE(entities) "{'kaname': 1, 'entities': [" entities "]}"

typedef struct lamp {
    float glow;
    kn_color hue;
    kn_tween flicker;
    bool is_lit;
} lamp;

static kn_component register_lamp(kn_world *world) {
    static const kn_field fields[] = { KN_FIELD(lamp, glow, KN_FIELD_FLOAT),
                                       KN_FIELD(lamp, hue, KN_FIELD_COLOR),
                                       KN_FIELD(lamp, flicker, KN_FIELD_TWEEN),
                                       KN_FIELD(lamp, is_lit, KN_FIELD_BOOL) };
    return kn_component_register(
        world, &(kn_component_def){ "lamp", sizeof(lamp), fields, .field_count = COUNT_OF(fields) });
}

static kn_entity make(kn_world *world, const char *entities) {
import it = {.world = world };
    assert_imported(&it, import_json(&it, SCENE("%s"), entities));
    assert_string_equal(it.warnings, "");
    return it.root;
}

WORLD_TEST(tags_pause_and_time_scale_are_read) {
    kn_entity slow =
        make(world, "{'tags': ['foe', 'boss', 'foe'], 'time_scale': 0.5, 'children': ["
                    "{'velocity': [8, 0]}, {'paused': true, 'tags': ['foe'], 'velocity': [8, 0]}]}");
    assert_string_equal(kn_entity_tag(world, slow, 0), "boss");
    assert_int_equal(kn_world_tagged_count(world, "foe"), 2);
    assert_ok(kn_world_step(world, 1));
    assert_near2(kn_entity_position2(world, kn_entity_first_child(world, slow)), 4, 0, 0);
    assert_near2(kn_entity_position2(world, kn_entity_last_child(world, slow)), 0, 0, 0);
}

WORLD_TEST(a_tween_begins_from_what_the_whole_entity_is) {
    kn_component type = register_lamp(world);
    kn_entity it = make(
        world, "{'tweens': [{'what': 'x', 'from': -10, 'duration': 2, 'easing': 'in_quad'}, {'moves': ["
               "{'what': 'degrees', 'by': 180, 'duration': 2}, {'what': 'scale', 'to': 3, 'duration': 2, "
               "'with_previous': true},"
               "{'what': 'zoom', 'to': 4, 'duration': 2, 'with_previous': true}]},"
               "{'id': 7, 'what': 'field', 'component': 'lamp', 'field': 'glow', 'to': 9, 'duration': 2},"
               "{'what': 'field', 'component': 'lamp', 'field': 'hue', 'to': '#f80'}],"
               "'position': [30, 5], 'camera2': {'zoom': 2}, 'components': {'lamp': {'glow': 1, "
               "'flicker': {'tween': 7}}}}");
    assert_near2(kn_entity_position2(world, it), -10, 5, 0);
    assert_ok(kn_world_step(world, 1));
    assert_near2(kn_entity_position2(world, it), 0, 5, 0);
    assert_near(kn_entity_euler(world, it).z, KN_PI / 2, 1e-6);
    assert_near3(kn_entity_scale3(world, it), 2, 2, 2, 0);
    assert_near(kn_camera2_get(world, it).zoom, 3, 0);
    const lamp *data = kn_component_get(world, it, type);
    assert_color(data->hue, 0xFF8800FF);
    assert_ok(kn_tween_cancel(world, data->flicker));
    assert_ok(kn_world_step(world, 1));
    assert_near(data->glow, 5, 0);
    assert_near2(kn_entity_position2(world, it), 30, 5, 0);
}

WORLD_TEST(a_path_goes_there_and_back_for_ever) {
    kn_entity it =
        make(world, "{'position': [1, 1], 'tweens': [{'what': 'path', 'by': [[0, 0], [4, 0], [4, 0, 4]],"
                    "'duration': 2, 'yoyo': true, 'repeats': 'forever'}]}");
    assert_ok(kn_world_step(world, 42.5f));
    assert_near3(kn_entity_position3(world, it), 5, 1, 2, 1e-5);
}

WORLD_TEST(timers_emit_events_by_name) {
    make(world, "{'name': 'bomb', 'tweens': [{'every': 1, 'event': 'tick'}, {'after': 1.5}, {'after': 2.5, "
                "'destroys': true},"
                "{'moves': [{'duration': 0.5, 'event': 'fizz'}], 'repeats': 1}]}");
    event_log log = { "" };
    const kn_event_type types[] = { kn_event_register(world, "tick"), kn_event_register(world, "fizz"),
                                    KN_EVENT_TIMER };
    for (int i = 0; i < COUNT_OF(types); i++)
        kn_world_on(world, types[i], log_event, &log);
    for (int step = 0; step < 8; step++)
        assert_ok(kn_world_step(world, 0.5f));
    assert_log(&log, "fizz bomb, tick bomb, fizz bomb, timer bomb, tick bomb");
    assert_int_equal(kn_world_entity_count(world), 0);
}

WORLD_TEST(an_emitter_takes_one_value_or_two) {
    kn_entity it =
        make(world, "{'emitter': {'burst': 5, 'rate': 2, 'life': 3, 'speed': [1, 2], 'direction': [0, -1],"
                    "'spread_degrees': 90, 'spin_degrees': [0, 180], 'color': ['#f00', '#00f0'], 'blend': "
                    "'add', 'local': true}}");
    kn_emitter_def def = kn_emitter_get(world, it);
    assert_floats(def.life, 3, 3);
    assert_floats(def.speed, 1, 2);
    assert_floats(def.direction, 0, -1, 0);
    assert_floats(def.spin, 0, KN_PI);
    assert_near(def.spread, KN_PI / 2, 0);
    assert_color(def.color[1], 0x0000FF00);
    assert_true(def.local && def.blend == KN_BLEND_ADD);
    assert_ok(kn_world_step(world, 1));
    assert_int_equal(kn_emitter_particle_count(world, it), 7);
}

WORLD_TEST(a_move_of_a_type_that_the_program_lacks_only_waits) {
import it = {.world = world };
    assert_imported(
        &it, import_json(
                 &it, SCENE("{'tweens': [{'moves': [{'what': 'field', 'component': 'lamp', 'field': 'glow',"
                            "'to': 1, 'duration': 1}, {'what': 'x', 'to': 4, 'duration': 1}], 'state': "
                            "{'moves': [{'lost_axes': 1}]}}]}")));
    assert_mentions(it.warnings, "tweens[0]: moves[0]: the program has registered no component \"lamp\"");
    assert_ok(kn_world_step(world, 1.5f));
    assert_near2(kn_entity_position2(world, it.root), 2, 0, 0);
}

#define TWEEN(keys) "'tweens': [{" keys "}]"
#define RESUMED(state) TWEEN("'what': 'quaternion', 'to': [0, 0, 1, 0], 'duration': 1, 'state': {" state "}")
#define PARTICLE(numbers) "'emitter': {'state': {'particles': [[" numbers "]]}}"

WORLD_TEST(a_bad_key_is_explained_and_leaves_no_entity_or_event) {
    static const char *const cases[][2] = {
        { "'tags': 'foe'", "\"tags\" must be a list, not" },
        { "'tags': ['']", "\"tags\" must be made of words" },
        { "'time_scale': -1", "\"time_scale\" must be from 0 to 1000000" },
        { "'tweens': [1]", "\"tweens[0]\" must be an object" },
        { TWEEN("'to': 1"), "tweens[0]: it has \"to\", so it needs a \"what\"" },
        { TWEEN("'what': 'x'"), "it needs \"to\", \"by\" or \"from\"" },
        { TWEEN("'what': 'x', 'to': 1, 'by': 1"), "\"to\" and \"by\" set the same thing" },
        { TWEEN("'what': 'angle'"), "must be wait, position, x, y, z, degrees" },
        { TWEEN("'easing': 'out_bounse'"), "a known word, such as \"out_bounce\"" },
        { TWEEN("'what': 'position', 'to': 1"), "a list of 2 or 3 numbers" },
        { TWEEN("'what': 'path', 'to': [[0, 0]]"), "needs two or more points" },
        { TWEEN("'what': 'field', 'to': 1"), "the names of a \"component\" and a \"field\"" },
        { TWEEN("'what': 'field', 'component': 'lamp', 'field': 'is_lit', 'to': 1"),
          "a field that is not one double, int32" },
        { TWEEN("'moves': []"), "at least one move" },
        { TWEEN("'moves': [{}], 'duration': 1"), "\"duration\" does not go beside \"moves\"" },
        { TWEEN("'after': 1, 'every': 1"), "set the same thing" },
        { TWEEN("'after': -1"), "negative" },
        { TWEEN("'every': 0"), "\"every\" must be above 0" },
        { TWEEN("'repeats': 'forever'"), "must take some time" },
        { TWEEN("'repeats': 'always'"), "a whole number, or \"forever\"" },
        { TWEEN("'event': 'enter'"), "\"enter\" is built in" },
        { "'tweens': [{'id': 1}, {'id': 1}]", "an earlier tween has the id 1 too" },
        { "'components': {'lamp': {'flicker': {'tween': 3}}}", "the \"id\" of a tween in the file, not 3" },
        { RESUMED("'time': 1e30"), "its \"time\" must be from 0" },
        { RESUMED("'time': -1"), "its \"time\" must be from 0" },
        { RESUMED("'laps_done': 1"), "more than its \"repeats\"" },
        { RESUMED("'returning': true"), "only a \"yoyo\"" },
        { RESUMED("'moves': [{}, {}]"), "more \"moves\" than the tween" },
        { RESUMED("'moves': [{'lost_axes': 1}]"), "that it cannot lose" },
        { RESUMED("'moves': [{'lost_axes': 271}]"), "from 0 to 15, not 271" },
        { RESUMED("'moves': [{'from': [1e39]}]"), "too large for its property" },
        { RESUMED("'moves': [{'from': [0, 0, 0, 0, 0]}]"), "up to 4 numbers" },
        { "'emitter': {'rate': -1}", "emitter: \"rate\" must be from 0 to 1e15" },
        { "'emitter': {'color': ['#fff']}", "\"color\" must be a list of 2 colours" },
        { "'emitter': {'state': {'owed': -5}}", "\"owed\" must be from -0.001 to 1" },
        { PARTICLE("0, 0"), "a list of 10 numbers" },
        { PARTICLE("0, 0, 0, 0, 0, 0, 0, 0, 0, 0"), "below its life" },
        { PARTICLE("0, 0, 0, 0, 0, 0, 0, 1, 0, 1e38"), "particles[0] must have numbers from" },
    };
    register_lamp(world);
    kn_event_type last = kn_event_register(world, "last");
    for (int i = 0; i < COUNT_OF(cases); i++) {
import it = {.world = world };
        assert_int_not_equal(import_json(&it, SCENE("{" TWEEN("'event': 'new'") "}, {%s}"), cases[i][0]),
                             KN_OK);
        assert_mentions(kn_world_last_error(world), cases[i][1]);
        assert_int_equal(kn_world_entity_count(world), 0);
        assert_string_equal(kn_event_name(world, last + 1), "");
    }
}

// An entity for each number, which goes between the two texts.
static kn_status load_many(kn_world *world, int count, const char *before, const char *after) {
    static char text[65536];
    size_t size = (size_t)snprintf(text, sizeof text, "{\"kaname\": 1, \"entities\": [");
    for (int i = 0; i < count; i++)
        size += (size_t)snprintf(text + size, sizeof text - size, "{%s%d%s},", before, i, after);
    size += (size_t)snprintf(text + size, sizeof text - size, "]}");
    return kn_scene_load(world, text, size, NULL, NULL);
}

WORLD_TEST(a_file_cannot_ask_for_too_much_or_use_up_the_tags) {
    assert_status(
        load_many(world, 65, "\"emitter\": {\"capacity\": 1048576, \"burst\": 9999999, \"drag\": ", "}"),
        KN_ERROR_LIMIT);
    assert_status(load_many(world, 1025, "\"tweens\": [{\"event\": \"e", "\"}]"), KN_ERROR_LIMIT);
    assert_status(load_many(world, KN_MAX_TAGS + 1, "\"tags\": [\"a", "\"]"), KN_ERROR_LIMIT);
    assert_status(load_many(world, 9, "\"tags\": [\"b", "\"], \"collider\": 1"), KN_ERROR_FORMAT);
    for (int twice = 0; twice < 2; twice++)
        assert_done(world, load_many(world, KN_MAX_TAGS, "\"tags\": [\"c", "\"]"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(tags_pause_and_time_scale_are_read),
        WORLD_TEST_ENTRY(a_tween_begins_from_what_the_whole_entity_is),
        WORLD_TEST_ENTRY(a_path_goes_there_and_back_for_ever),
        WORLD_TEST_ENTRY(timers_emit_events_by_name),
        WORLD_TEST_ENTRY(an_emitter_takes_one_value_or_two),
        WORLD_TEST_ENTRY(a_move_of_a_type_that_the_program_lacks_only_waits),
        WORLD_TEST_ENTRY(a_bad_key_is_explained_and_leaves_no_entity_or_event),
        WORLD_TEST_ENTRY(a_file_cannot_ask_for_too_much_or_use_up_the_tags),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
