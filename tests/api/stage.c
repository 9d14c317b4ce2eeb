#include "stage.h"

void stage_handle(kn_world *world, const kn_event *event, void *context) {
    (void)world;
    const stage *s = context;
    if (s->on_event) s->on_event(event);
}

void stage_ignore_warning(const char *message, void *context) {
    (void)message, (void)context;
}

void stage_release_item(void *item, kn_entity owner, void *context) {
    (void)item, (void)owner;
    stage_handle(NULL, NULL, context);
}

void stage_copy_item(void *item, kn_entity owner, void *context) {
    (void)item, (void)owner, (void)context;
}

bool stage_provide(uint32_t code_point, kn_glyph *glyph, void *context) {
    (void)context;
    *glyph = (kn_glyph){ .advance = code_point == ' ' ? 2 : 4 };
    return code_point < 128;
}

static void add_assets(stage *s) {
    static const kn_color pixels[STAGE_SIDE * STAGE_SIDE];
    static const kn_vec3 corners[] = { { 0, 0, 0 }, { 4, 0, 0 }, { 0, 4, 0 }, { 0, 0, 4 } };
    static const uint32_t faces[] = { 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3 };
    kn_world *world = s->world;
    s->stale.asset = kn_image_create(world, &(kn_image_def){ .width = 1, .height = 1 });
    kn_asset_release(world, s->stale.asset);
    s->image = kn_image_create(world, &(kn_image_def){ "image", STAGE_SIDE, STAGE_SIDE, .pixels = pixels });
    s->font = kn_font_create(world, &(kn_font_def){ "font", 8, 6, 10, .provide = stage_provide });
    s->material = kn_material_create(world, &(kn_material_def){ "material", .image = s->image });
    kn_material_set_color(world, s->material, kn_color_black);
    kn_material_set_cutoff(world, s->material, 0.25f);
    s->mesh =
        kn_mesh_create(world, &(kn_mesh_def){ "mesh", 4, corners, .triangles = faces, .triangle_count = 4 });
    kn_asset_set_user(world, s->mesh, 7);
    kn_asset_set_source(world, s->font, "font.ttf");
    const kn_tile_data data = { 3, "class", 1, &(kn_attribute){ "hit", KN_ATTRIBUTE_INT, .whole = 2 } };
    s->tile_set = kn_tile_set_create(world, &(kn_tile_set_def){ "tiles", s->image, .tile_size = { 4, 4 },
                                                                .data_count = 1, .data = &data });
    kn_clip_frame frames[] = { { "first", 0.1f, .image = s->image }, { "second", 0.1f, .image = s->image } };
    s->clip = kn_clip_create(world, &(kn_clip_def){ "walk", .frame_count = 2, .frames = frames });
}

static kn_entity add_entity(stage *s, const char *name, kn_vec3 position, float side) {
    return kn_entity_create(s->world, &(kn_entity_def){ name,
                                                        s->level,
                                                        7,
                                                        { position.x, position.y, position.z },
                                                        .size = { side, side, side },
                                                        .context = s });
}

static kn_entity add_body(stage *s, const char *name, kn_vec3 position, kn_collider_def def) {
    kn_entity body = add_entity(s, name, position, 16);
    def.groups = KN_GROUP(0);
    kn_collider_add(s->world, body, &def);
    return body;
}

// No value is left as a new entity has it, so that a getter's answer differs from its neutral one.
static void dress_subject(stage *s) {
    kn_world *world = s->world;
    kn_entity it = s->subject;
    kn_entity_create(world, &(kn_entity_def){ "child", .parent = it });
    kn_graphic_add(world, it, &(kn_graphic_def){ .fill = kn_color_white });
    kn_text_add(world, it, &(kn_text_def){ "two words", .font = s->font });
    kn_sprite_add(world, it, &(kn_sprite_def){ .image = s->image });
    kn_tile_map_add(world, it, &(kn_tile_map_def){ s->tile_set, 2, 2, .tiles = (uint32_t[]){ 1, 2, 3, 4 } });
    kn_emitter_add(world, it, &(kn_emitter_def){ .burst = 2, .capacity = 16 });
    kn_custom_add(world, it, &(kn_custom_def){ true });
    kn_model_add(world, it, &(kn_model_def){ s->mesh, s->material });
    kn_animator_add(world, it, &(kn_animator_def){ 1, &(kn_playback){ s->clip, .playing = true }, 1, &it });
    kn_mover_add(world, it, &(kn_mover_def){ .step_height = 2 });
    kn_component_add(world, it, s->gauge, NULL);
    kn_entity_add_tag(world, it, "tag");
    kn_entity_set_class(world, it, "class");
    kn_entity_set_attributes(world, it, &(kn_attribute){ "hit", KN_ATTRIBUTE_BOOL, .flag = true }, 1);

    kn_entity_set_size3(world, it, (kn_vec3){ 16, 16, 16 });
    kn_entity_set_anchor2(world, it, (kn_vec2){ 0.1f, 0.1f });
    kn_entity_set_angle(world, it, 0.1f);
    kn_entity_set_scale2(world, it, (kn_vec2){ 1.1f, 1.1f });
    kn_entity_set_skew(world, it, (kn_vec2){ 0.1f, 0 });
    kn_entity_set_depth_skew(world, it, (kn_vec2){ 0.1f, 0 });
    kn_entity_set_flipped(world, it, KN_AXIS_X, true);
    kn_entity_set_fixed_pivots(world, it, true);
    kn_entity_set_velocity2(world, it, (kn_vec2){ 1, 0 });
    kn_entity_set_spin(world, it, 0.1f);
    kn_entity_set_time_scale(world, it, 0.5f);
    kn_entity_set_opacity(world, it, 0.5f);
    kn_entity_set_tint(world, it, kn_color_black);
    kn_entity_set_z_index(world, it, 1);
    kn_entity_set_sorts_by_y(world, it, true);
    kn_entity_set_parallax(world, it, (kn_vec2){ 0.9f, 0.9f });
}

static void add_cast(stage *s) {
    kn_world *world = s->world;
    s->stale.entity = kn_entity_create(world, NULL);
    kn_entity_destroy(world, s->stale.entity);
    s->level = add_entity(s, "level", kn_vec3_zero, 0);
    s->other = add_body(s, "other", kn_vec3_zero, (kn_collider_def){ .shape = KN_SHAPE_CIRCLE });
    s->subject = add_body(s, "subject", (kn_vec3){ 100, 2, 0 }, (kn_collider_def){ .show = true });
    s->subject3 = add_body(s, "subject3", kn_vec3_zero, (kn_collider_def){ .shape = KN_SHAPE_BOX });
    s->other3 = add_body(s, "other3", kn_vec3_one, (kn_collider_def){ .shape = KN_SHAPE_SPHERE });
    kn_mover_add(world, s->subject3, NULL);
    kn_tile_kind solid = { &(kn_shape){ .solid = true }, 1 };
    kn_tile_grid grid = { 2, 2, { 32, 8 }, &solid, 1, (uint32_t[]){ 1, 1, 1, 1 } };
    s->ground = add_body(s, "ground", (kn_vec3){ -16, 24, 0 }, (kn_collider_def){ .grid = &grid });
    s->bare = add_entity(s, "bare", kn_vec3_one, 16);
    s->statue = add_entity(s, "statue", kn_vec3_one, 0);
    kn_model_add(world, s->statue, &(kn_model_def){ .mesh = s->mesh });
    s->odd =
        kn_entity_create(world, &(kn_entity_def){ "odd", s->level, .hidden = true, .collision_layer = true,
                                                  .paused = true, .transient = true });
    kn_hud_add(world, s->odd, &(kn_hud_def){ { 0.5f, 0.5f } });
    s->camera = add_entity(s, "camera", (kn_vec3){ 24, 24, 60 }, 0);
    kn_camera2_add(world, s->camera, NULL);
    kn_camera3_add(world, s->camera, &(kn_camera3_def){ .fov = 1 });
    dress_subject(s);
}

static void play(stage *s) {
    kn_world *world = s->world;
    kn_entity leaver = add_body(s, "leaver", kn_vec3_zero, (kn_collider_def){ 0 });
    kn_world_step(world, 1.0f / 60);
    kn_entity_set_position2(world, leaver, (kn_vec2){ -100, 0 });
    kn_entity_teleport2(world, s->subject, (kn_vec2){ 2, 2 });
    kn_mover_move2(world, s->subject, (kn_vec2){ 0, 20 });
    kn_world_step(world, 1.0f / 60);
    kn_mover_move3(world, s->subject3, (kn_vec3){ 0.5f, 0, 0 });
}

void stage_fill(stage *s, kn_world *world) {
    static const kn_field fields[] = { KN_FIELD(gauge, level, KN_FIELD_FLOAT),
                                       KN_FIELD(gauge, aim, KN_FIELD_VEC3),
                                       KN_FIELD(gauge, target, KN_FIELD_ENTITY),
                                       KN_FIELD(gauge, color, KN_FIELD_COLOR) };
    *s = (stage){ .world = world };
    s->gauge =
        kn_component_register(world, &(kn_component_def){ "gauge", sizeof(gauge), fields, 4,
                                                          stage_release_item, s, .copy = stage_copy_item });
    s->mark = kn_component_register(world, &(kn_component_def){ .name = "mark" });
    s->event = kn_event_register(world, "event");
    kn_random_seed(world, 1);
    add_assets(s);
    add_cast(s);
    play(s);

    s->stale.listener = kn_world_on(world, s->event, stage_handle, s);
    s->stale.tween = kn_timer_after(world, s->subject, 1, 0);
    s->stale.snapshot = kn_snapshot_take(world);
    kn_listener_off(world, s->stale.listener);
    kn_tween_cancel(world, s->stale.tween);
    kn_snapshot_destroy(world, s->stale.snapshot);
    s->listener = kn_world_on(world, s->event, stage_handle, s);
    s->tween = kn_timer_after(world, s->subject, 1, 0);
    s->snapshot = kn_snapshot_take(world);
    kn_knb_save(world, &s->saved, NULL, NULL);
}

void stage_release(stage *s) {
    kn_saved_scene_release(&s->saved);
}
