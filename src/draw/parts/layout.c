#include "draw/parts/layout.h"

#include "base/utf8.h"
#include "draw/state.h"

#include <string.h>

enum {
    NO_BREAK_SPACE = 0xA0,
    ZERO_WIDTH_SPACE = 0x200B,
    IDEOGRAPHIC_SPACE = 0x3000,
    SPACES_IN_A_TAB = 4
};

// So that a text still fits a wrap width that was read from its own box.
#define WRAP_ALLOWANCE 1.0001f

static bool is_within(uint32_t code_point, uint32_t first, uint32_t last) {
    return code_point >= first && code_point <= last;
}

// Controls, the soft hyphen, joiners and marks of direction, variation selectors, and the byte-order mark.
static bool is_unseen(uint32_t c) {
    return c < ' ' || is_within(c, 0x7F, 0x9F) || c == 0xAD || is_within(c, ZERO_WIDTH_SPACE, 0x200F) ||
           is_within(c, 0x202A, 0x202E) || is_within(c, 0x2060, 0x2069) || is_within(c, 0xFE00, 0xFE0F) ||
           is_within(c, 0xE0100, 0xE01EF) || c == 0xFEFF;
}

static bool is_space(uint32_t c) {
    return c == ' ' || c == '\t' || c == ZERO_WIDTH_SPACE || c == IDEOGRAPHIC_SPACE;
}

// Kana, ideographs and full-width forms, which are written with no spaces.
static bool is_wide(uint32_t c) {
    return is_within(c, 0x2E80, 0x9FFF) || is_within(c, 0xF900, 0xFAFF) || is_within(c, 0xFF00, 0xFF9F) ||
           is_within(c, 0x20000, 0x3FFFF);
}

static bool is_combining(uint32_t c) {
    return is_within(c, 0x300, 0x36F) || is_within(c, 0x3099, 0x309A);
}

static bool is_among(uint32_t code_point, const char *characters) {
    uint32_t listed;
    for (size_t length; (length = kn_utf8_decode(characters, &listed)) != 0; characters += length) {
        if (listed == code_point) return true;
    }
    return false;
}

// Japanese typesetting (kinsoku) keeps these from the start of a line, and those below from its end.
static bool cannot_begin_a_line(uint32_t c) {
    return is_combining(c) || is_unseen(c) ||
           is_among(c, u8"!%),.:;?]}’”…‥、。，．・：；？！）］｝〕〉》」』】〙〗〜～ー々ゝゞヽヾ゛゜"
                       u8"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ｡｣､･ｧｨｩｪｫｬｭｮｯｰﾞﾟ");
}

static bool cannot_end_a_line(uint32_t c) {
    return is_among(c, u8"([{‘“（［｛〔〈《「『【〘〖｢");
}

static bool may_break_between(uint32_t before, uint32_t after) {
    if (is_space(after) || before == NO_BREAK_SPACE || after == NO_BREAK_SPACE) return false;
    if (is_space(before)) return true;
    if (before == '-') return !is_within(after, '0', '9') && after != '-' && !cannot_begin_a_line(after);
    return (is_wide(before) || is_wide(after)) && !cannot_end_a_line(before) && !cannot_begin_a_line(after);
}

static kn_status read_letters(kn_world *world, const char *call, kn_font *font, const char *text) {
    kn_drawing *drawing = world->drawing;
    if (!KN_RESERVE(&world->allocator, drawing->letters, strlen(text))) return kn_fail_memory(world, call);
    drawing->letters.count = 0;
    uint32_t code_point;
    for (size_t length; (length = kn_utf8_decode(text, &code_point)) != 0; text += length) {
        if (code_point == '\r' && text[1] == '\n') continue;
        kn_letter letter = { .code_point = code_point == '\r' ? '\n' : code_point, .glyph = KN_NO_GLYPH };
        if (code_point == '\t' || code_point == NO_BREAK_SPACE) code_point = ' ';
        if (!is_unseen(code_point)) {
            kn_status status = kn_font_glyph(world, call, font, code_point, &letter.glyph);
            if (status != KN_OK) return status;
            letter.advance = font->glyphs.items[letter.glyph].advance;
        }
        KN_PUSH(drawing->letters, letter);
    }
    return KN_OK;
}

typedef struct line {
    uint32_t end; ///< Where the next one begins.
    float width;
    bool is_last;
} line;

static float kerning(const kn_font *font, const kn_letter *letter) {
    if (!font->def.kern || letter[-1].glyph == KN_NO_GLYPH || letter->glyph == KN_NO_GLYPH) return 0;
    float amount = font->def.kern(letter[-1].code_point, letter->code_point, font->def.context);
    return fabsf(amount) <= font->def.size ? amount : 0;
}

// Spaces at a break hang beyond the line. A word too long for a line of its own is cut where it must be.
static line fill_line(const kn_font *font, kn_letter *letters, uint32_t begin, uint32_t count,
                      float wrap_width) {
    line at_break = { begin, 0, false };
    float x = 0, inked_width = 0;
    uint32_t i = begin;
    for (; i < count && letters[i].code_point != '\n'; i++) {
        kn_letter *letter = &letters[i];
        uint32_t code_point = letter->code_point;
        if (wrap_width > 0 && inked_width > 0 && may_break_between(letter[-1].code_point, code_point))
            at_break = (line){ i, inked_width, false };

        letter->x = i > begin ? x + kerning(font, letter) : x;
        float tab = (float)SPACES_IN_A_TAB * letter->advance;
        x = code_point == '\t' && tab > 0 ? (floorf(x / tab) + 1) * tab : letter->x + letter->advance;
        if (is_space(code_point) || letter->glyph == KN_NO_GLYPH) continue;
        if (wrap_width > 0 && x > wrap_width * WRAP_ALLOWANCE && inked_width > 0 && !is_combining(code_point))
            return at_break.end > begin ? at_break : (line){ i, inked_width, false };
        inked_width = x;
    }
    if (wrap_width > 0) x = kn_min(x, kn_max(wrap_width, inked_width));
    return (line){ i + (i < count), x, i == count };
}

kn_status kn_lay_out(kn_world *world, const char *call, kn_font *font, const char *text, float wrap_width,
                     kn_layout *layout) {
    *layout = (kn_layout){ 0, 0 };
    kn_status status = read_letters(world, call, font, text);
    kn_letter *letters = world->drawing->letters.items;
    for (line filled = { .is_last = status != KN_OK }; !filled.is_last; layout->line_count++) {
        uint32_t begin = filled.end;
        filled = fill_line(font, letters, begin, world->drawing->letters.count, wrap_width);
        for (uint32_t i = begin; i < filled.end; i++) {
            letters[i].line = layout->line_count;
            letters[i].line_width = filled.width;
        }
        layout->width = kn_max(layout->width, filled.width);
    }
    return status;
}
