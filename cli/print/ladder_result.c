#include "cli/print/ladder_result.h"

#include "base/format.h"
#include "base/text.h"
#include "cli/print/table.h"

#include <math.h>

static void add_place(struct table *table, const cJSON *place, bool by_elo)
{
    struct short_text (*show)(double) = by_elo ? format_signed : format_number;
    double low = json_number_or_nan(place, "low"), high = json_number_or_nan(place, "high");
    const char *parameters = json_text(place, "parameters");
    table_cell(table, "%s%s", json_flag(place, "close_to_above") ? "~" : "",
               format_number(json_number(place, "rank")).text);
    table_cell(table, "%s%s%s", json_text(place, "name"), *parameters ? " " : "", parameters);
    table_text(table, format_count(json_integer(place, "version")).text);
    table_text(table, json_flag(place, "in_final") ? format_count(json_integer(place, "games")).text
                                                   : "-");
    table_text(table, show(json_number_or_nan(place, "rating")).text);
    if (isnan(low) || isnan(high))
        table_text(table, "-");
    else
        table_cell(table, "%s to %s", show(low).text, show(high).text);
    table_text(table, format_number(json_number_or_nan(place, "ladder_rank")).text);
}

static void print_places(const cJSON *result)
{
    const cJSON *place, *places = json_get(result, "places");
    bool by_elo = json_flag(result, "by_elo"), any_close = false;
    struct table table = {0};
    table_heading(&table, "Place", RIGHT);
    table_heading(&table, json_flag(result, "among_house_bots") ? "Bot" : "Player", LEFT);
    table_headings(&table, ">Version | >Games");
    table_heading(&table, by_elo ? "Elo" : "Mean", RIGHT);
    table_headings(&table, ">95% interval | >Ladder rank");
    cJSON_ArrayForEach (place, places) {
        add_place(&table, place, by_elo);
        any_close |= json_flag(place, "close_to_above");
    }
    table_print(&table);
    if (any_close)
        puts("~ The final cannot tell it apart from the one above.");
    if (cJSON_GetArraySize(places) > json_integer(result, "finalists"))
        puts("Whoever was not in the final follows in the ladder's order.");
    for (const cJSON *bot = json_get(result, "left_out")->child; bot; bot = bot->next)
        text_print(stdout,
                   "%s@%d has no place: its games kept failing, so it could not be rated.\n",
                   json_text(bot, "bot"), (int)json_integer(bot, "version"));
    if (json_flag(result, "under_load"))
        puts("The final was played under load, which weakens bots that time themselves.");
}

static void print_outcome(const cJSON *result)
{
    const cJSON *winner = cJSON_GetArrayItem(json_get(result, "places"), 0);
    int64_t games = json_integer(result, "games"), seeds = json_integer(result, "seeds");
    if (!winner) {
        puts("It is over. No bot was entered, so there is no podium.");
    } else if (!*json_text(result, "tournament")) {
        text_print(stdout, "It is over. %s wins, with nobody to play a final against.\n",
                   json_text(winner, "name"));
    } else {
        text_print(stdout, "The result, by '%s': %s game%s on %s fresh seed%s\n\n",
                   json_text(result, "tournament"), format_count(games).text, plural(games),
                   format_count(seeds).text, plural(seeds));
        print_places(result);
        puts("\nThe ladder before the final:");
    }
}

void ladder_result_print(const cJSON *result)
{
    const char *state = json_text(result, "state");
    const char *deadline = json_text(json_get(result, "deadline"), "text");
    if (text_equal(state, "over"))
        print_outcome(result);
    else if (text_equal(state, "playing"))
        text_print(stdout, "Not these standings but '%s' decides, which has had %s of %s games.\n",
                   json_text(result, "tournament"),
                   format_count(json_integer(result, "games")).text,
                   format_count(json_integer(result, "planned_games")).text);
    else if (text_equal(state, "waiting"))
        printf("Entries closed on %s. The final, which decides, is yet to start.\n", deadline);
    else if (*deadline)
        printf("Entries close on %s. A final then decides.\n", deadline);
}
