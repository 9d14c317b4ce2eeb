// Where the page has put the canvas's picture. Emscripten measures the bounding rectangle, which includes the
// border and the padding, and is not the canvas's own under a CSS transform.
#include "app/web/state.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>

#include <math.h>

// clang-format off
// Writes the size of the content box before any transform, and returns how much the transforms magnify it.
EM_JS(double, kn_page_measure, (float* size), {
    const canvas = Module.kaname.canvas, style = getComputedStyle(canvas), bounds = canvas.getBoundingClientRect();
    if (!bounds.width || !bounds.height) return 1;
    const length = name => parseFloat(style[name]);
    const edge = side => length('padding' + side) + length('border' + side + 'Width');
    const outer = [['width', 'Left', 'Right'], ['height', 'Top', 'Bottom']].map(([extent, start, end], axis) => {
        const edges = edge(start) + edge(end);
        const content = length(extent) - (style.boxSizing === 'border-box' ? edges : 0);
        HEAPF32[(size >> 2) + axis] = content;
        return content + edges;
    });
    return Math.hypot(bounds.width, bounds.height) / Math.hypot(...outer);
})

// Only an event's offset undoes every transform, the ancestors' too. A touch has none, so one is dispatched.
EM_JS(void, kn_page_locate, (double x, double y, float* position), {
    const canvas = Module.kaname.canvas, style = getComputedStyle(canvas);
    const zoom = canvas.currentCSSZoom || 1; // Offsets include it, and computed styles do not.
    const read = event => {
        HEAPF32[position >> 2] = event.offsetX / zoom - parseFloat(style.paddingLeft);
        HEAPF32[(position >> 2) + 1] = event.offsetY / zoom - parseFloat(style.paddingTop);
    };
    canvas.addEventListener('kaname-locate', read, { once: true });
    canvas.dispatchEvent(new PointerEvent('kaname-locate', { clientX: x, clientY: y, view: window }));
})
// clang-format on

void kn_web_fit_canvas(kn_platform *platform) {
    float size[2] = { 0, 0 };
    // Rounded, so that the error of measuring does not show in an ordinary page's ratio.
    double magnification = fmax(round(kn_page_measure(size) * 256), 1) / 256;
    double ratio = emscripten_get_device_pixel_ratio() * magnification;
    // It is never called hidden, since a frame that is not presented would not let the browser run.
    kn_surface surface = { .width = (int32_t)fmax(round(size[0] * ratio), 1),
                           .height = (int32_t)fmax(round(size[1] * ratio), 1),
                           .pixel_ratio = (float)ratio };
    if (surface.width != platform->surface.width || surface.height != platform->surface.height)
        emscripten_set_canvas_element_size(KN_CANVAS, surface.width, surface.height);
    platform->surface = surface;
}

kn_vec2 kn_web_locate(const kn_platform *platform, long client_x, long client_y) {
    float position[2] = { 0, 0 };
    kn_page_locate((double)client_x, (double)client_y, position);
    return kn_vec2_scale((kn_vec2){ position[0], position[1] }, platform->surface.pixel_ratio);
}

#endif
