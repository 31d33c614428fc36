#include "runner/event/tick.h"

#include "runner/event/rounds.h"
#include "runner/games/tetris/tetris_game.h"

#include <inttypes.h>

enum { MOST_UNSTORED_BYTES = 32 << 20 };

/* Ticks keep to a fixed schedule. After a stall the schedule moves, and no ticks are made up for,
 * so that the bots always have at least half a tick in which to reply. */
bool tick_take_due(struct event *event)
{
    int64_t now_ns = monotonic_ns(), tick_ns = event_tick_ms(event) * NS_PER_MS;
    if (event->scheduled_tick_ms != event_tick_ms(event))
        event->next_tick_ns = now_ns + tick_ns;
    event->scheduled_tick_ms = event_tick_ms(event);
    if (now_ns < event->next_tick_ns)
        return false;
    int64_t delay_ns = now_ns - event->next_tick_ns;
    if (event_is_playing(event))
        event->missed_ticks += delay_ns / tick_ns;
    event->next_tick_ns = (delay_ns > tick_ns / 2 ? now_ns : event->next_tick_ns) + tick_ns;
    return true;
}

static enum event_hold reason_to_hold(const struct event *event)
{
    for (size_t player = 0; player < event->record.players.count; player++)
        if (event_awaits(event, player))
            return HOLD_FOR_BOTS;
    bool is_behind = db_writer_unwritten_bytes(event->writer) > MOST_UNSTORED_BYTES;
    return is_behind ? HOLD_FOR_STORAGE : HOLD_NONE;
}

static void record_fault(struct event *event, size_t player)
{
    struct live_player *live = &event->live_players[player];
    const struct live_bot_fault *fault = &live->fault;
    if (!live->live_bot || !pooled_bot_take_fault(live->live_bot, &live->fault)
        || fault->kind == SEAT_IDLE)
        return;
    /* The game is stored under the player, so the cause has to say which version failed. */
    struct buffer cause = {0};
    const struct uploaded_version *version =
        event_uploaded_version(event, player, event->uploads.by_player[player].playing_id);
    if (version)
        buffer_printf(&cause, "the handed-in %s@%" PRId64 ": ", version->name, version->number);
    buffer_add_text(&cause, fault->cause);
    journal_add(&event->journal_row, &(struct journal_entry){player, (enum journal_kind)fault->kind,
                                                             0, cause.bytes, cause.length});
    buffer_free(&cause);
}

static void play_move(struct event *event, size_t player, const struct journal_entry *entry)
{
    struct live_glass *glass = &event->live_players[player].glass;
    struct tally before = glass_tally(glass);
    glass_step(glass, journal_move(entry));
    struct tally after = glass_tally(glass);
    glass->score_gain = after.score - before.score;
    glass->levelled_up = glass_level(&after) > glass_level(&before);
    journal_add(&event->journal_row, entry);
    record_fault(event, player);
}

static void start_glass(const struct event *event, struct live_player *live)
{
    glass_start(&live->glass, &event->round_settings, event->seed);
    struct live_bot_fault of_earlier_round;
    if (live->live_bot)
        pooled_bot_take_fault(live->live_bot, &of_earlier_round);
}

static void tick_glass(struct event *event, size_t player, struct buffer *board)
{
    struct live_glass *glass = &event->live_players[player].glass;
    struct move_source *move_source = event_move_source(event, player);
    struct journal_entry entry =
        glass_take_move(glass, player, move_source && move_source->collect(move_source, glass));
    if (!glass->state)
        start_glass(event, &event->live_players[player]);
    else if (event->has_offered_boards)
        play_move(event, player, &entry);
    if (!move_source)
        return;
    buffer_set_length(board, 0);
    glass_write_board(glass, board);
    move_source->offer(move_source,
                       &(struct board_offer){board, event->serial, &event->round_settings,
                                             event->seed, glass->turns});
}

void tick_play(struct event *event)
{
    event->hold = reason_to_hold(event);
    if (!event_is_playing(event))
        return;
    struct event_round *round = event_running_round(event);
    struct buffer board = {0};
    for (size_t player = 0; player < event->record.players.count; player++)
        if (event_takes_part(event, player))
            tick_glass(event, player, &board);
    buffer_free(&board);
    if (event->has_offered_boards) {
        journal_end_tick(&event->journal_row);
        round->ticks++;
    }
    event->has_offered_boards = true;
    event_invalidate_places(event);

    bool is_time_up = round->ticks >= event->round_settings.values[TETRIS_OPTION_TICKS];
    if (round->number != EVENT_WARM_UP && is_time_up)
        rounds_end(event);
    else if (round->number == EVENT_WARM_UP
             && (is_time_up || event->journal_bytes > WARM_UP_MOST_JOURNAL_BYTES))
        rounds_restart_warm_up(event);
}
