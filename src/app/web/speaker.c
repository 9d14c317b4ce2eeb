// Web Audio. A timer mixes blocks a little ahead, and the browser plays them end to end. A worklet could not
// run the mixer without shared memory, which a plain static server does not allow.
#include "app/web/state.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>

#include <math.h>

#define BLOCK_FRAMES 1024
#define BLOCK_MS (1000.0 * BLOCK_FRAMES / KN_MIX_RATE)
#define TIMER_MS 10
#define MOST_BLOCKS                                                                                          \
    16 // At a time: enough for the longest lead, and a mix that falls behind cannot hang the page.

// clang-format off
// A page may not sound before a gesture; and some browsers start only inside the handler of one.
EM_JS(bool, kn_page_open_audio, (int rate), {
    if (!window.AudioContext) return false;
    const audio = Module.kaname.audio = { listening: new AbortController(), end: 0, lead: 0.05 };
    const start = () => {
        if (!audio.context) {
            audio.context = new AudioContext({ sampleRate: rate });
            audio.patience = performance.now() + 500;
        }
        if (audio.context.state !== 'running') audio.context.resume().catch(() => {});
    };
    audio.start = start;
    for (const type of ['keydown', 'mousedown', 'touchend'])
        addEventListener(type, start, { capture: true, signal: audio.listening.signal });
    return true;
})

EM_JS(void, kn_page_close_audio, (void), {
    const audio = Module.kaname.audio;
    audio.listening.abort();
    if (audio.context) audio.context.close().catch(() => {});
})

// Whether what is mixed now will be heard. A device that is just starting is waited for.
EM_JS(bool, kn_page_can_sound, (void), {
    const audio = Module.kaname.audio;
    if (!audio.context && navigator.userActivation && navigator.userActivation.hasBeenActive) audio.start();
    return !!audio.context && (audio.context.state === 'running' || performance.now() < audio.patience);
})

// A context that has played stops when its device fails, or when the system interrupts it.
EM_JS(bool, kn_page_has_lost_audio, (void), {
    const audio = Module.kaname.audio;
    return audio.end > 0 && audio.context.state !== 'running';
})

// The lead grows when a long frame has left a gap, and shrinks again slowly.
EM_JS(bool, kn_page_wants_block, (void), {
    const audio = Module.kaname.audio, now = audio.context.currentTime;
    if (document.hidden || audio.context.state !== 'running') return false;
    if (audio.end < now) {
        if (audio.end > 0) audio.lead = Math.min(audio.lead + 0.03, 0.3);
        audio.end = now + 0.02;
    }
    audio.lead = Math.max(audio.lead - 0.00001, 0.05);
    return audio.end < now + audio.lead;
})

EM_JS(void, kn_page_play_block, (const float *samples, int frames), {
    const audio = Module.kaname.audio, context = audio.context, rate = context.sampleRate;
    const source = context.createBufferSource(), buffer = context.createBuffer(2, frames, rate);
    for (let side = 0; side < 2; side++) {
        const out = buffer.getChannelData(side);
        for (let i = 0; i < frames; i++) out[i] = HEAPF32[(samples >>> 2) + 2 * i + side];
    }
    source.buffer = buffer;
    source.connect(context.destination);
    const first = Math.round(audio.end * rate);
    source.start(first / rate);
    audio.end = (first + frames) / rate;
})
// clang-format on

static void feed(void *context) {
    kn_speaker *speaker = context;
    float samples[2 * BLOCK_FRAMES];
    double now = emscripten_get_now();
    if (kn_page_can_sound()) {
        for (int i = 0; i < MOST_BLOCKS && kn_page_wants_block(); i++) {
            speaker->fill(speaker->context, samples, BLOCK_FRAMES);
            kn_page_play_block(samples, BLOCK_FRAMES);
        }
        speaker->mixed_until = now;
    }
    // Until then voices last their time unheard, or they would all sound together at the first gesture.
    speaker->mixed_until = fmax(speaker->mixed_until, now - 1000 * KN_MAX_CATCH_UP);
    for (; speaker->mixed_until + BLOCK_MS <= now; speaker->mixed_until += BLOCK_MS)
        speaker->fill(speaker->context, samples, BLOCK_FRAMES);
}

kn_speaker *kn_speaker_open(kn_platform *platform, kn_speaker_hook *fill, void *context) {
    if (!kn_page_open_audio(KN_MIX_RATE)) return NULL;
    kn_speaker *speaker = &platform->speaker;
    *speaker = (kn_speaker){ .fill = fill,
                             .context = context,
                             .timer = emscripten_set_interval(feed, TIMER_MS, speaker),
                             .mixed_until = emscripten_get_now() };
    return speaker;
}

void kn_speaker_close(kn_speaker *speaker) {
    if (!speaker) return;
    emscripten_clear_interval(speaker->timer);
    kn_page_close_audio();
}

bool kn_speaker_is_lost(const kn_speaker *speaker) {
    return speaker && kn_page_has_lost_audio();
}

void kn_speaker_lock(kn_speaker *speaker) {
    (void)speaker;
}

void kn_speaker_unlock(kn_speaker *speaker) {
    (void)speaker;
}

#endif
