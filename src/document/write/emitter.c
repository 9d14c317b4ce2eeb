// An emitter, and its particles in flight.
#include "document/particles.h"
#include "document/write/writer.h"
#include "math/inline.h"

static void write_range(kn_writer *writer, const char *key, const float *range, kn_value (*spell)(float)) {
    if (range[0] == range[1]) {
        if (range[0] != 0) kn_emit(writer, key, spell(range[0]));
        return;
    }
    kn_open_list(writer, key);
    for (int i = 0; i < 2; i++)
        kn_emit(writer, NULL, spell(range[i]));
    kn_close(writer);
}

static void write_colors(kn_writer *writer, const kn_color *colors) {
    if (memcmp(&colors[0], &colors[1], sizeof *colors) == 0) {
        kn_write_color(writer, "color", colors[0], (kn_color){ 0 });
        return;
    }
    kn_open_list(writer, "color");
    for (int i = 0; i < 2; i++)
        kn_emit(writer, NULL, kn_color_value(writer, colors[i]));
    kn_close(writer);
}

// One that has flown out of all range is brought back to its edge, so that the file can be loaded.
static void write_particles(kn_writer *writer, const kn_emitter *emitter) {
    float *cells =
        emitter->count ? kn_load_allocate(writer->load, emitter->count, sizeof(kn_particle)) : NULL;
    if (!cells) return;
    memcpy(cells, emitter->particles, emitter->count * sizeof(kn_particle));
    for (size_t i = 0; i < (size_t)emitter->count * KN_PARTICLE_COLUMNS; i++) {
        if (!(fabsf(cells[i]) <= KN_MAX_COORDINATE))
            cells[i] = cells[i] < 0 ? -KN_MAX_COORDINATE : KN_MAX_COORDINATE;
    }
    kn_write_table(writer, "particles", KN_VALUE_FLOATS, cells, (int32_t)emitter->count, KN_PARTICLE_COLUMNS);
}

// A generator that has not been drawn from is left out, so that each copy of a prefab gets its own.
static void write_state(kn_writer *writer, kn_entity entity) {
    const kn_emitter *emitter = kn_feature_of(writer->world, entity, KN_FEATURE_EMITTER);
    kn_open_object(writer, "state");
    if (emitter->random != kn_emitter_seed((uint64_t)kn_id_of(writer->world, entity)))
        kn_emit(writer, "random", kn_unsigned(writer, emitter->random));
    kn_write_flag(writer, "begun", emitter->has_begun);
    kn_write_float(writer, "owed", emitter->owed);
    write_particles(writer, emitter);
    kn_close_if_filled(writer);
}

void kn_write_emitter(kn_writer *writer, kn_entity entity) {
    kn_emitter_def def = kn_emitter_get(writer->world, entity);
    kn_count_saved(writer, KN_TOTAL_PARTICLES, kn_most_particles(&def));
    kn_write_asset(writer, "image", def.image);
    kn_write_rect(writer, "region", def.region);
    kn_write_asset(writer, "mesh", def.mesh);
    kn_write_asset(writer, "material", def.material);
    kn_write_choice(writer, "blend", kn_blend_words, def.blend);
    kn_write_float(writer, "rate", def.rate);
    kn_write_whole(writer, "burst", def.burst);
    kn_write_whole(writer, "capacity", def.capacity);
    write_range(writer, "life", def.life, kn_float);
    write_range(writer, "speed", def.speed, kn_float);
    // Even a direction of -0 has an angle, from which the particles' own are counted.
    if (signbit(def.direction[0]) && def.direction[2] == 0) {
        kn_emit_floats(writer, "direction", def.direction, 2);
    } else {
        kn_write_vector(writer, "direction", def.direction);
    }
    kn_write_angle(writer, "spread_degrees", def.spread);
    kn_write_vector(writer, "gravity", def.gravity);
    kn_write_float(writer, "drag", def.drag);
    write_range(writer, "spin_degrees", def.spin, kn_angle);
    write_range(writer, "size", def.size, kn_float);
    write_colors(writer, def.color);
    kn_write_flag(writer, "local", def.local);
    kn_write_flag(writer, "destroys", def.destroys);
    write_state(writer, entity);
}
