#include "cli/print/standings.h"
#include "cli/print/json_csv.h"
#include "cli/print/tuning.h"

static const struct flag standings_flags[] = {
    {"where", "CONDITION",
     "rate only games whose attribute fits, as in 'start_hp < 50' (repeatable)"},
    {0},
};

static bool show(struct db *db, const struct arguments *arguments, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    struct tournament tournament;
    bool ok = tournament_load(db, argument_word(arguments, 0), &tournament, error)
              && (tournament_is_tuning(&tournament) && !flag_given(arguments, "where")
                      ? tuning_print
                      : standings_print)(db, arguments, &tournament, error);
    tournament_free(&tournament);
    return db_end(db, ok, error);
}

const struct command standings_command = {
    .name = "standings",
    .words = "[NAME]",
    .most_words = 1,
    .summary = "Print a tournament's standings",
    .details = "Without a name, those of the one that was started or resumed last. A condition is\n"
               "NAME OP VALUE, where OP is one of = != < <= > >=.",
    .flags = {data_flags, standings_flags},
    .db_mode = DB_READ,
    .run_with_db = show,
};
