#include "web/event/host_views.h"

#include "runner/event/final.h"
#include "runner/event/live_ranks.h"
#include "runner/games/tetris/tetris_game.h"
#include "web/players/host_pages.h"
#include "web/players/tetris_rules.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void add_hold(const struct event *event, cJSON *page)
{
    cJSON *awaited = cJSON_AddArrayToObject(page, "awaited");
    for (size_t player = 0; player < event->record.players.count; player++)
        if (event_awaits(event, player) && !event->record.setup.paused)
            json_set_text(json_add_object(awaited), "name", event_player(event, player)->name);
    json_set_flag(page, "is_held_for_storage", event->hold == HOLD_FOR_STORAGE);
}

/* The standings that a cut or the event's end would go by. They differ from those of live play. */
static void add_settled(const struct event *event, cJSON **rows)
{
    struct event_scoring scoring = event_scoring_of(&event->record, EVENT_SETTLED);
    size_t count;
    struct event_place *places = event_scoring_places(&scoring, &count);
    for (const struct event_place *place = places; place < places + count; place++)
        view_place(place, cJSON_AddObjectToObject(rows[place->player], "settled"));
    free(places);
}

/* Whether a warm-up is running after a round or a deciding final, whose ranks still count. */
static bool is_warm_up_aside(const struct event *event)
{
    return event_running_round(event) && !event_round_in_play(event)
           && (event_next_round_number(event) > 1 || event->record.final.decides);
}

static void add_roster(struct event *event, cJSON *page)
{
    size_t count;
    const struct event_place *places = live_ranks_places(event, &count);
    /* In the order of arrival, so that no row moves from under the host's pointer. */
    cJSON **rows = alloc_zeroed(event->record.players.count, sizeof(void *));
    for (const struct event_place *place = places; place < places + count; place++) {
        cJSON *row = rows[place->player] = cJSON_CreateObject();
        view_standing(event, place, row);
        view_connection(event, place->player, row);
        view_finalist(event, place->player, row);
        view_host_account(&event->accounts, place->player, row);
        json_set_text(row, "fault", event->live_players[place->player].fault.cause);
    }
    json_set_flag(page, "is_warm_up_aside", is_warm_up_aside(event));
    if (is_warm_up_aside(event))
        add_settled(event, rows);
    cJSON *roster = cJSON_AddArrayToObject(page, "roster");
    for (size_t player = 0; player < event->record.players.count; player++)
        if (rows[player])
            cJSON_AddItemToArray(roster, rows[player]);
    free(rows);
}

static void add_rounds(const struct event *event, cJSON *page)
{
    cJSON *rounds = cJSON_AddArrayToObject(page, "rounds");
    for (size_t i = 0; i < event->record.round_count; i++) {
        const struct event_round *round = &event->record.rounds[i];
        if (round->number == EVENT_WARM_UP)
            continue;
        cJSON *row = json_add_object(rounds);
        json_set_number(row, "number", round->number);
        json_set_number(row, "ticks", (double)round->ticks);
        json_set_flag(row, "is_over", round->is_over);
        json_set_flag(row, "voided", round->voided);
    }
}

static void add_final_facts(const struct event *event, cJSON *uploads)
{
    int admitted = 0;
    for (size_t i = 0; i < event->record.players.count; i++)
        admitted += final_admits(event, i);
    json_set_number(uploads, "bots_still_in", admitted);
    json_set_text(uploads, "final_problem", event->final_problem.text);
}

/* The options of the rules, for a form. */
static cJSON *view_options(const struct settings *settings)
{
    cJSON *options = cJSON_CreateArray();
    for (int i = TETRIS_OPTION_LEVELS; i < TETRIS_OPTION_COUNT; i++) {
        const struct game_option *option = &tetris_game.options[i];
        cJSON *row = json_add_object(options), *choices = cJSON_AddArrayToObject(row, "choices");
        json_set_text(row, "name", option->name);
        json_set_text(row, "help", option->help);
        json_set_number(row, "value", settings->values[i]);
        json_set_number(row, "least", option->least);
        json_set_number(row, "most", option->most);
        for (int choice = 0; option->choices && option->choices[choice]; choice++) {
            cJSON *item = json_add_object(choices);
            json_set_text(item, "name", option->choices[choice]);
            json_set_flag(item, "is_chosen", choice == settings->values[i]);
        }
    }
    return options;
}

void view_controls(struct event *event, cJSON *page)
{
    view_host_accounts(&event->uploads, page);
    add_roster(event, page);
    add_final_facts(event, json_get(page, "uploads"));
    view_final(event, page);
    add_hold(event, page);
    add_rounds(event, page);
    json_set_number(page, "next_round", event_next_round_number(event));
    json_set_number(page, "round_ticks", event->settings.values[TETRIS_OPTION_TICKS]);
    json_set_flag(page, "has_cut", event_latest_cut(event) > 0);
    json_set_number(page, "missed_ticks", (double)event->missed_ticks);
    json_set(page, "options", view_options(&event->settings));
    json_set(page, "levels", view_levels(&event->settings));
}

static void add_round_scores(const struct event_record *record, size_t player, cJSON *row)
{
    for (size_t i = 0; i < record->round_count; i++) {
        const struct event_round *round = &record->rounds[i];
        struct event_result result = event_round_result(round, player);
        char key[32];
        snprintf(key, sizeof key, "round_%d", round->number);
        if (round->number != EVENT_WARM_UP && round->is_over && !round->voided)
            json_set_number(row, key, result.played ? (double)result.score : NAN);
    }
}

void view_results(struct event *event, cJSON *page)
{
    struct event_scoring scoring = event_scoring_of(&event->record, EVENT_SETTLED);
    size_t count;
    struct event_place *places = event_scoring_places(&scoring, &count);
    cJSON *rows = cJSON_AddArrayToObject(page, "rows");
    for (const struct event_place *place = places; place < places + count; place++) {
        const struct player_record *record = event_player(event, place->player);
        cJSON *row = json_add_object(rows);
        json_set_number(row, "rank", place->rank ? (double)place->rank : NAN);
        json_set_text(row, "name", record->name);
        json_set_text(row, "email", record->email);
        json_set_number(row, "score", place->played ? (double)place->score : NAN);
        json_set_number(row, "overflows", (double)place->tie_break);
        json_set_flag(row, "cut", record->cut > 0);
        json_set_flag(row, "house", record->house);
        add_round_scores(&event->record, place->player, row);
        event_place_set_source(place, row);
    }
    free(places);
}
