#include "runner/tournament/many_seats.h"

#include "base/compare.h"
#include "db/tables/games.h"
#include "runner/tournament/seating.h"
#include <sensei/bot.h>

#include <stdlib.h>
#include <string.h>

struct lot {
    uint64_t number;
    size_t entrant;
};

/* A table that has a stored game. */
struct begun_table {
    struct lineup bots; /* sorted */
    struct lineup first_game;
    size_t order; /* of that game */
    bool is_drawn;
};

struct begun_tables {
    struct begun_table *items;
    size_t count;
};

static int compare_lots(const void *one, const void *other)
{
    return COMPARE(((const struct lot *)one)->number, ((const struct lot *)other)->number);
}

size_t *many_seats_shuffle(uint64_t seed, size_t count)
{
    struct lot *lots = alloc_zeroed(count, sizeof *lots);
    for (size_t i = 0; i < count; i++)
        lots[i] = (struct lot){sensei_roll(&seed), i};
    qsort(lots, count, sizeof *lots, compare_lots);
    size_t *order = alloc_zeroed(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = lots[i].entrant;
    free(lots);
    return order;
}

/* The bots that are neither withdrawn nor challengers. Any two keep their order when other bots
 * join or leave. */
static int64_t *shuffle_others(const struct league_seed *seed, size_t *count)
{
    const struct tournament *tournament = seed->tournament;
    size_t *order = many_seats_shuffle(seed->value, tournament->entrant_count);
    int64_t *ids = alloc_zeroed(tournament->entrant_count, sizeof *ids);
    *count = 0;
    for (const size_t *at = order; at < order + tournament->entrant_count; at++)
        if (!tournament->entrants[*at].withdrawn && !seed->is_challenger[*at])
            ids[(*count)++] = tournament->entrants[*at].version_id;
    free(order);
    return ids;
}

static void add_challengers(const struct league_seed *seed, const int64_t *others, size_t count,
                            struct tables *tables)
{
    const struct tournament *tournament = seed->tournament;
    struct tables opponents = seating_tables(others, count, tournament->seats - 1);
    for (size_t at = 0; at < opponents.count; at++) {
        for (size_t i = 0; i < tournament->entrant_count; i++) {
            if (!seed->is_challenger[i] || tournament->entrants[i].withdrawn)
                continue;
            struct lineup table = opponents.items[at];
            table.version_ids[tournament->seats - 1] = tournament->entrants[i].version_id;
            tables_add(tables, table);
        }
    }
    free(opponents.items);
}

static struct tables draw_tables(const struct league_seed *seed)
{
    const struct tournament *tournament = seed->tournament;
    size_t count, least = 2;
    for (size_t i = 0; i < tournament->entrant_count; i++)
        if (seed->is_challenger[i] && !tournament->entrants[i].withdrawn)
            least = (size_t)tournament->seats;
    int64_t *others = shuffle_others(seed, &count);
    struct tables tables = {0};
    if (seed->others_meet && count >= least)
        tables = seating_tables(others, count, tournament->seats);
    add_challengers(seed, others, count, &tables);
    free(others);
    return tables;
}

static struct begun_table begun_by(struct lineup game, size_t order)
{
    struct begun_table table = {.bots = game, .first_game = game, .order = order};
    qsort(table.bots.version_ids, GAME_MAX_SEATS, sizeof(int64_t), compare_int64);
    return table;
}

static int compare_bots(const void *one, const void *other)
{
    const struct begun_table *first = one, *second = other;
    return memcmp(&first->bots, &second->bots, sizeof first->bots);
}

static int compare_bots_then_order(const void *one, const void *other)
{
    const struct begun_table *first = one, *second = other;
    int order = compare_bots(first, second);
    return order ? order : COMPARE(first->order, second->order);
}

static void add_stored_game(void *context, const int64_t *version_ids, int seats)
{
    struct begun_tables *begun = context;
    struct lineup game = {{0}};
    memcpy(game.version_ids, version_ids, (size_t)seats * sizeof *version_ids);
    begun->items = alloc_grow(begun->items, begun->count, sizeof *begun->items);
    begun->items[begun->count] = begun_by(game, begun->count);
    begun->count++;
}

/* Leaves them sorted by their bots. */
static void keep_first_games(struct begun_tables *begun)
{
    if (begun->count == 0)
        return;
    qsort(begun->items, begun->count, sizeof *begun->items, compare_bots_then_order);
    size_t kept = 1;
    for (size_t i = 1; i < begun->count; i++)
        if (compare_bots(&begun->items[kept - 1], &begun->items[i]) != 0)
            begun->items[kept++] = begun->items[i];
    begun->count = kept;
}

/* Takes the begun tables out of the drawn ones, and marks them. */
static void remove_begun(struct tables *drawn, const struct begun_tables *begun)
{
    if (begun->count == 0)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < drawn->count; i++) {
        struct begun_table key = begun_by(drawn->items[i], 0);
        struct begun_table *found =
            bsearch(&key, begun->items, begun->count, sizeof key, compare_bots);
        if (found)
            found->is_drawn = true;
        else
            drawn->items[kept++] = drawn->items[i];
    }
    drawn->count = kept;
}

/* Completes the table unless a bot has left it. `has_played` has a flag for each entrant. */
static void plan_begun(const struct tournament *tournament, const struct begun_table *table,
                       bool *has_played, struct round_plan *plan)
{
    bool is_whole = true;
    for (int seat = 0; seat < tournament->seats; seat++) {
        const struct entrant *bot =
            tournament_entrant(tournament, table->first_game.version_ids[seat]);
        is_whole = is_whole && bot && !bot->withdrawn;
        if (bot && !table->is_drawn)
            has_played[bot - tournament->entrants] = true;
    }
    if (is_whole)
        plan_add_rotations(plan, table->first_game, tournament->seats);
}

static bool is_needed(const struct tournament *tournament, const struct lineup *table,
                      const bool *has_played)
{
    for (int seat = 0; seat < tournament->seats; seat++)
        if (!has_played[tournament_entrant(tournament, table->version_ids[seat])
                        - tournament->entrants])
            return true;
    return false;
}

bool many_seats_plan(struct db *db, const struct league_seed *seed, struct round_plan *plan,
                     struct error *error)
{
    const struct tournament *tournament = seed->tournament;
    struct begun_tables begun = {0};
    bool ok = games_each_lineup(db, tournament->id, plan->round, seed->index, add_stored_game,
                                &begun, error);
    keep_first_games(&begun);
    struct tables drawn = draw_tables(seed);
    remove_begun(&drawn, &begun);
    plan_clear(plan);
    bool *has_played = alloc_zeroed(tournament->entrant_count, sizeof *has_played);
    for (size_t i = 0; i < begun.count; i++)
        plan_begun(tournament, &begun.items[i], has_played, plan);
    for (size_t i = 0; i < drawn.count; i++)
        if (is_needed(tournament, &drawn.items[i], has_played))
            plan_add_rotations(plan, drawn.items[i], tournament->seats);
    free(has_played);
    free(drawn.items);
    free(begun.items);
    return ok;
}
