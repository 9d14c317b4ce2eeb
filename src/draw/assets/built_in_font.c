// The built-in font: ASCII, the letters of most Latin alphabets and a few signs, drawn for this project.
#include "draw/assets/font.h"

#include <string.h>

enum {
    GLYPHS_IN_A_STRIP = 16,
    CELL_WIDTH = KN_PIXEL_FONT_WIDTH + 1,
    CELL_HEIGHT = 9,
    ASCII_CELLS = 96,
    ROWS_ABOVE_BASELINE = 7,
    MARK_HEIGHT = 2,
    HEADROOM = KN_PIXEL_FONT_HEIGHT - CELL_HEIGHT, ///< Above a cell, for a capital's mark and a gap.
    SPACE_WIDTH = 3
};

// A glyph is as wide as its ink. The digits are all alike, so that a score does not wobble.
static const char strips[][CELL_HEIGHT][GLYPHS_IN_A_STRIP * CELL_WIDTH + 1] = {
    { "      #     # #           #   ##  #  ##   #       #   #                                      #  ",
      "      #     # #    # #   #### ##  # #  #  #      #     #    # # #   #                        #  ",
      "      #           ##### # #      #  #  #        #       #    ###    #                       #   ",
      "      #            # #   ###    #    ##         #       #   # # # #####       ####         ##   ",
      "      #           #####   # #  #    # # #       #       #           #                      #    ",
      "                   # #  ####  #  ## #  #         #     #            #    #                #     ",
      "      #                   #   #  ##  ## #         #   #                  #          #     #     ",
      "                                                                        #                       ",
      "                                                                                                " },
    { " ###    #    ###   ###  #  #  #####  ###  #####  ###   ###                                 ###  ",
      "#   # ###   #   # #   # #  #  #     #         # #   # #   #               #         #     #   # ",
      "#   #   #       #     # #  #  ####  ####      # #   # #   # #      #     #    ####   #        # ",
      "# # #   #     ##    ##  #####     # #   #    #   ###  #   #             #             #     ##  ",
      "#   #   #    #        #    #      # #   #   #   #   #  ####              #    ####   #      #   ",
      "#   #   #   #     #   #    #  #   # #   #   #   #   #     #        #      #         #           ",
      " ###  ##### #####  ###     #   ###   ###    #    ###   ###  #      #                        #   ",
      "                                                                  #                             ",
      "                                                                                                " },
    { " ###   ###  ####   ###  ####  ##### #####  ###  #   # ###       # #   # #     #   # #   #  ###  ",
      "#   # #   # #   # #   # #   # #     #     #   # #   #  #        # #   # #     ## ## ##  # #   # ",
      "# ### #   # #   # #     #   # #     #     #     #   #  #        # #  #  #     # # # # # # #   # ",
      "# # # ##### ####  #     #   # ####  ####  #  ## #####  #        # ###   #     #   # #  ## #   # ",
      "# ### #   # #   # #     #   # #     #     #   # #   #  #    #   # #  #  #     #   # #   # #   # ",
      "#     #   # #   # #   # #   # #     #     #   # #   #  #    #   # #   # #     #   # #   # #   # ",
      " #### #   # ####   ###  ####  ##### #      ###  #   # ###    ###  #   # ##### #   # #   #  ###  ",
      "                                                                                                ",
      "                                                                                                " },
    { "####   ###  ####   ###  ##### #   # #   # #   # #   # #   # ##### ###   #     ###     #         ",
      "#   # #   # #   # #   #   #   #   # #   # #   # #   # #   #     # #     #       #    # #        ",
      "#   # #   # #   # #       #   #   # #   # #   #  # #   # #     #  #      #      #   #   #       ",
      "####  #   # ####   ###    #   #   # #   # #   #   #     #     #   #      ##     #               ",
      "#     #   # #   #     #   #   #   #  # #  # # #  # #    #    #    #       #     #               ",
      "#     #  #  #   # #   #   #   #   #  # #  ## ## #   #   #   #     #        #    #               ",
      "#      ## # #   #  ###    #    ###    #   #   # #   #   #   ##### ###      #  ###               ",
      "                                                                                          ##### ",
      "                                                                                                " },
    { "#           #              #         ##         #     #      #    #     #                       ",
      " #          #              #        #           #                 #     #                       ",
      "       ##   ###    ###   ###   ##   ###    ###  ###   #      #    #  #  #     ####  ###    ##   ",
      "         #  #  #  #     #  #  #  #  #     #  #  #  #  #      #    # #   #     # # # #  #  #  #  ",
      "       ###  #  #  #     #  #  ####  #     #  #  #  #  #      #    ##    #     # # # #  #  #  #  ",
      "      #  #  #  #  #     #  #  #     #     #  #  #  #  #      #    # #   #     # # # #  #  #  #  ",
      "       ###  ###    ###   ###   ###  #      ###  #  #  #      #    #  #   #    # # # #  #   ##   ",
      "                                             #               #                                  ",
      "                                           ##               #                                   " },
    { "                         #                                          #   #     #                 ",
      "                         #                                         #    #      #                ",
      "###    ###  # ##   ###  ###   #  #  #   # #   # #   # #  #  ####   #    #      #     #          ",
      "#  #  #  #  ##    #      #    #  #  #   # #   #  # #  #  #     #  #     #       #   # # #       ",
      "#  #  #  #  #      ##    #    #  #   # #  # # #   #   #  #   ##    #    #      #       #        ",
      "#  #  #  #  #        #   #    #  #   # #  # # #  # #  #  #  #      #    #      #                ",
      "###    ###  #     ###     #    ###    #    # #  #   #  ###  ####    #   #     #                 ",
      "#        #                                               #              #                       ",
      "#        #                                             ##                                       " },
    { "             ##    ####        ####        ####        #     #     ###     #   # #  #     #     ",
      "            #  #  # #         # #         #  ##        #     #     #  #   ###   #   ####  #     ",
      "#       #   #  #  # #   ## #  # #    # #  # # #  ####  # #   ##    #  #    #   # #  #   # ###   ",
      "            # #   #####   # # # ### # # # # # # #  ##  ##   ##    ### #  ###   ###  #   # #  #  ",
      "#       #   #  #  # #    #### # #   # ### # # # # # # ##     #     #  # #  #  #  #  ####  #  #  ",
      "#      ##   #  #  # #   # #   # #   # #   ##  # ##  #  #     #     #  # #  #  #  #  #     #  #  ",
      "#     #     # #   # ###  # ##  ####  # ## ####  ####   ####   #    ###   ###   ##   #     ###   ",
      "#     #   #                                                                               #     ",
      "#      ###                                                                                #     " },
    { "        ###   ##  #   #  #                                                                      ",
      "       #     #  #  # #  # #   #   #   #                                   #     #     #     #   ",
      "#     ####   #    #####  #     # #                                       #     ###     #    #   ",
      "#      #    ####    #           #   #####  #  # #  #  #           ##### ##### # # # ##### # # # ",
      "#     ####   #    #####        # #        #  #   #  #                    #      #      #   ###  ",
      "#      #     #      #         #   #   #    #  # #  #                      #     #     #     #   ",
      "#       ### #####   #                                       # # #                               ",
      "                                                                                                ",
      "                                                                                                " },
};

// The characters of the strips that follow ASCII's.
static const uint_least32_t beyond_ascii[] = U"¡¿ßÆæŒœØøŁłĐđðÞþı€£¥°×÷«»·…—←↑→↓";

// Characters that are drawn as others.
static const uint_least32_t aliases[] = U"‘’‚“”„‐‑–−•Ð";
static const uint_least32_t originals[] = U"'',\"\"\"----·Đ";

// Each of `letters` is the base of the same index, with the mark.
typedef struct accent {
    const uint_least32_t *letters, *bases;
    char marks[2][MARK_HEIGHT][CELL_WIDTH]; ///< For a base of even width, and of odd.
    enum {
        ABOVE,
        BELOW
    } side;
} accent;

static const accent accents[] = {
    { U"ÀÈÌÒÙàèìòù", U"AEIOUaeıou", { { " #   ", "  #  " }, { " #   ", "  #  " } }, ABOVE },
    { U"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹź",
      U"AEIOUYaeıouyCcLlNnRrSsZz",
      { { "  #  ", " #   " }, { "   # ", "  #  " } },
      ABOVE },
    { U"ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ",
      U"AEIOUaeıouCcGgHhJjSsWwYy",
      { { " ##  ", "#  # " }, { "  #  ", " # # " } },
      ABOVE },
    { U"ÃÑÕãñõĨĩŨũ", U"ANOanoIıUu", { { " # # ", "# #  " }, { " ## #", "# ## " } }, ABOVE },
    { U"ĀāĒēĪīŌōŪū", U"AaEeIıOoUu", { { "     ", "#### " }, { "     ", " ### " } }, ABOVE },
    { U"ĂăĔĕĞğĬĭŎŏŬŭ", U"AaEeGgIıOoUu", { { "#  # ", "#### " }, { "#   #", " ### " } }, ABOVE },
    { U"ĊċĖėĠġİŻż", U"CcEeGgIZz", { { "     ", " #   " }, { "     ", "  #  " } }, ABOVE },
    { U"ÄËÏÖÜäëïöüÿŸ", U"AEIOUaeıouyY", { { "     ", "#  # " }, { "     ", " # # " } }, ABOVE },
    { U"ÅåŮů", U"AaUu", { { " ##  ", " ##  " }, { " ### ", " # # " } }, ABOVE },
    { U"ŐőŰű", U"OoUu", { { " # # ", " # # " }, { "  # #", " # # " } }, ABOVE },
    { U"ČčĎďĚěĽľŇňŘřŠšŤťŽž", U"CcDdEeLlNnRrSsTtZz", { { "#  # ", " ##  " }, { " # # ", "  #  " } }, ABOVE },
    { U"ÇçĢģĶķĻļŅņŖŗŞşŢţ", U"CcGgKkLlNnRrSsTt", { { "  #  ", " #   " }, { "  #  ", " ##  " } }, BELOW },
    { U"ĄąĘęĮįŲų", U"AaEeIiUu", { { "  #  ", "  ## " }, { "   # ", "   ##" } }, BELOW },
    { U"ȘșȚț", U"SsTt", { { "     ", " #   " }, { "     ", "  #  " } }, BELOW },
};

// -1 if it is not there.
static int index_in(const uint_least32_t *characters, uint32_t code_point) {
    for (int i = 0; characters[i]; i++) {
        if (characters[i] == code_point) return i;
    }
    return -1;
}

// The first of a glyph's rows in its strip; or null.
static const char *find_cell(uint32_t code_point) {
    int index = index_in(aliases, code_point);
    if (index >= 0) code_point = originals[index];
    index = index_in(beyond_ascii, code_point);
    if (index < 0 && (code_point < ' ' || code_point > '~')) return NULL;
    size_t cell = index >= 0 ? ASCII_CELLS + (size_t)index : code_point - ' ';
    return (const char *)&strips[cell / GLYPHS_IN_A_STRIP] + cell % GLYPHS_IN_A_STRIP * CELL_WIDTH;
}

// A glyph as it is drawn, and the extent of its ink.
typedef struct canvas {
    uint8_t *coverage;
    int width, top;
} canvas;

static void stamp(canvas *on, int left, int top, const char *rows, int stride, int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < KN_PIXEL_FONT_WIDTH; x++) {
            if (rows[y * stride + x] != '#') continue;
            on->coverage[(top + y) * KN_PIXEL_FONT_WIDTH + left + x] = 255;
            if (left + x >= on->width) on->width = left + x + 1;
            if (top + y < on->top) on->top = top + y;
        }
    }
}

// The marks for odd widths are centred on the third column, so a narrower base is drawn again further right.
static void add_mark(canvas *on, const accent *it, const char *cell) {
    bool is_odd = on->width != 4;
    int top = it->side == ABOVE ? on->top - 1 - MARK_HEIGHT : HEADROOM + ROWS_ABOVE_BASELINE;
    if (on->width < 4) {
        memset(on->coverage, 0, KN_PIXEL_FONT_BYTES);
        stamp(on, on->width == 1 ? 2 : 1, HEADROOM, cell, sizeof strips[0][0], CELL_HEIGHT);
    }
    stamp(on, 0, top, (const char *)&it->marks[is_odd], CELL_WIDTH, MARK_HEIGHT);
}

static int first_inked_column(const uint8_t *coverage) {
    int first = KN_PIXEL_FONT_WIDTH;
    for (int i = 0; i < KN_PIXEL_FONT_BYTES; i++) {
        if (coverage[i] && i % KN_PIXEL_FONT_WIDTH < first) first = i % KN_PIXEL_FONT_WIDTH;
    }
    return first;
}

bool kn_pixel_font_glyph(uint32_t code_point, kn_glyph *glyph, uint8_t coverage[KN_PIXEL_FONT_BYTES]) {
    const accent *mark = NULL;
    for (size_t i = 0; i < KN_COUNT_OF(accents) && !mark; i++) {
        int index = index_in(accents[i].letters, code_point);
        if (index >= 0) mark = &accents[i], code_point = mark->bases[index];
    }
    const char *cell = find_cell(code_point);
    if (!cell) return false;
    memset(coverage, 0, KN_PIXEL_FONT_BYTES);
    canvas drawn = { coverage, 0, KN_PIXEL_FONT_HEIGHT };
    stamp(&drawn, 0, HEADROOM, cell, sizeof strips[0][0], CELL_HEIGHT);
    if (mark) add_mark(&drawn, mark, cell);

    int left = mark ? first_inked_column(coverage) : 0, top = mark ? 0 : HEADROOM;
    int height = KN_PIXEL_FONT_HEIGHT - top;
    *glyph = (kn_glyph){ .advance = (float)(drawn.width ? drawn.width - left : SPACE_WIDTH) + 1,
                         .place = { (float)-left, (float)(top - HEADROOM - ROWS_ABOVE_BASELINE),
                                    KN_PIXEL_FONT_WIDTH, (float)height },
                         .coverage = drawn.width ? &coverage[(ptrdiff_t)top * KN_PIXEL_FONT_WIDTH] : NULL,
                         .width = KN_PIXEL_FONT_WIDTH,
                         .height = height };
    return true;
}
