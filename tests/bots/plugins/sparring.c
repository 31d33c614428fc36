/* A Code Royale rule bot in several styles, each of which probes a different weakness. Its queen
 * never flees, so it is a match for a good bot only if the test keeps her alive. */
#include <sensei/royale.h>

enum {
    WORTHWHILE_GOLD = 40,
    WEAK_TOWER_HP = 250,
    STRONG_TOWER_HP = 600,
    OPENING_TURNS = 22,
    LAST_CALL_TURNS = 40,
    KNIGHTS_FOLLOW_TURNS = 14, /* after a giant's training began, so that they arrive together */
};

static const struct style {
    const char *name;
    int first_income; /* before the first barracks */
    int income, towers, barracks;
    int wave_gold; /* it saves up to this */
    bool has_giants;
    double forward; /* how much of a walk towards the middle it overlooks, for all but mines */
} styles[] = {
    {"economy", 9, 16, 3, 2, 0, false, 0.2},
    {"giants", 9, 14, 3, 2, 600, true, 0.2},
    {"raider", 0, 16, 0, 1, 0, false, 0.8},
    {"settler", 5, 9, 6, 1, 0, false, 0.6},
    {0},
};

static const struct style *style;
static struct royale_view view;
static int wave_start = ROYALE_NONE;

/* The sites that each kind of work could be done on. */
struct work {
    uint32_t free, new_mines, slow_mines, towers, weak_towers, unfinished_towers, knights, giants;
};

static struct work find_work(const struct royale_state *state, int me)
{
    struct work work = {0};
    for (int id = 0; id < state->site_count; id++) {
        const struct royale_site *site = &state->sites[id];
        uint32_t bit = royale_site_bit(id);
        if (royale_holds(site, me, ROYALE_BARRACKS))
            *(site->creep_type == ROYALE_GIANT ? &work.giants : &work.knights) |= bit;
        if (royale_under_fire(state, me, site->at))
            continue;
        bool is_touched = royale_touches(&state->players[me].queen, site);
        if (site->structure == ROYALE_NONE) {
            work.free |= bit;
            work.new_mines |= site->gold >= WORTHWHILE_GOLD ? bit : 0;
        } else if (royale_holds(site, me, ROYALE_MINE)) {
            work.slow_mines |= site->rate < site->max_rate ? bit : 0;
        } else if (royale_holds(site, me, ROYALE_TOWER)) {
            work.towers |= bit;
            work.weak_towers |= site->hp < WEAK_TOWER_HP ? bit : 0;
            work.unfinished_towers |= is_touched && site->hp < STRONG_TOWER_HP ? bit : 0;
        }
    }
    return work;
}

static int choose_site(const struct royale_state *state, int me, uint32_t sites, double forward)
{
    int best = ROYALE_NONE;
    double least = INFINITY;
    for (int id = 0; id < state->site_count; id++) {
        const struct royale_site *site = &state->sites[id];
        double cost = royale_distance(site->at, state->players[me].queen.at) - site->radius
                      + forward * fabs(site->at.x - (me ? 1200 : ROYALE_WIDTH - 1200));
        if (sites & royale_site_bit(id) && cost < least) {
            least = cost;
            best = id;
        }
    }
    return best;
}

static struct royale_command command_queen(const struct royale_state *state, int me,
                                           struct work work)
{
    int income = royale_income(state, me), towers = __builtin_popcount(work.towers);
    bool is_opening = !work.knights && state->turn < OPENING_TURNS;
    bool is_rich = state->players[me].gold > style->wave_gold / 2;
    const struct {
        bool applies;
        uint32_t sites;
        enum royale_building building;
        double forward;
    } rules[] = {
        {true, work.slow_mines, ROYALE_BUILD_MINE, 0},
        {true, work.unfinished_towers, ROYALE_BUILD_TOWER, 0},
        {is_opening && income < style->first_income, work.new_mines, ROYALE_BUILD_MINE, 0},
        {!work.knights, work.free, ROYALE_BUILD_KNIGHTS, style->forward},
        {towers < style->towers, work.free, ROYALE_BUILD_TOWER, style->forward / 2},
        {is_rich && style->has_giants && !work.giants, work.free, ROYALE_BUILD_GIANTS, 0.5},
        {is_rich && __builtin_popcount(work.knights) < style->barracks, work.free,
         ROYALE_BUILD_KNIGHTS, style->forward},
        {income < style->income, work.new_mines, ROYALE_BUILD_MINE, 0},
        {true, work.weak_towers, ROYALE_BUILD_TOWER, 0},
        {true, work.free, ROYALE_BUILD_TOWER, style->forward / 2},
        {true, work.towers, ROYALE_BUILD_TOWER, 0},
    };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
        if (rules[i].applies && rules[i].sites && royale_allows(state->league, rules[i].building))
            return royale_build(choose_site(state, me, rules[i].sites, rules[i].forward),
                                rules[i].building);
    return royale_wait();
}

/* A wave is a giant, if there is a barracks for one, and then knights while the gold lasts. */
static uint32_t choose_barracks(const struct royale_state *state, int me, struct work work)
{
    int gold = state->players[me].gold;
    bool is_last_call = royale_turns(state) - state->turn <= LAST_CALL_TURNS;
    if (gold < royale_creep_kinds[ROYALE_KNIGHT].cost)
        wave_start = ROYALE_NONE;
    else if (wave_start == ROYALE_NONE && (gold >= style->wave_gold || is_last_call))
        wave_start = state->turn;
    if (wave_start == ROYALE_NONE)
        return 0;
    bool is_giants_turn = work.giants && state->turn < wave_start + KNIGHTS_FOLLOW_TURNS;
    return is_giants_turn ? work.giants : work.knights;
}

static void *begin(const struct sensei_start *start)
{
    royale_view_begin(&view, start);
    wave_start = ROYALE_NONE;
    const char *name = sensei_text(start->parameters, "style");
    for (style = styles; strcmp(style->name, name) != 0;)
        if (!(++style)->name)
            abort();
    return NULL;
}

static size_t turn(void *unused, const char *input, size_t length, char *reply, size_t capacity)
{
    (void)unused;
    struct royale_command command = royale_wait();
    if (royale_read(&view, input, length)) {
        struct work work = find_work(&view.state, view.seat);
        command = command_queen(&view.state, view.seat, work);
        command.train =
            royale_trainable(&view.state, view.seat, choose_barracks(&view.state, view.seat, work));
    }
    return royale_write(&command, reply, capacity);
}

static const struct sensei_parameter parameters[] = {
    {"style", SENSEI_TEXT, "economy", 0, 0, "economy, giants, raider or settler"},
    {0},
};

SENSEI_BOT = {SENSEI_BOT_HEAD, "royale", parameters, begin, turn, NULL};
