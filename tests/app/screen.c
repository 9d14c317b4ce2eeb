#include "screen.h"

#include <stdlib.h>
#include <string.h>

kn_world *screen_open(screen *s, kn_app_def def) {
    screen_close(s);
    def.offscreen = true;
    def.world = test_world_def(&s->counts);
    if (!def.width) def.width = def.height = SIDE;
    s->app = kn_app_create(&def);
    assert_non_null(s->app);
    return s->world = kn_app_world(s->app);
}

kn_world *screen_open_plain(screen *s) {
    return screen_open(s, (kn_app_def){ .background = kn_color_black, .jagged = true });
}

void screen_close(screen *s) {
    uint32_t (*get_error)(void) = NULL;
    if (s->app) FIND_GL(s, get_error, "glGetError");
    uint32_t error = get_error ? get_error() : 0;
    kn_app_destroy(s->app);
    long live_bytes = s->counts.live_bytes;
    *s = (screen){ 0 };
    assert_int_equal(error, 0);
    assert_int_equal(live_bytes, 0);
}

int screen_set_up(void **state) {
    *state = test_calloc(1, sizeof(screen));
    return 0;
}

int screen_tear_down(void **state) {
    screen_close(*state);
    test_free(*state);
    return 0;
}

void look(screen *s) {
    s->pixels = kn_app_read_pixels(s->app);
    if (!s->pixels) fail_msg("%s", kn_world_last_error(s->world));
    kn_rect area = kn_app_view(s->app).area;
    s->width = (int)area.width;
    s->height = (int)area.height;
}

uint32_t pixel_at(const screen *s, int x, int y) {
    assert_true(x >= 0 && x < s->width && y >= 0 && y < s->height);
    kn_color c = s->pixels[y * s->width + x];
    return (uint32_t)c.r << 24 | (uint32_t)c.g << 16 | (uint32_t)c.b << 8 | c.a;
}

int count_pixels(const screen *s, uint32_t color) {
    int count = 0;
    for (int i = 0; i < s->width * s->height; i++)
        count += pixel_at(s, i % s->width, i / s->width) == color;
    return count;
}

int draw_calls(const screen *s) {
    return kn_renderer_draw_calls(kn_app_renderer(s->app));
}

void check_area(const screen *s, const int area[4], uint32_t color, int tolerance, const char *file,
                int line) {
    assert_true(area[2] > 0 && area[3] > 0);
    for (int i = 0; i < area[2] * area[3]; i++) {
        int x = area[0] + i % area[2], y = area[1] + i / area[2];
        uint32_t got = pixel_at(s, x, y);
        for (int shift = 0; shift < 32; shift += 8) {
            if (abs((int)(got >> shift & 255) - (int)(color >> shift & 255)) <= tolerance) continue;
            print_error("the pixel at (%d, %d) is %08X, not %08X\n", x, y, got, color);
            _fail(file, line);
        }
    }
}

void check_mentions(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part)) return;
    print_error("\"%s\" does not mention \"%s\"\n", text, part);
    _fail(file, line);
}

void find_gl(const screen *s, void *pointer, const char *name) {
    void *function = kn_app_find_gl_function(s->app, name);
    assert_non_null(function);
    memcpy(pointer, &function, sizeof function);
}

kn_asset make_image(kn_world *world, int width, int height, const uint32_t *colors, bool smooth) {
    kn_color *pixels = test_malloc((size_t)width * (size_t)height * sizeof *pixels);
    for (int i = 0; i < width * height; i++)
        pixels[i] = kn_rgba(colors[i]);
    kn_image_def def = { .width = width, .height = height, .pixels = pixels, .smooth = smooth };
    kn_asset image = kn_image_create(world, &def);
    test_free(pixels);
    assert_true(image.bits);
    return image;
}

kn_asset make_quarters(kn_world *world, bool smooth) {
    return make_image(world, 2, 2, (const uint32_t[]){ RED, GREEN, BLUE, YELLOW }, smooth);
}

kn_entity add_box(kn_world *world, kn_entity parent, kn_rect box) {
    kn_entity_def def = { .parent = parent, .position = { box.x, box.y }, .size = { box.width, box.height } };
    return kn_entity_create(world, &def);
}

kn_entity add_sprite(kn_world *world, kn_entity parent, kn_rect box, kn_sprite_def def) {
    kn_entity entity = add_box(world, parent, box);
    assert_ok(kn_sprite_add(world, entity, &def));
    return entity;
}

kn_entity add_panel(kn_world *world, kn_entity parent, kn_rect box, uint32_t color) {
    kn_entity entity = add_box(world, parent, box);
    assert_ok(kn_graphic_add(world, entity, &(kn_graphic_def){ .fill = kn_rgba(color) }));
    return entity;
}

kn_entity add_camera2(kn_world *world, float x, float y, kn_camera2_def def) {
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .position = { x, y } });
    assert_ok(kn_camera2_add(world, entity, &def));
    return entity;
}

kn_entity add_camera3(kn_world *world) {
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .position = { 0, 0, 10 } });
    assert_ok(kn_camera3_add(world, entity, &(kn_camera3_def){ .height = 4 }));
    return entity;
}

kn_entity add_model(kn_world *world, kn_vec3 position, kn_asset mesh, kn_asset material) {
    kn_entity entity =
        kn_entity_create(world, &(kn_entity_def){ .position = { position.x, position.y, position.z } });
    assert_ok(kn_model_add(world, entity, &(kn_model_def){ .mesh = mesh, .material = material }));
    return entity;
}

void send_input(screen *s, kn_input input) {
    assert_ok(kn_app_send(s->app, &input));
}

void send_key(screen *s, kn_key key, bool is_down) {
    send_input(s, (kn_input){ .kind = KN_INPUT_KEY, .key = key, .is_down = is_down });
}

void run_frame(screen *s, float seconds) {
    assert_true(kn_app_frame(s->app, seconds));
}
