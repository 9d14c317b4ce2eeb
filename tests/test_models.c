// Meshes, materials, models and 3D cameras.
#include "drawn.h"

#include <math.h>

static kn_entity make_eye(kn_world *world, kn_camera3_def def) {
    kn_entity eye = kn_entity_create(world, &(kn_entity_def){ .position = { 0, 0, 10 } });
    assert_ok(kn_camera3_add(world, eye, &def));
    return eye;
}

static kn_entity make_model(kn_world *world, kn_vec3 at, kn_model_def def) {
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .position = { at.x, at.y, at.z } });
    assert_ok(kn_model_add(world, entity, &def));
    return entity;
}

WORLD_TEST(the_built_in_meshes_are_closed_and_face_outwards) {
    const kn_asset meshes[] = { kn_mesh_box(world), kn_mesh_sphere(world), kn_mesh_cylinder(world) };
    const double volumes[] = { 1, KN_PI / 6, KN_PI / 4 };
    for (int i = 0; i < 3; i++) {
        kn_mesh_def mesh = kn_mesh_get(world, meshes[i]);
        double volume = 0;
        for (const uint32_t *t = mesh.triangles; t < mesh.triangles + 3 * (ptrdiff_t)mesh.triangle_count;
             t += 3) {
            kn_vec3 a = mesh.positions[t[0]];
            kn_vec3 out =
                kn_vec3_cross(kn_vec3_sub(mesh.positions[t[1]], a), kn_vec3_sub(mesh.positions[t[2]], a));
            assert_true(kn_vec3_dot(kn_vec3_normalize(out), mesh.normals[t[0]]) > 0.99f);
            volume += kn_vec3_dot(a, out) / 6;
        }
        assert_near(volume, volumes[i], 0.005);
        assert_near3(kn_mesh_bounds(world, meshes[i]).min, -0.5f, -0.5f, -0.5f, 0);
    }
    assert_status(kn_asset_release(world, meshes[0]), KN_ERROR_ARGUMENT);
}

WORLD_TEST(a_mesh_is_copied_completed_and_checked) {
    kn_vec3 points[] = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 2, 0 } };
    kn_mesh_def copy =
        kn_mesh_get(world, kn_mesh_create(world, &(kn_mesh_def){ .vertex_count = 3, .positions = points }));
    points[2].y = 7;
    assert_near(copy.positions[2].y, 2, 0);
    assert_memory_equal(copy.triangles, ((uint32_t[]){ 0, 1, 2 }), 12);
    assert_int_equal(copy.parts[0].triangle_count, 1);

    const kn_mesh_def wrong[] = {
        { .vertex_count = 3 },
        { .vertex_count = 2, .positions = points },
        { NULL, 3, points, .triangle_count = 1, .triangles = (uint32_t[]){ 0, 1, 3 } },
        { NULL, 3, points, .uvs = (kn_vec2[]){ { 0, 0 }, { NAN, 0 }, { 0, 0 } } },
        { NULL, 3, points, .part_count = 1,
          .parts = &(kn_mesh_part){ .first_triangle = 1, .triangle_count = 1 } },
        { NULL, 3, points, .part_count = 1, .parts = &(kn_mesh_part){ 0, 1, kn_mesh_box(world) } },
    };
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_refused(world, kn_mesh_create(world, &wrong[i]).bits, KN_ERROR_ARGUMENT);
    assert_refused(
        world, kn_mesh_create(world, &(kn_mesh_def){ .vertex_count = INT32_MAX, .positions = points }).bits,
        KN_ERROR_LIMIT);
}

WORLD_TEST(a_mesh_fills_the_box_if_there_is_one) {
    make_eye(world, (kn_camera3_def){ 0 });
    kn_entity entity =
        make_model(world, (kn_vec3){ 1, 0, 0 }, (kn_model_def){ .mesh = kn_mesh_sphere(world) });
    assert_near3(draw(world).batches3[0].instances[0].matrix.origin, 1, 0, 0, 0);
    kn_entity_set_size3(world, entity, (kn_vec3){ 4, 2, 0 });
    kn_bounds3 bounds;
    assert_true(kn_entity_drawn_bounds3(world, kn_entity_null, 0, &bounds));
    assert_near3(bounds.min, 1, 0, -0.5f, 1e-6);
    assert_near3(bounds.max, 5, 2, 0.5f, 1e-6);
    assert_false(kn_entity_drawn_bounds2(world, kn_entity_null, 0, NULL));
}

WORLD_TEST(the_opaque_are_instanced_and_the_blended_follow_from_the_back) {
    make_eye(world, (kn_camera3_def){ 0 });
    kn_asset glass = kn_material_create(world, &(kn_material_def){ .alpha_mode = KN_ALPHA_BLEND });
    kn_entity pane = make_model(world, (kn_vec3){ 0, 0, 3 }, (kn_model_def){ .material = glass });
    kn_entity ghost = make_model(world, (kn_vec3){ 0, 0, -3 }, (kn_model_def){ 0 }),
              smoke = kn_entity_create(world, NULL);
    kn_entity_set_opacity(world, ghost, 0.5f);
    assert_ok(kn_custom_add(world, smoke, &(kn_custom_def){ .is_3d = true }));
    for (int i = 0; i < 100; i++)
        make_model(world, (kn_vec3){ 0, 0, (float)-i },
                   (kn_model_def){ .mesh = i % 2 ? kn_mesh_sphere(world) : kn_asset_null });

    kn_draw_list list = draw(world);
    assert_int_equal(list.batch2_count, 0);
    assert_int_equal(list.batch3_count, 5);
    const kn_entity blended[] = { ghost, smoke, pane };
    for (int i = 0; i < 5; i++) {
        assert_int_equal(list.batches3[i].is_blended, i >= 2);
        assert_int_equal(list.batches3[i].instance_count, i < 2 ? 50 : 1);
        if (i >= 2) assert_same_entity(list.batches3[i].instances->entity, blended[i - 2]);
    }
    assert_int_equal(list.batches3[3].kind, KN_BATCH_CUSTOM);
}

WORLD_TEST(each_part_has_its_material_unless_the_model_has_one) {
    kn_asset missing = kn_image_create(world, &(kn_image_def){ .missing = true });
    kn_asset paint = kn_material_create(world, &(kn_material_def){ .image = missing }),
             gold = kn_material_create(world, NULL);
    kn_mesh_def def = kn_mesh_get(world, kn_mesh_box(world));
    def.name = NULL;
    def.parts = (kn_mesh_part[]){ { 0, 2, kn_asset_null }, { 2, 10, paint } };
    def.part_count = 2;
    kn_model_def model = { .mesh = kn_mesh_create(world, &def) };
    kn_entity crate = make_model(world, kn_vec3_zero, model);
    assert_int_equal(draw(world).batch3_count, 0);
    make_eye(world, (kn_camera3_def){ 0 });
    kn_batch3 painted = draw(world).batches3[1];
    assert_same_entity(painted.material, paint);
    assert_int_equal(painted.first_triangle, 2);
    assert_string_equal(kn_asset_name(world, painted.image), "kaname:placeholder");

    model.material = gold;
    assert_ok(kn_model_set(world, crate, &model));
    assert_same_entity(draw(world).batches3[1].material, gold);
    assert_ok(kn_material_set_color(world, gold, kn_rgb(0xC9A24B)));
    assert_int_equal(kn_material_color(world, gold).g, 0xA2);
    assert_near(kn_material_cutoff(world, gold), 0.5, 0);
}

WORLD_TEST(automatic_filters_follow_the_image_and_then_the_min_filter) {
    const kn_texel_filter nearest = KN_FILTER_NEAREST, linear = KN_FILTER_LINEAR;
    const struct {
        bool smooth;
        kn_texture_filters given, wanted;
    } cases[] = {
        { false, { 0 }, { nearest, nearest, KN_MIPMAP_NONE } },
        { true, { 0 }, { linear, linear, KN_MIPMAP_LINEAR } },
        { false, { .min = linear }, { nearest, linear, KN_MIPMAP_LINEAR } },
        { true, { .min = nearest }, { linear, nearest, KN_MIPMAP_NONE } },
        { true, { .mag = nearest, .mipmap = KN_MIPMAP_NEAREST }, { nearest, linear, KN_MIPMAP_NEAREST } },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        kn_asset image =
            kn_image_create(world, &(kn_image_def){ .width = 1, .height = 1, .smooth = cases[i].smooth });
        kn_material_def def = { .image = image,
                                .filters = cases[i].given,
                                .emission_texture = { image, .filters = cases[i].given } };
        kn_asset material = kn_material_create(world, &def);
        for (kn_texture_slot slot = KN_TEXTURE_BASE_COLOR; slot <= KN_TEXTURE_EMISSION; slot++) {
            kn_texture got = kn_material_texture(world, material, slot);
            assert_same_entity(got.image, image);
            assert_memory_equal(&got.filters, &cases[i].wanted, sizeof got.filters);
        }
    }
}

WORLD_TEST(a_material_holds_its_emission_image) {
    kn_asset image = kn_image_create(world, &(kn_image_def){ .missing = true });
    kn_asset material = kn_material_create(world, &(kn_material_def){ .emission_texture.image = image });
    assert_ok(kn_asset_release(world, image));
    assert_int_equal(kn_asset_kind_of(world, image), KN_ASSET_IMAGE);
    assert_string_equal(kn_asset_name(world, kn_material_texture(world, material, KN_TEXTURE_EMISSION).image),
                        "kaname:placeholder");
    assert_ok(kn_asset_release(world, material));
    assert_int_equal(kn_asset_kind_of(world, image), KN_ASSET_NONE);
}

WORLD_TEST(a_negative_emission_and_a_third_uv_set_are_refused) {
    kn_asset material = kn_material_create(world, &(kn_material_def){ .emission = { 1, 2, 3 } });
    assert_status(kn_material_set_emission(world, material, (kn_vec3){ 0, -1, 0 }), KN_ERROR_ARGUMENT);
    assert_near3(kn_material_get(world, material).emission, 1, 2, 3, 0);
    assert_false(kn_material_create(world, &(kn_material_def){ .emission.z = -1 }).bits);
    assert_false(kn_material_create(world, &(kn_material_def){ .emission_texture.mapping.uv_set = 2 }).bits);
    assert_status(kn_world_last_status(world), KN_ERROR_ARGUMENT);
}

static kn_vec4 clip_of(kn_draw_list list, kn_vec3 point) {
    return kn_mat4_apply(list.projection,
                         kn_mat4_apply(list.view, (kn_vec4){ point.x, point.y, point.z, 1 }));
}

WORLD_TEST(projections_have_the_documented_extents) {
    kn_entity eye =
        make_eye(world, (kn_camera3_def){ .fov = KN_PI / 2, .near_distance = 1, .far_distance = 20 });
    assert_near3(kn_view_to_screen3(world, &usual_view, (kn_vec3){ 10, 10, 0 }), 350, 0, 10, 1e-3);
    assert_near(clip_of(draw(world), (kn_vec3){ 0, 0, 9 }).z, -1, 1e-5);
    assert_near(clip_of(draw(world), (kn_vec3){ 0, 0, -10 }).z, 20, 1e-4);
    assert_true(kn_view_to_screen3(world, &usual_view, (kn_vec3){ 0, 0, 11 }).z < 0);

    assert_ok(kn_camera3_set(world, eye, &(kn_camera3_def){ .height = 6, .far_distance = 20 }));
    assert_near3(kn_view_to_screen3(world, &usual_view, (kn_vec3){ 4, -3, -5 }), 400, 300, 15, 1e-3);
    assert_near(clip_of(draw(world), (kn_vec3){ 0, 0, -10 }).z, 1, 1e-5);
    assert_status(kn_camera3_set(world, eye, &(kn_camera3_def){ .fov = 60 }), KN_ERROR_ARGUMENT);
    assert_status(kn_camera3_set(world, eye, &(kn_camera3_def){ .far_distance = 0.05f }), KN_ERROR_ARGUMENT);
}

WORLD_TEST(rays_pixels_matrices_and_culling_agree) {
    test_random random = { 8 };
    kn_entity eye = make_eye(world, (kn_camera3_def){ 0 }),
              dot = make_model(world, kn_vec3_zero, (kn_model_def){ 0 });
    kn_entity_set_scale3(world, dot, (kn_vec3){ 0.001f, 0.001f, 0.001f });
    for (int round = 0; round < 400; round++) {
        kn_camera3_set(world, eye, &(kn_camera3_def){ .height = round % 2 ? 8.0f : 0.0f });
        kn_entity_set_position3(world, eye, random_vec3(&random, -20, 20));
        kn_entity_set_euler(world, eye, random_vec3(&random, -3, 3));
        kn_entity_set_scale3(world, eye, random_vec3(&random, 0.5f, 2));
        kn_vec2 pixel = random_vec2(&random, -100, 500);
        kn_ray ray = kn_view_ray(world, &usual_view, pixel);
        kn_vec3 point = kn_vec3_add(ray.from, kn_vec3_scale(ray.direction, 7)),
                back = kn_view_to_screen3(world, &usual_view, point);
        assert_near2(((kn_vec2){ back.x, back.y }), pixel.x, pixel.y, 0.01);

        kn_entity_set_position3(world, dot, point);
        kn_draw_list list = draw(world);
        kn_vec4 clip = clip_of(list, point);
        assert_near2(((kn_vec2){ 200 + 200 * clip.x / clip.w, 150 - 150 * clip.y / clip.w }), pixel.x,
                     pixel.y, 0.01);
        float beyond = fmaxf(fabsf(pixel.x - 200) - 200, fabsf(pixel.y - 150) - 150);
        if (fabsf(beyond) > 0.5f) assert_int_equal(list.batch3_count, beyond < 0);
    }
}

WORLD_TEST(a_following_camera_looks_at_its_target_even_from_straight_above) {
    kn_entity hero = make_model(world, (kn_vec3){ 5, 1, 2 }, (kn_model_def){ 0 });
    kn_entity eye = make_eye(world, (kn_camera3_def){ .target = hero, .offset = { 0, 3, 4 } });
    kn_entity_set_velocity3(world, hero, (kn_vec3){ 1, 0, -1 });
    kn_world_step(world, 1);
    assert_near3(kn_entity_position3(world, eye), 6, 4, 5, 0);
    assert_near3(kn_view_to_screen3(world, &usual_view, (kn_vec3){ 6, 1, 1 }), 200, 150, 5, 1e-3);
    assert_true(kn_view_to_screen3(world, &usual_view, (kn_vec3){ 6, 2, 1 }).y < 140);

    kn_camera3_set(world, eye, &(kn_camera3_def){ .target = hero, .offset = { 0, 9, 0 } });
    kn_world_step(world, 0);
    kn_vec3 beside = kn_view_to_screen3(world, &usual_view, (kn_vec3){ 7, 1, 1 });
    assert_true(beside.x > 210 && fabsf(beside.y - 150) < 0.01f);
}

WORLD_TEST(looking_at_a_point_holds_under_a_turned_parent) {
    kn_entity rig = kn_entity_create(world, NULL),
              head = kn_entity_create(world, &(kn_entity_def){ .parent = rig });
    kn_entity_set_euler(world, rig, (kn_vec3){ 0.4f, 1, -2 });
    assert_ok(kn_entity_look_at3(world, head, (kn_vec3){ 3, 0, 0 }, (kn_vec3){ 0, 0, 1 }));
    assert_ok(kn_entity_look_at3(world, head, kn_vec3_zero, (kn_vec3){ 0, 1, 0 }));
    assert_near3(kn_entity_world_matrix3(world, head).z, -1, 0, 0, 1e-6);
    assert_near3(kn_entity_world_matrix3(world, head).y, 0, 0, 1, 1e-6);
    assert_status(kn_entity_look_at3(world, head, (kn_vec3){ NAN, 0, 0 }, kn_vec3_one), KN_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(the_built_in_meshes_are_closed_and_face_outwards),
        WORLD_TEST_ENTRY(a_mesh_is_copied_completed_and_checked),
        WORLD_TEST_ENTRY(a_mesh_fills_the_box_if_there_is_one),
        WORLD_TEST_ENTRY(the_opaque_are_instanced_and_the_blended_follow_from_the_back),
        WORLD_TEST_ENTRY(each_part_has_its_material_unless_the_model_has_one),
        WORLD_TEST_ENTRY(automatic_filters_follow_the_image_and_then_the_min_filter),
        WORLD_TEST_ENTRY(a_material_holds_its_emission_image),
        WORLD_TEST_ENTRY(a_negative_emission_and_a_third_uv_set_are_refused),
        WORLD_TEST_ENTRY(projections_have_the_documented_extents),
        WORLD_TEST_ENTRY(rays_pixels_matrices_and_culling_agree),
        WORLD_TEST_ENTRY(a_following_camera_looks_at_its_target_even_from_straight_above),
        WORLD_TEST_ENTRY(looking_at_a_point_holds_under_a_turned_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
