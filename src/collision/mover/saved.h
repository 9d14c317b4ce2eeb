// What a saved game needs of movers, beyond their definitions.
#ifndef KN_COLLISION_MOVER_SAVED_H
#define KN_COLLISION_MOVER_SAVED_H

#include "collision/saved.h"

#include <kaname/mover.h>

extern const kn_struct_type kn_unsettled_fields;

/// Must come before anything here is saved. False if memory runs out.
bool kn_prepare_to_save_movers(kn_world *world);

/// A solid or a mover with a change that has not been resolved.
typedef struct kn_saved_unsettled {
    kn_entity entity;
    bool is_new, needs_overlap_check, has_walked_in_crowd, is_shallow, has_previous, has_previous_parent;
    double frame[12], inner_point[3], extent[3], bounds[6], feet;
    kn_affine3 parent;
} kn_saved_unsettled;

/// Whether any saved solid or mover has a previous pose. If none has, a save needs no "unsettled" list.
bool kn_movers_have_previous(const kn_world *world);

/// Fills in `saved`. False if the entity has no pending change, or is neither a solid nor a mover.
bool kn_save_unsettled(kn_world *world, kn_entity entity, kn_saved_unsettled *saved);

/// Makes a loaded entity's pose its previous pose too. Call it once the entity is complete. False if memory
/// runs out.
bool kn_restore_settled(kn_world *world, kn_entity entity);

/// Restores a pending change, after kn_restore_settled. KN_ERROR_FORMAT if the entity is neither a solid nor
/// a mover; nothing is reported.
kn_status kn_restore_unsettled(kn_world *world, const kn_saved_unsettled *saved);

/// For a saved game of release 0.1.0, once its entities are whole: gives the floor of the reader's current
/// entity the previous pose that the mover's foothold implies.
void kn_read_foothold(struct kn_reader *reader);

#endif
