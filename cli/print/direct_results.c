#include "cli/print/direct_results.h"

#include "base/format.h"
#include "base/text.h"
#include "cli/print/table.h"
#include "db/tables/brackets.h"
#include "runner/standings/cross_table.h"

#include <inttypes.h>

enum { WIDEST_CROSS_TABLE = 10 };

static void add_label(struct table *table, const char *before, const cJSON *bot)
{
    const char *parameters = json_text(bot, "parameters");
    table_cell(table, "%s%s@%" PRId64 "%s%s", before, json_text(bot, "bot"),
               json_integer(bot, "version"), *parameters ? " " : "", parameters);
}

static void add_results(struct table *table, const cJSON *results)
{
    if (cJSON_GetArraySize(results) == 3)
        table_cell(table, "%d-%d-%d", results->child->valueint, results->child->next->valueint,
                   results->child->next->next->valueint);
    else
        table_text(table, ".");
}

static void print_cross_table(const cJSON *rows, const cJSON *lines)
{
    struct table table = {0};
    table_heading(&table, "", LEFT);
    char letter[] = "A  ";
    for (const cJSON *line = lines->child; line; line = line->next, letter[0]++)
        table_heading(&table, (char[]){letter[0], '\0'}, RIGHT);
    letter[0] = 'A';
    const cJSON *row = rows->child;
    for (const cJSON *line = lines->child; line; line = line->next, row = row->next, letter[0]++) {
        add_label(&table, letter, row);
        for (const cJSON *results = line->child; results; results = results->next)
            add_results(&table, results);
    }
    table_print(&table);
}

static bool print_league(struct db *db, const struct standings *standings, struct error *error)
{
    size_t count = standings->count - standings->retired_count;
    if (count < 2 || count > WIDEST_CROSS_TABLE || standings->tournament->games == 0
        || (standings->kind == STANDINGS_SOLO && !standings_are_paired(standings->tournament)))
        return true;
    cJSON *lines = cross_table(db, standings, count, error);
    if (!lines)
        return false;
    printf("\n%s by each row against each column:\n\n",
           standings->tournament->seats > 2    ? "Finishes ahead-level-behind"
           : standings->kind == STANDINGS_DUEL ? "Games won-drawn-lost"
                                               : "Seeds won-tied-lost");
    print_cross_table(standings->rows, lines);
    cJSON_Delete(lines);
    return true;
}

static bool are_opponents(const cJSON *place, const cJSON *other)
{
    return other && json_integer(place, "round") == json_integer(other, "round")
           && json_integer(place, "slot") / 2 == json_integer(other, "slot") / 2;
}

static const char *outcome_of(const cJSON *place)
{
    if (!cJSON_IsBool(json_get(place, "advanced")))
        return "";
    return json_flag(place, "advanced")    ? "through"
           : json_flag(place, "withdrawn") ? "withdrawn"
                                           : "out";
}

static void add_match(struct table *table, const cJSON *one, const cJSON *other)
{
    if (other && json_flag(other, "advanced")) {
        const cJSON *winner = other;
        other = one;
        one = winner;
    }
    table_cell(table, "%" PRId64, json_integer(one, "round"));
    add_label(table, "", one);
    if (!other) {
        table_text(table, "");
        table_text(table, "");
        table_text(table, "bye");
        return;
    }
    double points = json_number(one, "points"), other_points = json_number(other, "points");
    table_cell(table, "%.10g : %.10g", points, other_points);
    add_label(table, "", other);
    table_text(table, !json_flag(one, "advanced")     ? "not decided"
                      : json_flag(other, "withdrawn") ? "walkover"
                      : points == other_points        ? "on the tie-break"
                                                      : "");
}

static void print_matches(const cJSON *places, bool lower_is_better)
{
    struct table table = {0};
    bool decided = true;
    for (const cJSON *place = places->child; place; place = place->next)
        decided = decided && cJSON_IsBool(json_get(place, "advanced"));
    table_headings(&table, decided ? ">Round | Winner | >Points | Against |"
                                   : ">Round | Bot | >Points | Against |");
    for (const cJSON *place = places->child; place; place = place->next) {
        const cJSON *other = are_opponents(place, place->next) ? place->next : NULL;
        add_match(&table, place, other);
        place = other ? other : place;
    }
    table_print(&table);
    printf("\nTies go to the %s total score, then fewer faults, then the bot entered first.\n",
           lower_is_better ? "lower" : "higher");
}

static void print_cuts(const cJSON *places)
{
    struct table table = {0};
    table_headings(&table, ">Round | Bot | >Mean |");
    for (const cJSON *place = places->child; place; place = place->next) {
        table_cell(&table, "%" PRId64, json_integer(place, "round"));
        add_label(&table, "", place);
        table_text(&table, format_number(json_number_or_nan(place, "mean_score")).text);
        table_text(&table, outcome_of(place));
    }
    table_print(&table);
    puts("\nA bot's mean is that of its last round. Ties go to fewer faults, then the bot entered "
         "first.");
}

bool direct_results_print(struct db *db, const struct standings *standings, struct error *error)
{
    const struct tournament *tournament = standings->tournament;
    bool is_league = text_equal(tournament->kind, "tournament") || tournament_is_ladder(tournament);
    if (!tournament_is_knockout(tournament))
        return !is_league || print_league(db, standings, error);
    cJSON *places = bracket_rows(db, tournament->id, error);
    if (!places)
        return false;
    putchar('\n');
    if (standings->kind == STANDINGS_DUEL)
        print_matches(places, tournament_lower_is_better(tournament));
    else
        print_cuts(places);
    cJSON_Delete(places);
    return true;
}
