#include "runner/event/host_actions.h"

#include "base/text.h"
#include "runner/event/cuts.h"
#include "runner/event/final.h"
#include "runner/event/options_text.h"
#include "runner/event/rounds.h"
#include "runner/event/store.h"
#include "runner/games/tetris/tetris_game.h"
#include "runner/players/account_actions.h"

static bool configure(const struct host_form *form, struct error *error)
{
    struct settings settings;
    if (!host_form_settings(form, &settings, error))
        return false;
    rounds_configure(form->event, &settings);
    /* A round that is played again may have another tick than the settings. rounds_configure
     * would see no change if the host asks for the tick of the settings. */
    if (fields_get(form->fields, "turn-ms") && event_round_in_play(form->event))
        rounds_amend(form->event, OPTION_TURN_MS, settings.values[OPTION_TURN_MS]);
    return true;
}

static bool open_warm_up(const struct host_form *form, struct error *error)
{
    if (event_running_round(form->event))
        return fail_usage(error, "the warm-up is open already");
    rounds_start(form->event, EVENT_WARM_UP);
    return true;
}

static bool start_round(const struct host_form *form, struct error *error)
{
    struct settings settings;
    if (!host_form_settings(form, &settings, error))
        return false;
    /* A running warm-up is ended first, since new rules would restart it and lose its games. */
    rounds_end(form->event);
    rounds_configure(form->event, &settings);
    rounds_start(form->event, event_next_round_number(form->event));
    return true;
}

static bool set_paused(struct event *event, bool paused, struct error *error)
{
    if (!event_running_round(event))
        return fail_usage(error, "nothing is being played");
    event->record.setup.paused = paused;
    if (event->hold == HOLD_FOR_BOTS)
        event->hold = HOLD_NONE;
    store_journal_row(event);
    return true;
}

static bool pause_play(const struct host_form *form, struct error *error)
{
    return set_paused(form->event, true, error);
}

static bool resume_play(const struct host_form *form, struct error *error)
{
    return set_paused(form->event, false, error);
}

static bool extend_round(const struct host_form *form, struct error *error)
{
    int32_t planned = form->event->round_settings.values[TETRIS_OPTION_TICKS];
    int64_t more, most = tetris_game.options[TETRIS_OPTION_TICKS].most;
    if (!form_read_integer(form->fields, "ticks", 1, most, &more, error))
        return false;
    if (planned + more > most)
        return fail_usage(error, "a round can have %s ticks, and this one has %s already",
                          format_count(most).text, format_count(planned).text);
    rounds_amend(form->event, TETRIS_OPTION_TICKS, planned + (int32_t)more);
    return true;
}

static bool stop_round(const struct host_form *form, struct error *error)
{
    (void)error;
    rounds_end(form->event);
    return true;
}

static bool void_round(const struct host_form *form, struct error *error)
{
    (void)error;
    form->round->voided = true;
    if (!form->round->is_over)
        rounds_end(form->event);
    store_round(form->event, form->round);
    return true;
}

static bool restore_round(const struct host_form *form, struct error *error)
{
    if (form->round->ticks == 0)
        return fail_usage(error, "round %d was never played", form->round->number);
    form->round->voided = false;
    store_round(form->event, form->round);
    return true;
}

/* The replay gets a new seed, since the old one is public by now. */
static bool replay_round(const struct host_form *form, struct error *error)
{
    struct event *event = form->event;
    struct settings settings;
    if (!settings_from_text(&settings, form->round->options, error) || !void_round(form, error))
        return false;
    cuts_apply(event, cuts_plan_replay(event, form->round));
    rounds_start_with(event, &settings);
    return true;
}

static bool cut(const struct host_form *form, struct error *error)
{
    int64_t top;
    return form_read_integer(form->fields, "top", 1, ACCOUNTS_MOST_PLAYERS, &top, error)
           && cuts_apply(form->event, cuts_plan(form->event, (int)top, error));
}

static bool undo_cut(const struct host_form *form, struct error *error)
{
    return cuts_apply(form->event, cuts_plan_undo(form->event, error));
}

static bool choose_scoring(const struct host_form *form, struct error *error)
{
    return form_read_either(form->fields, "by", "last", "sum", &form->event->record.setup.by_sum,
                            error);
}

static bool end_event(const struct host_form *form, struct error *error)
{
    if (fields_get(form->fields, "by") && !choose_scoring(form, error))
        return false;
    rounds_end(form->event);
    form->event->record.setup.ended = true;
    return true;
}

static bool reopen_event(const struct host_form *form, struct error *error)
{
    (void)error;
    form->event->record.setup.ended = false;
    return true;
}

static bool run_account_action(const struct host_form *form, struct error *error)
{
    return account_action_run(&form->event->uploads, form->request, error);
}

static bool start_final(const struct host_form *form, struct error *error)
{
    struct settings settings;
    int64_t seeds;
    bool decides = false;
    return host_form_settings(form, &settings, error)
           && form_read_integer(form->fields, "seeds", 1, FINAL_MOST_SEEDS, &seeds, error)
           && (!fields_get(form->fields, "decides")
               || form_read_either(form->fields, "decides", "no", "yes", &decides, error))
           && final_start(form->event, &settings, seeds, decides, error);
}

static bool cancel_final(const struct host_form *form, struct error *error)
{
    return final_cancel(form->event, error);
}

static bool set_deciding(const struct host_form *form, struct error *error)
{
    bool decides;
    return form_read_either(form->fields, "decides", "no", "yes", &decides, error)
           && final_set_deciding(form->event, decides, error);
}

static const struct host_action {
    const char *name;
    bool (*run)(const struct host_form *form, struct error *error);
    unsigned flags;
} actions[] = {
    {"warm-up", open_warm_up, BETWEEN_GAMES | ROOM_FOR_ROUND},
    {"start-round", start_round, BETWEEN_GAMES | ROOM_FOR_ROUND},
    {"pause", pause_play, SAVES_SETUP},
    {"resume", resume_play, SAVES_SETUP},
    {"configure", configure, NOT_ENDED},
    {"extend", extend_round, IN_A_ROUND},
    {"stop-round", stop_round, IN_A_ROUND},
    {"void", void_round, NOT_ENDED | NAMES_ROUND},
    {"restore", restore_round, NOT_ENDED | NAMES_ROUND},
    {"replay", replay_round, NOT_ENDED | NAMES_ROUND | NO_OTHER_ROUND | ROOM_FOR_ROUND | NO_FINAL},
    {"cut", cut, BETWEEN_GAMES},
    {"undo-cut", undo_cut, NOT_ENDED},
    {"scoring", choose_scoring, NOT_ENDED | SAVES_SETUP},
    {"end", end_event, NOT_ENDED | NO_FINAL | SAVES_SETUP},
    {"reopen", reopen_event, SAVES_SETUP},
    {"remove", run_account_action, NOT_ENDED | NAMES_PLAYER},
    {"start-final", start_final, BETWEEN_GAMES},
    {"cancel-final", cancel_final, 0},
    {"final-decides", set_deciding, NOT_ENDED},
};

/* NULL unless its conditions hold. */
static const struct host_action *find_action(struct host_form *form, struct error *error)
{
    static const struct host_action of_accounts = {.run = run_account_action, .flags = SAVES_SETUP};
    for (size_t i = 0; i < COUNT(actions); i++)
        if (text_equal(actions[i].name, fields_text(form->fields, "action")))
            return host_form_check(form, actions[i].flags, error) ? &actions[i] : NULL;
    return account_action_check(&form->event->accounts, form->fields, error) ? &of_accounts : NULL;
}

bool host_action_check(struct host_form *form, struct error *error)
{
    return find_action(form, error);
}

bool host_action_run(struct event *event, struct host_request *request, struct error *error)
{
    if (host_request_is_repeated(&event->accounts, request))
        return true;
    struct host_form form = {event, request->fields, .request = request};
    const struct host_action *action = find_action(&form, error);
    if (!action || !action->run(&form, error))
        return false;
    if (action->flags & SAVES_SETUP)
        store_setup(event);
    host_request_mark_done(&event->accounts, request);
    return true;
}
