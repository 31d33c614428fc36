#include "web/http/encoding.h"

#include "base/compression.h"
#include "base/format.h"
#include "base/text.h"

#include <microhttpd.h>
#include <pthread.h>
#include <string.h>
#include <zlib.h>

enum { GZIP_LEAST_BYTES = 1024, LONG_PAGE_BYTES = 64 * 1024 };

static bool header_has(const struct request *request, const char *name, const char *part)
{
    const char *value = fields_get(&request->headers, name);
    return value && strstr(value, part);
}

void encoding_add_etag(struct response *response)
{
    if (response->status != MHD_HTTP_OK || fields_get(&response->headers, "ETag"))
        return;
    const Bytef *bytes = (const Bytef *)buffer_text(&response->body);
    size_t length = response->body.length;
    struct short_text tag = format_short("W/\"%zx-%lx-%lx\"", length, crc32_z(0, bytes, length),
                                         adler32_z(1, bytes, length));
    response_header(response, "ETag", tag.text);
}

bool encoding_is_known(const struct request *request, const struct response *response)
{
    const char *tag = fields_get(&response->headers, "ETag");
    return tag && header_has(request, "if-none-match", tag);
}

bool encoding_accepts_gzip(const struct request *request)
{
    return header_has(request, "accept-encoding", "gzip");
}

/* The gzipped forms of the bodies that are built into the program, each made when it is first asked
 * for. They are a fixed set, so none is ever evicted. */
static struct gzipped_body {
    char *etag;
    struct buffer packed;
    struct gzipped_body *next;
} * gzip_cache;
static pthread_mutex_t gzip_cache_mutex = PTHREAD_MUTEX_INITIALIZER;

static void gzip_through_cache(const char *etag, const struct buffer *body, struct buffer *out)
{
    pthread_mutex_lock(&gzip_cache_mutex);
    struct gzipped_body *entry = gzip_cache;
    while (entry && !text_equal(entry->etag, etag))
        entry = entry->next;
    if (!entry) {
        entry = alloc_zeroed(1, sizeof *entry);
        *entry = (struct gzipped_body){alloc_text(etag), .next = gzip_cache};
        pack(body, PACK_GZIP, &entry->packed);
        gzip_cache = entry;
    }
    buffer_add(out, entry->packed.bytes, entry->packed.length);
    pthread_mutex_unlock(&gzip_cache_mutex);
}

void encoding_gzip(struct response *response)
{
    if (response->body.length < GZIP_LEAST_BYTES
        || fields_get(&response->headers, "Content-Encoding"))
        return;
    struct buffer packed = {0};
    const char *tag = fields_get(&response->headers, "ETag");
    bool is_long_page = response->is_page && response->body.length > LONG_PAGE_BYTES;
    if (response->is_constant && tag)
        gzip_through_cache(tag, &response->body, &packed);
    else
        pack(&response->body, is_long_page ? PACK_GZIP_QUICK : PACK_GZIP, &packed);
    buffer_free(&response->body);
    response->body = packed;
    response_header(response, "Content-Encoding", "gzip");
}
