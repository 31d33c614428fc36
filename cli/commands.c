#include "cli/commands.h"

extern const struct command run_command, resume_command, compare_command, tune_command,
    standings_command, games_command, tournaments_command, trace_command, new_command, bots_command,
    debug_command, verify_command, withdraw_command, delete_command, merge_command, backup_command,
    slurm_task_command, serve_command, connect_command, export_command, host_command, pin_command,
    referee_command, ladder_command;

/* In the order of `sensei --help`. */
// clang-format off
const struct command *const commands[] = {
    &new_command,
    &run_command,
    &resume_command,
    &compare_command,
    &tune_command,
    &ladder_command,
    &standings_command,
    &games_command,
    &tournaments_command,
    &bots_command,
    &referee_command,
    &debug_command,
    &trace_command,
    &verify_command,
    &serve_command,
    &pin_command,
    &export_command,
    &host_command,
    &connect_command,
    &withdraw_command,
    &delete_command,
    &merge_command,
    &backup_command,
    &slurm_task_command,
    NULL,
};
