#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIVIDER "\n--file "

enum {
    PICTURE_SIDE = 64,
    MOST_BYTES = 256 << 20 ///< Past it the world's allocator says no, which a load must survive.
};

typedef struct span {
    const uint8_t *bytes;
    size_t size;
} span;

typedef struct session {
    span first, side_files;
    uint8_t picture[18 + PICTURE_SIDE * PICTURE_SIDE]; ///< A grey TGA.
    size_t live_bytes;
} session;

void fuzz_check(bool is_kept, const char *promise, const char *file, int line) {
    if (is_kept) return;
    fprintf(stderr, "%s:%d: not so: %s\n", file, line, promise);
    abort();
}

// Returns what comes before the mark, and leaves what comes after it.
static span take_until(span *rest, const char *mark) {
    size_t length = strlen(mark), at = 0;
    while (at + length <= rest->size && memcmp(rest->bytes + at, mark, length) != 0)
        at++;
    if (at + length > rest->size) at = rest->size, length = 0;
    span taken = { rest->bytes, at };
    *rest = (span){ rest->bytes + at + length, rest->size - at - length };
    return taken;
}

static bool read_file(const char *path, const void **bytes, size_t *size, void *context) {
    const session *it = context;
    size_t length = strlen(path);
    for (span rest = it->side_files; rest.size;) {
        span name = take_until(&rest, "\n"), content = take_until(&rest, DIVIDER);
        *bytes = content.bytes;
        *size = content.size;
        if (name.size == length && memcmp(name.bytes, path, length) == 0) return true;
    }
    *bytes = it->picture;
    *size = sizeof it->picture;
    return length >= 4 && strcmp(path + length - 4, ".png") == 0;
}

static void check_message(const char *message, void *context) {
    (void)context;
    FUZZ_CHECK(message[0] && !strpbrk(message, "\r\n\x1b"));
}

static void *allocate(size_t size, size_t alignment, void *context) {
    session *it = context;
    if (size > MOST_BYTES - it->live_bytes) return NULL;
    it->live_bytes += size;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *block, size_t size, size_t alignment, void *context) {
    (void)alignment;
    ((session *)context)->live_bytes -= size;
    free(block);
}

static int count_assets(kn_world *world) {
    int count = 0;
    for (kn_asset each = kn_asset_next(world, kn_asset_null); each.bits; each = kn_asset_next(world, each))
        count += strncmp(kn_asset_name(world, each), "kaname:", 7) != 0;
    return count;
}

static void play(kn_world *world) {
    const float steps[] = { 1.0f / 60, 0.4f, 100 };
    kn_view view = { .area = { 0, 0, 160, 120 }, .debug = KN_DEBUG_ALL };
    kn_camera3_add(world, kn_entity_create(world, &(kn_entity_def){ .position = { 0, 0, 5 } }), NULL);
    for (size_t i = 0; i < sizeof steps / sizeof steps[0]; i++) {
        kn_draw_list list;
        kn_status stepped = kn_world_step(world, steps[i]), drawn = kn_world_draw(world, &view, &list);
        FUZZ_CHECK(stepped == KN_OK || stepped == KN_ERROR_MEMORY);
        FUZZ_CHECK(drawn == KN_OK || drawn == KN_ERROR_MEMORY || drawn == KN_ERROR_LIMIT);
    }
}

static void check_error(kn_status status, const char *message, void *context) {
    FUZZ_CHECK(status != KN_OK);
    (void)message, (void)context;
}

void fuzz_load(fuzz_loader *load, const char *name, const uint8_t *data, size_t size) {
    session it = { .side_files = { data, size },
                   .picture = { [2] = 3, [12] = PICTURE_SIDE, [14] = PICTURE_SIDE, [16] = 8 } };
    it.first = take_until(&it.side_files, DIVIDER);
    kn_world *world =
        kn_world_create(&(kn_world_def){ .allocator = { allocate, release, &it }, .on_error = check_error });
    kn_entity resident = kn_entity_create(world, &(kn_entity_def){ .name = "resident" });
    int assets = count_assets(world);

    kn_load_def def = { .on_warning = check_message, .read_file = read_file, .context = &it };
    const void *project = NULL;
    size_t project_size = 0;
    if (read_file("project", &project, &project_size, &it)) def.tiled_project = "project";
    if (load(world, it.first.bytes, it.first.size, name, &def) == KN_OK) {
        play(world);
    } else {
        const char *message = kn_world_last_error(world);
        check_message(message, NULL);
        fuzz_check(!getenv("KANAME_FUZZ_MUST_LOAD"), message, __FILE__, __LINE__);
        FUZZ_CHECK(strstr(message, ": ") != NULL);
        FUZZ_CHECK(kn_entity_is_alive(world, resident) && kn_world_entity_count(world) == 1);
        FUZZ_CHECK(count_assets(world) == assets);
    }
    kn_world_destroy(world);
    FUZZ_CHECK(it.live_bytes == 0);
}
