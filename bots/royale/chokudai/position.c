/* Sums up the field for one turn's decisions. */
#include "chokudai.h"

enum { MAX_MODEL_CREEPS = 24 }; /* keeps a turn of the model cheap, whatever the crowd */

void chokudai_draw_atlas(const struct royale_state *state, struct atlas *atlas)
{
    for (int id = 0; id < state->site_count; id++) {
        atlas->centres[id] = spot_of(state->sites[id].at);
        atlas->radii[id] = state->sites[id].radius;
        uint32_t rest = UINT32_MAX;
        for (int rank = 0; rank < state->site_count; rank++) {
            atlas->neighbours[id][rank] = royale_nearest_site(state, rest, state->sites[id].at);
            rest &= ~royale_site_bit(atlas->neighbours[id][rank]);
        }
    }
    const double cell = 1 << CELL_SHIFT;
    for (int row = 0; row < GRID_ROWS; row++)
        for (int column = 0; column < GRID_COLUMNS; column++)
            atlas->nearest_site[row][column] = royale_nearest_site(
                state, UINT32_MAX, royale_point_at((column + 0.5) * cell, (row + 0.5) * cell));
}

static void locate_danger(struct position *position)
{
    const struct royale_state *state = position->state;
    uint32_t barracks = 0;
    for (int id = 0; id < state->site_count; id++)
        if (trains_knights(&state->sites[id], position->enemy))
            barracks |= royale_site_bit(id);
    position->enemy_barracks = barracks;
    position->danger =
        barracks ? state->sites[royale_nearest_site(state, barracks, position->queen->at)].at
                 : position->enemy_queen->at;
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
    position->for_giants = 0;
    FOR_EACH_SITE (id, barracks)
        position->for_giants |= trains_knights(&state->sites[id], me) ? 0 : royale_site_bit(id);
    barracks &= ~position->for_giants;
    position->lead_hp = position->queen->hp - position->enemy_queen->hp;
    position->gold = state->players[me].gold;
    position->income = royale_income(state, me);
    position->enemy_income = royale_income(state, position->enemy);
    position->turns_left = royale_turns(state) - state->turn;
    position->barracks = count_sites(barracks);
    position->front_barracks = royale_nearest_site(state, barracks, position->enemy_queen->at);
}

void chokudai_survey(const struct chokudai *bot, struct position *position)
{
    const struct royale_state *state = &bot->view.state;
    position->bot = bot;
    position->weights = &bot->settings.weights;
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
