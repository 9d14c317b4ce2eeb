// The app: a window, a world, and the loop that steps and draws it, in the library kaname-app. A program has
// one app at a time, on its main thread. With a null app, a call that returns a status gives
// KN_ERROR_ARGUMENT, a getter gives zero, and any other call does nothing.
//
// With KANAME_SHOT=FILE.png in the environment, an app opens no window: kn_app_run, or a loop of
// kn_app_frame, steps for KANAME_TIME seconds (by default 0), writes the picture and ends.
//
// KANAME_RECORD=FILE writes each input event as a line of text, and KANAME_REPLAY=FILE delivers each recorded
// event to the step that first saw it.
#ifndef KN_APP_H
#define KN_APP_H

#include "input.h"
#include "kaname.h"
#include "media.h"
#include "renderer.h"
#include "sound.h"

/// The most time, in seconds, that one frame simulates; or one step, if that is longer. The rest is dropped.
#define KN_MAX_CATCH_UP 0.25f
#define KN_MIN_STEP 0.0001f   ///< The shortest fixed step, in seconds.
#define KN_MAX_SHOT_TIME 3600 ///< The largest KANAME_TIME, in seconds.

/// A callback that runs once a frame. Game logic belongs in the world's listeners, which run once a step.
typedef void kn_app_hook(kn_app *app, void *context);

typedef struct kn_app_def {
    const char *title;     ///< The window's title, in UTF-8. Null means "kaname".
    int32_t width, height; ///< The window's size in points. 0 means 960 by 540.
    kn_color background;   ///< The clear colour. A window ignores its alpha. Letterbox bars are black.
    float step;            ///< The fixed time step, in seconds. 0 means 1/60.
    bool fullscreen;
    bool offscreen; ///< Needs no display: the app draws `width` by `height` pixels, to be read back.
    bool jagged;    ///< Turns off multisample anti-aliasing.
    kn_world_def
        world; ///< The definition of the app's world. Its allocator and error hook serve the app too.

    kn_app_hook *on_frame;       ///< Runs in each frame before the steps, even while the app is paused.
    kn_app_hook *on_draw;        ///< Replaces the drawing of kn_app_view: call kn_app_draw for each view.
    kn_custom_hook *draw_custom; ///< Draws each custom item of the draw list.
    void *context;               ///< Passed to the four hooks.

    float pixel_ratio; ///< Pixels to a point in an offscreen app. 0 means 1. A window has its display's.
    kn_input_hook *on_input; ///< Receives each input event as it arrives.
} kn_app_def;

/// Creates the app and its world; a null `def` means the defaults. Returns null on failure, and reports
/// KN_ERROR_DEVICE if there is no display or no GL, KN_ERROR_LIMIT for a size beyond GL's, KN_ERROR_ARGUMENT
/// for a bad definition, or KN_ERROR_EXISTS if there is an app already.
KN_API kn_app *kn_app_create(const kn_app_def *def);

/// Destroys the app, with its world, renderer and sounds. A null app gives KN_OK. KN_ERROR_BUSY inside a hook
/// or a handler.
KN_API kn_status kn_app_destroy(kn_app *app);

/// The app's world. The app owns it, so do not destroy it.
KN_API kn_world *kn_app_world(kn_app *app);

/// The app's renderer. The app owns it, so do not destroy it.
KN_API kn_renderer *kn_app_renderer(kn_app *app);

/// The platform and the GL driver of an app. The strings last as long as the app.
typedef struct kn_device {
    int32_t sdl_version[3]; ///< Major, minor and patch of the SDL that was loaded; zeros in a browser.
    const char *gl_version, *gl_renderer;
    int32_t samples;  ///< Samples a pixel: 4, or fewer if the app is `jagged` or the driver has no more.
    int32_t max_side; ///< The largest width or height of the framebuffer, in pixels.
} kn_device;

/// Describes what the app runs on.
KN_API kn_device kn_app_device(const kn_app *app);

/// Looks up a GL function, for `draw_custom` and `on_draw`. Null for a null name.
KN_API void *kn_app_find_gl_function(const kn_app *app, const char *name);

/// The main loop: runs frames until the window is closed or kn_app_quit is called. Each frame polls the
/// input, runs the fixed steps that are due, and draws, interpolating between the last two. If a step or a
/// draw fails, the loop ends with that status. It may be run again. KN_ERROR_BUSY inside a hook or a handler.
KN_API kn_status kn_app_run(kn_app *app);

/// Makes kn_app_run return, or kn_app_frame return false, at the end of the current frame.
KN_API void kn_app_quit(kn_app *app);

/// Runs one frame as though `seconds` had passed, for a loop or a test of your own. Returns false once the
/// app is to quit, and on failure. While frames average one step, a frame within a quarter of a step of that
/// length counts as exactly one step.
KN_API bool kn_app_frame(kn_app *app, float seconds);

/// Whether the app is paused.
KN_API bool kn_app_is_paused(const kn_app *app);

/// Pauses or resumes the steps. A paused app still draws, takes input and plays sound.
KN_API void kn_app_set_paused(kn_app *app, bool paused);

/// Runs one fixed step now, paused or not. KN_ERROR_BUSY inside a step, or while drawing.
KN_API kn_status kn_app_step(kn_app *app);

/// The view of the whole window at its present size, for drawing, picking and screen positions.
KN_API kn_view kn_app_view(const kn_app *app);

/// Sets the KN_DEBUG_ bits of kn_app_view, which choose the debug shapes that are drawn.
KN_API void kn_app_set_debug(kn_app *app, uint32_t debug);

/// Draws a view, after filling its area with the background and any letterbox bars if `clears`. KN_ERROR_BUSY
/// outside `on_draw`; a bad view fails as in kn_world_draw.
KN_API kn_status kn_app_draw(kn_app *app, const kn_view *view, bool clears);

/// Sets the window's title, which is UTF-8 and is copied. Null is "".
KN_API void kn_app_set_title(kn_app *app, const char *title);

/// Sets the clear colour.
KN_API void kn_app_set_background(kn_app *app, kn_color background);

/// Enters or leaves fullscreen; an offscreen app ignores it. KN_ERROR_DEVICE if the system refuses,
/// KN_ERROR_BUSY while drawing.
KN_API kn_status kn_app_set_fullscreen(kn_app *app, bool fullscreen);

/// Resizes the window in points, or an offscreen app in pixels. A window manager may choose another size.
/// KN_ERROR_ARGUMENT for a side below 1, KN_ERROR_LIMIT beyond the device's `max_side`, KN_ERROR_BUSY while
/// drawing.
KN_API kn_status kn_app_resize(kn_app *app, int32_t width, int32_t height);

/// Draws the world with no interpolation, and returns the pixels of kn_app_view's area, row by row from the
/// top, with the background's alpha. They last until the next call of this or of kn_app_save_png. Returns
/// null on failure: KN_ERROR_BUSY while drawing.
KN_API const kn_color *kn_app_read_pixels(kn_app *app);

/// Writes the picture of kn_app_read_pixels to a PNG file. KN_ERROR_FILE if the file cannot be written,
/// KN_ERROR_BUSY while drawing.
KN_API kn_status kn_app_save_png(kn_app *app, const char *path);

#endif
