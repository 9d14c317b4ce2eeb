#include "file/load.h"

#include "base/utf8.h"
#include "world/world.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    BLOCK_BYTES = 65536
};

struct kn_load_block {
    struct kn_load_block *next;
    size_t size, used;
    max_align_t room[];
};

struct kn_missing_file {
    struct kn_missing_file *next;
    kn_status status;
    char message[KN_MESSAGE_BYTES];
};

bool kn_load_begin(kn_load *load, kn_world *world, const char *path, const kn_load_def *def) {
    *load = (kn_load){ .world = world, .path = path ? path : "scene", .is_nameless = !path };
    if (world) load->allocator = &world->allocator;
    if (def) load->def = *def;
    if (!load->def.on_warning) load->def.on_warning = kn_print_warning;
    if (load->def.root) *load->def.root = kn_entity_null;
    if (!world) {
        load->status = KN_ERROR_ARGUMENT;
    } else if (load->def.parent.bits && !kn_entity_is_alive(world, load->def.parent)) {
        kn_load_fail(load, KN_ERROR_STALE, "the parent was destroyed; pass a living one, or null");
    } else {
        // A call that fails within the load is reported once, at the load's end, with the file and the place.
        world->errors.mute_count++;
        load->has_begun =
            kn_load_check(load, NULL, kn_transaction_begin(world, __func__, &load->transaction));
        if (!load->has_begun) world->errors.mute_count--;
    }
    return load->has_begun;
}

static void report_missing_files(const kn_load *load) {
    for (const struct kn_missing_file *each = load->first_missing; each; each = each->next) {
        if (load->def.on_missing) {
            load->def.on_missing(each->status, each->message, load->def.context);
        } else {
            kn_world_report_error(load->world, each->status, each->message);
        }
    }
}

static void release_blocks(const kn_load *load, struct kn_load_block **first) {
    while (*first) {
        struct kn_load_block *block = *first;
        *first = block->next;
        kn_release(&load->world->allocator, block, sizeof *block + block->size);
    }
}

kn_status kn_load_end(kn_load *load) {
    kn_world *world = load->world;
    if (load->has_begun) {
        if (kn_load_is_ok(load) && load->def.root)
            *load->def.root = kn_transaction_first(world, &load->transaction);
        world->errors.mute_count--;
        kn_transaction_end(world, &load->transaction, kn_load_is_ok(load));
        for (uint32_t i = 0; i < load->held.count; i++)
            kn_asset_drop(world, load->held.items[i]);
        KN_RELEASE(&world->allocator, load->held);
        if (kn_load_is_ok(load)) report_missing_files(load);
        release_blocks(load, &load->blocks);
        kn_load_clear_scratch(load);
    }
    return kn_load_is_ok(load) ? KN_OK : kn_world_report_error(world, load->status, load->message);
}

// Messages

static void compose(const kn_load *load, char message[KN_MESSAGE_BYTES], const char *format,
                    va_list arguments) {
    char cause[768], whole[2048];
    vsnprintf(cause, sizeof cause, format, arguments);
    if (load->locate) load->locate(load->locator);
    snprintf(whole, sizeof whole, "%s: %s%s%s", kn_shorten_path(load->path).text, load->place,
             load->place[0] ? ": " : "", cause);
    kn_copy_escaped(message, KN_MESSAGE_BYTES, whole,
                    ""); // The path and a parser's excerpts are the user's text too.
}

void kn_load_at(kn_load *load, const char *format, ...) {
    char place[sizeof load->place]; // The old place may be among the arguments.
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    memcpy(load->place, place, strlen(place) + 1);
}

void kn_load_fail(kn_load *load, kn_status status, const char *format, ...) {
    if (!kn_load_is_ok(load)) return;
    load->status = status;
    va_list arguments;
    va_start(arguments, format);
    compose(load, load->message, format, arguments);
    va_end(arguments);
}

void kn_load_warn(kn_load *load, const char *format, ...) {
    if (!kn_load_is_ok(load)) return;
    char message[KN_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    compose(load, message, format, arguments);
    va_end(arguments);
    bool was_locked = kn_lock_world(load->world);
    load->def.on_warning(message, load->def.context);
    kn_unlock_world(load->world, was_locked);
}

void kn_load_warn_of_damage(kn_load *load, const char *path, kn_error damage) {
    if (damage.status != KN_OK)
        kn_load_warn(load, "%s%s%s", kn_shorten_path(path).text, path[0] ? ": " : "", damage.cause);
}

void kn_load_report_missing(kn_load *load, kn_status status, const char *format, ...) {
    struct kn_missing_file *missing = kn_load_allocate(load, 1, sizeof *missing);
    if (!missing) return;
    missing->status = status;
    va_list arguments;
    va_start(arguments, format);
    compose(load, missing->message, format, arguments);
    va_end(arguments);
    *(load->last_missing ? &load->last_missing->next : &load->first_missing) = missing;
    load->last_missing = missing;
}

bool kn_load_check(kn_load *load, const char *key, kn_status status) {
    if (status == KN_OK || !kn_load_is_ok(load)) return kn_load_is_ok(load);
    // The name of the function means nothing to the author of a file.
    const char *message = kn_world_last_error(load->world), *colon = strstr(message, ": ");
    if (colon) message = colon + 2;
    if (status != KN_ERROR_MEMORY && status != KN_ERROR_LIMIT && status != KN_ERROR_BUSY)
        status = KN_ERROR_FORMAT;
    if (key) {
        kn_load_fail(load, status, "\"%s\": %s", key, message);
    } else {
        kn_load_fail(load, status, "%s", message);
    }
    return false;
}

kn_quoted kn_quote(const char *text) {
    kn_quoted quoted;
    char escaped[sizeof quoted.text - 2];
    kn_copy_escaped(escaped, sizeof escaped, text, "\"\\");
    snprintf(quoted.text, sizeof quoted.text, "\"%s\"", escaped);
    return quoted;
}

// Memory

// A large block goes behind the first, which still has room for small things.
static struct kn_load_block *add_block(const kn_load *load, struct kn_load_block **first, size_t size) {
    bool is_large = size > BLOCK_BYTES / 4;
    if (!is_large) size = BLOCK_BYTES;
    struct kn_load_block *block = kn_allocate(&load->world->allocator, sizeof *block + size);
    if (!block) return NULL;
    struct kn_load_block **link = is_large && *first ? &(*first)->next : first;
    block->next = *link;
    block->size = size;
    return *link = block;
}

static void *allocate(kn_load *load, struct kn_load_block **first, size_t count, size_t item_size) {
    if (!kn_load_is_ok(load)) return NULL;
    struct kn_load_block *block = NULL;
    size_t unit = _Alignof(max_align_t), size = (count * item_size + unit - 1) / unit * unit;
    if (!item_size || count <= SIZE_MAX / 2 / item_size) {
        block = *first;
        if (!block || block->size - block->used < size) block = add_block(load, first, size);
    }
    if (!block) {
        kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    block->used += size;
    if (first == &load->blocks) load->arena_bytes += size;
    return (unsigned char *)block->room + block->used - size;
}

void *kn_load_allocate(kn_load *load, size_t count, size_t item_size) {
    return allocate(load, &load->blocks, count, item_size);
}

void *kn_load_allocate_scratch(kn_load *load, size_t count, size_t item_size) {
    return allocate(load, &load->scratch_blocks, count, item_size);
}

void kn_load_clear_scratch(kn_load *load) {
    release_blocks(load, &load->scratch_blocks);
}

const char *kn_load_text(kn_load *load, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = kn_load_allocate(load, size, 1);
    if (!text) return "";
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

const char *kn_load_name(kn_load *load, const char *text) {
    if (!text[kn_utf8_valid_length(text)]) return text;
    char *name = kn_load_allocate(load, strlen(text) + 1, 3), *end = name;
    for (; name && *text; text++)
        end += snprintf(end, 4, *text & 0x80 ? "%%%02X" : "%c", (unsigned char)*text);
    return name ? name : "";
}

kn_asset kn_load_adopt(kn_load *load, kn_asset asset) {
    if (!asset.bits) {
        kn_load_check(load, NULL, kn_world_last_status(load->world));
    } else if (KN_RESERVE(&load->world->allocator, load->held, load->held.count + 1)) {
        kn_asset_record_of(load->world, asset)->origin = KN_ORIGIN_SCENE;
        KN_PUSH(load->held, kn_asset_adopt(load->world, asset)); // So that only the program holds any.
        return asset;
    }
    kn_asset_release(load->world, asset);
    kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
    return kn_asset_null;
}
