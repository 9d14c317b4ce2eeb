// What a simulation has done: a hash of each part of it, and counts that show that it was busy.
#ifndef DIGEST_H
#define DIGEST_H

#include <kaname/kaname.h>

/// The later lean on the earlier, so the first that differs is the likeliest cause.
typedef enum part {
    NUMBERS,
    TRANSFORMS,
    TWEENS,
    EVENTS,
    QUERIES,
    MOVERS,
    PICTURE,
    SAVES,
    PART_COUNT
} part;

extern const char *const part_names[PART_COUNT];

#define EACH_FEAT(X)                                                                                         \
    X(reparented)                                                                                            \
    X(mirrored)                                                                                              \
    X(far_down)                                                                                              \
    X(set_in_bulk)                                                                                           \
    X(tween_ends)                                                                                            \
    X(timers)                                                                                                \
    X(clip_frames)                                                                                           \
    X(clip_ends)                                                                                             \
    X(enters)                                                                                                \
    X(hits)                                                                                                  \
    X(sweeps)                                                                                                \
    X(tiles_met)                                                                                             \
    X(parted)                                                                                                \
    X(exits_by_death)                                                                                        \
    X(exits_by_switch)                                                                                       \
    X(exits_by_filter)                                                                                       \
    X(made_in_handler)                                                                                       \
    X(destroyed_in_handler)                                                                                  \
    X(bumps)                                                                                                 \
    X(walls)                                                                                                 \
    X(ceilings) X(dropped_through) X(particles) X(vertices) X(instances) X(picks) X(rollbacks) X(loads)

/// These must happen both in 2D and in 3D.
#define EACH_FEAT_OF_A_SPACE(X)                                                                              \
    X(points)                                                                                                \
    X(bounds)                                                                                                \
    X(shapes)                                                                                                \
    X(partners)                                                                                              \
    X(rays)                                                                                                  \
    X(shape_casts)                                                                                           \
    X(all_rays)                                                                                              \
    X(all_shape_casts)                                                                                       \
    X(nearest) X(overlaps) X(deep_contacts) X(far_contacts) X(event_contacts) X(floors) X(slopes) X(rides)

#define AS_COUNT(name) int32_t name;

typedef struct space_counts {
    EACH_FEAT_OF_A_SPACE(AS_COUNT)
} space_counts;

typedef struct counts {
    EACH_FEAT(AS_COUNT)
    space_counts in2, in3;
    int32_t enters_by_shape[KN_SHAPE_MESH + 1];
    int32_t tweens_by_easing[KN_EASE_IN_OUT_BOUNCE + 1];
} counts;

/// Says on stderr what never happened.
bool is_busy(const counts *seen);

typedef struct digest {
    uint64_t of[PART_COUNT];
} digest;

void mix(uint64_t *hash, uint64_t value);

/// Ends the program at a NaN, whose bits differ between processors.
void mix_floats(uint64_t *hash, const void *floats, size_t size);

/// For a float, or a struct of nothing but floats.
#define MIX_FLOATS(hash, type, value) mix_floats(hash, &(struct { type it; }){ value }, sizeof(type))

void mix_part(uint64_t *hash, kn_part met);
void mix_color(uint64_t *hash, kn_color color);

#endif
