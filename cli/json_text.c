#include "cli.h"

#include <jansson.h>

void print_json_text(const char *text) {
    json_t *string = json_string(text);
    if (json_dumpf(string, stdout, JSON_ENCODE_ANY) != 0) fputs("null", stdout);
    json_decref(string);
}
