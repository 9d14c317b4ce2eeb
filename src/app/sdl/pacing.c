// Running frames at the display's rate, even while the system holds the thread.
//
// While the user drags or resizes a window on Windows, or resizes one on macOS, SDL_PumpEvents does not
// return. SDL calls event watches from that modal loop with expose events, and the frames run from there. So
// the pump is called between frames, which cannot nest.
#include "app/sdl/state.h"

typedef struct pacer {
    kn_platform *platform;
    kn_app *app;
    Uint64 frame_start, pump_start; ///< `frame_start` is 0 before the first frame.
    bool is_pumping, has_ended;
} pacer;

static double seconds_since(Uint64 count) {
    return (double)(SDL_GetPerformanceCounter() - count) / (double)SDL_GetPerformanceFrequency();
}

static double refresh_period(const kn_platform *platform) {
    float rate = platform->def->offscreen ? 0 : kn_sdl_refresh_rate(platform->window);
    return 1.0 / (rate > 0 ? rate : 60);
}

static void run_frame(pacer *it) {
    if (it->has_ended) return;
    float seconds = it->frame_start ? (float)seconds_since(it->frame_start) : it->platform->def->step;
    it->frame_start = SDL_GetPerformanceCounter();
    it->has_ended = !kn_app_frame(it->app, seconds);
}

/// Other events may come on other threads, so the type is tested first.
static kn_sdl_watch_result SDLCALL run_frame_if_blocked(void *context, SDL_Event *event) {
    pacer *it = context;
    if (kn_sdl_event_type(event) == SDL_EVENT_WINDOW_EXPOSED && it->is_pumping &&
        seconds_since(it->pump_start) > refresh_period(it->platform)) {
        it->is_pumping = false; // The frame may cause expose events itself.
        run_frame(it);
        it->is_pumping = true;
    }
    return true;
}

static void pump(pacer *it) {
    it->pump_start = SDL_GetPerformanceCounter();
    it->is_pumping = true;
    SDL_PumpEvents();
    it->is_pumping = false;
}

/// Presenting does not block where there is no vsync, or the window is hidden. Where it does block, the frame
/// has already taken longer than this, so the sleep never misses a refresh.
static void sleep_spare_time(const pacer *it) {
    double spare = 0.95 * refresh_period(it->platform) - seconds_since(it->frame_start);
    if (spare > 0 && !it->has_ended) kn_sdl_sleep(spare);
}

void kn_platform_run(kn_platform *platform, kn_app *app) {
    pacer it = { .platform = platform, .app = app };
    platform->is_running = true;
    SDL_AddEventWatch(run_frame_if_blocked, &it);
    while (!it.has_ended) {
        pump(&it);
        run_frame(&it);
        sleep_spare_time(&it);
    }
    SDL_RemoveEventWatch(run_frame_if_blocked, &it);
    platform->is_running = false;
}
