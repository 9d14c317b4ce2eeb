#include "spoil.h"

#include <math.h>
#include <string.h>

typedef struct wrong_whole {
    spoiling how;
    int64_t value;
} wrong_whole;

static bool is(const part *it, const char *type) {
    return strcmp(it->type->name, type) == 0;
}

static spoiling choose(const part *it, const wrong_whole *ways, int count, int way) {
    if (way >= count) return (spoiling){ 0 };
    part_set_whole(it, ways[way].value);
    return ways[way].how;
}

static uint64_t stale_bits(const rig *r, const part *it) {
    if (is(it, "kn_entity")) return r->stage.stale.entity.bits;
    if (is(it, "kn_asset")) return r->stage.stale.asset.bits;
    if (is(it, "kn_listener")) return r->stage.stale.listener.bits;
    if (is(it, "kn_tween")) return r->stage.stale.tween.bits;
    if (is(it, "kn_snapshot")) return r->stage.stale.snapshot.bits;
    if (is(it, "kn_sound")) return r->stale_sound.bits;
    if (is(it, "kn_voice")) return r->stale_voice.bits;
    fail_msg("The rig has no stale %s", it->type->name);
    return 0;
}

static spoiling spoil_handle(const rig *r, const part *it, int way) {
    // Types of components and events last as long as their world, so they can only be made up.
    if (it->type->size == 4) {
        fault unknown = is(it, "kn_event_type") ? UNLISTED : STALE;
        const wrong_whole ways[] = { { { NO_HANDLE, "null" }, 0 },
                                     { { unknown, "made up" }, 1000 },
                                     { { unknown, "all ones" }, -1 } };
        return choose(it, ways, COUNT_OF(ways), way);
    }
    kn_asset other_kind = part_whole(it) == (int64_t)r->stage.clip.bits ? r->stage.image : r->stage.clip;
    const wrong_whole ways[] = { { { NO_HANDLE, "null" }, 0 },
                                 { { STALE, "stale" }, (int64_t)stale_bits(r, it) },
                                 { { STALE, "all ones" }, -1 },
                                 { { STALE, "made up" }, 0x0123456789ABCDEF },
                                 { { STALE, "one bit off" }, part_whole(it) ^ (int64_t)1 << 50 },
                                 { { WRONG_KIND, "of another kind" }, (int64_t)other_kind.bits } };
    return choose(it, ways, COUNT_OF(ways) - !is(it, "kn_asset"), way);
}

static spoiling spoil_whole(const part *it, int way) {
    bool is_wide = it->type->size == 8;
    const wrong_whole signed_ways[] = { { { NEGATIVE, "-2" }, -2 },
                                        { { NEGATIVE, "the lowest" }, is_wide ? INT64_MIN : INT32_MIN },
                                        { { ENORMOUS, "the highest" }, is_wide ? INT64_MAX : INT32_MAX } };
    if (it->type->kind == API_SIGNED) return choose(it, signed_ways, COUNT_OF(signed_ways), way);
    // Any byte makes a colour, and any 64 bits a mask or a user value.
    bool can_be_wrong = is(it, "size_t") || is(it, "uint32_t");
    return choose(it, &(wrong_whole){ { ENORMOUS, "the highest" }, -1 }, can_be_wrong, way);
}

static spoiling spoil_enum(const part *it, int way) {
    const wrong_whole ways[] = { { { UNLISTED, "below the first" }, it->type->first - 1 },
                                 { { UNLISTED, "past the last" }, it->type->last + 1 },
                                 { { UNLISTED, "the highest int" }, INT32_MAX } };
    return choose(it, ways, COUNT_OF(ways), way);
}

static spoiling spoil_real(const part *it, int way) {
    const spoiling ways[] = { { NOT_A_NUMBER, "NaN" },
                              { ABOVE_ALL, "infinity" },
                              { BELOW_ALL, "-infinity" } };
    if (way >= COUNT_OF(ways)) return (spoiling){ 0 };
    part_set_real(it, (double[]){ NAN, INFINITY, -INFINITY }[way]);
    return ways[way];
}

static spoiling spoil_pointer(const part *it, int way) {
    static char long_text[KN_MAX_ATTRIBUTE_BYTES + 2];
    if (!long_text[0]) memset(long_text, 'x', sizeof long_text - 1);
    const spoiling ways[] = { { NO_POINTER, "null" }, { NOT_UTF8, "not UTF-8" }, { TOO_LONG, "16 MB long" } };
    if (way >= (it->type->kind == API_TEXT ? COUNT_OF(ways) : 1)) return (spoiling){ 0 };
    part_set_pointer(it, (const char *[]){ NULL, "no/\xC0\xAF\xFF.knb", long_text }[way]);
    return ways[way];
}

spoiling spoil(const rig *r, const part *it, int way) {
    switch (it->type->kind) {
    case API_HANDLE: return spoil_handle(r, it, way);
    case API_SIGNED:
    case API_UNSIGNED: return spoil_whole(it, way);
    case API_ENUM: return spoil_enum(it, way);
    case API_REAL: return spoil_real(it, way);
    case API_TEXT:
    case API_CALLBACK:
    case API_INPUT:
    case API_OUTPUT: return spoil_pointer(it, way);
    default: return (spoiling){ 0 };
    }
}
