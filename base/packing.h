/* zlib streams, whole. */
#ifndef BASE_PACKING_H
#define BASE_PACKING_H

#include "buffer.h"

enum packing {
    PACK_TEXT,    /* level 6 */
    PACK_SAMPLES, /* for noisy bytes, where searching for repeats costs time and gains nothing */
};

/* Both add to `out`. */
void pack(const struct buffer *plain, enum packing packing, struct buffer *out);
bool unpack(const struct buffer *packed, size_t limit_bytes, struct buffer *out,
            struct error *error);

#endif
