/* Any replies replay to the same game. Each is played on a state that starts as rubbish and moves
 * after every turn, is recorded as a stored game is, and is then replayed from that record. */
#include "runner/games/royale/royale_game.h"
#include "runner/games/tetris/tetris_game.h"
#include "runner/replay/replay_cursor.h"
#include "tests/support/loaded_bot.h"
#include "tests/support/royale_random.h"
#include "tests/support/tetris_table.h"
#include "tests/support/unit.h"

#include <inttypes.h>
#include <stdio.h>

enum { ROUNDS = 40, TETRIS_TICKS = 300 };

/* Adds the seat's reply, and says whether it counts. */
typedef enum move_kind player(const void *state, int seat, struct buffer *reply);

struct played {
    struct game_record record;
    struct strings frames; /* after each turn */
    struct tally tallies[GAME_MAX_SEATS];
};

static uint64_t dice;
static char text[GAME_TEXT_BYTES + 1];

static bool one_in(int count)
{
    return random_below(&dice, count) == 0;
}

static struct settings random_settings(const struct game *game)
{
    struct settings settings = {.game = game};
    do {
        for (int i = 0; i < game->option_count; i++) {
            const struct game_option *option = &game->options[i];
            settings.values[i] =
                option->least + random_below(&dice, option->most - option->least + 1);
        }
    } while (game->check_options && game->check_options(settings.values, text));
    return settings;
}

static const char *frame_of(const struct game *game, const void *state)
{
    text[game->rules->frame(state, text)] = '\0';
    return text;
}

static void *moved(void *state, size_t size)
{
    void *copy = memcpy(alloc_zeroed(1, size), state, size);
    free(state);
    return copy;
}

static bool play_turn(const struct game *game, void *state, player *choose,
                      struct recorder *recorders)
{
    struct buffer replies[GAME_MAX_SEATS] = {0};
    struct move moves[GAME_MAX_SEATS];
    for (int seat = 0; seat < game->most_seats; seat++) {
        moves[seat] = (struct move){.kind = choose(state, seat, &replies[seat])};
        if (moves[seat].kind == MOVE_REPLY)
            moves[seat] = (struct move){MOVE_REPLY, replies[seat].bytes, replies[seat].length};
        recorder_add(&recorders[seat], &moves[seat], 0);
    }
    bool goes_on = game->rules->step(state, moves);
    for (int seat = 0; seat < game->most_seats; seat++)
        buffer_free(&replies[seat]);
    return goes_on;
}

static struct played play(const struct settings *settings, player *choose)
{
    const struct game *game = settings->game;
    struct played played = {
        .record = {.seats = game->most_seats, .options = settings_to_json(settings)}};
    struct game_record *record = &played.record;
    uint64_t seed = sensei_roll(&dice);
    snprintf(record->seed, sizeof record->seed, "%" PRIu64, seed);
    snprintf(record->game, sizeof record->game, "%s", game->name);

    void *state =
        memset(alloc_zeroed(1, game->rules->state_bytes), UINT8_MAX, game->rules->state_bytes);
    game->rules->start(state, settings->values, seed);
    struct recorder recorders[GAME_MAX_SEATS] = {0};
    int64_t limit = game->turn_limit ? game->turn_limit(settings->values) : INT64_MAX;
    for (bool goes_on = true; goes_on && record->turns < limit; record->turns++) {
        goes_on = play_turn(game, state, choose, recorders);
        state = moved(state, game->rules->state_bytes);
        strings_add(&played.frames, frame_of(game, state));
    }
    for (int seat = 0; seat < game->most_seats; seat++) {
        game->rules->tally(state, seat, &played.tallies[seat]);
        recorder_write(&recorders[seat], game, &played.tallies[seat], &record->players[seat]);
        recorder_free(&recorders[seat]);
    }
    free(state);
    return played;
}

/* Uses up the record and the frames. */
static void assert_replays_alike(struct played *played)
{
    struct error error;
    struct replay_cursor *cursor = replay_cursor_from_record(&played->record, &error);
    assert_non_null(cursor);
    const struct game *game = cursor->game;
    for (size_t turn = 0; turn < played->frames.count; turn++) {
        assert_true(replay_cursor_has_turn(cursor) && replay_cursor_step(cursor, &error));
        assert_string_equal(frame_of(game, cursor->state), played->frames.items[turn]);
        cJSON *parsed = json_parse(text);
        assert_non_null(parsed);
        cJSON_Delete(parsed);
    }
    assert_false(replay_cursor_has_turn(cursor));
    for (int seat = 0; seat < game->most_seats; seat++) {
        struct tally tally;
        game->rules->tally(cursor->state, seat, &tally);
        assert_int_equal(tally.score, cursor->record.players[seat].score);
        assert_memory_equal(&tally, &played->tallies[seat], offsetof(struct tally, offence));
        assert_string_equal(tally.offence, played->tallies[seat].offence);
    }
    replay_cursor_close(cursor);
    strings_free(&played->frames);
}

static struct loaded_bot greedy;
static bool is_careful;

static void add_junk(struct buffer *reply)
{
    static const char *const parts[] = {"act(", "act(7,7)", "message('", "')", ")",
                                        ",",    " ",        "-",         "7",  "\r"};
    for (int left = random_below(&dice, 8); left > 0; left--) {
        if (one_in(4))
            buffer_add_byte(reply, (char)sensei_roll(&dice));
        else
            buffer_add_text(reply, parts[random_below(&dice, COUNT(parts))]);
    }
}

/* Spells of good play, which clear lines and pass levels, alternate with spells of anything. */
static enum move_kind play_tetris(const void *state, int seat, struct buffer *reply)
{
    is_careful ^= one_in(50);
    if (is_careful) {
        text[tetris_game.rules->input(state, seat, text)] = '\0';
        buffer_add_text(reply, loaded_bot_reply(&greedy, text));
        return MOVE_REPLY;
    }
    if (one_in(3))
        add_junk(reply);
    buffer_add_text(reply, table_random_reply(&dice));
    return one_in(10) ? MOVE_LATE : one_in(50) ? MOVE_ABSENT : MOVE_REPLY;
}

TEST(in_tetris_under_any_options)
{
    int games_with[GAME_MAX_COUNTS] = {0}, level_ups = 0;
    dice = 4;
    greedy = loaded_bot_open("lib/sensei/bots/tetris/greedy.so");
    for (int round = 0; round < ROUNDS; round++) {
        struct settings settings = random_settings(&tetris_game);
        settings.values[TETRIS_OPTION_TICKS] = TETRIS_TICKS;
        if (round % 4 > 0) /* little happens in a large glass */
            settings.values[TETRIS_OPTION_SIZE] = TETRIS_MIN_SIZE + round % 7;
        struct played played = play(&settings, play_tetris);
        assert_replays_alike(&played);
        assert_true(played.tallies[0].score >= 0);
        level_ups += played.tallies[0].measures[0] > settings.values[TETRIS_OPTION_START_LEVEL];
        for (int i = 0; tetris_game.penalties[i]; i++)
            games_with[i] += played.tallies[0].penalties[i] > 0;
    }
    loaded_bot_close(&greedy);
    assert_true(level_ups >= 3);
    for (int i = 0; tetris_game.penalties[i]; i++)
        assert_true(games_with[i] >= 3);
}

static struct random_player queens[2];

static enum move_kind play_royale(const void *state, int seat, struct buffer *reply)
{
    const struct royale_match *match = state;
    char lines[RANDOM_REPLY_BYTES];
    random_reply(&queens[seat], &match->state, seat, lines);
    buffer_add_text(reply, lines);
    if (one_in(1000))
        add_junk(reply);
    return one_in(1000) ? MOVE_ABSENT : MOVE_REPLY;
}

TEST(in_code_royale_in_any_league)
{
    int dead_queens = 0, offences = 0, timeouts = 0;
    dice = 5;
    for (int round = 0; round < 2 * ROUNDS; round++) {
        struct settings settings = random_settings(&royale_game);
        for (int seat = 0; seat < 2; seat++)
            queens[seat] = (struct random_player){sensei_roll(&dice), .garbles_one_in = 400};
        struct played played = play(&settings, play_royale);
        assert_replays_alike(&played);
        for (const struct tally *tally = played.tallies; tally < played.tallies + 2; tally++) {
            dead_queens += tally->score == 0;
            offences += tally->offence[0] != '\0';
            timeouts += tally->score < 0 && !tally->offence[0];
        }
    }
    assert_true(dead_queens >= 3 && offences >= 3 && timeouts >= 3);
}

int main(void)
{
    json_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_tetris_under_any_options),
        cmocka_unit_test(in_code_royale_in_any_league),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
