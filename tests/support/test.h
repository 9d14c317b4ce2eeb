// What every test program includes.
#ifndef KN_TEST_H
#define KN_TEST_H

// cmocka needs these before it.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <kaname/kaname.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define STEP (1.0f / 60)

/// A world that counts its allocations and errors. Closing it fails the test if it leaks.
typedef struct test_world {
    kn_world *world;
    long allocations; ///< Calls so far, failed ones too.
    long live_bytes;
    long failing_from; ///< If above 0, the call with this number fails, and all later ones.
    int errors;        ///< Calls of the error hook.
} test_world;

kn_world_def test_world_def(test_world *fixture);
kn_world *test_world_open(test_world *fixture, kn_simd simd);
void test_world_close(test_world *fixture);

int test_world_set_up(void **state);
int test_world_tear_down(void **state);

/// Defines a test that has `world`, and `fixture` for its counts. List it with WORLD_TEST_ENTRY.
#define WORLD_TEST(name)                                                                                     \
    static void name##_body(kn_world *world, test_world *fixture);                                           \
    static void name(void **state) {                                                                         \
        name##_body(((test_world *)*state)->world, *state);                                                  \
    }                                                                                                        \
    static void name##_body(kn_world *world __attribute__((unused)),                                         \
                            test_world *fixture __attribute__((unused)))

#define WORLD_TEST_ENTRY(name) cmocka_unit_test_setup_teardown(name, test_world_set_up, test_world_tear_down)

/// Defines a test with no fixture. List it with cmocka_unit_test.
#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_ok(call) assert_string_equal(kn_status_name(call), "KN_OK")
#define assert_status(call, status) assert_string_equal(kn_status_name(call), kn_status_name(status))
#define assert_same_entity(a, b) assert_int_equal((a).bits, (b).bits)
#define assert_color(got, hex) assert_memory_equal(((kn_color[]){ got }), ((kn_color[]){ kn_rgba(hex) }), 4)
#define assert_floats(got, ...)                                                                              \
    assert_memory_equal(got, ((float[]){ __VA_ARGS__ }), sizeof((float[]){ __VA_ARGS__ }))

/// Unlike cmocka's own, these fail on NaN.
#define assert_near(got, wanted, tolerance) test_check_near(got, wanted, tolerance, #got, __FILE__, __LINE__)
#define assert_near2(got, x, y, tolerance)                                                                   \
    test_check_near3(test_vec3_of(got), (kn_vec3){ x, y, 0 }, tolerance, #got, __FILE__, __LINE__)
#define assert_near3(got, x, y, z, tolerance)                                                                \
    test_check_near3(got, (kn_vec3){ x, y, z }, tolerance, #got, __FILE__, __LINE__)

void test_check_near(double got, double wanted, double tolerance, const char *what, const char *file,
                     int line);
void test_check_near3(kn_vec3 got, kn_vec3 wanted, double tolerance, const char *what, const char *file,
                      int line);
kn_vec3 test_vec3_of(kn_vec2 v);

/// Seeded, and the same on every platform. Draw one number a statement: C leaves the order of arguments open.
typedef struct test_random {
    uint64_t state;
} test_random;

uint32_t random_below(test_random *random, uint32_t limit);
float random_between(test_random *random, float low, float high);
bool random_chance(test_random *random, uint32_t percent);
kn_vec2 random_vec2(test_random *random, float low, float high);
kn_vec3 random_vec3(test_random *random, float low, float high);

/// Roots with a collider, centred on (x, y).
kn_entity make_circle(kn_world *world, float x, float y, float radius);
kn_entity make_rect(kn_world *world, float x, float y, float width, float height);

#endif
