/* The worth of what the queen holds. Each kind of structure counts for less the more of it she has,
 * so that she goes without neither an income nor a tower. */
#include "chokudai_jobs.h"

enum {
    LEAST_USEFUL_GOLD = 20,
    OPENING_TURNS = 14,  /* for the mines that come before the first barracks */
    DELIVERY_TURNS = 14, /* from gold in hand to knights at the enemy queen */
    HALF_POVERTY_INCOME = 3,
    SHELTER_SLACK = 100, /* a tower may stand so far behind a mine, */
    SHELTER_REACH = 800, /* or so far before it, and shelter it */
    FIRST_TOWERS = 3,
    TOWERS_BEFORE_BARRACKS = 2,
    HOARD_AS_INCOME = 40, /* so much of the enemy's gold counts as a point of income */
    MOST_BARRACKS = 5,
    GOLD_FOR_EACH_BARRACKS = 130,
    NEAR_ENEMY = 800,
    HOME_DEPTH = 200,
    RAZING_WORTH = 100,
};

#define CONTESTED_LOSS 0.4F /* the share that a site right by the enemy queen loses */
#define DISTANT_LOSS 0.2F   /* and a tower far from our own */

/* 1 for a barracks near the enemy, and less as its knights tire on a longer way. */
static float barracks_quality(const struct position *position, const struct royale_site *site)
{
    if (!position->bot->settings.advance)
        return 1;
    /* The enemy queen will run for home. */
    struct royale_point home = {depth_of(HOME_DEPTH, position->enemy), position->enemy_queen->at.y};
    float way =
        (royale_distance(site->at, position->enemy_queen->at) + royale_distance(site->at, home))
        / 2;
    return expf((NEAR_ENEMY - way) / position->weights->barracks_way);
}

static uint32_t find_shelter(const struct position *position, const struct royale_site *mine)
{
    const struct royale_state *state = position->state;
    double to_danger = royale_distance(mine->at, position->danger);
    uint32_t sites = 0;
    for (int id = 0; id < state->site_count; id++)
        if (royale_within(state->sites[id].at, position->danger, to_danger + SHELTER_SLACK)
            && royale_within(state->sites[id].at, mine->at, SHELTER_REACH))
            sites |= royale_site_bit(id);
    return sites;
}

static struct site_worth appraise_site(const struct position *position,
                                       const struct royale_site *site)
{
    const struct weights *weights = position->weights;
    float depth = depth_of(site->at.x, position->me);
    float held =
        1 - CONTESTED_LOSS * ramp(royale_distance(site->at, position->enemy_queen->at), 700, 200);
    float exposure = ramp(royale_distance(site->at, position->danger), 1200, 300);
    float future = ramp(position->turns_left, 20, 120);
    return (struct site_worth){
        .mine = held * (1 - weights->mine_front * exposure),
        .tower = weights->tower_front * ramp(depth, 300, 1000) * future,
        .barracks = held * barracks_quality(position, site),
        .any = position->bot->opening ? weights->sideways * ramp(depth, 0, ROYALE_WIDTH / 2.0F) : 0,
        .shelter = find_shelter(position, site),
    };
}

/* Not an enemy tower, nor a site that one covers whole. */
static uint32_t find_usable(const struct position *position)
{
    const struct royale_state *state = position->state;
    uint32_t usable = royale_site_bit(state->site_count) - 1;
    FOR_EACH_SITE (tower, royale_sites_with(state, position->enemy, ROYALE_TOWER))
        for (int id = 0; id < state->site_count; id++)
            if (id == (int)tower
                || royale_within(state->sites[id].at, state->sites[tower].at,
                                 state->sites[tower].range - state->sites[id].radius))
                usable &= ~royale_site_bit(id);
    return usable;
}

/* A barracks is worth something only if there will be gold for it, and time. */
static void appraise_barracks(const struct position *position, float *worths)
{
    const struct weights *weights = position->weights;
    float cost = royale_creep_kinds[ROYALE_KNIGHT].cost;
    float in_time = ramp(position->turns_left, 8, DELIVERY_TURNS + 8);
    worths[0] =
        in_time * weights->barracks * ramp(position->gold + 20 * position->income, 0, 2 * cost);
    /* What a wave has spent still counts, or she would rebuild its barracks in the middle of it. */
    for (int rank = 1; rank < MOST_BARRACKS; rank++) {
        float needed = GOLD_FOR_EACH_BARRACKS * rank + cost;
        worths[rank] = in_time * weights->extra_barracks
                       * ramp(position->gold + position->bot->wave_spent / 2.0F
                                  + weights->barracks_turns * position->income,
                              needed, needed + 1.5F * cost);
    }
}

/* A giant is for a wave against many towers, and only if she has HP to make up. */
static float giants_worth(const struct position *position)
{
    int towers = count_sites(royale_sites_with(position->state, position->enemy, ROYALE_TOWER));
    float cost = royale_creep_kinds[ROYALE_GIANT].cost;
    return position->weights->giants * ramp(towers, 2, 5) * ramp(position->lead_hp, 10, 0)
           * ramp(position->gold + 15 * position->income, 2 * cost, 3 * cost)
           * ramp(position->turns_left, 35, 45);
}

static float defence_worth(const struct position *position)
{
    const struct weights *weights = position->weights;
    float hoard = position->state->players[position->enemy].gold;
    float pressure = position->enemy_income + hoard / HOARD_AS_INCOME;
    return (weights->defence + weights->defence_per_income * pressure)
           * (1 + weights->lead_defence * ramp(position->lead_hp, 0, 30));
}

void chokudai_appraise(const struct position *position, struct appraisal *appraisal)
{
    const struct weights *weights = position->weights;
    const struct royale_state *state = position->state;
    bool is_early = position->bot->opening && !position->enemy_barracks;
    *appraisal = (struct appraisal){
        .position = position,
        .usable = find_usable(position),
        .defence = defence_worth(position) * (is_early ? weights->early_defence : 1),
        .first_towers = is_early ? 0 : weights->first_towers,
        .giants = giants_worth(position),
    };
    for (int id = 0; id < state->site_count; id++)
        appraisal->sites[id] = appraise_site(position, &state->sites[id]);
    appraise_barracks(position, appraisal->barracks);
}

static bool mines_come_first(const struct position *position, const struct forecast *forecast)
{
    return position->bot->opening && royale_allows(position->state->league, ROYALE_BUILD_MINE)
           && count_sites(forecast->mines) + 0.5F < position->weights->opening_mines
           && position->state->turn + forecast->turn < OPENING_TURNS;
}

/* With knights about to come, a second barracks must wait. */
static bool towers_come_first(const struct position *position, const struct forecast *forecast)
{
    return forecast->barracks && count_sites(forecast->towers) < TOWERS_BEFORE_BARRACKS
           && royale_allows(position->state->league, ROYALE_BUILD_TOWER);
}

bool chokudai_is_due(const struct appraisal *appraisal, const struct forecast *forecast,
                     const struct job *job)
{
    if (job->kind != JOB_BUILD)
        return job->kind == JOB_RETREAT && job->turns > 0;
    const struct position *position = appraisal->position;
    const struct royale_site *site = &position->state->sites[job->site];
    uint32_t bit = royale_site_bit(job->site);
    if (!(appraisal->usable & bit) || !royale_allows(position->state->league, job->building)
        || (forecast->barracks & bit && site->turns_left > forecast->turn))
        return false;
    if (job->building == ROYALE_BUILD_MINE)
        return forecast->rate[job->site] < site->max_rate
               && forecast->gold[job->site] >= LEAST_USEFUL_GOLD;
    if (job->building == ROYALE_BUILD_TOWER)
        return forecast->tower_hp[job->site] < job->hp;
    if (towers_come_first(position, forecast))
        return false;
    if (job->building == ROYALE_BUILD_GIANTS)
        return appraisal->giants > 0 && !forecast->for_giants;
    return !(forecast->barracks & ~forecast->for_giants & bit)
           && !mines_come_first(position, forecast);
}

/* Also gives each tower's strength, which is 1 at full HP. */
static float towers_worth(const struct appraisal *appraisal, const struct forecast *forecast,
                          float *strengths)
{
    const struct position *position = appraisal->position;
    const struct weights *weights = position->weights;
    float worth = 0, defence = 0, count = 0;
    FOR_EACH_SITE (id, forecast->towers) {
        float share = forecast->tower_hp[id] * (1.0F / ROYALE_TOWER_MAX_HP);
        strengths[id] = weights->tower_linear * share + (1 - weights->tower_linear) * sqrtf(share);
        float away = ramp(gap_squared(forecast->queen, position->bot->atlas.centres[id]), 300 * 300,
                          900 * 900);
        defence += strengths[id] * (1 - DISTANT_LOSS * away);
        count += lesser(0.25F + 1.25F * share, 1) * (1 - away / 2);
        worth += appraisal->sites[id].tower * strengths[id];
    }
    float needed = ramp(position->turns_left, HORIZON / 3.0F, 1.5F * HORIZON);
    return worth
           + needed
                 * (appraisal->defence * defence / (defence + weights->half_defence)
                    + appraisal->first_towers * lesser(count, FIRST_TOWERS));
}

static float mines_worth(const struct appraisal *appraisal, const struct forecast *forecast,
                         const float *strengths)
{
    const struct position *position = appraisal->position;
    const struct weights *weights = position->weights;
    float turns = lesser(greater(position->turns_left - forecast->turn - DELIVERY_TURNS, 0),
                         weights->mine_turns);
    float worth = 0;
    FOR_EACH_SITE (id, forecast->mines) {
        float shelter = 0;
        FOR_EACH_SITE (tower, forecast->towers & appraisal->sites[id].shelter)
            shelter += strengths[tower];
        float share = weights->mine_bare + (1 - weights->mine_bare) * shelter / (shelter + 1);
        worth += lesser(forecast->gold[id], forecast->rate[id] * turns) * share
                 * appraisal->sites[id].mine;
    }
    float income = worth / weights->mine_turns;
    return worth + weights->poverty * income / (income + HALF_POVERTY_INCOME);
}

static float barracks_worth(const struct appraisal *appraisal, const struct forecast *forecast)
{
    uint32_t for_knights = forecast->barracks & ~forecast->for_giants;
    float worth = 0;
    FOR_EACH_SITE (id, forecast->for_giants)
        worth += appraisal->giants * ramp(appraisal->sites[id].barracks, 0.5F, 1);
    FOR_EACH_SITE (id, for_knights) {
        float quality = appraisal->sites[id].barracks;
        int rank = 0;
        FOR_EACH_SITE (other, for_knights)
            rank += appraisal->sites[other].barracks > quality
                    || (appraisal->sites[other].barracks == quality && other < id);
        worth += quality * appraisal->barracks[rank];
    }
    return worth;
}

/* A rich queen can lose only by being caught, late gold earns little more gold, and the last point
 * costs the game. */
float chokudai_hp_worth(const struct position *position, float hp)
{
    const struct weights *weights = position->weights;
    return weights->hp + weights->hp_per_income * position->income
           + weights->late_hp * ramp(position->turns_left, 150, 30)
           + weights->last_hp / greater(hp, 5);
}

float chokudai_worth(const struct appraisal *appraisal, const struct forecast *forecast)
{
    const struct position *position = appraisal->position;
    float strengths[ROYALE_MAX_SITES];
    float worth = towers_worth(appraisal, forecast, strengths);
    worth += mines_worth(appraisal, forecast, strengths) + barracks_worth(appraisal, forecast);
    FOR_EACH_SITE (id, forecast->mines | forecast->towers | forecast->barracks)
        worth += appraisal->sites[id].any;
    return worth + forecast->mined * (position->turns_left > DELIVERY_TURNS) - forecast->unease
           - RAZING_WORTH * count_sites(forecast->razable);
}
