#include "app/pointing.h"

_Static_assert(KN_MAX_TOUCHES < KN_MAX_POINTERS, "each finger has a pointer");

static void queue_change(kn_pointing *pointing, kn_pointer pointer) {
    if (pointing->change_count < KN_MAX_POINTER_CHANGES)
        pointing->changes[pointing->change_count++] = pointer;
}

static void set_down(kn_pointing *pointing, kn_pointer *pointer, bool is_down) {
    if (pointer->is_down == is_down) return;
    pointer->is_down = is_down;
    queue_change(pointing, *pointer);
}

static kn_pointer *wake_mouse(kn_pointing *pointing) {
    kn_tracked_pointer *mouse = &pointing->pointers[0];
    if (!mouse->is_active) mouse->pointer.is_away = true;
    mouse->is_active = true;
    return &mouse->pointer;
}

/// The pointer id of the finger if it is down, or else the lowest free id; 0 if there is neither.
static int32_t find_finger(const kn_pointing *pointing, int64_t touch) {
    int32_t found = 0;
    for (int32_t id = KN_MAX_TOUCHES; id > 0; id--) {
        const kn_tracked_pointer *finger = &pointing->pointers[id];
        if (finger->pointer.is_down && finger->touch == touch) return id;
        if (!finger->pointer.is_down) found = id;
    }
    return found;
}

static void apply_touch(kn_pointing *pointing, const kn_input *input) {
    int32_t id = find_finger(pointing, input->touch);
    kn_tracked_pointer *finger = &pointing->pointers[id];
    bool was_down = finger->pointer.is_down;
    if (id == 0 || (!was_down && !input->is_down)) return;
    *finger = (kn_tracked_pointer){ { .id = id, .position = input->position, .is_down = was_down },
                                    true,
                                    input->touch };
    set_down(pointing, &finger->pointer, input->is_down);
    if (input->is_down) return;
    // The pointer leaves only after the release; otherwise it would not click.
    finger->pointer.is_away = true;
    queue_change(pointing, finger->pointer);
}

/// Releases every pressed pointer, without a click.
static void cancel(kn_pointing *pointing) {
    for (int32_t id = 0; id <= KN_MAX_TOUCHES; id++) {
        kn_pointer *pointer = &pointing->pointers[id].pointer;
        pointer->is_away |= pointer->is_down;
        set_down(pointing, pointer, false);
    }
}

void kn_pointing_apply(kn_pointing *pointing, const kn_input *input) {
    if (input->kind == KN_INPUT_MOUSE) {
        kn_pointer *mouse = wake_mouse(pointing);
        mouse->position = input->position;
        mouse->is_away = false;
    }
    if (input->kind == KN_INPUT_KEY && input->key == KN_MOUSE_LEFT)
        set_down(pointing, wake_mouse(pointing), input->is_down);
    if (input->kind == KN_INPUT_MOUSE_AWAY) wake_mouse(pointing)->is_away = true;
    if (input->kind == KN_INPUT_TOUCH) apply_touch(pointing, input);
    if (input->kind == KN_INPUT_FOCUS_LOST) cancel(pointing);
}

kn_status kn_pointing_deliver(kn_pointing *pointing, kn_world *world, const kn_view *view) {
    kn_pointing taken = *pointing; // Events that the handlers send are for the next step.
    pointing->change_count = 0;
    for (int32_t id = 0; id <= KN_MAX_TOUCHES; id++) {
        kn_tracked_pointer *it = &pointing->pointers[id];
        if (it->pointer.is_away && !it->pointer.is_down) it->is_active = false;
    }

    kn_status status = KN_OK;
    for (int32_t i = 0; i < taken.change_count && status == KN_OK; i++)
        status = kn_pointer_send(world, view, taken.changes[i]);
    for (int32_t id = 0; id <= KN_MAX_TOUCHES && status == KN_OK; id++) {
        if (taken.pointers[id].is_active) status = kn_pointer_send(world, view, taken.pointers[id].pointer);
    }
    return status;
}
