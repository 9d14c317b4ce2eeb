// The parts of `kaname view`.
#ifndef KN_CLI_VIEWER_H
#define KN_CLI_VIEWER_H

#include "picture/cameras.h"

#include <sys/stat.h>

// Watching files

typedef struct watched_file {
    struct watched_file *next;
    struct stat seen; ///< Zeroed if it was not there.
    char path[];
} watched_file;

/// Notes how the file is now. It is a kn_file_hook, whose context is the address of the list.
void watch_file(const char *path, void *list);
bool has_any_changed(const watched_file *list);
void forget_files(watched_file **list);

// Moving the free cameras

typedef struct pointer {
    kn_vec2 offset; ///< In pixels, from where the left button went down.
    float travel;   ///< The longest that has been.
    kn_vec2 motion; ///< Of a drag, in this frame.
    bool has_clicked;
} pointer;

/// Follows the left button for a frame. A press that does not travel is a click, and not a drag.
void track_pointer(kn_app *app, pointer *state);

/// Takes a frame's dragging, wheel and keys, for the 3D camera or the 2D one.
void navigate(kn_app *app, cameras *all, const pointer *state, bool in_3d, float seconds);

// Selecting

/// What is drawn at a pixel; failing that, the collider or box that is shown there; or null.
kn_entity entity_at(kn_world *world, const kn_view *view, kn_vec2 pixel);

/// Writes its name, path and transforms, a line each.
void describe_entity(FILE *out, kn_world *world, kn_entity entity);

/// The corners of a box round the entity, in the order of corner_of and as kn_view_to_screen3 gives them.
void outline_entity(kn_world *world, const kn_view *view, kn_entity entity, kn_vec3 corners[8]);

// What is drawn over the scene

typedef enum panel_name {
    PANEL_HELP,
    PANEL_SELECTION,
    PANEL_ERROR,
    PANEL_COUNT
} panel_name;

/// It has a world of its own, so the scene's cameras, debug shapes, picking and framing never meet it.
typedef struct overlay {
    kn_world *world;
    kn_renderer *renderer;
    kn_entity panels[PANEL_COUNT];
    kn_entity edges[12];
    kn_asset wide_font; ///< For text that is not ASCII.
    bool has_sought_font;
} overlay;

/// `over` starts zeroed, and is to be closed before the app is, even if this fails.
bool open_overlay(overlay *over, kn_app *app);
void close_overlay(overlay *over);

/// Null or empty `text` takes the panel away.
void set_panel(overlay *over, const kn_view *view, panel_name name, const char *text);

/// Null `corners` takes it away.
void set_outline(const overlay *over, const kn_view *view, const kn_vec3 *corners);

void draw_overlay(const overlay *over, const kn_view *view);

#endif
