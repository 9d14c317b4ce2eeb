// Bullet at its best for this job: a collision world, with no dynamics.
#include "pair_diff.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletCollision/CollisionDispatch/btSphereBoxCollisionAlgorithm.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include <memory>

namespace {

btVector3 vector_of(kn_vec3 v) {
    return { v.x, v.y, v.z };
}

// Past the end of a pool, each pair would be allocated by itself.
btDefaultCollisionConstructionInfo pools_for(int count) {
    btDefaultCollisionConstructionInfo pools;
    pools.m_defaultMaxPersistentManifoldPoolSize = 8 * count;
    pools.m_defaultMaxCollisionAlgorithmPoolSize = 8 * count;
    return pools;
}

std::unique_ptr<btCollisionShape> shape_of(const figure &of) {
    if (of.kind == FIGURE_CIRCLE) return std::make_unique<btSphereShape>(of.half.x);
    auto box = std::make_unique<btBoxShape>(vector_of(of.half));
    box->setMargin(0); // A margin would round its corners.
    return box;
}

void set_pose(btCollisionObject &object, const swarm &shapes, int i) {
    btTransform &pose = object.getWorldTransform();
    pose.setOrigin(vector_of(shapes.positions3[i]));
    const kn_quat &q = shapes.rotations[i];
    if (i < shapes.spinning_count) pose.setRotation({ q.x, q.y, q.z, q.w });
}

// The broad phase keeps a pair while the padded boxes meet, and is slow to drop it even then.
void test_if_boxes_meet(btBroadphasePair &pair, btCollisionDispatcher &dispatcher,
                        const btDispatcherInfo &info) {
    const btBroadphaseProxy &a = *pair.m_pProxy0, &b = *pair.m_pProxy1;
    if (TestAabbAgainstAabb2(a.m_aabbMin, a.m_aabbMax, b.m_aabbMin, b.m_aabbMax))
        btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
}

// It also has points for shapes that are only near.
bool is_overlapping(const btPersistentManifold &manifold) {
    for (int i = 0; i < manifold.getNumContacts(); i++) {
        if (manifold.getContactPoint(i).getDistance() < 0) return true;
    }
    return false;
}

class bullet_driver {
  public:
    bullet_driver(const scene &input, const tuning & /*settings*/)
        : objects(static_cast<size_t>(input.shapes.count)), configuration(pools_for(input.shapes.count)) {
        gDbvtMargin = 1;
        broad_phase.setVelocityPrediction(1);
        dispatcher.setNearCallback(test_if_boxes_meet);
        box_sphere.m_swapped = true;
        dispatcher.registerCollisionCreateFunc(SPHERE_SHAPE_PROXYTYPE, BOX_SHAPE_PROXYTYPE, &sphere_box);
        dispatcher.registerCollisionCreateFunc(BOX_SHAPE_PROXYTYPE, SPHERE_SHAPE_PROXYTYPE, &box_sphere);
        int i = 0;
        for (btCollisionObject &object : objects) {
            object.setCollisionShape(geometry.emplace_back(shape_of(input.shapes.figures[i])).get());
            object.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
            object.setUserIndex(i);
            set_pose(object, input.shapes, i++);
            world.addCollisionObject(&object);
        }
    }

    // Otherwise the world would search all the pairs for those of each object.
    ~bullet_driver() {
        btOverlappingPairCache &cache = *broad_phase.getOverlappingPairCache();
        while (cache.getNumOverlappingPairs() > 0) {
            const btBroadphasePair &last =
                cache.getOverlappingPairArrayPtr()[cache.getNumOverlappingPairs() - 1];
            cache.removeOverlappingPair(last.m_pProxy0, last.m_pProxy1, &dispatcher);
        }
    }

    event_counts run_frame(const scene &input) {
        for (btCollisionObject &object : objects)
            set_pose(object, input.shapes, object.getUserIndex());
        world.performDiscreteCollisionDetection();
        for (int i = 0; i < dispatcher.getNumManifolds(); i++) {
            btPersistentManifold &manifold = *dispatcher.getManifoldByIndexInternal(i);
            if (is_overlapping(manifold))
                pairs.add(manifold.getBody0()->getUserIndex(), manifold.getBody1()->getUserIndex());
            manifold.setNumContacts(0); // Old points can outlast the overlap.
        }
        return pairs.end_frame();
    }

  private:
    std::vector<std::unique_ptr<btCollisionShape>> geometry;
    std::vector<btCollisionObject> objects;
    btSphereBoxCollisionAlgorithm::CreateFunc sphere_box, box_sphere;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{ &configuration };
    btDbvtBroadphase broad_phase;
    btCollisionWorld world{ &dispatcher, &broad_phase, &configuration };
    pair_diff pairs;
};

} // namespace

const engine bullet_engine = engine_of<bullet_driver>("bullet");
