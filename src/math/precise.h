// Vectors in double precision, for work that subtracts nearly equal numbers.
#ifndef KN_MATH_PRECISE_H
#define KN_MATH_PRECISE_H

#include <kaname/maths.h>

#include <math.h>

typedef struct kn_dvec {
    double x, y, z;
} kn_dvec;

static inline kn_dvec kn_widen(kn_vec3 v) {
    return (kn_dvec){ v.x, v.y, v.z };
}

static inline kn_vec3 kn_narrow(kn_dvec v) {
    return (kn_vec3){ (float)v.x, (float)v.y, (float)v.z };
}

static inline kn_dvec kn_dadd(kn_dvec a, kn_dvec b) {
    return (kn_dvec){ a.x + b.x, a.y + b.y, a.z + b.z };
}

static inline kn_dvec kn_dsub(kn_dvec a, kn_dvec b) {
    return (kn_dvec){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static inline kn_dvec kn_dscale(kn_dvec v, double factor) {
    return (kn_dvec){ v.x * factor, v.y * factor, v.z * factor };
}

static inline double kn_ddot(kn_dvec a, kn_dvec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline kn_dvec kn_dcross(kn_dvec a, kn_dvec b) {
    return (kn_dvec){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline double kn_dlength(kn_dvec v) {
    return sqrt(kn_ddot(v, v));
}

/// Zero stays zero.
static inline kn_dvec kn_dnormalize(kn_dvec v) {
    double length = kn_dlength(v);
    return length > 0 ? (kn_dvec){ v.x / length, v.y / length, v.z / length } : v;
}

#endif
