// The definitions of the assets that the saved entities use.
#include "document/write/writer.h"
#include "draw/assets/tile_set.h"

#include <stdlib.h>

static void write_image(kn_writer *writer, const kn_saved_asset *saved) {
    kn_image_def def = kn_image_get(writer->world, saved->asset);
    kn_count_saved(writer, KN_TOTAL_PIXELS, def.pixels ? (uint64_t)def.width * (uint64_t)def.height : 0);
    kn_write_flag(writer, "smooth", def.smooth);
    kn_write_text(writer, "file", saved->path);
    kn_write_flag(writer, "missing", def.missing && !saved->path);
    if (saved->path || !def.pixels) {
        kn_write_pixel_size(writer, "size", def.width, def.height);
    } else if (writer->syntax->image_uri && !def.missing) {
        kn_write_text(writer, "data", writer->syntax->image_uri(writer->load, &def));
    } else {
        kn_write_table(writer, "pixels", KN_VALUE_COLORS, def.pixels, def.height, def.width);
    }
}

static void write_tile_animation(kn_writer *writer, const kn_tile_animation *animation) {
    kn_open_object(writer, NULL);
    kn_emit(writer, "tile", kn_whole(animation->tile));
    kn_open_list(writer, "frames");
    for (int32_t i = 0; i < animation->frame_count; i++) {
        kn_open_object(writer, NULL);
        kn_emit(writer, "tile", kn_whole(animation->frames[i].tile));
        kn_write_float(writer, "duration", animation->frames[i].duration);
        kn_close(writer);
    }
    kn_close(writer);
    kn_close(writer);
}

static void write_tile_set(kn_writer *writer, const kn_saved_asset *saved) {
    kn_tile_set_def def = kn_tile_set_get(writer->world, saved->asset);
    const kn_tile_set *set = kn_asset_content(writer->world, saved->asset, KN_ASSET_TILE_SET);
    kn_count_saved(writer, KN_TOTAL_TILE_KINDS, set->count);
    kn_write_asset(writer, "image", def.image);
    kn_write_pixel_size(writer, "tile_size", def.tile_size[0], def.tile_size[1]);
    kn_write_whole(writer, "margin", def.margin);
    kn_write_whole(writer, "spacing", def.spacing);
    kn_open_list(writer, "tiles");
    for (int32_t i = 0; i < def.tile_count; i++) {
        kn_open_object(writer, NULL);
        kn_write_asset(writer, "image", def.tiles[i].image);
        kn_write_rect(writer, "region", def.tiles[i].region);
        kn_write_floats(writer, "offset", def.tiles[i].offset, 2);
        kn_write_floats(writer, "size", def.tiles[i].size, 2);
        kn_close(writer);
    }
    kn_close_if_filled(writer);
    kn_open_list(writer, "animations");
    for (int32_t i = 0; i < def.animation_count; i++)
        write_tile_animation(writer, &def.animations[i]);
    kn_close_if_filled(writer);
}

static void write_material(kn_writer *writer, const kn_saved_asset *saved) {
    kn_material_def def = kn_material_get(writer->world, saved->asset);
    float cutoff = kn_material_cutoff(writer->world, saved->asset);
    kn_write_color(writer, "color", kn_material_color(writer->world, saved->asset), kn_color_white);
    kn_write_asset(writer, "image", def.image);
    kn_write_choice(writer, "wrap_u", kn_wrap_words, def.wrap_u);
    kn_write_choice(writer, "wrap_v", kn_wrap_words, def.wrap_v);
    kn_write_choice(writer, "alpha_mode", kn_alpha_words, def.alpha_mode);
    if (cutoff != kn_material_cutoff(writer->world, kn_asset_null))
        kn_emit(writer, "cutoff", kn_float(cutoff));
    kn_write_flag(writer, "double_sided", def.double_sided);
    kn_write_flag(writer, "unlit", def.unlit);
}

static void write_mesh(kn_writer *writer, const kn_saved_asset *saved) {
    kn_mesh_def def = kn_mesh_get(writer->world, saved->asset);
    bool is_whole =
        def.part_count == 1 && !def.parts->material.bits && def.parts->triangle_count == def.triangle_count;
    kn_open_list(writer, "parts");
    for (int32_t i = 0; i < def.part_count && !is_whole; i++) {
        kn_open_object(writer, NULL);
        kn_write_whole(writer, "first_triangle", def.parts[i].first_triangle);
        kn_write_whole(writer, "triangle_count", def.parts[i].triangle_count);
        kn_write_asset(writer, "material", def.parts[i].material);
        kn_close(writer);
    }
    kn_close_if_filled(writer);
    kn_write_table(writer, "positions", KN_VALUE_FLOATS, def.positions, def.vertex_count, 3);
    kn_write_table(writer, "normals", KN_VALUE_FLOATS, def.normals, def.vertex_count, 3);
    kn_write_table(writer, "uvs", KN_VALUE_FLOATS, def.uvs, def.vertex_count, 2);
    kn_write_table(writer, "colors", KN_VALUE_COLORS, def.colors, def.vertex_count, 0);
    kn_write_table(writer, "triangles", KN_VALUE_INDICES, def.triangles, def.triangle_count, 3);
}

typedef struct definition {
    const kn_saved_asset *saved;
    uint64_t group; ///< The place of the first of its name.
    uint64_t stamp;
} definition;

static int compare_definitions(const void *a, const void *b) {
    const definition *first = a, *second = b;
    if (first->group != second->group) return first->group < second->group ? -1 : 1;
    return (first->stamp > second->stamp) - (first->stamp < second->stamp);
}

// In the order of first use, but namesakes go from the oldest, so that a name finds the same one after a
// load.
static const definition *list_definitions(kn_writer *writer, kn_asset_kind kind, size_t *count) {
    for (const kn_saved_asset *saved = writer->first_asset[kind]; saved; saved = saved->next)
        ++*count;
    definition *list = *count ? kn_load_allocate(writer->load, *count, sizeof *list) : NULL, *end = list;
    kn_lookup groups = { 0 };
    for (const kn_saved_asset *saved = writer->first_asset[kind]; saved; saved = saved->next) {
        kn_entry *entry = kn_enter(writer->load, &groups, 0, kn_asset_name(writer->world, saved->asset));
        if (!entry || !end) return NULL;
        if (!entry->index) entry->index = groups.count;
        *end++ = (definition){ saved, entry->index, kn_asset_record_of(writer->world, saved->asset)->stamp };
    }
    if (list) qsort(list, *count, sizeof *list, compare_definitions);
    return list;
}

static void write_common_keys(kn_writer *writer, const kn_saved_asset *saved) {
    if (saved->needs_name) kn_write_text(writer, "name", kn_asset_name(writer->world, saved->asset));
    kn_write_flag(writer, "overrides", saved->overrides);
    kn_write_flag(writer, "lenient",
                  !saved->path && kn_asset_record_of(writer->world, saved->asset)->is_lenient);
}

// From the last kind to the first, since writing one finds those that it uses.
void kn_write_assets(kn_writer *writer) {
    static void (*const writers[])(kn_writer *, const kn_saved_asset *) = {
        [KN_ASSET_IMAGE] = write_image,       [KN_ASSET_FONT] = kn_write_font,
        [KN_ASSET_TILE_SET] = write_tile_set, [KN_ASSET_MATERIAL] = write_material,
        [KN_ASSET_MESH] = write_mesh,         [KN_ASSET_CLIP] = kn_write_clip,
    };
    kn_open_object(writer, "assets");
    for (size_t i = KN_COUNT_OF(kn_asset_kinds); i--;) {
        kn_asset_kind kind = kn_asset_kinds[i].kind;
        kn_open_object(writer, kn_asset_kinds[i].section);
        size_t count = 0;
        const definition *list = list_definitions(writer, kind, &count);
        for (size_t at = 0; list && at < count && kn_load_is_ok(writer->load); at++) {
            const kn_saved_asset *saved = list[at].saved;
            kn_open_object(writer, saved->name);
            write_common_keys(writer, saved);
            writers[kind](writer, saved);
            kn_close(writer);
        }
        kn_close_if_filled(writer);
    }
    kn_write_paths(writer);
    kn_close_if_filled(writer);
}
