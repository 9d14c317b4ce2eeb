// Numbers and colours as text, the same in every locale.
#ifndef KN_VALUE_FORMAT_H
#define KN_VALUE_FORMAT_H

#include "value/value.h"

#include <kaname/image.h>

typedef struct kn_formatted {
    char text[40];
} kn_formatted;

/// With the fewest digits that read back the same. A double always has a point or an exponent. What is not
/// finite is nan, inf or -inf.
KN_LOADER_API kn_formatted kn_format_number(const kn_value *number);

KN_LOADER_API kn_formatted kn_format_color(kn_color color);

/// The nearest float, which past the largest is infinite.
float kn_to_float(double number);

#endif
