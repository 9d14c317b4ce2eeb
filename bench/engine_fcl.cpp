// FCL at its best for this job: its array tree over tight boxes, and queries that ask only yes or no.
#include "pair_diff.hpp"

#include <fcl/broadphase/broadphase_dynamic_AABB_tree_array.h>
#include <fcl/geometry/shape/box.h>
#include <fcl/geometry/shape/sphere.h>
#include <fcl/narrowphase/collision.h>

namespace {

// Refitting alone lets the tree decay, until a frame takes several times as long.
constexpr int frames_a_rebuild = 8;

fcl::Vector3d vector_of(kn_vec3 v) {
    return { v.x, v.y, v.z };
}

std::shared_ptr<fcl::CollisionGeometryd> geometry_of(const figure &of) {
    if (of.kind == FIGURE_CIRCLE) return std::make_shared<fcl::Sphered>(of.half.x);
    return std::make_shared<fcl::Boxd>(2 * vector_of(of.half));
}

// FCL's own computeAABB bounds whatever is turned by a sphere.
class tight_object : public fcl::CollisionObjectd {
  public:
    tight_object(const figure &of, int i) : fcl::CollisionObjectd(geometry_of(of)), place(i) {
    }

    int index() const {
        return place;
    }

    void set_pose(const swarm &shapes) {
        const figure &of = shapes.figures[place];
        fcl::Vector3d reach = fcl::Vector3d::Constant(of.half.x);
        if (of.kind == FIGURE_BOX) {
            const kn_quat &q = shapes.rotations[place];
            setQuatRotation({ q.w, q.x, q.y, q.z });
            reach = t.linear().cwiseAbs() * vector_of(of.half);
        }
        const fcl::Vector3d center = vector_of(shapes.positions3[place]);
        t.translation() = center;
        aabb.min_ = center - reach;
        aabb.max_ = center + reach;
    }

  private:
    int place;
};

class fcl_driver {
  public:
    fcl_driver(const scene &input, const tuning & /*settings*/) {
        objects.reserve(static_cast<size_t>(input.shapes.count));
        for (int i = 0; i < input.shapes.count; i++)
            addresses.push_back(&objects.emplace_back(input.shapes.figures[i], i));
    }

    event_counts run_frame(const scene &input) {
        for (tight_object &object : objects)
            object.set_pose(input.shapes);
        if (frame++ % frames_a_rebuild == 0) {
            tree.clear();
            tree.registerObjects(addresses);
        } else {
            tree.update();
        }
        tree.collide(this, test_pair);
        return pairs.end_frame();
    }

  private:
    static bool test_pair(fcl::CollisionObjectd *a, fcl::CollisionObjectd *b, void *context) {
        auto &self = *static_cast<fcl_driver *>(context);
        self.result.clear();
        if (fcl::collide(a, b, self.request, self.result) > 0)
            self.pairs.add(static_cast<tight_object *>(a)->index(), static_cast<tight_object *>(b)->index());
        return false; // Not done yet.
    }

    std::vector<tight_object> objects;
    std::vector<fcl::CollisionObjectd *> addresses;
    fcl::DynamicAABBTreeCollisionManager_Arrayd tree;
    fcl::CollisionRequestd request;
    fcl::CollisionResultd result;
    pair_diff pairs;
    int frame = 0;
};

} // namespace

const engine fcl_engine = engine_of<fcl_driver>("fcl");
