// Any shape as a union of convex pieces, in double precision, to check the library against. It has no
// simplex and no expanding polytope: it tries every direction in which two pieces could be shallowest.
#ifndef KN_TEST_PIECES_H
#define KN_TEST_PIECES_H

#include <kaname/shape.h>

#define PIECE_POINTS 16
#define PIECE_EDGES 32
#define SOLID_PIECES 32

typedef struct triple {
    double x, y, z;
} triple;

triple triple_of(kn_vec3 v);
kn_vec3 triple_rounded(triple v);
triple triple_add_scaled(triple a, triple b, double factor);
double triple_dot(triple a, triple b);
double triple_length(triple v);

/// The convex hull of the points, grown by the unit ball under `axes`.
typedef struct piece {
    triple points[PIECE_POINTS];
    int point_count;
    triple edges[PIECE_EDGES]; ///< The directions between its points, each once.
    int edge_count;
    triple axes[3];
    bool is_round;
    kn_part part;
} piece;

/// Shapes in 2D have z = 0.
typedef struct solid {
    piece pieces[SOLID_PIECES];
    int count;
    bool is_3d;
} solid;

/// Adds a shape that has its own size. A polygon that is not convex must be star-shaped about its origin.
void solid_add(solid *target, const kn_shape *shape, kn_part part);
void solid_of_point(solid *target, triple point, bool is_3d);

/// Each changes the pieces from `first` on.
void solid_transform(solid *target, int first, kn_affine3 matrix);
void solid_move(solid *target, int first, triple motion);

/// Makes it all that it covers along the way.
void solid_sweep(solid *target, triple motion);

/// Keeps only the pieces of that part.
void solid_keep_part(solid *target, kn_part part);

/// The largest coordinate that it reaches.
double solid_reach(const solid *target);

/// How far `a` must move along the unit vector to be wholly beyond `b`.
double piece_overlap_along(const piece *a, const piece *b, triple direction);

/// The shortest move that clears a piece of `a` from one of `b`, for the deepest two; or minus the distance.
/// A result at or below `floor` is given as `floor`, which is quicker. `normal` may be null.
double solid_depth(const solid *a, const solid *b, double floor, triple *normal);

/// The same for a point.
double solid_depth_of_point(const solid *target, triple point, double floor);

#endif
