/* Every page over HTTP, with 100,000 and then a million games of one tournament stored and a writer
 * adding to it. A league of duels and a comparison stand beside it, and at last a league of 100,000
 * duels to filter. It takes a minute or two, and half a gigabyte of the temporary folder. */
#include "base/monotonic.h"
#include "base/stats/estimate.h"
#include "base/text.h"
#include "runner/standings/analysis.h"
#include "runner/standings/comparison.h"
#include "tests/support/http_client.h"
#include "tests/support/invented_games.h"
#include "tests/support/unit.h"
#include "web/http/listener.h"
#include "web/http/server.h"
#include "web/results/routes.h"

#include <err.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    BOTS = 100,
    FEW_SEEDS = 1000,
    MANY_SEEDS = 10000,
    DUEL_BOTS = 12,
    DUEL_SEEDS = 100,
    FILTERED_BOTS = 5,
    FILTERED_SEEDS = 5000,
    COMPARED_SEEDS = 5000,
    WRITER_PAUSE_NS = 2 * NS_PER_MS,
    SAMPLES = 40,
};

static const struct page {
    const char *key, *address;
    bool is_list; /* whose time must hardly grow with the games */
} pages[] = {
    {"leaderboard", "/", true},
    {"leaderboard_api", "/api", true},
    {"tournaments", "/tournaments", true},
    {"bots", "/bots", true},
    {"games", "/games", true},
    {"games_of_bot", "/games?tournament=big&bot=bot50", true},
    {"games_lowest", "/games?tournament=big&sort=lowest", true},
    {"games_highest", "/games?sort=highest", true},
    {"games_faults", "/games?status=fault", true},
    {"games_of_absent_fault", "/games?status=timeout&sort=lowest", true},
    {"games_on_seed", "/games?seed=11400714819323198485", true},
    {"games_far_page", "/games?sort=oldest&after=3.1.900.0", true},
    {"games_lost_to", "/games?opponent=duellist3&result=loss", true},
    {"bot", "/bots/bot50", false},
    {"compare", "/compare?a=bot50&b=bot51", false},
    {"compare_duel", "/compare?a=duellist3&b=duellist4", false},
    {"compare_tested", "/compare?a=twin0&b=twin1", false},
    {"duel_league", "/tournaments/league", false},
    {"comparison", "/tournaments/test", false},
    {"game", "/games/50000", false},
};

/* Their time grows with the games of their tournament. */
static const struct page filtered_pages[] = {
    {"standings_where_half", "/tournaments/maps?where=start_hp<65", false},
    {"standings_where_few", "/tournaments/maps?where=start_hp=25&where=gold<5600", false},
    {"games_where_half", "/games?tournament=maps&where=start_hp<65", false},
    {"games_where_none", "/games?tournament=maps&where=start_hp>100", false},
    {"bot_with_attributes", "/bots/explorer2?tournament=maps", false},
};

static atomic_bool stop_writing;

static void fill(struct invented_games *store, int64_t seeds)
{
    struct error error;
    invent_games(store, seeds);
    must(analysis_store(store->db, store->tournament, &error), &error);
}

static void add_neighbours(struct db *db)
{
    struct tournament league = invent_tournament(db, "league", "royale", "duellist", DUEL_BOTS);
    fill(&(struct invented_games){.db = db, .tournament = &league}, DUEL_SEEDS);
    tournament_free(&league);

    /* So fine a margin keeps the test going to its last seed. */
    struct tournament test = invent_tournament(db, "test", "tetris", "twin", 2);
    struct sequential_settings settings = sequential_defaults(false);
    settings.margin = 1;
    test.test = test_settings_to_json(&settings);
    free(test.kind);
    test.kind = alloc_text("comparison");
    fill(&(struct invented_games){.db = db, .tournament = &test}, COMPARED_SEEDS);
    tournament_free(&test);
}

static void *keep_writing(void *argument)
{
    struct invented_games *store = argument;
    for (; !stop_writing; nanosleep(&(struct timespec){.tv_nsec = WRITER_PAUSE_NS}, NULL))
        invent_next_game(store);
    return NULL;
}

static double time_page_ms(int port, const struct page *page)
{
    char *request = alloc_format("GET %s HTTP/1.0\r\nAccept-Encoding: gzip\r\n\r\n", page->address);
    struct buffer answer = {0};
    int64_t start_ns = monotonic_ns();
    http_exchange(http_connect(port), request, &answer);
    int64_t taken_ns = monotonic_ns() - start_ns;
    if (!text_starts_with(buffer_text(&answer), "HTTP/1.1 200"))
        errx(1, "%s: %.200s", page->address, buffer_text(&answer));
    buffer_free(&answer);
    free(request);
    return (double)taken_ns / NS_PER_MS;
}

static void time_pages(struct invented_games *store, int port, bool only_lists,
                       double times_ms[][SAMPLES])
{
    pthread_t writer;
    stop_writing = false;
    if (pthread_create(&writer, NULL, keep_writing, store) != 0)
        errx(1, "cannot start the writer");
    for (int sample = 0; sample < SAMPLES; sample++)
        for (size_t i = 0; i < COUNT(pages); i++)
            if (pages[i].is_list || !only_lists)
                times_ms[i][sample] = time_page_ms(port, &pages[i]);
    stop_writing = true;
    pthread_join(writer, NULL);
}

static void report_filtered(struct db *db, int port)
{
    struct tournament league = invent_tournament(db, "maps", "royale", "explorer", FILTERED_BOTS);
    fill(&(struct invented_games){.db = db, .tournament = &league}, FILTERED_SEEDS);
    double slowest_ms = 0;
    for (size_t i = 0; i < COUNT(filtered_pages); i++) {
        double times_ms[SAMPLES];
        for (int sample = 0; sample < SAMPLES; sample++) {
            /* Each address is new, so that none is answered from the cache. */
            char *address = alloc_format("%s&sample=%d", filtered_pages[i].address, sample);
            times_ms[sample] = time_page_ms(port, &(struct page){.address = address});
            free(address);
        }
        double p95_ms = quantile_select(times_ms, SAMPLES, 0.95);
        printf("page_%s_p95_ms\t%.1f\n", filtered_pages[i].key, p95_ms);
        slowest_ms = fmax(slowest_ms, p95_ms);
    }
    printf("pages_filtered_slowest_p95_ms\t%.1f\n", slowest_ms);
    tournament_free(&league);
}

static void report(double few_ms[][SAMPLES], double many_ms[][SAMPLES])
{
    double slowest_ms = 0, most_growth = 0;
    for (size_t i = 0; i < COUNT(pages); i++) {
        double p95_ms = quantile_select(many_ms[i], SAMPLES, 0.95);
        printf("page_%s_p95_ms\t%.1f\n", pages[i].key, p95_ms);
        slowest_ms = fmax(slowest_ms, p95_ms);
        if (!pages[i].is_list)
            continue;
        double growth =
            quantile_select(many_ms[i], SAMPLES, 0.5) / quantile_select(few_ms[i], SAMPLES, 0.5);
        printf("page_%s_growth_ratio\t%.2f\n", pages[i].key, growth);
        most_growth = fmax(most_growth, growth);
    }
    printf("pages_slowest_p95_ms\t%.1f\npages_most_growth_ratio\t%.2f\n", slowest_ms, most_growth);
}

int main(void)
{
    json_init();
    struct error error;
    char *folder = scratch_create(), *path = alloc_format("%s/sensei.db", folder);
    struct db *db = db_open(path, DB_WRITE_OR_CREATE, &error);
    struct listener listener = {0};
    must(db && listener_open("127.0.0.1:0", &listener, &error), &error);
    struct site_options options = {.db_path = path, .tables = {result_routes}};
    struct server *server = server_start(&options, listener.fd, &error);
    must(server, &error);

    add_neighbours(db);
    struct tournament big = invent_tournament(db, "big", "tetris", "bot", BOTS);
    struct invented_games store = {.db = db, .tournament = &big};
    static double few_ms[COUNT(pages)][SAMPLES], many_ms[COUNT(pages)][SAMPLES];
    fill(&store, FEW_SEEDS);
    time_pages(&store, listener.port, true, few_ms);
    fill(&store, MANY_SEEDS);
    time_pages(&store, listener.port, false, many_ms);
    report(few_ms, many_ms);
    report_filtered(db, listener.port);

    server_stop(server);
    tournament_free(&big);
    db_close(db);
    free(path);
    scratch_remove(folder);
    return 0;
}
