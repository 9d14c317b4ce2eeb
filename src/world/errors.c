#include "base/utf8.h"
#include "world/world.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// One call of fprintf keeps the lines of worlds on different threads apart.
static void print_line(const char *label, const char *message) {
    char line[KN_MESSAGE_BYTES];
    snprintf(line, sizeof line, "%s", message);
    for (char *at = line; *at; at++) {
        if ((unsigned char)*at < ' ') *at = ' '; // A message may quote a name that has a line break.
    }
    fprintf(stderr, "kaname: %s%s\n", label, line);
}

void kn_print_error(kn_status status, const char *message, void *context) {
    (void)status, (void)context;
    print_line("", message);
}

void kn_print_warning(const char *message, void *context) {
    (void)context;
    print_line("warning: ", message);
}

kn_status kn_world_report_error(kn_world *world, kn_status status, const char *message) {
    if (!world) return status;
    if (!message) message = kn_status_name(status);
    kn_errors *errors = &world->errors;
    size_t length = strlen(message);
    bool is_cut = length >= sizeof errors->message;
    if (is_cut) length = sizeof errors->message - 1;
    memmove(errors->message, message, length);
    errors->message[length] = 0;
    // A message may quote a caller's bad text, and a cut may split its last character.
    for (char *at = errors->message; *(at += kn_utf8_valid_length(at));)
        *at = is_cut && errors->message + length - at < 4 ? 0 : '?';
    errors->status = status;
    if (!errors->mute_count) errors->hook(status, errors->message, errors->context);
    return status;
}

kn_status kn_world_last_status(kn_world *world) {
    return world ? world->errors.status : KN_OK;
}

const char *kn_world_last_error(kn_world *world) {
    return world ? world->errors.message : "";
}

kn_status kn_fail(kn_world *world, kn_status status, const char *call, const char *format, ...) {
    char message[2 * sizeof world->errors.message];
    size_t prefix = (size_t)snprintf(message, sizeof message, "%s: ", call);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + prefix, sizeof message - prefix, format, arguments);
    va_end(arguments);
    return kn_world_report_error(world, status, message);
}

kn_status kn_fail_memory(kn_world *world, const char *call) {
    return kn_fail(world, KN_ERROR_MEMORY, call, "out of memory; free some and try again");
}

kn_status kn_fail_stale(kn_world *world, const char *call, kn_entity entity) {
    if (!world) return KN_ERROR_ARGUMENT;
    if (!entity.bits)
        return kn_fail(world, KN_ERROR_STALE, call,
                       "the entity is null; pass one that kn_entity_create made");
    return kn_fail(world, KN_ERROR_STALE, call,
                   "the entity was destroyed, or is not of this world; check kn_entity_is_alive first");
}

kn_status kn_fail_entity_count(kn_world *world, const char *call, int32_t count) {
    return kn_fail(world, KN_ERROR_LIMIT, call,
                   "a count of %ld is over KN_MAX_ENTITIES; pass the array's length", (long)count);
}

kn_status kn_fail_not_finite(kn_world *world, const char *call, const char *what) {
    return kn_fail(world, KN_ERROR_ARGUMENT, call,
                   "the %s is NaN or infinite; look for a division by zero or an overflow", what);
}

kn_status kn_fail_in_hook(kn_world *world, const char *call) {
    return kn_fail(
        world, KN_ERROR_BUSY, call,
        "not allowed in a release hook or a font's provider; do it before, as in a KN_EVENT_DESTROY handler");
}

kn_status kn_fail_parent(kn_world *world, const char *call) {
    return kn_fail(world, KN_ERROR_STALE, call,
                   "the parent was destroyed; pass a living one, or null for a root");
}

kn_status kn_require_idle(kn_world *world, const char *call) {
    kn_status status = kn_require_world(world, call);
    if (status != KN_OK || !world->entities.defer_depth) return status;
    return kn_fail(world, KN_ERROR_BUSY, call,
                   "not allowed in a handler; set a flag there, and do it after the step");
}
