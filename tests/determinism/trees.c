// Two deep trees, one flat and one in space, that are bent and rearranged all the time.
#include "simulation.h"

enum {
    LIMB_COUNT = 96,
    BRANCH_LENGTH = 32
};

static const char *const tree_names[] = { "tree2", "tree3" };

static void list_limbs(kn_world *world, bool is_3d, kn_entity limbs[LIMB_COUNT]) {
    int64_t root = kn_entity_id(world, kn_world_find_name(world, tree_names[is_3d]));
    for (int i = 0; i < LIMB_COUNT; i++)
        limbs[i] = kn_world_find_id(world, root + 1 + i);
}

static void pose_afresh(kn_world *world, kn_entity limb, bool is_3d) {
    kn_entity_set_matrix3(world, limb, kn_affine3_identity);
    if (is_3d) {
        kn_entity_set_position3(world, limb, any_vec3(world, -1, 1));
        kn_entity_set_size3(world, limb, any_vec3(world, 0.2f, 1));
        kn_entity_set_scale3(world, limb, any_vec3(world, 0.9f, 1.1f));
        kn_entity_set_euler(world, limb, any_vec3(world, -7, 7));
    } else {
        kn_entity_set_position2(world, limb, any_vec2(world, -20, 20));
        kn_entity_set_size2(world, limb, any_vec2(world, 4, 20));
        kn_entity_set_scale2(world, limb, any_vec2(world, 0.9f, 1.1f));
        kn_entity_set_angle(world, limb, kn_random_float(world, -7, 7));
    }
}

static void bend2(kn_world *world, kn_entity limb, kn_pivot pivot) {
    switch (kn_random_int(world, 0, 6)) {
    case 0: kn_entity_set_pivot2(world, limb, pivot, any_vec2(world, -9, 9)); break;
    case 1: kn_entity_set_pivot_keep_pose2(world, limb, pivot, any_vec2(world, -9, 9)); break;
    case 2: kn_entity_set_pivot_fraction2(world, limb, pivot, any_vec2(world, 0, 1)); break;
    case 3: kn_entity_set_anchor2(world, limb, any_vec2(world, 0, 1)); break;
    case 4: kn_entity_set_world_position2(world, limb, any_vec2(world, 0, 300)); break;
    case 5: kn_entity_set_world_angle(world, limb, kn_random_float(world, -3, 3)); break;
    default: kn_entity_set_world_scale2(world, limb, any_vec2(world, 0.8f, 1.2f));
    }
}

static void bend3(kn_world *world, kn_entity limb, kn_pivot pivot) {
    switch (kn_random_int(world, 0, 6)) {
    case 0: kn_entity_set_pivot3(world, limb, pivot, any_vec3(world, -1, 1)); break;
    case 1: kn_entity_set_pivot_keep_pose3(world, limb, pivot, any_vec3(world, -1, 1)); break;
    case 2: kn_entity_set_pivot_fraction3(world, limb, pivot, any_vec3(world, 0, 1)); break;
    case 3: kn_entity_set_depth_skew(world, limb, any_vec2(world, -0.2f, 0.2f)); break;
    case 4: kn_entity_set_world_position3(world, limb, any_vec3(world, 0, 9)); break;
    case 5: kn_entity_set_world_rotation(world, limb, any_rotation(world)); break;
    default: kn_entity_look_at3(world, limb, any_vec3(world, -9, 9), (kn_vec3){ 0, 1, 0 });
    }
}

static void bend(kn_world *world, kn_entity limb, bool is_3d) {
    int32_t number = kn_random_int(world, 0, 11);
    switch (kn_random_int(world, 0, 7)) {
    case 0: kn_entity_set_skew(world, limb, any_vec2(world, -0.2f, 0.2f)); break;
    case 1: kn_entity_set_flipped(world, limb, (kn_axis)(number % (2 + is_3d)), number < 6); break;
    case 2: kn_entity_set_fixed_pivots(world, limb, number < 4); break;
    case 3: kn_entity_set_spin(world, limb, (float)(number % 3)); break;
    case 4: pose_afresh(world, limb, is_3d); break;
    default: (is_3d ? bend3 : bend2)(world, limb, (kn_pivot)(number % 4));
    }
}

static void set_in_bulk(kn_world *world, const kn_entity *limbs, int32_t count, bool is_3d) {
    kn_vec2 scales2[LIMB_COUNT];
    kn_vec3 scales3[LIMB_COUNT], positions[LIMB_COUNT];
    kn_quat rotations[LIMB_COUNT];
    float angles[LIMB_COUNT];
    for (int32_t i = 0; i < count; i++) {
        scales2[i] = any_vec2(world, 0.9f, 1.1f);
        scales3[i] = any_vec3(world, 0.9f, 1.1f);
        positions[i] = any_vec3(world, -1, 1);
        rotations[i] = any_rotation(world);
        angles[i] = kn_random_float(world, -50, 50);
    }
    if (is_3d) {
        kn_entities_set_positions3(world, limbs, positions, count);
        kn_entities_set_rotations(world, limbs, rotations, count);
        kn_entities_set_scales3(world, limbs, scales3, count);
    } else {
        kn_entities_set_angles(world, limbs, angles, count);
        kn_entities_set_scales2(world, limbs, scales2, count);
    }
}

void build_trees(simulation *it) {
    kn_world *world = it->world;
    for (int is_3d = 0; is_3d < 2; is_3d++) {
        kn_entity root =
            kn_entity_create(world, &(kn_entity_def){ .name = tree_names[is_3d], .collision_layer = true });
        kn_entity limb = root;
        for (int i = 0; i < LIMB_COUNT; i++) {
            limb = kn_entity_create(world, &(kn_entity_def){ .parent = i % BRANCH_LENGTH ? limb : root });
            pose_afresh(world, limb, is_3d);
            if (i % 3) continue;
            kn_shape_kind first = is_3d ? KN_SHAPE_BOX : KN_SHAPE_RECT;
            kn_collider_add(world, limb, &(kn_collider_def){ .shape = i % 2 ? first : first + 1 });
        }
    }
}

void play_trees(simulation *it) {
    kn_world *world = it->world;
    for (int is_3d = 0; is_3d < 2; is_3d++) {
        kn_entity limbs[LIMB_COUNT];
        list_limbs(world, is_3d, limbs);
        for (int i = 0; i < 3; i++)
            bend(world, limbs[kn_random_int(world, 0, LIMB_COUNT - 1)], is_3d);

        // A parent is always older than its child, so there is no cycle.
        int32_t child = kn_random_int(world, 3, LIMB_COUNT - 1);
        kn_entity parent = limbs[child - kn_random_int(world, 1, 3)];
        (it->step % 2 ? kn_entity_set_parent : kn_entity_set_parent_keep_pose)(world, limbs[child], parent);
        it->seen.reparented++;

        if (it->step % 8) continue;
        set_in_bulk(world, limbs + child, LIMB_COUNT - child, is_3d);
        it->seen.set_in_bulk++;
    }
    if (it->step % 3 == 0) kn_world_update_matrices(world);
}

static void watch_closely(simulation *it, kn_entity limb) {
    kn_world *world = it->world;
    uint64_t *hash = &it->hashes.of[TRANSFORMS];
    kn_vec3 local = kn_vec3_zero;
    kn_entity_to_local3(world, limb, kn_vec3_one, &local);
    MIX_FLOATS(hash, kn_vec3, local);
    MIX_FLOATS(hash, kn_transform, kn_entity_world_transform(world, limb));
    MIX_FLOATS(hash, kn_vec3, kn_entity_world_euler(world, limb));
    MIX_FLOATS(hash, kn_vec2, kn_entity_skew(world, limb));
    MIX_FLOATS(hash, kn_bounds3, kn_entity_bounds3(world, limb));

    int depth = 0;
    for (kn_entity above = limb; above.bits; above = kn_entity_parent(world, above))
        depth++;
    it->seen.far_down += depth >= BRANCH_LENGTH;
    it->seen.mirrored += kn_affine3_determinant(kn_entity_world_matrix3(world, limb)) < 0;
}

void watch_trees(simulation *it) {
    for (int is_3d = 0; is_3d < 2; is_3d++) {
        kn_entity limbs[LIMB_COUNT];
        list_limbs(it->world, is_3d, limbs);
        for (int i = 0; i < LIMB_COUNT; i++)
            MIX_FLOATS(&it->hashes.of[TRANSFORMS], kn_affine3, kn_entity_world_matrix3(it->world, limbs[i]));
        watch_closely(it, limbs[it->step % LIMB_COUNT]);
    }
}
