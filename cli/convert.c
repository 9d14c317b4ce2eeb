// `kaname convert`: a scene of any format as JSON or .knb.
#include "cli.h"
#include "document/asset_sharing.h"
#include "file/path.h"

#include <string.h>

typedef struct conversion {
    bool embeds;
    bool lacks_asset;
} conversion;

// A link to a file that is not there may yet come true; an embedded copy cannot.
static void note_missing(kn_status status, const char *message, void *context) {
    conversion *job = context;
    job->lacks_asset |= job->embeds;
    if (job->embeds) {
        print_error(status, message, NULL);
    } else {
        print_warning(message, NULL);
    }
}

static bool save(kn_world *world, const char *path, const kn_save_def *def) {
    if (strcmp(path, STANDARD_OUTPUT) != 0) return kn_scene_save_file(world, path, def) == KN_OK;
    kn_saved_scene saved;
    if (kn_scene_save_json(world, &saved, NULL, def) != KN_OK) return false;
    fwrite(saved.bytes, 1, saved.size, stdout);
    kn_saved_scene_release(&saved);
    return true;
}

int run_convert(const arguments *given) {
    bool is_knb = kn_path_has_extension(given->output, ".knb");
    if (!is_knb && !kn_path_has_extension(given->output, ".json") &&
        strcmp(given->output, STANDARD_OUTPUT) != 0) {
        fputs("kaname: -o needs a name that ends in .json or .knb, or - for JSON on standard output\n",
              stderr);
        return EXIT_BAD_CALL;
    }
    if (given->options & OPTION_LINK && given->options & OPTION_EMBED) {
        fputs("kaname: --link and --embed are opposites; give one\n", stderr);
        return EXIT_BAD_CALL;
    }
    conversion job = { .embeds =
                           given->options & OPTION_EMBED || (is_knb && !(given->options & OPTION_LINK)) };
    kn_world *world = open_world(given, (kn_load_def){ .on_missing = note_missing, .context = &job });
    kn_save_def def = { .embed_assets = job.embeds, .as_level = world && !kn_has_loaded_saved_game(world) };
    bool is_saved = world && !job.lacks_asset && save(world, given->output, &def);
    if (job.lacks_asset)
        fputs("kaname: nothing was written, since what is missing cannot be embedded\n", stderr);
    kn_world_destroy(world);
    return is_saved ? EXIT_SUCCESS : EXIT_BAD_FILE;
}
