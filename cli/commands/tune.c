#include "cli/bot_flags.h"
#include "cli/print/json_csv.h"
#include "cli/run_common.h"

static const struct flag tune_flags[] = {
    {"param", "NAME=LOW..HIGH", "vary it; a NAME alone has its declared range (repeatable)"},
    {"games", "N", "how many games the search plays (3000)"},
    {"against", "BOT", "play this opponent, not the starting version (repeatable)"},
    {"seeds", "N", "give up the final comparison after N seeds (half the games)"},
    {"name", "NAME", "start this tuning, or go on with it (else GAME-N)"},
    {"set", "OPTION=VALUE", "set one of the game's options (repeatable)"},
    {"seed", "MASTER", "derive the seeds from this one (else from a random one)"},
    {0},
};

const struct command tune_command = {
    .name = "tune",
    .words = "GAME BOT",
    .least_words = 2,
    .most_words = 2,
    .summary = "Search for a bot's best parameters",
    .details =
        "Without --param, it varies all that the bot declares with a range. Unless the bot\n"
        "declares otherwise, 1..9 means whole numbers and 1.0..9.0 any. In the end it stores\n"
        "the best values as a version, and compares that with BOT on unused seeds.\n\n"
        "  sensei tune tetris ./my.py:depth=3 --param depth=1..9 --param holes=0.0..20.0",
    .flags = {tune_flags, jobs_flags, bot_flags, trust_flags, data_flags},
    .more_help = print_bot_forms,
    .run = describe_and_tune,
};
