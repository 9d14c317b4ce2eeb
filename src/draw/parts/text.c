// The text component. It is laid out when it is set, and keeps the place of each glyph.
#include "base/utf8.h"
#include "draw/parts/drawer.h"
#include "draw/parts/layout.h"
#include "serial/reader.h"
#include "serial/writer.h"

#include <kaname/shape.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_LABEL = 100
};

typedef struct placed_glyph {
    kn_vec2 pen; ///< From the top left of the box.
    uint32_t glyph;
} placed_glyph;

typedef struct text {
    kn_text_def def;
    kn_asset font;        ///< Never null.
    placed_glyph *glyphs; ///< A blob, with the characters after them.
    uint32_t glyph_count;
    float scale;
    kn_vec2 size;
    kn_bounds2 ink; ///< From the top left of the box.
} text;

static kn_status check_text(kn_world *world, const char *call, const kn_text_def *def) {
    size_t length = kn_utf8_valid_length(def->text);
    if (def->text[length]) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the text is not UTF-8 at byte %lu; convert it first",
                       (unsigned long)length);
    }
    if (length <= KN_MAX_TEXT_LENGTH) return KN_OK;
    return kn_fail(world, KN_ERROR_LIMIT, call, "the text is over %d bytes; split it", KN_MAX_TEXT_LENGTH);
}

static kn_bounds2 place_of(const text *it, const kn_font *font, placed_glyph placed, kn_vec2 corner) {
    kn_bounds2 place = font->glyphs.items[placed.glyph].place;
    kn_vec2 pen = kn_add2(corner, placed.pen);
    return (kn_bounds2){ kn_add2(pen, kn_scale2(place.min, it->scale)),
                         kn_add2(pen, kn_scale2(place.max, it->scale)) };
}

static void place_glyphs(const kn_drawing *drawing, const kn_font *font, kn_layout layout, text *it) {
    float line_height = font->def.line_height * it->scale, pitch = kn_max(line_height + it->def.line_gap, 0);
    it->size = (kn_vec2){ layout.width * it->scale, line_height + pitch * (float)(layout.line_count - 1) };
    it->ink = (kn_bounds2){ kn_vec2_zero, it->size };
    for (uint32_t i = 0; i < drawing->letters.count; i++) {
        const kn_letter *letter = &drawing->letters.items[i];
        if (letter->glyph == KN_NO_GLYPH || !font->glyphs.items[letter->glyph].subimage.image.bits) continue;
        float indent = (layout.width - letter->line_width) * (float)it->def.align / 2;
        if (!font->def.smooth) indent = floorf(indent); // A pixel font stays on its own grid.
        kn_vec2 pen = { (indent + letter->x) * it->scale,
                        font->def.ascent * it->scale + pitch * (float)letter->line };
        placed_glyph placed = it->glyphs[it->glyph_count++] = (placed_glyph){ pen, letter->glyph };
        it->ink = kn_merge_bounds2(it->ink, place_of(it, font, placed, kn_vec2_zero));
    }
}

static kn_status lay_out(kn_world *world, const char *call, text *it) {
    kn_font *font = kn_asset_content(world, it->font, KN_ASSET_FONT);
    it->scale = it->def.size > 0 ? it->def.size / font->def.size : 1;
    kn_layout layout;
    bool was_locked = kn_lock_world(world);
    kn_status status = kn_lay_out(world, call, font, it->def.text, it->def.wrap_width / it->scale, &layout);
    kn_unlock_world(world, was_locked);
    if (status != KN_OK) return status;

    uint32_t room = world->drawing->letters.count;
    size_t text_size = strlen(it->def.text) + 1;
    it->glyphs = kn_blob_create(world, room * sizeof(placed_glyph) + text_size);
    if (!it->glyphs) return kn_fail_memory(world, call);
    it->def.text = memcpy(it->glyphs + room, it->def.text, text_size);
    place_glyphs(world->drawing, font, layout, it);
    return kn_finite2(it->size) ? KN_OK : kn_fail_not_finite(world, call, "size of the text");
}

static void count_text(kn_world *world, const void *record, int change) {
    const text *it = record;
    kn_blob_count(world, it->glyphs, change);
    kn_asset_count(world, it->font, change);
}

static bool has_same_layout(const kn_text_def *a, const kn_text_def *b) {
    return a->text == b->text && a->font.bits == b->font.bits && a->size == b->size &&
           a->wrap_width == b->wrap_width && a->align == b->align && a->line_gap == b->line_gap;
}

static kn_status make_text(kn_world *world, const char *call, uint32_t slot, void *record,
                           const void *source) {
    (void)slot;
    text *made = record;
    if (source && has_same_layout(&made->def, source)) {
        kn_rect clip = made->def.clip;
        *made = *(const text *)source;
        made->def.clip = clip;
        count_text(world, made, 1);
        return KN_OK;
    }
    if (!made->def.text) made->def.text = "";
    kn_status status = check_text(world, call, &made->def);
    if (status != KN_OK) return status;
    made->font = kn_font_or_default(world, call, made->def.font);
    if (!made->font.bits) return kn_world_last_status(world);

    kn_asset_use(world, made->font);
    status = lay_out(world, call, made);
    if (status != KN_OK) count_text(world, made, -1);
    return status;
}

static void apply_text(kn_world *world, uint32_t slot, const void *record, bool is_new) {
    (void)is_new;
    kn_put_size2(world, slot, ((const text *)record)->size);
}

// Cuts a glyph's quad, and its region with it, to a rectangle. False if nothing is left.
static bool clip_glyph(kn_patch *patch, kn_rect clip) {
    kn_bounds2 place = patch->place, region = patch->subimage.region,
               kept = { { kn_max(place.min.x, clip.x), kn_max(place.min.y, clip.y) },
                        { kn_min(place.max.x, clip.x + clip.width),
                          kn_min(place.max.y, clip.y + clip.height) } };
    if (!(kept.min.x < kept.max.x && kept.min.y < kept.max.y)) return false;
    kn_vec2 density = { (region.max.x - region.min.x) / (place.max.x - place.min.x),
                        (region.max.y - region.min.y) / (place.max.y - place.min.y) };
    patch->subimage.region =
        (kn_bounds2){ kn_add2(region.min, kn_vec2_mul(kn_sub2(kept.min, place.min), density)),
                      kn_add2(region.max, kn_vec2_mul(kn_sub2(kept.max, place.max), density)) };
    patch->place = kept;
    return true;
}

static void draw_text(kn_draw_builder *builder, const kn_drawable *given, const void *record) {
    const text *it = record;
    kn_vec2 corner = kn_box_of(&given->placement).min;
    if (!kn_draw_may_show(builder, given,
                          (kn_bounds2){ kn_add2(corner, it->ink.min), kn_add2(corner, it->ink.max) }))
        return;
    // A pixel font half a pixel off the grid would lose and double columns, so it is always snapped.
    const kn_font *font = kn_asset_content(builder->world, it->font, KN_ASSET_FONT);
    kn_mapping mapping =
        builder->view_transform.snaps || !font->def.smooth ? kn_snapped_mapping(given) : *given->mapping;
    kn_drawable drawable = { given->placement, &mapping, given->color, given->slot };
    bool is_clipped = !kn_rect_is_zero(it->def.clip);
    for (uint32_t i = 0; i < it->glyph_count; i++) {
        kn_patch patch = { .subimage = font->glyphs.items[it->glyphs[i].glyph].subimage,
                           .place = place_of(it, font, it->glyphs[i], corner) };
        if (!is_clipped || clip_glyph(&patch, it->def.clip)) kn_draw_patch(builder, &drawable, &patch, false);
    }
}

static const char *const align_words[] = { "left", "center", "right", NULL };

static const kn_field text_fields[] = {
    KN_MEMBER(kn_text_def, text, STRING),
    KN_MEMBER(kn_text_def, size, FLOAT, KN_LENGTHS, .flags = KN_FIELD_NONZERO),
    KN_MEMBER(kn_text_def, wrap_width, FLOAT, KN_LENGTHS),
    KN_MEMBER(kn_text_def, align, ENUM, .choices = align_words),
    KN_MEMBER(kn_text_def, line_gap, FLOAT, KN_COORDINATES),
    KN_MEMBER(kn_text_def, clip, VEC4, KN_COORDINATES),
    KN_MEMBER(kn_text_def, font, ASSET, .asset_kind = KN_ASSET_FONT, .flags = KN_FIELD_CUSTOM),
};

// A font that is given by its path is made for the text's size.
static void read_font(kn_reader *reader, const kn_value *object, void *item) {
    kn_text_def *def = item;
    def->font = reader->find_asset(reader, object, "font", KN_ASSET_FONT, def->size);
}

static void write_font(kn_writer *writer, const void *item) {
    kn_write_field(writer, kn_find_field(&kn_text_type.layout.def, "font"), item);
}

static void resolve_text(kn_world *world, uint32_t slot, void *item) {
    const text *it = kn_record_at(world, slot, KN_COMPONENT_TEXT);
    if (it->def.size == 0) ((kn_text_def *)item)->size = kn_font_get(world, it->font).size;
}

const kn_component_type kn_text_type = {
    .layout = { KN_COMPONENT(text, kn_text_def, text_fields), KN_EXTRAS(kn_sharing_extras), .read = read_font,
                .write = write_font },
    .noun = "text",
    .record_size = sizeof(text),
    .make = make_text,
    .resolve = resolve_text,
    .count_references = count_text,
    .apply = apply_text,
    .load_phase = KN_LOAD_BEFORE_POSE,
    .is_shareable = true,
    KN_DRAWN(.draw2 = draw_text),
};

KN_DEFINE_CALLS(text, KN_COMPONENT_TEXT, text)

static kn_status set_words(kn_world *world, const char *call, kn_entity entity, const char *words) {
    kn_status status = kn_require_built_in(world, call, entity, KN_COMPONENT_TEXT);
    kn_text_def def = kn_text_get(world, entity);
    if (status != KN_OK || (words && def.text && strcmp(def.text, words) == 0)) return status;
    def.text = words;
    return kn_set_built_in(world, call, entity, KN_COMPONENT_TEXT, &def);
}

kn_status kn_text_set_string(kn_world *world, kn_entity entity, const char *words) {
    return set_words(world, __func__, entity, words);
}

kn_status kn_text_set_number(kn_world *world, kn_entity entity, const char *label, int64_t number) {
    char words[LONGEST_LABEL + sizeof "-9223372036854775808"];
    if (label && strlen(label) > LONGEST_LABEL)
        return kn_fail(world, KN_ERROR_LIMIT, __func__, "the label is over %d bytes; use kn_text_set_string",
                       LONGEST_LABEL);
    snprintf(words, sizeof words, "%s%" PRId64, label ? label : "", number);
    return set_words(world, __func__, entity, words);
}
