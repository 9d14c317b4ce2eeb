// Chipmunk at its best for this job: sensors on kinematic bodies, with nothing integrated or solved.
#include "bench.h"

#include <chipmunk/chipmunk.h>

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Its tree pads each box by a tenth of the velocity, and four frames' travel is the fastest padding.
#define VELOCITY_FOR_PADDING 40.0

typedef struct sensor {
    cpBody *body;
    cpShape *shape;
} sensor;

typedef struct chipmunk_state {
    cpSpace *space;
    sensor *sensors;
    int count;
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

// A build with assertions greets on standard output, where our results go.
static cpSpace *create_space_quietly(void) {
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

static void set_pose(cpBody *body, const swarm *shapes, int i) {
    cpBodySetPosition(body, cpv(shapes->positions[i].x, shapes->positions[i].y));
    cpBodySetVelocity(body,
                      cpvmult(cpv(shapes->velocities[i].x, shapes->velocities[i].y), VELOCITY_FOR_PADDING));
    if (i < shapes->box_count) cpBodySetAngle(body, shapes->angles[i]);
}

static void *create(const swarm *shapes) {
    chipmunk_state *state = allocate_array(1, sizeof *state);
    state->space = create_space_quietly();
    state->count = shapes->count;
    state->sensors = allocate_array(shapes->count, sizeof(sensor));
    cpSpaceSetIterations(state->space, 1);
    cpSpaceSetCollisionPersistence(state->space, 1);
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(state->space);
    handler->beginFunc = on_begin;
    handler->separateFunc = on_separate;
    handler->userData = &state->events;

    for (int i = 0; i < shapes->count; i++) {
        cpBody *body = cpSpaceAddBody(state->space, cpBodyNewKinematic());
        cpBodySetPositionUpdateFunc(body, keep_position);
        cpBodySetVelocityUpdateFunc(body, keep_velocity);
        set_pose(body, shapes, i);
        kn_vec2 half = shapes->halves[i];
        cpShape *shape = i < shapes->box_count ? cpBoxShapeNew(body, 2.0 * half.x, 2.0 * half.y, 0)
                                               : cpCircleShapeNew(body, half.x, cpvzero);
        cpShapeSetSensor(shape, cpTrue);
        state->sensors[i] = (sensor){ body, cpSpaceAddShape(state->space, shape) };
    }
    return state;
}

static event_counts run_frame(void *opaque, const swarm *shapes) {
    chipmunk_state *state = opaque;
    state->events = (event_counts){ 0, 0 };
    for (int i = 0; i < shapes->count; i++)
        set_pose(state->sensors[i].body, shapes, i);
    cpSpaceStep(state->space, 1.0 / 60);
    return state->events;
}

static void destroy(void *opaque) {
    chipmunk_state *state = opaque;
    cpSpaceFree(state->space);
    for (int i = 0; i < state->count; i++) {
        cpShapeFree(state->sensors[i].shape);
        cpBodyFree(state->sensors[i].body);
    }
    free(state->sensors);
    free(state);
}

const engine chipmunk_engine = { "chipmunk", create, run_frame, destroy };
