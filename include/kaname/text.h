// Fonts, and text that is laid out with them. Text is white until the entity is tinted.
#ifndef KN_TEXT_H
#define KN_TEXT_H

#include "look.h"

#define KN_MAX_TEXT_LENGTH 1048575 ///< In bytes. Past it, a call gives KN_ERROR_LIMIT.
#define KN_MAX_GLYPH_SIDE 2048     ///< Of a coverage. A larger glyph takes its room, but is not drawn.

/// One character of a font, in the units of the font's size. Its picture is a coverage, or a region of an
/// image, or for a space neither.
typedef struct kn_glyph {
    float advance;
    kn_rect place; ///< Where the picture goes, from the pen on the baseline; y is down.

    const uint8_t *coverage; ///< An alpha for each pixel, row by row, which the font copies into its images.
    int32_t width, height;

    kn_asset image;
    kn_rect region;
} kn_glyph;

/// Fills in a zeroed `glyph`, or returns false if the font lacks the character, which is then drawn as an
/// empty box. It is asked once for each. It may make images, but must not change the world otherwise.
typedef bool kn_glyph_provider(uint32_t code_point, kn_glyph *glyph, void *context);

typedef struct kn_font_def {
    const char *name;
    float size;        ///< The em that the other measures are for.
    float ascent;      ///< From the top of a line to its baseline.
    float line_height; ///< From one baseline to the next.
    bool smooth;       ///< As in kn_image_def.

    /// Null gives the built-in font under another name, whatever the measures say: a stand-in for a file that
    /// was not found.
    kn_glyph_provider *provide;
    /// Optional: what to add to the advance between two characters.
    float (*kern)(uint32_t left, uint32_t right, void *context);
    /// Optional: called when the font is freed, but not if making it fails.
    void (*release)(void *context);
    void *context;
} kn_font_def;

/// A null `def` means the defaults. Returns null on failure.
KN_API kn_asset kn_font_create(kn_world *world, const kn_font_def *def);

/// Zeroed if it is stale or not a font.
KN_API kn_font_def kn_font_get(kn_world *world, kn_asset font);

typedef enum kn_align {
    KN_ALIGN_LEFT = 0,
    KN_ALIGN_CENTER = 1,
    KN_ALIGN_RIGHT = 2
} kn_align;

typedef struct kn_text_def {
    const char *text; ///< UTF-8, copied. Lines end in LF, CRLF or CR.
    kn_asset font;    ///< Null is the built-in one: ASCII, in pixels, of size 10.
    float size;       ///< 0 means the font's own.
    float wrap_width; ///< Longer lines break, between words or between Japanese characters. 0 means never.
    kn_align align;   ///< Of the lines within the box. The entity's anchor places the box.
    float line_gap;   ///< Added to the font's line height.
} kn_text_def;

/// Adding and setting give the entity the size of the text: its longest line, by all its lines. The other
/// calls, and the statuses, are as for kn_hud_add.
KN_API kn_status kn_text_add(kn_world *world, kn_entity entity, const kn_text_def *def);
KN_API kn_status kn_text_set(kn_world *world, kn_entity entity, const kn_text_def *def);

/// Its text is the world's copy, which lasts until it is set or removed.
KN_API kn_text_def kn_text_get(kn_world *world, kn_entity entity);
KN_API bool kn_text_exists(kn_world *world, kn_entity entity);
KN_API kn_status kn_text_remove(kn_world *world, kn_entity entity);

/// Sets the words alone. The same ones again cost only their comparison, so a score can be set every frame.
/// Null is "". KN_ERROR_MISSING if the entity has no text.
KN_API kn_status kn_text_set_string(kn_world *world, kn_entity entity, const char *words);

/// The same with a label of up to 100 bytes, such as "Score ", and then a number. KN_ERROR_LIMIT for a longer
/// one.
KN_API kn_status kn_text_set_number(kn_world *world, kn_entity entity, const char *label, int64_t number);

#endif
