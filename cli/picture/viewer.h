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

/// In pixels.
typedef struct pointer {
    kn_vec2 position;
    kn_key button;    ///< The one that is held, if any.
    kn_vec2 grip;     ///< Where it went down, or how far its drag has been counted.
    bool is_dragging; ///< Until it has gone a little way, it may yet be a click.

    // Since the frame before
    kn_vec2 drag, slide; ///< With the left button, and with another.
    kn_vec2 click;
    bool has_clicked;
} pointer;

/// Goes by events, since a slow frame may hold the whole of a drag.
void track_pointer(pointer *state, const kn_input *input, float pixel_ratio);

/// Takes a frame's dragging, wheel and keys, for the 3D camera or the 2D one.
void navigate(kn_app *app, cameras *all, const pointer *state, bool in_3d, float seconds);

// Selecting

/// What is drawn at a pixel; failing that, the collider or box that is shown there; or null.
kn_entity entity_at(kn_world *world, const kn_view *view, kn_vec2 pixel);

/// Writes its name, path, transforms and components, a line each.
void describe_entity(FILE *out, kn_world *world, kn_entity entity);

/// Begins a new line for each component, and writes the fields that do not have their defaults.
void print_components(FILE *out, kn_world *world, kn_entity entity);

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
    kn_asset font;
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
