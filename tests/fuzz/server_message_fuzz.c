/* A Codenjoy server's messages, each followed by our reply and a byte of what the clock says.
 * Whatever the boards, an inference leads to each, and its frames are valid JSON that can be
 * stored. */
#include "runner/codenjoy/client/server_messages.h"
#include "runner/games/settings.h"
#include "runner/games/tetris/tetris_game.h"
#include "runner/games/tetris/tetris_infer.h"
#include "runner/games/tetris/tetris_json.h"
#include "runner/replay/stored_frames.h"
#include "tests/fuzz/fuzz.h"

static struct tetris_state state;

static void infer(const struct tetris_observation *seen, const struct tetris_gap *gap)
{
    static char frame[GAME_TEXT_BYTES];
    struct tetris_inference inference = tetris_infer(&state, gap, seen);
    int64_t ticks = 0;
    for (; tetris_inference_step(&inference, &state); ticks++)
        require_json(frame, (size_t)(tetris_put_frame(frame, &state) - frame));
    REQUIRE(ticks == inference.ticks && ticks >= 1 && state.score >= 0);
    REQUIRE(state.piece.figure == seen->board.piece.figure);
    REQUIRE(state.rules.size == seen->board.glass.size);
}

static struct tetris_gap take_gap(struct input *input)
{
    struct input reply = take_piece(input);
    uint8_t clock = take_byte(input);
    return (struct tetris_gap){reply.bytes, reply.length, .late_ticks = clock % 8,
                               .is_broken = clock / 8 % 2, .ticks = 1 + clock / 16};
}

static void read_as_any_game(const char *message)
{
    cJSON *answer = json_parse(message);
    screen_read_score(&tetris_tracker, answer, "ann", &(struct screen_score){0});
    screen_read_score(&plain_tracker, answer, "ann", &(struct screen_score){0});
    REQUIRE(screen_read_game(answer, "ann"));
    cJSON_Delete(answer);
    struct remote_board board;
    if (board_read(&plain_tracker, message, &board) != BOARD_PLAYABLE)
        return;
    REQUIRE(*board.text && !strpbrk(board.text, "\r\n"));
    REQUIRE(strlen(board.text) <= STORED_INPUT_MOST_BYTES);
    remote_board_free(&board);
}

void fuzz_one(struct input input)
{
    struct tetris_rules rules = tetris_rules_of(settings_defaults(&tetris_game).values);
    struct tetris_gap gap = {0};
    for (bool has_begun = false; input.length > 0; gap = take_gap(&input)) {
        char *message = take_text(&input);
        read_as_any_game(message);
        struct remote_board board;
        if (board_read(&tetris_tracker, message, &board) == BOARD_PLAYABLE) {
            REQUIRE(!strpbrk(board.text, "\t\r\n") && strlen(board.text) < GAME_TEXT_BYTES);
            if (has_begun)
                infer(board.reading, &gap);
            else
                tetris_infer_start(&state, &rules, board.reading);
            has_begun = true;
            remote_board_free(&board);
        }
        free(message);
    }
}
