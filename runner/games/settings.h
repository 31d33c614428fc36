/* A game with a value for each of its options, and their conversion to and from text and JSON. */
#ifndef RUNNER_GAMES_SETTINGS_H
#define RUNNER_GAMES_SETTINGS_H

#include "base/format.h"
#include "base/json.h"
#include "runner/games/game.h"

struct settings {
    const struct game *game;
    int32_t values[GAME_MAX_OPTIONS];
    uint32_t given; /* a bit for each option that was assigned or read, and so keeps its value */
};

/* A built-in game. NULL, with a usage error, for any other name. */
const struct game *game_find(const char *name, struct error *error);
/* For a game that is not built in. */
bool game_check_name(const char *name, struct error *error);
/* A seed as that game's engine writes it. */
struct short_text seed_text(const struct game *game, uint64_t seed);
/* Its labels, by their keys; the caller owns the object. */
cJSON *game_labels(const struct game *game);

struct settings settings_defaults(const struct game *game);
/* Applies each "OPTION=VALUE", brings defaults that depend on them up to date, then checks that the
 * options go together. An unknown option, or a value out of range, is a usage error with the
 * nearest valid choice. */
bool settings_assign(struct settings *settings, const struct strings *assignments,
                     struct error *error);
/* Options that the object lacks have their defaults. Those of a game that is not built in also
 * describe it (outside_games.h). */
bool settings_from_json(struct settings *settings, const char *game, const cJSON *options,
                        struct error *error);

int settings_seats(const struct settings *settings);
/* Whether the option has the value that it would have if only the others were given. */
bool settings_is_default(const struct settings *settings, int option);
struct short_text settings_value_text(const struct settings *settings, int option);
/* Every option; the caller owns the object. */
cJSON *settings_to_json(const struct settings *settings);
/* Adds "OPTION=VALUE" for every option. */
void settings_to_strings(const struct settings *settings, struct strings *out);

#endif
