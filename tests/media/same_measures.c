// Runs on the desktop and as a page, and must find the same hash of text measures on both. Then it loads each
// file with every kind of damage, which must not end the program.
#include <kaname/kaname.h>
#include <kaname/media.h>

#include <stdio.h>
#include <string.h>

#define RECORDED_HASH 0x4CEBF054U

enum {
    FONT_COUNT = 4,
    BLOCK_SIZE = 24
};

static const char *const paths[] = { "font/gpos.ttf",         "font/kern.ttf",    "font/cff.otf",
                                     "font/apple.ttc",        "image/rgba.png",   "image/baseline.jpg",
                                     "image/progressive.jpg", "image/frames.gif", "image/runs4.bmp",
                                     "image/rgb.bmp",         "image/runs.tga" };

static void ignore(kn_status status, const char *message, void *context) {
    (void)status, (void)message, (void)context;
}

static uint32_t hash_sizes(uint32_t hash, kn_world *world, kn_asset font) {
    static const char *const texts[] = { "AB", "BA", "ACBDAFGFOAPA", "HAIKLMANA", "CADBЖA\u0301😀?" };
    kn_entity label = kn_entity_create(world, NULL);
    kn_text_add(world, label, &(kn_text_def){ .font = font });
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++) {
        kn_text_set_string(world, label, texts[i]);
        kn_vec2 size = kn_entity_size2(world, label);
        uint32_t bits[2];
        memcpy(bits, &size, sizeof bits);
        hash = (hash * 31 + bits[0]) * 31 + bits[1];
    }
    kn_entity_destroy(world, label);
    return hash;
}

static uint32_t load(uint32_t hash, kn_world *world, bool is_font, const unsigned char *bytes, size_t size) {
    kn_asset asset = is_font ? kn_font_load(world, bytes, size, &(kn_font_load_def){ .size = 13 })
                             : kn_image_load(world, bytes, size, NULL);
    if (!asset.bits) return 0;
    if (is_font) hash = hash_sizes(hash, world, asset);
    kn_asset_release(world, asset);
    return hash;
}

static void load_damaged(kn_world *world, bool is_font, const unsigned char *bytes, size_t size) {
    static unsigned char copy[8192 + BLOCK_SIZE];
    uint32_t noise = 1;
    for (size_t at = 0; at < size; at += BLOCK_SIZE / 3) {
        memcpy(copy, bytes, size);
        for (size_t i = 0; i < BLOCK_SIZE; i++) {
            noise = noise * 1664525 + 1013904223;
            const unsigned char fills[] = { 0, 0xFF, (unsigned char)(noise >> 24) };
            copy[at + i] = fills[at / (BLOCK_SIZE / 3) % 3];
        }
        load(0, world, is_font, copy, size);
        load(0, world, is_font, bytes, at);
    }
}

int main(void) {
    static unsigned char bytes[8192];
    kn_world *world = kn_world_create(&(kn_world_def){ .on_error = ignore });
    uint32_t hash = 0;
    for (size_t i = 0; i < sizeof paths / sizeof paths[0]; i++) {
        FILE *file = fopen(paths[i], "rb");
        size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
        if (file) fclose(file);
        hash = load(hash, world, i < FONT_COUNT, bytes, size);
        load_damaged(world, i < FONT_COUNT, bytes, size);
    }
    kn_world_destroy(world);
    if (hash == RECORDED_HASH) {
        puts("The measures are as recorded");
    } else {
        printf("The measures have the hash 0x%08lX\n", (unsigned long)hash);
    }
    return hash != RECORDED_HASH;
}
