// Faults of other engines' drawing, as far as the list shows them. The renderer's tests check the pixels.
#include "drawn.h"

static bool has_corner(const kn_vertex *quad, kn_vec2 corner) {
    int found = 0;
    for (int i = 0; i < 4; i++)
        found += quad[i].position.x == corner.x && quad[i].position.y == corner.y;
    return found == 1;
}

static void check_tiles(kn_draw_list list, float least_inset) {
    assert_int_equal(count_vertices(list, KN_BATCH_QUADS), 400);
    for (int i = 0; i < 100; i++) {
        const kn_vertex *quad = quad_at(list, i);
        for (int corner = 0; corner < 4; corner++)
            assert_true(quad[corner].uv.x * 32 <= 16 - least_inset);
        // The corners are the top left, bottom left, bottom right and top right.
        if (i % 10)
            assert_true(has_corner(quad_at(list, i - 1), quad[0].position) &&
                        has_corner(quad_at(list, i - 1), quad[1].position));
        if (i >= 10)
            assert_true(has_corner(quad_at(list, i - 10), quad[0].position) &&
                        has_corner(quad_at(list, i - 10), quad[3].position));
    }
}

static kn_entity make_red_tiles(kn_world *world, kn_asset atlas, bool as_map) {
    kn_entity tiles = kn_entity_create(world, NULL);
    kn_asset set = kn_tile_set_create(world, &(kn_tile_set_def){ .image = atlas, .tile_size = { 16, 16 } });
    if (as_map)
        assert_ok(kn_tile_map_add(world, tiles, &(kn_tile_map_def){ set, .columns = 10, .rows = 10 }));
    for (int row = 0; row < 10; row++) {
        for (int column = 0; column < 10; column++) {
            if (as_map) assert_ok(kn_tile_map_set_tile(world, tiles, column, row, 1));
            if (!as_map)
                make_sprite(world, tiles, (float)column * 16, (float)row * 16,
                            &(kn_sprite_def){ atlas, .region = { 0, 0, 16, 16 } });
        }
    }
    return tiles;
}

WORLD_TEST(neighbouring_tiles_share_corners_and_never_sample_the_next_cell) {
    const float zooms[] = { 1, 2.2f, 7 }, offsets[] = { 0, 0.25f, 0.5f };
    kn_entity camera = kn_entity_create(world, NULL);
    assert_ok(kn_camera2_add(world, camera, NULL));
    for (int variant = 0; variant < 16; variant++) {
        bool smooth = variant & 1;
        kn_entity tiles = make_red_tiles(world, make_blank(world, 32, 16, smooth), variant & 2);
        kn_entity_set_angle(world, camera, variant & 8 ? 0.3f : 0);
        for (int i = 0; i < 9; i++) {
            assert_ok(kn_camera2_set(world, camera,
                                     &(kn_camera2_def){ .zoom = zooms[i / 3], .snap = variant & 4 }));
            kn_entity_set_position2(world, camera, (kn_vec2){ 80 + offsets[i % 3], 80 + offsets[i % 3] });
            check_tiles(draw_view(world, (kn_view){ .area = { 0, 0, 2000, 2000 } }), smooth ? 0.5f : 0.005f);
        }
        kn_entity_destroy(world, tiles);
    }
}

WORLD_TEST(a_renderer_that_clamps_gets_the_whole_region) {
    make_sprite(world, kn_entity_null, 0, 0,
                &(kn_sprite_def){ make_blank(world, 32, 16, true), .region = { 0, 0, 16, 16 } });
    assert_near2(quad_at(draw(world), 0)[2].uv, 15.5f / 32, 1, 0);
    assert_near2(quad_at(draw_view(world, (kn_view){ usual_view.area, .clamps_uvs = true }), 0)[2].uv, 0.5f,
                 1, 0);
}

WORLD_TEST(sprites_with_equal_keys_keep_the_order_of_the_tree) {
    const kn_asset textures[] = { make_blank(world, 8, 8, false), make_blank(world, 8, 8, false) };
    kn_entity stage = kn_entity_create(world, NULL), unrelated = kn_entity_null, third = kn_entity_null;
    for (int i = 0; i < 100; i++) {
        kn_entity sprite = make_sprite(world, stage, 0, 50, &(kn_sprite_def){ .image = textures[i % 2] });
        kn_entity_set_tint(world, sprite, kn_rgb((uint32_t)i));
        if (i == 3) third = sprite;
    }
    for (int frame = 0; frame < 60; frame++) {
        kn_entity_destroy(world, unrelated);
        unrelated = make_sprite(world, stage, 200, 20, NULL);
        kn_entity_set_z_index(world, unrelated, 1);
        kn_entity_set_sorts_by_y(world, stage, frame % 2);
        if (frame == 30) kn_entity_destroy(world, third);
        kn_world_step(world, STEP);
        kn_draw_list list = draw(world);
        for (int i = 0; i < (frame < 30 ? 100 : 99); i++)
            assert_int_equal(quad_at(list, i)->color.b, i + (frame >= 30 && i >= 3));
    }
}

WORLD_TEST(fading_a_parent_fades_its_children_and_keeps_their_own_opacity) {
    kn_entity parent = kn_entity_create(world, NULL), child = make_sprite(world, parent, 0, 0, NULL);
    assert_ok(kn_entity_set_opacity(world, child, 0.6f));
    const float fades[] = { 0.5f, 0, 0.5f };
    for (int i = 0; i < COUNT_OF(fades); i++) {
        assert_ok(kn_entity_set_opacity(world, parent, fades[i]));
        assert_near(kn_entity_world_opacity(world, child), fades[i] * 0.6f, 1e-6);
        assert_near(kn_entity_opacity(world, child), 0.6f, 0);
        kn_draw_list list = draw(world);
        assert_near(list.batch2_count ? quad_at(list, 0)->color.a : 0, fades[i] * 0.6 * 255, 0.501);
    }
}

WORLD_TEST(a_mirrored_sprite_faces_the_viewer) {
    kn_entity parent = kn_entity_create(world, &(kn_entity_def){ .position = { 100, 100 } });
    kn_entity_set_scale2(world, parent, (kn_vec2){ -1, 1 });
    make_sprite(world, parent, 0, 0,
                &(kn_sprite_def){ make_blank(world, 64, 16, false), .region = { 32, 0, 16, 16 } });
    kn_draw_list list = draw(world);
    assert_bounds(bounds_of_list(list), 84, 100, 100, 116);
    for (int i = 0; i < 4; i++) {
        kn_vertex corner = quad_at(list, 0)[i];
        assert_near(corner.uv.x * 64, 132 - corner.position.x, 0.01);
        assert_true(corner.uv.x * 64 > 32 && corner.uv.x * 64 < 48);
    }
}

static bool is_reversed(kn_world *world, kn_entity entity) {
    kn_draw_list list = draw(world);
    for (int i = 0; i < list.batch3_count; i++) {
        for (int j = 0; j < list.batches3[i].instance_count; j++) {
            if (list.batches3[i].instances[j].entity.bits == entity.bits)
                return list.batches3[i].reverse_winding;
        }
    }
    fail_msg("the entity is not in the list");
    return false;
}

WORLD_TEST(the_winding_of_a_mesh_follows_its_world_determinant) {
    kn_camera3_add(world, kn_entity_create(world, &(kn_entity_def){ .position = { 0, 0, 5 } }), NULL);
    const kn_vec3 scales[] = { { 1, 1, 1 }, { -1, 1, 1 }, { -1, -1, 1 }, { -1, 1, 1 } };
    kn_entity parent = kn_entity_create(world, NULL), nodes[4];
    kn_entity_set_scale3(world, parent, scales[1]);
    kn_mesh_def mesh = kn_mesh_get(world, kn_mesh_box(world));
    uint32_t indices[36];
    for (int i = 0; i < 36; i++)
        indices[i] = mesh.triangles[i];
    for (int i = 0; i < 4; i++) {
        nodes[i] = kn_entity_create(world, &(kn_entity_def){ .parent = i == 3 ? parent : kn_entity_null });
        kn_entity_set_scale3(world, nodes[i], scales[i]);
        assert_ok(kn_model_add(world, nodes[i], NULL));
    }
    for (int i = 0; i < 4; i++)
        assert_int_equal(is_reversed(world, nodes[i]), i == 1);
    kn_entity_set_scale3(world, parent, kn_vec3_one);
    assert_true(is_reversed(world, nodes[3]));
    assert_int_equal(draw(world).batch3_count, 2);
    assert_memory_equal(kn_mesh_get(world, kn_mesh_box(world)).triangles, indices, sizeof indices);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(neighbouring_tiles_share_corners_and_never_sample_the_next_cell),
        WORLD_TEST_ENTRY(a_renderer_that_clamps_gets_the_whole_region),
        WORLD_TEST_ENTRY(sprites_with_equal_keys_keep_the_order_of_the_tree),
        WORLD_TEST_ENTRY(fading_a_parent_fades_its_children_and_keeps_their_own_opacity),
        WORLD_TEST_ENTRY(a_mirrored_sprite_faces_the_viewer),
        WORLD_TEST_ENTRY(the_winding_of_a_mesh_follows_its_world_determinant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
