/* The tracker for a game whose rules are unknown. */
#include "runner/codenjoy/client/tracker.h"

#include "base/text.h"
#include "runner/games/outside_games.h"
#include "runner/replay/stored_frames.h"

#include <string.h>
#include <sys/param.h>

struct account {
    bool has_score;
    struct screen_score latest;
    int64_t points_lost; /* in this game */
};

/* A screen has other symbols for the cells, but the same neighbours are equal. */
static void add_pattern(struct buffer *traits, const char *cells)
{
    uint32_t before = 0;
    for (const char *end = cells + strlen(cells); cells < end;) {
        uint32_t cell = utf8_next(&cells, end);
        if (cell == '\n' || cell == '\r')
            continue;
        buffer_add_byte(traits, cell == before ? '=' : '#');
        before = cell;
    }
}

/* A board is a text of cells, or an object that may have some as its `layers`. */
static uint64_t fingerprint(const cJSON *board)
{
    struct buffer traits = {0};
    if (cJSON_IsString(board))
        add_pattern(&traits, board->valuestring);
    const cJSON *layer, *layers = json_get(board, "layers");
    cJSON_ArrayForEach (layer, layers)
        if (cJSON_IsString(layer))
            add_pattern(&traits, layer->valuestring);
    return fingerprint_of(&traits);
}

/* A command reads a line, so line ends go. They mean nothing in a grid or in JSON. */
static enum board_kind read_board(const char *text, struct remote_board *board)
{
    if (strlen(text) > STORED_INPUT_MOST_BYTES)
        return BOARD_FOREIGN;
    struct buffer line = {0};
    for (; *text; text++)
        if (*text != '\n' && *text != '\r')
            buffer_add_byte(&line, *text);
    if (line.length == 0)
        return BOARD_NOT_IN_PLAY;
    cJSON *json = *line.bytes == '{' ? json_parse(line.bytes) : NULL;
    if (!json)
        json = cJSON_CreateStringReference(line.bytes);
    *board = (struct remote_board){line.bytes, .fingerprint = fingerprint(json)};
    cJSON_Delete(json);
    return BOARD_PLAYABLE;
}

/* A fall to 0 may be a penalty, unless it takes the whole field's points at once. */
static struct score_change take_score(void *state, const struct screen_score *screen)
{
    struct account *account = state;
    struct score_change change = {
        .points = account->has_score ? screen->score - account->latest.score : 0,
        .was_set_back = screen->score == 0 && account->latest.score > 0
                        && account->latest.rivals_have_points && !screen->rivals_have_points,
    };
    if (!change.was_set_back)
        account->points_lost += MAX(0, -change.points);
    account->latest = *screen;
    account->has_score = true;
    return change;
}

static void start(void *state, const struct settings *settings, const struct remote_board *board,
                  const struct screen_score *screen)
{
    (void)settings, (void)board;
    if (screen)
        take_score(state, screen);
}

static void start_game(void *state)
{
    struct account *account = state;
    account->points_lost = 0;
}

/* Nothing shows whether the server ticked while it was out of reach, so that takes one tick. */
static struct inferred_ticks infer(void *state, const struct board_gap *gap,
                                   const struct remote_board *board)
{
    (void)state;
    int64_t late_ticks = board && !gap->is_broken ? gap->late_ticks : 0;
    return (struct inferred_ticks){late_ticks + 1, gap->reply ? late_ticks : -1};
}

static int64_t play_tick(void *state)
{
    (void)state;
    return 0;
}

static void describe(const void *state, int64_t score, int64_t late_ticks, char *frame,
                     struct tally *tally)
{
    const struct account *account = state;
    *frame = '\0';
    *tally = (struct tally){
        .score = score,
        .penalties =
            {[REMOTE_LATE_TICKS] = late_ticks, [REMOTE_POINTS_LOST] = account->points_lost},
    };
}

const struct tracker plain_tracker = {
    .state_bytes = sizeof(struct account),
    .foreign_text = "it sends a message that is no board, or a board of over 128 KiB",
    .read_board = read_board,
    .fingerprint = fingerprint,
    .start = start,
    .start_game = start_game,
    .infer = infer,
    .play_tick = play_tick,
    .take_score = take_score,
    .describe = describe,
};
