// Loading a scene of any format, and the public calls that load a .knb.
#include "document/read/state.h"
#include "world/world.h"

static kn_status check_request(kn_world *world, kn_load_request request) {
    if (request.bytes ? request.bytes->count && !request.bytes->items : !request.path)
        return kn_fail(world, KN_ERROR_ARGUMENT, request.call,
                       request.bytes ? "the bytes are null" : "the path is null");
    if (!request.replaces) return KN_OK;
    if (request.def && request.def->parent.bits)
        return kn_fail(world, KN_ERROR_ARGUMENT, request.call,
                       "a load replaces the whole world; to give a parent, instantiate");
    return kn_require_idle(world, request.call);
}

// Only the tweens of the failed load, which go with it, have these types.
static void forget_events(kn_world *world, uint32_t kept) {
    while (world->listeners.channels.count > kept)
        kn_release_text(&world->allocator,
                        world->listeners.channels.items[--world->listeners.channels.count].name);
}

kn_status kn_document_load(kn_world *world, kn_load_request request) {
    if (request.def && request.def->root) *request.def->root = kn_entity_null;
    kn_status status = check_request(world, request);
    if (status != KN_OK) return status;
    kn_load load;
    if (kn_load_begin(&load, world, request.path, request.def)) {
        uint32_t event_count = world->listeners.channels.count;
        kn_game_state state = { 0 };
        kn_reading reading = { .load = &load,
                               .decoders = request.decoders,
                               .replaces = request.replaces,
                               .state = request.replaces ? &state : NULL };
        kn_doc_read_all(&reading, request.bytes ? *request.bytes : kn_load_read_first(&load));
        if (request.replaces && kn_load_is_ok(&load)) kn_take_over(&load, &state);
        if (!kn_load_is_ok(&load)) forget_events(world, event_count);
    }
    return kn_load_end(&load);
}

kn_status kn_knb_instantiate(kn_world *world, const void *bytes, size_t size, const char *name,
                             const kn_load_def *def) {
    return kn_document_load(
        world, (kn_load_request){ __func__, NULL, false, name, &(kn_bytes){ bytes, size }, def });
}

kn_status kn_knb_instantiate_file(kn_world *world, const char *path, const kn_load_def *def) {
    return kn_document_load(world, (kn_load_request){ __func__, NULL, false, path, NULL, def });
}

kn_status kn_knb_load(kn_world *world, const void *bytes, size_t size, const char *name,
                      const kn_load_def *def) {
    return kn_document_load(world,
                            (kn_load_request){ __func__, NULL, true, name, &(kn_bytes){ bytes, size }, def });
}

kn_status kn_knb_load_file(kn_world *world, const char *path, const kn_load_def *def) {
    return kn_document_load(world, (kn_load_request){ __func__, NULL, true, path, NULL, def });
}
