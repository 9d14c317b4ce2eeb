// Crowds as kaname's movers, through the calls that a game would make.
#include "crowd_horde.h"
#include "crowd_runners.h"
#include "crowd_walkers.h"
#include "engine.h"

#include <kaname/kaname.h>

#include <stdlib.h>

#define CHARACTERS KN_GROUP(0)

typedef struct kaname_crowd {
    kn_world *world;
    kn_entity *entities;
} kaname_crowd;

static kaname_crowd *populate(const crowd *movers, const kn_collider_def *collider,
                              const kn_mover_def *mover) {
    kaname_crowd *state = allocate_array(1, sizeof *state);
    state->world = kn_world_create(&(kn_world_def){ .on_error = give_up });
    state->entities = allocate_array(movers->count, sizeof(kn_entity));
    for (int i = 0; i < movers->count; i++) {
        kn_vec3 at = movers->starts[i];
        state->entities[i] =
            kn_entity_create(state->world, &(kn_entity_def){ .position = { at.x, at.y, at.z } });
        kn_collider_add(state->world, state->entities[i], collider);
        kn_mover_add(state->world, state->entities[i], mover);
    }
    return state;
}

static void add_solid(kn_world *world, kn_vec2 at, kn_collider_def def) {
    def.solid = def.is_static = true;
    kn_collider_add(world, kn_entity_create(world, &(kn_entity_def){ .position = { at.x, at.y } }), &def);
}

static event_counts step(kn_world *world) {
    kn_world_step(world, STEP_SECONDS);
    return (event_counts){ 0, 0 };
}

static kn_vec3 position(void *opaque, int mover) {
    kaname_crowd *state = opaque;
    return kn_entity_position3(state->world, state->entities[mover]);
}

static void destroy(void *opaque) {
    kaname_crowd *state = opaque;
    kn_world_destroy(state->world);
    free(state->entities);
    free(state);
}

static void *create_horde(const scene *input, const tuning *settings) {
    (void)settings;
    bool is_soft = input->movers.is_soft;
    kaname_crowd *state =
        populate(&input->movers,
                 &(kn_collider_def){ .shape = KN_SHAPE_CIRCLE, .radius = HORDE_RADIUS, .solid = !is_soft },
                 &(kn_mover_def){ .top_down = true, .crowd_weight = is_soft ? 1 : 0 });
    kn_vec2 pillars[PILLAR_COUNT];
    horde_pillars(&input->movers, pillars);
    for (int i = 0; i < PILLAR_COUNT; i++)
        add_solid(state->world, pillars[i], (kn_collider_def){ .size = { PILLAR_SIDE, PILLAR_SIDE } });
    return state;
}

static event_counts steer_horde(void *opaque, const scene *input) {
    kaname_crowd *state = opaque;
    for (int i = 0; i < input->movers.count; i++) {
        kn_vec2 velocity = horde_velocity(kn_entity_position2(state->world, state->entities[i]));
        kn_entity_set_velocity2(state->world, state->entities[i], velocity);
    }
    return step(state->world);
}

static event_counts move_horde(void *opaque, const scene *input) {
    kaname_crowd *state = opaque;
    for (int i = 0; i < input->movers.count; i++) {
        kn_vec2 velocity = horde_velocity(kn_entity_position2(state->world, state->entities[i]));
        kn_mover_move2(state->world, state->entities[i], kn_vec2_scale(velocity, STEP_SECONDS));
    }
    return step(state->world);
}

static void add_tiles(kn_world *world, const crowd *movers) {
    const kn_vec2 rising[] = { { 0, TILE_SIDE }, { TILE_SIDE, 0 }, { TILE_SIDE, TILE_SIDE } };
    const kn_tile_kind kinds[] = {
        [TILE_FULL - 1] = { &(kn_shape){ .kind = KN_SHAPE_RECT }, 1 },
        [TILE_RISING - 1] = { &(kn_shape){ .kind = KN_SHAPE_POLYGON, .points2 = rising, .point_count = 3 },
                              1 },
    };
    uint32_t *tiles = allocate_array(movers->columns * movers->rows, sizeof *tiles);
    for (int i = 0; i < movers->columns * movers->rows; i++)
        tiles[i] = movers->tiles[i] == TILE_FALLING ? TILE_RISING | KN_TILE_FLIP_X : movers->tiles[i];
    kn_tile_grid grid = { movers->columns, movers->rows, { TILE_SIDE, TILE_SIDE }, kinds, 2, tiles };
    add_solid(world, (kn_vec2){ 0, 0 }, (kn_collider_def){ .grid = &grid });
    free(tiles);
}

static void *create_runners(const scene *input, const tuning *settings) {
    (void)settings;
    kn_collider_def box = { .size = { RUNNER_WIDTH, RUNNER_HEIGHT },
                            .groups = CHARACTERS,
                            .ignores = CHARACTERS };
    kaname_crowd *state =
        populate(&input->movers, &box, &(kn_mover_def){ .snap_distance = 4, .step_height = 4 });
    add_tiles(state->world, &input->movers);
    return state;
}

static footing footing_of(kn_world *world, kn_entity entity) {
    kn_move_report2 report = kn_mover_report2(world, entity);
    return (footing){ report.on_floor, report.on_ceiling, report.wall_normal.x };
}

static event_counts move_runners(void *opaque, const scene *input) {
    kaname_crowd *state = opaque;
    for (int i = 0; i < input->movers.count; i++) {
        character *it = &input->movers.characters[i];
        runner_fall(it);
        kn_mover_move2(state->world, state->entities[i],
                       (kn_vec2){ it->velocity.x * STEP_SECONDS, it->velocity.y * STEP_SECONDS });
        runner_react(it, footing_of(state->world, state->entities[i]));
    }
    return step(state->world);
}

static event_counts steer_runners(void *opaque, const scene *input) {
    kaname_crowd *state = opaque;
    for (int i = 0; i < input->movers.count; i++) {
        character *it = &input->movers.characters[i];
        runner_react(it, footing_of(state->world, state->entities[i]));
        runner_fall(it);
        kn_entity_set_velocity2(state->world, state->entities[i],
                                (kn_vec2){ it->velocity.x, it->velocity.y });
    }
    return step(state->world);
}

static void *create_walkers(const scene *input, const tuning *settings) {
    (void)settings;
    const kn_vec3 ends[] = { { 0, WALKER_RADIUS, 0 }, { 0, WALKER_HEIGHT - WALKER_RADIUS, 0 } };
    kn_collider_def capsule = { .shape = KN_SHAPE_CAPSULE3,
                                .radius = WALKER_RADIUS,
                                .points3 = ends,
                                .point_count = 2,
                                .groups = CHARACTERS,
                                .ignores = CHARACTERS };
    kn_mover_def mover = { .snap_distance = WALKER_STEP, .step_height = WALKER_STEP, .skin = 0.001f };
    kaname_crowd *state = populate(&input->movers, &capsule, &mover);
    ground_mesh *ground = allocate_array(1, sizeof *ground);
    walkers_ground(&input->movers, ground);
    add_solid(state->world, (kn_vec2){ 0, 0 },
              (kn_collider_def){ .shape = KN_SHAPE_MESH,
                                 .points3 = ground->points,
                                 .point_count = GROUND_POINTS,
                                 .triangles = ground->triangles,
                                 .triangle_count = GROUND_TRIANGLES });
    free(ground);
    return state;
}

static event_counts move_walkers(void *opaque, const scene *input) {
    kaname_crowd *state = opaque;
    for (int i = 0; i < input->movers.count; i++) {
        character *it = &input->movers.characters[i];
        kn_quat facing;
        if (walker_turns(it, &facing)) kn_entity_set_rotation(state->world, state->entities[i], facing);
        it->velocity.y -= WALKER_GRAVITY * STEP_SECONDS;
        kn_mover_move3(state->world, state->entities[i], kn_vec3_scale(it->velocity, STEP_SECONDS));
        if (kn_mover_report3(state->world, state->entities[i]).on_floor) it->velocity.y = 0;
    }
    return step(state->world);
}

const engine kaname_horde_engine = { "kaname", create_horde, steer_horde, destroy, NULL, position };
const engine kaname_horde_moves_engine = { "kaname", create_horde, move_horde, destroy, NULL, position };
const engine kaname_runners_engine = { "kaname", create_runners, move_runners, destroy, NULL, position };
const engine kaname_runners_velocity_engine = { "kaname", create_runners, steer_runners,
                                                destroy,  NULL,           position };
const engine kaname_walkers_engine = { "kaname", create_walkers, move_walkers, destroy, NULL, position };
