// JavaScript writes NaN as null, so a script's slip leaves one where a file needs a number.
#include "imports.h"

#include <stdio.h>
#include <string.h>

// Each # is a number that the format requires, and is 1 in a sound file.
static const char *const files[] = {
    "{'type': 'map', 'orientation': 'orthogonal', 'width': #, 'height': #, 'tilewidth': #, 'tileheight': #,"
    " 'tilesets': [{'firstgid': #, 'image': 'sheet.png', 'tilewidth': #, 'tileheight': #}],"
    " 'layers': [{'type': 'tilelayer', 'width': #, 'height': #, 'data': [#]},"
    " {'type': 'objectgroup', 'opacity': #, 'objects': [{'id': #, 'x': #, 'y': #, 'width': #, 'height': #, "
    "'rotation': #},"
    " {'polyline': [{'x': 0, 'y': 0}, {'x': #, 'y': #}]}]}]}",

    "{'frames': [{'frame': {'x': #, 'y': #, 'w': #, 'h': #}, 'duration': #, 'pivot': {'x': #, 'y': #}},"
    " {'frame': {'w': 1, 'h': 1}}], 'meta': {'image': 'sheet.png', 'frameTags': [{'from': #, 'to': #}]}}",

    "{'asset': {'version': '2.0'}, 'nodes': [{'camera': 0, 'translation': [#, #, #]}, {'camera': 1}], "
    "'cameras': ["
    " {'type': 'perspective', 'perspective': {'yfov': #, 'znear': #, 'zfar': null}},"
    " {'type': 'orthographic', 'orthographic': {'xmag': 1, 'ymag': #, 'znear': 0, 'zfar': #}}]}",

    "{'kaname': #, 'entities': [{'position': [#, #], 'tweens': [{'what': 'x', 'to': #}]}]}",
};

// False if the file has no such number, and so is sound.
static bool spoil(const char *file, int which, char *text) {
    for (; *file; file++)
        text += *file == '#' ? sprintf(text, "%s", which-- ? "1" : "null") : sprintf(text, "%c", *file);
    return which < 0;
}

WORLD_TEST(a_required_number_that_is_null_is_an_error) {
    for (int i = 0; i < COUNT_OF(files); i++) {
import it = {.world = world };
        char text[1024];
        for (int which = 0; spoil(files[i], which, text); which++) {
            if (import_json(&it, "%s", text) != KN_ERROR_FORMAT) fail_msg("this is not refused: %s", text);
        }
        assert_imported(&it, import_json(&it, "%s", text));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = { WORLD_TEST_ENTRY(a_required_number_that_is_null_is_an_error) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
