#include "document/assets/side_file.h"

#include "document/asset_digest.h"

static const kn_error no_decoder = {
    KN_ERROR_MISSING, "the core alone cannot decode it; embed it, or load the scene with kaname-io"
};

static bool has(const kn_value *object, const char *key) {
    const kn_value *value = kn_member(object, key);
    return value && value->kind != KN_VALUE_NULL && !kn_is_bool(value, false);
}

const char *kn_linked_path(kn_asset_kind kind, const kn_value *value) {
    if (kind != KN_ASSET_IMAGE && kind != KN_ASSET_FONT) return NULL;
    if (value->kind == KN_VALUE_TEXT) return value->text;
    bool has_content =
        has(value, "data") ||
        (kind == KN_ASSET_FONT ? has(value, "glyphs") || has(value, "data_of")
                               : has(value, "pixels") || (has(value, "size") && !has(value, "file")));
    if (has_content || has(value, "missing")) return NULL;
    return has(value, "file") ? kn_text_of(kn_member(value, "file")) : value->key;
}

kn_side_file *kn_open_linked_file(kn_reader *reader, kn_asset_kind kind, const kn_value *value) {
    kn_load *load = reader->load;
    const char *written = kn_linked_path(kind, value);
    if (!written) return NULL;
    if (!written[0]) kn_load_fail(reader->load, KN_ERROR_FORMAT, "its path is empty");
    kn_entry *entry = kn_lookup_insert(load, &reader->reading->side_files, kind,
                                       kn_load_simplify(load, kn_resolve_path(reader, written)));
    if (!entry || entry->pointer) return entry ? (kn_side_file *)entry->pointer : NULL;

    kn_side_file *file = kn_load_allocate(load, 1, sizeof *file);
    if (!file) return NULL;
    entry->pointer = file;
    file->path = entry->text;
    kn_locate_reader(reader);
    file->error = reader->reading->decoders ? kn_load_read(load, &file->path, &file->bytes) : no_decoder;
    load->place[0] = 0;
    return kn_reader_is_ok(reader) ? file : NULL;
}

void kn_report_side_file(kn_reader *reader, kn_asset_kind kind, kn_side_file *file) {
    if (file->error.status == KN_ERROR_MEMORY) kn_load_fail(reader->load, KN_ERROR_MEMORY, "out of memory");
    bool is_usable = file->error.status == KN_OK;
    if ((is_usable && file->damage.status == KN_OK) || file->is_reported) return;
    file->is_reported = true;
    const char *slash = strrchr(file->path, '/');
    bool may_be_a_name = file->path[0] && !strchr(slash ? slash : file->path, '.');
    kn_locate_reader(reader);
    if (is_usable) {
        kn_load_warn_of_damage(reader->load, file->path, file->damage);
    } else {
        kn_load_report_missing(reader->load, file->error.status, "cannot load the %s%s%s: %s%s",
                               kn_words_for(kind)->noun, file->path[0] ? " " : "",
                               kn_shorten_path(file->path).text, file->error.cause,
                               may_be_a_name ? "; if it is not a path, declare it in \"assets\"" : "");
    }
    reader->load->place[0] = 0;
}

// The source keeps the program's spelling of the path, unless only its decoded form could be read.
void kn_set_linked_source(kn_reader *reader, kn_asset asset, const kn_value *value,
                          const kn_side_file *file) {
    const char *written = kn_linked_path(kn_asset_kind_of(reader->world, asset), value);
    if (!written) return;
    const char *spelling = kn_resolve_path(reader, written);
    bool is_same = strcmp(kn_load_simplify(reader->load, spelling), file->path) == 0;
    kn_load_check(reader->load, NULL,
                  kn_asset_set_source(reader->world, asset, is_same ? spelling : file->path));
}

kn_side_file kn_open_embedded_file(kn_reader *reader, const kn_value *holder) {
    return (kn_side_file){ "", kn_read_bytes(reader, holder, "data"),
                           reader->reading->decoders ? kn_no_error : no_decoder, kn_no_error, false };
}

kn_bytes kn_read_bytes(kn_reader *reader, const kn_value *object, const char *key) {
    const kn_value *value = kn_get(reader->load, object, key);
    if (kn_is(value, KN_VALUE_BYTES)) return (kn_bytes){ value->cells, value->count };
    const char *text = kn_get_text(reader->load, object, key, NULL);
    if (text && !reader->reading->decoders) kn_expected(reader->load, key, "bytes", value);
    if (!text || !reader->reading->decoders) return (kn_bytes){ 0 };
    const char *comma = strncmp(text, "data:", 5) == 0 ? strchr(text, ',') : NULL;
    kn_locate_reader(reader);
    kn_bytes bytes = reader->reading->decoders->base64(reader->load, comma ? comma + 1 : text);
    reader->load->place[0] = 0;
    return bytes;
}

uint64_t kn_digest_encoded(const kn_value *holder, const void *options, size_t size) {
    const char *data = kn_text_of(kn_member(holder, "data"));
    return data ? kn_digest_bytes(kn_digest_bytes(0, options, size), data, strlen(data)) : 0;
}
