/* The thread takes one step after another. A step looks at the database, and then either rests for
 * a moment or has the supervisor play for as long as there are games. Meanwhile the supervisor's
 * upkeep goes on looking. */
#include "runner/ladder/play.h"

#include "base/interrupt.h"
#include "base/monotonic.h"
#include "base/text.h"
#include "db/sqlite/rescue.h"
#include "db/tables/ladder_finals.h"
#include "runner/ladder/disk_report.h"
#include "runner/ladder/final.h"
#include "runner/ladder/ladder_games.h"
#include "runner/ladder/trial_source.h"
#include "runner/players/secrets.h"
#include "runner/standings/analysis.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define LOOK_GAP_NS (100 * NS_PER_MS)
#define LEAST_FIT_GAP_NS NS_PER_S
#define LONGEST_DELAY_NS (30 * NS_PER_S)

/* Fits take a fiftieth of one core, or a tenth while somebody waits for them. */
enum { FIT_GAP_PER_COST = 50, PROMPT_FIT_GAP_PER_COST = 10 };

struct ladder_play {
    const char *db_path;
    const struct tournament *ladder;
    struct play_options options;
    struct pruner *pruner;
    struct db_writer *writer;
    pthread_t thread;
    _Atomic bool is_cancelled, has_ended;
    struct error failure; /* no text if there is none */
    struct play_report report;

    /* Only the thread uses these. */
    struct supervisor supervisor;
    struct progress progress;
    struct settings settings;
    struct ladder_setup setup; /* this and the next are as of the last look */
    struct ladder_final final;
    struct playing_versions versions;
    struct ladder_games games;
    struct trial_source *trials;
    int64_t looked_ns;
    int64_t fitted_ns, fit_cost_ns, fitted_games;
    struct error last_trouble;
    int64_t trouble_count; /* of that one, and of any that followed it without a game between */
    int64_t delay_ns;      /* after the last step, if that failed */
    bool is_loss_told, is_writer_failure_told, is_final_delay_told;
    struct disk_report disk;
    bool is_final_over;
};

bool fail_too_few_bots(const struct tournament *ladder, struct error *error)
{
    return fail_usage(
        error,
        "'%s' needs %s to play; name %s, --restore a retired one, or let people join with --uploads",
        ladder->name, ladder->seats > 1 ? "two bots" : "a bot", ladder->seats > 1 ? "more" : "one");
}

static bool must_stop(const struct ladder_play *play)
{
    return play->is_cancelled || interrupt_requested();
}

static void rest(const struct ladder_play *play, int64_t rest_ns)
{
    for (; rest_ns > 0 && !must_stop(play); rest_ns -= LOOK_GAP_NS)
        sleep_ns(LOOK_GAP_NS);
}

/* PLAY_SETTLING stands for PLAY_PLACING too. */
static void report_state(struct ladder_play *play, enum play_state state)
{
    struct play_status *status = &play->report.status;
    status->games = play->games.stored;
    status->placing_count = 0;
    for (size_t i = 0; i < play->versions.count; i++) {
        const struct playing_version *version = &play->versions.items[i];
        if (version->is_ready && version->games < LADDER_PLACEMENT_GAMES
            && status->placing_count++ == 0) {
            memcpy(status->placing, version->label, sizeof status->placing);
            status->placing_games = version->games;
        }
    }
    status->state = state == PLAY_SETTLING && status->placing_count > 0 ? PLAY_PLACING : state;
    play_report_publish(&play->report);
}

static bool is_fit_current(const struct ladder_play *play)
{
    return !play->versions.has_news && play->fitted_games == play->games.stored;
}

static bool fit(struct ladder_play *play, struct error *error)
{
    int64_t before_ns = thread_cpu_ns();
    if (!analysis_store(play->supervisor.db, play->ladder, error)
        || !playing_versions_rate(&play->versions, error))
        return false;
    play->fit_cost_ns = thread_cpu_ns() - before_ns;
    play->fitted_ns = monotonic_ns();
    play->fitted_games = play->games.stored;
    return true;
}

static bool fit_if_due(struct ladder_play *play, bool is_idle, struct error *error)
{
    int64_t gap_ns = is_idle || play->versions.has_news
                         ? PROMPT_FIT_GAP_PER_COST * play->fit_cost_ns
                         : LEAST_FIT_GAP_NS + FIT_GAP_PER_COST * play->fit_cost_ns;
    return is_fit_current(play) || monotonic_ns() - play->fitted_ns < gap_ns || fit(play, error);
}

static bool is_final_due(const struct ladder_play *play)
{
    return play->setup.is_closed
           && (play->final.id != 0 || ladder_final_can_be_drawn(&play->versions));
}

static void tell_of_lock(void *context)
{
    struct ladder_play *play = context;
    struct error trouble;
    error_set(&trouble, ERROR_FAILED, "play waits: another program keeps the database locked");
    if (play->delay_ns == 0) /* otherwise the last try has failed, and that was told */
        play_report_trouble(&play->report, &trouble, 1);
    report_state(play, PLAY_DELAYED);
}

static void tell_of_storage(struct ladder_play *play)
{
    struct error trouble;
    db_look_for_loss(play->supervisor.db); /* or, while it rests, it would read the lost files */
    if (!play->options.stops_at_failure && !play->is_loss_told && !db_check_none_lost(&trouble)) {
        play->is_loss_told = true;
        play_report_trouble(&play->report, &trouble, 1);
    }
    bool is_failing = !db_writer_is_healthy(play->writer, &trouble);
    if (is_failing && !play->is_writer_failure_told)
        play_report_say(&play->report, "the latest changes are not stored yet: %s", trouble.text);
    else if (!is_failing && play->is_writer_failure_told)
        play_report_say(&play->report, "storing works again, and has caught up");
    play->is_writer_failure_told = is_failing;
    disk_report_update(&play->disk, pruner_state(play->pruner), &play->report);
}

/* Reads what the loop and other processes have changed. */
static bool look(struct ladder_play *play, struct error *error)
{
    play->looked_ns = monotonic_ns();
    tell_of_storage(play);
    play->is_final_delay_told =
        play->setup.is_closed && !is_final_due(play)
        && (play->is_final_delay_told || ladder_final_tell_of_delay(&play->versions));
    return ladder_load_setup(play->supervisor.db, play->ladder->id, &play->setup, error)
           && ladder_final_load(play->supervisor.db, play->ladder->id, &play->final, error)
           && playing_versions_follow(&play->versions, error);
}

static bool is_paused(const struct ladder_play *play)
{
    return play->setup.paused || play->disk.hold;
}

static bool open_source(void *context, int64_t *most_matches, struct error *error)
{
    struct ladder_play *play = context;
    bool has_trial;
    if (!ladder_games_resume(&play->games, error)
        || !trial_source_open(play->trials, &has_trial, error))
        return false;
    *most_matches =
        !is_paused(play) && (has_trial || ladder_games_plan(&play->games)) ? INT64_MAX : 0;
    return true;
}

static bool next_match(void *context, bool *found, struct match *match, struct game_record *record,
                       struct error *error)
{
    struct ladder_play *play = context;
    return trial_source_next(play->trials, !ladder_games_plan(&play->games), found, match, record,
                             error)
           && (*found || ladder_games_next(&play->games, found, match, record, error));
}

static bool take_match(void *context, struct game_record *record, struct error *error)
{
    struct ladder_play *play = context;
    return trial_source_has_given(record) ? trial_source_take(play->trials, record, error)
                                          : ladder_games_take(&play->games, record, error);
}

static bool must_yield(void *context)
{
    const struct ladder_play *play = context;
    return is_paused(play) || is_final_due(play);
}

/* Why no rated game is played just now. */
static enum play_state idle_state(const struct ladder_play *play)
{
    if (play->setup.paused)
        return PLAY_PAUSED;
    if (play->disk.hold)
        return PLAY_DELAYED;
    if (!is_fit_current(play))
        return PLAY_SETTLING; /* the fit may call for more games */
    for (size_t i = 0; i < play->versions.count; i++)
        if (!play->versions.items[i].is_ready && !play->versions.items[i].is_retired)
            return PLAY_DELAYED;
    return matchmaker_can_seat(play->versions.matchmaker) ? PLAY_RESTING : PLAY_WAITING;
}

static bool keep_up(void *context, struct error *error)
{
    struct ladder_play *play = context;
    if (play->progress.stored > 0)
        play->delay_ns = 0;
    if (monotonic_ns() - play->looked_ns < LOOK_GAP_NS)
        return true;
    if (!look(play, error) || !fit_if_due(play, false, error))
        return false;
    /* A private trial must not show in the state. */
    report_state(play, play->games.in_play > 0 || ladder_games_plan(&play->games)
                           ? PLAY_SETTLING
                           : idle_state(play));
    return true;
}

static size_t most_unfinished(void *context)
{
    const struct ladder_play *play = context;
    return ladder_games_most_unfinished(&play->games);
}

static bool play_games(struct ladder_play *play, struct error *error)
{
    struct match_source source = {.context = play,
                                  .seats = play->ladder->seats,
                                  .open = open_source,
                                  .next = next_match,
                                  .take = take_match,
                                  .is_done = must_yield,
                                  .upkeep = keep_up,
                                  .most_unfinished = most_unfinished};
    play->progress.stored = 0;
    return supervisor_play(&play->supervisor, &source, error);
}

static bool has_played_all(const struct ladder_play *play)
{
    if (play->is_final_over && play->options.ends_after_final)
        return true;
    return play->options.games > 0 && play->games.is_in_step
           && play->games.stored >= play->options.games;
}

static void report_final(void *context, const struct progress *progress)
{
    struct ladder_play *play = context;
    if (progress->stored > 0)
        play->delay_ns = 0;
    if (play->report.status.state != PLAY_FINAL)
        play_report_say(&play->report, "the deadline has passed; playing the final");
    play->report.status.final_games_left = progress->left;
    report_state(play, PLAY_FINAL);
}

static bool play_final(struct ladder_play *play, struct error *error)
{
    struct supervisor_options options = play->options.supervisor;
    options.on_progress = report_final;
    options.context = play;
    if (!ladder_final_play(&play->versions, &options, &play->is_final_over, error))
        return false;
    if (play->is_final_over)
        report_state(play, PLAY_OVER);
    return true;
}

static bool take_step(struct ladder_play *play, struct error *error)
{
    play->is_final_over = false;
    if (!look(play, error) || !fit_if_due(play, true, error)
        || (is_final_due(play) && is_fit_current(play) && !play->disk.hold
            && !play_final(play, error)))
        return false;
    if (is_final_due(play) && (play->is_final_over || !is_paused(play))) {
        rest(play, LOOK_GAP_NS);
        return true;
    }
    if (!play_games(play, error))
        return false;
    if (play->progress.stored > 0)
        return true;
    enum play_state state = idle_state(play);
    if (play->options.never_waits && state == PLAY_WAITING)
        return fail_too_few_bots(play->ladder, error);
    if (play->options.never_waits && state == PLAY_PAUSED)
        return fail_usage(error,
                          "'%s' is paused; run it with --uploads, and resume it on the "
                          "host's page",
                          play->ladder->name);
    report_state(play, state);
    rest(play, LOOK_GAP_NS);
    return true;
}

static bool open_referee(struct ladder_play *play, struct error *error)
{
    referee_free(&play->supervisor.referee);
    return supervisor_open_referee(&play->supervisor, &play->settings, play->ladder->name, error);
}

/* A full disk or a locked database passes, and a referee's files may be put back. So it waits, for
 * longer each time, until the referee opens. False if the error is to end the ladder. */
static bool recover(struct ladder_play *play, struct error *error)
{
    do {
        if (play->options.stops_at_failure || error->kind == ERROR_INTERRUPTED || must_stop(play))
            return false;
        if (play->delay_ns == 0 && !text_equal(error->text, play->last_trouble.text))
            play->trouble_count = 0;
        play->last_trouble = *error;
        play_report_trouble(&play->report, error, ++play->trouble_count);
        report_state(play, PLAY_DELAYED);
        play->delay_ns = MIN(2 * MAX(play->delay_ns, LOOK_GAP_NS), LONGEST_DELAY_NS);
        rest(play, play->delay_ns);
    } while (!open_referee(play, error));
    play->games.is_in_step = false;
    play->versions.has_news = true;
    return true;
}

static bool play_on(struct ladder_play *play, struct error *error)
{
    const struct tournament *ladder = play->ladder;
    bool ok = settings_from_json(&play->settings, ladder->game, ladder->options, error)
              && open_referee(play, error);
    while (ok && !must_stop(play) && !has_played_all(play))
        ok = take_step(play, error) || recover(play, error);
    struct error ignored; /* if this fails, whoever reads the standings fits them */
    if (!is_fit_current(play))
        fit(play, &ignored);
    return ok;
}

static void ignore_progress(void *context, const struct progress *progress)
{
    (void)context, (void)progress;
}

static bool play_with(struct ladder_play *play, struct db *db, struct error *error)
{
    const struct tournament *ladder = play->ladder;
    struct matchmaker *matchmaker = matchmaker_create((struct matchmaker_setup){
        ladder->seats, tournament_lower_is_better(ladder), LADDER_PLACEMENT_GAMES, secret_seed()});
    db_listen_for_locks(db, (struct lock_listener){tell_of_lock, play});
    play->supervisor = supervisor_for(db, &play->options.supervisor, &play->progress);
    play->versions = (struct playing_versions){.db = db,
                                               .ladder = ladder,
                                               .cache = play->options.supervisor.cache,
                                               .matchmaker = matchmaker,
                                               .report = &play->report,
                                               .stops_at_failure = play->options.stops_at_failure};
    play->games = (struct ladder_games){&play->supervisor, &play->settings, &play->versions,
                                        .limit = play->options.games};
    play->trials = trial_source_create(&play->supervisor, ladder, &play->settings, monotonic_ns);
    bool ok = play_on(play, error);
    trial_source_free(play->trials);
    play->report.status.games = play->games.stored;
    play_report_publish(&play->report);
    ladder_games_free(&play->games);
    playing_versions_free(&play->versions);
    referee_free(&play->supervisor.referee);
    matchmaker_destroy(matchmaker);
    return ok;
}

static void *work(void *context)
{
    pthread_setname_np(pthread_self(), "play"); /* only a label, for top and the benchmark */
    struct ladder_play *play = context;
    struct supervisor_options *options = &play->options.supervisor;
    struct error error;
    struct db *db = db_open(play->db_path, DB_WRITE, &error);
    bool ok = db && (options->cache = unpack_cache_create(options->trusted, &error))
              && play_with(play, db, &error);
    if (!ok && error.kind != ERROR_INTERRUPTED)
        play->failure = error;
    unpack_cache_destroy(options->cache);
    db_close(db);
    play->has_ended = true;
    return NULL;
}

struct ladder_play *play_start(const char *db_path, const struct tournament *ladder,
                               const struct play_options *options, struct pruner *pruner,
                               struct db_writer *writer, struct error *error)
{
    struct ladder_play *play = alloc_zeroed(1, sizeof *play);
    *play = (struct ladder_play){db_path, ladder, *options,
                                 pruner,  writer, .report = play_report_for(options->listener)};
    play->options.supervisor = (struct supervisor_options){.jobs = options->supervisor.jobs,
                                                           .trusted = options->supervisor.trusted,
                                                           .shard = {.count = 1},
                                                           .is_hosted = !options->stops_at_failure,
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

struct play_status play_read_status(struct ladder_play *play)
{
    return play_report_read(&play->report);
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
