// Saving a scene in either syntax, and the public calls that save a .knb.
#include "document/knb/knb.h"
#include "document/write/writer.h"
#include "world/world.h"

#include <string.h>

static kn_status check_request(kn_world *world, kn_save_request request, kn_save_def def) {
    if (request.is_to_memory ? !request.saved : !request.path)
        return kn_fail(world, KN_ERROR_ARGUMENT, request.call,
                       request.is_to_memory ? "the place for the result is null" : "the path is null");
    kn_status status = kn_can_queue_commands(world) ? KN_OK : kn_require_idle(world, request.call);
    if (status == KN_OK && request.is_to_memory && world->is_stepping)
        status = kn_fail(world, KN_ERROR_BUSY, request.call,
                         "the world is in mid-step; save to memory after the step, or save to a file");
    return status == KN_OK && def.root.bits ? kn_require_alive(world, request.call, def.root) : status;
}

// A save uses a kn_load too, for its arena and its messages.
static kn_status save_now(kn_world *world, kn_save_request request, kn_save_def def) {
    kn_load load;
    kn_load_def hooks = { .on_warning = def.on_warning, .context = def.context };
    if (!kn_load_begin(&load, world, request.path, &hooks)) return kn_load_end(&load);

    kn_output output = { .load = &load };
    request.syntax.encode(&output, kn_write_scene(&load, def, request.syntax));
    if (kn_load_is_ok(&load) && request.saved) {
        *request.saved = (kn_saved_scene){ output.bytes.items, output.bytes.count, output.bytes.capacity,
                                           world->allocator };
        return kn_load_end(&load);
    }
    kn_error error = kn_load_is_ok(&load)
                         ? kn_write_file(request.path, output.bytes.items, output.bytes.count)
                         : kn_no_error;
    if (error.status != KN_OK) kn_load_fail(&load, error.status, "%s", error.cause);
    KN_RELEASE(&world->allocator, output.bytes);
    return kn_load_end(&load);
}

typedef struct save_command {
    kn_command head;
    kn_save_request request;
    kn_save_def def;
    char path[];
} save_command;

static void run_save(kn_world *world, kn_command *command) {
    const save_command *save = (save_command *)command;
    // The root may have been destroyed meanwhile.
    if (check_request(world, save->request, save->def) == KN_OK) save_now(world, save->request, save->def);
}

static kn_status queue_save(kn_world *world, kn_save_request request, kn_save_def def) {
    size_t path_size = strlen(request.path) + 1;
    save_command *command = kn_commands_add(world, sizeof *command + path_size, run_save);
    if (!command) return kn_fail_memory(world, request.call);
    command->def = def;
    command->request = request;
    command->request.def = &command->def;
    command->request.path = memcpy(command->path, request.path, path_size);
    return KN_OK;
}

kn_status kn_document_save(kn_world *world, kn_save_request request) {
    kn_save_def def = request.def ? *request.def : (kn_save_def){ 0 };
    if (request.saved) *request.saved = (kn_saved_scene){ 0 };
    kn_status status = check_request(world, request, def);
    if (status != KN_OK) return status;
    // A file also waits behind queued commands, which may read or write it.
    bool must_wait = !request.is_to_memory && (world->is_stepping || world->commands.first);
    return must_wait ? queue_save(world, request, def) : save_now(world, request, def);
}

void kn_saved_scene_release(kn_saved_scene *saved) {
    if (!saved || !saved->bytes) return;
    kn_release(&saved->allocator, saved->bytes, saved->capacity);
    *saved = (kn_saved_scene){ 0 };
}

kn_status kn_knb_save(kn_world *world, kn_saved_scene *saved, const char *name, const kn_save_def *def) {
    return kn_document_save(world,
                            (kn_save_request){ __func__, { kn_knb_encode, NULL }, name, true, saved, def });
}

kn_status kn_knb_save_file(kn_world *world, const char *path, const kn_save_def *def) {
    return kn_document_save(world,
                            (kn_save_request){ __func__, { kn_knb_encode, NULL }, path, false, NULL, def });
}
