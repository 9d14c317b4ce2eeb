// Loading a scene of any format, and the public calls that load a .knb.
#include "document/asset_sharing.h"
#include "document/read/state.h"
#include "world/replace.h"
#include "world/world.h"

#include <string.h>

static kn_status check_request(kn_world *world, kn_load_request request) {
    if (request.bytes ? request.bytes->count && !request.bytes->items : !request.path)
        return kn_fail(world, KN_ERROR_ARGUMENT, request.call,
                       request.bytes ? "the bytes are null" : "the path is null");
    if (!request.replaces) return KN_OK;
    if (request.def && request.def->parent.bits)
        return kn_fail(world, KN_ERROR_ARGUMENT, request.call,
                       "a load replaces the whole world; to give a parent, instantiate");
    return kn_can_queue_commands(world) ? KN_OK : kn_require_idle(world, request.call);
}

// Unregisters the event types of a failed load. Only its tweens used them, and they are rolled back.
static void forget_events(kn_world *world, uint32_t kept) {
    while (world->listeners.channels.count > kept)
        kn_release_text(&world->allocator,
                        world->listeners.channels.items[--world->listeners.channels.count].name);
}

// The hook runs as a handler does, so the world cannot be destroyed under a queue of commands.
static void call_load_hook(kn_world *world) {
    if (!world->listeners.load_hook) return;
    kn_defer_begin(world);
    world->listeners.load_hook(world, world->listeners.load_context);
    kn_defer_end(world);
}

static kn_status load_now(kn_world *world, kn_load_request request) {
    kn_load load;
    if (kn_load_begin(&load, world, request.path, request.def)) {
        uint32_t event_count = world->listeners.channels.count;
        if (request.replaces) kn_transaction_start_ids(world, &load.transaction, 0);
        kn_game_state state = { 0 };
        kn_reading reading = { .load = &load,
                               .decoders = request.decoders,
                               .replaces = request.replaces,
                               .state = request.replaces ? &state : NULL };
        kn_asset_sharing sharing;
        kn_begin_sharing(&load, &sharing, request.replaces, request.decoders != NULL);
        kn_read_with_includes(&reading, request.bytes ? *request.bytes : kn_load_read_first(&load));
        kn_finish_sharing(&load);
        if (request.replaces && kn_load_is_ok(&load)) kn_replace_world(&load, &state);
        if (!kn_load_is_ok(&load)) forget_events(world, event_count);
    }
    kn_status status = kn_load_end(&load);
    if (status == KN_OK && request.replaces) call_load_hook(world);
    return status;
}

// Loads from handlers

/// The bytes and the strings that it points to follow it in its block.
typedef struct load_command {
    kn_command head;
    kn_load_request request;
    kn_load_def def;
    kn_bytes bytes;
} load_command;

static void run_load(kn_world *world, kn_command *command) {
    load_now(world, ((load_command *)command)->request);
}

static size_t size_of_text(const char *text) {
    return text ? strlen(text) + 1 : 0;
}

// False if memory runs out.
static bool add_command(kn_world *world, kn_load_request request) {
    kn_load_def def = request.def ? *request.def : (kn_load_def){ 0 };
    kn_bytes bytes = request.bytes ? *request.bytes : (kn_bytes){ 0 };
    size_t path_size = size_of_text(request.path), folder_size = size_of_text(def.confine_to),
           project_size = size_of_text(def.tiled_project);
    load_command *command = kn_commands_add(
        world, sizeof *command + bytes.count + path_size + folder_size + project_size, run_load);
    if (!command) return false;
    unsigned char *end = (unsigned char *)(command + 1);
    command->bytes = (kn_bytes){ kn_append(&end, bytes.items, bytes.count), bytes.count };
    def.root = NULL; // The caller's variable may be gone by then.
    def.confine_to = kn_append(&end, def.confine_to, folder_size);
    def.tiled_project = kn_append(&end, def.tiled_project, project_size);
    command->def = def;
    request.path = kn_append(&end, request.path, path_size);
    request.bytes = request.bytes ? &command->bytes : NULL;
    request.def = &command->def;
    command->request = request;
    return true;
}

// A file is read at once, so that the handler learns if it is missing; unless a queued save might write it.
static kn_status queue_load(kn_world *world, kn_load_request request) {
    kn_load load;
    kn_bytes bytes = { 0 };
    if (kn_load_begin(&load, world, request.path, request.def)) {
        if (!request.bytes && !world->commands.first) {
            bytes = kn_load_read_first(&load);
            request.bytes = &bytes;
        }
        if (request.bytes && request.bytes->count > KN_MAX_FILE_BYTES)
            kn_load_fail(&load, kn_too_large.status, "%s", kn_too_large.cause);
        if (kn_load_is_ok(&load) && !add_command(world, request))
            kn_load_fail(&load, KN_ERROR_MEMORY, "out of memory");
    }
    return kn_load_end(&load);
}

// The public calls

kn_status kn_document_load(kn_world *world, kn_load_request request) {
    if (request.def && request.def->root) *request.def->root = kn_entity_null;
    kn_status status = check_request(world, request);
    if (status != KN_OK) return status;
    return request.replaces && kn_can_queue_commands(world) ? queue_load(world, request)
                                                            : load_now(world, request);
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
