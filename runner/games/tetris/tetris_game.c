#include "runner/games/tetris/tetris_game.h"

#include "runner/games/put.h"
#include "runner/games/tetris/tetris_json.h"
#include "runner/games/tetris/tetris_scanner.h"

#include <stdio.h>
#include <string.h>

/* At these limits, a game of nothing but the longest replies full of resets still scores within
 * 64 bits. */
enum { MOST_TICKS = 1000000, MOST_POINTS = 10000000 };

struct tetris_match {
    int64_t late_ticks;
    struct tetris_state state;
};

static const char *const score_modes[] = {
    [TETRIS_CUMULATIVE] = "cumulative",
    [TETRIS_MAX_EVENT] = "max-event",
    [TETRIS_MAX_SERIES] = "max-series",
    NULL,
};

#define POINTS(default_value) default_value, -MOST_POINTS, MOST_POINTS, .traced = TRACED_IF_CHANGED

static const struct game_option option_table[TETRIS_OPTION_COUNT] = {
    COMMON_OPTIONS(1000),
    [TETRIS_OPTION_TICKS] = {"ticks", "length of a game", 3600, 1, MOST_TICKS,
                             .traced = TRACED_NEVER},
    [TETRIS_OPTION_LEVELS] = {"levels", "the level set", 0, 0, TETRIS_LEVEL_SETS - 1,
                              .choices = tetris_level_set_names, .traced = TRACED_ALWAYS},
    [TETRIS_OPTION_SIZE] = {"size", "width and height of the glass", 18, TETRIS_MIN_SIZE,
                            TETRIS_MAX_SIZE, .traced = TRACED_ALWAYS},
    [TETRIS_OPTION_START_LEVEL] = {"start-level", "the first level played", 1, 1, TETRIS_MAX_LEVELS,
                                   .traced = TRACED_IF_CHANGED},
    [TETRIS_OPTION_FIGURE_SCORE] = {"figure-score", "multiplies a landed piece's value", POINTS(1)},
    [TETRIS_OPTION_LINE1] = {"line1", "points for one row, times the level", POINTS(10)},
    [TETRIS_OPTION_LINE2] = {"line2", "points for two rows at once, times the level", POINTS(30)},
    [TETRIS_OPTION_LINE3] = {"line3", "points for three rows at once, times the level", POINTS(50)},
    [TETRIS_OPTION_LINE4] = {"line4", "points for four rows at once, times the level", POINTS(100)},
    [TETRIS_OPTION_OVERFLOW_PENALTY] = {"overflow-penalty",
                                        "points added for an overflow or a reset, times the level",
                                        POINTS(-10)},
    [TETRIS_OPTION_SCORE_MODE] = {"score-mode", "how points make a score", TETRIS_CUMULATIVE, 0,
                                  TETRIS_MAX_SERIES, .choices = score_modes,
                                  .traced = TRACED_IF_CHANGED},
};

static const char *check_options(const int32_t *options, char *out)
{
    int set = options[TETRIS_OPTION_LEVELS], level = options[TETRIS_OPTION_START_LEVEL];
    int level_count = tetris_level_sets[set].level_count;
    if (level <= level_count)
        return NULL;
    snprintf(out, GAME_CAUSE_BYTES, "start-level must be from 1 to %d with levels=%s, not %d",
             level_count, tetris_level_set_names[set], level);
    return out;
}

static int32_t turn_ms(const int32_t *options, int64_t turn)
{
    (void)turn;
    return options[OPTION_TURN_MS];
}

static int64_t turn_limit(const int32_t *options)
{
    return options[TETRIS_OPTION_TICKS];
}

struct tetris_rules tetris_rules_of(const int32_t *options)
{
    return (struct tetris_rules){
        .level_set = options[TETRIS_OPTION_LEVELS],
        .size = options[TETRIS_OPTION_SIZE],
        .start_level = options[TETRIS_OPTION_START_LEVEL],
        .score_mode = options[TETRIS_OPTION_SCORE_MODE],
        .figure_score = options[TETRIS_OPTION_FIGURE_SCORE],
        .line_scores = {options[TETRIS_OPTION_LINE1], options[TETRIS_OPTION_LINE2],
                        options[TETRIS_OPTION_LINE3], options[TETRIS_OPTION_LINE4]},
        .overflow_score = options[TETRIS_OPTION_OVERFLOW_PENALTY],
    };
}

static void start(void *opaque, const int32_t *options, uint64_t seed)
{
    struct tetris_match *match = opaque;
    struct tetris_rules rules = tetris_rules_of(options);
    match->late_ticks = 0;
    tetris_state_start(&match->state, &rules, seed);
}

static size_t input(const void *opaque, int seat, char *out)
{
    (void)seat;
    const struct tetris_match *match = opaque;
    return (size_t)(put_text(tetris_put_board(out, &match->state), "\n") - out);
}

static bool step(void *opaque, const struct move *move)
{
    struct tetris_match *match = opaque;
    match->late_ticks += move->kind == MOVE_LATE;
    tetris_state_tick(&match->state, move->text, move->kind == MOVE_REPLY ? move->length : 0);
    return true;
}

static bool is_letter(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

/* The rules find an ACT in "AbstractMethodError". Here a word must consist of commands. */
static bool has_command_word(const char *text, size_t length)
{
    struct tetris_scanner scanner;
    struct tetris_command command;
    const char *run_end = text; /* of the commands that have made up the current word so far */
    bool has_effect = false;
    for (tetris_scanner_start(&scanner, text, length); tetris_scanner_next(&scanner, &command);) {
        if (command.text != run_end && is_letter(command.text[-1]))
            continue;
        has_effect =
            (has_effect && command.text == run_end) || command.kind != TETRIS_COMMAND_IGNORED;
        run_end = command.text + command.length;
        if (has_effect && (run_end == text + length || !is_letter(*run_end)))
            return true;
    }
    return false;
}

/* Bots pass with an empty reply, a message, or a word such as STOP. */
static enum reply_kind reply_kind(const char *text, size_t length)
{
    if (has_command_word(text, length))
        return REPLY_COMMAND;
    size_t end = 0;
    while (end < length && is_letter(text[end]))
        end++;
    bool is_message = end == strlen("message") && memcmp(text, "message", end) == 0 && end < length
                      && text[end] == '(';
    while (end < length && (text[end] == ' ' || text[end] == ','))
        end++;
    return end == length || is_message ? REPLY_PASS : REPLY_STRAY;
}

static const char *const penalties[] = {"late", "overflows", "resets", "points", NULL};
static const char *const measures[] = {"level",  "lines1", "lines2", "lines3",
                                       "lines4", "pieces", NULL};
static const struct game_label labels[] = {
    {"late", "Late ticks"},
    {"points", "Points lost"},
    {"level", "Level reached"},
    {"lines1", "1-line clears"},
    {"lines2", "2-line clears"},
    {"lines3", "3-line clears"},
    {"lines4", "4-line clears"},
    {"pieces", "Pieces placed"},
    {"start_level", "Starting level"}, /* these two are measured only on another server */
    {"unexplained", "Unexplained boards"},
    {0},
};

void tetris_tally(const struct tetris_state *state, int64_t late_ticks, struct tally *result)
{
    const struct tetris_counts *counts = &state->counts;
    *result = (struct tally){
        .score = state->score,
        .penalties = {late_ticks, counts->overflows, counts->resets, counts->points_lost},
        .measures = {state->level, counts->clears[0], counts->clears[1], counts->clears[2],
                     counts->clears[3], counts->pieces},
    };
}

static void tally(const void *opaque, int seat, struct tally *result)
{
    (void)seat;
    const struct tetris_match *match = opaque;
    tetris_tally(&match->state, match->late_ticks, result);
}

static size_t trace(const void *opaque, char *out)
{
    const struct tetris_match *match = opaque;
    char *at = tetris_put_board(put_text(out, "\"board\":"), &match->state);
    at = put_integer(put_text(at, ",\"score\":"), match->state.score);
    at = put_integer(put_text(at, ",\"level\":"), match->state.level);
    return (size_t)(at - out);
}

static size_t frame(const void *opaque, char *out)
{
    const struct tetris_match *match = opaque;
    return (size_t)(tetris_put_frame(out, &match->state) - out);
}

static const struct rules built_in = {
    .state_bytes = sizeof(struct tetris_match),
    .start = start,
    .input = input,
    .step = step,
    .tally = tally,
    .trace = trace,
    .frame = frame,
};

const struct game tetris_game = {
    .name = "tetris",
    .title = "Tetris",
    .turn_word = "tick",
    .rules = &built_in,
    .is_codenjoy = true,
    .least_seats = 1,
    .most_seats = 1,
    .reply_lines = 1,
    .patience_turns = 10,
    .options = option_table,
    .option_count = TETRIS_OPTION_COUNT,
    .penalties = penalties,
    .measures = measures,
    .tie_break = "overflows",
    .labels = labels,
    .check_options = check_options,
    .turn_ms = turn_ms,
    .turn_limit = turn_limit,
    .reply_kind = reply_kind,
};
