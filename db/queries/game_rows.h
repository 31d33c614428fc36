/* Stored games as people and scripts see them. docs/reference/json-and-http.md lists the keys of a
 * row. */
#ifndef DB_QUERIES_GAME_ROWS_H
#define DB_QUERIES_GAME_ROWS_H

#include "db/sqlite/db.h"

/* The position of a listing. `{0}` is the start. */
struct game_cursor {
    int64_t round, seed_index;
};

/* The next few hundred of a tournament's games, in the order of its schedule, whatever order they
 * finished in. Empty at the end. */
cJSON *game_rows_next(struct db *db, int64_t tournament_id, struct game_cursor *cursor,
                      struct error *error);
/* Turns games into a flat row for each of their players, as CSV needs. Deletes `games`.
 * `attributes` are the names for attributes_of_player. */
cJSON *game_rows_by_player(cJSON *games, const struct strings *attributes);
/* The columns that all such rows have, for a CSV file without any. */
#define GAME_ROWS_BARE_HEADING                                                                     \
    "id,seed,round,turns,source,partial,confined,bot,version,score,status,seat,outcome,cause,"     \
    "fault_turn,think_mean_us,think_worst_us,peak_memory_kb,parameters,kind,score_worked_out,"     \
    "wait_mean_us,warning,rank"

/* {game, seat, duel, status, cause, fault_turn, by_person, pruned} of a version's first fault in a
 * tournament. */
cJSON *game_rows_first_fault(struct db *db, int64_t tournament_id, int64_t version_id,
                             struct error *error);
/* {game, seat, warning} of its first warning there; an empty object if it had none. */
cJSON *game_rows_first_warning(struct db *db, int64_t tournament_id, int64_t version_id,
                               struct error *error);

/* For db/ only (see sql.h): one game with its players, or NULL. */
cJSON *game_row(struct db *db, int64_t id);

#endif
