// Classes and attributes.
#include "event_log.h"

#include <math.h>
#include <stdio.h>

WORLD_TEST(attributes_are_copied_sorted_replaced_and_removed) {
    kn_entity door = kn_entity_create(world, NULL);
    char words[] = "開く";
    const kn_attribute given[] = { { "text", KN_ATTRIBUTE_TEXT, .text = words, .whole = 5 },
                                   { "key", KN_ATTRIBUTE_INT, .whole = 1 },
                                   { "locked", KN_ATTRIBUTE_BOOL, .flag = true },
                                   { "key", KN_ATTRIBUTE_INT, .whole = INT64_MIN },
                                   { "glow", KN_ATTRIBUTE_COLOR, .color = { 1, 2, 3, 4 } } };
    assert_ok(kn_entity_set_attributes(world, door, given, COUNT_OF(given)));
    words[0] = 0;
    assert_ok(kn_entity_set_class(world, door, "door"));
    kn_attribute text = kn_entity_attribute(world, door, "text");
    assert_string_equal(text.text, "開く");
    assert_int_equal(text.whole, 0);
    assert_near(kn_entity_attribute(world, door, "key").number, -0x1p63, 0);
    assert_int_equal(kn_entity_attribute(world, door, "glow").color.b, 3);

    text.name = "a copy";
    assert_ok(kn_entity_set_attributes(world, door,
                                       (kn_attribute[]){ { .name = "key" }, text, { .name = "absent" } }, 3));
    int32_t count;
    const kn_attribute *all = kn_entity_attributes(world, door, &count);
    assert_int_equal(count, 4);
    assert_string_equal(all[0].text, "開く");
    assert_string_equal(all[2].name, "locked");
    assert_string_equal(all[2].text, "");
    assert_int_equal(kn_entity_attribute(world, door, "key").type, KN_ATTRIBUTE_NONE);
    assert_string_equal(kn_entity_class(world, door), "door");
}

WORLD_TEST(entities_are_found_by_class) {
    kn_entity level = kn_entity_create(world, NULL);
    for (int i = 0; i < 6; i++) {
        kn_entity entity =
            kn_entity_create(world, &(kn_entity_def){ .parent = i < 4 ? level : kn_entity_null });
        kn_entity_set_class(world, entity, i % 2 ? "coin" : "slime");
    }
    int64_t ids = 0;
    for (kn_entity coin = level; (coin = kn_entity_find_class(world, level, coin, "coin")).bits;)
        ids = ids * 10 + kn_entity_id(world, coin);
    assert_int_equal(ids, 24);
    assert_false(kn_entity_find_class(world, kn_entity_null, kn_entity_null, "bat").bits);
    assert_string_equal(kn_entity_class(NULL, level), "");
}

WORLD_TEST(wrong_attributes_change_nothing) {
    kn_entity door = kn_entity_create(world, NULL);
    const kn_attribute wrong[] = { { .type = KN_ATTRIBUTE_BOOL },
                                   { .name = "" },
                                   { "a", .type = (kn_attribute_type)8 },
                                   { "a", KN_ATTRIBUTE_FLOAT, .number = NAN },
                                   { "a", KN_ATTRIBUTE_FILE, .text = "\xC0" } };
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        assert_status(kn_entity_set_attributes(
                          world, door, (kn_attribute[]){ { "ok", .type = KN_ATTRIBUTE_INT }, wrong[i] }, 2),
                      KN_ERROR_ARGUMENT);
    }
    static char names[KN_MAX_ATTRIBUTES + 1][8];
    static kn_attribute many[KN_MAX_ATTRIBUTES + 1];
    for (int i = 0; i < COUNT_OF(many); i++) {
        snprintf(names[i], sizeof names[i], "%d", i);
        many[i] = (kn_attribute){ names[i], .type = KN_ATTRIBUTE_INT };
    }
    assert_status(kn_entity_set_attributes(world, door, many, COUNT_OF(many)), KN_ERROR_LIMIT);
    int32_t count;
    kn_entity_attributes(world, door, &count);
    assert_int_equal(count, 0);
    assert_ok(kn_entity_set_attributes(world, door, many, KN_MAX_ATTRIBUTES));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(attributes_are_copied_sorted_replaced_and_removed),
        WORLD_TEST_ENTRY(entities_are_found_by_class),
        WORLD_TEST_ENTRY(wrong_attributes_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
