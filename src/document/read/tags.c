// Tags. They are added last, once all the files are known to stay within KN_MAX_TAGS.
#include "document/read/reader.h"
#include "world/world.h"

typedef struct kn_waiting_tags {
    kn_entity entity;
    const kn_value *list;
    struct kn_waiting_tags *next;
} kn_waiting_tags;

void kn_queue_tags(kn_reader *reader) {
    kn_reading *reading = reader->reading;
    const kn_value *list = kn_get_list(reader->load, kn_current_entity(reader)->object, "tags");
    for (size_t i = 0; i < kn_length_of(list) && kn_reader_is_ok(reader); i++) {
        const char *tag = kn_text_of(kn_item_of(list, i));
        if (tag && tag[0]) {
            kn_load_check(reader->load, "tags", kn_check_name(reader->world, "kn_entity_add_tag", tag));
            kn_lookup_insert(reader->load, &reading->tags, 0, tag);
        } else {
            kn_expected(reader->load, "tags", "made of words in quotes", kn_item_of(list, i));
        }
    }
    kn_waiting_tags *waiting = list ? kn_load_allocate(reader->load, 1, sizeof *waiting) : NULL;
    if (!waiting) return;
    *waiting = (kn_waiting_tags){ kn_current_entity(reader)->made, list, NULL };
    reading->made_bytes += list->count * sizeof(kn_entity);
    *(reading->last_tags ? &reading->last_tags->next : &reading->first_tags) = waiting;
    reading->last_tags = waiting;
}

void kn_add_tags(const kn_reading *reading) {
    kn_load *load = reading->load;
    kn_world *world = load->world;
    size_t total = reading->tags.count;
    for (uint32_t i = 0; reading->first_tags && i < world->tags.count; i++) {
        const kn_symbol *tag = world->tags.items[i].symbol;
        const kn_store *store = kn_store_of_tag(world, tag);
        bool stays = reading->replaces ? store->transient_count : store->owners.count;
        total += stays && !kn_lookup_find(&reading->tags, 0, tag->text).text;
    }
    if (total > KN_MAX_TAGS) kn_load_fail(load, KN_ERROR_LIMIT, KN_TOO_MANY_TAGS, KN_MAX_TAGS);
    for (const kn_waiting_tags *each = reading->first_tags; each; each = each->next) {
        for (size_t i = 0; i < each->list->count && kn_load_is_ok(load); i++) {
            if (!kn_tag_add(world, kn_slot_in(each->entity), each->list->items[i].text))
                kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
        }
    }
}
