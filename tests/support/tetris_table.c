#include "tetris_table.h"

#include "unit.h"

#include "game.h"
#include "tetris/tetris_glass.h"
#include "tetris/tetris_json.h"
#include "text.h"

#include <dlfcn.h>

enum { MOST_PARAMETERS = 32, MOST_RANDOM_COMMANDS = 12 };

struct tetris_rules table_rules(const char *levels, int size, int start_level)
{
    int set = 0;
    while (!text_equal(tetris_level_set_names[set], levels))
        set++;
    return (struct tetris_rules){.level_set = set,
                                 .size = size,
                                 .start_level = start_level,
                                 .figure_score = 1,
                                 .line_scores = {10, 30, 50, 100},
                                 .overflow_score = -10};
}

void table_tick(struct tetris_state *state, const char *reply)
{
    tetris_state_tick(state, reply, strlen(reply));
}

const char *table_board(const struct tetris_state *state)
{
    static char text[GAME_TEXT_BYTES];
    *tetris_put_board(text, state) = '\0';
    return text;
}

void table_set_glass(struct tetris_state *state, const char *rows)
{
    int size = state->rules.size, x = 0, y = -1;
    state->glass = (struct tetris_glass){.size = size};
    memset(state->letters, '.', sizeof state->letters);
    for (const char *at = rows; *at; at++)
        y += *at == '/';
    for (const char *at = rows; y >= 0; at++) {
        if (*at == '/') {
            x = 0;
            y--;
            continue;
        }
        state->letters[tetris_letter_index(size, x, y)] = *at;
        state->glass.rows[y] |= (uint64_t)(*at != '.') << x++;
    }
    tetris_glass_measure(&state->glass);
}

void table_set_piece(struct tetris_state *state, struct tetris_piece piece)
{
    state->piece = piece;
    if (tetris_fits(&state->glass, piece))
        state->image = piece;
}

const char *table_random_reply(uint64_t *dice)
{
    static const char *const commands[] = {
        "LEFT,", "RIGHT,",  "LEFT,LEFT,LEFT,", "RIGHT,RIGHT,RIGHT,",
        "ACT,",  "ACT(2),", "ACT(3),",         "DOWN,",
    };
    static char reply[MOST_RANDOM_COMMANDS * sizeof "RIGHT,RIGHT,RIGHT,"];
    char *end = stpcpy(reply, "");
    for (uint64_t left = sensei_roll(dice) % MOST_RANDOM_COMMANDS; left > 0; left--)
        end = stpcpy(end, commands[sensei_roll(dice) % COUNT(commands)]);
    return reply;
}

struct table_bot table_bot_open(const char *path)
{
    char *full_path = alloc_format("%s/%s", BUILD_DIR, path);
    struct table_bot bot = {.library = dlopen(full_path, RTLD_NOW)};
    free(full_path);
    if (!bot.library)
        fail_msg("%s", dlerror());
    bot.plugin = alloc_checked(dlsym(bot.library, "sensei_plugin"));

    static struct sensei_setting settings[MOST_PARAMETERS + 1], no_options[1];
    const struct sensei_parameter *declared = bot.plugin->parameters;
    int count = 0;
    for (; declared && declared[count].name && count < MOST_PARAMETERS; count++)
        settings[count] = (struct sensei_setting){declared[count].name, declared[count].fallback};
    settings[count].name = NULL;
    static const struct sensei_start start = {sizeof start, 1, settings, no_options};
    bot.state = bot.plugin->begin ? bot.plugin->begin(&start) : NULL;
    return bot;
}

const char *table_bot_reply(const struct table_bot *bot, const char *board)
{
    static char reply[SENSEI_REPLY_MAX + 1];
    size_t length = bot->plugin->turn(bot->state, board, strlen(board), reply, SENSEI_REPLY_MAX);
    assert_true(length < SENSEI_REPLY_MAX);
    reply[length] = '\0';
    return reply;
}

void table_bot_close(struct table_bot *bot)
{
    if (bot->plugin->end)
        bot->plugin->end(bot->state);
    assert_int_equal(dlclose(bot->library), 0);
}
