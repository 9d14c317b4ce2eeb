// The examples' pictures, a letter to a pixel, so that they need no files.
#ifndef ART_H
#define ART_H

#include <kaname/kaname.h>

#include <string.h>

// clang-format off
static const char *const face_art[] = {
    "  ############################  ",
    " #lllllllllllllllllllllllllllo# ",
    "#lllllllllllllllllllllllllllloo#",
    "#llyyyyyyyyyyyyyyyyyyyyyyyyyyoo#",
    "#llyyyyyyyyyyyyyyyyyyyyyyyyyyoo#",
    "#llyyyyyyyyyyyyyyyyyyyyyyyyyyoo#",
    "#llyyyyyyyyyyyyyyyyyyyyyyyyyyoo#",
    "#llyyyyyyyyyyyyyyyyyyyyyyyyyyoo#",
    "#llyyyyy###yyyyyyyyyyyyyyyyyyoo#",
    "#llyyyy#ww##yyyyyyyyyyyyyyyyyoo#",
    "#llyyyy#ww##yyyyyyyyy###yyyyyoo#",
    "#llyyyy#####yyyyyyyy##yyyyyyyoo#",
    "#llyyyy####wyyyyyyy##yyyyyyyyoo#",
    "#llyyyy#####yyyyyyyy####yyyyyoo#",
    "#llyyyyy###yyyyyyyyyyyyyyyyyyoo#",
    "#llyyyyyyyyyyyyyyyyyyyyyyyyyyoo#",
    "#llyyyyyyyyyyyyyyyyyyyyyyyyyyoo#",
    "#llyypppyyyyyyyyyyyyyyyypppyyoo#",
    "#llypppppy############ypppppyoo#",
    "#llyypppyy#wwwwwwwwww#yypppyyoo#",
    "#llyyyyyyyy##########yyyyyyyyoo#",
    "#llyyyyyyyy###rrrr###yyyyyyyyoo#",
    "#llyyyyyyyyy#rrrrrr#yyyyyyyyyoo#",
    "#llyyyyyyyyyy######yyyyyyyyyyoo#",
    "#llyyyyyyyyyyyyyyyyyyyyyyyyyyoo#",
    "#llyyyyyyyyyyyyyyyyyyyyyyyyyyoo#",
    "#llyyyyyyyyyyyyyyyyyyyyyyyyyyoo#",
    "#llyyyyyyyyyyyyyyyyyyyyyyyyyyoo#",
    "#oooooooooooooooooooooooooooooo#",
    "#oooooooooooooooooooooooooooooo#",
    " #oooooooooooooooooooooooooooo# ",
    "  ############################  ",
    NULL,
};

static const char *const star_art[] = {
    "     #     ",
    "    #c#    ",
    "    #c#    ",
    "####ccc####",
    "#cccwccccc#",
    " #ccccccc# ",
    "  #ccccc#  ",
    "  #ccccc#  ",
    " #cc###cc# ",
    " #c#   #c# ",
    " ##     ## ",
    NULL,
};

static const char *const brick_art[] = {
    "hhhhhhh-hhhhhhh-",
    "hbbbbbb-hbbbbbb-",
    "bbbbbbd-bbbbbbd-",
    "----------------",
    "hhh-hhhhhhh-hhhh",
    "bbb-hbbbbbb-hbbb",
    "bbd-bbbbbbd-bbbb",
    "----------------",
    NULL,
};

static const char *const floor_art[] = {
    "ffffffffffffffff",
    "fggggggggggggggg",
    "fggggggggggggggg",
    "fggggggggggggggg",
    "fggfgggggggggggg",
    "fggggggggggggggg",
    "fggggggggggggggg",
    "fggggggggggggggg",
    "fggggggggggggggg",
    "fggggggggggggggg",
    "fggggggggggggggg",
    "fggggggggggffggg",
    "fggggggggggggggg",
    "fggggggggggggggg",
    "fggggggggggggggg",
    "fggggggggggggggg",
    NULL,
};
// clang-format on

// A picture is at most 32 by 32.
static inline kn_asset make_image(kn_world *world, const char *const *art) {
    static const uint32_t palette[128] = {
        ['#'] = 0x2B1D2EFF, ['y'] = 0xFFC93CFF, ['l'] = 0xFFE28AFF, ['o'] = 0xEB9A2AFF, ['w'] = 0xFFFFFFFF,
        ['p'] = 0xFF8E6EFF, ['r'] = 0xE5484DFF, ['c'] = 0x4FD6E8FF, ['b'] = 0x7C6A9CFF, ['h'] = 0x9A88BCFF,
        ['d'] = 0x665684FF, ['-'] = 0x3E3456FF, ['f'] = 0x1B2030FF, ['g'] = 0x222940FF,
    };
    kn_color pixels[32 * 32];
    kn_image_def def = { .width = (int32_t)strlen(art[0]), .pixels = pixels };
    for (; art[def.height]; def.height++) {
        for (int32_t x = 0; x < def.width; x++)
            pixels[def.height * def.width + x] = kn_rgba(palette[(unsigned char)art[def.height][x]]);
    }
    return kn_image_create(world, &def);
}

#endif
