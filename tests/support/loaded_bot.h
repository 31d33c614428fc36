/* A plugin that plays in the process of a test or a benchmark. */
#ifndef TESTS_SUPPORT_LOADED_BOT_H
#define TESTS_SUPPORT_LOADED_BOT_H

#include <sensei/bot.h>

struct loaded_bot {
    void *library;
    const struct sensei_bot *plugin;
    void *state;
};

/* Loads it from a path in the build folder, and begins a game with its default parameters. */
struct loaded_bot loaded_bot_open(const char *path);
/* The settings are the game's options, and also replace the defaults of parameters. */
struct loaded_bot loaded_bot_open_with(const char *path, const struct sensei_setting *given);
/* Its answer, valid until the next call. */
const char *loaded_bot_reply(const struct loaded_bot *bot, const char *input);
void loaded_bot_close(struct loaded_bot *bot);

#endif
