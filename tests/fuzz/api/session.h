// One input of fuzz_api: a world, and what is known of it.
#ifndef KN_FUZZ_API_SESSION_H
#define KN_FUZZ_API_SESSION_H

#include "../harness.h"
#include "examples.h"

enum {
    POOL_SIZE = 32,
    MOST_ENTITIES = 96,
    LEDGER_IDS = 128
};

/// The latest handles of one type, whether they still live or not.
typedef struct pool {
    const char *type;
    int64_t handles[POOL_SIZE];
    int count;
} pool;

/// Enters less exits, by the two ids. It leaves out the negative ids of those that have survived a load.
typedef struct ledger {
    int8_t open[LEDGER_IDS][LEDGER_IDS];
} ledger;

typedef struct session {
    const uint8_t *input, *end;
    stage stage;
    pool pools[7];
    ledger ledger;

    size_t live_bytes;
    int allocations_to_failure; ///< If above 0, it counts down, and the last fails.
    bool has_refused_memory;

    int depth;        ///< Of calls within handlers and loops.
    int handlers;     ///< That are running, hooks included.
    int reports;      ///< Of the innermost call.
    int queued_loads; ///< So far.
    bool is_muted, may_call_in_release, is_in_round_trip;
} session;

/// 0 once the input has ended, which always makes the mildest choice.
static inline uint8_t take(session *s) {
    return s->input < s->end ? *s->input++ : 0;
}

// arguments.c

void fill_pools(session *s);
void remember(session *s, const char *type, int64_t handle);
kn_entity pick_entity(session *s);

/// Changes good arguments, but never so that a count is larger than its array and within its limit.
void vary_arguments(session *s, call *it);

// promises.c

void check_tree(kn_world *world);

/// After each step.
void enter_in_ledger(session *s);

/// What the ledger should be after a save and a load.
ledger ledger_without_transients(const session *s);

/// A handler for the late update of a step in which no other runs.
void check_hits(kn_world *world, const kn_event *event, void *context);

/// It ends every pair.
void check_that_all_exit(session *s);

bool are_same_files(const kn_saved_scene *a, const kn_saved_scene *b);

#endif
