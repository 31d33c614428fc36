/* The SDK's questions about a Code Royale state. */
#include <sensei/royale.h>

#include "runner/games/royale/royale_phases.h"

uint32_t royale_sites_with(const struct royale_state *state, int seat,
                           enum royale_structure structure)
{
    uint32_t sites = 0;
    for (int id = 0; id < state->site_count; id++)
        if (royale_holds(&state->sites[id], seat, structure))
            sites |= royale_site_bit(id);
    return sites;
}

uint32_t royale_free_sites(const struct royale_state *state)
{
    uint32_t sites = 0;
    for (int id = 0; id < state->site_count; id++)
        if (state->sites[id].structure == ROYALE_NONE)
            sites |= royale_site_bit(id);
    return sites;
}

int royale_nearest_site(const struct royale_state *state, uint32_t sites, struct royale_point to)
{
    int nearest = ROYALE_NONE;
    double least = INFINITY;
    for (sites &= royale_site_bit(state->site_count) - 1; sites; sites &= sites - 1) {
        const struct royale_site *site = &state->sites[lowest_bit(sites)];
        double distance = royale_distance(site->at, to) - site->radius;
        if (distance < least) {
            least = distance;
            nearest = lowest_bit(sites);
        }
    }
    return nearest;
}

uint32_t royale_trainable(const struct royale_state *state, int seat, uint32_t sites)
{
    uint32_t chosen = 0;
    int gold = state->players[seat].gold, room = room_for_creeps(state, seat);
    sites &= royale_sites_with(state, seat, ROYALE_BARRACKS);
    while (sites) {
        int id = royale_nearest_site(state, sites, state->players[!seat].queen.at);
        const struct royale_creep_kind *kind = &royale_creep_kinds[state->sites[id].creep_type];
        sites &= ~royale_site_bit(id);
        if (state->sites[id].turns_left == 0 && kind->cost <= gold && kind->batch <= room) {
            chosen |= royale_site_bit(id);
            gold -= kind->cost;
            room -= kind->batch;
        }
    }
    return chosen;
}

int royale_income(const struct royale_state *state, int seat)
{
    int income = free_gold(state);
    for (const struct royale_site *site = state->sites; site < state->sites + state->site_count;
         site++)
        if (royale_holds(site, seat, ROYALE_MINE))
            income += mine_yield(site);
    return income;
}

bool royale_under_fire(const struct royale_state *state, int seat, struct royale_point at)
{
    for (const struct royale_site *site = state->sites; site < state->sites + state->site_count;
         site++)
        if (royale_holds(site, !seat, ROYALE_TOWER) && royale_within(at, site->at, site->range))
            return true;
    return false;
}
