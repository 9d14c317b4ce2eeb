#include "media/script.h"

#include "base/compiler.h"

#include <stddef.h>

// Unicode's blocks, in order. Each range lasts until the next begins.
static const struct {
    uint32_t first;
    kn_script script;
} ranges[] = {
    { 0x370, KN_SCRIPT_GREEK },  { 0x400, KN_SCRIPT_CYRILLIC },  { 0x530, KN_SCRIPT_ARMENIAN },
    { 0x590, KN_SCRIPT_OTHER },  { 0x10A0, KN_SCRIPT_GEORGIAN }, { 0x1100, KN_SCRIPT_OTHER },
    { 0x1D00, KN_SCRIPT_LATIN }, { 0x1F00, KN_SCRIPT_GREEK },    { 0x2000, KN_SCRIPT_LATIN },
    { 0x2E80, KN_SCRIPT_HAN },   { 0x3000, KN_SCRIPT_KANA },     { 0x3400, KN_SCRIPT_HAN },
    { 0xA000, KN_SCRIPT_OTHER }, { 0xA640, KN_SCRIPT_CYRILLIC }, { 0xA6A0, KN_SCRIPT_LATIN },
    { 0xAC00, KN_SCRIPT_OTHER }, { 0xE000, KN_SCRIPT_LATIN },    { 0xF900, KN_SCRIPT_HAN },
    { 0xFB00, KN_SCRIPT_LATIN }, { 0xFF00, KN_SCRIPT_KANA },     { 0x10000, KN_SCRIPT_OTHER },
    { 0x20000, KN_SCRIPT_HAN },  { 0x40000, KN_SCRIPT_LATIN },
};

static kn_script script_of(uint32_t code_point) {
    kn_script script = KN_SCRIPT_LATIN;
    for (size_t i = 0; i < KN_COUNT_OF(ranges) && ranges[i].first <= code_point; i++)
        script = ranges[i].script;
    return script;
}

kn_script kn_script_of_pair(uint32_t left, uint32_t right) {
    kn_script script = script_of(left);
    return script == KN_SCRIPT_LATIN ? script_of(right) : script;
}

const char *kn_script_tag(kn_script script) {
    static const char *const tags[KN_SCRIPT_COUNT] = { "latn", "grek", "cyrl", "armn",
                                                       "geor", "kana", "hani", "DFLT" };
    return tags[script];
}
