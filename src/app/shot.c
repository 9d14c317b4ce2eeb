// KANAME_SHOT and KANAME_TIME.
#include "app/app.h"
#include "file/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Digits with one point at most. strtod would want a comma under some locales.
static bool parse_seconds(const char *text, double *seconds) {
    double whole = 0, fraction = 0, unit = 1;
    bool has_point = false, has_digit = false;
    for (; *text; text++) {
        if (*text == '.' && !has_point) {
            has_point = true;
            continue;
        }
        if (*text < '0' || *text > '9') return false;
        has_digit = true;
        if (has_point) {
            unit /= 10;
            fraction += unit * (*text - '0');
        } else {
            whole = 10 * whole + (*text - '0');
        }
    }
    *seconds = whole + fraction;
    return has_digit;
}

kn_status kn_shot_read_environment(kn_app *app) {
    const char *path = getenv("KANAME_SHOT"), *time = getenv("KANAME_TIME");
    if (!path || !path[0]) return KN_OK;
    double seconds = 0;
    if (time && time[0] && (!parse_seconds(time, &seconds) || seconds > KN_MAX_SHOT_TIME)) {
        char shown[64];
        kn_copy_escaped(shown, sizeof shown, time, "\"");
        return kn_app_fail(app->world, KN_ERROR_ARGUMENT,
                           "kn_app_create: KANAME_TIME is \"%s\"; make it seconds from 0 to %d, such as 1.5",
                           shown, KN_MAX_SHOT_TIME);
    }

    size_t size = strlen(path) + 1;
    if (!kn_block_reserve(&app->def.world.allocator, &app->shot.path, size))
        return kn_app_fail_memory(app->world, "kn_app_create");
    memcpy(app->shot.path.bytes, path, size);
    app->shot.steps_left = llround(seconds / app->def.step);
    app->def.offscreen = true;
    return KN_OK;
}
