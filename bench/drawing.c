// What the draw list costs: beside a loop written by hand for one job, and for a large map beside a small
// one.
#include "support.h"
#include "swarm.h"
#include "workloads.h"

#include <kaname/kaname.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SPRITES = 100000,
    ATLAS_SIDE = 256,
    CELL = 16,
    CELLS_ACROSS = ATLAS_SIDE / CELL,
    FRAMES = 100,
    ROUNDS = 5
};

static kn_asset make_atlas(kn_world *world) {
    return kn_image_create(world, &(kn_image_def){ .width = ATLAS_SIDE, .height = ATLAS_SIDE });
}

static kn_rect cell_of(int index) {
    int column = index % CELLS_ACROSS, row = index / CELLS_ACROSS % CELLS_ACROSS;
    return (kn_rect){ (float)column * (float)CELL, (float)row * (float)CELL, CELL, CELL };
}

static int count_quads(kn_world *world, const kn_view *view) {
    kn_draw_list list;
    if (kn_world_draw(world, view, &list) == KN_OK && list.batch2_count == 1)
        return list.batches2->vertex_count / 4;
    fputs("the list is not one batch\n", stderr);
    exit(EXIT_FAILURE);
}

// The least that could give the same quads: no tree, order, culling or checks. It blends the poses, as ours
// does.
static void fill_by_hand(const swarm *shapes, kn_affine2 *previous, float lag, kn_vertex *quad) {
    static const kn_vec2 corners[] = { { 0, 0 }, { 0, 1 }, { 1, 1 }, { 1, 0 } };
    for (int i = 0; i < shapes->count; i++, quad += 4) {
        float cosine = i < shapes->spinning_count ? cosf(shapes->angles[i]) : 1,
              sine = i < shapes->spinning_count ? sinf(shapes->angles[i]) : 0;
        kn_affine2 now = { { cosine, sine }, { -sine, cosine }, shapes->positions[i] }, then = previous[i];
        previous[i] = now;
        kn_vec2 axis = { now.x.x + (then.x.x - now.x.x) * lag, now.x.y + (then.x.y - now.x.y) * lag },
                origin = { now.origin.x + (then.origin.x - now.origin.x) * lag,
                           now.origin.y + (then.origin.y - now.origin.y) * lag };
        kn_rect cell = cell_of(i);
        for (int corner = 0; corner < 4; corner++) {
            float x = (corners[corner].x - 0.5f) * (float)CELL, y = (corners[corner].y - 0.5f) * (float)CELL;
            quad[corner] =
                (kn_vertex){ { origin.x + axis.x * x - axis.y * y, origin.y + axis.y * x + axis.x * y },
                             kn_color_white,
                             { (cell.x + corners[corner].x * (float)CELL) / (float)ATLAS_SIDE,
                               (cell.y + corners[corner].y * (float)CELL) / (float)ATLAS_SIDE } };
        }
    }
}

void bench_sprites(const char *name, const options *chosen) {
    swarm shapes = swarm_plain(SPRITES);
    kn_world *world = kn_world_create(NULL);
    kn_asset atlas = make_atlas(world);
    kn_entity *entities = allocate_array(SPRITES, sizeof *entities);
    kn_affine2 *previous = allocate_array(SPRITES, sizeof *previous);
    kn_vertex *vertices = allocate_array(4 * SPRITES, sizeof *vertices);
    for (int i = 0; i < SPRITES; i++) {
        entities[i] = kn_entity_create(world, &(kn_entity_def){ .anchor = { 0.5f, 0.5f } });
        kn_sprite_add(world, entities[i], &(kn_sprite_def){ .image = atlas, .region = cell_of(i) });
    }
    kn_view view = { .area = { 0, 0, shapes.side, shapes.side }, .lag = 0.5f };

    double by_hand[ROUNDS] = { 0 }, whole[ROUNDS] = { 0 }, listing[ROUNDS] = { 0 };
    int quads = 0;
    for (int frame = 0; frame < ROUNDS * FRAMES; frame++) {
        swarm_advance(&shapes);
        double start = thread_ms();
        fill_by_hand(&shapes, previous, view.lag, vertices);
        double filled = thread_ms();
        kn_entities_set_positions2(world, entities, shapes.positions, SPRITES);
        kn_entities_set_angles(world, entities, shapes.angles, shapes.spinning_count);
        kn_world_step(world, 1.0f / 60);
        double stepped = thread_ms();
        quads = count_quads(world, &view);
        double listed = thread_ms();
        by_hand[frame / FRAMES] += (filled - start) / (double)FRAMES;
        whole[frame / FRAMES] += (listed - filled) / (double)FRAMES;
        listing[frame / FRAMES] += (listed - stepped) / (double)FRAMES;
    }

    kn_draw_list list;
    kn_world_draw(world, &view, &list);
    if (quads != SPRITES || kn_vec2_distance(list.batches2->vertices[4 * SPRITES - 1].position,
                                             vertices[4 * SPRITES - 1].position) > 0.01f) {
        fputs("the list and the loop differ, so the times do not compare\n", stderr);
        exit(EXIT_FAILURE);
    }
    double least = median_of(by_hand, ROUNDS), ours = median_of(whole, ROUNDS),
           alone = median_of(listing, ROUNDS);
    if (chosen->as_json) {
        printf("{\"workload\": \"%s\", \"peer\": \"by-hand\", \"peer_ms\": %.4f, \"kaname_ms\": %.4f, "
               "\"list_ms\": %.4f}\n",
               name, least, ours, alone);
    } else {
        printf(
            "%-13s by hand %.3f ms  kaname %.3f ms, of which the list %.3f  %.1f times the cost  1 batch\n",
            name, least, ours, alone, ours / least);
    }
    kn_world_destroy(world);
    free(entities);
    free(previous);
    free(vertices);
    swarm_destroy(&shapes);
}

static kn_world *make_map_world(int32_t columns, int32_t rows) {
    kn_world *world = kn_world_create(NULL);
    kn_asset set = kn_tile_set_create(
        world, &(kn_tile_set_def){ .image = make_atlas(world), .tile_size = { CELL, CELL } });
    uint32_t *tiles = allocate_array(columns * rows, sizeof *tiles);
    uint64_t seed = 3;
    for (int i = 0; i < columns * rows; i++)
        tiles[i] = (uint32_t)uniform(&seed, 1, CELLS_ACROSS * CELLS_ACROSS);
    kn_tile_map_add(world, kn_entity_create(world, NULL),
                    &(kn_tile_map_def){ .tile_set = set, .columns = columns, .rows = rows, .tiles = tiles });
    free(tiles);
    kn_camera2_add(world, kn_entity_create(world, NULL), NULL);
    return world;
}

// The camera jumps about the large map, and stays on the small one, which is as large as what it sees.
void bench_tile_maps(const char *name, const options *chosen) {
    kn_world *worlds[] = { make_map_world(121, 68), make_map_world(1000, 1000) };
    kn_view view = { .area = { 0, 0, 1920, 1080 } };
    double times[2][ROUNDS] = { { 0 } };
    int quads[2];
    uint64_t seed = 4;
    for (int frame = 0; frame < 2 * ROUNDS * FRAMES; frame++) {
        int is_large = frame % 2;
        kn_vec2 cell = is_large ? uniform2(&seed, 0, 870) : kn_vec2_zero;
        kn_vec2 center = { floorf(cell.x) * (float)CELL + 964, floorf(cell.y) * (float)CELL + 544 };
        kn_entity_set_position2(worlds[is_large], kn_world_camera2(worlds[is_large]), center);
        double start = thread_ms();
        quads[is_large] = count_quads(worlds[is_large], &view);
        times[is_large][frame / 2 / FRAMES] += (thread_ms() - start) / (double)FRAMES;
    }
    if (quads[0] != quads[1]) {
        fputs("the maps show different numbers of tiles, so the times do not compare\n", stderr);
        exit(EXIT_FAILURE);
    }
    double small = median_of(times[0], ROUNDS), large = median_of(times[1], ROUNDS);
    if (chosen->as_json) {
        printf(
            "{\"workload\": \"%s\", \"peer\": \"kaname-121x68\", \"peer_ms\": %.4f, \"kaname_ms\": %.4f}\n",
            name, small, large);
    } else {
        printf("%-13s 121x68 %.3f ms  1000x1000 %.3f ms  %.2f times the cost  %d tiles\n", name, small, large,
               large / small, quads[1]);
    }
    kn_world_destroy(worlds[0]);
    kn_world_destroy(worlds[1]);
}
