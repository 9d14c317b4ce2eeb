// Groups and polling: a ring of bullets flies out at four enemies, with no listener at all.
#include <kaname/kaname.h>

#include <stdio.h>

#define BULLET KN_GROUP(0)
#define ENEMY KN_GROUP(1)

int main(void) {
    kn_world *world = kn_world_create(NULL);
    for (int i = 0; i < 4; i++) {
        kn_vec2 place = kn_vec2_rotate((kn_vec2){ 200, 0 }, kn_radians(90.0f * (float)i));
        kn_entity enemy = kn_entity_create(world, &(kn_entity_def){ .position = { place.x, place.y } });
        kn_collider_add(world, enemy, &(kn_collider_def){ .size = { 32, 32 }, .groups = ENEMY });
    }
    for (int i = 0; i < 360; i++) {
        kn_entity bullet = kn_entity_create(world, NULL);
        kn_collider_add(
            world, bullet,
            &(kn_collider_def){ .shape = KN_SHAPE_CIRCLE, .radius = 2, .groups = BULLET, .only = ENEMY });
        kn_entity_set_velocity2(world, bullet, kn_vec2_rotate((kn_vec2){ 300, 0 }, kn_radians((float)i)));
    }

    int landed = 0;
    for (int step = 0; step < 60; step++) {
        kn_world_step(world, 1.0f / 60);
        for (kn_pair_iter it = kn_world_enters(world, BULLET, ENEMY); kn_pair_next(&it);) {
            kn_entity_destroy(world, it.a); // Always the bullet.
            landed++;
        }
    }
    printf("%d of 360 bullets landed\n", landed);
    kn_world_destroy(world);
    return 0;
}
