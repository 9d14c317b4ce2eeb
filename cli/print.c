// Writing text and numbers.
#include "cli.h"

#include <jansson.h>

void print_escaped(FILE *out, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool is_high_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
        at += is_high_control;
        if (is_high_control || *at < 0x20 || *at == 0x7F) {
            fprintf(out, "\\u%04x", *at);
        } else {
            fputc(*at, out);
        }
    }
}

// JSON itself lets DEL and the C1 controls through.
void print_json_text(FILE *out, const char *text) {
    json_t *string = json_string(text);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    print_escaped(out, quoted ? quoted : "null");
    free(quoted);
    json_decref(string);
}

void force_utf8(char *text) {
    json_t *valid = json_string(text);
    for (; !valid && *text; text++) {
        if (*text & 0x80) *text = '?';
    }
    json_decref(valid);
}

void print_number(float value) {
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value == 0 ? 0.0 : (double)value);
        if (strtof(text, NULL) == value) break;
    }
    fputs(text, stdout);
}
