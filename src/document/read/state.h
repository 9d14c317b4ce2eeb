// The "state" of a saved game: what belongs to no one entity, and is kept only by a load that replaces the
// world.
#ifndef KN_DOCUMENT_READ_STATE_H
#define KN_DOCUMENT_READ_STATE_H

#include "collision/saved.h"
#include "document/read/reader.h"

/// The order of one store's instances.
typedef struct kn_saved_order {
    kn_store *store;
    const uint32_t *slots;
    uint32_t count;
    const struct kn_saved_order *next;
} kn_saved_order;

/// The parsed state, which is kept in the arena until the old entities have been freed.
typedef struct kn_game_state {
    kn_saved_contacts contacts;
    const kn_saved_sweep_start *sweep_starts;
    uint32_t sweep_start_count;
    const kn_saved_order *orders;
    uint64_t random;
} kn_game_state;

/// The state's "next_id"; -1 if the file has no state, or this load has no use for it.
int64_t kn_read_next_id(kn_reader *reader, const kn_value *root);

/// Makes room for the ids of a file that has a state, once its entities are indexed.
void kn_start_ids(kn_reader *reader);

/// Reads the state once the entities are complete, and reserves all the memory that kn_replace_world needs.
void kn_read_state(kn_reader *reader, const kn_value *root);

/// Leaves the world with only the loaded and the transient entities, and in that state. If it fails the load,
/// it has changed nothing.
void kn_replace_world(kn_load *load, const kn_game_state *state);

#endif
