// Finding the leaves that one probe comes near.
#include "collision/broad/bvh.h"

// The probe in floats, grown enough to cover their rounding. Its axes are those of the
// views: x and y, and then x and z.
typedef struct float_probe {
    kn_vec2 low[2], high[2], inverse_motion[2];
} float_probe;

typedef struct pending {
    uint32_t level, element;
    float entry;
} pending;

static float inverse_of(double motion) {
    return fabs(motion) > 1e-20 ? (float)(1 / motion) : 1e20f;
}

static float_probe to_floats(const kn_leaf_search *search, double margin) {
    kn_dbox box = kn_dbox_grown(search->probe.box, margin);
    kn_vec3 low = kn_narrow(kn_dsub(box.center, box.half)), high = kn_narrow(kn_dadd(box.center, box.half));
    kn_vec3 inverse = { inverse_of(search->probe.motion.x), inverse_of(search->probe.motion.y),
                        inverse_of(search->probe.motion.z) };
    return (float_probe){ { { low.x, low.y }, { low.x, low.z } },
                          { { high.x, high.y }, { high.x, high.z } },
                          { { inverse.x, inverse.y }, { inverse.x, inverse.z } } };
}

// Plain loops over the eight lanes, which compilers turn into SIMD.
static inline void clip_to_slabs(const float *min, const float *max, float low, float high, float inverse,
                                 float *restrict entry, float *restrict exit) {
    const float *near = inverse < 0 ? max : min, *far = inverse < 0 ? min : max;
    float front = inverse < 0 ? low : high, back = inverse < 0 ? high : low;
    for (int i = 0; i < 8; i++) {
        entry[i] = kn_max((near[i] - front) * inverse, entry[i]);
        exit[i] = kn_min((far[i] - back) * inverse, exit[i]);
    }
}

static inline void add_squared_gaps(const float *min, const float *max, float low, float high,
                                    float *restrict squares) {
    for (int i = 0; i < 8; i++) {
        float gap = kn_max(kn_max(min[i] - high, low - max[i]), 0);
        squares[i] += gap * gap;
    }
}

// For each lane, the fraction or distance at which the probe comes to it; infinity if it never does.
static void find_entries(const float_probe *probe, bool is_radial, const kn_bvh_node *front,
                         const kn_bvh_node *top, float *restrict entries) {
    float entry[8] = { 0 }, exit[8] = { 2, 2, 2, 2, 2, 2, 2, 2 };
    if (is_radial) {
        add_squared_gaps(front->min_x, front->max_x, probe->low[0].x, probe->high[0].x, entry);
        add_squared_gaps(front->min_y, front->max_y, probe->low[0].y, probe->high[0].y, entry);
        if (top) add_squared_gaps(top->min_y, top->max_y, probe->low[1].y, probe->high[1].y, entry);
        for (int i = 0; i < 8; i++)
            entries[i] = sqrtf(entry[i]) * (1 - 8 * FLT_EPSILON);
        return;
    }
    clip_to_slabs(front->min_x, front->max_x, probe->low[0].x, probe->high[0].x, probe->inverse_motion[0].x,
                  entry, exit);
    clip_to_slabs(front->min_y, front->max_y, probe->low[0].y, probe->high[0].y, probe->inverse_motion[0].y,
                  entry, exit);
    if (top)
        clip_to_slabs(top->min_y, top->max_y, probe->low[1].y, probe->high[1].y, probe->inverse_motion[1].y,
                      entry, exit);
    for (int i = 0; i < 8; i++) {
        float early = entry[i] * (1 - 8 * FLT_EPSILON);
        entries[i] = early <= exit[i] ? early : INFINITY;
    }
}

static void probe_nodes(const kn_bvh *bvh, const kn_leaf_search *search, const float_probe *probe) {
    pending stack[8 * KN_BVH_MAX_LEVELS];
    stack[0] = (pending){ bvh->height, 0, 0 };
    for (uint32_t count = 1; count;) {
        pending opened = stack[--count];
        if (opened.entry > *search->probe.limit) continue;
        if (!opened.level) {
            search->visit(bvh->slots.items[opened.element], search->context);
            continue;
        }
        float entries[8], limit = (float)kn_dmin(*search->probe.limit * (1 + FLT_EPSILON), FLT_MAX);
        kn_node_views below = kn_bvh_views(bvh, opened.level - 1);
        find_entries(probe, search->is_radial, below.front + opened.element,
                     below.top ? below.top + opened.element : NULL, entries);
        uint32_t lanes = 0, first = count;
        for (uint32_t lane = 0; lane < 8; lane++)
            lanes |= (uint32_t)(entries[lane] <= limit) << lane;
        for (; lanes; lanes &= lanes - 1) {
            uint32_t lane = kn_lowest_set_bit(lanes), place = count++;
            for (; place > first && stack[place - 1].entry < entries[lane]; place--)
                stack[place] = stack[place - 1];
            stack[place] = (pending){ opened.level - 1, opened.element * 8 + lane, entries[lane] };
        }
    }
}

static void probe_tail(const kn_bvh *bvh, const kn_bvh_context *context, const kn_leaf_search *search,
                       const float_probe *probe) {
    for (uint32_t first = bvh->fitted_count; first < bvh->slots.count; first += 8) {
        uint32_t slots[8];
        for (uint32_t i = 0; i < 8; i++)
            slots[i] = first + i < bvh->slots.count ? bvh->slots.items[first + i] : 0;
        kn_bvh_node views[2];
        for (int view = 0; view <= bvh->is_3d; view++)
            context->kernels->gather_leaves(context->bounds[view].items, slots, 1, &views[view]);
        float entries[8];
        find_entries(probe, search->is_radial, &views[KN_VIEW_FRONT], bvh->is_3d ? &views[KN_VIEW_TOP] : NULL,
                     entries);
        for (uint32_t i = 0; i < 8; i++) {
            if (slots[i] && entries[i] <= *search->probe.limit) search->visit(slots[i], search->context);
        }
    }
}

void kn_bvh_probe(const kn_bvh *bvh, const kn_bvh_context *context, const kn_leaf_search *search) {
    if (!bvh->live_count) return;
    float_probe probe = to_floats(search, kn_dbox_tolerance(search->probe.box) * 2);
    if (bvh->fitted_count) probe_nodes(bvh, search, &probe);
    probe_tail(bvh, context, search, &probe);
}
