// A world: maps that are placed side by side, by a list or by patterns in their files' names.
#include "io/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    MOST_MATCH_STEPS =
        1 << 24,        ///< For all the patterns and names together, since a pattern can backtrack for ever.
    STEPS_TO_BEGIN = 16 ///< What each name counts for, since one may be dismissed with no step.
};

typedef struct world_reader {
    kn_tiled *whole;
    kn_lookup placed;    ///< The paths of the maps so far.
    kn_file_names names; ///< Of the files beside the world that may be maps.
    uint32_t steps;
} world_reader;

typedef struct pattern {
    pcre2_code *code;
    kn_vec2 multiplier, offset;
} pattern;

static void *read_if_map(kn_tiled *map, const kn_value *json) {
    if (strcmp(kn_tiled_type_of(json), "map") == 0) return kn_tiled_read_map(map, json);
    kn_load_warn(map->load, "it matches the world's pattern, but is no map");
    return NULL;
}

// The text of each map is charged for, since a world may list one map any number of times.
static void add_map(world_reader *it, const char *path, kn_vec2 position, bool is_listed) {
    const kn_tiled *whole = it->whole;
    kn_tiled map = { .load = whole->load,
                     .world = whole->world,
                     .shared = whole->shared,
                     .parent = whole->root,
                     .position = position };
    kn_lookup_insert(map.load, &it->placed, 0, path);
    kn_bytes bytes = kn_load_need(map.load, "map", &path);
    kn_tiled_charge(&map, 1, bytes.count + 512);
    kn_tiled_read_file(&map, is_listed ? "map" : NULL, path, bytes,
                       is_listed ? kn_tiled_read_map : read_if_map);
}

static void add_listed_maps(world_reader *it, const kn_value *list) {
    kn_load *load = it->whole->load;
    for (size_t i = 0; i < kn_length_of(list) && kn_load_is_ok(load); i++) {
        const kn_value *entry = kn_item_of(list, i);
        kn_load_at(load, "map %zu", i + 1);
        kn_require_key(load, entry, "fileName");
        const char *path = kn_load_resolve(load, kn_get_text(load, entry, "fileName", ""));
        kn_vec2 position = kn_get_pair(load, entry, "x", "y", 0);
        if (kn_load_is_ok(load)) add_map(it, path, position, true);
    }
}

// The caller frees the code, which may be null. Qt's regular expressions are PCRE2's too.
static pattern read_pattern(kn_load *load, const kn_value *json) {
    pattern read = { .multiplier = kn_get_pair(load, json, "multiplierX", "multiplierY", 1),
                     .offset = kn_get_pair(load, json, "offsetX", "offsetY", 0) };
    if (!kn_require_key(load, json, "regexp")) return read;
    const char *text = kn_get_text(load, json, "regexp", "");
    int error = 0;
    PCRE2_SIZE at = 0;
    uint32_t captures = 0;
    read.code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                              PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C | PCRE2_AUTO_CALLOUT, &error, &at, NULL);
    if (!read.code) {
        PCRE2_UCHAR cause[128];
        pcre2_get_error_message(error, cause, sizeof cause);
        kn_load_fail(load, error == PCRE2_ERROR_HEAP_FAILED ? KN_ERROR_MEMORY : KN_ERROR_FORMAT,
                     "the regexp %s is wrong at its byte %zu: %s", kn_quote(text).text, at,
                     (const char *)cause);
    } else if (pcre2_pattern_info(read.code, PCRE2_INFO_CAPTURECOUNT, &captures) != 0 || captures != 2) {
        kn_load_fail(load, KN_ERROR_FORMAT, "the regexp %s needs two groups, for x and y, and has %u",
                     kn_quote(text).text, (unsigned)captures);
    }
    return read;
}

static int count_step(pcre2_callout_block *block, void *context) {
    (void)block;
    world_reader *it = context;
    return ++it->steps > MOST_MATCH_STEPS ? PCRE2_ERROR_MATCHLIMIT : 0;
}

// As in Tiled, a group that is not a whole number counts as 0.
static float captured(kn_load *load, const char *name, const PCRE2_SIZE *ends) {
    if (ends[0] >= ends[1]) return 0;
    char *rest = NULL;
    long long number =
        strtoll(kn_load_text(load, "%.*s", (int)(ends[1] - ends[0]), name + ends[0]), &rest, 10);
    return *rest ? 0 : (float)number;
}

// A map that is placed already stays where it is. Returns whether any name matched.
static bool add_matching_maps(world_reader *it, pattern wanted, pcre2_match_data *match,
                              pcre2_match_context *context) {
    kn_load *load = it->whole->load;
    bool has_matched = false;
    for (size_t i = 0; i < it->names.count && kn_load_is_ok(load); i++) {
        const char *name = it->names.items[i];
        int result = pcre2_match(wanted.code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0, match, context);
        it->steps += STEPS_TO_BEGIN;
        if (result == PCRE2_ERROR_NOMEMORY) kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
        if (it->steps > MOST_MATCH_STEPS || result == PCRE2_ERROR_MATCHLIMIT ||
            result == PCRE2_ERROR_HEAPLIMIT)
            kn_load_fail(load, KN_ERROR_LIMIT, "its regexp takes too long to match %s; simplify it",
                         kn_quote(name).text);
        if (result < 0 || name[0] == '.') continue;
        has_matched = true;
        const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(match);
        kn_vec2 place = { captured(load, name, ends + 2), captured(load, name, ends + 4) };
        const char *path = kn_load_resolve(load, name);
        if (!kn_lookup_find(&it->placed, 0, path).text)
            add_map(it, path, kn_vec2_add(kn_vec2_mul(place, wanted.multiplier), wanted.offset), false);
    }
    return has_matched;
}

static void list_folder(world_reader *it) {
    static const char *const extensions[] = { ".tmx", ".tmj", ".json", ".xml", NULL };
    kn_load *load = it->whole->load;
    const char *folder = kn_load_resolve(load, ".");
    kn_error error = kn_load_list(load, folder, extensions, &it->names);
    if (error.status != KN_OK)
        kn_load_fail(load, error.status, "cannot list the folder %s: %s; name the maps in \"maps\" instead",
                     kn_shorten_path(folder).text, error.cause);
}

static void add_patterns(world_reader *it, const kn_value *list) {
    kn_load *load = it->whole->load;
    pcre2_match_data *match = pcre2_match_data_create(3, NULL);
    pcre2_match_context *context = pcre2_match_context_create(NULL);
    if (match && context) {
        pcre2_set_callout(context, count_step, it);
        pcre2_set_heap_limit(context, 16384); // In KiB.
    } else {
        kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
    }
    for (size_t i = 0; i < kn_length_of(list) && kn_load_is_ok(load); i++) {
        kn_load_at(load, "pattern %zu", i + 1);
        pattern wanted = read_pattern(load, kn_item_of(list, i));
        if (i == 0 && kn_load_is_ok(load)) list_folder(it);
        if (kn_load_is_ok(load) && !add_matching_maps(it, wanted, match, context))
            kn_load_warn(load, "it matches no map in the world's folder");
        pcre2_code_free(wanted.code);
    }
    pcre2_match_context_free(context);
    pcre2_match_data_free(match);
}

void kn_tiled_read_world(kn_tiled *whole, const kn_value *json) {
    kn_load *load = whole->load;
    whole->path = kn_import_whole_path(load);
    whole->root = kn_tiled_entity(whole, whole->parent, kn_import_stem(load), kn_vec2_zero);
    kn_tiled_set_attribute(whole, whole->root,
                           (kn_attribute){ "tiled.type", KN_ATTRIBUTE_TEXT, .text = "world" });
    kn_tiled_queue_properties(whole, whole->root, kn_tiled_read_properties(whole, json, false));
    kn_tiled_apply_properties(whole);
    const kn_value *maps = kn_get_list(load, json, "maps"), *patterns = kn_get_list(load, json, "patterns");
    world_reader it = { .whole = whole };
    add_listed_maps(&it, maps);
    if (kn_length_of(patterns)) add_patterns(&it, patterns);
    kn_load_at(load, "%s", "");
}
