// A renderer of draw lists for OpenGL ES 3 and OpenGL 3.3, in the library kaname-app. kn_app has its own;
// create one only to draw into a GL context that you manage. That context must be current in every call.
#ifndef KN_RENDERER_H
#define KN_RENDERER_H

#include "draw.h"
#include "world.h"

typedef struct kn_renderer kn_renderer;

/// Draws one KN_BATCH_CUSTOM instance with the caller's GL calls. On entry the list's viewport and scissor
/// are set, blending expects premultiplied colours, and in 3D depth is tested but not written. The hook may
/// change any OpenGL state except the framebuffer. It must not change the world, or build another list.
typedef void kn_custom_hook(kn_world *world, const kn_draw_list *list, const kn_instance *instance,
                            void *context);

typedef struct kn_renderer_def {
    /// Finds a GL function, as SDL_GL_GetProcAddress and glfwGetProcAddress do.
    void *(*find_function)(const char *name, void *context);
    kn_custom_hook *draw_custom; ///< Optional.
    void *context;
    kn_allocator allocator; ///< Optional: zero uses malloc and free.
} kn_renderer_def;

/// Creates a renderer in the current GL context. It takes over the world's asset hook and its assets' user
/// values, and must be destroyed before the world. Returns null on failure: KN_ERROR_DEVICE if the context is
/// missing or too old.
KN_API kn_renderer *kn_renderer_create(kn_world *world, const kn_renderer_def *def);

/// Frees the renderer and its GL objects. A null renderer is ignored. Inside `draw_custom` it only reports
/// KN_ERROR_BUSY.
KN_API void kn_renderer_destroy(kn_renderer *renderer);

/// The lighting of meshes: one point or directional light, and ambient light. A zero colour is black.
typedef struct kn_lighting {
    kn_color lamp, ambient;
    kn_entity source;  ///< Makes the lamp a point light at this entity's centre. Null makes it directional.
    kn_vec3 direction; ///< Of a directional lamp, in world space. Zero is from above and behind the camera.
} kn_lighting;

/// The renderer's lighting. The getter gives the default for a null renderer; the setter gives KN_ERROR_STALE
/// for a destroyed source.
KN_API kn_lighting kn_renderer_lighting(const kn_renderer *renderer);
KN_API kn_status kn_renderer_set_lighting(kn_renderer *renderer, kn_lighting lighting);

/// Draws a list, made with `clamps_uvs`, into the bound framebuffer, which must have a depth buffer and be
/// `screen_height` pixels high. It clears depth within the list's viewport, but not colour, and writes sRGB
/// values with premultiplied alpha. OpenGL ES without EXT_sRGB_write_control would encode those again in a
/// framebuffer of an sRGB format, so use another there.
///
/// It needs no other GL state. It leaves tests, blending and GL_FRAMEBUFFER_SRGB off, the default polygon
/// mode and clip control, and nothing bound. Uploading an asset clears GL's error flags.
///
/// An image with no pixels is drawn as a checker. So is one that is too large for GL or finds no video
/// memory, and a mesh that finds none is left out; each is reported once, as KN_ERROR_DEVICE, and the rest is
/// drawn. KN_ERROR_BUSY inside `draw_custom`.
KN_API kn_status kn_renderer_draw(kn_renderer *renderer, const kn_draw_list *list, int32_t screen_height);

/// The number of GL draw calls that the latest kn_renderer_draw made.
KN_API int32_t kn_renderer_draw_calls(const kn_renderer *renderer);

#endif
