#include "app/app.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void kn_recorder_close(kn_recorder *recorder) {
    if (recorder->stream) fclose(recorder->stream);
    recorder->stream = NULL;
}

static kn_status fail_write(kn_app *app) {
    kn_error error = kn_make_error(KN_ERROR_FILE, "cannot write KANAME_RECORD's file: %s", strerror(errno));
    kn_recorder_close(&app->recorder);
    return kn_report_file_error(app->world, app->recorder.path.text, error);
}

kn_status kn_recorder_open(kn_app *app) {
    const char *path = getenv("KANAME_RECORD");
    if (!path || !path[0]) return KN_OK;
    app->recorder = (kn_recorder){ .path = kn_shorten_path(path) };
    app->recorder.stream = fopen(path, "wb");
    return app->recorder.stream ? KN_OK : fail_write(app);
}

void kn_record(kn_app *app, const kn_input *input) {
    if (!app->recorder.stream) return;
    kn_write_line(app->recorder.stream, &(kn_timed_input){ app->steps + 1, *input });
    // Flushed at once, since the most valuable recording is that of a crash.
    if (fflush(app->recorder.stream) != 0) fail_write(app);
}
