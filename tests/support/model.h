// A plain model of collision events: it keeps its own copy of the scene and tests every pair in every step.
// Each change is made to the model and to a real world alike.
#ifndef KN_TEST_MODEL_H
#define KN_TEST_MODEL_H

#include "oracle.h"
#include "test.h"

enum {
    MODEL_MAX_IDS = 160,
    MODEL_MAX_EVENTS = MODEL_MAX_IDS * MODEL_MAX_IDS,
    MODEL_NONE = -1
};

typedef struct model_entity {
    kn_entity handle;
    int parent;
    bool is_alive, is_disabled, is_layer, has_collider;
    kn_vec2 position, scale, size;
    float angle;
    kn_collider_def collider;
} model_entity;

/// An event for a pair of ids, the lower first.
typedef struct model_event {
    kn_event_type type;
    int a, b;
    kn_exit_reason reason;
} model_event;

typedef struct model {
    kn_world *world;
    test_random random;
    model_entity entities[MODEL_MAX_IDS];
    int count;

    // By the lower id and then the higher.
    bool is_found[MODEL_MAX_IDS][MODEL_MAX_IDS]; ///< Its enter is due in this step.
    bool has_entered[MODEL_MAX_IDS][MODEL_MAX_IDS];
    kn_exit_reason exit_waiting[MODEL_MAX_IDS][MODEL_MAX_IDS];
    kn_exit_reason exit_due[MODEL_MAX_IDS][MODEL_MAX_IDS];

    int cursor; ///< Through the phases and the pairs of this step.
} model;

/// Returns the new id, or MODEL_NONE if they have run out.
int model_create(model *scene);
void model_change_something(model *scene);
void model_move(model *scene, int id, kn_vec2 offset);

bool model_is_active(const model *scene, int id);
bool model_is_within(const model *scene, int id, int root);

/// Ends the pairs of whatever has just been destroyed, disabled or stripped of its collider.
void model_end_pairs(model *scene, kn_exit_reason reason);

/// To be called just before the world's own detection.
void model_detect(model *scene);

/// The next event of this step, given the changes so far; false when there are no more.
bool model_next_event(model *scene, model_event *event);

#endif
