// A scene's resource totals, which have limits because a few bytes of a file can ask for a great deal of
// memory. A save counts them too, so that it never writes what a load would refuse.
#ifndef KN_SERIAL_TOTALS_H
#define KN_SERIAL_TOTALS_H

#include "file/load.h"

typedef enum kn_total {
    KN_TOTAL_PIXELS,
    KN_TOTAL_TILE_KINDS,
    KN_TOTAL_FONTS,
    KN_TOTAL_PARTICLES,
    KN_TOTAL_KINDS
} kn_total;

typedef struct kn_totals {
    uint64_t counts[KN_TOTAL_KINDS];
} kn_totals;

/// Adds to a total, and fails the load if that is then over its limit.
void kn_count_total(kn_load *load, kn_totals *totals, kn_total kind, uint64_t more);

#endif
