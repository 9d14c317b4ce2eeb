// Chipmunk at its best for crowds: dynamic bodies that cannot turn, with no friction.
#include "crowd_horde.h"
#include "crowd_runners.h"
#include "engine.h"
#include "engine_chipmunk.h"
#include "tile_outline.h"

#include <chipmunk/chipmunk_structs.h> // The accessors wake the body and check it, so its fields are quicker.

#include <math.h>
#include <stdlib.h>

#define FLOOR_COSINE 0.69 // 46 degrees, as kaname has.

// The share of an overlap that a step undoes. It costs nothing; more throws a packed horde into the pillars.
#define CORRECTION 0.3

enum {
    HASH_BINS_A_BODY = 10
};

typedef struct chipmunk_crowd {
    cpSpace *space;
    cpBody *bodies; ///< In one array, for the cache.
    cpShape **shapes;
    int shape_count;
} chipmunk_crowd;

// cpBodyUpdatePosition, less the rotation.
static void translate(cpBody *body, cpFloat dt) {
    body->p = cpvadd(body->p, cpvmult(cpvadd(body->v, body->v_bias), dt));
    body->v_bias = cpvzero;
    body->transform.tx = body->p.x;
    body->transform.ty = body->p.y;
}

// A velocity is set in `steer`, just before the solver. One set between steps would move the body unsolved.
static chipmunk_crowd *populate(const crowd *movers, const tuning *settings, cpBodyVelocityFunc steer) {
    chipmunk_crowd *state = allocate_array(1, sizeof *state);
    state->space = create_space_quietly();
    state->bodies = allocate_array(movers->count, sizeof(cpBody));
    state->shapes = allocate_array(movers->count + 4 * movers->columns * movers->rows, sizeof(cpShape *));
    cpSpaceUseSpatialHash(state->space, settings->hash_cell, HASH_BINS_A_BODY * movers->count);
    cpSpaceSetIterations(state->space, 1); // With warm starting, one holds the crowd off the walls.
    cpSpaceSetCollisionBias(state->space, pow(1 - CORRECTION, 1 / STEP_SECONDS));
    cpSpaceSetCollisionPersistence(state->space, settings->persistence);
    for (int i = 0; i < movers->count; i++) {
        cpBody *body = cpBodyInit(&state->bodies[i], 1, INFINITY);
        cpBodySetPosition(body, cpv(movers->starts[i].x, movers->starts[i].y));
        cpBodySetPositionUpdateFunc(body, translate);
        cpBodySetVelocityUpdateFunc(body, steer);
        cpSpaceAddBody(state->space, body);
    }
    return state;
}

static void add_shape(chipmunk_crowd *state, cpShape *shape) {
    state->shapes[state->shape_count++] = cpSpaceAddShape(state->space, shape);
}

static event_counts run_frame(void *opaque, const scene *input) {
    (void)input;
    cpSpaceStep(((chipmunk_crowd *)opaque)->space, STEP_SECONDS);
    return (event_counts){ 0, 0 };
}

static kn_vec3 position(void *opaque, int mover) {
    cpVect at = ((chipmunk_crowd *)opaque)->bodies[mover].p;
    return (kn_vec3){ (float)at.x, (float)at.y, 0 };
}

static void destroy(void *opaque) {
    chipmunk_crowd *state = opaque;
    cpSpaceFree(state->space);
    for (int i = 0; i < state->shape_count; i++)
        cpShapeFree(state->shapes[i]);
    free(state->shapes);
    free(state->bodies);
    free(state);
}

static void steer_to_middle(cpBody *body, cpVect gravity, cpFloat damping, cpFloat dt) {
    (void)gravity, (void)damping, (void)dt;
    body->v = vector_of(horde_velocity((kn_vec2){ (float)body->p.x, (float)body->p.y }));
}

static void *create_horde(const scene *input, const tuning *settings) {
    chipmunk_crowd *state = populate(&input->movers, settings, steer_to_middle);
    for (int i = 0; i < input->movers.count; i++)
        add_shape(state, cpCircleShapeNew(&state->bodies[i], HORDE_RADIUS, cpvzero));
    kn_vec2 pillars[PILLAR_COUNT];
    horde_pillars(&input->movers, pillars);
    for (int i = 0; i < PILLAR_COUNT; i++) {
        cpBB box = cpBBNewForExtents(vector_of(pillars[i]), PILLAR_SIDE / 2, PILLAR_SIDE / 2);
        add_shape(state, cpBoxShapeNew2(cpSpaceGetStaticBody(state->space), box, 0));
    }
    return state;
}

static void run_and_jump(cpBody *body, cpVect gravity, cpFloat damping, cpFloat dt) {
    (void)gravity, (void)damping, (void)dt;
    footing met = { 0 };
    cpVect floor = cpvzero;
    for (const cpArbiter *contact = body->arbiterList; contact;) {
        bool is_first = contact->body_a == body;
        cpVect normal = is_first ? cpvneg(contact->n) : contact->n;
        if (normal.y < -FLOOR_COSINE) {
            met.on_floor = true;
            floor = normal;
        } else if (normal.y > FLOOR_COSINE) {
            met.on_ceiling = true;
        } else {
            met.wall_normal_x = (float)normal.x;
        }
        contact = is_first ? contact->thread_a.next : contact->thread_b.next;
    }
    character *it = body->userData;
    runner_react(it, met);
    runner_fall(it);
    body->v = cpv(it->velocity.x, it->velocity.y);
    // Along the floor, so that it keeps its pace on a slope and does not hop down it.
    if (met.on_floor && it->velocity.y > 0)
        body->v = cpvsub(cpvmult(cpvperp(floor), it->velocity.x), cpvmult(floor, it->velocity.y));
}

static void add_segment(void *opaque, kn_vec2 from, kn_vec2 to) {
    chipmunk_crowd *state = opaque;
    add_shape(state,
              cpSegmentShapeNew(cpSpaceGetStaticBody(state->space), vector_of(from), vector_of(to), 0));
}

static void *create_runners(const scene *input, const tuning *settings) {
    chipmunk_crowd *state = populate(&input->movers, settings, run_and_jump);
    for (int i = 0; i < input->movers.count; i++) {
        cpBodySetUserData(&state->bodies[i], &input->movers.characters[i]);
        cpShape *box = cpBoxShapeNew(&state->bodies[i], RUNNER_WIDTH, RUNNER_HEIGHT, 0);
        cpShapeSetFilter(box, cpShapeFilterNew(1, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
        add_shape(state, box);
    }
    outline_tiles(&input->movers, add_segment, state);
    return state;
}

const engine chipmunk_horde_engine = { "chipmunk", create_horde, run_frame, destroy, NULL, position };
const engine chipmunk_runners_engine = { "chipmunk", create_runners, run_frame, destroy, NULL, position };
