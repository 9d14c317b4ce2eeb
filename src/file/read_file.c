#include "file/file.h"
#include "file/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Only a file that can be read and measured is refused here; a pipe is measured as it is read.
static bool is_known_to_be_too_large(FILE *stream) {
    if (fseek(stream, KN_MAX_FILE_BYTES, SEEK_SET) != 0) return false;
    bool has_more = fgetc(stream) != EOF;
    rewind(stream);
    return has_more;
}

static kn_error read_all(FILE *stream, kn_head_test *test, kn_buffer *file) {
    if (is_known_to_be_too_large(stream)) return kn_too_large;
    for (size_t capacity = 65536;; capacity *= 2) {
        char *grown = realloc(file->bytes, capacity + 1);
        if (!grown) return kn_out_of_memory;
        file->bytes = grown;
        file->size += fread(grown + file->size, 1, capacity + 1 - file->size, stream);
        if (ferror(stream)) return kn_make_error(KN_ERROR_FILE, "%s", strerror(errno));
        if (file->size > KN_MAX_FILE_BYTES) return kn_too_large;
        if (feof(stream) || (test && !test((const unsigned char *)grown, file->size))) return kn_no_error;
    }
}

kn_error kn_read_file_if(const char *path, kn_head_test *test, kn_buffer *file) {
    FILE *stream = kn_open_to_read(path);
    if (!stream) return kn_make_error(KN_ERROR_FILE, "%s", strerror(errno));
    kn_error error = read_all(stream, test, file);
    fclose(stream);
    return error;
}

kn_error kn_read_file(const char *path, kn_buffer *file) {
    return kn_read_file_if(path, NULL, file);
}
