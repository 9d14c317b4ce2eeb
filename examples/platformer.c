// A mover runs over a hill of tiles, and jumps to break a brick. It prints the level with the path that it
// took.
#include <kaname/kaname.h>

#include <stdio.h>

enum {
    COLUMNS = 32,
    ROWS = 6,
    TILE = 16
};

// clang-format off
static char picture[ROWS][COLUMNS + 1] = {
    "                                ",
    "                     ###        ",
    "                               #",
    "      /###\\                    #",
    "     /#####\\                   #",
    "################################",
};
// clang-format on

static void make_level(kn_world *world) {
    const kn_vec2 slope[] = { { 0, TILE }, { TILE, 0 }, { TILE, TILE } };
    const kn_shape block = { .kind = KN_SHAPE_RECT },
                   ramp = { .kind = KN_SHAPE_POLYGON, .points2 = slope, .point_count = 3 };
    const kn_tile_kind kinds[] = { { &block, 1 }, { &ramp, 1 } };
    kn_tile_grid grid = {
        .columns = COLUMNS, .rows = ROWS, .tile_size = { TILE, TILE }, .kinds = kinds, .kind_count = 2
    };
    kn_entity level = kn_entity_create(world, NULL);
    kn_collider_add(world, level, &(kn_collider_def){ .grid = &grid, .solid = true });

    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            char c = picture[row][column];
            kn_collider_set_tile(world, level, column, row,
                                 c == '#'    ? 1
                                 : c == '/'  ? 2
                                 : c == '\\' ? 2 | KN_TILE_FLIP_X
                                             : 0);
        }
    }
}

static void break_bricks_overhead(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    if (event->impact.normal.y < 0.5f) return;
    kn_part brick = event->impact.part;
    kn_collider_set_tile(world, event->other, brick.column, brick.row, 0);
    picture[brick.row][brick.column] = '*';
}

int main(void) {
    kn_world *world = kn_world_create(NULL);
    make_level(world);
    kn_entity player = kn_entity_create(
        world, &(kn_entity_def){ .position = { 8, 72 }, .size = { 10, 14 }, .anchor = { 0.5f, 0.5f } });
    kn_collider_add(world, player, NULL);
    kn_mover_add(world, player, &(kn_mover_def){ .snap_distance = 4 });
    kn_entity_on(world, player, KN_EVENT_BUMP, break_bricks_overhead, NULL);

    const float dt = 1.0f / 60;
    kn_vec2 speed = { 120, 0 };
    for (int step = 0; step < 260; step++) {
        speed.y = step == 168 ? -330 : speed.y + 900 * dt;
        kn_mover_move2(world, player, kn_vec2_scale(speed, dt));
        kn_move_report2 report = kn_mover_report2(world, player);
        if (speed.y > 0 ? report.on_floor : report.on_ceiling) speed.y = 0;
        kn_world_step(world, dt);

        kn_vec2 position = kn_entity_position2(world, player);
        char *cell = &picture[(int)position.y / TILE][(int)position.x / TILE];
        if (*cell == ' ') *cell = '.';
    }

    for (int row = 1; row < ROWS; row++)
        puts(picture[row]);
    kn_world_destroy(world);
    return 0;
}
