// Clips in scenes.
#include "motion/clip.h"
#include "document/assets/asset_type.h"
#include "draw/drawing.h"

// Frames

static const kn_field frame_fields[] = {
    KN_MEMBER(kn_clip_frame, name, STRING),
    KN_DURATION_FIELD(kn_clip_frame),
    KN_PICTURE_FIELDS(kn_clip_frame),
    KN_MEMBER(kn_clip_frame, keeps_box, BOOL),
};

static const kn_field anchor_field[] = {
    KN_MEMBER(kn_clip_frame, anchor, VEC2, .flags = KN_FIELD_CUSTOM, KN_COORDINATES),
};

// An anchor of zero is not the same as none.
static void read_anchor(kn_reader *reader, const kn_value *object, void *item) {
    ((kn_clip_frame *)item)->sets_anchor = kn_get(reader->load, object, "anchor") != NULL;
    kn_read_field(reader, object, anchor_field, item);
}

static void write_anchor(kn_writer *writer, const void *item) {
    const kn_clip_frame *frame = item;
    if (frame->sets_anchor) kn_emit_floats(writer, "anchor", frame->anchor, 2);
}

static const kn_struct_type frame_type = { KN_STRUCT(kn_clip_frame, frame_fields), KN_EXTRAS(anchor_field),
                                           .read = read_anchor, .write = write_anchor };

// Tracks

static const char *const kind_words[] = { "position", "rotation", "scale", NULL };
static const char *const interpolation_words[] = { "linear", "step", "cubic", NULL };

static const kn_field track_fields[] = {
    KN_MEMBER(kn_track, target, INT32, .flags = KN_FIELD_EXPLICIT, KN_COUNTS),
    KN_MEMBER(kn_track, kind, ENUM, .flags = KN_FIELD_EXPLICIT, .choices = kind_words),
    KN_MEMBER(kn_track, interpolation, ENUM, .choices = interpolation_words),
    KN_MEMBER(kn_track, times, FLOAT, .flags = KN_FIELD_LIST | KN_FIELD_REQUIRED,
              .count_offset = offsetof(kn_track, key_count)),
};

static const kn_field values_key[] = { KN_CUSTOM_KEY_WITH("values", KN_FIELD_LIST | KN_FIELD_REQUIRED,
                                                          VEC4) };

// The width of the values depends on the track's kind, and their count on its interpolation.
static void read_values(kn_reader *reader, const kn_value *object, void *item) {
    kn_track *track = item, read = { 0 };
    kn_field field = KN_MEMBER(kn_track, values, VEC3, KN_LIST_OF(kn_track, key_count));
    if (track->kind == KN_TRACK_ROTATION) field.type = KN_FIELD_QUAT;
    kn_read_field(reader, object, &field, &read);
    track->values = read.values;
    if ((size_t)read.key_count * kn_track_width(track) == kn_track_value_count(track)) return;
    kn_load_fail(reader->load, KN_ERROR_FORMAT,
                 "\"values\" has %ld items, and \"times\" has %ld; give each time %s", (long)read.key_count,
                 (long)track->key_count, track->interpolation == KN_INTERPOLATION_CUBIC ? "three" : "one");
}

static void write_values(kn_writer *writer, const void *item) {
    const kn_track *track = item;
    size_t width = kn_track_width(track);
    kn_write_table(writer, "values", KN_VALUE_FLOATS, track->values,
                   (int32_t)(kn_track_value_count(track) / width), (int32_t)width);
}

static const kn_struct_type track_type = { KN_STRUCT(kn_track, track_fields), KN_EXTRAS(values_key),
                                           .read = read_values, .write = write_values };

// Clips

static const kn_field clip_fields[] = {
    KN_MEMBER(kn_clip_def, once, BOOL),
    KN_STRUCTS(kn_clip_def, frames, frame_count, frame_type),
    KN_STRUCTS(kn_clip_def, tracks, track_count, track_type),
};

// An empty label is not the same as none, which stands for the name.
static const kn_field label_field[] = { KN_MEMBER(kn_clip_def, label, STRING, .flags = KN_FIELD_CUSTOM) };

static bool has_own_label(const kn_clip_def *def) {
    return strcmp(def->label, def->name) != 0;
}

static kn_asset load_clip(kn_reader *reader, const char *name, const kn_value *value) {
    kn_clip_def def = { .name = name };
    kn_read_field(reader, value, label_field, &def);
    kn_read_struct(reader, value, &kn_clip_asset.layout, &def);
    return kn_reader_is_ok(reader) ? kn_adopt_asset(reader, kn_clip_create(reader->world, &def))
                                   : kn_asset_null;
}

static void save_clip(kn_writer *writer, const kn_saved_asset *saved) {
    kn_clip_def def = kn_clip_get(writer->world, saved->asset);
    if (has_own_label(&def)) kn_emit(writer, "label", kn_text_value(def.label));
    kn_write_struct(writer, &kn_clip_asset.layout, &def);
}

static void digest_clip(kn_hasher *hasher, kn_asset asset) {
    kn_clip_def def = kn_clip_get(hasher->world, asset);
    kn_digest_struct(hasher, &kn_clip_asset.layout, &def);
    kn_digest_array(hasher, def.label, has_own_label(&def) ? strlen(def.label) + 1 : 0, 1);
    for (int32_t i = 0; i < def.frame_count; i++)
        kn_digest_array(hasher, def.frames[i].anchor, def.frames[i].sets_anchor ? 2 : 0, sizeof(float));
    for (int32_t i = 0; i < def.track_count; i++)
        kn_digest_array(hasher, def.tracks[i].values, kn_track_value_count(&def.tracks[i]), sizeof(float));
}

const kn_asset_type kn_clip_asset = {
    { KN_ASSET_LAYOUT(kn_clip_def, clip_fields), KN_EXTRAS(label_field) }, load_clip, save_clip, digest_clip
};
