// Numbers and colours as text, the same in every locale.
#ifndef KN_DOCUMENT_TREE_SPELLING_H
#define KN_DOCUMENT_TREE_SPELLING_H

#include "document/tree/value.h"

#include <kaname/image.h>

typedef struct kn_spelling {
    char text[40];
} kn_spelling;

/// With the fewest digits that read back the same. A double always has a point or an exponent. What is not
/// finite is nan, inf or -inf.
kn_spelling kn_spell_number(const kn_value *number);

kn_spelling kn_spell_color(kn_color color);

/// The nearest float, which past the largest is infinite.
float kn_to_float(double number);

#endif
