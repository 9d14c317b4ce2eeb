// The names and ids by which a file refers to its entities, tweens and events.
#include "base/sort.h"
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

// The slot after `slot` in a walk of `root` that skips transient subtrees.
static uint32_t next_saved(const kn_world *world, uint32_t root, uint32_t slot) {
    slot = kn_tree_walk(world, root, slot);
    while (slot && kn_node_at(world, slot)->flags & KN_NODE_TRANSIENT)
        slot = kn_tree_skip(world, root, slot);
    return slot;
}

// An entity that survived a load, and has stopped being transient, has a negative id. Such ids are packed
// below -1, in order, since a load spends the whole span of a file's ids and the gaps would compound.
static void pack_negative_ids(kn_writer *writer, uint32_t count) {
    uint64_t *keys = kn_load_allocate(writer->load, count, 2 * sizeof *keys);
    if (!keys) return;
    for (uint32_t i = 0, listed = 0; i < writer->entity_count; i++) {
        if (writer->entities[i].id < 0)
            keys[listed++] = (writer->entities[i].entity.bits & ~(uint64_t)KN_SLOT_MASK) | i;
    }
    kn_sort(keys, keys + count, count);
    for (uint32_t i = 0; i < count; i++)
        writer->entities[keys[i] & KN_SLOT_MASK].id = (int64_t)i - count - 1;
}

void kn_list_entities(kn_writer *writer) {
    kn_world *world = writer->world;
    uint32_t root = kn_slot_in(writer->def.root), first = root ? root : next_saved(world, 0, 0);
    uint32_t count = 0, negative_count = 0;
    for (uint32_t slot = first; slot; slot = next_saved(world, root, slot))
        count++;
    writer->entities = kn_load_allocate(writer->load, count, sizeof *writer->entities);
    for (uint32_t slot = first; slot && writer->entities; slot = next_saved(world, root, slot)) {
        kn_entity entity = kn_entity_at(world, slot);
        kn_saved_entity saved = { .entity = entity,
                                  .name = own_name(world, entity),
                                  .id = root ? writer->entity_count : kn_id_of(world, entity) };
        writer->entities[writer->entity_count++] = saved;
        negative_count += saved.id < 0;
        kn_entry *entry = kn_lookup_insert(writer->load, &writer->by_handle, entity.bits, "");
        if (entry) entry->index = writer->entity_count;
        entry = saved.name ? kn_lookup_insert(writer->load, &writer->name_counts, 0, saved.name) : NULL;
        if (entry) entry->index++;
    }
    if (negative_count) pack_negative_ids(writer, negative_count);
}

kn_saved_entity *kn_saved_entity_of(const kn_writer *writer, kn_entity entity) {
    uint64_t index = entity.bits ? kn_lookup_find(&writer->by_handle, entity.bits, "").index : 0;
    return index ? &writer->entities[index - 1] : NULL;
}

void kn_note_loss(const kn_writer *writer, kn_losses *losses) {
    if (losses->latest.bits == writer->current.bits) return;
    losses->latest = writer->current;
    if (!losses->entity_count++) losses->first = writer->current;
}

static const char *label_of(const kn_writer *writer, kn_entity entity) {
    const char *name = own_name(writer->world, entity);
    return name ? kn_load_text(writer->load, "%s", kn_quote(name).text)
                : kn_load_text(writer->load, "#%lld", (long long)kn_id_of(writer->world, entity));
}

static void warn_of(const kn_writer *writer, kn_losses losses, const char *cause) {
    const char *others =
        kn_load_text(writer->load, " (and %lu more)", (unsigned long)losses.entity_count - 1);
    kn_load_warn(writer->load, "entity %s%s: %s", label_of(writer, losses.first),
                 losses.entity_count > 1 ? others : "", cause);
}

void kn_warn_of_losses(const kn_writer *writer) {
    if (writer->lost_handlers.entity_count)
        warn_of(writer, writer->lost_handlers,
                "a tween's handler cannot be saved; use kn_world_listen for its event");
    if (writer->lost_references.entity_count)
        warn_of(writer, writer->lost_references,
                kn_load_text(writer->load, "a reference to %s leaves the prefab, and is saved as null",
                             label_of(writer, writer->first_outsider)));
}

// The value of a reference to an entity that the file lacks. The loss of a dead or transient one is expected.
static kn_value lose_reference(kn_writer *writer, kn_entity entity) {
    uint32_t slot = kn_slot_of(writer->world, entity);
    if (!slot || !kn_is_saved_at(writer->world, slot)) return kn_null;
    if (!writer->first_outsider.bits) writer->first_outsider = entity;
    kn_note_loss(writer, &writer->lost_references);
    return kn_null;
}

kn_value kn_refer_to(kn_writer *writer, kn_entity entity) {
    kn_saved_entity *saved = kn_saved_entity_of(writer, entity);
    if (!saved) return lose_reference(writer, entity);
    if (saved->name && kn_lookup_find(&writer->name_counts, 0, saved->name).index == 1)
        return kn_text_value(saved->name);
    saved->needs_id = true;
    return kn_int_value(saved->id);
}

void kn_write_owner(kn_writer *writer, const char *key, kn_entity owner) {
    kn_value reference = kn_refer_to(writer, owner);
    if (reference.kind != KN_VALUE_NULL) {
        kn_emit(writer, key, reference);
        return;
    }
    uint32_t slot = kn_slot_of(writer->world, owner);
    if (!owner.bits || (slot && kn_is_saved_at(writer->world, slot))) return;
    kn_entry *entry = kn_lookup_insert(writer->load, &writer->dead_owners, owner.bits, "");
    if (!entry) return;
    if (!entry->index) entry->index = writer->dead_owners.count;
    kn_open_object(writer, key);
    kn_emit(writer, "gone", kn_int_value((int64_t)entry->index));
    kn_close(writer);
}

kn_value kn_refer_to_tween(kn_writer *writer, kn_tween tween) {
    uint64_t id = kn_lookup_find(&writer->tweens, tween.bits, "").index;
    if (id) return kn_int_value((int64_t)id);
    if (!kn_tween_is_running(writer->world, tween)) return kn_null;
    // A tween's handle has its owner's slot, as an entity's has.
    return lose_reference(writer, kn_entity_at(writer->world, (uint32_t)tween.bits & KN_SLOT_MASK));
}

void kn_write_event(kn_writer *writer, kn_event_type type) {
    if (type && type != KN_EVENT_TIMER && type != KN_EVENT_TWEEN_END)
        kn_lookup_insert(writer->load, &writer->events, (uint64_t)type, "");
    if (writer->events.count > KN_MAX_SCENE_EVENTS)
        kn_load_fail(writer->load, KN_ERROR_LIMIT, "the scene names over %d events; let tweens share some",
                     KN_MAX_SCENE_EVENTS);
    kn_write_text(writer, "event", kn_event_name(writer->world, type));
}
