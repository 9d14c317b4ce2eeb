// Vectors in double precision, for work that subtracts nearly equal numbers.
#ifndef KN_MATH_PRECISE_H
#define KN_MATH_PRECISE_H

#include "base/compiler.h"

#include <kaname/maths.h>

#include <math.h>

typedef struct kn_dvec {
    double x, y, z;
} kn_dvec;

static const kn_dvec kn_dzero = { 0, 0, 0 };
static const kn_dvec kn_daxes[3] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };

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

/// `from` plus `direction` times `amount`.
static inline kn_dvec kn_dstep(kn_dvec from, kn_dvec direction, double amount) {
    return kn_dadd(from, kn_dscale(direction, amount));
}

static inline kn_dvec kn_dnegate(kn_dvec v) {
    return (kn_dvec){ -v.x, -v.y, -v.z };
}

static inline kn_dvec kn_dabs(kn_dvec v) {
    return (kn_dvec){ fabs(v.x), fabs(v.y), fabs(v.z) };
}

static inline bool kn_dis_zero(kn_dvec v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline double kn_dmin(double a, double b) {
    return a < b ? a : b;
}

static inline double kn_dmax(double a, double b) {
    return a > b ? a : b;
}

/// The component-wise minimum and maximum.
static inline kn_dvec kn_dlower(kn_dvec a, kn_dvec b) {
    return (kn_dvec){ kn_dmin(a.x, b.x), kn_dmin(a.y, b.y), kn_dmin(a.z, b.z) };
}

static inline kn_dvec kn_dupper(kn_dvec a, kn_dvec b) {
    return (kn_dvec){ kn_dmax(a.x, b.x), kn_dmax(a.y, b.y), kn_dmax(a.z, b.z) };
}

static inline double kn_dlargest(kn_dvec v) {
    return kn_dmax(kn_dmax(v.x, v.y), v.z);
}

static inline double kn_ddot(kn_dvec a, kn_dvec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// `v` less its projection on a unit direction.
static inline kn_dvec kn_dwithout(kn_dvec v, kn_dvec direction) {
    return kn_dstep(v, direction, -kn_ddot(v, direction));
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
