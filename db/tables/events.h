/* A hosted event: its setup, its players and its rounds. db/schema explains the members.
 *
 * Players and rounds are known by their positions, and are never taken out of their lists. What
 * is saved of each part holds no pointers, so that a copy can be handed to the db writer. */
#ifndef DB_TABLES_EVENTS_H
#define DB_TABLES_EVENTS_H

#include "db/tables/finals.h"
#include "db/tables/games.h"
#include "db/tables/players.h"

enum { EVENT_WARM_UP = 0 }; /* as a round's number */

struct event_setup {
    char options[EVENT_OPTIONS_BYTES], given_options[EVENT_OPTIONS_BYTES]; /* JSON */
    struct registration registration;
    bool by_sum, paused, ended;
};

/* How a player did in a round. */
struct event_result {
    bool played;
    int64_t score, tie_break;
    int64_t game_id; /* 0 until it has been loaded */
};

struct event_round {
    int number;
    char seed[RECORD_WORD_BYTES], options[EVENT_OPTIONS_BYTES];
    int64_t ticks;
    bool is_over, voided;
    struct event_result *results; /* by player; they follow from the games, and are not saved */
    size_t result_count;
};

struct event_record {
    int64_t id; /* the tournament's */
    char name[TOURNAMENT_MAX_NAME_BYTES + 1];
    struct event_setup setup;
    struct player_list players;
    struct event_round *rounds;
    size_t round_count;
    struct event_final final;
};

void event_record_free(struct event_record *record);
/* Returns the new round, zeroed, and invalidates pointers to the others. */
struct event_round *event_record_add_round(struct event_record *record);
struct event_result event_round_result(const struct event_round *round, size_t player);
void event_round_set_result(struct event_round *round, size_t player, struct event_result result);

/* Finds the event of that name, or with NULL the one that was given none. If there is none, one is
 * made with `options`. Another kind of tournament by that name is refused. */
bool event_find_or_create(struct db *db, const char *name, const char *game, const cJSON *options,
                          int64_t *id, struct error *error);
/* `tie_break` is the key of the penalty that the results keep. Call event_record_free whether or
 * not this succeeds. */
bool event_load(struct db *db, int64_t id, const char *tie_break, struct event_record *record,
                struct error *error);

/* The rest must be called within a transaction. */

bool event_save_setup(struct db *db, int64_t id, const struct event_setup *setup,
                      struct error *error);
bool event_save_round(struct db *db, int64_t id, size_t position, const struct event_round *round,
                      struct error *error);

bool event_journal_append(struct db *db, int64_t id, const struct buffer *moves,
                          struct error *error);
/* Calls `take` with each row in order, for as long as it succeeds. */
bool event_journal_read(struct db *db, int64_t id,
                        bool (*take)(void *context, const struct buffer *moves, struct error *),
                        void *context, struct error *error);
bool event_journal_clear(struct db *db, int64_t id, struct error *error);

#endif
