// A window, a world, and the loop that steps and draws it, in the library kaname-app. A program has one app
// at a time, on its main thread.
//
// With KANAME_SHOT=FILE.png in the environment, any app opens no window: kn_app_run steps for KANAME_TIME
// seconds (by default 0), writes the picture and returns. So does a loop of kn_app_frame.
//
// KANAME_RECORD=FILE writes each input event as a line of text, and KANAME_REPLAY=FILE gives each to the step
// that saw it then.
#ifndef KN_APP_H
#define KN_APP_H

#include "input.h"
#include "kaname.h"
#include "media.h"
#include "renderer.h"
#include "sound.h"

#define KN_MAX_CATCH_UP 0.25f ///< In seconds. A longer frame counts as this, or as one step if that is more.
#define KN_MIN_STEP 0.0001f
#define KN_MAX_SHOT_TIME 3600 ///< Of KANAME_TIME.

/// The hooks of a frame. Game logic belongs in the world's listeners, which run once a step.
typedef void kn_app_hook(kn_app *app, void *context);

typedef struct kn_app_def {
    const char *title;
    int32_t width, height; ///< In points. 0 means 960 by 540.
    kn_color background;   ///< A window ignores its alpha. Letterbox bars are black.
    float step;            ///< In seconds. 0 means 1/60.
    bool fullscreen;
    bool offscreen; ///< No window or display: it draws `width` by `height` pixels, to be read back.
    bool jagged;    ///< Do not smooth the edges of shapes and meshes.
    kn_world_def world;

    kn_app_hook *on_frame; ///< Each frame before its steps, even while paused.
    kn_app_hook *on_draw;  ///< In place of drawing kn_app_view: call kn_app_draw for each view.
    kn_custom_hook *draw_custom;
    void *context;

    float pixel_ratio;       ///< Of an offscreen app's view. 0 means 1. A window has its display's.
    kn_input_hook *on_input; ///< Each event as it comes.
} kn_app_def;

/// A null `def` means the defaults. Returns null on failure, which the error hook hears of: KN_ERROR_DEVICE
/// if there is no display or no GL, KN_ERROR_LIMIT for a size beyond GL's, and KN_ERROR_EXISTS if there is an
/// app already.
KN_API kn_app *kn_app_create(const kn_app_def *def);

/// Destroys its world too. A null app is ignored. KN_ERROR_BUSY inside a hook or a handler.
KN_API kn_status kn_app_destroy(kn_app *app);

/// They are the app's, and last as long as it does. Null for a null app.
KN_API kn_world *kn_app_world(kn_app *app);
KN_API kn_renderer *kn_app_renderer(kn_app *app);

/// What an app runs on. The strings last as long as it does.
typedef struct kn_device {
    int32_t sdl_version[3]; ///< Major, minor and patch, of the library that was loaded.
    const char *gl_version, *gl_renderer;
    int32_t samples;  ///< To a pixel: 4, or fewer if it is `jagged` or the driver has no more.
    int32_t max_side; ///< Of the picture, in pixels.
} kn_device;

/// Zeroed for a null app.
KN_API kn_device kn_app_device(const kn_app *app);

/// A GL function by its name, for `draw_custom` and `on_draw`. Null for a null app or name.
KN_API void *kn_app_find_gl_function(const kn_app *app, const char *name);

/// Runs frames until the window is closed or kn_app_quit is called. Each takes the input, runs the steps that
/// the clock has made due, and draws between the last two. A step or a drawing that fails ends it too, with
/// that status. It may be run again.
KN_API kn_status kn_app_run(kn_app *app);
KN_API void kn_app_quit(kn_app *app);

/// Runs one frame as though `seconds` had passed, for a loop or a test of your own. False once it is to quit,
/// and on failure. While frames last a step on average, one within a quarter of a step counts as just that.
KN_API bool kn_app_frame(kn_app *app, float seconds);

/// A paused app draws and takes input, but does not step.
KN_API bool kn_app_is_paused(const kn_app *app);
KN_API void kn_app_set_paused(kn_app *app, bool paused);

/// Runs one step now, paused or not. KN_ERROR_BUSY in a step, or while drawing.
KN_API kn_status kn_app_step(kn_app *app);

/// The view of the whole window as it is now, for drawing, picking and screen positions.
KN_API kn_view kn_app_view(const kn_app *app);

/// Sets the debug shapes of that view.
KN_API void kn_app_set_debug(kn_app *app, uint32_t debug);

/// Draws a view, from `on_draw`: first the background and its bars, if `clears`. KN_ERROR_BUSY elsewhere.
KN_API kn_status kn_app_draw(kn_app *app, const kn_view *view, bool clears);

/// The title is UTF-8, and is copied. Like all calls that return nothing, these ignore a null app.
KN_API void kn_app_set_title(kn_app *app, const char *title);
KN_API void kn_app_set_background(kn_app *app, kn_color background);
KN_API kn_status kn_app_set_fullscreen(kn_app *app, bool fullscreen);

/// In points; for an offscreen app, in pixels. A window manager may choose another size. KN_ERROR_LIMIT
/// beyond the device's `max_side`.
KN_API kn_status kn_app_resize(kn_app *app, int32_t width, int32_t height);

/// Draws the world as it is, and gives the pixels of kn_app_view's area, row by row from the top. They last
/// until the next such call, and have the background's alpha. Null on failure: KN_ERROR_BUSY while drawing.
KN_API const kn_color *kn_app_read_pixels(kn_app *app);

/// The same into a PNG file.
KN_API kn_status kn_app_save_png(kn_app *app, const char *path);

#endif
