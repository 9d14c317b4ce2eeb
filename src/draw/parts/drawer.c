#include "draw/parts/drawer.h"

const char *const kn_blend_words[KN_BLEND_MULTIPLY + 2] = { "normal", "add", "multiply", NULL };

bool kn_attach_drawn(kn_world *world, uint32_t slot, kn_component_id id, const void *record) {
    const kn_drawer *drawer = kn_drawer_of(world, id);
    bool is_3d = drawer->is_3d ? drawer->is_3d(record) : drawer->draw3 != NULL;
    if (!kn_look_ensure(world, slot) || !kn_ensure_history(world, slot, is_3d)) return false;
    kn_detach_drawn(world, slot, id);
    kn_look *look = kn_look_ensure(world, slot);
    *(is_3d ? &look->drawn3 : &look->drawn2) |= 1U << id;
    return true;
}

void kn_detach_drawn(kn_world *world, uint32_t slot, kn_component_id id) {
    kn_look *look = kn_look_ensure(world, slot);
    look->drawn2 &= ~(1U << id);
    look->drawn3 &= ~(1U << id);
}

static bool are_from(const float *numbers, int count, float lowest) {
    for (int i = 0; i < count; i++) {
        if (!(numbers[i] >= lowest && numbers[i] <= KN_MAX_COORDINATE)) return false;
    }
    return true;
}

bool kn_are_coordinates(const float *numbers, int count) {
    return are_from(numbers, count, -KN_MAX_COORDINATE);
}

bool kn_are_lengths(const float *numbers, int count) {
    return are_from(numbers, count, 0);
}

void kn_suggest_size(kn_world *world, uint32_t slot, kn_vec2 size) {
    kn_vec2 current = kn_entity_size2(world, kn_entity_at(world, slot));
    if (current.x == 0 && current.y == 0) kn_put_size2(world, slot, size);
}
