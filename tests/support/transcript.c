#include "transcript.h"

#include "motley.h"

#include <stdlib.h>
#include <string.h>

#define SAY(it, ...) fprintf((it)->out, __VA_ARGS__)

/// The floats of a value, or of the members of a struct from `first` to `last`.
#define FLOATS(it, type, value) say_floats(it, &(struct { type held; }){ value }, sizeof(type))
#define SPAN(it, def, first, last)                                                                           \
    say_floats(it, &(def).first,                                                                             \
               (size_t)((const char *)&(def).last - (const char *)&(def).first) + sizeof((def).last))

// Zeros of either sign are alike, since a transform's setters take them so.
static void say_floats(transcript *it, const void *floats, size_t size) {
    for (size_t at = 0; floats && at < size; at += sizeof(float)) {
        float number;
        memcpy(&number, (const char *)floats + at, sizeof number);
        SAY(it, " %a", number == 0 ? 0.0 : number);
    }
}

static void say_bytes(transcript *it, const void *bytes, size_t size) {
    uint32_t hash = 0;
    for (size_t i = 0; bytes && i < size; i++)
        hash = hash * 16777619U + ((const unsigned char *)bytes)[i] + 1;
    SAY(it, " %x", hash);
}

static void say_entity(transcript *it, kn_entity entity) {
    SAY(it, " #%lld", (long long)kn_entity_id(it->world, entity));
}

static void say_name(transcript *it, kn_asset asset) {
    const char *name = kn_asset_name(it->world, asset);
    SAY(it, " <%d %s>", kn_asset_kind_of(it->world, asset), strncmp(name, "Asset_", 6) == 0 ? "?" : name);
}

static void say_image(transcript *it, kn_asset image) {
    kn_image_def def = kn_image_get(it->world, image);
    say_name(it, image);
    SAY(it, " %d %d %d %d", def.width, def.height, def.smooth, def.missing);
    say_bytes(it, def.pixels, (size_t)(def.width * def.height) * sizeof(kn_color));
}

static void say_texture(transcript *it, kn_texture texture) {
    kn_uv_mapping mapping = texture.mapping;
    say_image(it, texture.image);
    SAY(it, " %d %d %d %d %d", texture.wrap_u, texture.wrap_v, texture.filters.mag, texture.filters.min,
        texture.filters.mipmap);
    SAY(it, " %d %a %a %a %a %a", mapping.uv_set, mapping.offset.x, mapping.offset.y, mapping.angle,
        mapping.scale.x, mapping.scale.y);
}

static void say_material(transcript *it, kn_asset material) {
    kn_material_def def = kn_material_get(it->world, material);
    say_name(it, material);
    say_texture(it, (kn_texture){ def.image, def.wrap_u, def.wrap_v, def.filters, def.mapping });
    say_texture(it, def.emission_texture);
    say_bytes(it, &def.emission, sizeof def.emission);
    SAY(it, " %d %d %d %a", def.alpha_mode, def.double_sided, def.unlit,
        kn_material_cutoff(it->world, material));
    say_bytes(it, (kn_color[]){ kn_material_color(it->world, material) }, sizeof(kn_color));
}

static void say_model(transcript *it, kn_model_def model) {
    kn_mesh_def def = kn_mesh_get(it->world, model.mesh);
    size_t count = (size_t)def.vertex_count;
    say_name(it, model.mesh);
    say_material(it, model.material);
    say_bytes(it, def.positions, count * sizeof(kn_vec3));
    say_bytes(it, def.normals, count * sizeof(kn_vec3));
    say_bytes(it, def.uvs, count * sizeof(kn_vec2));
    say_bytes(it, def.second_uvs, count * sizeof(kn_vec2));
    say_bytes(it, def.colors, count * sizeof(kn_color));
    say_bytes(it, def.triangles, (size_t)def.triangle_count * 3 * sizeof(uint32_t));
    for (int32_t i = 0; i < def.part_count; i++) {
        SAY(it, " %d %d", def.parts[i].first_triangle, def.parts[i].triangle_count);
        say_material(it, def.parts[i].material);
    }
}

static void say_tile_map(transcript *it, kn_tile_map_def map) {
    kn_tile_set_def set = kn_tile_set_get(it->world, map.tile_set);
    say_name(it, map.tile_set);
    SAY(it, " %d %d %d %d %a %d %d %a", map.columns, map.layout, map.staggers_columns, map.staggers_even,
        map.side_length, map.from_right, map.from_bottom, map.time);
    SPAN(it, map, tile_size, tile_size);
    say_bytes(it, map.tiles, (size_t)(map.columns * map.rows) * sizeof(uint32_t));
    say_image(it, set.image);
    SAY(it, " %d %d %d %d", set.tile_size[0], set.tile_size[1], set.margin, set.spacing);
    for (int32_t i = 0; i < set.tile_count; i++) {
        say_image(it, set.tiles[i].image);
        SPAN(it, set.tiles[i], region, size);
    }
    for (int32_t i = 0; i < set.animation_count; i++)
        say_bytes(it, set.animations[i].frames,
                  (size_t)set.animations[i].frame_count * sizeof(kn_tile_frame));
}

static void say_pose(transcript *it, kn_entity entity) {
    static kn_vec3 (*const getters[])(kn_world *, kn_entity) = { kn_entity_position3, kn_entity_size3,
                                                                 kn_entity_anchor3,   kn_entity_scale3,
                                                                 kn_entity_euler,     kn_entity_velocity3 };
    kn_world *world = it->world;
    SAY(it, "\n  pose %a %d", kn_entity_spin(world, entity), kn_entity_has_fixed_pivots(world, entity));
    for (int i = 0; i < COUNT_OF(getters); i++)
        FLOATS(it, kn_vec3, getters[i](world, entity));
    FLOATS(it, kn_quat, kn_entity_rotation(world, entity));
    FLOATS(it, kn_vec2, kn_entity_skew(world, entity));
    FLOATS(it, kn_vec2, kn_entity_depth_skew(world, entity));
    for (kn_pivot pivot = KN_PIVOT_MAIN; pivot <= KN_PIVOT_ROTATION; pivot++)
        FLOATS(it, kn_vec3, kn_entity_pivot3(world, entity, pivot));
    SAY(it, "\n  matrix");
    FLOATS(it, kn_affine3, kn_entity_world_matrix3(world, entity));
}

static void say_shapes(transcript *it, const kn_shape *shapes, int32_t count) {
    for (const kn_shape *shape = shapes; count--; shape++) {
        SAY(it, " (%d %d %d", shape->kind, shape->solid, shape->one_way);
        SPAN(it, *shape, size, offset);
        say_bytes(it, shape->points2, (size_t)shape->point_count * sizeof(kn_vec2));
    }
}

static void say_collider(transcript *it, kn_entity entity) {
    kn_collider_def def = kn_collider_get(it->world, entity);
    SAY(it, "\n  collider %d %d %d %d %d %d %d", kn_collider_exists(it->world, entity), def.shape, def.solid,
        def.one_way, def.is_static, def.swept, def.show);
    SPAN(it, def, size, offset);
    say_bytes(it, (uint64_t[]){ def.groups, def.ignores, def.only }, 3 * sizeof(uint64_t));
    say_entity(it, def.owner);
    say_bytes(it, def.points2, (size_t)def.point_count * sizeof(kn_vec2));
    say_bytes(it, def.points3, (size_t)def.point_count * sizeof(kn_vec3));
    say_bytes(it, def.triangles, (size_t)def.triangle_count * 3 * sizeof(uint32_t));
    say_shapes(it, def.shapes, def.shape_count);
    for (int32_t i = 0; def.grid && i < def.grid->kind_count; i++) {
        say_shapes(it, def.grid->kinds[i].shapes, def.grid->kinds[i].shape_count);
        FLOATS(it, kn_vec2, def.grid->tile_size);
        say_bytes(it, def.grid->tiles, (size_t)(def.grid->columns * def.grid->rows) * sizeof(uint32_t));
    }
    kn_mover_def mover = kn_mover_get(it->world, entity);
    kn_move_report3 report = kn_mover_report3(it->world, entity);
    SAY(it, "\n  mover %d %d %d %d %d %d", kn_mover_exists(it->world, entity), mover.top_down,
        report.on_floor, report.on_wall, report.on_ceiling, report.is_crushed);
    SPAN(it, mover, up, skin);
    SPAN(it, report, floor_normal, moved);
    say_entity(it, report.floor);
    say_entity(it, report.wall);
    say_entity(it, report.ceiling);
}

static void say_drawing(transcript *it, kn_entity entity) {
    kn_world *world = it->world;
    kn_sprite_def sprite = kn_sprite_get(world, entity);
    kn_graphic_def graphic = kn_graphic_get(world, entity);
    kn_text_def text = kn_text_get(world, entity);
    SAY(it, "\n  look %a %d %d %d %d", kn_entity_opacity(world, entity), kn_entity_z_index(world, entity),
        kn_entity_sorts_by_y(world, entity),
        kn_custom_exists(world, entity) + kn_custom_get(world, entity).is_3d, kn_hud_exists(world, entity));
    FLOATS(it, kn_vec2, kn_entity_parallax(world, entity));
    FLOATS(it, kn_hud_def, kn_hud_get(world, entity));
    say_bytes(it, (kn_color[]){ kn_entity_tint(world, entity), graphic.fill, graphic.stroke },
              3 * sizeof(kn_color));
    SAY(it, "\n  sprite %d %d %d %d %d %d", kn_sprite_exists(world, entity), sprite.rotated, sprite.flip_x,
        sprite.flip_y, sprite.repeat, sprite.blend);
    say_image(it, sprite.image);
    SPAN(it, sprite, region, trim);
    SPAN(it, sprite, border, border);
    SAY(it, "\n  graphic %d %a %d", graphic.shape, graphic.stroke_width, graphic.blend);
    SPAN(it, graphic, size, offset);
    say_bytes(it, graphic.points2, (size_t)graphic.point_count * sizeof(kn_vec2));
    SAY(it, "\n  text %s %a %a %d %a", text.text ? text.text : "none", text.size, text.wrap_width, text.align,
        text.line_gap);
    say_name(it, text.font);
    SAY(it, "\n  map");
    say_tile_map(it, kn_tile_map_get(world, entity));
    SAY(it, "\n  model %d", kn_model_exists(world, entity));
    say_model(it, kn_model_get(world, entity));
}

// Their targets show in how they move.
static void say_cameras(transcript *it, kn_entity entity) {
    kn_camera2_def flat = kn_camera2_get(it->world, entity);
    kn_camera3_def deep = kn_camera3_get(it->world, entity);
    SAY(it, "\n  cameras %d %d", flat.fit, flat.snap);
    SPAN(it, flat, zoom, size);
    SPAN(it, flat, bounds, smoothing);
    SPAN(it, flat, offset, dead_zone);
    SPAN(it, deep, fov, far_distance);
    SPAN(it, deep, offset, smoothing);
}

static void say_animator(transcript *it, kn_animator_def def) {
    SAY(it, "\n  animator");
    for (int32_t i = 0; i < def.target_count; i++)
        say_entity(it, def.targets[i]);
    for (int32_t i = 0; i < def.playback_count; i++) {
        kn_clip_def clip = kn_clip_get(it->world, def.playbacks[i].clip);
        SAY(it, " %s %d %d %d %a", clip.label, clip.once, def.playbacks[i].playing, def.playbacks[i].once,
            def.playbacks[i].time);
        for (int32_t frame = 0; frame < clip.frame_count; frame++)
            SAY(it, " %s %a %d", clip.frames[frame].name, clip.frames[frame].duration,
                clip.frames[frame].sets_anchor);
        for (int32_t track = 0; track < clip.track_count; track++)
            SAY(it, " %d %d", clip.tracks[track].kind, clip.tracks[track].interpolation);
    }
}

static void say_attributes(transcript *it, kn_entity entity) {
    int32_t count;
    for (const kn_attribute *each = kn_entity_attributes(it->world, entity, &count); count--; each++) {
        SAY(it, "\n  %s %d %d %lld %a %s", each->name, each->type, each->flag, (long long)each->whole,
            each->number, each->text);
        say_bytes(it, &each->color, sizeof each->color);
        say_entity(it, each->entity);
    }
}

// In the order of the array, which a game's loop would see.
static void say_components(transcript *it) {
    kn_component_array all = kn_component_all(it->world, kn_component_find(it->world, "sampler"));
    for (int32_t i = 0; i < all.count; i++) {
        const sampler *data = (const sampler *)all.items + i;
        SAY(it, "\nsampler %d %d %d %u %lld %llu %a %a %a %.8s", data->flags[0], data->flags[2], data->small,
            data->count, (long long)data->large, (unsigned long long)data->bits, data->real, data->precise[0],
            data->precise[1], data->label);
        SPAN(it, *data, pair, turn);
        say_entity(it, all.owners[i]);
        say_entity(it, data->friends[0]);
        say_entity(it, data->friends[1]);
        say_bytes(it, &data->color, sizeof data->color);
        say_name(it, data->picture);
    }
    all = kn_component_all(it->world, kn_component_find(it->world, "chosen"));
    SAY(it, "\nchosen");
    for (int32_t i = 0; i < all.count; i++)
        say_entity(it, all.owners[i]);
}

// Where a glyph lies on its font's page depends on what was drawn before, so it is the pixel there that
// counts.
static void say_draw_list(transcript *it) {
    kn_draw_list list;
    assert_ok(kn_world_draw(it->world, &(kn_view){ .area = { 0, 0, 400, 300 } }, &list));
    for (const kn_batch2 *batch = list.batches2; batch && batch < list.batches2 + list.batch2_count;
         batch++) {
        kn_image_def image = kn_image_get(it->world, batch->image);
        SAY(it, "\nbatch %d %d %d", batch->kind, batch->blend, batch->instance_count);
        for (int32_t i = 0; i < batch->vertex_count; i++) {
            const kn_vertex *vertex = &batch->vertices[i];
            FLOATS(it, kn_vec2, vertex->position);
            say_bytes(it, &vertex->color, sizeof vertex->color);
            if (!image.pixels || i % 4) continue;
            kn_vec2 uv = kn_vec2_lerp(vertex->uv, vertex[2].uv, 0.45f);
            say_bytes(it,
                      &image.pixels[(int)(uv.y * (float)image.height) * image.width +
                                    (int)(uv.x * (float)image.width)],
                      sizeof(kn_color));
        }
    }
    // Opaque batches come in an order that depends on their assets' handles.
    int instances = 0;
    for (int32_t i = 0; i < list.batch3_count; i++)
        instances += list.batches3[i].instance_count * list.batches3[i].triangle_count;
    SAY(it, "\nmeshes %d", instances);
    FLOATS(it, kn_mat4, list.view);
}

void transcript_note_world(transcript *it) {
    kn_world *world = it->world;
    for (kn_entity entity = kn_entity_null; (entity = kn_entity_walk(world, kn_entity_null, entity)).bits;) {
        SAY(it, "\n%s %s %llu %d %d %d", kn_entity_name(world, entity), kn_entity_class(world, entity),
            (unsigned long long)kn_entity_user(world, entity), kn_entity_is_enabled(world, entity),
            kn_entity_is_hidden(world, entity), kn_entity_is_collision_layer(world, entity));
        say_entity(it, kn_world_find_id(world, kn_entity_id(world, entity)));
        say_entity(it, kn_entity_parent(world, entity));
        say_pose(it, entity);
        say_collider(it, entity);
        say_drawing(it, entity);
        say_cameras(it, entity);
        say_animator(it, kn_animator_get(world, entity));
        say_attributes(it, entity);
    }
    say_components(it);
    say_draw_list(it);
}

static void hear(kn_world *world, const kn_event *event, void *context) {
    transcript *it = context;
    SAY(it, "\n%s %lld %llu %d", kn_event_name(world, event->type), (long long)event->other_id,
        (unsigned long long)event->other_user, event->reason);
    say_entity(it, event->self);
    SPAN(it, event->impact, normal, fraction);
    say_bytes(it, &event->impact.part, sizeof event->impact.part);
}

void transcript_begin(transcript *it, kn_world *world) {
    *it = (transcript){ .world = world };
    it->out = open_memstream(&it->text, &it->size);
    for (kn_event_type type = KN_EVENT_DESTROY; type <= KN_EVENT_CLIP_END; type++)
        kn_world_on(world, type, hear, it);
    kn_world_on_groups(world, KN_GROUP(63), KN_EVENT_EXIT, hear, it);
}

void assert_same_transcripts(transcript *a, transcript *b, uint64_t seed) {
    fclose(a->out);
    fclose(b->out);
    size_t line = 0, at = 0;
    for (; a->text[at] && a->text[at] == b->text[at]; at++) {
        if (a->text[at] == '\n') line = at + 1;
    }
    if (a->text[at] != b->text[at]) {
        fail_msg("seed %llu, byte %zu:\n%.*s\n%.*s", (unsigned long long)seed, at,
                 (int)strcspn(a->text + line, "\n"), a->text + line, (int)strcspn(b->text + line, "\n"),
                 b->text + line);
    }
    free(a->text);
    free(b->text);
}
