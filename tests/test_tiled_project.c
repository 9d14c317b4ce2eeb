// Which project a load on the disk may take. test_tiled_folders.py has how it is found.
#include "art.h"

static int64_t lives_with(kn_world *world, kn_load_def def) {
    kn_entity root;
    def.root = &root;
    assert_done(world, kn_scene_instantiate_file(world, "game/mods/a.tmx", &def));
    return kn_entity_attribute(world, root, "lives").whole;
}

WORLD_TEST(a_project_is_taken_from_within_the_confining_folder_unless_another_is_given) {
    put_json("game/mods/a.tmx", "<map class='Level' tilewidth='8' tileheight='8'/>");
    put_json("game/a.tiled-project", "{'propertyTypes': [{'type': 'class', 'name': 'Level', 'useAs': "
                                     "['map'], 'members': [{'name': 'lives', 'value': 3}]}]}");
    put_json("tools/b.tiled-project", "{'propertyTypes': [{'type': 'class', 'name': 'Level', 'useAs': "
                                      "['map'], 'members': [{'name': 'lives', 'value': 5}]}]}");
    assert_int_equal(lives_with(world, (kn_load_def){ 0 }), 3);
    assert_int_equal(lives_with(world, (kn_load_def){ .confine_to = "game" }), 3);
    assert_int_equal(lives_with(world, (kn_load_def){ .confine_to = "game/mods" }), 0);
    assert_int_equal(lives_with(world, (kn_load_def){ .tiled_project = "tools/b.tiled-project" }), 5);
    assert_int_equal(lives_with(world, (kn_load_def){ .tiled_project = "" }), 0);
}

WORLD_TEST(a_broken_project_fails_the_load_only_if_the_program_has_named_it) {
    put_json("game/mods/a.tmx", "<map class='Level' tilewidth='8' tileheight='8'/>");
    put_json("game/a.tiled-project", "<<<<<<< ours");
    assert_int_equal(lives_with(world, noting()), 0);
    assert_mentions(art_notes, "a project cannot be read: game/a.tiled-project");
    assert_status(kn_scene_instantiate_file(world, "game/mods/a.tmx",
                                            &(kn_load_def){ .tiled_project = "game/a.tiled-project" }),
                  KN_ERROR_FORMAT);
}

WORLD_TEST(a_worlds_pattern_passes_over_a_file_that_is_no_map) {
    put_json("r_0_0.tmx", "<map tilewidth='8' tileheight='8'/>");
    put_json("r_1_0.json", "{'gold': 5}");
    put_json("r.world", "{'patterns': [{'regexp': 'r_(.)_(.)'}]}");
    kn_load_def def = noting();
    assert_done(world, kn_scene_instantiate_file(world, "r.world", &def));
    assert_mentions(art_notes, "r_1_0.json: it matches the world's pattern, but is no map");
    assert_int_equal(kn_world_entity_count(world), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ART_TEST_ENTRY(a_project_is_taken_from_within_the_confining_folder_unless_another_is_given),
        ART_TEST_ENTRY(a_broken_project_fails_the_load_only_if_the_program_has_named_it),
        ART_TEST_ENTRY(a_worlds_pattern_passes_over_a_file_that_is_no_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
