#include "runner/event/live_ranks.h"

void live_ranks_update_results(struct event *event, struct event_round *round)
{
    for (size_t player = event->record.players.count; player-- > 0;) {
        const struct live_glass *glass = &event->live_players[player].glass;
        struct event_result result = {.played = round->is_over ? glass->turns > 0 : !!glass->state};
        if (result.played) {
            struct tally tally = glass_tally(glass);
            result.score = tally.score;
            result.tie_break = glass_tie_break(&tally);
        }
        event_round_set_result(round, player, result);
    }
}

const struct event_place *live_ranks_places(struct event *event, size_t *count)
{
    if (!event->places) {
        struct event_round *round = event_running_round(event);
        if (round)
            live_ranks_update_results(event, round);
        struct event_scoring scoring = event_scoring_of(&event->record, EVENT_LIVE);
        event->places = event_scoring_places(&scoring, &event->place_count);
    }
    *count = event->place_count;
    return event->places;
}

void live_ranks_remember(struct event *event)
{
    size_t count;
    const struct event_place *places = live_ranks_places(event, &count);
    for (size_t i = 0; i < count; i++) {
        struct live_player *live = &event->live_players[places[i].player];
        live->earlier_rank = live->recent_rank;
        /* All players share first place at 0 points, and leaving it does not count as a fall. */
        live->recent_rank = places[i].score > 0 ? places[i].rank : 0;
    }
}
