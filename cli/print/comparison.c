#include "cli/print/comparison.h"

#include "base/format.h"
#include "base/text.h"
#include "cli/print/faults.h"
#include "cli/print/json_csv.h"
#include "cli/print/load.h"
#include "cli/print/table.h"
#include "runner/standings/comparison_report.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const char *const sides[] = {"candidate", "baseline"};

static char *label_of(const cJSON *bot)
{
    const char *parameters = json_text(bot, "parameters");
    return alloc_format("%s@%" PRId64 "%s%s%s", json_text(bot, "bot"), json_integer(bot, "version"),
                        *parameters ? " (" : "", parameters, *parameters ? ")" : "");
}

static struct short_text signed_member(const cJSON *object, const char *key)
{
    double value = json_number_or_nan(object, key);
    return isnan(value) ? (struct short_text){"open"} : format_signed(value);
}

static struct short_text count_member(const cJSON *object, const char *key)
{
    return format_count(json_integer(object, key));
}

static bool has_opponents(const cJSON *report)
{
    return json_get(report, "opponents")->child;
}

static bool has_method(const cJSON *report, const char *method)
{
    return text_equal(json_text(report, "method"), method);
}

static void print_verdict(const cJSON *report)
{
    char *candidate = label_of(json_get(report, "candidate"));
    char *baseline = label_of(json_get(report, "baseline"));
    printf("%s: %s %s %s%s, read from the side of %s\n\n", json_text(report, "name"), candidate,
           has_opponents(report) ? "and" : "against", baseline,
           has_opponents(report) ? " against the same opponents" : "", candidate);
    printf("Verdict     %s: %s %s.\n", json_text(report, "verdict"), candidate,
           json_text(report, "finding"));
    free(candidate);
    free(baseline);
}

static void print_difference(const cJSON *report, bool duel)
{
    printf("Difference  %s %s", signed_member(report, "difference").text,
           json_text(report, "unit"));
    double baseline = json_number(json_get(report, "baseline"), "mean_score");
    if (!duel && baseline > 0)
        printf(" (%s%%)", format_signed(100 * json_number(report, "difference") / baseline).text);
    if (cJSON_IsNumber(json_get(report, "low")) || cJSON_IsNumber(json_get(report, "high")))
        printf(", 95%% interval %s to %s", signed_member(report, "low").text,
               signed_member(report, "high").text);
    if (!duel && json_flag(report, "lower_is_better"))
        fputs("; a gain is a lower score", stdout);
    if (duel)
        printf("; likelihood of superiority %.1f%%", 100 * json_number(report, "superiority"));
    putchar('\n');
}

static void print_statistics(const cJSON *report, bool duel)
{
    const cJSON *test = json_get(report, "test");
    if (json_integer(report, "seeds") > 0)
        print_difference(report, duel);
    printf("Seeds       %s: %s won, %s tied, %s lost", count_member(report, "seeds").text,
           count_member(report, "won").text, count_member(report, "tied").text,
           count_member(report, "lost").text);
    if (!json_flag(report, "paired"))
        printf("; each %s unrelated games, as the referee cannot be seeded",
               count_member(report, "games_per_seed").text);
    else if (has_opponents(report))
        printf("; each %s games, from every seat", count_member(report, "games_per_seed").text);
    else if (duel)
        printf("; each played from %s", has_method(report, "pairs") ? "both seats" : "every seat");
    if (json_integer(report, "pilot_seeds") > 0)
        printf("; %s more set the test's scale", count_member(report, "pilot_seeds").text);
    printf("\nTest        a gain of %s against one of %s %s%s, with error rates of %g%% and %g%%\n",
           signed_member(test, "lower").text, signed_member(test, "upper").text,
           json_flag(test, "normalized") ? "normalized " : "", json_text(report, "unit"),
           100 * json_number(test, "alpha"), 100 * json_number(test, "beta"));
    if (!duel)
        printf("Cap         %s points on a seed; %s went beyond it\n",
               format_number(json_number_or_nan(test, "cap")).text,
               count_member(report, "clipped_seeds").text);
}

static void print_sides(const cJSON *report)
{
    struct table table = {0};
    table_headings(&table, "| >Mean score | >Faults | >Thinking | >At worst");
    for (size_t i = 0; i < COUNT(sides); i++) {
        const cJSON *bot = json_get(report, sides[i]);
        char *label = label_of(bot);
        table_text(&table, label);
        table_text(&table, format_number(json_number_or_nan(bot, "mean_score")).text);
        table_text(&table, count_member(bot, "faults").text);
        table_text(&table, format_duration(json_number(bot, "think_mean_us") / 1e6).text);
        table_text(&table, format_duration(json_number(bot, "think_worst_us") / 1e6).text);
        free(label);
    }
    putchar('\n');
    table_print(&table);
}

static void add_share(struct table *table, const cJSON *row, const char *key)
{
    table_cell(table, "%.1f%%", 100 * json_number(row, key));
}

static void print_opponents(const cJSON *report)
{
    struct table table = {0};
    table_headings(&table, "Opponent | >Candidate's points | >Baseline's | >Elo | >95% interval");
    const cJSON *row, *rows = json_get(report, "opponents");
    cJSON_ArrayForEach (row, rows) {
        char *label = label_of(row);
        table_text(&table, label);
        add_share(&table, row, "candidate_share");
        add_share(&table, row, "baseline_share");
        table_text(&table, signed_member(row, "difference").text);
        table_cell(&table, "%s to %s", signed_member(row, "low").text,
                   signed_member(row, "high").text);
        free(label);
    }
    putchar('\n');
    table_print(&table);
}

/* Names the bot of each fault on the seed, since either side's may have decided it. */
static void add_status(struct table *table, const cJSON *seed, bool duel)
{
    struct buffer text = {0};
    const cJSON *fault, *faults = json_get(seed, "faults");
    cJSON_ArrayForEach (fault, faults) {
        buffer_printf(&text, "%s%s@%" PRId64 ": %s", text.length ? ", " : "",
                      json_text(fault, "bot"), json_integer(fault, "version"),
                      json_text(fault, "status"));
        if (duel)
            buffer_printf(&text, " in #%" PRId64, json_integer(fault, "game"));
    }
    table_text(table, text.length ? text.bytes : "ok");
    buffer_free(&text);
}

static void print_worst(const struct arguments *arguments, const cJSON *report, bool duel)
{
    struct table table = {0};
    table_heading(&table, "Worst seeds", RIGHT);
    if (has_method(report, "pairs"))
        table_heading(&table, "Points of 2", RIGHT);
    table_heading(&table, has_method(report, "shares") ? "Lead in points" : "Score difference",
                  RIGHT);
    table_headings(&table, "Status | To replay");
    const cJSON *seed, *worst = json_get(report, "worst");
    cJSON_ArrayForEach (seed, worst) {
        struct buffer command = {0};
        add_debug_command(&command, arguments, json_integer(seed, "game"),
                          json_integer(seed, "seat"), duel);
        table_cell(&table, "%s%s", json_flag(seed, "pilot") ? "(pilot) " : "",
                   json_text(seed, "seed"));
        if (has_method(report, "pairs"))
            table_cell(&table, "%g", json_number(seed, "points"));
        table_text(&table, signed_member(seed, "difference").text);
        add_status(&table, seed, duel);
        table_text(&table, command.bytes);
        buffer_free(&command);
    }
    putchar('\n');
    table_print(&table);
    puts("\nTo watch one, start 'sensei serve' and open /games/ID.");
}

static void add_option(struct buffer *command, const char *flag, const char *value)
{
    buffer_add_text(command, flag);
    text_add_shell_word(command, value);
}

static void print_weak_spot(const struct arguments *arguments, const cJSON *report,
                            const cJSON *spot)
{
    const cJSON *condition, *candidate = json_get(report, "candidate");
    char *label = alloc_format("%s@%" PRId64, json_text(candidate, "bot"),
                               json_integer(candidate, "version"));
    struct buffer command = {0};
    add_command_line(&command, arguments, "games");
    add_option(&command, " ", json_text(report, "name"));
    add_option(&command, " --bot ", label);
    cJSON_ArrayForEach (condition, json_get(spot, "where"))
        add_option(&command, " --where ", condition->valuestring);
    const char *caution = json_text(spot, "caution");
    text_print(stdout, "\n%s %s.\n%s%sTo list them: %s\n", label, json_text(spot, "finding"),
               caution, *caution ? "\n" : "", command.bytes);
    buffer_free(&command);
    free(label);
}

static void print_warnings(const cJSON *report, bool duel, bool listed)
{
    int64_t seeds = json_integer(report, "seeds");
    if (seeds > 0 && json_integer(report, "tied") == seeds)
        puts(duel ? "\nEvery seed was split evenly, as happens when both bots play alike."
                  : "\nNo seed differed: the two bots scored the same on all of them.");
    else if (json_flag(report, "sparse"))
        puts("\nThe results hardly vary, so one won and one lost seed were added to the estimate.");
    if (json_flag(report, "tail_dependent"))
        printf("\nWarning: the outcome is tail-dependent: it hangs on a few differences beyond the "
               "cap.\nTest again with a larger one, such as --cap %.0f.\n",
               fmax(fabs(json_number(json_get(report, "baseline"), "mean_score")),
                    4 * json_number(json_get(report, "test"), "cap")));
    if (!json_flag(report, "finished"))
        puts("\nSeeds count in order, and the next one is another shard's. The verdict comes once "
             "the shards are merged.");
    else if (json_flag(report, "out_of_seeds") && !json_flag(report, "tail_dependent"))
        printf("\nUndecided does not mean equal. To go on, repeat the command with its --name and "
               "%s.\n",
               listed ? "a longer --seed-list" : "a larger --seeds");
}

static const cJSON *entrant_at(const cJSON *report, size_t position)
{
    return position < COUNT(sides)
               ? json_get(report, sides[position])
               : cJSON_GetArrayItem(json_get(report, "opponents"), (int)(position - COUNT(sides)));
}

static bool print_faults(struct db *db, const struct arguments *arguments,
                         const struct tournament *tournament, const cJSON *report,
                         struct error *error)
{
    bool ok = true, warned = false;
    for (size_t i = 0; ok && i < tournament->entrant_count; i++) {
        const cJSON *bot = entrant_at(report, i);
        if (json_integer(bot, "faults") == 0)
            continue;
        if (!warned)
            puts(tournament->seats > 1
                     ? "\nWarning: there were faults, and those games count like any other."
                     : "\nWarning: there were faults. They make the test slow and its estimate "
                       "rough, so mend them first.");
        warned = true;
        ok = faults_print(db, arguments, tournament->id, bot, error);
    }
    for (size_t i = 0; ok && i < tournament->entrant_count; i++)
        ok = warnings_print(db, tournament->id, entrant_at(report, i), error);
    return ok;
}

static void print_csv(cJSON *report)
{
    cJSON *rows = cJSON_CreateArray();
    cJSON_AddItemReferenceToArray(rows, report);
    struct data_printer printer = {.csv = true};
    data_print(&printer, rows);
    data_end(&printer, "");
    cJSON_Delete(rows);
}

bool comparison_print(struct db *db, const struct arguments *arguments,
                      const struct tournament *tournament, struct error *error)
{
    cJSON *report = comparison_report(db, tournament, error);
    if (!report)
        return false;
    bool ok = true, duel = tournament->seats > 1;
    if (flag_given(arguments, "json")) {
        print_json(report);
    } else if (flag_given(arguments, "csv")) {
        print_csv(report);
    } else {
        print_verdict(report);
        print_statistics(report, duel);
        if (has_opponents(report) && json_integer(report, "seeds") > 0)
            print_opponents(report);
        print_sides(report);
        if (json_get(report, "worst")->child)
            print_worst(arguments, report, duel);
        for (const cJSON *spot = json_get(report, "weak_spots")->child; spot; spot = spot->next)
            print_weak_spot(arguments, report, spot);
        print_warnings(report, duel, tournament->seed_list.count > 0);
        load_print_mark(tournament);
        ok = print_faults(db, arguments, tournament, report, error);
    }
    const char *verdict = json_text(report, "verdict");
    if (ok && flag_given(arguments, "require-better") && !text_equal(verdict, "better"))
        ok = fail(error, "the verdict is '%s', and --require-better was given", verdict);
    cJSON_Delete(report);
    return ok;
}
