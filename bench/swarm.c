#include "swarm.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>

#define MOST_SPIN 0.05f

enum {
    ENEMIES = 200,
    BULLET_LIFE = 50, // In frames, so that 400 of 20,000 are replaced in each.
    LEVEL_CELLS_ACROSS = 577,
    LEVEL_CELL = 16,
    LEVEL_MOVERS = 1000,
    CLUSTERED_SIDE = 32768,
    MIXED_CLUSTERS = 32,
    TEAPOT_CLUSTERS = 8,
    FEW_MOVERS = 100,
    LAYER_SIZE = 10
};

static float side_for(int count) {
    return 32 * sqrtf((float)count);
}

static kn_vec2 random_velocity(uint64_t *seed, float slowest, float fastest) {
    float speed = uniform(seed, slowest, fastest);
    return kn_vec2_polar(speed, uniform(seed, -KN_PI, KN_PI));
}

static swarm make_figures(int count, int moving_count, int spinning_count, float side) {
    swarm shapes = { .count = count,
                     .moving_count = moving_count,
                     .spinning_count = spinning_count,
                     .side = side,
                     .seed = 1 };
    shapes.figures = allocate_array(count, sizeof(figure));
    for (int i = 0; i < count; i++) {
        bool is_box = i < moving_count ? i < spinning_count : i % 2;
        shapes.figures[i] =
            (figure){ .kind = is_box ? FIGURE_BOX : FIGURE_CIRCLE, .half = uniform3(&shapes.seed, 4, 8) };
    }
    return shapes;
}

// What a 2D swarm is unless it says otherwise. The first shapes do not depend on how many follow.
static swarm scatter(int count, int moving_count, int spinning_count, float side) {
    swarm shapes = make_figures(count, moving_count, spinning_count, side);
    shapes.positions = allocate_array(count, sizeof(kn_vec2));
    shapes.velocities = allocate_array(count, sizeof(kn_vec2));
    shapes.angles = allocate_array(count, sizeof(float));
    shapes.spins = allocate_array(count, sizeof(float));
    shapes.seed = 2;
    for (int i = 0; i < count; i++) {
        shapes.positions[i] = uniform2(&shapes.seed, 0, side);
        if (i < moving_count) shapes.velocities[i] = random_velocity(&shapes.seed, 0.5f, 2);
        if (shapes.figures[i].kind == FIGURE_BOX) shapes.angles[i] = uniform(&shapes.seed, -KN_PI, KN_PI);
        if (i < spinning_count) shapes.spins[i] = uniform(&shapes.seed, -MOST_SPIN, MOST_SPIN);
    }
    return shapes;
}

static swarm scatter_moving(int count, float side) {
    return scatter(count, count, count / 2, side);
}

swarm swarm_plain(int count) {
    return scatter_moving(count, side_for(count));
}

swarm swarm_3d(int count) {
    swarm shapes = make_figures(count, count, count / 2, 24 * cbrtf((float)count));
    shapes.positions3 = allocate_array(count, sizeof(kn_vec3));
    shapes.velocities3 = allocate_array(count, sizeof(kn_vec3));
    shapes.rotations = allocate_array(count, sizeof(kn_quat));
    shapes.turns = allocate_array(count, sizeof(kn_quat));
    for (int i = 0; i < count; i++) {
        shapes.positions3[i] = uniform3(&shapes.seed, 0, shapes.side);
        kn_vec3 way = random_direction3(&shapes.seed);
        shapes.velocities3[i] = kn_vec3_scale(way, uniform(&shapes.seed, 0.5f, 2));
        shapes.rotations[i] = random_rotation(&shapes.seed, i < shapes.spinning_count ? KN_PI : 0);
        shapes.turns[i] = random_rotation(&shapes.seed, MOST_SPIN);
    }
    return shapes;
}

static void fire_bullet(swarm *shapes, int i) {
    shapes->positions[i] = uniform2(&shapes->seed, 0, shapes->side);
    shapes->velocities[i] = random_velocity(&shapes->seed, 4, 8);
}

swarm swarm_bullets(int count) {
    swarm shapes = scatter(ENEMIES + count, ENEMIES + count, ENEMIES, 2048);
    for (int i = 0; i < ENEMIES; i++)
        shapes.figures[i] = (figure){ FIGURE_BOX, { 16, 16, 0 }, GROUP_ENEMIES, GROUP_BULLETS };
    for (int i = ENEMIES; i < shapes.count; i++) {
        shapes.figures[i] = (figure){ FIGURE_CIRCLE, { 2, 2, 0 }, GROUP_BULLETS, GROUP_ENEMIES };
        fire_bullet(&shapes, i);
    }
    shapes.first_replaced = ENEMIES;
    shapes.replaced_count = count / BULLET_LIFE;
    return shapes;
}

swarm swarm_swept_bullets(int count) {
    swarm shapes = swarm_bullets(count);
    shapes.are_bullets_swept = true;
    return shapes;
}

static void replace_oldest_bullets(swarm *shapes) {
    shapes->first_replaced += shapes->replaced_count;
    if (shapes->first_replaced + shapes->replaced_count > shapes->count) shapes->first_replaced = ENEMIES;
    for (int i = 0; i < shapes->replaced_count; i++)
        fire_bullet(shapes, shapes->first_replaced + i);
}

// The walls take distinct cells, in a shuffled order: row by row would unbalance Chipmunk's tree.
swarm swarm_level(int count) {
    swarm shapes =
        scatter(LEVEL_MOVERS + count, LEVEL_MOVERS, LEVEL_MOVERS / 2, LEVEL_CELLS_ACROSS * LEVEL_CELL);
    shapes.are_still_ones_static = true;
    bool *is_taken = allocate_array(LEVEL_CELLS_ACROSS * LEVEL_CELLS_ACROSS, sizeof(bool));
    for (int i = LEVEL_MOVERS; i < shapes.count;) {
        int cell = uniform_below(&shapes.seed, LEVEL_CELLS_ACROSS * LEVEL_CELLS_ACROSS);
        if (is_taken[cell]) continue;
        is_taken[cell] = true;
        int column = cell % LEVEL_CELLS_ACROSS, row = cell / LEVEL_CELLS_ACROSS;
        shapes.figures[i] =
            (figure){ .kind = FIGURE_BOX, .half = { (float)LEVEL_CELL / 2.0f, (float)LEVEL_CELL / 2.0f, 0 } };
        shapes.positions[i] = kn_vec2_scale((kn_vec2){ (float)column + 0.5f, (float)row + 0.5f }, LEVEL_CELL);
        shapes.angles[i++] = 0;
    }
    free(is_taken);
    return shapes;
}

swarm swarm_tiled_level(int count) {
    swarm shapes = swarm_level(count);
    shapes.are_still_ones_tiles = true;
    return shapes;
}

// Centred on the origin. kaname's tolerance grows with the coordinates, and at 32,768 it would part enough of
// the smallest shapes for the counts to disagree.
static swarm scatter_widely(int count) {
    swarm shapes = scatter_moving(count, CLUSTERED_SIDE);
    shapes.low = -shapes.side / 2;
    return shapes;
}

static void place_in_cluster(swarm *shapes, int i, int cluster_count, float sigma) {
    uint64_t center_seed = 3;
    kn_vec2 center;
    int cluster = uniform_below(&shapes->seed, cluster_count);
    do {
        center = uniform2(&center_seed, -0.375f * shapes->side, 0.375f * shapes->side);
    } while (cluster--);
    shapes->positions[i] = kn_vec2_add(center, gaussian2(&shapes->seed, sigma));
}

swarm swarm_mixed(int count) {
    swarm shapes = scatter_widely(count);
    for (int i = 0; i < count; i++) {
        kn_vec2 power = uniform2(&shapes.seed, 0, 1);
        shapes.figures[i].half = (kn_vec3){ powf(200, power.x), powf(200, power.y), 0 };
        place_in_cluster(&shapes, i, MIXED_CLUSTERS, 600);
    }
    return shapes;
}

swarm swarm_teapot(int count) {
    swarm shapes = scatter_widely(count);
    for (int i = 0; i < count; i++) {
        bool is_large = i % 101 == 0;
        shapes.figures[i].half = kn_vec3_scale(uniform3(&shapes.seed, 1, 2), is_large ? 100 : 1);
        place_in_cluster(&shapes, i, TEAPOT_CLUSTERS, is_large ? 1000 : 60);
    }
    return shapes;
}

// These fill less of their extents than boxes do, so they are grown to make as many pairs as a plain swarm.
static swarm scatter_kinds(int count, figure_kind first, int kind_count) {
    swarm shapes = scatter(count, count, count, side_for(count));
    for (int i = 0; i < count; i++) {
        shapes.figures[i].kind = (figure_kind)((int)first + i % kind_count);
        shapes.figures[i].half = kn_vec3_scale(shapes.figures[i].half, 1.125f);
    }
    return shapes;
}

swarm swarm_ellipses(int count) {
    return scatter_kinds(count, FIGURE_ELLIPSE, 1);
}

swarm swarm_capsules(int count) {
    return scatter_kinds(count, FIGURE_CAPSULE, 1);
}

swarm swarm_polygons(int count) {
    return scatter_kinds(count, FIGURE_POLYGON, 1);
}

swarm swarm_stars(int count) {
    return scatter_kinds(count, FIGURE_STAR, 1);
}

swarm swarm_assorted(int count) {
    return scatter_kinds(count, FIGURE_ELLIPSE, 3);
}

swarm swarm_few_move(int count) {
    return scatter(count, FEW_MOVERS, FEW_MOVERS / 2, side_for(count));
}

// The layers lie on top of each other, so that nothing but the layer tells them apart.
swarm swarm_layers(int count) {
    swarm shapes = scatter_moving(count, side_for(LAYER_SIZE));
    shapes.layer_count = count / LAYER_SIZE;
    return shapes;
}

// Being beyond a side, the outlier turns back in every frame. Floats are 1 apart there.
swarm swarm_outlier(int count) {
    swarm shapes = scatter(count + 1, count + 1, count / 2, side_for(count));
    shapes.positions[count] = (kn_vec2){ 1e7f, 1e7f };
    shapes.velocities[count] = (kn_vec2){ 2, 0 };
    return shapes;
}

// Room enough for a few pairs to part and meet again.
swarm swarm_pile(int count) {
    return scatter_moving(count, 8);
}

static void bounce(float *position, float *velocity, const swarm *within) {
    float next = *position + *velocity - within->low;
    if (next < 0 || next > within->side) *velocity = -*velocity;
    *position += *velocity;
}

static void advance2(swarm *shapes, int i) {
    bounce(&shapes->positions[i].x, &shapes->velocities[i].x, shapes);
    bounce(&shapes->positions[i].y, &shapes->velocities[i].y, shapes);
    shapes->angles[i] += shapes->spins[i];
}

static void advance3(swarm *shapes, int i) {
    bounce(&shapes->positions3[i].x, &shapes->velocities3[i].x, shapes);
    bounce(&shapes->positions3[i].y, &shapes->velocities3[i].y, shapes);
    bounce(&shapes->positions3[i].z, &shapes->velocities3[i].z, shapes);
    if (i < shapes->spinning_count)
        shapes->rotations[i] = kn_quat_normalize(kn_quat_mul(shapes->turns[i], shapes->rotations[i]));
}

void swarm_advance(swarm *shapes) {
    for (int i = 0; i < shapes->moving_count; i++)
        (shapes->positions3 ? advance3 : advance2)(shapes, i);
    if (shapes->replaced_count) replace_oldest_bullets(shapes);
}

void swarm_destroy(swarm *shapes) {
    free(shapes->figures);
    free(shapes->positions);
    free(shapes->velocities);
    free(shapes->angles);
    free(shapes->spins);
    free(shapes->positions3);
    free(shapes->velocities3);
    free(shapes->rotations);
    free(shapes->turns);
}
