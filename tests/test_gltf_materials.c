// glTF's materials, textures, samplers and images.
#include "imports.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// A triangle's positions. Set n of its texture coordinates begins at number n.
static const float numbers[] = { 0.5f, 0, 0, 0, 1, 0.25f, 2, -1, 3 };

static kn_vec2 coordinates_of(int set, int vertex) {
    return (kn_vec2){ numbers[set + 2 * vertex], numbers[set + 2 * vertex + 1] };
}

static kn_status try_material(import *it, const char *material, const char *sampler) {
    char members[3072];
    snprintf(members, sizeof members,
             "'nodes': [{'mesh': 0}], 'materials': [%s], 'samplers': [%s], "
             "'extensionsRequired': ['KHR_texture_transform', 'KHR_materials_emissive_strength'], "
             "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}, "
             "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC2'}, "
             "{'bufferView': 0, 'byteOffset': 4, 'componentType': 5126, 'count': 3, 'type': 'VEC2'}, "
             "{'bufferView': 0, 'byteOffset': 8, 'componentType': 5126, 'count': 3, 'type': 'VEC2'}], "
             "'meshes': [{'primitives': [{'material': 0, "
             "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 2, 'TEXCOORD_2': 3}}]}], "
             "'textures': [{'source': 0}, {'source': 0, 'sampler': 0}, {'source': 1}, {'source': 2}, {}], "
             "'images': [{'uri': 'sheet.png'}, "
             "{'uri': 'data:image/x-tga;base64,AAADAAAAAAAAAAAAAgABAAgAAP8='}, {'uri': 'lost.png'}]",
             material, sampler);
    it->files[0] = (side_file){ "data.bin", numbers, sizeof numbers };
    return import_gltf(it, "", members);
}

static void load_material(import *it, const char *material) {
    assert_imported(it, try_material(it, material, "{'magFilter': 9728, 'wrapS': 33071, 'wrapT': 33648}"));
}

static kn_mesh_def first_mesh(const import *it) {
    return kn_mesh_get(it->world, kn_model_get(it->world, kn_entity_first_child(it->world, it->root)).mesh);
}

static kn_material_def first_material(const import *it) {
    return kn_material_get(it->world, first_mesh(it).parts[0].material);
}

static kn_texture first_texture(const import *it, kn_texture_slot slot) {
    return kn_material_texture(it->world, first_mesh(it).parts[0].material, slot);
}

WORLD_TEST(materials_bring_their_modes_and_colours_become_srgb) {
import it = {.world = world };
    load_material(&it,
                  "{'pbrMetallicRoughness': {'baseColorFactor': [0.5, 0.002, 2, 0.5], 'baseColorTexture': "
                  "{'index': 1}}, 'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'doubleSided': true, "
                  "'extensions': {'KHR_materials_unlit': {}}}");
    kn_material_def got = first_material(&it);
    assert_true(got.alpha_mode == KN_ALPHA_MASK && got.double_sided && got.unlit);
    assert_true(got.wrap_u == KN_WRAP_CLAMP && got.wrap_v == KN_WRAP_MIRROR);
    assert_false(kn_image_get(world, got.image).smooth);
    assert_color(kn_material_color(world, first_mesh(&it).parts[0].material), 0xBC07FF80);
    assert_near(kn_material_cutoff(world, first_mesh(&it).parts[0].material), 0.25, 0);

    load_material(&it, "{'alphaMode': 'BLEND', 'extensions': {'KHR_materials_pbrSpecularGlossiness': "
                       "{'diffuseFactor': [1, 0, 0, 1], 'diffuseTexture': {'index': 0}}}}");
    got = first_material(&it);
    assert_true(got.alpha_mode == KN_ALPHA_BLEND && !got.double_sided && !got.unlit &&
                got.wrap_u == KN_WRAP_REPEAT);
    assert_true(kn_image_get(world, got.image).smooth);
    assert_color(kn_material_color(world, first_mesh(&it).parts[0].material), 0xFF0000FF);
}

WORLD_TEST(images_are_embedded_missing_or_absent) {
import it = {.world = world };
    load_material(&it, "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 2}}}");
    assert_color(kn_image_get(world, first_material(&it).image).pixels[1], 0xFFFFFFFF);
    load_material(&it, "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 3}}}");
    assert_true(kn_image_get(world, first_material(&it).image).missing);
    assert_non_null(strstr(it.warnings, "image 2: cannot load the image lost.png"));
    load_material(&it, "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 4}}}");
    assert_false(first_material(&it).image.bits);
    assert_non_null(strstr(it.warnings, "texture 4: a texture with no PNG or JPEG image is left out"));
}

WORLD_TEST(a_texture_chooses_and_transforms_its_coordinates) {
import it = {.world = world };
    load_material(&it, "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'texCoord': 1}}}");
    assert_near2(first_mesh(&it).uvs[1], 0, 1, 0);
    load_material(&it,
                  "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'extensions': {"
                  "'KHR_texture_transform': {'texCoord': 1, 'offset': [0, 1], 'rotation': 1.57079632679, "
                  "'scale': [0.25, 0.5]}}}}}");
    assert_near2(first_mesh(&it).uvs[0], 0, 1, 1e-6);
    assert_near2(first_mesh(&it).uvs[1], 0.5f, 1, 1e-6);
}

WORLD_TEST(each_texture_has_its_own_sampler) {
    static const struct {
        int number;
        kn_texel_filter min;
        kn_mipmap_filter mipmap;
    } cases[] = {
        { 9728, KN_FILTER_NEAREST, KN_MIPMAP_NONE },    { 9729, KN_FILTER_LINEAR, KN_MIPMAP_NONE },
        { 9984, KN_FILTER_NEAREST, KN_MIPMAP_NEAREST }, { 9985, KN_FILTER_LINEAR, KN_MIPMAP_NEAREST },
        { 9986, KN_FILTER_NEAREST, KN_MIPMAP_LINEAR },  { 9987, KN_FILTER_LINEAR, KN_MIPMAP_LINEAR }
    };
import it = {.world = world };
    for (int i = 0; i < 4 * COUNT_OF(cases); i++) {
        bool is_sharp = i & 1, is_emissive = i & 2;
        char material[256], sampler[128];
        snprintf(
            material, sizeof material,
            "{'pbrMetallicRoughness': {'baseColorTexture': {'index': %d}}, 'emissiveTexture': {'index': %d}}",
            !is_emissive, is_emissive);
        snprintf(sampler, sizeof sampler, "{'magFilter': %d, 'minFilter': %d, 'wrapT': 33648}",
                 is_sharp ? 9728 : 9729, cases[i / 4].number);
        assert_imported(&it, try_material(&it, material, sampler));
        kn_texture got = first_texture(&it, is_emissive ? KN_TEXTURE_EMISSION : KN_TEXTURE_BASE_COLOR);
        assert_int_equal(got.filters.mag, is_sharp ? KN_FILTER_NEAREST : KN_FILTER_LINEAR);
        assert_int_equal(got.filters.min, cases[i / 4].min);
        assert_int_equal(got.filters.mipmap, cases[i / 4].mipmap);
        assert_true(got.wrap_u == KN_WRAP_REPEAT && got.wrap_v == KN_WRAP_MIRROR);

        got =
            first_texture(&it, is_emissive ? KN_TEXTURE_BASE_COLOR : KN_TEXTURE_EMISSION); // With no sampler.
        assert_true(got.filters.mag == KN_FILTER_LINEAR && got.filters.min == KN_FILTER_LINEAR);
        assert_true(got.filters.mipmap == KN_MIPMAP_LINEAR && got.wrap_v == KN_WRAP_REPEAT);
    }
}

typedef struct placing {
    int set;
    float u, v, angle, width, height;
} placing;

static void print_reference(char *text, size_t size, placing p) {
    snprintf(text, size,
             "{'index': 0, 'texCoord': 7, 'extensions': {'KHR_texture_transform': "
             "{'texCoord': %d, 'offset': [%g, %g], 'rotation': %g, 'scale': [%g, %g]}}}",
             p.set, p.u, p.v, p.angle, p.width, p.height);
}

static void assert_placed(const import *it, kn_texture_slot slot, placing p) {
    kn_uv_mapping mapping = first_texture(it, slot).mapping;
    const kn_vec2 *uvs = mapping.uv_set ? first_mesh(it).second_uvs : first_mesh(it).uvs;
    for (int i = 0; i < 3; i++) {
        float u = coordinates_of(p.set, i).x * p.width, v = coordinates_of(p.set, i).y * p.height;
        assert_near2(kn_affine2_point(kn_uv_mapping_matrix(mapping), uvs[i]),
                     p.u + u * cosf(p.angle) + v * sinf(p.angle), p.v - u * sinf(p.angle) + v * cosf(p.angle),
                     1e-5);
    }
}

WORLD_TEST(two_textures_may_have_any_sets_and_transforms) {
    static const placing placings[] = { { 0, 0, 0, 0, 1, 1 },         { 1, 0, 0, 0, 1, 1 },
                                        { 2, 0, 0, 0, 1, 1 },         { 0, 0.5f, 0, 0, 1, 1 },
                                        { 0, 0.5f, 0.25f, 1, 2, -3 }, { 2, 0.5f, 0.25f, 1, 2, -3 },
                                        { 0, 0, 0, 0, 0, 0 },         { 1, 0, 1, -2, 0, 4 } };
    const int count = COUNT_OF(placings);
import it = {.world = world };
    for (int i = 0; i < count * count; i++) {
        char base[256], emissive[256], material[768];
        print_reference(base, sizeof base, placings[i / count]);
        print_reference(emissive, sizeof emissive, placings[i % count]);
        snprintf(material, sizeof material,
                 "{'pbrMetallicRoughness': {'baseColorTexture': %s}, 'emissiveTexture': %s}", base, emissive);
        load_material(&it, material);
        assert_placed(&it, KN_TEXTURE_BASE_COLOR, placings[i / count]);
        assert_placed(&it, KN_TEXTURE_EMISSION, placings[i % count]);
    }
}

WORLD_TEST(a_second_set_that_no_texture_uses_is_kept) {
import it = {.world = world };
    load_material(&it, "{}");
    assert_memory_equal(first_mesh(&it).uvs, numbers, sizeof(kn_vec2[3]));
    assert_memory_equal(first_mesh(&it).second_uvs, numbers + 1, sizeof(kn_vec2[3]));
}

WORLD_TEST(emission_is_its_factor_times_its_strength) {
    static const struct {
        const char *more;
        float times;
    } cases[] = {
        { "", 1 },
        { ", 'emissiveTexture': {'index': 0}", 1 },
        { ", 'extensions': {'KHR_materials_emissive_strength': {}}", 1 },
        { ", 'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 40}}", 40 },
        { ", 'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 0}}", 0 },
        { ", 'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': -2}}", 0 },
        { ", 'extensions': {'KHR_materials_unlit': {}}", 0 },
        { ", 'emissiveTexture': {'index': 4}", 0 }, // It has no image.
    };
import it = {.world = world };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char material[256];
        snprintf(material, sizeof material, "{'emissiveFactor': [1, 0.5, 0.001]%s}", cases[i].more);
        load_material(&it, material);
        float times = cases[i].times;
        assert_near3(first_material(&it).emission, times, 0.5f * times, 0.001f * times, 0);
    }
    load_material(&it, "{'emissiveTexture': {'index': 0}}");
    assert_near3(first_material(&it).emission, 0, 0, 0, 0);
}

WORLD_TEST(bad_emission_is_refused) {
import it = {.world = world };
    assert_refused(&it, try_material(&it, "{'emissiveFactor': [1, 1]}", "{}"), KN_ERROR_FORMAT,
                   "emissiveFactor");
    assert_refused(&it, try_material(&it, "{'emissiveTexture': {'index': 5}}", "{}"), KN_ERROR_FORMAT,
                   "material 0: \"index\" refers to texture 5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(materials_bring_their_modes_and_colours_become_srgb),
        WORLD_TEST_ENTRY(images_are_embedded_missing_or_absent),
        WORLD_TEST_ENTRY(a_texture_chooses_and_transforms_its_coordinates),
        WORLD_TEST_ENTRY(each_texture_has_its_own_sampler),
        WORLD_TEST_ENTRY(two_textures_may_have_any_sets_and_transforms),
        WORLD_TEST_ENTRY(a_second_set_that_no_texture_uses_is_kept),
        WORLD_TEST_ENTRY(emission_is_its_factor_times_its_strength),
        WORLD_TEST_ENTRY(bad_emission_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
