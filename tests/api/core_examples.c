// The examples for the core.
#include "examples.h"

static void add_plain_values(examples *all) {
    VALUE("*", "*", bool, true);
    VALUE("*", "*", float, 0.5f);
    VALUE("*", "*", int32_t, 1);
    VALUE("*", "*", int64_t, 2);
    VALUE("*", "*", uint32_t, 1);
    VALUE("*", "*", uint64_t, 1);
    VALUE("*", "*", kn_vec2, { 8, 9 });
    VALUE("*", "*", kn_vec3, { 8, 9, 7 });
    VALUE("*", "*", kn_vec4, { 1, 2, 3, 1 });
    VALUE("*", "*", kn_quat, { 0.5f, 0.5f, 0.5f, 0.5f });
    VALUE("*", "*", kn_affine2, { { 1, 0.1f }, { -0.1f, 1 }, { 8, 9 } });
    VALUE("*", "*", kn_affine3, { { 1, 0.1f, 0 }, { -0.1f, 1, 0 }, { 0, 0, 1 }, { 8, 9, 7 } });
    VALUE("*", "*", kn_mat4, { { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1 } });
    VALUE("*", "*", kn_transform, { { 8, 9, 7 }, { 0, 0, 0.6f, 0.8f }, { 1, 2, 1 } });
    VALUE("*", "*", kn_bounds2, { { 1, 1 }, { 12, 12 } });
    VALUE("*", "*", kn_bounds3, { { 1, 1, 1 }, { 12, 12, 12 } });
    VALUE("*", "*", kn_color, { 1, 2, 3, 255 });
    VALUE("*", "*", kn_status, KN_ERROR_CYCLE);
    VALUE("*", "*", kn_simd, KN_SIMD_SCALAR);
    VALUE("*", "*", kn_axis, KN_AXIS_X);
    VALUE("*", "*", kn_pivot, KN_PIVOT_SCALE);
    VALUE("*", "*", kn_property, KN_PROPERTY_POSITION);
    VALUE("*", "*", kn_easing, KN_EASE_IN_QUAD);
    VALUE("*", "*", kn_exit_reason, KN_EXIT_PARTED);
    VALUE("*", "*", kn_asset_kind, KN_ASSET_IMAGE);
    VALUE("*", "scale fraction anchor radians factor", kn_vec2, { 0.5f, 0.75f });
    VALUE("*", "scale fraction anchor radians", kn_vec3, { 0.5f, 0.75f, 1 });
    VALUE("*", "b", kn_vec2, { 2, 1 });
    VALUE("*", "b", kn_vec3, { 2, 1, 3 });
    VALUE("*", "up", kn_vec3, { 0, 1, 0 });
    VALUE("*", "capacity", int32_t, 16);
    VALUE("kn_entity_tag", "index", int32_t, 0);
    VALUE("kn_random_int", "high", int32_t, 1000);
    VALUE("kn_random_float", "high", float, 1000);
    VALUE("kn_random_chance", "probability", float, 1);
    VALUE("kn_tile_map_cell_at", "point", kn_vec2, { 5, 5 });
    VALUE("kn_entities_explain", "size", size_t, 16);
    VALUE("kn_component_read kn_component_write", "size", size_t, sizeof(gauge));

    VALUE("*", "*", const char *, "words");
    VALUE("*", "tag", const char *, "tag");
    VALUE("*", "class_name", const char *, "class");
    VALUE("kn_animator_*", "label", const char *, "walk");
    VALUE("kn_animator_*", "frame_name", const char *, "second");
    VALUE("kn_world_find_name kn_entity_find_*", "name path", const char *, "subject");
    VALUE("kn_entity_attribute kn_tile_map_attribute", "name", const char *, "hit");
    VALUE("kn_component_find", "name", const char *, "gauge");
    VALUE("kn_component_field", "name", const char *, "level");
    VALUE("kn_asset_find", "name", const char *, "image");
    VALUE("kn_color_parse", "text", const char *, "#123456");
}

static void add_handles(examples *all, stage *s) {
    VALUE("*", "*", kn_world *, s->world);
    VALUE("*", "*", kn_entity, s->subject);
    VALUE("*", "parent root from", kn_entity, s->level);
    VALUE("*", "b to sibling fresh current", kn_entity, s->other);
    VALUE("kn_*_add", "entity", kn_entity, s->bare);
    VALUE("kn_entity_is_hidden kn_entity_is_paused kn_entity_is_transient kn_entity_is_collision_layer", "*",
          kn_entity, s->odd);
    VALUE("kn_hud_[!a]*", "entity", kn_entity, s->odd);
    VALUE("kn_camera?_[!a]*", "entity", kn_entity, s->camera);
    VALUE("kn_collider_*tile", "entity", kn_entity, s->ground);
    VALUE("kn_model_add_collider", "entity", kn_entity, s->statue);
    VALUE("kn_mover_*3 kn_entities_contact3", "entity a", kn_entity, s->subject3);
    VALUE("kn_entities_contact3", "b", kn_entity, s->other3);

    VALUE("*", "*", kn_asset, s->image);
    VALUE("*", "font", kn_asset, s->font);
    VALUE("*", "mesh", kn_asset, s->mesh);
    VALUE("*", "material", kn_asset, s->material);
    VALUE("*", "tile_set", kn_asset, s->tile_set);
    VALUE("*", "clip", kn_asset, s->clip);
    VALUE("kn_asset_source", "*", kn_asset, s->font);
    VALUE("kn_asset_user", "*", kn_asset, s->mesh);

    VALUE("*", "*", kn_component, s->gauge);
    VALUE("kn_entity_next_component", "*", kn_component, kn_component_find(s->world, "kaname:transform"));
    VALUE("*", "*", kn_listener, s->listener);
    VALUE("*", "*", kn_tween, s->tween);
    VALUE("*", "*", kn_snapshot, s->snapshot);
    VALUE("*", "*", kn_event_type, s->event);
    VALUE("kn_world_pairs kn_world_on_groups", "type", kn_event_type, KN_EVENT_ENTER);
    VALUE("*", "*", kn_handler *, stage_handle);
    VALUE("*", "*", kn_asset_hook *, NULL);
    VALUE("*", "*", kn_load_hook *, NULL);
    VALUE("*", "context", void *, s);
    VALUE("kn_component_read", "value", void *, (void *)LIST(gauge, { .level = 1 }));
    VALUE("*", "*", const void *, LIST(gauge, { .level = 1 }));
}

static void add_world(examples *all, stage *s) {
    POINTER("*", "*", kn_world_def, { .simd = KN_SIMD_SCALAR });
    POINTER("*", "*", kn_entity_def,
            { "made", s->level, 1, { 8, 9, 7 }, { 16, 16, 16 }, .anchor = { 0.5f, 0.5f }, .context = s });
    POINTER("*", "*", kn_field, KN_FIELD(gauge, level, KN_FIELD_FLOAT));
    POINTER("*", "*", kn_component_def,
            { "made", sizeof(gauge),
              LIST(kn_field, KN_FIELD(gauge, level, KN_FIELD_FLOAT), KN_FIELD(gauge, target, KN_FIELD_ENTITY),
                   KN_FIELD_ARRAY(gauge, label, KN_FIELD_TEXT, 8)),
              3, stage_release_item, s, .copy = stage_copy_item });
    POINTER("*", "*", kn_listener_def, { KN_EVENT_HIT, stage_handle, s, "tag", "subject", s->gauge, 1 });
    POINTER("*", "types", kn_component, s->gauge);
    POINTER("*", "*", kn_component_iter, kn_component_each(s->world, &s->gauge, 1));
    POINTER("*", "*", kn_pair_iter, kn_world_enters(s->world, KN_ANY_GROUP, KN_ANY_GROUP));
    POINTER("*", "kept", kn_entity, s->statue);

    POINTER("*", "*", kn_attribute, { "made", KN_ATTRIBUTE_FLOAT, .number = 2 });
    POINTER("*", "*", kn_attribute, { "made", KN_ATTRIBUTE_INT, .whole = 2 });
    POINTER("*", "*", kn_attribute, { "made", KN_ATTRIBUTE_TEXT, .text = "words" });
    POINTER("*", "*", kn_attribute, { "made", KN_ATTRIBUTE_ENTITY, .entity = s->other });

    VALUE("kn_entities_set_*", "count", int32_t, 2);
    POINTER("kn_entities_set_*", "*", kn_entity, s->subject, s->other);
    POINTER("kn_entities_set_*", "*", float, 1, 2);
    POINTER("kn_entities_set_*", "*", kn_vec2, { 1, 2 }, { 3, 4 });
    POINTER("kn_entities_set_*", "*", kn_vec3, { 1, 2, 3 }, { 4, 5, 6 });
    POINTER("kn_entities_set_*", "*", kn_quat, { 0, 0, 0.6f, 0.8f }, { 0.6f, 0, 0, 0.8f });

    VALUE("kn_knb_*", "bytes", const void *, s->saved.bytes);
    VALUE("kn_knb_*", "size", size_t, s->saved.size);
    POINTER("*", "*", kn_load_def, { .parent = s->bare, .root = LIST(kn_entity, { 0 }) });
    POINTER("*_load *_load_file", "*", kn_load_def, { .root = LIST(kn_entity, { 0 }) });
    POINTER("*", "*", kn_save_def, { .root = s->subject, .on_warning = stage_ignore_warning });
}

static void add_collision(examples *all, const stage *s) {
    const kn_vec2 *outline = LIST(kn_vec2, { -8, -8 }, { 8, -8 }, { 1, 1 }, { -8, 8 });
    const kn_vec3 *corners = LIST(kn_vec3, { -4, -4, -4 }, { 9, 1, 1 }, { 1, 9, 1 }, { 1, 1, 9 });
    const kn_vec2 *ends2 = LIST(kn_vec2, { -4, 1 }, { 4, 1 });
    const kn_vec3 *ends3 = LIST(kn_vec3, { -4, 1, 1 }, { 4, 1, 1 });
    const uint32_t *faces = LIST(uint32_t, 0, 1, 2, 1, 2, 3);
    const kn_shape *shapes = LIST(kn_shape, { .size = { 8, 8 }, .solid = true },
                                  { KN_SHAPE_CIRCLE, .radius = 4, .offset = { 4, 4 } });
    const kn_tile_grid *grid = LIST(kn_tile_grid, { 2,
                                                    2,
                                                    { 16, 16 },
                                                    LIST(kn_tile_kind, { shapes, 2 }),
                                                    1,
                                                    LIST(uint32_t, 1, 0, 1 | KN_TILE_FLIP_X, 1) });

    POINTER("kn_collider_*", "*", kn_collider_def, { .size = { 16, 16 }, .solid = true, .groups = 1 });
    POINTER("kn_collider_*", "*", kn_collider_def, { KN_SHAPE_CIRCLE, .radius = 8, .swept = true });
    POINTER("kn_collider_*", "*", kn_collider_def,
            { KN_SHAPE_CAPSULE2, .radius = 4, .points2 = ends2, .point_count = 2 });
    POINTER("kn_collider_*", "*", kn_collider_def,
            { KN_SHAPE_POLYGON, .points2 = outline, .point_count = 4 });
    POINTER("kn_collider_*", "*", kn_collider_def,
            { KN_SHAPE_POLYLINE, .points2 = outline, .point_count = 4 });
    POINTER("kn_collider_*", "*", kn_collider_def, { KN_SHAPE_BOX, .size = { 16, 16, 16 }, .solid = true });
    POINTER("kn_collider_*", "*", kn_collider_def, { KN_SHAPE_SPHERE, .radius = 8, .owner = s->other });
    POINTER("kn_collider_*", "*", kn_collider_def,
            { KN_SHAPE_CAPSULE3, .radius = 4, .points3 = ends3, .point_count = 2 });
    POINTER("kn_collider_*", "*", kn_collider_def, { KN_SHAPE_HULL, .points3 = corners, .point_count = 4 });
    POINTER("kn_collider_*", "*", kn_collider_def,
            { KN_SHAPE_MESH, .points3 = corners, .point_count = 4, .triangle_count = 2, .triangles = faces });
    POINTER("kn_collider_*", "*", kn_collider_def, { .shape_count = 2, .shapes = shapes });
    POINTER("kn_collider_*", "*", kn_collider_def,
            { .grid = grid,
              .offset = { 1, 1 },
              .tile_rule_count = 1,
              .tile_rules = LIST(kn_tile_rule, { 3, 1, 1 }) });
    POINTER("kn_model_add_collider", "*", kn_collider_def, { .shape = KN_SHAPE_HULL });

    POINTER("*2", "*", kn_shape, { .size = { 8, 8 } });
    POINTER("*2", "*", kn_shape, { KN_SHAPE_CAPSULE2, .radius = 4, .points2 = ends2, .point_count = 2 });
    POINTER("*2", "*", kn_shape, { KN_SHAPE_POLYGON, .points2 = outline, .point_count = 4 });
    POINTER("*3", "*", kn_shape, { KN_SHAPE_SPHERE, .radius = 4 });
    POINTER("*3", "*", kn_shape,
            { KN_SHAPE_MESH, .points3 = corners, .point_count = 4, .triangles = faces, .triangle_count = 2 });
    POINTER("*", "*", kn_query_filter, { .owner = s->bare });
    POINTER("*2", "*", kn_event, { KN_EVENT_HIT, s->subject, .other = s->other });
    POINTER("*3", "*", kn_event, { KN_EVENT_HIT, s->subject3, .other = s->other3 });
    POINTER("*", "*", kn_mover_def, { { 0, -1, 0 }, 0.8f, 2, 2, .skin = 0.01f });

    POINTER("*", "*", kn_graphic_def, { .size = { 8, 8 }, .radius = 2, .fill = kn_color_white });
    POINTER("*", "*", kn_graphic_def,
            { KN_SHAPE_POLYGON, .points2 = outline, .point_count = 4, kn_color_white, kn_color_black,
              .stroke_width = 2 });
}

static void add_motion(examples *all, const stage *s) {
    kn_tween_move slide = { KN_TWEEN_POSITION2, .value = { 8, 9 }, .duration = 0.5f, .event = s->event };
    kn_tween_move turn = { KN_TWEEN_ROTATION, .value = { 0, 0, 0.6f, 0.8f }, .duration = 0.5f,
                           .delay = 0.1f };
    POINTER("*", "*", kn_tween_def,
            { LIST(kn_tween_move, slide, turn), 2, 1, .yoyo = true, .event = s->event });
    POINTER("*", "*", kn_tween_move, slide);
    POINTER("*", "*", kn_tween_move,
            { KN_TWEEN_FIELD, .value = { 2 }, .duration = 0.5f, .component = s->gauge, .field = "level" });
    POINTER("*", "*", kn_tween_move,
            { KN_TWEEN_PATH, .duration = 0.5f, .point_count = 3,
              .points2 = LIST(kn_vec2, { 1, 2 }, { 8, 2 }, { 8, 9 }) });
    POINTER("*", "*", kn_tween_move,
            { KN_TWEEN_PATH, .duration = 0.5f, .point_count = 2,
              .points3 = LIST(kn_vec3, { 1, 2, 3 }, { 8, 9, 7 }) });

    // A cubic rotation reads the most values, so a track of any other kind stays within them.
    const float *values =
        LIST(float, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.6f, 0.8f, 0, 0, 0, 0);
    POINTER("*", "*", kn_clip_def,
            { "made", "run", .frame_count = 1,
              .frames = LIST(kn_clip_frame, { "only", 0.1f, s->image, { 1, 1, 4, 4 }, .sets_anchor = true }),
              .track_count = 1,
              .tracks = LIST(kn_track, { 0, KN_TRACK_ROTATION, KN_INTERPOLATION_CUBIC, 2, LIST(float, 0, 1),
                                         values }) });
    POINTER("*", "*", kn_animator_def,
            { 1, LIST(kn_playback, { s->clip, true, .time = 0.05 }), 1, LIST(kn_entity, s->other) });
}

static void add_assets(examples *all, stage *s) {
    const kn_color *pixels = block_add(&all->blocks, NULL, sizeof(kn_color) * STAGE_SIDE * STAGE_SIDE);
    examples_add(all, (example){ "*", "pixels", "kn_color", pixels, true });
    POINTER("*", "*", kn_image_def, { "made", STAGE_SIDE, STAGE_SIDE, .pixels = pixels });
    POINTER("*", "*", kn_font_def, { "made", 8, 6, 10, .provide = stage_provide });
    VALUE("*", "*", kn_texture_slot, KN_TEXTURE_BASE_COLOR);
    VALUE("*", "*", kn_uv_mapping, { 1, { 0.5f, 2 }, 1, { 3, 4 } });
    POINTER("*", "*", kn_material_def,
            { "made", s->image, .alpha_mode = KN_ALPHA_BLEND, .emission_texture.image = s->image });
    POINTER("*", "*", kn_mesh_def,
            { "made", 3, LIST(kn_vec3, { 1, 1, 1 }, { 8, 1, 1 }, { 1, 8, 1 }),
              LIST(kn_vec3, { 0, 0, 1 }, { 0, 0, 1 }, { 0, 0, 1 }),
              LIST(kn_vec2, { 0, 0 }, { 1, 0 }, { 0, 1 }), NULL, LIST(uint32_t, 0, 1, 2), 1, 1,
              LIST(kn_mesh_part, { 0, 1, s->material }), LIST(kn_vec2, { 0, 0 }, { 1, 0 }, { 0, 1 }) });
    POINTER("*", "*", kn_tile_set_def,
            { "made",
              s->image,
              { 4, 4 },
              .animation_count = 1,
              .animations = LIST(kn_tile_animation, { 0, 2, LIST(kn_tile_frame, { 1, 0.1f }, { 2, 0.1f }) }),
              .data_count = 1,
              .data = LIST(kn_tile_data, { 1, "ice", 1,
                                           LIST(kn_attribute, { "grip", KN_ATTRIBUTE_FLOAT, .number = 0.5,
                                                                .text = "" }) }) });
    POINTER("*", "*", kn_tile_set_def,
            { "made", .tiles = LIST(kn_tile, { s->image, { 1, 1, 4, 4 }, { 1, 1 }, { 4, 4 }, { 1, 1 } }),
              .tile_count = 1 });
}

static void add_drawing(examples *all, const stage *s) {
    POINTER("*", "*", kn_view, { { 0, 0, 48, 48 }, 1, s->camera, s->camera, 0.5f, .debug = KN_DEBUG_ALL });
    VALUE("*", "*", kn_pointer, { 0, { 8, 9 }, .is_down = true });
    POINTER("*", "*", kn_hud_def, { { 0.5f, 1 } });
    POINTER("*", "*", kn_custom_def, { true });
    POINTER("*", "*", kn_camera2_def,
            { 2, { 32, 32 }, .bounds = { { -99, -99 }, { 99, 99 } }, .smoothing = 0.1f, .target = s->other });
    POINTER("*", "*", kn_camera3_def, { 1, .far_distance = 500, .target = s->other, .offset = { 1, 1, 40 } });
    POINTER("*", "*", kn_model_def, { s->mesh, s->material });
    POINTER("*", "*", kn_sprite_def,
            { s->image, { 1, 1, 4, 4 }, { 8, 8 }, { 1, 1 }, .border = { 1, 1, 1, 1 } });
    POINTER("*", "*", kn_text_def,
            { "three more words", s->font, 8, 24, KN_ALIGN_CENTER, 1, { 1, 1, 30, 30 } });
    POINTER("*", "*", kn_tile_map_def,
            { s->tile_set, 2, 2, { 4, 4 }, LIST(uint32_t, 1, 2, 0, 4), .time = 1 });
    POINTER("*", "*", kn_emitter_def,
            { s->image,
              { 1, 1, 4, 4 },
              .rate = 20,
              .burst = 2,
              .capacity = 16,
              { 0.5f, 1 },
              { 8, 9 },
              { 1, 1 },
              0.5f,
              { 1, 8 },
              0.5f,
              { 1, 2 },
              .size = { 2, 4 } });
    POINTER("*", "*", kn_emitter_def,
            { .mesh = s->mesh, .material = s->material, .rate = 20, .capacity = 16 });
}

void examples_add_core(examples *all, stage *s) {
    add_plain_values(all);
    add_handles(all, s);
    add_world(all, s);
    add_collision(all, s);
    add_motion(all, s);
    add_assets(all, s);
    add_drawing(all, s);
}
