// Ogg pages, and the Vorbis decoder. A build has one folder of app/vorbis that implements the decoder.
#ifndef KN_APP_SOUND_OGG_H
#define KN_APP_SOUND_OGG_H

#include "app/sound/sound_file.h"

/// Places in the header of a page, which ends with a count of segments. The size of each comes next.
enum {
    KN_OGG_FLAGS = 5,
    KN_OGG_GRANULE = 6,
    KN_OGG_SERIAL = 14,
    KN_OGG_SEQUENCE = 18,
    KN_OGG_CHECKSUM = 22,
    KN_OGG_SEGMENTS = 27
};

#define KN_VORBIS_HEADERS 3 ///< The packets before the sound.
#define KN_MAX_PACKET_FRAMES 4096

typedef struct kn_page {
    const unsigned char *bytes;
    size_t header_size, size;
} kn_page;

/// The page that `rest` starts with. Its size is 0 unless it is all there; its checksum is not looked at.
kn_page kn_ogg_page(kn_chunk rest);

/// One Vorbis stream of a file.
typedef struct kn_link {
    kn_chunk pages; ///< With none of any other stream between them.
    uint64_t last_granule;

    // Of the first page that ends a packet of sound. They tell at which granule position the stream starts.
    uint64_t first_granule;
    int32_t first_packets;
    int64_t first_frames;
} kn_link;

// The decoder.

static const kn_error kn_bad_vorbis_headers = {
    KN_ERROR_FORMAT, "the Vorbis headers are damaged or cut short; export it again"
};

/// The checksum that the page should have.
uint32_t kn_ogg_checksum(kn_page page);

/// Sets the track's codec, rate and channels, and the link's `first_frames`.
kn_error kn_vorbis_measure(kn_link *link, kn_sound_track *track);

#endif
