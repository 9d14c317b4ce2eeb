// The emitter component.
#include "draw/parts/emitter.h"

#include "serial/reader.h"
#include "serial/writer.h"

static void count_emitter(kn_world *world, const void *record, int change) {
    kn_blob_count(world, ((const kn_emitter *)record)->particles, change);
}

static uint64_t seed_for(const kn_world *world, uint32_t slot) {
    return kn_emitter_seed((uint64_t)kn_id_of(world, kn_entity_at(world, slot)));
}

// Setting a definition leaves the particles in flight.
static kn_status make_emitter(kn_world *world, const char *call, uint32_t slot, void *record,
                              const void *source) {
    kn_emitter *made = record;
    kn_emitter_def def = made->def;
    if (def.capacity > KN_MAX_PARTICLES)
        return kn_fail(world, KN_ERROR_LIMIT, call, "an emitter holds at most %d particles; use several",
                       KN_MAX_PARTICLES);
    *made = source ? *(const kn_emitter *)source : (kn_emitter){ .random = seed_for(world, slot) };
    made->def = def;
    kn_status status = def.image.bits ? kn_make_subimage(world, call, def.image, def.region, &made->subimage)
                                      : kn_dot_subimage(world, call, &made->subimage);
    if (status == KN_OK) count_emitter(world, made, 1);
    return status;
}

// A copy starts afresh, or every explosion from one prefab would look the same.
static bool clone_emitter(kn_world *world, kn_store *store, uint32_t from, uint32_t to) {
    kn_emitter *copy = kn_store_clone(world, store, from, to);
    if (!copy) return false;
    kn_blob_count(world, copy->particles, -1);
    *copy = (kn_emitter){ .def = copy->def, .subimage = copy->subimage, .random = seed_for(world, to) };
    return true;
}

static void resolve_emitter(kn_world *world, uint32_t slot, void *item) {
    kn_emitter_def *def = item;
    if (def->life[0] + def->life[1] == 0) def->life[0] = def->life[1] = 1;
    if (def->size[0] + def->size[1] == 0)
        def->size[0] = def->size[1] =
            kn_natural_particle_size(world, kn_record_at(world, slot, KN_COMPONENT_EMITTER));
}

static bool has_mesh(const void *record) {
    return ((const kn_emitter_def *)record)->mesh.bits;
}

// Files

enum {
    PARTICLE_FLOATS = sizeof(kn_particle) / sizeof(float)
};

typedef struct saved_state {
    const uint64_t
        *random; ///< Null if it has not been drawn from, so that each copy of a prefab gets its own.
    bool begun;
    float owed;
    const kn_particle *particles;
    int32_t count;
} saved_state;

typedef struct saved_emitter {
    kn_emitter_def def;
    saved_state state;
} saved_emitter;

static uint64_t most_particles(const kn_emitter_def *def) {
    double life = fmaxf(fmaxf(def->life[0], def->life[1]), 1);
    return (uint64_t)fmin(def->burst + ceil(def->rate * life),
                          def->capacity ? def->capacity : KN_USUAL_CAPACITY);
}

static void restore_particles(kn_reader *reader, kn_emitter *emitter, const saved_state *state) {
    kn_load *load = reader->load;
    if (state->count > KN_MAX_PARTICLES)
        kn_load_fail(load, KN_ERROR_LIMIT, "it has over %d \"particles\"; use several emitters",
                     KN_MAX_PARTICLES);
    if (state->count && kn_load_is_ok(load) &&
        !kn_own_particles(reader->world, emitter, (uint32_t)state->count))
        kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
    for (int32_t i = 0; i < state->count && kn_load_is_ok(load); i++) {
        kn_particle particle = emitter->particles[emitter->count++] = state->particles[i];
        if (!kn_are_coordinates((const float *)&state->particles[i], PARTICLE_FLOATS) || particle.age < 0 ||
            particle.age >= particle.life)
            kn_load_fail(load, KN_ERROR_FORMAT,
                         "particles[%d] must have numbers from -1e15 to 1e15, and an age from 0 up that is "
                         "below its life",
                         (int)i);
    }
    reader->reading->made_bytes += (uint64_t)state->count * sizeof(kn_particle);
}

static kn_status load_emitter(kn_reader *reader, const kn_value *object, void *item) {
    (void)object;
    const saved_emitter *saved = item;
    kn_status status = kn_load_component(reader, KN_COMPONENT_EMITTER, saved);
    kn_entity entity = kn_current_entity(reader)->made;
    kn_emitter *emitter = kn_record_of(reader->world, entity, KN_COMPONENT_EMITTER);
    if (!emitter) return status;
    kn_count_loaded(reader, KN_TOTAL_PARTICLES, most_particles(&saved->def));
    if (reader->reading->replaces) // Until the old entities have gone, the ids count on from theirs.
        emitter->random =
            kn_emitter_seed((entity.bits >> KN_SLOT_BITS) - reader->load->transaction.zero_serial);
    if (saved->state.random) emitter->random = *saved->state.random;
    emitter->has_begun = saved->state.begun;
    emitter->owed = saved->state.owed;
    restore_particles(reader, emitter, &saved->state);
    return KN_OK;
}

// A particle that has flown out of all range is brought back to its edge, so that the file can be loaded.
static void save_emitter(kn_writer *writer, void *item) {
    saved_emitter *saved = item;
    const kn_emitter *emitter = kn_record_of(writer->world, writer->current, KN_COMPONENT_EMITTER);
    kn_count_saved(writer, KN_TOTAL_PARTICLES, most_particles(&saved->def));
    float *cells = kn_load_allocate(writer->load, emitter->count, sizeof(kn_particle));
    for (size_t i = 0; cells && i < (size_t)emitter->count * PARTICLE_FLOATS; i++) {
        float cell = ((const float *)emitter->particles)[i];
        cells[i] = fabsf(cell) <= KN_MAX_COORDINATE ? cell
                   : cell < 0                       ? -KN_MAX_COORDINATE
                                                    : KN_MAX_COORDINATE;
    }
    // A negative id is renumbered in the file, and so would give another seed.
    bool is_fresh = kn_id_of(writer->world, writer->current) >= 0 &&
                    emitter->random == seed_for(writer->world, kn_slot_in(writer->current));
    saved->state = (saved_state){ is_fresh ? NULL : &emitter->random, emitter->has_begun, emitter->owed,
                                  (const kn_particle *)cells, (int32_t)emitter->count };
}

static const kn_field state_fields[] = {
    KN_MEMBER(saved_state, random, UINT64, .flags = KN_FIELD_OPTIONAL),
    KN_MEMBER(saved_state, begun, BOOL),
    KN_MEMBER(saved_state, owed, FLOAT, .min = -0.001, .max = 1), // Rounding may leave it a hair below 0.
    KN_MEMBER(saved_state, particles, FLOAT, .length = PARTICLE_FLOATS, KN_LIST_OF(saved_state, count)),
};

static const kn_struct_type state_type = { KN_STRUCT(saved_state, state_fields) };

static const kn_field emitter_extras[] = { KN_MEMBER(saved_emitter, state, STRUCT,
                                                     .element = &state_type.def) };

static const kn_field emitter_fields[] = {
    KN_MEMBER(kn_emitter_def, image, ASSET, .asset_kind = KN_ASSET_IMAGE),
    KN_MEMBER(kn_emitter_def, region, VEC4, KN_LENGTHS),
    KN_MEMBER(kn_emitter_def, mesh, ASSET, .asset_kind = KN_ASSET_MESH),
    KN_MEMBER(kn_emitter_def, material, ASSET, .asset_kind = KN_ASSET_MATERIAL),
    KN_MEMBER(kn_emitter_def, blend, ENUM, .choices = kn_blend_words),
    KN_MEMBER(kn_emitter_def, rate, FLOAT, KN_LENGTHS),
    KN_MEMBER(kn_emitter_def, burst, INT32, KN_COUNTS),
    KN_MEMBER(kn_emitter_def, capacity, INT32, KN_COUNTS, .fallback = KN_USUAL_CAPACITY),
    KN_MEMBER(kn_emitter_def, life, FLOAT, .length = 2, KN_LENGTHS,
              .flags = KN_FIELD_AUTOMATIC | KN_FIELD_UNIFORM),
    KN_MEMBER(kn_emitter_def, speed, FLOAT, .length = 2, KN_COORDINATES, .flags = KN_FIELD_UNIFORM),
    KN_MEMBER(kn_emitter_def, direction, VEC3, KN_COORDINATES),
    KN_MEMBER(kn_emitter_def, spread, FLOAT, KN_LENGTHS, .key = "spread_degrees",
              .flags = KN_FIELD_IN_DEGREES),
    KN_MEMBER(kn_emitter_def, gravity, VEC3, KN_COORDINATES),
    KN_MEMBER(kn_emitter_def, drag, FLOAT, KN_LENGTHS),
    KN_MEMBER(kn_emitter_def, spin, FLOAT, .length = 2, KN_COORDINATES, .key = "spin_degrees",
              .flags = KN_FIELD_UNIFORM | KN_FIELD_IN_DEGREES),
    KN_MEMBER(kn_emitter_def, size, FLOAT, .length = 2, KN_LENGTHS,
              .flags = KN_FIELD_AUTOMATIC | KN_FIELD_UNIFORM),
    KN_MEMBER(kn_emitter_def, color, COLOR, .length = 2, .flags = KN_FIELD_UNIFORM),
    KN_MEMBER(kn_emitter_def, local, BOOL),
    KN_MEMBER(kn_emitter_def, destroys, BOOL),
};

const kn_component_type kn_emitter_type = {
    .layout = { KN_COMPONENT(emitter, kn_emitter_def, emitter_fields), KN_EXTRAS(emitter_extras),
                .file_size = sizeof(saved_emitter) },
    .noun = "emitter",
    .record_size = sizeof(kn_emitter),
    .make = make_emitter,
    .resolve = resolve_emitter,
    .count_references = count_emitter,
    .clone = clone_emitter,
    .step_phase = KN_STEP_LATE,
    .step = kn_emitters_step,
    .is_ordered = true,
    .load = load_emitter,
    .save = save_emitter,
    KN_DRAWN(.is_3d = has_mesh, .draw2 = kn_draw_particles2, .draw3 = kn_collect_particles3),
};

// Calls

KN_DEFINE_CALLS(emitter, KN_COMPONENT_EMITTER, kn_emitter)

kn_status kn_emitter_burst(kn_world *world, kn_entity entity, int32_t count) {
    kn_status status = kn_require_built_in(world, __func__, entity, KN_COMPONENT_EMITTER);
    kn_emitter *emitter = kn_record_of(world, entity, KN_COMPONENT_EMITTER);
    if (status != KN_OK || !emitter) return status;
    if (count < 0) return kn_fail(world, KN_ERROR_ARGUMENT, __func__, "the count is negative");
    return kn_emit_particles(world, kn_slot_in(entity), emitter, (uint32_t)count, 0)
               ? KN_OK
               : kn_fail_memory(world, __func__);
}

int32_t kn_emitter_particle_count(kn_world *world, kn_entity entity) {
    const kn_emitter *emitter = kn_record_of(world, entity, KN_COMPONENT_EMITTER);
    return emitter ? (int32_t)emitter->count : 0;
}
