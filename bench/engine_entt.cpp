// A transform tree on EnTT and cglm, laid out for each workload in the way that suits it best.
#include "peer.hpp"

#include <cglm/mat4.h>
#include <entt/entity/registry.hpp>

#include <utility>
#include <vector>

namespace {

using local_transform = kn_transform;

struct world_transform {
    mat4 matrix;
};

// Apart from the other links, which a full update does not read.
struct ancestry {
    entt::entity parent;
    int depth;
};

struct child_links {
    entt::entity first_child = entt::null, previous = entt::null, next = entt::null;
};

constexpr world_transform origin = { GLM_MAT4_IDENTITY_INIT };

// Straight into the result, column by column. Making the local matrix for glm_mul takes three times as long.
inline void compose(const local_transform &local, world_transform parent, world_transform &world) {
    const auto set_column = [&](int column, float x, float y, float z, float scale) {
        vec4 sum;
        glm_vec4_scale(parent.matrix[0], x, sum);
        glm_vec4_muladds(parent.matrix[1], y, sum);
        glm_vec4_muladds(parent.matrix[2], z, sum);
        glm_vec4_scale(sum, scale, world.matrix[column]);
    };
    const auto [x, y, z, w] = local.rotation;
    const float x2 = x + x, y2 = y + y, z2 = z + z;
    set_column(0, 1 - y * y2 - z * z2, x * y2 + w * z2, x * z2 - w * y2, local.scale.x);
    set_column(1, x * y2 - w * z2, 1 - x * x2 - z * z2, y * z2 + w * x2, local.scale.y);
    set_column(2, x * z2 + w * y2, y * z2 - w * x2, 1 - x * x2 - y * y2, local.scale.z);
    set_column(3, local.position.x, local.position.y, local.position.z, 1);
    glm_vec4_add(world.matrix[3], parent.matrix[3], world.matrix[3]);
}

class entt_driver {
  public:
    entt_driver(const scene &input, const tuning & /*settings*/)
        : handles(static_cast<size_t>(input.trees.count)) {
        const forest &trees = input.trees;
        create_nodes(trees);
        set_all_transforms(trees);
        for (int root = 0; root < trees.count; root += NODES_A_TREE)
            update_subtree(node(root));
        if (trees.change == CHANGE_ALL_POSITIONS || trees.change == CHANGE_ALL_TRANSFORMS) {
            owning_group().sort([this](entt::entity a, entt::entity b) {
                return std::pair(ancestries.get(a).depth, a) < std::pair(ancestries.get(b).depth, b);
            });
        }
    }

    event_counts run_frame(const scene &input) {
        const forest &trees = input.trees;
        const int *changed = trees.changed;
        switch (trees.change) {
        case CHANGE_NOTHING: break;
        case CHANGE_ALL_POSITIONS:
            for (int i = 0; i < trees.count; i++)
                locals.get(node(i)).position = trees.positions[i];
            update_all();
            break;
        case CHANGE_ALL_TRANSFORMS:
            set_all_transforms(trees);
            update_all();
            break;
        case CHANGE_SOME_TRANSFORMS:
            for (int i = 0; i < trees.changed_count; i++)
                locals.get(node(changed[i])) = trees.transforms[changed[i]];
            break;
        case CHANGE_SOME_PARENTS:
            for (int i = 0; i < trees.changed_count; i++) {
                detach(node(changed[i]));
                attach(node(changed[i]), node(trees.parents[changed[i]]));
            }
            break;
        case CHANGE_ALL_NODES:
            for (int root = 0; root < trees.count; root += NODES_A_TREE)
                destroy_subtree(node(root));
            create_nodes(trees);
            break;
        }
        for (int i = 0; i < trees.changed_count; i++)
            update_subtree(node(changed[i]));
        return { 0, 0 };
    }

    static kn_affine3 world_matrix(void *state, int i) {
        auto &self = *static_cast<entt_driver *>(state);
        const mat4 &m = self.worlds.get(self.node(i)).matrix;
        const auto column = [&m](int c) { return kn_vec3{ m[c][0], m[c][1], m[c][2] }; };
        return { column(0), column(1), column(2), column(3) };
    }

  private:
    entt::entity &node(int i) {
        return handles[static_cast<size_t>(i)];
    }

    // Made only where it is used, since a group slows creating and destroying.
    entt::group<entt::owned_t<local_transform, world_transform, ancestry>> owning_group() {
        return registry.group<local_transform, world_transform, ancestry>();
    }

    const world_transform &world_of(entt::entity parent) {
        return parent == entt::null ? origin : worlds.get(parent);
    }

    void attach(entt::entity child, entt::entity parent) {
        ancestries.get(child).parent = parent;
        child_links &of_child = links.get(child);
        of_child.previous = entt::null;
        of_child.next = std::exchange(links.get(parent).first_child, child);
        if (of_child.next != entt::null) links.get(of_child.next).previous = child;
    }

    void detach(entt::entity child) {
        const child_links &of_child = links.get(child);
        if (of_child.next != entt::null) links.get(of_child.next).previous = of_child.previous;
        if (of_child.previous != entt::null) {
            links.get(of_child.previous).next = of_child.next;
        } else {
            links.get(ancestries.get(child).parent).first_child = of_child.next;
        }
    }

    void create_nodes(const forest &trees) {
        for (int i = 0; i < trees.count; i++) {
            const entt::entity parent = trees.parents[i] == NO_PARENT ? entt::null : node(trees.parents[i]);
            const entt::entity made = node(i) = registry.create();
            const local_transform &local =
                locals.emplace(made, trees.positions[i], kn_quat_identity, kn_vec3_one);
            compose(local, world_of(parent), worlds.emplace(made));
            ancestries.emplace(made, parent, parent == entt::null ? 0 : ancestries.get(parent).depth + 1);
            links.emplace(made);
            if (parent != entt::null) attach(made, parent);
        }
    }

    void set_all_transforms(const forest &trees) {
        for (int i = 0; i < trees.count; i++)
            locals.get(node(i)) = trees.transforms[i];
    }

    void update_all() {
        owning_group().each([this](const local_transform &local, world_transform &world,
                                   const ancestry &above) { compose(local, world_of(above.parent), world); });
    }

    void update_subtree(entt::entity top) {
        update_subtree(top, world_of(ancestries.get(top).parent));
    }

    // NOLINTBEGIN(misc-no-recursion): the trees are five levels deep.
    void update_subtree(entt::entity top, const world_transform &parent) {
        world_transform &world = worlds.get(top);
        compose(locals.get(top), parent, world);
        for (entt::entity child = links.get(top).first_child; child != entt::null;
             child = links.get(child).next)
            update_subtree(child, world);
    }

    void destroy_subtree(entt::entity top) {
        for (entt::entity child = links.get(top).first_child; child != entt::null;)
            destroy_subtree(std::exchange(child, links.get(child).next));
        registry.destroy(top);
    }
    // NOLINTEND(misc-no-recursion)

    entt::registry registry;
    // Kept, to spare the registry a look-up of the type in each call.
    entt::storage_for_t<local_transform> &locals = registry.storage<local_transform>();
    entt::storage_for_t<world_transform> &worlds = registry.storage<world_transform>();
    entt::storage_for_t<ancestry> &ancestries = registry.storage<ancestry>();
    entt::storage_for_t<child_links> &links = registry.storage<child_links>();
    std::vector<entt::entity> handles;
};

} // namespace

const engine entt_engine = engine_of<entt_driver>("entt", entt_driver::world_matrix);
