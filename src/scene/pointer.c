// Pointer events.
#include "scene/pointers.h"

#include "math/inline.h"

static bool world_listens(const kn_world *world) {
    bool listens = false;
    for (kn_event_type type = KN_EVENT_POINTER_OVER; type <= KN_EVENT_POINTER_CLICK; type++) {
        kn_audience audience = kn_world_audience(world, type);
        listens |= audience.hears_all || audience.groups;
    }
    return listens;
}

static bool anyone_listens(const kn_world *world) {
    bool listens = false;
    for (kn_event_type type = KN_EVENT_POINTER_OVER; type <= KN_EVENT_POINTER_CLICK; type++)
        listens |= kn_has_listeners(world, type);
    return listens;
}

static bool entity_listens(const kn_world *world, uint32_t slot) {
    return kn_listens_to_any(world, slot, KN_EVENT_POINTER_OVER, KN_EVENT_POINTER_CLICK);
}

static uint32_t stand_in_for(const kn_world *world, uint32_t slot, bool is_drawn) {
    uint32_t listening = slot;
    while (is_drawn && listening && !entity_listens(world, listening))
        listening = kn_node_at(world, listening)->parent;
    if (!is_drawn && !entity_listens(world, slot)) return 0;
    if (!listening && world_listens(world)) listening = slot;
    return kn_is_running_at(world, listening) ? listening : 0;
}

static bool contains(const kn_pointed *list, kn_entity entity) {
    int32_t index = 0;
    while (index < list->count && list->entities[index].bits != entity.bits)
        index++;
    return index < list->count;
}

static kn_vec2 in_space_of(kn_world *world, const kn_view *view, kn_entity entity, kn_entity space,
                           kn_vec2 pixel) {
    kn_affine2 to_local;
    return kn_affine2_invert(kn_space_to_screen(world, view, entity, space), &to_local)
               ? kn_map_point2(&to_local, pixel)
               : kn_vec2_zero;
}

typedef struct delivery {
    kn_world *world;
    const kn_view *view;
    kn_pointer pointer;
    kn_vec2 previous;
} delivery;

static void deliver(const delivery *it, kn_event_type type, kn_entity entity) {
    kn_world *world = it->world;
    if (!kn_entity_is_alive(world, entity) || !kn_has_listeners(world, type)) return;
    kn_entity parent = kn_entity_parent(world, entity);
    kn_pointer_event payload = { it->pointer,
                                 in_space_of(world, it->view, entity, entity, it->pointer.position),
                                 kn_sub2(in_space_of(world, it->view, entity, parent, it->pointer.position),
                                         in_space_of(world, it->view, entity, parent, it->previous)) };
    kn_dispatch(world, &(kn_event){ .type = type, .self = entity, .payload = &payload }, 0,
                kn_listeners_so_far(world));
}

// Checked before each event except an out or an up, since the previous handler may have changed the entity.
static bool can_receive(kn_world *world, kn_entity entity) {
    return kn_entity_is_visible(world, entity) && kn_is_running_at(world, kn_slot_in(entity));
}

static void hover(const delivery *it, kn_pointer_state *state, const kn_pointed *before,
                  const kn_pointed *under) {
    for (int32_t i = 0; i < before->count; i++) {
        if (!contains(under, before->entities[i])) deliver(it, KN_EVENT_POINTER_OUT, before->entities[i]);
    }
    state->over.count = 0;
    for (int32_t i = 0; i < under->count; i++) {
        bool is_new = !contains(before, under->entities[i]);
        if (is_new && !can_receive(it->world, under->entities[i])) continue;
        state->over.entities[state->over.count++] = under->entities[i];
        if (is_new) deliver(it, KN_EVENT_POINTER_OVER, under->entities[i]);
    }
}

static void press(const delivery *it, kn_pointer_state *state) {
    kn_pointers *pointers = it->world->pointers;
    pointers->is_consumed = false;
    for (int32_t i = 0; i < state->over.count && !pointers->is_consumed; i++) {
        if (!can_receive(it->world, state->over.entities[i])) continue;
        state->pressed.entities[state->pressed.count++] = state->over.entities[i];
        deliver(it, KN_EVENT_POINTER_DOWN, state->over.entities[i]);
    }
}

static void drag_or_release(const delivery *it, kn_pointer_state *state) {
    const kn_pointed *pressed = &state->pressed;
    bool has_moved = it->pointer.position.x != it->previous.x || it->pointer.position.y != it->previous.y;
    for (int32_t i = 0; has_moved && i < pressed->count; i++) {
        if (can_receive(it->world, pressed->entities[i]))
            deliver(it, KN_EVENT_POINTER_DRAG, pressed->entities[i]);
    }
    if (it->pointer.is_down) return;
    for (int32_t i = 0; i < pressed->count; i++) {
        deliver(it, KN_EVENT_POINTER_UP, pressed->entities[i]);
        if (contains(&state->over, pressed->entities[i]) && can_receive(it->world, pressed->entities[i]))
            deliver(it, KN_EVENT_POINTER_CLICK, pressed->entities[i]);
    }
    state->pressed.count = 0;
}

kn_status kn_pointer_send(kn_world *world, const kn_view *view, kn_pointer pointer) {
    kn_status status = kn_require_idle(world, __func__);
    if (status != KN_OK) return status;
    if (pointer.id < 0 || pointer.id >= KN_MAX_POINTERS)
        return kn_fail(world, KN_ERROR_ARGUMENT, __func__, "a pointer's id is from 0 to %d",
                       KN_MAX_POINTERS - 1);
    if (!kn_finite2(pointer.position)) return kn_fail_not_finite(world, __func__, "position");
    kn_pointed under = { 0 };
    status = kn_check_view(world, __func__, view);
    if (status == KN_OK && anyone_listens(world) && !pointer.is_away)
        status = kn_pick_all(world, __func__, view, pointer.position, stand_in_for, &under);
    if (status != KN_OK) return status;

    kn_pointer_state *state = &world->pointers->states[pointer.id], before = *state;
    delivery it = { world, view, pointer, before.is_present ? before.position : pointer.position };
    *state = (kn_pointer_state){ under, before.pressed, pointer.position, pointer.is_down, !pointer.is_away };
    kn_defer_begin(world);
    hover(&it, state, &before.over, &under);
    if (pointer.is_down && !before.is_down) {
        press(&it, state);
    } else {
        drag_or_release(&it, state);
    }
    kn_defer_end(world);
    return KN_OK;
}

void kn_pointer_consume(kn_world *world) {
    if (world) world->pointers->is_consumed = true;
}
