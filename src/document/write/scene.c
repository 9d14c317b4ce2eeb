// The whole document, and its tree of entities.
#include "collision/mover/saved.h"
#include "document/scene_type.h"
#include "document/write/writer.h"
#include "motion/tween/saved.h"

static void write_tags(kn_writer *writer, kn_entity entity) {
    kn_open_list(writer, "tags");
    uint32_t cursor = 0;
    for (const kn_symbol *tag; (tag = kn_next_tag(writer->world, kn_slot_in(entity), &cursor)) != NULL;)
        kn_emit(writer, NULL, kn_text_value(tag->text));
    kn_close_if_filled(writer);
}

static void note_font_use(kn_writer *writer, kn_entity entity) {
    kn_text_def def = kn_text_get(writer->world, entity);
    kn_saved_asset *font = def.font.bits ? kn_save_asset(writer, def.font) : NULL;
    kn_font_use *use = font ? kn_load_allocate(writer->load, 1, sizeof *use) : NULL;
    if (!use) return;
    *use = (kn_font_use){ def.text, font->uses };
    font->uses = use;
}

static const char *name_asset(kn_writer *writer, kn_asset asset) {
    const kn_saved_asset *saved = kn_save_asset(writer, asset);
    return saved ? saved->name : NULL;
}

// It leaves the entity open, for its children.
static void write_entity(kn_writer *writer, const kn_saved_entity *saved) {
    kn_world *world = writer->world;
    kn_entity entity = saved->entity;
    kn_open_object(writer, NULL);
    kn_emit(writer, "id", (kn_value){ .kind = KN_VALUE_OMITTED, .whole = saved->id });
    kn_write_struct(writer, &kn_entity_keys_type,
                    &(kn_entity_keys){ .name = saved->name,
                                       .class_name = kn_entity_class(world, entity),
                                       .user = (int64_t)kn_entity_user(world, entity),
                                       .disabled = !kn_entity_is_enabled(world, entity),
                                       .hidden = kn_entity_is_hidden(world, entity),
                                       .collision_layer = kn_entity_is_collision_layer(world, entity),
                                       .paused = kn_entity_is_paused(world, entity),
                                       .time_scale = kn_entity_time_scale(world, entity) });
    write_tags(writer, entity);
    writer->current = entity;
    for (kn_component_id id = 0; id < KN_COMPONENT_COUNT; id++)
        kn_write_built_in(writer, id);
    note_font_use(writer, entity);
    kn_write_attributes(writer, entity);
    kn_write_components(writer, entity);
}

// Closes a leaf, and its ancestors below `next_parent`, which is the parent of the next entity in the file.
static void close_upwards(kn_writer *writer, kn_saved_entity *saved, kn_entity next_parent) {
    for (;;) {
        saved->id_member = kn_builder_close(&writer->builder);
        saved = kn_saved_entity_of(writer, kn_entity_parent(writer->world, saved->entity));
        if (!saved || saved->entity.bits == next_parent.bits) return;
        kn_close(writer);
    }
}

const kn_value *kn_write_scene(kn_load *load, kn_save_def def, kn_syntax syntax) {
    kn_writer writer = { .load = load,
                         .world = load->world,
                         .def = def,
                         .syntax = &syntax,
                         .name_asset = name_asset,
                         .builder = { .load = load } };
    if (!kn_prepare_to_save_movers(writer.world)) kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
    kn_list_entities(&writer);
    kn_list_types(&writer);
    kn_list_tweens(&writer);
    kn_open_object(&writer, NULL);
    kn_emit(&writer, "kaname", kn_int_value(KN_FIRST_DOCUMENT_VERSION));
    kn_open_list(&writer, "entities");
    for (uint32_t i = 0; i < writer.entity_count && kn_load_is_ok(load); i++) {
        write_entity(&writer, &writer.entities[i]);
        kn_entity next = i + 1 < writer.entity_count ? writer.entities[i + 1].entity : kn_entity_null;
        kn_entity next_parent = kn_entity_parent(writer.world, next);
        if (next_parent.bits == writer.entities[i].entity.bits) {
            kn_open_list(&writer, "children");
        } else {
            close_upwards(&writer, &writer.entities[i], next_parent);
        }
    }
    kn_close(&writer);
    kn_warn_of_losses(&writer);
    if (!def.root.bits) kn_write_state(&writer);
    kn_write_assets(&writer);
    kn_value *version = kn_builder_close(&writer.builder);
    if (version && writer.has_shares) version->whole = KN_DOCUMENT_VERSION;
    for (uint32_t i = 0; i < writer.entity_count && kn_load_is_ok(load); i++) {
        if (writer.entities[i].needs_id) writer.entities[i].id_member->kind = KN_VALUE_INT;
    }
    return kn_builder_finish(&writer.builder);
}
