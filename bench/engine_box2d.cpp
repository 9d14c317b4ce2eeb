// Box2D 2.4 at its best for this job: sensors, and a step of no time, which finds contacts but solves
// nothing.
#include "peer.hpp"

#include <box2d/box2d.h>

#include <vector>

namespace {

class box2d_driver final : b2ContactListener {
  public:
    box2d_driver(const scene &input, const tuning &settings) : metres_a_unit(1 / settings.units_a_metre) {
        world.SetAllowSleeping(false);
        world.SetContinuousPhysics(false);
        world.SetAutoClearForces(false);
        world.SetContactListener(this);

        const swarm &shapes = input.shapes;
        const b2BodyDef static_def;
        b2Body *ground = world.CreateBody(&static_def);
        for (int i = shapes.moving_count; i < shapes.count; i++)
            add_sensor(ground, shapes.figures[i], in_metres(shapes.positions[i]));
        for (int i = 0; i < shapes.moving_count; i++)
            bodies.push_back(create_body(shapes, i));
    }

    event_counts run_frame(const scene &input) {
        const swarm &shapes = input.shapes;
        b2Body **body = bodies.data();
        events = { 0, 0 };

        // Destroying comes first, since it searches the list of what has been made or moved in this step.
        const int end_of_replaced = shapes.first_replaced + shapes.replaced_count;
        for (int i = shapes.first_replaced; i < end_of_replaced; i++)
            world.DestroyBody(body[i]);
        for (int i = shapes.first_replaced; i < end_of_replaced; i++)
            body[i] = create_body(shapes, i);
        for (int i = 0; i < shapes.moving_count; i++)
            body[i]->SetTransform(in_metres(shapes.positions[i]), shapes.angles[i]);
        world.Step(0, 0, 0);
        return events;
    }

  private:
    void BeginContact(b2Contact * /*contact*/) override {
        events.enters++;
    }

    void EndContact(b2Contact * /*contact*/) override {
        events.exits++;
    }

    b2Vec2 in_metres(kn_vec2 v) const {
        return { v.x * metres_a_unit, v.y * metres_a_unit };
    }

    void add_sensor(b2Body *body, const figure &of, b2Vec2 center) const {
        const b2Vec2 half = in_metres({ of.half.x, of.half.y });
        b2PolygonShape box;
        b2CircleShape circle;
        b2FixtureDef def;
        if (of.kind == FIGURE_BOX) {
            box.SetAsBox(half.x, half.y, center, 0);
            box.m_radius = 0; // Its skin would make it larger than the other engines' boxes.
            def.shape = &box;
        } else {
            circle.m_p = center;
            circle.m_radius = half.x;
            def.shape = &circle;
        }
        def.isSensor = true;
        if (of.group != 0) {
            def.filter.categoryBits = of.group;
            def.filter.maskBits = of.meets;
        }
        body->CreateFixture(&def);
    }

    // Dynamic, since two kinematic bodies make no contact.
    b2Body *create_body(const swarm &shapes, int i) {
        b2BodyDef def;
        def.type = b2_dynamicBody;
        def.position = in_metres(shapes.positions[i]);
        def.angle = shapes.angles[i];
        b2Body *body = world.CreateBody(&def);
        add_sensor(body, shapes.figures[i], b2Vec2_zero);
        return body;
    }

    float metres_a_unit;
    b2World world{ b2Vec2_zero };
    std::vector<b2Body *> bodies;
    event_counts events{};
};

} // namespace

const engine box2d_engine = engine_of<box2d_driver>("box2d");
