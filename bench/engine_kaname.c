#include "engine_kaname.h"

#include "support.h"

#include <kaname/kaname.h>

#include <math.h>
#include <stdlib.h>

enum {
    FEWEST_CORNERS = 5,
    MOST_CORNERS = 8,
    STAR_CORNERS = 10
};

// The corners lie unevenly on an ellipse, so the polygon is convex and no two are alike.
static int outline_polygon(kn_vec3 half, uint64_t seed, kn_vec2 *corners) {
    int count = FEWEST_CORNERS + uniform_below(&seed, MOST_CORNERS - FEWEST_CORNERS + 1);
    for (int i = 0; i < count; i++) {
        float turns = ((float)i + uniform(&seed, -0.25f, 0.25f)) / (float)count;
        corners[i] = kn_vec2_mul(kn_vec2_polar(1, 2 * KN_PI * turns), (kn_vec2){ half.x, half.y });
    }
    return count;
}

static void add_collider(kn_world *world, kn_entity entity, const swarm *shapes, int i) {
    const figure *shape = &shapes->figures[i];
    kn_vec3 half = shape->half;
    kn_vec2 points[STAR_CORNERS];
    kn_collider_def def = { .groups = shape->group,
                            .only = shape->meets,
                            .is_static = shapes->are_still_ones_static && i >= shapes->moving_count,
                            .swept = shapes->are_bullets_swept && shape->group == GROUP_BULLETS };
    switch (shape->kind) {
    case FIGURE_BOX:
        def.shape = shapes->positions3 ? KN_SHAPE_BOX : KN_SHAPE_RECT;
        def.size[0] = 2 * half.x;
        def.size[1] = 2 * half.y;
        def.size[2] = shapes->positions3 ? 2 * half.z : 0;
        break;
    case FIGURE_ELLIPSE:
        kn_entity_set_scale2(world, entity, (kn_vec2){ 1, half.y / half.x }); // Falls through.
    case FIGURE_CIRCLE:
        def.shape = shapes->positions3 ? KN_SHAPE_SPHERE : KN_SHAPE_CIRCLE;
        def.radius = half.x;
        break;
    case FIGURE_CAPSULE:
        def.shape = KN_SHAPE_CAPSULE2;
        def.radius = 0.75f * fminf(half.x, half.y);
        points[0] = (kn_vec2){ fmaxf(half.x, half.y) - def.radius, 0 };
        points[1] = (kn_vec2){ -points[0].x, 0 };
        def.points2 = points;
        def.point_count = 2;
        break;
    case FIGURE_POLYGON:
        def.shape = KN_SHAPE_POLYGON;
        def.points2 = points;
        def.point_count = outline_polygon(half, (uint64_t)i, points);
        break;
    case FIGURE_STAR:
        def.shape = KN_SHAPE_POLYGON;
        def.points2 = points;
        for (; def.point_count < STAR_CORNERS; def.point_count++)
            points[def.point_count] = kn_vec2_polar(def.point_count % 2 ? 4.5f : 9,
                                                    2 * KN_PI * (float)def.point_count / (float)STAR_CORNERS);
        break;
    }
    kn_collider_add(world, entity, &def);
}

static void add_still_ones_as_tiles(kn_world *world, const swarm *shapes) {
    float cell = 2 * shapes->figures[shapes->moving_count].half.x;
    int across = (int)(shapes->side / cell);
    uint32_t *tiles = allocate_array(across * across, sizeof *tiles);
    for (int i = shapes->moving_count; i < shapes->count; i++)
        tiles[(int)(shapes->positions[i].y / cell) * across + (int)(shapes->positions[i].x / cell)] = 1;
    kn_tile_kind wall = { &(kn_shape){ .kind = KN_SHAPE_RECT }, 1 };
    kn_collider_add(
        world, kn_entity_create(world, NULL),
        &(kn_collider_def){ .grid = &(kn_tile_grid){ across, across, { cell, cell }, &wall, 1, tiles },
                            .is_static = true });
    free(tiles);
}

static void set_poses(const kaname_swarm *state, const swarm *shapes, int position_count, int turn_count) {
    if (shapes->positions3) {
        kn_entities_set_positions3(state->world, state->entities, shapes->positions3, position_count);
        kn_entities_set_rotations(state->world, state->entities, shapes->rotations, turn_count);
    } else {
        kn_entities_set_positions2(state->world, state->entities, shapes->positions, position_count);
        kn_entities_set_angles(state->world, state->entities, shapes->angles, turn_count);
    }
}

// The offsets cancel, so the world pose is the root's.
static kn_entity descend_three_levels(kn_world *world, kn_entity root) {
    kn_entity arm = kn_entity_create(world, &(kn_entity_def){ .parent = root, .position = { 8, 0 } });
    kn_entity hand = kn_entity_create(world, &(kn_entity_def){ .parent = arm, .position = { 0, 8 } });
    return kn_entity_create(world, &(kn_entity_def){ .parent = hand, .position = { -8, -8 } });
}

static kaname_swarm *populate(const swarm *shapes, kn_allocator allocator, bool is_nested) {
    kaname_swarm *state = allocate_array(1, sizeof *state);
    kn_world *world = kn_world_create(&(kn_world_def){ .allocator = allocator, .on_error = give_up });
    state->world = world;
    state->entities = allocate_array(shapes->count, sizeof(kn_entity));
    kn_entity *layers = allocate_array(shapes->layer_count, sizeof(kn_entity));
    for (int i = 0; i < shapes->layer_count; i++)
        layers[i] = kn_entity_create(world, &(kn_entity_def){ .collision_layer = true });
    int count = shapes->are_still_ones_tiles ? shapes->moving_count : shapes->count;
    if (shapes->are_still_ones_tiles) add_still_ones_as_tiles(world, shapes);
    for (int i = 0; i < count; i++) {
        kn_entity layer = shapes->layer_count ? layers[i % shapes->layer_count] : kn_entity_null;
        kn_entity entity = state->entities[i] = kn_entity_create(world, &(kn_entity_def){ .parent = layer });
        add_collider(world, is_nested ? descend_three_levels(world, entity) : entity, shapes, i);
    }
    free(layers);
    set_poses(state, shapes, count, count);
    return state;
}

kaname_swarm *kaname_swarm_create(const swarm *shapes, const kn_allocator *allocator) {
    return populate(shapes, allocator ? *allocator : (kn_allocator){ 0 }, false);
}

void kaname_swarm_destroy(kaname_swarm *state) {
    kn_world_destroy(state->world);
    free(state->entities);
    free(state);
}

static void step(kaname_swarm *state, const swarm *shapes) {
    for (int i = shapes->first_replaced; i < shapes->first_replaced + shapes->replaced_count; i++) {
        kn_entity_destroy(state->world, state->entities[i]);
        kn_vec2 at = shapes->positions[i];
        state->entities[i] = kn_entity_create(state->world, &(kn_entity_def){ .position = { at.x, at.y } });
        add_collider(state->world, state->entities[i], shapes, i);
    }
    set_poses(state, shapes, shapes->moving_count, shapes->spinning_count);
    kn_world_step(state->world, 1.0f / 60);
}

static long count_pairs(kn_pair_iter it) {
    long count = 0;
    while (kn_pair_next(&it))
        count++;
    return count;
}

event_counts kaname_swarm_run_frame(kaname_swarm *state, const swarm *shapes) {
    step(state, shapes);
    return (event_counts){ count_pairs(kn_world_enters(state->world, KN_ANY_GROUP, KN_ANY_GROUP)),
                           count_pairs(kn_world_exits(state->world, KN_ANY_GROUP, KN_ANY_GROUP)) };
}

static void *create(const scene *input, const tuning *settings) {
    (void)settings;
    return kaname_swarm_create(&input->shapes, NULL);
}

static void *create_nested(const scene *input, const tuning *settings) {
    (void)settings;
    return populate(&input->shapes, (kn_allocator){ 0 }, true);
}

static void count_event(kn_world *world, const kn_event *event, void *count) {
    (void)world, (void)event;
    ++*(long *)count;
}

static void *create_listening(const scene *input, const tuning *settings) {
    kaname_swarm *state = create(input, settings);
    for (int i = 0; i < input->shapes.count; i++) {
        kn_entity_on(state->world, state->entities[i], KN_EVENT_ENTER, count_event, &state->heard.enters);
        kn_entity_on(state->world, state->entities[i], KN_EVENT_EXIT, count_event, &state->heard.exits);
    }
    return state;
}

static event_counts step_and_poll(void *state, const scene *input) {
    return kaname_swarm_run_frame(state, &input->shapes);
}

static event_counts step_and_listen(void *opaque, const scene *input) {
    kaname_swarm *state = opaque;
    state->heard = (event_counts){ 0, 0 };
    step(state, &input->shapes);
    return (event_counts){ state->heard.enters / 2, state->heard.exits / 2 }; // Both sides hear.
}

static void destroy(void *state) {
    kaname_swarm_destroy(state);
}

const engine kaname_engine = { "kaname", create, step_and_poll, destroy, NULL, NULL };
const engine kaname_listening_engine = { "kaname", create_listening, step_and_listen, destroy, NULL, NULL };
const engine kaname_nested_engine = { "kaname", create_nested, step_and_poll, destroy, NULL, NULL };
