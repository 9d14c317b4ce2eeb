// Iterators go in order of id, and no order that a program can see depends on slots, which a load changes.
#include "saving.h"

#include <stdlib.h>
#include <string.h>

enum {
    POPULATION = 600
};

static kn_component register_mark(kn_world *world, const char *name) {
    return kn_component_register(world, &(kn_component_def){ .name = name });
}

// The iterator against a plain search

typedef struct crowd {
    kn_world *world;
    kn_component types[2];
    kn_entity entities[POPULATION];
    test_random random;
} crowd;

static void change_one(crowd *it) {
    kn_entity *entity = &it->entities[random_below(&it->random, POPULATION)];
    kn_component type = it->types[random_below(&it->random, 2)];
    if (!kn_entity_is_alive(it->world, *entity) || random_chance(&it->random, 10)) {
        kn_entity_destroy(it->world, *entity);
        *entity = kn_entity_create(it->world, &(kn_entity_def){ .disabled = random_chance(&it->random, 5) });
    }
    if (!kn_component_get(it->world, *entity, type)) {
        assert_non_null(kn_component_add(it->world, *entity, type, NULL));
    } else if (random_chance(&it->random, 60)) {
        assert_ok(kn_component_remove(it->world, *entity, type));
    }
}

// The lowest id between the two that has the types; or -1.
static int64_t search(const crowd *it, int type_count, int64_t after, int64_t before) {
    int64_t lowest = -1;
    for (int i = 0; i < POPULATION; i++) {
        int64_t id = kn_entity_id(it->world, it->entities[i]);
        bool fits = id > after && id < before && kn_entity_is_active(it->world, it->entities[i]);
        for (int type = 0; type < type_count; type++)
            fits = fits && kn_component_get(it->world, it->entities[i], it->types[type]);
        if (fits && (lowest < 0 || id < lowest)) lowest = id;
    }
    return lowest;
}

static void visit_while_changing(crowd *it) {
    kn_entity marker = kn_entity_create(it->world, NULL);
    int64_t before = kn_entity_id(it->world, marker), last = -1;
    kn_entity_destroy(it->world, marker);
    int type_count = 1 + (int)random_below(&it->random, 2);
    kn_component_iter iter = kn_component_each(it->world, it->types, type_count);
    do {
        uint32_t changes = random_below(&it->random, random_chance(&it->random, 1) ? 1500 : 4);
        while (changes--)
            change_one(it);
        last = search(it, type_count, last, before);
        assert_int_equal(kn_component_next(&iter), last >= 0);
        assert_int_equal(kn_entity_id(it->world, iter.entity), last);
        assert_ptr_equal(iter.items[0], kn_component_get(it->world, iter.entity, it->types[0]));
    } while (last >= 0);
}

WORLD_TEST(an_iterator_takes_the_next_id_whatever_the_loop_changes) {
    static crowd it, saved;
    it = (crowd){ world, { register_mark(world, "a"), register_mark(world, "b") }, .random = { 1 } };
    kn_snapshot snapshot = kn_snapshot_take(world);
    saved = it;
    for (int round = 0; round < 60; round++) {
        visit_while_changing(&it);
        if (round % 5 == 1) {
            assert_ok(kn_snapshot_retake(world, snapshot));
            saved = it;
        } else if (round % 5 == 4) {
            assert_ok(kn_snapshot_restore(world, snapshot));
            memcpy(it.entities, saved.entities, sizeof it.entities);
        }
    }
}

WORLD_TEST(a_tag_spreads_to_older_entities_and_the_loop_allocates_nothing) {
    static kn_entity row[POPULATION];
    for (int i = 0; i < POPULATION; i++)
        row[i] = kn_entity_create(world, NULL);
    for (int i = POPULATION; i--;)
        kn_entity_add_tag(world, row[i], "fire");
    for (int i = 1; i < POPULATION - 1; i++)
        kn_entity_remove_tag(world, row[i], "fire");
    long allocations = fixture->allocations;
    int visits = 0;
    for (kn_component_iter it = kn_world_tagged(world, "fire"); kn_component_next(&it); visits++) {
        assert_same_entity(it.entity, row[visits]);
        if (visits + 1 < POPULATION) kn_entity_add_tag(world, row[visits + 1], "fire");
    }
    assert_int_equal(visits, POPULATION);
    assert_int_equal(fixture->allocations, allocations);
}

// Every order, before and after a load

static void note(kn_world *world, FILE *out, const char *what, const kn_entity *entities, int32_t count) {
    assert_true(count > 0 && entities[0].bits);
    fprintf(out, "\n%s:", what);
    for (int32_t i = 0; i < count; i++)
        fprintf(out, " %d", (int)kn_entity_id(world, entities[i]));
}

static void note_event(kn_world *world, const kn_event *event, void *out) {
    note(world, out, kn_event_name(world, event->type), (kn_entity[]){ event->self, event->other }, 2);
}

// All are alike and in one place, so that only a rule for ties can tell them apart.
static void add_twin(kn_world *world, kn_component mark, test_random *random) {
    kn_entity twin = kn_entity_create(world, &(kn_entity_def){ "twin", .size = { 20, 20 } });
    kn_entity other = kn_world_find_id(world, random_below(random, 60));
    if (other.bits && other.bits != twin.bits) kn_entity_place_before(world, twin, other);
    kn_collider_add(world, twin, NULL);
    kn_graphic_add(world, twin, &(kn_graphic_def){ .fill = { 255, 0, 0, 255 } });
    kn_camera2_add(world, twin, NULL);
    kn_timer_after(world, twin, STEP / 2, 0);
    kn_entity_destroy_after(world, twin, 1.5f * STEP);
    kn_entity_add_tag(world, twin, "twin");
    kn_component_add(world, twin, mark, NULL);
}

static void note_searches(kn_world *world, FILE *out, kn_component mark) {
    for (kn_component_iter it = kn_world_tagged(world, "twin"); kn_component_next(&it);)
        note(world, out, "tagged", &it.entity, 1);
    for (kn_component_iter it = kn_component_each(world, &mark, 1); kn_component_next(&it);)
        note(world, out, "each", &it.entity, 1);
    note(world, out, "all", kn_component_all(world, mark).owners, kn_component_all(world, mark).count);
    kn_entity found[POPULATION] = {
        kn_world_find_name(world, "twin"), kn_entity_find_path(world, kn_entity_null, "twin"),
        kn_world_camera2(world),
        kn_view_pick(world, &(kn_view){ .area = { 0, 0, 64, 64 } }, (kn_vec2){ 5, 5 })
    };
    note(world, out, "name, path, camera, pick", found, 4);
    note(world, out, "query", found, kn_query_point2(world, (kn_vec2){ 5, 5 }, NULL, found, POPULATION));
    kn_hit2 hits[POPULATION];
    kn_cast_ray2(world, (kn_vec2){ -9, 5 }, (kn_vec2){ 50, 0 }, NULL, &hits[0]);
    kn_query_nearest2(world, (kn_vec2){ -9, 5 }, 50, NULL, &hits[1]);
    int32_t count = kn_cast_ray_all2(world, (kn_vec2){ -9, 5 }, (kn_vec2){ 50, 0 }, NULL, hits + 2, 200);
    for (int32_t i = 0; i < count + 2; i++)
        note(world, out, "hit", &hits[i].entity, 1);
}

// From malloc.
static char *all_orders(kn_world *world, kn_component mark) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    for (kn_event_type type = KN_EVENT_DESTROY; type <= KN_EVENT_POINTER_CLICK; type++)
        kn_world_on(world, type, note_event, out);
    note_searches(world, out, mark);
    kn_pointer_send(world, &(kn_view){ .area = { 0, 0, 64, 64 } },
                    (kn_pointer){ 0, { 5, 5 }, .is_down = true });
    kn_world_step(world, STEP);
    for (kn_pair_iter it = kn_world_hits(world, KN_ANY_GROUP, KN_ANY_GROUP); kn_pair_next(&it);)
        note(world, out, "pair", (kn_entity[]){ it.a, it.b }, 2);
    kn_entity partners[POPULATION];
    note(world, out, "partners", partners,
         kn_collider_partners(world, kn_world_find_name(world, "twin"), partners, POPULATION));
    kn_world_step(world, STEP);
    assert_int_equal(kn_world_entity_count(world), 0);
    fclose(out);
    return text;
}

WORLD_TEST(every_order_is_the_same_after_a_load) {
    kn_component mark = register_mark(world, "mark");
    for (uint64_t seed = 0; seed < 8; seed++) {
        test_random random = { seed };
        kn_world_reset(world);
        for (uint32_t i = 1; i <= 60; i++) {
            kn_entity_destroy(world, kn_world_find_id(world, random_below(&random, i)));
            add_twin(world, mark, &random);
        }
        test_world other;
        kn_component other_mark = register_mark(test_world_open(&other, KN_SIMD_BEST), "mark");
        carry_over(world, other.world, seed % 2 ? AS_KNB : AS_JSON);
        char *wanted = all_orders(world, mark), *got = all_orders(other.world, other_mark);
        assert_string_equal(got, wanted);
        free(wanted), free(got);
        test_world_close(&other);
    }
    assert_int_equal(fixture->errors, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(an_iterator_takes_the_next_id_whatever_the_loop_changes),
        WORLD_TEST_ENTRY(a_tag_spreads_to_older_entities_and_the_loop_allocates_nothing),
        WORLD_TEST_ENTRY(every_order_is_the_same_after_a_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
