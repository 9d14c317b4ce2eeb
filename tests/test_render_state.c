// The renderer in a host's own context, of each kind, which the host has left in a strange state.
#include "screen.h"

#include <stdlib.h>

#if KANAME_SDL_VERSION == 3
#include <SDL3/SDL.h>
#include <SDL3/SDL_opengl.h>
#else
#include <SDL.h>
#include <SDL_opengl.h>
#define SDL_GL_DestroyContext SDL_GL_DeleteContext
#endif

/// Calls a GL function that returns nothing. `types` is the list of its parameters' types.
#define CALL(s, name, types, ...)                                                                            \
    do {                                                                                                     \
        void(*function) types; /* NOLINT(bugprone-macro-parentheses) */                                      \
        FIND_GL(s, function, #name);                                                                         \
        function(__VA_ARGS__);                                                                               \
    } while (0)

static void *find_function(const char *name, void *app) {
    return kn_app_find_gl_function(app, name);
}

static GLenum take_error(screen *s) {
    GLenum (*get_error)(void);
    FIND_GL(s, get_error, "glGetError");
    return get_error();
}

static void attach_storage(screen *s, GLenum attachment, GLenum format, int samples) {
    GLuint storage = 0;
    CALL(s, glGenRenderbuffers, (GLsizei, GLuint *), 1, &storage);
    CALL(s, glBindRenderbuffer, (GLenum, GLuint), GL_RENDERBUFFER, storage);
    CALL(s, glRenderbufferStorageMultisample, (GLenum, GLsizei, GLenum, GLsizei, GLsizei), GL_RENDERBUFFER,
         samples, format, SIDE, SIDE);
    CALL(s, glFramebufferRenderbuffer, (GLenum, GLenum, GLenum, GLuint), GL_FRAMEBUFFER, attachment,
         GL_RENDERBUFFER, storage);
}

static GLuint make_framebuffer(screen *s, GLenum format, int samples) {
    GLuint framebuffer = 0;
    CALL(s, glGenFramebuffers, (GLsizei, GLuint *), 1, &framebuffer);
    CALL(s, glBindFramebuffer, (GLenum, GLuint), GL_FRAMEBUFFER, framebuffer);
    attach_storage(s, GL_COLOR_ATTACHMENT0, format, samples);
    attach_storage(s, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
    return framebuffer;
}

static void add_scene(kn_world *world) {
    add_camera3(world);
    kn_asset image =
        make_image(world, 2, 2, (const uint32_t[]){ 0x402080FF, 0xC0A020C0, 0x20E06080, WHITE }, true);
    kn_material_def def = { .image = image, .emission = { 0.2f, 0, 0.2f }, .emission_texture.image = image };
    kn_asset material = kn_material_create(world, &def);
    // The second is cut by the near plane.
    const kn_vec3 places[] = { { 1, 1, 0 }, { 1, -1, 9.8f } };
    for (int i = 0; i < COUNT_OF(places); i++) {
        kn_entity box = add_model(world, places[i], kn_asset_null, material);
        assert_ok(kn_entity_set_euler(world, box, (kn_vec3){ 0.5f, 0.7f, 0 }));
    }
    add_panel(world, kn_entity_null, (kn_rect){ 0, 0, 16, 16 }, 0x404040FF);
    kn_entity sprite =
        add_sprite(world, kn_entity_null, (kn_rect){ 6, 30, 20, 20 }, (kn_sprite_def){ .image = image });
    assert_ok(kn_entity_set_angle(world, sprite, 0.3f));
}

// Ways to spoil a context. Each kind of context refuses some of them.

static const GLenum capabilities[] = {
    GL_FRAMEBUFFER_SRGB,         GL_COLOR_LOGIC_OP,    GL_DEPTH_CLAMP,
    GL_POLYGON_SMOOTH,           GL_PRIMITIVE_RESTART, GL_SAMPLE_ALPHA_TO_ONE,
    GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_MASK,       GL_SAMPLE_SHADING,
    GL_CLIP_DISTANCE0,           GL_CLIP_DISTANCE7,    GL_ALPHA_TEST,
    GL_POLYGON_STIPPLE
};

static void spoil(screen *s) {
    static const GLubyte empty_stipple[128];
    for (int i = 0; i < COUNT_OF(capabilities); i++)
        CALL(s, glEnable, (GLenum), capabilities[i]);
    CALL(s, glDisable, (GLenum), GL_MULTISAMPLE);
    CALL(s, glPolygonMode, (GLenum, GLenum), GL_FRONT_AND_BACK, GL_LINE);
    CALL(s, glLogicOp, (GLenum), GL_COPY_INVERTED);
    CALL(s, glSampleMaski, (GLuint, GLbitfield), 0, 1);
    CALL(s, glMinSampleShading, (float), 1);
    CALL(s, glClipControl, (GLenum, GLenum), GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    CALL(s, glAlphaFunc, (GLenum, float), GL_NEVER, 0);
    CALL(s, glPolygonStipple, (const GLubyte *), empty_stipple);
    CALL(s, glPixelTransferf, (GLenum, float), GL_RED_SCALE, 0.5f);
    CALL(s, glPixelTransferf, (GLenum, float), GL_BLUE_BIAS, 0.5f);
    CALL(s, glPixelTransferf, (GLenum, float), GL_MAP_COLOR, 1);
    while (take_error(s) != GL_NO_ERROR)
        continue;
}

static void draw_as_host(screen *s, GLenum format, bool spoils, kn_color *pixels) {
    test_world counts;
    kn_world *world = test_world_open(&counts, KN_SIMD_BEST);
    kn_renderer *renderer = kn_renderer_create(world, &(kn_renderer_def){ find_function, .context = s->app });
    assert_non_null(renderer);
    add_scene(world);
    GLuint resolved = make_framebuffer(s, format, 0);
    make_framebuffer(s, format, 4);
    CALL(s, glClearBufferfv, (GLenum, GLint, const float *), GL_COLOR, 0, (const float[]){ 0, 0, 0, 1 });
    if (spoils) spoil(s);

    kn_draw_list list;
    assert_ok(kn_world_draw(world, &(kn_view){ .area = { 0, 0, SIDE, SIDE }, .clamps_uvs = true }, &list));
    assert_ok(kn_renderer_draw(renderer, &list, SIDE));
    CALL(s, glBindFramebuffer, (GLenum, GLuint), GL_DRAW_FRAMEBUFFER, resolved);
    CALL(s, glBlitFramebuffer, (int, int, int, int, int, int, int, int, GLbitfield, GLenum), 0, 0, SIDE, SIDE,
         0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    CALL(s, glBindFramebuffer, (GLenum, GLuint), GL_FRAMEBUFFER, resolved);
    CALL(s, glReadPixels, (int, int, int, int, GLenum, GLenum, void *), 0, 0, SIDE, SIDE, GL_RGBA,
         GL_UNSIGNED_BYTE, pixels);
    assert_int_equal(take_error(s), GL_NO_ERROR);
    kn_renderer_destroy(renderer);
    test_world_close(&counts);
}

// The app only lends its window, which needs no display.
static void check_context(screen *s, int profile, int minor_version, GLenum format) {
    screen_open_plain(s);
    SDL_Window *window = SDL_GL_GetCurrentWindow();
    SDL_GLContext apps = SDL_GL_GetCurrentContext();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor_version);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, 0);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    if (!context) fail_msg("%s", SDL_GetError());

    static kn_color clean[SIDE * SIDE], spoilt[SIDE * SIDE];
    draw_as_host(s, format, false, clean);
    draw_as_host(s, format, true, spoilt);
    SDL_GL_MakeCurrent(window, apps);
    SDL_GL_DestroyContext(context);
    assert_int_equal(clean[(SIDE - 8) * SIDE + 8].r, 0x40);
    assert_memory_equal(spoilt, clean, sizeof clean);
}

SCREEN_TEST(a_core_context_may_be_in_any_state) {
    check_context(s, SDL_GL_CONTEXT_PROFILE_CORE, 3, GL_SRGB8_ALPHA8);
}

SCREEN_TEST(a_compatibility_context_may_be_in_any_state) {
    check_context(s, SDL_GL_CONTEXT_PROFILE_COMPATIBILITY, 3, GL_SRGB8_ALPHA8);
}

SCREEN_TEST(the_newest_es_context_may_be_in_any_state) {
    check_context(s, SDL_GL_CONTEXT_PROFILE_ES, 0, GL_RGBA8);
}

int main(void) {
    // Lifts the limit that the other tests put on Mesa, since later versions have more state.
    unsetenv("MESA_GLES_VERSION_OVERRIDE");
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(a_core_context_may_be_in_any_state),
        SCREEN_TEST_ENTRY(a_compatibility_context_may_be_in_any_state),
        SCREEN_TEST_ENTRY(the_newest_es_context_may_be_in_any_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
