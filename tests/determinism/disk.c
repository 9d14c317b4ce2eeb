// Saves to a file in the current folder, over it, and loads it. The file is left, so that its name can be
// seen.
#include <kaname/kaname.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME "\xE8\xA6\x81-\xC3\xA9-\xF0\x9F\xAA\xAD.knb" // Characters of three, two and four bytes.

static void expect(bool holds, kn_world *world, const char *what) {
    if (holds) return;
    fprintf(stderr, "Not so: %s. The last error was \"%s\".\n", what, kn_world_last_error(world));
    exit(EXIT_FAILURE);
}

static void expect_saved(kn_world *world, int32_t entity_count) {
    kn_world_reset(world);
    expect(kn_knb_load_file(world, NAME, NULL) == KN_OK, world, "the file loads");
    expect(kn_world_entity_count(world) == entity_count, world, "the file is the latest that was saved");
    expect(kn_world_find_name(world, "\r\n\x1A").bits, world, "the bytes of line ends are kept");
}

static void save(kn_world *world, int32_t entity_count) {
    kn_world_reset(world);
    for (int32_t i = 0; i < entity_count; i++)
        kn_entity_create(world, &(kn_entity_def){ .name = "\r\n\x1A" });
    expect(kn_knb_save_file(world, NAME, NULL) == KN_OK, world, "the world is saved");
    expect_saved(world, entity_count);
}

static void expect_errors(kn_status status, const char *message, void *context) {
    (void)status, (void)message, (void)context;
}

int main(void) {
    kn_world *world = kn_world_create(&(kn_world_def){ .on_error = expect_errors });
    save(world, 20000);
    save(world, 3);

    expect(kn_knb_save_file(world, "nowhere/" NAME, NULL) == KN_ERROR_FILE, world,
           "a missing folder is refused");
    expect(kn_knb_save_file(world, ".", NULL) == KN_ERROR_FILE, world, "a folder is not replaced");
    expect(kn_knb_load_file(world, "no-" NAME, NULL) == KN_ERROR_FILE &&
               strstr(kn_world_last_error(world), "No such file"),
           world, "a missing file is said to be so");
    expect_saved(world, 3);
    kn_world_destroy(world);
    return EXIT_SUCCESS;
}
