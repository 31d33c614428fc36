#include "runner/replay/trace.h"

#include "runner/games/outside_games.h"

#include <inttypes.h>
#include <string.h>

#define EXACT_IN_A_DOUBLE (INT64_C(1) << 53)

static void add_seed(struct buffer *out, const struct game *game, uint64_t seed)
{
    uint64_t size = game->signed_seeds && (int64_t)seed < 0 ? -seed : seed;
    const char *quote = size < EXACT_IN_A_DOUBLE ? "" : "\"";
    buffer_printf(out, "%s%s%s", quote, seed_text(game, seed).text, quote);
}

static void add_heading(struct buffer *out, const struct replay_cursor *cursor)
{
    const struct game *game = cursor->game;
    cJSON *options = settings_to_json(&cursor->settings);
    for (int i = 0; game->rules && i < game->option_count; i++) {
        const struct game_option *option = &game->options[i];
        bool changed = !settings_is_default(&cursor->settings, i);
        if (option->traced == TRACED_NEVER || (option->traced == TRACED_IF_CHANGED && !changed))
            cJSON_DeleteItemFromObjectCaseSensitive(options, option->name);
    }
    buffer_printf(out, "{\"game\":\"%s\",\"seed\":", game->name);
    add_seed(out, game, cursor->seed);
    buffer_add_text(out, ",\"options\":");
    json_write(out, options);
    buffer_add_text(out, "}\n");
    cJSON_Delete(options);
}

static void add_moves(struct buffer *out, const struct move *moves, int seats)
{
    buffer_add_text(out, seats > 1 ? "\"cmd\":[" : "\"cmd\":");
    for (int seat = 0; seat < seats; seat++) {
        if (seat > 0)
            buffer_add_byte(out, ',');
        if (moves[seat].kind == MOVE_REPLY || seats == 1)
            json_write_string(out, moves[seat].text, moves[seat].length);
        else
            buffer_add_text(out, "null");
    }
    buffer_add_text(out, seats > 1 ? "]," : ",");
}

/* A board is JSON where we know the rules, and otherwise any text. */
static void add_stored_board(struct buffer *out, const struct replay_cursor *cursor)
{
    const char *board = cursor->frames.input;
    if (*board && !cursor->game->rules)
        json_write_string(out, board, strlen(board));
    else
        buffer_add_text(out, *board ? board : "null");
}

/* The seed is null, and so is a board that the server did not send. */
static void add_stored_frame(struct buffer *out, const struct replay_cursor *cursor)
{
    const struct game *game = cursor->game;
    if (cursor->turn == 0) {
        buffer_add_text(out, "{\"game\":");
        json_write_string(out, game->name, strlen(game->name));
        buffer_printf(out, ",\"seed\":null,\"options\":{%s}}\n",
                      game->rules ? "" : "\"" REMOTE_KEY "\":true");
    }
    buffer_add_byte(out, '{');
    if (cursor->turn > 0)
        add_moves(out, cursor->moves, 1);
    buffer_add_text(out, "\"board\":");
    add_stored_board(out, cursor);
    buffer_printf(out, ",\"score\":%" PRId64 "}\n", cursor->frames.tally.score);
}

static void add_text(struct buffer *out, const char *key, const struct buffer *text)
{
    buffer_printf(out, "\"%s\":", key);
    json_write_string(out, text->bytes, text->length);
}

static void add_ask(struct buffer *out, const struct seat_ask *ask)
{
    buffer_printf(out, "{\"ask\":%" PRId64 ",", ask->number);
    add_text(out, "input", &ask->input);
    buffer_add_byte(out, ',');
    if (ask->move == MOVE_REPLY)
        add_text(out, "reply", &ask->reply);
    else
        buffer_add_text(out, "\"reply\":null");
    buffer_add_byte(out, ',');
    add_text(out, "summary", &ask->summary);
    buffer_add_byte(out, '}');
}

static void add_asks(struct buffer *out, const struct replay_cursor *cursor)
{
    for (int seat = 0; seat < cursor->record.seats; seat++) {
        buffer_add_text(out, seat ? "," : "\"asks\":[");
        if (cursor->asks.played[seat])
            add_ask(out, cursor->asks.played[seat]);
        else
            buffer_add_text(out, "null");
    }
    buffer_add_byte(out, ']');
}

static void add_refereed_turn(struct buffer *out, const struct replay_cursor *cursor)
{
    if (cursor->turn == 0)
        add_heading(out, cursor);
    buffer_add_byte(out, '{');
    if (cursor->turn == 0)
        add_text(out, "summary", &cursor->asks.transcript.opening);
    else
        add_asks(out, cursor);
    if (!replay_cursor_has_turn(cursor)) {
        for (int seat = 0; seat < cursor->record.seats; seat++)
            buffer_printf(out, "%s%" PRId64, seat ? "," : ",\"scores\":[",
                          cursor->record.players[seat].score);
        buffer_add_byte(out, ']');
    }
    buffer_add_text(out, "}\n");
}

void trace_add(struct buffer *out, const struct replay_cursor *cursor)
{
    if (cursor->game->referee) {
        add_refereed_turn(out, cursor);
        return;
    }
    if (!cursor->state) {
        add_stored_frame(out, cursor);
        return;
    }
    const struct game *game = cursor->game;
    if (cursor->turn == 0)
        add_heading(out, cursor);
    buffer_add_byte(out, '{');
    if (cursor->turn > 0)
        add_moves(out, cursor->moves, game->most_seats);
    size_t length = game->rules->trace(cursor->state, buffer_reserve(out, GAME_TEXT_BYTES));
    buffer_set_length(out, out->length + length);
    buffer_add_text(out, "}\n");
}

void trace_add_part(struct buffer *out, const struct replay_cursor *cursor, int seat)
{
    if (seat == WHOLE_TRACE)
        trace_add(out, cursor);
    else
        replay_cursor_add_input(cursor, seat, out);
}
