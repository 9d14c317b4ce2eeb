// The description of the mover component, and what a file holds of its state.
#include "collision/mover/mover.h"
#include "collision/mover/saved.h"
#include "collision/shape/def.h"
#include "serial/reader.h"
#include "serial/writer.h"

typedef struct saved_state {
    kn_move_report3 report;
    double moved_this_step[3], carried_this_step[3], lifted_this_step;
    kn_entity drop_floor;
    double drop_point[3], drop_normal[3];
    double shrinkage, lift[3];
    kn_entity crushers[4];
    double crushing_normals[12];

    // Only in files of release 0.1.0: two points of the floor, in its space and in the parent's.
    kn_entity foothold_parent, pusher;
    double foothold_on_floor[6], foothold_in_parent[6];
} saved_state;

#define MOVER_FIELD(name, member, type, length) KN_SAVED_FIELD(name, saved_state, member, type, length)

static const kn_field state_fields[] = {
    MOVER_FIELD("on_floor", report.on_floor, BOOL, 0),
    MOVER_FIELD("on_wall", report.on_wall, BOOL, 0),
    MOVER_FIELD("on_ceiling", report.on_ceiling, BOOL, 0),
    MOVER_FIELD("is_crushed", report.is_crushed, BOOL, 0),
    MOVER_FIELD("floor", report.floor, ENTITY, 0),
    MOVER_FIELD("wall", report.wall, ENTITY, 0),
    MOVER_FIELD("ceiling", report.ceiling, ENTITY, 0),
    MOVER_FIELD("floor_normal", report.floor_normal, VEC3, 0),
    MOVER_FIELD("wall_normal", report.wall_normal, VEC3, 0),
    MOVER_FIELD("ceiling_normal", report.ceiling_normal, VEC3, 0),
    MOVER_FIELD("moved", report.moved, VEC3, 0),
    MOVER_FIELD("floor_velocity", report.floor_velocity, VEC3, 0),
    MOVER_FIELD("moved_this_step", moved_this_step, DOUBLE, 3),
    MOVER_FIELD("carried_this_step", carried_this_step, DOUBLE, 3),
    MOVER_FIELD("lifted_this_step", lifted_this_step, DOUBLE, 0),
    MOVER_FIELD("drop_floor", drop_floor, ENTITY, 0),
    MOVER_FIELD("drop_point", drop_point, DOUBLE, 3),
    MOVER_FIELD("drop_normal", drop_normal, DOUBLE, 3),
    MOVER_FIELD("shrinkage", shrinkage, DOUBLE, 0),
    MOVER_FIELD("lift", lift, DOUBLE, 3),
    MOVER_FIELD("crushers", crushers, ENTITY, 4),
    MOVER_FIELD("crushing_normals", crushing_normals, DOUBLE, 12),
    MOVER_FIELD("pusher", pusher, ENTITY, 0),
    MOVER_FIELD("foothold_parent", foothold_parent, ENTITY, 0),
    MOVER_FIELD("foothold_on_floor", foothold_on_floor, DOUBLE, 6),
    MOVER_FIELD("foothold_in_parent", foothold_in_parent, DOUBLE, 6),
};

static const kn_struct_type state_type = { KN_STRUCT(saved_state, state_fields), .is_verbatim = true };

// Each pair is of the same size.
#define COPY(to, from) memcpy(&(to), &(from), sizeof(to))

static void forget_unsaved(const kn_writer *writer, kn_entity *entity) {
    if (!kn_saved_entity_of(writer, *entity)) *entity = kn_entity_null;
}

// What the mover touches may be left out of the file. The loaded mover finds its contacts by moving.
static void forget_unsaved_contacts(const kn_writer *writer, kn_mover *mover) {
    if (kn_is_alive(writer->world, mover->report.floor) && !kn_saved_entity_of(writer, mover->report.floor))
        kn_leave_floor(mover);
    forget_unsaved(writer, &mover->report.wall);
    forget_unsaved(writer, &mover->report.ceiling);
    forget_unsaved(writer, &mover->drop.floor);
    for (int i = 0; i < KN_MAX_CRUSHERS; i++)
        forget_unsaved(writer, &mover->crush.crushers[i]);
}

static saved_state save_state(const kn_mover *mover) {
    saved_state saved = { .report = mover->report,
                          .lifted_this_step = mover->lifted_this_step,
                          .drop_floor = mover->drop.floor,
                          .shrinkage = mover->crush.shrinkage };
    COPY(saved.moved_this_step, mover->jumped_this_step);
    COPY(saved.carried_this_step, mover->carried_this_step);
    if (mover->drop.floor.bits)
        COPY(saved.drop_point, mover->drop.on_floor), COPY(saved.drop_normal, mover->drop.normal);
    COPY(saved.lift, mover->crush.lift);
    COPY(saved.crushers, mover->crush.crushers);
    COPY(saved.crushing_normals, mover->crush.normals);
    return saved;
}

// False, with nothing done, if the mover could not have come to that state.
static bool restore_state(kn_world *world, kn_entity entity, const saved_state *saved) {
    kn_crush crush = { .shrinkage = saved->shrinkage };
    COPY(crush.lift, saved->lift);
    COPY(crush.crushers, saved->crushers);
    COPY(crush.normals, saved->crushing_normals);
    bool is_possible = crush.shrinkage >= 0 && crush.shrinkage < 1 && kn_is_in_range(crush.lift) &&
                       saved->lifted_this_step >= 0;
    for (int i = 0; i < KN_MAX_CRUSHERS; i++)
        is_possible &= kn_dlength(crush.normals[i]) < 2;
    if (!is_possible) return false;

    kn_mover *mover = kn_mover_at(world, kn_slot_in(entity));
    mover->report = saved->report;
    mover->lifted_this_step = saved->lifted_this_step;
    mover->drop.floor = saved->drop_floor;
    COPY(mover->jumped_this_step, saved->moved_this_step);
    COPY(mover->carried_this_step, saved->carried_this_step);
    COPY(mover->drop.on_floor, saved->drop_point);
    COPY(mover->drop.normal, saved->drop_normal);
    mover->crush = crush;
    mover->has_crush = crush.shrinkage > 0 || !kn_dis_zero(crush.normals[0]);
    return true;
}

// False if memory runs out.
static bool restore_foothold(kn_world *world, kn_entity entity, const saved_state *saved) {
    uint32_t floor = kn_slot_of(world, saved->report.floor),
             parent = kn_node_at(world, kn_slot_in(entity))->parent;
    kn_dvec on_floor, in_parent;
    COPY(on_floor, saved->foothold_on_floor);
    COPY(in_parent, saved->foothold_in_parent);
    if (!floor || (kn_dis_zero(on_floor) && kn_dis_zero(in_parent))) return true;
    if (!kn_sync_kinematics(world)) return false;
    kn_kinematic *body = kn_store_find(&kn_system_of(world)->kinematics, floor);
    if (!body || body->is_mover || !body->is_new) return true;

    kn_affine3 matrices[] = { kn_placement_of(world, floor).world, kn_placement_of(world, parent).world };
    kn_dpose poses[] = { kn_dpose_of(&matrices[0], body->is_3d), kn_dpose_of(&matrices[1], body->is_3d) };
    kn_dvec back = kn_dsub(kn_dpose_apply(&poses[1], in_parent), kn_dpose_apply(&poses[0], on_floor));
    body->is_new = false;
    if (saved->foothold_parent.bits != kn_entity_at(world, parent).bits || !kn_is_in_range(back) ||
        kn_dlength(back) <= kn_tolerance_of(body))
        return true;
    kn_change *change = kn_begin_change(world, floor);
    if (!change) return false;
    change->from.frame.origin = kn_dadd(change->from.frame.origin, back);
    change->from.inner_point = kn_dadd(change->from.inner_point, back);
    change->from.bounds = kn_dbox_moved(change->from.bounds, back);
    kn_set_tracked(world, floor, true);
    return true;
}

void kn_read_foothold(kn_reader *reader) {
    const kn_listed_entity *listed = kn_current_entity(reader);
    const kn_value *state = kn_member(kn_member(listed->object, "mover"), "state");
    if (!kn_member(state, "foothold_on_floor")) return;
    saved_state saved = { .shrinkage = 0 };
    kn_read_inline_struct(reader, state, &state_type, &saved);
    if (kn_reader_is_ok(reader) && !restore_foothold(reader->world, listed->made, &saved))
        kn_load_fail(reader->load, KN_ERROR_MEMORY, "out of memory");
}

// The component

typedef struct saved_mover {
    kn_mover_def def;
    saved_state state;
} saved_mover;

_Static_assert(sizeof(saved_mover) <= sizeof(kn_record_buffer), "the file struct is made on the stack");

static kn_status load_mover(kn_reader *reader, const kn_value *object, void *item) {
    (void)object;
    const saved_mover *saved = item;
    kn_entity entity = kn_current_entity(reader)->made;
    const float *up = saved->def.up;
    if (up[0] == 0 && up[1] == 0 && up[2] != 0 && kn_collides_in_2d(reader->world, entity))
        KN_ADVISE(reader,
                  "\"up\" has no direction in 2D, so the default is used; leave it out, or set \"top_down\"");
    kn_status status = kn_load_component(reader, KN_COMPONENT_MOVER, saved);
    if (status == KN_OK && !restore_state(reader->world, entity, &saved->state))
        kn_load_fail(reader->load, KN_ERROR_FORMAT,
                     "its \"state\" is not one that it could have reached; remove it");
    if (!kn_collider_exists(reader->world, entity))
        KN_ADVISE(reader, "it has no shape, so nothing stops it; give the entity a \"collider\"");
    return status;
}

static void save_mover(kn_writer *writer, void *item) {
    saved_mover *saved = item;
    kn_mover mover = *kn_mover_at(writer->world, kn_slot_in(writer->current));
    forget_unsaved_contacts(writer, &mover);
    saved->state = save_state(&mover);
}

static kn_store *mover_store(kn_world *world) {
    return &world->collision->movers;
}

static void get_mover(kn_world *world, uint32_t slot, void *def) {
    *(kn_mover_def *)def = kn_mover_at(world, slot)->def;
}

static kn_status put_mover(kn_world *world, const char *call, uint32_t slot, const void *def,
                           uint32_t source) {
    (void)source;
    kn_mover *mover = kn_store_ensure(world, mover_store(world), slot);
    if (!mover) return kn_fail_memory(world, call);
    mover->def = *(const kn_mover_def *)def;
    kn_movers_refresh(world, slot);
    return KN_OK;
}

static const kn_field mover_fields[] = {
    KN_MEMBER(kn_mover_def, up, VEC3, .flags = KN_FIELD_NONZERO),
    KN_MEMBER(kn_mover_def, max_slope, FLOAT, .key = "max_slope_degrees", .max = KN_PI / 2,
              .fallback = KN_DEFAULT_MAX_SLOPE * KN_PI / 180,
              .flags = KN_FIELD_IN_DEGREES | KN_FIELD_NONZERO | KN_FIELD_BELOW_MAX),
    KN_MEMBER(kn_mover_def, snap_distance, FLOAT, KN_LENGTHS),
    KN_MEMBER(kn_mover_def, step_height, FLOAT, KN_LENGTHS),
    KN_MEMBER(kn_mover_def, skin, FLOAT, KN_LENGTHS, .fallback = KN_DEFAULT_SKIN, .flags = KN_FIELD_NONZERO),
    KN_MEMBER(kn_mover_def, top_down, BOOL),
    KN_MEMBER(kn_mover_def, crowd_weight, FLOAT, KN_LENGTHS),
};

static const kn_field mover_extras[] = { KN_MEMBER(saved_mover, state, STRUCT, .element = &state_type.def) };

const kn_component_type kn_mover_type = {
    .layout = { KN_COMPONENT(mover, kn_mover_def, mover_fields), KN_EXTRAS(mover_extras),
                .file_size = sizeof(saved_mover) },
    .noun = "mover",
    .store = mover_store,
    .get = get_mover,
    .set = put_mover,
    .is_ordered = true,
    .load_phase = KN_LOAD_COLLISION,
    .load = load_mover,
    .save = save_mover,
};

KN_DEFINE_CALLS(mover, KN_COMPONENT_MOVER, kn_mover_def)
