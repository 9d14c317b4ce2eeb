#include "damage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const damage_names[] = { "zeros", "0xFF", "noise", "a zero tail", "a cut" };

uint64_t add_to_digest(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        digest = (digest + 1 + ((const unsigned char *)bytes)[i]) * 0x100000001B3;
    return digest;
}

unsigned char *read_whole_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) fail_msg("%s cannot be opened", path);
    fseek(file, 0, SEEK_END);
    *size = (size_t)ftell(file);
    rewind(file);
    unsigned char *bytes = malloc(*size);
    assert_int_equal(fread(bytes, 1, *size, file), *size);
    fclose(file);
    return bytes;
}

static reading read_damaged(const file_kind *kind, const unsigned char *intact, size_t size, damage harm,
                            size_t at) {
    size_t end = harm == DAMAGE_ZERO_TAIL || kind->block_size > size - at ? size : at + kind->block_size;
    if (harm == DAMAGE_CUT) size = end = at;
    unsigned char *copy = malloc(size ? size : 1); // With no slack, which would hide a read past the end.
    memcpy(copy, intact, size);
    test_random random = { at + 1 };
    for (size_t i = at; i < end; i++)
        copy[i] = harm == DAMAGE_NOISE  ? (unsigned char)random_below(&random, 256)
                  : harm == DAMAGE_ONES ? 0xFF
                                        : 0;
    reading result = kind->read(kind->path, copy, size);
    free(copy);
    return result;
}

void check_damage(const file_kind *kind) {
    size_t size;
    unsigned char *bytes = read_whole_file(kind->path, &size);
    reading intact = kind->read(kind->path, bytes, size);
    int report_count = 0, miss_count = 0;
    for (size_t at = 0; at < size; at += kind->block_size) {
        for (int i = 0; i < COUNT_OF(damage_names); i++) {
            damage harm = (damage)(1 << i);
            reading damaged = read_damaged(kind, bytes, size, harm, at);
            report_count += damaged.is_reported;
            if (!(kind->noticed & harm) || damaged.is_reported || damaged.digest == intact.digest) continue;
            print_error("%s: %s at byte %zu went unreported\n", kind->path, damage_names[i], at);
            miss_count++;
        }
    }
    free(bytes);
    if (intact.is_reported) fail_msg("%s was reported, though it is intact", kind->path);
    assert_int_equal(miss_count, 0);
    assert_true(report_count > 0);
}
