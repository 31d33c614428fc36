#include "runner/standings/analysis.h"

#include "base/stats/solo_leaderboard.h"
#include "db/queries/scores.h"
#include "db/sqlite/game_set.h"
#include "db/tables/games.h"
#include "db/tables/summaries.h"
#include "runner/standings/duel_ratings.h"

#include "base/format.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

enum { QUICK_GAMES = 20000, LARGEST_CROSS_TABLE = 24 };
/* A run that was killed never brings its analysis up to date, so the lag must end by itself. */
enum { MOST_IDLE_S = 120 };
static const double LADDER_GROWTH = 0.05;

/* One round of a solo tournament. The bots are in the order of their means. */
struct solo_round {
    const struct round_total *totals;
    size_t bots;
    int64_t needed; /* games, for a rank */
    size_t seeds;   /* `needed`, or only those begun so far: a run may ask for millions */
    double *scores; /* bots by seeds; NAN where not played */
    bool lower_is_better, is_paired;
};

const char *const analysis_quantiles[ANALYSIS_QUANTILES] = {"min", "q1", "median", "q3", "max"};

struct estimate analysis_estimate(const cJSON *stored)
{
    return (struct estimate){json_number_or_nan(stored, "value"), json_number_or_nan(stored, "low"),
                             json_number_or_nan(stored, "high")};
}

static void add_quantiles(struct db *db, int64_t tournament_id, const struct round_total *total)
{
    size_t count = 0;
    double *scores = NULL;
    struct score_cursor cursor =
        scores_summarised(db, tournament_id, total->version_id, total->round);
    for (struct game_score game; scores_next(&cursor, &game);) {
        scores = alloc_grow(scores, count, sizeof *scores);
        scores[count++] = (double)game.score;
    }
    cJSON *quantiles = cJSON_CreateObject();
    json_set(total->analysis, "scores", quantiles);
    for (size_t i = 0; i < ANALYSIS_QUANTILES; i++)
        json_set_number(quantiles, analysis_quantiles[i],
                        quantile_select(scores, count, (double)i / 4));
    free(scores);
}

static double *scores_of(const struct solo_round *round, size_t bot)
{
    return round->scores + bot * round->seeds;
}

static bool is_complete(const struct solo_round *round, size_t bot)
{
    return round->totals[bot].scores.count >= round->needed;
}

static void read_scores(struct db *db, int64_t tournament_id, struct solo_round *round)
{
    round->scores = alloc_zeroed(round->bots * round->seeds, sizeof *round->scores);
    for (size_t bot = 0; bot < round->bots; bot++) {
        double *scores = scores_of(round, bot);
        for (size_t seed = 0; seed < round->seeds; seed++)
            scores[seed] = NAN;
        struct score_cursor cursor = scores_summarised(
            db, tournament_id, round->totals[bot].version_id, round->totals[bot].round);
        for (struct game_score game; scores_next(&cursor, &game);)
            if ((size_t)game.seed < round->seeds)
                scores[game.seed] = (double)game.score;
    }
}

static void find_close_neighbours(const struct solo_round *round)
{
    bool (*told_apart)(const double *, const double *, size_t) =
        round->is_paired ? solo_told_apart : solo_told_apart_unpaired;
    for (size_t bot = 0, above = SIZE_MAX; bot < round->bots; bot++) {
        if (!is_complete(round, bot))
            continue;
        if (above != SIZE_MAX
            && !told_apart(scores_of(round, above), scores_of(round, bot), round->seeds))
            json_set_number(round->totals[above].analysis, "close_to",
                            (double)round->totals[bot].version_id);
        above = bot;
    }
}

static void correct_provisional_means(const struct solo_round *round)
{
    size_t ranked = 0;
    for (size_t bot = 0; bot < round->bots; bot++)
        ranked += is_complete(round, bot);
    if (ranked == 0 || ranked == round->bots || !round->is_paired)
        return;
    double *seed_means = alloc_zeroed(round->seeds, sizeof *seed_means);
    for (size_t bot = 0; bot < round->bots; bot++)
        for (size_t seed = 0, seeds = is_complete(round, bot) ? round->seeds : 0; seed < seeds;
             seed++)
            seed_means[seed] += scores_of(round, bot)[seed];
    for (size_t seed = 0; seed < round->seeds; seed++)
        seed_means[seed] /= (double)ranked;
    for (size_t bot = 0; bot < round->bots; bot++) {
        if (is_complete(round, bot))
            continue;
        struct estimate mean =
            solo_provisional(scores_of(round, bot), seed_means, round->seeds).mean;
        cJSON *out = cJSON_AddObjectToObject(round->totals[bot].analysis, "corrected");
        json_set_number(out, "value", mean.value);
        json_set_number(out, "low", mean.low);
        json_set_number(out, "high", mean.high);
    }
    free(seed_means);
}

static void add_direct_results(const struct solo_round *round, size_t bot)
{
    cJSON *against = cJSON_AddObjectToObject(round->totals[bot].analysis, "against");
    for (size_t other = 0; other < round->bots; other++) {
        const double *own = scores_of(round, bot), *rival = scores_of(round, other);
        int counts[3] = {0};
        for (size_t seed = 0; other != bot && seed < round->seeds; seed++) {
            counts[round->lower_is_better ? 2 : 0] += own[seed] > rival[seed];
            counts[1] += own[seed] == rival[seed];
            counts[round->lower_is_better ? 0 : 2] += own[seed] < rival[seed];
        }
        if (counts[0] + counts[1] + counts[2] > 0)
            json_set(against, format_short("%" PRId64, round->totals[other].version_id).text,
                     cJSON_CreateIntArray(counts, COUNT(counts)));
    }
}

/* Analyses the first round among `totals`, and returns how many bots it has. */
static size_t analyse_solo_round(struct db *db, const struct tournament *tournament,
                                 const struct round_total *totals, size_t count)
{
    struct solo_round round = {.totals = totals,
                               .lower_is_better = tournament_lower_is_better(tournament),
                               .is_paired = !tournament_ignores_seed(tournament)};
    int64_t most_games = 0;
    for (; round.bots < count && totals[round.bots].round == totals->round; round.bots++)
        if (totals[round.bots].scores.count > most_games)
            most_games = totals[round.bots].scores.count;
    /* A comparison's seeds are only a budget. */
    round.needed = tournament_is_comparison(tournament) ? most_games : tournament->seeds;
    int64_t begun = games_begun_seeds(db, tournament->id, totals->round);
    round.seeds = (size_t)MIN(begun, round.needed);
    if (db_has_chosen_games(db)) { /* each bot may have its own few of the seeds */
        round.needed = 1;
        round.seeds = (size_t)begun;
    }
    read_scores(db, tournament->id, &round);
    find_close_neighbours(&round);
    correct_provisional_means(&round);
    bool has_cross_table = round.is_paired && round.bots <= LARGEST_CROSS_TABLE;
    for (size_t bot = 0; has_cross_table && bot < round.bots; bot++)
        add_direct_results(&round, bot);
    free(round.scores);
    return round.bots;
}

/* A ladder has too many scores to read at every fit, so a version's are read again only once its
 * games have grown by `growth`, a share. */
static struct round_totals analyse_ladder(struct db *db, const struct tournament *ladder,
                                          bool refit, double growth)
{
    struct round_totals totals = round_totals_read(db, ladder->id, !db_has_chosen_games(db), NULL);
    if (ladder->seats > 1 && (refit || !duel_ratings_present(&totals)))
        duel_ratings_add(db, ladder, &totals);
    for (size_t i = 0; i < totals.count; i++) {
        const struct round_total *total = &totals.items[i];
        double games = (double)total->scores.count, read = json_number(total->analysis, "games");
        if (fabs(games - read) <= growth * read)
            continue;
        add_quantiles(db, ladder->id, total);
        json_set_number(total->analysis, "games", games);
    }
    return totals;
}

/* Whoever claims a ladder keeps its analysis recent. */
static struct round_totals read_ladder(struct db *db, const struct tournament *ladder, bool may_lag,
                                       const cJSON *besides)
{
    bool is_filtered = db_has_chosen_games(db);
    bool is_analysed = !is_filtered && totals_analysed_or_growing(db, ladder->id, INT64_MAX, 0);
    if (may_lag && !is_filtered && (is_analysed || db_is_claimed(db, ladder->id)))
        return round_totals_read(db, ladder->id, true, besides);
    return analyse_ladder(db, ladder, !is_analysed, may_lag ? LADDER_GROWTH : 0);
}

struct round_totals analysis_read(struct db *db, const struct tournament *tournament, bool may_lag,
                                  const cJSON *besides)
{
    if (tournament_is_ladder(tournament))
        return read_ladder(db, tournament, may_lag, besides);
    bool use_stored = !db_has_chosen_games(db)
                      && totals_analysed_or_growing(db, tournament->id,
                                                    may_lag ? QUICK_GAMES : INT64_MAX, MOST_IDLE_S);
    struct round_totals totals = round_totals_read(db, tournament->id, use_stored, NULL);
    if (tournament->seats > 1 && !duel_ratings_present(&totals))
        duel_ratings_add(db, tournament, &totals);
    if (use_stored)
        return totals;
    for (size_t i = 0; i < totals.count; i++)
        add_quantiles(db, tournament->id, &totals.items[i]);
    for (size_t i = 0; i < totals.count && tournament->seats == 1;)
        i += analyse_solo_round(db, tournament, &totals.items[i], totals.count - i);
    return totals;
}

/* The work is done before the transaction, so that no other writer waits for it. */
bool analysis_store(struct db *db, const struct tournament *tournament, struct error *error)
{
    char *revision = summaries_revision(db, tournament->id);
    struct round_totals totals = tournament_is_ladder(tournament)
                                     ? analyse_ladder(db, tournament, true, LADDER_GROWTH)
                                     : analysis_read(db, tournament, false, NULL);
    struct strings texts = {0};
    for (size_t i = 0; i < totals.count; i++)
        strings_adopt(&texts, json_print(totals.items[i].analysis));
    bool ok = db_begin(db, error);
    if (ok) {
        for (size_t i = 0; i < totals.count; i++)
            summaries_save_analysis(db, tournament->id, totals.items[i].round,
                                    totals.items[i].version_id, texts.items[i]);
        summaries_mark_analysed(db, tournament, revision);
        ok = db_end(db, true, error);
    }
    strings_free(&texts);
    round_totals_free(&totals);
    free(revision);
    return ok;
}
