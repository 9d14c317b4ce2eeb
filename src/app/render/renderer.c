// Creating a renderer, and drawing a list.
#include "app/render/renderer.h"

#include <kaname/entity.h>
#include <math.h>

/// The two sum to about 1 in linear light, so a face towards the lamp shows its own colour.
static const kn_lighting default_lighting = { .lamp = { 232, 230, 224, 255 },
                                              .ambient = { 122, 126, 137, 255 } };

kn_renderer *kn_renderer_create(kn_world *world, const kn_renderer_def *def) {
    if (!world) return NULL;
    if (!def || !def->find_function || !def->allocator.allocate != !def->allocator.release) {
        kn_app_fail(
            world, KN_ERROR_ARGUMENT,
            "%s: give a definition with find_function, and both functions of its allocator or neither",
            __func__);
        return NULL;
    }
    kn_renderer made = { .world = world, .def = *def, .lighting = default_lighting };
    const kn_gl *gl = &made.gl;
    kn_status status = kn_gl_load(&made.gl, world, def);
    if (status != KN_OK) return NULL;
    for (int kind = 0; kind < KN_PROGRAM_COUNT && status == KN_OK; kind++)
        status = kn_program_build(&made.programs[kind], gl, world, (kn_program_kind)kind);

    kn_renderer *renderer = status == KN_OK ? kn_app_allocate(&def->allocator, sizeof *renderer) : NULL;
    if (!renderer) {
        for (int kind = 0; kind < KN_PROGRAM_COUNT; kind++)
            gl->DeleteProgram(made.programs[kind].name);
        if (status == KN_OK) kn_app_fail_memory(world, __func__);
        return NULL;
    }
    *renderer = made;
    kn_gl_reset(gl);
    gl->GenBuffers(KN_STREAM_COUNT, renderer->streams);
    kn_batches2_open(renderer);
    kn_textures_open(renderer);
    kn_uploads_open(renderer);
    kn_gl_reset(gl);
    return renderer;
}

void kn_renderer_destroy(kn_renderer *renderer) {
    if (!renderer) return;
    if (renderer->list) {
        kn_app_fail(renderer->world, KN_ERROR_BUSY, "%s: not allowed while it draws; do it after", __func__);
        return;
    }
    const kn_gl *gl = &renderer->gl;
    kn_uploads_close(renderer);
    kn_textures_close(renderer);
    gl->DeleteVertexArrays(KN_COUNT_OF(renderer->vertex_arrays2), renderer->vertex_arrays2);
    gl->DeleteBuffers(KN_STREAM_COUNT, renderer->streams);
    for (int kind = 0; kind < KN_PROGRAM_COUNT; kind++)
        gl->DeleteProgram(renderer->programs[kind].name);
    kn_allocator allocator = renderer->def.allocator;
    kn_block_release(&allocator, &renderer->scratch);
    kn_app_release(&allocator, renderer, sizeof *renderer);
}

kn_lighting kn_renderer_lighting(const kn_renderer *renderer) {
    return renderer ? renderer->lighting : default_lighting;
}

kn_status kn_renderer_set_lighting(kn_renderer *renderer, kn_lighting lighting) {
    if (!renderer) return KN_ERROR_ARGUMENT;
    kn_vec3 direction = lighting.direction;
    if (!isfinite(direction.x) || !isfinite(direction.y) || !isfinite(direction.z))
        return kn_app_fail(renderer->world, KN_ERROR_ARGUMENT,
                           "%s: the direction is NaN or infinite; look for a division by zero", __func__);
    if (lighting.source.bits && !kn_entity_is_alive(renderer->world, lighting.source))
        return kn_app_fail(renderer->world, KN_ERROR_STALE,
                           "%s: the source was destroyed; pass a living entity, or null for a far lamp",
                           __func__);
    renderer->lighting = lighting;
    return KN_OK;
}

/// The state in which a pass starts, and which each custom item is given.
static void prepare(kn_renderer *renderer, bool is_3d) {
    const kn_gl *gl = &renderer->gl;
    kn_gl_box box = renderer->box;
    kn_gl_reset(gl);
    renderer->program = NULL;
    gl->Viewport(box.x, box.y, box.width, box.height);
    kn_gl_clip(gl, box);
    kn_gl_switch(gl, GL_DEPTH_TEST, is_3d);
    gl->DepthMask(false);
    kn_use_blend(gl, KN_BLEND_NORMAL);
}

static void draw_custom(kn_renderer *renderer, const kn_instance *instances, int32_t count, bool is_3d) {
    if (!renderer->def.draw_custom) return;
    prepare(renderer, is_3d);
    for (int32_t i = 0; i < count; i++) {
        renderer->def.draw_custom(renderer->world, renderer->list, &instances[i], renderer->def.context);
        prepare(renderer, is_3d);
    }
}

static bool draw_batches(kn_renderer *renderer, const kn_draw_list *list) {
    const float farthest = 1;
    prepare(renderer, true);
    renderer->gl.DepthMask(true);
    renderer->gl.ClearBufferfv(GL_DEPTH, 0, &farthest);
    for (int32_t i = 0; i < list->batch3_count; i++) {
        const kn_batch3 *batch = &list->batches3[i];
        if (batch->kind == KN_BATCH_CUSTOM)
            draw_custom(renderer, batch->instances, batch->instance_count, true);
        else if (!kn_draw_mesh(renderer, batch))
            return false;
    }

    prepare(renderer, false);
    for (int32_t i = 0; i < list->batch2_count; i++) {
        const kn_batch2 *batch = &list->batches2[i];
        if (batch->kind == KN_BATCH_CUSTOM)
            draw_custom(renderer, batch->instances, batch->instance_count, false);
        else if (!kn_draw_batch2(renderer, batch))
            return false;
    }
    return true;
}

kn_status kn_renderer_draw(kn_renderer *renderer, const kn_draw_list *list, int32_t screen_height) {
    if (!renderer) return KN_ERROR_ARGUMENT;
    if (!list || screen_height <= 0 || screen_height > INT32_MAX / 2)
        return kn_app_fail(renderer->world, KN_ERROR_ARGUMENT,
                           "%s: pass a list from kn_world_draw, and the height of the framebuffer", __func__);
    if (renderer->list)
        return kn_app_fail(renderer->world, KN_ERROR_BUSY,
                           "%s: not allowed in draw_custom; draw one list after another", __func__);
    renderer->draw_calls = 0;
    renderer->screen_height = screen_height;
    renderer->box = kn_gl_box_of(list->viewport, screen_height);
    if (renderer->box.width <= 0 || renderer->box.height <= 0) return KN_OK;

    renderer->list = list;
    bool is_done = draw_batches(renderer, list);
    renderer->list = NULL;
    kn_gl_reset(&renderer->gl);
    return is_done ? KN_OK : kn_app_fail_memory(renderer->world, __func__);
}

int32_t kn_renderer_draw_calls(const kn_renderer *renderer) {
    return renderer ? renderer->draw_calls : 0;
}
