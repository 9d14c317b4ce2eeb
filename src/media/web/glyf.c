// TrueType outlines.
#include "media/web/outline.h"

enum {
    HEADER_BYTES = 10,
    MAX_DEPTH = 16,

    // Flags of a point. Those for y are one bit higher than those for x.
    ON_CURVE = 1,
    X_IS_SHORT = 2,
    REPEATS = 8,
    X_IS_SAME_OR_POSITIVE = 16,

    // Flags of a component
    ARGUMENTS_ARE_WORDS = 1,
    ARGUMENTS_ARE_OFFSETS = 2,
    HAS_SCALE = 8,
    HAS_MORE = 0x20,
    HAS_TWO_SCALES = 0x40,
    HAS_MATRIX = 0x80
};

typedef struct affine {
    kn_vec2 x, y, origin;
} affine;

static kn_vec2 map_vector(affine map, kn_vec2 v) {
    return kn_vec2_add(kn_vec2_scale(map.x, v.x), kn_vec2_scale(map.y, v.y));
}

static kn_vec2 map_point(affine map, kn_vec2 point) {
    return kn_vec2_add(map_vector(map, point), map.origin);
}

// A simple glyph has three streams: run-length flags, and the changes in x and in y.
typedef struct point_reader {
    kn_span data;
    size_t flags_at, change_at[2];
    size_t flags, repeats;
    float position[2];
} point_reader;

static void read_point(point_reader *it) {
    if (it->repeats) {
        it->repeats--;
    } else {
        it->flags = kn_u8(it->data, it->flags_at++);
        if (it->flags & REPEATS) it->repeats = kn_u8(it->data, it->flags_at++);
    }
    for (size_t axis = 0; axis < 2; axis++) {
        bool is_same_or_positive = it->flags >> axis & X_IS_SAME_OR_POSITIVE;
        if (it->flags >> axis & X_IS_SHORT) {
            float change = (float)kn_u8(it->data, it->change_at[axis]++);
            it->position[axis] += is_same_or_positive ? change : -change;
        } else if (!is_same_or_positive) {
            it->position[axis] += (float)kn_s16(it->data, it->change_at[axis]);
            it->change_at[axis] += 2;
        }
    }
}

typedef struct point {
    kn_vec2 position;
    bool is_on_curve;
} point;

static point next_point(point_reader *reader, affine map) {
    read_point(reader);
    return (point){ map_point(map, (kn_vec2){ reader->position[0], reader->position[1] }),
                    reader->flags & ON_CURVE };
}

// Where the curve is as it arrives at `to`. Two control points imply a point on the curve between them.
static kn_vec2 joint(point from, point to) {
    if (to.is_on_curve) return to.position;
    return from.is_on_curve ? from.position : kn_vec2_scale(kn_vec2_add(from.position, to.position), 0.5f);
}

static void connect(kn_outline *outline, point from, point to) {
    if (!from.is_on_curve) {
        kn_outline_quadratic(outline, from.position, joint(from, to));
    } else if (to.is_on_curve) {
        kn_outline_line(outline, to.position);
    }
}

static void read_contour(point_reader *reader, size_t count, affine map, kn_outline *outline) {
    point first = next_point(reader, map);
    if (count == 1) return;
    point second = next_point(reader, map), latest = second;
    kn_outline_move(outline, joint(first, second));
    for (size_t i = 2; i < count; i++) {
        point next = next_point(reader, map);
        connect(outline, latest, next);
        latest = next;
    }
    connect(outline, latest, first);
    connect(outline, first, second);
}

static void read_simple(kn_span data, size_t contour_count, affine map, kn_outline *outline) {
    size_t ends_end = HEADER_BYTES + 2 * contour_count, point_count = kn_u16(data, ends_end - 2) + 1;
    point_reader reader = { data, .flags_at = ends_end + 2 + kn_u16(data, ends_end) }, measurer = reader;
    for (size_t i = 0; i < point_count && kn_outline_step(outline); i++)
        read_point(&measurer);
    reader.change_at[0] = measurer.flags_at;
    reader.change_at[1] = measurer.flags_at + measurer.change_at[0];
    if (!kn_span_holds(data, reader.change_at[1], measurer.change_at[1])) outline->status = KN_ERROR_FORMAT;

    for (size_t i = 0, begin = 0; i < contour_count && kn_outline_step(outline); i++) {
        size_t end = kn_u16(data, HEADER_BYTES + 2 * i) + 1;
        if (end < begin || end > point_count) outline->status = KN_ERROR_FORMAT;
        if (end > begin && outline->status == KN_OK) read_contour(&reader, end - begin, map, outline);
        begin = end;
    }
}

static float take_fraction(kn_span data, size_t *at) {
    *at += 2;
    return (float)kn_s16(data, *at - 2) / 16384;
}

// A component that is placed by matching points, as hardly any is, stays at the origin.
static affine take_placement(kn_span data, size_t *at, size_t flags) {
    affine map = { { 1, 0 }, { 0, 1 }, { 0, 0 } };
    bool is_wide = flags & ARGUMENTS_ARE_WORDS;
    if (flags & ARGUMENTS_ARE_OFFSETS) {
        map.origin.x = (float)(is_wide ? kn_s16(data, *at) : (int8_t)kn_u8(data, *at));
        map.origin.y = (float)(is_wide ? kn_s16(data, *at + 2) : (int8_t)kn_u8(data, *at + 1));
    }
    *at += is_wide ? 4 : 2;
    if (flags & (HAS_SCALE | HAS_TWO_SCALES | HAS_MATRIX)) map.x.x = map.y.y = take_fraction(data, at);
    if (flags & HAS_MATRIX) {
        map.x.y = take_fraction(data, at);
        map.y.x = take_fraction(data, at);
    }
    if (flags & (HAS_TWO_SCALES | HAS_MATRIX)) map.y.y = take_fraction(data, at);
    return map;
}

static size_t offset_of(const kn_glyf *glyf, size_t glyph) {
    return glyf->has_long_offsets ? kn_u32(glyf->offsets, 4 * glyph) : 2 * kn_u16(glyf->offsets, 2 * glyph);
}

// NOLINTNEXTLINE(misc-no-recursion): to MAX_DEPTH
static void read_glyph(const kn_glyf *glyf, size_t glyph, affine map, int depth, kn_outline *outline) {
    size_t start = offset_of(glyf, glyph);
    if (start == offset_of(glyf, glyph + 1)) return;
    kn_span data = kn_span_from(glyf->outlines, start);
    if (data.size < HEADER_BYTES || depth > MAX_DEPTH) outline->status = KN_ERROR_FORMAT;
    int contour_count = kn_s16(data, 0);
    if (contour_count > 0) read_simple(data, (size_t)contour_count, map, outline);

    size_t at = HEADER_BYTES;
    for (size_t flags = contour_count < 0 ? HAS_MORE : 0; flags & HAS_MORE && kn_outline_step(outline);) {
        flags = kn_u16(data, at);
        size_t component = kn_u16(data, at + 2);
        at += 4;
        affine own = take_placement(data, &at, flags);
        affine whole = { map_vector(map, own.x), map_vector(map, own.y), map_point(map, own.origin) };
        read_glyph(glyf, component, whole, depth + 1, outline);
    }
}

void kn_read_glyf_outline(const kn_glyf *glyf, size_t glyph, kn_outline *outline) {
    read_glyph(glyf, glyph, (affine){ { 1, 0 }, { 0, 1 }, { 0, 0 } }, 0, outline);
}
