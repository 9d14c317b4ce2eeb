// Splitting an Ogg file into its links, and leaving out all but their Vorbis streams. Every page is checked
// here, since a decoder would pass over a damaged one, and only when the music got there.
#include "app/sound/ogg.h"

#include <string.h>

/// The flags of a page.
enum {
    FIRST_PAGE = 2,
    LAST_PAGE = 4
};

typedef struct splitter {
    unsigned char *bytes;
    size_t size;
    size_t read, kept; ///< The pages that are kept move to the front.
} splitter;

/// What is known of the Vorbis stream of the link that is being read.
typedef struct vorbis_stream {
    kn_link link;
    uint32_t serial, sequence;
    int64_t packets;
    bool has_ended;
    bool has_neighbours; ///< Other streams in the link, such as a video's.
    const char *other_codec;
} vorbis_stream;

kn_page kn_ogg_page(kn_chunk rest) {
    if (rest.size < KN_OGG_SEGMENTS || !kn_chunk_has(rest, 0, "OggS")) return (kn_page){ 0 };
    size_t header_size = KN_OGG_SEGMENTS + (size_t)rest.bytes[KN_OGG_SEGMENTS - 1], size = header_size;
    for (size_t i = KN_OGG_SEGMENTS; i < header_size && i < rest.size; i++)
        size += rest.bytes[i];
    return size <= rest.size ? (kn_page){ rest.bytes, header_size, size } : (kn_page){ 0 };
}

static uint32_t field(kn_page page, int at) {
    return (uint32_t)kn_little_endian(page.bytes + at, 4);
}

static bool body_has(kn_page page, const char *mark) {
    return kn_chunk_has((kn_chunk){ page.bytes, page.size }, page.header_size, mark);
}

/// Null unless it is the first page of a codec that we know of.
static const char *name_codec(kn_page page) {
    if (body_has(page, "OpusHead")) return "Ogg Opus";
    if (body_has(page, "\177FLAC") || body_has(page, "fLaC")) return "Ogg FLAC";
    return body_has(page, "Speex   ") ? "Ogg Speex" : NULL;
}

static kn_error damaged_at(const splitter *it) {
    return kn_make_error(KN_ERROR_FORMAT,
                         "the Ogg page at byte %lu is damaged or cut short; copy the file again",
                         (unsigned long)it->read);
}

static kn_error missing_at(const splitter *it) {
    return kn_make_error(KN_ERROR_FORMAT,
                         "the Ogg file is damaged: a page is missing at byte %lu; copy it again",
                         (unsigned long)it->read);
}

/// Whether what follows a link is a tag or padding, and not the remains of another link.
static bool is_trailer(kn_chunk rest) {
    if (memcmp(rest.bytes, "OggS", kn_at_most((uint32_t)rest.size, 4)) == 0) return false;
    for (size_t at = 0; at < rest.size; at++) {
        if (rest.bytes[at] == 'O' && kn_chunk_has(rest, at, "OggS")) return false;
    }
    return true;
}

static kn_error keep_page(splitter *it, vorbis_stream *stream, kn_page page) {
    // A recording of a broadcast goes from the headers to wherever the broadcast had got to.
    uint32_t sequence = field(page, KN_OGG_SEQUENCE);
    if (stream->link.pages.size > 0 && sequence != stream->sequence + 1 &&
        stream->packets != KN_VORBIS_HEADERS)
        return missing_at(it);
    stream->sequence = sequence;
    stream->has_ended = page.bytes[KN_OGG_FLAGS] & LAST_PAGE;
    for (size_t i = KN_OGG_SEGMENTS; i < page.header_size; i++)
        stream->packets += page.bytes[i] < 255;

    kn_link *link = &stream->link;
    uint64_t granule = kn_little_endian(page.bytes + KN_OGG_GRANULE, 8);
    if (granule != UINT64_MAX) link->last_granule = granule;
    link->pages.size += page.size;
    if (link->first_packets == 0 && stream->packets > KN_VORBIS_HEADERS) {
        link->first_packets = (int32_t)(stream->packets - KN_VORBIS_HEADERS);
        link->first_granule = granule;
    }
    memmove(it->bytes + it->kept, page.bytes, page.size);
    it->kept += page.size;
    return kn_no_error;
}

static kn_error take_page(splitter *it, vorbis_stream *stream, kn_page page) {
    if (kn_ogg_checksum(page) != field(page, KN_OGG_CHECKSUM)) return damaged_at(it);
    bool is_first = page.bytes[KN_OGG_FLAGS] & FIRST_PAGE, is_found = stream->link.pages.bytes;
    if (is_first && !is_found && body_has(page, "\1vorbis")) {
        stream->link.pages.bytes = it->bytes + it->kept;
        stream->serial = field(page, KN_OGG_SERIAL);
        return keep_page(it, stream, page);
    }
    if (is_first) {
        stream->has_neighbours = true;
        if (!stream->other_codec) stream->other_codec = name_codec(page);
        return kn_no_error;
    }
    if (is_found && field(page, KN_OGG_SERIAL) == stream->serial) return keep_page(it, stream, page);
    return stream->has_neighbours ? kn_no_error : missing_at(it);
}

/// A link starts with the first page of each of its streams, and lasts until the next such page.
static kn_error read_link(splitter *it, vorbis_stream *stream) {
    for (bool has_begun = false; it->read < it->size;) {
        kn_chunk rest = { it->bytes + it->read, it->size - it->read };
        kn_page page = kn_ogg_page(rest);
        if (!page.size && stream->has_ended && is_trailer(rest)) {
            it->size = it->read;
            break;
        }
        if (!page.size) return damaged_at(it);
        bool is_first = page.bytes[KN_OGG_FLAGS] & FIRST_PAGE;
        if (is_first && has_begun) break;
        has_begun = !is_first;
        kn_error error = take_page(it, stream, page);
        if (error.status != KN_OK) return error;
        it->read += page.size;
    }
    if (stream->link.pages.bytes) return kn_no_error;
    if (stream->other_codec) return kn_unsupported_sound(stream->other_codec);
    return kn_make_error(KN_ERROR_FORMAT, "the Ogg file holds no Vorbis sound; export it as Ogg Vorbis");
}

/// A page's granule position is that of its last frame. The stream may start at any: frames before 0 are
/// dropped, and so are those past the last page's position (Vorbis I, appendix A.2).
static kn_error find_extent(const vorbis_stream *stream, kn_sound_track *track) {
    const kn_link *link = &stream->link;
    uint64_t start = link->first_granule - (uint64_t)link->first_frames;
    bool is_one_page = stream->has_ended && stream->packets == KN_VORBIS_HEADERS + link->first_packets;
    bool starts_early = start > INT64_MAX;
    uint64_t preroll = starts_early && !is_one_page ? 0 - start : 0;
    uint64_t frames = link->last_granule - (starts_early ? 0 : start);
    uint64_t most = (uint64_t)stream->packets * KN_MAX_PACKET_FRAMES;
    if (frames > most || preroll > most)
        return kn_make_error(KN_ERROR_FORMAT,
                             "the Ogg file is damaged: it states more sound than it holds; export it again");
    track->frames = (int64_t)frames;
    track->preroll = (int64_t)preroll;
    return kn_no_error;
}

static kn_error add_link(const kn_allocator *allocator, kn_sound_file *file, vorbis_stream *stream) {
    static const char layouts[][9] = { [3] = "LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrc-", "LCRlrlr-" };
    kn_sound_track track = { .data = stream->link.pages };
    kn_error error = kn_vorbis_measure(&stream->link, &track);
    if (error.status == KN_OK) error = find_extent(stream, &track);
    if (error.status != KN_OK) return error;
    if (!stream->has_ended)
        file->damage = kn_make_error(KN_ERROR_FORMAT,
                                     "the Ogg file is cut short: its last page is missing; copy it again");
    if ((size_t)track.channels < KN_COUNT_OF(layouts))
        memcpy(track.layout, layouts[track.channels], sizeof *layouts);
    return kn_sound_file_add_track(allocator, file, &track);
}

kn_error kn_read_ogg(const kn_allocator *allocator, kn_sound_file *file) {
    splitter it = { .bytes = file->bytes.bytes, .size = file->bytes.size };
    kn_error error = kn_no_error;
    while (error.status == KN_OK && it.read < it.size) {
        vorbis_stream stream = { 0 };
        error = read_link(&it, &stream);
        if (error.status == KN_OK) error = add_link(allocator, file, &stream);
    }
    return error;
}
