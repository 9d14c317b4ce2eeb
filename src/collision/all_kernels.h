// Every kernel, for a file that has included one backend of the SIMD layer. kernels.h says what each does.
#include "collision/broad/kernels.h"
#include "collision/broad/kernels_grid_filter.h"
#include "collision/mover/kernels.h"
#include "collision/narrow/kernels2.h"
#include "collision/narrow/kernels3.h"
#include "collision/narrow/kernels_hulls.h"
#include "collision/narrow/kernels_proxies.h"
#include "collision/pairs/kernels.h"

#define KN_ALL_KERNELS                                                                                       \
    {                                                                                                        \
        make_proxies, curve_keys, bound_proxies, enclose, pair_siblings, open_pairs, open_either,            \
            make_grid_filter, filter_leaves, test_proxies2, test_proxies3, near_hulls, test_hulls,           \
            list_unseen, test_one_pair, touch_envelopes                                                      \
    }
