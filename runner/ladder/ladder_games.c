#include "runner/ladder/ladder_games.h"

#include "base/monotonic.h"
#include "base/text.h"
#include "runner/players/secrets.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

/* The supervisor looks at the queue ten times a second, so this much work keeps a worker busy. */
static const double QUEUED_SECONDS = 0.3;
/* A batch that was cut short is among the latest. */
enum { ROUND = 1, RESUMED_SEEDS = 4096 };

void ladder_games_free(struct ladder_games *games)
{
    free(games->planned);
    games->planned = NULL;
    games->planned_count = 0;
}

static struct lineup lineup_of(const struct game_record *record)
{
    struct lineup lineup = {{0}};
    for (int seat = 0; seat < record->seats; seat++)
        lineup.version_ids[seat] = record->players[seat].version_id;
    return lineup;
}

static struct game_record record_of(const struct ladder_games *games,
                                    const struct planned_game *game)
{
    const struct tournament *ladder = games->versions->ladder;
    struct game_record record = {.tournament_id = ladder->id,
                                 .source = "emulator",
                                 .round = ROUND,
                                 .seed_index = game->seed_index,
                                 .seats = ladder->seats};
    for (int seat = 0; seat < record.seats; seat++)
        record.players[seat].version_id = game->lineup.version_ids[seat];
    snprintf(record.seed, sizeof record.seed, "%.20s",
             seed_text(games->settings->game, game->seed).text);
    return record;
}

/* It empties the batch. */
static void add_batch(struct ladder_games *games, struct round_plan *batch, uint64_t seed,
                      int64_t seed_index)
{
    games->planned =
        alloc_resize(games->planned, games->planned_count + batch->count, sizeof *games->planned);
    for (size_t i = batch->count; i-- > 0;)
        games->planned[games->planned_count++] =
            (struct planned_game){batch->lineups[i], seed, seed_index};
    plan_clear(batch);
}

static void add_batch_of(void *context, const struct game_record *game)
{
    struct ladder_games *games = context;
    struct round_plan batch = {0};
    uint64_t seed;
    if (game->seats != games->versions->ladder->seats || !text_to_seed(game->seed, &seed))
        return;
    plan_add_rotations(&batch, lineup_of(game), game->seats);
    add_batch(games, &batch, seed, game->seed_index);
}

static bool plan_unfinished_batches(struct ladder_games *games, struct error *error)
{
    struct db *db = games->supervisor->db;
    const struct tournament *ladder = games->versions->ladder;
    ladder_games_free(games);
    bool ok =
        games_count_begun_seeds(db, ladder->id, ROUND, &games->next_seed_index, error)
        && games_each_short_seed(db, ladder->id, ROUND, games->next_seed_index - RESUMED_SEEDS,
                                 ladder->seats, add_batch_of, games, error);
    size_t kept = 0;
    for (size_t i = 0; ok && i < games->planned_count; i++) {
        struct game_record record = record_of(games, &games->planned[i]);
        bool is_stored;
        ok = games_have(db, &record, &is_stored, error);
        if (ok && !is_stored)
            games->planned[kept++] = games->planned[i];
    }
    games->planned_count = kept;
    return ok;
}

/* A transaction that failed has taken games back. */
static bool count_stored(struct ladder_games *games, struct error *error)
{
    const struct tournament *at_start = games->versions->ladder;
    struct tournament now;
    bool ok = tournament_load(games->supervisor->db, at_start->name, &now, error);
    if (ok)
        games->stored = MIN(games->stored, now.games - at_start->games);
    tournament_free(&now);
    return ok;
}

bool ladder_games_resume(struct ladder_games *games, struct error *error)
{
    if (games->is_in_step && games->in_play == 0)
        return true;
    games->in_play = 0;
    playing_versions_abandon_games(games->versions);
    games->is_in_step = count_stored(games, error) && plan_unfinished_batches(games, error);
    return games->is_in_step;
}

bool ladder_games_plan(struct ladder_games *games)
{
    struct playing_versions *versions = games->versions;
    if (games->limit > 0 && games->stored + games->in_play >= games->limit)
        return false;
    for (; games->planned_count > 0; games->planned_count--) {
        const struct lineup *next = &games->planned[games->planned_count - 1].lineup;
        if (playing_versions_are_ready(versions, next))
            return true;
        matchmaker_drop(versions->matchmaker, next);
    }
    struct round_plan batch = {0};
    if (!matchmaker_next(versions->matchmaker, games->limit > 0 || versions->wants_other_games,
                         &batch))
        return false;
    versions->wants_other_games = false;
    add_batch(games, &batch, secret_seed(), games->next_seed_index++);
    return true;
}

bool ladder_games_next(struct ladder_games *games, bool *found, struct match *match,
                       struct game_record *record, struct error *error)
{
    *found = ladder_games_plan(games);
    if (!*found)
        return true;
    struct playing_versions *versions = games->versions;
    const struct planned_game *game = &games->planned[--games->planned_count];
    *record = record_of(games, game);
    games->in_play++;
    playing_versions_begin_game(versions, &game->lineup);
    if (!supervisor_match(games->supervisor, games->settings, game->seed, record, match, error))
        return false;
    match->may_fail = !versions->stops_at_failure;
    /* playing_versions keeps the copies, also through a game that is abandoned. */
    for (int seat = 0; seat < record->seats; seat++)
        unpack_cache_release(versions->cache, record->players[seat].version_id);
    double seconds = matchmaker_expect_seconds(versions->matchmaker, &game->lineup);
    seconds = isnan(seconds) ? QUEUED_SECONDS : MIN(seconds, QUEUED_SECONDS);
    games->game_seconds = MAX(seconds, (games->game_seconds + seconds) / 2);
    return true;
}

size_t ladder_games_most_unfinished(const struct ladder_games *games)
{
    double jobs = games->supervisor->options->jobs;
    return (size_t)(jobs
                    + (games->game_seconds > 0 ? jobs * QUEUED_SECONDS / games->game_seconds : 0));
}

/* A seat takes its thinking time, and an equal part of the rest of the game's. */
static void tell_matchmaker(struct matchmaker *matchmaker, const struct game_record *record)
{
    struct seat_outcome outcomes[GAME_MAX_SEATS];
    double game_s = (double)record->played_ns / NS_PER_S, rest_s = game_s;
    for (int seat = 0; seat < record->seats; seat++) {
        const struct seat_record *player = &record->players[seat];
        double think_s = player->think_mean_us * (double)record->turns * NS_PER_US / NS_PER_S;
        outcomes[seat] = (struct seat_outcome){player->version_id, player->rank,
                                               (double)player->score, MIN(think_s, game_s)};
        rest_s -= outcomes[seat].seconds;
    }
    for (int seat = 0; seat < record->seats; seat++)
        outcomes[seat].seconds += MAX(rest_s, 0) / record->seats;
    matchmaker_take(matchmaker, outcomes);
}

bool ladder_games_take(struct ladder_games *games, struct game_record *record, struct error *error)
{
    struct lineup lineup = lineup_of(record);
    if (record->failure) {
        playing_versions_fail_game(games->versions, &lineup, record->failure);
    } else if (games_store(games->supervisor->db, record, error)) {
        games->stored++;
        playing_versions_end_game(games->versions, &lineup);
        tell_matchmaker(games->versions->matchmaker, record);
    } else {
        return false;
    }
    games->in_play--;
    return true;
}
