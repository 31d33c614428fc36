#include "cli/bot_flags.h"
#include "cli/print/json_csv.h"
#include "cli/run_common.h"
#include "cli/slurm_flags.h"

static const struct flag resume_flags[] = {
    {"require-better", NULL, "for a comparison: exit with 1 unless the verdict is 'better'"},
    {0},
};

const struct command resume_command = {
    .name = "resume",
    .words = "[NAME]",
    .most_words = 1,
    .summary = "Play what a tournament, comparison or tuning still lacks",
    .details =
        "It needs only the database, which holds the bots too. Without a name, it takes the\n"
        "one that was started or resumed last.",
    .flags = {jobs_flags, shard_flags, slurm_flags, trust_flags, resume_flags, data_flags},
    .db_mode = DB_WRITE,
    .run_with_db = resume_and_play,
};
