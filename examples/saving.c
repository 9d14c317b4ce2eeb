// A saved game. The rules are set up once, and the menu, whose handlers save and load, outlives the load.
#include <kaname/kaname.h>

#include <stdio.h>

typedef struct game {
    kn_entity hero;
    kn_saved_scene slot;
} game;

static void walk(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    kn_entity_translate2(world, event->self, (kn_vec2){ 10 * event->dt, 0 });
}

static void find_hero(kn_world *world, void *context) {
    ((game *)context)->hero = kn_world_find_name(world, "hero");
}

static void save(kn_world *world, const kn_event *event, void *context) {
    (void)event;
    game *it = context;
    kn_saved_scene_release(&it->slot);
    kn_knb_save(world, &it->slot, NULL, NULL);
}

static void load(kn_world *world, const kn_event *event, void *context) {
    (void)event;
    const game *it = context;
    kn_knb_load(world, it->slot.bytes, it->slot.size, NULL, NULL);
}

static void play_a_second(kn_world *world, const game *it) {
    kn_world_step(world, 1);
    printf("the hero is at %g\n", kn_entity_position2(world, it->hero).x);
}

int main(void) {
    kn_world *world = kn_world_create(NULL);
    game it = { .hero = kn_entity_create(world, &(kn_entity_def){ .name = "hero" }) };
    kn_world_listen(world, &(kn_listener_def){ .type = KN_EVENT_UPDATE, .handler = walk, .name = "hero" });
    kn_world_set_load_hook(world, find_hero, &it);

    kn_entity menu = kn_entity_create(world, &(kn_entity_def){ .name = "menu", .transient = true });
    kn_event_type chose_save = kn_event_register(world, "save"),
                  chose_load = kn_event_register(world, "load");
    kn_entity_on(world, menu, chose_save, save, &it);
    kn_entity_on(world, menu, chose_load, load, &it);

    play_a_second(world, &it);
    kn_entity_emit(world, menu, chose_save, NULL);
    for (int attempt = 0; attempt < 2; attempt++) {
        play_a_second(world, &it);
        play_a_second(world, &it);
        kn_entity_emit(world, menu, chose_load, NULL);
    }

    kn_saved_scene_release(&it.slot);
    kn_world_destroy(world);
    return 0;
}
