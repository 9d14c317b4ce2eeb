// Particles. An emitter spawns them within its entity's box, and draws them at the entity's place in the draw
// order. Particles are not entities, and do not collide.
#ifndef KN_EMITTER_H
#define KN_EMITTER_H

#include "look.h"

#define KN_MAX_PARTICLES 1048576 ///< The largest `capacity`. More gives KN_ERROR_LIMIT.

/// The definition of an emitter. Each particle takes a random value from each (min, max) range; a max below
/// the min means the min.
typedef struct kn_emitter_def {
    kn_asset image; ///< Null draws a round dot.
    kn_rect region; ///< The source rectangle, in pixels. Zero means the whole image.
    kn_asset mesh;  ///< Makes the emitter 3D: each particle is an instance of this mesh.
    kn_asset material;
    kn_blend blend;

    float rate;       ///< Particles a second.
    int32_t burst;    ///< Particles spawned together, in the first step after the emitter is added.
    int32_t capacity; ///< The most particles alive at once. 0 means 4,096.
    float life[2];    ///< (min, max), in seconds. Zero means 1.

    float speed[2];     ///< (min, max), in units a second.
    float direction[3]; ///< In the entity's space. Zero means all directions.
    float spread;       ///< The largest deviation from `direction`, in radians.
    float gravity[3];   ///< An acceleration; in world space, unless `local` is set.
    float drag;         ///< Linear damping: roughly the fraction of speed lost in a second.
    float spin[2];      ///< (min, max), in radians a second. Any spin randomises the starting angle.

    float size[2];     ///< Width at birth and at death. Zero for both means the image's or the mesh's.
    kn_color color[2]; ///< At birth and at death. Zero for both means white, fading out.

    bool local;    ///< Simulates in the entity's space, so particles move with it; otherwise in world space.
    bool destroys; ///< Destroys the entity when the rate is 0 and the last particle has died.
} kn_emitter_def;

/// Adds an emitter, which holds references to its assets; a null `def` means the defaults. It has its own
/// random generator, seeded by the entity's id, and never draws from the world's. KN_ERROR_EXISTS if the
/// entity has an emitter.
KN_API kn_status kn_emitter_add(kn_world *world, kn_entity entity, const kn_emitter_def *def);

/// Replaces the emitter's definition, and keeps its live particles. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_emitter_set(kn_world *world, kn_entity entity, const kn_emitter_def *def);

/// The emitter's definition; zeroed if the entity has none.
KN_API kn_emitter_def kn_emitter_get(kn_world *world, kn_entity entity);

/// Whether the entity has an emitter. False if stale.
KN_API bool kn_emitter_exists(kn_world *world, kn_entity entity);

/// Removes the emitter and its particles. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_emitter_remove(kn_world *world, kn_entity entity);

/// Spawns `count` particles now, up to the capacity, at the entity's current pose; so one emitter can be
/// moved about to serve many explosions. KN_ERROR_MISSING if the entity has no emitter.
KN_API kn_status kn_emitter_burst(kn_world *world, kn_entity entity, int32_t count);

/// The number of live particles; 0 if the entity has no emitter.
KN_API int32_t kn_emitter_particle_count(kn_world *world, kn_entity entity);

#endif
