// A clockwork solar system: a 3D tree, turned by a component of our own.
#include <kaname/app.h>

#define BRASS 0xC9A24B

typedef struct gear {
    float angle, turns_a_minute;
} gear;

static void turn_gears(kn_world *world, const kn_event *event, void *type) {
    for (kn_component_iter it = kn_component_each(world, type, 1); kn_component_next(&it);) {
        gear *wheel = it.items[0];
        wheel->angle += wheel->turns_a_minute * 2 * KN_PI / 60 * event->dt;
        kn_entity_set_euler(world, it.entity, (kn_vec3){ 0, wheel->angle, 0 });
    }
}

// A mesh fills its entity's box.
static kn_entity add_part(kn_world *world, kn_entity parent, kn_asset mesh, uint32_t color, kn_vec3 at,
                          kn_vec3 size) {
    kn_entity part = kn_entity_create(world, &(kn_entity_def){ .parent = parent,
                                                               .position = { at.x, at.y, at.z },
                                                               .size = { size.x, size.y, size.z },
                                                               .anchor = { 0.5f, 0.5f, 0.5f } });
    kn_model_add(world, part, &(kn_model_def){ .mesh = mesh });
    kn_entity_set_tint(world, part, kn_rgb(color));
    return part;
}

// A hub `drop` below the parent's middle, an arm, a post, and a globe on top. Returns the globe.
static kn_entity add_globe(kn_world *world, kn_entity parent, gear wheel, float reach, float drop, float size,
                           uint32_t color) {
    kn_asset rod = kn_mesh_cylinder(world);
    kn_entity hub =
        add_part(world, parent, rod, BRASS, (kn_vec3){ 0, -drop, 0 }, (kn_vec3){ drop / 4, 0.1f, drop / 4 });
    kn_component_add(world, hub, kn_component_find(world, "gear"), &wheel);
    add_part(world, hub, kn_mesh_box(world), BRASS, (kn_vec3){ reach / 2, 0, 0 },
             (kn_vec3){ reach, 0.05f, 0.08f });
    add_part(world, hub, rod, BRASS, (kn_vec3){ reach, drop / 2, 0 },
             (kn_vec3){ 0.06f, drop + 0.05f, 0.06f });
    return add_part(world, hub, kn_mesh_sphere(world), color, (kn_vec3){ reach, drop, 0 },
                    (kn_vec3){ size, size, size });
}

int main(void) {
    kn_app *app = kn_app_create(&(kn_app_def){ .title = "kaname: orrery", .background = kn_rgb(0x11141F) });
    if (!app) return 1;
    kn_world *world = kn_app_world(app);
    kn_component gears =
        kn_component_register(world, &(kn_component_def){ .name = "gear", .size = sizeof(gear) });
    kn_world_on(world, KN_EVENT_UPDATE, turn_gears, &gears);

    kn_asset rod = kn_mesh_cylinder(world), ball = kn_mesh_sphere(world);
    kn_entity sun =
        add_part(world, kn_entity_null, ball, 0xFFD45E, kn_vec3_zero, (kn_vec3){ 1.7f, 1.7f, 1.7f });
    kn_model_set(world, sun,
                 &(kn_model_def){ ball, kn_material_create(world, &(kn_material_def){ .unlit = true }) });
    add_part(world, sun, rod, BRASS, (kn_vec3){ 0, -1.4f, 0 }, (kn_vec3){ 0.16f, 2.8f, 0.16f });
    add_part(world, sun, rod, 0x232B48, (kn_vec3){ 0, -2.8f, 0 }, (kn_vec3){ 7, 0.2f, 7 });
    add_part(world, sun, rod, BRASS, (kn_vec3){ 0, -2.9f, 0 }, (kn_vec3){ 7.3f, 0.3f, 7.3f });

    add_globe(world, sun, (gear){ 2.9f, 9 }, 1.6f, 1.3f, 0.45f, 0xB9A99A);
    add_globe(world, sun, (gear){ 0.3f, 4 }, 4.7f, 1.9f, 0.6f, 0xD9603F);
    kn_entity earth = add_globe(world, sun, (gear){ 4.9f, 6 }, 3.1f, 1.6f, 0.85f, 0x3F8CE0);
    add_globe(world, earth, (gear){ 5.1f, 18 }, 0.8f, 0.7f, 0.26f, 0xE4E4EC);
    kn_entity saturn = add_globe(world, sun, (gear){ 2.6f, 2 }, 6.4f, 2.2f, 1.2f, 0xE3C08A);
    kn_entity ring = add_part(world, saturn, rod, 0xF0DDB0, kn_vec3_zero, (kn_vec3){ 2.3f, 0.02f, 2.3f });
    kn_entity_set_angle(world, ring, 0.35f);
    kn_entity_set_opacity(world, ring, 0.6f);

    kn_entity eye = kn_entity_create(world, &(kn_entity_def){ .position = { 0, 5, 14 } });
    kn_camera3_add(world, eye, &(kn_camera3_def){ .fov = kn_radians(36) });
    kn_entity_look_at3(world, eye, (kn_vec3){ 0, -1.2f, 0 }, (kn_vec3){ 0, 1, 0 });

    kn_entity title = kn_entity_create(world, &(kn_entity_def){ .position = { 24, 20 } }); // 2D goes over 3D.
    kn_text_add(world, title, &(kn_text_def){ .text = "Orrery", .size = 30 });
    kn_entity_set_tint(world, title, kn_rgb(BRASS));

    kn_world_step(world, 0); // Sets the gears for the first picture.
    kn_status status = kn_app_run(app);
    kn_app_destroy(app);
    return status != KN_OK;
}
