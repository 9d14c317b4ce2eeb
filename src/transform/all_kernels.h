// The kernels, for a file that has included one backend of the SIMD layer. kernels.h says what each does.
//
// Work in double precision is a plain loop over eight, for the compiler to vectorise.
#include "base/lanes.h"
#include "transform/pose.h"

#define KN_ALL_POSE_KERNELS                                                                                  \
    { are_finite, find_cos_sins, scan, list_watched, make_quat_locals, place_all, refresh, advance2 }

KN_KERNEL bool are_finite(const float *values, size_t count) {
    int has_other = 0;
    for (size_t i = 0; i < count; i++)
        has_other |= !(fabsf(values[i]) <= FLT_MAX);
    return !has_other;
}

KN_KERNEL void find_cos_sins(const float *radians, uint32_t count, kn_vec2 *cos_sins) {
    for (uint32_t first = 0; first < count; first += 8) {
        float angles[8] = { 0 };
        const float *from = count - first < 8
                                ? memcpy(angles, radians + first, (count - first) * sizeof(float))
                                : radians + first;
        kn_f8_store(angles, kn_f8_max(kn_f8_min(kn_f8_load(from), kn_f8_splat(KN_FAR_ANGLE)),
                                      kn_f8_splat(-KN_FAR_ANGLE)));
        kn_vec2 *group = cos_sins + first;
        for (int i = 0; i < 8; i++) {
            kn_vec2 cos_sin = kn_near_cos_sin(angles[i], angles[i]);
            group[i].x = cos_sin.x, group[i].y = cos_sin.y;
        }
    }
}

KN_LANES kn_u8 wanted_flags(const uint32_t *flags, uint32_t wanted, uint32_t inversion) {
    return kn_u8_and(kn_u8_xor(kn_u8_load(flags), kn_u8_splat(inversion)), kn_u8_splat(wanted));
}

// Blocks of 32 slots with any match are listed first, since a branch on each would be unpredictable.
KN_KERNEL uint32_t scan(const uint32_t *flags, uint32_t wanted, bool is_set, uint32_t *begin, uint32_t end,
                        uint32_t *slots) {
    uint32_t slot = *begin, count = 0, inversion = is_set ? 0 : wanted;
    while (end - slot >= 32 && count < KN_SCAN_SIZE) {
        uint32_t blocks[KN_SCAN_SIZE / 32], block_count = 0;
        for (; end - slot >= 32 && block_count < KN_COUNT_OF(blocks); slot += 32) {
            kn_u8 any = kn_u8_splat(0);
            for (size_t i = 0; i < 32; i += 8)
                any = kn_u8_or(any, kn_u8_xor(kn_u8_load(flags + slot + i), kn_u8_splat(inversion)));
            blocks[block_count] = slot;
            block_count += kn_nonzero_lanes(kn_u8_and(any, kn_u8_splat(wanted))) != 0;
        }
        for (uint32_t block = 0; block < block_count; block++) {
            for (uint32_t i = 0, first = blocks[block]; i < 4; i++, first += 8)
                count = (uint32_t)kn_append_lanes(
                    slots, count, kn_nonzero_lanes(wanted_flags(flags + first, wanted, inversion)), first);
        }
    }
    for (; slot < end && count < KN_SCAN_SIZE; slot++) {
        slots[count] = slot;
        count += ((flags[slot] ^ inversion) & wanted) != 0;
    }
    *begin = slot;
    return count;
}

KN_KERNEL uint32_t list_watched(uint32_t *flags, uint32_t watched, uint32_t slot_count, uint32_t *moved,
                                uint32_t count) {
    const uint32_t listed = watched << 1, due = KN_POSE_STALE | watched, tested = due | listed;
    uint32_t slot = 0;
    for (; slot + 8 <= slot_count; slot += 8) {
        kn_u8 group = kn_u8_load(flags + slot);
        // Subtracting 1 goes below zero only where the flags match exactly.
        kn_u8 is_due =
            kn_u8_sub(kn_u8_xor(kn_u8_and(group, kn_u8_splat(tested)), kn_u8_splat(due)), kn_u8_splat(1));
        uint32_t lanes = kn_u8_bits(is_due);
        if (!lanes) continue;
        kn_u8_store(flags + slot,
                    kn_u8_or(group, kn_u8_and(kn_u8_sub(kn_u8_splat(0), kn_u8_shift_right(is_due, 31)),
                                              kn_u8_splat(listed))));
        count = (uint32_t)kn_append_lanes(moved, count, lanes, slot);
    }
    for (; slot < slot_count; slot++) {
        if ((flags[slot] & tested) != due) continue;
        flags[slot] |= listed;
        moved[count++] = slot;
    }
    return count;
}

// Local matrices

KN_LANES void rotation_of(const kn_f8 quaternion[4], kn_f8 axes[3][4]) {
    float q[4][8], entries[3][3][8];
    for (int i = 0; i < 4; i++)
        kn_f8_store(q[i], quaternion[i]);
    for (int i = 0; i < 8; i++) {
        kn_basis rotation = kn_basis_from_quat((kn_quat){ q[0][i], q[1][i], q[2][i], q[3][i] });
        for (int axis = 0; axis < 3; axis++) {
            kn_vec3 v = kn_narrow(rotation.column[axis]);
            entries[axis][0][i] = v.x, entries[axis][1][i] = v.y, entries[axis][2][i] = v.z;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++)
            axes[axis][i] = kn_f8_load(entries[axis][i]);
    }
}

// Rotating about the middle of the box moves the origin.
KN_LANES void find_offsets(const kn_placement2 *placements, const uint32_t slots[8], kn_f8 middle_z,
                           kn_f8 columns[3][4]) {
    kn_f8 box[4];
    kn_gather(KN_ROWS_OF(placements, slots), 4, box);
    const kn_f8 middle[3] = { box[2], box[3], middle_z };
    for (int i = 0; i < 3; i++) {
        kn_f8 in_plane = kn_f8_add(kn_f8_mul(columns[0][i], middle[0]), kn_f8_mul(columns[1][i], middle[1]));
        columns[i][3] = kn_f8_sub(middle[i], kn_f8_add(in_plane, kn_f8_mul(columns[2][i], middle[2])));
    }
}

// Gives the same bits as kn_matrix_without_position.
KN_LANES void make_quat_group(kn_transforms *transforms, const uint32_t slots[8]) {
    uint32_t *flags = transforms->dirty.flags.items, any_flags = 0;
    for (int i = 0; i < 8; i++)
        any_flags |= flags[slots[i]] &= ~(uint32_t)KN_POSE_LOCAL_STALE;
    kn_f8 tilt[8], rotation_scale[4], columns[3][4];
    kn_gather(KN_ROWS_OF(transforms->depths.items, slots), 8, tilt);
    kn_gather(KN_ROWS_OF(transforms->rotation_scales.items, slots), 4, rotation_scale);
    const kn_f8 *depth = tilt + 4;
    rotation_of(tilt, columns);
    const kn_f8 scale[3] = { rotation_scale[2], rotation_scale[3], depth[0] };
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++)
            columns[axis][i] = kn_f8_mul(columns[axis][i], scale[axis]);
        columns[axis][3] = kn_f8_splat(0);
    }
    if (any_flags & KN_POSE_OFF_CENTER) find_offsets(transforms->placements.items, slots, depth[2], columns);

    float *locals[8];
    for (int i = 0; i < 8; i++)
        locals[i] = (float *)&transforms->locals3.items[slots[i]];
    for (size_t axis = 0; axis < 3; axis++)
        kn_f8_scatter4(locals, 4 * axis, columns[axis]);
}

KN_KERNEL void make_quat_locals(kn_transforms *transforms, const uint32_t *slots, uint32_t count) {
    for (uint32_t first = 0; first < count; first += 8) {
        uint32_t padded[8];
        make_quat_group(transforms, kn_whole_group(slots + first, count - first, padded));
    }
}

// World matrices. The lanes hold parts of one matrix, not eight matrices, so a parent may come just before
// its child.

// The x axis and then the y axis.
KN_LANES kn_f4 planar_axes(const kn_rotation_scale *rotation_scale, uint32_t flags) {
    static const float signs[4][4] = {
        { 1, 1, -1, 1 }, { -1, -1, -1, 1 }, { 1, 1, 1, -1 }, { -1, -1, 1, -1 }
    };
    kn_f4 both = kn_f4_load((const float *)rotation_scale);
    kn_f4 axes = kn_f4_mul(KN_F4_SHUFFLE(both, both, 0, 1, 1, 0), KN_F4_SHUFFLE(both, both, 2, 2, 3, 3));
    return kn_f4_mul(axes, kn_f4_load(signs[flags / KN_POSE_FLIP_X % 4]));
}

// Two vectors at once.
KN_LANES kn_f4 map_two2(kn_f4 basis, kn_f4 vectors) {
    return kn_f4_add(
        kn_f4_mul(KN_F4_SHUFFLE(basis, basis, 0, 1, 0, 1), KN_F4_SHUFFLE(vectors, vectors, 0, 0, 2, 2)),
        kn_f4_mul(KN_F4_SHUFFLE(basis, basis, 2, 3, 2, 3), KN_F4_SHUFFLE(vectors, vectors, 1, 1, 3, 3)));
}

KN_LANES kn_f4 largest_coordinate(kn_f4 point) {
    kn_f4 size = kn_f4_abs(point);
    return kn_f4_max(size, KN_F4_SHUFFLE(size, size, 1, 0, 1, 0));
}

// With no skew and no pivots, every stage is about the middle of the box, and they fold into one. Points are
// duplicated across both halves of a register. `parent` is null for a root.
KN_LANES void make_world2(const kn_translation *translation, kn_f4 axes, const float *parent,
                          float *placement) {
    kn_f4 box = kn_f4_load(placement), position = kn_f4_load((const float *)translation);
    kn_f4 terms = kn_f4_mul(axes, KN_F4_SHUFFLE(box, box, 2, 2, 3, 3));
    kn_f4 turned_middle = kn_f4_add(terms, KN_F4_SHUFFLE(terms, terms, 2, 3, 0, 1));
    kn_f4 origin = kn_f4_add(KN_F4_SHUFFLE(position, position, 0, 1, 0, 1),
                             kn_f4_sub(KN_F4_SHUFFLE(box, box, 2, 3, 2, 3), turned_middle));
    kn_f4 farthest;
    if (parent) {
        kn_f4 above = kn_f4_load(parent + 4), rest = kn_f4_load(parent + 8);
        axes = map_two2(above, axes);
        origin = kn_f4_add(map_two2(above, origin), KN_F4_SHUFFLE(rest, rest, 0, 1, 0, 1));
        farthest = kn_f4_max(largest_coordinate(origin), KN_F4_SHUFFLE(rest, rest, 2, 3, 2, 3));
    } else {
        farthest = largest_coordinate(origin);
    }
    kn_f4_store(placement + 4, axes);
    kn_f4_store(placement + 8, KN_F4_SHUFFLE(origin, farthest, 0, 1, 0, 1));
}

KN_LANES void make_planar_local3(const kn_transforms *transforms, size_t slot, uint32_t flags) {
    static const float zeros[4];
    kn_f4 zero = kn_f4_load(zeros), axes = planar_axes(&transforms->rotation_scales.items[slot], flags);
    kn_local3 *local = &transforms->locals3.items[slot];
    kn_f4_store(local->column[0], KN_F4_SHUFFLE(axes, zero, 0, 1, 0, 0));
    kn_f4_store(local->column[1], KN_F4_SHUFFLE(axes, zero, 2, 3, 0, 0));
    kn_f4_store(local->column[2], zero);
    local->column[2][2] = flags & KN_POSE_3D ? transforms->depths.items[slot].scale : 1;
}

KN_LANES kn_f8 map_two3(const kn_f8 axes[3], kn_f8 vectors) {
    return kn_f8_add(kn_f8_add(kn_f8_mul(axes[0], kn_f8_splat_lane(vectors, 0)),
                               kn_f8_mul(axes[1], kn_f8_splat_lane(vectors, 1))),
                     kn_f8_mul(axes[2], kn_f8_splat_lane(vectors, 2)));
}

KN_LANES void make_world3(const kn_translation *translation, const kn_local3 *local, uint32_t flags,
                          const kn_matrix3 *parent, float *world) {
    static const float nothing[4] = { -0.0f, -0.0f, -0.0f, 0 }; // Adding -0 changes no bit.
    const float *origin = (const float *)translation;
    float shifted[4];
    if (flags & (KN_POSE_OFF_CENTER | KN_POSE_PIVOTS)) {
        for (int axis = 0; axis < 3; axis++)
            shifted[axis] = origin[axis] + local->column[axis][3];
        shifted[3] = 0;
        origin = shifted;
    }
    const kn_f8 axes[3] = { kn_f8_load_twice(parent->column[0]), kn_f8_load_twice(parent->column[1]),
                            kn_f8_load_twice(parent->column[2]) };
    kn_f8 z_and_origin = kn_f8_add(map_two3(axes, kn_f8_load_halves(local->column[2], origin)),
                                   kn_f8_load_halves(nothing, parent->column[3]));
    kn_f8_store(world, map_two3(axes, kn_f8_load((const float *)local)));
    kn_f8_store(world + 8, z_and_origin);
}

// Projects a 3D world matrix into the 2D placement. The parent's placement must be fresh.
KN_LANES void place(const kn_transforms *transforms, size_t slot) {
    const kn_matrix3 *world = &transforms->worlds3.items[slot];
    const float *parent =
        (const float *)&transforms->placements.items[transforms->translations.items[slot].parent];
    float *placement = (float *)&transforms->placements.items[slot];
    transforms->dirty.flags.items[slot] &= ~(uint32_t)KN_POSE_PLACEMENT_STALE;
    kn_f4 x = kn_f4_load(world->column[0]), y = kn_f4_load(world->column[1]),
          origin = kn_f4_load(world->column[3]);
    kn_f4 size = kn_f4_abs(origin),
          farthest = kn_f4_max(KN_F4_SHUFFLE(size, size, 0, 0, 0, 0), KN_F4_SHUFFLE(size, size, 1, 1, 1, 1));
    farthest = kn_f4_max(kn_f4_max(farthest, KN_F4_SHUFFLE(size, size, 0, 0, 0, 2)), kn_f4_load(parent + 8));
    kn_f4_store(placement + 4, KN_F4_SHUFFLE(x, y, 0, 1, 0, 1));
    kn_f4_store(placement + 8, KN_F4_SHUFFLE(origin, farthest, 0, 1, 2, 3));
}

KN_KERNEL void place_all(kn_transforms *transforms, const uint32_t *slots, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        place(transforms, slots[i]);
}

// refresh2 and refresh3 run for as long as the matrices are of their kind, and return where they stopped.

KN_LANES const uint32_t *refresh2(const kn_transforms *transforms, const uint32_t *next,
                                  const uint32_t *end) {
    uint32_t *flags = transforms->dirty.flags.items;
    const kn_translation *translations = transforms->translations.items;
    const kn_rotation_scale *rotation_scales = transforms->rotation_scales.items;
    kn_placement2 *placements = transforms->placements.items;
    for (; next < end; next++) {
        size_t slot = *next, parent = translations[slot].parent;
        uint32_t own = flags[slot];
        kn_prefetch_later(&placements[slot]), kn_prefetch_later(&translations[slot]),
            kn_prefetch_later(&rotation_scales[slot]);
        if ((own & (KN_POSE_STALE | KN_POSE_3D | KN_POSE_PIVOTS | KN_POSE_SINGULAR)) != KN_POSE_STALE) {
            if (own & KN_POSE_STALE) break;
            continue;
        }
        if (parent && flags[parent] & (KN_POSE_STALE | KN_POSE_WORLD_3D | KN_POSE_WORLD_SINGULAR)) break;
        make_world2(&translations[slot], planar_axes(&rotation_scales[slot], own),
                    parent ? (const float *)&placements[parent] : NULL, (float *)&placements[slot]);
        flags[slot] = kn_as_fresh(own, false);
    }
    return next;
}

KN_LANES const uint32_t *refresh3(const kn_transforms *transforms, const uint32_t *next,
                                  const uint32_t *end) {
    uint32_t *flags = transforms->dirty.flags.items;
    const kn_translation *translations = transforms->translations.items;
    kn_local3 *locals = transforms->locals3.items;
    kn_matrix3 *worlds = transforms->worlds3.items;
    if (!transforms->depths.items || next == end) return next;
    bool is_dense = kn_are_dense(next, (uint32_t)(end - next));
    for (; next < end; next++) {
        size_t slot = *next, parent = translations[slot].parent;
        uint32_t own = flags[slot], above = flags[parent];
        if (is_dense) kn_prefetch_later(&worlds[slot]), kn_prefetch_later(&locals[slot]);
        if ((above & (KN_POSE_STALE | KN_POSE_HAS_WORLD3 | KN_POSE_WORLD_SINGULAR)) != KN_POSE_HAS_WORLD3)
            break;
        if ((own & (KN_POSE_STALE | KN_POSE_3D | KN_POSE_LOCAL_STALE | KN_POSE_SINGULAR)) !=
            (KN_POSE_STALE | KN_POSE_3D)) {
            if (!(own & KN_POSE_STALE) || own & KN_POSE_SINGULAR ||
                !(own & KN_POSE_3D || above & KN_POSE_WORLD_3D))
                break;
            if (own & KN_POSE_LOCAL_STALE) {
                if (own & (KN_POSE_TILTED | KN_POSE_OFF_CENTER | KN_POSE_PIVOTS | KN_POSE_FLIP_Z)) break;
                make_planar_local3(transforms, slot, own);
                own &= ~(uint32_t)KN_POSE_LOCAL_STALE;
            }
        }
        make_world3(&translations[slot], &locals[slot], own, &worlds[parent], (float *)&worlds[slot]);
        flags[slot] = kn_as_fresh(own, true);
        // Collision is about to read the placement.
        if (own & KN_POSE_WATCHED && !(above & KN_POSE_PLACEMENT_STALE)) place(transforms, slot);
    }
    return next;
}

KN_KERNEL uint32_t refresh(kn_transforms *transforms, const uint32_t *slots, uint32_t count) {
    const uint32_t *next = slots, *end = slots + count;
    for (const uint32_t *last = NULL; next != last && next < end;) {
        last = next;
        next = refresh3(transforms, refresh2(transforms, next, end), end);
    }
    return (uint32_t)(next - slots);
}

KN_KERNEL kn_vec2 advance2(kn_transforms *transforms, uint32_t slot, kn_vec2 offset) {
    kn_translation *translation = &transforms->translations.items[slot];
    kn_placement2 *placements = transforms->placements.items;
    const float *parent = translation->parent ? (const float *)&placements[translation->parent] : NULL;
    // Stored as one vector, since a load across two stores would stall.
    kn_f4 before = kn_f4_load((const float *)translation),
          after = kn_f4_add(KN_F4_SHUFFLE(before, before, 0, 1, 0, 1),
                            kn_f4_load((float[]){ offset.x, offset.y, offset.x, offset.y }));
    kn_f4_store((float *)translation, KN_F4_SHUFFLE(after, before, 0, 1, 2, 3));
    make_world2(translation,
                planar_axes(&transforms->rotation_scales.items[slot], transforms->dirty.flags.items[slot]),
                parent, (float *)&placements[slot]);
    return placements[slot].world.origin;
}
