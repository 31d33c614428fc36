/* A stored game: which game, its turns and its options, and then the stream of moves, which every
 * seat plays. The trace of whatever can be replayed passes `verify`. */
#include "base/compression.h"
#include "runner/replay/trace.h"
#include "runner/replay/trace_verify.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

static struct game_record record_of(struct input input)
{
    const struct game *game = all_games[take_byte(&input) % 2];
    struct game_record record = {
        .seed = "7", .seats = game->most_seats, .turns = take_byte(&input)};
    snprintf(record.game, sizeof record.game, "%s", game->name);
    char *options = take_text(&input);
    record.options = json_parse(options);
    free(options);
    struct buffer moves = {0};
    buffer_add(&moves, input.bytes, input.length);
    for (int seat = 0; seat < record.seats; seat++) {
        pack(&moves, PACK_SAMPLES, &record.players[seat].replies);
        pack(&moves, PACK_SAMPLES, &record.players[seat].thinking);
    }
    buffer_free(&moves);
    return record;
}

static void require_verified(const struct buffer *trace, int64_t played_turns)
{
    const struct game *game;
    struct error error;
    int64_t turns;
    const char *path = path_with((struct input){trace->bytes, trace->length});
    bool ok = trace_verify(path, &turns, &game, &error);
    REQUIRE(turns == played_turns && (ok || strstr(error.text, "but the game goes on")));
}

void fuzz_one(struct input input)
{
    struct game_record record = record_of(input);
    struct error error;
    struct replay_cursor *cursor = replay_cursor_from_record(&record, &error);
    if (!cursor)
        return;
    struct buffer trace = {0};
    do
        trace_add(&trace, cursor);
    while (replay_cursor_has_turn(cursor) && replay_cursor_step(cursor, &error));
    require_verified(&trace, cursor->turn);
    buffer_free(&trace);
    replay_cursor_close(cursor);
}
