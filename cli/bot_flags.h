/* The flags of every command that starts bots. */
#ifndef CLI_BOT_FLAGS_H
#define CLI_BOT_FLAGS_H

#include "cli/arguments.h"
#include "runner/versions/bot_list.h"

/* --trusted */
extern const struct flag trust_flags[];
/* --with, --allow, --cflags, --note */
extern const struct flag bot_flags[];

/* Unless --trusted is given, refuses a kernel that cannot confine bots. */
bool require_confinement(const struct arguments *arguments, struct error *error);

/* Resolves the bots as they were typed, using the flags above and --sweep. */
struct bot_list *read_bot_list(struct db *db, const struct arguments *arguments,
                               const struct game *game, char *const *bots, size_t count,
                               struct error *error);

/* The context of read_house_bot, which is a bot_reader's callback. */
struct house_bot_flags {
    const struct arguments *arguments;
    const struct game *game;
};

struct bot_list *read_house_bot(const void *context, struct db *db, const char *bot,
                                struct error *error);

/* For --help: the ways to name a bot, and every game's options. */
void print_bot_forms(FILE *out);
void print_game_options(FILE *out);
/* The game that the first word names: a built-in one, or a referee's in the database. */
const struct game *find_typed_game(const struct arguments *arguments, struct error *error);

#endif
