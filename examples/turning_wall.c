// A player walks into a turning wall, and through it.
#include <kaname/kaname.h>

#include <stdio.h>

typedef struct story {
    int step;
    int hits;
} story;

static void tell(kn_world *world, const kn_event *event, void *context) {
    story *so_far = context;
    so_far->hits += event->type == KN_EVENT_HIT;
    if (event->type == KN_EVENT_HIT && so_far->hits % 15 != 1) return;

    printf("step %3d  %-5s  %s at x = %3.0f, %s at %3.0f degrees", so_far->step,
           kn_event_name(world, event->type), kn_entity_name(world, event->self),
           kn_entity_position2(world, event->self).x, kn_entity_name(world, event->other),
           kn_degrees(kn_entity_angle(world, event->other)));
    if (event->type == KN_EVENT_HIT) printf("  (hit %d)", so_far->hits);
    if (event->type == KN_EVENT_EXIT)
        printf("  (%s, after %d hits)", kn_exit_reason_name(event->reason), so_far->hits);
    printf("\n");
}

int main(void) {
    kn_world *world = kn_world_create(NULL);

    kn_entity player = kn_entity_create(world, &(kn_entity_def){ .name = "player",
                                                                 .position = { 100, 100 },
                                                                 .size = { 64, 64 },
                                                                 .anchor = { 0.5f, 0.5f } });
    kn_collider_add(world, player, &(kn_collider_def){ .size = { 42, 64 } });
    kn_entity_set_velocity2(world, player, (kn_vec2){ 120, 0 });

    kn_entity wall = kn_entity_create(
        world, &(kn_entity_def){
                   .name = "wall", .position = { 300, 100 }, .size = { 16, 128 }, .anchor = { 0.5f, 0.5f } });
    kn_collider_add(world, wall, NULL);
    kn_entity_set_spin(world, wall, kn_radians(45));

    story so_far = { 0, 0 };
    kn_entity_on(world, player, KN_EVENT_ENTER, tell, &so_far);
    kn_entity_on(world, player, KN_EVENT_HIT, tell, &so_far);
    kn_entity_on(world, player, KN_EVENT_EXIT, tell, &so_far);

    printf("A player walks into a turning wall. A hit comes in every step of the overlap; every 15th is "
           "shown.\n");
    for (so_far.step = 1; so_far.step <= 180; so_far.step++)
        kn_world_step(world, 1.0f / 60);
    kn_world_destroy(world);
    return 0;
}
