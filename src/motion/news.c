// The events of clips and tweens wait until all have moved on, since a handler may change any of them. They
// are told in order of id, which unlike the order of a store is the same in a game that was saved and loaded.
#include "base/sort.h"
#include "motion/clip.h"
#include "motion/state.h"

bool kn_add_news(kn_world *world, kn_news news) {
    kn_motion *motion = world->motion;
    if (!news.type || (!news.destroys && !news.handler && !kn_has_listeners(world, news.type))) return true;
    uint32_t count = motion->news.count + 1;
    if (count > KN_SORT_PAYLOAD_MASK || !KN_RESERVE(&world->allocator, motion->news, count) ||
        !KN_RESERVE(&world->allocator, motion->news_order, 2 * (size_t)count))
        return false;
    KN_PUSH(motion->news, news);
    return true;
}

static void tell(kn_world *world, kn_news news, float dt) {
    const kn_clip *clip = kn_clip_of(world, news.clip);
    if (!kn_entity_is_alive(world, news.entity) || (news.clip.bits && !clip)) return;
    kn_tween_event of_tween = { news.tween, news.index };
    kn_clip_event of_clip = { news.clip, clip ? clip->def.label : "", news.index,
                              clip && news.index >= 0 ? clip->def.frames[news.index].name : "" };
    kn_event event = { .type = news.type,
                       .self = news.entity,
                       .dt = kn_dt_at(world, kn_slot_in(news.entity), dt),
                       .payload = clip ? (const void *)&of_clip : &of_tween };
    kn_asset_use(world, news.clip); // The payload points into it, whatever the handlers do.
    uint64_t so_far = kn_listeners_so_far(world);
    if (news.handler) kn_call_handler(world, news.handler, &event, news.context);
    kn_dispatch(world, &event, 0, so_far);
    kn_asset_drop(world, news.clip);
    if (news.destroys) kn_entity_destroy(world, news.entity);
}

void kn_tell_news(kn_world *world, float dt) {
    kn_motion *motion = world->motion;
    uint64_t *order = motion->news_order.items;
    uint32_t count = motion->news.count;
    if (!count) return;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (motion->news.items[i].entity.bits & ~(uint64_t)KN_SORT_PAYLOAD_MASK) | i;
    kn_sort(order, order + count, count);
    for (uint32_t i = 0; i < count; i++)
        tell(world, motion->news.items[order[i] & KN_SORT_PAYLOAD_MASK], dt);
    motion->news.count = 0;
}
