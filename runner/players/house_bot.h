/* One of the host's own bots, from what the host has typed to a stored version. */
#ifndef RUNNER_PLAYERS_HOUSE_BOT_H
#define RUNNER_PLAYERS_HOUSE_BOT_H

#include "db/tables/players.h"
#include "runner/versions/bot_list.h"

/* A callback that reads a bot as the host typed it, under the command line's flags. */
struct bot_reader {
    struct bot_list *(*read)(const void *context, struct db *db, const char *bot,
                             struct error *error);
    const void *context;
};

struct house_bot {
    int64_t version_id;
    char name[PLAYER_TEXT_BYTES];
};

/* Builds the bot and stores it as a version. This is slow, so the loop must not call it. */
bool house_bot_store(const struct bot_reader *reader, struct db *db, const char *typed,
                     struct house_bot *bot, struct error *error);

#endif
