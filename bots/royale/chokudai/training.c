/* Trains knights almost without pause. Once rich, the bot holds back batches that the enemy's
 * towers would only kill, until it has the gold for a wave or the game is nearly over. */
#include "chokudai.h"
#include "chokudai_weights.h"

enum {
    FORECAST_TURNS = 22,
    FORECAST_ENOUGH_HP = 12,
    MINE_AS_HP = 2,
    NEARLY_AS_CLOSE = 200,
    MAX_FORECAST_ARCHERS = 8,
};

/* Sets up a state with only the enemy's archers and the batches in question, which are about to
 * appear. */
static void stage_attack(const struct position *position, uint32_t barracks,
                         struct royale_state *state)
{
    const struct royale_unit *creeps = royale_creeps(position->state, position->enemy);
    royale_copy(state, &position->model);
    int count = 0;
    for (int i = 0; i < position->state->players[position->enemy].creep_count; i++)
        if (creeps[i].type == ROYALE_ARCHER && count < MAX_FORECAST_ARCHERS)
            state->creeps[count++] = creeps[i];
    state->players[position->enemy].creep_count = count;
    for (int id = 0; id < state->site_count; id++)
        state->sites[id].turns_left = (barracks & royale_site_bit(id)) != 0;
}

/* The harm, in HP, that these barracks' knights would do to an enemy who stands still. */
static int forecast_harm(const struct position *position, uint32_t barracks)
{
    struct royale_state state;
    stage_attack(position, barracks, &state);
    uint32_t mines = royale_sites_with(&state, position->enemy, ROYALE_MINE);
    int harm = 0;
    for (int turn = 0; turn < FORECAST_TURNS && harm <= FORECAST_ENOUGH_HP; turn++) {
        play_alone(&state, position->me, royale_wait());
        harm = position->enemy_queen->hp - state.players[position->enemy].queen.hp;
        if (state.players[position->me].creep_count == 0)
            break;
    }
    return harm + MINE_AS_HP * count_sites(mines & royale_free_sites(&state));
}

/* With gold for one batch only, the bot waits for a barracks at the front. */
static uint32_t near_enough(const struct position *position)
{
    const struct royale_state *state = position->state;
    if (position->gold >= 2 * royale_creep_kinds[ROYALE_KNIGHT].cost)
        return UINT32_MAX;
    struct royale_point target = position->enemy_queen->at;
    double front = royale_distance(state->sites[position->front_barracks].at, target);
    uint32_t sites = 0;
    for (int id = 0; id < state->site_count; id++)
        if (royale_within(state->sites[id].at, target, front + NEARLY_AS_CLOSE))
            sites |= royale_site_bit(id);
    return sites;
}

uint32_t chokudai_train(struct chokudai *bot, const struct position *position, uint32_t allowed)
{
    int cost = royale_creep_kinds[ROYALE_KNIGHT].cost;
    bot->in_wave &= position->gold >= cost;
    if (position->barracks == 0)
        return 0;
    uint32_t sites =
        royale_trainable(position->state, position->me, allowed & near_enough(position));
    if (!sites)
        return 0;
    /* A lone barracks makes a poor wave, so the bot waits a while longer for a second one. */
    bot->in_wave |=
        position->gold >= weights.training.wave_gold + (position->barracks == 1 ? 2 * cost : 0);
    bool is_last_call =
        royale_turns(position->state) - position->state->turn <= weights.training.last_call_turns;
    if (!position->is_rich || bot->in_wave || is_last_call)
        return sites;
    return forecast_harm(position, sites) >= weights.training.harm_per_batch * count_sites(sites)
               ? sites
               : 0;
}
