#include "runner/standings/duel_ratings.h"

#include "base/compare.h"
#include "base/stats/bradley_terry.h"
#include "base/stats/pentanomial.h"
#include "base/stats/placings.h"

#include <stdlib.h>

struct duellist {
    int64_t version_id, name_order;
    size_t index; /* in the fit */
    struct bot_rating rating;
    int64_t close_to;
};

struct duel_field {
    struct duellist *bots;
    size_t count;
    double *points, *lead_squares; /* as bradley_terry_fit takes them */
    double *meetings;              /* how many independent observations each two bots share */
};

/* The games of more than two seats while they are read. */
struct placings_reader {
    const struct duel_field *field;
    bool ignores_seed;
    int64_t game_id; /* of the last */
    struct placed_games games;
};

static int compare_ids(const void *one, const void *other)
{
    const struct duellist *first = one, *second = other;
    return COMPARE(first->version_id, second->version_id);
}

/* The order of a league's standings. */
static int compare_strongest_first(const void *one, const void *other)
{
    const struct duellist *first = one, *second = other;
    int order = COMPARE(first->rating.group, second->rating.group);
    order = order ? order : COMPARE(second->rating.elo.value, first->rating.elo.value);
    return order ? order : COMPARE(first->name_order, second->name_order);
}

static const struct duellist *find_duellist(const struct duel_field *field, int64_t version_id)
{
    return bsearch(&(struct duellist){.version_id = version_id}, field->bots, field->count,
                   sizeof *field->bots, compare_ids);
}

/* Each bot once, in the order of their ids. */
static struct duel_field list_duellists(const struct round_totals *totals)
{
    struct duel_field field = {.bots = alloc_zeroed(totals->count, sizeof *field.bots)};
    for (size_t i = 0; i < totals->count; i++)
        field.bots[i] = (struct duellist){.version_id = totals->items[i].version_id,
                                          .name_order = totals->items[i].name_order};
    qsort(field.bots, totals->count, sizeof *field.bots, compare_ids);
    for (size_t i = 0; i < totals->count; i++) {
        if (field.count > 0 && field.bots[field.count - 1].version_id == field.bots[i].version_id)
            continue;
        field.bots[i].index = field.count;
        field.bots[field.count++] = field.bots[i];
    }
    return field;
}

static void add_pairing(void *context, struct pairing pairing)
{
    const struct duel_field *field = context;
    const struct duellist *first = find_duellist(field, pairing.first_id);
    const struct duellist *second = find_duellist(field, pairing.second_id);
    if (!first || !second)
        return;
    size_t forth = first->index * field->count + second->index;
    size_t back = second->index * field->count + first->index;
    field->points[forth] += pairing.first_points;
    field->points[back] += pairing.second_points;
    field->lead_squares[forth] += pairing.lead_squares;
    field->lead_squares[back] += pairing.lead_squares;
    field->meetings[forth] = field->meetings[back] =
        (field->points[forth] + field->points[back]) / 2;
}

static struct bradley_terry fit_duels(struct db *db, const struct tournament *tournament,
                                      struct duel_field *field)
{
    totals_each_pairing(db, tournament->id, add_pairing, field);
    return bradley_terry_fit(field->points,
                             tournament_ignores_seed(tournament) ? NULL : field->lead_squares,
                             field->count);
}

/* A withdrawn bot's seat is left out, and the others keep their order. */
static void add_rank(void *context, struct seat_rank seat)
{
    struct placings_reader *reader = context;
    struct placed_games *games = &reader->games;
    if (seat.game_id != reader->game_id) {
        reader->game_id = seat.game_id;
        games->items = alloc_grow(games->items, games->count, sizeof *games->items);
        games->items[games->count++] =
            (struct placed_game){.batch = reader->ignores_seed ? seat.game_id : seat.seed_index};
    }
    struct placed_game *game = &games->items[games->count - 1];
    const struct duellist *bot = find_duellist(reader->field, seat.version_id);
    if (bot && game->seats < PLACINGS_MAX_SEATS)
        game->placings[game->seats++] = (struct placing){(uint16_t)bot->index, (uint16_t)seat.rank};
}

static struct bradley_terry fit_placings(struct db *db, const struct tournament *tournament,
                                         struct duel_field *field)
{
    struct placings_reader reader = {field, tournament_ignores_seed(tournament), .game_id = -1};
    totals_each_rank(db, tournament->id, add_rank, &reader);
    placings_tally(reader.games, field->count, field->points, field->meetings);
    struct bradley_terry fit = placings_fit(reader.games, field->points, field->count);
    free(reader.games.items);
    return fit;
}

/* A bot that never lost a point to another has an interval that the prior sets, however many games
 * it won. So such games are judged by themselves, as on the page that compares the two. */
static bool won_all_of_enough(const struct duel_field *field, size_t bot, size_t other)
{
    if (field->points[other * field->count + bot] > 0)
        return false;
    struct pentanomial counts = {0};
    counts.pairs[PAIR_POINTS] = llround(field->meetings[bot * field->count + other]);
    return pentanomial_estimate(&counts).elo.low > 0;
}

static void rate_field(struct duel_field *field, const struct bradley_terry *fit)
{
    for (size_t i = 0; i < field->count; i++)
        field->bots[i].rating = fit->bots[i];
    qsort(field->bots, field->count, sizeof *field->bots, compare_strongest_first);
    for (size_t i = 1; i < field->count; i++) {
        struct duellist *above = &field->bots[i - 1], *below = &field->bots[i];
        if (above->rating.group == below->rating.group
            && !bradley_terry_told_apart(fit, above->index, below->index)
            && !won_all_of_enough(field, above->index, below->index))
            above->close_to = below->version_id;
    }
    qsort(field->bots, field->count, sizeof *field->bots, compare_ids);
}

static cJSON *describe_rating(const struct duellist *bot)
{
    cJSON *out = cJSON_CreateObject();
    json_set_number(out, "value", bot->rating.elo.value);
    json_set_number(out, "low", bot->rating.elo.low);
    json_set_number(out, "high", bot->rating.elo.high);
    json_set_number(out, "group", bot->rating.group + 1);
    json_set_flag(out, "prior_bound", bot->rating.prior_bound);
    json_set_number(out, "close_to", (double)bot->close_to);
    return out;
}

bool duel_ratings_present(const struct round_totals *totals)
{
    for (size_t i = 0; i < totals->count; i++)
        if (!json_get(totals->items[i].analysis, "rating"))
            return false;
    return true;
}

void duel_ratings_add(struct db *db, const struct tournament *tournament,
                      const struct round_totals *totals)
{
    struct duel_field field = list_duellists(totals);
    field.points = alloc_zeroed(field.count * field.count, sizeof(double));
    field.lead_squares = alloc_zeroed(field.count * field.count, sizeof(double));
    field.meetings = alloc_zeroed(field.count * field.count, sizeof(double));
    struct bradley_terry fit =
        (tournament->seats == 2 ? fit_duels : fit_placings)(db, tournament, &field);
    rate_field(&field, &fit);
    bradley_terry_free(&fit);
    for (size_t i = 0; i < totals->count; i++)
        json_set(totals->items[i].analysis, "rating",
                 describe_rating(find_duellist(&field, totals->items[i].version_id)));
    free(field.points);
    free(field.lead_squares);
    free(field.meetings);
    free(field.bots);
}
