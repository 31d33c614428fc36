#include "cli/print/tuning.h"

#include "base/format.h"
#include "base/text.h"
#include "cli/print/json_csv.h"
#include "cli/print/load.h"
#include "cli/print/table.h"
#include "db/tables/tunings.h"
#include "runner/tune/tuning_report.h"

#include <inttypes.h>
#include <math.h>

static struct short_text exact_member(const cJSON *object, const char *key)
{
    double value = json_number_or_nan(object, key);
    return isnan(value) ? format_short("-") : format_short("%.15g", value);
}

bool tuning_print_ranges(struct db *db, const struct tournament *tuning, struct error *error)
{
    cJSON *stored = tuning_load(db, tuning->id, error);
    if (!stored)
        return false;
    const cJSON *range, *ranges = json_get(stored, "ranges");
    cJSON_ArrayForEach (range, ranges)
        text_print(stderr, "%s: %s takes %s from %s to %s\n", tuning->name,
                   json_text(range, "name"),
                   json_flag(range, "whole") ? "whole numbers" : "any number",
                   exact_member(range, "low").text, exact_member(range, "high").text);
    cJSON_Delete(stored);
    return true;
}

static void print_heading(const cJSON *report)
{
    const cJSON *start = json_get(report, "start");
    printf("%s: tuning %s@%" PRId64 ", %s", json_text(report, "name"), json_text(start, "bot"),
           json_integer(start, "version"), format_count(json_integer(report, "games")).text);
    if (!json_flag(report, "finished"))
        printf(" of %s", format_count(json_integer(report, "planned_games")).text);
    fputs(" games", stdout);
    const cJSON *against = json_get(report, "against");
    for (const cJSON *bot = against->child; bot; bot = bot->next)
        printf("%s%s@%" PRId64, bot == against->child ? " against " : ", ", json_text(bot, "bot"),
               json_integer(bot, "version"));
    puts("\n");
}

static bool is_at_end(const cJSON *range)
{
    double value = json_number_or_nan(range, "value");
    double low = json_number(range, "low"), high = json_number(range, "high");
    return (value == low || value == high) && !(json_flag(range, "whole") && high - low == 1);
}

static void print_ranges(const cJSON *report)
{
    struct table table = {0};
    table_headings(&table, "Parameter | >Range | >Start | >Best | >Effect |");
    for (const cJSON *range = json_get(report, "ranges")->child; range; range = range->next) {
        table_text(&table, json_text(range, "name"));
        table_cell(&table, "%s..%s", exact_member(range, "low").text,
                   exact_member(range, "high").text);
        table_text(&table, exact_member(range, "start").text);
        table_text(&table, exact_member(range, "value").text);
        table_text(&table, format_number(json_number_or_nan(range, "effect")).text);
        table_text(&table, is_at_end(range) ? "at the end of its range" : "");
    }
    table_print(&table);
    printf(
        "Effect: from the worst to the best value usually tried, in %s; 0 if within the noise.\n",
        json_text(report, "unit"));
}

static void print_warnings(const cJSON *report)
{
    const cJSON *first = json_get(report, "first_fault");
    if (json_integer(report, "faults") > 0)
        text_print(
            stdout, "\nWarning: %s of the games had a fault. The first, with %s, was '%s': %s\n",
            format_count(json_integer(report, "faults")).text, json_text(first, "parameters"),
            json_text(first, "status"), json_text(first, "cause"));
    const cJSON *range = json_get(report, "ranges")->child;
    while (range && json_number_or_nan(range, "effect") == 0)
        range = range->next;
    if (!range)
        puts("\nWarning: no parameter had a measurable effect. Does the bot read them?");
}

static void print_outcome(const cJSON *report)
{
    const cJSON *check = json_get(report, "comparison"), *tuned = json_get(check, "candidate");
    if (json_integer(check, "seeds") > 0)
        printf("\nOn %s unused seeds, %s@%" PRId64 " gained %s %s; the verdict is '%s' (%s).\n",
               format_count(json_integer(check, "seeds")).text, json_text(tuned, "bot"),
               json_integer(tuned, "version"), format_signed(json_number(check, "difference")).text,
               json_text(check, "unit"), json_text(check, "verdict"), json_text(check, "name"));
    if (!json_flag(report, "finished"))
        return;
    printf("%s%s\n", tuned ? "" : "\n", json_text(report, "outcome"));
    if (tuned && text_equal(json_text(check, "verdict"), "better"))
        printf("They are stored as %s@%" PRId64 ".\n", json_text(tuned, "bot"),
               json_integer(tuned, "version"));
    else if (json_flag(check, "out_of_seeds"))
        puts("To decide it, repeat the command with its --name and more --seeds.");
    else
        puts("Keep the starting version, or search on: repeat the command with its --name and "
             "more --games.");
}

bool tuning_print(struct db *db, const struct arguments *arguments, const struct tournament *tuning,
                  struct error *error)
{
    struct data_printer printer;
    cJSON *report =
        data_begin(&printer, arguments, error) ? tuning_report(db, tuning, error) : NULL;
    if (!report)
        return false;
    if (printer.json) {
        print_json(report);
    } else if (printer.csv) {
        cJSON *ranges = json_get(report, "ranges");
        for (cJSON *range = ranges->child; range; range = range->next)
            cJSON_DeleteItemFromObjectCaseSensitive(range, "path");
        data_print(&printer, ranges);
        data_end(&printer, "");
    } else {
        print_heading(report);
        print_ranges(report);
        print_warnings(report);
        load_print_mark(tuning);
        print_outcome(report);
    }
    cJSON_Delete(report);
    return true;
}
