// Graphics: shapes that are filled and outlined.
#include "collision/shape/def.h"
#include "collision/shape/geometry.h"
#include "collision/shape/polygon.h"
#include "draw/list/path.h"
#include "draw/parts/drawer.h"
#include "serial/reader.h"

#include <kaname/graphic.h>

#include <string.h>

typedef struct graphic {
    kn_graphic_def def;
    kn_vec2 *points; ///< A blob: the copy, and after it the corners of a filled polygon's triangles.
    uint32_t triangle_count;
    kn_bounds2 point_bounds;
} graphic;

static kn_shape shape_of(const kn_graphic_def *def) {
    return (kn_shape){ .kind = def->shape,
                       .size = { def->size[0], def->size[1] },
                       .radius = def->radius,
                       .offset = { def->offset[0], def->offset[1] },
                       .points2 = def->points2,
                       .point_count = def->point_count };
}

static bool needs_triangles(const kn_graphic_def *def) {
    return def->shape == KN_SHAPE_POLYGON && def->fill.a;
}

static size_t bytes_of(const kn_graphic_def *def) {
    return (size_t)def->point_count * sizeof(kn_vec2) * (needs_triangles(def) ? 4 : 1);
}

// Unlike a collider, a line may shrink to a point, and an outline may cross itself.
static kn_status check_points(kn_world *world, const char *call, const kn_graphic_def *def) {
    kn_shape shape = shape_of(def);
    for (int32_t i = 0; i < def->point_count; i++) {
        if (!kn_finite2(def->points2[i]))
            return kn_fail(world, KN_ERROR_ARGUMENT, call, "point %d is NaN or infinite", (int)i);
    }
    return needs_triangles(def) ? kn_check_shape_points(world, call, "", &shape) : KN_OK;
}

static void cut_into_triangles(graphic *it) {
    kn_outline outline;
    kn_outline_init(&outline, it->points, it->def.point_count);
    double winding = kn_outline_area(&outline);
    kn_vec2 *triangle = it->points + it->def.point_count;
    for (int32_t cursor = 0; kn_outline_cut_ear(&outline, winding, &cursor, triangle); triangle += 3) {
        for (int corner = 0; corner < 3; corner++)
            triangle[corner] = kn_add2(triangle[corner], kn_from_array2(it->def.offset));
        it->triangle_count++;
    }
}

static bool has_same_points(const kn_graphic_def *a, const kn_graphic_def *b) {
    return a->points2 == b->points2 && a->point_count == b->point_count && a->shape == b->shape &&
           needs_triangles(a) == needs_triangles(b) && a->offset[0] == b->offset[0] &&
           a->offset[1] == b->offset[1];
}

static kn_status make_graphic(kn_world *world, const char *call, uint32_t slot, void *record,
                              const void *source) {
    (void)slot;
    graphic *made = record;
    const kn_graphic_def given = made->def, *def = &given;
    kn_shape shape = shape_of(def);
    if (shape.kind == KN_SHAPE_RECT) shape.radius = 0;
    kn_status status = kn_check_shape_fields(world, call, "", &shape);
    if (status != KN_OK || !def->point_count) return status;
    if (source && has_same_points(def, source)) {
        *made = *(const graphic *)source;
        made->def = given;
        kn_blob_count(world, made->points, 1);
        return KN_OK;
    }
    status = check_points(world, call, def);
    if (status != KN_OK) return status;

    made->def.points2 = made->points = kn_blob_create(world, bytes_of(def));
    if (!made->points) return kn_fail_memory(world, call);
    memcpy(made->points, def->points2, (size_t)def->point_count * sizeof(kn_vec2));
    made->point_bounds = (kn_bounds2){ made->points[0], made->points[0] };
    for (int32_t i = 1; i < def->point_count; i++)
        made->point_bounds =
            kn_merge_bounds2(made->point_bounds, (kn_bounds2){ made->points[i], made->points[i] });
    if (needs_triangles(def)) cut_into_triangles(made);
    return KN_OK;
}

static void resolve_graphic(kn_world *world, uint32_t slot, void *item) {
    kn_graphic_def *def = item;
    kn_resolve_measures(def->shape, kn_entity_size3(world, kn_entity_at(world, slot)), def->size,
                        &def->radius);
}

static void count_graphic(kn_world *world, const void *record, int change) {
    const graphic *it = record;
    kn_blob_count(world, it->points, change);
}

static kn_bounds2 measure_graphic(const kn_world *world, const kn_placement2 *placement, const void *record) {
    (void)world;
    const graphic *it = record;
    kn_shape shape = shape_of(&it->def);
    float margin = it->def.stroke.a ? it->def.stroke_width / 2 : 0;
    kn_bounds2 bounds = kn_plain_bounds(&shape, kn_box_of(placement));
    if (it->points) {
        kn_vec2 offset = kn_from_array2(shape.offset);
        bounds = (kn_bounds2){ kn_add2(it->point_bounds.min, offset), kn_add2(it->point_bounds.max, offset) };
        margin = shape.kind == KN_SHAPE_CAPSULE2 ? margin + shape.radius : margin * KN_MITER_LIMIT;
    }
    return (kn_bounds2){ kn_sub2(bounds.min, (kn_vec2){ margin, margin }),
                         kn_add2(bounds.max, (kn_vec2){ margin, margin }) };
}

static void draw_graphic(kn_draw_builder *builder, const kn_drawable *given, const void *record) {
    const graphic *it = record;
    const kn_graphic_def *def = &it->def;
    if (!kn_draw_may_show(builder, given, measure_graphic(builder->world, &given->placement, it))) return;
    kn_mapping mapping = builder->view_transform.snaps ? kn_snapped_mapping(given) : *given->mapping;
    kn_drawable drawable = { given->placement, &mapping, kn_tinted(def->fill, given->color), given->slot };
    kn_shape shape = shape_of(def);
    kn_tessellate(builder, &shape, kn_box_of(&drawable.placement), kn_pixels_to_a_unit(&drawable));

    for (size_t i = 0; drawable.color.a && i < it->triangle_count; i++)
        kn_fill_triangle(builder, &drawable, def->blend, it->points + def->point_count + 3 * i);
    if (drawable.color.a && def->shape <= KN_SHAPE_CAPSULE2) kn_fill_path(builder, &drawable, def->blend);
    drawable.color = kn_tinted(def->stroke, given->color);
    if (drawable.color.a)
        kn_stroke_path(builder, &drawable, def->blend, def->stroke_width, def->shape != KN_SHAPE_POLYLINE);
}

static kn_status load_graphic(kn_reader *reader, const kn_value *object, void *item) {
    const kn_graphic_def *def = item;
    kn_status status = kn_load_component(reader, KN_COMPONENT_GRAPHIC, def);
    if (status != KN_OK) return status;
    bool is_line = def->shape == KN_SHAPE_POLYLINE;
    if ((is_line || !kn_get(reader->load, object, "fill")) && !kn_get(reader->load, object, "stroke"))
        KN_ADVISE(reader, "it draws nothing; give it %sa \"stroke\"", is_line ? "" : "a \"fill\" or ");
    kn_vec2 box = kn_entity_size2(reader->world, kn_current_entity(reader)->made);
    bool has_own_size = def->point_count || def->size[0] > 0 || def->size[1] > 0 ||
                        (def->shape == KN_SHAPE_CIRCLE && def->radius > 0);
    if (!has_own_size && box.x == 0 && box.y == 0)
        KN_ADVISE(reader, "it has no area, so it draws nothing; give the entity a \"size\"");
    return KN_OK;
}

static const char *const flat_shape_words[] = { "rect", "circle", "capsule", "polygon", "polyline", NULL };

static const kn_field graphic_fields[] = {
    KN_MEMBER(kn_graphic_def, shape, ENUM, .choices = flat_shape_words),
    KN_MEMBER(kn_graphic_def, size, VEC2, .max = FLT_MAX, .flags = KN_FIELD_AUTOMATIC),
    KN_MEMBER(kn_graphic_def, radius, FLOAT, KN_LENGTHS, .flags = KN_FIELD_AUTOMATIC),
    KN_MEMBER(kn_graphic_def, offset, VEC2),
    KN_MEMBER(kn_graphic_def, points2, VEC2, .key = "points", KN_LIST_OF(kn_graphic_def, point_count)),
    KN_MEMBER(kn_graphic_def, fill, COLOR),
    KN_MEMBER(kn_graphic_def, stroke, COLOR),
    KN_MEMBER(kn_graphic_def, stroke_width, FLOAT, KN_LENGTHS, .flags = KN_FIELD_AUTOMATIC),
    KN_MEMBER(kn_graphic_def, blend, ENUM, .choices = kn_blend_words),
};

const kn_component_type kn_graphic_type = {
    .layout = { KN_COMPONENT(graphic, kn_graphic_def, graphic_fields), KN_EXTRAS(kn_sharing_extras) },
    .noun = "graphic",
    .record_size = sizeof(graphic),
    .make = make_graphic,
    .resolve = resolve_graphic,
    .count_references = count_graphic,
    .is_shareable = true,
    .load = load_graphic,
    KN_DRAWN(.draw2 = draw_graphic, .measure2 = measure_graphic),
};

KN_DEFINE_CALLS(graphic, KN_COMPONENT_GRAPHIC, graphic)
