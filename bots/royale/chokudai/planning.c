/* Chooses the queen's jobs. A plan is a list of them, rated by what it gains in a forecast, where
 * an early gain counts for more. Each turn the bot changes its plan at random a fixed number of
 * times, and keeps the changes that help. */
#include "chokudai_jobs.h"

enum {
    NEARBY_SITES = 12,
    TRIES_FOR_A_JOB = 6,
    LONGEST_RETREAT = 8,
    FULL_TOWER_HP = ROYALE_TOWER_MAX_HP - 60,
    LOYALTY = 6,           /* in gold, for keeping to last turn's site */
    FIRST_TURN_FACTOR = 5, /* there is no plan yet to build on */
    EVADING_DIVISOR = 3,   /* the evasion needs the time more */
    /* Effort is counted in turns of a squad, so that a crowd does not make the search slower. */
    TURN_EFFORT = 2,
    PLAN_EFFORT = 64,
    PLANS_PER_CLOCK_CHECK = 64,
};

struct planner {
    struct scenario scenario;
    struct appraisal appraisal;
    uint64_t *dice;
    int horizon, last_site;
    float discounts[HORIZON + 1], certainties[HORIZON + 1]; /* of a gain and of a wound, by turn */
};

/* Where a plan has got to at the start of a job. */
struct stage {
    float worth, gain;
    int effort; /* that the forecast has taken */
    struct forecast forecast;
};

struct trial {
    struct plan plan;
    float gain;
    struct stage stages[MAX_JOBS + 1];
};

static int roll(const struct planner *planner, int sides)
{
    return (int)((sensei_roll(planner->dice) >> 32) * (uint64_t)sides >> 32);
}

/* Low numbers are likelier. */
static int roll_low(const struct planner *planner, int sides)
{
    int a = roll(planner, sides), b = roll(planner, sides);
    return a < b ? a : b;
}

static struct job random_retreat(const struct planner *planner, const struct forecast *forecast)
{
    enum { SPAN = 500 };
    int sign = planner->scenario.position->me ? -1 : 1;
    struct spot to = forecast->queen;
    to.x += sign * (roll(planner, 2 * SPAN) - SPAN * 1.3F);
    to.y += sign * (roll(planner, 2 * SPAN) - SPAN);
    return (struct job){.kind = JOB_RETREAT,
                        .site = ROYALE_NONE,
                        .to = to,
                        .turns = 1 + roll(planner, LONGEST_RETREAT)};
}

static int random_tower_hp(const struct planner *planner, float hp)
{
    return lesser(greater(hp, ROYALE_TOWER_ADDED_HP) + ROYALE_TOWER_ADDED_HP * roll(planner, 7) + 1,
                  FULL_TOWER_HP);
}

/* Seldom one that replaces what is hers. */
static enum royale_building random_building(const struct planner *planner,
                                            const struct forecast *forecast, int site)
{
    static const enum royale_building buildings[] = {
        ROYALE_BUILD_MINE,  ROYALE_BUILD_MINE,  ROYALE_BUILD_MINE,    ROYALE_BUILD_TOWER,
        ROYALE_BUILD_TOWER, ROYALE_BUILD_TOWER, ROYALE_BUILD_KNIGHTS,
    };
    uint32_t kept = roll(planner, 4) ? royale_site_bit(site) : 0;
    if (kept & (forecast->towers | forecast->mines))
        return kept & forecast->towers ? ROYALE_BUILD_TOWER : ROYALE_BUILD_MINE;
    enum royale_building building = buildings[roll(planner, sizeof buildings / sizeof *buildings)];
    if (kept & forecast->barracks)
        return ROYALE_BUILD_KNIGHTS;
    bool is_for_giants =
        building == ROYALE_BUILD_KNIGHTS && planner->appraisal.giants > 0 && roll(planner, 2);
    return is_for_giants ? ROYALE_BUILD_GIANTS : building;
}

static struct job random_job(const struct planner *planner, const struct forecast *forecast)
{
    const struct atlas *atlas = planner->scenario.atlas;
    const uint8_t *nearby = atlas->neighbours[site_near(atlas, forecast->queen)];
    int choice = lesser(NEARBY_SITES, planner->scenario.position->state->site_count);
    bool retreats = forecast->squad_count > 0 && roll(planner, 6) == 0;
    for (int i = 0; i < TRIES_FOR_A_JOB && !retreats; i++) {
        struct job job = {.kind = JOB_BUILD, .site = nearby[roll_low(planner, choice)]};
        job.building = random_building(planner, forecast, job.site);
        job.hp = random_tower_hp(planner, forecast->tower_hp[job.site]);
        if (chokudai_is_due(&planner->appraisal, forecast, &job))
            return job;
    }
    return random_retreat(planner, forecast);
}

static void remove_job(struct plan *plan, int index)
{
    plan->count--;
    memmove(&plan->jobs[index], &plan->jobs[index + 1], (plan->count - index) * sizeof(struct job));
}

static void insert_job(struct plan *plan, int index, struct job job)
{
    plan->count += plan->count < MAX_JOBS;
    memmove(&plan->jobs[index + 1], &plan->jobs[index],
            (plan->count - index - 1) * sizeof(struct job));
    plan->jobs[index] = job;
}

static void play_job(const struct planner *planner, struct job job, struct stage *stage)
{
    struct forecast *forecast = &stage->forecast;
    int start = forecast->turn, builds = 0;
    do {
        float hp = forecast->hp;
        stage->effort += TURN_EFFORT + forecast->squad_count;
        builds += chokudai_forecast_turn(&planner->scenario, forecast, &job);
        if (forecast->hp < hp)
            stage->gain -= (hp - forecast->hp) * chokudai_hp_worth(planner->scenario.position, hp)
                           * planner->certainties[forecast->turn];
        job.turns--;
    } while (forecast->turn < planner->horizon
             && chokudai_is_due(&planner->appraisal, forecast, &job));
    /* The gain is dated to the middle of the work. */
    int date = builds ? forecast->turn - builds / 2 : (start + forecast->turn + 1) / 2;
    float worth = chokudai_worth(&planner->appraisal, forecast);
    stage->gain += (worth - stage->worth) * planner->discounts[date];
    stage->worth = worth;
}

/* Plays the plan on from the stage of job `first`. Drops the jobs that are not due, and fills
 * those that are open, and the time that is left, with random ones. */
static void play_plan(const struct planner *planner, struct trial *trial, int first)
{
    struct plan *plan = &trial->plan;
    int index = first;
    for (; index < MAX_JOBS && trial->stages[index].forecast.turn < planner->horizon; index++) {
        const struct forecast *forecast = &trial->stages[index].forecast;
        struct job *job = &plan->jobs[index];
        while (index < plan->count && job->kind != JOB_OPEN
               && !chokudai_is_due(&planner->appraisal, forecast, job))
            remove_job(plan, index);
        if (index == plan->count)
            plan->jobs[plan->count++].kind = JOB_OPEN;
        if (job->kind == JOB_OPEN)
            *job = random_job(planner, forecast);
        trial->stages[index + 1] = trial->stages[index];
        play_job(planner, *job, &trial->stages[index + 1]);
    }
    plan->count = index;
    trial->gain = trial->stages[index].gain + LOYALTY * (plan->jobs[0].site == planner->last_site);
}

/* Moves a retreat, alters a tower's HP, or builds something else on the site. */
static void change_job(const struct planner *planner, struct job *job)
{
    if (job->kind == JOB_RETREAT) {
        job->to.x += roll(planner, 301) - 150;
        job->to.y += roll(planner, 301) - 150;
        job->turns += roll(planner, 3) - 1;
    } else if (job->building == ROYALE_BUILD_TOWER && roll(planner, 4)) {
        job->hp = lesser(job->hp + ROYALE_TOWER_ADDED_HP * (roll(planner, 7) - 3), FULL_TOWER_HP);
    } else {
        job->building = (job->building + 1 + roll(planner, 2)) % (ROYALE_BUILD_KNIGHTS + 1);
        job->hp = random_tower_hp(planner, 0);
    }
}

/* Replaces, adds, drops, moves or alters a job, or drops the rest. Early jobs matter most. Returns
 * the first that has changed. */
static int change_plan(const struct planner *planner, struct plan *plan)
{
    int index = roll(planner, 2) ? roll(planner, plan->count) : roll_low(planner, plan->count);
    struct job job = plan->jobs[index];
    switch (roll(planner, 8)) {
    case 0:
        plan->jobs[index].kind = JOB_OPEN;
        break;
    case 1:
    case 2:
        insert_job(plan, index, (struct job){.kind = JOB_OPEN});
        break;
    case 3:
        remove_job(plan, index);
        break;
    case 4:
        plan->count = index;
        break;
    case 5: {
        remove_job(plan, index);
        int other = roll(planner, plan->count + 1);
        insert_job(plan, other, job);
        return other < index ? other : index;
    }
    default:
        change_job(planner, &plan->jobs[index]);
    }
    return index;
}

static void start_planner(struct planner *planner, struct chokudai *bot,
                          const struct position *position)
{
    chokudai_expect(position, &planner->scenario);
    chokudai_appraise(position, &planner->appraisal);
    planner->dice = &bot->dice;
    planner->horizon = lesser(greater(position->turns_left, 1), HORIZON);
    planner->last_site = bot->plan.count ? bot->plan.jobs[0].site : ROYALE_NONE;
    planner->discounts[0] = planner->certainties[0] = 1;
    for (int turn = 1; turn <= HORIZON; turn++) {
        planner->discounts[turn] = planner->discounts[turn - 1] * position->weights->patience;
        planner->certainties[turn] = planner->certainties[turn - 1] * position->weights->foresight;
    }
}

/* Keeps a random change of the plan unless it loses more than `slack`. Returns the effort. */
static int try_change(const struct planner *planner, struct trial *kept, float slack)
{
    struct trial changed;
    changed.plan = kept->plan;
    int first = change_plan(planner, &changed.plan);
    changed.stages[first] = kept->stages[first];
    play_plan(planner, &changed, first);
    int effort = changed.stages[changed.plan.count].effort - changed.stages[first].effort;
    if (changed.gain < kept->gain - slack)
        return effort;
    kept->plan = changed.plan;
    kept->gain = changed.gain;
    memcpy(&kept->stages[first], &changed.stages[first],
           (changed.plan.count + 1 - first) * sizeof(struct stage));
    return effort;
}

void chokudai_plan(struct chokudai *bot, const struct position *position)
{
    struct planner planner;
    start_planner(&planner, bot, position);
    int plans = bot->settings.plans * (bot->plan.count ? 1 : FIRST_TURN_FACTOR)
                / (bot->is_evading ? EVADING_DIVISOR : 1);
    struct trial kept;
    kept.plan = bot->plan;
    kept.plan.jobs[0].turns--; /* a turn of it has passed */
    struct stage *start = &kept.stages[0];
    chokudai_forecast_start(&planner.scenario, position->state, &start->forecast);
    start->worth = chokudai_worth(&planner.appraisal, &start->forecast);
    start->gain = start->effort = 0;
    play_plan(&planner, &kept, 0);
    bot->plan = kept.plan;

    float best_gain = kept.gain;
    int64_t stop_ns = chokudai_cpu_ns() + bot->settings.safety_stop_ns;
    const float budget = plans * PLAN_EFFORT;
    for (int i = 1, effort = 0; effort < budget; i++) {
        effort += TURN_EFFORT
                  + try_change(&planner, &kept, position->weights->slack * (1 - effort / budget));
        if (kept.gain > best_gain) {
            best_gain = kept.gain;
            bot->plan = kept.plan;
        }
        if (i % PLANS_PER_CLOCK_CHECK == 0 && chokudai_cpu_ns() > stop_ns)
            break;
    }
}
