#include "runner/replay/replay_cursor.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

_Static_assert((int)RECORD_MAX_SEATS == (int)GAME_MAX_SEATS, "a record holds any game");

static bool start_rules(struct replay_cursor *cursor, struct error *error)
{
    const struct game_record *record = &cursor->record;
    if (!text_to_seed(record->seed, &cursor->seed))
        return fail(error, "it has no seed, since it was played on another server");
    const struct game *game = cursor->game;
    if (!game->rules)
        return fail(error, "its inputs are missing, and %s has no built-in rules", game->name);
    if (record->seats != game->most_seats)
        return fail(error, "it has results for %d seats, not %d", record->seats, game->most_seats);
    for (int seat = 0; seat < game->most_seats; seat++)
        if (!playback_open(&cursor->playbacks[seat], &record->players[seat], error))
            return false;
    cursor->state = alloc_zeroed(1, game->rules->state_bytes);
    game->rules->start(cursor->state, cursor->settings.values, cursor->seed);
    return true;
}

static bool start_stored_frames(struct replay_cursor *cursor, struct error *error)
{
    const struct seat_record *player = &cursor->record.players[0];
    if (!playback_open(&cursor->playbacks[0], player, error))
        return false;
    if (cursor->game->most_seats != 1 || cursor->record.seats != 1)
        return fail(error, "only a solo game can have stored boards");
    cursor->frames.lines = unpacker_open(&player->inputs);
    return frame_reader_next(&cursor->frames, cursor->game, 0, error);
}

static bool start_stored_asks(struct replay_cursor *cursor, struct error *error)
{
    return (text_to_seed(cursor->record.seed, &cursor->seed) || fail(error, "it has no seed"))
           && ask_reader_open(&cursor->asks, &cursor->record, error);
}

static bool start(struct replay_cursor *cursor, struct error *error)
{
    const struct game_record *record = &cursor->record;
    if (!settings_from_json(&cursor->settings, record->game, record->options, error))
        return false;
    cursor->game = cursor->settings.game;
    if (cursor->game->referee)
        return start_stored_asks(cursor, error);
    return record->players[0].inputs.length > 0 ? start_stored_frames(cursor, error)
                                                : start_rules(cursor, error);
}

static bool fail_replaying(const struct replay_cursor *cursor, struct error *error)
{
    return fail_within(error, "cannot replay game %" PRId64, cursor->record.id);
}

struct replay_cursor *replay_cursor_from_record(struct game_record *record, struct error *error)
{
    struct replay_cursor *cursor = alloc_zeroed(1, sizeof *cursor);
    cursor->record = *record;
    *record = (struct game_record){0};
    if (cursor->record.is_pruned ? game_fail_pruned(cursor->record.id, error)
                                 : start(cursor, error) || fail_replaying(cursor, error))
        return cursor;
    replay_cursor_close(cursor);
    return NULL;
}

struct replay_cursor *replay_cursor_open(struct db *db, int64_t game_id, struct error *error)
{
    struct game_record record;
    return games_load(db, game_id, &record, error) ? replay_cursor_from_record(&record, error)
                                                   : NULL;
}

void replay_cursor_close(struct replay_cursor *cursor)
{
    if (!cursor)
        return;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        playback_close(&cursor->playbacks[seat]);
    frame_reader_close(&cursor->frames);
    ask_reader_close(&cursor->asks);
    game_record_free(&cursor->record);
    free(cursor->state);
    free(cursor);
}

bool replay_cursor_has_turn(const struct replay_cursor *cursor)
{
    return !cursor->has_ended && cursor->turn < cursor->record.turns;
}

static bool step_through_asks(struct replay_cursor *cursor, struct error *error)
{
    if (!ask_reader_next(&cursor->asks, error))
        return fail_replaying(cursor, error);
    for (int seat = 0; seat < cursor->record.seats; seat++) {
        const struct seat_ask *ask = cursor->asks.played[seat];
        cursor->moves[seat] =
            ask ? (struct move){ask->move, buffer_text(&ask->reply), ask->reply.length}
                : (struct move){.kind = MOVE_ABSENT};
        cursor->thinking_us[seat] = ask ? ask->thinking_us : 0;
    }
    cursor->turn++;
    return true;
}

bool replay_cursor_step(struct replay_cursor *cursor, struct error *error)
{
    if (cursor->game->referee)
        return step_through_asks(cursor, error);
    for (int seat = 0; seat < cursor->game->most_seats; seat++)
        if (!playback_next(&cursor->playbacks[seat], &cursor->moves[seat],
                           &cursor->thinking_us[seat], error))
            return fail_replaying(cursor, error);
    cursor->turn++;
    if (!cursor->state)
        return frame_reader_next(&cursor->frames, cursor->game, cursor->turn, error)
               || fail_replaying(cursor, error);
    cursor->has_ended = !cursor->game->rules->step(cursor->state, cursor->moves);
    return true;
}

bool replay_cursor_is_asked(const struct replay_cursor *cursor, int seat)
{
    if (!replay_cursor_has_turn(cursor))
        return false;
    if (cursor->game->referee)
        return cursor->asks.coming[seat];
    if (!cursor->state)
        return *cursor->frames.input;
    return cursor->turn == 0 || cursor->moves[seat].kind == MOVE_REPLY;
}

void replay_cursor_add_frame(const struct replay_cursor *cursor, struct buffer *out)
{
    if (!cursor->state) {
        frame_reader_add_frame(&cursor->frames, out);
        return;
    }
    size_t length = cursor->game->rules->frame(cursor->state, buffer_reserve(out, GAME_TEXT_BYTES));
    buffer_set_length(out, out->length + length);
}

void replay_cursor_add_input(const struct replay_cursor *cursor, int seat, struct buffer *out)
{
    if (!replay_cursor_is_asked(cursor, seat))
        return;
    if (cursor->game->referee) {
        const struct buffer *input = &cursor->asks.coming[seat]->input;
        buffer_add(out, buffer_text(input), input->length);
    } else if (!cursor->state) {
        buffer_printf(out, "%s\n", cursor->frames.input);
    } else {
        char input[GAME_TEXT_BYTES];
        buffer_add(out, input, cursor->game->rules->input(cursor->state, seat, input));
    }
}

void replay_cursor_tally(const struct replay_cursor *cursor, int seat, struct tally *tally)
{
    if (cursor->state)
        cursor->game->rules->tally(cursor->state, seat, tally);
    else
        *tally = cursor->frames.tally;
}
