// The names and ids by which a file refers to its entities, tweens and events.
#include "serial/reader.h"
#include "world/replace.h"

enum {
    /// More than JSON can nest. Without a limit, a long chain in a .knb could take quadratic time.
    MOST_ANCESTORS_ASKED = 1024
};

// In a saved game, an entity with no id has the one after the entity's before it.
static void index_id(kn_reader *reader) {
    kn_listed_entity *listed = kn_current_entity(reader);
    const kn_value *given = kn_get(reader->load, listed->object, "id");
    listed->id = reader->current > 1 ? listed[-1].id + 1 : 0;
    if (given && (!kn_to_int(given, &listed->id) || listed->id <= -(int64_t)KN_SERIAL_LIMIT ||
                  listed->id >= (int64_t)KN_SERIAL_LIMIT)) {
        kn_expected(reader->load, "id", "a whole number between -2^40 and 2^40", given);
        return;
    }
    if (!given && reader->next_id < 0) return;
    if (listed->id == -1)
        kn_load_fail(reader->load, KN_ERROR_FORMAT, "its id is -1, which means no entity; give it another");
    if (listed->id < reader->lowest_id) reader->lowest_id = listed->id;
    if (reader->next_id >= 0 && listed->id >= reader->next_id)
        kn_load_fail(reader->load, KN_ERROR_FORMAT, "its id, %lld, is not below \"next_id\"; raise that",
                     (long long)listed->id);
    kn_entry *entry = kn_lookup_insert(reader->load, &reader->by_id, (uint64_t)listed->id, "");
    if (entry && entry->index)
        kn_load_fail(reader->load, KN_ERROR_FORMAT, "an earlier entity has the id %lld too; give it another",
                     (long long)listed->id);
    if (entry) entry->index = reader->current;
}

void kn_index_entities(kn_reader *reader) {
    for (reader->current = 1; reader->current < reader->entities.count && kn_reader_is_ok(reader);
         reader->current++) {
        index_id(reader);
        const char *name = kn_current_entity(reader)->name;
        size_t known = reader->by_name.count;
        kn_entry *entry = name ? kn_lookup_insert(reader->load, &reader->by_name, 0, name) : NULL;
        if (entry) entry->index = reader->by_name.count > known ? reader->current : 0;
    }
    reader->current = 0;
}

// Among several an ancestor counts, so that each of several bosses of one name owns its own parts.
static size_t find_name(kn_reader *reader, const char *key, const char *name) {
    kn_entry found = kn_lookup_find(&reader->by_name, 0, name);
    if (found.index) return (size_t)found.index;
    size_t index = kn_current_entity(reader)->parent;
    for (int level = 0; index && level < MOST_ANCESTORS_ASKED; level++) {
        const kn_listed_entity *ancestor = &reader->entities.items[index];
        if (ancestor->name && strcmp(ancestor->name, name) == 0) return index;
        index = ancestor->parent;
    }
    kn_load_fail(reader->load, KN_ERROR_FORMAT, "the \"%s\" %s is the name of %s in the file", key,
                 kn_quote(name).text, found.text ? "several entities" : "no entity");
    return 0;
}

kn_entity kn_read_entity(kn_reader *reader, const char *key, const kn_value *value) {
    size_t index = 0;
    int64_t id;
    if (kn_is(value, KN_VALUE_TEXT)) {
        index = find_name(reader, key, value->text);
    } else if (kn_to_int(value, &id)) {
        index = (size_t)kn_lookup_find(&reader->by_id, (uint64_t)id, "").index;
        if (!index)
            kn_load_fail(reader->load, KN_ERROR_FORMAT,
                         "the \"%s\" %lld is the \"id\" of no entity in the file", key, (long long)id);
    } else if (value && value->kind != KN_VALUE_NULL) {
        kn_expected(reader->load, key, "an entity's name in quotes, or its \"id\"", value);
    }
    return index ? reader->entities.items[index].made : kn_entity_null;
}

kn_entity kn_read_owner(kn_reader *reader, const char *key, const kn_value *value) {
    int64_t number = kn_get_int(reader->load, value, "gone", 0, INT32_MAX, -1);
    return number < 0 ? kn_read_entity(reader, key, value)
                      : kn_stale_beside(reader->entities.items[1].made, (uint32_t)number);
}

kn_tween kn_read_tween(kn_reader *reader, const kn_value *id) {
    int64_t number;
    kn_tween tween = { kn_to_int(id, &number) ? kn_lookup_find(&reader->tweens, (uint64_t)number, "").index
                                              : 0 };
    if (!tween.bits && id->kind != KN_VALUE_NULL)
        kn_expected(reader->load, "tween", "the \"id\" of a tween in the file", id);
    return tween;
}

kn_event_type kn_read_event(kn_reader *reader, const kn_value *object) {
    const char *name = kn_get_text(reader->load, object, "event", NULL);
    if (!name) return 0;
    if (strcmp(name, kn_event_name(reader->world, KN_EVENT_TIMER)) == 0) return KN_EVENT_TIMER;
    if (strcmp(name, kn_event_name(reader->world, KN_EVENT_TWEEN_END)) == 0) return KN_EVENT_TWEEN_END;
    kn_entry *entry = kn_lookup_insert(reader->load, &reader->reading->events, 0, name);
    if (reader->reading->events.count > KN_MAX_SCENE_EVENTS)
        kn_load_fail(reader->load, KN_ERROR_LIMIT, "the scene names over %d events; let tweens share some",
                     KN_MAX_SCENE_EVENTS);
    if (!entry || !kn_reader_is_ok(reader)) return 0;
    if (!entry->index) entry->index = (uint64_t)kn_event_register(reader->world, name);
    if (!entry->index) kn_load_check(reader->load, "event", kn_world_last_status(reader->world));
    return (kn_event_type)entry->index;
}

void kn_count_loaded(kn_reader *reader, kn_total kind, uint64_t more) {
    kn_count_total(reader->load, &reader->reading->totals, kind, more);
}
