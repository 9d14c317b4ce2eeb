// How the time to load a file grows with its size, for each format.
#include "support.h"
#include "workloads.h"

#include <kaname/io.h>
#include <kaname/kaname.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    FEW = 5000,
    MANY = 10 * FEW,
    ROUNDS = 5,
    CELLS_FOR_EACH = 20,
    IMAGE_SIDE = 64
};

static void write_scene(FILE *file, int count) {
    fputs("{\"kaname\": 1, \"entities\": [", file);
    for (int i = 0; i < count; i++)
        fprintf(file,
                "%s{\"name\": \"crate %d\", \"position\": [%d, %d], \"size\": [16, 16], \"collider\": {}}",
                i ? "," : "", i, i % 200 * 20, i / 200 * 20);
    fputs("]}", file);
}

static void write_cells(FILE *file, int count) {
    for (int i = 0; i < count * CELLS_FOR_EACH; i++)
        fprintf(file, "%s%d", i ? "," : "", i * 7 % 17);
}

static void write_tmx(FILE *file, int count) {
    int rows = count * CELLS_FOR_EACH / 100;
    fprintf(file,
            "<map width='100' height='%d' tilewidth='16' tileheight='16'>"
            "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='a.tga'/></tileset>"
            "<layer width='100' height='%d'><data encoding='csv'>",
            rows, rows);
    write_cells(file, count);
    fputs("</data></layer><objectgroup>", file);
    for (int i = 0; i < count; i++)
        fprintf(file, "<object id='%d' name='crate %d' x='%d' y='%d' width='16' height='16'/>", i + 1, i,
                i % 200 * 20, i / 200 * 20);
    fputs("</objectgroup></map>", file);
}

static void write_tmj(FILE *file, int count) {
    int rows = count * CELLS_FOR_EACH / 100;
    fprintf(file,
            "{\"type\": \"map\", \"width\": 100, \"height\": %d, \"tilewidth\": 16, \"tileheight\": 16,"
            "\"tilesets\": [{\"firstgid\": 1, \"tilewidth\": 16, \"tileheight\": 16, \"image\": \"a.tga\"}],"
            "\"layers\": [{\"type\": \"tilelayer\", \"width\": 100, \"height\": %d, \"data\": [",
            rows, rows);
    write_cells(file, count);
    fputs("]}, {\"type\": \"objectgroup\", \"objects\": [", file);
    for (int i = 0; i < count; i++)
        fprintf(file,
                "%s{\"id\": %d, \"name\": \"crate %d\", \"x\": %d, \"y\": %d, \"width\": 16, \"height\": 16}",
                i ? "," : "", i + 1, i, i % 200 * 20, i / 200 * 20);
    fputs("]}]}", file);
}

static void write_gltf(FILE *file, int count) {
    fputs("{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [", file);
    for (int i = 0; i < count; i++) {
        fprintf(file, "%s{\"name\": \"node %d\", \"translation\": [1, 0, %d]", i ? "," : "", i, i % 7);
        if (2 * i + 2 < count) fprintf(file, ", \"children\": [%d, %d]", 2 * i + 1, 2 * i + 2);
        fputc('}', file);
    }
    fputs("]}", file);
}

static void write_atlas(FILE *file, int count) {
    fputs("{\"meta\": {\"image\": \"a.tga\"}, \"frames\": {", file);
    for (int i = 0; i < count; i++)
        fprintf(file, "%s\"frame %d\": {\"frame\": {\"x\": %d, \"y\": 0, \"w\": 16, \"h\": 16}}",
                i ? "," : "", i, i % 48);
    fputs("}}", file);
}

typedef struct format {
    const char *name;
    void (*write)(FILE *file, int count);
    bool as_knb; ///< What is written is converted first.
} format;

static const format formats[] = {
    { "json", write_scene, false }, { "knb", write_scene, true },  { "tmx", write_tmx, false },
    { "tmj", write_tmj, false },    { "gltf", write_gltf, false }, { "atlas", write_atlas, false },
};

static bool read_image(const char *path, const void **bytes, size_t *size, void *context) {
    static const uint8_t grey_tga[18 + IMAGE_SIDE * IMAGE_SIDE] = {
        [2] = 3, [12] = IMAGE_SIDE, [14] = IMAGE_SIDE, [16] = 8
    };
    (void)path, (void)context;
    *bytes = grey_tga;
    *size = sizeof grey_tga;
    return true;
}

static kn_world *load(const void *bytes, size_t size, double *ms) {
    kn_world *world = kn_world_create(NULL);
    double start = thread_ms();
    if (kn_scene_instantiate(world, bytes, size, "file", &(kn_load_def){ .read_file = read_image }) != KN_OK)
        exit(EXIT_FAILURE);
    *ms = thread_ms() - start;
    return world;
}

static double time_loads(const format *of, int count, size_t *size) {
    char *text;
    FILE *file = open_memstream(&text, size);
    if (!file) exit(EXIT_FAILURE);
    of->write(file, count);
    fclose(file);

    double times[ROUNDS];
    kn_saved_scene binary = { 0 };
    if (of->as_knb) {
        kn_world *world = load(text, *size, times);
        kn_knb_save(world, &binary, NULL, NULL);
        kn_world_destroy(world);
        *size = binary.size;
    }
    for (int round = 0; round < ROUNDS; round++)
        kn_world_destroy(load(of->as_knb ? binary.bytes : text, *size, &times[round]));
    kn_saved_scene_release(&binary);
    free(text);
    return median_of(times, ROUNDS);
}

void bench_files(const char *name, const options *chosen) {
    for (size_t i = 0; i < sizeof formats / sizeof formats[0]; i++) {
        size_t small_size, large_size;
        double small = time_loads(&formats[i], FEW, &small_size),
               large = time_loads(&formats[i], MANY, &large_size);
        if (chosen->as_json) {
            printf("{\"workload\": \"%s-%s\", \"peer\": \"kaname-tenth\", \"peer_ms\": %.4f, "
                   "\"kaname_ms\": %.4f, \"peer_bytes\": %zu, \"kaname_bytes\": %zu}\n",
                   name, formats[i].name, small, large, small_size, large_size);
        } else {
            printf("%s %-5s %5.2f MB %6.2f ms  %5.2f MB %6.1f ms  %4.1f times the cost\n", name,
                   formats[i].name, (double)small_size / 1e6, small, (double)large_size / 1e6, large,
                   large / small);
        }
    }
}
