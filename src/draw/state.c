#include "draw/state.h"

bool kn_drawing_init(kn_world *world) {
    world->drawing = kn_allocate(&world->allocator, sizeof *world->drawing);
    return world->drawing != NULL;
}

void kn_drawing_release(kn_world *world) {
    kn_drawing *drawing = world->drawing;
    if (!drawing) return;
    kn_draw_release(&drawing->list, &world->allocator);
    kn_draw_release(&drawing->probe, &world->allocator);
    KN_RELEASE(&world->allocator, drawing->letters);
    kn_release(&world->allocator, drawing, sizeof *drawing);
}
