// The keys of an entity, other than those that may name another entity.
#include "document/read/drawing.h"

static const char *const known_keys[] = {
    "name",
    "children",
    "user",
    "id",
    "class",
    "attributes",
    "components",
    "include",
    "position",
    "size",
    "anchor",
    "display_size",
    "scale",
    "degrees",
    "euler_degrees",
    "quaternion",
    "matrix",
    "skew_degrees",
    "depth_skew_degrees",
    "skew_tangents",
    "depth_skew_tangents",
    "flip",
    "pivot",
    "scale_pivot",
    "skew_pivot",
    "rotation_pivot",
    "pivot_fraction",
    "scale_pivot_fraction",
    "skew_pivot_fraction",
    "rotation_pivot_fraction",
    "fixed_pivots",
    "collision_layer",
    "hidden",
    "disabled",
    "velocity",
    "spin_degrees",
    "collider",
    "mover",
    "opacity",
    "tint",
    "z_index",
    "sorts_by_y",
    "parallax",
    "hud",
    "sprite",
    "graphic",
    "text",
    "tile_map",
    "model",
    "custom",
    "camera2",
    "camera3",
    "animator",
    "emitter",
    "tags",
    "paused",
    "time_scale",
    "tweens",
    NULL,
};

static uint64_t read_user(kn_reader *reader, const kn_value *object) {
    const kn_value *value = kn_doc_get(reader, object, "user");
    int64_t user = 0;
    if (value && !kn_doc_to_int64(value, &user))
        kn_doc_expected(reader, "user", "a whole number in plain digits", value);
    return (uint64_t)user;
}

void kn_doc_make_entity(kn_reader *reader, kn_entity parent) {
    kn_doc_entity *listed = kn_doc_current(reader);
    kn_doc_warn_of_unknown_keys(reader, listed->object, known_keys);
    kn_entity_def def = { .parent = parent, .user = read_user(reader, listed->object) };
    def.disabled = kn_doc_flag(reader, listed->object, "disabled");
    def.paused = kn_doc_flag(reader, listed->object, "paused");
    def.hidden = kn_doc_flag(reader, listed->object, "hidden");
    def.collision_layer = kn_doc_flag(reader, listed->object, "collision_layer");
    listed->made = kn_entity_create(reader->world, &def);
    if (!listed->made.bits) {
        kn_doc_check(reader, "entities", kn_world_last_status(reader->world));
        return;
    }

    kn_doc_check(
        reader, "name",
        kn_entity_set_name(reader->world, listed->made, kn_doc_text(reader, listed->object, "name")));
    float time_scale;
    if (kn_doc_number(reader, listed->object, "time_scale", &time_scale))
        kn_doc_check(reader, "time_scale", kn_entity_set_time_scale(reader->world, listed->made, time_scale));
    kn_doc_queue_tags(reader);

    // These give the entity a size, which the file's own then overrides.
    kn_doc_add(reader, &kn_doc_tile_map);
    kn_doc_add(reader, &kn_doc_sprite);
    kn_doc_add(reader, &kn_doc_text_component);

    kn_doc_read_transform(reader);

    kn_doc_read_look(reader);
    kn_doc_add(reader, &kn_doc_hud);
    kn_doc_add(reader, &kn_doc_graphic);
    kn_doc_add(reader, &kn_doc_model);
    kn_doc_add(reader, &kn_doc_custom);
    kn_doc_add(reader, &kn_doc_emitter);
}
