// A renderer of draw lists for OpenGL ES 3 and OpenGL 3.3, in the library kaname-app. kn_app has one; make
// your own only to draw in a GL context of yours.
#ifndef KN_RENDERER_H
#define KN_RENDERER_H

#include "draw.h"
#include "world.h"

typedef struct kn_renderer kn_renderer;

/// Draws a KN_BATCH_CUSTOM instance with GL calls of your own. It is given the list's viewport and scissor,
/// blending for premultiplied colours, and in 3D a depth test that writes nothing. It may leave changed any
/// state that OpenGL ES 3 has, but the framebuffer. It must not change the world, or make another list.
typedef void kn_custom_hook(kn_world *world, const kn_draw_list *list, const kn_instance *instance,
                            void *context);

typedef struct kn_renderer_def {
    /// Finds a GL function, as SDL_GL_GetProcAddress and glfwGetProcAddress do.
    void *(*find_function)(const char *name, void *context);
    kn_custom_hook *draw_custom; ///< Optional.
    void *context;
    kn_allocator allocator; ///< Optional, as a world's is.
} kn_renderer_def;

/// The GL context must be current in every call. The renderer takes the world's asset hook and its assets'
/// user values, and must be destroyed before the world. Returns null on failure: KN_ERROR_DEVICE.
KN_API kn_renderer *kn_renderer_create(kn_world *world, const kn_renderer_def *def);

/// A null renderer is ignored.
KN_API void kn_renderer_destroy(kn_renderer *renderer);

/// The light on meshes: one lamp, and an even light from all round. Values are literal.
typedef struct kn_lighting {
    kn_color lamp, ambient;
    kn_entity source;  ///< The lamp is at this entity, and shines every way. Null makes it a far one.
    kn_vec3 direction; ///< In which a far lamp shines. Zero is from above and behind the camera.
} kn_lighting;

/// A null renderer gives a new one's.
KN_API kn_lighting kn_renderer_lighting(const kn_renderer *renderer);
KN_API kn_status kn_renderer_set_lighting(kn_renderer *renderer, kn_lighting lighting);

/// Draws into the bound framebuffer, which has a depth buffer and is `screen_height` pixels high. It clears
/// the depth within the list's viewport, and no colour. Make the list with `clamps_uvs`. Colours are written
/// multiplied by their alpha. It needs no other GL state, and leaves the tests and blending off and nothing
/// bound. An image with no pixels is drawn as a checker; so is one too large for GL, which is reported once.
KN_API kn_status kn_renderer_draw(kn_renderer *renderer, const kn_draw_list *list, int32_t screen_height);

/// How many GL draw calls the latest list took.
KN_API int32_t kn_renderer_draw_calls(const kn_renderer *renderer);

#endif
