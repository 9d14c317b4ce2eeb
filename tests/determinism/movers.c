// Walkers in a room of slopes, ledges and moving platforms, in 2D and in 3D. In both, +Y is up.
#include "simulation.h"

enum {
    WALKER_COUNT = 6,
    HILL_SIDE = 7
};

#define ROOM_SIDE 12.0f
#define HILL_PITCH (ROOM_SIDE / (HILL_SIDE - 1))

static const char *const walker_names[] = { "walkers2", "walkers3" };

static kn_entity add_block(kn_world *world, kn_entity room, bool is_3d, kn_bounds2 side, bool one_way) {
    kn_vec2 size = kn_vec2_sub(side.max, side.min);
    kn_entity block =
        kn_entity_create(world, &(kn_entity_def){ .parent = room,
                                                  .position = { side.min.x, side.min.y },
                                                  .size = { size.x, size.y, is_3d ? ROOM_SIDE : 0 } });
    kn_collider_add(world, block,
                    &(kn_collider_def){
                        .shape = is_3d ? KN_SHAPE_BOX : KN_SHAPE_RECT, .solid = true, .one_way = one_way });
    return block;
}

static void add_hills(kn_world *world, kn_entity room, bool is_3d) {
    kn_vec2 line[HILL_SIDE];
    kn_vec3 points[HILL_SIDE * HILL_SIDE];
    uint32_t triangles[(HILL_SIDE - 1) * (HILL_SIDE - 1) * 6];
    int32_t corner_count = 0;
    for (uint32_t i = 0; i < HILL_SIDE * HILL_SIDE; i++) {
        uint32_t column = i % HILL_SIDE, row = i / HILL_SIDE;
        line[column] = (kn_vec2){ (float)column * HILL_PITCH, kn_random_float(world, -1.5f, 0) };
        points[i] = (kn_vec3){ line[column].x, line[column].y, (float)row * HILL_PITCH };
        const uint32_t corners[] = { i, i - 1, i - HILL_SIDE, i - 1, i - HILL_SIDE - 1, i - HILL_SIDE };
        for (int corner = 0; corner < 6 && row && column; corner++)
            triangles[corner_count++] = corners[corner];
    }
    kn_collider_def flat = { .shape = KN_SHAPE_POLYLINE, .points2 = line, .point_count = HILL_SIDE };
    kn_collider_def full = { .shape = KN_SHAPE_MESH, .points3 = points, .point_count = COUNT_OF(points) };
    full.triangles = triangles;
    full.triangle_count = corner_count / 3;
    flat.solid = full.solid = true;
    kn_collider_add(world, kn_entity_create(world, &(kn_entity_def){ .parent = room }),
                    is_3d ? &full : &flat);
}

static void add_platform(kn_world *world, kn_entity room, bool is_3d, float x, kn_tweened axis) {
    kn_entity platform =
        add_block(world, room, is_3d, (kn_bounds2){ { x, 0.2f }, { x + 3, 0.5f } }, axis == KN_TWEEN_Y);
    const kn_tween_move swing = {
        .what = axis, .mode = KN_TWEEN_BY, .value = { 2 }, .duration = 1.1f, .easing = KN_EASE_IN_OUT_SINE
    };
    kn_tween_start(world, platform,
                   &(kn_tween_def){ .moves = &swing, .move_count = 1, .repeats = KN_FOREVER, .yoyo = true });
}

static void add_walker(kn_world *world, kn_entity parent, bool is_3d, int number) {
    static const kn_vec2 spine2[] = { { 0, 0 }, { 0, 0.5f } };
    static const kn_vec3 spine3[] = { { 0, 0, 0 }, { 0, 0.5f, 0 } };
    static const kn_collider_def bodies[2][3] = {
        { { .shape = KN_SHAPE_RECT, .size = { 0.6f, 0.9f } },
          { .shape = KN_SHAPE_CIRCLE, .radius = 0.4f },
          { .shape = KN_SHAPE_CAPSULE2, .radius = 0.3f, .points2 = spine2, .point_count = 2 } },
        { { .shape = KN_SHAPE_BOX, .size = { 0.6f, 0.9f, 0.6f } },
          { .shape = KN_SHAPE_SPHERE, .radius = 0.4f },
          { .shape = KN_SHAPE_CAPSULE3, .radius = 0.3f, .points3 = spine3, .point_count = 2 } }
    };
    kn_entity walker = kn_entity_create(
        world,
        &(kn_entity_def){ .parent = parent, .position = { (float)(1 + 2 * number), 2, is_3d ? 6 : 0 } });
    kn_collider_def body = bodies[is_3d][number % 3];
    body.solid = number >= 3;
    kn_collider_add(world, walker, &body);
    kn_mover_add(world, walker,
                 &(kn_mover_def){ .up = { 0, 1 },
                                  .snap_distance = 0.2f,
                                  .step_height = 0.3f,
                                  .crowd_weight = number < 4 ? (float)(1 + number) : 0 });
}

void build_movers(simulation *it) {
    static const kn_bounds2 blocks[] = { { { -1, -2 }, { 0, 6 } },
                                         { { ROOM_SIDE, -2 }, { ROOM_SIDE + 1, 6 } },
                                         { { 0, 3.5f }, { 6, 4 } },
                                         { { 6, -2 }, { 7, -0.3f } } };
    kn_world *world = it->world;
    kn_entity room = kn_entity_create(world, &(kn_entity_def){ .collision_layer = true });
    for (int is_3d = 0; is_3d < 2; is_3d++) {
        add_hills(world, room, is_3d);
        for (int32_t i = 0; i < COUNT_OF(blocks); i++)
            add_block(world, room, is_3d, blocks[i], false);
        add_platform(world, room, is_3d, 1, KN_TWEEN_X);
        add_platform(world, room, is_3d, 8, KN_TWEEN_Y);
        kn_entity walkers =
            kn_entity_create(world, &(kn_entity_def){ .name = walker_names[is_3d], .parent = room });
        for (int i = 0; i < WALKER_COUNT; i++)
            add_walker(world, walkers, is_3d, i);
    }
}

static void steer(simulation *it, kn_entity walker, bool is_3d) {
    kn_world *world = it->world;
    kn_vec3 velocity = kn_entity_velocity3(world, walker);
    bool stands = is_3d ? kn_mover_report3(world, walker).on_floor : kn_mover_report2(world, walker).on_floor;
    velocity.y = stands ? -1 : velocity.y - 25 * DT;
    if (kn_random_chance(world, 0.03f)) {
        velocity.x = kn_random_float(world, -6, 6);
        velocity.z = is_3d ? (ROOM_SIDE / 2 - kn_entity_position3(world, walker).z + velocity.x) / 3 : 0;
    }
    if (stands && kn_random_chance(world, 0.03f)) velocity.y = 12;
    if (stands && kn_random_chance(world, 0.02f))
        it->seen.dropped_through += kn_mover_drop_through(world, walker) == KN_OK;
    kn_entity_set_velocity3(world, walker, velocity);
    if (kn_random_chance(world, 0.01f)) kn_entity_set_angle(world, walker, kn_random_float(world, -1, 1));
    if (!kn_random_chance(world, 0.02f)) return;
    is_3d ? kn_mover_move3(world, walker, any_vec3(world, -1, 1))
          : kn_mover_move2(world, walker, any_vec2(world, -1, 1));
}

void play_movers(simulation *it) {
    for (int is_3d = 0; is_3d < 2; is_3d++) {
        FOR_CHILDREN(walker, it->world, walker_names[is_3d]) {
            steer(it, walker, is_3d);
        }
    }
}

static void count_footing(space_counts *seen, bool on_floor, float normal_y, float floor_speed) {
    seen->floors += on_floor;
    seen->slopes += on_floor && normal_y < 0.95f;
    seen->rides += floor_speed > 0;
}

void watch_movers(simulation *it) {
    kn_world *world = it->world;
    uint64_t *hash = &it->hashes.of[MOVERS];
    FOR_CHILDREN(walker, world, "walkers2") {
        kn_move_report2 met = kn_mover_report2(world, walker);
        const kn_vec2 vectors[] = { kn_entity_position2(world, walker),
                                    met.floor_normal,
                                    met.wall_normal,
                                    met.ceiling_normal,
                                    met.moved,
                                    met.floor_velocity };
        mix_floats(hash, vectors, sizeof vectors);
        mix_entity(hash, world, met.floor);
        mix(hash, met.is_crushed);
        count_footing(&it->seen.in2, met.on_floor, met.floor_normal.y, kn_vec2_length(met.floor_velocity));
        it->seen.walls += met.on_wall;
        it->seen.ceilings += met.on_ceiling;
    }
    FOR_CHILDREN(walker, world, "walkers3") {
        kn_move_report3 met = kn_mover_report3(world, walker);
        const kn_vec3 vectors[] = { kn_entity_position3(world, walker),
                                    met.floor_normal,
                                    met.wall_normal,
                                    met.ceiling_normal,
                                    met.moved,
                                    met.floor_velocity };
        mix_floats(hash, vectors, sizeof vectors);
        mix_entity(hash, world, met.floor);
        mix(hash, met.is_crushed);
        count_footing(&it->seen.in3, met.on_floor, met.floor_normal.y, kn_vec3_length(met.floor_velocity));
    }
}
