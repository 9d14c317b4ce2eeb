// The minimum translation out of several overlaps at once.
//
// The shortest way out of one part may lead into its neighbour, as at the seam between two tiles. So each
// part's normal is followed until the shape is clear of all the parts, and the shortest such move wins.
#include "collision/narrow/shape_pair.h"

enum {
    MAX_DIRECTIONS = 8,
    MAX_CROSSINGS = 4096
};

// Overlaps shallower than this fraction of the tolerance are ignored.
#define MIN_OVERLAP 0.25

// Separations, deepest first, no two in the same direction.
typedef struct overlaps {
    kn_separation list[MAX_DIRECTIONS + 1];
    int count;
} overlaps;

static void list_overlap(kn_part_search *search, const kn_convex *a, const kn_convex *b) {
    overlaps *it = search->context;
    double gap = -MIN_OVERLAP * kn_pair_tolerance(a, search->offset, b);
    kn_separation found = kn_separate(a, search->offset, b, -INFINITY, gap);
    if (found.distance >= gap) return;

    int place = 0;
    while (place < it->count && kn_ddot(it->list[place].normal, found.normal) < 0.9999)
        place++;
    if (place < it->count && it->list[place].distance <= found.distance) return;
    if (place == it->count && it->count < MAX_DIRECTIONS) it->count++;
    for (; place > 0 && it->list[place - 1].distance > found.distance; place--)
        it->list[place] = it->list[place - 1];
    it->list[place] = found;
}

typedef struct crossing {
    kn_dvec direction;
    double length; // The distance to the far side of every part that overlaps now.
} crossing;

static void cross_overlap(kn_part_search *search, const kn_convex *a, const kn_convex *b) {
    crossing *it = search->context;
    double gap = -MIN_OVERLAP * kn_pair_tolerance(a, search->offset, b);
    if (kn_separate(a, search->offset, b, gap, gap).distance >= gap) return;

    // Cast back from where even the parts' projections on the direction are disjoint.
    double beyond = kn_convex_reach(b, it->direction) + kn_convex_reach(a, kn_dnegate(it->direction)) -
                    kn_ddot(search->offset, it->direction);
    kn_approach back = { .fraction = 0 };
    kn_approach_to(a, kn_dstep(search->offset, it->direction, beyond), kn_dnegate(it->direction), b, 0,
                   beyond, &back);
    it->length = kn_dmax(it->length, beyond - back.fraction);
}

// Returns more than `limit` if the shapes still overlap there.
static double length_to_clear(const kn_shape_pair *pair, kn_dvec direction, double limit) {
    double length = 0;
    for (int i = 0; i < MAX_CROSSINGS && length <= limit; i++) {
        crossing it = { direction, 0 };
        kn_part_search search = { .offset = kn_dscale(direction, length),
                                  .visit = cross_overlap,
                                  .context = &it };
        kn_search_pair(pair, &search);
        if (it.length == 0) return length;
        length += it.length;
    }
    return INFINITY;
}

// Finds a short translation that clears every overlap, as a separation; false if there is none.
static bool find_min_translation(const kn_shape_pair *pair, kn_separation *delta) {
    overlaps found = { .count = 0 };
    kn_part_search search = { .visit = list_overlap, .context = &found };
    kn_search_pair(pair, &search);
    if (!found.count) return false;

    // In a corner no single normal clears, but the sum of the deepest few does.
    kn_dvec directions[2 * MAX_DIRECTIONS], sum = kn_dzero;
    int count = 0;
    for (int i = 0; i < found.count; i++) {
        sum = kn_dstep(sum, found.list[i].normal, -found.list[i].distance);
        directions[count++] = found.list[i].normal;
        if (i) directions[count++] = kn_dnormalize(sum);
    }

    *delta = (kn_separation){ -INFINITY, kn_dzero, found.list[0].point };
    for (int i = 0; i < count; i++) {
        double length =
            kn_dis_zero(directions[i]) ? INFINITY : length_to_clear(pair, directions[i], -delta->distance);
        if (length < -delta->distance) *delta = (kn_separation){ -length, directions[i], delta->point };
    }
    return !kn_dis_zero(delta->normal);
}

static bool is_one_part(const kn_world_shape *world_shape) {
    const kn_geometry *geometry = world_shape->collider->geometry;
    return !geometry ||
           (!world_shape->collider->grid && geometry->shapes.count == 1 && geometry->parts.count <= 1);
}

bool kn_shape_pair_contact(const kn_shape_pair *pair, kn_shape_hit *shape_hit) {
    if (!kn_shape_pair_nearest(pair, INFINITY, shape_hit)) return false;
    kn_separation *deepest = &shape_hit->separation, delta;
    deepest->point = kn_dstep(deepest->point, deepest->normal, deepest->distance / 2);
    if (deepest->distance >= 0 || (is_one_part(pair->a) && is_one_part(pair->b))) return true;
    if (find_min_translation(pair, &delta)) {
        deepest->normal = delta.normal;
        deepest->distance = delta.distance;
    }
    return true;
}
