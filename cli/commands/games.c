#include "base/format.h"
#include "cli/print/json_csv.h"
#include "cli/print/table.h"
#include "db/queries/game_rows.h"
#include "db/tables/tournaments.h"

#include <inttypes.h>

enum { DEFAULT_LIMIT = 200 };

static const struct flag games_flags[] = {
    {"limit", "N", "show at most N games in the table (200)"},
    {0},
};

static void add_penalties_and_cause(struct table *table, const cJSON *game, const cJSON *player)
{
    struct buffer text = {0};
    const cJSON *penalty, *penalties = json_get(player, "penalties");
    cJSON_ArrayForEach (penalty, penalties)
        if (penalty->valuedouble != 0)
            buffer_printf(&text, "%s%s %s", text.length ? ", " : "", penalty->string,
                          format_number(penalty->valuedouble).text);
    if (json_flag(game, "partial"))
        buffer_printf(&text, "%spartial", text.length ? "; " : "");
    if (json_flag(player, "score_worked_out"))
        buffer_printf(&text, "%sscore worked out", text.length ? "; " : "");
    const char *cause = json_text(player, *json_text(player, "cause") ? "cause" : "warning");
    table_cell(table, "%s%s%s", buffer_text(&text), text.length && *cause ? "; " : "", cause);
    buffer_free(&text);
}

static void add_game(struct table *table, const struct tournament *tournament, const cJSON *game)
{
    const cJSON *player, *players = json_get(game, "players");
    cJSON_ArrayForEach (player, players) {
        table_cell(table, "%" PRId64, json_integer(game, "id"));
        table_text(table, json_text(game, "seed"));
        table_cell(table, "%s@%" PRId64, json_text(player, "bot"), json_integer(player, "version"));
        table_text(table, format_count(json_integer(player, "score")).text);
        if (tournament->seats > 2)
            table_text(table, format_count(json_integer(player, "rank")).text);
        else if (tournament->seats == 2)
            table_text(table, json_text(player, "outcome"));
        table_text(table, json_text(player, "status"));
        add_penalties_and_cause(table, game, player);
    }
}

static bool print_table(struct db *db, const struct tournament *tournament, int64_t limit,
                        struct error *error)
{
    struct table table = {0};
    struct game_cursor cursor = {0};
    table_headings(&table, ">Game | >Seed | Bot | >Score");
    if (tournament->seats > 2)
        table_heading(&table, "Place", RIGHT);
    else if (tournament->seats == 2)
        table_heading(&table, "Result", LEFT);
    table_headings(&table, "Status | Penalties and cause");
    int64_t shown = 0;
    bool ok = true;
    for (bool more = true; more && shown < limit;) {
        cJSON *page = game_rows_next(db, tournament->id, &cursor, error);
        ok = page != NULL;
        more = ok && page->child;
        for (const cJSON *game = more ? page->child : NULL; game && shown < limit;
             game = game->next, shown++)
            add_game(&table, tournament, game);
        cJSON_Delete(page);
    }
    table_print(&table);
    if (shown < tournament->games)
        printf("\nThe first %s of %s games. --limit shows more; --json and --csv give them all.\n",
               format_count(shown).text, format_count(tournament->games).text);
    return ok;
}

static bool print_data(struct db *db, const struct tournament *tournament,
                       struct data_printer *printer, struct error *error)
{
    struct game_cursor cursor = {0};
    for (bool more = true; more && !ferror(stdout);) {
        cJSON *page = game_rows_next(db, tournament->id, &cursor, error);
        if (!page)
            return false;
        more = page->child;
        if (printer->csv)
            page = game_rows_by_player(page);
        data_print(printer, page);
        cJSON_Delete(page);
    }
    data_end(printer, game_rows_bare_heading);
    return true;
}

static bool list(struct db *db, const struct arguments *arguments, struct error *error)
{
    struct data_printer printer;
    struct tournament tournament = {0};
    int64_t limit = DEFAULT_LIMIT;
    bool ok = data_begin(&printer, arguments, error)
              && flag_integer(arguments, "limit", 1, INT32_MAX, &limit, error)
              && flags_apart(arguments, "limit", "json", error)
              && flags_apart(arguments, "limit", "csv", error)
              && tournament_load(db, argument_word(arguments, 0), &tournament, error)
              && (printer.json || printer.csv ? print_data(db, &tournament, &printer, error)
                                              : print_table(db, &tournament, limit, error));
    tournament_free(&tournament);
    return ok;
}

const struct command games_command = {
    .name = "games",
    .words = "[NAME]",
    .most_words = 1,
    .summary = "List a tournament's games",
    .details = "Without a name, those of the one that was started or resumed last. The table and\n"
               "the CSV have a line for each bot in each game.",
    .flags = {data_flags, games_flags},
    .db_mode = DB_READ,
    .run_with_db = list,
};
