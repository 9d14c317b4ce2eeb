// Random changes, made to the model and to its world alike.
#include "model.h"

static int random_living(model *scene) {
    for (int tries = 0; tries < 20 && scene->count; tries++) {
        int id = (int)random_below(&scene->random, (uint32_t)scene->count);
        if (scene->entities[id].is_alive) return id;
    }
    return MODEL_NONE;
}

static kn_entity handle_of(const model *scene, int id) {
    return id == MODEL_NONE ? kn_entity_null : scene->entities[id].handle;
}

static uint64_t random_groups(model *scene, uint32_t percent) {
    static const uint64_t masks[] = { KN_GROUP(0), KN_GROUP(1), KN_GROUP(63), KN_GROUP(0) | KN_GROUP(63) };
    return random_chance(&scene->random, percent) ? masks[random_below(&scene->random, 4)] : 0;
}

static void give_collider(model *scene, model_entity *entity) {
    kn_collider_def def = { .shape = random_chance(&scene->random, 50) ? KN_SHAPE_RECT : KN_SHAPE_CIRCLE };
    def.offset[0] = random_between(&scene->random, -5, 5);
    def.groups = random_groups(scene, 80);
    def.ignores = random_groups(scene, 30);
    def.only = random_groups(scene, 20);
    def.is_static = random_chance(&scene->random, 20);
    if (random_chance(&scene->random, 20))
        def.owner = handle_of(scene, (int)random_below(&scene->random, 4) % scene->count);
    assert_ok((entity->has_collider ? kn_collider_set : kn_collider_add)(scene->world, entity->handle, &def));
    entity->collider = def;
    entity->has_collider = true;
}

int model_create(model *scene) {
    if (scene->count == MODEL_MAX_IDS) return MODEL_NONE;
    int parent = random_chance(&scene->random, 40) ? random_living(scene) : MODEL_NONE, id = scene->count++;
    model_entity *entity = &scene->entities[id];
    *entity = (model_entity){ .parent = parent, .is_alive = true, .scale = kn_vec2_one };
    entity->position = random_vec2(&scene->random, parent == MODEL_NONE ? -60.0f : -20.0f,
                                   parent == MODEL_NONE ? 60.0f : 20.0f);
    entity->size = random_vec2(&scene->random, 8, 30);
    kn_entity_def def = { .parent = handle_of(scene, parent),
                          .user = 1000 + (uint64_t)id,
                          .position = { entity->position.x, entity->position.y },
                          .size = { entity->size.x, entity->size.y },
                          .anchor = { 0.5f, 0.5f } };
    entity->handle = kn_entity_create(scene->world, &def);
    assert_int_equal(kn_entity_id(scene->world, entity->handle), id);
    if (random_chance(&scene->random, 90)) give_collider(scene, entity);
    return id;
}

void model_move(model *scene, int id, kn_vec2 offset) {
    model_entity *entity = &scene->entities[id];
    entity->position = kn_vec2_add(entity->position, offset);
    assert_ok(kn_entity_set_position2(scene->world, entity->handle, entity->position));
}

static void drift(model *scene, int id) {
    kn_vec2 homeward = kn_vec2_scale(scene->entities[id].position, -0.05f);
    model_move(scene, id, kn_vec2_add(homeward, random_vec2(&scene->random, -12, 12)));
}

static void turn(model *scene, int id) {
    model_entity *entity = &scene->entities[id];
    entity->angle = random_between(&scene->random, -7, 7);
    assert_ok(kn_entity_set_angle(scene->world, entity->handle, entity->angle));
}

static void rescale(model *scene, int id) {
    static const kn_vec2 scales[] = { { 1, 1 },         { 1, 1 },       { -1, 1 }, { 1.5f, 0.7f },
                                      { -0.8f, -1.3f }, { 1.2f, 1.2f }, { 0, 0 } };
    model_entity *entity = &scene->entities[id];
    entity->scale = scales[random_below(&scene->random, COUNT_OF(scales))];
    assert_ok(kn_entity_set_scale2(scene->world, entity->handle, entity->scale));
}

static void resize(model *scene, int id) {
    model_entity *entity = &scene->entities[id];
    entity->size = random_vec2(&scene->random, 8, 30);
    assert_ok(kn_entity_set_size2(scene->world, entity->handle, entity->size));
}

static void reparent(model *scene, int id) {
    int parent = random_chance(&scene->random, 50) ? random_living(scene) : MODEL_NONE;
    bool is_cycle = model_is_within(scene, parent, id);
    assert_status(kn_entity_set_parent(scene->world, handle_of(scene, id), handle_of(scene, parent)),
                  is_cycle ? KN_ERROR_CYCLE : KN_OK);
    if (!is_cycle) scene->entities[id].parent = parent;
    model_end_pairs(scene, KN_EXIT_DISABLED);
}

static void set_enabled(model *scene, int id, bool is_enabled) {
    scene->entities[id].is_disabled = !is_enabled;
    assert_ok(kn_entity_set_enabled(scene->world, handle_of(scene, id), is_enabled));
    model_end_pairs(scene, KN_EXIT_DISABLED);
}

static void blink(model *scene, int id) {
    set_enabled(scene, id, false);
    if (random_chance(&scene->random, 70)) set_enabled(scene, id, true);
}

static void choose_layer(model *scene, int id) {
    model_entity *entity = &scene->entities[id];
    entity->is_layer = random_chance(&scene->random, 40);
    assert_ok(kn_entity_set_collision_layer(scene->world, entity->handle, entity->is_layer));
}

static void change_collider(model *scene, int id) {
    model_entity *entity = &scene->entities[id];
    if (entity->has_collider && random_chance(&scene->random, 30)) {
        assert_ok(kn_collider_remove(scene->world, entity->handle));
        entity->has_collider = false;
        model_end_pairs(scene, KN_EXIT_DISABLED);
    }
    if (random_chance(&scene->random, 80)) give_collider(scene, entity);
}

static void replace(model *scene, int id) {
    if (scene->count == MODEL_MAX_IDS) return;
    kn_entity_destroy(scene->world, handle_of(scene, id));
    int lost = 0;
    for (int other = 0; other < scene->count; other++) {
        if (!scene->entities[other].is_alive || !model_is_within(scene, other, id)) continue;
        scene->entities[other].is_alive = false;
        lost++;
    }
    model_end_pairs(scene, KN_EXIT_DESTROYED);
    while (lost--)
        model_create(scene);
}

void model_change_something(model *scene) {
    static void (*const changes[])(model *,
                                   int) = { drift, drift,        drift,           drift,           drift,
                                            turn,  turn,         rescale,         resize,          reparent,
                                            blink, choose_layer, change_collider, change_collider, replace };
    int id = random_living(scene);
    if (id != MODEL_NONE) changes[random_below(&scene->random, COUNT_OF(changes))](scene, id);
}
