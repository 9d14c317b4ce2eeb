// The HUD component. The walk in drawing order gives it its meaning.
#include "draw/state.h"

static const kn_field hud_fields[] = { KN_MEMBER(kn_hud_def, anchor, VEC2) };

const kn_component_type kn_hud_type = {
    .layout = { KN_COMPONENT(hud, kn_hud_def, hud_fields) },
    .noun = "HUD",
    .record_size = sizeof(kn_hud_def),
};

KN_DEFINE_CALLS(hud, KN_COMPONENT_HUD, kn_hud_def)
