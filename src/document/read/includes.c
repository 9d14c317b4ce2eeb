// The files of a load: the first, and then those that entities include, in the order in which they are met.
#include "document/knb/knb.h"
#include "document/read/reader.h"
#include "file/path.h"
#include "world/world.h"

enum {
    /// What an entity counts for against KN_MAX_REPEATED_BYTES.
    ENTITY_BYTES = 512
};

// A file that has been included once.
typedef struct known_file {
    const char *path;
    kn_bytes bytes;
    const kn_value *document; ///< Null if it is of another program's format.
    uint64_t weight;          ///< The memory that it took to read.
} known_file;

static void refuse_cycle(kn_reader *reader, const char *path, const kn_include *first) {
    const char *chain = kn_load_text(reader->load, "%s", kn_shorten_path(path).text);
    for (const kn_include *file = reader->file; file != first->includer; file = file->includer)
        chain = kn_load_text(reader->load, "%s -> %s", kn_shorten_path(file->path).text, chain);
    kn_load_fail(reader->load, KN_ERROR_FORMAT, "a file includes itself: %s", chain);
}

void kn_queue_include(kn_reader *reader) {
    const char *written = kn_get_text(reader->load, kn_current_entity(reader)->object, "include", NULL);
    if (!written) return;
    if (!written[0])
        kn_load_fail(reader->load, KN_ERROR_FORMAT, "\"include\" is empty; fill it in, or remove it");
    const char *path = kn_load_resolve(reader->load, written);
    int depth = 0;
    for (const kn_include *file = reader->file; file; file = file->includer, depth++) {
        if (strcmp(file->path, path) == 0) refuse_cycle(reader, path, file);
    }
    if (depth > KN_MAX_INCLUDE_DEPTH)
        kn_load_fail(reader->load, KN_ERROR_LIMIT, "files include each other over %d deep; flatten some",
                     KN_MAX_INCLUDE_DEPTH);
    if (++reader->reading->include_count > KN_MAX_FILES)
        kn_load_fail(reader->load, KN_ERROR_LIMIT, "the scene includes files over %d times; split it",
                     KN_MAX_FILES);

    kn_include *include = kn_load_allocate(reader->load, 1, sizeof *include);
    if (!include) return;
    kn_locate_reader(reader);
    *include = (kn_include){ path, kn_current_entity(reader)->made,
                             kn_load_text(reader->load, "%s", reader->load->place), reader->file, NULL };
    reader->load->place[0] = 0;
    reader->reading->last_include = reader->reading->last_include->next = include;
}

static const kn_value *parse(const kn_reading *reading, kn_bytes bytes) {
    if (bytes.count > KN_MAX_FILE_BYTES)
        kn_load_fail(reading->load, kn_too_large.status, "%s", kn_too_large.cause);
    if (!kn_load_is_ok(reading->load)) return NULL;
    return reading->decoders && !kn_is_knb(bytes) ? reading->decoders->read(reading->load, bytes)
                                                  : kn_knb_decode(reading->load, bytes);
}

static uint64_t weight_so_far(const kn_reading *reading) {
    const kn_load *load = reading->load;
    return load->arena_bytes + reading->made_bytes +
           (uint64_t)load->world->entities.alive_count * ENTITY_BYTES;
}

// A file's first use is paid for by its size. Later ones cost a few bytes each, so they have a limit.
static void read_included(kn_reading *reading, const kn_include *include, kn_lookup *known,
                          uint64_t *repeated) {
    kn_load *load = reading->load;
    uint64_t before = weight_so_far(reading);
    load->path = include->includer->path;
    kn_load_at(load, "%s", include->place);
    kn_entry *entry = kn_lookup_insert(load, known, 0, include->path);
    if (!entry) return;
    known_file *file =
        entry->pointer ? (known_file *)entry->pointer : kn_load_allocate(load, 1, sizeof *file);
    if (!file) return;
    if (!entry->pointer) {
        entry->pointer = file;
        file->path = include->path;
        file->bytes = kn_load_need(load, "included file", &file->path);
    }
    *repeated += file->weight;
    if (*repeated > KN_MAX_REPEATED_BYTES)
        kn_load_fail(load, KN_ERROR_LIMIT,
                     "the files that are included again come to over %d MiB; split the scene",
                     KN_MAX_REPEATED_BYTES >> 20);

    load->path = file->path;
    load->is_nameless = false;
    load->place[0] = 0;
    load->def.parent = include->parent;
    if (!file->document) file->document = parse(reading, file->bytes);
    if (file->document) kn_read_scene(reading, include, file->document);
    if (!file->weight) file->weight = weight_so_far(reading) - before;
}

void kn_read_with_includes(kn_reading *reading, kn_bytes bytes) {
    kn_load *load = reading->load;
    const char *path = load->path;
    kn_include first = { .path = kn_load_resolve(load, load->path + kn_folder_length(load->path)),
                         .parent = load->def.parent };
    reading->last_include = &first;
    const kn_value *document = parse(reading, bytes);
    if (document) kn_read_scene(reading, &first, document);
    reading->state = NULL;

    kn_lookup known = { 0 };
    uint64_t repeated = 0;
    for (const kn_include *include = first.next; include && kn_load_is_ok(load); include = include->next)
        read_included(reading, include, &known, &repeated);
    reading->last_include = NULL;
    load->path = path;
    load->place[0] = 0;
    kn_add_tags(reading);
}
