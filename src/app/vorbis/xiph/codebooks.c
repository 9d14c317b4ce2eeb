// The layout of a codebook is in Vorbis I, section 3.2.1.
#include "app/vorbis/xiph/codebooks.h"

#include <math.h>
#include <stdint.h>

#define MOST_ENTRIES (1 << 15) // That one book uses. libvorbis's own largest has 6561.
#define MOST_VALUES (1 << 22)  // In the vectors of all the books.

/// Returns how many entries have a codeword.
static int64_t skip_lengths(oggpack_buffer *bits, long entries) {
    bool is_ordered = oggpack_read(bits, 1);
    if (is_ordered) {
        oggpack_adv(bits, 5);
        for (long left = entries, run = 0; left > 0 && run >= 0; left -= run)
            run = oggpack_read(bits, ilogb((double)left) + 1);
        return entries;
    }
    bool is_sparse = oggpack_read(bits, 1);
    int64_t used = 0;
    for (long i = 0; i < entries && used <= MOST_ENTRIES; i++) {
        if (is_sparse && !oggpack_read(bits, 1)) continue;
        oggpack_adv(bits, 5);
        used++;
    }
    return used;
}

static void skip_vectors(oggpack_buffer *bits, long entries, long dimensions) {
    long type = oggpack_read(bits, 4);
    if (type <= 0) return;
    oggpack_adv(bits, 64);
    int width = (int)oggpack_read(bits, 4) + 1;
    oggpack_adv(bits, 1);
    // A lattice lists the values of one axis. The margin keeps an exact root from rounding down.
    double count = type == 1 ? floor(pow((double)entries + 0.5, 1 / (double)dimensions))
                             : (double)entries * (double)dimensions;
    oggpack_adv(bits, (int)fmin(count * width, 1 << 30));
}

bool kn_codebooks_fit(const ogg_packet *setup) {
    oggpack_buffer bits;
    oggpack_readinit(&bits, setup->packet, (int)setup->bytes);
    oggpack_adv(&bits, 7 * 8); // The packet's type, and "vorbis".
    int64_t values = 0;
    for (long left = oggpack_read(&bits, 8) + 1; left > 0; left--) {
        oggpack_adv(&bits, 24);
        long dimensions = oggpack_read(&bits, 16), entries = oggpack_read(&bits, 24);
        if (dimensions <= 0 || entries < 0) return false;
        int64_t used = skip_lengths(&bits, entries);
        values += used * dimensions;
        if (used > MOST_ENTRIES || values > MOST_VALUES) return false;
        skip_vectors(&bits, entries, dimensions);
    }
    return true;
}
