// The parts of a scene that concern tweens and timers.
#ifndef KN_DOCUMENT_READ_MOTION_H
#define KN_DOCUMENT_READ_MOTION_H

#include "document/moves.h"
#include "document/read/reader.h"

#define KN_DOC_MOVE_KEYS                                                                                     \
    "what", "to", "by", "from", "duration", "easing", "delay", "event", "smooth", "turns", "component",      \
        "field", "slides"

/// Fills in a zeroed kn_tween_move.
void kn_doc_read_move(kn_reader *reader, const kn_value *object, void *item);

/// The type that "event" names, which is registered if it is new; 0 if absent.
kn_event_type kn_doc_event(kn_reader *reader, const kn_value *object);

/// Foresees the handles of the current entity's tweens, since the fields that keep them are read first. Once
/// it has been called for every entity, their tweens must be the next that the world makes.
void kn_doc_index_tweens(kn_reader *reader);

/// The tween of the file that has this "id".
kn_tween kn_doc_tween_in(kn_reader *reader, const kn_value *id);

/// Last of all, since a tween begins from what the entity is.
void kn_doc_make_tweens(kn_reader *reader);

#endif
