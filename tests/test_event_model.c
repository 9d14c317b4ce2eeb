// Random changes, between steps and inside handlers, must give exactly the events of an all-pairs model.
#include "model.h"

enum {
    SEEDS = 90,
    STEPS = 60,
    FIRST_ENTITIES = 50
};

// Hits are gathered by a different road for each of these.
typedef enum hit_listeners {
    ON_WORLD,
    ON_EVERY_THIRD_ENTITY,
    ON_NOTHING
} hit_listeners;

typedef struct run {
    model scene;
    hit_listeners hits;
    uint32_t meddling_percent;

    model_event delivered[MODEL_MAX_EVENTS];
    int delivered_count;
    int hearers[2], hearers_left; // Of the latest event, last first.
    long *totals;                 // By exit reason; the first counts enters.
} run;

static bool hears(const run *it, kn_event_type type, int id) {
    if (!it->scene.entities[id].is_alive) return false;
    if (type != KN_EVENT_HIT || it->hits == ON_WORLD) return true;
    return it->hits == ON_EVERY_THIRD_ENTITY && id < FIRST_ENTITIES && id % 3 == 0;
}

// Runs the model up to the next event that somebody hears.
static bool advance(run *it) {
    model_event event;
    while (!it->hearers_left && model_next_event(&it->scene, &event)) {
        it->delivered[it->delivered_count++] = event;
        it->totals[event.reason] += event.type != KN_EVENT_HIT;
        if (hears(it, event.type, event.b)) it->hearers[it->hearers_left++] = event.b;
        if (hears(it, event.type, event.a)) it->hearers[it->hearers_left++] = event.a;
    }
    return it->hearers_left > 0;
}

static void meddle(run *it) {
    while (random_chance(&it->scene.random, it->meddling_percent))
        model_change_something(&it->scene);
}

static void on_collision(kn_world *world, const kn_event *event, void *context) {
    run *it = context;
    assert_true(advance(it));
    const model_event *wanted = &it->delivered[it->delivered_count - 1];
    int self = it->hearers[--it->hearers_left], other = wanted->a + wanted->b - self;
    assert_int_equal(event->type, wanted->type);
    assert_int_equal(kn_entity_id(world, event->self), self);
    assert_same_entity(event->other, it->scene.entities[other].handle);
    assert_int_equal(event->other_id, other);
    assert_int_equal(event->other_user, 1000 + other);
    assert_int_equal(event->reason, wanted->reason);
    meddle(it);
}

static void on_update(kn_world *world, const kn_event *event, void *context) {
    (void)world, (void)event;
    run *it = context;
    meddle(it);
    model_detect(&it->scene);
    it->delivered_count = 0;
}

static void on_late_update(kn_world *world, const kn_event *event, void *context) {
    (void)world, (void)event;
    assert_false(advance(context));
    meddle(context);
}

static void check_polled(const run *it) {
    const model_event *wanted = it->delivered;
    for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_HIT; type++) {
        kn_pair_array polled = kn_world_pairs(it->scene.world, type);
        for (int32_t i = 0; i < polled.count; i++, wanted++) {
            assert_int_equal(wanted->type, type);
            assert_int_equal(polled.items[i].a_id, wanted->a);
            assert_int_equal(polled.items[i].b_id, wanted->b);
            assert_int_equal(polled.items[i].b_user, 1000 + wanted->b);
            assert_int_equal(polled.items[i].reason, wanted->reason);
        }
    }
    assert_int_equal(wanted - it->delivered, it->delivered_count);
}

static void listen(run *it) {
    kn_world *world = it->scene.world;
    kn_world_on(world, KN_EVENT_UPDATE, on_update, it);
    kn_world_on(world, KN_EVENT_LATE_UPDATE, on_late_update, it);
    kn_world_on(world, KN_EVENT_EXIT, on_collision, it);
    kn_world_on(world, KN_EVENT_ENTER, on_collision, it);
    if (it->hits == ON_WORLD) kn_world_on(world, KN_EVENT_HIT, on_collision, it);
    for (int id = 0; it->hits == ON_EVERY_THIRD_ENTITY && id < FIRST_ENTITIES; id += 3) {
        kn_entity_on(world, it->scene.entities[id].handle, KN_EVENT_HIT, on_collision, it);
    }
}

static void play(run *it, uint32_t changes_a_step) {
    for (int i = 0; i < FIRST_ENTITIES; i++)
        model_create(&it->scene);
    listen(it);
    for (int step = 0; step < STEPS; step++) {
        assert_ok(kn_world_step(it->scene.world, STEP));
        // Changes first: the polled arrays must still tell of the step.
        for (uint32_t i = 0; i < changes_a_step; i++)
            model_change_something(&it->scene);
        check_polled(it);
    }
}

TEST(events_match_an_all_pairs_model) {
    // From a world that is nearly at rest to one where everything changes.
    static const uint32_t changes_a_step[] = { 1, 2, 5, 12, 40 }, meddling_percent[] = { 1, 20 };
    long totals[KN_EXIT_FILTERED + 1] = { 0 };
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        kn_simd simd = (kn_simd)(KN_SIMD_SCALAR + seed / 30);
        test_world fixture;
        run *it = test_calloc(1, sizeof *it);
        it->scene.world = test_world_open(&fixture, kn_simd_is_available(simd) ? simd : KN_SIMD_BEST);
        it->scene.random.state = seed;
        it->hits = (hit_listeners)(seed % 3);
        it->meddling_percent = meddling_percent[seed % 2];
        it->totals = totals;
        play(it, changes_a_step[seed % 5]);
        test_world_close(&fixture);
        test_free(it);
    }
    // The comparison means little unless every kind of event came often.
    for (int i = 0; i < COUNT_OF(totals); i++)
        assert_true(totals[i] > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = { cmocka_unit_test(events_match_an_all_pairs_model) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
