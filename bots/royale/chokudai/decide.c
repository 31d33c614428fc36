/* Decides one turn: whether the queen works or evades, and what is trained. */
#include "chokudai.h"

#include <time.h>

enum { ALARM_DISTANCE = 600 };

void chokudai_start(struct chokudai *bot, const struct settings *settings)
{
    *bot = (struct chokudai){.settings = *settings, .opening = true};
}

int64_t chokudai_cpu_ns(void)
{
    struct timespec now = {0};
    /* Should this fail, the budgets still end the searches. */
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static bool knights_are_close(const struct position *position)
{
    const struct royale_unit *creeps = royale_creeps(position->state, position->enemy);
    for (int i = 0; i < position->state->players[position->enemy].creep_count; i++)
        if (creeps[i].type == ROYALE_KNIGHT
            && royale_within(creeps[i].at, position->queen->at, ALARM_DISTANCE))
            return true;
    return false;
}

static bool must_evade(const struct position *position)
{
    /* Without the search she cannot flee a tower, but her route does not lead deeper in. */
    if (position->bot->settings.search
        && royale_under_fire(position->state, position->me, position->queen->at))
        return true;
    return knights_are_close(position) && chokudai_would_be_caught(position);
}

struct royale_command chokudai_decide(struct chokudai *bot)
{
    if (!bot->has_atlas)
        chokudai_draw_atlas(&bot->view.state, &bot->atlas);
    bot->has_atlas = true;
    struct position position;
    chokudai_survey(bot, &position);
    bot->opening &= position.barracks == 0;

    chokudai_plan(bot, &position);
    const struct job *job = &bot->plan.jobs[0];
    bot->is_evading = must_evade(&position);
    struct royale_command command =
        bot->is_evading ? chokudai_evade(&position) : chokudai_work(&position, position.state, job);

    uint32_t being_rebuilt = command.action == ROYALE_BUILD ? royale_site_bit(command.site) : 0;
    command.train = chokudai_train(bot, &position, ~being_rebuilt);
    return command;
}
