// The viewer's help, messages and outline. Its units are points, from the top left of the window.
#include "picture/viewer.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

static const float padding = 6;
static const float wide_font_size = 13;

// The built-in font has only ASCII. These have Japanese too, or at least the European scripts.
static const char *const system_fonts[] = {
    "/usr/share/fonts/truetype/fonts-japanese-gothic.ttf",
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
};

static kn_entity add_child(kn_world *world, kn_entity parent) {
    return kn_entity_create(world, &(kn_entity_def){ .parent = parent });
}

bool add_overlay(kn_world *world, overlay *over) {
    over->root = kn_entity_create(world, &(kn_entity_def){ .hidden = true });
    over->camera = add_child(world, over->root);
    bool is_made =
        kn_hud_add(world, over->root, NULL) == KN_OK && kn_camera2_add(world, over->camera, NULL) == KN_OK;
    for (size_t i = 0; i < KN_COUNT_OF(over->edges) && is_made; i++) {
        over->edges[i] = add_child(world, over->root);
        is_made = kn_graphic_add(world, over->edges[i], NULL) == KN_OK;
    }
    for (int i = 0; i < PANEL_COUNT && is_made; i++) {
        over->panels[i] = add_child(world, over->root);
        kn_graphic_def backing = { .fill = kn_rgba(i == PANEL_ERROR ? 0xA01818FF : 0x000000C0) };
        is_made = kn_graphic_add(world, over->panels[i], &backing) == KN_OK &&
                  kn_text_add(world, add_child(world, over->panels[i]), NULL) == KN_OK;
    }
    return is_made;
}

static kn_asset font_for(kn_world *world, overlay *over, const char *text) {
    while (*text && !(*text & 0x80))
        text++;
    if (!*text) return kn_asset_null;
    for (size_t i = 0; i < KN_COUNT_OF(system_fonts) && !over->has_sought_font && !over->wide_font.bits;
         i++) {
        if (access(system_fonts[i], R_OK) == 0)
            over->wide_font =
                kn_font_load_file(world, system_fonts[i], &(kn_font_load_def){ .size = wide_font_size });
    }
    over->has_sought_font = true;
    return over->wide_font;
}

// The help is at the bottom, an error at the top, and the selection below any error.
void set_panel(kn_world *world, overlay *over, const kn_view *view, panel_name name, const char *text) {
    kn_entity panel = over->panels[name], label = kn_entity_first_child(world, panel);
    kn_entity_set_hidden(world, panel, !text || !text[0]);
    kn_entity_set_size2(world, panel, kn_vec2_zero);
    if (!text || !text[0]) return;

    kn_vec2 window =
        kn_vec2_scale((kn_vec2){ view->area.width, view->area.height }, 1 / pixel_ratio_of(view));
    kn_text_def def = { .text = text, .font = font_for(world, over, text), .line_gap = 2 };
    def.wrap_width = fmaxf(1, window.x - 2 * padding);
    kn_text_set(world, label, &def);
    kn_entity_set_position2(world, label, (kn_vec2){ padding, padding });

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

void set_outline(kn_world *world, const overlay *over, const kn_view *view, const kn_vec3 *corners) {
    static const kn_vec3 unseen[8] = { 0 };
    if (!corners) corners = unseen;
    const kn_entity *edge = over->edges;
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis))
                set_edge(world, *edge++, corners[corner], corners[corner | axis], 1 / pixel_ratio_of(view));
        }
    }
}

// Swaps the overlay for the roots of the scene, draws, and swaps them back.
void draw_overlay(kn_app *app, const overlay *over) {
    kn_world *world = kn_app_world(app);
    kn_entity *swapped = calloc((size_t)kn_entity_child_count(world, kn_entity_null), sizeof *swapped);
    if (!swapped) return;
    size_t count = 0;
    for (kn_entity root = kn_entity_first_child(world, kn_entity_null); root.bits;
         root = kn_entity_next_sibling(world, root)) {
        if (!kn_entity_is_hidden(world, root)) swapped[count++] = root;
        kn_entity_set_hidden(world, root, root.bits != over->root.bits);
    }
    kn_view view = kn_app_view(app);
    view.camera2 = over->camera;
    view.debug = 0;
    view.lag = 0;
    kn_app_draw(app, &view, false);

    kn_entity_set_hidden(world, over->root, true);
    while (count)
        kn_entity_set_hidden(world, swapped[--count], false);
    free(swapped);
}
