// Entities: their lifetime, identity and place in the tree.
#ifndef KN_ENTITY_H
#define KN_ENTITY_H

#include "maths.h"

#define KN_MAX_ENTITIES 16777215 ///< In one world at one time.
#define KN_MAX_NAME_LENGTH 4095  ///< In bytes, without the terminating zero.

/// The settings of a new entity. Vectors are arrays, so a 2D game can give two numbers and a 3D game three.
typedef struct kn_entity_def {
    const char *name; ///< UTF-8, copied. Null or "" gives the default name, "Entity_<id>".
    kn_entity parent; ///< The entity becomes the parent's last child. Null makes a root.
    uint64_t user;    ///< A number of your own, which is saved. For a pointer, use `context`.
    float position[3];
    float size[3];        ///< The size of the entity's box; not negative.
    float anchor[3];      ///< Where in the box the position lies: 0 is the top left, 0.5 the middle.
    bool disabled;        ///< See kn_entity_set_enabled.
    bool hidden;          ///< See kn_entity_set_hidden.
    bool collision_layer; ///< See kn_entity_set_collision_layer.
    bool paused;          ///< See kn_entity_set_paused.
    void *context;        ///< See kn_entity_set_context.
    bool transient;       ///< See kn_entity_set_transient.
} kn_entity_def;

/// Creates an entity; a null `def` means the defaults. Returns null on failure: KN_ERROR_LIMIT past
/// KN_MAX_ENTITIES or KN_MAX_NAME_LENGTH.
KN_API kn_entity kn_entity_create(kn_world *world, const kn_entity_def *def);

/// Destroys the entity and its subtree; does nothing if the entity is already destroyed. The entity leaves
/// its parent's children and all collision pairs at once.
///
/// Outside a handler it is freed at once. Inside one, freeing is deferred to the end of the outermost step,
/// pointer call or emit. Until then the entity can be read and can emit, and its transform, velocity, user
/// value and context can be set; other changes give KN_ERROR_STALE. KN_EVENT_DESTROY comes just before the
/// freeing, to a parent before its children.
KN_API void kn_entity_destroy(kn_world *world, kn_entity entity);

/// Copies the entity and its subtree, with their components but not their listeners. The copy becomes the
/// last child of `parent`, or a root if that is null, and has the same local transform. References within the
/// subtree are remapped to the copies. Returns null on failure: KN_ERROR_MISSING for a component whose type
/// has a release hook but no copy hook.
KN_API kn_entity kn_entity_clone(kn_world *world, kn_entity entity, kn_entity parent);

/// Clones `prototype`, which is usually kept disabled, then enables the clone and teleports it to the local
/// `position`. Returns null on failure: KN_ERROR_MISSING for a component whose type has a release hook but no
/// copy hook.
KN_API kn_entity kn_entity_spawn2(kn_world *world, kn_entity prototype, kn_entity parent, kn_vec2 position);
KN_API kn_entity kn_entity_spawn3(kn_world *world, kn_entity prototype, kn_entity parent, kn_vec3 position);

/// Swaps one level for another: puts `fresh` in the place of `old` among its siblings, and destroys `old`.
/// Each entity of `kept` that is below `old` survives with its world pose. Its new parent is the entity that
/// has its old parent's path below `fresh`, or else `fresh`. KN_ERROR_CYCLE if one of the two levels is
/// within the other; KN_ERROR_LIMIT for a count above KN_MAX_ENTITIES.
KN_API kn_status kn_entity_replace(kn_world *world, kn_entity old, kn_entity fresh, const kn_entity *kept,
                                   int32_t kept_count);

/// Whether the entity exists. False for null, and from the moment of kn_entity_destroy, even while the entity
/// is still readable.
KN_API bool kn_entity_is_alive(kn_world *world, kn_entity entity);

/// The number of living entities.
KN_API int32_t kn_world_entity_count(kn_world *world);

// Identity

/// The entity's id; -1 if the handle is stale. Ids count from 0 in order of creation, and are not reused
/// until a reset or a load. An entity that survives a load gets an id below -1, which keeps its order of
/// creation.
KN_API int64_t kn_entity_id(kn_world *world, kn_entity entity);

/// The entity's name. The string lasts until the entity is renamed or freed. "" if the handle is stale, or if
/// memory runs out while a default name is being made.
KN_API const char *kn_entity_name(kn_world *world, kn_entity entity);

/// Renames the entity. `name` is copied, must be UTF-8, and need not be unique. Null or "" restores the
/// default name. KN_ERROR_LIMIT past KN_MAX_NAME_LENGTH.
KN_API kn_status kn_entity_set_name(kn_world *world, kn_entity entity, const char *name);

/// The entity's user value; 0 if the handle is stale.
KN_API uint64_t kn_entity_user(kn_world *world, kn_entity entity);

/// Sets the user value: a number of your own, which clones, snapshots and saves keep, and which exit events
/// report after the entity is gone. A saved pointer would dangle, so use kn_entity_set_context for those.
KN_API kn_status kn_entity_set_user(kn_world *world, kn_entity entity, uint64_t user);

/// The entity's context pointer; null if it has none, or the handle is stale.
KN_API void *kn_entity_context(kn_world *world, kn_entity entity);

/// Attaches a pointer of your own, which the world never follows or frees. Clones and snapshots copy it. It
/// is never saved, so a loaded entity's is null.
KN_API kn_status kn_entity_set_context(kn_world *world, kn_entity entity, void *context);

/// The living entity with this id, or null.
KN_API kn_entity kn_world_find_id(kn_world *world, int64_t id);

/// The living entity with this name, anywhere in the tree, or null. If several have it, the lowest id wins.
KN_API kn_entity kn_world_find_name(kn_world *world, const char *name);

/// The first child of `parent` with this name, or null. A null parent searches the roots.
KN_API kn_entity kn_entity_find_child(kn_world *world, kn_entity parent, const char *name);

/// The entity at a path of names separated by '/', such as "level/player/sword", or null. The path starts
/// below `from`, or at the roots if that is null. Each name selects the first child that has it.
KN_API kn_entity kn_entity_find_path(kn_world *world, kn_entity from, const char *path);

// The tree

/// The entity's parent; null for a root or a stale handle.
KN_API kn_entity kn_entity_parent(kn_world *world, kn_entity entity);

/// The first or last child of `parent`; null if it has none, or is stale. The roots count as the children of
/// the null entity.
KN_API kn_entity kn_entity_first_child(kn_world *world, kn_entity parent);
KN_API kn_entity kn_entity_last_child(kn_world *world, kn_entity parent);

/// The sibling after or before the entity; null if there is none, or the handle is stale.
KN_API kn_entity kn_entity_next_sibling(kn_world *world, kn_entity entity);
KN_API kn_entity kn_entity_previous_sibling(kn_world *world, kn_entity entity);

/// The number of children of `parent`, or of roots if it is null; 0 if it is stale. It takes linear time.
KN_API int32_t kn_entity_child_count(kn_world *world, kn_entity parent);

/// The entity after `current` in a depth-first walk of the descendants of `root`, parents first; null at the
/// end. A null root walks the whole world. Destroying or reparenting `current` breaks the walk, so collect
/// such entities and change them afterwards.
///
///     for (kn_entity e = kn_entity_walk(world, root, root); e.bits; e = kn_entity_walk(world, root, e))
KN_API kn_entity kn_entity_walk(kn_world *world, kn_entity root, kn_entity current);

/// Makes `entity` the last child of `parent`, or the last root if that is null. Its local transform stays, so
/// it may jump; see kn_entity_set_parent_keep_pose. KN_ERROR_CYCLE if `parent` is in the entity's subtree.
KN_API kn_status kn_entity_set_parent(kn_world *world, kn_entity entity, kn_entity parent);

/// Moves `entity` to just before `sibling`, which must have the same parent; a null sibling puts it last.
KN_API kn_status kn_entity_place_before(kn_world *world, kn_entity entity, kn_entity sibling);

// Flags

/// Enables or disables the entity. A disabled entity and its subtree are not drawn, do not collide or move by
/// velocity, and get no update events.
KN_API kn_status kn_entity_set_enabled(kn_world *world, kn_entity entity, bool enabled);

/// The entity's own enabled flag, whatever its ancestors' are; false if the handle is stale.
KN_API bool kn_entity_is_enabled(kn_world *world, kn_entity entity);

/// Whether the entity is alive, and it and all its ancestors are enabled.
KN_API bool kn_entity_is_active(kn_world *world, kn_entity entity);

/// Hides or shows the entity. A hidden entity and its subtree are not drawn, but still collide and move.
KN_API kn_status kn_entity_set_hidden(kn_world *world, kn_entity entity, bool hidden);

/// The entity's own hidden flag; false if the handle is stale. kn_entity_is_visible includes the ancestors.
KN_API bool kn_entity_is_hidden(kn_world *world, kn_entity entity);

/// Pauses or resumes the entity. A paused entity and its subtree are drawn and can be collided with, but
/// their velocities, tweens, timers, clips and particles stop, and they get no update or pointer events. A
/// pair of two paused colliders persists without events, and no such pair begins.
KN_API kn_status kn_entity_set_paused(kn_world *world, kn_entity entity, bool paused);

/// The entity's own paused flag, whatever its ancestors' are; false if the handle is stale.
KN_API bool kn_entity_is_paused(kn_world *world, kn_entity entity);

/// Leaves the entity and its subtree out of saves, as for a menu or an effect; a saved reference to them
/// becomes null. They survive a load with their handles, components, tweens, tags and listeners, and get
/// negative ids. If the load replaces the entity's parent, the entity moves to the loaded entity with the
/// same id and name, or else becomes a root with its world pose.
///
/// Changing whether an entity is saved, here or by reparenting, invalidates pointers to its types of
/// component as adding one does.
KN_API kn_status kn_entity_set_transient(kn_world *world, kn_entity entity, bool transient);

/// The entity's own transient flag, whatever its ancestors' are; false if the handle is stale.
KN_API bool kn_entity_is_transient(kn_world *world, kn_entity entity);

/// The entity's own time scale, which starts at 1; 1 if the handle is stale.
KN_API float kn_entity_time_scale(kn_world *world, kn_entity entity);

/// Scales dt for the subtree's velocities, tweens, timers, clips, particles and update events. `scale` is
/// from 0 to 1,000,000. Scales multiply down the tree.
KN_API kn_status kn_entity_set_time_scale(kn_world *world, kn_entity entity, float scale);

/// Makes the entity a collision layer, or an ordinary entity. Colliders below a layer meet only each other. A
/// collider belongs to its nearest such ancestor, never to itself; with none, it is in the world's layer.
KN_API kn_status kn_entity_set_collision_layer(kn_world *world, kn_entity entity, bool is_layer);

/// Whether the entity is a collision layer; false if the handle is stale.
KN_API bool kn_entity_is_collision_layer(kn_world *world, kn_entity entity);

#endif
