/* A cursor over games with all their seats, a seed at a time. Use it within a transaction: a
 * failure ends the games, and db_end reports it. */
#ifndef DB_QUERIES_SEATED_GAMES_H
#define DB_QUERIES_SEATED_GAMES_H

#include "db/tables/games.h"

struct seat_result {
    int64_t version_id, score;
    int rank;
    bool has_fault;
};

struct seated_game {
    int64_t id;
    struct seat_result seats[RECORD_MAX_SEATS];
};

struct seated_games {
    struct seated_game *items; /* for the caller to free */
    size_t count;
};

/* A seed is known by its place or by its value, and the other members are then 0. */
struct seed_key {
    int64_t round, index;
    char value[RECORD_WORD_BYTES];
};

struct seed_cursor {
    struct db *db;
    struct sqlite3_stmt *row; /* NULL after the last seed */
    struct seed_key next;
};

/* The first round's games from that seed index on. */
struct seed_cursor seated_games_from(struct db *db, int64_t tournament_id, int64_t seed_index);
/* One version's games. */
struct seed_cursor seated_games_of(struct db *db, int64_t tournament_id, int64_t version_id,
                                   bool by_value);

/* The order in which seeds come. */
int seed_key_compare(const struct seed_key *one, const struct seed_key *other);
/* Adds the games of the seed `next`, and moves on. */
void seated_games_read(struct seed_cursor *cursor, struct seated_games *games);
void seated_games_close(struct seed_cursor *cursor);

#endif
