/* All that the client knows of Tetris: reading its boards, and tracking a glass from one board to
 * the next with tetris_infer.h, which gives the points and penalties of each tick. Each game gets a
 * fresh process, as on the emulator. */
#include "runner/codenjoy/client/tracker.h"

#include "runner/games/tetris/tetris_game.h"
#include "runner/games/tetris/tetris_infer.h"
#include "runner/games/tetris/tetris_json.h"

#include <string.h>
#include <sys/param.h>

#define FREE_CELLS ". H" /* in today's boards, in those before 2019, and on a screen */

enum { LONGEST_BOARD_BYTES = 16 * 1024 };
/* No score falls below 0. Unless the server gives the score, an account past the first level is
 * assumed to have enough points for any penalty. */
enum { AMPLE_POINTS = 1000000000 };

struct tracked_glass {
    struct tetris_state state; /* its score is the account's, and its counts are the game's */
    struct tetris_inference inference;
    bool is_unexplained; /* the reply alone does not explain the inference, which has not begun */
    int64_t tick_gain;   /* of the latest tick */
    bool knows_levels;   /* the server's boards state the level */
    int start_level;     /* these two are the game's */
    int64_t unexplained;
};

static char *cells_of(const cJSON *board)
{
    const cJSON *layers = json_get(board, "layers");
    return cJSON_IsArray(layers) ? cJSON_GetStringValue(layers->child) : NULL;
}

static uint64_t fingerprint(const cJSON *board)
{
    const cJSON *point = json_get(board, "currentFigurePoint");
    struct buffer traits = {0};
    buffer_printf(&traits, "%s %g %g ", json_text(board, "currentFigureType"),
                  json_number(point, "x"), json_number(point, "y"));
    for (const char *cell = cells_of(board); cell && *cell; cell++)
        buffer_add_byte(&traits, strchr(FREE_CELLS, *cell) ? '.' : '#');
    return fingerprint_of(&traits);
}

static bool lies_in_glass(const struct tetris_board *board)
{
    int size = board->glass.size;
    return board->piece.x >= 0 && board->piece.x < size && board->piece.y >= 0
           && board->piece.y <= size;
}

/* Of two members with one key, cJSON takes the first and the SDK the last. */
static bool repeats_a_key(const cJSON *board)
{
    const cJSON *member;
    cJSON_ArrayForEach (member, board)
        if (json_get(board, member->string) != member)
            return true;
    return false;
}

static enum board_kind read_parsed(cJSON *json, struct buffer *line, struct remote_board *board)
{
    char *cells = cells_of(json);
    if (!cells || !json_get(json, "futureFigures") || cells[strspn(cells, ". OIJLSZT")] != '\0')
        return BOARD_FOREIGN;
    for (char *space = cells; (space = strchr(space, ' '));)
        *space = '.';
    if (!*json_text(json, "currentFigureType")
        || !cJSON_IsObject(json_get(json, "currentFigurePoint")))
        return BOARD_NOT_IN_PLAY;
    json_write(line, json);
    struct tetris_observation seen = {0};
    if (line->length > LONGEST_BOARD_BYTES || repeats_a_key(json)
        || !tetris_parse(&seen.board, line->bytes, line->length) || !lies_in_glass(&seen.board))
        return BOARD_FOREIGN;
    memcpy(seen.letters, cells, strnlen(cells, sizeof seen.letters));
    *board = (struct remote_board){buffer_take(line), fingerprint(json),
                                   memcpy(alloc_zeroed(1, sizeof seen), &seen, sizeof seen)};
    return BOARD_PLAYABLE;
}

static enum board_kind read_board(const char *text, struct remote_board *board)
{
    cJSON *json = json_parse(text);
    struct buffer line = {0};
    enum board_kind kind = read_parsed(json, &line, board);
    buffer_free(&line);
    cJSON_Delete(json);
    return kind;
}

static void start(void *state, const struct settings *settings, const struct remote_board *board,
                  const struct screen_score *screen)
{
    struct tracked_glass *glass = state;
    const struct tetris_observation *seen = board->reading;
    struct tetris_rules rules = tetris_rules_of(settings->values);
    tetris_infer_start(&glass->state, &rules, seen);
    glass->knows_levels = seen->board.level > 0;
    if (screen)
        glass->state.score = screen->score;
    else if (glass->state.level > 1 && rules.score_mode == TETRIS_CUMULATIVE)
        glass->state.score = AMPLE_POINTS;
}

static void start_game(void *state)
{
    struct tracked_glass *glass = state;
    glass->state.counts = (struct tetris_counts){0};
    glass->state.events = (struct tetris_events){0};
    glass->start_level = glass->state.level;
    glass->unexplained = 0;
}

static struct inferred_ticks infer(void *state, const struct board_gap *gap,
                                   const struct remote_board *board)
{
    struct tracked_glass *glass = state;
    struct tetris_gap known = {gap->reply, gap->length, gap->late_ticks, gap->is_broken,
                               gap->ticks};
    glass->inference =
        board ? tetris_infer(&glass->state, &known, board->reading) : tetris_assume_tick(&known);
    glass->is_unexplained = glass->inference.kind != TETRIS_AS_REPLIED;
    return (struct inferred_ticks){glass->inference.ticks, glass->inference.reply_tick};
}

static int64_t play_tick(void *state)
{
    struct tracked_glass *glass = state;
    glass->unexplained += glass->is_unexplained;
    glass->is_unexplained = false;
    int64_t before = glass->state.score;
    tetris_inference_step(&glass->inference, &glass->state);
    glass->tick_gain = glass->state.score - before;
    return glass->tick_gain;
}

/* A fall to 0 without a penalty is the host's doing, as between rounds. */
static struct score_change take_score(void *state, const struct screen_score *screen)
{
    struct tracked_glass *glass = state;
    int64_t points = screen->score - glass->state.score;
    bool had_penalty = glass->state.events.overflowed || glass->state.events.reset;
    glass->state.score = screen->score;
    return (struct score_change){points, points < 0 && screen->score <= MAX(0, glass->tick_gain)
                                             && !had_penalty};
}

static void describe(const void *state, int64_t score, int64_t late_ticks, char *frame,
                     struct tally *tally)
{
    const struct tracked_glass *glass = state;
    struct tetris_state shown = glass->state;
    shown.score = score;
    *tetris_put_frame(frame, &shown) = '\0';
    tetris_tally(&shown, late_ticks, tally);
}

static void add_measures(const void *state, cJSON *measures)
{
    const struct tracked_glass *glass = state;
    if (glass->knows_levels)
        json_set_number(measures, "start_level", glass->start_level);
    json_set_number(measures, "restarts", 0); /* set later; this keeps its column in a CSV */
    json_set_number(measures, "unexplained", (double)glass->unexplained);
}

const struct tracker tetris_tracker = {
    .state_bytes = sizeof(struct tracked_glass),
    .works_out_score = true,
    .restarts_bot = true,
    .foreign_text = "it sends a board that is not Tetris; for another game, give --game NAME",
    .read_board = read_board,
    .fingerprint = fingerprint,
    .start = start,
    .start_game = start_game,
    .infer = infer,
    .play_tick = play_tick,
    .take_score = take_score,
    .describe = describe,
    .add_measures = add_measures,
};
