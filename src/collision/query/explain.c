// Why two entities do or do not collide, in words.
#include "base/utf8.h"
#include "collision/state.h"

#include <kaname/query.h>

#include <stdarg.h>
#include <stdio.h>

typedef struct explanation {
    kn_world *world;
    uint32_t slot[2];
    const char *name[2];
    kn_world_shape world_shape[2];
    char *text;
    size_t size;
} explanation;

KN_PRINTF(3)
static kn_verdict write_verdict(const explanation *it, kn_verdict verdict, const char *format, ...) {
    if (!it->text || !it->size) return verdict;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(it->text, it->size, format, arguments);
    va_end(arguments);
    it->text[kn_utf8_valid_length(it->text)] = 0;
    return verdict;
}

static const char *name_at(const explanation *it, uint32_t slot) {
    return kn_entity_name(it->world, kn_entity_at(it->world, slot));
}

// Each check looks at one side, and returns KN_VERDICT_COLLIDING if it finds no cause.

static kn_verdict check_collider(explanation *it, int side) {
    if (kn_store_has(&it->world->collision->colliders, it->slot[side])) return KN_VERDICT_COLLIDING;
    return write_verdict(it, KN_VERDICT_NO_COLLIDER, "\"%s\" has no collider.", it->name[side]);
}

static kn_verdict check_enabled(explanation *it, int side) {
    uint32_t slot = it->slot[side];
    if (kn_is_active_at(it->world, slot)) return KN_VERDICT_COLLIDING;
    while (!(kn_node_at(it->world, slot)->flags & KN_NODE_DISABLED))
        slot = kn_node_at(it->world, slot)->parent;
    if (slot == it->slot[side])
        return write_verdict(it, KN_VERDICT_DISABLED, "\"%s\" is disabled.", it->name[side]);
    return write_verdict(it, KN_VERDICT_DISABLED, "\"%s\" is disabled, since its ancestor \"%s\" is.",
                         it->name[side], name_at(it, slot));
}

static bool has_parts(const kn_world_shape *world_shape) {
    kn_world_shape middle = kn_point_shape(kn_narrow(world_shape->bounds.center), false);
    kn_shape_hit shape_hit;
    return !world_shape->collider->grid ||
           kn_shape_pair_nearest(&(kn_shape_pair){ &middle, world_shape, false }, INFINITY, &shape_hit);
}

static const char *why_degenerate(const kn_world_shape *world_shape) {
    kn_basis basis = world_shape->frame.basis;
    if (!world_shape->collider->is_3d) basis.column[2] = kn_daxes[2];
    bool is_finite = kn_finite_affine3(&world_shape->placement.world);
    if (is_finite && kn_basis_is_singular(&basis))
        return "is flattened by its world matrix, as by a scale of 0 on it or above it";
    if (is_finite && kn_dis_zero(world_shape->bounds.half))
        return "has no size: neither it nor its entity was given one";
    return "reaches beyond 1e15";
}

static kn_verdict check_world_shape(explanation *it, int side) {
    kn_world_shape *world_shape = &it->world_shape[side];
    bool is_valid = kn_world_shape_of(it->world, it->slot[side], world_shape);
    if (is_valid && has_parts(world_shape)) return KN_VERDICT_COLLIDING;
    return write_verdict(it, KN_VERDICT_FLATTENED, "The collider of \"%s\" %s.", it->name[side],
                         is_valid ? "is a grid with no tiles" : why_degenerate(world_shape));
}

static kn_verdict check_dimension(explanation *it, int side) {
    if (!it->world_shape[side].collider->is_3d || it->world_shape[!side].collider->is_3d)
        return KN_VERDICT_COLLIDING;
    return write_verdict(it, KN_VERDICT_OTHER_DIMENSION, "\"%s\" has a 3D collider, and \"%s\" a 2D one.",
                         it->name[side], it->name[!side]);
}

static kn_verdict check_layer(explanation *it, int side) {
    uint32_t own = kn_node_at(it->world, it->slot[side])->layer,
             other = kn_node_at(it->world, it->slot[!side])->layer;
    if (!own || own == other) return KN_VERDICT_COLLIDING;
    if (!other)
        return write_verdict(it, KN_VERDICT_OTHER_LAYER,
                             "\"%s\" is in the collision layer \"%s\", and \"%s\" is in the world's.",
                             it->name[side], name_at(it, own), it->name[!side]);
    return write_verdict(it, KN_VERDICT_OTHER_LAYER,
                         "\"%s\" is in the collision layer \"%s\", and \"%s\" is in another, \"%s\".",
                         it->name[side], name_at(it, own), it->name[!side], name_at(it, other));
}

static kn_verdict check_filter(explanation *it, int side) {
    const kn_pair_filter *own = &it->world_shape[side].collider->filter,
                         *other = &it->world_shape[!side].collider->filter;
    const char *name = it->name[side], *other_name = it->name[!side];
    if (own->masks.ignores & other->masks.groups) {
        return write_verdict(it, KN_VERDICT_FILTERED, "\"%s\" ignores group %d, which \"%s\" is in.", name,
                             (int)kn_lowest_set_bit(own->masks.ignores & other->masks.groups), other_name);
    }
    if (own->masks.only && !(own->masks.only & other->masks.groups)) {
        return write_verdict(it, KN_VERDICT_FILTERED,
                             "\"%s\" meets only certain groups, such as %d, and \"%s\" is in none of them.",
                             name, (int)kn_lowest_set_bit(own->masks.only), other_name);
    }
    if (own->owner.bits == kn_entity_at(it->world, it->slot[!side]).bits)
        return write_verdict(it, KN_VERDICT_FILTERED, "\"%s\" is the owner of \"%s\".", other_name, name);
    if (own->owner.bits && own->owner.bits == other->owner.bits)
        return write_verdict(it, KN_VERDICT_FILTERED, "\"%s\" and \"%s\" have the same owner.", name,
                             other_name);
    return KN_VERDICT_COLLIDING;
}

static kn_verdict check_static(explanation *it, int side) {
    if (!it->world_shape[side].collider->filter.is_static ||
        !it->world_shape[!side].collider->filter.is_static)
        return KN_VERDICT_COLLIDING;
    return write_verdict(it, KN_VERDICT_BOTH_STATIC, "\"%s\" and \"%s\" are both static.", it->name[side],
                         it->name[!side]);
}

static kn_verdict explain_shapes(const explanation *it) {
    const char *a = it->name[0], *b = it->name[1];
    kn_shape_hit shape_hit = { .slot = 0 };
    kn_shape_pair_contact(&(kn_shape_pair){ &it->world_shape[0], &it->world_shape[1], false }, &shape_hit);
    double distance = shape_hit.separation.distance;
    if (kn_colliders_overlap(it->world, it->slot[0], it->slot[1]))
        return write_verdict(it, KN_VERDICT_COLLIDING, "\"%s\" and \"%s\" do collide: they overlap by %.4g.",
                             a, b, -distance);
    if (distance > kn_dmin(kn_world_shape_tolerance(&it->world_shape[0], kn_dzero),
                           kn_world_shape_tolerance(&it->world_shape[1], kn_dzero))) {
        return write_verdict(it, KN_VERDICT_APART, "\"%s\" and \"%s\" are apart by %.4g.", a, b, distance);
    }
    return write_verdict(it, KN_VERDICT_APART, "\"%s\" and \"%s\" only touch, which is not an overlap.", a,
                         b);
}

kn_verdict kn_entities_explain(kn_world *world, kn_entity a, kn_entity b, char *text, size_t size) {
    static kn_verdict (*const checks[])(
        explanation *, int) = { check_collider, check_enabled, check_world_shape, check_dimension,
                                check_layer,    check_filter,  check_static };
    explanation it = { .world = world, .slot = { kn_slot_in(a), kn_slot_in(b) }, .size = size };
    it.text = text;
    if (!kn_entity_is_alive(world, a) || !kn_entity_is_alive(world, b)) {
        return write_verdict(&it, KN_VERDICT_DEAD, "The %s entity is null, or was destroyed.",
                             kn_entity_is_alive(world, a) ? "second" : "first");
    }
    it.name[0] = kn_entity_name(world, a);
    it.name[1] = kn_entity_name(world, b);
    if (a.bits == b.bits)
        return write_verdict(&it, KN_VERDICT_SAME_ENTITY, "\"%s\" does not collide with itself.", it.name[0]);

    for (size_t i = 0; i < 2 * KN_COUNT_OF(checks); i++) {
        kn_verdict verdict = checks[i / 2](&it, (int)(i % 2));
        if (verdict != KN_VERDICT_COLLIDING) return verdict;
    }
    return explain_shapes(&it);
}
