// The keys of clips and animators.
#include "document/read/drawing.h"
#include "motion/saved.h"

static const char *const clip_keys[] = { "label", "once", "frames", "tracks", NULL };
static const char *const frame_keys[] = { KN_DOC_PICTURE_KEYS, "name", "duration", "anchor", NULL };
static const char *const track_keys[] = { "target", "kind", "interpolation", "times", "values", NULL };
static const char *const playback_keys[] = { "clip", "playing", "once", "time", "frame_told", NULL };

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

static void read_playback(kn_reader *reader, const kn_value *object, void *item) {
    kn_playback *playback = item;
    playback->clip = kn_doc_asset(reader, object, "clip", KN_ASSET_CLIP);
    if (!playback->clip.bits) kn_doc_fail(reader, KN_ERROR_FORMAT, "it needs a \"clip\"");
    playback->playing = kn_doc_flag(reader, object, "playing");
    playback->once = kn_doc_flag(reader, object, "once");
    kn_doc_double(reader, object, "time", &playback->time);
}

static const kn_entity *read_targets(kn_reader *reader, const kn_value *object, int32_t *count) {
    const kn_value *list = kn_doc_list(reader, object, "targets", "a list of entities' names or ids");
    kn_entity *targets = kn_load_allocate(reader->load, kn_length_of(list), sizeof *targets);
    for (size_t i = 0; i < kn_length_of(list) && kn_doc_is_ok(reader); i++)
        targets[i] = kn_doc_entity_in(reader, "targets", kn_item_of(list, i));
    *count = (int32_t)kn_length_of(list);
    return targets;
}

static kn_status add_animator(kn_reader *reader, const kn_value *object, kn_entity entity) {
    kn_animator_def def = { 0 };
    def.playbacks = kn_doc_objects(reader, object, "playbacks",
                                   &(kn_doc_item_type){ playback_keys, sizeof(kn_playback), read_playback },
                                   &def.playback_count);
    def.targets = read_targets(reader, object, &def.target_count);
    bool stays = kn_doc_flag(reader, object, "in_place");
    if (!kn_doc_is_ok(reader)) return KN_OK;
    kn_status status = (stays ? kn_animator_add_unshown : kn_animator_add)(reader->world, entity, &def);
    for (int32_t i = 0; i < def.playback_count && status == KN_OK; i++) {
        const kn_value *playback = kn_item_of(kn_member(object, "playbacks"), (size_t)i);
        if (kn_doc_get(reader, playback, "frame_told"))
            kn_frames_told(reader->world, entity)[i] = kn_doc_flag(reader, playback, "frame_told");
    }
    return status;
}

static const char *const animator_keys[] = { "playbacks", "targets", "in_place", NULL };
const kn_doc_component kn_doc_animator = { "animator", animator_keys, add_animator };
