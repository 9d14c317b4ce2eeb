// Kerning from HarfBuzz. Text is laid out a character to a glyph, so HarfBuzz is given only the tables that
// position, and glyphs as private-use characters, which it neither composes, reorders nor hides.
#include "media/face.h"

#include <harfbuzz/hb-ot.h>

#include <stdlib.h>

enum {
    FIRST_PRIVATE_CHARACTER = 0xF0000
};

struct kn_kerner {
    hb_face_t *face;
    hb_font_t *font;
    hb_buffer_t *buffer;
    hb_shape_plan_t *plans[KN_SCRIPT_COUNT]; ///< Made when first needed.
};

#define OFF(a, b, c, d)                                                                                      \
    { HB_TAG(a, b, c, d), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END }

// HarfBuzz's default features, but for "kern".
static const hb_feature_t features[] = {
    OFF('a', 'b', 'v', 'm'), OFF('b', 'l', 'w', 'm'), OFF('c', 'a', 'l', 't'), OFF('c', 'c', 'm', 'p'),
    OFF('c', 'l', 'i', 'g'), OFF('c', 'u', 'r', 's'), OFF('d', 'i', 's', 't'), OFF('l', 'i', 'g', 'a'),
    OFF('l', 'o', 'c', 'l'), OFF('m', 'a', 'r', 'k'), OFF('m', 'k', 'm', 'k'), OFF('r', 'c', 'l', 't'),
    OFF('r', 'l', 'i', 'g'),
};

static hb_blob_t *give_table(hb_face_t *face, hb_tag_t tag, void *font) {
    (void)face;
    char name[5] = "";
    hb_tag_to_string(tag, name);
    if (!strstr("GDEF GPOS head kern maxp", name)) return NULL;
    kn_span table = kn_sfnt_table(font, name);
    return hb_blob_create((const char *)table.bytes, (unsigned)table.size, HB_MEMORY_MODE_READONLY, NULL,
                          NULL);
}

static hb_bool_t give_glyph(hb_font_t *font, void *data, hb_codepoint_t character, hb_codepoint_t *glyph,
                            void *user) {
    (void)font, (void)data, (void)user;
    *glyph = character - FIRST_PRIVATE_CHARACTER;
    return character >= FIRST_PRIVATE_CHARACTER;
}

// With no advances, the positions are the kerning alone.
static hb_position_t give_advance(hb_font_t *font, void *data, hb_codepoint_t glyph, void *user) {
    (void)font, (void)data, (void)glyph, (void)user;
    return 0;
}

kn_kerner *kn_kerner_open(const kn_sfnt *font) {
    kn_kerner *it = calloc(1, sizeof *it);
    if (!it) return NULL;
    it->face = hb_face_create_for_tables(give_table, (void *)font, NULL);
    it->font = hb_font_create(it->face);
    it->buffer = hb_buffer_create();
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(functions, give_glyph, NULL, NULL);
    hb_font_funcs_set_glyph_h_advance_func(functions, give_advance, NULL, NULL);
    hb_font_set_funcs(it->font, functions, NULL, NULL);
    // Out of memory, HarfBuzz gives its empty objects.
    bool is_made = it->face != hb_face_get_empty() && it->font != hb_font_get_empty() &&
                   functions != hb_font_funcs_get_empty() && hb_buffer_pre_allocate(it->buffer, 2);
    hb_font_funcs_destroy(functions);
    if (is_made) return it;
    kn_kerner_close(it);
    return NULL;
}

void kn_kerner_close(kn_kerner *kerner) {
    if (!kerner) return;
    for (int i = 0; i < KN_SCRIPT_COUNT; i++)
        hb_shape_plan_destroy(kerner->plans[i]);
    hb_buffer_destroy(kerner->buffer);
    hb_font_destroy(kerner->font);
    hb_face_destroy(kerner->face);
    free(kerner);
}

static bool is_mark(const kn_kerner *kerner, uint32_t glyph) {
    return hb_ot_layout_get_glyph_class(kerner->face, glyph) == HB_OT_LAYOUT_GLYPH_CLASS_MARK;
}

int kn_kerner_adjust(kn_kerner *kerner, kn_script script, uint32_t left, uint32_t right) {
    static const char *const shapers[] = { "ot", NULL };
    if (is_mark(kerner, left) || is_mark(kerner, right)) return 0;
    hb_segment_properties_t properties = { .direction = HB_DIRECTION_LTR,
                                           .script = hb_ot_tag_to_script(
                                               hb_tag_from_string(kn_script_tag(script), 4)) };
    hb_shape_plan_t **plan = &kerner->plans[script];
    if (!*plan)
        *plan = hb_shape_plan_create(kerner->face, &properties, features, KN_COUNT_OF(features), shapers);

    const uint32_t pair[] = { FIRST_PRIVATE_CHARACTER + left, FIRST_PRIVATE_CHARACTER + right };
    hb_buffer_clear_contents(kerner->buffer);
    hb_buffer_add_codepoints(kerner->buffer, pair, 2, 0, 2);
    hb_buffer_set_segment_properties(kerner->buffer, &properties);
    if (!hb_shape_plan_execute(*plan, kerner->font, kerner->buffer, features, KN_COUNT_OF(features)))
        return 0;
    const hb_glyph_position_t *placed = hb_buffer_get_glyph_positions(kerner->buffer, NULL);
    return placed[0].x_advance + placed[1].x_offset - placed[0].x_offset;
}
