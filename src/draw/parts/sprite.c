// Sprites. A trimmed, sliced or repeating picture is cut into spans along each axis, and each pair of spans
// is a quad.
#include "draw/parts/drawer.h"

#include <kaname/shape.h>
#include <kaname/sprite.h>

#define PLACEHOLDER_SIZE 32.0f

typedef struct sprite {
    kn_sprite_def def;
    kn_subimage subimage;
    uint32_t flips; ///< That take the region to the picture as it is shown.
    bool is_plain;  ///< One quad fills the box.
} sprite;

// Of what the region holds, the right way up.
static kn_vec2 content_size(const kn_sprite_def *def, kn_vec2 region) {
    return def->rotated ? (kn_vec2){ region.y, region.x } : region;
}

static kn_vec2 region_size(kn_world *world, const kn_sprite_def *def) {
    if (!kn_rect_is_zero(def->region)) return (kn_vec2){ def->region.width, def->region.height };
    kn_image_def image = kn_image_get(world, def->image);
    return image.width && image.height ? (kn_vec2){ (float)image.width, (float)image.height }
                                       : (kn_vec2){ PLACEHOLDER_SIZE, PLACEHOLDER_SIZE };
}

static kn_vec2 picture_size(const kn_sprite_def *def, kn_vec2 region) {
    return def->full_size[0] > 0 ? kn_from_array2(def->full_size) : content_size(def, region);
}

static bool trim_fits(const kn_sprite_def *def, kn_vec2 region) {
    kn_vec2 content = content_size(def, region), full = picture_size(def, region);
    return def->trim[0] + content.x <= full.x && def->trim[1] + content.y <= full.y;
}

static bool border_fits(const kn_sprite_def *def, kn_vec2 region) {
    kn_vec2 full = picture_size(def, region);
    return def->border[0] + def->border[2] < full.x && def->border[1] + def->border[3] < full.y;
}

static bool measures_fit(const kn_sprite_def *def, kn_vec2 region) {
    return trim_fits(def, region) && border_fits(def, region);
}

static kn_status check_measures(kn_world *world, const char *call, const kn_sprite_def *def) {
    if ((def->full_size[0] == 0) != (def->full_size[1] == 0))
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "the full size must be above 0 on both axes, or be zero");
    if (kn_needs_placeholder(world, def->image) || kn_region_is_empty(def->region)) return KN_OK;

    kn_vec2 region = region_size(world, def), content = content_size(def, region),
            full = picture_size(def, region);
    // Only the measures of a whole image depend on its size, which may have changed since they were saved.
    if (measures_fit(def, region) ||
        (kn_rect_is_zero(def->region) && kn_asset_allow_misfit(world, def->image)))
        return KN_OK;
    if (!trim_fits(def, region)) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "the region and the trim come to %g by %g, beyond the full size of %g by %g",
                       (double)(def->trim[0] + content.x), (double)(def->trim[1] + content.y), (double)full.x,
                       (double)full.y);
    }
    return kn_fail(world, KN_ERROR_ARGUMENT, call,
                   "the border leaves no middle in a picture of %g by %g; make it narrower", (double)full.x,
                   (double)full.y);
}

static kn_status check_sprite(kn_world *world, const char *call, const kn_sprite_def *def,
                              kn_subimage *subimage) {
    kn_status status = kn_subimage_maybe_empty(world, call, def->image, def->region, subimage);
    return status == KN_OK ? check_measures(world, call, def) : status;
}

kn_status kn_check_sprite(kn_world *world, const char *call, const kn_sprite_def *def) {
    kn_subimage unwanted;
    kn_status status = kn_check_fields(world, call, &kn_sprite_type.layout, def);
    return status == KN_OK ? check_sprite(world, call, def, &unwanted) : status;
}

kn_vec2 kn_picture_size(kn_world *world, const kn_sprite_def *def) {
    return picture_size(def, region_size(world, def));
}

static kn_status make_sprite(kn_world *world, const char *call, uint32_t slot, void *record,
                             const void *source) {
    (void)slot, (void)source;
    sprite *made = record;
    const kn_sprite_def *def = &made->def;
    kn_status status = check_sprite(world, call, def, &made->subimage);
    if (status != KN_OK) return status;

    made->flips = def->rotated ? KN_TILE_FLIP_DIAGONAL | KN_TILE_FLIP_Y : 0;
    if (def->flip_x) made->flips ^= KN_TILE_FLIP_X;
    if (def->flip_y) made->flips ^= KN_TILE_FLIP_Y;
    bool has_border = def->border[0] + def->border[1] + def->border[2] + def->border[3] > 0;
    bool is_placeholder = made->subimage.image.bits != def->image.bits;
    made->is_plain = is_placeholder || !measures_fit(def, region_size(world, def)) ||
                     (def->full_size[0] == 0 && !has_border && !def->repeat);
    return KN_OK;
}

static void apply_sprite(kn_world *world, uint32_t slot, const void *record, bool is_new) {
    (void)is_new;
    kn_suggest_size(world, slot, kn_picture_size(world, record));
}

// One axis of the picture as it is shown, flipped if it is, against that of the box.
typedef struct ruler {
    float content[2]; ///< What trimming left of it.
    float picture[4]; ///< The ends of its three slices.
    float box[4];
    float first_copy; ///< The first of the middle slice that is in sight.
    int32_t copies;
    bool repeats;
} ruler;

static ruler ruler_of(const sprite *it, int axis, float box_min, float box_max) {
    const kn_sprite_def *def = &it->def;
    kn_vec2 region = kn_sub2(it->subimage.region.max, it->subimage.region.min);
    kn_vec2 contents = content_size(def, region), fulls = picture_size(def, region);
    float content = axis ? contents.y : contents.x, full = axis ? fulls.y : fulls.x;
    bool is_flipped = axis ? def->flip_y : def->flip_x;

    float start = is_flipped ? full - def->trim[axis] - content : def->trim[axis];
    float before = def->border[is_flipped ? axis + 2 : axis],
          after = def->border[is_flipped ? axis : axis + 2];
    bool is_cramped = before + after > box_max - box_min;
    float inner_min = box_min + (is_cramped ? before * (box_max - box_min) / (before + after) : before);
    return (ruler){ .content = { start, start + content },
                    .picture = { 0, before, full - after, full },
                    .box = { box_min, inner_min, is_cramped ? inner_min : box_max - after, box_max },
                    .copies = 1 };
}

// Returns how many copies are in sight.
static float repeat_within(ruler *it, float visible_min, float visible_max) {
    float period = it->picture[2] - it->picture[1];
    it->first_copy = kn_max(floorf((visible_min - it->box[1]) / period), 0);
    return kn_max(ceilf((kn_min(visible_max, it->box[2]) - it->box[1]) / period) - it->first_copy, 0);
}

typedef struct span {
    float box[2];
    float content[2]; ///< As fractions.
} span;

// Index 0 is the first border, and copies + 1 the second. False if there is nothing in it.
static bool span_at(const ruler *it, int32_t index, span *found) {
    int slice = (index > 0) + (index > it->copies);
    float from = it->picture[slice], to = it->picture[slice + 1], low = it->box[slice],
          high = it->box[slice + 1];
    if (slice == 1 && it->repeats) {
        float copy = it->first_copy + (float)(index - 1), period = to - from, end = low + (copy + 1) * period;
        low += copy * period;
        if (end > high) to -= end - high;
        high = kn_min(end, high);
    }
    float kept[] = { kn_max(from, it->content[0]), kn_min(to, it->content[1]) };
    if (!(kept[0] < kept[1] && low < high)) return false;
    found->box[0] = low + (high - low) * ((kept[0] - from) / (to - from));
    found->box[1] = high - (high - low) * ((to - kept[1]) / (to - from));
    for (int end = 0; end < 2; end++)
        found->content[end] = (kept[end] - it->content[0]) / (it->content[1] - it->content[0]);
    return true;
}

static kn_bounds2 part_of_region(const sprite *it, span across, span down) {
    kn_bounds2 part = { { across.content[0], down.content[0] }, { across.content[1], down.content[1] } };
    if (it->flips & KN_TILE_FLIP_X) part.min.x = 1 - across.content[1], part.max.x = 1 - across.content[0];
    if (it->flips & KN_TILE_FLIP_Y) part.min.y = 1 - down.content[1], part.max.y = 1 - down.content[0];
    if (it->flips & KN_TILE_FLIP_DIAGONAL)
        part = (kn_bounds2){ { part.min.y, part.min.x }, { part.max.y, part.max.x } };
    kn_vec2 corner = it->subimage.region.min, size = kn_sub2(it->subimage.region.max, corner);
    return (kn_bounds2){ kn_add2(corner, kn_vec2_mul(part.min, size)),
                         kn_add2(corner, kn_vec2_mul(part.max, size)) };
}

static void draw_in_spans(kn_draw_builder *builder, const kn_drawable *drawable, const sprite *it,
                          kn_patch patch) {
    kn_bounds2 box = patch.place, visible;
    if (!kn_draw_may_show(builder, drawable, box)) return;
    ruler x = ruler_of(it, 0, box.min.x, box.max.x), y = ruler_of(it, 1, box.min.y, box.max.y);
    if (it->def.repeat && kn_draw_visible_bounds(builder, drawable, &visible)) {
        float columns = repeat_within(&x, visible.min.x, visible.max.x),
              rows = repeat_within(&y, visible.min.y, visible.max.y);
        x.repeats = y.repeats = kn_max(columns, 1) * kn_max(rows, 1) <= KN_MAX_REPEATS;
        if (x.repeats) x.copies = (int32_t)columns, y.copies = (int32_t)rows;
    }
    span across, down;
    for (int32_t row = 0; row < y.copies + 2; row++) {
        if (!span_at(&y, row, &down)) continue;
        for (int32_t column = 0; column < x.copies + 2; column++) {
            if (!span_at(&x, column, &across)) continue;
            patch.place = (kn_bounds2){ { across.box[0], down.box[0] }, { across.box[1], down.box[1] } };
            patch.subimage.region = part_of_region(it, across, down);
            kn_draw_patch(builder, drawable, &patch, builder->view_transform.snaps);
        }
    }
}

static void draw_sprite(kn_draw_builder *builder, const kn_drawable *drawable, const void *record) {
    const sprite *it = record;
    if (kn_region_is_empty(it->def.region)) return;
    kn_patch patch = { it->subimage, kn_box_of(&drawable->placement), it->flips, it->def.blend };
    if (it->is_plain) {
        kn_draw_patch(builder, drawable, &patch, builder->view_transform.snaps);
    } else {
        draw_in_spans(builder, drawable, it, patch);
    }
}

static const kn_field sprite_fields[] = {
    KN_PICTURE_FIELDS(kn_sprite_def),
    KN_MEMBER(kn_sprite_def, flip_x, BOOL),
    KN_MEMBER(kn_sprite_def, flip_y, BOOL),
    KN_MEMBER(kn_sprite_def, repeat, BOOL),
    KN_MEMBER(kn_sprite_def, blend, ENUM, .choices = kn_blend_words),
};

const kn_component_type kn_sprite_type = {
    .layout = { KN_COMPONENT(sprite, kn_sprite_def, sprite_fields) },
    .noun = "sprite",
    .record_size = sizeof(sprite),
    .make = make_sprite,
    .apply = apply_sprite,
    .load_phase = KN_LOAD_BEFORE_POSE,
    KN_DRAWN(.draw2 = draw_sprite),
};

KN_DEFINE_CALLS(sprite, KN_COMPONENT_SPRITE, sprite)
