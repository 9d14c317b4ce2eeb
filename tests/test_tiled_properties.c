// How Tiled's properties are typed, inherited and overridden.
#include "tiled.h"

#include <stdio.h>
#include <string.h>

// JSON, which is shorter than XML.
#define MAP(more) "{'type': 'map', 'width': 1, 'height': 1, 'tilewidth': 16, 'tileheight': 16, " more "}"
#define TILES(more) "'tilesets': [{'tilewidth': 16, 'tileheight': 16, 'image': 'sheet.png', " more "}], "
#define OBJECTS(objects) "'layers': [{'type': 'objectgroup', 'objects': [" objects "]}]"

// As "name=value ...", without the reader's own.
static const char *describe(kn_world *world, const kn_attribute *each, int32_t count) {
    static char text[1024];
    FILE *out = fmemopen(text, sizeof text, "w");
    text[0] = 0;
    for (; count; count--, each++) {
        if (strncmp(each->name, "tiled.", 6) == 0) continue;
        fprintf(out, "%s%s=", ftell(out) ? " " : "", each->name);
        switch (each->type) {
        case KN_ATTRIBUTE_BOOL: fputs(each->flag ? "true" : "false", out); break;
        case KN_ATTRIBUTE_INT: fprintf(out, "%d", (int)each->whole); break;
        case KN_ATTRIBUTE_FLOAT: fprintf(out, "%.1f", each->number); break;
        case KN_ATTRIBUTE_FILE: fprintf(out, "<%s>", each->text); break;
        case KN_ATTRIBUTE_COLOR: fprintf(out, "red:%d", each->color.r); break;
        case KN_ATTRIBUTE_ENTITY:
            fprintf(out, "@%s", each->entity.bits ? kn_entity_name(world, each->entity) : "");
            break;
        default: fputs(each->text, out);
        }
    }
    fclose(out);
    return text;
}

static const char *of_entity(kn_world *world, const char *name) {
    int32_t count;
    const kn_attribute *attributes = kn_entity_attributes(world, named(world, name), &count);
    return describe(world, attributes, count);
}

static const char *of_cell(kn_world *world, const char *layer) {
    int32_t count;
    const kn_attribute *attributes = kn_tile_map_attributes(world, named(world, layer), 0, 0, &count);
    return describe(world, attributes, count);
}

WORLD_TEST(a_list_or_a_class_is_replaced_whole_and_a_name_with_a_dot_is_no_member) {
    static const char
        outer[] = "[{'name': 'k', 'type': 'class', 'value': {'a': 1, 'b': {'c': 2}}}, {'name': 'k.own', "
                  "'value': 3}, {'name': 'l', 'type': 'list', 'value': ['x', 'y']}, {'name': 'm', 'type': "
                  "'list', 'value': ['z']}, {'name': 'n', 'value': 'kept'}]",
        inner[] = "[{'name': 'm', 'value': 'first'}, {'name': 'm', 'value': 'plain'}, {'name': 'l', 'type': "
                  "'list', 'value': ['w']}, {'name': 'k', 'type': 'class', 'value': {'d': 4}}]";
    char template[512];
    struct import it = { world, .name = "map", .files = { { "a.tj", template, 0 } } };
    // The two are the tile's and the template's, then the tile's and the object's, then the template's and
    // the object's.
    const char *const levels[][3] = { { outer, inner, "[]" },
                                      { outer, "[]", inner },
                                      { "[]", outer, inner } };
    for (int i = 0; i < COUNT_OF(levels); i++) {
        snprintf(template, sizeof template, "{'object': {'properties': %s}}", levels[i][1]);
        assert_loads(&it,
                     MAP(TILES("'tiles': [{'id': 0, 'properties': %s}]")
                             OBJECTS("{'name': 'o', 'gid': 1, 'template': 'a.tj', 'properties': %s}")),
                     levels[i][0], levels[i][2]);
        assert_string_equal(of_entity(world, "o"), "k= k.d=4 k.own=3 l=1 l.0=w m=plain n=kept");
        kn_entity_destroy(world, it.root);
    }
}

// 'o' is a trigger, 's' solid and '1' one-way.
static int solidity_of(kn_collider_def def) {
    if (def.grid) return def.grid->kinds->shapes->one_way ? '1' : "os"[def.grid->kinds->shapes->solid];
    return def.one_way ? '1' : "os"[def.solid];
}

WORLD_TEST(solid_and_one_way_are_each_overridden) {
    static const char solid[] = "{'solid': true}", ledge[] = "{'one_way': true}",
                      both[] = "{'solid': true, 'one_way': true}", off[] = "{'one_way': false}",
                      open[] = "{'solid': false}";
    static const struct {
        const char *outer, *inner;
        char of_object, of_tile; ///< The shapes of a tile are solid by default.
    } cases[] = { { ledge, off, 'o', 's' },   { both, off, 's', 's' },    { solid, off, 's', 's' },
                  { ledge, solid, 's', 's' }, { solid, ledge, '1', '1' }, { both, open, 'o', 'o' },
                  { off, ledge, '1', '1' },   { both, "{}", '1', '1' } };
    static const char format[] = MAP(TILES(
        "'tiles': {'0': {'objectgroup': {'objects': [{'width': 4, 'height': 4, 'properties': %s}]}}}, "
        "'tileproperties': {'0': %s}") "'properties': %s, 'layers': [{'type': 'tilelayer', 'name': 'cells', "
                                       "'data': [1]}, {'type': 'objectgroup', 'objects': [{'name': 'tile', "
                                       "'gid': 1}, {'name': 'box', 'template': 'a.tj', 'properties': %s}]}]");
    char template[256];
    struct import it = { world, .name = "map", .files = { { "a.tj", template, 0 } } };
    for (int i = 0; i < 3 * COUNT_OF(cases); i++) {
        // From the outermost: the map; the template or the tile; the object or the shape.
        const char *levels[] = { "{}", "{}", "{}" };
        levels[i % 3 / 2] = cases[i / 3].outer;
        levels[i % 3 ? 2 : 1] = cases[i / 3].inner;
        snprintf(template, sizeof template, "{'object': {'width': 4, 'height': 4, 'properties': %s}}",
                 levels[1]);
        assert_loads(&it, format, levels[2], levels[1], levels[0], levels[2]);
        assert_int_equal(solidity_of(kn_collider_get(world, named(world, "box"))), cases[i / 3].of_object);
        assert_int_equal(solidity_of(kn_collider_get(world, named(world, "tile"))), cases[i / 3].of_tile);
        assert_int_equal(solidity_of(kn_collider_get(world, named(world, "cells"))), cases[i / 3].of_tile);
        kn_entity_destroy(world, it.root);
    }
}

WORLD_TEST(old_json_has_its_types_beside_its_values) {
    static const char values[] = "{'c': '#ff102030', 'f': 'x.png', 'n': 2, 's': '7', 'to': 5}",
                      types[] = "{'c': 'color', 'f': 'file', 'n': 'float', 's': 'string', 'to': 'object'}";
    struct import it = { world, .name = "maps/map" };
    assert_loads(
        &it,
        MAP(TILES(
            "'tileproperties': {'0': %s}, 'tilepropertytypes': {'0': %s}, 'tiles': {'0': {'type': 'ice', "
            "'objectgroup': {'properties': {'n': 9, 'old': true}}}}") "'layers': [{'type': 'tilelayer', "
                                                                      "'name': 'cells', 'data': [1]}, "
                                                                      "{'type': 'objectgroup', 'objects': "
                                                                      "[{'id': 5, 'name': 'o', 'properties': "
                                                                      "%s, 'propertytypes': %s}]}]"),
        values, types, values, types);
    assert_string_equal(of_entity(world, "o"), "c=red:16 f=<maps/x.png> n=2.0 s=7 to=@o");
    assert_string_equal(of_cell(world, "cells"), "c=red:16 f=<maps/x.png> n=2.0 old=true s=7 to=5");
    assert_string_equal(kn_tile_map_class(world, named(world, "cells"), 0, 0), "ice");
}

static const side_file project = {
    "game.tiled-project",
    "{'propertyTypes': [{'type': 'enum', 'name': 'Door', 'values': ['a']},"
    "{'type': 'class', 'name': 'Lock', 'members': [{'name': 'code', 'type': 'float', 'value': 1}, {'name': "
    "'key', 'type': 'object', 'value': 0}, {'name': 'tone', 'type': 'color', 'value': '#ff070000'}, {'name': "
    "'click', 'type': 'file', 'value': 'click.ogg'}]},"
    "{'type': 'class', 'name': 'Door', 'useAs': ['object', 'property'], 'members': [{'name': 'solid', "
    "'type': 'bool', 'value': true}, {'name': 'lock', 'type': 'class', 'propertyType': 'Lock', 'value': "
    "{'code': 2}}]},"
    "{'type': 'class', 'name': 'Zone', 'useAs': ['map', 'layer', 'tile', 'object'], 'members': [{'name': "
    "'a', 'type': 'int', 'value': 1}, {'name': 'b', 'type': 'int', 'value': 2}]},"
    "{'type': 'class', 'name': 'Loop', 'members': [{'name': 'next', 'type': 'class', 'propertyType': 'Loop', "
    "'value': {}}]}]}",
    0
};

WORLD_TEST(a_class_gives_its_defaults_to_what_it_is_for) {
    struct import it = { world, .name = "maps/map", .files = { project }, .tiled_project = project.path };
    assert_loads(&it, MAP("'class': 'Zone', " TILES("'tiles': [{'id': 0, 'type': 'Zone', 'properties': {'b': "
                                                    "3}}]") "'layers': [{'type': 'tilelayer', 'name': "
                                                            "'cells', 'class': 'Zone', 'properties': {'a': "
                                                            "4}, 'data': [1]}, {'type': 'objectgroup', "
                                                            "'name': 'misused', 'class': 'Door', 'objects': "
                                                            "[{'name': 'tile', 'gid': 1}, {'name': 'door', "
                                                            "'gid': 1, 'type': 'Door'}, {'name': 'lock', "
                                                            "'type': 'Lock'}]}]"));
    assert_string_equal(of_entity(world, "map"), "a=1 b=2");
    assert_string_equal(of_entity(world, "cells"), "a=4 b=2");
    assert_string_equal(of_cell(world, "cells"), "a=1 b=3");
    assert_string_equal(of_entity(world, "tile"), "a=1 b=3");
    assert_string_equal(
        of_entity(world, "door"),
        "b=3 lock=Lock lock.click=<click.ogg> lock.code=2.0 lock.key=@ lock.tone=red:7 solid=true");
    assert_true(kn_collider_get(world, named(world, "door")).solid);
    assert_string_equal(of_entity(world, "misused"), "");
    assert_string_equal(of_entity(world, "lock"), "");
    assert_string_equal(it.warnings, "");
}

WORLD_TEST(the_members_of_a_value_have_their_types_and_defaults_in_both_syntaxes) {
    static const char *const maps[] = {
        MAP(OBJECTS(
            "{'id': 1, 'name': 'o', 'properties': [{'name': 'd', 'type': 'class', 'propertytype': 'Door', "
            "'value': {'lock': {'click': 'own.ogg', 'key': 1, 'tone': '#ff090000', 'gone': 5}}}]}")),
        "<map " SQUARE "><objectgroup><object id='1' name='o'><properties><property name='d' type='class' "
        "propertytype='Door'><properties><property name='lock' type='class' "
        "propertytype='Lock'><properties><property name='click' type='file' "
        "value='own.ogg'/><property name='key' type='object' value='1'/><property name='tone' "
        "type='color' value='#ff090000'/><property name='gone' type='int' "
        "value='5'/></properties></property></properties></property></properties></object></"
        "objectgroup></map>"
    };
    struct import it = { world, .name = "maps/map", .files = { project }, .tiled_project = project.path };
    for (int i = 0; i < COUNT_OF(maps); i++) {
        assert_loads(&it, "%s", maps[i]);
        // As in Tiled, a member that is set replaces the outer class's default whole, so the code is 1.
        assert_string_equal(of_entity(world, "o"),
                            "d=Door d.lock=Lock d.lock.click=<maps/own.ogg> d.lock.code=1.0 d.lock.gone=5 "
                            "d.lock.key=@o d.lock.tone=red:9 d.solid=true");
        kn_entity_destroy(world, it.root);
    }
}

WORLD_TEST(a_member_whose_type_has_changed_keeps_its_value) {
    struct import it = { world, .name = "map", .files = { project }, .tiled_project = project.path };
    assert_loads(&it, MAP("'properties': [{'name': 'l', 'type': 'class', 'propertytype': 'Lock', 'value': "
                          "{'click': 3, 'code': 'x', 'key': 0.5, 'tone': 'mauve'}}]"));
    assert_string_equal(of_entity(world, "map"), "l=Lock l.click=3 l.code=x l.key=0.5 l.tone=mauve");
}

WORLD_TEST(a_project_from_before_tiled_1_9_has_its_object_types_in_a_file) {
    static const char *const lists[] = {
        "<objecttypes><objecttype name='Foe'><property name='cry' type='file' default='a.ogg'/><property "
        "name='hp' type='int' default='3'/></objecttype></objecttypes>",
        "[{'name': 'Foe', 'properties': [{'name': 'cry', 'type': 'file', 'value': 'a.ogg'}, {'name': 'hp', "
        "'type': 'int', 'value': 3}]}]",
        NULL
    };
    struct import it = { world, .name = "map", .files = { { "p", "{'objectTypesFile': 'old/types'}", 0 } },
                         .tiled_project = "p" };
    for (int i = 0; i < COUNT_OF(lists); i++) {
        it.files[1] = (side_file){ lists[i] ? "old/types" : NULL, lists[i], 0 };
        assert_loads(&it, MAP(OBJECTS("{'name': 'o', 'type': 'Foe'}")));
        assert_string_equal(of_entity(world, "o"), lists[i] ? "cry=<old/a.ogg> hp=3" : "");
        assert_int_equal(strstr(it.warnings, "the object types old/types cannot be read") != NULL, !lists[i]);
        kn_entity_destroy(world, it.root);
    }
}

WORLD_TEST(a_wrong_project_is_named) {
    struct import it = {
        world, .name = "map",
        .files = { project,
                   { "bad", "{'propertyTypes': [{'type': 'class', 'name': 'A', 'members': 1}]}", 0 } },
        .tiled_project = project.path
    };
    assert_fails(&it, KN_ERROR_LIMIT, "game.tiled-project: properties are nested over 128 deep",
                 MAP("'properties': [{'name': 'l', 'type': 'class', 'propertytype': 'Loop'}]"));
    it.tiled_project = "bad";
    assert_fails(&it, KN_ERROR_FORMAT, "map: bad: class \"A\": \"members\" must be",
                 MAP("'class': 'A', 'layers': []"));
    it.tiled_project = "gone";
    assert_fails(&it, KN_ERROR_FILE, "cannot read the project gone", MAP("'class': 'A', 'layers': []"));
    assert_loads(&it, MAP("'layers': []"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_list_or_a_class_is_replaced_whole_and_a_name_with_a_dot_is_no_member),
        WORLD_TEST_ENTRY(solid_and_one_way_are_each_overridden),
        WORLD_TEST_ENTRY(old_json_has_its_types_beside_its_values),
        WORLD_TEST_ENTRY(a_class_gives_its_defaults_to_what_it_is_for),
        WORLD_TEST_ENTRY(the_members_of_a_value_have_their_types_and_defaults_in_both_syntaxes),
        WORLD_TEST_ENTRY(a_member_whose_type_has_changed_keeps_its_value),
        WORLD_TEST_ENTRY(a_project_from_before_tiled_1_9_has_its_object_types_in_a_file),
        WORLD_TEST_ENTRY(a_wrong_project_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
