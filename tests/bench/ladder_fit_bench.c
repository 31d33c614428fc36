/* Refitting a ladder of 200 players, 2,000 versions and a million games, and reading its standings
 * for a page. Nearly all of its time goes to storing the games, in the temporary folder.
 *
 * usage: ladder_fit_bench [SEATS [GAMES [FILE]]]. Without SEATS it takes 1, 2, and 8 with a quarter
 * of the games. The database is kept if FILE is given. */

#include "base/text.h"
#include "db/tables/games.h"
#include "runner/games/outside_games.h"
#include "runner/games/royale/royale_game.h"
#include "runner/standings/analysis.h"
#include "runner/standings/standings.h"
#include "tests/support/invented_games.h"
#include "tests/support/invented_ladder.h"
#include "tests/support/unit.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { PLAYERS = 200, VERSIONS = 2000, GAMES = 1000000, REPEATS = 5 };

static double cpu_ms(void)
{
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

static void refit(const char *path, const struct tournament *ladder)
{
    struct error error;
    struct db *db = db_open(path, DB_WRITE, &error);
    must(db && analysis_store(db, ladder, &error), &error);
    db_close(db);
}

static void load_playing(const char *path, const struct tournament *ladder)
{
    struct error error;
    struct standings standings = {0};
    struct db *db = db_open(path, DB_READ, &error);
    must(db, &error);
    must(standings_load_playing(db, ladder, &standings, &error), &error);
    if (standings.count != PLAYERS + 1 || !standings.bots[PLAYERS / 2].ranked)
        errx(1, "the versions that play are not all listed and ranked");
    standings_free(&standings);
    db_close(db);
}

static void load_all(const char *path, const struct tournament *ladder)
{
    struct error error;
    struct db *db = db_open(path, DB_READ, &error);
    cJSON *rows = db ? standings_rows(db, ladder, true, &error) : NULL;
    must(rows, &error);
    cJSON_Delete(rows);
    db_close(db);
}

static double best_cpu_ms(void (*work)(const char *, const struct tournament *), const char *path,
                          const struct tournament *ladder)
{
    double best_ms = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        double start_ms = cpu_ms();
        work(path, ladder);
        best_ms = fmin(best_ms, cpu_ms() - start_ms);
    }
    return best_ms;
}

static double true_elo(const struct invented_ladder *ladder, const struct standing *bot)
{
    return ladder->elos[bot->version_id - ladder->first_version_id];
}

/* How many intervals hold the true rating. */
static void print_coverage(const char *path, const struct invented_ladder *ladder)
{
    struct error error;
    struct standings all = {0};
    struct db *db = db_open(path, DB_READ, &error);
    must(db, &error);
    must(standings_load(db, &ladder->tournament, true, &all, &error), &error);
    struct moments average = {0}, covered[2] = {0};
    for (const struct standing *bot = all.bots; bot < all.bots + all.count; bot++)
        if (bot->ranked && !bot->provisional && !bot->prior_bound)
            moments_add(&average, true_elo(ladder, bot));
    for (const struct standing *bot = all.bots; bot < all.bots + all.count; bot++) {
        double truth = true_elo(ladder, bot) - average.mean;
        moments_add(&covered[bot->retired], bot->rating.low < truth && truth < bot->rating.high);
    }
    int seats = ladder->tournament.seats;
    printf("ladder_%d_playing_covered_percent\t%.1f\n", seats, 100 * covered[0].mean);
    printf("ladder_%d_retired_covered_percent\t%.1f\n", seats, 100 * covered[1].mean);
    standings_free(&all);
    db_close(db);
}

static void measure(int seats, int64_t games, const char *kept_path)
{
    struct error error;
    char *folder = scratch_create();
    char *path = kept_path ? alloc_text(kept_path) : alloc_format("%s/sensei.db", folder);
    struct db *db = db_open(path, DB_WRITE_OR_CREATE, &error);
    must(db, &error);
    struct referee_traits traits = {.least_seats = seats, .most_seats = seats};
    struct invented_ladder ladder =
        invent_ladder(db, "cup", seats == 2 ? &royale_game : refereed_game("race", &traits),
                      (struct ladder_size){PLAYERS, VERSIONS, games, 1});
    db_close(db);
    const struct tournament *cup = &ladder.tournament;
    printf("ladder_%d_refit_ms\t%.1f\n", seats, best_cpu_ms(refit, path, cup));
    printf("ladder_%d_playing_ms\t%.1f\n", seats, best_cpu_ms(load_playing, path, cup));
    printf("ladder_%d_all_ms\t%.1f\n", seats, best_cpu_ms(load_all, path, cup));
    if (seats > 1)
        print_coverage(path, &ladder);
    invented_ladder_free(&ladder);
    free(path);
    scratch_remove(folder);
}

int main(int argc, char **argv)
{
    int64_t seats = 0, games = GAMES;
    if ((argc > 1 && (!text_to_integer(argv[1], &seats) || seats < 1 || seats > RECORD_MAX_SEATS))
        || (argc > 2 && (!text_to_integer(argv[2], &games) || games < VERSIONS)))
        errx(2, "usage: ladder_fit_bench [SEATS [GAMES [FILE]]]");
    json_init();
    if (seats > 0) {
        measure((int)seats, games, argc > 3 ? argv[3] : NULL);
        return 0;
    }
    measure(1, games, NULL);
    measure(2, games, NULL);
    measure(RECORD_MAX_SEATS, games / 4, NULL);
    return 0;
}
