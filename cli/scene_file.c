// The file that a command is about.
#include "cli.h"

void print_error(kn_status status, const char *message, void *context) {
    (void)status, (void)context;
    fprintf(stderr, "kaname: %s\n", message);
}

void ignore_error(kn_status status, const char *message, void *context) {
    (void)status, (void)message, (void)context;
}

void ignore_warning(const char *message, void *context) {
    (void)message, (void)context;
}

void print_warning(const char *message, void *context) {
    (void)context;
    fprintf(stderr, "kaname: warning: %s\n", message);
}

bool read_scene(kn_world *world, scene_file *scene) {
    return kn_report_file_error(world, scene->path, kn_read_file(scene->path, &scene->content)) == KN_OK;
}

bool load_scene(kn_world *world, const scene_file *scene, const kn_load_def *def) {
    kn_load_def confined = *def;
    confined.confine_to = scene->confine_to;
    return kn_scene_instantiate(world, scene->content.bytes, scene->content.size, scene->path, &confined) ==
           KN_OK;
}

static void warn_of_missing(kn_status status, const char *message, void *context) {
    (void)status;
    print_warning(message, context);
}

kn_world *open_world(const arguments *given, kn_load_def def) {
    kn_world *world = kn_world_create(NULL);
    def.confine_to = given->confine_to;
    if (world && kn_scene_load_file(world, given->file, &def) == KN_OK) return world;
    kn_world_destroy(world);
    return NULL;
}

int inspect(const arguments *given, int (*report)(kn_world *world, const arguments *given)) {
    // The result does not show images or fonts, so the lack of one is only worth a warning.
    kn_world *world = open_world(given, (kn_load_def){ .on_missing = warn_of_missing });
    int status = world ? report(world, given) : EXIT_BAD_FILE;
    kn_world_destroy(world);
    return status;
}
