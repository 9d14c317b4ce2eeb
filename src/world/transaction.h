// Making many entities as one act, which a failure undoes: no listener hears of them, and their ids are given
// back.
#ifndef KN_WORLD_TRANSACTION_H
#define KN_WORLD_TRANSACTION_H

#include <kaname/base.h>

/// Until it ends the world is held, as in a handler. Only what is made within it may be changed or given a
/// child that was made within it, and none of that may be destroyed. Builds may be nested.
typedef struct kn_transaction {
    uint64_t first_serial;
    uint32_t first_made;
} kn_transaction;

/// Reports a world that cannot be added to now; and then there is nothing to end.
kn_status kn_transaction_begin(kn_world *world, const char *call, kn_transaction *transaction);

/// The first entity that it has made, or null.
kn_entity kn_transaction_first(const kn_world *world, const kn_transaction *transaction);
void kn_transaction_end(kn_world *world, const kn_transaction *transaction, bool keeps);

#endif
