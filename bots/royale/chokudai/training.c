/* Trains knights almost without pause. Once rich, the bot holds back batches that the enemy's
 * towers would only kill, until it has the gold for a wave or the game is nearly over. A wave
 * begins with a giant if there is a barracks for one. */
#include "chokudai.h"

enum {
    FORECAST_TURNS = 22,
    FORECAST_ENOUGH_HP = 12,
    MINE_AS_HP = 2,
    RICH_INCOME = 12,
    LAST_CALL_TURNS = 24,  /* before the end, the last wave should be paid for */
    GIANT_LAST_TURNS = 35, /* with fewer left, a giant would come too late */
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

/* Knights that were trained now would be dead before the giant draws the towers' fire. */
static bool awaits_giant(const struct position *position)
{
    FOR_EACH_SITE (id, position->for_giants)
        if (position->state->sites[id].turns_left > 1)
            return true;
    return false;
}

/* Whether it is time to begin, if all the gold is to be spent before the end. */
static bool is_last_call(const struct position *position)
{
    const struct royale_creep_kind *knight = &royale_creep_kinds[ROYALE_KNIGHT];
    int giant_turns = royale_creep_kinds[ROYALE_GIANT].training_turns;
    float rounds =
        (position->gold + 10.0F * position->income) / (knight->cost * position->barracks);
    return position->turns_left <= LAST_CALL_TURNS + rounds * knight->training_turns
                                       + (position->for_giants ? giant_turns : 0);
}

static bool has_gold_for_wave(const struct position *position)
{
    const struct weights *weights = position->weights;
    int towers = count_sites(royale_sites_with(position->state, position->enemy, ROYALE_TOWER));
    /* A lone barracks makes a poor wave, so the bot waits a while longer for a second one. */
    int delay = position->barracks == 1 ? 2 * royale_creep_kinds[ROYALE_KNIGHT].cost : 0;
    return position->gold >= weights->wave_gold + weights->wave_per_tower * towers + delay
           && position->turns_left > weights->last_wave;
}

static uint32_t train_giant(const struct position *position, uint32_t allowed)
{
    int cost = royale_creep_kinds[ROYALE_GIANT].cost + royale_creep_kinds[ROYALE_KNIGHT].cost;
    if (position->gold < cost || position->turns_left <= GIANT_LAST_TURNS)
        return 0;
    return royale_trainable(position->state, position->me, allowed & position->for_giants);
}

static bool is_worth_training(const struct position *position, uint32_t sites)
{
    const struct weights *weights = position->weights;
    if (position->income < RICH_INCOME && position->state->turn < weights->rich_turn)
        return true;
    return !position->for_giants
           && forecast_harm(position, sites) >= weights->harm_per_batch * count_sites(sites);
}

uint32_t chokudai_train(struct chokudai *bot, const struct position *position, uint32_t allowed)
{
    int cost = royale_creep_kinds[ROYALE_KNIGHT].cost;
    bot->in_wave &= position->gold >= cost;
    bot->wave_spent = bot->in_wave ? bot->wave_spent : 0;
    if (position->barracks == 0)
        return 0;
    if (!bot->in_wave && (has_gold_for_wave(position) || is_last_call(position))) {
        bot->in_wave = true;
        uint32_t giant = train_giant(position, allowed);
        if (giant)
            return giant;
    }
    uint32_t sites = royale_trainable(position->state, position->me,
                                      allowed & ~position->for_giants & near_enough(position));
    if (!sites || awaits_giant(position))
        return 0;
    if (!bot->in_wave)
        return is_worth_training(position, sites) ? sites : 0;
    bot->wave_spent += cost * count_sites(sites);
    return sites;
}
