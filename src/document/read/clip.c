// The keys of clips and animators.
#include "document/read/drawing.h"

static const char *const clip_keys[] = { "label", "once", "frames", "tracks", NULL };
static const char *const frame_keys[] = { KN_DOC_PICTURE_KEYS, "name", "duration", "anchor", NULL };
static const char *const track_keys[] = { "target", "kind", "interpolation", "times", "values", NULL };

static void read_frame(kn_reader *reader, const kn_value *object, void *item) {
    kn_sprite_def picture = kn_doc_read_picture(reader, object);
    kn_clip_frame *frame = item;
    *frame = (kn_clip_frame){ .image = picture.image, .region = picture.region, .rotated = picture.rotated };
    memcpy(frame->full_size, picture.full_size, sizeof frame->full_size);
    memcpy(frame->trim, picture.trim, sizeof frame->trim);
    memcpy(frame->border, picture.border, sizeof frame->border);
    frame->name = kn_doc_text(reader, object, "name");
    kn_doc_positive(reader, object, "duration", &frame->duration);
    frame->sets_anchor = kn_doc_get(reader, object, "anchor") != NULL;
    kn_doc_pair(reader, object, "anchor", frame->anchor);
}

static void read_track(kn_reader *reader, const kn_value *object, void *item) {
    kn_track *track = item;
    kn_doc_whole(reader, object, "target", 0, &track->target);
    track->kind = (kn_track_kind)kn_doc_choice(reader, object, "kind", kn_track_words);
    track->interpolation =
        (kn_interpolation)kn_doc_choice(reader, object, "interpolation", kn_interpolation_words);
    track->times = kn_doc_vectors(reader, object, "times", 1, &track->key_count);
    int32_t count = 0, for_each_key = track->interpolation == KN_INTERPOLATION_CUBIC ? 3 : 1;
    track->values =
        kn_doc_vectors(reader, object, "values", track->kind == KN_TRACK_ROTATION ? 4 : 3, &count);
    if (count != (int64_t)track->key_count * for_each_key) {
        kn_doc_fail(reader, KN_ERROR_FORMAT,
                    "\"values\" has %ld items, and \"times\" has %ld; give each time %s", (long)count,
                    (long)track->key_count, for_each_key == 1 ? "one" : "three");
    }
}

kn_asset kn_doc_make_clip(kn_reader *reader, const char *name, const kn_value *object) {
    kn_doc_warn_of_unknown_keys(reader, object, clip_keys);
    kn_clip_def def = { .name = name, .label = kn_doc_text(reader, object, "label") };
    def.once = kn_doc_flag(reader, object, "once");
    def.frames = kn_doc_objects(reader, object, "frames",
                                &(kn_doc_item_type){ frame_keys, sizeof(kn_clip_frame), read_frame },
                                &def.frame_count);
    def.tracks =
        kn_doc_objects(reader, object, "tracks",
                       &(kn_doc_item_type){ track_keys, sizeof(kn_track), read_track }, &def.track_count);
    return kn_doc_is_ok(reader) ? kn_doc_adopt(reader, kn_clip_create(reader->world, &def)) : kn_asset_null;
}
