// The events of clips and tweens wait until all have moved on, since a handler may change any of them. They
// are told in order of id, which unlike the order of a store is the same in a game that was saved and loaded.
#include "base/sort.h"
#include "motion/clip.h"
#include "motion/state.h"

bool kn_queue_event(kn_world *world, kn_queued_event queue) {
    kn_motion *motion = world->motion;
    if (!queue.type || (!queue.destroys && !queue.handler && !kn_has_listeners(world, queue.type)))
        return true;
    uint32_t count = motion->queue.count + 1;
    if (count > KN_SORT_PAYLOAD_MASK || !KN_RESERVE(&world->allocator, motion->queue, count) ||
        !KN_RESERVE(&world->allocator, motion->event_order, 2 * (size_t)count))
        return false;
    KN_PUSH(motion->queue, queue);
    return true;
}

static void tell(kn_world *world, kn_queued_event queue, float dt) {
    const kn_clip *clip = kn_clip_of(world, queue.clip);
    if (!kn_entity_is_alive(world, queue.entity) || (queue.clip.bits && !clip)) return;
    kn_tween_event of_tween = { queue.tween, queue.index };
    kn_clip_event of_clip = { queue.clip, clip ? clip->def.label : "", queue.index,
                              clip && queue.index >= 0 ? clip->def.frames[queue.index].name : "" };
    kn_event event = { .type = queue.type,
                       .self = queue.entity,
                       .dt = kn_dt_at(world, kn_slot_in(queue.entity), dt),
                       .payload = clip ? (const void *)&of_clip : &of_tween };
    kn_asset_use(world, queue.clip); // The payload points into it, whatever the handlers do.
    uint64_t so_far = kn_listeners_so_far(world);
    if (queue.handler) kn_call_handler(world, queue.handler, &event, queue.context);
    kn_dispatch(world, &event, 0, so_far);
    kn_asset_drop(world, queue.clip);
    if (queue.destroys) kn_entity_destroy(world, queue.entity);
}

void kn_flush_event_queue(kn_world *world, float dt) {
    kn_motion *motion = world->motion;
    uint64_t *order = motion->event_order.items;
    uint32_t count = motion->queue.count;
    if (!count) return;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (motion->queue.items[i].entity.bits & ~(uint64_t)KN_SORT_PAYLOAD_MASK) | i;
    kn_sort(order, order + count, count);
    for (uint32_t i = 0; i < count; i++)
        tell(world, motion->queue.items[order[i] & KN_SORT_PAYLOAD_MASK], dt);
    motion->queue.count = 0;
}
