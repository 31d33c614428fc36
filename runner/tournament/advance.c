#include "runner/tournament/advance.h"

#include "base/paths.h"
#include "base/text.h"
#include "runner/games/settings.h"
#include "runner/standings/analysis.h"
#include "runner/standings/comparison.h"
#include "runner/tournament/schedule.h"

#include <stdlib.h>

static bool count_missing(struct db *db, const struct tournament *tournament,
                          const struct game *game, const struct format *format,
                          struct remaining_games *remaining, struct error *error)
{
    struct round_plan plan = {0};
    struct schedule schedule = {
        .tournament = tournament,
        .game = game,
        .plan = &plan,
        .shard = {.count = remaining->missing_by_shard ? remaining->shard_count : 1},
        .missing_by_shard = remaining->missing_by_shard,
    };
    bool ok = format->plan(db, tournament, &plan, error) && schedule_open(&schedule, db, error);
    remaining->round = plan.round;
    remaining->missing = schedule.missing;
    remaining->total =
        schedule.missing > 0 ? schedule.missing + plan.later_lineups * tournament->seeds : 0;
    free(plan.lineups);
    return ok;
}

static bool advance_rounds(struct db *db, const struct tournament *tournament,
                           struct remaining_games *remaining, struct error *error)
{
    struct settings settings;
    if (!settings_from_json(&settings, tournament->game, tournament->options, error))
        return false;
    const struct format *format = format_find(&settings, tournament->format, error);
    bool ok = format != NULL;
    for (bool more = true; ok && more;) {
        more = false;
        ok = count_missing(db, tournament, settings.game, format, remaining, error)
             && (remaining->missing > 0 || !format->conclude
                 || format->conclude(db, tournament, remaining->round, &more, error));
    }
    return ok;
}

static bool find_verdict(struct db *db, const struct tournament *tournament, const char **verdict,
                         struct error *error)
{
    struct comparison comparison;
    bool ok = comparison_open(&comparison, db, tournament, error);
    *verdict = ok ? comparison_verdict(&comparison) : NULL;
    comparison_close(&comparison);
    return ok;
}

/* Counting the missing games can take seconds, so only the steps that write take the lock. */
bool tournament_advance(struct db *db, const struct tournament *tournament,
                        struct remaining_games *remaining, struct error *error)
{
    const char *verdict = NULL;
    remaining->missing = remaining->total = 0;
    return (!tournament_is_comparison(tournament) || find_verdict(db, tournament, &verdict, error))
           && (verdict || advance_rounds(db, tournament, remaining, error))
           && (tournament->analysed || analysis_store(db, tournament, error))
           && (remaining->missing == 0
                   ? tournament_finish(db, tournament, verdict, error)
                   : tournament_save_plan(db, tournament, remaining->total, error));
}

static bool advance_merged(struct db *db, struct merged_tournament *merged, struct error *error)
{
    struct tournament tournament;
    struct remaining_games remaining = {0};
    bool ok = tournament_load(db, merged->name, &tournament, error);
    bool has_schedule = ok && !tournament_is_live(&tournament) && !tournament_is_tuning(&tournament)
                        && !tournament_is_ladder(&tournament);
    if (ok && tournament_is_ladder(&tournament) && !tournament.analysed)
        ok = analysis_store(db, &tournament, error);
    ok = ok && (!has_schedule || tournament_advance(db, &tournament, &remaining, error));
    merged->finished = has_schedule ? remaining.missing == 0 : tournament.finished;
    merged->missing = remaining.total;
    tournament_free(&tournament);
    return ok || fail_within(error, "cannot merge '%s'", merged->name);
}

/* Most databases have the default name, and only their folders tell them apart. */
static char *suggest_prefix(const char *path)
{
    char *resolved = text_equal(path_file_name(path), "sensei.db") ? realpath(path, NULL) : NULL;
    char *folder = resolved ? path_parent(resolved) : NULL;
    char *stem = path_stem(folder ? folder : path), *prefix = alloc_format("%s-", stem);
    free(stem);
    free(folder);
    free(resolved);
    return prefix;
}

/* Ends the message with the ways around a clash with the file at `path`. */
static void add_clash_advice(const char *path, struct error *error)
{
    char *prefix = suggest_prefix(path);
    struct buffer advice = {0};
    text_add_shell_word(&advice, prefix);
    error_append(error,
                 "\nNothing was merged. To keep both, merge that file by itself with --prefix=%s, "
                 "which renames its tournaments; --only NAME takes just some of them.",
                 advice.bytes);
    buffer_free(&advice);
    free(prefix);
}

bool merge_and_advance(struct merge *merge, struct db *db, struct merge_report *report,
                       struct error *error)
{
    *report = (struct merge_report){0};
    if (!db_begin(db, error))
        return false;
    bool ok = merge_into(merge, db, report, error);
    if (report->clashing_path)
        add_clash_advice(report->clashing_path, error);
    for (size_t i = 0; ok && i < report->count; i++)
        ok = advance_merged(db, &report->tournaments[i], error);
    return db_end(db, ok, error);
}
