// The cost of sound: kaname-voices FILE loads a sound, and mixes every voice playing it, at several pitches.
#include <kaname/app.h>

#include <math.h>
#include <stdio.h>
#include <time.h>

#define BUFFER_FRAMES 1024
#define BUFFERS 24
#define ROUNDS 5

static double seconds_since(clock_t start) {
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

/// The share of one core that the mixer takes, in the best of a few rounds.
static double measure_load(kn_app *app) {
    static float samples[2 * BUFFER_FRAMES];
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        clock_t start = clock();
        for (int i = 0; i < BUFFERS; i++)
            kn_app_mix(app, samples, BUFFER_FRAMES);
        best = fmin(best, seconds_since(start));
    }
    return best * KN_MIX_RATE / (BUFFERS * BUFFER_FRAMES);
}

int main(int count, char **arguments) {
    static const float pitches[] = { 1, 2, 4, KN_MAX_PITCH };
    kn_app *app = kn_app_create(&(kn_app_def){ .offscreen = true, .width = 1, .height = 1 });
    clock_t start = clock();
    kn_sound sound = kn_sound_load_file(app, count > 1 ? arguments[1] : NULL);
    kn_voice voices[KN_MAX_VOICES] = { kn_music_play(app, sound, NULL) };
    if (voices[0].bits)
        printf("%.1f s of sound starts in %.1f ms\n", kn_sound_duration(app, sound),
               1000 * seconds_since(start));

    for (int i = 1; i < KN_MAX_VOICES; i++)
        voices[i] = kn_sound_play(app, sound, &(kn_voice_def){ .loops = true });
    for (size_t at = 0; voices[0].bits && at < sizeof pitches / sizeof *pitches; at++) {
        for (int i = 0; i < KN_MAX_VOICES; i++)
            kn_voice_set_pitch(app, voices[i], pitches[at]);
        printf("%d voices at pitch %g take %.1f%% of a core\n", KN_MAX_VOICES, pitches[at],
               100 * measure_load(app));
    }
    kn_app_destroy(app);
    return !voices[0].bits;
}
