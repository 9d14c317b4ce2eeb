// What the renderer shares with others: the GL context, assets and memory.
#include "screen.h"

#include <GLES3/gl3.h>
#include <stdlib.h>
#include <string.h>

#define ROOT kn_entity_null

/// Declares `name`, a pointer to that GL function.
#define USE_GL(s, type, name)                                                                                \
    type name;                                                                                               \
    FIND_GL(s, name, #name)

SCREEN_TEST(the_context_is_of_the_kind_that_this_run_asks_for) {
    screen_open_plain(s);
    // Mesa is told to offer no more than OpenGL ES 2 in one run of these tests.
    const char *es_version = getenv("MESA_GLES_VERSION_OVERRIDE");
    if (!es_version || !strstr(kn_app_device(s->app).gl_version, "Mesa")) skip();
    assert_mentions(kn_app_device(s->app).gl_version,
                    es_version && es_version[0] == '2' ? "3.3 (Core Profile)" : "OpenGL ES 3.0");
}

/// Fills the item's box with green, and leaves as much state wrong as it can.
static void draw_untidily(kn_world *world, const kn_draw_list *list, const kn_instance *instance,
                          void *context) {
    screen *s = context;
    USE_GL(s, PFNGLENABLEPROC, glEnable);
    USE_GL(s, PFNGLSCISSORPROC, glScissor);
    USE_GL(s, PFNGLVIEWPORTPROC, glViewport);
    USE_GL(s, PFNGLCLEARBUFFERFVPROC, glClearBufferfv);
    USE_GL(s, PFNGLCOLORMASKPROC, glColorMask);
    USE_GL(s, PFNGLBLENDEQUATIONPROC, glBlendEquation);
    USE_GL(s, PFNGLCULLFACEPROC, glCullFace);
    USE_GL(s, PFNGLDEPTHFUNCPROC, glDepthFunc);
    USE_GL(s, PFNGLUSEPROGRAMPROC, glUseProgram);
    USE_GL(s, PFNGLACTIVETEXTUREPROC, glActiveTexture);
    USE_GL(s, PFNGLPIXELSTOREIPROC, glPixelStorei);
    USE_GL(s, PFNGLGETINTEGERVPROC, glGetIntegerv);
    GLint vertex_array = -1, sampler = -1;
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &vertex_array);
    glGetIntegerv(GL_SAMPLER_BINDING, &sampler);
    assert_true(vertex_array == 0 && sampler == 0);
    assert_status(kn_renderer_draw(kn_app_renderer(s->app), list, SIDE), KN_ERROR_BUSY);

    kn_vec2 size = kn_entity_size2(world, instance->entity);
    kn_vec3 corner = instance->matrix.origin;
    glScissor((GLint)corner.x, SIDE - (GLint)(corner.y + size.y), (GLsizei)size.x, (GLsizei)size.y);
    glClearBufferfv(GL_COLOR, 0, (const float[]){ 0, 1, 0, 1 });

    glViewport(0, 0, 1, 1);
    glColorMask(0, 0, 0, 0);
    glBlendEquation(GL_MIN);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_NEVER);
    glEnable(GL_RASTERIZER_DISCARD);
    glUseProgram(0);
    glActiveTexture(GL_TEXTURE3);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, 3);
}

static void add_custom(kn_world *world, kn_rect box, bool is_3d) {
    assert_ok(kn_custom_add(world, add_box(world, ROOT, box), &(kn_custom_def){ .is_3d = is_3d }));
}

SCREEN_TEST(a_custom_item_is_drawn_in_its_place_and_may_leave_any_state) {
    kn_world *world = screen_open(
        s, (kn_app_def){ .background = kn_color_black, .draw_custom = draw_untidily, .context = s });
    add_sprite(world, ROOT, (kn_rect){ 0, 0, 64, 64 },
               (kn_sprite_def){ .image = make_image(world, 1, 1, (const uint32_t[]){ WHITE }, false) });
    add_custom(world, (kn_rect){ 0, 0, 32, 32 }, false);
    add_custom(world, (kn_rect){ 32, 32, 8, 8 }, false);
    add_sprite(world, ROOT, (kn_rect){ 0, 0, 16, 16 },
               (kn_sprite_def){ .image = make_quarters(world, false) });
    add_custom(world, (kn_rect){ 56, 56, 8, 8 }, false);
    for (int frame = 0; frame < 2; frame++) {
        look(s);
        assert_area(s, 0, 0, 8, 8, RED, 0);
        assert_area(s, 8, 8, 8, 8, YELLOW, 0);
        assert_area(s, 16, 0, 16, 32, GREEN, 0);
        assert_area(s, 32, 32, 8, 8, GREEN, 0);
        assert_area(s, 56, 56, 8, 8, GREEN, 0);
        assert_area(s, 32, 0, 32, 32, WHITE, 0);
        assert_int_equal(draw_calls(s), 2);
    }
    assert_int_equal(s->counts.errors, 6);
}

SCREEN_TEST(meshes_are_drawn_after_a_custom_item_in_3d) {
    kn_world *world = screen_open(
        s, (kn_app_def){ .background = kn_color_black, .draw_custom = draw_untidily, .context = s });
    add_camera3(world);
    add_custom(world, (kn_rect){ 0, 0, 32, 64 }, true);
    kn_asset paint = kn_material_create(world, &(kn_material_def){ .unlit = true });
    assert_ok(
        kn_entity_set_opacity(world, add_model(world, (kn_vec3){ 0, 0, 5 }, kn_asset_null, paint), 0.5f));
    look(s);
    assert_area(s, 24, 24, 8, 16, 0x80FF80FF, 1);
    assert_area(s, 32, 24, 8, 16, 0x808080FF, 1);
}

SCREEN_TEST(a_custom_item_with_no_hook_draws_nothing) {
    add_custom(screen_open_plain(s), (kn_rect){ 0, 0, 32, 32 }, false);
    look(s);
    assert_area(s, 0, 0, 64, 64, BLACK, 0);
}

static int count_gl_objects(screen *s) {
    const char *const tests[] = { "glIsTexture", "glIsBuffer",  "glIsVertexArray",
                                  "glIsSampler", "glIsProgram", "glIsShader" };
    int count = 0;
    for (int i = 0; i < COUNT_OF(tests); i++) {
        GLboolean (*exists)(GLuint);
        FIND_GL(s, exists, tests[i]);
        for (GLuint name = 1; name < 500; name++)
            count += exists(name);
    }
    return count;
}

/// A sprite and a model that hold the only references to an image and a mesh.
static kn_entity add_pair(kn_world *world, uint32_t color) {
    kn_asset image = make_image(world, 1, 1, &color, false);
    kn_mesh_def def = kn_mesh_get(world, kn_mesh_box(world));
    def.name = NULL;
    kn_asset mesh = kn_mesh_create(world, &def);
    kn_asset material = kn_material_create(world, &(kn_material_def){ .image = image, .unlit = true });
    kn_entity model = add_model(world, kn_vec3_zero, mesh, material);
    add_sprite(world, model, (kn_rect){ 0, 0, 8, 8 }, (kn_sprite_def){ .image = image });
    assert_ok(kn_asset_release(world, image));
    assert_ok(kn_asset_release(world, mesh));
    assert_ok(kn_asset_release(world, material));
    return model;
}

SCREEN_TEST(an_assets_gl_objects_are_made_when_it_is_drawn_and_freed_with_it) {
    kn_world *world = screen_open_plain(s);
    add_camera3(world);
    kn_entity pair = add_pair(world, WHITE);
    look(s);
    kn_entity_destroy(world, pair);
    int idle = count_gl_objects(s);
    for (uint32_t round = 0; round < 20; round++) {
        uint32_t color = round * 0x0A030000 | 0xFF;
        pair = add_pair(world, color);
        assert_int_equal(count_gl_objects(s), idle);
        look(s);
        assert_pixel(s, 4, 4, color, 0);
        assert_pixel(s, 32, 32, color, 0);
        assert_true(count_gl_objects(s) > idle);
        kn_entity_destroy(world, pair);
        assert_int_equal(count_gl_objects(s), idle);
    }
}

/// Lends an app's context to a renderer of another world, and can lie about it.
typedef struct loan {
    screen *s;
    const char *missing;
    bool has_tiny_textures, has_scarce_memory;
} loan;

static PFNGLGETINTEGERVPROC get_true_limits;

static void get_small_limits(GLenum name, GLint *value) {
    get_true_limits(name, value);
    if (name == GL_MAX_TEXTURE_SIZE) *value = 8;
}

/// A driver whose video memory can run out. GL's functions take no context, so there is just the one.
static struct {
    const char *failing; ///< The function that finds no memory, or null.
    GLenum error;
    int queries;
    PFNGLGETERRORPROC GetError;
    PFNGLTEXIMAGE2DPROC TexImage2D;
    PFNGLTEXSUBIMAGE2DPROC TexSubImage2D;
    PFNGLGENERATEMIPMAPPROC GenerateMipmap;
    PFNGLBUFFERDATAPROC BufferData;
} scarce;

static bool finds_memory(const char *function) {
    bool fails = scarce.failing && strcmp(scarce.failing, function) == 0;
    if (fails) scarce.error = GL_OUT_OF_MEMORY;
    return !fails;
}

static GLenum scarce_GetError(void) {
    GLenum error = scarce.GetError();
    scarce.queries++;
    if (error) return error;
    error = scarce.error;
    scarce.error = GL_NO_ERROR;
    return error;
}

static void scarce_TexImage2D(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height,
                              GLint border, GLenum format, GLenum type, const void *pixels) {
    if (finds_memory("TexImage2D"))
        scarce.TexImage2D(target, level, internal, width, height, border, format, type, pixels);
}

static void scarce_TexSubImage2D(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                                 GLenum format, GLenum type, const void *pixels) {
    if (finds_memory("TexSubImage2D"))
        scarce.TexSubImage2D(target, level, x, y, width, height, format, type, pixels);
}

static void scarce_GenerateMipmap(GLenum target) {
    if (finds_memory("GenerateMipmap")) scarce.GenerateMipmap(target);
}

static void scarce_BufferData(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
    if (usage != GL_STATIC_DRAW || finds_memory("BufferData")) scarce.BufferData(target, size, data, usage);
}

static void *make_scarce(const char *name, void *function) {
#define WRAP(real)                                                                                           \
    if (strcmp(name, "gl" #real) == 0) {                                                                     \
        void (*wrapper)(void) = (void (*)(void))scarce_##real;                                               \
        memcpy(&scarce.real, &function, sizeof function);                                                    \
        memcpy(&function, &wrapper, sizeof function);                                                        \
    }
    WRAP(GetError)
    WRAP(TexImage2D)
    WRAP(TexSubImage2D)
    WRAP(GenerateMipmap)
    WRAP(BufferData)
#undef WRAP
    return function;
}

static void *find_lent(const char *name, void *context) {
    const loan *lent = context;
    if (lent->missing && strcmp(name, lent->missing) == 0) return NULL;
    void *function = kn_app_find_gl_function(lent->s->app, name);
    PFNGLGETINTEGERVPROC liar = get_small_limits;
    if (lent->has_tiny_textures && strcmp(name, "glGetIntegerv") == 0) {
        memcpy(&get_true_limits, &function, sizeof function);
        memcpy(&function, &liar, sizeof function);
    }
    return lent->has_scarce_memory ? make_scarce(name, function) : function;
}

typedef struct guest {
    test_world counts;
    kn_renderer *renderer;
} guest;

static void draw_guest(kn_app *app, void *context) {
    guest *g = context;
    kn_view view = kn_app_view(app);
    kn_draw_list list;
    assert_ok(kn_world_draw(g->counts.world, &view, &list));
    assert_ok(kn_renderer_draw(g->renderer, &list, SIDE));
}

static kn_world *open_guest(guest *g, loan *lent) {
    screen_open(lent->s, (kn_app_def){ .on_draw = draw_guest, .context = g });
    kn_world *world = test_world_open(&g->counts, KN_SIMD_BEST);
    g->renderer =
        kn_renderer_create(world, &(kn_renderer_def){ .find_function = find_lent, .context = lent });
    return world;
}

SCREEN_TEST(a_renderer_of_ones_own_draws_in_any_context_and_leaves_nothing_behind) {
    screen_open_plain(s);
    int idle = count_gl_objects(s);
    guest g;
    loan lent = { .s = s };
    kn_world *world = open_guest(&g, &lent);
    add_camera3(world);
    add_pair(world, RED);
    look(s);
    assert_int_equal(count_pixels(s, RED), 8 * 8 + 16 * 16);
    assert_status(kn_renderer_draw(g.renderer, NULL, SIDE), KN_ERROR_ARGUMENT);
    assert_status(kn_renderer_draw(g.renderer, &(kn_draw_list){ 0 }, 0), KN_ERROR_ARGUMENT);
    assert_ok(kn_renderer_draw(g.renderer, &(kn_draw_list){ 0 }, SIDE));

    kn_renderer_destroy(g.renderer);
    assert_int_equal(count_gl_objects(s), idle);
    for (kn_asset asset = kn_asset_next(world, kn_asset_null); asset.bits;
         asset = kn_asset_next(world, asset))
        assert_int_equal(kn_asset_user(world, asset), 0);
    test_world_close(&g.counts);
}

SCREEN_TEST(a_missing_gl_function_is_named) {
    guest g;
    kn_world *world = open_guest(&g, &(loan){ .s = s, .missing = "glBindSampler" });
    assert_null(g.renderer);
    assert_status(kn_world_last_status(world), KN_ERROR_DEVICE);
    assert_mentions(kn_world_last_error(world), "glBindSampler");
    assert_null(kn_renderer_create(world, NULL));
    assert_status(kn_world_last_status(world), KN_ERROR_ARGUMENT);
    test_world_close(&g.counts);
}

SCREEN_TEST(an_image_too_large_for_gl_is_a_checker_and_is_reported_once) {
    guest g;
    loan lent = { .s = s, .has_tiny_textures = true };
    kn_world *world = open_guest(&g, &lent);
    kn_image_def def = { .name = "mural", .width = 9, .height = 1, .pixels = (const kn_color[9]){ { 0 } } };
    add_sprite(world, ROOT, (kn_rect){ 0, 0, 64, 64 },
               (kn_sprite_def){ .image = kn_image_create(world, &def) });
    look(s);
    look(s);
    assert_int_equal(count_pixels(s, MAGENTA), SIDE * SIDE / 2);
    assert_int_equal(g.counts.errors, 1);
    assert_mentions(kn_world_last_error(world), "\"mural\"");
    kn_renderer_destroy(g.renderer);
    test_world_close(&g.counts);
}

static void close_guest(guest *g) {
    kn_renderer_destroy(g->renderer);
    test_world_close(&g->counts);
}

SCREEN_TEST(an_image_that_finds_no_video_memory_is_a_checker_and_is_reported_once) {
    const char *const functions[] = { "TexImage2D", "TexSubImage2D", "TexImage2D", "GenerateMipmap" };
    const kn_color red[] = { { 255, 0, 0, 255 }, { 255, 0, 0, 255 } };
    for (int i = 0; i < COUNT_OF(functions); i++) {
        guest g;
        loan lent = { .s = s, .has_scarce_memory = true };
        kn_world *world = open_guest(&g, &lent);
        kn_asset image = kn_image_create(world, &(kn_image_def){ "mural", 2, 1, red, .smooth = true });
        if (i < 2) {
            add_sprite(world, ROOT, (kn_rect){ 0, 0, 16, 16 }, (kn_sprite_def){ .image = image });
        } else {
            add_camera3(world);
            add_model(world, kn_vec3_zero, kn_asset_null,
                      kn_material_create(world, &(kn_material_def){ .image = image, .unlit = true }));
        }
        add_panel(world, ROOT, (kn_rect){ 56, 56, 8, 8 }, GREEN);

        scarce.failing = functions[i];
        for (int frame = 0; frame < 3; frame++) {
            if (frame == 2) assert_ok(kn_image_set_pixels(world, image, red));
            look(s);
            assert_int_equal(count_pixels(s, MAGENTA), 16 * 16 / 2);
            assert_int_equal(count_pixels(s, GREEN), 8 * 8);
            assert_int_equal(g.counts.errors, 1);
        }
        assert_status(kn_world_last_status(world), KN_ERROR_DEVICE);
        assert_mentions(kn_world_last_error(world), "\"mural\" is drawn as a checker, since video memory");

        scarce.failing = NULL;
        assert_ok(kn_image_set_pixels(world, image, red));
        look(s);
        assert_int_equal(count_pixels(s, RED), 16 * 16);
        close_guest(&g);
    }
}

SCREEN_TEST(a_mesh_that_finds_no_video_memory_is_left_out_and_reported_once) {
    guest g;
    loan lent = { .s = s, .has_scarce_memory = true };
    kn_world *world = open_guest(&g, &lent);
    add_camera3(world);
    add_model(world, kn_vec3_zero, kn_mesh_sphere(world), kn_asset_null);
    scarce.failing = "BufferData";
    look(s);
    scarce.failing = NULL;
    add_pair(world, RED);
    look(s);
    assert_int_equal(count_pixels(s, RED), 8 * 8 + 16 * 16);
    assert_int_equal(kn_renderer_draw_calls(g.renderer), 2);
    assert_int_equal(g.counts.errors, 1);
    assert_mentions(kn_world_last_error(world), "\"kaname:sphere\" is not drawn, since video memory");
    close_guest(&g);
}

SCREEN_TEST(the_hosts_own_errors_are_not_blamed_on_an_asset_and_a_steady_frame_asks_for_none) {
    guest g;
    loan lent = { .s = s, .has_scarce_memory = true };
    kn_world *world = open_guest(&g, &lent);
    add_camera3(world);
    kn_asset image = kn_material_get(world, kn_model_get(world, add_pair(world, RED)).material).image;
    scarce.error = GL_OUT_OF_MEMORY;
    look(s);
    assert_int_equal(count_pixels(s, RED), 8 * 8 + 16 * 16);
    scarce.queries = 0;
    assert_ok(kn_image_set_pixels(world, image, &kn_color_white));
    look(s);
    assert_int_equal(count_pixels(s, WHITE), 8 * 8 + 16 * 16);
    assert_int_equal(scarce.queries, 0);
    assert_int_equal(g.counts.errors, 0);
    close_guest(&g);
}

static void add_one_of_each(screen *s) {
    add_camera3(s->world);
    assert_ok(kn_entity_set_spin(s->world, add_pair(s->world, RED), 1));
    assert_ok(kn_text_add(s->world, add_box(s->world, ROOT, (kn_rect){ 0, 50, 0, 0 }),
                          &(kn_text_def){ .text = "fan" }));
    add_panel(s->world, ROOT, (kn_rect){ 50, 0, 8, 8 }, GREEN);
    kn_app_set_debug(s->app, KN_DEBUG_BOXES);
}

SCREEN_TEST(a_steady_frame_allocates_nothing) {
    screen_open_plain(s);
    add_one_of_each(s);
    long allocations = 0;
    for (int frame = 0; frame < 30; frame++) {
        if (frame == 3) allocations = s->counts.allocations;
        send_key(s, KN_KEY_A, frame % 2);
        run_frame(s, STEP);
        look(s);
    }
    assert_int_equal(s->counts.allocations, allocations);
}

SCREEN_TEST(a_drawing_that_runs_out_of_memory_says_so_and_the_next_is_whole) {
    screen_open_plain(s);
    add_one_of_each(s);
    int failures = 0;
    // What was allocated is kept, so each try fails one allocation further on.
    for (int allowed = 0;
         s->counts.failing_from = s->counts.allocations + 1 + allowed, !kn_app_read_pixels(s->app);
         allowed++) {
        assert_status(kn_world_last_status(s->world), KN_ERROR_MEMORY);
        assert_true(++failures < 100);
    }
    s->counts.failing_from = 0;
    assert_true(failures > 2);
    look(s);
    assert_pixel(s, 32, 32, RED, 0);
    assert_pixel(s, 4, 4, RED, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(the_context_is_of_the_kind_that_this_run_asks_for),
        SCREEN_TEST_ENTRY(a_custom_item_is_drawn_in_its_place_and_may_leave_any_state),
        SCREEN_TEST_ENTRY(meshes_are_drawn_after_a_custom_item_in_3d),
        SCREEN_TEST_ENTRY(a_custom_item_with_no_hook_draws_nothing),
        SCREEN_TEST_ENTRY(an_assets_gl_objects_are_made_when_it_is_drawn_and_freed_with_it),
        SCREEN_TEST_ENTRY(a_renderer_of_ones_own_draws_in_any_context_and_leaves_nothing_behind),
        SCREEN_TEST_ENTRY(a_missing_gl_function_is_named),
        SCREEN_TEST_ENTRY(an_image_too_large_for_gl_is_a_checker_and_is_reported_once),
        SCREEN_TEST_ENTRY(an_image_that_finds_no_video_memory_is_a_checker_and_is_reported_once),
        SCREEN_TEST_ENTRY(a_mesh_that_finds_no_video_memory_is_left_out_and_reported_once),
        SCREEN_TEST_ENTRY(the_hosts_own_errors_are_not_blamed_on_an_asset_and_a_steady_frame_asks_for_none),
        SCREEN_TEST_ENTRY(a_steady_frame_allocates_nothing),
        SCREEN_TEST_ENTRY(a_drawing_that_runs_out_of_memory_says_so_and_the_next_is_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
