#include "runner/standings/duel_ratings.h"

#include "base/compare.h"
#include "base/stats/bradley_terry.h"
#include "base/stats/pentanomial.h"
#include "base/stats/placings.h"
#include "db/queries/ladder_versions.h"
#include "db/sqlite/game_set.h"
#include "db/tables/games.h"
#include "db/tables/ladders.h"

#include <stdlib.h>

enum {
    /* A ladder of more than two seats measures its spread on the latest games, with this many seats
     * between them, so that a fit costs no more after weeks. */
    LADDER_SEATS_READ = 64000,
    ENOUGH_MEETINGS = 10, /* for won_all_of_enough */
};

struct duellist {
    int64_t version_id, name_order;
    size_t index; /* in the fit */
    int64_t games;
    bool is_retired;
    struct bot_rating rating;
    int64_t close_to;
};

struct duel_field {
    struct duellist *bots;
    size_t count;
    struct rivalries rivalries;
    struct placed_games games; /* with more than two seats */
};

/* The games of more than two seats while they are read. */
struct placings_reader {
    struct duel_field *field;
    bool ignores_seed;
    int64_t game_id; /* of the last */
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
    int order = COMPARE(first->is_retired, second->is_retired);
    order = order ? order : COMPARE(first->rating.group, second->rating.group);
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
                                          .name_order = totals->items[i].name_order,
                                          .games = totals->items[i].scores.count};
    qsort(field.bots, totals->count, sizeof *field.bots, compare_ids);
    for (size_t i = 0; i < totals->count; i++) {
        if (field.count > 0 && field.bots[field.count - 1].version_id == field.bots[i].version_id)
            continue;
        field.bots[i].index = field.count;
        field.bots[field.count++] = field.bots[i];
    }
    return field;
}

/* The caller frees them. */
static enum bot_role *list_roles(struct db *db, int64_t ladder_id, struct duel_field *field)
{
    struct ladder_versions versions = ladder_versions_read(db, ladder_id, NULL);
    enum bot_role *roles = alloc_zeroed(field->count, sizeof *roles);
    for (struct duellist *bot = field->bots; bot < field->bots + field->count; bot++) {
        const struct ladder_version *version = ladder_versions_find(&versions, bot->version_id);
        bot->is_retired = !version || version->is_retired;
        roles[bot->index] = bot->is_retired                       ? ROLE_RETIRED
                            : bot->games < LADDER_PLACEMENT_GAMES ? ROLE_PROVISIONAL
                                                                  : ROLE_PLACED;
    }
    ladder_versions_free(&versions);
    return roles;
}

static void add_pairing(void *context, struct pairing pairing)
{
    struct duel_field *field = context;
    const struct duellist *first = find_duellist(field, pairing.first_id);
    const struct duellist *second = find_duellist(field, pairing.second_id);
    if (first && second && first != second)
        rivalries_add(&field->rivalries, first->index, second->index, pairing.first_points,
                      pairing.second_points, pairing.lead_squares);
}

/* A withdrawn bot's seat is left out, and the others keep their order. */
static void add_rank(void *context, struct seat_rank seat)
{
    struct placings_reader *reader = context;
    struct placed_games *games = &reader->field->games;
    if (seat.game_id != reader->game_id) {
        reader->game_id = seat.game_id;
        games->items = alloc_grow(games->items, games->count, sizeof *games->items);
        games->items[games->count++] =
            (struct placed_game){.batch = reader->ignores_seed ? seat.game_id : seat.seed_index};
    }
    struct placed_game *game = &games->items[games->count - 1];
    const struct duellist *bot = find_duellist(reader->field, seat.version_id);
    if (bot && game->seats < PLACINGS_MAX_SEATS)
        game->placings[game->seats++] = (struct placing){(uint32_t)bot->index, (uint16_t)seat.rank};
}

static void read_placings(struct db *db, const struct tournament *tournament,
                          struct duel_field *field)
{
    int64_t first_seed = 0;
    if (tournament_is_ladder(tournament) && !db_has_chosen_games(db))
        first_seed = games_begun_seeds(db, tournament->id, 1)
                     - LADDER_SEATS_READ / (tournament->seats * tournament->seats);
    struct placings_reader reader = {field, tournament_ignores_seed(tournament), .game_id = -1};
    totals_each_rank(db, tournament->id, first_seed, add_rank, &reader);
}

static struct bradley_terry fit_field(struct db *db, const struct tournament *tournament,
                                      struct duel_field *field)
{
    enum bot_role *roles =
        tournament_is_ladder(tournament) ? list_roles(db, tournament->id, field) : NULL;
    field->rivalries.bots = field->count;
    totals_each_pairing(db, tournament->id, add_pairing, field);
    if (tournament->seats > 2)
        read_placings(db, tournament, field);
    struct bradley_terry fit =
        tournament->seats > 2
            ? placings_fit(field->games, &field->rivalries, roles)
            : bradley_terry_fit(&field->rivalries, !tournament_ignores_seed(tournament), roles);
    free(roles);
    return fit;
}

/* A bot that never lost a point to another has an interval that the prior sets, however many games
 * it won. So such games are judged by themselves, as on the page that compares the two. */
static bool won_all_of_enough(const struct duel_field *field, size_t bot, size_t other)
{
    const struct rivalry *rivalry = rivalries_find(&field->rivalries, bot, other);
    if (!rivalry || (rivalry->first == bot ? rivalry->given : rivalry->taken) > 0)
        return false;
    struct pentanomial counts = {0};
    counts.pairs[PAIR_POINTS] =
        field->games.count > 0 ? placings_count_meetings(field->games, bot, other, ENOUGH_MEETINGS)
                               : llround((rivalry->taken + rivalry->given) / 2);
    return pentanomial_estimate(&counts).elo.low > 0;
}

static void rate_field(struct duel_field *field, const struct bradley_terry *fit)
{
    for (size_t i = 0; i < field->count; i++)
        field->bots[i].rating = fit->bots[i];
    qsort(field->bots, field->count, sizeof *field->bots, compare_strongest_first);
    for (size_t i = 1; i < field->count; i++) {
        struct duellist *above = &field->bots[i - 1], *below = &field->bots[i];
        if (!below->is_retired && above->rating.group == below->rating.group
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
    struct bradley_terry fit = fit_field(db, tournament, &field);
    rate_field(&field, &fit);
    bradley_terry_free(&fit);
    for (size_t i = 0; i < totals->count; i++)
        json_set(totals->items[i].analysis, "rating",
                 describe_rating(find_duellist(&field, totals->items[i].version_id)));
    rivalries_free(&field.rivalries);
    free(field.games.items);
    free(field.bots);
}
