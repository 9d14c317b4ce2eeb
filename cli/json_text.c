#include "cli.h"

#include <jansson.h>

void print_json_text(FILE *out, const char *text) {
    json_t *string = json_string(text);
    if (json_dumpf(string, out, JSON_ENCODE_ANY) != 0) fputs("null", out);
    json_decref(string);
}
