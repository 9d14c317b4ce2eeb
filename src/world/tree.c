#include "world/tree.h"

#include "math/inline.h"

// Linking is branchless: its branches would be unpredictable, and each would wait for a cache miss.

static inline uint32_t either(uint32_t chosen, uint32_t otherwise) {
    return chosen | (otherwise & (0U - !chosen));
}

static inline uint32_t *link_to(kn_node *nodes, bool is_first, uint32_t parent, uint32_t previous) {
    uint32_t *links[] = { &nodes[previous].next, &nodes[parent].first_child };
    return links[is_first];
}

// A `sibling` of 0 puts the entity last.
static inline void link_before(kn_world *world, uint32_t slot, uint32_t parent, uint32_t sibling) {
    kn_node *nodes = world->entities.nodes.items;
    uint32_t first = nodes[parent].first_child;
    nodes[slot].parent = parent;
    nodes[slot].next = sibling;
    nodes[slot].previous = slot;
    kn_node *after = &nodes[either(sibling, either(first, slot))];
    uint32_t previous = after->previous;
    after->previous = slot;
    nodes[slot].previous = previous;
    *link_to(nodes, sibling == first, parent, previous) = slot;
}

void kn_tree_unlink(kn_world *world, uint32_t slot) {
    kn_node *nodes = world->entities.nodes.items, *node = &nodes[slot];
    uint32_t first = nodes[node->parent].first_child;
    nodes[either(node->next, first)].previous = node->previous;
    *link_to(nodes, slot == first, node->parent, node->previous) = node->next;
    node->next = node->previous = 0;
}

enum {
    STATE_CHANGED = 1,
    PACE_CHANGED = 2,
    TRANSIENCE_CHANGED = 4
};

// Recomputes what one node inherits from its parent, and returns what has changed.
static inline int inherit(kn_world *world, uint32_t slot) {
    kn_node *node = kn_node_at(world, slot);
    const kn_node *parent = kn_node_at(world, node->parent);
    uint32_t layer = parent->flags & KN_NODE_LAYER ? node->parent : parent->layer;
    uint32_t flags = node->flags & ~(uint32_t)(KN_NODE_INACTIVE | KN_NODE_HALTED | KN_NODE_UNSAVED);
    if (flags & KN_NODE_DISABLED || parent->flags & KN_NODE_INACTIVE) flags |= KN_NODE_INACTIVE;
    if (flags & KN_NODE_PAUSED || parent->flags & KN_NODE_HALTED) flags |= KN_NODE_HALTED;
    if (flags & KN_NODE_TRANSIENT || parent->flags & KN_NODE_UNSAVED) flags |= KN_NODE_UNSAVED;
    kn_pace *paces = world->entities.paces.items;
    float rate = kn_min(paces[slot].own * paces[node->parent].rate, KN_MAX_TIME_SCALE);

    uint32_t flipped = flags ^ node->flags;
    int changes = (layer != node->layer || flipped & ~(uint32_t)KN_NODE_UNSAVED ? STATE_CHANGED : 0) |
                  (flipped & KN_NODE_UNSAVED ? TRANSIENCE_CHANGED : 0) |
                  (rate != paces[slot].rate ? PACE_CHANGED : 0);
    node->layer = layer;
    node->flags = flags;
    paces[slot].rate = rate;
    return changes;
}

static void inherit_down(kn_world *world, uint32_t root) {
    for (uint32_t slot = root; slot;) {
        int changes = inherit(world, slot);
        if (changes & TRANSIENCE_CHANGED) kn_stores_repartition(world, slot);
        if (changes & STATE_CHANGED) kn_stores_tell_owners_changed(world, &slot, 1);
        slot = changes ? kn_tree_walk(world, root, slot) : kn_tree_skip(world, root, slot);
    }
}

void kn_tree_add(kn_world *world, uint32_t slot, uint32_t parent, uint32_t flags) {
    *kn_node_at(world, slot) = (kn_node){ .flags = flags };
    link_before(world, slot, parent, 0);
    inherit(world, slot);
}

bool kn_tree_is_within(const kn_world *world, uint32_t slot, uint32_t root) {
    // A leaf needs no climb, which keeps the creation of a long chain linear.
    if (!kn_node_at(world, root)->first_child) return slot == root;
    while (slot && slot != root)
        slot = kn_node_at(world, slot)->parent;
    return slot == root;
}

kn_status kn_tree_check_move(kn_world *world, const char *call, kn_entity entity, kn_entity parent) {
    kn_status status = kn_require_alive(world, call, entity);
    if (status == KN_OK) status = kn_require_parent(world, call, parent);
    if (status != KN_OK || !kn_tree_is_within(world, kn_slot_in(parent), kn_slot_in(entity))) return status;
    return kn_fail(world, KN_ERROR_CYCLE, call,
                   "the new parent is the entity itself or lies below it; move that one out first");
}

static bool passes_on_the_same(const kn_world *world, uint32_t a, uint32_t b) {
    const kn_node *first = kn_node_at(world, a), *second = kn_node_at(world, b);
    const kn_pace *paces = world->entities.paces.items;
    return first->flags == second->flags && !(first->flags & KN_NODE_LAYER) &&
           first->layer == second->layer &&
           (!world->entities.has_time_scales || paces[a].rate == paces[b].rate);
}

void kn_tree_move(kn_world *world, uint32_t slot, uint32_t parent) {
    uint32_t old_parent = kn_node_at(world, slot)->parent;
    kn_tree_unlink(world, slot);
    link_before(world, slot, parent, 0);
    if (!passes_on_the_same(world, parent, old_parent)) inherit_down(world, slot);
}

kn_status kn_entity_place_before(kn_world *world, kn_entity entity, kn_entity sibling) {
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status == KN_OK && sibling.bits) status = kn_require_alive(world, __func__, sibling);
    if (status != KN_OK || sibling.bits == entity.bits) return status;

    uint32_t slot = kn_slot_in(entity), parent = kn_node_at(world, slot)->parent;
    if (sibling.bits && kn_node_at(world, kn_slot_in(sibling))->parent != parent) {
        return kn_fail(world, KN_ERROR_ARGUMENT, __func__,
                       "the two have different parents; call kn_entity_set_parent first");
    }
    kn_tree_unlink(world, slot);
    link_before(world, slot, parent, kn_slot_in(sibling));
    return KN_OK;
}

// Navigation

static bool can_have_children(const kn_world *world, kn_entity parent) {
    return world && (!parent.bits || kn_slot_of(world, parent));
}

kn_entity kn_entity_parent(kn_world *world, kn_entity entity) {
    uint32_t slot = kn_slot_of(world, entity);
    return slot ? kn_entity_at(world, kn_node_at(world, slot)->parent) : kn_entity_null;
}

kn_entity kn_entity_first_child(kn_world *world, kn_entity parent) {
    if (!can_have_children(world, parent)) return kn_entity_null;
    return kn_entity_at(world, kn_node_at(world, kn_slot_in(parent))->first_child);
}

kn_entity kn_entity_last_child(kn_world *world, kn_entity parent) {
    kn_entity first = kn_entity_first_child(world, parent);
    return first.bits ? kn_entity_at(world, kn_node_at(world, kn_slot_in(first))->previous) : kn_entity_null;
}

kn_entity kn_entity_next_sibling(kn_world *world, kn_entity entity) {
    uint32_t slot = kn_slot_of(world, entity);
    return slot ? kn_entity_at(world, kn_node_at(world, slot)->next) : kn_entity_null;
}

kn_entity kn_entity_previous_sibling(kn_world *world, kn_entity entity) {
    uint32_t slot = kn_slot_of(world, entity);
    if (!slot) return kn_entity_null;
    const kn_node *node = kn_node_at(world, slot);
    return kn_entity_at(world, kn_node_at(world, node->parent)->first_child == slot ? 0 : node->previous);
}

int32_t kn_entity_child_count(kn_world *world, kn_entity parent) {
    int32_t count = 0;
    for (uint32_t slot = kn_slot_in(kn_entity_first_child(world, parent)); slot;
         slot = kn_node_at(world, slot)->next)
        count++;
    return count;
}

kn_entity kn_entity_walk(kn_world *world, kn_entity root, kn_entity current) {
    if (!can_have_children(world, root) || !can_have_children(world, current)) return kn_entity_null;
    return kn_entity_at(world, kn_tree_walk(world, kn_slot_in(root), kn_slot_in(current)));
}

// Flags

static bool has_flag(const kn_world *world, kn_entity entity, uint32_t flag, bool is_set) {
    uint32_t slot = kn_slot_of(world, entity);
    return slot && ((kn_node_at(world, slot)->flags & flag) != 0) == is_set;
}

static kn_status set_flag(kn_world *world, const char *call, kn_entity entity, uint32_t flag, bool is_set) {
    kn_status status = kn_require_alive(world, call, entity);
    if (status != KN_OK) return status;
    kn_node *node = kn_node_at(world, kn_slot_in(entity));
    node->flags = is_set ? node->flags | flag : node->flags & ~flag;
    return KN_OK;
}

kn_status kn_entity_set_enabled(kn_world *world, kn_entity entity, bool enabled) {
    kn_status status = set_flag(world, __func__, entity, KN_NODE_DISABLED, !enabled);
    if (status == KN_OK) inherit_down(world, kn_slot_in(entity));
    return status;
}

bool kn_entity_is_enabled(kn_world *world, kn_entity entity) {
    return has_flag(world, entity, KN_NODE_DISABLED, false);
}

bool kn_entity_is_active(kn_world *world, kn_entity entity) {
    return has_flag(world, entity, KN_NODE_INACTIVE, false);
}

kn_status kn_entity_set_hidden(kn_world *world, kn_entity entity, bool hidden) {
    return set_flag(world, __func__, entity, KN_NODE_HIDDEN, hidden);
}

bool kn_entity_is_hidden(kn_world *world, kn_entity entity) {
    return has_flag(world, entity, KN_NODE_HIDDEN, true);
}

kn_status kn_entity_set_paused(kn_world *world, kn_entity entity, bool paused) {
    kn_status status = set_flag(world, __func__, entity, KN_NODE_PAUSED, paused);
    if (status == KN_OK) inherit_down(world, kn_slot_in(entity));
    return status;
}

bool kn_entity_is_paused(kn_world *world, kn_entity entity) {
    return has_flag(world, entity, KN_NODE_PAUSED, true);
}

kn_status kn_entity_set_transient(kn_world *world, kn_entity entity, bool transient) {
    kn_status status = set_flag(world, __func__, entity, KN_NODE_TRANSIENT, transient);
    if (status == KN_OK) inherit_down(world, kn_slot_in(entity));
    return status;
}

bool kn_entity_is_transient(kn_world *world, kn_entity entity) {
    return has_flag(world, entity, KN_NODE_TRANSIENT, true);
}

kn_status kn_entity_set_time_scale(kn_world *world, kn_entity entity, float scale) {
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status != KN_OK) return status;
    if (!(scale >= 0 && scale <= KN_MAX_TIME_SCALE))
        return kn_fail(world, KN_ERROR_ARGUMENT, __func__, "the time scale must be from 0 to 1,000,000");
    world->entities.paces.items[kn_slot_in(entity)].own = scale;
    world->entities.has_time_scales |= scale != 1;
    inherit_down(world, kn_slot_in(entity));
    return KN_OK;
}

float kn_entity_time_scale(kn_world *world, kn_entity entity) {
    return world ? world->entities.paces.items[kn_slot_of(world, entity)].own : 1;
}

kn_status kn_entity_set_collision_layer(kn_world *world, kn_entity entity, bool is_layer) {
    kn_status status = set_flag(world, __func__, entity, KN_NODE_LAYER, is_layer);
    if (status != KN_OK) return status;
    for (uint32_t child = kn_node_at(world, kn_slot_in(entity))->first_child; child;
         child = kn_node_at(world, child)->next) {
        inherit_down(world, child);
    }
    return KN_OK;
}

bool kn_entity_is_collision_layer(kn_world *world, kn_entity entity) {
    return has_flag(world, entity, KN_NODE_LAYER, true);
}
