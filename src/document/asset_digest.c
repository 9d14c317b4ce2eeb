#include "document/asset_digest.h"

#include "document/baked_font.h"
#include "motion/clip.h"

#include <kaname/model.h>
#include <kaname/tile_map.h>

static uint64_t mix(uint64_t digest, uint64_t word) {
    digest = (digest ^ word) * 0x9E3779B97F4A7C15U;
    digest = (digest ^ digest >> 32) * 0xD6E8FEB86659FD93U;
    return digest ^ digest >> 32;
}

uint64_t kn_digest_bytes(uint64_t digest, const void *bytes, size_t size) {
    const unsigned char *at = bytes;
    uint64_t word;
    digest = mix(digest, ~(uint64_t)size);
    for (; size >= sizeof word; at += sizeof word, size -= sizeof word) {
        memcpy(&word, at, sizeof word);
        digest = mix(digest, word);
    }
    for (word = 0; size; size--)
        word = word << 8 | *at++;
    digest = mix(digest, word);
    return digest ? digest : 1;
}

typedef struct hasher {
    kn_world *world;
    bool is_deep;
    uint64_t digest;
} hasher;

// Structs are added field by field, since their padding is arbitrary.
#define ADD(it, field) add_array(it, &(field), 1, sizeof(field))

static void add_array(hasher *it, const void *items, size_t count, size_t item_size) {
    it->digest = kn_digest_bytes(it->digest, items, items ? count * item_size : 0);
}

static void add_text(hasher *it, const char *text) {
    add_array(it, text, strlen(text), 1);
}

static void add_asset(hasher *it, kn_asset asset) {
    const kn_asset_record *record = kn_asset_record_of(it->world, asset);
    bool is_by_content = it->is_deep && record && record->is_unnamed && record->digests.loaded;
    it->digest = mix(it->digest, is_by_content ? record->digests.loaded : asset.bits);
}

static void add_image(hasher *it, kn_asset image) {
    kn_image_def def = kn_image_get(it->world, image);
    ADD(it, def.width), ADD(it, def.height), ADD(it, def.smooth), ADD(it, def.missing);
    add_array(it, def.pixels, kn_image_bytes(&def), 1);
}

static void add_baked_glyphs(hasher *it, kn_baked_font baked) {
    for (int32_t i = 0; i < baked.glyph_count; i++) {
        const kn_glyph *glyph = &baked.glyphs[i].glyph;
        ADD(it, baked.glyphs[i].code_point), ADD(it, glyph->advance), ADD(it, glyph->place);
        ADD(it, glyph->width), ADD(it, glyph->region);
        add_array(it, glyph->coverage, kn_coverage_bytes(glyph), 1);
        add_asset(it, glyph->image);
    }
    add_array(it, baked.kerning, (size_t)baked.kerning_count, sizeof *baked.kerning);
}

// A font with a file is that file at its options, whether or not the glyphs are baked. Nothing can be known
// of the program's own provider, so such a font equals only itself.
static void add_font(hasher *it, kn_asset asset) {
    const kn_font *font = kn_asset_content(it->world, asset, KN_ASSET_FONT);
    ADD(it, font->def.size), ADD(it, font->def.ascent), ADD(it, font->def.line_height);
    ADD(it, font->def.smooth), ADD(it, font->options.density);
    if (font->file) {
        add_array(it, font->file, font->file_size, 1);
    } else if (font->is_baked) {
        add_baked_glyphs(it, kn_baked_font_of(font));
    } else if (font->def.provide) {
        ADD(it, asset.bits);
    } else {
        ADD(it, font->options.size), ADD(it, font->options.pixelated);
    }
}

static void add_mesh(hasher *it, kn_asset mesh) {
    kn_mesh_def def = kn_mesh_get(it->world, mesh);
    size_t count = (size_t)def.vertex_count;
    add_array(it, def.positions, count, sizeof *def.positions);
    add_array(it, def.normals, count, sizeof *def.normals);
    add_array(it, def.uvs, count, sizeof *def.uvs);
    add_array(it, def.colors, count, sizeof *def.colors);
    add_array(it, def.triangles, (size_t)def.triangle_count, 3 * sizeof *def.triangles);
    for (const kn_mesh_part *part = def.parts; part < def.parts + def.part_count; part++) {
        ADD(it, part->first_triangle), ADD(it, part->triangle_count);
        add_asset(it, part->material);
    }
}

static void add_material(hasher *it, kn_asset material) {
    kn_material_def def = kn_material_get(it->world, material);
    kn_color color = kn_material_color(it->world, material);
    float cutoff = kn_material_cutoff(it->world, material);
    ADD(it, def.wrap_u), ADD(it, def.wrap_v), ADD(it, def.alpha_mode), ADD(it, def.double_sided);
    ADD(it, def.unlit), ADD(it, color), ADD(it, cutoff);
    add_asset(it, def.image);
}

static void add_tile_set(hasher *it, kn_asset tile_set) {
    kn_tile_set_def def = kn_tile_set_get(it->world, tile_set);
    ADD(it, def.tile_size), ADD(it, def.margin), ADD(it, def.spacing), ADD(it, def.tile_count);
    add_asset(it, def.image);
    for (int32_t i = 0; i < def.tile_count; i++) {
        ADD(it, def.tiles[i].region), ADD(it, def.tiles[i].offset), ADD(it, def.tiles[i].size);
        add_asset(it, def.tiles[i].image);
    }
    for (int32_t i = 0; i < def.animation_count; i++) {
        const kn_tile_animation *animation = &def.animations[i];
        ADD(it, animation->tile);
        add_array(it, animation->frames, (size_t)animation->frame_count, sizeof *animation->frames);
    }
}

static void add_clip(hasher *it, kn_asset clip) {
    kn_clip_def def = kn_clip_get(it->world, clip);
    add_text(it, strcmp(def.label, def.name) == 0 ? "" : def.label);
    ADD(it, def.once), ADD(it, def.frame_count);
    for (int32_t i = 0; i < def.frame_count; i++) {
        const kn_clip_frame *frame = &def.frames[i];
        ADD(it, frame->duration), ADD(it, frame->region), ADD(it, frame->rotated), ADD(it, frame->full_size);
        ADD(it, frame->trim), ADD(it, frame->border), ADD(it, frame->sets_anchor);
        if (frame->sets_anchor) ADD(it, frame->anchor);
        add_text(it, frame->name);
        add_asset(it, frame->image);
    }
    for (int32_t i = 0; i < def.track_count; i++) {
        const kn_track *track = &def.tracks[i];
        ADD(it, track->target), ADD(it, track->kind), ADD(it, track->interpolation);
        add_array(it, track->times, (size_t)track->key_count, sizeof(float));
        add_array(it, track->values, kn_track_value_count(track), sizeof(float));
    }
}

static uint64_t digest_of(kn_world *world, kn_asset asset, bool is_deep) {
    static void (*const adders[])(hasher *, kn_asset) = {
        [KN_ASSET_IMAGE] = add_image,       [KN_ASSET_FONT] = add_font,         [KN_ASSET_MESH] = add_mesh,
        [KN_ASSET_MATERIAL] = add_material, [KN_ASSET_TILE_SET] = add_tile_set, [KN_ASSET_CLIP] = add_clip,
    };
    kn_asset_kind kind = kn_asset_kind_of(world, asset);
    hasher it = { world, is_deep, kind };
    adders[kind](&it, asset);
    return it.digest;
}

uint64_t kn_asset_digest(kn_world *world, kn_asset asset) {
    kn_asset_record *record = kn_asset_record_of(world, asset);
    if (record->digests.content_revision != record->revision) {
        record->digests.content = digest_of(world, asset, false);
        record->digests.content_revision = record->revision;
    }
    return record->digests.content;
}

uint64_t kn_asset_deep_digest(kn_world *world, kn_asset asset) {
    return kn_asset_kind_of(world, asset) == KN_ASSET_IMAGE ? kn_asset_digest(world, asset)
                                                            : digest_of(world, asset, true);
}
