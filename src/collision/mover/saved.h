// What a saved game needs of movers, beyond their definitions.
#ifndef KN_COLLISION_MOVER_SAVED_H
#define KN_COLLISION_MOVER_SAVED_H

#include "collision/saved.h"

#include <kaname/mover.h>

extern const kn_field_list kn_mover_fields, kn_unsettled_fields;

kn_store *kn_mover_store(kn_world *world);

typedef struct kn_saved_mover {
    kn_move_report3 report;
    double moved_this_step[3], carried_this_step[3], lifted_this_step;
    kn_entity drop_floor;
    double drop_point[3], drop_normal[3];
    double shrinkage, lift[3];
    kn_entity crushers[4];
    double crushing_normals[12];

    // Only in files of release 0.1.0: two points of the floor, in its space and in the parent's.
    kn_entity foothold_parent, pusher;
    double foothold_on_floor[6], foothold_in_parent[6];
} kn_saved_mover;

/// Must come before anything here is saved. False if memory runs out.
bool kn_prepare_to_save_movers(kn_world *world);

/// In these two the entity must be a mover.
kn_saved_mover kn_save_mover(kn_world *world, kn_entity entity);

/// False, with nothing done, if it could not have come to that state.
bool kn_restore_mover(kn_world *world, kn_entity entity, const kn_saved_mover *saved);

/// A solid or a mover with a change that has not been resolved.
typedef struct kn_saved_unsettled {
    kn_entity entity;
    bool is_new, needs_overlap_check, has_walked_in_crowd, is_shallow, has_past, has_parent_past;
    double frame[12], inner_point[3], extent[3], bounds[6], feet;
    kn_affine3 parent;
} kn_saved_unsettled;

/// Whether any solid or mover has a past, without which a load needs no list of the unsettled.
bool kn_movers_have_past(const kn_world *world);

/// False if the entity is settled, or is neither a solid nor a mover.
bool kn_save_unsettled(kn_world *world, kn_entity entity, kn_saved_unsettled *saved);

/// Once a loaded entity is whole: it has been where it is all along. False if memory runs out.
bool kn_restore_settled(kn_world *world, kn_entity entity);

/// After that. KN_ERROR_FORMAT if it is neither a solid nor a mover; nothing is reported.
kn_status kn_restore_unsettled(kn_world *world, const kn_saved_unsettled *saved);

/// For a file of release 0.1.0, once its entities are whole: gives the mover's floor the past that the
/// foothold tells of. False if memory runs out.
bool kn_restore_foothold(kn_world *world, kn_entity entity, const kn_saved_mover *saved);

#endif
