/* Sums up the field for one turn's decisions. */
#include "chokudai.h"
#include "chokudai_weights.h"

enum {
    MAX_MODEL_CREEPS = 24, /* keeps a turn of the model cheap, whatever the crowd */
    BATCH_HP = 80,         /* about what is left of four knights when they arrive */
    NEARLY_ENOUGH_GOLD = 60,
    MAX_THREAT = 2,
};

static double hp_on_arrival(int hp, struct royale_point from, struct royale_point to)
{
    return fmax(0, hp - royale_distance(from, to) / royale_creep_kinds[ROYALE_KNIGHT].speed);
}

static double measure_threat(const struct position *position, uint32_t enemy_barracks)
{
    const struct royale_state *state = position->state;
    const struct royale_player *enemy = &state->players[position->enemy];
    int batch = royale_creep_kinds[ROYALE_KNIGHT].batch,
        new_hp = royale_creep_hp(state, ROYALE_KNIGHT);
    const struct royale_unit *creeps = royale_creeps(state, position->enemy);
    double hp = 0;
    for (int i = 0; i < enemy->creep_count; i++)
        if (creeps[i].type == ROYALE_KNIGHT)
            hp += hp_on_arrival(creeps[i].hp, creeps[i].at, position->queen->at);
    for (; enemy_barracks; enemy_barracks &= enemy_barracks - 1) {
        const struct royale_site *site = &state->sites[__builtin_ctz(enemy_barracks)];
        double chance = site->turns_left ? 1 : enemy->gold >= NEARLY_ENOUGH_GOLD ? 0.5 : 0;
        hp += chance * batch * hp_on_arrival(new_hp, site->at, position->queen->at);
    }
    return fmin(hp / BATCH_HP, MAX_THREAT);
}

static void locate_danger(struct position *position)
{
    const struct royale_state *state = position->state;
    uint32_t barracks = 0;
    for (int id = 0; id < state->site_count; id++)
        if (trains_knights(&state->sites[id], position->enemy))
            barracks |= royale_site_bit(id);
    position->enemy_has_barracks = barracks != 0;
    position->danger =
        barracks ? state->sites[royale_nearest_site(state, barracks, position->queen->at)].at
                 : position->enemy_queen->at;
    position->threat = measure_threat(position, barracks);
}

/* Leaves out our own creeps and the enemy's archers, which can only jostle her. */
static void make_model(struct position *position)
{
    const struct royale_state *state = position->state;
    struct royale_state *model = &position->model;
    const struct royale_unit *creeps = royale_creeps(state, position->enemy);
    royale_copy(model, state);
    int count = 0;
    for (int i = 0; i < state->players[position->enemy].creep_count; i++)
        if (creeps[i].type != ROYALE_ARCHER && count < MAX_MODEL_CREEPS)
            model->creeps[count++] = creeps[i];
    model->players[position->me].creep_count = 0;
    model->players[position->enemy].creep_count = count;
    for (int id = 0; id < model->site_count; id++)
        if (!trains_knights(&model->sites[id], position->enemy))
            model->sites[id].turns_left = 0;
}

static void take_stock(struct position *position)
{
    const struct royale_state *state = position->state;
    int me = position->me;
    uint32_t barracks = royale_sites_with(state, me, ROYALE_BARRACKS);
    position->gold = state->players[me].gold;
    position->income = royale_income(state, me);
    position->lead_hp = position->queen->hp - position->enemy_queen->hp;
    position->mines = count_sites(royale_sites_with(state, me, ROYALE_MINE));
    position->towers = count_sites(royale_sites_with(state, me, ROYALE_TOWER));
    position->barracks = count_sites(barracks);
    position->front_barracks = royale_nearest_site(state, barracks, position->enemy_queen->at);
    position->is_rich = position->income >= weights.training.rich_income
                        || state->turn >= weights.training.rich_turn;
    position->is_leading = position->lead_hp >= weights.lead.hp;
}

void chokudai_survey(const struct chokudai *bot, struct position *position)
{
    const struct royale_state *state = &bot->view.state;
    position->bot = bot;
    position->state = state;
    position->me = bot->view.seat;
    position->enemy = !bot->view.seat;
    position->queen = &state->players[position->me].queen;
    position->enemy_queen = &state->players[position->enemy].queen;
    take_stock(position);
    locate_danger(position);
    make_model(position);
    position->obstacles.count = 0;
    if (bot->settings.tangents)
        chokudai_find_obstacles(state, position->me, &position->obstacles);
}
