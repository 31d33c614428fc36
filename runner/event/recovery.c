#include "runner/event/recovery.h"

#include "base/text.h"
#include "runner/event/options_text.h"

static void replay_entry(struct journal_reader *reader, const struct journal_entry *entry)
{
    struct event *event = reader->context;
    struct live_glass *glass = &event->live_players[entry->player].glass;
    if (!glass->state)
        glass_start(glass, &event->round_settings, event->seed);
    if (journal_is_move(entry))
        glass_step(glass, journal_move(entry));
    event->live_players[entry->player].is_awaited = entry->kind != JOURNAL_ABSENT;
}

bool recover_round(struct event *event, struct db *db, struct error *error)
{
    struct event_round *round = event_running_round(event);
    event->round_settings = event->settings;
    if (!round)
        return true;
    /* Every bot is awaited, unless its last entry in the journal shows that it was absent. */
    for (size_t player = 0; player < event->record.players.count; player++)
        event->live_players[player].is_awaited = true;
    struct journal_reader reader = {replay_entry, event,
                                    .player_count = event->record.players.count};
    bool ok = (text_to_seed(round->seed, &event->seed) || fail(error, "its seed is damaged"))
              && settings_from_text(&event->round_settings, round->options, error)
              && journal_read(db, event->record.id, &reader, error);
    round->ticks = reader.ticks;
    event->journal_bytes = reader.bytes;
    event->hold = round->number == EVENT_WARM_UP ? HOLD_NONE : HOLD_FOR_BOTS;
    return ok || fail_within(error, "cannot bring back the event '%s'", event->record.name);
}
