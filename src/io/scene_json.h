// Writing a scene document as JSON.
#ifndef KN_IO_SCENE_JSON_H
#define KN_IO_SCENE_JSON_H

#include "document/document.h"

void kn_print_json(kn_output *output, const kn_value *root);

/// `prefix` and the bytes in base64, in the load's arena; "" if the load fails.
const char *kn_base64_of(kn_load *load, const char *prefix, kn_bytes bytes);

#endif
