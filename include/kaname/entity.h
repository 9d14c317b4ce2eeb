// Entities: their life, identity and place in the tree.
#ifndef KN_ENTITY_H
#define KN_ENTITY_H

#include "maths.h"

#define KN_MAX_ENTITIES 16777215 ///< In one world at one time.
#define KN_MAX_NAME_LENGTH 4095  ///< In bytes, without the final zero.

/// Vectors here are arrays so that a 2D game can give two numbers and a 3D game three.
typedef struct kn_entity_def {
    const char *name; ///< UTF-8, copied. Null or "" means "Entity_<id>".
    kn_entity parent; ///< The entity becomes its last child. Null makes a root.
    uint64_t user;    ///< A number of your own, which is saved. For a pointer, use `context`.
    float position[3];
    float size[3];   ///< Of the box; not negative.
    float anchor[3]; ///< Where in the box the position lies: 0 is the top left, 0.5 the middle.
    bool disabled;
    bool hidden;
    bool collision_layer;
    bool paused;
    void *context; ///< See kn_entity_set_context.
} kn_entity_def;

/// Makes an entity; a null `def` means the defaults. Returns null on failure.
KN_API kn_entity kn_entity_create(kn_world *world, const kn_entity_def *def);

/// Destroys the entity and everything below it; does nothing if it is dead already. It leaves its parent's
/// children and all collisions at once. Inside a handler it stays readable until the step (or the emit)
/// ends. Then, or at once outside a handler, it hears KN_EVENT_DESTROY, before those that died with it, and
/// is freed. Until then its transform, velocity and user value can still be set, and it can emit; other
/// changes give KN_ERROR_STALE.
KN_API void kn_entity_destroy(kn_world *world, kn_entity entity);

/// Copies the entity and everything below it, with their components but not their listeners, as the last
/// child of `parent`, or as a root. Local values stay. References within the subtree lead to the copies.
/// Returns null on failure: KN_ERROR_MISSING for a component whose type has a release hook but no copy hook.
KN_API kn_entity kn_entity_clone(kn_world *world, kn_entity entity, kn_entity parent);

/// A clone that is enabled and at `position`, of a prototype that is kept disabled.
KN_API kn_entity kn_entity_spawn2(kn_world *world, kn_entity prototype, kn_entity parent, kn_vec2 position);
KN_API kn_entity kn_entity_spawn3(kn_world *world, kn_entity prototype, kn_entity parent, kn_vec3 position);

/// Puts `fresh` in the place of `old` among its siblings, and destroys `old`: for changing the level. Those
/// of `kept` that are below `old` go on, with their world poses, under the entity of `fresh` that has their
/// parent's path, or else under `fresh`. KN_ERROR_CYCLE if either of the two is within the other, and
/// KN_ERROR_LIMIT for a count above KN_MAX_ENTITIES.
KN_API kn_status kn_entity_replace(kn_world *world, kn_entity old, kn_entity fresh, const kn_entity *kept,
                                   int32_t kept_count);

/// False for null, and from the moment that the entity is destroyed, even while it is still readable.
KN_API bool kn_entity_is_alive(kn_world *world, kn_entity entity);

/// How many entities are alive.
KN_API int32_t kn_world_entity_count(kn_world *world);

// Identity

/// Ids count from 0 in order of creation, and are not reused until the world is reset. -1 if stale.
KN_API int64_t kn_entity_id(kn_world *world, kn_entity entity);

/// The name, which lasts until the entity is renamed or freed. "" if stale, or if memory runs out while
/// a default name is being made.
KN_API const char *kn_entity_name(kn_world *world, kn_entity entity);

/// Copies `name`, which must be UTF-8 and need not be unique. Null or "" brings back the default.
/// KN_ERROR_LIMIT if it is longer than KN_MAX_NAME_LENGTH.
KN_API kn_status kn_entity_set_name(kn_world *world, kn_entity entity, const char *name);

/// 0 if stale.
KN_API uint64_t kn_entity_user(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_user(kn_world *world, kn_entity entity, uint64_t user);

/// The entity's context pointer; null if it has none, or the handle is stale.
KN_API void *kn_entity_context(kn_world *world, kn_entity entity);

/// Attaches a pointer of your own, which the world never follows or frees. Clones and snapshots copy it. It
/// is never saved, so a loaded entity's is null.
KN_API kn_status kn_entity_set_context(kn_world *world, kn_entity entity, void *context);

/// The living entity with this id, or null.
KN_API kn_entity kn_world_find_id(kn_world *world, int64_t id);

/// The living entity with this name, anywhere in the tree, or null. Among several, the lowest id.
KN_API kn_entity kn_world_find_name(kn_world *world, const char *name);

/// The first child of `parent` with this name, or null. A null parent searches the roots.
KN_API kn_entity kn_entity_find_child(kn_world *world, kn_entity parent, const char *name);

/// Follows names separated by '/', such as "level/player/sword", down from `from`, or from the roots if it
/// is null. Each name takes the first child that has it. Null if the path leads nowhere.
KN_API kn_entity kn_entity_find_path(kn_world *world, kn_entity from, const char *path);

// The tree. These getters return null where there is no such entity, and for a stale handle.

KN_API kn_entity kn_entity_parent(kn_world *world, kn_entity entity);

/// The roots count as the children of the null entity.
KN_API kn_entity kn_entity_first_child(kn_world *world, kn_entity parent);
KN_API kn_entity kn_entity_last_child(kn_world *world, kn_entity parent);
KN_API kn_entity kn_entity_next_sibling(kn_world *world, kn_entity entity);
KN_API kn_entity kn_entity_previous_sibling(kn_world *world, kn_entity entity);

/// Counts by walking the children. 0 if stale.
KN_API int32_t kn_entity_child_count(kn_world *world, kn_entity parent);

/// Walks what is below `root`, a parent before its children; a null root walks the whole world. Destroying
/// or reparenting `current` loses the way, so collect such entities and change them afterwards.
///
///     for (kn_entity e = kn_entity_walk(world, root, root); e.bits; e = kn_entity_walk(world, root, e))
KN_API kn_entity kn_entity_walk(kn_world *world, kn_entity root, kn_entity current);

/// Makes `entity` the last child of `parent`, or the last root if that is null. Its local values stay, so
/// it may jump; see kn_entity_set_parent_keep_pose. KN_ERROR_CYCLE if `parent` is in its subtree.
KN_API kn_status kn_entity_set_parent(kn_world *world, kn_entity entity, kn_entity parent);

/// Moves `entity` in front of `sibling`, which must have the same parent; a null sibling puts it last.
KN_API kn_status kn_entity_place_before(kn_world *world, kn_entity entity, kn_entity sibling);

// Switches. Each getter gives false if stale.

/// A disabled entity and everything below it are not drawn, and neither collide, move by velocity, nor
/// hear updates.
KN_API kn_status kn_entity_set_enabled(kn_world *world, kn_entity entity, bool enabled);

/// The entity's own switch, whatever its ancestors' are.
KN_API bool kn_entity_is_enabled(kn_world *world, kn_entity entity);

/// Whether it is alive and enabled, and all its ancestors are too.
KN_API bool kn_entity_is_active(kn_world *world, kn_entity entity);

/// A hidden entity and everything below it are not drawn, but still collide and move. The getter gives the
/// entity's own switch; see kn_entity_is_visible.
KN_API kn_status kn_entity_set_hidden(kn_world *world, kn_entity entity, bool hidden);
KN_API bool kn_entity_is_hidden(kn_world *world, kn_entity entity);

/// A paused entity and everything below it are drawn and can be run into, but have no velocity, tweens,
/// timers, clips, particles, updates or pointer events. A pair whose sides are both paused goes on in
/// silence, and none begins.
KN_API kn_status kn_entity_set_paused(kn_world *world, kn_entity entity, bool paused);

/// The entity's own switch, whatever its ancestors' are.
KN_API bool kn_entity_is_paused(kn_world *world, kn_entity entity);

/// How fast time passes for all of those: from 0 to 1,000,000, and at first 1. It multiplies down the tree.
/// The getter gives 1 if stale.
KN_API float kn_entity_time_scale(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_time_scale(kn_world *world, kn_entity entity, float scale);

/// Colliders below a collision layer meet only each other. The nearest such ancestor counts, never the
/// entity itself; colliders that have none share the world's layer.
KN_API kn_status kn_entity_set_collision_layer(kn_world *world, kn_entity entity, bool is_layer);
KN_API bool kn_entity_is_collision_layer(kn_world *world, kn_entity entity);

#endif
