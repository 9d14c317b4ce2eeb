// Transactions: creating many entities atomically. A rollback calls no listener, and gives their ids back.
#ifndef KN_WORLD_TRANSACTION_H
#define KN_WORLD_TRANSACTION_H

#include <kaname/base.h>

/// Freeing is deferred until a transaction ends, as in a handler. Only the entities that it creates may be
/// changed, or put below one another, and none of them may be destroyed. Transactions may be nested.
typedef struct kn_transaction {
    uint64_t first_serial;
    uint64_t zero_serial; ///< The serial of its id 0: the first, unless it is to replace the world.
    uint32_t first_made;
} kn_transaction;

/// Fails, with nothing to end, if the world is locked.
kn_status kn_transaction_begin(kn_world *world, const char *call, kn_transaction *transaction);

/// The first entity that the transaction has created, or null.
kn_entity kn_transaction_first(const kn_world *world, const kn_transaction *transaction);

/// Commits the transaction, or rolls it back.
void kn_transaction_end(kn_world *world, const kn_transaction *transaction, bool commits);

#endif
