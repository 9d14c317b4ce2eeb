// The model's rules.
#include "model.h"

#include <math.h>

bool model_is_active(const model *scene, int id) {
    for (; id != MODEL_NONE; id = scene->entities[id].parent) {
        if (!scene->entities[id].is_alive || scene->entities[id].is_disabled) return false;
    }
    return true;
}

bool model_is_within(const model *scene, int id, int root) {
    while (id != MODEL_NONE && id != root)
        id = scene->entities[id].parent;
    return id == root;
}

static bool is_in_play(const model *scene, int id) {
    return scene->entities[id].has_collider && model_is_active(scene, id);
}

static int layer_of(const model *scene, int id) {
    do {
        id = scene->entities[id].parent;
    } while (id != MODEL_NONE && !scene->entities[id].is_layer);
    return id;
}

static bool accepts(const model_entity *self, const model_entity *other) {
    const kn_collider_def *mine = &self->collider, *theirs = &other->collider;
    if (mine->ignores & theirs->groups) return false;
    if (mine->only && !(mine->only & theirs->groups)) return false;
    if (mine->owner.bits &&
        (mine->owner.bits == other->handle.bits || mine->owner.bits == theirs->owner.bits))
        return false;
    return !(mine->is_static && theirs->is_static);
}

static bool may_meet(const model *scene, int a, int b) {
    const model_entity *first = &scene->entities[a], *second = &scene->entities[b];
    return layer_of(scene, a) == layer_of(scene, b) && accepts(first, second) && accepts(second, first);
}

// False if it is flat. Every entity of the model has its anchor in the middle.
static bool find_shape(const model *scene, int id, oracle_shape *shape) {
    const model_entity *entity = &scene->entities[id];
    oracle_matrix m =
        oracle_pose((kn_vec2){ entity->collider.offset[0], entity->collider.offset[1] }, 0, kn_vec2_one);
    for (int above = id; above != MODEL_NONE; above = scene->entities[above].parent) {
        const model_entity *each = &scene->entities[above];
        if (each->scale.x == 0 || each->scale.y == 0) return false;
        m = oracle_mul(oracle_pose(each->position, each->angle, each->scale), m);
    }
    bool is_round = entity->collider.shape == KN_SHAPE_CIRCLE;
    float radius = fminf(entity->size.x, entity->size.y) / 2;
    *shape = oracle_shape_of(m, is_round, is_round ? radius : entity->size.x / 2,
                             is_round ? radius : entity->size.y / 2);
    return true;
}

static void end_pair(model *scene, int a, int b, kn_exit_reason reason) {
    if (scene->has_entered[a][b]) scene->exit_waiting[a][b] = reason;
    scene->has_entered[a][b] = scene->is_found[a][b] = false;
}

void model_end_pairs(model *scene, kn_exit_reason reason) {
    for (int id = 0; id < scene->count; id++) {
        if (is_in_play(scene, id)) continue;
        for (int other = 0; other < scene->count; other++)
            end_pair(scene, id < other ? id : other, id < other ? other : id, reason);
    }
}

// Fills `is_found` with every overlap. Where floats and doubles might fairly disagree, it moves one of the
// pair instead, and returns false.
static bool find_overlaps(model *scene) {
    oracle_shape shapes[MODEL_MAX_IDS];
    bool has_shape[MODEL_MAX_IDS];
    for (int b = 0; b < scene->count; b++) {
        has_shape[b] = is_in_play(scene, b) && find_shape(scene, b, &shapes[b]);
        for (int a = 0; a < b; a++) {
            bool is_close = has_shape[a] && has_shape[b] && oracle_are_near(&shapes[a], &shapes[b]) &&
                            may_meet(scene, a, b);
            double depth = is_close ? oracle_depth(&shapes[a], &shapes[b]) : -1;
            scene->is_found[a][b] = depth > 0;
            if (fabs(depth) > 2e-3) continue;
            model_move(scene, model_is_within(scene, a, b) ? a : b, random_vec2(&scene->random, -5, 5));
            return false;
        }
    }
    return true;
}

void model_detect(model *scene) {
    for (int tries = 0; !find_overlaps(scene); tries++)
        assert_true(tries < 1000);
    for (int b = 0; b < scene->count; b++) {
        for (int a = 0; a < b; a++) {
            if (scene->has_entered[a][b] && !scene->is_found[a][b])
                end_pair(scene, a, b, may_meet(scene, a, b) ? KN_EXIT_PARTED : KN_EXIT_FILTERED);
            if (scene->has_entered[a][b]) scene->is_found[a][b] = false;
            scene->exit_due[a][b] = scene->exit_waiting[a][b];
            scene->exit_waiting[a][b] = KN_EXIT_NONE;
        }
    }
    scene->cursor = 0;
}

bool model_next_event(model *scene, model_event *event) {
    while (scene->cursor < 3 * MODEL_MAX_EVENTS) {
        int at = scene->cursor++, a = at % MODEL_MAX_EVENTS / MODEL_MAX_IDS, b = at % MODEL_MAX_IDS;
        *event = (model_event){ KN_EVENT_EXIT + at / MODEL_MAX_EVENTS, a, b, KN_EXIT_NONE };
        if (event->type == KN_EVENT_EXIT && scene->exit_due[a][b]) {
            event->reason = scene->exit_due[a][b];
            return true;
        }
        if (event->type == KN_EVENT_ENTER && scene->is_found[a][b]) {
            scene->is_found[a][b] = false;
            scene->has_entered[a][b] = true;
            return true;
        }
        if (event->type == KN_EVENT_HIT && scene->has_entered[a][b]) return true;
    }
    return false;
}
