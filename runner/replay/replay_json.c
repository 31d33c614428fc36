#include "runner/replay/replay_json.h"

#include "db/queries/game_details.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_SPANS = 400, NO_TURN = -1 };
enum { SHOWN_REPLY_BYTES = 1024, SHOWN_ASK_TEXT_BYTES = 32 * 1024 };

/* A referee's texts may be long, so its pages hold a fixed number of asks, whatever the seats. */
static int64_t page_turns(const struct replay_cursor *cursor)
{
    return cursor->game->referee ? REPLAY_PAGE_TURNS / MAX(cursor->record.seats, 1)
                                 : REPLAY_PAGE_TURNS;
}

static bool penalties_differ(const struct tally *before, const struct tally *after)
{
    return memcmp(before->penalties, after->penalties, sizeof before->penalties) != 0;
}

/* An object of the penalties that differ, with their differences. */
static cJSON *penalties_between(const struct game *game, const struct tally *before,
                                const struct tally *after)
{
    cJSON *counts = cJSON_CreateObject();
    for (int i = 0; game->penalties[i]; i++)
        if (after->penalties[i] != before->penalties[i])
            json_set_number(counts, game->penalties[i],
                            (double)(after->penalties[i] - before->penalties[i]));
    return counts;
}

/* The outline. The game is cut into equal spans of turns. Each span gives the chart one point, and
 * one marker for all its penalties. The outline also lists the pages that have a penalty, so that
 * the viewer can find the exact turn. A referee gives no score before the end, so the points of its
 * game are each span's longest thinking time. */

/* One seat's part of the outline. */
struct seat_series {
    cJSON *outline;
    struct tally tally, span_start;
    int64_t first_penalty_turn, last_penalty_turn, first_penalty_score; /* in this span */
    int64_t slowest_turn;
    double slowest_us;
};

struct outliner {
    struct replay_cursor *cursor;
    struct seat_series series[GAME_MAX_SEATS];
    cJSON *penalty_pages;
    int64_t last_penalty_page;
};

static cJSON *marker_at(int64_t turn, int64_t score)
{
    cJSON *object = cJSON_CreateObject();
    json_set_number(object, "turn", (double)turn);
    json_set_number(object, "score", (double)score);
    return object;
}

static void add_point(struct seat_series *series, const char *key, int64_t turn, double value)
{
    double point[] = {(double)turn, value};
    cJSON_AddItemToArray(json_get(series->outline, key), cJSON_CreateDoubleArray(point, 2));
}

static void end_span(const struct replay_cursor *cursor, struct seat_series *series)
{
    if (!cursor->game->referee)
        add_point(series, "scores", cursor->turn, (double)series->tally.score);
    else if (series->slowest_us > 0)
        add_point(series, "thinking_us", series->slowest_turn, round(series->slowest_us));
    series->slowest_us = 0;
    if (series->first_penalty_turn != NO_TURN) {
        cJSON *penalty = marker_at(series->first_penalty_turn, series->first_penalty_score);
        json_set_number(penalty, "until", (double)series->last_penalty_turn);
        json_set(penalty, "counts",
                 penalties_between(cursor->game, &series->span_start, &series->tally));
        cJSON_AddItemToArray(json_get(series->outline, "penalties"), penalty);
    }
    series->span_start = series->tally;
    series->first_penalty_turn = NO_TURN;
}

static void note_fault(const struct replay_cursor *cursor, int seat, struct seat_series *series)
{
    const struct seat_record *player = &cursor->record.players[seat];
    if (!player->cause || player->fault_turn != cursor->turn)
        return;
    cJSON *fault = marker_at(cursor->turn, series->tally.score);
    json_set_text(fault, "status", player->status);
    json_set_text(fault, "cause", player->cause);
    json_set(series->outline, "fault", fault);
}

static void start_series(const struct replay_cursor *cursor, int seat, struct seat_series *series)
{
    *series = (struct seat_series){.outline = cJSON_CreateObject(), .first_penalty_turn = NO_TURN};
    cJSON_AddArrayToObject(series->outline, "scores");
    if (cursor->game->referee)
        cJSON_AddArrayToObject(series->outline, "thinking_us");
    cJSON_AddArrayToObject(series->outline, "penalties");
    cJSON_AddNullToObject(series->outline, "fault");
    replay_cursor_tally(cursor, seat, &series->tally);
    end_span(cursor, series);
    note_fault(cursor, seat, series);
}

/* Call this while `series->tally` is still from before the turn. */
static void note_penalty(struct outliner *outliner, struct seat_series *series)
{
    int64_t turn = outliner->cursor->turn - 1, page = turn / page_turns(outliner->cursor);
    if (series->first_penalty_turn == NO_TURN) {
        series->first_penalty_turn = turn;
        series->first_penalty_score = series->tally.score;
    }
    series->last_penalty_turn = turn;
    if (page != outliner->last_penalty_page)
        cJSON_AddItemToArray(outliner->penalty_pages, cJSON_CreateNumber((double)page));
    outliner->last_penalty_page = page;
}

static void note_turn(struct outliner *outliner, int seat)
{
    const struct replay_cursor *cursor = outliner->cursor;
    struct seat_series *series = &outliner->series[seat];
    struct tally tally;
    replay_cursor_tally(cursor, seat, &tally);
    if (penalties_differ(&series->tally, &tally))
        note_penalty(outliner, series);
    series->tally = tally;
    if (cursor->thinking_us[seat] > series->slowest_us) {
        series->slowest_us = cursor->thinking_us[seat];
        series->slowest_turn = cursor->turn - 1;
    }
    note_fault(cursor, seat, series);
    int64_t span_turns = (cursor->record.turns + MOST_SPANS - 1) / MOST_SPANS;
    if (cursor->turn % span_turns == 0 || !replay_cursor_has_turn(cursor))
        end_span(cursor, series);
}

bool replay_write_outline(struct replay_cursor *cursor, int64_t page, struct buffer *out,
                          struct error *error)
{
    (void)page;
    cJSON *outline = cJSON_CreateObject();
    json_set_text(outline, "game", cursor->game->name);
    json_set_text(outline, "turn_word", cursor->game->turn_word);
    json_set(outline, "labels", game_labels(cursor->game));
    json_set_number(outline, "page_turns", (double)page_turns(cursor));
    if (cursor->game->referee) {
        json_set_flag(outline, "refereed", true);
        json_set_flag(outline, "withheld", cursor->asks.withholds);
    }
    struct outliner outliner = {.cursor = cursor, .last_penalty_page = NO_TURN};
    outliner.penalty_pages = cJSON_AddArrayToObject(outline, "penalty_pages");
    cJSON *players = cJSON_AddArrayToObject(outline, "players");
    int seats = cursor->record.seats;
    for (int seat = 0; seat < seats; seat++) {
        start_series(cursor, seat, &outliner.series[seat]);
        cJSON_AddItemToArray(players, outliner.series[seat].outline);
    }
    bool ok = true;
    while (ok && replay_cursor_has_turn(cursor)) {
        ok = replay_cursor_step(cursor, error);
        for (int seat = 0; ok && seat < seats; seat++)
            note_turn(&outliner, seat);
    }
    json_set_number(outline, "turns", (double)cursor->turn);
    json_write(out, outline);
    cJSON_Delete(outline);
    return ok;
}

/* Pages of frames and of inputs. Each is made by playing the game from its start, so the server
 * keeps nothing between requests. The text is written directly, since frames are JSON already. */

struct seat_before_turn {
    struct tally tally;
    struct buffer log;
    const char *unread_log;
    int64_t gap_until; /* the last turn of the latest gap in the log */
};

static const char *const move_names[] = {
    [MOVE_ABSENT] = "absent",
    [MOVE_LATE] = "late",
    [MOVE_REPLY] = "reply",
};

static void add_key(struct buffer *out, const char *key, const char *suffix)
{
    buffer_printf(out, "%s\"%s%s\":", out->bytes[out->length - 1] == '{' ? "" : ",", key, suffix);
}

static void add_length_if_cut(struct buffer *out, const char *key, size_t length, size_t most)
{
    if (length <= most)
        return;
    add_key(out, key, "_bytes");
    buffer_printf(out, "%zu", length);
}

static void add_text_member(struct buffer *out, const char *key, const char *text, size_t length,
                            size_t most)
{
    if (length == 0)
        return;
    add_key(out, key, "");
    json_write_string(out, text, MIN(length, most));
    add_length_if_cut(out, key, length, most);
}

static int64_t turn_of_next_line(const char *log)
{
    struct log_line line;
    return log_line_next(&log, &line) ? line.turn : INT64_MAX;
}

static void add_log(struct buffer *out, struct seat_before_turn *seat, int64_t turn)
{
    struct buffer text = {0};
    struct log_line line;
    for (const char *at = seat->unread_log; log_line_next(&at, &line) && line.turn <= turn;
         seat->unread_log = at) {
        if (bot_log_is_gap(line.text, line.length))
            seat->gap_until = turn_of_next_line(at);
        if (line.turn == turn)
            buffer_printf(&text, "%.*s\n", (int)line.length, line.text);
    }
    add_text_member(out, "log", text.bytes, text.length, SIZE_MAX);
    if (turn <= seat->gap_until)
        buffer_add_text(out, ",\"log_gap\":true");
    buffer_free(&text);
}

static void add_penalties(struct buffer *out, const struct replay_cursor *cursor, int seat,
                          const struct tally *before)
{
    struct tally after;
    replay_cursor_tally(cursor, seat, &after);
    if (!penalties_differ(before, &after))
        return;
    cJSON *counts = penalties_between(cursor->game, before, &after);
    buffer_add_text(out, ",\"penalties\":");
    json_write(out, counts);
    cJSON_Delete(counts);
}

static void add_summary(struct buffer *out, const struct buffer *summary)
{
    add_text_member(out, "summary", summary->bytes, summary->length, SHOWN_ASK_TEXT_BYTES);
}

static void add_ask(struct buffer *out, const struct seat_ask *ask)
{
    buffer_printf(out, ",\"ask\":%" PRId64, ask->number);
    add_length_if_cut(out, "input", ask->input.length, SHOWN_ASK_TEXT_BYTES);
    add_summary(out, &ask->summary);
}

static void add_play(struct buffer *out, const struct replay_cursor *cursor, int seat,
                     struct seat_before_turn *before)
{
    const struct move *move = &cursor->moves[seat];
    buffer_printf(out, "%s{\"move\":\"%s\"", seat ? "," : "", move_names[move->kind]);
    if (cursor->record.players[seat].is_private)
        buffer_add_text(out, ",\"private\":true");
    else
        add_text_member(out, "reply", move->text, move->length,
                        cursor->game->referee ? SHOWN_ASK_TEXT_BYTES : SHOWN_REPLY_BYTES);
    if (cursor->asks.played[seat])
        add_ask(out, cursor->asks.played[seat]);
    buffer_printf(out, ",\"thinking_us\":%ld", lround(cursor->thinking_us[seat]));
    add_log(out, before, cursor->turn - 1);
    add_penalties(out, cursor, seat, &before->tally);
    buffer_add_byte(out, '}');
}

/* Opens a turn's object and adds its frame. */
static void add_frame(struct buffer *out, const struct replay_cursor *cursor)
{
    buffer_add_text(out, "{\"frame\":");
    if (!cursor->game->referee) {
        replay_cursor_add_frame(cursor, out);
        return;
    }
    buffer_add_byte(out, '{');
    if (cursor->turn == 0)
        add_summary(out, &cursor->asks.transcript.opening);
    buffer_add_byte(out, '}');
}

static bool add_turn(struct buffer *out, struct replay_cursor *cursor,
                     struct seat_before_turn *seats_before, struct error *error)
{
    int seats = cursor->record.seats;
    add_frame(out, cursor);
    for (int seat = 0; seat < seats; seat++)
        replay_cursor_tally(cursor, seat, &seats_before[seat].tally);
    if (!replay_cursor_step(cursor, error))
        return false;
    buffer_add_text(out, ",\"plays\":[");
    for (int seat = 0; seat < seats; seat++)
        add_play(out, cursor, seat, &seats_before[seat]);
    buffer_add_text(out, "]},");
    return true;
}

static bool seek_page(struct replay_cursor *cursor, int64_t page, struct error *error)
{
    int64_t last_page = (cursor->record.turns - 1) / page_turns(cursor);
    if (page > last_page)
        return fail_not_found(error, "the game's turns are on pages 0 to %" PRId64, last_page);
    while (cursor->turn < page * page_turns(cursor) && replay_cursor_has_turn(cursor))
        if (!replay_cursor_step(cursor, error))
            return false;
    return true;
}

bool replay_write_frames(struct replay_cursor *cursor, int64_t page, struct buffer *out,
                         struct error *error)
{
    if (!seek_page(cursor, page, error))
        return false;
    struct seat_before_turn seats_before[GAME_MAX_SEATS] = {0};
    bool ok = true;
    for (int seat = 0; ok && seat < GAME_MAX_SEATS; seat++) {
        struct seat_before_turn *before = &seats_before[seat];
        ok = seat_record_read_log(&cursor->record.players[seat], &before->log, error);
        before->unread_log = buffer_text(&before->log);
        before->gap_until = NO_TURN;
    }
    buffer_add_byte(out, '[');
    for (int i = 0; ok && i < page_turns(cursor) && replay_cursor_has_turn(cursor); i++)
        ok = add_turn(out, cursor, seats_before, error);
    add_frame(out, cursor);
    buffer_add_text(out, "}]");
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        buffer_free(&seats_before[seat].log);
    return ok;
}

static void add_inputs(struct buffer *out, const struct replay_cursor *cursor)
{
    struct buffer input = {0};
    for (int seat = 0; seat < cursor->record.seats; seat++) {
        buffer_add_byte(out, seat ? ',' : '[');
        buffer_set_length(&input, 0);
        replay_cursor_add_input(cursor, seat, &input);
        if (input.length > 0)
            json_write_string(out, input.bytes,
                              cursor->game->referee
                                  ? MIN(input.length, (size_t)SHOWN_ASK_TEXT_BYTES)
                                  : input.length);
        else
            buffer_add_text(out, "null");
    }
    buffer_add_byte(out, ']');
    buffer_free(&input);
}

bool replay_write_inputs(struct replay_cursor *cursor, int64_t page, struct buffer *out,
                         struct error *error)
{
    bool ok = seek_page(cursor, page, error);
    buffer_add_byte(out, '[');
    for (int i = 0; ok && i < page_turns(cursor) && replay_cursor_has_turn(cursor); i++) {
        buffer_add_text(out, i ? "," : "");
        add_inputs(out, cursor);
        ok = replay_cursor_step(cursor, error);
    }
    buffer_add_byte(out, ']');
    return ok;
}
