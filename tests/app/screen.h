// What the tests of kaname-app share: an offscreen app, and checks of its pixels.
#ifndef KN_TEST_SCREEN_H
#define KN_TEST_SCREEN_H

#include "test.h"

#include <kaname/app.h>

// Colours here are 0xRRGGBBAA.
#define BLACK 0x000000FFU
#define WHITE 0xFFFFFFFFU
#define RED 0xFF0000FFU
#define GREEN 0x00FF00FFU
#define BLUE 0x0000FFFFU
#define YELLOW 0xFFFF00FFU
#define MAGENTA 0xFF00FFFFU

#define SIDE 64

typedef struct screen {
    test_world counts;
    kn_app *app;
    kn_world *world;
    const kn_color *pixels; ///< From the latest look.
    int width, height;
} screen;

/// Closes any app that it has, and opens an offscreen one; with no size, of SIDE by SIDE.
kn_world *screen_open(screen *s, kn_app_def def);

/// The same, with a black background and no multisampling.
kn_world *screen_open_plain(screen *s);

/// Fails the test if memory leaks, or GL has an error to tell.
void screen_close(screen *s);

int screen_set_up(void **state);
int screen_tear_down(void **state);

/// Defines a test that has `s`, which is not open yet. List it with SCREEN_TEST_ENTRY.
#define SCREEN_TEST(name)                                                                                    \
    static void name##_body(screen *s);                                                                      \
    static void name(void **state) {                                                                         \
        name##_body(*state);                                                                                 \
    }                                                                                                        \
    static void name##_body(screen *s)

#define SCREEN_TEST_ENTRY(name) cmocka_unit_test_setup_teardown(name, screen_set_up, screen_tear_down)

/// Draws, and reads the pixels.
void look(screen *s);
uint32_t pixel_at(const screen *s, int x, int y);
int count_pixels(const screen *s, uint32_t color);
int draw_calls(const screen *s);

/// Every channel of every pixel of the area must be within the tolerance.
#define assert_area(s, x, y, width, height, color, tolerance)                                                \
    check_area(s, (const int[]){ x, y, width, height }, color, tolerance, __FILE__, __LINE__)
#define assert_pixel(s, x, y, color, tolerance) assert_area(s, x, y, 1, 1, color, tolerance)
void check_area(const screen *s, const int area[4], uint32_t color, int tolerance, const char *file,
                int line);

#define assert_mentions(text, part) check_mentions(text, part, __FILE__, __LINE__)
void check_mentions(const char *text, const char *part, const char *file, int line);

/// Sets a pointer to the GL function of that name.
#define FIND_GL(s, pointer, name) find_gl(s, &(pointer), name)
void find_gl(const screen *s, void *pointer, const char *name);

kn_asset make_image(kn_world *world, int width, int height, const uint32_t *colors, bool smooth);

/// Two pixels by two: red and green, over blue and yellow.
kn_asset make_quarters(kn_world *world, bool smooth);

kn_entity add_box(kn_world *world, kn_entity parent, kn_rect box);
kn_entity add_sprite(kn_world *world, kn_entity parent, kn_rect box, kn_sprite_def def);
kn_entity add_panel(kn_world *world, kn_entity parent, kn_rect box, uint32_t color);
kn_entity add_camera2(kn_world *world, float x, float y, kn_camera2_def def);

/// Orthographic, 10 along z, and showing -2 to 2: on a screen of SIDE, 16 pixels to a unit.
kn_entity add_camera3(kn_world *world);
kn_entity add_model(kn_world *world, kn_vec3 position, kn_asset mesh, kn_asset material);

void send_input(screen *s, kn_input input);
void send_key(screen *s, kn_key key, bool is_down);
void run_frame(screen *s, float seconds);

#endif
