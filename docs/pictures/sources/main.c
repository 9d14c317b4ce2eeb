// Draws the manual's pictures into the current folder.
#include "sheet.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct page {
    const char *file;
    int32_t height;
    picture *draw;
    kn_app_hook *show; ///< For one that needs several views.
} page;

static const page pages[] = {
    { "box.png", 290, draw_box, NULL },
    { "stages.png", 476, draw_stages, NULL },
    { "anchor_and_pivot.png", 236, draw_anchor_and_pivot, NULL },
    { "carried.png", 292, draw_carried, NULL },
    { "keep_pose.png", 262, draw_keep_pose, NULL },
    { "resize.png", 230, draw_resize, NULL },
    { "shapes.png", 400, draw_shapes, NULL },
    { "hitbox.png", 290, draw_hitbox, NULL },
    { "grid.png", 200, draw_grid, NULL },
    { "sweep.png", 300, draw_sweep, NULL },
    { "events.png", 194, draw_events, NULL },
    { "queries.png", 270, draw_queries, NULL },
    { "contacts.png", 250, draw_contacts, NULL },
    { "mover.png", 290, draw_mover, NULL },
    { "easings.png", 400, draw_easings, NULL },
    { "sprites.png", 220, draw_sprites, NULL },
    { "fits.png", 260, draw_fits, show_fits },
};

static void give_up(kn_status status, const char *message, void *context) {
    (void)status;
    fprintf(stderr, "%s: %s\n", ((const page *)context)->file, message);
    exit(1);
}

int main(void) {
    for (int i = 0; i < COUNT(pages); i++) {
        page it = pages[i];
        kn_app *app = kn_app_create(&(kn_app_def){ .width = SHEET_WIDTH,
                                                   .height = it.height,
                                                   .background = paper,
                                                   .offscreen = true,
                                                   .world = { .on_error = give_up, .error_context = &it },
                                                   .on_draw = it.show,
                                                   .pixel_ratio = 2 }); // Doubles the outlines of colliders.
        kn_world *world = kn_app_world(app);
        kn_entity sheet =
            kn_entity_create(world, &(kn_entity_def){ .size = { SHEET_WIDTH, (float)it.height } });
        kn_camera2_add(world, sheet,
                       &(kn_camera2_def){ .size = { SHEET_WIDTH, (float)it.height }, .snap = true });
        it.draw(world);
        kn_app_save_png(app, it.file);
        kn_app_destroy(app);
    }
}
