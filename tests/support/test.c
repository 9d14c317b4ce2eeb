#include "test.h"

#include <math.h>
#include <stdlib.h>

static void *counted_allocate(size_t size, size_t alignment, void *context) {
    test_world *fixture = context;
    fixture->allocations++;
    if (fixture->failing_from > 0 && fixture->allocations >= fixture->failing_from) return NULL;
    void *block = NULL;
    assert_int_equal(posix_memalign(&block, alignment, size), 0);
    fixture->live_bytes += (long)size;
    return block;
}

static void counted_release(void *block, size_t size, size_t alignment, void *context) {
    assert_non_null(block);
    assert_int_equal((uintptr_t)block % alignment, 0);
    ((test_world *)context)->live_bytes -= (long)size;
    free(block);
}

static void count_error(kn_status status, const char *message, void *context) {
    assert_int_not_equal(status, KN_OK);
    assert_true(message[0]);
    ((test_world *)context)->errors++;
}

kn_world_def test_world_def(test_world *fixture) {
    return (kn_world_def){ .allocator = { counted_allocate, counted_release, fixture },
                           .on_error = count_error,
                           .error_context = fixture };
}

kn_world *test_world_open(test_world *fixture, kn_simd simd) {
    *fixture = (test_world){ 0 };
    kn_world_def def = test_world_def(fixture);
    def.simd = simd;
    fixture->world = kn_world_create(&def);
    assert_non_null(fixture->world);
    return fixture->world;
}

void test_world_close(test_world *fixture) {
    assert_ok(kn_world_destroy(fixture->world));
    fixture->world = NULL;
    assert_int_equal(fixture->live_bytes, 0);
}

int test_world_set_up(void **state) {
    *state = test_malloc(sizeof(test_world));
    test_world_open(*state, KN_SIMD_BEST);
    return 0;
}

int test_world_tear_down(void **state) {
    test_world_close(*state);
    test_free(*state);
    return 0;
}

void test_check_near(double got, double wanted, double tolerance, const char *what, const char *file,
                     int line) {
    if (fabs(got - wanted) <= tolerance) return;
    print_error("%s is %.9g, not %.9g\n", what, got, wanted);
    _fail(file, line);
}

void test_check_near3(kn_vec3 got, kn_vec3 wanted, double tolerance, const char *what, const char *file,
                      int line) {
    if (fabsf(got.x - wanted.x) <= tolerance && fabsf(got.y - wanted.y) <= tolerance &&
        fabsf(got.z - wanted.z) <= tolerance)
        return;
    print_error("%s is (%.9g, %.9g, %.9g), not (%.9g, %.9g, %.9g)\n", what, got.x, got.y, got.z, wanted.x,
                wanted.y, wanted.z);
    _fail(file, line);
}

kn_vec3 test_vec3_of(kn_vec2 v) {
    return (kn_vec3){ v.x, v.y, 0 };
}

uint32_t random_below(test_random *random, uint32_t limit) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    uint64_t mixed = (random->state ^ random->state >> 32) * 0xD6E8FEB86659FD93U;
    return (uint32_t)((mixed >> 32) * limit >> 32);
}

float random_between(test_random *random, float low, float high) {
    return low + (high - low) * (float)random_below(random, 1 << 24) / (float)(1 << 24);
}

bool random_chance(test_random *random, uint32_t percent) {
    return random_below(random, 100) < percent;
}

kn_vec2 random_vec2(test_random *random, float low, float high) {
    float x = random_between(random, low, high);
    return (kn_vec2){ x, random_between(random, low, high) };
}

kn_vec3 random_vec3(test_random *random, float low, float high) {
    kn_vec2 xy = random_vec2(random, low, high);
    return (kn_vec3){ xy.x, xy.y, random_between(random, low, high) };
}

kn_entity make_circle(kn_world *world, float x, float y, float radius) {
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .position = { x, y } });
    assert_ok(
        kn_collider_add(world, entity, &(kn_collider_def){ .shape = KN_SHAPE_CIRCLE, .radius = radius }));
    return entity;
}

kn_entity make_rect(kn_world *world, float x, float y, float width, float height) {
    kn_entity_def def = { .position = { x, y }, .size = { width, height }, .anchor = { 0.5f, 0.5f } };
    kn_entity entity = kn_entity_create(world, &def);
    assert_ok(kn_collider_add(world, entity, NULL));
    return entity;
}
