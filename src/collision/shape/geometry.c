// Copying and sharing geometries.
#include "collision/shape/geometry.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_CACHED_CORNERS = 1024, // Larger geometries are not cached.
    MAX_SHAPES_IN_ALL = 1 << 20
};

typedef struct totals {
    size_t shapes, points2, points3, triangles;
} totals;

typedef kn_status shape_check(kn_world *world, const char *call, const char *place, const kn_shape *shape);

static kn_status check_each(kn_world *world, const char *call, kn_shape_lists source, shape_check *check) {
    for (int32_t list = 0; list < source.count; list++) {
        for (int32_t i = 0; i < source.lists[list].shape_count; i++) {
            // Check silently first, since formatting `place` costs more than the check.
            const kn_shape *shape = &source.lists[list].shapes[i];
            if (check(NULL, call, "", shape) == KN_OK) continue;
            char place[64] = "";
            if (source.are_tiles) {
                snprintf(place, sizeof place, "tile kind %d, shape %d: ", (int)list, (int)i);
            } else if (source.lists[list].shape_count > 1) {
                snprintf(place, sizeof place, "shape %d: ", (int)i);
            }
            return check(world, call, place, shape);
        }
    }
    return KN_OK;
}

static kn_status check_lists(kn_world *world, const char *call, kn_shape_lists source) {
    size_t total = 0;
    for (const kn_tile_kind *list = source.lists; list < source.lists + source.count; list++) {
        if (list->shape_count < 0 || (list->shape_count && !list->shapes)) {
            return kn_fail(world, KN_ERROR_ARGUMENT, call,
                           "a list of shapes is null, or its count is negative");
        }
        total += (size_t)list->shape_count;
        if (list->shape_count > KN_MAX_SHAPES || total > MAX_SHAPES_IN_ALL) {
            return kn_fail(world, KN_ERROR_LIMIT, call,
                           "there are over %d shapes in a list, or 2^20 in all; use several colliders",
                           KN_MAX_SHAPES);
        }
    }
    return check_each(world, call, source, kn_check_shape_fields);
}

static kn_status add_up(kn_world *world, const char *call, kn_shape_lists source, totals *sum, bool *is_3d) {
    for (const kn_tile_kind *list = source.lists; list < source.lists + source.count; list++) {
        for (int32_t i = 0; i < list->shape_count; i++) {
            const kn_shape *shape = &list->shapes[i];
            if (!sum->shapes++) *is_3d = kn_kind_is_3d(shape->kind) && !source.are_tiles;
            if (kn_kind_is_3d(shape->kind) != *is_3d) {
                return kn_fail(
                    world, KN_ERROR_ARGUMENT, call,
                    "2D and 3D shapes are mixed, and tiles count as 2D; give each kind its own entity");
            }
            *(*is_3d ? &sum->points3 : &sum->points2) += (size_t)shape->point_count;
            sum->triangles += (size_t)shape->triangle_count;
            if (sum->points2 + sum->points3 <= KN_MAX_SHAPE_ELEMENTS &&
                sum->triangles <= KN_MAX_SHAPE_ELEMENTS)
                continue;
            return kn_fail(world, KN_ERROR_LIMIT, call,
                           "there are over %d points or triangles; use several colliders",
                           KN_MAX_SHAPE_ELEMENTS);
        }
    }
    return KN_OK;
}

// A shape as runs of bytes, each a whole number of 32-bit words, with no pointers or padding among them.
typedef struct shape_bytes {
    uint32_t words[11];
    const void *points;
    size_t points_size, triangles_size;
} shape_bytes;

static shape_bytes bytes_of(const kn_shape *shape) {
    bool is_3d = kn_kind_is_3d(shape->kind);
    shape_bytes bytes = {
        .words = { shape->kind, (uint32_t)shape->point_count, (uint32_t)shape->triangle_count,
                   (uint32_t)(shape->solid + 2 * shape->one_way) },
        .points = is_3d ? (const void *)shape->points3 : shape->points2,
        .points_size = (size_t)shape->point_count * (is_3d ? sizeof(kn_vec3) : sizeof(kn_vec2)),
        .triangles_size = (size_t)shape->triangle_count * 3 * sizeof(uint32_t),
    };
    memcpy(&bytes.words[4], shape->size, sizeof shape->size);
    memcpy(&bytes.words[7], shape->offset, sizeof shape->offset);
    memcpy(&bytes.words[10], &shape->radius, sizeof shape->radius);
    return bytes;
}

static uint64_t add_to_hash(uint64_t hash, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += 4) {
        uint32_t word;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = (hash ^ hash >> 32 ^ word) * 0x9E3779B97F4A7C15U;
    }
    return hash;
}

static uint64_t hash_of(kn_shape_lists source) {
    uint64_t hash = 1;
    for (const kn_tile_kind *list = source.lists; list < source.lists + source.count; list++) {
        hash = add_to_hash(hash, &list->shape_count, sizeof list->shape_count);
        for (int32_t i = 0; i < list->shape_count; i++) {
            shape_bytes bytes = bytes_of(&list->shapes[i]);
            hash = add_to_hash(add_to_hash(hash, bytes.words, sizeof bytes.words), bytes.points,
                               bytes.points_size);
            hash = add_to_hash(hash, list->shapes[i].triangles, bytes.triangles_size);
        }
    }
    return hash | 1;
}

static bool is_same_shape(const kn_shape *a, const kn_shape *b) {
    shape_bytes first = bytes_of(a), second = bytes_of(b);
    return memcmp(first.words, second.words, sizeof first.words) == 0 &&
           (!first.points_size || memcmp(first.points, second.points, first.points_size) == 0) &&
           (!first.triangles_size || memcmp(a->triangles, b->triangles, first.triangles_size) == 0);
}

static bool is_copy_of(const kn_geometry *geometry, kn_shape_lists source) {
    if (geometry->lists.count != (uint32_t)source.count) return false;
    for (int32_t list = 0; list < source.count; list++) {
        const kn_tile_kind *ours = &geometry->lists.items[list], *theirs = &source.lists[list];
        if (ours->shape_count != theirs->shape_count) return false;
        for (int32_t i = 0; i < ours->shape_count; i++) {
            if (!is_same_shape(&ours->shapes[i], &theirs->shapes[i])) return false;
        }
    }
    return true;
}

static void copy_shape(kn_geometry *geometry, kn_shape shape) {
    shape_bytes bytes = bytes_of(&shape);
    if (shape.point_count && geometry->is_3d) {
        shape.points3 =
            memcpy(geometry->points3.items + geometry->points3.count, bytes.points, bytes.points_size);
        geometry->points3.count += (uint32_t)shape.point_count;
    } else if (shape.point_count) {
        shape.points2 =
            memcpy(geometry->points2.items + geometry->points2.count, bytes.points, bytes.points_size);
        geometry->points2.count += (uint32_t)shape.point_count;
    }
    if (shape.triangle_count) {
        shape.triangles = memcpy(geometry->triangles.items + geometry->triangles.count, shape.triangles,
                                 bytes.triangles_size);
        geometry->triangles.count += 3 * (uint32_t)shape.triangle_count;
    }
    geometry->has_solid |= shape.solid;
    geometry->has_one_way |= shape.one_way;
    KN_PUSH(geometry->shapes, shape);
}

static bool copy_lists(kn_geometry *geometry, const kn_allocator *allocator, kn_shape_lists source,
                       totals sum) {
    if (!KN_RESERVE(allocator, geometry->lists, (size_t)source.count) ||
        !KN_RESERVE(allocator, geometry->shapes, sum.shapes + 1) ||
        !KN_RESERVE(allocator, geometry->points2, sum.points2) ||
        !KN_RESERVE(allocator, geometry->points3, sum.points3) ||
        !KN_RESERVE(allocator, geometry->triangles, 3 * sum.triangles)) {
        return false;
    }
    for (const kn_tile_kind *list = source.lists; list < source.lists + source.count; list++) {
        KN_PUSH(geometry->lists,
                ((kn_tile_kind){ geometry->shapes.items + geometry->shapes.count, list->shape_count }));
        for (int32_t i = 0; i < list->shape_count; i++)
            copy_shape(geometry, list->shapes[i]);
    }
    return true;
}

static void share(kn_geometries *all, const kn_allocator *allocator, kn_geometry *geometry) {
    KN_PUSH(all->shared, (kn_geometry_ref){ geometry });
    geometry->index = all->shared.count;
    kn_map_put(&all->by_hash, geometry->hash, geometry->index);
    if (geometry->corners.count + geometry->shapes.count > MAX_CACHED_CORNERS) return;

    kn_geometry_ref *cached = &all->cached[all->next_cached++ % KN_CACHED_GEOMETRIES];
    kn_geometry_drop(all, allocator, cached->geometry);
    cached->geometry = geometry;
    geometry->references++;
}

static void unshare(kn_geometries *all, kn_geometry *geometry) {
    if (!geometry->index) return;
    kn_geometry *last = all->shared.items[--all->shared.count].geometry;
    all->shared.items[geometry->index - 1].geometry = last;
    last->index = geometry->index;
    kn_map_put(&all->by_hash, last->hash, last->index);
    kn_map_remove(&all->by_hash, geometry->hash);
    geometry->index = 0;
}

// Recycles the oldest cached geometry if nothing else uses it, so that a shape that differs in every query
// need not allocate. Null if memory runs out.
static kn_geometry *empty_geometry(kn_geometries *all, const kn_allocator *allocator) {
    kn_geometry_ref *oldest = &all->cached[all->next_cached % KN_CACHED_GEOMETRIES];
    kn_geometry *geometry = oldest->geometry;
    if (!geometry || geometry->references > 1) return kn_allocate(allocator, sizeof *geometry);
    oldest->geometry = NULL;
    unshare(all, geometry);
    for (uint32_t i = 0; i < geometry->shapes.count; i++)
        geometry->shape_parts.items[i] = (kn_shape_parts){ 0 };
    geometry->lists.count = geometry->shapes.count = geometry->points2.count = geometry->points3.count = 0;
    geometry->triangles.count = geometry->parts.count = geometry->corners.count = geometry->bounds.count = 0;
    geometry->hull_set.hulls.count = 0;
    geometry->has_solid = geometry->has_one_way = geometry->hull_set.has_box = false;
    return geometry;
}

kn_status kn_geometry_acquire(kn_world *world, kn_geometries *all, const char *call, kn_shape_lists source,
                              kn_geometry **geometry) {
    totals sum = { 0 };
    bool is_3d = false;
    kn_status status = check_lists(world, call, source);
    if (status == KN_OK) status = add_up(world, call, source, &sum, &is_3d);
    if (status != KN_OK) return status;

    uint64_t hash = hash_of(source);
    uint32_t known = kn_map_get(&all->by_hash, hash);
    if (known && is_copy_of(all->shared.items[known - 1].geometry, source)) {
        *geometry = all->shared.items[known - 1].geometry;
        (*geometry)->references++;
        return KN_OK;
    }
    status = check_each(world, call, source, kn_check_shape_points);
    if (status != KN_OK) return status;

    const kn_allocator *allocator = &world->allocator;
    bool has_room = KN_RESERVE(allocator, all->shared, all->shared.count + 1) &&
                    kn_map_reserve(&all->by_hash, allocator, all->shared.count + 1);
    kn_geometry *made = has_room ? empty_geometry(all, allocator) : NULL;
    if (made) made->references = 1, made->hash = hash, made->is_3d = is_3d;
    if (!made || !copy_lists(made, allocator, source, sum) || !kn_geometry_split(made, allocator) ||
        (!source.are_tiles && !kn_geometry_build_hulls(made, allocator))) {
        kn_geometry_drop(all, allocator, made);
        return kn_fail_memory(world, call);
    }
    // On a hash collision the older geometry stays in the map, and the new one is not shared.
    if (!known) share(all, allocator, made);
    *geometry = made;
    return KN_OK;
}

void kn_geometry_drop(kn_geometries *all, const kn_allocator *allocator, kn_geometry *geometry) {
    if (!geometry || --geometry->references) return;
    unshare(all, geometry);
    KN_RELEASE(allocator, geometry->lists);
    KN_RELEASE(allocator, geometry->shapes);
    KN_RELEASE(allocator, geometry->points2);
    KN_RELEASE(allocator, geometry->points3);
    KN_RELEASE(allocator, geometry->triangles);
    KN_RELEASE(allocator, geometry->shape_parts);
    KN_RELEASE(allocator, geometry->parts);
    KN_RELEASE(allocator, geometry->corners);
    KN_RELEASE(allocator, geometry->bounds);
    KN_RELEASE(allocator, geometry->hull_set.hulls);
    kn_release(allocator, geometry, sizeof *geometry);
}

void kn_geometries_release(kn_geometries *all, const kn_allocator *allocator) {
    for (int i = 0; i < KN_CACHED_GEOMETRIES; i++)
        kn_geometry_drop(all, allocator, all->cached[i].geometry);
    KN_RELEASE(allocator, all->shared);
    kn_map_release(&all->by_hash, allocator);
}
