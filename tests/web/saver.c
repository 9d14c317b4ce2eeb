// The page that test_storage.mjs drives. It has no code for the browser: keys save and load, and it prints
// the results.
#include <kaname/app.h>
#include <kaname/io.h>

#include <stdio.h>

#define SLOT "saves/1.knb"

static void print_error(kn_status status, const char *message, void *context) {
    (void)status, (void)context;
    puts(message);
}

static void save(kn_world *world) {
    kn_entity_create(world, NULL);
    kn_status status = kn_knb_save_file(world, SLOT, NULL);
    printf("saved %d: %s\n", (int)kn_world_entity_count(world), kn_status_name(status));
}

static void load(kn_world *world, const char *path) {
    kn_status status = kn_scene_load_file(world, path, NULL);
    printf("loaded %d: %s\n", (int)kn_world_entity_count(world), kn_status_name(status));
}

/// Counts the visits in a file of every byte value, through the C library.
static void visit(void) {
    int size = 0;
    FILE *file = fopen("visits", "rb");
    while (file && fgetc(file) == size % 256)
        size++;
    if (file) fclose(file);
    file = fopen("visits", "ab");
    for (int i = 0; file && i < 256; i++)
        fputc(i, file);
    printf("visit %d: %s\n", size / 256 + 1, file && fclose(file) == 0 ? "kept" : "lost");
}

static void on_frame(kn_app *app, void *context) {
    (void)context;
    kn_world *world = kn_app_world(app);
    if (kn_key_was_pressed(app, KN_KEY_S)) save(world);
    if (kn_key_was_pressed(app, KN_KEY_L)) load(world, SLOT);
    if (kn_key_was_pressed(app, KN_KEY_J))
        printf("%s\n", kn_status_name(kn_scene_save_file(world, "old/要.json", NULL)));
    if (kn_key_was_pressed(app, KN_KEY_M)) printf("moved: %d\n", rename("old", "new"));
    if (kn_key_was_pressed(app, KN_KEY_K)) load(world, "new/要.json");
    if (kn_key_was_pressed(app, KN_KEY_D)) printf("removed: %d\n", remove(SLOT));
}

int main(void) {
    kn_app *app = kn_app_create(&(kn_app_def){ .world.on_error = print_error, .on_frame = on_frame });
    visit();
    kn_status status = kn_app_run(app);
    kn_app_destroy(app);
    return status != KN_OK;
}
