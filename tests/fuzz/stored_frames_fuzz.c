/* A stored game from another server: its turns, its frames, its log and its moves. However damaged
 * they are, its outline is JSON, and it plays as far on a page as in the outline. */
#include "base/compression.h"
#include "runner/replay/replay_json.h"
#include "tests/fuzz/fuzz.h"

static void pack_input(struct input input, struct buffer *packed)
{
    struct buffer plain = {0};
    buffer_add(&plain, input.bytes, input.length);
    pack(&plain, PACK_SAMPLES, packed);
    buffer_free(&plain);
}

static struct replay_cursor *cursor_of(struct input input)
{
    struct game_record record = {.game = "snake",
                                 .options = json_parse("{\"remote\":true}"),
                                 .seats = 1,
                                 .turns = take_byte(&input) % REPLAY_PAGE_TURNS};
    struct seat_record *player = &record.players[0];
    pack_input(take_piece(&input), &player->inputs);
    struct input log = take_piece(&input);
    buffer_add(&player->log, log.bytes, log.length);
    pack_input(input, &player->replies);
    pack_input(input, &player->thinking);
    struct error error;
    return replay_cursor_from_record(&record, &error);
}

static void require_as_far(replay_writer *write, struct input input,
                           const struct replay_cursor *outlined, bool is_whole)
{
    struct replay_cursor *cursor = cursor_of(input);
    struct buffer page = {0};
    struct error error;
    REQUIRE(write(cursor, 0, &page, &error) == is_whole && cursor->turn == outlined->turn);
    buffer_free(&page);
    replay_cursor_close(cursor);
}

void fuzz_one(struct input input)
{
    struct replay_cursor *cursor = cursor_of(input);
    if (!cursor)
        return;
    struct buffer outline = {0};
    struct error error;
    bool is_whole = replay_write_outline(cursor, 0, &outline, &error);
    require_json(outline.bytes, outline.length);
    require_as_far(replay_write_frames, input, cursor, is_whole);
    require_as_far(replay_write_inputs, input, cursor, is_whole);
    buffer_free(&outline);
    replay_cursor_close(cursor);
}
