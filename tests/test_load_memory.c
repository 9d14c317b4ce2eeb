// Each allocation of a load fails in turn, in every format: the world's, and those of the libraries below.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT.

#include "event_log.h"
#include "saving.h"

#include <errno.h>
#include <glob.h>
#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

// The sanitizers have a malloc of their own.
#if defined(__GLIBC__) && defined(NDEBUG)
#define CAN_FAIL_MALLOC 1
#else
#define CAN_FAIL_MALLOC 0
#endif

static long calls_until_failure, live_blocks;

#if CAN_FAIL_MALLOC
// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size), *__libc_calloc(size_t count, size_t size),
    *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);

static bool may_allocate(void) {
    if (!calls_until_failure || --calls_until_failure) return true;
    errno = ENOMEM;
    return false;
}

void *malloc(size_t size) {
    return may_allocate() ? (live_blocks++, __libc_malloc(size)) : NULL;
}

void *calloc(size_t count, size_t size) {
    return may_allocate() ? (live_blocks++, __libc_calloc(count, size)) : NULL;
}

void *realloc(void *block, size_t size) {
    return may_allocate() ? (live_blocks += !block, __libc_realloc(block, size)) : NULL;
}

void free(void *block) {
    live_blocks -= block != NULL;
    __libc_free(block);
}
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
#endif

typedef struct sample {
    const char *path;
    char bytes[1 << 15]; ///< With a zero after them.
    size_t size, first_size;
    kn_saved_scene before, after;
} sample;

#define DIVIDER "\n--file "

// Side files follow the first, as in the fuzzers' seeds. Any picture is a grey TGA.
static bool read_side_file(const char *path, const void **bytes, size_t *size, void *context) {
    static const uint8_t picture[18 + 64 * 64] = { [2] = 3, [12] = 64, [14] = 64, [16] = 8 };
    const sample *it = context;
    char mark[256];
    snprintf(mark, sizeof mark, DIVIDER "%s\n", path);
    const char *start = strstr(it->bytes, mark), *end = start ? strstr(start + 1, DIVIDER) : NULL;
    *bytes = start ? start + strlen(mark) : (const void *)picture;
    *size = start ? (size_t)((end ? end : it->bytes + it->size) - (const char *)*bytes) : sizeof picture;
    return start || strstr(path, ".png");
}

static kn_status load_sample(kn_world *world, sample *it) {
    return kn_scene_instantiate(world, it->bytes, it->first_size, "sample",
                                &(kn_load_def){ .read_file = read_side_file, .context = it });
}

static kn_world *furnished(kn_world *world) {
    make_block(world, "resident", 0, NULL);
    make_block(world, "lodger", 5, NULL);
    assert_ok(kn_world_step(world, STEP));
    return world;
}

// A load either fails for want of memory and leaves no trace, or gives all that it would have.
static void judge(kn_world *world, sample *it, kn_status status, long failing) {
    if (status != KN_OK && status != KN_ERROR_MEMORY)
        fail_msg("%s, allocation %ld: %s", it->path, failing, kn_world_last_error(world));
    kn_saved_scene saved = save_as(world, AS_KNB, NULL), wanted = status == KN_OK ? it->after : it->before;
    if (saved.size != wanted.size || memcmp(saved.bytes, wanted.bytes, saved.size) != 0)
        fail_msg("%s, allocation %ld: the wrong world after %s", it->path, failing, kn_status_name(status));
    kn_saved_scene_release(&saved);
    assert_ok(kn_world_step(world, STEP));
}

// These two return whether the load came as far as that allocation.

static bool fail_the_worlds(sample *it, long failing) {
    test_world fixture;
    kn_world *world = furnished(test_world_open(&fixture, KN_SIMD_BEST));
    fixture.failing_from = fixture.allocations + failing;
    kn_status status = load_sample(world, it);
    bool has_failed = fixture.allocations >= fixture.failing_from;
    fixture.failing_from = 0;
    judge(world, it, status, failing);
    test_world_close(&fixture);
    return has_failed;
}

static bool fail_one_malloc(sample *it, long failing) {
    long blocks = live_blocks;
    kn_world *world = furnished(kn_world_create(NULL));
    calls_until_failure = failing;
    kn_status status = load_sample(world, it);
    bool has_failed = !calls_until_failure;
    calls_until_failure = 0;
    judge(world, it, status, failing);
    assert_ok(kn_world_destroy(world));
    if (live_blocks != blocks) fail_msg("%s, allocation %ld: a leak", it->path, failing);
    return has_failed;
}

static void check_sample(const char *path, bool (*try_failing)(sample *, long)) {
    sample it = { .path = path };
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    it.size = fread(it.bytes, 1, sizeof it.bytes - 1, file);
    assert_true(feof(file));
    fclose(file);
    const char *divider = strstr(it.bytes, DIVIDER);
    it.first_size = divider ? (size_t)(divider - it.bytes) : it.size;

    kn_world *world = furnished(kn_world_create(NULL));
    it.before = save_as(world, AS_KNB, NULL);
    assert_done(world, load_sample(world, &it));
    it.after = save_as(world, AS_KNB, NULL);
    assert_ok(kn_world_destroy(world));
    long failing = 1;
    while (try_failing(&it, failing))
        failing++;
    assert_true(failing > 1);
    kn_saved_scene_release(&it.before);
    kn_saved_scene_release(&it.after);
}

static void check_every_format(bool (*try_failing)(sample *, long)) {
    const char *const formats[] = { "scene", "knb", "tmx", "tmj", "atlas", "gltf" };
    for (int i = 0; i < COUNT_OF(formats); i++) {
        char pattern[1024];
        snprintf(pattern, sizeof pattern, "%s/*", formats[i]);
        glob_t found;
        assert_int_equal(glob(pattern, 0, NULL, &found), 0);
        for (size_t each = 0; each < found.gl_pathc; each++)
            check_sample(found.gl_pathv[each], try_failing);
        globfree(&found);
    }
}

TEST(the_worlds_allocator_may_run_dry_anywhere) {
    check_every_format(fail_the_worlds);
}

static void *refuse(size_t size) {
    (void)size;
    errno = ENOMEM;
    return NULL;
}

WORLD_TEST(the_programs_own_hooks_for_jansson_are_left_as_they_were) {
    json_malloc_t hook = NULL;
    json_set_alloc_funcs(refuse, free);
    kn_status status = kn_scene_instantiate(world, "{\"kaname\": 1}", 13, NULL, NULL);
    json_get_alloc_funcs(&hook, NULL);
    json_set_alloc_funcs(malloc, free);
    assert_ok(status);
    assert_true(hook == refuse);
}

TEST(any_one_malloc_may_fail) {
    if (!CAN_FAIL_MALLOC) skip();
    check_every_format(fail_one_malloc);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worlds_allocator_may_run_dry_anywhere),
        WORLD_TEST_ENTRY(the_programs_own_hooks_for_jansson_are_left_as_they_were),
        cmocka_unit_test(any_one_malloc_may_fail),
    };
    return chdir(KN_SOURCE_DIR "/tests/fuzz/seeds") || cmocka_run_group_tests(tests, NULL, NULL);
}
