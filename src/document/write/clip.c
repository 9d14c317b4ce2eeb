// Clips and animators.
#include "motion/clip.h"
#include "document/write/writer.h"
#include "motion/saved.h"

static void write_frame(kn_writer *writer, const kn_clip_frame *frame) {
    kn_open_object(writer, NULL);
    kn_write_text(writer, "name", frame->name);
    kn_write_float(writer, "duration", frame->duration);
    kn_sprite_def picture = kn_with_frame((kn_sprite_def){ 0 }, frame);
    kn_write_picture(writer, &picture);
    if (frame->sets_anchor) kn_emit_floats(writer, "anchor", frame->anchor, 2);
    kn_close(writer);
}

static void write_track(kn_writer *writer, const kn_track *track) {
    kn_open_object(writer, NULL);
    kn_emit(writer, "target", kn_whole(track->target));
    kn_emit(writer, "kind", kn_words(kn_track_words[track->kind]));
    kn_write_choice(writer, "interpolation", kn_interpolation_words, track->interpolation);
    kn_write_table(writer, "times", KN_VALUE_FLOATS, track->times, track->key_count, 0);
    kn_write_table(writer, "values", KN_VALUE_FLOATS, track->values,
                   track->key_count * (track->interpolation == KN_INTERPOLATION_CUBIC ? 3 : 1),
                   (int32_t)kn_track_width(track));
    kn_close(writer);
}

void kn_write_clip(kn_writer *writer, const kn_saved_asset *saved) {
    kn_clip_def def = kn_clip_get(writer->world, saved->asset);
    if (strcmp(def.label, def.name) != 0) kn_emit(writer, "label", kn_words(def.label));
    kn_write_flag(writer, "once", def.once);
    kn_open_list(writer, "frames");
    for (int32_t i = 0; i < def.frame_count; i++)
        write_frame(writer, &def.frames[i]);
    kn_close_if_filled(writer);
    kn_open_list(writer, "tracks");
    for (int32_t i = 0; i < def.track_count; i++)
        write_track(writer, &def.tracks[i]);
    kn_close_if_filled(writer);
}

static void write_playback(kn_writer *writer, const kn_playback *playback, bool is_told) {
    kn_open_object(writer, NULL);
    kn_write_asset(writer, "clip", playback->clip);
    kn_write_flag(writer, "playing", playback->playing);
    kn_write_flag(writer, "once", playback->once);
    kn_write_double(writer, "time", playback->time);
    if (is_told != (playback->time > 0)) kn_emit(writer, "frame_told", kn_flag(is_told));
    kn_close(writer);
}

void kn_write_animator(kn_writer *writer, kn_entity entity) {
    if (!kn_animator_exists(writer->world, entity)) return;
    kn_animator_def def = kn_animator_get(writer->world, entity);
    bool is_playing = false;
    kn_open_object(writer, "animator");
    kn_open_list(writer, "playbacks");
    for (int32_t i = 0; i < def.playback_count; i++) {
        write_playback(writer, &def.playbacks[i], kn_frames_told(writer->world, entity)[i]);
        is_playing |= def.playbacks[i].playing;
    }
    kn_close_if_filled(writer);
    kn_open_list(writer, "targets");
    for (int32_t i = 0; i < def.target_count; i++)
        kn_emit(writer, NULL, kn_refer_to(writer, def.targets[i]));
    kn_close_if_filled(writer);
    kn_write_flag(writer, "in_place", is_playing);
    kn_close(writer);
}
