/* The phases of a turn, and the helpers that the files of the rules share.
 *
 * The referee's results depend on the last bit of each double, so formulas here keep its order of
 * operations. Shortcuts only skip work whose outcome is known. */
#ifndef RUNNER_GAMES_ROYALE_ROYALE_PHASES_H
#define RUNNER_GAMES_ROYALE_ROYALE_PHASES_H

#include <sensei/royale_rules.h>

/* How far a reply is obeyed before it disqualifies its player. */
enum royale_flaw {
    FLAW_NONE,
    FLAW_IN_TRAINING,  /* or no reply at all: nothing is done */
    FLAW_IN_ACTION,    /* the training is done */
    FLAW_AFTER_ACTION, /* words left over: all is done, and a build that warns is forgiven */
};

/* A command, and the faults that only its text form can have. */
struct royale_order {
    struct royale_command command;
    enum royale_flaw flaw;
    bool lists_a_site_twice;
};

#define BUILD_UNKNOWN ((enum royale_building)(ROYALE_BUILD_GIANTS + 1))

bool royale_play_turn(struct royale_state *state, const struct royale_order orders[2]);

/* The phases, in their order. */
void royale_obey(struct royale_state *state, const struct royale_order orders[2]);
void royale_run_creeps(struct royale_state *state);
void royale_run_structures(struct royale_state *state);

/* One collision pass over all bodies. Returns whether it pushed any. */
bool royale_collide(struct royale_state *state);
/* Repeats passes until one pushes nothing, or the referee would give up. */
void royale_settle(struct royale_state *state);
/* One pass over the sites alone, which keeps them `gap` apart. Returns whether it pushed any. */
bool royale_spread_sites(struct royale_state *state, int gap);
/* Gives a site the gold and the rate that it gets for lying near the centre. */
void royale_add_centre_bonus(struct royale_site *site);
/* To be called when sites were placed or have moved. */
void royale_index_sites(struct royale_state *state);

enum { INDEX_CELL_SHIFT = 5, INDEX_COLUMNS = 64, INDEX_ROWS = 32 };

/* A bit for each site that a unit here might touch. Points off the field wrap round, which only
 * adds sites. */
static inline uint32_t sites_near(const struct royale_state *state, struct royale_point at)
{
    return state->index.columns[((unsigned)(int)at.x >> INDEX_CELL_SHIFT) % INDEX_COLUMNS]
           & state->index.rows[((unsigned)(int)at.y >> INDEX_CELL_SHIFT) % INDEX_ROWS];
}

static inline int lowest_bit(uint32_t bits)
{
    return __builtin_ctz(bits);
}

/* The referee takes (0, 0) for "no position", and so never moves a unit there. */
static inline void place(struct royale_point *unit_at, struct royale_point to)
{
    if (__builtin_expect(to.x != 0, 1) || to.y != 0)
        *unit_at = to;
}

static inline struct royale_point rounded(struct royale_point at)
{
    return royale_point_at(royale_round(at.x), royale_round(at.y));
}

static inline void wound(struct royale_unit *unit, int damage)
{
    unit->hp = (int16_t)(unit->hp > damage ? unit->hp - damage : 0);
}

/* What each player gets each turn, in the leagues without mines. */
static inline int free_gold(const struct royale_state *state)
{
    return royale_allows(state->league, ROYALE_BUILD_MINE) ? 0 : 10;
}

/* How many creeps the seat may order now; below 0 if it is over the arena's limit already. */
static inline int room_for_creeps(const struct royale_state *state, int seat)
{
    return state->rules == ROYALE_ARENA
               ? ROYALE_ARENA_CREEP_LIMIT - state->players[seat].creep_count
               : ROYALE_MAX_CREEPS;
}

static inline int mine_yield(const struct royale_site *mine)
{
    return mine->rate < mine->gold ? mine->rate : mine->gold;
}

static inline void clear_site(struct royale_site *site)
{
    site->structure = site->owner = ROYALE_NONE;
    site->rate = site->hp = site->range = site->turns_left = site->creep_type = 0;
}

/* A tie goes to the oldest. NULL if the seat has no creep. */
static inline struct royale_unit *nearest_creep(struct royale_state *state, int seat,
                                                struct royale_point to)
{
    struct royale_unit *creeps = state->creeps + (seat ? state->players[0].creep_count : 0);
    struct royale_unit *nearest = NULL;
    double least = INFINITY;
    for (int i = 0; i < state->players[seat].creep_count; i++) {
        double squared = royale_distance_squared(creeps[i].at, to);
        if (squared < least) {
            least = squared;
            nearest = &creeps[i];
        }
    }
    return nearest;
}

#endif
