// Where SDL 2 and SDL 3 differ. The rest of the folder is written for SDL 3, and here SDL 2 is given its
// names; a call whose meaning changed goes through a kn_sdl_ function.
#ifndef KN_APP_SDL_VERSIONS_H
#define KN_APP_SDL_VERSIONS_H

#include <kaname/maths.h>

#if KANAME_SDL_VERSION == 3

#include <SDL3/SDL.h>

#define KN_SDL_OK(call) (call)
#define KN_SDL_SCANCODE(event) ((event)->key.scancode)
#define KN_SDL_WHEEL(event) ((kn_vec2){ (event)->wheel.x, (event)->wheel.y })
#define KN_SDL_FINGER(event) ((int64_t)(event)->tfinger.fingerID)

/// SDL synthesises such touches from a trackpad or a pen, which send mouse events too.
#define KN_SDL_IS_SYNTHETIC_TOUCH(event)                                                                     \
    ((event)->tfinger.touchID == SDL_MOUSE_TOUCHID || (event)->tfinger.touchID == SDL_PEN_TOUCHID)

static inline void kn_sdl_version(int32_t version[3]) {
    int number = SDL_GetVersion();
    version[0] = SDL_VERSIONNUM_MAJOR(number);
    version[1] = SDL_VERSIONNUM_MINOR(number);
    version[2] = SDL_VERSIONNUM_MICRO(number);
}

static inline void kn_sdl_prepare(void) {
}

static inline SDL_Window *kn_sdl_create_window(const char *title, int width, int height, uint32_t flags) {
    return SDL_CreateWindow(title, width, height, flags);
}

static inline bool kn_sdl_set_fullscreen(SDL_Window *window, bool fullscreen) {
    if (!SDL_SetWindowFullscreen(window, fullscreen)) return false;
    SDL_SyncWindow(window);
    return true;
}

static inline bool kn_sdl_set_size(SDL_Window *window, int width, int height) {
    if (!SDL_SetWindowSize(window, width, height)) return false;
    SDL_SyncWindow(window);
    return true;
}

/// 0 if the rate is unknown.
static inline float kn_sdl_refresh_rate(SDL_Window *window) {
    const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window));
    return mode ? mode->refresh_rate : 0;
}

static inline void kn_sdl_sleep(double seconds) {
    SDL_DelayNS((Uint64)(seconds * 1e9));
}

static inline void *kn_sdl_find_function(const char *name) {
    SDL_FunctionPointer function = SDL_GL_GetProcAddress(name);
    void *address;
    SDL_memcpy(&address, &function, sizeof address);
    return address;
}

static inline uint32_t kn_sdl_event_type(const SDL_Event *event) {
    return event->type == SDL_EVENT_FINGER_CANCELED ? SDL_EVENT_FINGER_UP : event->type;
}

/// Opens the gamepad at `index` among those plugged in, which may give null. False past the last.
static inline bool kn_sdl_open_gamepad(int index, SDL_Gamepad **gamepad) {
    int count = 0;
    SDL_JoystickID *ids = SDL_GetGamepads(&count);
    if (index < count) *gamepad = SDL_OpenGamepad(ids[index]);
    SDL_free(ids);
    return index < count;
}

typedef bool kn_sdl_watch_result;
typedef SDL_AudioStream *kn_sdl_audio_device;

#else

#define SDL_MAIN_HANDLED
#include <SDL.h>

#define KN_SDL_OK(call) ((call) == 0)
#define KN_SDL_SCANCODE(event) ((event)->key.keysym.scancode)
#define KN_SDL_WHEEL(event) ((kn_vec2){ (event)->wheel.preciseX, (event)->wheel.preciseY })
#define KN_SDL_FINGER(event) ((int64_t)(event)->tfinger.fingerId)
#define KN_SDL_IS_SYNTHETIC_TOUCH(event) ((event)->tfinger.touchId == SDL_MOUSE_TOUCHID)

#define SDL_HINT_VIDEO_DRIVER SDL_HINT_VIDEODRIVER
#define SDL_INIT_GAMEPAD SDL_INIT_GAMECONTROLLER
#define SDL_WINDOW_HIGH_PIXEL_DENSITY SDL_WINDOW_ALLOW_HIGHDPI
#define SDL_GL_DestroyContext SDL_GL_DeleteContext
#define SDL_GetWindowSizeInPixels SDL_GL_GetDrawableSize
#define SDL_RemoveEventWatch SDL_DelEventWatch
#define SDL_Gamepad SDL_GameController
#define SDL_CloseGamepad SDL_GameControllerClose
#define SDL_GetGamepadFromID SDL_GameControllerFromInstanceID
#define SDL_LockAudioStream SDL_LockAudioDevice
#define SDL_UnlockAudioStream SDL_UnlockAudioDevice
#define SDL_AUDIO_BYTESIZE(format) (SDL_AUDIO_BITSIZE(format) / 8U)
#define gdevice cdevice
#define gbutton cbutton
#define gaxis caxis

enum {
    SDL_EVENT_FIRST = SDL_FIRSTEVENT,
    SDL_EVENT_LAST = SDL_LASTEVENT,
    SDL_EVENT_QUIT = SDL_QUIT,
    SDL_EVENT_KEY_DOWN = SDL_KEYDOWN,
    SDL_EVENT_KEY_UP = SDL_KEYUP,
    SDL_EVENT_MOUSE_MOTION = SDL_MOUSEMOTION,
    SDL_EVENT_MOUSE_BUTTON_DOWN = SDL_MOUSEBUTTONDOWN,
    SDL_EVENT_MOUSE_BUTTON_UP = SDL_MOUSEBUTTONUP,
    SDL_EVENT_MOUSE_WHEEL = SDL_MOUSEWHEEL,
    SDL_EVENT_FINGER_DOWN = SDL_FINGERDOWN,
    SDL_EVENT_FINGER_MOTION = SDL_FINGERMOTION,
    SDL_EVENT_FINGER_UP = SDL_FINGERUP,
    SDL_EVENT_GAMEPAD_ADDED = SDL_CONTROLLERDEVICEADDED,
    SDL_EVENT_GAMEPAD_REMOVED = SDL_CONTROLLERDEVICEREMOVED,
    SDL_EVENT_GAMEPAD_BUTTON_DOWN = SDL_CONTROLLERBUTTONDOWN,
    SDL_EVENT_GAMEPAD_BUTTON_UP = SDL_CONTROLLERBUTTONUP,
    SDL_EVENT_GAMEPAD_AXIS_MOTION = SDL_CONTROLLERAXISMOTION,
    SDL_EVENT_WINDOW_FOCUS_LOST = SDL_LASTEVENT + 1, ///< SDL 2 has one type for all of a window's events.
    SDL_EVENT_WINDOW_FOCUS_GAINED,
    SDL_EVENT_WINDOW_MOUSE_LEAVE,
    SDL_EVENT_WINDOW_EXPOSED
};

static inline void kn_sdl_version(int32_t version[3]) {
    SDL_version loaded;
    SDL_GetVersion(&loaded);
    version[0] = loaded.major;
    version[1] = loaded.minor;
    version[2] = loaded.patch;
}

/// Turns on what SDL 3 does by default.
static inline void kn_sdl_prepare(void) {
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
}

static inline SDL_Window *kn_sdl_create_window(const char *title, int width, int height, uint32_t flags) {
    SDL_StopTextInput(); // Otherwise an input method would swallow keys.
    return SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height, flags);
}

static inline bool kn_sdl_set_fullscreen(SDL_Window *window, bool fullscreen) {
    return SDL_SetWindowFullscreen(window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0;
}

static inline bool kn_sdl_set_size(SDL_Window *window, int width, int height) {
    SDL_SetWindowSize(window, width, height);
    return true;
}

static inline float kn_sdl_refresh_rate(SDL_Window *window) {
    SDL_DisplayMode mode;
    bool is_known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode) == 0;
    return is_known ? (float)mode.refresh_rate : 0;
}

static inline void kn_sdl_sleep(double seconds) {
    SDL_Delay((Uint32)(seconds * 1e3));
}

static inline void *kn_sdl_find_function(const char *name) {
    return SDL_GL_GetProcAddress(name);
}

static inline uint32_t kn_sdl_event_type(const SDL_Event *event) {
    if (event->type != SDL_WINDOWEVENT) return event->type;
    switch (event->window.event) {
    case SDL_WINDOWEVENT_FOCUS_LOST: return SDL_EVENT_WINDOW_FOCUS_LOST;
    case SDL_WINDOWEVENT_FOCUS_GAINED: return SDL_EVENT_WINDOW_FOCUS_GAINED;
    case SDL_WINDOWEVENT_LEAVE: return SDL_EVENT_WINDOW_MOUSE_LEAVE;
    case SDL_WINDOWEVENT_EXPOSED: return SDL_EVENT_WINDOW_EXPOSED;
    default: return event->type;
    }
}

static inline bool kn_sdl_open_gamepad(int index, SDL_Gamepad **gamepad) {
    if (index >= SDL_NumJoysticks()) return false;
    *gamepad = SDL_GameControllerOpen(index);
    return true;
}

typedef int kn_sdl_watch_result;
typedef SDL_AudioDeviceID kn_sdl_audio_device;

#endif
#endif
