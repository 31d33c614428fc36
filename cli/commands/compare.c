#include "base/text.h"
#include "cli/bot_flags.h"
#include "cli/print/json_csv.h"
#include "cli/run_common.h"

static const struct flag test_flags[] = {
    {"against", "BOT", "both play this opponent instead of each other (repeatable)"},
    {"seeds", "N",
     "give up after N seeds, the pilot aside (5000; 20000 with over two bots or seats)"},
    {"margin", "X", "the gain worth finding (20 Elo, or 1% of the baseline's score)"},
    {"no-regression", NULL, "ask instead whether it loses less than the margin"},
    {"bounds", "LOW,HIGH", "test a gain of LOW against one of HIGH, in place of a margin"},
    {"cap", "X", "solo: count a seed's difference as X at most (from the pilot)"},
    {"alpha", "P", "the chance of a false 'better' (0.05)"},
    {"beta", "P", "the chance of a false 'not-better' (0.05)"},
    {"normalized", NULL, "duels: take the bounds as normalized Elo"},
    {"require-better", NULL, "exit with 1 unless the verdict is 'better'"},
    {0},
};

static bool read_bounds(const char *typed, cJSON *test, struct error *error)
{
    struct strings parts = {0};
    text_split(typed, ',', &parts);
    double lower = 0, upper = 0;
    bool ok = parts.count == 2 && text_to_number(parts.items[0], &lower)
              && text_to_number(parts.items[1], &upper);
    strings_free(&parts);
    json_set_number(test, "lower", lower);
    json_set_number(test, "upper", upper);
    return ok || fail_usage(error, "--bounds takes two numbers such as 0,20, not '%s'", typed);
}

/* The keys of the stored settings are the names of the flags. */
static bool read_test(const struct arguments *arguments, cJSON *test, struct error *error)
{
    static const char *const numbers[] = {"margin", "cap", "alpha", "beta"};
    static const char *const switches[] = {"no-regression", "normalized"};
    for (size_t i = 0; i < COUNT(numbers); i++) {
        double value = 0;
        if (!flag_number(arguments, numbers[i], &value, error))
            return false;
        if (flag_given(arguments, numbers[i]))
            json_set_number(test, numbers[i], value);
    }
    for (size_t i = 0; i < COUNT(switches); i++)
        if (flag_given(arguments, switches[i]))
            json_set_flag(test, switches[i], true);
    const char *bounds = flag_text(arguments, "bounds");
    return !bounds || read_bounds(bounds, test, error);
}

static bool compare(const struct arguments *arguments, struct error *error)
{
    cJSON *test = cJSON_CreateObject();
    bool ok = read_test(arguments, test, error) && describe_and_play(arguments, test, error);
    cJSON_Delete(test);
    return ok;
}

const struct command compare_command = {
    .name = "compare",
    .words = "GAME CANDIDATE BASELINE",
    .least_words = 3,
    .most_words = 3,
    .summary = "Find out whether one bot is better than another",
    .details = "It plays until a sequential test decides, and says where the candidate loses.\n"
               "After a rebuild: sensei compare tetris ./my.so my@previous\n"
               "'sensei run --help' lists the games' options.",
    .flags = {test_flags, description_flags, jobs_flags, shard_flags, bot_flags, trust_flags,
              data_flags},
    .more_help = print_bot_forms,
    .run = compare,
};
