// The emitter component.
#include "draw/parts/emitter.h"

enum {
    DOT_SIDE = 32
};

static kn_status cut_dot(kn_world *world, const char *call, kn_cutting *cutting) {
    kn_asset *kept = &world->drawing->built_in[KN_BUILT_IN_DOT];
    if (!kept->bits) {
        kn_image_def def = { .name = "kaname:dot", .width = DOT_SIDE, .height = DOT_SIDE, .smooth = true };
        kn_image *image = kn_image_add(world, call, &def, true, kept);
        if (!image) return kn_world_last_status(world);
        const float radius = DOT_SIDE / 2.0f;
        for (int y = 0; y < DOT_SIDE; y++) {
            for (int x = 0; x < DOT_SIDE; x++) {
                float inside =
                    radius - kn_vec2_length((kn_vec2){ (float)x + 0.5f - radius, (float)y + 0.5f - radius });
                image->pixels[y * DOT_SIDE + x] =
                    (kn_color){ 255, 255, 255, (uint8_t)(255 * kn_clamp(inside / 4, 0, 1)) };
            }
        }
        kn_asset_adopt(world, *kept);
    }
    *cutting = (kn_cutting){ *kept, { { 0, 0 }, { DOT_SIDE, DOT_SIDE } } };
    return KN_OK;
}

static kn_status check_numbers(kn_world *world, const char *call, const kn_emitter_def *def) {
    if (!kn_are_lengths((const float[]){ def->rate, def->spread, def->drag }, 3) ||
        !kn_are_lengths(def->life, 2) || !kn_are_lengths(def->size, 2) || def->burst < 0 ||
        def->capacity < 0) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "the rate, burst, capacity, life, spread, drag and size must be from 0 to 1e15");
    }
    if (!kn_are_coordinates(def->speed, 2) || !kn_are_coordinates(def->direction, 3) ||
        !kn_are_coordinates(def->gravity, 3) || !kn_are_coordinates(def->spin, 2))
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "the speed, direction, gravity and spin must be from -1e15 to 1e15");
    const kn_rect *region = &def->region;
    if (!kn_are_lengths((const float[]){ region->x, region->y, region->width, region->height }, 4))
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the region's numbers must be from 0 to 1e15");
    if (def->capacity <= KN_MAX_PARTICLES) return kn_check_blend(world, call, def->blend);
    return kn_fail(world, KN_ERROR_LIMIT, call, "an emitter holds at most %d particles; use several",
                   KN_MAX_PARTICLES);
}

static void count_emitter(kn_world *world, const void *record, int change) {
    const kn_emitter *it = record;
    kn_asset_count(world, it->def.image, change);
    kn_asset_count(world, it->def.mesh, change);
    kn_asset_count(world, it->def.material, change);
    kn_blob_count(world, it->particles, change);
}

static uint64_t seed_for(const kn_world *world, uint32_t slot) {
    return kn_emitter_seed((uint64_t)kn_id_of(world, kn_entity_at(world, slot)));
}

static kn_status make_emitter(kn_world *world, const char *call, uint32_t slot, const void *given,
                              void *record) {
    const kn_emitter_def *def = given;
    kn_emitter *made = record;
    const kn_emitter *old = kn_feature_at(world, slot, KN_FEATURE_EMITTER);
    *made = old ? *old : (kn_emitter){ .random = seed_for(world, slot) };
    made->def = *def;
    kn_status status = check_numbers(world, call, def);
    if (status == KN_OK) status = kn_allow_asset(world, call, def->mesh, KN_ASSET_MESH);
    if (status == KN_OK) status = kn_allow_asset(world, call, def->material, KN_ASSET_MATERIAL);
    if (status == KN_OK)
        status = def->image.bits ? kn_cut(world, call, def->image, def->region, &made->cutting)
                                 : cut_dot(world, call, &made->cutting);
    if (status == KN_OK) count_emitter(world, made, 1);
    return status;
}

// A copy starts afresh, or every explosion from one prefab would look the same.
static bool clone_emitter(kn_world *world, kn_store *store, uint32_t from, uint32_t to) {
    kn_emitter *copy = kn_store_clone(world, store, from, to);
    if (!copy) return false;
    kn_blob_count(world, copy->particles, -1);
    *copy = (kn_emitter){ .def = copy->def, .cutting = copy->cutting, .random = seed_for(world, to) };
    return true;
}

const kn_feature_type kn_emitter_type = { .noun = "emitter",
                                          .prefix = "kn_emitter",
                                          .record_size = sizeof(kn_emitter),
                                          .make = make_emitter,
                                          .count_references = count_emitter,
                                          .clone = clone_emitter,
                                          .draw = kn_draw_particles2 };

KN_DEFINE_FEATURE(emitter, KN_FEATURE_EMITTER, kn_emitter)

kn_status kn_emitter_burst(kn_world *world, kn_entity entity, int32_t count) {
    kn_status status = kn_require_feature(world, __func__, entity, KN_FEATURE_EMITTER);
    kn_emitter *emitter = kn_feature_of(world, entity, KN_FEATURE_EMITTER);
    if (status != KN_OK || !emitter) return status;
    if (count < 0) return kn_fail(world, KN_ERROR_ARGUMENT, __func__, "the count is negative");
    return kn_emit_particles(world, kn_slot_in(entity), emitter, (uint32_t)count, 0)
               ? KN_OK
               : kn_fail_memory(world, __func__);
}

int32_t kn_emitter_particle_count(kn_world *world, kn_entity entity) {
    const kn_emitter *emitter = kn_feature_of(world, entity, KN_FEATURE_EMITTER);
    return emitter ? (int32_t)emitter->count : 0;
}
