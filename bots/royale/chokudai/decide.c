/* Decides one turn: whether the queen works or evades, and what is trained. */
#include "chokudai.h"
#include "chokudai_weights.h"

void chokudai_start(struct chokudai *bot, const struct settings *settings)
{
    *bot = (struct chokudai){.settings = *settings, .job_site = ROYALE_NONE, .opening = true};
}

/* With a large enough lead for the turns left, the queen gains nothing by leaving her towers. */
static bool only_evades(const struct position *position)
{
    int turns_left = royale_turns(position->state) - position->state->turn;
    return position->lead_hp > weights.lead.safe_hp_per_turn_left * turns_left
           && position->towers >= weights.lead.safe_towers;
}

static bool knights_are_close(const struct position *position)
{
    const struct royale_unit *creeps = royale_creeps(position->state, position->enemy);
    double close = position->is_leading ? weights.lead.alarm_distance : weights.alarm.distance;
    for (int i = 0; i < position->state->players[position->enemy].creep_count; i++)
        if (creeps[i].type == ROYALE_KNIGHT
            && royale_within(creeps[i].at, position->queen->at, close))
            return true;
    return false;
}

static bool must_evade(const struct position *position, struct job job)
{
    if (job.site == ROYALE_NONE)
        return true;
    /* Without the search she cannot flee a tower, but her route does not lead deeper in. */
    if (position->bot->settings.search
        && royale_under_fire(position->state, position->me, position->queen->at))
        return true;
    return knights_are_close(position) && chokudai_would_be_caught(position, job);
}

struct royale_command chokudai_decide(struct chokudai *bot)
{
    struct position position;
    chokudai_survey(bot, &position);
    bot->opening &= position.barracks == 0;

    struct job job = {.site = ROYALE_NONE};
    if (!only_evades(&position))
        job = chokudai_choose_job(&position);
    bot->job_site = job.site;
    struct royale_command command = must_evade(&position, job)
                                        ? chokudai_evade(&position)
                                        : chokudai_work(&position, position.state, job);

    uint32_t being_rebuilt = command.action == ROYALE_BUILD ? royale_site_bit(command.site) : 0;
    command.train = chokudai_train(bot, &position, ~being_rebuilt);
    return command;
}
