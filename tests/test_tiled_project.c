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

int main(void) {
    const struct CMUnitTest tests[] = {
        ART_TEST_ENTRY(a_project_is_taken_from_within_the_confining_folder_unless_another_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
