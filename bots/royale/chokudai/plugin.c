/* The chokudai bot as a plugin: its parameters and entry points. */
#include "chokudai.h"

#define DECLARE(field, name, fallback, least, most, help)                                          \
    {name, SENSEI_NUMBER, #fallback, least, most, help},
#define READ(field, name, ...) .field = sensei_number(start->parameters, name, 0),

static const struct sensei_parameter parameters[] = {
    {"nodes", SENSEI_INTEGER, "260", 36, MAX_NODES, "turns that one evasion may play ahead"},
    {"plans", SENSEI_INTEGER, "340", 1, 2000, "lists of jobs that are tried each turn"},
    {"search", SENSEI_INTEGER, "1", 0, 1,
     "search for an escape; with 0, work on the nearest tower"},
    {"cover", SENSEI_INTEGER, "1", 0, 1, "count a knight behind a site as farther away"},
    {"tangents", SENSEI_INTEGER, "1", 0, 1, "walk round sites and enemy towers' ranges"},
    {"skip-empty", SENSEI_INTEGER, "1", 0, 1, "mine no site that has no gold left"},
    {"keep-away", SENSEI_INTEGER, "1", 0, 1, "avoid an enemy barracks that is training knights"},
    {"advance", SENSEI_INTEGER, "1", 0, 1,
     "move the barracks nearer the enemy, and reuse old ones"},
    CHOKUDAI_WEIGHTS(DECLARE){0},
};

static bool is_on(const struct sensei_start *start, const char *name)
{
    return sensei_number(start->parameters, name, 1) != 0;
}

static void *begin(const struct sensei_start *start)
{
    static struct chokudai bot;
    double turn_ms = sensei_number(start->options, "turn-ms", 50);
    const struct settings settings = {
        .nodes = (int)sensei_number(start->parameters, "nodes", 0),
        .plans = (int)sensei_number(start->parameters, "plans", 0),
        .search = is_on(start, "search"),
        .cover = is_on(start, "cover"),
        .tangents = is_on(start, "tangents"),
        .skip_empty = is_on(start, "skip-empty"),
        .keep_away = is_on(start, "keep-away"),
        .advance = is_on(start, "advance"),
        .safety_stop_ns = (int64_t)(turn_ms * 1e6 / 3),
        .weights = {CHOKUDAI_WEIGHTS(READ)},
    };
    chokudai_start(&bot, &settings);
    royale_view_begin(&bot.view, start);
    return &bot;
}

static size_t turn(void *state, const char *input, size_t length, char *reply, size_t capacity)
{
    struct chokudai *bot = state;
    struct royale_command command =
        royale_read(&bot->view, input, length) ? chokudai_decide(bot) : royale_wait();
    return royale_write(&command, reply, capacity);
}

SENSEI_BOT = {SENSEI_BOT_HEAD, "royale", parameters, begin, turn, NULL};
