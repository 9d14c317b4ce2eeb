// What a saved game needs of collision, beyond the definitions of colliders and movers.
#ifndef KN_COLLISION_SAVED_H
#define KN_COLLISION_SAVED_H

#include "collision/sweep/sweep_start.h"
#include "world/fields.h"
#include "world/world.h"

/// A double must fit a float, or sums of them could overflow.
#define KN_SAVED_FIELD(name, record, member, type, count)                                                    \
    KN_MEMBER_AS(name, record, member, type, .length = (count),                                              \
                 .max = KN_FIELD_##type == KN_FIELD_DOUBLE ? FLT_MAX : 0,                                    \
                 .min = KN_FIELD_##type == KN_FIELD_DOUBLE ? -FLT_MAX : 0)

/// Tables for the records below.
extern const kn_struct_type kn_overlap_fields, kn_exit_fields, kn_bump_fields, kn_sweep_start_fields;

/// For an unswept collider this holds the previous pose, or the phase KN_SWEEP_FRESH if that is unknown.
typedef struct kn_saved_sweep_start {
    kn_entity entity;
    kn_sweep_start start;
} kn_saved_sweep_start;

/// Whether any sweep starts at the last detection. Only then does it matter which other colliders are new.
bool kn_has_steady_sweeps(const kn_world *world);

/// Records where the entity's sweep starts. False if a load would give the same start without the record.
bool kn_save_sweep_start(kn_world *world, kn_entity entity, bool has_steady_sweeps,
                         kn_saved_sweep_start *saved);

/// Whether the record's entity has a collider that can be in the record's phase.
bool kn_sweep_start_fits(kn_world *world, const kn_saved_sweep_start *saved);

/// Each record must pass kn_sweep_start_fits, and kn_reserve_previous_poses must have made room.
void kn_restore_sweep_starts(kn_world *world, const kn_saved_sweep_start *all, uint32_t count);

/// A pair that has entered, and is going on or is waiting for its exit.
typedef struct kn_saved_pair {
    int64_t ids[2];
    uint64_t entered_groups[2];
    uint64_t users[2];     ///< Only for an exit.
    int32_t reason;        ///< Only for an exit.
    kn_entity entities[2]; ///< Not in the file: those of the ids.
} kn_saved_pair;

typedef struct kn_saved_bump {
    kn_entity solid;
    kn_impact impact;
} kn_saved_bump;

typedef struct kn_saved_contacts {
    kn_saved_pair *overlaps, *exits;
    kn_saved_bump *bumps; ///< That moves between steps have left waiting.
    uint32_t overlap_count, exit_count, bump_count;
} kn_saved_contacts;

/// The room that saving needs, with null arrays.
kn_saved_contacts kn_count_contacts(const kn_world *world);

/// Fills the arrays, the pairs in order of their ids, and sets the counts.
void kn_save_contacts(kn_world *world, kn_saved_contacts *contacts);

/// Makes sure that they can be restored.
bool kn_reserve_contacts(kn_world *world, const kn_saved_contacts *contacts);

/// Call it once the replaced entities are freed. The contacts of transient entities stay.
void kn_restore_contacts(kn_world *world, const kn_saved_contacts *contacts);

#endif
