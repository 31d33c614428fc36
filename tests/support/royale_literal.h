/* Code Royale's rules read literally, with no shortcut and no code shared with the emulator: what
 * the emulator is checked and timed against. */
#ifndef TESTS_SUPPORT_ROYALE_LITERAL_H
#define TESTS_SUPPORT_ROYALE_LITERAL_H

#include "base/buffer.h"

#include <stdint.h>

enum literal_type {
    LITERAL_SITE = -2,
    LITERAL_QUEEN,
    LITERAL_KNIGHT,
    LITERAL_ARCHER,
    LITERAL_GIANT
};
enum literal_kind { LITERAL_NOTHING = -1, LITERAL_MINE, LITERAL_TOWER, LITERAL_BARRACKS };
enum { LITERAL_MAX_CREEPS = 428, LITERAL_MAX_SITES = 24 };

struct literal_vector {
    double x, y;
};

/* A unit or a site. */
struct literal_body {
    struct literal_vector at;
    int type, radius, mass, owner, hp;
    int gold, max_rate, kind, rate, range, turns_left, trains;
};

struct literal_player {
    struct literal_body queen, creeps[LITERAL_MAX_CREEPS];
    int creep_count, gold, warnings;
    bool disqualified;
};

struct literal_game {
    int league, turn, site_count;
    bool is_arena; /* set it after the start, which is the same */
    struct literal_body sites[LITERAL_MAX_SITES];
    struct literal_player players[2];
};

void literal_start(struct literal_game *game, int league, int64_t seed);
void literal_input(const struct literal_game *game, int seat, struct buffer *out);
/* An answer is two short lines joined by \n, or NULL for a timeout. False once the game is over. */
bool literal_step(struct literal_game *game, const char *const answers[2]);

/* Shared by the files of this reading. */
struct literal_unit_row {
    int radius, mass, speed, hp, cost, batch, training_turns;
};
struct literal_unit_row literal_row_of(int type);
struct literal_body literal_new_unit(int type, int owner, struct literal_vector at);
double literal_d2(struct literal_vector a, struct literal_vector b);
struct literal_vector literal_dir(struct literal_vector from, struct literal_vector to);
struct literal_vector literal_move(struct literal_vector from, struct literal_vector to, double m);
bool literal_touch(const struct literal_body *a, const struct literal_body *b);
void literal_put(struct literal_body *moved, struct literal_vector at);
void literal_round_all(struct literal_game *game);
bool literal_pass(struct literal_game *game);
void literal_settle(struct literal_game *game);
void literal_commands(struct literal_game *game, const char *const answers[2]);

#endif
