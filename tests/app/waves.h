// What the tests of sound share: WAV files made in memory, and the mixed samples.
#ifndef KN_TEST_WAVES_H
#define KN_TEST_WAVES_H

#include "screen.h"

#define MAX_MIXED 24000
#define WAV_HEADER_SIZE 44

/// A sine wave, or with no hertz a steady level. The right channel is the left upside down.
typedef struct wave {
    double level, hertz;
    int frames;
    int rate, channels, bits; ///< 0 means KN_MIX_RATE, 1 and 16.
    bool is_float;
} wave;

typedef struct sound_file {
    unsigned char bytes[1 << 18];
    size_t size;
} sound_file;

double height(double level, double hertz, double seconds);

void read_sound(const char *path, sound_file *file);
void insert_bytes(sound_file *file, size_t at, const void *bytes, size_t size);

/// Returns the place after them.
unsigned char *put_little_endian(unsigned char *at, uint64_t value, int size);

void make_wav(wave shape, sound_file *file);
kn_sound load_wave(screen *s, wave shape);

void assert_refused(screen *s, const sound_file *file, kn_status status, const char *cause);

/// The file must load, with one report that mentions `cause`. Returns its length at KN_MIX_RATE.
double load_damaged(screen *s, const sound_file *file, const char *cause);

typedef struct mixed {
    float frames[MAX_MIXED][2];
    int count;
} mixed;

void mix(screen *s, int count, mixed *out);

/// The furthest that a side is from a sine wave that starts with it, between two frames.
double distance_from_sine(const mixed *heard, int side, double level, double hertz, int from, int to);

#endif
