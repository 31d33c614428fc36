/* The first phase of a turn: training, the queens' moves, and building. */
#include "runner/games/royale/royale_phases.h"

/* The lowest league that has each building. */
static const int first_league[] = {
    [ROYALE_BUILD_MINE] = 3,    [ROYALE_BUILD_TOWER] = 2,  [ROYALE_BUILD_KNIGHTS] = 1,
    [ROYALE_BUILD_ARCHERS] = 1, [ROYALE_BUILD_GIANTS] = 2,
};

bool royale_allows(int league, enum royale_building building)
{
    return (unsigned)building <= ROYALE_BUILD_GIANTS && league >= first_league[building];
}

static enum royale_warning check_training(const struct royale_state *state, int seat,
                                          const struct royale_order *order)
{
    int cost = 0, creeps = 0;
    for (uint32_t rest = order->command.train; rest; rest &= rest - 1) {
        const struct royale_site *site = &state->sites[lowest_bit(rest)];
        if (!royale_holds(site, seat, ROYALE_BARRACKS))
            return ROYALE_NOT_OWN_BARRACKS;
        if (site->turns_left > 0)
            return ROYALE_STILL_TRAINING;
        cost += royale_creep_kinds[site->creep_type].cost;
        creeps += royale_creep_kinds[site->creep_type].batch;
    }
    if (order->lists_a_site_twice)
        return ROYALE_LISTED_TWICE;
    if (cost > state->players[seat].gold)
        return ROYALE_TOO_LITTLE_GOLD;
    return creeps > room_for_creeps(state, seat) ? ROYALE_TOO_MANY_CREEPS : ROYALE_NO_WARNING;
}

static void train(struct royale_state *state, int seat, const struct royale_order *order)
{
    struct royale_player *player = &state->players[seat];
    player->train_warning = (int16_t)check_training(state, seat, order);
    if (player->train_warning) {
        player->warnings++;
        return;
    }
    for (uint32_t rest = order->command.train; rest; rest &= rest - 1) {
        struct royale_site *site = &state->sites[lowest_bit(rest)];
        player->gold -= royale_creep_kinds[site->creep_type].cost;
        site->turns_left = (int16_t)royale_creep_kinds[site->creep_type].training_turns;
    }
}

static void walk(struct royale_unit *queen, struct royale_point to)
{
    place(&queen->at, royale_towards(queen->at, to, ROYALE_QUEEN_SPEED));
}

/* Returns whether the queen gets to build. */
static bool go_to_build(struct royale_player *player, const struct royale_site *site)
{
    if (!royale_touches(&player->queen, site)) {
        walk(&player->queen, site->at);
        return false;
    }
    if (site->owner == !player->queen.owner)
        player->build_warning = ROYALE_ENEMY_SITE;
    else if (site->turns_left > 0)
        player->build_warning = ROYALE_STILL_TRAINING;
    else
        return true;
    player->warnings++;
    return false;
}

/* Does all but the building itself, and returns the site for that, or ROYALE_NONE. */
static int obey_player(struct royale_state *state, int seat, const struct royale_order *order)
{
    struct royale_player *player = &state->players[seat];
    const struct royale_command *command = &order->command;
    player->train_warning = player->build_warning = ROYALE_NO_WARNING;
    bool builds = false;
    if (order->flaw != FLAW_IN_TRAINING)
        train(state, seat, order);
    if (order->flaw == FLAW_NONE || order->flaw == FLAW_AFTER_ACTION) {
        if (command->action == ROYALE_MOVE)
            walk(&player->queen, royale_point_at(command->x, command->y));
        else if (command->action == ROYALE_BUILD)
            builds = go_to_build(player, &state->sites[command->site]);
    }
    if (order->flaw != FLAW_NONE && !player->build_warning)
        player->disqualified = true;
    return builds ? command->site : ROYALE_NONE;
}

static void place_structure(struct royale_player *player, struct royale_site *site,
                            enum royale_structure structure)
{
    clear_site(site);
    site->owner = player->queen.owner;
    site->structure = (int16_t)structure;
    player->structures_built++;
}

static int16_t at_most(int value, int most)
{
    return (int16_t)(value < most ? value : most);
}

static void build(struct royale_state *state, int seat, const struct royale_command *command)
{
    struct royale_player *player = &state->players[seat];
    struct royale_site *site = &state->sites[command->site];
    if (!royale_allows(state->league, command->building)) {
        player->disqualified = true;
    } else if (command->building == ROYALE_BUILD_MINE) {
        if (site->structure != ROYALE_MINE)
            place_structure(player, site, ROYALE_MINE);
        site->rate = at_most(site->rate + 1, site->max_rate);
    } else if (command->building != ROYALE_BUILD_TOWER) {
        place_structure(player, site, ROYALE_BARRACKS);
        site->creep_type = (int16_t)(command->building - ROYALE_BUILD_KNIGHTS);
    } else if (site->structure == ROYALE_TOWER) {
        site->hp = at_most(site->hp + ROYALE_TOWER_ADDED_HP, ROYALE_TOWER_MAX_HP);
    } else {
        place_structure(player, site, ROYALE_TOWER);
        site->hp = ROYALE_TOWER_NEW_HP;
    }
}

void royale_obey(struct royale_state *state, const struct royale_order orders[2])
{
    int sites[2];
    for (int seat = 0; seat < 2; seat++)
        sites[seat] = obey_player(state, seat, &orders[seat]);
    if (sites[0] == sites[1])
        sites[state->turn % 2] = ROYALE_NONE;
    for (int seat = 0; seat < 2; seat++)
        if (sites[seat] != ROYALE_NONE)
            build(state, seat, &orders[seat].command);
}
