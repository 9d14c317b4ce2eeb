// The audio device. SDL converts our samples to whatever it takes.
#include "app/sdl/state.h"

#define FRAME_SIZE (2 * (int)sizeof(float))
#define BUFFER_FRAMES 1024

#if KANAME_SDL_VERSION == 3

static void SDLCALL feed(void *context, SDL_AudioStream *stream, int wanted, int total) {
    (void)total;
    const kn_speaker *speaker = context;
    float samples[2 * BUFFER_FRAMES];
    for (int left = (wanted + FRAME_SIZE - 1) / FRAME_SIZE; left > 0; left -= BUFFER_FRAMES) {
        int frames = SDL_min(left, BUFFER_FRAMES);
        speaker->fill(speaker->context, samples, frames);
        SDL_PutAudioStreamData(stream, samples, frames * FRAME_SIZE);
    }
}

/// SDL follows the default device as it changes, but stays on a dead one if nothing takes its place. The
/// event does not tell whether the device was ours, and opening a good one again costs only a moment's
/// silence.
static bool SDLCALL watch(void *context, SDL_Event *event) {
    kn_speaker *speaker = context;
    if (event->type == SDL_EVENT_AUDIO_DEVICE_REMOVED && !event->adevice.recording)
        speaker->has_seen_removal = true;
    return true;
}

bool kn_speaker_is_lost(const kn_speaker *speaker) {
    return speaker && speaker->has_seen_removal;
}

static void close_device(kn_speaker *speaker) {
    SDL_RemoveEventWatch(watch, speaker);
    SDL_DestroyAudioStream(speaker->device);
}

static void open_device(kn_speaker *speaker) {
    SDL_AudioSpec spec = { .format = SDL_AUDIO_F32, .channels = 2, .freq = KN_MIX_RATE };
    speaker->device = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &spec, feed, speaker);
    if (!speaker->device) return;
    SDL_AddEventWatch(watch, speaker);
    SDL_ResumeAudioStreamDevice(speaker->device);
}

#else

static void SDLCALL feed(void *context, Uint8 *bytes, int size) {
    const kn_speaker *speaker = context;
    speaker->fill(speaker->context, (void *)bytes, size / FRAME_SIZE);
}

bool kn_speaker_is_lost(const kn_speaker *speaker) {
    return speaker && SDL_GetAudioDeviceStatus(speaker->device) == SDL_AUDIO_STOPPED;
}

static void close_device(kn_speaker *speaker) {
    SDL_CloseAudioDevice(speaker->device);
}

static void open_device(kn_speaker *speaker) {
    // With no sound card, ALSA prints errors at each try. The first is made anyway: the list may omit the
    // default.
    if (speaker->has_failed && SDL_GetNumAudioDevices(0) == 0) return;
    SDL_AudioSpec spec = { .freq = KN_MIX_RATE,
                           .format = AUDIO_F32SYS,
                           .channels = 2,
                           .samples = BUFFER_FRAMES,
                           .callback = feed,
                           .userdata = speaker };
    speaker->device = SDL_OpenAudioDevice(NULL, 0, &spec, NULL, 0);
    if (speaker->device) SDL_PauseAudioDevice(speaker->device, 0);
}

#endif

kn_speaker *kn_speaker_open(kn_platform *platform, kn_speaker_hook *fill, void *context) {
    if (!KN_SDL_OK(SDL_InitSubSystem(SDL_INIT_AUDIO))) return NULL;
    kn_speaker *speaker = &platform->speaker;
    *speaker = (kn_speaker){ .fill = fill, .context = context, .has_failed = speaker->has_failed };
    open_device(speaker);
    speaker->has_failed = !speaker->device;
    if (speaker->device) return speaker;
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return NULL;
}

void kn_speaker_close(kn_speaker *speaker) {
    if (!speaker) return;
    close_device(speaker);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void kn_speaker_lock(kn_speaker *speaker) {
    if (speaker) SDL_LockAudioStream(speaker->device);
}

void kn_speaker_unlock(kn_speaker *speaker) {
    if (speaker) SDL_UnlockAudioStream(speaker->device);
}
