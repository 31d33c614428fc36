#include "runner/codenjoy/client/game_splitter.h"

#include "runner/replay/stored_frames.h"

#include <inttypes.h>
#include <sensei/bot.h>
#include <sys/param.h>

/* A game has the server's score if the server gave one within this many boards of both its ends. */
enum { MOST_BOARDS_UNSCORED = 10 };
enum { BOARDS_BEFORE_HINT = 3 };
#define NEVER_SCORED INT64_MAX

static bool has_recent_score(const struct game_splitter *splitter)
{
    return splitter->has_server_score && splitter->boards_unscored <= MOST_BOARDS_UNSCORED;
}

static void add_frame(struct game_splitter *splitter, const char *board)
{
    char frame[GAME_TEXT_BYTES];
    struct tally tally;
    splitter->options->tracker->describe(splitter->tracked, splitter->gain, splitter->late_ticks,
                                         frame, &tally);
    remote_game_add_frame(splitter->game, board, frame, &tally);
}

static void open_game(struct game_splitter *splitter, const char *board)
{
    splitter->game =
        remote_game_create(splitter->options, splitter->entry->version_id, splitter->game_count++);
    splitter->options->tracker->start_game(splitter->tracked);
    splitter->gain = splitter->late_ticks = splitter->scored_until = 0;
    splitter->scored_from = has_recent_score(splitter) ? 0 : NEVER_SCORED;
    add_frame(splitter, board);
}

/* The turns that lie outside the server's scores, or 0 if the game counts as scored. */
static int64_t count_unscored(const struct game_splitter *splitter)
{
    int64_t turns = splitter->game->record.turns;
    bool is_scored = splitter->scored_from <= MOST_BOARDS_UNSCORED && has_recent_score(splitter)
                     && splitter->boards_unscored < turns;
    return is_scored ? 0 : turns - MAX(0, splitter->scored_until - splitter->scored_from);
}

/* Returns what to tell the user about the score. */
static const char *mark_score(struct game_splitter *splitter)
{
    struct seat_record *player = &splitter->game->record.players[0];
    int64_t unscored = count_unscored(splitter);
    if (splitter->options->tracker->works_out_score) {
        player->score_worked_out = unscored > 0;
        return unscored > 0 ? ", worked out from the boards" : "";
    }
    json_set_number(splitter->game->measures, "unscored", (double)unscored);
    if (unscored == 0)
        return "";
    player->warning = alloc_format(
        "the server told no score for %s of its ticks, so their points are missing from this game",
        format_count(unscored).text);
    return ", with ticks that have no score";
}

static void submit_game(struct game_splitter *splitter)
{
    const struct connect_options *options = splitter->options;
    struct game_record *record = &splitter->game->record;
    if (options->tracker->add_measures)
        options->tracker->add_measures(splitter->tracked, splitter->game->measures);
    const char *remark = mark_score(splitter);
    record->partial = record->turns < connect_game_ticks(options);
    options->report(splitter->entry->name, "game %" PRId64 ": %s point%s in %s tick%s%s%s",
                    splitter->game_count, format_count(splitter->gain).text, plural(splitter->gain),
                    format_count(record->turns).text, plural(record->turns), remark,
                    record->partial ? " (partial)" : "");
    game_finisher_add(splitter->finisher, splitter->game);
    splitter->game = NULL;
}

void game_splitter_begin(struct game_splitter *splitter, const struct remote_board *board,
                         const struct screen_score *screen)
{
    const struct connect_options *options = splitter->options;
    options->tracker->start(splitter->tracked, &options->settings, board, screen);
    splitter->has_server_score = screen != NULL;
    open_game(splitter, board->text);
}

static void note_missing_score(struct game_splitter *splitter)
{
    const struct connect_options *options = splitter->options;
    if (++splitter->boards_unscored == BOARDS_BEFORE_HINT && !splitter->has_server_score
        && !options->tracker->works_out_score)
        options->report(splitter->entry->name,
                        "the server tells no score for this player in the room '%s'; check the "
                        "spelling of --game, or ask the host for the --room",
                        options->room);
}

static void take_server_score(struct game_splitter *splitter, const struct screen_score *screen)
{
    struct score_change change = splitter->options->tracker->take_score(splitter->tracked, screen);
    splitter->scored_until = splitter->game->record.turns;
    splitter->scored_from = MIN(splitter->scored_from, splitter->scored_until);
    if (splitter->has_server_score && change.was_set_back)
        splitter->options->report(splitter->entry->name, "the server has set the score back");
    else if (splitter->has_server_score)
        splitter->gain += change.points;
    splitter->has_server_score = true;
    splitter->boards_unscored = 0;
}

static void add_move(struct game_splitter *splitter, const struct board_transition *transition,
                     int64_t tick)
{
    const struct live_answer *answer = transition->answer;
    int64_t reply_tick = transition->ticks.reply_tick;
    struct move move = {.kind = tick < reply_tick ? MOVE_LATE : MOVE_ABSENT};
    if (tick == reply_tick && answer->is_from_bot)
        move = (struct move){MOVE_REPLY, buffer_text(&answer->text), answer->text.length};
    splitter->late_ticks += move.kind == MOVE_LATE;
    recorder_add(&splitter->game->recorder, &move, tick == reply_tick ? answer->thinking_ns : 0);
    splitter->game->record.turns++;
}

static void take_ended_process(struct game_splitter *splitter, struct live_answer *answer)
{
    if (answer->ended)
        remote_game_take_seat(splitter->game, answer->ended);
    answer->ended = NULL;
}

/* `tick` counts within the transition, from 0. */
static void add_tick(struct game_splitter *splitter, const struct board_transition *transition,
                     int64_t tick)
{
    bool is_at_board = tick + 1 == transition->ticks.count;
    const char *board = is_at_board && transition->board ? transition->board->text : "";
    splitter->gain += splitter->options->tracker->play_tick(splitter->tracked);
    add_move(splitter, transition, tick);
    if (is_at_board && transition->screen)
        take_server_score(splitter, transition->screen);
    else if (is_at_board)
        note_missing_score(splitter);
    add_frame(splitter, board);
    if (splitter->game->record.turns < connect_game_ticks(splitter->options))
        return;
    submit_game(splitter);
    if (splitter->game_count != splitter->options->games)
        open_game(splitter, board);
}

bool game_splitter_add(struct game_splitter *splitter, const struct board_transition *transition,
                       struct error *error)
{
    if (!splitter->game)
        return true;
    take_ended_process(splitter, transition->answer);
    const struct move longest = {.length = SENSEI_REPLY_MAX};
    for (int64_t tick = 0; splitter->game && tick < transition->ticks.count; tick++) {
        if (splitter->game->stored_frames.length >= STORED_FRAMES_FULL_BYTES
            || !recorder_has_room(&splitter->game->recorder, &longest))
            return fail(error, "a game's boards or replies came to 256 MiB; give fewer --ticks");
        add_tick(splitter, transition, tick);
    }
    return true;
}

void game_splitter_end(struct game_splitter *splitter, struct live_answer *last)
{
    if (!splitter->game)
        return;
    take_ended_process(splitter, last);
    if (splitter->game->record.turns > 0)
        submit_game(splitter);
    else
        remote_game_discard(splitter->game);
    splitter->game = NULL;
}
