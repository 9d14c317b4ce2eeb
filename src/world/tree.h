// The links between entities, and the state that children inherit.
#ifndef KN_WORLD_TREE_H
#define KN_WORLD_TREE_H

#include "world/world.h"

/// The slot that follows the subtree of `slot` in a walk of `root`, or 0 at the end.
static inline uint32_t kn_tree_skip(const kn_world *world, uint32_t root, uint32_t slot) {
    for (; slot && slot != root; slot = kn_node_at(world, slot)->parent) {
        if (kn_node_at(world, slot)->next) return kn_node_at(world, slot)->next;
    }
    return 0;
}

/// The slot after `slot` in a walk of `root`, parents first, or 0 at the end.
static inline uint32_t kn_tree_walk(const kn_world *world, uint32_t root, uint32_t slot) {
    uint32_t child = kn_node_at(world, slot)->first_child;
    return child ? child : kn_tree_skip(world, root, slot);
}

void kn_tree_add(kn_world *world, uint32_t slot, uint32_t parent, uint32_t flags);

/// Unlinks the entity from its siblings. It keeps its `parent`, so that its world pose can be read.
void kn_tree_unlink(kn_world *world, uint32_t slot);

/// Whether `slot` is `root`, or lies below it.
bool kn_tree_is_within(const kn_world *world, uint32_t slot, uint32_t root);

/// Reports why `entity` cannot become a child of `parent`.
kn_status kn_tree_check_move(kn_world *world, const char *call, kn_entity entity, kn_entity parent);

/// Makes the entity the last child of `parent`. The caller updates the transform.
void kn_tree_move(kn_world *world, uint32_t slot, uint32_t parent);

#endif
