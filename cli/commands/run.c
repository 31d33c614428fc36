#include "cli/bot_flags.h"
#include "cli/print/json_csv.h"
#include "cli/run_common.h"
#include "cli/slurm_flags.h"

static const struct flag run_flags[] = {
    {"seeds", "N", "how many seeds every bot or pair plays (100)"},
    {"format", "F", "solo: all, knockout; else round-robin, gauntlet; duels: knockout"},
    {"sweep", "KEY=1,4,16", "enter the first bot for each value; 3..9 is a range (repeatable)"},
    {0},
};

static void more_help(FILE *out)
{
    print_bot_forms(out);
    print_game_options(out);
}

static bool run(const struct arguments *arguments, struct error *error)
{
    return describe_and_play(arguments, NULL, error);
}

const struct command run_command = {
    .name = "run",
    .words = "GAME BOT...",
    .least_words = 1,
    .most_words = ANY_NUMBER,
    .summary = "Play a tournament and print its standings",
    .details =
        "With the --name of an earlier one, it adds these bots and seeds and plays only what\n"
        "is new. Settings that are left out keep their stored values.",
    .flags = {description_flags, run_flags, jobs_flags, shard_flags, slurm_flags, bot_flags,
              trust_flags, data_flags},
    .more_help = more_help,
    .run = run,
};
