// The collision module's interface to the rest of the core.
#ifndef KN_COLLISION_COLLISION_H
#define KN_COLLISION_COLLISION_H

#include "world/snapshot.h"
#include "world/world.h"

#include <kaname/collider.h>

/// `simd` must be available, and not KN_SIMD_BEST.
bool kn_collision_init(kn_world *world, kn_simd simd);

/// Clears the pairs and events that remain after every collider has been removed.
void kn_collision_reset(kn_world *world);
void kn_collision_release(kn_world *world);
void kn_snapshot_collision(kn_snapshot_stream *stream);

/// kn_collider_add, with errors reported under the name `call`.
kn_status kn_add_collider(kn_world *world, const char *call, kn_entity entity, const kn_collider_def *def);

/// The store of movers.
const kn_store *kn_movers_of(const kn_world *world);

/// Moves and slides a mover by an offset in its parent's space. Without a usable collider it is not blocked.
kn_status kn_mover_advance(kn_world *world, const char *call, uint32_t slot, kn_vec3 offset);

/// Lets floors carry their riders and solids push movers, and fits movers whose shapes have changed.
kn_status kn_movers_resolve(kn_world *world, const char *call);

/// Calls kn_movers_resolve, then separates the soft crowd and ends the movers' step.
kn_status kn_movers_step(kn_world *world, const char *call, float dt);

/// Marks `root`'s subtree as teleported: it sweeps nothing and carries no rider to its new place.
void kn_colliders_teleported(kn_world *world, uint32_t root);

/// Starts, at their current poses, the sweeps of colliders that were enabled or cloned and not teleported.
void kn_start_waiting_sweeps(kn_world *world);

/// Whether the entity has a collider with `show` set.
bool kn_collider_is_shown(const kn_world *world, uint32_t slot);

/// Whether any shape of the entity's collider is solid or one-way.
bool kn_collider_may_block(const kn_world *world, uint32_t slot);

/// Iterates the pairs that have entered and not ended; `*cursor` starts at 0. False at the end.
bool kn_next_overlap(const kn_world *world, uint32_t *cursor, kn_entity pair[2]);

/// Finds the pairs that begin and end. After a failure, which is reported, the next call still finds them.
kn_status kn_collision_detect(kn_world *world, const char *call);

/// Delivers the events of a successful detection. Call between kn_defer_begin and kn_defer_end.
kn_status kn_collision_deliver(kn_world *world, const char *call, float dt);

/// kn_collider_set_tile, with errors reported under the name `call`.
kn_status kn_set_grid_tile(kn_world *world, const char *call, kn_entity entity, int32_t column, int32_t row,
                           uint32_t tile);

#endif
