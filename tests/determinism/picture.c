// Particles, cameras that follow, and the draw list.
#include "simulation.h"

static void dress(kn_world *world, kn_entity entity, kn_asset image, int number) {
    const kn_shape *shape = &sample_shapes[number / 3 % 5];
    const kn_graphic_def graphic = { .shape = shape->kind,
                                     .radius = shape->radius,
                                     .points2 = shape->points2,
                                     .point_count = shape->point_count,
                                     .fill = kn_rgba(0x4080C0A0),
                                     .stroke = kn_color_white,
                                     .stroke_width = 1.5f };
    switch (number % 3) {
    case 0: kn_graphic_add(world, entity, &graphic); break;
    case 1: kn_sprite_add(world, entity, &(kn_sprite_def){ .image = image, .border = { 2, 2, 3, 3 } }); break;
    default: kn_text_add(world, entity, &(kn_text_def){ .text = "A fan \xE8\xA6\x81", .wrap_width = 30 });
    }
    kn_entity_set_z_index(world, entity, number % 4 - 1);
}

static void add_tile_map(kn_world *world, kn_asset image) {
    uint32_t tiles[6 * 6];
    for (int32_t i = 0; i < COUNT_OF(tiles); i++)
        tiles[i] = (uint32_t)kn_random_int(world, 0, 2);
    const kn_tile_frame frames[] = { { 0, 0.13f }, { 1, 0.07f } };
    kn_asset set =
        kn_tile_set_create(world, &(kn_tile_set_def){ .name = "tiles",
                                                      .image = image,
                                                      .tile_size = { 16, 16 },
                                                      .animation_count = 1,
                                                      .animations = &(kn_tile_animation){ 0, 2, frames } });
    kn_entity map = kn_entity_create(world, NULL);
    kn_tile_map_add(
        world, map,
        &(kn_tile_map_def){
            .tile_set = set, .columns = 6, .rows = 6, .tiles = tiles, .layout = KN_LAYOUT_ISOMETRIC });
    kn_entity_set_parallax(world, map, (kn_vec2){ 0.3f, 0.6f });
    kn_asset_release(world, set);
}

static void add_eye(kn_world *world) {
    kn_entity dancer = any_child(world, "dancers"), walker = any_child(world, "walkers3");
    kn_camera2_add(world, kn_entity_create(world, &(kn_entity_def){ .name = "eye" }),
                   &(kn_camera2_def){
                       .size = { 500, 400 }, .target = dancer, .smoothing = 0.3f, .dead_zone = { 9, 5 } });
    kn_camera3_add(world, kn_entity_create(world, NULL),
                   &(kn_camera3_def){ .target = walker, .offset = { 3, 4, 14 }, .smoothing = 0.2f });

    kn_emitter_def sparks = { .rate = 50,
                              .life = { 0.2f, 0.9f },
                              .speed = { 1, 30 },
                              .gravity = { 0, 9 },
                              .drag = 0.7f,
                              .spin = { -3, 3 },
                              .size = { 3, 0.5f } };
    kn_entity_set_name(world, dancer, "sparkler");
    kn_emitter_add(world, dancer, &sparks);
    sparks.mesh = kn_mesh_box(world);
    sparks.direction[1] = 1;
    sparks.spread = 0.8f;
    kn_emitter_add(world, walker, &sparks);
}

void build_picture(simulation *it) {
    kn_world *world = it->world;
    kn_asset image =
        kn_image_create(world, &(kn_image_def){ .name = "sheet", .width = 32, .height = 16, .smooth = true });
    int number = 0;
    FOR_CHILDREN(dancer, world, "dancers") {
        if (!kn_animator_exists(world, dancer)) dress(world, dancer, image, number++);
    }
    kn_entity_set_sorts_by_y(world, kn_world_find_name(world, "dancers"), true);
    FOR_CHILDREN(member, world, "crowd3") {
        kn_asset mesh = number++ % 2 ? kn_mesh_sphere(world) : kn_mesh_cylinder(world);
        kn_model_add(world, member, &(kn_model_def){ .mesh = mesh });
        if (number % 3 == 0) kn_entity_set_opacity(world, member, 0.5f);
    }
    kn_entity_set_hidden(world, kn_world_find_name(world, "swarm"), true);
    add_tile_map(world, image);
    add_eye(world);
    kn_asset_release(world, image);
}

void play_picture(simulation *it) {
    if (it->step % 40 != 1) return;
    kn_world *world = it->world;
    kn_entity eye = kn_world_find_name(world, "eye");
    kn_camera2_def camera = kn_camera2_get(world, eye);
    camera.snap = !camera.snap;
    kn_camera2_set(world, eye, &camera);
    float zoom = kn_random_float(world, 0.6f, 1.5f);
    kn_entity_tween(world, eye,
                    &(kn_tween_move){ .what = KN_TWEEN_ZOOM, .value = { zoom }, .duration = 0.5f });
    kn_entity_set_angle(world, eye, camera.snap ? 0 : zoom);
    kn_emitter_burst(world, kn_world_find_name(world, "sparkler"), 20);
}

// Debug lines come in the order of the engine's own tables, which a change for speed may alter.
static void mix_batch2(uint64_t *hash, const kn_batch2 *batch) {
    uint64_t sum = batch->kind;
    for (int32_t i = 0; i < batch->vertex_count; i++) {
        uint64_t own = batch->kind == KN_BATCH_LINES ? 0 : (uint64_t)i << 32;
        MIX_FLOATS(&own, kn_vec2, batch->vertices[i].position);
        MIX_FLOATS(&own, kn_vec2, batch->vertices[i].uv);
        mix_color(&own, batch->vertices[i].color);
        sum += own;
    }
    mix(hash, sum);
}

static void mix_list(simulation *it, const kn_draw_list *list) {
    uint64_t *hash = &it->hashes.of[PICTURE];
    MIX_FLOATS(hash, kn_mat4, list->view);
    MIX_FLOATS(hash, kn_mat4, list->projection);
    for (int32_t i = 0; i < list->batch2_count; i++) {
        const kn_batch2 *batch = &list->batches2[i];
        mix_batch2(hash, batch);
        it->seen.vertices += batch->vertex_count;
    }
    for (int32_t i = 0; i < list->batch3_count; i++) {
        const kn_batch3 *batch = &list->batches3[i];
        mix(hash, (uint64_t)batch->triangle_count);
        for (int32_t n = 0; n < batch->instance_count; n++) {
            MIX_FLOATS(hash, kn_affine3, batch->instances[n].matrix);
            mix_color(hash, batch->instances[n].color);
            mix_entity(hash, it->world, batch->instances[n].entity);
        }
        it->seen.instances += batch->instance_count;
    }
}

void watch_picture(simulation *it) {
    if (it->step % 4 != 1) return;
    kn_world *world = it->world;
    uint64_t *hash = &it->hashes.of[PICTURE];
    const kn_view view = { .area = { 0, 0, 800, 450 },
                           .lag = kn_random_float(world, 0, 1),
                           .debug = it->step % 32 == 1 ? KN_DEBUG_ALL : 0 };
    kn_draw_list list;
    kn_world_draw(world, &view, &list);
    mix_list(it, &list);

    kn_vec2 pixel = any_vec2(world, 150, 450);
    kn_entity picked = kn_view_pick(world, &view, pixel);
    mix_entity(hash, world, picked);
    MIX_FLOATS(hash, kn_vec2, kn_view_to_world2(world, &view, pixel));
    MIX_FLOATS(hash, kn_ray, kn_view_ray(world, &view, pixel));
    it->seen.picks += picked.bits != 0;
    it->seen.particles += kn_emitter_particle_count(world, kn_world_find_name(world, "sparkler"));
}
