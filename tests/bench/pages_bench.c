/* Every page over HTTP, with 100,000 and then a million games of one tournament stored and a writer
 * adding to it. A league of duels and a comparison stand beside it. It takes a minute or two, and
 * half a gigabyte of the temporary folder. */
#include "analysis.h"
#include "comparison.h"
#include "estimate.h"
#include "http_client.h"
#include "listener.h"
#include "monotonic.h"
#include "results.h"
#include "server.h"
#include "settings.h"
#include "stored_replays.h"
#include "text.h"
#include "unit.h"
#include "versions.h"

#include <err.h>
#include <inttypes.h>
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
    COMPARED_SEEDS = 5000,
    BATCH_GAMES = 50000,
    GAMES_A_FAULT = 500,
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

struct store {
    struct db *db;
    struct tournament *tournament;
    int64_t stored; /* in the order of its schedule */
    atomic_bool stop;
};

static _Thread_local struct error error;

static void must(bool ok)
{
    if (!ok)
        errx(1, "%s", error.text);
}

/* Noise that is the same in every run. */
static int64_t noise(int64_t index, int64_t below)
{
    uint64_t bits = (uint64_t)index * UINT64_C(0xBF58476D1CE4E5B9);
    return (int64_t)((bits ^ bits >> 31) % (uint64_t)below);
}

static int64_t add_version(struct db *db, const char *game, const char *stem, int number)
{
    char *name = alloc_format("%s%d", stem, number);
    struct build build = {.is_plugin = true, .recipe = cJSON_CreateObject()};
    struct new_version version = {game, name, "", .build = &build, .is_newest = true};
    int64_t id;
    must(versions_store(db, &version, &id, &error));
    build_free(&build);
    free(name);
    return id;
}

static struct tournament describe(struct db *db, const char *name, const char *game_name,
                                  const char *stem, int bots)
{
    const struct game *game = game_find(game_name, &error);
    must(game);
    struct settings settings = settings_defaults(game);
    struct tournament tournament = {.name = alloc_text(name),
                                    .kind = alloc_text("tournament"),
                                    .game = alloc_text(game_name),
                                    .format = alloc_text(game->seats > 1 ? "round-robin" : "all"),
                                    .seats = game->seats,
                                    .options = settings_to_json(&settings),
                                    .master_seed = alloc_text(name)};
    for (int i = 0; i < bots; i++)
        tournament_add_entrant(&tournament,
                               (struct entrant){.version_id = add_version(db, game_name, stem, i)});
    return tournament;
}

static struct seat_record invent_player(const struct tournament *tournament, int64_t bot,
                                        int64_t game)
{
    bool crashed = noise(game, GAMES_A_FAULT) == 0;
    int64_t luck = noise(game * 2 + bot, tournament->seats > 1 ? 60 : 90000);
    struct seat_record player = {
        .version_id = tournament->entrants[bot].version_id,
        .score = luck
                 + (tournament->seats > 1 ? bot
                    : tournament->test    ? 0
                                          : 1000 * bot),
        .cause = crashed ? alloc_text("killed by signal 11") : NULL,
        .penalties = json_parse("{\"late\":0,\"overflows\":2,\"resets\":0,\"points\":150}"),
        .measures = json_parse("{\"level\":19,\"lines1\":540,\"lines2\":61,\"lines3\":3,"
                               "\"lines4\":1,\"pieces\":3581}"),
        .think_mean_us = 12.5,
        .think_worst_us = 100 + noise(game, 900),
    };
    snprintf(player.status, sizeof player.status, "%s", crashed ? "crashed" : "ok");
    return player;
}

static int64_t games_a_seed(const struct tournament *tournament)
{
    int64_t bots = (int64_t)tournament->entrant_count;
    return tournament->seats > 1 ? bots * (bots - 1) : bots;
}

static void store_next_game(struct store *store)
{
    const struct tournament *tournament = store->tournament;
    int64_t game = store->stored++, bots = (int64_t)tournament->entrant_count;
    int64_t lineup = game % games_a_seed(tournament);
    struct game_record record = {.tournament_id = tournament->id,
                                 .source = "emulator",
                                 .round = 1,
                                 .seed_index = game / games_a_seed(tournament),
                                 .turns = 200,
                                 .confined = true,
                                 .seats = tournament->seats};
    snprintf(record.seed, sizeof record.seed, "%" PRIu64,
             (uint64_t)record.seed_index * UINT64_C(0x9E3779B97F4A7C15));
    for (int seat = 0; seat < record.seats; seat++)
        record.players[seat] =
            invent_player(tournament, (lineup + seat * (1 + lineup / bots)) % bots, game);
    must(results_store(store->db, &record, &error));
    game_record_free(&record);
}

static void fill(struct store *store, int64_t seeds)
{
    store->tournament->seeds = seeds;
    must(tournament_save(store->db, store->tournament, &error));
    for (int64_t total = seeds * games_a_seed(store->tournament); store->stored < total;) {
        must(db_begin(store->db, &error));
        for (int i = 0; i < BATCH_GAMES && store->stored < total; i++)
            store_next_game(store);
        must(db_end(store->db, true, &error));
    }
    must(analysis_store(store->db, store->tournament, &error));
}

static void add_neighbours(struct db *db)
{
    struct tournament league = describe(db, "league", "royale", "duellist", DUEL_BOTS);
    fill(&(struct store){.db = db, .tournament = &league}, DUEL_SEEDS);
    tournament_free(&league);

    /* So fine a margin keeps the test going to its last seed. */
    struct tournament test = describe(db, "test", "tetris", "twin", 2);
    struct sequential_settings settings = sequential_defaults(false);
    settings.margin = 1;
    test.test = test_settings_to_json(&settings);
    free(test.kind);
    test.kind = alloc_text("comparison");
    fill(&(struct store){.db = db, .tournament = &test}, COMPARED_SEEDS);
    tournament_free(&test);
}

static void *keep_writing(void *argument)
{
    struct store *store = argument;
    for (; !store->stop; nanosleep(&(struct timespec){.tv_nsec = WRITER_PAUSE_NS}, NULL))
        store_next_game(store);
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

static void time_pages(struct store *store, int port, double times_ms[][SAMPLES])
{
    pthread_t writer;
    store->stop = false;
    if (pthread_create(&writer, NULL, keep_writing, store) != 0)
        errx(1, "cannot start the writer");
    for (int sample = 0; sample < SAMPLES; sample++)
        for (size_t i = 0; i < COUNT(pages); i++)
            times_ms[i][sample] = time_page_ms(port, &pages[i]);
    store->stop = true;
    pthread_join(writer, NULL);
}

static void report(double few_ms[][SAMPLES], double many_ms[][SAMPLES])
{
    double slowest_ms = 0, most_growth = 0;
    for (size_t i = 0; i < COUNT(pages); i++) {
        double p95_ms = quantile_select(many_ms[i], SAMPLES, 0.95);
        double growth = median_select(many_ms[i], SAMPLES) / median_select(few_ms[i], SAMPLES);
        printf("page_%s_p95_ms\t%.1f\n", pages[i].key, p95_ms);
        if (pages[i].is_list)
            printf("page_%s_growth_ratio\t%.2f\n", pages[i].key, growth);
        slowest_ms = fmax(slowest_ms, p95_ms);
        most_growth = fmax(most_growth, pages[i].is_list ? growth : 0);
    }
    printf("pages_slowest_p95_ms\t%.1f\npages_most_growth_ratio\t%.2f\n", slowest_ms, most_growth);
}

int main(void)
{
    json_init();
    char *folder = scratch_create(), *path = alloc_format("%s/sensei.db", folder);
    struct db *db = db_open(path, DB_WRITE_OR_CREATE, &error);
    struct listener listener = {0};
    must(db && listener_open("127.0.0.1:0", &listener, &error));
    struct site_options options = {.db_path = path, .replays = &stored_replays};
    struct server *server = server_start(&options, listener.fd, &error);
    must(server);

    add_neighbours(db);
    struct tournament big = describe(db, "big", "tetris", "bot", BOTS);
    struct store store = {.db = db, .tournament = &big};
    static double few_ms[COUNT(pages)][SAMPLES], many_ms[COUNT(pages)][SAMPLES];
    fill(&store, FEW_SEEDS);
    time_pages(&store, listener.port, few_ms);
    fill(&store, MANY_SEEDS);
    time_pages(&store, listener.port, many_ms);
    report(few_ms, many_ms);

    server_stop(server);
    tournament_free(&big);
    db_close(db);
    free(path);
    scratch_remove(folder);
    return 0;
}
