/* In a built-in game without opponents, each version's scores are read from one index and paired up
 * here, which is many times quicker than reading whole games. Solo games pair by seed. Duels pair
 * by game, and a seed's two games are then added up. All else needs ranks and lineups: see
 * matchup.h. */
#include "runner/standings/head_to_head.h"

#include "base/compare.h"
#include "base/text.h"
#include "db/queries/scores.h"
#include "runner/games/settings.h"
#include "runner/standings/matchup.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

enum { EXTREME_SEEDS = 5, PLOTTED_SEEDS = 200 };

struct score_list {
    struct game_score *games;
    size_t count;
};

struct shared_seeds {
    struct matchup matchup;
    struct shares shares;      /* all zero unless they are the method */
    struct shared_seed *seeds; /* worst first */
    size_t count;
};

static int compare_seeds(const struct game_score *one, const struct game_score *other)
{
    int order = COMPARE(one->round, other->round);
    return order ? order : COMPARE(one->seed, other->seed);
}

static int compare_games(const void *one, const void *other)
{
    const struct game_score *first = one, *second = other;
    int order = compare_seeds(first, second);
    return order ? order : COMPARE(first->game_id, second->game_id);
}

static struct score_list read_side(struct db *db, int64_t version_id, int64_t tournament_id,
                                   const cJSON *source)
{
    bool aligned = json_flag(source, "aligned");
    struct score_cursor cursor =
        (aligned ? scores_by_seed_index : scores_by_seed_value)(db, tournament_id, version_id);
    struct score_list side = {0};
    for (struct game_score game; scores_next(&cursor, &game);) {
        side.games = alloc_grow(side.games, side.count, sizeof game);
        side.games[side.count++] = game;
    }
    if (side.count > 0 && (json_flag(source, "duel") || !aligned))
        qsort(side.games, side.count, sizeof *side.games, compare_games);
    return side;
}

static int compare_worst_first(const void *one, const void *other)
{
    const struct shared_seed *first = one, *second = other;
    int order = COMPARE(first->points, second->points);
    order = order ? order : COMPARE(first->lead, second->lead);
    return order ? order : COMPARE(first->game, second->game);
}

static struct shared_seed both_seats(struct shared_seed one, struct shared_seed other)
{
    bool swap = compare_worst_first(&one, &other) > 0;
    return (struct shared_seed){one.a_score + other.a_score,  one.b_score + other.b_score,
                                one.lead + other.lead,        one.points + other.points,
                                swap ? other.game : one.game, swap ? one.game : other.game};
}

static void add_shared_seed(struct shared_seeds *shared, struct shared_seed seed)
{
    shared->seeds = alloc_grow(shared->seeds, shared->count, sizeof seed);
    shared->seeds[shared->count++] = seed;
}

/* A duel's seed counts once it has been played from both seats. */
static void pair_up(struct shared_seeds *shared, struct score_list a, struct score_list b)
{
    bool duel = shared->matchup.method == METHOD_PAIRS;
    const struct game_score *waiting = NULL;
    struct shared_seed first_half = {0};
    for (size_t i = 0, j = 0; i < a.count && j < b.count;) {
        const struct game_score *own = &a.games[i], *rival = &b.games[j];
        int order = duel ? compare_games(own, rival) : compare_seeds(own, rival);
        i += order <= 0;
        j += order >= 0;
        if (order != 0)
            continue;
        struct shared_seed seed = {
            .a_score = (double)own->score,
            .b_score = (double)rival->score,
            .lead = (double)(own->score - rival->score),
            .points = duel ? 1 + COMPARE(own->score, rival->score) : 0,
            .game = own->game_id,
            .other_game = rival->game_id,
        };
        if (!duel)
            add_shared_seed(shared, seed);
        else if (waiting && compare_seeds(waiting, own) == 0)
            add_shared_seed(shared, both_seats(first_half, seed));
        waiting = own;
        first_half = seed;
    }
}

/* Only those on the shared seeds. */
static int64_t count_faults(struct db *db, int64_t tournament_id, int64_t version_id,
                            const struct shared_seeds *shared)
{
    size_t count;
    int64_t faults = 0, *ids = comparisons_games_with_faults(db, tournament_id, version_id, &count);
    for (size_t i = 0; ids && i < shared->count; i++) {
        const int64_t games[] = {shared->seeds[i].game, shared->seeds[i].other_game};
        for (size_t j = 0; j < COUNT(games); j++)
            faults += bsearch(&games[j], ids, count, sizeof *ids, compare_int64) != NULL;
    }
    free(ids);
    return faults;
}

static void read_scores(struct db *db, const cJSON *source, struct shared_seeds *shared)
{
    struct matchup *matchup = &shared->matchup;
    const int64_t *versions = matchup->version_ids;
    int64_t a_id = json_integer(source, "a_id"), b_id = json_integer(source, "b_id");
    struct score_list a = read_side(db, versions[0], a_id, source);
    struct score_list b = read_side(db, versions[1], b_id, source);
    pair_up(shared, a, b);
    free(a.games);
    free(b.games);
    for (size_t i = 0; i < shared->count; i++) {
        moments_add(&matchup->totals[0].scores, shared->seeds[i].a_score / matchup->seats);
        moments_add(&matchup->totals[1].scores, shared->seeds[i].b_score / matchup->seats);
    }
    matchup->totals[0].faults = count_faults(db, a_id, versions[0], shared);
    matchup->totals[1].faults = count_faults(db, b_id, versions[1], shared);
}

static void read_games(struct db *db, const cJSON *source, struct shared_seeds *shared)
{
    struct matchup *matchup = &shared->matchup;
    bool by_value = !json_flag(source, "aligned");
    struct seed_cursor a =
        seated_games_of(db, json_integer(source, "a_id"), matchup->version_ids[0], by_value);
    struct seed_cursor b = {0}; /* head to head, a's games have both */
    if (matchup->seats == 1 || matchup->opponent_count > 0)
        b = seated_games_of(db, json_integer(source, "b_id"), matchup->version_ids[1], by_value);
    struct seated_games games = {0};
    while (a.row) {
        int order = b.row ? seed_key_compare(&a.next, &b.next) : -1;
        games.count = 0;
        if (order <= 0)
            seated_games_read(&a, &games);
        if (order >= 0)
            seated_games_read(&b, &games);
        struct shared_seed seed;
        if (!matchup_read(matchup, &games, &seed))
            continue;
        add_shared_seed(shared, seed);
        if (matchup->method == METHOD_SHARES)
            shares_add(&shared->shares, matchup->meetings);
    }
    seated_games_close(&b);
    free(games.items);
}

static void add_totals(cJSON *out, const struct shared_seeds *shared)
{
    const struct matchup *matchup = &shared->matchup;
    struct moments leads = {0};
    struct pentanomial pairs = {0};
    double lost_tied_won[3] = {0};
    for (size_t i = 0; i < shared->count; i++) {
        const struct shared_seed *seed = &shared->seeds[i];
        moments_add(&leads, seed->lead);
        pairs.pairs[seed->points]++;
        double lead =
            matchup->method == METHOD_PAIRS ? seed->points - PAIR_POINTS / 2.0 : seed->lead;
        lost_tied_won[1 + COMPARE(lead, 0)]++;
    }
    struct estimate difference = matchup->method == METHOD_SCORES ? moments_estimate(leads)
                                 : matchup->method == METHOD_PAIRS
                                     ? pentanomial_estimate(&pairs).elo
                                     : shares_estimate(&shared->shares).elo;
    json_set_number(out, "seeds", (double)shared->count);
    json_set_number(out, "difference", difference.value);
    json_set_number(out, "low", difference.low);
    json_set_number(out, "high", difference.high);
    json_set_text(out, "unit", matchup->seats > 1 ? "Elo" : "points");
    json_set_number(out, "won", lost_tied_won[2]);
    json_set_number(out, "tied", lost_tied_won[1]);
    json_set_number(out, "lost", lost_tied_won[0]);
    json_set_number(out, "a_mean", shared->count ? matchup->totals[0].scores.mean : NAN);
    json_set_number(out, "b_mean", shared->count ? matchup->totals[1].scores.mean : NAN);
    json_set_number(out, "a_faults", (double)matchup->totals[0].faults);
    json_set_number(out, "b_faults", (double)matchup->totals[1].faults);
    matchup_describe(matchup, out);
}

/* On someone else's server each game goes on from the last, and each bot has boards of its own. */
static void remove_interval(cJSON *out)
{
    json_set_number(out, "low", NAN);
    json_set_number(out, "high", NAN);
    json_set_flag(out, "paired", false);
}

static cJSON *describe_seed(struct db *db, const struct shared_seeds *shared, size_t at)
{
    const struct shared_seed *seed = &shared->seeds[at];
    cJSON *row = comparisons_seed(db, shared->matchup.version_ids[0], seed, "a_score", "b_score");
    if (row && shared->matchup.method == METHOD_PAIRS)
        json_set_number(row, "points", seed->points / 2.0);
    return row;
}

static void add_seeds(struct db *db, cJSON *out, const struct shared_seeds *shared, size_t shown)
{
    size_t count = matchup_has_telling_seeds(&shared->matchup) ? shared->count : 0;
    size_t plotted = MIN(count, (size_t)PLOTTED_SEEDS);
    cJSON *worst = cJSON_AddArrayToObject(out, "worst"),
          *best = cJSON_AddArrayToObject(out, "best");
    for (size_t i = 0; i < count && i < EXTREME_SEEDS; i++) {
        cJSON_AddItemToArray(worst, describe_seed(db, shared, i));
        cJSON_AddItemToArray(best, describe_seed(db, shared, count - 1 - i));
    }
    cJSON *spread = cJSON_AddArrayToObject(out, "by_seed");
    for (size_t i = 0; i < plotted; i++)
        cJSON_AddItemToArray(spread,
                             describe_seed(db, shared, i ? i * (count - 1) / (plotted - 1) : 0));
    json_set(out, "shown", shown < count ? describe_seed(db, shared, shown) : NULL);
}

/* Drops the opponents that the two did not both play on any seed. */
static void describe_opponents(cJSON *opponents, const struct shares *shares)
{
    size_t at = 0;
    for (cJSON *row = opponents->child, *next; row; row = next, at++) {
        next = row->next;
        if (shares->rows[at].weight > 0)
            matchup_describe_row(shares, at, "a_share", "b_share", row);
        else
            cJSON_Delete(cJSON_DetachItemViaPointer(opponents, row));
    }
}

/* Sets `*at` to the chosen seed's index, or to that of the worst if none is chosen. */
static bool find_choice(struct db *db, const cJSON *source, const struct shared_seeds *shared,
                        struct seed_choice choice, size_t *at, struct error *error)
{
    *at = 0;
    if (choice.game_id != 0) {
        while (*at < shared->count && shared->seeds[*at].game != choice.game_id
               && shared->seeds[*at].other_game != choice.game_id)
            (*at)++;
        return *at < shared->count
               || fail_not_found(error, "game %" PRId64 " is not among those that they share",
                                 choice.game_id);
    }
    if (!choice.seed)
        return true;
    *at = comparisons_find_seed(db, json_integer(source, "a_id"), choice.seed, shared->seeds,
                                shared->count);
    return *at < shared->count
           || fail_not_found(error, "they share no game on seed %s", choice.seed);
}

static struct shared_seeds read_shared(struct db *db, int64_t a_version_id, int64_t b_version_id,
                                       const cJSON *source, const struct settings *settings,
                                       const cJSON *opponents)
{
    size_t count = 0;
    int64_t *ids = alloc_zeroed((size_t)cJSON_GetArraySize(opponents) + 1, sizeof *ids);
    for (const cJSON *row = opponents->child; row; row = row->next)
        ids[count++] = json_integer(row, "version_id");
    struct shared_seeds shared = {.matchup =
                                      matchup_create(settings->game, settings_seats(settings),
                                                     a_version_id, b_version_id, ids, count)};
    free(ids);
    if (shared.matchup.method == METHOD_SHARES)
        shared.shares = shares_create(count);
    (settings->game->referee || count > 0 ? read_games : read_scores)(db, source, &shared);
    if (shared.count > 0)
        qsort(shared.seeds, shared.count, sizeof *shared.seeds, compare_worst_first);
    return shared;
}

cJSON *head_to_head(struct db *db, int64_t a_version_id, int64_t b_version_id, const cJSON *source,
                    struct seed_choice choice, struct error *error)
{
    struct settings settings;
    if (!settings_from_json(&settings, json_text(source, "game"), json_get(source, "options"),
                            error))
        return NULL;
    cJSON *opponents = json_flag(source, "pool")
                           ? comparisons_common_opponents(db, a_version_id, b_version_id, source)
                           : cJSON_CreateArray();
    struct shared_seeds shared =
        read_shared(db, a_version_id, b_version_id, source, &settings, opponents);
    size_t shown;
    bool ok = find_choice(db, source, &shared, choice, &shown, error);
    cJSON *out = cJSON_CreateObject();
    add_totals(out, &shared);
    if (text_equal(json_text(source, "kind"), "remote"))
        remove_interval(out);
    add_seeds(db, out, &shared, shown);
    describe_opponents(opponents, &shared.shares);
    json_set(out, "opponents", opponents);
    matchup_free(&shared.matchup);
    shares_free(&shared.shares);
    free(shared.seeds);
    return json_keep_if(ok, out);
}
