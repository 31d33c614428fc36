#include "runner/event/rounds.h"

#include "runner/event/live_players.h"
#include "runner/event/live_ranks.h"
#include "runner/event/options_text.h"
#include "runner/event/round_games.h"
#include "runner/event/store.h"
#include "runner/games/tetris/tetris_game.h"

#include <stdio.h>

/* The game that checks an upload. A bot that never replies times out after ten of these ticks. */
enum { CHECK_TICKS = 20, CHECK_TICK_MS = 250 };

void rounds_end(struct event *event)
{
    struct event_round *round = event_running_round(event);
    if (!round)
        return;
    round->is_over = true;
    round->voided |= round->ticks == 0;
    live_ranks_update_results(event, round);
    round_games_store(event, round);
    store_cleared_journal(event);
    store_round(event, round);
    event->record.setup.paused = false;
    event->hold = HOLD_NONE;
    store_setup(event);
    live_players_apply_choices(event);
}

static void start_afresh(struct event *event, struct event_round *round,
                         const struct settings *settings)
{
    event->seed = secret_seed();
    event->round_settings = *settings;
    if (round->number == EVENT_WARM_UP)
        event->round_settings.values[TETRIS_OPTION_TICKS] = WARM_UP_MOST_TICKS;
    event->serial++;
    event->has_offered_boards = false;
    round->ticks = 0;
    snprintf(round->seed, sizeof round->seed, "%.20s", seed_text(&tetris_game, event->seed).text);
    settings_to_text(&event->round_settings, round->options);
    for (size_t player = 0; player < event->record.players.count; player++) {
        struct live_player *live = &event->live_players[player];
        glass_clear(&live->glass);
        live->fault.cause[0] = '\0';
        live->recent_rank = live->earlier_rank = 0;
    }
    store_round(event, round);
}

static void start(struct event *event, int number, const struct settings *settings)
{
    rounds_end(event);
    struct event_round *round = event_record_add_round(&event->record);
    round->number = number;
    start_afresh(event, round, settings);
}

void rounds_start(struct event *event, int number)
{
    start(event, number, &event->settings);
}

void rounds_start_with(struct event *event, const struct settings *settings)
{
    start(event, event_next_round_number(event), settings);
}

void rounds_restart_warm_up(struct event *event)
{
    store_cleared_journal(event);
    start_afresh(event, event_running_round(event), &event->settings);
}

void rounds_configure(struct event *event, const struct settings *settings)
{
    int32_t tick_ms = settings->values[OPTION_TURN_MS];
    bool rules_change = false, tick_changes = tick_ms != event->settings.values[OPTION_TURN_MS];
    for (int option = TETRIS_OPTION_LEVELS; option < TETRIS_OPTION_COUNT; option++)
        rules_change |= settings->values[option] != event->settings.values[option];
    event->settings = event->uploads.check_settings = *settings;
    event->uploads.check_settings.values[TETRIS_OPTION_TICKS] = CHECK_TICKS;
    event->uploads.check_settings.values[OPTION_TURN_MS] = CHECK_TICK_MS;
    store_setup(event);
    struct event_round *round = event_running_round(event);
    if (round && round->number == EVENT_WARM_UP && rules_change)
        rounds_restart_warm_up(event);
    else if (round && tick_changes)
        rounds_amend(event, OPTION_TURN_MS, tick_ms);
}

void rounds_amend(struct event *event, int option, int32_t value)
{
    struct event_round *round = event_running_round(event);
    event->round_settings.values[option] = value;
    settings_to_text(&event->round_settings, round->options);
    store_round(event, round);
}
