/* The emulator and the SDK on a default game of `greedy`, and the bundled bots' thinking. Each
 * figure is the best of several passes, in CPU time. */
#include "base/alloc.h"
#include "base/monotonic.h"
#include "runner/games/settings.h"
#include "runner/games/tetris/tetris_game.h"
#include "tests/support/loaded_bot.h"

#include <stdio.h>

enum { TICKS = 3600, SEED = 7, FAST_PASSES = 100, BOT_PASSES = 3 };

static struct move replies[TICKS];
static char *boards[TICKS];
static size_t board_lengths[TICKS];
static void *game;
static const char *bot_path;
static char text[GAME_TEXT_BYTES];

static void start_game(void)
{
    tetris_game.rules->start(game, settings_defaults(&tetris_game).values, SEED);
}

static void play_bot(bool records)
{
    struct loaded_bot bot = loaded_bot_open(bot_path);
    start_game();
    for (int tick = 0; tick < TICKS; tick++) {
        size_t length = tetris_game.rules->input(game, 0, text);
        text[length] = '\0';
        const char *reply = loaded_bot_reply(&bot, text);
        tetris_game.rules->step(game, &(struct move){MOVE_REPLY, reply, strlen(reply)});
        if (records) {
            boards[tick] = alloc_text(text);
            board_lengths[tick] = length;
            replies[tick] = (struct move){MOVE_REPLY, alloc_text(reply), strlen(reply)};
        }
    }
    loaded_bot_close(&bot);
}

static void think(void)
{
    play_bot(false);
}

static void replay(void)
{
    start_game();
    for (int tick = 0; tick < TICKS; tick++) {
        tetris_game.rules->input(game, 0, text);
        tetris_game.rules->step(game, &replies[tick]);
    }
}

static void parse_boards(void)
{
    struct tetris_board board;
    for (int tick = 0; tick < TICKS; tick++)
        if (!tetris_parse(&board, boards[tick], board_lengths[tick]))
            abort();
}

static double ns_per_tick(void (*pass)(void), int passes)
{
    int64_t best_ns = INT64_MAX;
    for (int i = 0; i < passes; i++) {
        int64_t start_ns = thread_cpu_ns();
        pass();
        int64_t spent_ns = thread_cpu_ns() - start_ns;
        best_ns = spent_ns < best_ns ? spent_ns : best_ns;
    }
    return (double)best_ns / TICKS;
}

int main(void)
{
    game = alloc_zeroed(1, tetris_game.rules->state_bytes);
    bot_path = "lib/sensei/bots/tetris/greedy.so";
    play_bot(true);
    printf("tetris_tick_ns\t%.0f\n", ns_per_tick(replay, FAST_PASSES));
    printf("tetris_parse_ns\t%.0f\n", ns_per_tick(parse_boards, FAST_PASSES));
    printf("tetris_greedy_move_us\t%.1f\n", ns_per_tick(think, BOT_PASSES) / NS_PER_US);
    bot_path = "lib/sensei/bots/tetris/beam.so";
    printf("tetris_beam_move_us\t%.1f\n", ns_per_tick(think, BOT_PASSES) / NS_PER_US);
    return 0;
}
