// The keys of an emitter, and of its particles in flight.
#include "document/particles.h"
#include "document/read/drawing.h"

#include <math.h>

static const char *const state_keys[] = { "random", "begun", "owed", "particles", NULL };

// Two values, or one for both.
static void read_range(kn_reader *reader, const kn_value *object, const char *key, bool is_in_degrees,
                       float *range) {
    size_t count = kn_is(kn_member(object, key), KN_VALUE_LIST) ? 2 : 1;
    if (is_in_degrees) {
        kn_doc_degrees(reader, object, key, count, range);
    } else if (count == 2) {
        kn_doc_numbers(reader, object, key, 2, 2, range);
    } else {
        kn_doc_number(reader, object, key, range);
    }
    range[1] = range[count - 1];
}

static void read_colors(kn_reader *reader, const kn_value *object, kn_color *colors) {
    const kn_value *given = kn_doc_get(reader, object, "color");
    for (size_t i = 0; given && i < 2; i++)
        colors[i] = kn_doc_color_in(reader, "color", kn_length_of(given) == 2 ? kn_item_of(given, i) : given);
}

static kn_emitter_def read_def(kn_reader *reader, const kn_value *object) {
    kn_emitter_def def = { .image = kn_doc_asset(reader, object, "image", KN_ASSET_IMAGE) };
    kn_doc_rect(reader, object, "region", &def.region);
    def.mesh = kn_doc_asset(reader, object, "mesh", KN_ASSET_MESH);
    def.material = kn_doc_asset(reader, object, "material", KN_ASSET_MATERIAL);
    def.blend = (kn_blend)kn_doc_choice(reader, object, "blend", kn_blend_words);
    kn_doc_number(reader, object, "rate", &def.rate);
    kn_doc_whole(reader, object, "burst", 0, &def.burst);
    kn_doc_whole(reader, object, "capacity", 0, &def.capacity);
    read_range(reader, object, "life", false, def.life);
    read_range(reader, object, "speed", false, def.speed);
    kn_doc_numbers(reader, object, "direction", 2, 3, def.direction);
    kn_doc_degrees(reader, object, "spread_degrees", 1, &def.spread);
    kn_doc_numbers(reader, object, "gravity", 2, 3, def.gravity);
    kn_doc_number(reader, object, "drag", &def.drag);
    read_range(reader, object, "spin_degrees", true, def.spin);
    read_range(reader, object, "size", false, def.size);
    read_colors(reader, object, def.color);
    def.local = kn_doc_flag(reader, object, "local");
    def.destroys = kn_doc_flag(reader, object, "destroys");
    return def;
}

static const float *read_rows(kn_reader *reader, const kn_value *state, int32_t *count) {
    const float *packed =
        kn_doc_packed(kn_doc_get(reader, state, "particles"), KN_VALUE_FLOATS, KN_PARTICLE_COLUMNS, count);
    if (packed) return packed;
    const kn_value *list = kn_doc_list(reader, state, "particles", "a list of rows of 10 numbers");
    *count = (int32_t)kn_length_of(list);
    float *rows = kn_load_allocate(reader->load, kn_length_of(list), sizeof(kn_particle));
    for (size_t i = 0; i < kn_length_of(list) && kn_doc_is_ok(reader); i++)
        kn_doc_numbers_in(reader, "particles", kn_item_of(list, i), KN_PARTICLE_COLUMNS, KN_PARTICLE_COLUMNS,
                          rows + i * KN_PARTICLE_COLUMNS);
    return rows;
}

static void read_particles(kn_reader *reader, const kn_value *state, kn_emitter *emitter) {
    int32_t count = 0;
    const float *rows = read_rows(reader, state, &count);
    if (count > KN_MAX_PARTICLES)
        kn_doc_fail(reader, KN_ERROR_LIMIT, "it has over %d \"particles\"; use several emitters",
                    KN_MAX_PARTICLES);
    if (kn_doc_is_ok(reader) && !kn_own_particles(reader->world, emitter, (uint32_t)count))
        kn_doc_fail(reader, KN_ERROR_MEMORY, "out of memory");
    for (size_t i = 0; i < (size_t)count && kn_doc_is_ok(reader); i++) {
        const float *row = rows + i * KN_PARTICLE_COLUMNS;
        const kn_particle *particle = memcpy(&emitter->particles[emitter->count++], row, sizeof *particle);
        if (!kn_are_coordinates(row, KN_PARTICLE_COLUMNS) || particle->age < 0 ||
            particle->age >= particle->life)
            kn_doc_fail(reader, KN_ERROR_FORMAT,
                        "particles[%zu] must have numbers from -1e15 to 1e15, and an age from 0 up that is "
                        "below its life",
                        i);
    }
    reader->reading->made_bytes += (uint64_t)count * sizeof(kn_particle);
}

static void resume(kn_reader *reader, const kn_value *state, kn_emitter *emitter) {
    kn_doc_warn_of_unknown_keys(reader, state, state_keys);
    kn_doc_unsigned(reader, state, "random", &emitter->random);
    emitter->has_begun = kn_doc_flag(reader, state, "begun");
    // Rounding may leave it a hair below 0.
    if (kn_doc_number(reader, state, "owed", &emitter->owed) &&
        (emitter->owed < -0.001f || emitter->owed > 1))
        kn_doc_expected(reader, "owed", "from 0 to 1", kn_member(state, "owed"));
    read_particles(reader, state, emitter);
}

static kn_status add_emitter(kn_reader *reader, const kn_value *object, kn_entity entity) {
    kn_emitter_def def = read_def(reader, object);
    kn_status status = kn_doc_is_ok(reader) ? kn_emitter_add(reader->world, entity, &def) : KN_OK;
    kn_emitter *emitter = kn_feature_of(reader->world, entity, KN_FEATURE_EMITTER);
    if (!emitter) return status;
    kn_doc_count_up(reader, KN_TOTAL_PARTICLES, kn_most_particles(&def));
    if (reader->reading->replaces) // Until the old entities have gone, the ids count on from theirs.
        emitter->random =
            kn_emitter_seed((entity.bits >> KN_SLOT_BITS) - reader->load->transaction.first_serial);
    const kn_value *state = kn_doc_object(reader, object, "state");
    if (state) resume(reader, state, emitter);
    return KN_OK;
}

static const char *const emitter_keys[] = {
    "image",        "region", "mesh",  "material",  "blend",          "rate",    "burst",
    "capacity",     "life",   "speed", "direction", "spread_degrees", "gravity", "drag",
    "spin_degrees", "size",   "color", "local",     "destroys",       "state",   NULL
};
const kn_doc_component kn_doc_emitter = { "emitter", emitter_keys, add_emitter };
