/* How good a state is for a queen on the run. A point of her own HP is worth 1000. */
#include "chokudai.h"
#include "chokudai_weights.h"

enum {
    HP_WORTH = 1000,
    DEATH_WORTH = -1000000,
    SURVIVAL_WORTH = 10000,
    FIRE_MARGIN = 20,
    COVER_FACTOR = 2,
};

/* The sites near enough to the queen to hide her. */
struct cover {
    int count;
    const struct royale_site *sites[ROYALE_MAX_SITES];
};

static double judge_site(const struct royale_site *site, const struct royale_unit *queen)
{
    if (royale_holds(site, queen->owner, ROYALE_TOWER))
        return weights.evasion.per_tower + weights.evasion.per_tower_hp * site->hp
               + weights.evasion.per_guarding_tower
                     * royale_within(queen->at, site->at, site->range);
    if (site->structure == ROYALE_TOWER)
        return weights.evasion.under_fire
               * royale_within(queen->at, site->at, site->range + FIRE_MARGIN);
    return site->owner == queen->owner ? weights.evasion.per_income * site->rate : 0;
}

static double judge_knight(const struct royale_unit *knight, struct royale_point queen,
                           const struct cover *cover)
{
    double distance = royale_distance(knight->at, queen);
    for (int i = 0; i < cover->count && distance < weights.evasion.safe_distance; i++)
        distance +=
            COVER_FACTOR
            * royale_length_inside(knight->at, queen, cover->sites[i]->at, cover->sites[i]->radius);
    double nearness = fmax(0, weights.evasion.safe_distance - distance) / 100;
    return weights.evasion.per_knight + weights.evasion.per_knight_hp * knight->hp
           + nearness
                 * (weights.evasion.per_100_nearer
                    + weights.evasion.per_100_nearer_hp * knight->hp);
}

/* Between escapes that are alike, these prefer home, her job, and a site to build on. */
static double judge_place(const struct position *position, const struct royale_state *state)
{
    struct royale_point at = state->players[position->me].queen.at;
    double worth = weights.evasion.per_100_from_home * depth_of(at, position->me) / 100;
    if (position->bot->job_site != ROYALE_NONE)
        worth += weights.evasion.per_turn_from_job
                 * royale_distance(at, state->sites[position->bot->job_site].at)
                 / ROYALE_QUEEN_SPEED;
    int touched = royale_touched_site(state, position->me);
    if (touched != ROYALE_NONE
        && (state->sites[touched].structure == ROYALE_NONE
            || royale_holds(&state->sites[touched], position->me, ROYALE_TOWER)))
        worth += weights.evasion.can_build;
    return worth;
}

double chokudai_outlook(const struct position *position, const struct royale_state *state)
{
    const struct royale_unit *queen = &state->players[position->me].queen;
    double worth = 0;
    struct cover cover;
    cover.count = 0;
    for (const struct royale_site *site = state->sites; site < state->sites + state->site_count;
         site++) {
        worth += judge_site(site, queen);
        if (position->bot->settings.cover
            && royale_within(site->at, queen->at, weights.evasion.safe_distance))
            cover.sites[cover.count++] = site;
    }
    const struct royale_unit *creeps = royale_creeps(state, position->enemy);
    for (int i = 0; i < state->players[position->enemy].creep_count; i++)
        if (creeps[i].type == ROYALE_KNIGHT)
            worth += judge_knight(&creeps[i], queen->at, &cover);
    return worth;
}

double chokudai_judge(const struct position *position, const struct royale_state *state)
{
    const struct royale_unit *queen = &state->players[position->me].queen;
    if (queen->hp == 0)
        return DEATH_WORTH + HP_WORTH * state->turn;
    if (state->over)
        return SURVIVAL_WORTH + HP_WORTH * queen->hp;
    return HP_WORTH * queen->hp + chokudai_outlook(position, state) + judge_place(position, state);
}
