// The tree of nodes, with their transforms and cameras.
#include "io/gltf/gltf.h"

#include <math.h>

typedef struct visit {
    size_t node;
    const kn_gltf_node *parent;
} visit;

// Each node is put on the stack at most once, so the stack has room for one of each.
typedef struct walk {
    visit *stack;
    size_t depth;
    bool *is_claimed;
} walk;

static void set_transform(kn_load *load, const kn_value *node, kn_entity entity) {
    kn_mat4 matrix;
    float move[3] = { 0, 0, 0 }, turn[4] = { 0, 0, 0, 1 }, scale[3] = { 1, 1, 1 };
    if (kn_get_floats(load, node, "matrix", 16, 16, matrix.m)) {
        kn_load_check(load, "matrix", kn_entity_set_matrix3(load->world, entity, kn_mat4_to_affine3(matrix)));
        return;
    }
    kn_get_floats(load, node, "translation", 3, 3, move);
    kn_get_floats(load, node, "rotation", 4, 4, turn);
    kn_get_floats(load, node, "scale", 3, 3, scale);
    kn_transform transform = { { move[0], move[1], move[2] },
                               { turn[0], turn[1], turn[2], turn[3] },
                               { scale[0], scale[1], scale[2] } };
    kn_load_check(load, NULL, kn_entity_set_transform(load->world, entity, transform));
}

static void add_camera(kn_gltf *gltf, const kn_value *node, kn_entity entity) {
    static const char *const types[] = { "perspective", "orthographic", NULL };
    kn_load *load = gltf->load;
    kn_gltf_item camera = kn_gltf_follow(gltf, node, "camera", KN_GLTF_CAMERA);
    if (!camera.json) return;
    kn_require_key(load, camera.json, "type");
    int is_orthographic = kn_get_choice(load, camera.json, "type", types);
    kn_require_key(load, camera.json, types[is_orthographic]);
    const kn_value *projection = kn_get_object(load, camera.json, types[is_orthographic]);
    kn_require_key(load, projection, is_orthographic ? "ymag" : "yfov");

    // A number that is left out gets a default, but a null is a NaN or an infinity that JavaScript has
    // written.
    const char *const required[] = { "znear", is_orthographic ? "ymag" : "yfov",
                                     is_orthographic ? "zfar" : NULL };
    for (size_t i = 0; i < KN_COUNT_OF(required) && required[i]; i++) {
        if (kn_member(projection, required[i]))
            kn_as_float(load, required[i], kn_member(projection, required[i]));
    }
    kn_camera3_def def = { .near_distance = kn_get_float(load, projection, "znear", 0) };
    def.far_distance = kn_get_float(load, projection, "zfar", 0);
    if (is_orthographic) {
        def.height = 2 * fabsf(kn_get_float(load, projection, "ymag", 0));
    } else {
        def.fov = kn_get_float(load, projection, "yfov", 0);
    }
    // A size of 0 would give the default camera, which is not the file's.
    if (def.height != 0 || def.fov != 0) {
        kn_load_check(load, NULL, kn_camera3_add(load->world, entity, &def));
    } else {
        kn_load_warn(load, "a camera whose field of view is 0 is left out");
    }
    kn_gltf_close(gltf, camera);
}

// Nodes are pushed in reverse, so that they are popped in order.
static void push_all(kn_gltf *gltf, walk *it, const kn_value *object, const char *key,
                     const kn_gltf_node *parent) {
    const kn_value *list = kn_get_list(gltf->load, object, key);
    for (size_t i = kn_length_of(list); i-- > 0;) {
        size_t node = kn_gltf_index(gltf, key, kn_item_of(list, i), KN_GLTF_NODE);
        if (!kn_load_is_ok(gltf->load)) return;
        if (it->is_claimed[node]) {
            kn_load_fail(gltf->load, KN_ERROR_FORMAT,
                         "node %zu is in the tree twice; a node has one parent, and is not its own ancestor",
                         node);
            return;
        }
        it->is_claimed[node] = true;
        it->stack[it->depth++] = (visit){ node, parent };
    }
}

// Finds the roots of a file with no scene.
static void push_parentless(kn_gltf *gltf, walk *it, const kn_gltf_node *root) {
    size_t count = kn_gltf_count(gltf, KN_GLTF_NODE);
    for (size_t i = 0; i < count && kn_load_is_ok(gltf->load); i++) {
        kn_gltf_item node = kn_gltf_open(gltf, KN_GLTF_NODE, i);
        push_all(gltf, it, node.json, "children", NULL);
        kn_gltf_close(gltf, node);
    }
    it->depth = 0;
    for (size_t i = count; i-- > 0;) {
        if (!it->is_claimed[i]) it->stack[it->depth++] = (visit){ i, root };
        it->is_claimed[i] = !it->is_claimed[i];
    }
}

static void add_node(kn_gltf *gltf, walk *it, visit next) {
    kn_load *load = gltf->load;
    kn_gltf_item item = kn_gltf_open(gltf, KN_GLTF_NODE, next.node);
    kn_gltf_node *node = &gltf->nodes[next.node];
    kn_entity_def def = { .name = kn_get_text(load, item.json, "name", NULL), .parent = next.parent->entity };
    def.hidden =
        !kn_get_bool(load, kn_gltf_extension(gltf, item.json, "KHR_node_visibility"), "visible", true);
    node->entity = kn_import_entity(load, &def);
    set_transform(load, item.json, node->entity);
    node->matrix = kn_affine3_mul(next.parent->matrix, kn_entity_matrix3(load->world, node->entity));
    add_camera(gltf, item.json, node->entity);
    kn_gltf_add_extras(gltf, item.json, node->entity);
    push_all(gltf, it, item.json, "children", node);
    kn_gltf_close(gltf, item);
}

void kn_gltf_add_scene(kn_gltf *gltf, const kn_value *file, kn_entity root) {
    kn_load *load = gltf->load;
    size_t count = kn_gltf_count(gltf, KN_GLTF_NODE);
    walk it = { .stack = kn_load_allocate(load, count, sizeof(visit)),
                .is_claimed = kn_load_allocate(load, count, sizeof(bool)) };
    size_t *order = kn_load_allocate(load, count, sizeof *order);
    if (!it.stack || !it.is_claimed || !order) return;

    const kn_gltf_node top = { .entity = root, .matrix = kn_affine3_identity };
    kn_gltf_item scene = kn_gltf_follow(gltf, file, "scene", KN_GLTF_SCENE);
    if (!scene.json && kn_gltf_count(gltf, KN_GLTF_SCENE)) scene = kn_gltf_open(gltf, KN_GLTF_SCENE, 0);
    if (scene.json) {
        kn_gltf_add_extras(gltf, scene.json, root);
        push_all(gltf, &it, scene.json, "nodes", &top);
        kn_gltf_close(gltf, scene);
    } else {
        push_parentless(gltf, &it, &top);
    }
    if (!it.depth && (scene.json || !count))
        kn_load_warn(load, "the scene has no nodes, so there is nothing to show");
    size_t added = 0;
    for (; it.depth && kn_load_is_ok(load); added++) {
        visit next = it.stack[--it.depth];
        order[added] = next.node;
        add_node(gltf, &it, next);
    }
    // With no scene every root was walked, so what is left has none.
    for (size_t i = 0; i < count && !scene.json && kn_load_is_ok(load); i++) {
        if (!gltf->nodes[i].entity.bits)
            kn_load_fail(load, KN_ERROR_FORMAT, "node %zu has no root; a node is not its own ancestor", i);
    }

    // Models are added in tree order, as in a saved scene, since the order of assets decides between coplanar
    // faces.
    for (size_t i = 0; i < added && kn_load_is_ok(load); i++) {
        kn_gltf_item node = kn_gltf_open(gltf, KN_GLTF_NODE, order[i]);
        kn_gltf_add_model(gltf, node);
        kn_gltf_close(gltf, node);
    }
}
