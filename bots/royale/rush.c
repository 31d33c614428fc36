/* A plain rule bot. It builds mines for an income, a knight barracks that always trains, and then
 * towers, which the queen repairs and hides among. */
#include <sensei/royale.h>

enum {
    WANTED_INCOME = 6,
    WANTED_TOWERS = 3,
    WORTHWHILE_GOLD = 40,
    STURDY_TOWER_HP = 400,
    ALARM_DISTANCE = 400,
};

static struct royale_view view;

static int count(uint32_t sites)
{
    return __builtin_popcount(sites);
}

static bool knights_are_near(const struct royale_state *state, int me)
{
    const struct royale_unit *creeps = royale_creeps(state, !me);
    for (int i = 0; i < state->players[!me].creep_count; i++)
        if (creeps[i].type == ROYALE_KNIGHT
            && royale_within(creeps[i].at, state->players[me].queen.at, ALARM_DISTANCE))
            return true;
    return false;
}

/* The sites that each kind of work could be done on. */
struct work {
    uint32_t free, new_mines, slow_mines, weak_towers;
};

static struct work find_work(const struct royale_state *state, int me)
{
    struct work work = {0};
    for (int id = 0; id < state->site_count; id++) {
        const struct royale_site *site = &state->sites[id];
        uint32_t bit = royale_under_fire(state, me, site->at) ? 0 : royale_site_bit(id);
        if (site->structure == ROYALE_NONE)
            work.free |= bit;
        if (site->structure == ROYALE_NONE && site->gold >= WORTHWHILE_GOLD)
            work.new_mines |= bit;
        if (royale_holds(site, me, ROYALE_MINE) && site->rate < site->max_rate)
            work.slow_mines |= bit;
        if (royale_holds(site, me, ROYALE_TOWER) && site->hp < STURDY_TOWER_HP)
            work.weak_towers |= bit;
    }
    return work;
}

static struct royale_command command_queen(const struct royale_state *state, int me)
{
    struct work work = find_work(state, me);
    uint32_t towers = royale_sites_with(state, me, ROYALE_TOWER);
    bool has_barracks = royale_sites_with(state, me, ROYALE_BARRACKS) != 0;
    bool is_poor = royale_income(state, me) < WANTED_INCOME;
    const struct {
        bool applies;
        uint32_t sites;
        enum royale_building building;
    } rules[] = {
        {knights_are_near(state, me), towers | work.free, ROYALE_BUILD_TOWER},
        {true, work.slow_mines, ROYALE_BUILD_MINE},
        {is_poor && !has_barracks, work.new_mines, ROYALE_BUILD_MINE},
        {!has_barracks, work.free, ROYALE_BUILD_KNIGHTS},
        {count(towers) < WANTED_TOWERS, work.free, ROYALE_BUILD_TOWER},
        {is_poor, work.new_mines, ROYALE_BUILD_MINE},
        {true, work.weak_towers, ROYALE_BUILD_TOWER},
        {true, work.new_mines, ROYALE_BUILD_MINE},
        {true, towers, ROYALE_BUILD_TOWER},
    };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        if (rules[i].applies && rules[i].sites && royale_allows(state->league, rules[i].building)) {
            int site = royale_nearest_site(state, rules[i].sites, state->players[me].queen.at);
            return royale_build(site, rules[i].building);
        }
    }
    return royale_move(me ? royale_point_at(ROYALE_WIDTH, ROYALE_HEIGHT) : royale_point_at(0, 0));
}

static void *begin(const struct sensei_start *start)
{
    royale_view_begin(&view, start);
    return NULL;
}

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

SENSEI_BOT = {SENSEI_BOT_HEAD, "royale", NULL, begin, turn, NULL};
