#include "base/text.h"
#include "cli/arguments.h"
#include "db/tables/versions.h"
#include "runner/standings/analysis.h"
#include "runner/tournament/advance.h"

#include <inttypes.h>

/* Withdraws the entrant if `typed` is its bot's name, or that and its version. */
static bool withdraw_if_named(struct db *db, struct entrant *entrant, const char *typed,
                              struct strings *present, struct strings *withdrawn,
                              struct error *error)
{
    cJSON *version = versions_get(db, entrant->version_id, error);
    if (!version)
        return false;
    const char *name = json_text(version, "bot");
    char *label = alloc_format("%s@%" PRId64, name, json_integer(version, "version"));
    entrant->withdrawn = text_equal(typed, name) || text_equal(typed, label);
    strings_adopt(entrant->withdrawn ? withdrawn : present, label);
    cJSON_Delete(version);
    return true;
}

static bool withdraw_named(struct db *db, struct tournament *tournament, const char *typed,
                           struct strings *withdrawn, struct error *error)
{
    struct strings present = {0};
    size_t before = withdrawn->count;
    bool ok = true;
    for (size_t i = 0; ok && i < tournament->entrant_count; i++)
        ok = tournament->entrants[i].withdrawn
             || withdraw_if_named(db, &tournament->entrants[i], typed, &present, withdrawn, error);
    if (ok && withdrawn->count == before) {
        error_set(error, ERROR_NOT_FOUND, "'%s' has no bot '%s'", tournament->name, typed);
        ok = fail_with_choices(error, typed, &present);
    }
    strings_free(&present);
    return ok;
}

/* This reads every game, so it comes after the withdrawal's transaction. The tournament may now be
 * finished, if only the withdrawn bots' games were missing. */
static bool bring_up_to_date(struct db *db, struct tournament *tournament, struct error *error)
{
    struct remaining_games remaining = {0};
    tournament->analysed = false;
    return tournament->finished ? analysis_store(db, tournament, error)
                                : tournament_advance(db, tournament, &remaining, error);
}

static bool withdraw(struct db *db, const struct arguments *arguments, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    struct tournament tournament;
    struct strings withdrawn = {0};
    bool ok = tournament_load(db, arguments->words.items[0], &tournament, error);
    if (ok && tournament_is_ladder(&tournament))
        ok = fail_usage(error, "'%s' is a ladder; a bot leaves it by 'sensei ladder --retire'",
                        tournament.name);
    if (ok && !text_equal(tournament.kind, "tournament"))
        ok = fail_usage(error, "'%s' is of the kind '%s'; bots withdraw only from tournaments",
                        tournament.name, tournament.kind);
    for (size_t i = 1; ok && i < arguments->words.count; i++)
        ok = withdraw_named(db, &tournament, arguments->words.items[i], &withdrawn, error);
    ok = db_end(db, ok && tournament_save(db, &tournament, error), error);
    for (size_t i = 0; ok && i < withdrawn.count; i++)
        printf("Withdrew %s from '%s'. Its games stay stored.\n", withdrawn.items[i],
               tournament.name);
    ok = ok && bring_up_to_date(db, &tournament, error);
    strings_free(&withdrawn);
    tournament_free(&tournament);
    return ok;
}

const struct command withdraw_command = {
    .name = "withdraw",
    .words = "NAME BOT...",
    .least_words = 2,
    .most_words = ANY_NUMBER,
    .summary = "Take bots out of a tournament",
    .details =
        "BOT is a name, for all its versions, or one of them such as my@2. It leaves the\n"
        "standings, and duels against it no longer count; games of more seats still count for\n"
        "the others. In a knockout it forfeits from now on. Naming it in 'sensei run' again\n"
        "brings it back, except into a knockout.",
    .db_mode = DB_WRITE,
    .run_with_db = withdraw,
};
