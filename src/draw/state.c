#include "draw/parts/feature.h"

bool kn_drawing_init(kn_world *world) {
    kn_drawing *drawing = world->drawing = kn_allocate(&world->allocator, sizeof *drawing);
    if (!drawing) return false;
    drawing->looks.item_size = sizeof(kn_look);
    kn_store_register(world, &drawing->looks);
    kn_features_register(world);
    return true;
}

void kn_drawing_release(kn_world *world) {
    kn_drawing *drawing = world->drawing;
    if (!drawing) return;
    kn_draw_release(&drawing->list, &world->allocator);
    kn_draw_release(&drawing->probe, &world->allocator);
    KN_RELEASE(&world->allocator, drawing->letters);
    kn_release(&world->allocator, drawing, sizeof *drawing);
}
