// Which lists a document packs as tables of four-byte cells.
#ifndef KN_SERIAL_PACKED_H
#define KN_SERIAL_PACKED_H

#include "value/value.h"
#include "world/fields.h"

/// KN_VALUE_OMITTED for a list that is not packed.
static inline kn_value_kind kn_packed_kind(const kn_field *field) {
    if (kn_float_count(field)) return KN_VALUE_FLOATS;
    if (field->type == KN_FIELD_COLOR) return KN_VALUE_COLORS;
    return field->type == KN_FIELD_UINT32 ? KN_VALUE_INDICES : KN_VALUE_OMITTED;
}

/// The cells in each value of a packed list; 0 if there is just one.
static inline uint32_t kn_packed_columns(const kn_field *field) {
    uint32_t cells = (uint32_t)kn_field_size(field) / 4;
    return cells > 1 ? cells : 0;
}

#endif
