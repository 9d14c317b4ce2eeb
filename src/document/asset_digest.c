#include "document/asset_digest.h"

#include "document/assets/asset_type.h"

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

void kn_digest_array(kn_hasher *hasher, const void *items, size_t count, size_t item_size) {
    hasher->digest = kn_digest_bytes(hasher->digest, items, items ? count * item_size : 0);
}

static void digest_reference(kn_hasher *hasher, kn_asset asset) {
    const kn_asset_record *record = kn_asset_record_of(hasher->world, asset);
    bool is_by_content = hasher->is_deep && record && record->is_unnamed && record->digests.loaded;
    hasher->digest = mix(hasher->digest, is_by_content ? record->digests.loaded : asset.bits);
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is that of the tables.
void kn_digest_struct(kn_hasher *hasher, const kn_struct_type *type, const void *item) {
    for (int32_t i = 0; i < type->def.field_count; i++) {
        const kn_field *field = &type->def.fields[i];
        kn_field_values values = kn_values_of(field, item);
        size_t count = (size_t)values.rows * (size_t)values.columns;
        if (field->flags & KN_FIELD_INDIRECT && (!values.items || !count)) {
            hasher->digest = mix(hasher->digest, 0);
        } else if (field->element) {
            hasher->digest = mix(hasher->digest, count);
            for (size_t at = 0; at < count; at++)
                kn_digest_struct(hasher, kn_element_type(field),
                                 (const char *)values.items + at * kn_field_size(field));
        } else if (field->type == KN_FIELD_ASSET) {
            digest_reference(hasher, kn_element_at(field, values.items, 0).asset);
        } else if (field->type == KN_FIELD_STRING) {
            const char *text = kn_element_at(field, values.items, 0).string;
            kn_digest_array(hasher, text, text ? strlen(text) : 0, 1);
        } else {
            kn_digest_array(hasher, values.items, count, kn_field_size(field));
        }
    }
}

static uint64_t digest_of(kn_world *world, kn_asset asset, bool is_deep) {
    kn_asset_kind kind = kn_asset_kind_of(world, asset);
    kn_hasher hasher = { world, is_deep, kind };
    kn_asset_type_of(kind)->digest(&hasher, asset);
    return hasher.digest;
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
