// Users' component types: registering them, their instances, and iterating.
#include "event_log.h"

#include <stdio.h>
#include <string.h>

static kn_component register_int(kn_world *world, const char *name) {
    kn_component type =
        kn_component_register(world, &(kn_component_def){ .name = name, .size = sizeof(int) });
    assert_true(type.bits);
    return type;
}

static kn_entity give(kn_world *world, kn_entity entity, kn_component type, int value) {
    assert_non_null(kn_component_add(world, entity, type, &value));
    return entity;
}

static kn_entity make_with(kn_world *world, kn_component type, int value) {
    return give(world, kn_entity_create(world, NULL), type, value);
}

// Types

typedef struct health {
    int32_t points;
    float armour[3];
    kn_entity healer;
    char title[8];
} health;

WORLD_TEST(a_type_keeps_its_own_copy_of_the_definition) {
    char name[] = "health", field_name[] = "points";
    kn_field fields[] = {
        { .name = field_name, .type = KN_FIELD_INT32, .offset = offsetof(health, points), .length = 0 },
        KN_FIELD_ARRAY(health, title, KN_FIELD_TEXT, 8),
        KN_FIELD_ARRAY(health, armour, KN_FIELD_FLOAT, 3),
        KN_FIELD(health, healer, KN_FIELD_ENTITY)
    };
    kn_component type = kn_component_register(
        world,
        &(kn_component_def){ .name = name, .size = sizeof(health), .fields = fields, .field_count = 4 });
    const kn_component_def *def = kn_component_describe(world, type);
    memset(fields, 0, sizeof fields);
    name[0] = field_name[0] = 'x';
    for (int i = 0; i < 100; i++) {
        char later[32];
        snprintf(later, sizeof later, "later %d", i);
        register_int(world, later);
    }

    assert_int_equal(kn_component_find(world, "health").bits, type.bits);
    assert_string_equal(def->name, "health");
    assert_int_equal(def->size, sizeof(health));
    event_log log = { 0 };
    for (const kn_field *field = def->fields; field < def->fields + def->field_count; field++)
        log_note(&log, "%s %d at %u x%u", field->name, (int)field->type, field->offset, field->length);
    assert_log(&log, "points 2 at 0 x0, title 13 at 24 x8, armour 6 at 4 x3, healer 12 at 16 x0");
}

WORLD_TEST(a_wrong_type_is_refused) {
    const kn_field field = { .name = "flag", .type = KN_FIELD_BOOL, .offset = 0, .length = 0 };
    const kn_component_def wrong[] = {
        { .name = NULL },
        { .name = "" },
        { .name = "\xFF" },
        { .name = "type", .size = 8, .fields = NULL, .field_count = 1 },
        { .name = "type", .size = 8, .fields = &field, .field_count = -1 },
        { .name = "type", .size = 0, .fields = &field, .field_count = 1 },
    };
    assert_refused(world, kn_component_register(world, NULL).bits, KN_ERROR_ARGUMENT);
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_refused(world, kn_component_register(world, &wrong[i]).bits, KN_ERROR_ARGUMENT);

    kn_component_def def = { .name = "type", .size = KN_MAX_COMPONENT_SIZE + 1 };
    assert_refused(world, kn_component_register(world, &def).bits, KN_ERROR_LIMIT);
    assert_false(kn_component_find(world, "type").bits || kn_component_find(world, NULL).bits);
    def.size--;
    assert_true(kn_component_register(world, &def).bits);
    assert_refused(world, kn_component_register(world, &def).bits, KN_ERROR_EXISTS);
    assert_int_equal(fixture->errors, COUNT_OF(wrong) + 3);
}

WORLD_TEST(a_wrong_field_is_refused_with_its_fault) {
    const struct {
        kn_field field;
        const char *fault;
    } cases[] = {
        { { .name = NULL, .type = KN_FIELD_BOOL, .offset = 0, .length = 0 }, "needs a name" },
        { { .name = "", .type = KN_FIELD_BOOL, .offset = 0, .length = 0 }, "needs a name" },
        { { .name = "\xFF", .type = KN_FIELD_BOOL, .offset = 0, .length = 0 }, "needs a name" },
        { { .name = "first", .type = KN_FIELD_BOOL, .offset = 0, .length = 0 }, "name of an earlier" },
        { { .name = "second", .type = (kn_field_type)0, .offset = 0, .length = 0 }, "no type" },
        { { .name = "second", .type = (kn_field_type)99, .offset = 0, .length = 0 }, "no type" },
        { { .name = "second", .type = KN_FIELD_TEXT, .offset = 0, .length = 0 }, "needs a length" },
        { { .name = "second", .type = KN_FIELD_BOOL, .offset = 16, .length = 0 }, "beyond" },
        { { .name = "second", .type = KN_FIELD_FLOAT, .offset = 8, .length = 3 }, "beyond" },
        { { .name = "second", .type = KN_FIELD_BOOL, .offset = UINT32_MAX, .length = 0 },
          "beyond" }, // These two wrap round in 32 bits.
        { { .name = "second", .type = KN_FIELD_FLOAT, .offset = 8, .length = 1U << 30 }, "beyond" },
        { { .name = "second", .type = KN_FIELD_BOOL, .offset = 7, .length = 0 }, "overlaps" },
        { { .name = "second", .type = KN_FIELD_TEXT, .offset = 0, .length = 5 }, "overlaps" },
        { { .name = "second", .type = KN_FIELD_VEC4, .offset = 0, .length = 0 }, "overlaps" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const kn_field fields[] = { { .name = "first", .type = KN_FIELD_INT32, .offset = 4, .length = 0 },
                                    cases[i].field };
        kn_component_def def = { .name = "type", .size = 16, .fields = fields, .field_count = 2 };
        assert_refused(world, kn_component_register(world, &def).bits, KN_ERROR_ARGUMENT);
        assert_non_null(strstr(kn_world_last_error(world), "field 1 of \"type\""));
        assert_non_null(strstr(kn_world_last_error(world), cases[i].fault));
    }
}

WORLD_TEST(each_field_type_needs_exactly_its_size) {
    const size_t sizes[] = { 0, sizeof(bool), 4, 4, 8, 8, 4, 8, 8, 12, 16, 16, 8, 1 };
    for (kn_field_type type = KN_FIELD_BOOL; type <= KN_FIELD_TEXT; type++) {
        char name[] = { (char)('a' + type), 0 };
        kn_field field = { "pair", type, .length = 2 };
        kn_component_def def = {
            .name = name, .size = 2 * sizes[type] - 1, .fields = &field, .field_count = 1
        };
        assert_refused(world, kn_component_register(world, &def).bits, KN_ERROR_ARGUMENT);
        def.size++;
        assert_true(kn_component_register(world, &def).bits);
    }
}

// Instances

WORLD_TEST(an_instance_is_added_and_removed_once) {
    kn_component type = register_int(world, "number");
    kn_entity entity = make_with(world, type, 7);
    assert_refused(world, kn_component_add(world, entity, type, &(int){ 8 }), KN_ERROR_EXISTS);
    assert_memory_equal(kn_component_get(world, entity, type), &(int){ 7 }, sizeof(int));
    assert_null(kn_component_get(world, entity, register_int(world, "other")));

    assert_ok(kn_component_remove(world, entity, type));
    assert_null(kn_component_get(world, entity, type));
    assert_status(kn_component_remove(world, entity, type), KN_ERROR_MISSING);
    assert_memory_equal(kn_component_add(world, entity, type, NULL), &(int){ 0 }, sizeof(int));
    assert_int_equal(fixture->errors, 2);
}

WORLD_TEST(a_stale_owner_has_no_instance) {
    kn_component type = register_int(world, "number");
    kn_entity dead = make_with(world, type, 1);
    kn_entity_destroy(world, dead);
    make_with(world, type, 2);
    assert_null(kn_component_get(world, dead, type));
    assert_null(kn_component_get(world, kn_entity_null, type));
    assert_int_equal(fixture->errors, 0);
    assert_refused(world, kn_component_add(world, dead, type, NULL), KN_ERROR_STALE);
    assert_status(kn_component_remove(world, dead, type), KN_ERROR_STALE);
    assert_int_equal(kn_component_all(world, type).count, 1);
}

WORLD_TEST(an_unknown_type_has_no_instance) {
    kn_entity entity = make_with(world, register_int(world, "number"), 1);
    const kn_component unknown[] = { { 0 }, { 2 }, { UINT32_MAX } };
    for (int i = 0; i < COUNT_OF(unknown); i++) {
        assert_null(kn_component_describe(world, unknown[i]));
        assert_null(kn_component_get(world, entity, unknown[i]));
        assert_int_equal(kn_component_all(world, unknown[i]).count, 0);
        assert_refused(world, kn_component_add(world, entity, unknown[i], NULL), KN_ERROR_ARGUMENT);
        assert_status(kn_component_remove(world, entity, unknown[i]), KN_ERROR_ARGUMENT);
    }
    assert_int_equal(fixture->errors, 2 * COUNT_OF(unknown));
}

static void check_array(kn_world *world, kn_component type, const char *wanted) {
    event_log log = { 0 };
    kn_component_array all = kn_component_all(world, type);
    for (int32_t i = 0; i < all.count; i++) {
        int *item = (int *)all.items + i;
        assert_ptr_equal(kn_component_get(world, all.owners[i], type), item);
        log_note(&log, "%s=%d", kn_entity_name(world, all.owners[i]), *item);
    }
    assert_log(&log, wanted);
}

static void check_that_the_destroyed_is_listed(kn_world *world, const kn_event *event, void *context) {
    kn_entity_destroy(world, event->self);
    check_array(world, *(kn_component *)context, "d=3, b=1, c=2");
}

WORLD_TEST(the_array_is_dense_and_the_last_fills_a_gap) {
    kn_component type = register_int(world, "number");
    const char *const names[] = { "a", "b", "c", "d" };
    kn_entity owners[COUNT_OF(names)];
    for (int i = 0; i < COUNT_OF(names); i++)
        owners[i] = give(world, make_named(world, names[i], kn_entity_null), type, i);
    assert_ok(kn_entity_set_enabled(world, owners[2], false));
    check_array(world, type, "a=0, b=1, c=2, d=3");

    assert_ok(kn_component_remove(world, owners[0], type));
    kn_entity_on(world, owners[1], KN_EVENT_UPDATE, check_that_the_destroyed_is_listed, &type);
    assert_ok(kn_world_step(world, STEP));
    check_array(world, type, "d=3, c=2");
    assert_ok(kn_world_reset(world));
    check_array(world, type, "");
}

WORLD_TEST(an_instance_can_be_copied_from_the_array_that_it_makes_grow) {
    kn_component type = register_int(world, "number");
    kn_entity original = make_with(world, type, 1234567);
    for (int i = 0; i < 200; i++) {
        kn_entity copy = kn_entity_create(world, NULL);
        void *item = kn_component_add(world, copy, type, kn_component_get(world, original, type));
        assert_memory_equal(item, &(int){ 1234567 }, sizeof(int));
    }
}

// On the default allocator, which aligns by hand.
TEST(alignments_up_to_64_are_kept) {
    kn_world *world = kn_world_create(NULL);
    for (size_t alignment = 1; alignment <= 64; alignment *= 2) {
        char name[] = { (char)(' ' + alignment), 0 };
        kn_component type =
            kn_component_register(world, &(kn_component_def){ .name = name, .size = 3 * alignment });
        for (int i = 0; i < 50; i++) {
            void *item = kn_component_add(world, kn_entity_create(world, NULL), type, NULL);
            assert_non_null(item);
            assert_int_equal((uintptr_t)item % alignment, 0);
        }
    }
    assert_ok(kn_world_destroy(world));
}

WORLD_TEST(a_mark_is_there_or_not) {
    kn_component mark = kn_component_register(world, &(kn_component_def){ .name = "mark" });
    kn_entity plain = kn_entity_create(world, NULL), marked = make_with(world, mark, 1);
    assert_int_equal(kn_component_describe(world, mark)->size, 0);
    assert_null(kn_component_get(world, plain, mark));
    assert_non_null(kn_component_get(world, marked, mark));
    assert_same_entity(kn_component_all(world, mark).owners[0], marked);
    assert_ok(kn_component_remove(world, marked, mark));
    assert_null(kn_component_get(world, marked, mark));
}

// Iterating

static int count_visits(kn_component_iter iter) {
    int count = 0;
    while (kn_component_next(&iter))
        count++;
    assert_false(kn_component_next(&iter));
    return count;
}

WORLD_TEST(an_iterator_visits_the_active_owners_of_all_its_types) {
    const kn_component types[] = { register_int(world, "third"), register_int(world, "half") };
    assert_int_equal(count_visits(kn_component_each(world, types, 2)), 0);
    for (int id = 0; id < 600; id++) {
        kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .disabled = id % 5 == 0 });
        if (id % 2 == 0) give(world, entity, types[1], -id);
        if (id % 3 == 0) give(world, entity, types[0], id);
    }

    for (kn_component_iter it = kn_component_each(world, types, 2); kn_component_next(&it);) {
        assert_int_equal(*(int *)it.items[0], kn_entity_id(world, it.entity));
        assert_int_equal(*(int *)it.items[1], -kn_entity_id(world, it.entity));
    }
    kn_component_iter iter = kn_component_each(world, types, 2);
    assert_int_equal(count_visits(iter), 80);
    iter.include_disabled = true;
    assert_int_equal(count_visits(iter), 100);
}

WORLD_TEST(a_wrong_iterator_is_reported_and_visits_nothing) {
    kn_component types[KN_MAX_ITER_TYPES + 1];
    kn_entity entity = kn_entity_create(world, NULL);
    for (int i = 0; i < COUNT_OF(types); i++) {
        types[i] = register_int(world, (char[]){ (char)('a' + i), 0 });
        give(world, entity, types[i], i);
    }
    assert_int_equal(count_visits(kn_component_each(world, types, KN_MAX_ITER_TYPES)), 1);
    assert_int_equal(count_visits(kn_component_each(world, types, KN_MAX_ITER_TYPES + 1)), 0);
    assert_int_equal(count_visits(kn_component_each(world, types, 0)), 0);
    assert_int_equal(count_visits(kn_component_each(world, NULL, 1)), 0);
    types[1].bits = 0;
    assert_int_equal(count_visits(kn_component_each(world, types, 2)), 0);
    assert_int_equal(fixture->errors, 4);
}

enum {
    CROWD = 1000
};

WORLD_TEST(the_loop_may_change_the_world_freely) {
    test_random random = { 3 };
    kn_component type = register_int(world, "id");
    kn_entity crowd[CROWD];
    bool is_due[CROWD];
    for (int id = 0; id < CROWD; id++) {
        crowd[id] = make_with(world, type, id);
        is_due[id] = true;
    }

    for (kn_component_iter it = kn_component_each(world, &type, 1); kn_component_next(&it);) {
        int id = *(int *)it.items[0];
        assert_in_range(id, 0, CROWD - 1);
        assert_same_entity(it.entity, crowd[id]);
        assert_true(is_due[id]);
        is_due[id] = false;

        // This sends the instance to the end of the array, where a plain loop would meet it again.
        assert_ok(kn_component_remove(world, it.entity, type));
        give(world, it.entity, type, id);

        uint32_t victim = random_below(&random, CROWD), fate = random_below(&random, 6);
        if (fate == 0) kn_entity_destroy(world, crowd[victim]);
        if (fate == 1) kn_component_remove(world, crowd[victim], type);
        if (fate == 2) kn_entity_set_enabled(world, crowd[victim], false);
        if (fate <= 2) is_due[victim] = false;
        make_with(world, type, -1);
    }
    for (int id = 0; id < CROWD; id++)
        assert_false(is_due[id]);
}

WORLD_TEST(a_reset_ends_the_loop) {
    kn_component type = register_int(world, "number");
    make_with(world, type, 1);
    make_with(world, type, 2);
    kn_component_iter iter = kn_component_each(world, &type, 1);
    assert_true(kn_component_next(&iter));
    assert_ok(kn_world_reset(world));
    make_with(world, type, 3);
    make_with(world, type, 4);
    assert_false(kn_component_next(&iter));
}

static void check_that_nobody_is_visited(kn_world *world, const kn_event *event, void *context) {
    assert_non_null(kn_component_get(world, event->self, *(kn_component *)context));
    kn_component_iter iter = kn_component_each(world, context, 1);
    iter.include_disabled = true;
    assert_int_equal(count_visits(iter), 0);
}

WORLD_TEST(an_iterator_skips_the_destroyed_while_they_are_readable) {
    kn_component type = register_int(world, "number");
    assert_true(kn_world_on(world, KN_EVENT_DESTROY, check_that_nobody_is_visited, &type).bits);
    kn_entity_destroy(world, make_with(world, type, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_type_keeps_its_own_copy_of_the_definition),
        WORLD_TEST_ENTRY(a_wrong_type_is_refused),
        WORLD_TEST_ENTRY(a_wrong_field_is_refused_with_its_fault),
        WORLD_TEST_ENTRY(each_field_type_needs_exactly_its_size),
        WORLD_TEST_ENTRY(an_instance_is_added_and_removed_once),
        WORLD_TEST_ENTRY(a_stale_owner_has_no_instance),
        WORLD_TEST_ENTRY(an_unknown_type_has_no_instance),
        WORLD_TEST_ENTRY(the_array_is_dense_and_the_last_fills_a_gap),
        WORLD_TEST_ENTRY(an_instance_can_be_copied_from_the_array_that_it_makes_grow),
        cmocka_unit_test(alignments_up_to_64_are_kept),
        WORLD_TEST_ENTRY(a_mark_is_there_or_not),
        WORLD_TEST_ENTRY(an_iterator_visits_the_active_owners_of_all_its_types),
        WORLD_TEST_ENTRY(a_wrong_iterator_is_reported_and_visits_nothing),
        WORLD_TEST_ENTRY(the_loop_may_change_the_world_freely),
        WORLD_TEST_ENTRY(a_reset_ends_the_loop),
        WORLD_TEST_ENTRY(an_iterator_skips_the_destroyed_while_they_are_readable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
