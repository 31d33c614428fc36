/* __NAME__, a Code Royale plugin for every league: mines, a knight barracks, then towers.
 *
 * sensei/royale.h has the helpers, and royale_step() plays turns ahead on a copy of the state. */
#include <sensei/royale.h>

/* Try others without a rebuild, as in __NAME__:income=8,towers=2 */
static const struct sensei_parameter parameters[] = {
    {"income", SENSEI_INTEGER, "5", 0, 100, "gold a turn to secure before the barracks"},
    {"towers", SENSEI_INTEGER, "3", 0, 24, "how many towers to keep"},
    {0},
};

static int wanted_income, wanted_towers;
static struct royale_view view;

static void *begin(const struct sensei_start *start)
{
    wanted_income = (int)sensei_number(start->parameters, "income", 0);
    wanted_towers = (int)sensei_number(start->parameters, "towers", 0);
    royale_view_begin(&view, start); /* with the league, and the rules of --set rules=arena */
    return NULL;
}

/* A set of sites has a bit for each id. Told to build on a far site, the queen walks there. */
static struct royale_command build_on_nearest(uint32_t sites, enum royale_building building)
{
    int site = royale_nearest_site(&view.state, sites, view.state.players[view.seat].queen.at);
    return site == ROYALE_NONE ? royale_wait() : royale_build(site, building);
}

static struct royale_command command_queen(const struct royale_state *state, int me)
{
    uint32_t free_sites = royale_free_sites(state);
    uint32_t towers = royale_sites_with(state, me, ROYALE_TOWER);
    uint32_t mine_sites = 0; /* where a mine could be built or improved */
    for (int id = 0; id < state->site_count; id++) {
        const struct royale_site *site = &state->sites[id];
        if (royale_holds(site, me, ROYALE_MINE) ? site->rate < site->max_rate
                                                : site->owner == ROYALE_NONE && site->gold > 0)
            mine_sites |= royale_site_bit(id);
    }

    /* Building what the league lacks loses the game. */
    if (royale_allows(state->league, ROYALE_BUILD_MINE) && mine_sites
        && royale_income(state, me) < wanted_income)
        return build_on_nearest(mine_sites, ROYALE_BUILD_MINE);
    if (!royale_sites_with(state, me, ROYALE_BARRACKS))
        return build_on_nearest(free_sites, ROYALE_BUILD_KNIGHTS);
    if (!royale_allows(state->league, ROYALE_BUILD_TOWER))
        return royale_wait();
    bool has_enough = __builtin_popcount(towers) >= wanted_towers;
    return build_on_nearest(has_enough ? towers : free_sites, ROYALE_BUILD_TOWER);
}

/* What you print goes to the game's log. */
static size_t turn(void *unused, const char *input, size_t length, char *reply, size_t capacity)
{
    (void)unused;
    struct royale_command command = royale_wait();
    if (royale_read(&view, input, length)) {
        command = command_queen(&view.state, view.seat);
        command.train = royale_trainable(&view.state, view.seat, UINT32_MAX);
    }
    return royale_write(&command, reply, capacity);
}

SENSEI_BOT = {SENSEI_BOT_HEAD, "royale", parameters, begin, turn, NULL};
