// The birth, flight and drawing of particles.
#include "draw/assets/mesh.h"
#include "draw/list/list.h"
#include "draw/parts/emitter.h"
#include "math/basis.h"
#include "math/generator.h"

#include <string.h>

#define DOT_SIZE 4.0f

bool kn_own_particles(kn_world *world, kn_emitter *emitter, uint32_t count) {
    if (!count) return true;
    uint32_t room = emitter->room;
    while (room < count)
        room = room ? 2 * room : 12; // So that the blob nearly fills one of the pool's blocks.
    kn_particle *own = room > emitter->room ? kn_blob_create(world, room * sizeof *own)
                                            : kn_blob_own(world, emitter->particles);
    if (!own) return false;
    if (room > emitter->room) {
        if (emitter->count) memcpy(own, emitter->particles, emitter->count * sizeof *own);
        kn_blob_count(world, emitter->particles, -1);
    }
    emitter->particles = own;
    emitter->room = room;
    return true;
}

static float draw_between(kn_emitter *emitter, const float range[2]) {
    return kn_next_between(&emitter->random, range[0], kn_max(range[0], range[1]));
}

static kn_vec3 draw_direction(kn_emitter *emitter) {
    kn_vec3 direction = kn_from_array(emitter->def.direction);
    bool is_3d = emitter->def.mesh.bits;
    if (!is_3d) direction.z = 0;
    float spread = kn_equal3(direction, kn_vec3_zero) ? KN_PI : kn_min(emitter->def.spread, KN_PI);
    if (!is_3d) {
        float angle = kn_atan2(direction.y, direction.x) + kn_next_between(&emitter->random, -spread, spread);
        return kn_with_z(kn_cos_sin(angle), 0);
    }
    kn_basis axes = kn_basis_facing(kn_widen(direction), kn_daxes[1]);
    return kn_narrow(kn_basis_apply(&axes, kn_widen(kn_next_direction(&emitter->random, kn_cos(spread)))));
}

static inline void fly(kn_particle *particle, const kn_emitter_def *def, float dt) {
    particle->velocity = kn_scale3(kn_add3(particle->velocity, kn_scale3(kn_from_array(def->gravity), dt)),
                                   1 / (1 + def->drag * dt));
    particle->position = kn_add3(particle->position, kn_scale3(particle->velocity, dt));
    particle->angle += particle->spin * dt;
    particle->age += dt;
}

static kn_particle give_birth(kn_emitter *emitter, const kn_placement3 *placement) {
    const kn_emitter_def *def = &emitter->def;
    kn_particle born = { .position = placement->middle };
    for (int axis = 0; axis < 3; axis++) {
        kn_vec3 size = placement->size;
        *kn_on_axis(&born.position, axis) +=
            *kn_on_axis(&size, axis) * (kn_next_fraction(&emitter->random) - 0.5f);
    }
    kn_vec3 direction = draw_direction(emitter);
    if (!def->local) {
        born.position = kn_map_point3(&placement->world, born.position);
        direction = kn_vec3_normalize(kn_map_vector3(&placement->world, direction));
    }
    born.velocity = kn_scale3(direction, draw_between(emitter, def->speed));
    born.life = def->life[0] + def->life[1] > 0 ? draw_between(emitter, def->life) : 1;
    born.spin = draw_between(emitter, def->spin);
    if (def->spin[0] != 0 || def->spin[1] != 0) born.angle = kn_next_between(&emitter->random, -KN_PI, KN_PI);
    return born;
}

bool kn_emit_particles(kn_world *world, uint32_t slot, kn_emitter *emitter, uint32_t count, float span) {
    uint32_t capacity = emitter->def.capacity ? (uint32_t)emitter->def.capacity : KN_USUAL_CAPACITY;
    uint32_t vacancies = capacity > emitter->count ? capacity - emitter->count : 0;
    if (count > vacancies) count = vacancies;
    if (!count) return true;
    if (!kn_own_particles(world, emitter, emitter->count + count)) return false;
    kn_placement3 placement = kn_placement_of(world, slot);
    for (uint32_t i = 0; i < count; i++) {
        kn_particle born = give_birth(emitter, &placement);
        fly(&born, &emitter->def, span * (float)(count - 1 - i) / (float)count);
        if (born.age < born.life) emitter->particles[emitter->count++] = born;
    }
    return true;
}

static bool step_emitter(kn_world *world, uint32_t slot, kn_emitter *emitter, float dt) {
    if (!kn_own_particles(world, emitter, emitter->count)) return false;
    uint32_t alive = 0;
    for (uint32_t i = 0; i < emitter->count; i++) {
        kn_particle particle = emitter->particles[i];
        fly(&particle, &emitter->def, dt);
        if (particle.age < particle.life) emitter->particles[alive++] = particle;
    }
    emitter->count = alive;
    emitter->lag_dt = dt;

    if (!emitter->has_begun && !kn_emit_particles(world, slot, emitter, (uint32_t)emitter->def.burst, 0))
        return false;
    emitter->has_begun = true;
    float owed = kn_min(emitter->owed + emitter->def.rate * dt, KN_MAX_PARTICLES),
          due = floorf(kn_max(owed + 1e-4f, 0));
    emitter->owed = owed - due;
    return kn_emit_particles(world, slot, emitter, (uint32_t)due, dt);
}

kn_status kn_emitters_step(kn_world *world, const char *call, float dt) {
    const kn_store *store = &world->components[KN_COMPONENT_EMITTER];
    bool has_failed = false;
    for (uint32_t i = 0; i < store->owners.count; i++) {
        uint32_t slot = kn_slot_in(store->owners.items[i]);
        kn_emitter *emitter = kn_store_at(store, slot);
        emitter->lag_dt = 0;
        if (!kn_is_running_at(world, slot)) continue;
        if (!step_emitter(world, slot, emitter, kn_dt_at(world, slot, dt))) {
            has_failed = true;
        } else if (emitter->def.destroys && emitter->def.rate == 0 && !emitter->count) {
            kn_entity_destroy(world,
                              kn_entity_at(world, slot)); // The world is held, so the store stays as it is.
        }
    }
    return has_failed ? kn_fail_memory(world, call) : KN_OK;
}

// A particle as it is drawn.
typedef struct speck {
    kn_vec3 position;
    float angle, size;
    kn_color color;
} speck;

static uint8_t blend_channel(uint8_t from, uint8_t to, float fraction) {
    return (uint8_t)((float)from + (float)(to - from) * fraction + 0.5f);
}

static inline speck speck_of(const kn_emitter *emitter, const kn_particle *particle, float lag,
                             float usual_size, kn_color tint) {
    const kn_emitter_def *def = &emitter->def;
    float back = kn_min(lag * emitter->lag_dt, particle->age),
          along = (particle->age - back) / particle->life;
    kn_color from = def->color[0], to = def->color[1];
    if (!(from.r | from.g | from.b | from.a | to.r | to.g | to.b | to.a))
        from = kn_color_white, to = kn_rgba(0xFFFFFF00);
    kn_color color = { blend_channel(from.r, to.r, along), blend_channel(from.g, to.g, along),
                       blend_channel(from.b, to.b, along), blend_channel(from.a, to.a, along) };
    float size =
        def->size[0] + def->size[1] > 0 ? def->size[0] + (def->size[1] - def->size[0]) * along : usual_size;
    return (speck){ kn_sub3(particle->position, kn_scale3(particle->velocity, back)),
                    particle->angle - particle->spin * back, size, kn_tinted(color, tint) };
}

float kn_natural_particle_size(const kn_world *world, const kn_emitter *emitter) {
    const kn_mesh *mesh = kn_mesh_of(world, emitter->def.mesh);
    if (mesh) return mesh->bounds.max.x > mesh->bounds.min.x ? mesh->bounds.max.x - mesh->bounds.min.x : 1;
    return emitter->def.image.bits ? emitter->subimage.region.max.x - emitter->subimage.region.min.x
                                   : DOT_SIZE;
}

void kn_draw_particles2(kn_draw_builder *builder, const kn_drawable *given, const void *record) {
    const kn_emitter *emitter = record;
    kn_vec2 picture = kn_sub2(emitter->subimage.region.max, emitter->subimage.region.min),
            half = { 0.5f, 0.5f * picture.y / picture.x };
    kn_patch patch = { emitter->subimage, { kn_scale2(half, -1), half }, 0, emitter->def.blend };
    kn_drawable drawable = *given;
    float width = kn_natural_particle_size(builder->world, emitter);
    for (uint32_t i = 0; i < emitter->count; i++) {
        speck it =
            speck_of(emitter, &emitter->particles[i], builder->view_transform.view.lag, width, given->color);
        kn_vec2 across = it.angle == 0 ? (kn_vec2){ it.size, 0 } : kn_scale2(kn_cos_sin(it.angle), it.size);
        kn_affine2 matrix = { across, { -across.y, across.x }, kn_xy(it.position) };
        drawable.placement.world =
            emitter->def.local ? kn_compose2(&given->placement.world, &matrix) : matrix;
        drawable.color = it.color;
        kn_draw_patch(builder, &drawable, &patch, false);
    }
}

void kn_collect_particles3(kn_draw_builder *builder, uint32_t slot, kn_color tint) {
    const kn_emitter *emitter = kn_record_at(builder->world, slot, KN_COMPONENT_EMITTER);
    float width = kn_natural_particle_size(builder->world, emitter), lag = builder->view_transform.view.lag;
    kn_affine3 space =
        emitter->def.local ? kn_drawn_placement3(builder->world, slot, lag).world : kn_affine3_identity;
    for (uint32_t i = 0; i < emitter->count; i++) {
        speck it = speck_of(emitter, &emitter->particles[i], lag, width, tint);
        // About a slanted axis, so that it tumbles as seen from any side.
        kn_affine3 matrix = kn_transform_to_affine3(
            (kn_transform){ it.position, kn_quat_from_axis_angle(kn_vec3_one, it.angle),
                            kn_scale3(kn_vec3_one, it.size / width) });
        kn_placed_model model = { emitter->def.mesh, emitter->def.material, kn_compose3(&space, &matrix) };
        if (it.color.a) kn_collect_model(builder, slot, &model, it.color);
    }
}
