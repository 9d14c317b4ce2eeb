// The writing systems by which OpenType selects kerning.
#ifndef KN_MEDIA_SCRIPT_H
#define KN_MEDIA_SCRIPT_H

#include <stdint.h>

typedef enum kn_script {
    KN_SCRIPT_LATIN,
    KN_SCRIPT_GREEK,
    KN_SCRIPT_CYRILLIC,
    KN_SCRIPT_ARMENIAN,
    KN_SCRIPT_GEORGIAN,
    KN_SCRIPT_KANA,
    KN_SCRIPT_HAN,
    KN_SCRIPT_OTHER,
    KN_SCRIPT_COUNT
} kn_script;

/// Digits and punctuation take the script of the other character, and two of them count as Latin.
kn_script kn_script_of_pair(uint32_t left, uint32_t right);

/// OpenType's name for it, such as "latn".
const char *kn_script_tag(kn_script script);

#endif
