#include "waves.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

double height(double level, double hertz, double seconds) {
    return hertz > 0 ? level * sin(2 * acos(-1) * hertz * seconds) : level;
}

void read_sound(const char *path, sound_file *file) {
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    file->size = fread(file->bytes, 1, sizeof file->bytes, stream);
    fclose(stream);
}

void insert_bytes(sound_file *file, size_t at, const void *bytes, size_t size) {
    assert_true(file->size + size <= sizeof file->bytes);
    memmove(file->bytes + at + size, file->bytes + at, file->size - at);
    memcpy(file->bytes + at, bytes, size);
    file->size += size;
}

unsigned char *put_little_endian(unsigned char *at, uint64_t value, int size) {
    for (int i = 0; i < size; i++)
        *at++ = (unsigned char)(value >> 8 * i);
    return at;
}

static uint64_t encode(double value, int bits, bool is_float) {
    if (!is_float) return (uint64_t)llround(ldexp(value, bits - 1)) + (bits == 8 ? 128 : 0);
    uint32_t single;
    uint64_t whole;
    memcpy(&single, &(float){ (float)value }, sizeof single);
    memcpy(&whole, &value, sizeof whole);
    return bits == 32 ? single : whole;
}

void make_wav(wave shape, sound_file *file) {
    int rate = shape.rate ? shape.rate : KN_MIX_RATE, channels = shape.channels ? shape.channels : 1;
    int bits = shape.bits ? shape.bits : 16, frame_size = channels * bits / 8,
        size = shape.frames * frame_size;
    file->size = WAV_HEADER_SIZE + (size_t)size;
    assert_true(file->size < sizeof file->bytes);
    memcpy(file->bytes, "RIFF....WAVEfmt ....................data", 41);
    const int fields[][3] = { { 4, 36 + size, 4 },   { 16, 16, 4 },   { 20, shape.is_float ? 3 : 1, 2 },
                              { 22, channels, 2 },   { 24, rate, 4 }, { 28, rate * frame_size, 4 },
                              { 32, frame_size, 2 }, { 34, bits, 2 }, { 40, size, 4 } };
    for (int i = 0; i < COUNT_OF(fields); i++)
        put_little_endian(file->bytes + fields[i][0], (uint32_t)fields[i][1], fields[i][2]);
    unsigned char *at = file->bytes + WAV_HEADER_SIZE;
    for (int frame = 0; frame < shape.frames; frame++) {
        double value = height(shape.level, shape.hertz, (double)frame / rate);
        for (int channel = 0; channel < channels; channel++)
            at = put_little_endian(at, encode(channel ? -value : value, bits, shape.is_float), bits / 8);
    }
}

kn_sound load_wave(screen *s, wave shape) {
    sound_file file;
    make_wav(shape, &file);
    kn_sound sound = kn_sound_load(s->app, file.bytes, file.size);
    if (!sound.bits) fail_msg("%s", kn_world_last_error(s->world));
    return sound;
}

void assert_refused(screen *s, const sound_file *file, kn_status status, const char *cause) {
    assert_false(kn_sound_load(s->app, file->bytes, file->size).bits);
    assert_status(kn_world_last_status(s->world), status);
    assert_mentions(kn_world_last_error(s->world), cause);
}

double load_damaged(screen *s, const sound_file *file, const char *cause) {
    s->counts.errors = 0;
    kn_sound sound = kn_sound_load(s->app, file->bytes, file->size);
    assert_int_equal(s->counts.errors, 1);
    assert_mentions(kn_world_last_error(s->world), cause);
    assert_true(sound.bits);
    return (double)kn_sound_duration(s->app, sound) * KN_MIX_RATE;
}

void mix(screen *s, int count, mixed *out) {
    assert_true(count <= MAX_MIXED);
    out->count = count;
    assert_ok(kn_app_mix(s->app, (float *)out->frames, count));
}

double distance_from_sine(const mixed *heard, int side, double level, double hertz, int from, int to) {
    assert_true(from < to && to <= heard->count);
    double most = 0;
    for (int i = from; i < to; i++) {
        assert_true(isfinite(heard->frames[i][side]) != 0);
        most = fmax(most, fabs(heard->frames[i][side] - height(level, hertz, (double)i / KN_MIX_RATE)));
    }
    return most;
}
