/* Turns the plan's jobs into commands, by the exact rules. */
#include "chokudai.h"

enum { ALARM_TURNS = 4 };

struct royale_command chokudai_work(const struct position *position,
                                    const struct royale_state *state, const struct job *job)
{
    struct royale_point from = state->players[position->me].queen.at;
    if (job->kind == JOB_RETREAT) {
        struct royale_point to = {job->to.x, job->to.y};
        struct route route = chokudai_route(&position->obstacles, from, (struct circle){to, 1});
        return route.is_straight ? royale_move(to) : chokudai_step(from, route.heading);
    }
    const struct royale_site *site = &state->sites[job->site];
    struct route route = chokudai_route(&position->obstacles, from, chokudai_touching(site));
    if (!route.is_straight)
        return chokudai_step(from, route.heading);
    return site->owner == position->enemy ? royale_move(site->at)
                                          : royale_build(job->site, job->building);
}

static bool is_done(const struct job *job, const struct royale_state *state, int me)
{
    if (job->kind == JOB_RETREAT)
        return job->turns <= 0;
    const struct royale_site *site = &state->sites[job->site];
    if (site->owner != me)
        return false;
    if (job->building == ROYALE_BUILD_MINE)
        return site->rate >= site->max_rate;
    return job->building == ROYALE_BUILD_TOWER
               ? site->hp >= job->hp
               : site->structure == ROYALE_BARRACKS
                     && site->creep_type == (int)job->building - ROYALE_BUILD_KNIGHTS;
}

void chokudai_proceed(const struct position *position, const struct royale_state *state,
                      struct progress *progress)
{
    const struct plan *plan = &position->bot->plan;
    progress->job.turns--;
    if (is_done(&progress->job, state, position->me) && progress->index + 1 < plan->count)
        progress->job = plan->jobs[++progress->index];
}

bool chokudai_would_be_caught(const struct position *position)
{
    struct royale_state state;
    royale_copy(&state, &position->model);
    struct progress progress = {.job = position->bot->plan.jobs[0]};
    for (int turn = 0; turn < ALARM_TURNS; turn++) {
        play_alone(&state, position->me, chokudai_work(position, &state, &progress.job));
        if (state.players[position->me].queen.hp < position->queen->hp)
            return true;
        chokudai_proceed(position, &state, &progress);
    }
    return false;
}
