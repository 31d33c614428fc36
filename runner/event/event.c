#include "runner/event/event.h"

#include <stdlib.h>

int32_t event_tick_ms(const struct event *event)
{
    return (event_round_in_play(event) ? event->round_settings : event->settings)
        .values[OPTION_TURN_MS];
}

struct event_round *event_running_round(const struct event *event)
{
    const struct event_record *record = &event->record;
    struct event_round *last =
        record->round_count ? &record->rounds[record->round_count - 1] : NULL;
    return last && !last->is_over ? last : NULL;
}

struct event_round *event_round_in_play(const struct event *event)
{
    struct event_round *round = event_running_round(event);
    return round && round->number != EVENT_WARM_UP ? round : NULL;
}

bool event_is_playing(const struct event *event)
{
    return event_running_round(event) && !event->record.setup.paused && !event->hold;
}

int event_next_round_number(const struct event *event)
{
    int count = 0;
    for (size_t i = 0; i < event->record.round_count; i++)
        count += event->record.rounds[i].number != EVENT_WARM_UP;
    return count + 1;
}

int event_latest_cut(const struct event *event)
{
    int latest = 0;
    for (size_t player = 0; player < event->record.players.count; player++)
        if (!event_player(event, player)->removed && event_player(event, player)->cut > latest)
            latest = event_player(event, player)->cut;
    return latest;
}

const struct uploaded_version *event_uploaded_version(const struct event *event, size_t player,
                                                      int64_t version_id)
{
    return uploaded_versions_find(&event->uploads.by_player[player].versions, version_id);
}

struct move_source *event_move_source(const struct event *event, size_t player)
{
    struct live_player *live = &event->live_players[player];
    return live->live_bot ? bot_source_of(&live->bot_source, live->live_bot) : live->sockets;
}

bool event_takes_part(const struct event *event, size_t player)
{
    const struct player_record *record = event_player(event, player);
    return !record->removed && (record->cut == 0 || !event_round_in_play(event));
}

bool event_awaits(const struct event *event, size_t player)
{
    return event->hold == HOLD_FOR_BOTS && event->live_players[player].is_awaited
           && event_takes_part(event, player) && !event_move_source(event, player);
}

void event_invalidate_places(struct event *event)
{
    free(event->places);
    event->places = NULL;
}
