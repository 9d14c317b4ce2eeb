// The JSON spelling of a scene document.
#ifndef KN_IO_SCENE_JSON_H
#define KN_IO_SCENE_JSON_H

#include "document/document.h"

#include <jansson.h>

/// A copy in the load's memory; null if the load fails.
const kn_value *kn_value_of_json(kn_load *load, json_t *root);

void kn_print_json(kn_output *output, const kn_value *root);

/// Borrowed; "" if the load fails.
const char *kn_base64_of(kn_load *load, const char *prefix, kn_bytes bytes);

#endif
