#include "motley.h"

#include "scenery.h"

#include <math.h>
#include <stdio.h>

enum {
    SIDE = 90
};

typedef struct maker {
    kn_world *world;
    test_random *random;
    kn_asset images[4], fonts[3], tile_sets[2], materials[2], meshes[3], clips[2];
} maker;

#define ANY(it, array) ((array)[random_below((it)->random, (uint32_t)COUNT_OF(array))])

void motley_register(kn_world *world) {
    static const kn_field fields[] = {
        KN_FIELD_ARRAY(sampler, flags, KN_FIELD_BOOL, 3),
        KN_FIELD(sampler, small, KN_FIELD_INT32),
        KN_FIELD(sampler, count, KN_FIELD_UINT32),
        KN_FIELD(sampler, large, KN_FIELD_INT64),
        KN_FIELD(sampler, bits, KN_FIELD_UINT64),
        KN_FIELD(sampler, real, KN_FIELD_FLOAT),
        KN_FIELD_ARRAY(sampler, precise, KN_FIELD_DOUBLE, 2),
        KN_FIELD(sampler, pair, KN_FIELD_VEC2),
        KN_FIELD_ARRAY(sampler, triples, KN_FIELD_VEC3, 2),
        KN_FIELD(sampler, quadruple, KN_FIELD_VEC4),
        KN_FIELD(sampler, turn, KN_FIELD_QUAT),
        KN_FIELD_ARRAY(sampler, friends, KN_FIELD_ENTITY, 2),
        KN_FIELD_ARRAY(sampler, label, KN_FIELD_TEXT, 8),
        KN_FIELD(sampler, color, KN_FIELD_COLOR),
        KN_FIELD(sampler, picture, KN_FIELD_ASSET),
    };
    kn_component_register(
        world, &(kn_component_def){ "sampler", sizeof(sampler), fields, .field_count = COUNT_OF(fields) });
    kn_component_register(world, &(kn_component_def){ .name = "chosen" });
    kn_component_register(world, &(kn_component_def){ .name = "scratch", .size = sizeof(int) });
}

static bool chance(const maker *it, uint32_t percent) {
    return random_chance(it->random, percent);
}

static uint64_t any_bits(const maker *it) {
    uint64_t high = random_below(it->random, UINT32_MAX);
    return high << 32 | random_below(it->random, UINT32_MAX);
}

static kn_color any_color(const maker *it) {
    return kn_rgba((uint32_t)any_bits(it));
}

static kn_entity any_entity(const maker *it) {
    kn_entity entity = kn_entity_null;
    for (uint32_t left = random_below(it->random, (uint32_t)kn_world_entity_count(it->world) + 1); left;
         left--)
        entity = kn_entity_walk(it->world, kn_entity_null, entity);
    return entity;
}

// Assets

static bool provide(uint32_t code_point, kn_glyph *glyph, void *context) {
    static const uint8_t coverage[] = { 0, 40, 80, 120, 160, 200, 255, 7 };
    *glyph = (kn_glyph){ .advance = 3.3f + (float)(code_point % 4), .place = { 0.1f, -4.7f, 2.9f, 3.1f } };
    if (code_point == 'b')
        glyph->image = kn_asset_find(context, KN_ASSET_IMAGE, "sheet"),
        glyph->region = (kn_rect){ 1, 2, 3, 4 };
    if (code_point != ' ') glyph->coverage = coverage + code_point % 3, glyph->width = 2, glyph->height = 3;
    return code_point == ' ' || (code_point >= 'a' && code_point <= 'c') || code_point == 0x8981;
}

static float kern(uint32_t left, uint32_t right, void *context) {
    (void)context;
    return (left == 'a' && right == 'b') || left == 0x8981 ? -0.7f : 0;
}

static void make_flat_assets(maker *it) {
    kn_world *world = it->world;
    kn_color pixels[16 * 8];
    for (int i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = i && chance(it, 80) ? pixels[i - 1] : any_color(it);
    it->images[0] = kn_image_create(world, &(kn_image_def){ "sheet", 16, 8, pixels, .smooth = true });
    it->images[1] = kn_image_create(world, &(kn_image_def){ NULL, 8, 8, .pixels = pixels + 5 });
    it->images[2] = kn_image_create(world, &(kn_image_def){ "theirs \"要\"", 32, .height = 32 });
    it->images[3] = kn_image_create(world, &(kn_image_def){ "lost", 9, 9, .missing = true });
    it->fonts[0] =
        kn_font_create(world, &(kn_font_def){ "dots", 6.5f, 5, 7.25f, true, provide, kern, NULL, world });
    it->fonts[1] = kn_font_create(world, NULL);
    const kn_tile tiles[] = { { it->images[1], { 1, 1, 4, 6 }, { 0.5f, -1 }, { 7, 5.5f }, { 1, 0.25f } },
                              { .image = kn_asset_null },
                              { .image = it->images[0] } };
    const kn_tile_animation blink = { 0, 2, (kn_tile_frame[]){ { 2, 0.03f }, { 0, 0.02f } } };
    it->tile_sets[0] =
        kn_tile_set_create(world, &(kn_tile_set_def){ "cut", it->images[0], { 4, 3 }, 1, .spacing = 1 });
    it->tile_sets[1] = kn_tile_set_create(world, &(kn_tile_set_def){ .tile_size = { 6, 6 },
                                                                     .tiles = tiles,
                                                                     .tile_count = 3,
                                                                     .animations = &blink,
                                                                     .animation_count = 1 });
}

static void make_deep_assets(maker *it) {
    kn_world *world = it->world;
    kn_texture glow = { it->images[0],
                        KN_WRAP_MIRROR,
                        KN_WRAP_CLAMP,
                        { KN_FILTER_LINEAR, KN_FILTER_NEAREST, KN_MIPMAP_NEAREST },
                        { 0, { 0, 0.5f }, -2, { kn_literal(0), -1 } } };
    it->materials[0] =
        kn_material_create(world, &(kn_material_def){ "glass",
                                                      it->images[1],
                                                      KN_WRAP_CLAMP,
                                                      KN_WRAP_MIRROR,
                                                      KN_ALPHA_MASK,
                                                      true,
                                                      true,
                                                      { KN_FILTER_NEAREST, KN_FILTER_LINEAR, KN_MIPMAP_NONE },
                                                      { 1, { 0.1f, -3 }, 0.7f, { 2, 0 } },
                                                      { 0.3f, 12, 0 },
                                                      glow });
    assert_ok(kn_material_set_color(world, it->materials[0], any_color(it)));
    assert_ok(kn_material_set_cutoff(world, it->materials[0], 0));
    kn_vec3 corners[4];
    for (int i = 0; i < COUNT_OF(corners); i++)
        corners[i] = random_vec3(it->random, -9, 9);
    const kn_mesh_part parts[] = { { 0, 1, kn_asset_null }, { 1, 1, it->materials[0] } };
    it->meshes[0] = kn_mesh_create(
        world, &(kn_mesh_def){ "sail", 4, corners, corners, (kn_vec2[4]){ { 0.1f, -0.0f } },
                               (kn_color[4]){ { 1, 2, 3, 4 } }, (uint32_t[]){ 0, 1, 2, 0, 2, 3 }, 2, 2, parts,
                               (kn_vec2[4]){ { 7, 0.3f } } });
    it->meshes[1] = kn_mesh_create(world, &(kn_mesh_def){ .vertex_count = 3, .positions = corners });

    const kn_clip_frame frames[] = {
        { "open", 0.05f, .image = it->images[0] },
        { NULL,
          0.03f,
          it->images[1],
          { 0, 0, 4, 6 },
          true,
          { 9, 9 },
          { 1, 2 },
          { 1, 1, 1, 1 },
          true,
          { 0, 0 },
          true },
    };
    const kn_track tracks[] = {
        { 0, KN_TRACK_SCALE, KN_INTERPOLATION_STEP, 2, (float[]){ 0, 0.1f }, (float[]){ 1, 1, 1, 2, 1, 1 } },
        { 1, KN_TRACK_ROTATION, KN_INTERPOLATION_LINEAR, 2, (float[]){ 0, 0.3f },
          (float[]){ 0, 0, 0, 1, 0, 0, 0.6f, 0.8f } },
        { 1, KN_TRACK_POSITION, KN_INTERPOLATION_CUBIC, 1, (float[]){ 0.2f },
          (float[]){ 1, 2, 3, 40, 50, 0, 7, 8, 9 } },
    };
    it->clips[0] =
        kn_clip_create(world, &(kn_clip_def){ .name = "blink", .frame_count = 2, .frames = frames });
    it->clips[1] =
        kn_clip_create(world, &(kn_clip_def){ NULL, "pulse", true, .track_count = 3, .tracks = tracks });
}

// Components

static void turn(const maker *it, kn_entity entity) {
    kn_vec3 v = random_vec3(it->random, -7, 7);
    switch (random_below(it->random, 12)) {
    case 0: kn_entity_set_angle(it->world, entity, v.x); break;
    case 1: kn_entity_set_angle(it->world, entity, v.x * 1e-30f); break;
    case 2: kn_entity_set_angle(it->world, entity, v.x * 1e30f); break;
    case 3: kn_entity_set_euler(it->world, entity, v); break;
    case 4: kn_entity_set_rotation(it->world, entity, (kn_quat){ v.x, v.y, v.z, 1 }); break;
    case 5: kn_entity_set_skew(it->world, entity, (kn_vec2){ v.x / 9, v.y / 9 }); break;
    case 6: kn_entity_set_depth_skew(it->world, entity, (kn_vec2){ v.x / 9, 0 }); break;
    case 7: kn_entity_set_scale3(it->world, entity, kn_vec3_scale(v, 0.3f)); break;
    case 8: kn_entity_set_flipped(it->world, entity, (kn_axis)random_below(it->random, 3), true); break;
    case 9:
        kn_entity_set_matrix2(it->world, entity,
                              (kn_affine2){ { 1, v.x / 9 }, { v.y / 9, -1 }, { 40, v.z } });
        break;
    case 10: kn_entity_set_anchor3(it->world, entity, kn_vec3_scale(v, 0.1f)); break;
    default: kn_entity_set_fixed_pivots(it->world, entity, true);
    }
}

static void pin(const maker *it, kn_entity entity) {
    kn_pivot pivot = (kn_pivot)random_below(it->random, 4);
    kn_vec3 v = random_vec3(it->random, -1, 2);
    switch (random_below(it->random, 5)) {
    case 0: kn_entity_set_pivot2(it->world, entity, pivot, (kn_vec2){ v.x, v.y }); break;
    case 1: kn_entity_set_pivot3(it->world, entity, pivot, (kn_vec3){ v.x, v.y, v.z > 0 ? v.z : 0 }); break;
    case 2: kn_entity_set_pivot_fraction2(it->world, entity, pivot, (kn_vec2){ v.x, v.y }); break;
    case 3: kn_entity_set_pivot_fraction3(it->world, entity, pivot, v); break;
    default: kn_entity_clear_pivot(it->world, entity, pivot);
    }
}

static void add_collider(const maker *it, kn_entity entity) {
    float length = random_between(it->random, 10, 30);
    const kn_vec2 wedge[] = { { 0, 0 }, { length, 0 }, { 0, 20 } };
    const kn_vec3 spike[] = { { 0, 0, 0 }, { length, 0, 0 }, { 0, 20, 0 }, { 0, 0, 9 } };
    const kn_shape shapes[] = { { .size = { 0, 4 }, .offset = { 1, 2 }, .solid = true },
                                { KN_SHAPE_POLYLINE, POINTS2(wedge), .one_way = true } };
    const kn_tile_grid grid = { 3,
                                1,
                                { 16, length },
                                (kn_tile_kind[]){ { shapes, 2 }, { NULL, 0 } },
                                2,
                                (uint32_t[]){ 1, 2, 1 | KN_TILE_FLIP_X } };
    const kn_collider_def defs[] = {
        { .size = { length, 0 }, .solid = true },
        { .size = { SIDE, 9 }, .solid = true },
        { .one_way = true, .show = true },
        { KN_SHAPE_CIRCLE, .swept = true },
        { KN_SHAPE_CIRCLE, .radius = length, .offset = { 3, 0 } },
        { KN_SHAPE_CAPSULE2, .radius = 3, .points2 = wedge, .point_count = 2 },
        { KN_SHAPE_POLYGON, POINTS2(wedge), .swept = true },
        { .shapes = shapes, .shape_count = 2 },
        { .grid = &grid, .is_static = true, .solid = true },
        { KN_SHAPE_BOX, .size = { 0, 0, 30 } },
        { KN_SHAPE_SPHERE, .radius = 20, .offset = { 0, 0, 1 } },
        { KN_SHAPE_CAPSULE3, .radius = 9, .points3 = spike, .point_count = 2 },
        { KN_SHAPE_HULL, POINTS3(spike) },
        { KN_SHAPE_MESH, POINTS3(spike), .triangle_count = 1, .triangles = (uint32_t[]){ 0, 1, 3 } },
    };
    const kn_mover_def movers[] = { { .top_down = true },
                                    { .snap_distance = 2 },
                                    { { 0.1f, -1 }, length / 25, 1, 2, 0.1f, false, 2 } };
    kn_collider_def def = ANY(it, defs);
    def.groups = chance(it, 50) ? any_bits(it) : 0;
    def.ignores = chance(it, 20) ? KN_GROUP(63) : 0;
    def.only = chance(it, 10) ? any_bits(it) : 0;
    def.owner = chance(it, 30) ? any_entity(it) : kn_entity_null;
    assert_ok(
        (kn_collider_exists(it->world, entity) ? kn_collider_set : kn_collider_add)(it->world, entity, &def));
    if (def.grid || def.solid || kn_mover_exists(it->world, entity) || !chance(it, 40)) return;
    assert_ok(kn_mover_add(it->world, entity, &ANY(it, movers)));
    kn_entity_set_velocity2(it->world, entity, (kn_vec2){ length, 150 });
}

static void add_drawing(const maker *it, kn_entity entity) {
    kn_world *world = it->world;
    kn_vec3 v = random_vec3(it->random, 1, 3);
    kn_color color = any_color(it);
    kn_asset image = ANY(it, it->images), font = ANY(it, it->fonts), tile_set = ANY(it, it->tile_sets);
    const kn_sprite_def sprites[] = { { .image = image },
                                      { .flip_x = true },
                                      { image,
                                        { 1, 1, 4, 6 },
                                        { 9, 9 },
                                        { v.x, 1 },
                                        true,
                                        false,
                                        true,
                                        true,
                                        KN_BLEND_ADD,
                                        { 1, 2, 1, v.y } } };
    const kn_graphic_def graphics[] = {
        { .size = { v.x, 9 }, .radius = 1, .offset = { 2, v.y }, .fill = color },
        { KN_SHAPE_POLYLINE, .points2 = (kn_vec2[]){ { 0, v.x }, { 9, 9 } }, 2, .stroke = color, v.y,
          KN_BLEND_MULTIPLY }
    };
    const kn_text_def texts[] = {
        { "abc 要a\n\"z\"\x7f", .font = font },
        { "a b c ab", font, v.x * 5, 20, KN_ALIGN_RIGHT, -v.y, { -9, -4, 25, 30.5f } },
        { .text = "" }
    };
    const uint32_t tiles[] = { 1, 0, 3, 2 | KN_TILE_FLIP_Y };
    const kn_tile_map_def maps[] = {
        { tile_set, 2, 2, .tiles = tiles, .from_right = true },
        { tile_set, 4, 1, .from_bottom = true },
        { tile_set, 2, 2, { 8, 7 }, tiles, KN_LAYOUT_HEXAGONAL, true, true, v.x, .time = v.y / 3.0 }
    };
    kn_asset mesh = chance(it, 20) ? kn_mesh_sphere(world) : ANY(it, it->meshes);
    if (chance(it, 30)) assert_ok(kn_sprite_add(world, entity, &ANY(it, sprites)));
    if (chance(it, 15)) assert_ok(kn_graphic_add(world, entity, &ANY(it, graphics)));
    if (chance(it, 15)) assert_ok(kn_text_add(world, entity, &ANY(it, texts)));
    if (chance(it, 15)) assert_ok(kn_tile_map_add(world, entity, &ANY(it, maps)));
    if (chance(it, 15))
        assert_ok(kn_model_add(world, entity, &(kn_model_def){ mesh, ANY(it, it->materials) }));
    if (chance(it, 5)) assert_ok(kn_custom_add(world, entity, &(kn_custom_def){ v.x > 2 }));
    if (chance(it, 5)) assert_ok(kn_hud_add(world, entity, &(kn_hud_def){ { v.x / 4, 0 } }));
}

static void add_look_and_cameras(const maker *it, kn_entity entity) {
    kn_world *world = it->world;
    kn_vec3 v = random_vec3(it->random, 1, 3);
    kn_entity target = any_entity(it);
    if (chance(it, 10)) kn_entity_set_opacity(world, entity, v.x - 1.5f);
    if (chance(it, 10)) kn_entity_set_tint(world, entity, any_color(it));
    if (chance(it, 10)) kn_entity_set_z_index(world, entity, v.x > 2 ? INT32_MIN : 3);
    if (chance(it, 10)) kn_entity_set_sorts_by_y(world, entity, true);
    if (chance(it, 10)) kn_entity_set_parallax(world, entity, (kn_vec2){ v.x / 3, 0 });
    if (chance(it, 6))
        kn_camera2_add(world, entity,
                       &(kn_camera2_def){ v.x,
                                          { 400, 300 },
                                          KN_FIT_EXPAND,
                                          true,
                                          { { -500, -500 }, { 500, 0 } },
                                          v.y,
                                          target,
                                          { 1, v.z },
                                          { 2, 3 } });
    if (chance(it, 6))
        kn_camera3_add(world, entity,
                       &(kn_camera3_def){ v.x, v.y > 2 ? 90 : 0, 0.5f, 900, target, { 1, 2, 70 }, v.z });
}

static void add_animator(const maker *it, kn_entity entity) {
    double time = chance(it, 50) ? random_between(it->random, 0, 0.1f) : 0;
    const kn_playback playbacks[] = { { it->clips[0], true, time > 0.05, time },
                                      { it->clips[1], .playing = chance(it, 50) } };
    const kn_entity targets[] = { entity, any_entity(it) };
    assert_ok(kn_animator_add(it->world, entity, &(kn_animator_def){ 2, playbacks, 2, targets }));
}

static void add_data(const maker *it, kn_entity entity) {
    static const float reals[] = { INFINITY,        -INFINITY, NAN,      -0.0f, 0,
                                   0x1.fffffep127f, 0x1p-149f, 16777216, 0.1f };
    static const char labels[][8] = {
        "", "要\"\\", "cut \xE8\xA6", { 'f', 'u', 'l', 'l', 'f', 'u', 'l', 'l' }
    };
    uint64_t bits = any_bits(it);
    kn_entity other = any_entity(it);
    float real = ANY(it, reals);
    kn_vec3 v = random_vec3(it->random, -1e9f, 1e9f);
    sampler data = { { bits & 1, false, bits & 2 },
                     (int32_t)bits,
                     (uint32_t)bits,
                     bits & 4 ? INT64_MIN : (int64_t)bits,
                     bits,
                     real,
                     { real, v.x / 3e300 },
                     { v.x, real },
                     { [1] = v },
                     { .w = v.y },
                     { 0, 0, v.z, 1 },
                     { bits & 8 ? entity : kn_entity_null, other },
                     "",
                     kn_rgba((uint32_t)bits),
                     bits & 16 ? it->images[1] : it->tile_sets[0] };
    memcpy(data.label, ANY(it, labels), sizeof data.label);
    const kn_attribute attributes[] = {
        { "open", KN_ATTRIBUTE_BOOL, .flag = bits & 1 },
        { "gold", KN_ATTRIBUTE_INT, .whole = (int64_t)bits },
        { "mass", KN_ATTRIBUTE_FLOAT, .number = bits & 2 ? 7 : v.x / 3.0 },
        { "名", KN_ATTRIBUTE_TEXT, .text = bits & 4 ? "" : "a\tb" },
        { "next", KN_ATTRIBUTE_FILE, .text = bits & 8 ? "levels/two.json" : "" },
        { "hue", KN_ATTRIBUTE_COLOR, .color = data.color },
        { "key", KN_ATTRIBUTE_ENTITY, .entity = other },
    };
    if (chance(it, 25))
        assert_non_null(kn_component_add(it->world, entity, kn_component_find(it->world, "sampler"), &data));
    if (chance(it, 20))
        assert_non_null(kn_component_add(it->world, entity, kn_component_find(it->world, "chosen"), NULL));
    if (chance(it, 20))
        assert_non_null(kn_component_add(it->world, entity, kn_component_find(it->world, "scratch"), NULL));
    if (chance(it, 15))
        assert_ok(kn_entity_set_attributes(it->world, entity, attributes, COUNT_OF(attributes)));
    if (chance(it, 15)) assert_ok(kn_entity_set_class(it->world, entity, "door"));
}

static kn_entity spawn(const maker *it) {
    kn_vec2 at = random_vec2(it->random, 0, SIDE);
    kn_vec3 size = random_vec3(it->random, 5, 25);
    char name[16];
    snprintf(name, sizeof name, "n\"%u", random_below(it->random, 40));
    kn_entity_def def = { .position = { at.x, at.y }, .size = { size.x, size.y, size.z > 22 ? size.z : 0 } };
    def.name = chance(it, 50) ? name : NULL;
    def.parent = chance(it, 30) ? any_entity(it) : kn_entity_null;
    def.user = chance(it, 30) ? any_bits(it) : 0;
    def.disabled = chance(it, 4);
    def.hidden = chance(it, 4);
    def.collision_layer = chance(it, 5);
    kn_entity entity = kn_entity_create(it->world, &def);
    while (chance(it, 35))
        turn(it, entity);
    while (chance(it, 25))
        pin(it, entity);
    if (chance(it, 40)) kn_entity_set_velocity2(it->world, entity, random_vec2(it->random, -200, 200));
    if (chance(it, 15)) kn_entity_set_spin(it->world, entity, size.z / 9);
    if (chance(it, 75)) add_collider(it, entity);
    return entity;
}

void motley_fill(kn_world *world, test_random *random, int count) {
    maker it = { .world = world, .random = random };
    make_flat_assets(&it);
    make_deep_assets(&it);
    while (count--) {
        kn_entity entity = spawn(&it);
        add_drawing(&it, entity);
        add_look_and_cameras(&it, entity);
        add_data(&it, entity);
        if (chance(&it, 12)) add_animator(&it, entity);
    }
}

void motley_meddle(kn_world *world, test_random *random) {
    maker it = { .world = world, .random = random };
    kn_entity entity = any_entity(&it), other = any_entity(&it);
    kn_vec2 v = random_vec2(random, -30, 30);
    switch (entity.bits ? random_below(random, 12) : 0) {
    case 0: spawn(&it); break;
    case 1: kn_entity_destroy(world, entity); break;
    case 2: kn_entity_set_parent_keep_pose(world, entity, other); break;
    case 3: kn_entity_set_enabled(world, entity, !kn_entity_is_enabled(world, entity)); break;
    case 4: kn_entity_translate2(world, entity, v); break;
    case 5: add_collider(&it, entity); break;
    case 6:
        kn_entity_place_before(world, entity, kn_entity_first_child(world, kn_entity_parent(world, entity)));
        break;
    case 7: kn_entity_set_size2(world, entity, v.x > 0 ? kn_vec2_zero : (kn_vec2){ -v.x, 9 }); break;
    case 8: kn_animator_play_once(world, entity, "blink"); break;
    case 9: kn_mover_drop_through(world, entity); break;
    default: kn_mover_move2(world, entity, v);
    }
}

void motley_play(kn_world *world, uint64_t seed, int count) {
    test_random random = { seed };
    motley_register(world);
    motley_fill(world, &random, count);
    for (uint32_t steps = random_below(&random, 8); steps; steps--) {
        assert_ok(kn_world_step(world, STEP));
        for (int i = 0; i < count / 4; i++)
            motley_meddle(world, &random);
    }
}
