// Meshes do not bend, so morph targets and skins are worked into their vertices once, as the file leaves
// them.
#include "io/gltf/gltf.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_JOINT_SETS = 8 ///< Each set has four joints.
};

static kn_affine3 matrix_at(kn_gltf_numbers matrices, size_t index) {
    if (!matrices.items) return kn_affine3_identity;
    kn_mat4 matrix;
    memcpy(matrix.m, matrices.items + 16 * index, sizeof matrix.m);
    return kn_mat4_to_affine3(matrix);
}

// A skin ignores its node's transform, so the joints include its inverse. Null if that matrix is not
// invertible, or a joint is not in the scene.
static const kn_affine3 *read_joints(kn_gltf *gltf, const kn_value *skin, kn_affine3 node, size_t *count) {
    kn_load *load = gltf->load;
    const kn_value *list = kn_get_list(load, skin, "joints");
    *count = kn_length_of(list);
    kn_gltf_numbers inverse_binds = kn_gltf_read_numbers(gltf, skin, "inverseBindMatrices", 16, 16);
    if (inverse_binds.items && inverse_binds.count < *count)
        kn_load_fail(load, KN_ERROR_FORMAT, "it has %zu matrices for %zu joints", inverse_binds.count,
                     *count);
    kn_gltf_charge(gltf, (uint64_t)*count * 12);
    kn_affine3 *joints = kn_load_allocate(load, *count, sizeof *joints), to_node;
    if (!joints || !*count || !kn_affine3_invert(node, &to_node)) return NULL;
    for (size_t i = 0; i < *count; i++) {
        kn_gltf_node joint = gltf->nodes[kn_gltf_index(gltf, "joints", kn_item_of(list, i), KN_GLTF_NODE)];
        if (!joint.entity.bits) return NULL;
        joints[i] = kn_affine3_mul(to_node, kn_affine3_mul(joint.matrix, matrix_at(inverse_binds, i)));
    }
    return joints;
}

kn_gltf_pose kn_gltf_read_pose(kn_gltf *gltf, kn_gltf_item node, const kn_value *mesh) {
    kn_gltf_pose pose = { .weights = kn_get_list(gltf->load, node.json, "weights") };
    kn_gltf_item skin = kn_gltf_follow(gltf, node.json, "skin", KN_GLTF_SKIN);
    if (skin.json) {
        kn_gltf_warn_once(gltf, KN_GLTF_WARNING_SKIN,
                          "skinned meshes stay in their rest pose; the joints move, but do not bend them");
        pose.joints = read_joints(gltf, skin.json, gltf->nodes[node.index].matrix, &pose.joint_count);
    }
    kn_gltf_close(gltf, skin);
    pose.is_per_node = pose.weights || pose.joints;
    if (!pose.weights) pose.weights = kn_get_list(gltf->load, mesh, "weights");
    return pose;
}

static void displace(kn_gltf *gltf, const kn_value *target, const char *key, float weight, kn_vec3 *points,
                     kn_gltf_vertices vertices) {
    kn_gltf_numbers moves = kn_gltf_read_attribute(gltf, target, key, 3, 3, vertices.source_count);
    if (!moves.items || !kn_gltf_charge(gltf, vertices.count)) return;
    for (size_t i = 0; i < vertices.count; i++)
        points[i] = kn_vec3_add(points[i], kn_vec3_scale(kn_gltf_vec3(moves, vertices.sources[i]), weight));
}

static void morph(kn_gltf *gltf, const kn_value *weights, const kn_value *targets,
                  kn_gltf_vertices vertices) {
    kn_gltf_warn_once(gltf, KN_GLTF_WARNING_MORPH, "morph targets stay at their default weights");
    size_t count = kn_length_of(targets);
    kn_gltf_charge(gltf, count);
    for (size_t i = 0; i < count && i < kn_length_of(weights) && kn_load_is_ok(gltf->load); i++) {
        float weight = kn_as_float(gltf->load, "weights", kn_item_of(weights, i));
        if (weight == 0) continue;
        kn_gltf_item target = kn_gltf_open_in(gltf, targets, "morph target", i);
        displace(gltf, target.json, "POSITION", weight, vertices.positions, vertices);
        if (vertices.normals) displace(gltf, target.json, "NORMAL", weight, vertices.normals, vertices);
        kn_gltf_close(gltf, target);
    }
}

typedef struct influences {
    kn_gltf_numbers joints[MOST_JOINT_SETS], weights[MOST_JOINT_SETS];
    size_t set_count;
} influences;

static influences read_influences(kn_gltf *gltf, const kn_value *attributes, size_t vertex_count) {
    influences found = { 0 };
    for (size_t set = 0; set < MOST_JOINT_SETS; set++, found.set_count++) {
        char key[32];
        snprintf(key, sizeof key, "JOINTS_%zu", set);
        found.joints[set] = kn_gltf_read_attribute(gltf, attributes, key, 4, 4, vertex_count);
        snprintf(key, sizeof key, "WEIGHTS_%zu", set);
        found.weights[set] = kn_gltf_read_attribute(gltf, attributes, key, 4, 4, vertex_count);
        if (!found.joints[set].items || !found.weights[set].items) break;
    }
    return found;
}

static kn_affine3 add_weighted(kn_affine3 sum, kn_affine3 m, float weight) {
    return (kn_affine3){ kn_vec3_add(sum.x, kn_vec3_scale(m.x, weight)),
                         kn_vec3_add(sum.y, kn_vec3_scale(m.y, weight)),
                         kn_vec3_add(sum.z, kn_vec3_scale(m.z, weight)),
                         kn_vec3_add(sum.origin, kn_vec3_scale(m.origin, weight)) };
}

// Weights are made to add up to 1, since those in bytes seldom do.
static kn_affine3 blend(kn_gltf *gltf, const kn_gltf_pose *pose, const influences *all, size_t vertex) {
    const kn_affine3 zero = { 0 };
    kn_affine3 sum = zero;
    float total = 0;
    for (size_t i = 0; i < 4 * all->set_count; i++) {
        size_t set = i / 4, at = 4 * vertex + i % 4;
        float weight = all->weights[set].items[at];
        if (weight == 0) continue;
        uint32_t joint = kn_gltf_check_index(gltf, all->joints[set].items[at], pose->joint_count, "joint");
        sum = add_weighted(sum, pose->joints[joint], weight);
        total += weight;
    }
    return total > 0 ? add_weighted(zero, sum, 1 / total) : kn_affine3_identity;
}

static kn_vec3 transform_normal(kn_affine3 m, kn_vec3 normal) {
    kn_affine3 cofactors = {
        kn_vec3_cross(m.y, m.z), kn_vec3_cross(m.z, m.x), kn_vec3_cross(m.x, m.y), { 0, 0, 0 }
    };
    return kn_vec3_scale(kn_affine3_vector(cofactors, normal), kn_affine3_determinant(m) < 0 ? -1.0f : 1.0f);
}

static void skin(kn_gltf *gltf, const kn_gltf_pose *pose, const kn_value *attributes,
                 kn_gltf_vertices vertices) {
    influences all = read_influences(gltf, attributes, vertices.source_count);
    if (!kn_gltf_charge(gltf, (uint64_t)vertices.count * 4 * all.set_count)) return;
    for (size_t i = 0; i < vertices.count; i++) {
        kn_affine3 matrix = blend(gltf, pose, &all, vertices.sources[i]);
        vertices.positions[i] = kn_affine3_point(matrix, vertices.positions[i]);
        if (vertices.normals) vertices.normals[i] = transform_normal(matrix, vertices.normals[i]);
    }
}

void kn_gltf_apply_pose(kn_gltf *gltf, const kn_gltf_pose *pose, const kn_value *primitive,
                        kn_gltf_vertices vertices) {
    const kn_value *targets = kn_get_list(gltf->load, primitive, "targets");
    if (kn_length_of(targets)) morph(gltf, pose->weights, targets, vertices);
    if (pose->joints) skin(gltf, pose, kn_get_object(gltf->load, primitive, "attributes"), vertices);
    // Morphing and skinning change the length of a normal, as does packing it into bytes.
    for (size_t i = 0; vertices.normals && i < vertices.count; i++)
        vertices.normals[i] = kn_vec3_normalize(vertices.normals[i]);
}
