// The ground is rolling hills with noise on them, in cells of a metre that are two triangles each.
#include "crowd_walkers.h"

#include "support.h"

#include <math.h>

#define SPEED 3.0f
#define ROUGHNESS 0.3f
#define MARGIN 12.0f // Further than one walks in a round, so that none reaches the edge.

enum {
    ACROSS = GROUND_CELLS + 1
};

void walkers_ground(const crowd *movers, ground_mesh *mesh) {
    uint32_t *next = mesh->triangles;
    for (uint32_t i = 0; i < GROUND_POINTS; i++) {
        uint32_t x = i % ACROSS, z = i / ACROSS;
        mesh->points[i] = (kn_vec3){ (float)x, movers->heights[i], (float)z };
        if (x == GROUND_CELLS || z == GROUND_CELLS) continue;
        const uint32_t corners[] = { i, i + ACROSS, i + 1, i + 1, i + ACROSS, i + ACROSS + 1 };
        for (int corner = 0; corner < 6; corner++)
            *next++ = corners[corner];
    }
}

bool walker_turns(character *it, kn_quat *facing) {
    if (it->wait-- > 0) return false;
    float heading = uniform(&it->seed, -KN_PI, KN_PI);
    kn_vec2 way = kn_vec2_polar(SPEED, heading);
    it->velocity = (kn_vec3){ way.y, it->velocity.y, way.x };
    it->wait = 20 + uniform_below(&it->seed, 100);
    *facing = kn_quat_from_axis_angle((kn_vec3){ 0, 1, 0 }, heading);
    return true;
}

static float ground_height(const crowd *movers, float x, float z) {
    const float *near = &movers->heights[(int)z * ACROSS + (int)x], *far = near + ACROSS;
    float u = x - floorf(x), v = z - floorf(z);
    if (u + v <= 1) return near[0] + u * (near[1] - near[0]) + v * (far[0] - near[0]);
    return far[1] + (1 - u) * (far[0] - far[1]) + (1 - v) * (near[1] - far[1]);
}

// One that is more than its height above the ground has left the level too.
static float depth_at(const crowd *movers, kn_vec3 foot) {
    if (!(foot.x > 0 && foot.x < (float)GROUND_CELLS && foot.z > 0 && foot.z < (float)GROUND_CELLS))
        return INFINITY;
    float depth = ground_height(movers, foot.x, foot.z) - foot.y;
    return depth > -WALKER_HEIGHT ? depth : INFINITY;
}

crowd crowd_walkers(int count) {
    uint64_t seed = 1;
    crowd movers = { .count = count,
                     .starts = allocate_array(count, sizeof(kn_vec3)),
                     .characters = allocate_array(count, sizeof(character)),
                     .columns = ACROSS,
                     .rows = ACROSS,
                     .heights = allocate_array(GROUND_POINTS, sizeof(float)),
                     .depth_at = depth_at,
                     .peer_depth = WALKER_RADIUS / 2 };
    for (int z = 0; z < ACROSS; z++) {
        for (int x = 0; x < ACROSS; x++)
            movers.heights[z * ACROSS + x] =
                1.5f * sinf((float)x / 7) * cosf((float)z / 9) + uniform(&seed, 0, ROUGHNESS);
    }
    for (int i = 0; i < count; i++) {
        kn_vec2 at = uniform2(&seed, MARGIN, (float)GROUND_CELLS - MARGIN);
        movers.starts[i] = (kn_vec3){ at.x, ground_height(&movers, at.x, at.y) + 0.1f, at.y };
        movers.characters[i].seed = ~seed;
    }
    return movers;
}
