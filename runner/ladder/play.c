#include "runner/ladder/play.h"

#include "base/interrupt.h"
#include "base/monotonic.h"
#include "db/tables/ladders.h"
#include "runner/players/secrets.h"
#include "runner/standings/analysis.h"
#include "runner/tournament/match_source.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define REST_NS (100 * NS_PER_MS)

struct ladder_play {
    const char *db_path;
    const struct tournament *ladder;
    struct play_options options;
    pthread_t thread;
    _Atomic bool is_cancelled, has_ended;
    struct error failure; /* no text if there is none */

    /* Only the thread uses these. */
    struct supervisor supervisor;
    struct settings settings;
    struct ladder_entries entries;
    int64_t seed_index, given, round_games;
    uint64_t seed;
};

static bool open_source(void *context, int64_t *most_matches, struct error *error)
{
    (void)error;
    *most_matches = ((struct ladder_play *)context)->round_games;
    return true;
}

/* Each entry in turn meets those that follow it, from every seat. */
static bool next_match(void *context, bool *found, struct match *match, struct game_record *record,
                       struct error *error)
{
    struct ladder_play *play = context;
    int seats = play->ladder->seats, rotation = (int)(play->given % seats);
    *found = play->round_games > 0 && (!play->options.games || play->given < play->options.games);
    if (!*found)
        return true;
    if (rotation == 0) {
        play->seed = secret_seed();
        play->seed_index++;
    }
    *record = (struct game_record){.tournament_id = play->ladder->id,
                                   .source = "emulator",
                                   .round = 1,
                                   .seed_index = play->seed_index - 1,
                                   .seats = seats};
    for (int seat = 0; seat < seats; seat++) {
        size_t at = (size_t)(play->seed_index + (seat + rotation) % seats) % play->entries.count;
        record->players[seat].version_id = play->entries.items[at].version_id;
    }
    snprintf(record->seed, sizeof record->seed, "%.20s",
             seed_text(play->settings.game, play->seed).text);
    play->given++;
    play->round_games--;
    return supervisor_match(&play->supervisor, &play->settings, play->seed, record, match, error);
}

static bool take_match(void *context, struct game_record *record, struct error *error)
{
    return games_store(((struct ladder_play *)context)->supervisor.db, record, error);
}

static void ignore_progress(void *context, const struct progress *progress)
{
    (void)context, (void)progress;
}

static bool play_or_rest(struct ladder_play *play, struct error *error)
{
    struct db *db = play->supervisor.db;
    struct ladder_setup setup;
    free(play->entries.items);
    if (!ladder_load_entries(db, play->ladder->id, &play->entries, error)
        || !ladder_load_setup(db, play->ladder->id, &setup, error))
        return false;
    int64_t seats = play->ladder->seats, count = (int64_t)play->entries.count;
    if (setup.paused || count < (seats > 1 ? 2 : 1)
        || (!play->options.games && play->seed_index * seats >= LADDER_PLACEMENT_GAMES * count)) {
        struct timespec pause = timespec_from_ns(REST_NS);
        nanosleep(&pause, NULL); /* a signal may shorten it, which is harmless */
        return true;
    }
    play->round_games = count * seats;
    struct match_source source = {play, (int)seats, open_source, next_match, .take = take_match};
    return supervisor_play(&play->supervisor, &source, error)
           && analysis_store(db, play->ladder, error);
}

static bool play_on(struct ladder_play *play, struct db *db, struct error *error)
{
    const struct tournament *ladder = play->ladder;
    struct progress progress;
    play->supervisor = supervisor_for(db, &play->options.supervisor, &progress);
    bool ok = settings_from_json(&play->settings, ladder->game, ladder->options, error)
              && supervisor_open_referee(&play->supervisor, &play->settings, ladder->name, error)
              && games_count_begun_seeds(db, ladder->id, 1, &play->seed_index, error);
    while (ok && !play->is_cancelled && !interrupt_requested()
           && (!play->options.games || play->given < play->options.games))
        ok = play_or_rest(play, error);
    referee_free(&play->supervisor.referee);
    free(play->entries.items);
    return ok;
}

static void *work(void *context)
{
    struct ladder_play *play = context;
    struct supervisor_options *options = &play->options.supervisor;
    struct error error;
    struct db *db = db_open(play->db_path, DB_WRITE, &error);
    bool ok = db && (options->cache = unpack_cache_create(options->trusted, &error))
              && play_on(play, db, &error);
    if (!ok && error.kind != ERROR_INTERRUPTED)
        play->failure = error;
    unpack_cache_destroy(options->cache);
    db_close(db);
    play->has_ended = true;
    return NULL;
}

struct ladder_play *play_start(const char *db_path, const struct tournament *ladder,
                               const struct play_options *options, struct error *error)
{
    struct ladder_play *play = alloc_zeroed(1, sizeof *play);
    *play = (struct ladder_play){db_path, ladder, .options.games = options->games};
    play->options.supervisor = (struct supervisor_options){.jobs = options->supervisor.jobs,
                                                           .trusted = options->supervisor.trusted,
                                                           .shard = {.count = 1},
                                                           .is_hosted = true,
                                                           .on_progress = ignore_progress,
                                                           .cancelled = &play->is_cancelled};
    errno = pthread_create(&play->thread, NULL, work, play);
    if (errno == 0)
        return play;
    error_set_errno(error, "cannot start a thread");
    free(play);
    return NULL;
}

bool play_has_ended(const struct ladder_play *play)
{
    return play->has_ended;
}

bool play_stop(struct ladder_play *play, struct error *error)
{
    if (!play)
        return true;
    play->is_cancelled = true;
    pthread_join(play->thread, NULL);
    bool ok = !*play->failure.text;
    if (!ok)
        *error = play->failure;
    free(play);
    return ok;
}
