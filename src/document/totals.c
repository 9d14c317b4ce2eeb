#include "document/totals.h"

const char *kn_add_to_total(kn_load *load, kn_totals *totals, kn_total kind, uint64_t more) {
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
    if (totals->counts[kind] <= kinds[kind].limit) return NULL;
    return kn_load_text(load, "the scene has over %llu %s; split it", (unsigned long long)kinds[kind].limit,
                        kinds[kind].noun);
}
