/* How good a state is for a queen on the run. A point of her own HP is worth 1000. */
#include "chokudai_jobs.h"

enum {
    HP_WORTH = 1000,
    DEATH_WORTH = -1000000,
    SURVIVAL_WORTH = 10000,
    FIRST_TOWER_WORTH = 4000, /* without one, knights only ever die of age */
    GUARD_WORTH = 200,        /* of a tower whose range she is in */
    FIRE_COST = 1100,
    FIRE_MARGIN = 20,
    SAFE_DISTANCE = 620,
    KNIGHT_COST = 190,
    KNIGHT_HP_COST = 8,
    NEARNESS_COST = 61,   /* for each 100 that a knight is nearer than is safe, */
    NEARNESS_HP_COST = 2, /* and for each of its HP */
    COVER_FACTOR = 2,
    CAN_BUILD_WORTH = 190,
    STEP_FORWARD_WORTH = 5,
    STEP_FROM_JOB_COST = 20,
    PERIL_TURNS = 10,
};

/* The sites near enough to the queen to hide her. */
struct cover {
    int count;
    const struct royale_site *sites[ROYALE_MAX_SITES];
};

static double judge_site(const struct weights *weights, const struct royale_site *site,
                         const struct royale_unit *queen)
{
    if (royale_holds(site, queen->owner, ROYALE_TOWER))
        return weights->evade_tower + weights->evade_tower_hp * site->hp
               + GUARD_WORTH * royale_within(queen->at, site->at, site->range);
    if (site->structure == ROYALE_TOWER)
        return -FIRE_COST * royale_within(queen->at, site->at, site->range + FIRE_MARGIN);
    return 0;
}

static double knight_cost(const struct royale_unit *knight, struct royale_point queen,
                          const struct cover *cover)
{
    double distance = royale_distance(knight->at, queen);
    for (int i = 0; i < cover->count && distance < SAFE_DISTANCE; i++)
        distance +=
            COVER_FACTOR
            * royale_length_inside(knight->at, queen, cover->sites[i]->at, cover->sites[i]->radius);
    double nearness = distance < SAFE_DISTANCE ? (SAFE_DISTANCE - distance) / 100 : 0;
    return KNIGHT_COST + KNIGHT_HP_COST * knight->hp
           + nearness * (NEARNESS_COST + NEARNESS_HP_COST * knight->hp);
}

/* Towers and mines, less the knights. */
static double judge_field(const struct position *position, const struct royale_state *state)
{
    const struct royale_unit *queen = &state->players[position->me].queen;
    /* The last mine counts most. */
    double worth = position->weights->evade_mine * sqrt(royale_income(state, position->me));
    worth += royale_sites_with(state, position->me, ROYALE_TOWER) ? FIRST_TOWER_WORTH : 0;
    struct cover cover;
    cover.count = 0;
    for (const struct royale_site *site = state->sites; site < state->sites + state->site_count;
         site++) {
        worth += judge_site(position->weights, site, queen);
        if (position->bot->settings.cover && royale_within(site->at, queen->at, SAFE_DISTANCE))
            cover.sites[cover.count++] = site;
    }
    const struct royale_unit *creeps = royale_creeps(state, position->enemy);
    for (int i = 0; i < state->players[position->enemy].creep_count; i++)
        if (creeps[i].type == ROYALE_KNIGHT)
            worth -= position->weights->evade_knights * knight_cost(&creeps[i], queen->at, &cover);
    return worth;
}

/* Between escapes that are alike, these prefer ground, her job, and a site to build on. */
static double judge_place(const struct position *position, const struct royale_state *state)
{
    struct spot at = spot_of(state->players[position->me].queen.at);
    const struct job *job = &position->bot->plan.jobs[0];
    struct spot goal = job->kind == JOB_BUILD ? spot_of(state->sites[job->site].at) : job->to;
    double worth =
        (STEP_FORWARD_WORTH * depth_of(at.x, position->me) - STEP_FROM_JOB_COST * gap(at, goal))
        / ROYALE_QUEEN_SPEED;
    int touched = royale_touched_site(state, position->me);
    if (touched != ROYALE_NONE
        && (state->sites[touched].structure == ROYALE_NONE
            || royale_holds(&state->sites[touched], position->me, ROYALE_TOWER)))
        worth += CAN_BUILD_WORTH;
    return worth;
}

/* The search alone is too short to see that running out of her towers' range only puts a loss
 * off. */
float chokudai_peril(const struct scenario *scenario, const struct royale_state *state)
{
    struct forecast forecast;
    chokudai_forecast_start(scenario, state, &forecast);
    struct royale_command command = chokudai_fortify(state, scenario->position->me);
    struct job job = {.kind = command.action == ROYALE_BUILD ? JOB_BUILD : JOB_RETREAT,
                      .site = command.site,
                      .building = ROYALE_BUILD_TOWER,
                      .to = forecast.queen};
    float hp = forecast.hp;
    int turns = lesser(PERIL_TURNS, royale_turns(state) - state->turn);
    for (int turn = 0; turn < turns && forecast.squad_count > 0; turn++)
        chokudai_forecast_turn(scenario, &forecast, &job);
    return hp - forecast.hp;
}

double chokudai_judge(const struct position *position, const struct royale_state *state,
                      const struct progress *progress)
{
    const struct royale_unit *queen = &state->players[position->me].queen;
    if (queen->hp == 0)
        return DEATH_WORTH + HP_WORTH * state->turn;
    if (state->over)
        return SURVIVAL_WORTH + HP_WORTH * queen->hp;
    /* Work earns gold, which buys less HP as the game goes on. */
    double work = position->weights->evade_work * progress->turns_worked
                  / chokudai_hp_worth(position, position->queen->hp);
    return HP_WORTH * (queen->hp + work) + judge_field(position, state)
           + judge_place(position, state);
}
