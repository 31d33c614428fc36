#include "db/tables/tournaments.h"
#include "base/format.h"
#include "base/text.h"
#include "cli/print/json_csv.h"
#include "cli/print/table.h"

#include <limits.h>

static const char bare_heading[] =
    "id,name,kind,game,format,seeds,bots,games,planned_games,trusted_games,finished,verdict,"
    "created_at,updated_at,games_under_load,pinned";

static void print_table(const cJSON *rows)
{
    struct table table = {0};
    table_headings(&table, "Name | Kind | Game | >Bots | >Games | State | Started (UTC)");
    for (const cJSON *row = rows->child; row; row = row->next) {
        const char *verdict = json_text(row, "verdict"), *started = json_text(row, "created_at");
        table_text(&table, json_text(row, "name"));
        table_text(&table, json_text(row, "kind"));
        table_text(&table, json_text(row, "game"));
        table_text(&table, format_count(json_integer(row, "bots")).text);
        table_text(&table, format_count(json_integer(row, "games")).text);
        const char *state = json_flag(row, "finished")                     ? "finished"
                            : text_equal(json_text(row, "kind"), "ladder") ? "ongoing"
                                                                           : "unfinished";
        table_cell(&table, "%s%s", *verdict ? verdict : state,
                   json_flag(row, "pinned") ? ", pinned" : "");
        table_cell(&table, "%.10s", started);
    }
    table_print(&table);
}

static bool list(struct db *db, const struct arguments *arguments, struct error *error)
{
    struct data_printer printer;
    if (!data_begin(&printer, arguments, error))
        return false;
    cJSON *rows = tournaments_list(db, INT64_MAX, INT_MAX, error);
    if (!rows)
        return false;
    data_print(&printer, rows);
    data_end(&printer, bare_heading);
    if (!printer.json && !printer.csv)
        print_table(rows);
    cJSON_Delete(rows);
    return true;
}

const struct command tournaments_command = {
    .name = "tournaments",
    .words = "",
    .summary = "List the tournaments, comparisons, tunings, events and ladders",
    .flags = {data_flags},
    .db_mode = DB_READ,
    .run_with_db = list,
};
