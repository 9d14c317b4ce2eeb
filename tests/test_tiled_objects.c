// Tiled's objects, templates and properties.
#include "tiled.h"

#include <math.h>
#include <string.h>

#define OBJECTS(objects) "<map " SQUARE "><objectgroup>" objects "</objectgroup></map>"

static kn_attribute attribute(kn_world *world, const char *name, kn_attribute_type type) {
    kn_attribute found = kn_entity_attribute(world, named(world, "o"), name);
    assert_int_equal(found.type, type);
    return found;
}

WORLD_TEST(a_tile_object_turns_about_the_corner_that_it_is_aligned_by) {
    static const struct {
        const char *alignment;
        kn_bounds2 bounds;
    } cases[] = { { "unspecified", { { 64, 96 }, { 80, 128 } } },
                  { "topleft", { { 48, 96 }, { 64, 128 } } },
                  { "center", { { 56, 80 }, { 72, 112 } } } };
    struct import it = { world, .name = "map" };
    for (int i = 0; i < 2 * COUNT_OF(cases); i++) {
        bool is_flipped = i % 2;
        assert_loads(
            &it,
            "<map " SQUARE "><tileset objectalignment='%s' " SQUARE "><image source='sheet.png'/><tile "
            "id='0'><objectgroup><object width='4' height='4'/></objectgroup></tile></tileset><objectgroup>"
            "<object name='o' gid='%lu' x='64' y='96' width='32' height='16' "
            "rotation='90'/></objectgroup></map>",
            cases[i / 2].alignment, is_flipped ? 0x80000001UL : 1);
        kn_bounds2 wanted = cases[i / 2].bounds;
        assert_bounds(bounds_of_list(draw(world)), wanted.min.x, wanted.min.y, wanted.max.x, wanted.max.y);
        assert_near2(kn_entity_position2(world, named(world, "o")), 64, 96, 0);
        // The shape is now 8 long, at the picture's top left corner.
        float end = is_flipped ? wanted.max.y : wanted.min.y, inward = is_flipped ? -1 : 1;
        assert_true(found_at(world, wanted.max.x - 3.9f, end + 7.9f * inward).bits);
        assert_false(found_at(world, wanted.max.x - 3.9f, end + 8.1f * inward).bits);
        assert_false(found_at(world, wanted.max.x - 4.1f, end + 7.9f * inward).bits);
        kn_entity_destroy(world, it.root);
    }
}

WORLD_TEST(each_kind_of_shape_collides_as_it_is_drawn_and_blocks_nothing) {
    static const struct {
        const char *xml;
        kn_vec2 inside, outside;
    } cases[] = { { "", { 81, 139 }, { 101, 139 } },
                  { "<ellipse/>", { 90, 139.9f }, { 98, 137 } },
                  { "<capsule/>", { 99.9f, 129 }, { 99, 138 } },
                  { "<polygon points='0,0 40,0 0,20'/>", { 99, 135 }, { 85, 135 } },
                  { "<polyline points='0,0 40,0 0,20'/>", { 100, 120 }, { 99, 120 } } };
    struct import it = { world, .name = "map" };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_loads(
            &it, OBJECTS("<object name='o' x='100' y='100' width='40' height='20' rotation='90'>%s</object>"),
            cases[i].xml);
        assert_same_entity(found_at(world, cases[i].inside.x, cases[i].inside.y), named(world, "o"));
        assert_false(found_at(world, cases[i].outside.x, cases[i].outside.y).bits);
        kn_collider_def def = kn_collider_get(world, named(world, "o"));
        assert_false(def.solid || def.is_static);
        kn_entity_destroy(world, it.root);
    }
}

WORLD_TEST(a_shape_that_cannot_be_one_only_warns) {
    struct import it = { world, .name = "map" };
    assert_loads(
        &it,
        OBJECTS(
            "<object id='1' name='bow'><polygon points='0,0 9,9 9,0 0,9'/></object><object id='2' "
            "name='dot'><polyline points='3,3'/></object><object name='mark'/><object><point/></object>"));
    assert_non_null(strstr(it.warnings, "object 1: a polygon crosses itself"));
    assert_string_equal(strstr(it.warnings, "object 2"),
                        "object 2: a shape has no size, so it does not collide\n");
    assert_int_equal(kn_collider_get(world, named(world, "bow")).shape, KN_SHAPE_POLYLINE);
    assert_false(kn_collider_exists(world, named(world, "dot")) ||
                 kn_collider_exists(world, named(world, "mark")));
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(in_an_isometric_map_shapes_lie_on_the_ground) {
    struct import it = { world, .name = "map" };
    assert_loads(
        &it, "<map orientation='isometric' width='4' height='4' tilewidth='32' tileheight='16'><objectgroup>"
             "<object name='o' x='16' y='0' width='16' height='16'/></objectgroup></map>");
    assert_bounds(kn_entity_bounds2(world, named(world, "o")), 64, 8, 96, 24);
    assert_true(found_at(world, 95, 16).bits);
    assert_false(found_at(world, 90, 10).bits);
}

WORLD_TEST(text_is_aligned_within_its_box) {
    struct import it = { world, .name = "map" };
    assert_loads(
        &it,
        OBJECTS("<object name='o' x='10' y='20' width='100' height='50'><text halign='right' valign='bottom' "
                "color='#ff0000' pixelsize='20'>a &lt;\n b</text></object>"));
    kn_entity text = named(world, "o");
    assert_string_equal(kn_text_get(world, text).text, "a <\n b");
    assert_near2(kn_entity_bounds2(world, text).max, 110, 70, 1e-3);
    assert_int_equal(kn_entity_tint(world, text).r - kn_entity_tint(world, text).g, 255);
}

WORLD_TEST(a_box_keeps_the_accents_on_capitals_and_the_pixels_of_small_text) {
    struct import it = { world, .name = "map" };
    assert_loads(&it,
                 OBJECTS("<object name='a' width='200' height='24'><text pixelsize='20'>ÉTÉ</text></object>"
                         "<object name='c' width='100' height='14'><text pixelsize='10'>Welcome to the "
                         "dungeon</text></object>"));
    kn_text_def small = kn_text_get(world, named(world, "c"));
    kn_rect clip = kn_text_get(world, named(world, "a")).clip;
    assert_near(clip.y, -6, 0);
    assert_near(clip.y + clip.height, 24, 0);
    assert_near(small.size, 10, 0);
    assert_near(small.clip.width, 0, 0);
}

WORLD_TEST(text_is_legible_or_is_reported) {
    struct import it = { world, .name = "map" };
    assert_loads(&it, OBJECTS("<object><text>“Café fermé” — Größe,\tłódź…</text></object>"));
    assert_string_equal(it.warnings, "");
    assert_imported(&it, import_json(&it, OBJECTS("<object id='7'><text>Exit 出口</text></object>")));
    assert_non_null(strstr(it.warnings, "object 7: the font lacks \"出\" (U+51FA), which is drawn as a box"));
}

WORLD_TEST(properties_keep_their_types_in_both_syntaxes) {
    static const char *const maps[] = {
        OBJECTS(
            "<object id='4' name='o'><properties><property name='b' type='bool' value='true'/><property "
            "name='i' "
            "type='int' value='-3'/><property name='f' type='float' value='2'/><property "
            "name='s'>1\n2</property>"
            "<property name='c' type='color' value='#80010203'/><property name='p' type='file' "
            "value='../a.ogg'/>"
            "<property name='to' type='object' value='9'/><property name='k' type='class' propertytype='Key'>"
            "<properties><property name='in' type='class'><properties><property name='n' type='int' "
            "value='5'/>"
            "</properties></property></properties></property><property name='l' type='list'><item value='x'/>"
            "<item type='object' value='4'/></property></properties></object><object id='9' name='later'/>"),
        "{'type': 'map', 'tilewidth': 1, 'tileheight': 1, 'layers': [{'type': 'objectgroup', 'objects': "
        "[{'id': 4, "
        "'name': 'o', 'properties': [{'name': 'b', 'type': 'bool', 'value': true}, {'name': 'i', 'type': "
        "'int', "
        "'value': -3}, {'name': 'f', 'type': 'float', 'value': 2}, {'name': 's', 'type': 'string', 'value': "
        "'1\\n2'}, "
        "{'name': 'c', 'type': 'color', 'value': '#80010203'}, {'name': 'p', 'type': 'file', 'value': "
        "'../a.ogg'}, "
        "{'name': 'to', 'type': 'object', 'value': 9}, {'name': 'k', 'type': 'class', 'propertytype': 'Key', "
        "'value': "
        "{'in': {'n': 5}}}, {'name': 'l', 'type': 'list', 'value': [{'type': 'string', 'value': 'x'}, "
        "{'type': "
        "'object', 'value': 4}]}]}, {'id': 9, 'name': 'later'}]}]}"
    };
    struct import it = { world, .name = "game/maps/map" };
    for (int i = 0; i < COUNT_OF(maps); i++) {
        assert_loads(&it, "%s", maps[i]);
        assert_int_equal(attribute(world, "tiled.id", KN_ATTRIBUTE_INT).whole, 4);
        assert_true(attribute(world, "b", KN_ATTRIBUTE_BOOL).flag);
        assert_int_equal(attribute(world, "i", KN_ATTRIBUTE_INT).whole, -3);
        assert_near(attribute(world, "f", KN_ATTRIBUTE_FLOAT).number, 2, 0);
        assert_string_equal(attribute(world, "s", KN_ATTRIBUTE_TEXT).text, "1\n2");
        assert_int_equal(attribute(world, "c", KN_ATTRIBUTE_COLOR).color.a, 0x80);
        assert_string_equal(attribute(world, "p", KN_ATTRIBUTE_FILE).text, "game/a.ogg");
        assert_same_entity(attribute(world, "to", KN_ATTRIBUTE_ENTITY).entity, named(world, "later"));
        assert_string_equal(attribute(world, "k", KN_ATTRIBUTE_TEXT).text, "Key");
        assert_int_equal(attribute(world, "k.in.n", KN_ATTRIBUTE_INT).whole, 5);
        assert_int_equal(attribute(world, "l", KN_ATTRIBUTE_INT).whole, 2);
        assert_string_equal(attribute(world, "l.0", KN_ATTRIBUTE_TEXT).text, "x");
        assert_same_entity(attribute(world, "l.1", KN_ATTRIBUTE_ENTITY).entity, named(world, "o"));
        kn_entity_destroy(world, it.root);
    }
}

WORLD_TEST(json_from_before_tiled_1_2_keeps_its_properties) {
    struct import it = { world, .name = "map" };
    assert_loads(
        &it,
        "{'tilewidth': 16, 'tileheight': 16, 'properties': {'music': 'slow'}, 'tilesets': [{'firstgid': 1, "
        "'tiles': {'3': {'image': 'sheet.png'}}, 'tileproperties': {'3': {'worth': 5}}}], "
        "'layers': [{'type': 'objectgroup', 'objects': [{'name': 'o', 'gid': 4}]}]}");
    assert_string_equal(kn_entity_attribute(world, it.root, "music").text, "slow");
    assert_int_equal(attribute(world, "worth", KN_ATTRIBUTE_INT).whole, 5);
}

WORLD_TEST(an_object_inherits_from_its_template_and_that_from_its_tile) {
    struct import it = {
        world, .name = "map",
        .files = { { "t/coin.tx",
                     "<template><tileset firstgid='5' source='../art/a.tsx'/><object name='o' gid='6' "
                     "width='32' height='8'><properties><property name='b' value='template'/>"
                     "<property name='c' value='template'/></properties></object></template>",
                     0 },
                   { "art/a.tsx",
                     "<tileset " SQUARE "><image source='sheet.png'/><tile id='1' class='coin'>"
                     "<properties><property name='a' type='file' value='ding.ogg'/><property "
                     "name='b' value='tile'/></properties></tile></tileset>",
                     0 } }
    };
    assert_loads(
        &it,
        OBJECTS(
            "<object template='t/coin.tx' x='5' y='50' width='32' height='20'><properties><property name='c' "
            "value='own'/></properties></object><object template='t/coin.tx' name='p' type='gem'/>"));
    assert_bounds(kn_entity_bounds2(world, named(world, "o")), 5, 30, 37, 50);
    assert_near(kn_sprite_get(world, named(world, "o")).region.x, 16, 0);
    assert_string_equal(kn_entity_class(world, named(world, "o")), "coin");
    assert_string_equal(kn_entity_class(world, named(world, "p")), "gem");
    assert_string_equal(attribute(world, "a", KN_ATTRIBUTE_FILE).text, "art/ding.ogg");
    assert_string_equal(attribute(world, "b", KN_ATTRIBUTE_TEXT).text, "template");
    assert_string_equal(attribute(world, "c", KN_ATTRIBUTE_TEXT).text, "own");
}

WORLD_TEST(an_animated_tile_plays_in_a_layer_and_on_an_object_alike) {
    struct import it = { world, .name = "map" };
    assert_loads(
        &it, "<map width='1' height='1' " SQUARE ">" SHEET "<tile id='0'><animation><frame tileid='1' "
             "duration='100'/><frame tileid='2' duration='200'/></animation></tile></tileset><layer><data "
             "encoding='csv'>1</data></layer><objectgroup><object gid='1' y='50'/></objectgroup></map>");
    const float wanted[] = { 0.25f, 0.5f, 0.5f, 0.25f };
    for (int i = 0; i < COUNT_OF(wanted); i++) {
        for (int quad = 0; quad < 2; quad++)
            assert_near(quad_at(draw(world), quad)->uv.x, wanted[i], 0.01);
        assert_ok(kn_world_step(world, 0.11f));
    }
}

WORLD_TEST(an_instance_has_its_own_size_only_if_that_has_an_area) {
    static const char *const sizes[] = { "", "height='20'", "width='0' height='0'", "width='4' height='20'" };
    struct import it = { world, .name = "map",
                         .files = { { "a.tx", "<template><object width='32' height='8'/></template>", 0 } } };
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        assert_loads(&it, OBJECTS("<object name='o' template='a.tx' %s/>"), sizes[i]);
        assert_near2(kn_entity_size2(world, named(world, "o")), i < 3 ? 32 : 4, i < 3 ? 8 : 20, 0);
        kn_entity_destroy(world, it.root);
    }
}

// The template even names the tileset that uses it.
WORLD_TEST(the_shape_of_a_tile_may_have_a_template) {
    struct import it = { world, .name = "map",
                         .files = { { "art/a.tsx",
                                      "<tileset " SQUARE
                                      "><image source='sheet.png'/><tile><objectgroup><object "
                                      "template='ledge.tx' x='12' y='2'/></objectgroup></tile></tileset>",
                                      0 },
                                    { "art/ledge.tx",
                                      "<template><tileset source='a.tsx'/><object width='12' height='4' "
                                      "rotation='90'><properties><property name='one_way' type='bool' "
                                      "value='true'/></properties></object></template>",
                                      0 } } };
    assert_loads(&it, "<map " SQUARE "><tileset source='art/a.tsx'/><objectgroup><object name='o' gid='1' "
                      "y='16'/><object template='art/ledge.tx' x='99'/></objectgroup></map>");
    assert_true(found_at(world, 8.1f, 2.1f).bits && found_at(world, 11.9f, 13.9f).bits);
    assert_false(found_at(world, 7.9f, 8).bits || found_at(world, 12.1f, 8).bits);
    assert_true(kn_collider_get(world, named(world, "o")).one_way);
}

WORLD_TEST(each_frame_has_the_size_of_the_animated_tile) {
    static const char *const places[] = { "<layer><data encoding='csv'>1</data></layer>",
                                          "<objectgroup><object gid='1' y='16'/></objectgroup>" },
                             *const fills[] = { "stretch", "preserve-aspect-fit" };
    struct import it = { world, .name = "map" };
    for (int i = 0; i < 4; i++) {
        // The second tileset takes the gid of the last frame.
        assert_loads(&it,
                     "<map width='1' height='1' " SQUARE
                     "><tileset fillmode='%s'><tile width='8' height='8'><image "
                     "source='sheet.png'/><animation><frame tileid='1' duration='100'/><frame tileid='0' "
                     "duration='100'/><frame tileid='2' duration='100'/></animation></tile><tile "
                     "id='1'><image source='sheet.png'/></tile><tile id='2' x='32' width='8' "
                     "height='8'><image source='sheet.png'/></tile></tileset><tileset firstgid='3'/>%s</map>",
                     fills[i / 2], places[i % 2]);
        for (int step = 0; step < 4; step++) {
            float inset = i / 2 && step % 3 == 0 ? 2 : 0;
            assert_bounds(bounds_of_list(draw(world)), 0, 8 + inset, 8, 16 - inset);
            assert_near(quad_at(draw(world), 0)->uv.x, step == 2 ? 0.5 : 0, 0.01);
            assert_ok(kn_world_step(world, 0.11f));
        }
        kn_entity_destroy(world, it.root);
    }
}

WORLD_TEST(text_is_cut_at_its_box_and_has_no_tint_from_its_layer) {
    static const char *const aligns[] = { "", "halign='center' valign='center'",
                                          "halign='right' valign='bottom'" };
    struct import it = { world, .name = "map" };
    test_random random = { 4 };
    for (int i = 0; i < COUNT_OF(aligns); i++) {
        assert_loads(&it,
                     "<map " SQUARE "><objectgroup tintcolor='#80ff0000'><object name='o' x='100' y='100' "
                     "width='31' height='23'><text color='#00ff00' "
                     "%s>MMMMMMM\nMMMMMMM\nMMMMMMM</text></object></objectgroup></map>",
                     aligns[i]);
        kn_entity text = named(world, "o");
        assert_memory_equal(&quad_at(draw(world), 0)->color, (&(kn_color){ 0, 255, 0, 255 }),
                            sizeof(kn_color));
        kn_text_def cut = kn_text_get(world, text);
        assert_near(cut.size, 16, 0);
        int covered = 0;
        for (int round = 0; round < 200; round++) {
            kn_vec2 point = random_vec2(&random, 90, 140), uvs[2] = { 0 };
            float depth = fminf(fminf(point.x - 100, 131 - point.x), fminf(point.y - 100, 123 - point.y));
            if (fabsf(depth) <= 0.5f) continue; // A pixel font is moved to whole pixels, with its clip.
            int counts[2];
            for (int is_cut = 0; is_cut < 2; is_cut++) {
                kn_text_def def = kn_text_get(world, text);
                def.clip = is_cut ? cut.clip : (kn_rect){ 0 };
                assert_ok(kn_text_set(world, text, &def));
                counts[is_cut] = sample(draw(world), point, &uvs[is_cut]);
            }
            assert_int_equal(counts[1], depth > 0 ? counts[0] : 0);
            if (counts[1]) assert_near2(uvs[1], uvs[0].x, uvs[0].y, 1e-3);
            covered += counts[1];
        }
        assert_true(covered > 10);
        kn_entity_destroy(world, it.root);
    }
}

// These boxes are just wide enough for a narrow font.
WORLD_TEST(text_that_fits_in_tiled_loses_no_words) {
    struct import it = { world, .name = "map" };
    for (int wraps = 0; wraps < 2; wraps++) {
        assert_loads(&it,
                     OBJECTS("<object name='o' width='142' height='19'><text wrap='%d'>Beware of the "
                             "dragon</text></object>"),
                     wraps);
        kn_vec2 size = kn_entity_size2(world, named(world, "o"));
        assert_true(size.x > 130 && size.x <= 142 && size.y <= 19);
        assert_int_equal(count_vertices(draw(world), KN_BATCH_QUADS), 4 * 17);
        kn_entity_destroy(world, it.root);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_tile_object_turns_about_the_corner_that_it_is_aligned_by),
        WORLD_TEST_ENTRY(each_kind_of_shape_collides_as_it_is_drawn_and_blocks_nothing),
        WORLD_TEST_ENTRY(a_shape_that_cannot_be_one_only_warns),
        WORLD_TEST_ENTRY(in_an_isometric_map_shapes_lie_on_the_ground),
        WORLD_TEST_ENTRY(text_is_aligned_within_its_box),
        WORLD_TEST_ENTRY(a_box_keeps_the_accents_on_capitals_and_the_pixels_of_small_text),
        WORLD_TEST_ENTRY(text_is_legible_or_is_reported),
        WORLD_TEST_ENTRY(properties_keep_their_types_in_both_syntaxes),
        WORLD_TEST_ENTRY(json_from_before_tiled_1_2_keeps_its_properties),
        WORLD_TEST_ENTRY(an_object_inherits_from_its_template_and_that_from_its_tile),
        WORLD_TEST_ENTRY(an_animated_tile_plays_in_a_layer_and_on_an_object_alike),
        WORLD_TEST_ENTRY(an_instance_has_its_own_size_only_if_that_has_an_area),
        WORLD_TEST_ENTRY(the_shape_of_a_tile_may_have_a_template),
        WORLD_TEST_ENTRY(each_frame_has_the_size_of_the_animated_tile),
        WORLD_TEST_ENTRY(text_is_cut_at_its_box_and_has_no_tint_from_its_layer),
        WORLD_TEST_ENTRY(text_that_fits_in_tiled_loses_no_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
