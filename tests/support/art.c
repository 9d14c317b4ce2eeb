#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for nftw.

#include "art.h"

#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[256];
char art_notes[4096];

int art_set_up(void **state) {
    char pattern[] = "/tmp/kaname-art-XXXXXX";
    if (!mkdtemp(pattern) || chdir(pattern) != 0 || !getcwd(folder, sizeof folder)) return -1;
    return test_world_set_up(state);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

int art_tear_down(void **state) {
    if (chdir("/") != 0 || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0) return -1;
    return test_world_tear_down(state);
}

const char *art_path(const char *path) {
    static char whole[512];
    snprintf(whole, sizeof whole, "%s/%s", folder, path);
    return whole;
}

static void make_folders(const char *path) {
    char start[512];
    for (const char *slash = path; (slash = strchr(slash + 1, '/')) != NULL;) {
        snprintf(start, sizeof start, "%.*s", (int)(slash - path), path);
        mkdir(start, 0777);
    }
}

static kn_color *red_pixels(int32_t count, uint8_t red) {
    kn_color *pixels = test_calloc((size_t)count, sizeof *pixels);
    for (int32_t i = 0; i < count; i++)
        pixels[i] = (kn_color){ red, 0, 0, 255 };
    return pixels;
}

void put_png(const char *path, int32_t width, int32_t height, uint8_t red) {
    kn_color *pixels = red_pixels(width * height, red);
    make_folders(path);
    assert_ok(kn_png_save_file(NULL, path, pixels, width, height));
    test_free(pixels);
}

void put_json(const char *path, const char *text) {
    make_folders(path);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    for (; *text; text++)
        fputc(*text == '\'' ? '"' : *text, file);
    fclose(file);
}

int red_of(kn_world *world, kn_asset image) {
    const kn_color *pixels = kn_image_get(world, image).pixels;
    return pixels ? pixels->r : -1;
}

void paint(kn_world *world, kn_asset image, uint8_t red) {
    kn_image_def def = kn_image_get(world, image);
    kn_color *pixels = red_pixels(def.width * def.height, red);
    assert_ok(kn_image_set_pixels(world, image, pixels));
    test_free(pixels);
}

kn_entity add_sprite(kn_world *world, const char *name, kn_asset image) {
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .name = name });
    assert_done(world, kn_sprite_add(world, entity, &(kn_sprite_def){ .image = image }));
    return entity;
}

kn_asset image_of(kn_world *world, const char *entity) {
    return kn_sprite_get(world, kn_world_find_name(world, entity)).image;
}

static void note(const char *message, void *context) {
    (void)context;
    size_t length = strlen(art_notes);
    snprintf(art_notes + length, sizeof art_notes - length, "%s\n", message);
}

static void note_missing(kn_status status, const char *message, void *context) {
    (void)status;
    note(message, context);
}

kn_load_def noting(void) {
    art_notes[0] = 0;
    return (kn_load_def){ .on_warning = note, .on_missing = note_missing };
}

void restart(kn_world *world) {
    assert_ok(kn_world_reset(world));
    for (kn_asset asset = kn_asset_null; (asset = kn_asset_next(world, asset)).bits;) {
        while (kn_asset_release(world, asset) == KN_OK)
            continue;
    }
}
