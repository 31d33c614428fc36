#include "packing.h"

#define ZLIB_CONST
#include <zlib.h>

enum { LEVEL = 6, LEAST_WINDOW_BITS = 9, HASH_BITS_AT_LEVEL_0 = 7, CHUNK_BYTES = 64 * 1024 };

/* Setting up zlib's full tables takes longer than packing a short game. */
static int window_bits_for(size_t length)
{
    int bits = LEAST_WINDOW_BITS;
    while (bits < MAX_WBITS && ((size_t)1 << bits) < 2 * length)
        bits++;
    return bits;
}

void pack(const struct buffer *plain, enum packing packing, struct buffer *out)
{
    z_stream stream = {.next_in = (const Bytef *)plain->bytes, .avail_in = (uInt)plain->length};
    int bits = window_bits_for(plain->length);
    int code = deflateInit2(&stream, LEVEL, Z_DEFLATED, bits, bits - HASH_BITS_AT_LEVEL_0,
                            packing == PACK_TEXT ? Z_DEFAULT_STRATEGY : Z_RLE);
    /* With these arguments, only an allocation can fail. */
    alloc_checked(code == Z_OK ? stream.state : NULL);
    do {
        stream.avail_out = (uInt)(plain->length / 8 + 64);
        stream.next_out = (Bytef *)buffer_reserve(out, stream.avail_out);
        code = deflate(&stream, Z_FINISH);
        buffer_set_length(out, (size_t)((char *)stream.next_out - out->bytes));
    } while (code == Z_OK);
    deflateEnd(&stream);
}

bool unpack(const struct buffer *packed, size_t limit_bytes, struct buffer *out,
            struct error *error)
{
    z_stream stream = {.next_in = (const Bytef *)packed->bytes, .avail_in = (uInt)packed->length};
    int code = inflateInit(&stream);
    while (code == Z_OK && stream.total_out <= limit_bytes) {
        stream.avail_out = CHUNK_BYTES;
        stream.next_out = (Bytef *)buffer_reserve(out, CHUNK_BYTES);
        code = inflate(&stream, Z_NO_FLUSH);
        buffer_set_length(out, out->length + CHUNK_BYTES - stream.avail_out);
    }
    bool too_long = stream.total_out > limit_bytes;
    inflateEnd(&stream);
    if (too_long)
        return fail(error, "it unpacks to more than %zu KiB", limit_bytes / 1024);
    return code == Z_STREAM_END || fail(error, "its compressed data is damaged");
}
