// Particles. An emitter makes them within its entity's box, and draws them in the entity's place in the
// order. They are not entities, and do not collide.
#ifndef KN_EMITTER_H
#define KN_EMITTER_H

#include "look.h"

#define KN_MAX_PARTICLES 1048576 ///< Of one emitter. Beyond its `capacity`, no more are made until some die.

/// Of a pair called "least and most", each particle draws its own value; a most below the least means the
/// least.
typedef struct kn_emitter_def {
    kn_asset image; ///< Null is a round dot.
    kn_rect region;
    kn_asset mesh; ///< Makes it 3D: each particle is this mesh, about its origin.
    kn_asset material;
    kn_blend blend;

    float rate;       ///< Particles a second.
    int32_t burst;    ///< Made at once, in the first step after the emitter is added.
    int32_t capacity; ///< 0 means 4,096.
    float life[2];    ///< Least and most, in seconds. Zero means 1.

    float speed[2];     ///< Least and most.
    float direction[3]; ///< In the entity's space. Zero is every way.
    float spread;       ///< The most that one strays from it, in radians.
    float gravity[3];   ///< In the world.
    float drag;         ///< About the fraction of its speed that one loses in a second.
    float spin[2];      ///< Least and most, in radians a second. With any, each starts at a random angle.

    float size[2]; ///< Its width at birth and at death. Zero for both means the picture's, or the mesh's own.
    kn_color color[2]; ///< At birth and at death. Zero for both means white, fading out.

    bool local;    ///< They move with the entity, and gravity is in its space. Otherwise they stay in the
                   ///< world.
    bool destroys; ///< The entity is destroyed when the rate is 0 and the last particle has died.
} kn_emitter_def;

/// Each emitter has a generator of its own, seeded by its entity's id, so particles do not disturb the
/// world's. Setting keeps the particles that there are. The other calls, and the statuses, are as for
/// kn_hud_add.
KN_API kn_status kn_emitter_add(kn_world *world, kn_entity entity, const kn_emitter_def *def);
KN_API kn_status kn_emitter_set(kn_world *world, kn_entity entity, const kn_emitter_def *def);
KN_API kn_emitter_def kn_emitter_get(kn_world *world, kn_entity entity);
KN_API bool kn_emitter_exists(kn_world *world, kn_entity entity);
KN_API kn_status kn_emitter_remove(kn_world *world, kn_entity entity);

/// Makes `count` particles now, where the entity is, so one emitter can be moved about to serve many
/// explosions. It makes no more than there is room for. KN_ERROR_MISSING if there is no emitter.
KN_API kn_status kn_emitter_burst(kn_world *world, kn_entity entity, int32_t count);

/// How many are alive; 0 if there is no emitter.
KN_API int32_t kn_emitter_particle_count(kn_world *world, kn_entity entity);

#endif
