/* The third phase of a turn: mines yield, towers shoot and barracks train. */
#include "runner/games/royale/royale_phases.h"

enum {
    TOWER_DAMAGE_TO_CREEP = 3,
    TOWER_DAMAGE_TO_QUEEN = 1,
    TOWER_DAMAGE_STEP = 200, /* each such distance inside the range adds 1 */
    TOWER_AREA_PER_HP = 1000,
    SPAWN_STRIDE = 30,
};

static void run_mine(struct royale_state *state, struct royale_site *mine)
{
    struct royale_player *owner = &state->players[mine->owner];
    int yield = mine_yield(mine);
    owner->gold += yield;
    owner->gold_mined += yield;
    mine->gold = (int16_t)(mine->gold - yield);
    if (mine->gold <= 0)
        clear_site(mine);
}

int royale_tower_range(int site_radius, int hp)
{
    double site_area = (ROYALE_PI * site_radius) * site_radius;
    return (int)sqrt((hp * TOWER_AREA_PER_HP + site_area) / ROYALE_PI);
}

static bool shoot(const struct royale_state *state, const struct royale_site *tower,
                  struct royale_unit *target, int base_damage)
{
    if (!target || !royale_within(target->at, tower->at, tower->range))
        return false;
    double distance = royale_distance(target->at, tower->at);
    if (state->rules != ROYALE_ARENA)
        distance -= tower->radius;
    wound(target, base_damage + (int)((tower->range - distance) / TOWER_DAMAGE_STEP));
    return true;
}

static void run_tower(struct royale_state *state, struct royale_site *tower)
{
    int enemy = !tower->owner;
    if (!shoot(state, tower, nearest_creep(state, enemy, tower->at), TOWER_DAMAGE_TO_CREEP))
        shoot(state, tower, &state->players[enemy].queen, TOWER_DAMAGE_TO_QUEEN);
    tower->hp -= ROYALE_TOWER_DECAY_HP;
    if (tower->hp <= 0)
        clear_site(tower);
    else
        tower->range = (int16_t)royale_tower_range(tower->radius, tower->hp);
}

static void add_creep(struct royale_state *state, const struct royale_site *barracks,
                      struct royale_point at)
{
    int count = royale_creep_count(state);
    /* Only a state that a bot has made up can hold more gold than the creeps have room for. */
    if (count == ROYALE_MAX_CREEPS)
        return;
    int slot = barracks->owner ? count : state->players[0].creep_count;
    struct royale_unit *creep = &state->creeps[slot];
    memmove(creep + 1, creep, (size_t)(count - slot) * sizeof *creep);
    *creep = (struct royale_unit){
        .at = at,
        .id = (int16_t)state->next_unit_id++,
        .owner = barracks->owner,
        .type = barracks->creep_type,
        .hp = (int16_t)royale_creep_hp(state, barracks->creep_type),
    };
    state->players[barracks->owner].creep_count++;
    state->players[barracks->owner].creeps_trained++;
}

/* How far from its site's centre the creep with this place in its batch sets out. */
static struct royale_point spawn_offset(const struct royale_state *state, int owner, int place)
{
    static const struct royale_point corners[] = {{1, -1}, {-1, 1}, {1, 1}, {-1, -1}};
    int shift = owner ? -place : place;
    return state->rules == ROYALE_ARENA ? corners[place] : royale_point_at(shift, shift);
}

static void run_barracks(struct royale_state *state, struct royale_site *barracks)
{
    if (barracks->turns_left == 0 || --barracks->turns_left > 0)
        return;
    struct royale_point enemy_queen = state->players[!barracks->owner].queen.at;
    for (int i = 0; i < royale_creep_kinds[barracks->creep_type].batch; i++) {
        struct royale_point offset = spawn_offset(state, barracks->owner, i);
        struct royale_point from = {barracks->at.x + offset.x, barracks->at.y + offset.y};
        add_creep(state, barracks, royale_towards(from, enemy_queen, SPAWN_STRIDE));
    }
    royale_settle(state);
}

static inline void sweep(struct royale_state *state, enum royale_structure structure,
                         void (*run)(struct royale_state *, struct royale_site *))
{
    for (int id = 0; id < state->site_count; id++)
        if (state->sites[id].structure == (int)structure)
            run(state, &state->sites[id]);
}

void royale_run_structures(struct royale_state *state)
{
    if (state->rules == ROYALE_ARENA) {
        sweep(state, ROYALE_TOWER, run_tower);
        sweep(state, ROYALE_BARRACKS, run_barracks);
        sweep(state, ROYALE_MINE, run_mine);
        return;
    }
    for (struct royale_site *site = state->sites; site < state->sites + state->site_count; site++) {
        if (site->structure == ROYALE_MINE)
            run_mine(state, site);
        else if (site->structure == ROYALE_TOWER)
            run_tower(state, site);
        else if (site->structure == ROYALE_BARRACKS)
            run_barracks(state, site);
    }
}
