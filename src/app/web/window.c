// The canvas, its context, and the pace of frames.
#include "app/support.h"
#include "app/web/state.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>

#include <math.h>

#define HIDDEN_CANVAS "#kaname-offscreen"

// clang-format off
EM_JS(bool, kn_page_has_app, (void), {
    return !!Module.kaname;
})

EM_JS(bool, kn_page_open_hidden, (void), {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    canvas.id = 'kaname-offscreen';
    canvas.hidden = true;
    Module.kaname = { close: () => canvas.remove() };
    return true;
})

// Fullscreen is granted only just after a gesture, so the wish waits for one.
EM_JS(bool, kn_page_open_canvas, (void), {
    const canvas = document.querySelector('canvas#canvas');
    if (!canvas) return false;
    const page = Module.kaname = { canvas, style: document.head.appendChild(document.createElement('style')) };
    page.enlarge = () => {
        if (page.wantsFullscreen) canvas.requestFullscreen().then(() => page.wantsFullscreen = false, () => {});
    };
    const listening = new AbortController();
    const on = (type, listener) => canvas.addEventListener(type, listener, { signal: listening.signal });
    on('keydown', page.enlarge);
    on('pointerup', page.enlarge);
    on('contextmenu', event => event.preventDefault());
    on('pointerdown', event => {
        canvas.focus();
        canvas.setPointerCapture(event.pointerId);
    });
    page.close = () => {
        listening.abort();
        page.style.remove();
        delete canvas.dataset.running;
        if (document.fullscreenElement === canvas) document.exitFullscreen();
    };
    canvas.dataset.running = "";
    canvas.tabIndex = 0;
    canvas.focus({ preventScroll: true });
    return true;
})

EM_JS(void, kn_page_close, (void), {
    if (Module.kaname) Module.kaname.close();
    Module.kaname = null;
})

// Any rule of the page's own outweighs this one.
EM_JS(void, kn_page_suggest_size, (int width, int height), {
    Module.kaname.style.textContent = ':where(#canvas) { width: ' + width + 'px; height: ' + height + 'px }';
})

EM_JS(bool, kn_page_set_fullscreen, (bool fullscreen), {
    const page = Module.kaname;
    if (fullscreen && !document.fullscreenEnabled) return false;
    page.wantsFullscreen = fullscreen;
    if (!navigator.userActivation || navigator.userActivation.isActive) page.enlarge();
    if (!fullscreen && document.fullscreenElement === page.canvas) document.exitFullscreen();
    return true;
})

EM_ASYNC_JS(double, kn_page_wait_for_frame, (void), {
    return await new Promise(requestAnimationFrame);
})
// clang-format on

static kn_status open_context(kn_platform *platform) {
    bool is_hidden = platform->def->offscreen;
    if (!(is_hidden ? kn_page_open_hidden() : kn_page_open_canvas()))
        return kn_app_fail(platform->world, KN_ERROR_DEVICE,
                           "kn_app_create: the page has nothing to draw on; add <canvas id=\"canvas\">");
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.depth = attributes.antialias = false; // The app's own framebuffer has them.
    platform->context =
        (intptr_t)emscripten_webgl_create_context(is_hidden ? HIDDEN_CANVAS : KN_CANVAS, &attributes);
    if (platform->context > 0 &&
        emscripten_webgl_make_context_current((EMSCRIPTEN_WEBGL_CONTEXT_HANDLE)platform->context) ==
            EMSCRIPTEN_RESULT_SUCCESS)
        return KN_OK;
    return kn_app_fail(platform->world, KN_ERROR_DEVICE,
                       "kn_app_create: this browser gives no WebGL 2; turn on its graphics acceleration, or "
                       "try another browser");
}

kn_platform *kn_platform_open(kn_world *world, const kn_app_def *def) {
    if (kn_page_has_app()) {
        kn_app_fail(world, KN_ERROR_EXISTS, "kn_app_create: there is an app already; destroy that first");
        return NULL;
    }
    kn_platform *platform = kn_app_allocate(&def->world.allocator, sizeof *platform);
    if (!platform) {
        kn_app_fail_memory(world, "kn_app_create");
        return NULL;
    }
    platform->world = world;
    platform->def = def;
    if (open_context(platform) != KN_OK) {
        kn_platform_close(platform);
        return NULL;
    }
    if (def->offscreen) return platform;
    kn_platform_set_title(platform, def->title);
    kn_platform_resize(platform, def->width, def->height);
    if (def->fullscreen) kn_page_set_fullscreen(true);
    kn_web_listen(platform);
    return platform;
}

void kn_platform_close(kn_platform *platform) {
    if (!platform) return;
    if (platform->context > 0) {
        if (!platform->def->offscreen) kn_web_listen(NULL);
        emscripten_webgl_destroy_context((EMSCRIPTEN_WEBGL_CONTEXT_HANDLE)platform->context);
    }
    kn_page_close();
    kn_app_release(&platform->def->world.allocator, platform, sizeof *platform);
}

void *kn_platform_find_function(const char *name, void *context) {
    (void)context;
    return emscripten_webgl_get_proc_address(name);
}

void kn_platform_version(int32_t version[3]) {
    version[0] = version[1] = version[2] = 0;
}

void kn_platform_run(kn_platform *platform, kn_app *app) {
    double start = kn_page_wait_for_frame();
    for (float seconds = platform->def->step; kn_app_frame(app, seconds); start = platform->frame_time) {
        if (platform->def->offscreen) kn_platform_present(platform);
        seconds = (float)fmax((platform->frame_time - start) / 1000, 0);
    }
}

kn_surface kn_platform_surface(const kn_platform *platform) {
    return platform->surface;
}

/// The browser shows the canvas once it has control. Waiting here, as vsync does, serves any loop of frames.
void kn_platform_present(kn_platform *platform) {
    platform->frame_time = kn_page_wait_for_frame();
}

void kn_platform_set_title(kn_platform *platform, const char *title) {
    (void)platform;
    emscripten_set_window_title(title);
}

kn_status kn_platform_set_fullscreen(kn_platform *platform, bool fullscreen) {
    if (kn_page_set_fullscreen(fullscreen)) return KN_OK;
    return kn_app_fail(platform->world, KN_ERROR_DEVICE,
                       "kn_app_set_fullscreen: the browser refused; an iframe needs allow=\"fullscreen\"");
}

kn_status kn_platform_resize(kn_platform *platform, int32_t width, int32_t height) {
    kn_page_suggest_size(width, height);
    kn_web_fit_canvas(platform);
    return KN_OK;
}

#endif
