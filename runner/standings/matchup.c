#include "runner/standings/matchup.h"

#include "base/compare.h"

#include <stdlib.h>
#include <string.h>

enum side { SIDE_A, SIDE_B };

struct opponent_row {
    int64_t version_id; /* first, for compare_int64 */
    size_t row;
};

/* A game of just one of the two versions. */
struct lone_game {
    int64_t others[RECORD_MAX_SEATS]; /* its lineup, with 0 in that version's seats */
    enum side side;
    const struct seated_game *game;
};

/* How a game went for `a`, against b's result in the same game or in `other_id`. */
struct game_lead {
    double points, own_score;
    int64_t id, other_id;
};

struct reading {
    struct matchup *matchup;
    double points[2], scores[2];
    double score_lead;
    struct game_lead worst, best; /* with an id of 0 until a game counts */
};

enum method method_for(int seats, size_t opponents)
{
    if (seats == 1)
        return METHOD_SCORES;
    return seats == 2 && opponents == 0 ? METHOD_PAIRS : METHOD_SHARES;
}

struct matchup matchup_create(const struct game *game, int seats, int64_t a_version_id,
                              int64_t b_version_id, const int64_t *opponent_ids, size_t count)
{
    struct matchup matchup = {
        .version_ids = {a_version_id, b_version_id},
        .game = game,
        .seats = seats,
        .method = method_for(seats, count),
        .opponent_count = count,
        .opponents = alloc_zeroed(count + 1, sizeof *matchup.opponents),
        .meetings = alloc_zeroed(count + 1, sizeof *matchup.meetings),
    };
    for (size_t i = 0; i < count; i++)
        matchup.opponents[i] = (struct opponent_row){opponent_ids[i], i};
    qsort(matchup.opponents, count, sizeof *matchup.opponents, compare_int64);
    return matchup;
}

void matchup_free(struct matchup *matchup)
{
    free(matchup->opponents);
    free(matchup->meetings);
    *matchup = (struct matchup){0};
}

static bool is_head_to_head(const struct matchup *matchup)
{
    return matchup->seats > 1 && matchup->opponent_count == 0;
}

static bool has_side(const struct matchup *matchup, const struct seated_game *game, enum side side)
{
    for (int seat = 0; seat < matchup->seats; seat++)
        if (game->seats[seat].version_id == matchup->version_ids[side])
            return true;
    return false;
}

/* A score, turned so that more is better. */
static double worth(const struct matchup *matchup, double score)
{
    return matchup->game->lower_is_better ? 0 - score : score;
}

/* NULL if points from that version do not count for this side. */
static struct meeting *meeting_with(const struct matchup *matchup, enum side side, int64_t rival_id)
{
    if (is_head_to_head(matchup))
        return rival_id == matchup->version_ids[!side] ? matchup->meetings : NULL;
    const struct opponent_row *found = bsearch(
        &rival_id, matchup->opponents, matchup->opponent_count, sizeof *found, compare_int64);
    return found ? &matchup->meetings[found->row] : NULL;
}

/* Returns the points that the seat took. */
static double add_points(struct matchup *matchup, const struct seated_game *game,
                         const struct seat_result *own, enum side side)
{
    double sum = 0;
    for (const struct seat_result *rival = game->seats; rival < game->seats + matchup->seats;
         rival++) {
        struct meeting *meeting = meeting_with(matchup, side, rival->version_id);
        if (!meeting)
            continue;
        double points = (1 + COMPARE(rival->rank, own->rank)) / 2.0;
        meeting->at_stake += side == SIDE_A;
        *(side == SIDE_A ? &meeting->candidate : &meeting->baseline) += points;
        sum += points;
    }
    return sum;
}

static void add_side(struct reading *reading, const struct seated_game *game, enum side side)
{
    struct matchup *matchup = reading->matchup;
    for (const struct seat_result *own = game->seats; own < game->seats + matchup->seats; own++) {
        if (own->version_id != matchup->version_ids[side])
            continue;
        reading->points[side] += add_points(matchup, game, own, side);
        reading->scores[side] += (double)own->score;
        moments_add(&matchup->totals[side].scores, (double)own->score);
        matchup->totals[side].faults += own->has_fault;
    }
}

/* Where a referee's scores are costs, a bot that stops early seems to do well. So its fault counts
 * as at least twice the other's cost, and two faults are a tie. */
static double solo_lead(const struct matchup *matchup, const struct seat_result *a,
                        const struct seat_result *b)
{
    double ours = worth(matchup, (double)a->score), theirs = worth(matchup, (double)b->score);
    bool are_costs = matchup->game->lower_is_better || fmin(ours, theirs) < 0;
    if (!matchup->game->referee || !are_costs || !(a->has_fault || b->has_fault))
        return ours - theirs;
    if (a->has_fault && b->has_fault)
        return 0;
    return a->has_fault ? fmin(ours - theirs, -fmax(fabs(theirs), 1))
                        : fmax(ours - theirs, fmax(fabs(ours), 1));
}

static bool is_worse(struct game_lead one, struct game_lead other)
{
    return one.points != other.points ? one.points < other.points : one.own_score < other.own_score;
}

/* Head to head, the two games are one. */
static void add_games(struct reading *reading, const struct seated_game *ours,
                      const struct seated_game *theirs)
{
    const struct matchup *matchup = reading->matchup;
    struct reading before = *reading;
    add_side(reading, ours, SIDE_A);
    add_side(reading, theirs, SIDE_B);
    double own_score = worth(matchup, reading->scores[SIDE_A] - before.scores[SIDE_A]);
    double other_score = worth(matchup, reading->scores[SIDE_B] - before.scores[SIDE_B]);
    reading->score_lead += matchup->seats == 1 ? solo_lead(matchup, ours->seats, theirs->seats)
                                               : own_score - other_score;
    struct game_lead lead = {
        .points = (reading->points[SIDE_A] - before.points[SIDE_A])
                  - (reading->points[SIDE_B] - before.points[SIDE_B]),
        .own_score = own_score,
        .id = ours->id,
        .other_id = theirs->id,
    };
    if (reading->worst.id == 0 || is_worse(lead, reading->worst))
        reading->worst = lead;
    if (reading->best.id == 0 || !is_worse(lead, reading->best))
        reading->best = lead;
}

static bool has_both(const struct matchup *matchup, const struct seated_game *game)
{
    return has_side(matchup, game, SIDE_A) && has_side(matchup, game, SIDE_B);
}

/* True if in the games that have both, each seat was a's as often as b's. */
static bool are_seats_equal(const struct matchup *matchup, const struct seated_games *games)
{
    int surplus[RECORD_MAX_SEATS] = {0};
    for (const struct seated_game *game = games->items; game < games->items + games->count; game++)
        for (int seat = has_both(matchup, game) ? 0 : matchup->seats; seat < matchup->seats; seat++)
            surplus[seat] += (game->seats[seat].version_id == matchup->version_ids[SIDE_A])
                             - (game->seats[seat].version_id == matchup->version_ids[SIDE_B]);
    return memcmp(surplus, (int[RECORD_MAX_SEATS]){0}, sizeof surplus) == 0;
}

static void read_head_to_head(struct reading *reading, const struct seated_games *games)
{
    if (!are_seats_equal(reading->matchup, games))
        return;
    for (const struct seated_game *game = games->items; game < games->items + games->count; game++)
        if (has_both(reading->matchup, game))
            add_games(reading, game, game);
    reading->worst.other_id = reading->best.id;
}

static int compare_others(const struct lone_game *one, const struct lone_game *other)
{
    return memcmp(one->others, other->others, sizeof one->others);
}

static int compare_lone_games(const void *one, const void *other)
{
    const struct lone_game *first = one, *second = other;
    int order = compare_others(first, second);
    order = order ? order : COMPARE(first->side, second->side);
    return order ? order : COMPARE(first->game->id, second->game->id);
}

static struct lone_game lone_game(const struct matchup *matchup, const struct seated_game *game)
{
    struct lone_game lone = {.side = has_side(matchup, game, SIDE_A) ? SIDE_A : SIDE_B,
                             .game = game};
    for (int seat = 0; seat < matchup->seats; seat++)
        if (game->seats[seat].version_id != matchup->version_ids[lone.side])
            lone.others[seat] = game->seats[seat].version_id;
    return lone;
}

static void read_apart(struct reading *reading, const struct seated_games *games)
{
    const struct matchup *matchup = reading->matchup;
    struct lone_game *lone = alloc_zeroed(games->count, sizeof *lone);
    size_t count = 0;
    for (const struct seated_game *game = games->items; game < games->items + games->count; game++)
        if (has_side(matchup, game, SIDE_A) != has_side(matchup, game, SIDE_B))
            lone[count++] = lone_game(matchup, game);
    qsort(lone, count, sizeof *lone, compare_lone_games);
    for (size_t i = 1; i < count; i++)
        if (lone[i - 1].side != lone[i].side && compare_others(&lone[i - 1], &lone[i]) == 0)
            add_games(reading, lone[i - 1].game, lone[i].game);
    free(lone);
}

bool matchup_read(struct matchup *matchup, const struct seated_games *games,
                  struct shared_seed *seed)
{
    if (games->count == 0)
        return false;
    struct reading reading = {.matchup = matchup};
    memset(matchup->meetings, 0, (matchup->opponent_count + 1) * sizeof *matchup->meetings);
    (is_head_to_head(matchup) ? read_head_to_head : read_apart)(&reading, games);
    bool by_shares = matchup->method == METHOD_SHARES;
    const double *scores = by_shares ? reading.points : reading.scores;
    *seed = (struct shared_seed){
        .a_score = scores[SIDE_A],
        .b_score = scores[SIDE_B],
        .lead = by_shares ? scores[SIDE_A] - scores[SIDE_B] : reading.score_lead,
        .points = matchup->method == METHOD_PAIRS
                      ? (int)fmin(2 * reading.points[SIDE_A], PAIR_POINTS)
                      : 0,
        .game = reading.worst.id,
        .other_game = reading.worst.other_id,
    };
    return seed->game != 0;
}

void matchup_describe(const struct matchup *matchup, cJSON *out)
{
    static const char *const names[] = {
        [METHOD_SCORES] = "scores", [METHOD_PAIRS] = "pairs", [METHOD_SHARES] = "shares"};
    json_set_text(out, "method", names[matchup->method]);
    json_set_flag(out, "paired", !matchup->game->ignores_seed);
    json_set_flag(out, "lower_is_better", matchup->game->lower_is_better);
}

void matchup_describe_row(const struct shares *shares, size_t row, const char *a_key,
                          const char *b_key, cJSON *out)
{
    const struct share_row *sums = &shares->rows[row];
    struct estimate elo = shares_row_estimate(shares, row);
    json_set_number(out, a_key, sums->weight > 0 ? sums->candidate / sums->weight : NAN);
    json_set_number(out, b_key, sums->weight > 0 ? sums->baseline / sums->weight : NAN);
    json_set_number(out, "difference", elo.value);
    json_set_number(out, "low", elo.low);
    json_set_number(out, "high", elo.high);
}

bool matchup_has_telling_seeds(const struct matchup *matchup)
{
    return !matchup->game->ignores_seed || is_head_to_head(matchup);
}
