// The exact test of an ellipse against a circle, a parallelogram or another ellipse. It only says yes or no,
// and so is several times faster than finding the depth.
//
// Two convex shapes are deeper in each other than the tolerance if their Minkowski difference holds the
// disc of that radius about the origin. A polygon is grown inside the difference: an edge that clears the
// disc is done with, and any other is split at the farthest point beyond it, unless that point shows that
// the difference itself does not clear the disc.
#include "collision/narrow/body.h"

enum {
    MAX_PENDING_CORNERS = 64
};

typedef struct point {
    double x, y;
} point;

static double dot(point a, point b) {
    return a.x * b.x + a.y * b.y;
}

// The farthest point along a unit direction, from the body's centre.
static point farthest_in_body(const kn_body *body, point direction) {
    point u = { body->u.x, body->u.y }, v = { body->v.x, body->v.y };
    double along_u = dot(u, direction), along_v = dot(v, direction), radius = 0;
    if (body->radius == KN_BODY_ELLIPSE) {
        double length = sqrt(along_u * along_u + along_v * along_v);
        along_u /= length;
        along_v /= length;
    } else {
        along_u = copysign(1, along_u);
        along_v = copysign(1, along_v);
        radius = body->radius;
    }
    return (point){ u.x * along_u + v.x * along_v + direction.x * radius,
                    u.y * along_u + v.y * along_v + direction.y * radius };
}

// Each body is symmetric about its centre, so subtracting one is adding it.
static point farthest_in_difference(const kn_body *a, const kn_body *b, point direction) {
    point in_a = farthest_in_body(a, direction), in_b = farthest_in_body(b, direction);
    return (point){ ((double)a->center.x - b->center.x) + (in_a.x + in_b.x),
                    ((double)a->center.y - b->center.y) + (in_a.y + in_b.y) };
}

static point unit_or_x(point v) {
    double length = sqrt(dot(v, v));
    return length > 0 ? (point){ v.x / length, v.y / length } : (point){ 1, 0 };
}

bool kn_bodies_overlap(const kn_body *a, const kn_body *b) {
    double tolerance = kn_max(a->tolerance, b->tolerance);
    point towards_b =
        unit_or_x((point){ (double)b->center.x - a->center.x, (double)b->center.y - a->center.y });
    point corner = farthest_in_difference(a, b, towards_b);
    if (dot(corner, towards_b) <= tolerance) return false;

    point pending[MAX_PENDING_CORNERS] = { corner, farthest_in_difference(
                                                       a, b, (point){ -towards_b.x, -towards_b.y }) };
    for (int count = 2; count > 0;) {
        point next = pending[count - 1];
        point outward = unit_or_x((point){ next.y - corner.y, corner.x - next.x });
        double clearance = dot(corner, outward);
        if (clearance <= tolerance) {
            point beyond = farthest_in_difference(a, b, outward);
            if (dot(beyond, outward) <= tolerance) return false;
            // An edge within a thousandth of the tolerance of the outline is as good as the outline.
            if (dot(beyond, outward) - clearance > tolerance / 1024 && count < MAX_PENDING_CORNERS) {
                pending[count++] = beyond;
                continue;
            }
        }
        corner = next;
        count--;
    }
    return true;
}
