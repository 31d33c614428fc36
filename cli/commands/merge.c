#include "base/format.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "runner/tournament/advance.h"

#include <inttypes.h>

static const struct flag merge_flags[] = {
    {"only", "NAME", "take just this tournament and its bots (repeatable)"},
    {"prefix", "TEXT", "put this in front of the tournaments' names"},
    {0},
};

static void print_notice(const struct merge_notice *notice)
{
    if (notice->kind == MERGE_RENUMBERED)
        text_print(stderr, "%s@%" PRId64 " of %s is %s@%" PRId64 " here.\n", notice->name,
                   notice->their_number, notice->path, notice->name, notice->our_number);
    else if (notice->kind == MERGE_HOST_LINKS)
        text_print(stderr,
                   "'%s' comes with its host's links; a new link from its page ends them.\n",
                   notice->name);
    else
        text_print(stderr, "'%s' comes with the e-mail address%s of %s player%s.\n", notice->name,
                   notice->emails == 1 ? "" : "es", format_count(notice->emails).text,
                   plural(notice->emails));
}

static void print_tournament(const struct merged_tournament *merged)
{
    printf("%s: added %s game%s", merged->name, format_count(merged->added).text,
           plural(merged->added));
    if (merged->present > 0)
        printf(", had %s already", format_count(merged->present).text);
    if (merged->missing > 0)
        printf("; %s still to play\n", format_count(merged->missing).text);
    else
        puts(merged->finished ? "; it is finished" : "");
}

static bool merge_files(const struct arguments *arguments, struct error *error)
{
    struct merge_request request = {.paths = &arguments->words,
                                    .prefix = flag_text(arguments, "prefix")};
    flag_values(arguments, "only", &request.only);
    struct merge_report report = {0};
    struct merge *merge = merge_open(&request, database_path(arguments), error);
    struct db *db = merge ? db_open(database_path(arguments), DB_WRITE_OR_CREATE, error) : NULL;
    /* Commit durably, since people delete the files that they have merged. */
    bool ok = db && db_make_durable(db, error) && merge_and_advance(merge, db, &report, error);
    if (ok) {
        db_try_to_scrub(db); /* so that no trace of erased e-mail addresses is left */
        for (size_t i = 0; i < report.notice_count; i++)
            print_notice(&report.notices[i]);
    }
    for (size_t i = 0; ok && i < report.count; i++)
        print_tournament(&report.tournaments[i]);
    if (ok && report.count == 0)
        puts("There was no tournament to merge.");
    db_close(db);
    merge_close(merge);
    merge_report_free(&report);
    strings_free(&request.only);
    return ok;
}

const struct command merge_command = {
    .name = "merge",
    .words = "FILE...",
    .least_words = 1,
    .most_words = ANY_NUMBER,
    .summary = "Add other databases' bots and results to this one",
    .details = "It merges all files or none, leaves them as they are, and can safely be repeated.\n"
               "Tournaments match by name. A game that is in both with another result is refused.\n"
               "An event or a ladder comes with its players, and with their e-mail addresses.",
    .flags = {merge_flags},
    .run = merge_files,
};
