// What the tests of Ogg files share: files made in memory by libvorbisenc, and ways to change their pages.
#ifndef KN_TEST_OGGS_H
#define KN_TEST_OGGS_H

#include "waves.h"

#include <ogg/ogg.h>

/// A sine wave in a Vorbis stream.
typedef struct link_def {
    double level, hertz;
    int frames;
    int rate, channels; ///< 0 means KN_MIX_RATE and 1.
    int channel;        ///< The one that is not silent.
    int serial;
    int start; ///< The granule position of the first frame. Frames before 0 are to be dropped.
} link_def;

/// Appends a link to the file.
void add_link(link_def def, sound_file *file);

/// Appends a link of 1000 silent frames, whose one codebook has 2 to the `bits` entries of `dimensions`.
void add_link_with_codebook(int bits, int dimensions, sound_file *file);

/// Appends a stream of one page.
void add_page(const char *packet, int serial, sound_file *file);

/// A view of a page. An index below 0 counts from the end.
ogg_page page_of(sound_file *file, int index);
int count_pages(sound_file *file);

/// Changes four bytes of a page, and mends its checksum.
void change_page(sound_file *file, int index, int offset, uint32_t value);

void remove_page(sound_file *file, int index);

#endif
