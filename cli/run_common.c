#include "cli/run_common.h"

#include "base/cores.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "cli/bot_flags.h"
#include "cli/print/comparison.h"
#include "cli/print/progress.h"
#include "cli/print/standings.h"
#include "cli/print/tuning.h"
#include "cli/run_request.h"
#include "cli/slurm_flags.h"
#include "db/sqlite/rescue.h"
#include "db/tables/tunings.h"
#include "runner/tune/tuner.h"
#include "runner/tune/tuning_check.h"

#include <stdlib.h>

enum { MOST_JOBS = 1024, MOST_SHARDS = 100000 };

const struct flag description_flags[] = {
    {"name", "NAME", "start this tournament, or add to it (else a new one, GAME-N)"},
    {"set", "OPTION=VALUE", "set one of the game's options (repeatable)"},
    {"seed", "MASTER", "derive the seeds from this one (else from a random one)"},
    {"seed-list", "7,8", "play just these seeds; @FILE reads them from a file"},
    {0},
};

const struct flag jobs_flags[] = {
    {"jobs", "J", "play J games at once (one for each core, within any CPU quota)"},
    {0},
};

const struct flag shard_flags[] = {
    {"shard", "I/N", "play only the I-th of N shares of the seeds, from 1"},
    {0},
};

static bool read_shard(const struct arguments *arguments, struct shard *shard, struct error *error)
{
    const char *typed = flag_text(arguments, "shard");
    struct strings parts = {0};
    text_split(typed ? typed : "1/1", '/', &parts);
    bool ok = parts.count == 2 && text_to_integer(parts.items[0], &shard->index)
              && text_to_integer(parts.items[1], &shard->count) && shard->index >= 1
              && shard->index <= shard->count && shard->count <= MOST_SHARDS;
    shard->index -= ok;
    strings_free(&parts);
    return ok
           || fail_usage(error, "--shard takes I/N, with I from 1 to N and N up to %d, not '%s'",
                         MOST_SHARDS, typed);
}

bool read_supervisor_options(const struct arguments *arguments,
                             struct supervisor_options *supervisor, struct error *error)
{
    int64_t jobs = usable_cores();
    *supervisor = (struct supervisor_options){.trusted = flag_given(arguments, "trusted")};
    bool ok = flag_integer(arguments, "jobs", 1, MOST_JOBS, &jobs, error)
              && flags_apart(arguments, "json", "csv", error)
              && read_shard(arguments, &supervisor->shard, error);
    supervisor->jobs = (int)jobs;
    return ok;
}

static bool add_resume_hint(const struct arguments *arguments, const struct tournament *tournament,
                            const struct progress *progress, struct error *error)
{
    const char *given = database_path(arguments), *path = db_current_path(given, error);
    /* What was lost, deleted or refused cannot be resumed. */
    if (!path || error->kind == ERROR_NOT_FOUND
        || (error->kind == ERROR_USAGE && progress->stored == 0))
        return false;
    struct buffer resume = {0};
    if (path == given) {
        add_command_line(&resume, arguments, "resume");
    } else {
        buffer_add_text(&resume, "sensei resume --db ");
        text_add_shell_word(&resume, path);
    }
    if (flag_given(arguments, "trusted"))
        buffer_add_text(&resume, " --trusted");
    if (flag_given(arguments, "shard"))
        buffer_printf(&resume, " --shard %s", flag_text(arguments, "shard"));
    add_slurm_flags(&resume, arguments);
    buffer_add_text(&resume, tournament->name[0] == '-' ? " -- " : " ");
    text_add_shell_word(&resume, tournament->name);
    struct error cause = *error;
    error_set(error, cause.kind, "%s\nThis run stored %s game%s. To play the rest: %s", cause.text,
              format_count(progress->stored).text, plural(progress->stored), resume.bytes);
    buffer_free(&resume);
    return false;
}

static bool print_results(struct db *db, const struct arguments *arguments, const char *name,
                          struct error *error)
{
    struct tournament tournament;
    bool ok = tournament_load(db, name, &tournament, error)
              && (tournament_is_comparison(&tournament) ? comparison_print
                  : tournament_is_tuning(&tournament)
                      ? tuning_print
                      : standings_print)(db, arguments, &tournament, error);
    tournament_free(&tournament);
    return ok;
}

static bool play_locally(struct db *db, struct tournament *tournament, const char *shared,
                         const struct supervisor_options *supervisor, struct progress *progress,
                         struct error *error)
{
    if (tournament_is_tuning(tournament))
        return tuner_play(db, tournament, supervisor, progress, error);
    int64_t played;
    if (!submitter_collect(db, tournament, shared, &played, error))
        return false;
    if (played > 0)
        fprintf(stderr, "%s: picked up %s game%s from Slurm\n", tournament->name,
                format_count(played).text, plural(played));
    return supervise(db, tournament, supervisor, progress, error);
}

static void announce_wait(const struct tournament *tournament)
{
    fprintf(stderr, "Another sensei is playing '%s'. Waiting for it, to play what it leaves.\n",
            tournament->name);
}

static bool play_games(struct db *db, struct tournament *tournament,
                       struct supervisor_options supervisor,
                       const struct submitter_options *submitter, struct progress *progress,
                       struct error *error)
{
    if (tournament->trusted_games > 0 && !supervisor.trusted)
        fprintf(stderr, "Earlier games of '%s' had --trusted; any new ones will be confined.\n",
                tournament->name);
    struct progress_display display = progress_display_for(tournament, supervisor.jobs);
    supervisor.on_wait = announce_wait;
    supervisor.on_progress = progress_show;
    supervisor.context = &display;
    /* Until now there was nothing to store, so Ctrl-C could simply end the process. */
    bool ok =
        interrupt_catch(error)
        && (submitter->slurm.tasks > 0
                ? submitter_play(db, tournament, submitter, &supervisor, progress, error)
                : play_locally(db, tournament, submitter->shared, &supervisor, progress, error));
    progress_end(&display, ok ? progress : NULL);
    return ok;
}

static bool play_tuning(struct db *db, struct tournament *tuning,
                        struct supervisor_options supervisor,
                        const struct submitter_options *submitter, struct progress *progress,
                        struct error *error)
{
    if (tuning->finished)
        return true;
    struct tournament check = {0};
    bool ok = tuning_print_ranges(db, tuning, error)
              && play_games(db, tuning, supervisor, submitter, progress, error)
              && tuning_check_open(db, tuning, supervisor.trusted, &check, error);
    int64_t trials = progress->stored;
    if (ok && check.id != 0) {
        ok = play_games(db, &check, supervisor, submitter, progress, error);
        progress->stored += trials;
    }
    tournament_free(&check);
    return ok && tuning_check_conclude(db, tuning, error);
}

static bool play(struct db *db, const struct arguments *arguments, struct tournament *tournament,
                 struct supervisor_options supervisor, const struct submitter_options *submitter,
                 struct error *error)
{
    struct progress progress = {0};
    return (tournament_is_tuning(tournament) ? play_tuning : play_games)(
               db, tournament, supervisor, submitter, &progress, error)
               ? print_results(db, arguments, tournament->name, error)
               : add_resume_hint(arguments, tournament, &progress, error);
}

static bool play_request(const struct arguments *arguments, struct tournament_request request,
                         struct error *error)
{
    struct tournament tournament = {0};
    struct supervisor_options supervisor = {0};
    struct submitter_options submitter = {0};
    bool ok = run_request_read(arguments, &request, error)
              && read_supervisor_options(arguments, &supervisor, error)
              && read_submitter_options(arguments, &submitter, error)
              && (supervisor.cache = unpack_cache_create(supervisor.trusted, error));
    struct db *db =
        ok ? run_request_store(arguments, &request, supervisor.cache, &tournament, error) : NULL;
    if (db && !request.test && request.seeds > 0 && request.seeds < tournament.seeds)
        fprintf(stderr, "'%s' keeps the %s seeds that it has.\n", tournament.name,
                format_count(tournament.seeds).text);
    ok = db && play(db, arguments, &tournament, supervisor, &submitter, error);
    db_close(db);
    unpack_cache_destroy(supervisor.cache);
    strings_free(&submitter.slurm.flags);
    tournament_free(&tournament);
    run_request_free(&request);
    return ok;
}

bool describe_and_play(const struct arguments *arguments, cJSON *test, struct error *error)
{
    return play_request(arguments, (struct tournament_request){.test = test}, error);
}

bool describe_and_tune(const struct arguments *arguments, struct error *error)
{
    return play_request(arguments, (struct tournament_request){.is_tuning = true}, error);
}

static bool check_resumable(const struct arguments *arguments, const struct tournament *tournament,
                            struct error *error)
{
    if (tournament_is_comparison(tournament))
        return !flag_given(arguments, "slurm")
               || fail_usage(error, "a comparison stops at its verdict, which Slurm's tasks cannot "
                                    "see; to split it all the same, use --shard");
    if (tournament_is_tuning(tournament)
        && (flag_given(arguments, "shard") || flag_given(arguments, "slurm")))
        return fail_usage(error,
                          "a tuning's games depend on the earlier ones, so it has no shards");
    if (tournament_is_ladder(tournament))
        return fail_is_ladder(error, tournament);
    if (tournament_is_live(tournament))
        return fail_usage(error, "'%s' was played live, so there is nothing to resume",
                          tournament->name);
    return !flag_given(arguments, "require-better")
           || fail_usage(error, "--require-better is for comparisons, and '%s' is none",
                         tournament->name);
}

/* If the latest is the comparison that ends a tuning, then the tuning is meant. */
static bool load_to_resume(struct db *db, const char *name, struct tournament *tournament,
                           struct error *error)
{
    if (!tournament_load(db, name, tournament, error))
        return false;
    if (name)
        return true;
    char *tuning = tuning_of_comparison(db, tournament->id, error);
    bool ok = tuning;
    if (ok && *tuning) {
        tournament_free(tournament);
        ok = tournament_load(db, tuning, tournament, error);
    }
    free(tuning);
    return ok;
}

bool resume_and_play(struct db *db, const struct arguments *arguments, struct error *error)
{
    struct tournament tournament = {0};
    struct supervisor_options supervisor = {0};
    struct submitter_options submitter = {0};
    bool ok = read_supervisor_options(arguments, &supervisor, error)
              && read_submitter_options(arguments, &submitter, error)
              && load_to_resume(db, argument_word(arguments, 0), &tournament, error)
              && check_resumable(arguments, &tournament, error)
              && require_confinement(arguments, error)
              && (supervisor.cache = unpack_cache_create(supervisor.trusted, error))
              && unpack_entrants(db, &tournament, supervisor.cache, error)
              && play(db, arguments, &tournament, supervisor, &submitter, error);
    unpack_cache_destroy(supervisor.cache);
    strings_free(&submitter.slurm.flags);
    tournament_free(&tournament);
    return ok;
}
