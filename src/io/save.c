// Saving a scene as JSON, or as its file's extension asks.
#include "document/knb/knb.h"
#include "file/path.h"
#include "io/scene_json.h"
#include "media/decode.h"

#include <kaname/io.h>

typedef struct uri_request {
    kn_load *load;
    const char *uri;
} uri_request;

static void take_png(void *context, void *bytes, int size) {
    uri_request *request = context;
    request->uri = kn_base64_of(request->load, "data:image/png;base64,", (kn_bytes){ bytes, (size_t)size });
}

static const char *image_uri(kn_load *load, const kn_image_def *image) {
    uri_request request = { load, NULL };
    kn_encode_png(image->pixels, image->width, image->height, take_png, &request);
    if (!request.uri) kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
    return request.uri;
}

static const kn_syntax json = { kn_print_json, image_uri }, knb = { kn_knb_encode, NULL };

kn_status kn_scene_save_json(kn_world *world, kn_saved_scene *saved, const char *name,
                             const kn_save_def *def) {
    return kn_document_save(world, (kn_save_request){ __func__, json, name, true, saved, def });
}

kn_status kn_scene_save_file(kn_world *world, const char *path, const kn_save_def *def) {
    bool is_knb = path && kn_path_has_extension(path, ".knb");
    if (path && !is_knb && !kn_path_has_extension(path, ".json"))
        return kn_report_file_error(
            world, path,
            kn_make_error(KN_ERROR_ARGUMENT, "the name must end in .json or .knb, which chooses the format"));
    return kn_document_save(world,
                            (kn_save_request){ __func__, is_knb ? knb : json, path, false, NULL, def });
}
