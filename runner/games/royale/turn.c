/* A turn from start to end. */
#include "runner/games/royale/royale_phases.h"

static void pay_free_gold(struct royale_state *state)
{
    for (int seat = 0; seat < 2; seat++)
        if (!state->players[seat].disqualified)
            state->players[seat].gold += free_gold(state);
}

static void remove_dead_creeps(struct royale_state *state)
{
    const struct royale_unit *end = state->creeps + royale_creep_count(state);
    struct royale_unit *kept = state->creeps;
    for (const struct royale_unit *creep = state->creeps; creep < end; creep++) {
        if (creep->hp > 0)
            *kept++ = *creep;
        else
            state->players[creep->owner].creep_count--;
    }
}

static void round_positions(struct royale_state *state)
{
    for (int i = 0; i < royale_creep_count(state); i++)
        place(&state->creeps[i].at, rounded(state->creeps[i].at));
    for (int seat = 0; seat < 2; seat++)
        place(&state->players[seat].queen.at, rounded(state->players[seat].queen.at));
    if (state->index.at_rest)
        return;
    for (int id = 0; id < state->site_count; id++)
        state->sites[id].at = rounded(state->sites[id].at);
    royale_index_sites(state);
}

bool royale_play_turn(struct royale_state *state, const struct royale_order orders[2])
{
    if (state->over)
        return false;
    royale_obey(state, orders);
    royale_run_creeps(state);
    royale_run_structures(state);
    pay_free_gold(state);
    remove_dead_creeps(state);
    round_positions(state);
    state->turn++;
    state->over = state->turn >= royale_turns(state) || royale_score(state, 0) <= 0
                  || royale_score(state, 1) <= 0;
    return !state->over;
}

static enum royale_flaw find_flaw(const struct royale_command *command, int site_count)
{
    if (command->train >> site_count)
        return FLAW_IN_TRAINING;
    if (command->action == ROYALE_BUILD && (command->site < 0 || command->site >= site_count))
        return FLAW_IN_ACTION;
    return FLAW_NONE;
}

bool royale_step(struct royale_state *state, const struct royale_command commands[2])
{
    const struct royale_order orders[2] = {
        {.command = commands[0], .flaw = find_flaw(&commands[0], state->site_count)},
        {.command = commands[1], .flaw = find_flaw(&commands[1], state->site_count)},
    };
    return royale_play_turn(state, orders);
}
