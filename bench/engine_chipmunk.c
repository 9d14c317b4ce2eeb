// Chipmunk at its best for this job: sensors on kinematic bodies, with nothing integrated or solved.
#include "engine_chipmunk.h"

#include "engine.h"
#include "support.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    HASH_BINS_A_SHAPE = 3
};

typedef struct sensor {
    cpBody *body;
    cpShape *shape;
} sensor;

typedef struct chipmunk_state {
    cpSpace *space;
    sensor *sensors;
    int count, moving_count;
    cpFloat velocity_scale;
    event_counts events;
} chipmunk_state;

static cpBool on_begin(cpArbiter *arbiter, cpSpace *space, cpDataPointer events) {
    (void)arbiter, (void)space;
    ((event_counts *)events)->enters++;
    return cpFalse;
}

static void on_separate(cpArbiter *arbiter, cpSpace *space, cpDataPointer events) {
    (void)arbiter, (void)space;
    ((event_counts *)events)->exits++;
}

static void keep_position(cpBody *body, cpFloat dt) {
    (void)body, (void)dt;
}

static void keep_velocity(cpBody *body, cpVect gravity, cpFloat damping, cpFloat dt) {
    (void)body, (void)gravity, (void)damping, (void)dt;
}

cpSpace *create_space_quietly(void) {
    fflush(stdout);
    int output = dup(STDOUT_FILENO), nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    cpSpace *space = cpSpaceNew();
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    close(output);
    close(nowhere);
    return space;
}

static void set_pose(const chipmunk_state *state, cpBody *body, const swarm *shapes, int i) {
    cpBodySetPosition(body, vector_of(shapes->positions[i]));
    if (state->velocity_scale > 0)
        cpBodySetVelocity(body, cpvmult(vector_of(shapes->velocities[i]), state->velocity_scale));
    if (i < shapes->spinning_count) cpBodySetAngle(body, shapes->angles[i]);
}

static void add_sensor(chipmunk_state *state, const swarm *shapes, int i) {
    const figure *of = &shapes->figures[i];
    cpBody *body = cpSpaceGetStaticBody(state->space);
    cpVect center = vector_of(shapes->positions[i]);
    if (i < shapes->moving_count) {
        body = cpSpaceAddBody(state->space, cpBodyNewKinematic());
        cpBodySetPositionUpdateFunc(body, keep_position);
        cpBodySetVelocityUpdateFunc(body, keep_velocity);
        set_pose(state, body, shapes, i);
        center = cpvzero;
    }
    cpShape *shape = of->kind == FIGURE_BOX
                         ? cpBoxShapeNew2(body, cpBBNewForExtents(center, of->half.x, of->half.y), 0)
                         : cpCircleShapeNew(body, of->half.x, center);
    cpShapeSetSensor(shape, cpTrue);
    if (of->group) cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, of->group, of->meets));
    state->sensors[i] = (sensor){ body, cpSpaceAddShape(state->space, shape) };
}

static void free_sensor(const chipmunk_state *state, int i) {
    cpShapeFree(state->sensors[i].shape);
    if (i < state->moving_count) cpBodyFree(state->sensors[i].body);
}

static void *create(const scene *input, const tuning *settings) {
    const swarm *shapes = &input->shapes;
    chipmunk_state *state = allocate_array(1, sizeof *state);
    state->space = create_space_quietly();
    state->count = shapes->count;
    state->moving_count = shapes->moving_count;
    state->sensors = allocate_array(shapes->count, sizeof(sensor));
    state->velocity_scale = 10.0 * settings->padding_frames; // Its tree pads by a tenth of the velocity.
    if (settings->hash_cell > 0)
        cpSpaceUseSpatialHash(state->space, settings->hash_cell, HASH_BINS_A_SHAPE * shapes->count);
    cpSpaceSetIterations(state->space, 1);
    cpSpaceSetCollisionPersistence(state->space, 1);
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(state->space);
    handler->beginFunc = on_begin;
    handler->separateFunc = on_separate;
    handler->userData = &state->events;
    for (int i = 0; i < shapes->count; i++)
        add_sensor(state, shapes, i);
    return state;
}

static event_counts run_frame(void *opaque, const scene *input) {
    chipmunk_state *state = opaque;
    const swarm *shapes = &input->shapes;
    state->events = (event_counts){ 0, 0 };
    for (int i = shapes->first_replaced; i < shapes->first_replaced + shapes->replaced_count; i++) {
        cpSpaceRemoveShape(state->space, state->sensors[i].shape);
        cpSpaceRemoveBody(state->space, state->sensors[i].body);
        free_sensor(state, i);
        add_sensor(state, shapes, i);
    }
    for (int i = 0; i < shapes->moving_count; i++)
        set_pose(state, state->sensors[i].body, shapes, i);
    cpSpaceStep(state->space, 1.0 / 60);
    return state->events;
}

static void destroy(void *opaque) {
    chipmunk_state *state = opaque;
    cpSpaceFree(state->space);
    for (int i = 0; i < state->count; i++)
        free_sensor(state, i);
    free(state->sensors);
    free(state);
}

const engine chipmunk_engine = { "chipmunk", create, run_frame, destroy, NULL, NULL };
