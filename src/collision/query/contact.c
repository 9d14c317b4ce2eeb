// The direct test of two entities, and their contact.
#include "collision/state.h"

#include <kaname/query.h>

bool kn_entities_overlap(kn_world *world, kn_entity a, kn_entity b) {
    if (!kn_collider_exists(world, a) || !kn_collider_exists(world, b) || a.bits == b.bits) return false;
    uint32_t first = kn_slot_in(a), second = kn_slot_in(b);
    return kn_collider_at(world, first)->is_3d == kn_collider_at(world, second)->is_3d &&
           kn_colliders_overlap(world, first, second);
}

static kn_contact3 swap_sides(kn_contact3 contact) {
    return (kn_contact3){ kn_sub3(kn_vec3_zero, contact.normal), contact.depth, contact.point,
                          contact.other_part, contact.part };
}

static kn_status require_world_shape(kn_world *world, const char *call, kn_entity entity, bool is_3d,
                                     kn_world_shape *world_shape) {
    if (!kn_slot_of(world, entity)) return kn_fail_stale(world, call, entity);
    if (!kn_collider_exists(world, entity) || kn_collider_at(world, kn_slot_in(entity))->is_3d != is_3d) {
        return kn_fail(world, KN_ERROR_MISSING, call, "both entities need a %s collider",
                       is_3d ? "3D" : "2D");
    }
    if (kn_world_shape_of(world, kn_slot_in(entity), world_shape)) return KN_OK;
    return kn_fail(world, KN_ERROR_SINGULAR, call,
                   "a collider is flat; give it a size, and a scale other than 0");
}

static kn_status find_contact(kn_world *world, const char *call, kn_entity a, kn_entity b, bool is_3d,
                              kn_contact3 *contact) {
    // Always computed for the lower id, so that the two sides get exactly opposite normals.
    bool is_in_order = a.bits < b.bits;
    kn_world_shape first, second;
    kn_status status = require_world_shape(world, call, is_in_order ? a : b, is_3d, &first);
    if (status == KN_OK) status = require_world_shape(world, call, is_in_order ? b : a, is_3d, &second);
    if (status != KN_OK) return status;
    if (a.bits == b.bits) return kn_fail(world, KN_ERROR_ARGUMENT, call, "the two entities are the same one");

    kn_shape_hit shape_hit;
    if (!kn_shape_pair_contact(&(kn_shape_pair){ &first, &second, false }, &shape_hit))
        return kn_fail(world, KN_ERROR_SINGULAR, call, "a grid has no tiles");
    const kn_separation *found = &shape_hit.separation;
    *contact = (kn_contact3){ kn_narrow(found->normal), (float)-found->distance, kn_narrow(found->point),
                              shape_hit.a_part, shape_hit.b_part };
    if (!is_in_order) *contact = swap_sides(*contact);
    return KN_OK;
}

static kn_status contact_of_event(kn_world *world, const char *call, const kn_event *event, bool is_3d,
                                  kn_contact3 *contact) {
    if (!world || !event || !contact) return kn_fail(world, KN_ERROR_ARGUMENT, call, "a pointer is null");
    const kn_impact *impact = &event->impact;
    bool began_inside = impact->mover.bits && event->type == KN_EVENT_ENTER && impact->fraction == 0 &&
                        kn_entities_overlap(world, event->self, event->other);
    if (!impact->mover.bits || began_inside)
        return find_contact(world, call, event->self, event->other, is_3d, contact);
    *contact = (kn_contact3){ .normal = impact->normal, .point = impact->point, .other_part = impact->part };
    if (impact->mover.bits != event->self.bits) *contact = swap_sides(*contact);
    return KN_OK;
}

static kn_status contact2_of_event(kn_world *world, const char *call, const kn_event *event,
                                   kn_contact2 *contact) {
    kn_contact3 whole = { .depth = 0 };
    kn_status status = contact_of_event(world, call, event, false, contact ? &whole : NULL);
    if (status == KN_OK && contact)
        *contact = (kn_contact2){ kn_xy(whole.normal), whole.depth, kn_xy(whole.point), whole.part,
                                  whole.other_part };
    return status;
}

kn_status kn_entities_contact2(kn_world *world, kn_entity a, kn_entity b, kn_contact2 *contact) {
    return contact2_of_event(world, __func__, &(kn_event){ .self = a, .other = b }, contact);
}

kn_status kn_entities_contact3(kn_world *world, kn_entity a, kn_entity b, kn_contact3 *contact) {
    return contact_of_event(world, __func__, &(kn_event){ .self = a, .other = b }, true, contact);
}

kn_status kn_event_contact2(kn_world *world, const kn_event *event, kn_contact2 *contact) {
    return contact2_of_event(world, __func__, event, contact);
}

kn_status kn_event_contact3(kn_world *world, const kn_event *event, kn_contact3 *contact) {
    return contact_of_event(world, __func__, event, true, contact);
}
