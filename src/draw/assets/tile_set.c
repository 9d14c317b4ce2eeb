#include "draw/assets/tile_set.h"

#include "draw/parts/drawer.h"
#include "world/attributes.h"

#include <stdlib.h>
#include <string.h>

static void release_tile_set(kn_world *world, void *content) {
    const kn_tile_set *set = content;
    kn_asset_drop(world, set->def.image);
    for (int32_t i = 0; i < set->def.tile_count; i++)
        kn_asset_drop(world, set->def.tiles[i].image);
    for (int32_t i = 0; i < set->def.data_count; i++)
        kn_blob_count(
            world, (const char *)set->def.data[i].attributes - offsetof(kn_attribute_sheet, attributes), -1);
}

// As Tiled counts them: the margin need not be there at the far side.
static int32_t tiles_across(const kn_tile_set_def *def, int32_t pixels, int axis) {
    return (pixels - def->margin + def->spacing) / (def->tile_size[axis] + def->spacing);
}

static kn_status count_tiles(kn_world *world, const char *call, const kn_tile_set_def *def, int64_t *count) {
    const int32_t measures[] = { def->tile_size[0], def->tile_size[1], def->margin, def->spacing };
    for (size_t i = 0; i < KN_COUNT_OF(measures); i++) {
        if (measures[i] >= 0 && measures[i] <= KN_MAX_IMAGE_SIDE) continue;
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "the tile size, margin and spacing must be from 0 to %d", KN_MAX_IMAGE_SIDE);
    }
    if (def->tile_count < 0 || !def->tiles != !def->tile_count || (def->tiles && def->image.bits))
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "give an image, or else a list of tiles and its count");
    *count = def->tile_count;
    kn_status status = kn_allow_asset(world, call, def->image, KN_ASSET_IMAGE);
    if (status != KN_OK || kn_needs_placeholder(world, def->image)) return status;

    kn_image_def image = kn_image_get(world, def->image);
    *count =
        def->tile_size[0] && def->tile_size[1] && def->margin <= image.width && def->margin <= image.height
            ? (int64_t)tiles_across(def, image.width, 0) * tiles_across(def, image.height, 1)
            : 0;
    if (*count || (def->tile_size[0] && def->tile_size[1] && kn_asset_allow_misfit(world, def->image)))
        return KN_OK;
    return kn_fail(world, KN_ERROR_ARGUMENT, call,
                   "an image of %d by %d holds no tile of %d by %d; check the tile size", (int)image.width,
                   (int)image.height, (int)def->tile_size[0], (int)def->tile_size[1]);
}

static kn_tile tile_at(kn_world *world, const kn_tile_set_def *def, int32_t index) {
    if (def->tiles) return def->tiles[index];
    int32_t columns = tiles_across(def, kn_image_get(world, def->image).width, 0);
    int32_t x = def->margin + index % columns * (def->tile_size[0] + def->spacing),
            y = def->margin + index / columns * (def->tile_size[1] + def->spacing);
    return (kn_tile){ .image = def->image,
                      .region = { (float)x, (float)y, (float)def->tile_size[0], (float)def->tile_size[1] } };
}

static kn_status resolve_tile(kn_world *world, const char *call, kn_tile tile, kn_tile_image *resolved) {
    if (!isfinite(tile.region.x + tile.region.y + tile.region.width + tile.region.height))
        return kn_fail_not_finite(world, call, "region of a tile");
    if (!kn_are_coordinates(tile.offset, 2)) return kn_fail_not_finite(world, call, "offset of a tile");
    if (!kn_are_lengths(tile.size, 2) || (tile.size[0] > 0) != (tile.size[1] > 0))
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "the size of a tile must be above 0 on both axes, or zero");
    if (!kn_are_lengths(tile.padding, 2))
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "the padding of a tile must be finite, and not negative");
    if (!tile.image.bits) return KN_OK;
    kn_image_def image = kn_image_get(world, tile.image);
    resolved->size = kn_rect_is_zero(tile.region) ? (kn_vec2){ (float)image.width, (float)image.height }
                                                  : (kn_vec2){ tile.region.width, tile.region.height };
    if (tile.size[0] > 0) resolved->size = kn_from_array2(tile.size);
    resolved->offset = kn_from_array2(tile.offset);
    resolved->padding = kn_from_array2(tile.padding);
    return kn_make_subimage(world, call, tile.image, tile.region, &resolved->subimage);
}

static kn_status fill(kn_world *world, const char *call, const kn_tile_set_def *def, kn_tile_set *set) {
    for (uint32_t i = 0; i < set->count; i++) {
        kn_tile_image *resolved = &set->tiles[i];
        kn_status status = resolve_tile(world, call, tile_at(world, def, (int32_t)i), resolved);
        if (status != KN_OK) return status;
        kn_vec2 offset = resolved->offset;
        float padding = kn_max(resolved->padding.x, resolved->padding.y);
        set->offsets = kn_merge_bounds2(
            set->offsets, (kn_bounds2){ { offset.x, offset.y - padding }, { offset.x + padding, offset.y } });
        set->longest_side = kn_max(set->longest_side, kn_max(resolved->size.x, resolved->size.y));
    }
    return KN_OK;
}

static kn_status count_frames(kn_world *world, const char *call, const kn_tile_set_def *def, size_t *count) {
    if (def->animation_count < 0 || (def->animation_count && !def->animations))
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "give a list of animations and its count, or neither");
    if (def->animation_count > KN_MAX_TILE_KINDS)
        return kn_fail(world, KN_ERROR_LIMIT, call, "the set has over %d animations; split it",
                       KN_MAX_TILE_KINDS);
    for (int32_t i = 0; i < def->animation_count; i++) {
        const kn_tile_animation *animation = &def->animations[i];
        if (animation->frame_count < 1 || !animation->frames)
            return kn_fail(world, KN_ERROR_ARGUMENT, call, "animation %d needs at least one frame", (int)i);
        *count += (size_t)animation->frame_count;
        if (*count > KN_MAX_TILE_KINDS)
            return kn_fail(world, KN_ERROR_LIMIT, call, "the set has over %d frames; split it",
                           KN_MAX_TILE_KINDS);
    }
    return KN_OK;
}

static bool has_tile(kn_world *world, const kn_tile_set *set, kn_asset sheet, int32_t index) {
    return index >= 0 &&
           ((uint32_t)index < set->count || set->is_stand_in || kn_asset_allow_misfit(world, sheet));
}

// What is wrong with an animation, or null.
static const char *animation_error(kn_world *world, const kn_tile_set *set, kn_asset sheet,
                                   const kn_tile_animation *animation) {
    if (!has_tile(world, set, sheet, animation->tile)) return "is for a tile that the set lacks";
    if ((uint32_t)animation->tile < set->count && set->tiles[animation->tile].frame_count)
        return "is for a tile that has one already";
    for (int32_t i = 0; i < animation->frame_count; i++) {
        kn_tile_frame frame = animation->frames[i];
        if (!has_tile(world, set, sheet, frame.tile)) return "shows a tile that the set lacks";
        if (!(frame.duration > 0) || !isfinite(frame.duration)) return "needs finite durations above 0";
    }
    return NULL;
}

// `copies` has room for the animations, and then for their frames.
static kn_status animate(kn_world *world, const char *call, const kn_tile_set_def *def, kn_tile_set *set,
                         kn_tile_animation *copies) {
    kn_tile_frame *frames = (kn_tile_frame *)(copies + def->animation_count);
    uint32_t count = 0;
    bool needs_placeholder = set->is_stand_in;
    for (int32_t i = 0; i < def->animation_count; i++) {
        const kn_tile_animation *animation = &def->animations[i];
        const char *error = animation_error(world, set, def->image, animation);
        if (error) return kn_fail(world, KN_ERROR_ARGUMENT, call, "animation %d %s", (int)i, error);
        copies[i] = (kn_tile_animation){ animation->tile, animation->frame_count, frames + count };
        if ((uint32_t)animation->tile < set->count) {
            set->tiles[animation->tile].first_frame = count;
            set->tiles[animation->tile].frame_count = (uint32_t)animation->frame_count;
        }
        double end = 0;
        for (int32_t j = 0; j < animation->frame_count; j++, count++) {
            frames[count] = animation->frames[j];
            end += frames[count].duration;
            set->frames[count] = (kn_timed_frame){ end, (uint32_t)frames[count].tile };
            needs_placeholder |= set->frames[count].tile >= set->count;
        }
    }
    return needs_placeholder ? kn_placeholder_subimage(world, call, &set->placeholder.subimage) : KN_OK;
}

static int compare_tile_data(const void *a, const void *b) {
    int32_t left = ((const kn_tile_data *)a)->tile, right = ((const kn_tile_data *)b)->tile;
    return (left > right) - (left < right);
}

static kn_status check_data_count(kn_world *world, const char *call, const kn_tile_set_def *def) {
    if (def->data_count < 0 || (def->data_count && !def->data))
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "give a list of tiles' data and its count, or neither");
    if (def->data_count > KN_MAX_TILE_KINDS)
        return kn_fail(world, KN_ERROR_LIMIT, call, "the set has data for over %d tiles; split it",
                       KN_MAX_TILE_KINDS);
    return KN_OK;
}

// What is wrong with an item of the set's sorted data, or null.
static const char *data_error(kn_world *world, const kn_tile_set *set, kn_asset sheet,
                              const kn_tile_data *data) {
    if (!has_tile(world, set, sheet, data->tile)) return "has data, but the set lacks it";
    if (data > set->def.data && data[-1].tile == data->tile) return "has data twice";
    for (int32_t i = 0; i < data->attribute_count; i++) {
        if (data->attributes[i].type == KN_ATTRIBUTE_ENTITY)
            return "has an entity as an attribute, which only an entity can";
    }
    return NULL;
}

// The set counts the copies as they are made, so that releasing it after a failure frees them.
static kn_status copy_tile_data(kn_world *world, const char *call, const kn_tile_set_def *def,
                                kn_tile_set *set, kn_tile_data *copies) {
    if (!def->data_count) return KN_OK;
    set->def.data = copies;
    for (const kn_tile_data *given = def->data; given < def->data + def->data_count; given++) {
        kn_attribute_sheet *made = NULL;
        kn_status status = kn_make_attribute_sheet(world, call, given->class_name, given->attributes,
                                                   given->attribute_count, &made);
        if (status != KN_OK) return status;
        copies[set->def.data_count++] =
            (kn_tile_data){ given->tile, made->class_name, made->count, made->attributes };
    }
    qsort(copies, (size_t)def->data_count, sizeof *copies, compare_tile_data);
    for (const kn_tile_data *data = copies; data < copies + def->data_count; data++) {
        const char *error = data_error(world, set, def->image, data);
        if (error) return kn_fail(world, KN_ERROR_ARGUMENT, call, "tile %d %s", (int)data->tile, error);
    }
    return KN_OK;
}

const kn_tile_data *kn_find_tile_data(const kn_tile_set *set, int32_t tile) {
    if (!set->def.data_count) return NULL;
    return bsearch(&(kn_tile_data){ .tile = tile }, set->def.data, (size_t)set->def.data_count,
                   sizeof(kn_tile_data), compare_tile_data);
}

const kn_tile_image *kn_tile_at_time(const kn_tile_set *set, const kn_tile_image *tile, double time) {
    const kn_timed_frame *first = set->frames + tile->first_frame, *last = first + tile->frame_count - 1;
    time = fmod(time, last->end);
    if (time < 0) time += last->end;
    while (first < last) {
        const kn_timed_frame *middle = first + (last - first) / 2;
        if (middle->end > time) {
            last = middle;
        } else {
            first = middle + 1;
        }
    }
    return kn_tile_of(set, first->tile);
}

kn_asset kn_tile_set_create(kn_world *world, const kn_tile_set_def *def) {
    static const kn_tile_set_def defaults;
    if (!def) def = &defaults;
    int64_t count = 0;
    kn_asset made = kn_asset_null;
    if (!world || count_tiles(world, __func__, def, &count) != KN_OK) return made;
    if (count > KN_MAX_TILE_KINDS) {
        kn_fail(world, KN_ERROR_LIMIT, __func__, "the set has over %d tiles; split it", KN_MAX_TILE_KINDS);
        return made;
    }
    size_t frame_count = 0, list_size = (size_t)def->tile_count * sizeof(kn_tile);
    if (count_frames(world, __func__, def, &frame_count) != KN_OK ||
        check_data_count(world, __func__, def) != KN_OK)
        return made;
    kn_asset_plan plan = { KN_ASSET_TILE_SET, def->name,
                           sizeof(kn_tile_set) + (size_t)count * sizeof(kn_tile_image) + list_size +
                               (size_t)def->data_count * sizeof(kn_tile_data) +
                               (size_t)def->animation_count * sizeof(kn_tile_animation) +
                               frame_count * (sizeof(kn_timed_frame) + sizeof(kn_tile_frame)),
                           release_tile_set, false };
    kn_tile_set *set = kn_asset_add(world, __func__, plan, &made);
    if (!set) return made;
    set->count = (uint32_t)count;
    set->is_stand_in = !def->tiles && kn_needs_placeholder(world, def->image);
    set->frames = (kn_timed_frame *)(set->tiles + count);
    kn_tile *list = (kn_tile *)(set->frames + frame_count);
    kn_tile_data *data = (kn_tile_data *)(list + def->tile_count);
    kn_tile_animation *animations = (kn_tile_animation *)(data + def->data_count);
    if (fill(world, __func__, def, set) != KN_OK || animate(world, __func__, def, set, animations) != KN_OK ||
        copy_tile_data(world, __func__, def, set, data) != KN_OK) {
        kn_asset_release(world, made);
        return kn_asset_null;
    }

    set->def = *def;
    set->def.name = kn_asset_name(world, made);
    if (def->tiles) set->def.tiles = memcpy(list, def->tiles, list_size);
    set->def.data = def->data_count ? data : NULL;
    set->def.animations = def->animation_count ? animations : NULL;
    kn_asset_use(world, def->image);
    for (int32_t i = 0; def->tiles && i < def->tile_count; i++)
        kn_asset_use(world, def->tiles[i].image);
    return made;
}

bool kn_tile_set_allows_misfit(kn_world *world, kn_asset tile_set) {
    const kn_tile_set *set = kn_asset_content(world, tile_set, KN_ASSET_TILE_SET);
    return set->is_stand_in || kn_asset_allow_misfit(world, set->def.image) ||
           kn_asset_allow_misfit(world, tile_set);
}

kn_status kn_tile_set_prepare_placeholder(kn_world *world, const char *call, kn_asset tile_set) {
    kn_tile_set *set = kn_asset_content(world, tile_set, KN_ASSET_TILE_SET);
    return kn_placeholder_subimage(world, call, &set->placeholder.subimage);
}

kn_tile_set_def kn_tile_set_get(kn_world *world, kn_asset tile_set) {
    const kn_tile_set *found = kn_asset_content(world, tile_set, KN_ASSET_TILE_SET);
    return found ? found->def : (kn_tile_set_def){ 0 };
}
