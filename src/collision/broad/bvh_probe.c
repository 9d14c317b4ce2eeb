// Finding the leaves whose bounds one probe touches.
#include "collision/broad/bvh.h"

// The probe in floats, grown enough to cover their rounding.
typedef struct float_probe {
    float low[3], high[3], inverse_motion[3];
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
    return (float_probe){ { low.x, low.y, low.z },
                          { high.x, high.y, high.z },
                          { inverse.x, inverse.y, inverse.z } };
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

// For each lane, the fraction or distance at which the probe enters its bounds; infinity for a miss.
static void find_entries(const float_probe *probe, bool is_radial, uint32_t dims, const kn_slab *node,
                         float *restrict entries) {
    float entry[8] = { 0 }, exit[8] = { 2, 2, 2, 2, 2, 2, 2, 2 };
    if (is_radial) {
        for (uint32_t axis = 0; axis < dims; axis++)
            add_squared_gaps(node[axis].min, node[axis].max, probe->low[axis], probe->high[axis], entry);
        for (int i = 0; i < 8; i++)
            entries[i] = sqrtf(entry[i]) * (1 - 8 * FLT_EPSILON);
        return;
    }
    for (uint32_t axis = 0; axis < dims; axis++)
        clip_to_slabs(node[axis].min, node[axis].max, probe->low[axis], probe->high[axis],
                      probe->inverse_motion[axis], entry, exit);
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
        find_entries(probe, search->is_radial, bvh->dims, kn_bvh_node(bvh, opened.level - 1, opened.element),
                     entries);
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
        uint32_t count = kn_at_most(bvh->slots.count - first, 8);
        kn_slab node[3];
        context->kernels->bound_proxies(bvh->dims, kn_bvh_proxy(bvh, first), count, node);
        float entries[8];
        find_entries(probe, search->is_radial, bvh->dims, node, entries);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t slot = bvh->slots.items[first + i];
            if (slot && entries[i] <= *search->probe.limit) search->visit(slot, search->context);
        }
    }
}

void kn_bvh_probe(const kn_bvh *bvh, const kn_bvh_context *context, const kn_leaf_search *search) {
    if (!bvh->live_count) return;
    float_probe probe = to_floats(search, kn_dbox_tolerance(search->probe.box) * 2);
    if (bvh->fitted_count) probe_nodes(bvh, search, &probe);
    probe_tail(bvh, context, search, &probe);
}
