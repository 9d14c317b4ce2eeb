// Components' release hooks: when they run, and what they may do.
#include "event_log.h"

typedef struct scene {
    kn_world *world;
    kn_component type;
    kn_event_type ping;
    kn_entity owner, bystander;
    kn_listener listener;
    event_log log;
} scene;

static void set_scene(scene *s, kn_world *world, kn_release_hook *hook) {
    *s = (scene){ .world = world, .ping = kn_event_register(world, "ping") };
    s->type = kn_component_register(
        world, &(kn_component_def){ .name = "held", .size = sizeof(int), .release = hook, .context = s });
    s->bystander = make_block(world, "bystander", 100, NULL);
    s->owner = make_block(world, "owner", 3, &(kn_collider_def){ .groups = 4 });
    assert_ok(kn_entity_set_parent(world, s->owner, s->bystander));
    assert_ok(kn_entity_set_pivot2(world, s->owner, KN_PIVOT_MAIN, (kn_vec2){ 2, 0 }));
    assert_non_null(kn_component_add(world, s->owner, s->type, &(int){ 7 }));
}

typedef enum ending {
    REMOVED,
    DESTROYED,
    PARENT_DESTROYED,
    DESTROYED_IN_HANDLER,
    RESET,
    WORLD_DESTROYED
} ending;

static void end_instance(scene *s, ending how) {
    switch (how) {
    case REMOVED: assert_ok(kn_component_remove(s->world, s->owner, s->type)); break;
    case DESTROYED: kn_entity_destroy(s->world, s->owner); break;
    case PARENT_DESTROYED: kn_entity_destroy(s->world, s->bystander); break;
    case DESTROYED_IN_HANDLER:
        kn_entity_on(s->world, s->owner, KN_EVENT_UPDATE, destroy_self, NULL);
        assert_ok(kn_world_step(s->world, STEP));
        break;
    case RESET: assert_ok(kn_world_reset(s->world)); break;
    case WORLD_DESTROYED: break;
    }
}

// The hook must have logged `wanted` by the time that the ending returns, and nothing later.
static void check_ending(ending how, kn_release_hook *hook, const char *wanted) {
    test_world fixture;
    scene s;
    set_scene(&s, test_world_open(&fixture, KN_SIMD_BEST), hook);
    end_instance(&s, how);
    assert_log(&s.log, how == WORLD_DESTROYED ? "" : wanted);
    test_world_close(&fixture);
    assert_log(&s.log, how == WORLD_DESTROYED ? wanted : "");
}

static void read_owner(void *item, kn_entity owner, void *context) {
    scene *s = context;
    assert_ptr_equal(kn_component_get(s->world, owner, s->type), item);
    log_note(&s->log, "%s holds %d at %g, pivot %g, groups %d", kn_entity_name(s->world, owner), *(int *)item,
             kn_entity_world_position2(s->world, owner).x, kn_entity_pivot2(s->world, owner, KN_PIVOT_MAIN).x,
             (int)kn_collider_get(s->world, owner).groups);
}

TEST(a_hook_runs_once_and_finds_its_owner_whole) {
    for (ending how = REMOVED; how <= WORLD_DESTROYED; how++)
        check_ending(how, read_owner, "owner holds 7 at 103, pivot 2, groups 4");
}

static void set_transforms(void *item, kn_entity owner, void *context) {
    (void)item;
    scene *s = context;
    move_to(s->world, s->bystander, 50);
    assert_ok(kn_entity_set_position3(s->world, owner, (kn_vec3){ 1, 2, 3 }));
    assert_ok(kn_entity_set_pivot2(s->world, s->bystander, KN_PIVOT_SCALE, (kn_vec2){ 1, 1 }));
    log_note(&s->log, "at %g", kn_entity_world_position2(s->world, s->bystander).x);
}

TEST(a_hook_may_set_transforms) {
    for (ending how = REMOVED; how <= WORLD_DESTROYED; how++)
        check_ending(how, set_transforms, "at 50");
}

static void try_to_change_the_world(void *item, kn_entity owner, void *context) {
    (void)item, (void)owner;
    scene *s = context;
    kn_world *world = s->world;
    kn_entity other = s->bystander;
    const kn_status statuses[] = {
        kn_world_step(world, STEP),
        kn_world_reset(world),
        kn_world_destroy(world),
        kn_world_emit(world, s->ping, NULL),
        kn_entity_emit(world, other, s->ping, NULL),
        kn_entity_set_name(world, other, "renamed"),
        kn_entity_set_parent(world, other, kn_entity_null),
        kn_entity_set_parent_keep_pose(world, other, kn_entity_null),
        kn_entity_place_before(world, other, kn_entity_null),
        kn_entity_set_enabled(world, other, false),
        kn_entity_set_collision_layer(world, other, true),
        kn_component_remove(world, other, s->type),
        kn_collider_add(world, other, NULL),
        kn_collider_set(world, other, NULL),
        kn_collider_remove(world, other),
    };
    for (int i = 0; i < COUNT_OF(statuses); i++)
        assert_status(statuses[i], KN_ERROR_BUSY);
    assert_refused(world, kn_entity_create(world, NULL).bits, KN_ERROR_BUSY);
    assert_refused(world, kn_component_add(world, other, s->type, NULL), KN_ERROR_BUSY);
    assert_refused(world, kn_component_register(world, &(kn_component_def){ .name = "new" }).bits,
                   KN_ERROR_BUSY);
    assert_refused(world, kn_event_register(world, "new"), KN_ERROR_BUSY);
    assert_refused(world, kn_world_on(world, s->ping, destroy_self, NULL).bits, KN_ERROR_BUSY);
    assert_refused(world, kn_entity_on(world, other, s->ping, destroy_self, NULL).bits, KN_ERROR_BUSY);
    assert_int_equal(kn_event_register(world, "ping"), s->ping);
    kn_entity_destroy(world, other);
    assert_true(kn_entity_is_alive(world, other));
    log_note(&s->log, "refused");
}

TEST(a_hook_may_not_add_remove_or_rearrange) {
    for (ending how = REMOVED; how <= WORLD_DESTROYED; how++) {
        if (how != PARENT_DESTROYED) check_ending(how, try_to_change_the_world, "refused");
    }
}

static void stop_listening(void *item, kn_entity owner, void *context) {
    (void)item, (void)owner;
    scene *s = context;
    kn_listener_off(s->world, s->listener);
}

// A listener whose context is freed by the hook has to go with it.
WORLD_TEST(a_hook_may_remove_a_listener) {
    scene s;
    set_scene(&s, world, stop_listening);
    s.listener = kn_world_on(world, KN_EVENT_UPDATE, log_event, &s.log);
    kn_entity_destroy(world, s.owner);
    assert_step_logs(world, &s.log, "");
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(a_hook_runs_after_the_step_and_the_destroy_event) {
    scene s;
    set_scene(&s, world, read_owner);
    kn_entity_on(world, s.owner, KN_EVENT_UPDATE, destroy_self, NULL);
    kn_entity_on(world, s.owner, KN_EVENT_DESTROY, log_event, &s.log);
    kn_world_on(world, KN_EVENT_LATE_UPDATE, log_event, &s.log);
    assert_step_logs(world, &s.log, "late_update, destroy owner, owner holds 7 at 103, pivot 2, groups 4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hook_runs_once_and_finds_its_owner_whole),
        cmocka_unit_test(a_hook_may_set_transforms),
        cmocka_unit_test(a_hook_may_not_add_remove_or_rearrange),
        WORLD_TEST_ENTRY(a_hook_may_remove_a_listener),
        WORLD_TEST_ENTRY(a_hook_runs_after_the_step_and_the_destroy_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
