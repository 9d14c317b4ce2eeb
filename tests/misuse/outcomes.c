#include "outcomes.h"

#include <string.h>

// Beside its faults, an exception may ask what the example has there.
enum {
    IF_UNUSED = ANY_FAULT + 1, ///< Zero.
    IF_TWO = IF_UNUSED * 2     ///< As a capsule's count of points is.
};

typedef struct exception {
    const char *functions, *paths;
    int faults, outcome;
} exception;

// Without these, a call that can fail gives KN_ERROR_STALE for a bad handle, KN_ERROR_LIMIT for what is too
// large and KN_ERROR_ARGUMENT for the rest, and any other call ignores them. The first that fits counts.
static const exception exceptions[] = {
    // Only the caller knows these.
    { "*", "context *.context *.error_context *.on_error *.on_warning", NIL, UNKNOWABLE },
    { "kn_app_mix kn_entities_explain", "frames size", ENORMOUS, UNKNOWABLE },
    { "kn_renderer_draw kn_component_next kn_pair_next", "list.* iter.*", ANY_FAULT, UNKNOWABLE },
    { "kn_app_create", "def", NIL, UNKNOWABLE }, // It would open a window.

    // These have no default.
    { "kn_clip_create kn_component_register kn_image_create kn_mesh_create kn_renderer_create kn_tween_start "
      "kn_tile_map_* kn_world_listen",
      "def def.tile_set", NIL, KN_ERROR_ARGUMENT },
    { "kn_event_contact?", "event", NIL, KN_ERROR_ARGUMENT },
    { "kn_component_register", "def.name", NIL, KN_ERROR_ARGUMENT },
    { "kn_event_register", "name", NIL, KN_ERROR_ARGUMENT },

    // Null is the default, or stands for the world.
    { "*",
      "def filter hit initial payload parent sibling root class_name def.name def.label def.title def.text "
      "def.parent def.root def.target def.image def.font def.mesh def.material def.pixels def.normals "
      "def.uvs def.second_uvs def.emission_texture.image def.grid.tiles def.copy def.release def.provide "
      "def.frames.image def.frames.name "
      "def.parts.material def.tiles.image view.camera? lighting.source attributes.text event *.event",
      NIL, ACCEPTED },
    { "kn_world_listen", "def.tag def.component", NIL, ACCEPTED },
    { "kn_tile_set_create", "def.data.class_name", NIL, ACCEPTED },
    { "kn_component_register", "def.fields.min", BELOW_ALL, ACCEPTED },
    { "kn_component_register", "def.fields.max", ABOVE_ALL, ACCEPTED },
    { "kn_mesh_create kn_tile_map_*", "def.triangles def.tiles", NIL, ACCEPTED },
    { "kn_entity_set_name kn_text_set_* kn_tween_on kn_music_play", "name words label handler sound", NIL,
      ACCEPTED },
    { "kn_entity_walk kn_entity_find_* kn_asset_next kn_component_next_type kn_entity_next_component",
      "current from", NIL, ACCEPTED },
    { "kn_view_matrix2 kn_entity_to_local? kn_entity_map_point?", "entity from to", NIL, ACCEPTED },
    { "kn_png_save_file kn_renderer_lighting", "world renderer", NIL, ACCEPTED },

    // Outputs that may be left out, and room that is not needed.
    { "kn_query_* kn_cast_* kn_collider_partners", "found hits partners capacity", ANY_FAULT, ACCEPTED },
    { "kn_entity_drawn_bounds? kn_entity_attributes kn_entities_explain kn_app_touches",
      "bounds count text touches", NIL, ACCEPTED },
    { "kn_tile_map_cell_at kn_tile_map_attributes", "column row count", NIL, ACCEPTED },

    // References that need not be alive.
    { "*", "owner *.owner attributes.entity def.targets kept", NO_HANDLE | STALE, ACCEPTED },
    { "kn_asset_next", "current", STALE, ACCEPTED },
    { "kn_asset_*", "asset current", WRONG_KIND, ACCEPTED },

    // Any value has a meaning.
    { "*",
      "hex number debug view.debug z_index attributes.whole input.touch def.title def.confine_to "
      "def.tiled_project",
      ANY_FAULT, ACCEPTED },
    { "kn_emitter_* kn_clip_create kn_tween_start", "count def.burst def.tracks.target def.repeats", ENORMOUS,
      ACCEPTED },
    { "kn_entity_to_world?", "local.?", NOT_FINITE, ACCEPTED },
    { "kn_collider_*", "def.tile_rules.tile", ENORMOUS, ACCEPTED },
    { "kn_query_nearest?", "max_distance", ABOVE_ALL, ACCEPTED },
    { "kn_knb_* kn_scene_*", "name", ANY_FAULT, ACCEPTED },
    { "kn_asset_set_source", "path", ANY_FAULT, ACCEPTED },
    { "kn_random_*", "low high probability", ANY_FAULT, ACCEPTED },
    { "kn_tile_map_cell_center", "column row", ANY_FAULT, ACCEPTED },
    { "kn_field_element_size", "field.*", ANY_FAULT, UNKNOWABLE },
    { "kn_ease kn_volume_to_db kn_pitch_to_semitones kn_uv_mapping_matrix", "*", ANY_FAULT, ACCEPTED },
    { "kn_sound_play* kn_music_play", "def.volume_db def.semitones", BELOW_ALL, ACCEPTED },

    // Fields that the kind does not use.
    { "kn_tile_set_create", "def.data.attributes.whole def.data.attributes.text def.data.attributes.entity",
      ANY_FAULT, ACCEPTED },
    { "kn_entity_set_attributes", "attributes.number attributes.text", ANY_FAULT | IF_UNUSED, ACCEPTED },
    { "kn_tween_start kn_entity_tween", "*.component *.field *.point_count", ANY_FAULT | IF_UNUSED,
      KN_ERROR_ARGUMENT },
    { "kn_app_send", "input.[!k]* input.key", ANY_FAULT | IF_UNUSED, ACCEPTED },
    { "kn_event_contact?", "event.[dir]* event.type event.other_id", ANY_FAULT, ACCEPTED },
    { "kn_model_add_collider", "def.shape def.point_count", ANY_FAULT, ACCEPTED },

    // Nothing to do.
    { "kn_world_destroy kn_app_destroy kn_asset_release", "app asset", NIL, IGNORED },
    { "kn_world_destroy", "world", NIL, IGNORED },
    { "kn_query_entity kn_entity_drawn_bounds?", "entity root", NIL | STALE, IGNORED },
    { "kn_tween_cancel kn_voice_*", "tween voice", NIL | STALE, IGNORED },
    { "kn_entity_remove_tag", "tag", ANY_FAULT, IGNORED },
    { "kn_sound_play", "sound", NIL, IGNORED },

    // An index, or a count of what cannot be there, is out of range rather than past a limit.
    { "*",
      "column row tile *.tiles *grid_tile *.triangles *.tile pointer.id input.gamepad type_count "
      "def.field_count "
      "def.fields.* def.parts.* def.margin def.spacing def.tile_size screen_height",
      ENORMOUS, KN_ERROR_ARGUMENT },
    { "*",
      "*point_count *triangle_count *shape_count def.tile_rule_count def.tile_count def.animation_count "
      "def.data_count",
      ENORMOUS | IF_UNUSED, KN_ERROR_ARGUMENT },
    { "kn_collider_* kn_query_* kn_cast_*", "*point_count", ENORMOUS | IF_TWO, KN_ERROR_ARGUMENT },

    // Another cause is found first, or is more exact.
    { "kn_tile_set_create", "def.image", STALE | IF_UNUSED, KN_ERROR_ARGUMENT },
    { "kn_material_create", "*.uv_set", ENORMOUS, KN_ERROR_ARGUMENT },
    { "kn_component_read kn_component_write", "size", ENORMOUS, KN_ERROR_ARGUMENT },
    { "kn_entity_tween", "move.field", TOO_LONG, KN_ERROR_ARGUMENT },
    { "kn_component_* kn_entity_tween kn_world_listen", "type types *.component", NIL | STALE,
      KN_ERROR_ARGUMENT },
    { "*_load *_load_file", "def.parent", STALE, KN_ERROR_ARGUMENT },
    { "kn_font_load*", "def.density", ABOVE_ALL, KN_ERROR_LIMIT },
    { "kn_animator_*", "label frame_name", BAD_TEXT, KN_ERROR_MISSING },
    { "kn_scene_save_file", "path", TOO_LONG, KN_ERROR_ARGUMENT },
    { "*_file kn_app_save_png", "path", BAD_TEXT, KN_ERROR_FILE },

    // It tells whatever it is given.
    { "kn_world_report_error", "status", UNLISTED, UNKNOWABLE },
    { "kn_world_report_error", "world message", ANY_FAULT, KN_ERROR_CYCLE },
};

static bool was_used[COUNT_OF(exceptions)];

bool can_fail(const api_function *function) {
    if (strcmp(function->result->name, "kn_status") == 0) return !matches("*_last_status", function->name);
    return matches("*_create *_register *_load *_load_file *_on *_once kn_world_on_groups kn_world_listen "
                   "kn_entity_clone "
                   "kn_entity_spawn? kn_component_add kn_component_each kn_snapshot_take kn_tween_start "
                   "kn_entity_tween kn_timer_* kn_entity_destroy_after kn_world_pairs kn_query_* kn_cast_* "
                   "kn_view_* kn_entity_drawn_bounds? kn_*_play kn_sound_play_file kn_app_frame "
                   "kn_app_read_pixels",
                   function->name);
}

int outcome_of(const api_function *function, const char *path, const api_type *type, fault kind,
               int64_t good_bits) {
    for (int i = 0; i < COUNT_OF(exceptions); i++) {
        const exception *it = &exceptions[i];
        if (!(it->faults & (int)kind)) continue;
        if ((it->faults & IF_UNUSED && good_bits != 0) || (it->faults & IF_TWO && good_bits != 2)) continue;
        if (it->outcome > 0 && !can_fail(function)) continue;
        if (!matches(it->paths, path) || !matches(it->functions, function->name)) continue;
        was_used[i] = true;
        return it->outcome;
    }
    if (matches("maths.h", function->header) && kind & NOT_FINITE) return ACCEPTED;
    if (!can_fail(function)) return IGNORED;
    bool is_handle = type->kind == API_HANDLE && strcmp(type->name, "kn_event_type") != 0;
    if (is_handle && kind != WRONG_KIND) return KN_ERROR_STALE;
    return kind == ENORMOUS || kind == TOO_LONG ? KN_ERROR_LIMIT : KN_ERROR_ARGUMENT;
}

void assert_every_exception_was_used(void) {
    for (int i = 0; i < COUNT_OF(exceptions); i++) {
        if (!was_used[i])
            fail_msg("Nothing needs the exception for %s of %s", exceptions[i].paths,
                     exceptions[i].functions);
    }
}

// A fault in a file is told under the file's name, and the other libraries pass on what the core tells them.
static const struct {
    const char *functions, *messages;
} other_speakers[] = {
    { "kn_knb_* kn_scene_* kn_*_load* kn_*_file kn_app_save_png",
      "*.knb:* *.png:* words:* loaded:* sound:* ...xxx*" },
    { "kn_image_load*", "kn_image_create:*" },
    { "kn_font_load*", "kn_font_create:*" },
    { "kn_app_create", "kn_world_create:*" },
    { "kn_sound_play_file", "kn_sound_load_file:*" },
    { "kn_world_report_error", "*" },
    { "kn_app_draw", "kn_world_draw:*" },
    { "kn_app_save_png", "kn_png_save_file:*" },
};

bool names_its_source(const api_function *function, const char *message) {
    size_t length = strlen(function->name);
    bool does = strncmp(message, function->name, length) == 0 && message[length] == ':';
    for (int i = 0; !does && i < COUNT_OF(other_speakers); i++)
        does = matches(other_speakers[i].functions, function->name) &&
               matches(other_speakers[i].messages, message);
    return does;
}

#define NEUTRAL(functions, type, ...)                                                                        \
    {                                                                                                        \
        functions, #type, (const type[]) {                                                                   \
            __VA_ARGS__                                                                                      \
        }                                                                                                    \
    }

// Any other is zero. The last that fits counts.
static const struct {
    const char *functions, *type;
    const void *value;
} neutral_values[] = {
    NEUTRAL("kn_entity_id", int64_t, -1),
    NEUTRAL("*_time_scale *_opacity", float, 1),
    NEUTRAL("*_scale2 *_parallax", kn_vec2, { 1, 1 }),
    NEUTRAL("*_scale3", kn_vec3, { 1, 1, 1 }),
    NEUTRAL("kn_entity_*", kn_quat, { 0, 0, 0, 1 }),
    NEUTRAL("kn_entity_*", kn_transform, { .rotation = { 0, 0, 0, 1 }, .scale = { 1, 1, 1 } }),
    NEUTRAL("kn_entity_*", kn_affine2, { .x = { 1, 0 }, .y = { 0, 1 } }),
    NEUTRAL("kn_entity_*", kn_affine3, { .x = { 1, 0, 0 }, .y = { 0, 1, 0 }, .z = { 0, 0, 1 } }),
    NEUTRAL("kn_entity_tint kn_material_color", kn_color, { 255, 255, 255, 255 }),
    NEUTRAL("kn_entity_to_world2", kn_vec2, { 8, 9 }), // These four are the example's own arguments.
    NEUTRAL("kn_entity_to_world3", kn_vec3, { 8, 9, 7 }),
    NEUTRAL("kn_random_int", int32_t, 1),
    NEUTRAL("kn_random_float", float, 0.5f),
    NEUTRAL("kn_random_direction2", kn_vec2, { -1, 0 }),
    NEUTRAL("kn_random_direction3", kn_vec3, { -1, 0, 0 }),
    NEUTRAL("kn_material_texture", kn_texture,
            { .filters = { KN_FILTER_NEAREST, KN_FILTER_NEAREST, KN_MIPMAP_NONE } }),
    NEUTRAL("kn_material_cutoff", float, 0.5f),
    NEUTRAL("kn_entities_explain", kn_verdict, KN_VERDICT_DEAD),
    NEUTRAL("kn_entity_attribute kn_tile_map_attribute", kn_attribute, { .name = "", .text = "" }),
    { "*", "const char *", (const char *const[]){ "" } },
    { "kn_entity_tag", "const char *", (const char *const[]){ NULL } },
    { "kn_status_name", "const char *", (const char *const[]){ "unknown" } },
};

void write_neutral_value(const api_function *function, void *result) {
    for (int i = 0; i < COUNT_OF(neutral_values); i++) {
        if (strcmp(neutral_values[i].type, function->result->name) == 0 &&
            matches(neutral_values[i].functions, function->name))
            memcpy(result, neutral_values[i].value, function->result->size);
    }
}
