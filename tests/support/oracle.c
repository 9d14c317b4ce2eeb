#include "oracle.h"

#include <math.h>

#define TURN 6.283185307179586

enum {
    SAMPLES = 72
};

oracle_matrix oracle_pose(kn_vec2 position, float angle, kn_vec2 scale) {
    double radians = angle, c = cos(radians), s = sin(radians);
    return (oracle_matrix){ c * scale.x, s * scale.x, -s * scale.y, c * scale.y, position.x, position.y };
}

oracle_matrix oracle_mul(oracle_matrix outer, oracle_matrix inner) {
    return (oracle_matrix){
        outer.a * inner.a + outer.c * inner.b,           outer.b * inner.a + outer.d * inner.b,
        outer.a * inner.c + outer.c * inner.d,           outer.b * inner.c + outer.d * inner.d,
        outer.a * inner.e + outer.c * inner.f + outer.e, outer.b * inner.e + outer.d * inner.f + outer.f,
    };
}

oracle_matrix oracle_from_affine(kn_affine2 m) {
    return (oracle_matrix){ m.x.x, m.x.y, m.y.x, m.y.y, m.origin.x, m.origin.y };
}

oracle_shape oracle_shape_of(oracle_matrix world, bool is_round, float half_width, float half_height) {
    return (oracle_shape){ oracle_mul(world, (oracle_matrix){ .a = half_width, .d = half_height }),
                           is_round };
}

static double reach_along(const oracle_shape *shape, double x, double y) {
    const oracle_matrix *m = &shape->matrix;
    double u = m->a * x + m->b * y, v = m->c * x + m->d * y;
    return m->e * x + m->f * y + (shape->is_round ? sqrt(u * u + v * v) : fabs(u) + fabs(v));
}

// How much their shadows on one direction overlap. The depth is the least of these.
static double shadow_overlap(const oracle_shape *a, const oracle_shape *b, double angle) {
    double x = cos(angle), y = sin(angle);
    return reach_along(a, x, y) + reach_along(b, -x, -y);
}

static double least_between(const oracle_shape *a, const oracle_shape *b, double low, double high) {
    for (int i = 0; i < 50; i++) {
        double left = low + (high - low) * 0.49, right = low + (high - low) * 0.51;
        if (shadow_overlap(a, b, left) < shadow_overlap(a, b, right)) {
            high = right;
        } else {
            low = left;
        }
    }
    return shadow_overlap(a, b, low);
}

// The normals of the sides, where the overlap has sharp dips that sampling could step over.
static double least_across_sides(const oracle_shape *a, const oracle_shape *b, const oracle_matrix *m) {
    double least = INFINITY;
    for (int quarter = 1; quarter < 4; quarter += 2) {
        least = fmin(least, shadow_overlap(a, b, atan2(m->b, m->a) + quarter * TURN / 4));
        least = fmin(least, shadow_overlap(a, b, atan2(m->d, m->c) + quarter * TURN / 4));
    }
    return least;
}

double oracle_depth(const oracle_shape *a, const oracle_shape *b) {
    double least = fmin(least_across_sides(a, b, &a->matrix), least_across_sides(a, b, &b->matrix));
    if (!a->is_round && !b->is_round) return least;

    double samples[SAMPLES], step = TURN / (double)SAMPLES;
    for (int i = 0; i < SAMPLES; i++)
        samples[i] = shadow_overlap(a, b, i * step);
    for (int i = 0; i < SAMPLES; i++) {
        bool is_dip =
            samples[i] <= samples[(i + 1) % SAMPLES] && samples[i] <= samples[(i + SAMPLES - 1) % SAMPLES];
        if (is_dip) least = fmin(least, least_between(a, b, (i - 1) * step, (i + 1) * step));
    }
    return least;
}

bool oracle_are_near(const oracle_shape *a, const oracle_shape *b) {
    return reach_along(a, 1, 0) + reach_along(b, -1, 0) > -1 &&
           reach_along(a, -1, 0) + reach_along(b, 1, 0) > -1 &&
           reach_along(a, 0, 1) + reach_along(b, 0, -1) > -1 &&
           reach_along(a, 0, -1) + reach_along(b, 0, 1) > -1;
}
