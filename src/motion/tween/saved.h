// Tweens and timers in files.
#ifndef KN_MOTION_TWEEN_SAVED_H
#define KN_MOTION_TWEEN_SAVED_H

#include "motion/tween/space.h"
#include "serial/reader.h"
#include "serial/writer.h"

// saved_move.c

extern const kn_struct_type kn_move_type;

// saved.c

extern const kn_field kn_tweens_extras[1];
kn_status kn_load_tweens(kn_reader *reader, const kn_value *object, void *item);
void kn_save_tweens(kn_writer *writer, void *item);

/// Foresees the handles of the current entity's tweens, since the fields that hold them are read first. Once
/// it has been called for every entity, their tweens must be the next that the world makes.
void kn_index_tweens(kn_reader *reader);

/// Gives each tween that is to be saved its id.
void kn_list_tweens(kn_writer *writer);

#endif
