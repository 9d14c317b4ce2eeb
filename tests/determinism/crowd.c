// Crowds of every shape in 2D and 3D, a tile grid, swept shots and a swarm; and the events of them all.
#include "simulation.h"

enum {
    CROWD_SIZE = 150,
    SWARM_SIZE = 1200,
    GRID_SIDE = 20
};

static const kn_vec2 hook[] = { { 0, 0 }, { 24, 2 }, { 22, 9 }, { 8, 7 }, { 7, 21 }, { -1, 23 } };
static const kn_vec3 gem[] = {
    { -1, 0, 0 }, { 1.2f, 0.1f, 0 }, { 0, 1, 0.3f }, { 0, -1, 0.2f }, { 0, 0, 1.4f }
};
static const uint32_t facets[] = { 0, 2, 4, 2, 1, 4, 1, 3, 4 };

const kn_shape sample_shapes[KN_SHAPE_MESH + 1] = {
    { .kind = KN_SHAPE_RECT, .size = { 22, 15 } },
    { .kind = KN_SHAPE_CIRCLE, .radius = 11 },
    { .kind = KN_SHAPE_CAPSULE2, .radius = 5, .points2 = hook, .point_count = 2 },
    { .kind = KN_SHAPE_POLYGON, .points2 = hook, .point_count = 6 },
    { .kind = KN_SHAPE_POLYLINE, .points2 = hook, .point_count = 4 },
    { .kind = KN_SHAPE_BOX, .size = { 2, 1.5f, 2.5f } },
    { .kind = KN_SHAPE_SPHERE, .radius = 1.2f },
    { .kind = KN_SHAPE_CAPSULE3, .radius = 0.6f, .points3 = gem, .point_count = 2 },
    { .kind = KN_SHAPE_HULL, .points3 = gem, .point_count = 5 },
    { .kind = KN_SHAPE_MESH, .points3 = gem, .point_count = 5, .triangles = facets, .triangle_count = 3 },
};

static const char *const crowd_names[] = { "crowd2", "crowd3" };

static void launch(kn_world *world, kn_entity entity, bool is_3d, float speed) {
    if (is_3d) {
        kn_entity_teleport3(world, entity, any_vec3(world, 0, SIDE3));
        kn_entity_set_velocity3(world, entity, kn_vec3_scale(kn_random_direction3(world), speed * SIDE3));
    } else {
        kn_entity_teleport2(world, entity, any_vec2(world, 0, SIDE2));
        kn_entity_set_velocity2(world, entity, kn_vec2_scale(kn_random_direction2(world), speed * SIDE2));
    }
}

// Its user value is its first shape's kind plus one.
static void add_member(kn_world *world, bool is_3d) {
    int32_t first = is_3d ? KN_SHAPE_BOX : KN_SHAPE_RECT, kind = first + kn_random_int(world, 0, 4);
    kn_entity member =
        kn_entity_create(world, &(kn_entity_def){ .parent = kn_world_find_name(world, crowd_names[is_3d]),
                                                  .user = (uint64_t)kind + 1 });
    const kn_shape shapes[] = { sample_shapes[kind], sample_shapes[first + kn_random_int(world, 0, 4)] };
    kn_collider_add(world, member,
                    &(kn_collider_def){ .shapes = shapes,
                                        .shape_count = kn_random_chance(world, 0.1f) ? 2 : 1,
                                        .groups = GROUP_CROWD });
    launch(world, member, is_3d, kn_random_chance(world, 0.3f) ? 0 : 0.08f);
    if (is_3d) kn_entity_set_rotation(world, member, any_rotation(world));
    if (kn_random_chance(world, 0.5f)) kn_entity_set_spin(world, member, kn_random_float(world, -2, 2));
    if (kn_random_chance(world, 0.3f)) kn_entity_set_scale2(world, member, any_vec2(world, 0.6f, 1.6f));
    if (kn_random_chance(world, 0.2f)) kn_entity_set_skew(world, member, any_vec2(world, -0.4f, 0.4f));
    kn_entity_set_flipped(world, member, KN_AXIS_X, kn_random_chance(world, 0.2f));
}

static uint32_t any_tile(kn_world *world) {
    uint32_t flips = (uint32_t)kn_random_bits(world) & KN_TILE_FLIPS;
    return kn_random_chance(world, 0.08f) ? flips | (uint32_t)kn_random_int(world, 1, 3) : 0;
}

static void add_grid(kn_world *world) {
    uint32_t tiles[GRID_SIDE * GRID_SIDE];
    for (int32_t i = 0; i < COUNT_OF(tiles); i++)
        tiles[i] = any_tile(world);
    const kn_tile_kind kinds[] = { { &(kn_shape){ .kind = KN_SHAPE_RECT }, 1 },
                                   { &sample_shapes[KN_SHAPE_CIRCLE], 1 },
                                   { &sample_shapes[KN_SHAPE_POLYGON], 1 } };
    kn_entity grid = kn_entity_create(world, &(kn_entity_def){ .name = "grid" });
    kn_entity_set_angle(world, grid, 0.05f);
    kn_collider_add(
        world, grid,
        &(kn_collider_def){ .grid = &(kn_tile_grid){ GRID_SIDE, GRID_SIDE, { 30, 28 }, kinds, 3, tiles },
                            .is_static = true });
}

// Many that can meet only a few, in a layer of their own.
static void add_swarm(kn_world *world) {
    kn_entity swarm = kn_entity_create(world, &(kn_entity_def){ .name = "swarm", .collision_layer = true });
    for (int i = 0; i < SWARM_SIZE; i++) {
        bool is_target = i % 60 == 0;
        float size = is_target ? 30 : 4;
        kn_entity bee = kn_entity_create(world, &(kn_entity_def){ .parent = swarm, .size = { size, size } });
        kn_collider_add(world, bee,
                        &(kn_collider_def){ .shape = i % 7 < 3 ? KN_SHAPE_RECT : KN_SHAPE_CIRCLE,
                                            .groups = is_target ? GROUP_TARGET : GROUP_SWARM,
                                            .ignores = is_target ? 0 : GROUP_SWARM });
    }
}

void build_crowd(simulation *it) {
    kn_world *world = it->world;
    for (int is_3d = 0; is_3d < 2; is_3d++) {
        kn_entity_create(world, &(kn_entity_def){ .name = crowd_names[is_3d] });
        for (int i = 0; i < CROWD_SIZE; i++)
            add_member(world, is_3d);
    }
    add_grid(world);
    add_swarm(world);
}

static void shoot(kn_world *world, bool is_3d) {
    kn_entity shot = kn_entity_create(world, NULL);
    kn_collider_add(world, shot,
                    &(kn_collider_def){ .shape = is_3d ? KN_SHAPE_SPHERE : KN_SHAPE_CIRCLE,
                                        .radius = is_3d ? 0.1f : 2,
                                        .groups = GROUP_SHOT,
                                        .owner = any_child(world, crowd_names[is_3d]),
                                        .swept = true });
    launch(world, shot, is_3d, 5);
    kn_entity_destroy_after(world, shot, 0.1f);
}

static void meddle(kn_world *world, bool is_3d) {
    kn_entity member = any_child(world, crowd_names[is_3d]);
    kn_collider_def def = kn_collider_get(world, member);
    int32_t choice = kn_random_int(world, 0, 7);
    kn_entity_set_enabled(world, member, choice != 0);
    def.groups = choice < 3 ? GROUP_CROWD | GROUP_SHY : GROUP_CROWD;
    def.ignores = choice == 1 ? GROUP_SHY : 0;
    def.only = choice == 2 ? GROUP_SHOT : 0;
    kn_collider_set(world, member, &def);
    if (choice > 3) launch(world, member, is_3d, 0.08f);
}

static void fly_swarm(kn_world *world, int32_t step) {
    static kn_entity bees[SWARM_SIZE];
    static kn_vec2 places[SWARM_SIZE];
    int32_t count = 0;
    FOR_CHILDREN(bee, world, "swarm") {
        float length = 20 + (float)count / 4, angle = (float)count + (float)(step * (count % 9 - 4)) / 200;
        bees[count] = bee;
        places[count++] = kn_vec2_polar(length, angle);
    }
    kn_entities_set_positions2(world, bees, places, count);
}

void play_crowd(simulation *it) {
    kn_world *world = it->world;
    for (int is_3d = 0; is_3d < 2; is_3d++) {
        shoot(world, is_3d);
        meddle(world, is_3d);
    }
    kn_collider_set_tile(world, kn_world_find_name(world, "grid"), it->step % GRID_SIDE,
                         it->step / GRID_SIDE % GRID_SIDE, any_tile(world));
    if (it->step % 50 < 40) fly_swarm(world, it->step); // In between, it comes to rest.
}

static void mix_impact(uint64_t *hash, kn_world *world, kn_impact impact) {
    mix_entity(hash, world, impact.mover);
    MIX_FLOATS(hash, kn_vec3, impact.normal);
    MIX_FLOATS(hash, kn_vec3, impact.point);
    MIX_FLOATS(hash, float, impact.fraction);
    mix_part(hash, impact.part);
}

static void hear(kn_world *world, const kn_event *event, void *context) {
    simulation *it = context;
    uint64_t *hash = &it->hashes.of[EVENTS];
    mix(hash, (uint64_t)event->type);
    mix_entity(hash, world, event->self);
    mix(hash, (uint64_t)event->other_id);
    mix(hash, event->reason);
    mix_impact(hash, world, event->impact);
    it->seen.parted += event->reason == KN_EXIT_PARTED;
    it->seen.exits_by_death += event->reason == KN_EXIT_DESTROYED;
    it->seen.exits_by_switch += event->reason == KN_EXIT_DISABLED;
    it->seen.exits_by_filter += event->reason == KN_EXIT_FILTERED;
    it->seen.sweeps += event->impact.fraction > 0;
    it->seen.tiles_met += event->impact.part.row > 0 && event->type == KN_EVENT_ENTER;
}

static void mix_contact(simulation *it, const kn_event *event, bool is_3d) {
    uint64_t *hash = &it->hashes.of[EVENTS];
    if (is_3d) {
        kn_contact3 contact;
        it->seen.in3.event_contacts += kn_event_contact3(it->world, event, &contact) == KN_OK;
        mix_floats(hash, &contact, offsetof(kn_contact3, part));
    } else {
        kn_contact2 contact;
        it->seen.in2.event_contacts += kn_event_contact2(it->world, event, &contact) == KN_OK;
        mix_floats(hash, &contact, offsetof(kn_contact2, part));
    }
}

// A shot may kill a member, whose place another takes.
static void on_enter(kn_world *world, const kn_event *event, void *context) {
    simulation *it = context;
    uint64_t kind = kn_entity_user(world, event->self) - 1;
    bool is_3d = kind >= KN_SHAPE_BOX;
    it->seen.enters_by_shape[kind]++;
    if (!kn_entity_is_alive(world, event->self) || !kn_entity_is_alive(world, event->other)) return;
    if (event->other_id % 4 == 0) mix_contact(it, event, is_3d);
    if (!event->impact.mover.bits || !kn_random_chance(world, 0.2f)) return;
    kn_entity_destroy(world, event->self);
    kn_entity_destroy(world, event->other);
    add_member(world, is_3d);
    it->seen.destroyed_in_handler += !kn_entity_is_alive(world, event->self);
    it->seen.made_in_handler++;
}

void listen_to_crowd(simulation *it) {
    for (kn_event_type type = KN_EVENT_DESTROY; type <= KN_EVENT_BUMP; type++)
        kn_world_on(it->world, type, hear, it);
    kn_world_on_groups(it->world, GROUP_CROWD, KN_EVENT_ENTER, on_enter, it);
}

void watch_crowd(simulation *it) {
    kn_world *world = it->world;
    it->seen.enters += kn_world_pairs(world, KN_EVENT_ENTER).count;
    it->seen.hits += kn_world_pairs(world, KN_EVENT_HIT).count;
    it->seen.bumps += kn_world_pairs(world, KN_EVENT_BUMP).count;
    for (kn_pair_iter pairs = kn_world_hits(world, GROUP_TARGET, GROUP_SWARM); kn_pair_next(&pairs);) {
        mix(&it->hashes.of[EVENTS], (uint64_t)pairs.pair.a_id);
        mix(&it->hashes.of[EVENTS], (uint64_t)pairs.pair.b_id);
    }
}
