// The names and ids by which a file refers to its entities, tweens and events.
#include "serial/writer.h"
#include "world/tree.h"

#include <stdio.h>

// Asking for a default name would make the world keep it.
static const char *own_name(kn_world *world, kn_entity entity) {
    if (!kn_store_has(&world->names.store, kn_slot_in(entity))) return NULL;
    char usual[32];
    snprintf(usual, sizeof usual, "Entity_%lld", (long long)kn_id_of(world, entity));
    const char *name = kn_entity_name(world, entity);
    return strcmp(name, usual) != 0 ? name : NULL;
}

void kn_list_entities(kn_writer *writer) {
    kn_world *world = writer->world;
    uint32_t root = kn_slot_in(writer->def.root), first = root ? root : kn_tree_walk(world, 0, 0), count = 0;
    for (uint32_t slot = first; slot; slot = kn_tree_walk(world, root, slot))
        count++;
    writer->entities = kn_load_allocate(writer->load, count, sizeof *writer->entities);
    for (uint32_t slot = first; slot && writer->entities; slot = kn_tree_walk(world, root, slot)) {
        kn_entity entity = kn_entity_at(world, slot);
        kn_saved_entity saved = { .entity = entity,
                                  .name = own_name(world, entity),
                                  .id = root ? writer->entity_count : kn_id_of(world, entity) };
        writer->entities[writer->entity_count++] = saved;
        kn_entry *entry = kn_enter(writer->load, &writer->by_handle, entity.bits, "");
        if (entry) entry->index = writer->entity_count;
        entry = saved.name ? kn_enter(writer->load, &writer->name_counts, 0, saved.name) : NULL;
        if (entry) entry->index++;
    }
}

kn_saved_entity *kn_saved_entity_of(const kn_writer *writer, kn_entity entity) {
    uint64_t index = entity.bits ? kn_look_up(&writer->by_handle, entity.bits, "").index : 0;
    return index ? &writer->entities[index - 1] : NULL;
}

kn_value kn_refer_to(kn_writer *writer, kn_entity entity) {
    kn_saved_entity *saved = kn_saved_entity_of(writer, entity);
    if (!saved) return kn_null;
    if (saved->name && kn_look_up(&writer->name_counts, 0, saved->name).index == 1)
        return kn_words(saved->name);
    saved->needs_id = true;
    return kn_whole(saved->id);
}

void kn_write_owner(kn_writer *writer, const char *key, kn_entity owner) {
    if (kn_saved_entity_of(writer, owner)) kn_emit(writer, key, kn_refer_to(writer, owner));
    if (!owner.bits || kn_entity_is_alive(writer->world, owner)) return;
    kn_entry *entry = kn_enter(writer->load, &writer->dead_owners, owner.bits, "");
    if (!entry) return;
    if (!entry->index) entry->index = writer->dead_owners.count;
    kn_open_object(writer, key);
    kn_emit(writer, "gone", kn_whole((int64_t)entry->index));
    kn_close(writer);
}

kn_value kn_refer_to_tween(const kn_writer *writer, kn_tween tween) {
    uint64_t id = kn_look_up(&writer->tweens, tween.bits, "").index;
    return id ? kn_whole((int64_t)id) : kn_null;
}

void kn_write_event(kn_writer *writer, kn_event_type type) {
    if (type && type != KN_EVENT_TIMER && type != KN_EVENT_TWEEN_END)
        kn_enter(writer->load, &writer->events, (uint64_t)type, "");
    if (writer->events.count > KN_MAX_SCENE_EVENTS)
        kn_load_fail(writer->load, KN_ERROR_LIMIT, "the scene names over %d events; let tweens share some",
                     KN_MAX_SCENE_EVENTS);
    kn_write_text(writer, "event", kn_event_name(writer->world, type));
}
