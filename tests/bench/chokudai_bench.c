/* chokudai against rush on 200 seeds, from both seats, in one process. */
#include "cpu_time.h"
#include "royale_traces.h"
#include "tetris_table.h"

#include <stdio.h>

enum { SEEDS = 200, REPLY_BYTES = 200 };

static struct {
    int games, wins, faults, warnings;
    int64_t turns, thinking_ns, slowest_ns;
} totals;

static struct move ask(const struct table_bot *bot, const struct royale_match *match, int seat,
                       bool is_timed)
{
    static char input[GAME_TEXT_BYTES], replies[2][REPLY_BYTES];
    input[royale_game.input(match, seat, input)] = '\0';
    int64_t start_ns = cpu_ns();
    const char *reply = table_bot_reply(bot, input);
    int64_t spent_ns = is_timed ? cpu_ns() - start_ns : 0;
    totals.thinking_ns += spent_ns;
    totals.slowest_ns = spent_ns > totals.slowest_ns ? spent_ns : totals.slowest_ns;
    snprintf(replies[seat], REPLY_BYTES, "%s", reply);
    return royale_move_of(replies[seat]);
}

static void play(int64_t seed, int seat)
{
    static struct royale_match match;
    struct table_bot chokudai = table_bot_open("lib/sensei/bots/royale/chokudai.so");
    struct table_bot rush = table_bot_open("lib/sensei/bots/royale/rush.so");
    struct move moves[2];
    royale_match_start(&match, ROYALE_LEAGUES, seed);
    do {
        moves[seat] = ask(&chokudai, &match, seat, true);
        moves[!seat] = ask(&rush, &match, !seat, false);
    } while (royale_game.step(&match, moves));
    table_bot_close(&chokudai);
    table_bot_close(&rush);

    totals.games++;
    totals.turns += match.state.turn;
    totals.wins += royale_score(&match.state, seat) > royale_score(&match.state, !seat);
    totals.faults += match.state.players[seat].disqualified;
    totals.warnings += match.state.players[seat].warnings;
}

int main(void)
{
    uint64_t dice = 2018;
    for (int i = 0; i < SEEDS; i++) {
        int64_t seed = (int64_t)sensei_roll(&dice);
        play(seed, 0);
        play(seed, 1);
    }
    printf("chokudai_wins_against_rush_percent\t%.1f\n", 100.0 * totals.wins / totals.games);
    printf("chokudai_faults_count\t%d\n", totals.faults);
    printf("chokudai_warnings_count\t%d\n", totals.warnings);
    printf("chokudai_turn_us\t%.0f\n", (double)totals.thinking_ns / totals.turns / NS_PER_US);
    printf("chokudai_slowest_turn_us\t%.0f\n", (double)totals.slowest_ns / NS_PER_US);
    return 0;
}
