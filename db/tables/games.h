/* Storing a finished game, and loading it again. */
#ifndef DB_TABLES_GAMES_H
#define DB_TABLES_GAMES_H

#include "db/sqlite/db.h"

enum { RECORD_MAX_SEATS = 8, RECORD_WORD_BYTES = 24, RECORD_GAME_BYTES = 64 };

/* Records own all that they point to. db/schema explains the members. */
struct seat_record {
    int64_t version_id;
    int64_t score;
    int rank; /* from 1; storing a game with ranks of 0 ranks it by score, the highest first */
    bool score_worked_out;
    char status[RECORD_WORD_BYTES];
    char *cause;          /* NULL if the status is "ok" */
    int64_t fault_turn;   /* only with a cause */
    char *warning;        /* NULL unless something short of a fault looks wrong */
    bool gave_no_command; /* only without another fault; not stored */
    cJSON *penalties, *measures;
    /* Each is NULL, or an object of numbers and texts, as the game's attributes are. The first is
     * the referee's, and the others are the bot's [PDATA] and [TDATA]. */
    cJSON *attributes, *printed, *printed_for_game;
    double think_mean_us, wait_mean_us;
    int64_t think_worst_us;
    int64_t peak_memory_kb;                  /* 0 if unknown */
    struct buffer replies, thinking, inputs; /* compressed; `inputs` may be empty */
    struct buffer scores;                    /* empty without `inputs` */
    struct buffer log, long_log;             /* read them with seat_record_read_log */
    bool is_private; /* set by loading it on a public connection: do not show its replies */
    bool is_own;     /* set by loading it after db_show_player */
};

struct game_record {
    int64_t id;
    int64_t tournament_id;
    char source[RECORD_WORD_BYTES];
    int round;
    char seed[RECORD_WORD_BYTES]; /* "" if there is none */
    int64_t seed_index;
    char game[RECORD_GAME_BYTES]; /* set by games_load only */
    cJSON *options; /* NULL stores "the tournament's"; games_load always fills it in */
    cJSON *attributes;
    int64_t first_turn, turns;
    bool partial, confined, under_load;
    bool is_pruned; /* it has no replies, logs or asks; see game_fail_pruned */
    int seats;
    struct seat_record players[RECORD_MAX_SEATS];
    struct buffer asks, referee_log; /* compressed; empty unless a referee program played it */
    /* A worker sets these two, which are not stored. */
    int64_t played_ns;
    char *failure; /* NULL, or why it has no result; see match.may_fail */
};

void game_record_free(struct game_record *record);
/* Gives each seat one more than the number of better scores. */
void game_record_rank(struct game_record *record, bool lower_is_better);
bool game_record_has_private(const struct game_record *record);
/* Says why a pruned game has no recording, as ERROR_NOT_FOUND. Returns false. */
bool game_fail_pruned(int64_t id, struct error *error);
/* Adds all that is stored of its log, as text. */
bool seat_record_read_log(const struct seat_record *player, struct buffer *out,
                          struct error *error);

/* Stores the game, adds it to the summaries, and sets its id. If another process has stored
 * the same game meanwhile, nothing changes and the id is 0. */
bool games_store(struct db *db, struct game_record *record, struct error *error);
/* An unknown id is ERROR_NOT_FOUND. */
bool games_load(struct db *db, int64_t id, struct game_record *record, struct error *error);
/* Whether a game of this tournament, round, seed and lineup is stored. Each is stored at most once.
 * A game without a seed is identified by its seed_index instead. */
bool games_have(struct db *db, const struct game_record *record, bool *stored, struct error *error);
/* Gives `take` the versions of each game on that seed, by seat, in the order of storing. */
bool games_each_lineup(struct db *db, int64_t tournament_id, int round, int64_t seed_index,
                       void (*take)(void *context, const int64_t *version_ids, int seats),
                       void *context, struct error *error);
/* Gives `take` one game from each seed, from that index on, that has fewer than `games`. */
bool games_each_short_seed(struct db *db, int64_t tournament_id, int round, int64_t first_index,
                           int games, void (*take)(void *context, const struct game_record *game),
                           void *context, struct error *error);
/* One more than the highest seed index that the round has a game for. */
bool games_count_begun_seeds(struct db *db, int64_t tournament_id, int round, int64_t *count,
                             struct error *error);

/* Call these within a transaction: a failure gives 0, and db_end reports it. */
/* The id of the game that games_have looks for, or 0. */
int64_t games_find(struct db *db, const struct game_record *record);
/* Adds the game to its tournament's counts. False if the tournament has been deleted. */
bool games_count_one(struct db *db, const struct game_record *record);
/* The count of games_count_begun_seeds. */
int64_t games_begun_seeds(struct db *db, int64_t tournament_id, int round);

#endif
