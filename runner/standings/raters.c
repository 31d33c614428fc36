#include "runner/standings/raters.h"

#include "base/stats/solo_leaderboard.h"
#include "db/sqlite/game_set.h"
#include "db/tables/ladders.h"
#include "runner/standings/analysis.h"
#include "runner/standings/event_scoring.h"

#include "base/compare.h"
#include <limits.h>
#include <stdlib.h>

static int compare_id(const void *id, const void *bot)
{
    return COMPARE(*(const int64_t *)id, ((const struct standing *)bot)->version_id);
}

struct standing *rater_find_bot(const struct standings *standings, int64_t version_id)
{
    return bsearch(&version_id, standings->bots, standings->count, sizeof *standings->bots,
                   compare_id);
}

static void set_provisional(struct standing *bot)
{
    bot->provisional = !bot->ranked && bot->scores.count > 0;
    json_set_flag(bot->row, "provisional", bot->provisional);
}

/* A solo game is rated by the mean score. */
static void rate_solo(struct rating_run *run)
{
    const struct standings *all = run->standings;
    /* A comparison stops when it knows enough, and a filter drops games, so neither has a list of
     * seeds to complete. */
    int64_t needed = tournament_is_comparison(all->tournament) || db_has_chosen_games(run->db)
                         ? 1
                         : all->tournament->seeds;
    for (struct standing *bot = all->bots; bot < all->bots + all->count; bot++) {
        const cJSON *corrected = json_get(bot->analysis, "corrected");
        bot->ranked = bot->scores.count >= needed;
        bot->rating = moments_estimate(bot->scores);
        if (!bot->ranked && corrected)
            bot->rating = analysis_estimate(corrected);
        set_provisional(bot);
    }
}

static bool are_close_solo(const struct standing *above, const struct standing *below)
{
    return above->round == below->round
           && json_integer(above->analysis, "close_to") == below->version_id;
}

/* Duels are rated in Elo, by duel_ratings.h. */
static void rate_duels(struct rating_run *run)
{
    const struct standings *all = run->standings;
    bool knockout = tournament_is_knockout(all->tournament);
    for (struct standing *bot = all->bots; bot < all->bots + all->count; bot++) {
        int group = (int)json_integer(bot->duel_rating, "group");
        bot->rating = analysis_estimate(bot->duel_rating);
        bot->prior_bound = json_flag(bot->duel_rating, "prior_bound");
        bot->ranked = group > 0 || knockout;
        bot->group = knockout ? 0 : group > 0 ? group - 1 : UNPLAYED_GROUP;
        json_set_number(bot->row, "group", group > 0 ? (double)group : NAN);
        json_set_flag(bot->row, "prior_bound", bot->prior_bound);
    }
}

static bool are_close_duels(const struct standing *above, const struct standing *below)
{
    return json_integer(above->duel_rating, "close_to") == below->version_id;
}

/* A ladder ranks every version that plays and has a rating. */
static void rate_ladder(struct rating_run *run)
{
    struct standings *all = run->standings;
    if (all->kind == STANDINGS_DUEL)
        rate_duels(run);
    for (struct standing *bot = all->bots; bot < all->bots + all->count; bot++) {
        if (all->kind == STANDINGS_SOLO)
            bot->rating = moments_estimate(bot->scores);
        bool is_rated = !isnan(bot->rating.value);
        bot->retired = json_flag(bot->row, "retired");
        all->retired_count += bot->retired;
        bot->ranked = is_rated && !bot->retired;
        bot->provisional = !is_rated || bot->scores.count < LADDER_PLACEMENT_GAMES;
        json_set_flag(bot->row, "provisional", bot->provisional);
    }
}

static bool are_close_unpaired(const struct standing *above, const struct standing *below)
{
    return !solo_means_told_apart(above->scores, below->scores);
}

/* Deletes the row, which may be NULL. */
static void add_counts(struct standing *bot, cJSON *row)
{
    json_add_numbers(json_get(bot->row, "penalties"), json_get(row, "penalties"));
    json_add_numbers(json_get(bot->row, "measures"), json_get(row, "measures"));
    cJSON_Delete(row);
}

/* The summaries also cover warm-ups and voided rounds, so the counts are taken afresh. */
static void add_rounds(struct db *db, const struct event_scoring *scoring, size_t player,
                       struct standing *bot)
{
    bot->scores = (struct moments){0};
    json_set(bot->row, "penalties", cJSON_CreateObject());
    json_set(bot->row, "measures", cJSON_CreateObject());
    cJSON *rounds = cJSON_AddArrayToObject(bot->row, "rounds");
    const struct event_record *record = scoring->record;
    for (const struct event_round *round = record->rounds;
         round < record->rounds + record->round_count; round++) {
        struct event_result result = event_round_result(round, player);
        bool counts = result.played && event_scoring_includes(scoring, round, player);
        if (counts) {
            add_counts(bot, totals_of_game(db, result.game_id));
            moments_add(&bot->scores, (double)result.score);
        }
        if (!event_scoring_shows(scoring, round))
            continue;
        cJSON *row = json_add_object(rounds);
        json_set_number(row, "round", round->number);
        json_set_number(row, "score", result.played ? (double)result.score : NAN);
        json_set_number(row, "game_id", result.played ? (double)result.game_id : NAN);
        json_set_flag(row, "counts", counts);
    }
}

/* The final's tournament may since have been extended or deleted, leaving only the tie-break. */
static void add_final(const struct rating_run *run, const struct event_scoring *scoring,
                      const struct event_place *place, struct standing *bot)
{
    const struct event_finalist *finalist = event_scoring_finalist(scoring, place->player);
    add_counts(bot, totals_of_finalist(run->db, scoring->final->name, finalist->version_id,
                                       finalist->games));
    json_set_number(json_get(bot->row, "penalties"), event_tie_break(run->standings->tournament),
                    (double)finalist->tie_break);
    bot->scores = (struct moments){.count = finalist->games, .mean = place->final_mean};
}

/* An event is ranked as event_scoring.h says. */
static void rate_event(struct rating_run *run)
{
    struct event_record record;
    struct error reported_later;
    event_load(run->db, run->standings->tournament->id, event_tie_break(run->standings->tournament),
               &record, &reported_later);
    struct event_scoring scoring = event_scoring_of(&record, EVENT_SETTLED);
    size_t count;
    struct event_place *places = event_scoring_places(&scoring, &count);
    for (const struct event_place *place = places; place < places + count; place++) {
        const struct player_record *player = &record.players.items[place->player];
        struct standing *bot = rater_find_bot(run->standings, player->version_id);
        if (!bot)
            continue;
        bot->ranked = place->rank > 0;
        bot->tier = bot->ranked ? -place->rank : INT_MIN; /* the rank settles cuts and ties */
        bot->rating = (struct estimate){place->played ? (double)place->score : NAN, NAN, NAN};
        bot->stage = place->by_final ? -1 : player->cut;
        if (!player->house)
            json_set_text(bot->row, "kind", "person");
        json_set_flag(bot->row, "house", player->house);
        json_set_flag(bot->row, "cut", player->cut > 0);
        event_place_set_source(place, bot->row);
        add_rounds(run->db, &scoring, place->player, bot);
        if (place->by_final)
            add_final(run, &scoring, place, bot);
        json_set_number(bot->row, "games", (double)bot->scores.count);
    }
    free(places);
    event_record_free(&record);
}

/* Bots on somebody else's server get different boards, so there is no mean to estimate.
 * They are ranked by the points gained in their first N ticks, the most that all of them have
 * played. A bot with under half of the longest play has no rank and does not lower N: one that
 * dropped out early would otherwise void the others' play. */
static void rate_remote(struct rating_run *run)
{
    struct standings *all = run->standings;
    struct standing *end = all->bots + all->count;
    int64_t id = all->tournament->id, most_ticks = 0;
    for (struct standing *bot = all->bots; bot < end; bot++) {
        bot->remote = totals_of_remote(run->db, id, bot->version_id);
        if (bot->remote.has_score && bot->remote.ticks > most_ticks)
            most_ticks = bot->remote.ticks;
    }
    all->rated_ticks = most_ticks;
    for (struct standing *bot = all->bots; bot < end; bot++) {
        bot->ranked = bot->remote.has_score && 2 * bot->remote.ticks >= most_ticks;
        if (bot->ranked && bot->remote.ticks < all->rated_ticks)
            all->rated_ticks = bot->remote.ticks;
    }
    for (struct standing *bot = all->bots; bot < end; bot++) {
        bot->rating = NO_ESTIMATE;
        if (bot->ranked)
            bot->rating.value =
                (double)totals_points_within(run->db, id, bot->version_id, all->rated_ticks);
        json_set_number(bot->row, "ticks", (double)bot->remote.ticks);
        json_set_number(bot->row, "points", bot->remote.points);
        json_set_number(bot->row, "start_level", bot->remote.start_level);
        json_set_flag(bot->row, "score_worked_out", bot->remote.score_worked_out);
        json_set_number(bot->row, "rated_ticks", (double)all->rated_ticks);
        bot->provisional = bot->remote.has_score && !bot->ranked;
        json_set_flag(bot->row, "provisional", bot->provisional);
    }
}

static const struct rater raters[] = {
    [STANDINGS_SOLO] = {.uses_analysis = true, rate_solo, are_close_solo},
    [STANDINGS_DUEL] = {.uses_analysis = true, rate_duels, are_close_duels},
    [STANDINGS_EVENT] = {.rate = rate_event},
    [STANDINGS_REMOTE] = {.rate = rate_remote},
};

static const struct rater ladder_raters[] = {
    [STANDINGS_SOLO] = {.uses_analysis = true, rate_ladder, are_close_unpaired},
    [STANDINGS_DUEL] = {.uses_analysis = true, rate_ladder, are_close_duels},
};

const struct rater *rater_of(const struct standings *standings)
{
    return &(tournament_is_ladder(standings->tournament) ? ladder_raters : raters)[standings->kind];
}

enum standings_kind rater_kind_of(const struct tournament *tournament)
{
    if (tournament_is_live(tournament))
        return tournament_is_event(tournament) ? STANDINGS_EVENT : STANDINGS_REMOTE;
    return tournament->seats == 1 ? STANDINGS_SOLO : STANDINGS_DUEL;
}
