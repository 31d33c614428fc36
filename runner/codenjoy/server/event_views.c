#include "event_views.h"

#include "event_final.h"
#include "event_uploads.h"
#include "monotonic.h"
#include "tetris/tetris_game.h"
#include "text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    SHOWN_GLASSES = 6,
    SHOWN_REPLY_BYTES = 400,
    /* A page asks again just after the next tick, within these bounds. */
    REFRESH_LEAST_MS = 100,
    REFRESH_MOST_MS = 1000,
    REFRESH_AFTER_TICK_MS = 40,
};

cJSON *add_object_to(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static const char *phase_of(const struct event *event)
{
    const struct event_round *round = event_running_round(event);
    if (round)
        return round->number == EVENT_WARM_UP ? "warm-up" : "round";
    if (final_is_running(event))
        return "final";
    return event->record.setup.ended                                  ? "ended"
           : event->record.round_count || event->record.final.is_over ? "break"
                                                                      : "waiting";
}

static void add_clock(const struct event *event, const struct event_round *round, cJSON *state)
{
    int64_t planned = event->round_settings.values[TETRIS_OPTION_TICKS];
    int64_t left_s = ((planned - round->ticks) * event_tick_ms(event) + 999) / 1000;
    char clock[48];
    if (left_s < 3600)
        snprintf(clock, sizeof clock, "%d:%02d", (int)(left_s / 60), (int)(left_s % 60));
    else
        snprintf(clock, sizeof clock, "%lld:%02d:%02d", (long long)(left_s / 3600),
                 (int)(left_s / 60 % 60), (int)(left_s % 60));
    json_set_number(state, "planned_ticks", (double)planned);
    json_set_text(state, "time_left", clock);
}

static int64_t refresh_ms(const struct event *event)
{
    if (!event_is_playing(event))
        return REFRESH_MOST_MS;
    int64_t to_tick_ms = (event->next_tick_ns - monotonic_ns()) / NS_PER_MS;
    return MAX(REFRESH_LEAST_MS, MIN(to_tick_ms + REFRESH_AFTER_TICK_MS, REFRESH_MOST_MS));
}

void view_state(const struct event *event, cJSON *page)
{
    const struct event_setup *setup = &event->record.setup;
    const struct event_round *round = event_running_round(event);
    cJSON *state = cJSON_AddObjectToObject(page, "event");
    json_set_text(state, "name", event->record.name);
    json_set_text(state, "phase", phase_of(event));
    json_set_flag(state, "paused", round && !event_is_playing(event));
    json_set_number(state, "round", event_next_round_number(event) - 1);
    json_set_number(state, "ticks", round ? (double)round->ticks : NAN);
    if (round && round->number != EVENT_WARM_UP)
        add_clock(event, round, state);
    json_set_number(state, "tick_ms", event_tick_ms(event));
    json_set_number(state, "refresh_ms", (double)refresh_ms(event));
    json_set_text(state, "scoring", setup->by_sum ? "sum" : "last");
    json_set_flag(state, "final_decides", event_scoring_of(&event->record, EVENT_LIVE).final);
    json_set_flag(state, "can_register", !setup->closed && !setup->ended);
    json_set_flag(state, "needs_join_code", *setup->join_hash);
    int players = 0, connected = 0;
    for (size_t i = 0; i < event->record.player_count; i++) {
        players += !event->record.players[i].removed && !event->record.players[i].house;
        connected += !event->record.players[i].house && event_helm(event, i);
    }
    json_set_number(state, "players", players);
    json_set_number(state, "connected", connected);
}

static void add_standing(const struct event *event, const struct event_place *place, cJSON *row)
{
    const struct event_player *stored = &event->record.players[place->player];
    const struct contestant *contestant = &event->contestants[place->player];
    int change =
        place->rank && contestant->earlier_rank ? contestant->earlier_rank - place->rank : 0;
    json_set_text(row, "id", stored->id);
    json_set_text(row, "name", stored->name);
    json_set_number(row, "rank", place->rank ? (double)place->rank : NAN);
    json_set_number(row, "score", place->played ? (double)place->score : NAN);
    json_set_number(row, "overflows", (double)place->overflows);
    json_set_number(row, "rose", MAX(change, 0));
    json_set_number(row, "fell", MAX(-change, 0));
    json_set_flag(row, "house", stored->house);
    json_set_flag(row, "cut", stored->cut > 0);
    json_set_flag(row, "connected", event_helm(event, place->player));
    struct tally tally =
        contestant->glass.state ? glass_tally(&contestant->glass) : (struct tally){0};
    json_set_number(row, "level", contestant->glass.state ? (double)glass_level(&tally) : NAN);
}

static void add_frame(const struct live_glass *glass, cJSON *row)
{
    struct buffer frame = {0};
    glass_write_frame(glass, &frame);
    json_set(row, "frame", alloc_checked(json_parse(buffer_text(&frame))));
    buffer_free(&frame);
}

void view_overview(struct event *event, cJSON *page)
{
    size_t count;
    const struct event_place *places = event_live_places(event, &count);
    cJSON *leaders = cJSON_AddArrayToObject(page, "leaders");
    cJSON *glasses = cJSON_AddArrayToObject(page, "glasses");
    json_set(page, "podium", event_podium(&event->record));
    for (size_t i = 0, glass_count = 0; i < count; i++) {
        const struct live_glass *glass = &event->contestants[places[i].player].glass;
        if (i < SHOWN_LEADERS)
            add_standing(event, &places[i], add_object_to(leaders));
        if (glass->state && glass_count++ < SHOWN_GLASSES) {
            cJSON *row = add_object_to(glasses);
            add_standing(event, &places[i], row);
            add_frame(glass, row);
        }
    }
    json_set_number(page, "others", count > SHOWN_LEADERS ? (double)(count - SHOWN_LEADERS) : 0);
    view_final(event, page);
}

static void add_connection(const struct event *event, size_t player, cJSON *row)
{
    const struct contestant *contestant = &event->contestants[player];
    const struct live_glass *glass = &contestant->glass;
    int sockets = 0;
    for (const struct helm *socket = contestant->sockets; socket; socket = socket->older)
        sockets++;
    json_set_number(row, "silent_sockets", MAX(sockets - 1, 0));
    json_set_number(row, "late_streak", (double)glass->late_streak);
    json_set_number(row, "thinking_us",
                    glass->has_replied ? ceil((double)glass->thinking_ns / NS_PER_US) : NAN);
}

static void set_shown_text(cJSON *object, const char *key, const struct buffer *text)
{
    struct buffer shown = {0};
    text_add_printable(&shown, buffer_text(text), MIN(text->length, (size_t)SHOWN_REPLY_BYTES));
    if (text->length > SHOWN_REPLY_BYTES)
        buffer_add_text(&shown, "…");
    json_set_text(object, key, buffer_text(&shown));
    buffer_free(&shown);
}

static void add_reply(const struct event *event, const struct live_glass *glass, cJSON *row)
{
    cJSON *reply = cJSON_AddObjectToObject(row, "reply");
    struct buffer commands = {0};
    glass_write_commands(buffer_text(&glass->reply), glass->reply.length, &commands);
    set_shown_text(reply, "text", &glass->reply);
    set_shown_text(reply, "commands", &commands);
    json_set_flag(reply, "was_late", glass->thinking_ns > event_tick_ms(event) * NS_PER_MS);
    json_set_flag(reply, "was_over_budget", glass->was_over_budget);
    buffer_free(&commands);
}

static void add_glass(const struct live_glass *glass, cJSON *row)
{
    struct tally tally = glass_tally(glass);
    cJSON *penalties = cJSON_AddObjectToObject(row, "penalties");
    for (size_t i = 0; tetris_game.penalties[i]; i++)
        json_set_number(penalties, tetris_game.penalties[i], (double)tally.penalties[i]);
    add_frame(glass, row);
}

void view_player(struct event *event, size_t player, bool is_own, cJSON *page)
{
    const struct live_glass *glass = &event->contestants[player].glass;
    cJSON *row = cJSON_AddObjectToObject(page, "player");
    size_t count;
    const struct event_place *places = event_live_places(event, &count);
    for (size_t i = 0; i < count; i++)
        if (places[i].player == player)
            add_standing(event, &places[i], row);
    add_connection(event, player, row);
    if (glass->state)
        add_glass(glass, row);
    if (is_own && glass->has_replied)
        add_reply(event, glass, row);
    const struct hand_in *hand_in = &event->contestants[player].hand_in;
    if (is_own && (event->record.setup.uploads || cJSON_GetArraySize(hand_in->versions) > 0))
        view_hand_in(event, player, page);
    json_set_flag(page, "is_own", is_own);
}

static void add_hold(const struct event *event, cJSON *page)
{
    cJSON *awaited = cJSON_AddArrayToObject(page, "awaited");
    for (size_t player = 0; player < event->record.player_count; player++)
        if (event_awaits(event, player) && !event->record.setup.paused)
            json_set_text(add_object_to(awaited), "name", event->record.players[player].name);
    json_set_flag(page, "is_held_for_storage", event->hold == HOLD_FOR_STORAGE);
}

static void add_roster(struct event *event, cJSON *page)
{
    size_t count;
    const struct event_place *places = event_live_places(event, &count);
    /* In the order of arrival, so that no row moves from under the host's pointer. */
    cJSON **rows = alloc_zeroed(event->record.player_count, sizeof(void *));
    for (const struct event_place *place = places; place < places + count; place++) {
        cJSON *row = rows[place->player] = cJSON_CreateObject();
        add_standing(event, place, row);
        add_connection(event, place->player, row);
        json_set_text(row, "email", event->record.players[place->player].email);
        json_set_flag(row, "handed_in", event->record.players[place->player].bot_id);
        json_set_text(row, "fault", event->contestants[place->player].fault.cause);
    }
    cJSON *roster = cJSON_AddArrayToObject(page, "roster");
    for (size_t player = 0; player < event->record.player_count; player++)
        if (rows[player])
            cJSON_AddItemToArray(roster, rows[player]);
    free(rows);
}

void view_controls(struct event *event, cJSON *page)
{
    add_roster(event, page);
    view_uploads(event, page);
    view_final(event, page);
    add_hold(event, page);
    cJSON *rounds = cJSON_AddArrayToObject(page, "rounds");
    for (size_t i = 0; i < event->record.round_count; i++) {
        const struct event_round *round = &event->record.rounds[i];
        if (round->number == EVENT_WARM_UP)
            continue;
        cJSON *row = add_object_to(rounds);
        json_set_number(row, "number", round->number);
        json_set_number(row, "ticks", (double)round->ticks);
        json_set_flag(row, "is_over", round->is_over);
        json_set_flag(row, "voided", round->voided);
    }
    json_set_number(page, "next_round", event_next_round_number(event));
    json_set_number(page, "round_ticks", event->settings.values[TETRIS_OPTION_TICKS]);
    json_set_flag(page, "has_cut", event_latest_cut(event) > 0);
    json_set_flag(page, "is_closed", event->record.setup.closed);
    json_set_number(page, "missed_ticks", (double)event->missed_ticks);
    json_set(page, "options", view_options(&event->settings));
    json_set(page, "levels", view_levels(&event->settings));
    struct error problem;
    if (!scribe_is_well(event->scribe, &problem))
        json_set_text(page, "storage_problem", problem.text);
}

static void add_round_scores(const struct event_record *record, size_t player, cJSON *row)
{
    for (size_t i = 0; i < record->round_count; i++) {
        const struct event_round *round = &record->rounds[i];
        struct event_mark mark = event_round_mark(round, player);
        char key[32];
        snprintf(key, sizeof key, "round_%d", round->number);
        if (round->number != EVENT_WARM_UP && round->is_over && !round->voided)
            json_set_number(row, key, mark.played ? (double)mark.score : NAN);
    }
}

void view_results(const struct event *event, cJSON *page)
{
    struct event_scoring scoring = event_scoring_of(&event->record, EVENT_SETTLED);
    size_t count;
    struct event_place *places = event_places(&scoring, &count);
    cJSON *rows = cJSON_AddArrayToObject(page, "rows");
    for (const struct event_place *place = places; place < places + count; place++) {
        const struct event_player *stored = &event->record.players[place->player];
        cJSON *row = add_object_to(rows);
        json_set_number(row, "rank", place->rank ? (double)place->rank : NAN);
        json_set_text(row, "name", stored->name);
        json_set_text(row, "email", stored->email);
        json_set_number(row, "score", place->played ? (double)place->score : NAN);
        json_set_number(row, "overflows", (double)place->overflows);
        json_set_flag(row, "cut", stored->cut > 0);
        json_set_flag(row, "house", stored->house);
        add_round_scores(&event->record, place->player, row);
    }
    free(places);
}
