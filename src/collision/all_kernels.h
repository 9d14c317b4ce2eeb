// Every kernel, for a file that has included one backend of the SIMD layer. kernels.h says what each does.
#include "collision/broad/kernels.h"
#include "collision/broad/kernels_sieve.h"
#include "collision/mover/kernels.h"
#include "collision/narrow/kernels2.h"
#include "collision/narrow/kernels3.h"
#include "collision/narrow/kernels_bodies.h"
#include "collision/narrow/kernels_hulls.h"
#include "collision/pairs/kernels.h"

#define KN_ALL_KERNELS                                                                                       \
    {                                                                                                        \
        make_bodies, curve_keys, bound_bodies, enclose, pair_siblings, open_pairs, open_either, make_sieve,  \
            sift, test_bodies2, test_bodies3, near_hulls, test_hulls, list_unseen, test_one_pair,            \
            touch_envelopes                                                                                  \
    }
