// Seeded shapes that bounce about in a square or a cube, described for no engine in particular.
#ifndef KN_BENCH_SWARM_H
#define KN_BENCH_SWARM_H

#include <kaname/maths.h>

/// In 3D a circle is a sphere. The peers are given only the first two.
typedef enum figure_kind {
    FIGURE_BOX,
    FIGURE_CIRCLE,
    FIGURE_ELLIPSE,
    FIGURE_CAPSULE,
    FIGURE_POLYGON,
    FIGURE_STAR
} figure_kind;

enum {
    GROUP_BULLETS = 1,
    GROUP_ENEMIES = 2
};

typedef struct figure {
    figure_kind kind;
    kn_vec3 half;   ///< Extents. A circle's radius is x.
    uint16_t group; ///< A bit, or 0 for a shape that meets every other.
    uint16_t meets; ///< The groups that it meets, if it is in one.
} figure;

/// Those that spin come first, then the others that move, and then those that keep still.
typedef struct swarm {
    int count, moving_count, spinning_count;
    bool are_still_ones_static; ///< Two static shapes make no pair.
    bool are_bullets_swept;
    bool are_still_ones_tiles; ///< They are the cells of one grid, which makes one pair with a shape.
    int layer_count;           ///< If not 0, shape i is in layer i % layer_count, and meets only that.
    float low, side;           ///< Each axis runs from `low` to `low + side`.
    figure *figures;

    // In 2D; otherwise null.
    kn_vec2 *positions, *velocities;
    float *angles, *spins;

    // In 3D; otherwise null.
    kn_vec3 *positions3, *velocities3;
    kn_quat *rotations, *turns;

    /// These are destroyed in this frame, and like shapes are created at their new positions.
    int first_replaced, replaced_count;

    uint64_t seed;
} swarm;

typedef swarm swarm_maker(int count);

swarm swarm_plain(int count);
swarm swarm_3d(int count);
swarm swarm_bullets(int count);
swarm swarm_swept_bullets(int count);
swarm swarm_level(int count);
swarm swarm_tiled_level(int count);
swarm swarm_mixed(int count);
swarm swarm_teapot(int count);
swarm swarm_ellipses(int count);
swarm swarm_capsules(int count);
swarm swarm_polygons(int count);
swarm swarm_stars(int count);
swarm swarm_assorted(int count);
swarm swarm_few_move(int count);
swarm swarm_layers(int count);
swarm swarm_outlier(int count);
swarm swarm_pile(int count);

void swarm_advance(swarm *shapes);
void swarm_destroy(swarm *shapes);

#endif
