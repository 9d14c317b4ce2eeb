// Fonts, and the text component. Text is white until the entity is tinted.
#ifndef KN_TEXT_H
#define KN_TEXT_H

#include "look.h"

#define KN_MAX_TEXT_LENGTH 1048575 ///< Bytes in a text; KN_ERROR_LIMIT beyond it.
#define KN_MAX_GLYPH_SIDE 2048     ///< Pixels. A glyph with a larger bitmap advances, but is not drawn.

/// One character of a font, in the units of the font's size. It is drawn from a coverage bitmap, or from a
/// region of an image; a space has neither.
typedef struct kn_glyph {
    float advance; ///< How far the pen moves after the glyph.
    kn_rect place; ///< The glyph's quad, relative to the pen on the baseline; y is down.

    const uint8_t *coverage; ///< The bitmap: one alpha byte a pixel, row by row. The font copies it.
    int32_t width, height;   ///< Of the bitmap, in pixels.

    kn_asset image; ///< In place of a bitmap. The font holds a reference to it.
    kn_rect region; ///< In pixels of the image. Zero means all of it.
} kn_glyph;

/// Fills in a zeroed `glyph` for a code point, or returns false if the font lacks it; such a character is
/// drawn as an empty box. The provider is called at most once for each code point. The first save that embeds
/// the font calls it for all of Unicode, so that the save can draw any character. It may create images, but
/// must not change the world otherwise.
typedef bool kn_glyph_provider(uint32_t code_point, kn_glyph *glyph, void *context);

typedef struct kn_font_def {
    const char *name;
    float size;        ///< The em size, in the units of the other metrics; above 0.
    float ascent;      ///< From the top of a line to its baseline.
    float line_height; ///< From one baseline to the next; above 0.
    bool smooth;       ///< Linear filtering of its bitmaps, and not nearest-pixel.

    /// The source of the glyphs. Null makes a stand-in for a file that was not found: the built-in font under
    /// another name, with the built-in metrics.
    kn_glyph_provider *provide;
    /// Optional: returns the kerning of two code points, which is added to the advance between them.
    float (*kern)(uint32_t left, uint32_t right, void *context);
    /// Optional: called when the font is freed, but not if creating it fails.
    void (*release)(void *context);
    void *context; ///< Passed to the three callbacks.
} kn_font_def;

/// Creates a font, and gives the caller one reference. A null `def` means an unnamed stand-in. Returns null
/// on failure: KN_ERROR_ARGUMENT for bad metrics, or KN_ERROR_EXISTS if the name is taken.
KN_API kn_asset kn_font_create(kn_world *world, const kn_font_def *def);

/// Returns the font's definition, or a zeroed one if the handle is stale or not a font.
KN_API kn_font_def kn_font_get(kn_world *world, kn_asset font);

typedef enum kn_align {
    KN_ALIGN_LEFT = 0,
    KN_ALIGN_CENTER = 1,
    KN_ALIGN_RIGHT = 2
} kn_align;

typedef struct kn_text_def {
    const char *text; ///< UTF-8, copied. Lines end in LF, CRLF or CR.
    kn_asset font;    ///< Null means the built-in pixel font, which has Latin letters at size 10.
    float size;       ///< The em size. 0 means the font's own.
    float wrap_width; ///< Longer lines wrap, between words or Japanese characters. 0 means no wrapping.
    kn_align align;   ///< Of the lines within the box. The entity's anchor places the box.
    float line_gap;   ///< Added to the font's line height.
    kn_rect
        clip; ///< Only what is within this rectangle of the entity's local space is drawn. Zero means all.
} kn_text_def;

/// Adds a text, which holds a reference to its font, and sizes the entity's box to it: the longest line by
/// the height of all lines. A null `def` means an empty text. KN_ERROR_EXISTS if the entity has a text;
/// KN_ERROR_ARGUMENT if the string is not UTF-8, or a number is out of range.
KN_API kn_status kn_text_add(kn_world *world, kn_entity entity, const kn_text_def *def);

/// Replaces the text's definition, and resizes the box. KN_ERROR_MISSING if the entity has no text; otherwise
/// it fails as kn_text_add does.
KN_API kn_status kn_text_set(kn_world *world, kn_entity entity, const kn_text_def *def);

/// Returns the text's definition, or a zeroed one if the entity has none. The string is the world's copy,
/// which is valid until the text is set or removed.
KN_API kn_text_def kn_text_get(kn_world *world, kn_entity entity);

/// Returns whether the entity is alive and has a text.
KN_API bool kn_text_exists(kn_world *world, kn_entity entity);

/// Removes the entity's text; the box keeps its size. KN_ERROR_MISSING if it has none.
KN_API kn_status kn_text_remove(kn_world *world, kn_entity entity);

/// Replaces only the string of a text; null means "". Setting an equal string costs one comparison, so a
/// score can be set every frame. KN_ERROR_MISSING if the entity has no text.
KN_API kn_status kn_text_set_string(kn_world *world, kn_entity entity, const char *words);

/// Sets the string of a text to `label`, such as "Score ", followed by `number`. KN_ERROR_LIMIT if the label
/// is over 100 bytes; KN_ERROR_MISSING if the entity has no text.
KN_API kn_status kn_text_set_number(kn_world *world, kn_entity entity, const char *label, int64_t number);

#endif
