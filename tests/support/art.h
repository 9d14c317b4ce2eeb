// Art on the disk, for tests of what saves hold of it. They run in a new folder.
#ifndef KN_TEST_ART_H
#define KN_TEST_ART_H

#include "saving.h"

/// A cmocka fixture like WORLD_TEST_ENTRY's, which also enters a new folder and removes it afterwards.
int art_set_up(void **state);
int art_tear_down(void **state);

#define ART_TEST_ENTRY(name) cmocka_unit_test_setup_teardown(name, art_set_up, art_tear_down)

/// The absolute path of something in that folder. It lasts until the next call.
const char *art_path(const char *path);

/// These make any folders that are missing. A PNG is of one shade of red, and JSON has ' for ".
void put_png(const char *path, int32_t width, int32_t height, uint8_t red);
void put_json(const char *path, const char *text);

/// The red of an image's first pixel; -1 if it has none.
int red_of(kn_world *world, kn_asset image);
void paint(kn_world *world, kn_asset image, uint8_t red);

/// A new root that has a name and a sprite; and the image of the sprite of that name.
kn_entity add_sprite(kn_world *world, const char *name, kn_asset image);
kn_asset image_of(kn_world *world, const char *entity);

/// Lines for the warnings and the missing files of the latest load that was given `noting()`.
extern char art_notes[4096];
kn_load_def noting(void);

/// Empties the world, and gives up the program's references, as a new run of the program would.
void restart(kn_world *world);

#endif
