#include "app/app.h"

#include <stdlib.h>

static kn_error add_line(kn_app *app, const char *start, const char *end) {
    kn_replay *replay = &app->replay;
    kn_timed_input event;
    kn_error error = kn_read_line(start, end, &event);
    if (error.status != KN_OK || event.step == 0) return error;
    if (event.step < replay->last_step)
        return kn_make_error(KN_ERROR_FORMAT, "step %lld comes after step %lld; put the lines in order",
                             (long long)event.step, (long long)replay->last_step);
    if (!kn_block_reserve(&app->def.world.allocator, &replay->events, (replay->count + 1) * sizeof event))
        return kn_out_of_memory;
    ((kn_timed_input *)replay->events.bytes)[replay->count++] = event;
    replay->last_step = event.step;
    return kn_no_error;
}

static kn_status add_lines(kn_app *app, const char *path, kn_buffer text) {
    for (size_t at = 0, line = 1; at < text.size; at++, line++) {
        size_t start = at;
        while (at < text.size && text.bytes[at] != '\n' && text.bytes[at] != '\r')
            at++;
        kn_error error = add_line(app, text.bytes + start, text.bytes + at);
        if (error.status != KN_OK) {
            char place[sizeof(kn_short_path) + 24];
            snprintf(place, sizeof place, "%s:%lu", kn_shorten_path(path).text, (unsigned long)line);
            return kn_report_file_error(app->world, place, error);
        }
        if (at + 1 < text.size && text.bytes[at] == '\r' && text.bytes[at + 1] == '\n') at++;
    }
    return KN_OK;
}

kn_status kn_replay_open(kn_app *app) {
    const char *path = getenv("KANAME_REPLAY");
    if (!path || !path[0]) return KN_OK;
    kn_buffer file = { 0 }, text = { 0 };
    kn_error error = kn_read_file(path, &file);
    if (error.status == KN_OK) error = kn_decode_text((const unsigned char *)file.bytes, file.size, &text);
    kn_status status = kn_report_file_error(app->world, path, error);
    if (status == KN_OK) status = add_lines(app, path, text);
    free(file.bytes);
    free(text.bytes);
    return status;
}

void kn_replay_send_due(kn_app *app) {
    kn_replay *replay = &app->replay;
    const kn_timed_input *events = replay->events.bytes;
    while (replay->sent < replay->count && events[replay->sent].step <= app->steps + 1)
        kn_app_accept(app, &events[replay->sent++].input);
}
