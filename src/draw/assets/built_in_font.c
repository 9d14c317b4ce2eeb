// The built-in font: printable ASCII, drawn for this project.
#include "draw/assets/font.h"

enum {
    GLYPHS_IN_A_STRIP = 16,
    CELL_WIDTH = KN_PIXEL_FONT_WIDTH + 1,
    ROWS_ABOVE_BASELINE = 7,
    SPACE_WIDTH = 3
};

// A glyph is as wide as its ink. The digits are all alike, so that a score does not wobble.
static const char strips[][KN_PIXEL_FONT_HEIGHT][GLYPHS_IN_A_STRIP * CELL_WIDTH + 1] = {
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
};

bool kn_pixel_font_glyph(uint32_t code_point, kn_glyph *glyph,
                         uint8_t coverage[KN_PIXEL_FONT_WIDTH * KN_PIXEL_FONT_HEIGHT]) {
    if (code_point < ' ' || code_point > '~') return false;
    uint32_t strip = (code_point - ' ') / GLYPHS_IN_A_STRIP,
             left = code_point % GLYPHS_IN_A_STRIP * CELL_WIDTH;
    uint32_t width = 0;
    for (uint32_t y = 0; y < KN_PIXEL_FONT_HEIGHT; y++) {
        for (uint32_t x = 0; x < KN_PIXEL_FONT_WIDTH; x++) {
            bool is_inked = strips[strip][y][left + x] == '#';
            coverage[y * KN_PIXEL_FONT_WIDTH + x] = is_inked ? 255 : 0;
            if (is_inked && x >= width) width = x + 1;
        }
    }
    *glyph = (kn_glyph){ .advance = (float)(width ? width : SPACE_WIDTH) + 1,
                         .place = { 0, -ROWS_ABOVE_BASELINE, KN_PIXEL_FONT_WIDTH, KN_PIXEL_FONT_HEIGHT },
                         .coverage = width ? coverage : NULL,
                         .width = KN_PIXEL_FONT_WIDTH,
                         .height = KN_PIXEL_FONT_HEIGHT };
    return true;
}
