#include "document/scene_type.h"

#include "collision/mover/saved.h"
#include "document/assets/asset_type.h"

static const kn_field entity_fields[] = {
    KN_MEMBER(kn_entity_keys, name, STRING),
    KN_MEMBER(kn_entity_keys, class_name, STRING, .key = "class"),
    KN_MEMBER(kn_entity_keys, user, INT64),
    KN_MEMBER(kn_entity_keys, disabled, BOOL),
    KN_MEMBER(kn_entity_keys, hidden, BOOL),
    KN_MEMBER(kn_entity_keys, collision_layer, BOOL),
    KN_MEMBER(kn_entity_keys, paused, BOOL),
    KN_MEMBER(kn_entity_keys, time_scale, FLOAT, .max = KN_MAX_TIME_SCALE),
    KN_CUSTOM_KEY("id", INT64),
    KN_CUSTOM_KEY_WITH("tags", KN_FIELD_LIST, STRING),
    KN_CUSTOM_KEY("include", STRING),
    KN_CUSTOM_KEY("attributes", STRUCT),
    KN_CUSTOM_KEY("components", STRUCT),
    KN_CUSTOM_LIST("children", &kn_entity_keys_type),
};

const kn_struct_type kn_entity_keys_type = { KN_STRUCT(kn_entity_keys, entity_fields),
                                             .def.defaults = &(const kn_entity_keys){ .time_scale = 1 } };

static const kn_field state_fields[] = {
    KN_CUSTOM_KEY_WITH("next_id", KN_FIELD_REQUIRED, INT64, .max = KN_SERIAL_LIMIT),
    KN_CUSTOM_KEY("random", UINT64),
    KN_CUSTOM_LIST("overlaps", &kn_overlap_fields),
    KN_CUSTOM_LIST("exits", &kn_exit_fields),
    KN_CUSTOM_LIST("bumps", &kn_bump_fields),
    KN_CUSTOM_LIST("sweeps", &kn_sweep_start_fields),
    KN_CUSTOM_LIST("unsettled", &kn_unsettled_fields),
    KN_CUSTOM_KEY("order", STRUCT),
    KN_CUSTOM_KEY("component_order", STRUCT),
};

const kn_struct_type kn_game_state_type = { KN_EXTRAS(state_fields) };

static const kn_field asset_fields[] = {
    KN_MEMBER(kn_asset_keys, name, STRING),
    KN_MEMBER(kn_asset_keys, overrides, BOOL),
    KN_MEMBER(kn_asset_keys, lenient, BOOL),
    KN_MEMBER(kn_asset_keys, pristine, BOOL),
};

const kn_struct_type kn_asset_keys_type = { KN_STRUCT(kn_asset_keys, asset_fields) };

// Each section gives definitions by their names.
#define SECTION(key, type) KN_CUSTOM_KEY(key, STRUCT, .element = &(type).layout.def)

static const kn_field section_fields[] = {
    SECTION("images", kn_image_asset),       SECTION("fonts", kn_font_asset),
    SECTION("tile_sets", kn_tile_set_asset), SECTION("materials", kn_material_asset),
    SECTION("meshes", kn_mesh_asset),        SECTION("clips", kn_clip_asset),
    KN_CUSTOM_KEY("paths", STRUCT),
};

const kn_struct_type kn_assets_type = { KN_EXTRAS(section_fields) };

static const kn_field scene_fields[] = {
    KN_CUSTOM_KEY("$schema", STRING),
    KN_CUSTOM_KEY_WITH("kaname", KN_FIELD_REQUIRED, INT32, .min = KN_FIRST_DOCUMENT_VERSION,
                       .max = KN_DOCUMENT_VERSION),
    KN_CUSTOM_LIST("entities", &kn_entity_keys_type),
    KN_CUSTOM_KEY("state", STRUCT, .element = &kn_game_state_type.def),
    KN_CUSTOM_KEY("assets", STRUCT, .element = &kn_assets_type.def),
};

const kn_struct_type kn_scene_type = { KN_EXTRAS(scene_fields) };
