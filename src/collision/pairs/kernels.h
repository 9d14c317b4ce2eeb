// The pair table's kernel.
#include "collision/lanes.h"

KN_KERNEL void list_unseen(const uint32_t *stamps, uint32_t stamp, uint32_t begin, uint32_t end,
                           kn_selection *out) {
    size_t count = 0;
    for (; begin + 8 <= end; begin += 8) {
        kn_u8 group = kn_u8_load(stamps + begin);
        count = kn_append_lanes(
            out->indices, count,
            kn_nonzero_lanes(group) & kn_nonzero_lanes(kn_u8_xor(group, kn_u8_splat(stamp))), begin);
    }
    for (; begin < end; begin++) {
        if (stamps[begin] && stamps[begin] != stamp) out->indices[count++] = begin;
    }
    out->count = (uint32_t)count;
}
