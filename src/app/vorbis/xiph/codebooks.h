// The one check that libvorbis 1.3.7 lacks. It sorts a codebook's entries on the stack, and a few bytes can
// declare millions of them.
#ifndef KN_APP_VORBIS_XIPH_CODEBOOKS_H
#define KN_APP_VORBIS_XIPH_CODEBOOKS_H

#include <ogg/ogg.h>
#include <stdbool.h>

/// Whether a setup header's codebooks are of a size that an encoder might make. libvorbis checks the rest.
bool kn_codebooks_fit(const ogg_packet *setup);

#endif
