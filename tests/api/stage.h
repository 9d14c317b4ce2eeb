// A small world with one of everything, in which every call of the core has something to work on.
#ifndef KN_TEST_STAGE_H
#define KN_TEST_STAGE_H

#include <kaname/kaname.h>

#define STAGE_SIDE 8 ///< Of its image.

typedef struct gauge {
    float level;
    kn_vec3 aim;
    kn_entity target;
    kn_color color;
    char label[8];
} gauge;

typedef struct stage {
    kn_world *world;
    kn_entity level;   ///< The parent of the rest.
    kn_entity subject; ///< It has a 2D collider, a mover, a child and nearly every other component.
    kn_entity other;   ///< It overlaps the subject.
    kn_entity subject3, other3;
    kn_entity bare;   ///< It has no component.
    kn_entity odd;    ///< It is hidden, paused and a collision layer.
    kn_entity statue; ///< It has a model and no size.
    kn_entity ground; ///< It has a grid of tiles.
    kn_entity camera; ///< Of both kinds.
    kn_asset image, font, mesh, material, tile_set, clip;
    kn_component gauge, mark;
    kn_event_type event;
    kn_listener listener;
    kn_tween tween;
    kn_snapshot snapshot;
    kn_saved_scene saved;

    struct {
        kn_entity entity;
        kn_asset asset;
        kn_listener listener;
        kn_tween tween;
        kn_snapshot snapshot;
    } stale;

    /// Optional: called by the stage's handler, and with a null event by its release hook.
    void (*on_event)(const kn_event *event);
} stage;

/// Fills an empty world. Its latest step has an enter, a hit, an exit and a bump. The same handles come each
/// time.
void stage_fill(stage *s, kn_world *world);

/// Leaves the world to its maker.
void stage_release(stage *s);

// Callbacks whose context is the stage.
void stage_handle(kn_world *world, const kn_event *event, void *context);
void stage_ignore_warning(const char *message, void *context);
void stage_release_item(void *item, kn_entity owner, void *context);
void stage_copy_item(void *item, kn_entity owner, void *context);
bool stage_provide(uint32_t code_point, kn_glyph *glyph, void *context);

#endif
