#include "web/http/page_cache.h"

#include "base/monotonic.h"
#include "base/text.h"
#include "db/sqlite/db_stamp.h"
#include "web/http/encoding.h"

#include <microhttpd.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/queue.h>

/* Pages also depend on the clock, as when a tournament stops being shown as running. */
#define LONGEST_REUSE_NS (5 * NS_PER_S)
#define LONGEST_PAUSE_NS (2 * NS_PER_S)
#define CLIENT_CHECK_INTERVAL_NS (250 * NS_PER_MS)
enum { PAUSE_PER_CPU_TIME = 4, MOST_UNVIEWED_PAGES = 32 };

struct page {
    TAILQ_ENTRY(page) link;
    char *target;
    bool is_gzipped;
    atomic_size_t viewers;
    pthread_cond_t computed;
    uint64_t begun_count, finished_count; /* of its computations, which never overlap */
    int64_t paused_until_ns;

    struct response copy;
    struct db_stamp stamp; /* taken before the copy was computed */
    int64_t reusable_until_ns;
};

struct page_cache {
    const struct site *site;
    const char *db_path;
    pthread_mutex_t lock;              /* guards the pages */
    TAILQ_HEAD(page_list, page) pages; /* the latest asked for first */
};

struct page_cache *page_cache_create(const struct site *site, const char *db_path)
{
    struct page_cache *cache = alloc_zeroed(1, sizeof *cache);
    *cache = (struct page_cache){site, db_path, .lock = PTHREAD_MUTEX_INITIALIZER};
    TAILQ_INIT(&cache->pages);
    return cache;
}

static void evict_unviewed(struct page_cache *cache, size_t most_kept)
{
    int64_t now_ns = monotonic_ns();
    size_t kept = 0;
    for (struct page *page = TAILQ_FIRST(&cache->pages), *next; page; page = next) {
        next = TAILQ_NEXT(page, link);
        bool is_of_use = now_ns < MAX(page->reusable_until_ns, page->paused_until_ns);
        if (page->viewers > 0 || (is_of_use && ++kept <= most_kept))
            continue;
        TAILQ_REMOVE(&cache->pages, page, link);
        response_free(&page->copy);
        free(page->target);
        free(page);
    }
}

void page_cache_free(struct page_cache *cache)
{
    if (cache)
        evict_unviewed(cache, 0);
    free(cache);
}

static struct page *find_or_add(struct page_cache *cache, const char *target, bool is_gzipped)
{
    struct page *page = TAILQ_FIRST(&cache->pages);
    while (page && !(page->is_gzipped == is_gzipped && text_equal(page->target, target)))
        page = TAILQ_NEXT(page, link);
    if (page) {
        TAILQ_REMOVE(&cache->pages, page, link);
    } else {
        page = alloc_zeroed(1, sizeof *page);
        *page = (struct page){.target = alloc_text(target),
                              .is_gzipped = is_gzipped,
                              .computed = PTHREAD_COND_INITIALIZER};
    }
    TAILQ_INSERT_HEAD(&cache->pages, page, link);
    return page;
}

struct computation {
    const struct page *page;
    const struct request *request; /* of the viewer on whose thread it runs */
};

static bool has_no_viewer(void *context)
{
    const struct computation *computation = context;
    return computation->page->viewers == 1 && request_is_abandoned(computation->request);
}

/* The caller holds the mutex, which is released meanwhile. */
static void compute(struct page_cache *cache, struct page *page, const struct request *request)
{
    page->begun_count++;
    pthread_mutex_unlock(&cache->lock);
    int64_t began_ns = monotonic_ns(), cpu_before_ns = thread_cpu_ns();
    struct db_stamp stamp = db_stamp_take(cache->db_path);
    struct request anonymous = {.is_abandoned = has_no_viewer,
                                .client = &(struct computation){page, request}};
    struct response fresh;
    site_answer(cache->site, page->target, &anonymous, &fresh);
    request_free(&anonymous);
    encoding_add_etag(&fresh);
    if (page->is_gzipped)
        encoding_gzip(&fresh);
    int64_t pause_ns =
        MIN(PAUSE_PER_CPU_TIME * (thread_cpu_ns() - cpu_before_ns), LONGEST_PAUSE_NS);

    pthread_mutex_lock(&cache->lock);
    response_free(&page->copy);
    page->copy = fresh;
    page->stamp = stamp;
    page->reusable_until_ns =
        fresh.status == MHD_HTTP_OK && stamp.is_settled ? began_ns + LONGEST_REUSE_NS : 0;
    page->paused_until_ns = page->viewers > 1 ? monotonic_ns() + pause_ns : 0;
    page->finished_count++;
    pthread_cond_broadcast(&page->computed);
}

/* The caller holds the mutex. Returns false if the viewer leaves first. */
static bool await_copy(struct page_cache *cache, struct page *page, const struct request *request,
                       const struct db_stamp *stamp)
{
    uint64_t first_fresh = page->begun_count + 1;
    while (page->finished_count < first_fresh) {
        int64_t now_ns = monotonic_ns(), wake_ns = now_ns + CLIENT_CHECK_INTERVAL_NS;
        if (now_ns < page->reusable_until_ns && db_stamp_equal(stamp, &page->stamp))
            return true;
        if (request_is_abandoned(request))
            return false;
        bool is_paused = now_ns < page->paused_until_ns;
        if (!is_paused && page->begun_count == page->finished_count) {
            compute(cache, page, request);
        } else {
            struct timespec wake =
                timespec_from_ns(is_paused ? MIN(wake_ns, page->paused_until_ns) : wake_ns);
            pthread_cond_clockwait(&page->computed, &cache->lock, CLOCK_MONOTONIC, &wake);
        }
    }
    return true;
}

static void copy_response(const struct response *from, struct response *to)
{
    to->status = from->status;
    for (size_t i = 0; i < from->headers.names.count; i++)
        response_header(to, from->headers.names.items[i], from->headers.values.items[i]);
    buffer_add(&to->body, buffer_text(&from->body), from->body.length);
}

void page_cache_answer(struct page_cache *cache, const char *target, const struct request *request,
                       struct response *response)
{
    *response = (struct response){0};
    struct db_stamp stamp = db_stamp_take(cache->db_path);
    pthread_mutex_lock(&cache->lock);
    struct page *page = find_or_add(cache, target, encoding_accepts_gzip(request));
    page->viewers++;
    bool has_copy = await_copy(cache, page, request, &stamp);
    if (has_copy)
        copy_response(&page->copy, response);
    page->viewers--;
    evict_unviewed(cache, MOST_UNVIEWED_PAGES);
    pthread_mutex_unlock(&cache->lock);
    if (!has_copy)
        site_respond_error(cache->site, request, MHD_HTTP_INTERNAL_SERVER_ERROR, SITE_ABANDONED,
                           response);
}
