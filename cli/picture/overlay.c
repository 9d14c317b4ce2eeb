// The viewer's help, messages and outline. Its units are points, from the top left of the window.
#include "picture/viewer.h"

#include <math.h>
#include <unistd.h>

static const float padding = 6;
static const float font_size = 13;

// The built-in font, which is the last resort, has only Latin letters. These have Japanese too, or at least
// the European scripts.
static const char *const system_fonts[] = {
    "/usr/share/fonts/truetype/fonts-japanese-gothic.ttf",
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
};

static void *find_function(const char *name, void *app) {
    return kn_app_find_gl_function(app, name);
}

bool open_overlay(overlay *over, kn_app *app) {
    kn_world *world = over->world = kn_world_create(NULL);
    over->renderer =
        kn_renderer_create(world, &(kn_renderer_def){ .find_function = find_function, .context = app });
    bool is_made = over->renderer != NULL;
    for (size_t i = 0; i < KN_COUNT_OF(system_fonts) && !over->font.bits; i++) {
        if (access(system_fonts[i], R_OK) == 0)
            over->font = kn_font_load_file(world, system_fonts[i], &(kn_font_load_def){ .size = font_size });
    }
    for (size_t i = 0; i < KN_COUNT_OF(over->edges) && is_made; i++) {
        over->edges[i] = kn_entity_create(world, NULL);
        is_made = kn_graphic_add(world, over->edges[i], NULL) == KN_OK;
    }
    for (int i = 0; i < PANEL_COUNT && is_made; i++) {
        over->panels[i] = kn_entity_create(world, NULL);
        kn_entity label = kn_entity_create(
            world, &(kn_entity_def){ .parent = over->panels[i], .position = { padding, padding } });
        kn_graphic_def backing = { .fill = kn_rgba(i == PANEL_ERROR ? 0xA01818FF : 0x000000C0) };
        is_made = kn_graphic_add(world, over->panels[i], &backing) == KN_OK &&
                  kn_text_add(world, label, NULL) == KN_OK;
    }
    return is_made;
}

void close_overlay(overlay *over) {
    kn_renderer_destroy(over->renderer);
    kn_world_destroy(over->world);
}

// The help is at the bottom, an error at the top, and the selection below any error.
void set_panel(overlay *over, const kn_view *view, panel_name name, const char *text) {
    kn_world *world = over->world;
    kn_entity panel = over->panels[name], label = kn_entity_first_child(world, panel);
    kn_entity_set_hidden(world, panel, !text || !text[0]);
    kn_entity_set_size2(world, panel, kn_vec2_zero);
    if (!text || !text[0]) return;

    kn_vec2 window = size_in_points(view);
    kn_text_def def = { .text = text, .font = over->font, .line_gap = 2 };
    def.wrap_width = fmaxf(1, window.x - 2 * padding);
    kn_text_set(world, label, &def);

    kn_vec2 size = kn_vec2_add(kn_entity_size2(world, label), (kn_vec2){ 2 * padding, 2 * padding });
    kn_entity_set_size2(world, panel,
                        (kn_vec2){ name == PANEL_SELECTION ? size.x : window.x, ceilf(size.y) });
    float top = name == PANEL_SELECTION ? kn_entity_size2(world, over->panels[PANEL_ERROR]).y : 0;
    kn_entity_set_position2(world, panel,
                            (kn_vec2){ 0, name == PANEL_HELP ? window.y - ceilf(size.y) : top });
}

static bool is_in_sight(kn_vec3 corner) {
    return corner.z > 0 && fabsf(corner.x) + fabsf(corner.y) < 1e7f;
}

static void set_edge(kn_world *world, kn_entity edge, kn_vec3 from, kn_vec3 to, float to_points) {
    kn_vec2 ends[] = { { from.x * to_points, from.y * to_points }, { to.x * to_points, to.y * to_points } };
    bool is_drawn = is_in_sight(from) && is_in_sight(to) && kn_vec2_distance(ends[0], ends[1]) > 0.5f;
    kn_entity_set_hidden(world, edge, !is_drawn);
    if (!is_drawn) return;
    kn_graphic_set(world, edge,
                   &(kn_graphic_def){ .shape = KN_SHAPE_POLYLINE,
                                      .points2 = ends,
                                      .point_count = 2,
                                      .stroke = kn_rgb(0x00E0FF),
                                      .stroke_width = 2 });
}

void set_outline(const overlay *over, const kn_view *view, const kn_vec3 *corners) {
    static const kn_vec3 unseen[8] = { 0 };
    if (!corners) corners = unseen;
    const kn_entity *edge = over->edges;
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis))
                set_edge(over->world, *edge++, corners[corner], corners[corner | axis],
                         1 / view->pixel_ratio);
        }
    }
}

void draw_overlay(const overlay *over, const kn_view *view) {
    kn_view plain = { .area = view->area, .pixel_ratio = view->pixel_ratio, .clamps_uvs = true };
    kn_draw_list list;
    if (kn_world_draw(over->world, &plain, &list) == KN_OK)
        kn_renderer_draw(over->renderer, &list, (int32_t)view->area.height);
}
