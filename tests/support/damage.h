// Damaging a file block by block, as a bad disk or an interrupted download does. Under the sanitizers this
// shows that no reader strays out of bounds.
#ifndef KN_TEST_DAMAGE_H
#define KN_TEST_DAMAGE_H

#include "test.h"

typedef enum damage {
    DAMAGE_ZEROS = 1,
    DAMAGE_ONES = 2,
    DAMAGE_NOISE = 4,
    DAMAGE_ZERO_TAIL = 8, ///< From the block to the end.
    DAMAGE_CUT = 16,      ///< The file ends before the block.
    DAMAGE_ANY = 31
} damage;

/// What came of loading a file.
typedef struct reading {
    bool is_reported; ///< It was refused, or there was a warning.
    uint64_t digest;  ///< Of what was loaded.
} reading;

/// A row in a test's table of kinds of file.
typedef struct file_kind {
    const char *path; ///< Of an intact file.
    reading (*read)(const char *path, const void *bytes, size_t size);
    size_t block_size;
    /// The damage that the format lets a reader notice. It must be reported, unless it changes nothing.
    unsigned noticed;
} file_kind;

/// Reads the intact file, which must not be reported, and then a copy for each damage to each block.
void check_damage(const file_kind *kind);

/// Adds bytes to a digest, which starts at 0.
uint64_t add_to_digest(uint64_t digest, const void *bytes, size_t size);

/// The caller frees the bytes.
unsigned char *read_whole_file(const char *path, size_t *size);

#endif
