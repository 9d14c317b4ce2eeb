#include "serial/totals.h"

void kn_count_total(kn_load *load, kn_totals *totals, kn_total kind, uint64_t more) {
    static const struct {
        uint64_t limit;
        const char *noun;
    } kinds[] = {
        [KN_TOTAL_PIXELS] = { KN_MAX_SCENE_PIXELS, "pixels in its images" },
        [KN_TOTAL_TILE_KINDS] = { KN_MAX_SCENE_TILE_KINDS, "tiles in its tile sets" },
        [KN_TOTAL_FONTS] = { KN_MAX_SCENE_FONTS, "fonts" },
        [KN_TOTAL_PARTICLES] = { KN_MAX_SCENE_PARTICLES, "particles that its emitters may make" },
    };
    totals->counts[kind] += more;
    if (totals->counts[kind] <= kinds[kind].limit) return;
    kn_load_fail(load, KN_ERROR_LIMIT, "the scene has over %llu %s; split it",
                 (unsigned long long)kinds[kind].limit, kinds[kind].noun);
}
