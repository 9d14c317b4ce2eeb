// Stands in for kaname-io's calls on files in a page. Its scenes were converted to .knb under their own
// names, so a program asks for "cave.tmx" as it does elsewhere. A save is a .knb under any name too.
#include <kaname/io.h>

kn_status kn_scene_instantiate_file(kn_world *world, const char *path, const kn_load_def *def) {
    return kn_knb_instantiate_file(world, path, def);
}

kn_status kn_scene_load_file(kn_world *world, const char *path, const kn_load_def *def) {
    return kn_knb_load_file(world, path, def);
}

kn_status kn_scene_save_file(kn_world *world, const char *path, const kn_save_def *def) {
    return kn_knb_save_file(world, path, def);
}
