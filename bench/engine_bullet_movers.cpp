// Bullet at its best for walkers: character controllers in a collision world, with no dynamics.
#include "peer.hpp"

extern "C" {
#include "crowd_walkers.h"
}

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <deque>
#include <memory>

namespace {

btVector3 up() {
    return { 0, 1, 0 };
}

struct walker {
    btPairCachingGhostObject ghost;
    std::unique_ptr<btKinematicCharacterController> controller;
};

std::unique_ptr<ground_mesh> ground_of(const crowd &movers) {
    auto mesh = std::make_unique<ground_mesh>();
    walkers_ground(&movers, mesh.get());
    return mesh;
}

class bullet_walkers {
  public:
    bullet_walkers(const scene &input, const tuning & /*settings*/) : mesh(ground_of(input.movers)) {
        // Each ghost keeps its own pairs, so that its sweeps skip the broad phase.
        broad_phase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs);
        // Sweeps that allow no penetration are quicker, and leave nothing to recover from: no contacts are
        // needed.
        world.getDispatchInfo().m_allowedCcdPenetration = 0;
        dispatcher.setNearCallback(
            [](btBroadphasePair &, btCollisionDispatcher &, const btDispatcherInfo &) {});
        ground.setCollisionShape(&ground_shape);
        world.addCollisionObject(&ground, btBroadphaseProxy::StaticFilter,
                                 btBroadphaseProxy::CharacterFilter);
        for (int i = 0; i < input.movers.count; i++)
            add_walker(input.movers.starts[i]);
    }

    // A controller updates its own pairs and applies gravity, so the world needs no step.
    event_counts run_frame(const scene &input) {
        character *it = input.movers.characters;
        for (walker &each : walkers) {
            kn_quat facing;
            // The ghost is not turned to face that way: its box would grow, and its sweeps take twice as
            // long.
            if (walker_turns(it, &facing))
                each.controller->setWalkDirection(btVector3(it->velocity.x, 0, it->velocity.z) *
                                                  STEP_SECONDS);
            each.controller->updateAction(&world, STEP_SECONDS);
            it++;
        }
        return { 0, 0 };
    }

    static kn_vec3 position(void *state, int mover) {
        const walker &one = static_cast<bullet_walkers *>(state)->walkers[static_cast<size_t>(mover)];
        const btVector3 &middle = one.ghost.getWorldTransform().getOrigin();
        return { middle.x(), middle.y() - WALKER_HEIGHT / 2, middle.z() };
    }

  private:
    void add_walker(kn_vec3 foot) {
        walker &added = walkers.emplace_back();
        added.controller =
            std::make_unique<btKinematicCharacterController>(&added.ghost, &capsule, WALKER_STEP, up());
        added.controller->setGravity(-WALKER_GRAVITY * up());
        added.controller->setMaxSlope(btRadians(46));
        // After the controller is made, since it turns the ghost as if Z had been up.
        added.ghost.setWorldTransform(
            btTransform(btQuaternion::getIdentity(), { foot.x, foot.y + WALKER_HEIGHT / 2, foot.z }));
        added.ghost.setCollisionShape(&capsule);
        added.ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        world.addCollisionObject(&added.ghost, btBroadphaseProxy::CharacterFilter,
                                 btBroadphaseProxy::StaticFilter);
    }

    std::unique_ptr<ground_mesh> mesh;
    btTriangleIndexVertexArray triangles{ GROUND_TRIANGLES,     reinterpret_cast<int *>(mesh->triangles),
                                          3 * sizeof(uint32_t), GROUND_POINTS,
                                          &mesh->points[0].x,   sizeof(kn_vec3) };
    btBvhTriangleMeshShape ground_shape{ &triangles, true };
    btCollisionObject ground;
    btCapsuleShape capsule{ WALKER_RADIUS, WALKER_HEIGHT - 2 * WALKER_RADIUS };
    std::deque<walker> walkers;
    btGhostPairCallback ghost_pairs;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{ &configuration };
    btDbvtBroadphase broad_phase;
    btCollisionWorld world{ &dispatcher, &broad_phase, &configuration };
};

} // namespace

const engine bullet_walkers_engine = engine_of<bullet_walkers>("bullet", nullptr, bullet_walkers::position);
