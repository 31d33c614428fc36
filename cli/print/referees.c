#include "cli/print/referees.h"

#include "base/format.h"
#include "base/text.h"
#include "cli/print/table.h"
#include "db/tables/referees.h"
#include "runner/referees/approval.h"
#include "runner/referees/jar.h"
#include "runner/referees/registry.h"

static const char bare_heading[] =
    "name,least_seats,most_seats,seeded,has_leagues,lower_is_better,added_here,referee,folder,"
    "seed_flag,league_flag";

static struct short_text seats_text(int64_t least, int64_t most)
{
    return least == most ? format_short("%d", (int)least)
                         : format_short("%d to %d", (int)least, (int)most);
}

static void fill_row(cJSON *row, struct db *db, const struct referee *referee)
{
    const struct referee_traits *traits = &referee->traits;
    json_set_text(row, "name", referee->name);
    json_set_number(row, "least_seats", traits->least_seats);
    json_set_number(row, "most_seats", traits->most_seats);
    json_set_flag(row, "seeded", !traits->ignores_seed);
    json_set_flag(row, "has_leagues", traits->has_leagues);
    json_set_flag(row, "lower_is_better", traits->lower_is_better);
    json_set_flag(row, "added_here", approval_is_given(db, referee));
    struct buffer program = {0};
    referee_add_program(referee, &program);
    json_set_text(row, "referee", buffer_text(&program));
    json_set_text(row, "folder", referee->folder);
    struct jar_findings found = jar_findings_of(referee);
    json_set_text(row, "seed_flag", found.seed_form);
    json_set_text(row, "league_flag", found.league_form);
    buffer_free(&program);
}

static cJSON *load_rows(struct db *db, const char *name, struct error *error)
{
    cJSON *stored = referees_list(db, name, error), *rows = cJSON_CreateArray();
    bool ok = stored && (!name || stored->child || registry_fail_absent(db, name, error));
    for (const cJSON *row = ok ? stored->child : NULL; ok && row; row = row->next) {
        struct referee referee;
        ok = referee_from_row(row, &referee, error);
        if (ok)
            fill_row(json_add_object(rows), db, &referee);
        referee_free(&referee);
    }
    cJSON_Delete(stored);
    return json_keep_if(ok, rows);
}

static void print_table(const cJSON *rows)
{
    struct table table = {0};
    table_headings(&table, "Game | Seats | Seeded | Best score | Runs | Referee | Folder");
    for (const cJSON *row = rows->child; row; row = row->next) {
        table_text(&table, json_text(row, "name"));
        table_text(
            &table,
            seats_text(json_integer(row, "least_seats"), json_integer(row, "most_seats")).text);
        table_text(&table, json_flag(row, "seeded") ? "yes" : "no");
        table_text(&table, json_flag(row, "lower_is_better") ? "lowest" : "highest");
        table_text(&table, json_flag(row, "added_here") ? "yes" : "once you add it");
        table_text(&table, json_text(row, "referee"));
        table_text(&table, json_text(row, "folder"));
    }
    table_print(&table);
}

bool referees_print(struct db *db, const struct arguments *arguments, const char *name,
                    struct error *error)
{
    struct data_printer printer;
    cJSON *rows = data_begin(&printer, arguments, error) ? load_rows(db, name, error) : NULL;
    if (!rows)
        return false;
    data_print(&printer, rows);
    data_end(&printer, bare_heading);
    if (!printer.json && !printer.csv && rows->child)
        print_table(rows);
    else if (!printer.json && !printer.csv)
        puts("No referee has been added. 'sensei referee --help' says how.");
    cJSON_Delete(rows);
    return true;
}

static void print_jar_league(const struct jar_findings *found)
{
    if (found->league_form && found->league)
        printf("It takes a league as %s. It plays league %d unless you give --set league=N.\n",
               found->league_form, found->league);
    else if (found->league_form)
        printf("It takes a league as %s; choose one with --set league=N.\n", found->league_form);
    else
        puts("It takes no league flag.");
}

static void print_jar_limits(const struct referee *referee, const struct jar_findings *found)
{
    const struct game_option *options = refereed_game(referee->name, &referee->traits)->options;
    printf("Bots get %d ms for the first turn and %d ms for the others",
           options[REFEREED_OPTION_FIRST_TURN_MS].default_value,
           options[OPTION_TURN_MS].default_value);
    puts(referee->traits.turn_ms ? ", as in the game."
                                 : ". The trial did not show the game's own\n"
                                   "limit; if it differs, give --set turn-ms=N.");
    if (found->limit != JAR_LIMIT_LIFTED)
        printf("The engine's own clock stays on, since %s.\n"
               "So a game in which it wrongly finds a bot late is run again, which takes longer.\n",
               found->limit == JAR_LIMIT_NO_COMPILER
                   ? "this Java has no compiler; install JDK 11 or later and add it again"
                   : "this jar's engine is not the usual one");
}

static void print_jar_findings(const struct referee *referee)
{
    struct jar_findings found = jar_findings_of(referee);
    if (found.seed_form)
        printf("It takes a seed as %s.\n", found.seed_form);
    print_jar_league(&found);
    print_jar_limits(referee, &found);
}

bool referees_print_added(struct db *db, const struct arguments *arguments,
                          const struct referee *referee, struct error *error)
{
    if (flag_given(arguments, "json") || flag_given(arguments, "csv"))
        return referees_print(db, arguments, referee->name, error);
    const struct referee_traits *traits = &referee->traits;
    printf("Added %s, a game for %s, in which the %s score is best.\n", referee->name,
           seats_text(traits->least_seats, traits->most_seats).text,
           traits->lower_is_better ? "lowest" : "highest");
    if (traits->ignores_seed)
        puts("It cannot be seeded, so its games are not paired, and a verdict takes more of them.");
    if (referee->jar)
        print_jar_findings(referee);
    struct buffer command = {0};
    add_command_line(&command, arguments, "run");
    text_print(stdout, "To play: %s %s BOT...\n", command.bytes, referee->name);
    buffer_free(&command);
    return true;
}
