#include "runner/standings/standings.h"

#include "db/queries/ladder_versions.h"
#include "db/tables/brackets.h"
#include "runner/match/load.h"
#include "runner/standings/analysis.h"
#include "runner/standings/raters.h"

#include "base/compare.h"
#include <stdlib.h>
#include <string.h>

/* Takes out the people and the removed players' versions, and says whose the others are. */
static void describe_ladder_rows(struct db *db, int64_t ladder_id, const cJSON *besides,
                                 cJSON *rows)
{
    struct ladder_versions versions = ladder_versions_read(db, ladder_id, besides);
    for (cJSON *row = rows->child, *next; row; row = next) {
        next = row->next;
        const struct ladder_version *version =
            ladder_versions_find(&versions, json_integer(row, "version_id"));
        if (!version || version->is_removed) {
            cJSON_Delete(cJSON_DetachItemViaPointer(rows, row));
            continue;
        }
        json_set_text(row, "player", version->player);
        json_set_flag(row, "house", !version->player);
        json_set_flag(row, "retired", version->is_retired);
    }
    ladder_versions_free(&versions);
}

static bool read_bots(struct db *db, struct standings *standings, const cJSON *besides,
                      struct error *error)
{
    standings->rows = totals_rows(db, standings->tournament->id, besides);
    if (tournament_is_ladder(standings->tournament))
        describe_ladder_rows(db, standings->tournament->id, besides, standings->rows);
    standings->bots =
        alloc_zeroed((size_t)cJSON_GetArraySize(standings->rows), sizeof *standings->bots);
    for (cJSON *row = standings->rows->child; row; row = row->next)
        standings->bots[standings->count++] = (struct standing){row,
                                                                json_integer(row, "version_id"),
                                                                json_integer(row, "version"),
                                                                json_text(row, "bot"),
                                                                .round = 1,
                                                                .tier = 2};
    cJSON *place, *places = bracket_rows(db, standings->tournament->id, error);
    if (!places)
        return false;
    cJSON_ArrayForEach (place, places) {
        struct standing *bot = rater_find_bot(standings, json_integer(place, "version_id"));
        if (bot) {
            bot->round = (int)json_integer(place, "round");
            bot->tier = 2 * bot->round + json_flag(place, "advanced");
        }
    }
    cJSON_Delete(places);
    return true;
}

/* Counts cover all rounds; the rating and the scores are those of the bot's latest round. */
static void add_totals(struct standings *standings)
{
    for (size_t i = 0; i < standings->totals.count; i++) {
        const struct round_total *total = &standings->totals.items[i];
        struct standing *bot = rater_find_bot(standings, total->version_id);
        if (!bot)
            continue;
        json_add_numbers(json_get(bot->row, "penalties"), total->penalties);
        json_add_numbers(json_get(bot->row, "measures"), total->measures);
        bot->totals = alloc_grow(bot->totals, bot->total_count, sizeof(const struct round_total *));
        bot->totals[bot->total_count++] = total;
        bot->duel_rating = json_get(total->analysis, "rating");
        if (total->round == bot->round) {
            bot->scores = total->scores;
            bot->analysis = total->analysis;
        }
    }
}

/* 0 for two bots that only their ratings set apart. */
static int compare_tiers(const struct standing *first, const struct standing *second)
{
    int order = COMPARE(first->retired, second->retired);
    order = order ? order : COMPARE(first->group, second->group);
    order = order ? order : COMPARE(second->tier, first->tier);
    return order ? order : COMPARE(second->ranked, first->ranked);
}

static int compare_ratings(const struct standing *first, const struct standing *second)
{
    int order = COMPARE(!isnan(second->rating.value), !isnan(first->rating.value));
    return order ? order : COMPARE(second->merit, first->merit);
}

static int compare_bots(const void *one, const void *other)
{
    const struct standing *first = one, *second = other;
    int order = compare_tiers(first, second);
    order = order ? order : compare_ratings(first, second);
    order = order ? order : strcmp(first->name, second->name);
    return order ? order : COMPARE(first->version, second->version);
}

/* While a knockout of duels goes on, the bots that are still in have no rank. */
static void unrank_those_still_in(struct standings *all)
{
    if (all->tournament->finished || all->count < 2 || all->bots[1].rank > 1)
        return;
    for (size_t i = 0; i < all->count && all->bots[i].rank == 1; i++) {
        all->bots[i].ranked = false;
        all->bots[i].still_in = true;
    }
}

/* -1 if a lower rating is better. */
static int direction_of(const struct standings *standings)
{
    return standings->kind == STANDINGS_SOLO && tournament_lower_is_better(standings->tournament)
               ? -1
               : 1;
}

static void set_ranks(struct standings *all, const struct rater *rater)
{
    /* Those who went out in the same round of a duel's knockout never met, so they share a rank. */
    bool by_round = all->kind == STANDINGS_DUEL && tournament_is_knockout(all->tournament);
    for (size_t i = 0; i < all->count; i++)
        all->bots[i].merit = direction_of(all) * all->bots[i].rating.value;
    qsort(all->bots, all->count, sizeof *all->bots, compare_bots);
    all->bots[0].rank = 1;
    for (size_t i = 1, group_start = 0; i < all->count; i++) {
        struct standing *bot = &all->bots[i], *above = bot - 1;
        if (above->group != bot->group)
            group_start = i;
        bool tied =
            compare_tiers(above, bot) == 0 && (by_round || compare_ratings(above, bot) == 0);
        bot->rank = tied ? above->rank : (int)(i - group_start + 1);
        above->close_to_next = !by_round && above->ranked && bot->ranked && rater->are_close
                               && rater->are_close(above, bot);
    }
    if (by_round)
        unrank_those_still_in(all);
}

const struct standing *standings_find(const struct standings *standings, int64_t version_id)
{
    for (size_t i = 0; i < standings->count; i++)
        if (standings->bots[i].version_id == version_id)
            return &standings->bots[i];
    return NULL;
}

bool standings_are_paired(const struct tournament *tournament)
{
    return !tournament_ignores_seed(tournament)
           && !(tournament_is_ladder(tournament) && tournament->seats == 1);
}

static void finish_row(const struct tournament *tournament, const struct standing *bot)
{
    static const char *const duel_keys[] = {"wins", "draws", "losses"};
    json_set_number(bot->row, "rank", bot->ranked ? (double)bot->rank : NAN);
    json_set_flag(bot->row, "close_to_next", bot->close_to_next);
    json_set_number(bot->row, "rating", bot->rating.value);
    json_set_number(bot->row, "low", bot->rating.low);
    json_set_number(bot->row, "high", bot->rating.high);
    cJSON *scores = cJSON_AddObjectToObject(bot->row, "scores");
    json_set_number(scores, "mean", bot->scores.count > 0 ? bot->scores.mean : NAN);
    for (size_t i = 0; i < ANALYSIS_QUANTILES; i++)
        json_set_number(
            scores, analysis_quantiles[i],
            json_number_or_nan(json_get(bot->analysis, "scores"), analysis_quantiles[i]));
    if (tournament_is_knockout(tournament))
        json_set_number(bot->row, "round", bot->round);
    for (size_t i = 0; tournament->seats == 1 && i < COUNT(duel_keys); i++)
        cJSON_DeleteItemFromObjectCaseSensitive(bot->row, duel_keys[i]);
    if (tournament->seats <= 2)
        cJSON_DeleteItemFromObjectCaseSensitive(bot->row, "mean_place");
    json_set_flag(bot->row, "under_load",
                  load_marks_tournament(tournament->games_under_load, tournament->games));
    if (tournament_is_knockout(tournament) && tournament->seats > 1)
        json_set_flag(bot->row, "still_in", bot->still_in);
    if (!standings_are_paired(tournament))
        json_set_flag(bot->row, "paired", false);
}

static bool load(struct db *db, const struct tournament *tournament, bool may_lag,
                 const cJSON *besides, struct standings *standings, struct error *error)
{
    *standings = (struct standings){.tournament = tournament, .kind = rater_kind_of(tournament)};
    if (!db_begin(db, error))
        return false;
    const struct rater *rater = rater_of(standings);
    struct rating_run run = {.db = db, .standings = standings};
    bool ok = read_bots(db, standings, besides, error);
    standings->totals = rater->uses_analysis ? analysis_read(db, tournament, may_lag, besides)
                                             : round_totals_read(db, tournament->id, false, NULL);
    standings->leaves_out_duels = totals_leave_out_duels(db, tournament->id);
    add_totals(standings);
    rater->rate(&run);
    if (ok && standings->count > 0)
        set_ranks(standings, rater);
    for (size_t i = 0; i < standings->count; i++) {
        finish_row(tournament, &standings->bots[i]);
        cJSON_AddItemToArray(standings->rows,
                             cJSON_DetachItemViaPointer(standings->rows, standings->bots[i].row));
    }
    return db_end(db, ok, error);
}

bool standings_load(struct db *db, const struct tournament *tournament, bool may_lag,
                    struct standings *standings, struct error *error)
{
    return load(db, tournament, may_lag, NULL, standings, error);
}

bool standings_load_playing(struct db *db, const struct tournament *ladder,
                            struct standings *standings, struct error *error)
{
    return standings_load_playing_and(db, ladder, NULL, standings, error);
}

bool standings_load_playing_and(struct db *db, const struct tournament *ladder, const cJSON *others,
                                struct standings *standings, struct error *error)
{
    cJSON *ids = cJSON_CreateArray();
    const cJSON *other;
    cJSON_ArrayForEach (other, others)
        cJSON_AddItemToArray(ids, cJSON_CreateNumber(json_number(other, "version_id")));
    bool ok = load(db, ladder, true, ids, standings, error);
    cJSON_Delete(ids);
    return ok;
}

void standings_free(struct standings *standings)
{
    for (size_t i = 0; i < standings->count; i++)
        free(standings->bots[i].totals);
    free(standings->bots);
    cJSON_Delete(standings->rows);
    round_totals_free(&standings->totals);
}

/* Each round has its own seeds, so only means of one round are subtracted. */
static struct standing_lead lead_in_knockout(const struct standing *bot,
                                             const struct standing *other, int direction)
{
    for (size_t i = bot->total_count; i-- > 0;)
        for (size_t j = 0; j < other->total_count; j++)
            if (bot->totals[i]->round == other->totals[j]->round)
                return (struct standing_lead){
                    direction * (bot->totals[i]->scores.mean - other->totals[j]->scores.mean),
                    bot->totals[i]->round};
    return (struct standing_lead){NAN, 0};
}

struct standing_lead standings_lead(const struct standings *standings, const struct standing *bot,
                                    const struct standing *other)
{
    if (standings->kind == STANDINGS_SOLO && tournament_is_knockout(standings->tournament))
        return lead_in_knockout(bot, other, direction_of(standings));
    bool comparable =
        bot->stage == other->stage
        && json_integer(bot->duel_rating, "group") == json_integer(other->duel_rating, "group");
    return (struct standing_lead){comparable ? bot->merit - other->merit : NAN, 0};
}

cJSON *standings_take_rows(struct standings *standings)
{
    cJSON *rows = standings->rows;
    standings->rows = NULL;
    return rows;
}

cJSON *standings_rows(struct db *db, const struct tournament *tournament, bool may_lag,
                      struct error *error)
{
    struct standings standings;
    bool ok = standings_load(db, tournament, may_lag, &standings, error);
    cJSON *rows = ok ? standings_take_rows(&standings) : NULL;
    standings_free(&standings);
    return rows;
}
