// Components and events of your own: poison drains health, and a death is announced.
#include <kaname/kaname.h>

#include <stdio.h>

typedef struct health {
    int32_t points;
} health;

typedef struct poison {
    int32_t damage;
} poison;

static const kn_field health_fields[] = { KN_FIELD(health, points, KN_FIELD_INT32) };

static void mourn(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    printf("%s died of %s\n", kn_entity_name(world, event->self), (const char *)event->payload);
    kn_entity_destroy(world, event->self);
}

int main(void) {
    kn_world *world = kn_world_create(NULL);
    kn_component health_type = kn_component_register(
        world, &(kn_component_def){
                   .name = "health", .size = sizeof(health), .fields = health_fields, .field_count = 1 });
    kn_component poison_type =
        kn_component_register(world, &(kn_component_def){ .name = "poison", .size = sizeof(poison) });
    kn_event_type died = kn_event_register(world, "died");
    kn_world_on(world, died, mourn, NULL);

    kn_entity knight = kn_entity_create(world, &(kn_entity_def){ .name = "knight" });
    kn_entity rat = kn_entity_create(world, &(kn_entity_def){ .name = "rat" });
    kn_component_add(world, knight, health_type, &(health){ 20 });
    kn_component_add(world, knight, poison_type, &(poison){ 1 });
    kn_component_add(world, rat, health_type, &(health){ 5 });
    kn_component_add(world, rat, poison_type, &(poison){ 2 });

    for (int turn = 0; turn < 3; turn++) {
        const kn_component both[] = { health_type, poison_type };
        for (kn_component_iter it = kn_component_each(world, both, 2); kn_component_next(&it);) {
            health *left = it.items[0];
            const poison *dose = it.items[1];
            left->points -= dose->damage;
            if (left->points <= 0) kn_entity_emit(world, it.entity, died, "poison");
        }
    }

    kn_component_array all = kn_component_all(world, health_type);
    const health *healths = all.items;
    for (int32_t i = 0; i < all.count; i++)
        printf("%s has %d left\n", kn_entity_name(world, all.owners[i]), (int)healths[i].points);
    kn_world_destroy(world);
    return 0;
}
