#include "runner/event/live_glass.h"

#include "base/text.h"
#include "runner/games/tetris/tetris_game.h"
#include "runner/games/tetris/tetris_scanner.h"

#include <stdlib.h>

void glass_start(struct live_glass *glass, const struct settings *settings, uint64_t seed)
{
    glass_clear(glass);
    glass->state = alloc_zeroed(1, tetris_game.rules->state_bytes);
    tetris_game.rules->start(glass->state, settings->values, seed);
}

void glass_clear(struct live_glass *glass)
{
    free(glass->state);
    *glass = (struct live_glass){.reply = glass->reply,
                                 .has_replied = glass->has_replied,
                                 .thinking_ns = glass->thinking_ns};
}

void glass_free(struct live_glass *glass)
{
    free(glass->state);
    buffer_free(&glass->reply);
    *glass = (struct live_glass){0};
}

void glass_write_commands(const char *reply, size_t length, struct buffer *out)
{
    static const char *const turns[] = {"ACT(0)", "ACT", "ACT(2)", "ACT(3)"};
    static const char *const words[] = {[TETRIS_COMMAND_LEFT] = "LEFT",
                                        [TETRIS_COMMAND_RIGHT] = "RIGHT",
                                        [TETRIS_COMMAND_DOWN] = "DOWN",
                                        [TETRIS_COMMAND_RESET] = "ACT(0,0)"};
    struct tetris_scanner scanner;
    struct tetris_command command;
    size_t start = out->length;
    tetris_scanner_start(&scanner, reply, length);
    while (tetris_scanner_next(&scanner, &command)) {
        if (command.kind == TETRIS_COMMAND_IGNORED)
            continue;
        if (out->length > start)
            buffer_add_byte(out, ',');
        bool is_turn = command.kind == TETRIS_COMMAND_TURN;
        buffer_add_text(out, is_turn ? turns[command.turns] : words[command.kind]);
    }
}

void glass_set_reply(struct live_glass *glass, const char *reply, size_t length,
                     int64_t thinking_ns)
{
    if (glass->is_reply_waiting)
        return;
    buffer_drop_front(&glass->reply, glass->reply.length);
    if (length <= GLASS_VERBATIM_BYTES)
        buffer_add(&glass->reply, reply, length);
    else
        glass_write_commands(reply, length, &glass->reply);
    glass->has_replied = glass->is_reply_waiting = true;
    glass->thinking_ns = thinking_ns;
}

struct journal_entry glass_take_move(struct live_glass *glass, size_t player, bool is_reply_owed)
{
    if (!glass->is_reply_waiting)
        return (struct journal_entry){player,
                                      .kind = is_reply_owed ? JOURNAL_LATE : JOURNAL_ABSENT};
    int64_t budget_bytes = GLASS_SPARE_BYTES + glass->turns * GLASS_VERBATIM_BYTES;
    glass->is_reply_waiting = false;
    glass->was_over_budget = glass->reply_bytes + (int64_t)glass->reply.length > budget_bytes;
    return (struct journal_entry){player, JOURNAL_REPLY, glass->thinking_ns,
                                  buffer_text(&glass->reply),
                                  glass->was_over_budget ? 0 : glass->reply.length};
}

void glass_step(struct live_glass *glass, struct move move)
{
    tetris_game.rules->step(glass->state, &move);
    glass->turns++;
    glass->reply_bytes += (int64_t)move.length;
    glass->late_streak = move.kind == MOVE_LATE ? glass->late_streak + 1 : 0;
    if (move.kind != MOVE_REPLY)
        return;
    glass->replies++;
    glass->has_commanded =
        glass->has_commanded || tetris_game.reply_kind(move.text, move.length) == REPLY_COMMAND;
}

bool glass_lacks_commands(const struct live_glass *glass)
{
    return !glass->has_commanded && glass->replies > GLASS_OPENING_PASSES;
}

struct tally glass_tally(const struct live_glass *glass)
{
    struct tally tally;
    tetris_game.rules->tally(glass->state, 0, &tally);
    return tally;
}

static int64_t count_named(const char *const *names, const int64_t *counts, const char *name)
{
    while (!text_equal(*names, name)) {
        names++;
        counts++;
    }
    return *counts;
}

int64_t glass_level(const struct tally *tally)
{
    return count_named(tetris_game.measures, tally->measures, "level");
}

int64_t glass_tie_break(const struct tally *tally)
{
    return count_named(tetris_game.penalties, tally->penalties, tetris_game.tie_break);
}

void glass_write_board(const struct live_glass *glass, struct buffer *out)
{
    char line[GAME_TEXT_BYTES];
    buffer_add(out, line, tetris_game.rules->input(glass->state, 0, line) - 1); /* without the \n */
}

void glass_write_frame(const struct live_glass *glass, struct buffer *out)
{
    char frame[GAME_TEXT_BYTES];
    buffer_add(out, frame, tetris_game.rules->frame(glass->state, frame));
}
