// The names and ids by which entities refer to each other.
#include "document/read/reader.h"
#include "world/replace.h"

enum {
    /// More than JSON can nest. Without a limit, a long chain in a .knb could take quadratic time.
    MOST_ANCESTORS_ASKED = 1024
};

// In a saved game, an entity with no id has the one after the entity's before it.
static void index_id(kn_reader *reader) {
    kn_doc_entity *listed = kn_doc_current(reader);
    const kn_value *given = kn_doc_get(reader, listed->object, "id");
    listed->id = reader->current > 1 ? listed[-1].id + 1 : 0;
    if (given &&
        (!kn_doc_to_int64(given, &listed->id) || listed->id < 0 || listed->id >= (int64_t)KN_SERIAL_LIMIT))
        kn_doc_expected(reader, "id", "a whole number from 0 to 2^40 - 1", given);
    if (!given && reader->next_id < 0) return;
    if (reader->next_id >= 0 && listed->id >= reader->next_id)
        kn_doc_fail(reader, KN_ERROR_FORMAT, "its id, %lld, is not below \"next_id\"; raise that",
                    (long long)listed->id);
    kn_entry *entry = kn_enter(reader->load, &reader->by_id, (uint64_t)listed->id, "");
    if (entry && entry->index)
        kn_doc_fail(reader, KN_ERROR_FORMAT, "an earlier entity has the id %lld too; give it another",
                    (long long)listed->id);
    if (entry) entry->index = reader->current;
}

void kn_doc_index_entities(kn_reader *reader) {
    for (reader->current = 1; reader->current < reader->entities.count && kn_doc_is_ok(reader);
         reader->current++) {
        index_id(reader);
        const char *name = kn_doc_current(reader)->name;
        size_t known = reader->by_name.count;
        kn_entry *entry = name ? kn_enter(reader->load, &reader->by_name, 0, name) : NULL;
        if (entry) entry->index = reader->by_name.count > known ? reader->current : 0;
    }
    reader->current = 0;
}

// Among several an ancestor counts, so that each of several bosses of one name owns its own parts.
static size_t find_name(kn_reader *reader, const char *key, const char *name) {
    kn_entry found = kn_look_up(&reader->by_name, 0, name);
    if (found.index) return (size_t)found.index;
    size_t index = kn_doc_current(reader)->parent;
    for (int level = 0; index && level < MOST_ANCESTORS_ASKED; level++) {
        const kn_doc_entity *ancestor = &reader->entities.items[index];
        if (ancestor->name && strcmp(ancestor->name, name) == 0) return index;
        index = ancestor->parent;
    }
    kn_doc_fail(reader, KN_ERROR_FORMAT, "the \"%s\" %s is the name of %s in the file", key,
                kn_quote(name).text, found.text ? "several entities" : "no entity");
    return 0;
}

kn_entity kn_doc_entity_in(kn_reader *reader, const char *key, const kn_value *value) {
    size_t index = 0;
    int64_t id;
    if (kn_is(value, KN_VALUE_TEXT)) {
        index = find_name(reader, key, value->text);
    } else if (kn_doc_to_int64(value, &id)) {
        index = (size_t)kn_look_up(&reader->by_id, (uint64_t)id, "").index;
        if (!index)
            kn_doc_fail(reader, KN_ERROR_FORMAT, "the \"%s\" %lld is the \"id\" of no entity in the file",
                        key, (long long)id);
    } else if (value && value->kind != KN_VALUE_NULL) {
        kn_doc_expected(reader, key, "an entity's name in quotes, or its \"id\"", value);
    }
    return index ? reader->entities.items[index].made : kn_entity_null;
}

kn_entity kn_doc_named_entity(kn_reader *reader, const kn_value *object, const char *key) {
    return kn_doc_entity_in(reader, key, kn_doc_get(reader, object, key));
}

kn_entity kn_doc_owner(kn_reader *reader, const kn_value *object, const char *key) {
    int32_t number;
    if (!kn_doc_whole(reader, kn_doc_get(reader, object, key), "gone", 0, &number))
        return kn_doc_named_entity(reader, object, key);
    return kn_stale_beside(reader->entities.items[1].made, (uint32_t)number);
}
