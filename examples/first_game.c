// Catch the falling sparks. docs/tutorial.md builds this step by step.
#include <kaname/app.h>

typedef struct game {
    kn_app *app;
    kn_entity level, basket, label;
    int score;
} game;

static void add_level(kn_world *world, game *it) {
    it->level = kn_entity_create(world, &(kn_entity_def){ .size = { 480, 270 } });
    kn_graphic_add(world, it->level, &(kn_graphic_def){ .fill = kn_rgba(0x1B1E3CFF) });
    kn_camera2_add(world, it->level, &(kn_camera2_def){ .size = { 480, 270 } });
}

static void steer(kn_world *world, const kn_event *event, void *context) {
    const game *it = context;
    float way = kn_app_direction(it->app).x;
    kn_vec2 place = kn_entity_position2(world, event->self);
    place.x += way * 300 * event->dt;
    kn_entity_set_position2(world, event->self,
                            kn_vec2_clamp(place, (kn_vec2){ 30, 0 }, (kn_vec2){ 450, 270 }));
    kn_entity_set_angle(world, event->self, way * 0.1f);
}

static void add_basket(kn_world *world, game *it) {
    it->basket = kn_entity_create(world, &(kn_entity_def){ .parent = it->level,
                                                           .position = { 240, 255 },
                                                           .size = { 60, 14 },
                                                           .anchor = { 0.5f, 1 } });
    kn_graphic_add(world, it->basket, &(kn_graphic_def){ .radius = 6, .fill = kn_rgba(0x4FD6E8FF) });
    kn_collider_add(world, it->basket, NULL);
    kn_entity_on(world, it->basket, KN_EVENT_UPDATE, steer, it);
}

static void drop_spark(kn_world *world, const kn_event *event, void *context) {
    const game *it = context;
    kn_entity spark =
        kn_entity_create(world, &(kn_entity_def){ .parent = event->self,
                                                  .position = { kn_random_float(world, 20, 460), -10 },
                                                  .size = { 12, 12 },
                                                  .anchor = { 0.5f, 0.5f } });
    kn_graphic_add(world, spark, &(kn_graphic_def){ .radius = 2, .fill = kn_rgba(0xFFC93CFF) });
    kn_emitter_add(world, spark, &(kn_emitter_def){ .rate = 30, .life = { 0.5f }, .size = { 4, 0 } });
    kn_collider_add(world, spark, NULL);
    kn_entity_set_velocity2(world, spark, (kn_vec2){ 0, 90 + 4 * (float)it->score });
    kn_entity_set_spin(world, spark, 3);
    kn_entity_destroy_after(world, spark, 4);
}

static void add_sparks(kn_world *world, game *it) {
    kn_tween_on(world, kn_timer_every(world, it->level, 0.8f, 0), drop_spark, it);
}

static void catch_spark(kn_world *world, const kn_event *event, void *context) {
    game *it = context;
    kn_entity_destroy(world, event->other);
    kn_text_set_number(world, it->label, "Sparks ", ++it->score);
    kn_entity_tween(world, event->self,
                    &(kn_tween_move){ .what = KN_TWEEN_SCALE2,
                                      .mode = KN_TWEEN_FROM,
                                      .value = { 1.4f, 0.5f },
                                      .duration = 0.5f,
                                      .easing = KN_EASE_OUT_ELASTIC });
}

static void add_score(kn_world *world, game *it) {
    it->label = kn_entity_create(world, &(kn_entity_def){ .position = { 10, 8 } });
    kn_hud_add(world, it->label, NULL);
    kn_text_add(world, it->label, &(kn_text_def){ .text = "Sparks 0", .size = 20 });
    kn_entity_on(world, it->basket, KN_EVENT_ENTER, catch_spark, it);
}

static void end_round(kn_world *world, const kn_event *event, void *context) {
    const game *it = context;
    kn_entity_set_paused(world, event->self, true);
    kn_text_set_number(world, it->label, "Time! Press Space.\nYou caught ", it->score);
}

static void begin_round(kn_world *world, game *it) {
    it->score = 0;
    kn_text_set_string(world, it->label, "Sparks 0");
    kn_entity_set_paused(world, it->level, false);
    kn_tween_on(world, kn_timer_after(world, it->level, 30, 0), end_round, it);
}

static void wait_for_space(kn_world *world, const kn_event *event, void *context) {
    (void)event;
    game *it = context;
    if (kn_entity_is_paused(world, it->level) && kn_key_was_pressed(it->app, KN_KEY_SPACE))
        begin_round(world, it);
}

static void add_rounds(kn_world *world, game *it) {
    kn_entity_on(world, it->label, KN_EVENT_UPDATE, wait_for_space, it);
    begin_round(world, it);
}

int main(void) {
    game it = { .app = kn_app_create(&(kn_app_def){ .title = "Sparks" }) };
    if (!it.app) return 1;
    kn_world *world = kn_app_world(it.app);
    add_level(world, &it);
    add_basket(world, &it);
    add_sparks(world, &it);
    add_score(world, &it);
    add_rounds(world, &it);
    kn_status status = kn_app_run(it.app);
    kn_app_destroy(it.app);
    return status != KN_OK;
}
