// An emitter as it is stored.
#ifndef KN_DRAW_PARTS_EMITTER_H
#define KN_DRAW_PARTS_EMITTER_H

#include "draw/parts/drawer.h"

#include <kaname/emitter.h>

typedef struct kn_particle {
    kn_vec3 position, velocity;
    float age, life;
    float angle, spin;
} kn_particle;

typedef struct kn_emitter {
    kn_emitter_def def;
    kn_subimage subimage;
    kn_particle *particles; ///< A blob, from the oldest to the newest.
    uint32_t count, room;
    uint64_t random;
    float owed;   ///< The part of a particle that the rate has earned.
    float lag_dt; ///< Of the latest step, for drawing between steps; 0 if it stood still.
    bool has_begun;
} kn_emitter;

enum {
    KN_USUAL_CAPACITY = 4096
};

/// The generator that an emitter starts with.
static inline uint64_t kn_emitter_seed(uint64_t id) {
    return id << 32;
}

/// Makes the particles the emitter's own to change, with room for `count`. False if memory runs out.
bool kn_own_particles(kn_world *world, kn_emitter *emitter, uint32_t count);

/// Makes up to `count`, as though born evenly over the last `span` seconds. False if memory runs out.
bool kn_emit_particles(kn_world *world, uint32_t slot, kn_emitter *emitter, uint32_t count, float span);

kn_status kn_emitters_step(kn_world *world, const char *call, float dt);

/// The size of particles whose definition gives none: the width of the mesh, the image or the dot.
float kn_natural_particle_size(const kn_world *world, const kn_emitter *emitter);

void kn_draw_particles2(kn_draw_builder *builder, const kn_drawable *given, const void *record);
void kn_collect_particles3(kn_draw_builder *builder, uint32_t slot, kn_color tint);

#endif
