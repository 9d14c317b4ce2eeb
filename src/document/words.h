// The words that stand for the constants of enums, in their order. Each list ends with a null.
#ifndef KN_DOCUMENT_WORDS_H
#define KN_DOCUMENT_WORDS_H

#include <kaname/kaname.h>

#include <string.h>

static const char *const kn_shape_words[] = { "rect",   "circle",   "capsule", "polygon", "polyline", "box",
                                              "sphere", "capsule3", "hull",    "mesh",    NULL };
static const char *const kn_blend_words[] = { "normal", "add", "multiply", NULL };
static const char *const kn_align_words[] = { "left", "center", "right", NULL };
static const char *const kn_fit_words[] = { "letterbox", "whole", "expand", NULL };
static const char *const kn_layout_words[] = { "orthogonal", "isometric", "staggered", "hexagonal", NULL };
static const char *const kn_wrap_words[] = { "repeat", "clamp", "mirror", NULL };
static const char *const kn_alpha_words[] = { "opaque", "mask", "blend", NULL };
static const char *const kn_track_words[] = { "position", "rotation", "scale", NULL };
static const char *const kn_interpolation_words[] = { "linear", "step", "cubic", NULL };

/// By kn_pivot: in local units, and as a fraction.
static const char *const kn_pivot_words[][2] = {
    { "pivot", "pivot_fraction" },
    { "scale_pivot", "scale_pivot_fraction" },
    { "skew_pivot", "skew_pivot_fraction" },
    { "rotation_pivot", "rotation_pivot_fraction" },
};

/// The skew, and then that by depth: as angles, and as their tangents.
static const char *const kn_skew_words[][2] = {
    { "skew_degrees", "skew_tangents" },
    { "depth_skew_degrees", "depth_skew_tangents" },
};

typedef struct kn_asset_words {
    kn_asset_kind kind;
    const char *noun;
    const char *key;     ///< In a reference that has to give the kind.
    const char *section; ///< Of "assets".
} kn_asset_words;

/// Each kind may refer to those before it.
static const kn_asset_words kn_asset_kinds[] = {
    { KN_ASSET_IMAGE, "image", "image", "images" },
    { KN_ASSET_FONT, "font", "font", "fonts" },
    { KN_ASSET_TILE_SET, "tile set", "tile_set", "tile_sets" },
    { KN_ASSET_MATERIAL, "material", "material", "materials" },
    { KN_ASSET_MESH, "mesh", "mesh", "meshes" },
    { KN_ASSET_CLIP, "clip", "clip", "clips" },
};

static inline const kn_asset_words *kn_words_for(kn_asset_kind kind) {
    const kn_asset_words *words = kn_asset_kinds;
    while (words->kind != kind)
        words++;
    return words;
}

/// Whether it is such as an asset with no name is given. In a file, that is a name for the file alone.
static inline bool kn_is_default_asset_name(const char *name) {
    return strncmp(name, "Asset_", 6) == 0 && name[6] && !name[6 + strspn(name + 6, "0123456789")];
}

/// Whether it is that of an asset that the world makes for itself.
static inline bool kn_is_built_in_name(const char *name) {
    static const char *const names[] = { "box", "sphere", "cylinder", "font", "placeholder", "dot", NULL };
    for (const char *const *each = names; *each && strncmp(name, "kaname:", 7) == 0; each++) {
        if (strcmp(name + 7, *each) == 0) return true;
    }
    return false;
}

/// Whether an attribute that names a file gives its path, and not nothing or a URL.
static inline bool kn_is_path(const char *text) {
    return text[0] && !strstr(text, "://");
}

/// In a file, an asset's name that begins so is a path from that file.
static inline bool kn_is_relative_name(const char *name) {
    return strncmp(name, "./", 2) == 0 || strncmp(name, "../", 3) == 0;
}

#endif
