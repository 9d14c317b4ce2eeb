// Loading and saving images.
#include "document/asset_sharing.h"
#include "media/decode.h"
#include "media/stb.h"

#include <kaname/world.h>

#include <stdlib.h>

// Messages call the bytes `source`.
static kn_asset make_image(kn_world *world, const char *source, const void *bytes, size_t size,
                           kn_image_load_def def) {
    kn_picture picture;
    if (kn_report_file_error(world, source, kn_decode_picture(bytes, size, &picture)) != KN_OK)
        return kn_asset_null;
    kn_report_file_error(world, source, picture.damage);
    kn_asset image = kn_image_create(world, &(kn_image_def){ .name = def.name,
                                                             .width = picture.width,
                                                             .height = picture.height,
                                                             .pixels = picture.pixels,
                                                             .smooth = def.smooth });
    free(picture.pixels);
    kn_note_decoded_asset(world, image);
    return image;
}

kn_asset kn_image_load(kn_world *world, const void *bytes, size_t size, const kn_image_load_def *def) {
    if (!world || (size && !bytes)) {
        kn_world_report_error(world, KN_ERROR_ARGUMENT, "kn_image_load: the bytes are null");
        return kn_asset_null;
    }
    kn_image_load_def given = def ? *def : (kn_image_load_def){ 0 };
    kn_asset image = kn_retain_named(world, KN_ASSET_IMAGE, given.name);
    return image.bits ? image : make_image(world, given.name ? given.name : "image", bytes, size, given);
}

kn_asset kn_image_load_file(kn_world *world, const char *path, const kn_image_load_def *def) {
    if (!world || !path) {
        kn_world_report_error(world, KN_ERROR_ARGUMENT, "kn_image_load_file: the path is null");
        return kn_asset_null;
    }
    kn_image_load_def given = def ? *def : (kn_image_load_def){ 0 };
    if (!given.name) given.name = path;
    kn_asset image = kn_retain_named(world, KN_ASSET_IMAGE, given.name);
    kn_buffer file = { 0 };
    if (!image.bits && kn_report_file_error(world, path, kn_read_file(path, &file)) == KN_OK) {
        image = make_image(world, path, file.bytes, file.size, given);
        if (image.bits) image = kn_keep_if_ok(world, image, kn_asset_set_source(world, image, path));
    }
    free(file.bytes);
    return image;
}

void kn_encode_png(const kn_color *pixels, int32_t width, int32_t height,
                   void (*take)(void *context, void *bytes, int size), void *context) {
    kn_stb.write_png(take, context, width, height, sizeof *pixels, pixels, 0);
}

typedef struct destination {
    const char *path;
    kn_error error;
} destination;

static void write_png(void *context, void *bytes, int size) {
    destination *to = context;
    to->error = kn_write_file(to->path, bytes, (size_t)size);
}

kn_status kn_png_save_file(kn_world *world, const char *path, const kn_color *pixels, int32_t width,
                           int32_t height) {
    if (!path || !pixels)
        return kn_world_report_error(world, KN_ERROR_ARGUMENT,
                                     "kn_png_save_file: the path or pixels are null");
    destination to = { path, kn_out_of_memory };
    bool is_empty = width < 1 || height < 1;
    if (is_empty || width > KN_MAX_IMAGE_SIDE || height > KN_MAX_IMAGE_SIDE) {
        to.error = kn_make_error(is_empty ? KN_ERROR_ARGUMENT : KN_ERROR_LIMIT,
                                 "the image is %ld by %ld, and each side must be from 1 to %d", (long)width,
                                 (long)height, KN_MAX_IMAGE_SIDE);
    } else {
        kn_encode_png(pixels, width, height, write_png, &to);
    }
    return kn_report_file_error(world, path, to.error);
}
