/* Plays a tournament round by round, with each round's schedule as the source of matches. */
#include "runner/tournament/supervisor.h"

#include "base/monotonic.h"
#include "runner/standings/analysis.h"
#include "runner/tournament/match_source.h"

#include <stdlib.h>

#define LEAST_ANALYSIS_GAP_NS (2 * NS_PER_S)

enum { ANALYSIS_GAP_PER_COST = 100 }; /* so that analysis takes at most 1% of the time */

struct tournament_run {
    struct supervisor supervisor;
    struct db *db;
    struct tournament *tournament;
    struct settings settings;
    const struct format *format;
    struct comparison comparison; /* all zero except in a comparison */
    struct schedule schedule;
    int64_t analysis_due_ns;
};

static bool open_schedule(void *context, int64_t *most_matches, struct error *error)
{
    struct tournament_run *run = context;
    struct schedule *schedule = &run->schedule;
    if (!schedule_open(schedule, run->db, error))
        return false;
    int64_t later_games = schedule->plan->later_lineups * run->tournament->seeds;
    struct progress *progress = run->supervisor.progress;
    progress->round = schedule->plan->round;
    progress->left = schedule->missing_in_shard + (schedule->shard.count == 1 ? later_games : 0);
    *most_matches = schedule->missing_in_shard;
    return tournament_save_plan(run->db, run->tournament, schedule->missing + later_games, error);
}

static bool next_scheduled(void *context, bool *found, struct match *match,
                           struct game_record *record, struct error *error)
{
    struct tournament_run *run = context;
    uint64_t seed;
    return schedule_next(&run->schedule, run->db, found, record, &seed, error)
           && (!*found
               || supervisor_match(&run->supervisor, &run->settings, seed, record, match, error));
}

static bool advance_comparison(struct tournament_run *run, struct error *error)
{
    return !run->comparison.test || comparison_advance(&run->comparison, run->db, error);
}

static bool store_game(void *context, struct game_record *record, struct error *error)
{
    struct tournament_run *run = context;
    return games_store(run->db, record, error) && advance_comparison(run, error);
}

static bool has_verdict(void *context)
{
    const struct tournament_run *run = context;
    return comparison_verdict(&run->comparison);
}

static bool analyse_if_due(void *context, struct error *error)
{
    struct tournament_run *run = context;
    int64_t before_ns = monotonic_ns();
    if (before_ns < run->analysis_due_ns)
        return true;
    bool ok = analysis_store(run->db, run->tournament, error);
    int64_t gap_ns = (monotonic_ns() - before_ns) * ANALYSIS_GAP_PER_COST;
    run->analysis_due_ns = before_ns + LEAST_ANALYSIS_GAP_NS + gap_ns;
    return ok;
}

/* Sets `*complete` unless other shards' games are still missing from the round. */
static bool play_round(struct tournament_run *run, bool *complete, bool *more, struct error *error)
{
    const struct supervisor_options *options = run->supervisor.options;
    struct round_plan plan = {0};
    run->schedule = (struct schedule){.tournament = run->tournament,
                                      .game = run->settings.game,
                                      .plan = &plan,
                                      .shard = options->shard};
    struct match_source source = {
        .context = run,
        .seats = run->tournament->seats,
        .open = open_schedule,
        .next = next_scheduled,
        .take = store_game,
        .is_done = has_verdict,
        .upkeep = analyse_if_due,
    };
    const struct format *format = run->format;
    bool ok = format->plan(run->db, run->tournament, &plan, error)
              && supervisor_play(&run->supervisor, &source, error)
              /* Shards may share the database, and then the last to end completes the round. */
              && (options->shard.count == 1 || schedule_open(&run->schedule, run->db, error));
    *complete =
        !options->leaves_round_open && (options->shard.count == 1 || run->schedule.missing == 0);
    *more = false;
    if (ok && *complete && format->conclude)
        ok = format->conclude(run->db, run->tournament, plan.round, more, error);
    free(plan.lineups);
    run->schedule = (struct schedule){0};
    return ok;
}

static bool play_rounds(struct tournament_run *run, struct error *error)
{
    bool complete = true;
    for (bool more = !has_verdict(run); more;)
        if (!play_round(run, &complete, &more, error))
            return false;
    if (!advance_comparison(run, error))
        return false;
    const char *verdict = comparison_verdict(&run->comparison);
    return analysis_store(run->db, run->tournament, error)
           && (!(complete || verdict)
               || tournament_finish(run->db, run->tournament, verdict, error));
}

static bool prepare(struct tournament_run *run, struct error *error)
{
    struct tournament *tournament = run->tournament;
    if (!settings_from_json(&run->settings, tournament->game, tournament->options, error)
        || !supervisor_open_referee(&run->supervisor, &run->settings, tournament->name, error))
        return false;
    run->format = format_find(&run->settings, tournament->format, error);
    if (!run->format)
        return false;
    if (tournament_is_comparison(tournament)) {
        /* A shard may lack the seeds before its own, and then its test stands still. */
        if (run->supervisor.options->shard.count == 1)
            run->supervisor.progress->comparison = &run->comparison;
        if (!comparison_open(&run->comparison, run->db, tournament, error))
            return false;
    }
    return tournament_mark_latest(run->db, tournament->id, error);
}

bool supervise(struct db *db, struct tournament *tournament,
               const struct supervisor_options *options, struct progress *progress,
               struct error *error)
{
    *progress = (struct progress){0};
    if (!supervisor_claim_games(db, tournament, options, error))
        return false;
    struct tournament_run run = {
        .supervisor = supervisor_for(db, options, progress),
        .db = db,
        .tournament = tournament,
        .analysis_due_ns = monotonic_ns() + LEAST_ANALYSIS_GAP_NS,
    };
    bool ok = prepare(&run, error) && play_rounds(&run, error);
    db_release_shards(db, tournament->id);
    progress->comparison = NULL;
    comparison_close(&run.comparison);
    referee_free(&run.supervisor.referee);
    return ok;
}
