// Clips and animators.
#include "motion/clip.h"
#include "document/write/writer.h"

static void kn_write_picture(kn_writer *writer, const kn_sprite_def *def) {
    kn_write_asset(writer, "image", def->image);
    kn_write_rect(writer, "region", def->region);
    kn_write_flag(writer, "rotated", def->rotated);
    kn_write_floats(writer, "full_size", def->full_size, 2);
    kn_write_floats(writer, "trim", def->trim, 2);
    kn_write_floats(writer, "border", def->border, 4);
}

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
