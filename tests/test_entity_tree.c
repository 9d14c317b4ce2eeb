// The tree of entities: its order, and the switches that flow down it.
#include "event_log.h"

#include <string.h>

// a
//   b
//     c
//   d
// e
typedef struct family {
    kn_entity a, b, c, d, e;
} family;

static family make_family(kn_world *world) {
    kn_entity a = make_named(world, "a", kn_entity_null), b = make_named(world, "b", a);
    kn_entity c = make_named(world, "c", b), d = make_named(world, "d", a);
    return (family){ a, b, c, d, make_named(world, "e", kn_entity_null) };
}

static void check_walk(kn_world *world, kn_entity root, const char *wanted) {
    event_log log = { 0 };
    for (kn_entity e = kn_entity_walk(world, root, root); e.bits; e = kn_entity_walk(world, root, e))
        log_note(&log, "%s", kn_entity_name(world, e));
    assert_log(&log, wanted);
}

WORLD_TEST(a_walk_gives_parents_first_and_stays_below_its_root) {
    check_walk(world, kn_entity_null, "");
    family f = make_family(world);
    check_walk(world, kn_entity_null, "a, b, c, d, e");
    check_walk(world, f.a, "b, c, d");
    check_walk(world, f.b, "c");
    check_walk(world, f.c, "");
}

WORLD_TEST(a_new_parent_takes_the_subtree_as_its_last_child) {
    family f = make_family(world);
    assert_ok(kn_entity_set_parent(world, f.b, f.a));
    check_walk(world, f.a, "d, b, c");

    move_to(world, f.e, 100);
    move_to(world, f.b, 1);
    assert_near2(kn_entity_world_position2(world, f.c), 1, 0, 0);
    assert_ok(kn_entity_set_parent(world, f.b, f.e));
    check_walk(world, f.a, "d");
    check_walk(world, f.e, "b, c");
    assert_near2(kn_entity_position2(world, f.b), 1, 0, 0);
    assert_near2(kn_entity_world_position2(world, f.c), 101, 0, 0);

    assert_ok(kn_entity_set_parent(world, f.d, kn_entity_null));
    check_walk(world, kn_entity_null, "a, e, b, c, d");
}

WORLD_TEST(siblings_can_be_reordered) {
    family f = make_family(world);
    assert_ok(kn_entity_place_before(world, f.e, f.a));
    assert_ok(kn_entity_place_before(world, f.b, kn_entity_null));
    assert_ok(kn_entity_place_before(world, f.d, f.d));
    check_walk(world, kn_entity_null, "e, a, d, b, c");
}

WORLD_TEST(a_refused_move_leaves_the_tree_as_it_was) {
    family f = make_family(world);
    kn_entity dead = make_named(world, "dead", f.a);
    kn_entity_destroy(world, dead);

    assert_status(kn_entity_set_parent(world, f.e, f.e), KN_ERROR_CYCLE);
    assert_status(kn_entity_set_parent(world, f.a, f.a), KN_ERROR_CYCLE);
    assert_status(kn_entity_set_parent(world, f.a, f.c), KN_ERROR_CYCLE);
    assert_status(kn_entity_set_parent(world, f.b, dead), KN_ERROR_STALE);
    assert_status(kn_entity_place_before(world, f.b, dead), KN_ERROR_STALE);
    assert_status(kn_entity_place_before(world, f.d, f.c), KN_ERROR_ARGUMENT);
    assert_refused(world, kn_entity_create(world, &(kn_entity_def){ .parent = dead }).bits, KN_ERROR_STALE);
    assert_int_equal(fixture->errors, 7);
    check_walk(world, kn_entity_null, "a, b, c, d, e");
}

WORLD_TEST(destroying_takes_the_subtree_along) {
    family f = make_family(world);
    kn_entity_destroy(world, f.b);
    assert_false(kn_entity_is_alive(world, f.c));
    assert_int_equal(kn_world_entity_count(world), 3);
    check_walk(world, kn_entity_null, "a, d, e");
}

WORLD_TEST(disabling_reaches_the_subtree_but_not_its_own_switches) {
    family f = make_family(world);
    assert_ok(kn_entity_set_enabled(world, f.d, false));
    assert_ok(kn_entity_set_enabled(world, f.a, false));
    assert_true(kn_entity_is_enabled(world, f.c));
    assert_false(kn_entity_is_active(world, f.c));
    assert_false(kn_entity_is_active(world, make_named(world, "born asleep", f.c)));
    assert_int_equal(kn_world_entity_count(world), 6);
    assert_same_entity(kn_world_find_name(world, "c"), f.c);

    assert_ok(kn_entity_set_enabled(world, f.a, true));
    assert_true(kn_entity_is_active(world, f.c));
    assert_false(kn_entity_is_active(world, f.d));
}

WORLD_TEST(hidden_entities_move_and_disabled_ones_do_not) {
    family f = make_family(world);
    assert_ok(kn_entity_set_velocity2(world, f.c, (kn_vec2){ 2, 0 }));
    assert_ok(kn_entity_set_hidden(world, f.c, true));
    assert_true(kn_entity_is_hidden(world, f.c));
    assert_ok(kn_world_step(world, 1));
    assert_near2(kn_entity_position2(world, f.c), 2, 0, 0);

    assert_ok(kn_entity_set_hidden(world, f.c, false));
    assert_false(kn_entity_is_hidden(world, f.c));
    assert_ok(kn_entity_set_enabled(world, f.a, false));
    assert_ok(kn_world_step(world, 1));
    assert_near2(kn_entity_position2(world, f.c), 2, 0, 0);
}

// A model of the tree that is too simple to be wrong. Node 0 stands for the null entity.

enum {
    NODES = 24
};

typedef struct model {
    kn_entity entity[NODES];
    int parent[NODES];
    bool is_disabled[NODES];
    int order[NODES - 1]; // Siblings come in the order that they have here.
} model;

static bool is_within(const model *tree, int lower, int upper) {
    while (lower && lower != upper)
        lower = tree->parent[lower];
    return lower == upper;
}

static void place_before(model *tree, int node, int sibling) {
    int order[NODES - 1], count = 0;
    for (int i = 0; i < NODES - 1; i++) {
        if (tree->order[i] == sibling) order[count++] = node;
        if (tree->order[i] != node) order[count++] = tree->order[i];
    }
    if (!sibling) order[count] = node;
    memcpy(tree->order, order, sizeof order);
}

static void check_children(kn_world *world, const model *tree, int parent) {
    kn_entity child = kn_entity_first_child(world, tree->entity[parent]), previous = kn_entity_null;
    int count = 0;
    for (int i = 0; i < NODES - 1; i++) {
        int node = tree->order[i];
        if (tree->parent[node] != parent) continue;
        assert_same_entity(child, tree->entity[node]);
        assert_same_entity(kn_entity_parent(world, child), tree->entity[parent]);
        assert_same_entity(kn_entity_previous_sibling(world, child), previous);
        bool is_parent_active = !parent || kn_entity_is_active(world, tree->entity[parent]);
        assert_int_equal(kn_entity_is_active(world, child), is_parent_active && !tree->is_disabled[node]);
        previous = child;
        child = kn_entity_next_sibling(world, child);
        count++;
    }
    assert_false(child.bits);
    assert_same_entity(kn_entity_last_child(world, tree->entity[parent]), previous);
    assert_int_equal(kn_entity_child_count(world, tree->entity[parent]), count);
}

// What is destroyed comes back as new roots, so that the number of nodes stays the same.
static void renew_subtree(kn_world *world, model *tree, int root) {
    model before = *tree;
    kn_entity_destroy(world, tree->entity[root]);
    for (int node = 1; node < NODES; node++) {
        assert_int_equal(kn_entity_is_alive(world, tree->entity[node]), !is_within(&before, node, root));
        if (!is_within(&before, node, root)) continue;
        tree->entity[node] = kn_entity_create(world, NULL);
        tree->parent[node] = 0;
        tree->is_disabled[node] = false;
        place_before(tree, node, 0);
    }
}

static void change_at_random(kn_world *world, model *tree, test_random *random) {
    int node = 1 + (int)random_below(random, NODES - 1);
    int other = (int)random_below(random, NODES);
    uint32_t kind = random_below(random, 10);
    if (kind < 4) {
        bool is_cycle = is_within(tree, other, node);
        assert_status(kn_entity_set_parent(world, tree->entity[node], tree->entity[other]),
                      is_cycle ? KN_ERROR_CYCLE : KN_OK);
        if (is_cycle) return;
        tree->parent[node] = other;
        place_before(tree, node, 0);
    } else if (kind < 8) {
        bool is_sibling = !other || tree->parent[other] == tree->parent[node];
        assert_status(kn_entity_place_before(world, tree->entity[node], tree->entity[other]),
                      is_sibling ? KN_OK : KN_ERROR_ARGUMENT);
        if (is_sibling) place_before(tree, node, other);
    } else if (kind < 9) {
        tree->is_disabled[node] = !tree->is_disabled[node];
        assert_ok(kn_entity_set_enabled(world, tree->entity[node], !tree->is_disabled[node]));
    } else {
        renew_subtree(world, tree, node);
    }
}

WORLD_TEST(random_changes_agree_with_a_model) {
    test_random random = { 2 };
    model tree = { 0 };
    for (int node = 1; node < NODES; node++) {
        tree.entity[node] = kn_entity_create(world, NULL);
        tree.order[node - 1] = node;
    }
    for (int round = 0; round < 5000; round++) {
        change_at_random(world, &tree, &random);
        for (int parent = 0; parent < NODES; parent++)
            check_children(world, &tree, parent);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_walk_gives_parents_first_and_stays_below_its_root),
        WORLD_TEST_ENTRY(a_new_parent_takes_the_subtree_as_its_last_child),
        WORLD_TEST_ENTRY(siblings_can_be_reordered),
        WORLD_TEST_ENTRY(a_refused_move_leaves_the_tree_as_it_was),
        WORLD_TEST_ENTRY(destroying_takes_the_subtree_along),
        WORLD_TEST_ENTRY(disabling_reaches_the_subtree_but_not_its_own_switches),
        WORLD_TEST_ENTRY(hidden_entities_move_and_disabled_ones_do_not),
        WORLD_TEST_ENTRY(random_changes_agree_with_a_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
