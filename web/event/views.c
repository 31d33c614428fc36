#include "web/event/views.h"

#include "base/monotonic.h"
#include "runner/event/final.h"
#include "runner/games/tetris/tetris_game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

/* A page asks again just after the next tick, within these bounds. */
enum { REFRESH_LEAST_MS = 100, REFRESH_MOST_MS = 1000, REFRESH_AFTER_TICK_MS = 40 };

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
    struct event_scoring scoring = event_scoring_of(&event->record, EVENT_LIVE);
    json_set_flag(state, "final_decides", scoring.final);
    json_set_text(state, "final_role", event_scoring_final_role(&scoring));
    json_set_flag(state, "can_register", !setup->registration.closed && !setup->ended);
    json_set_flag(state, "needs_join_code", *setup->registration.join_hash);
    int players = 0, connected = 0;
    for (size_t i = 0; i < event->record.players.count; i++) {
        players += !event_player(event, i)->removed && !event_player(event, i)->house;
        connected += !event_player(event, i)->house && event_move_source(event, i);
    }
    json_set_number(state, "players", players);
    json_set_number(state, "connected", connected);
}

/* The glasses stay after their round, which may be void or have been a warm-up. Their level must
 * not stand beside a score from elsewhere. */
static bool is_score_from_elsewhere(const struct event *event, const struct event_place *place)
{
    const struct event_record *record = &event->record;
    struct event_scoring scoring = event_scoring_of(record, EVENT_LIVE);
    return place->by_final
           || (place->played && record->round_count > 0
               && !event_scoring_includes(&scoring, &record->rounds[record->round_count - 1],
                                          place->player));
}

void view_place(const struct event_place *place, cJSON *row)
{
    json_set_number(row, "rank", place->rank ? (double)place->rank : NAN);
    json_set_number(row, "score", place->played ? (double)place->score : NAN);
    event_place_set_source(place, row);
}

void view_standing(const struct event *event, const struct event_place *place, cJSON *row)
{
    const struct player_record *record = event_player(event, place->player);
    const struct live_player *live = &event->live_players[place->player];
    bool is_live = live->glass.state && !is_score_from_elsewhere(event, place);
    /* Once play is over, the ranks may follow other scores, so no rise or fall is shown. */
    bool was_ranked = place->rank && live->earlier_rank && event_running_round(event);
    int change = was_ranked ? live->earlier_rank - place->rank : 0;
    json_set_text(row, "id", record->id);
    json_set_text(row, "name", record->name);
    view_place(place, row);
    json_set_number(row, "overflows", (double)place->tie_break);
    json_set_number(row, "rose", MAX(change, 0));
    json_set_number(row, "fell", MAX(-change, 0));
    json_set_flag(row, "house", record->house);
    json_set_flag(row, "cut", record->cut > 0);
    json_set_flag(row, "connected", event_move_source(event, place->player));
    json_set_flag(row, "by_final", place->by_final);
    struct tally tally = is_live ? glass_tally(&live->glass) : (struct tally){0};
    json_set_number(row, "level", is_live ? (double)glass_level(&tally) : NAN);
}

void view_frame(const struct live_glass *glass, cJSON *row)
{
    struct buffer frame = {0};
    glass_write_frame(glass, &frame);
    json_set(row, "frame", alloc_checked(json_parse(buffer_text(&frame))));
    buffer_free(&frame);
}

void view_connection(const struct event *event, size_t player, cJSON *row)
{
    const struct live_player *live = &event->live_players[player];
    const struct live_glass *glass = &live->glass;
    int sockets = 0;
    for (const struct move_source *socket = live->sockets; socket; socket = socket->older)
        sockets++;
    json_set_number(row, "silent_sockets", MAX(sockets - 1, 0));
    json_set_flag(row, "client_connected", sockets > 0);
    json_set_flag(row, "handed_in_steers", event->uploads.by_player[player].playing_id);
    const struct move_source *source = event_move_source(event, player);
    json_set_flag(row, "stalled", source && source->is_stalled);
    json_set_flag(row, "no_commands", glass_lacks_commands(glass));
    char *warning = pooled_bot_copy_warning(live->live_bot, event->serial);
    json_set_flag(row, "stray_output", warning);
    free(warning);
    json_set_number(row, "late_streak", (double)glass->late_streak);
    json_set_number(row, "thinking_us",
                    glass->has_replied ? ceil((double)glass->thinking_ns / NS_PER_US) : NAN);
}

void view_finalist(const struct event *event, size_t player, cJSON *row)
{
    const struct uploaded_version *version = final_version_of(event, player);
    json_set_number(row, "final_version", version ? (double)version->number : NAN);
    const struct uploaded_version *next =
        event_uploaded_version(event, player, event_player(event, player)->bot_id);
    bool would_change = final_admits(event, player) && next && next != version;
    json_set_number(row, "next_final_version", would_change ? (double)next->number : NAN);
}

void view_final(const struct event *event, cJSON *page)
{
    const struct event_final *final = &event->record.final;
    if (final->finalist_count == 0)
        return;
    int64_t planned = final->seeds * (int64_t) final->finalist_count;
    cJSON *view = cJSON_AddObjectToObject(page, "final");
    json_set_text(view, "tournament", *final->name ? final->name : NULL);
    json_set_number(view, "bots", (double) final->finalist_count);
    json_set_number(view, "seeds", (double) final->seeds);
    json_set_number(view, "games", (double)final_games_played(event));
    json_set_number(view, "planned_games", (double)planned);
    json_set_flag(view, "is_over", final->is_over);
    struct event_scoring scoring = event_scoring_of(&event->record, EVENT_LIVE);
    const struct event_round *later =
        final->decides ? event_scoring_round_after_final(&scoring) : NULL;
    json_set_flag(view, "decides", final->decides && !later);
    json_set_number(view, "replaced_by_round", later ? (double)later->number : NAN);
    json_set_number(view, "games_under_load", (double) final->games_under_load);
    json_set_flag(view, "under_load", final_is_under_load(event));
    json_set_flag(view, "is_shown", final_is_shown(event));
}

void view_site_state(const struct player_site *site, cJSON *page)
{
    view_state(site_event(site), page);
}

void view_live_bot(const struct player_site *site, size_t player, cJSON *view)
{
    const struct live_player *live = &site_event(site)->live_players[player];
    if (!live->live_bot)
        return;
    struct buffer log = {0}, fault_log = {0};
    pooled_bot_write_private_logs(live->live_bot, &log, &fault_log);
    json_set_text(view, "log", buffer_text(&log));
    json_set_text(view, "fault", live->fault.cause);
    json_set_text(view, "fault_log", *live->fault.cause ? buffer_text(&fault_log) : "");
    char *warning = pooled_bot_copy_warning(live->live_bot, site_event(site)->serial);
    json_set_text(view, "warning", warning ? warning : "");
    free(warning);
    buffer_free(&log);
    buffer_free(&fault_log);
}

static bool run_view(struct page_call *call, struct error *error)
{
    (void)error;
    void (**view)(struct event *, cJSON *) = call->context;
    view_site_state(call->site, call->page);
    (*view)(site_event(call->site), call->page);
    page_set_join_url(call->site, call->page);
    return true;
}

cJSON *event_page_query(const struct request *request, enum page_access access,
                        void (*view)(struct event *event, cJSON *page), struct error *error)
{
    return page_call_query(&(struct page_call){request, access, run_view, .context = &view}, error);
}
