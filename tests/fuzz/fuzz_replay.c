// The lines of a recording: whatever is read can be written, and reads back the same.
#include "app/recording/line.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/// False if the line is refused. `written` has no line break.
static bool rewrite(const char *start, const char *end, char written[256]) {
    kn_timed_input event;
    memset(written, 0, 256);
    if (kn_read_line(start, end, &event).status != KN_OK) return false;
    if (event.step == 0) return true;
    FILE *stream = fmemopen(written, 255, "w");
    kn_write_line(stream, &event);
    fclose(stream);
    written[strcspn(written, "\n")] = 0;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    for (size_t start = 0, end = 0; start < size; start = ++end) {
        while (end < size && text[end] != '\n')
            end++;
        char first[256], second[256];
        if (!rewrite(text + start, text + end, first) && getenv("KANAME_FUZZ_MUST_LOAD")) abort();
        if (!rewrite(first, first + strlen(first), second) || strcmp(first, second) != 0) abort();
    }
    return 0;
}
