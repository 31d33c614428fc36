/* Games are taken in the order of their ids, from where the last batch ended. Ids only grow, so a
 * game that is stored late or merged in still lies ahead, and no game is read twice. */
#include "db/tables/pruning.h"

#include "db/sqlite/space.h"
#include "db/sqlite/sql.h"

#include <sys/param.h>

/* These keep the write lock short. The ids include those of other tournaments' games. */
enum { MOST_BATCH_GAMES = 128, MOST_BATCH_IDS = 4096, MOST_BATCH_BYTES = 8 << 20 };

static int64_t first_kept_id(struct db *db, int64_t ladder_id)
{
    return sql_integer(db,
                       "SELECT min(id) FROM (SELECT id FROM game WHERE tournament_id = ?1"
                       " ORDER BY round DESC, seed_index DESC LIMIT ?2)",
                       ARGS(sql_int(ladder_id), sql_int(PRUNING_KEPT_GAMES)));
}

/* Prunes the ladder's first game with an id in (`after`, `last`], and returns that id, or `last`.
 */
static int64_t prune_next(struct db *db, int64_t ladder_id, int64_t after, int64_t last)
{
    int64_t id = sql_integer(db,
                             "SELECT id FROM game WHERE id > ?2 AND id <= ?3"
                             " AND +tournament_id = ?1 AND NOT pruned ORDER BY id LIMIT 1",
                             ARGS(sql_int(ladder_id), sql_int(after), sql_int(last)));
    if (id == 0)
        return last;
    sql_run(db, "DELETE FROM recording WHERE game_id = ?1", ARGS(sql_int(id)));
    sql_run(db, "DELETE FROM transcript WHERE game_id = ?1", ARGS(sql_int(id)));
    sql_run(db, "UPDATE game SET pruned = 1 WHERE id = ?1", ARGS(sql_int(id)));
    return id;
}

static enum pruning prune_batch(struct db *db, int64_t ladder_id, int64_t target_bytes)
{
    int64_t at = sql_integer(db, "SELECT pruned_to FROM ladder WHERE tournament_id = ?1",
                             ARGS(sql_int(ladder_id)));
    int64_t end = first_kept_id(db, ladder_id) - 1, last = MIN(end, at + MOST_BATCH_IDS);
    int64_t enough_bytes = MAX(target_bytes, db_used_bytes(db) - MOST_BATCH_BYTES);
    for (int games = 0; games < MOST_BATCH_GAMES && at < last && db_used_bytes(db) > enough_bytes;
         games++)
        at = prune_next(db, ladder_id, at, last);
    sql_run(db, "UPDATE ladder SET pruned_to = ?2 WHERE tournament_id = ?1 AND pruned_to <> ?2",
            ARGS(sql_int(ladder_id), sql_int(at)));
    if (db_used_bytes(db) <= target_bytes)
        return PRUNING_DONE;
    return at < end ? PRUNING_UNFINISHED : PRUNING_EXHAUSTED;
}

bool pruning_step(struct db *db, int64_t ladder_id, int64_t target_bytes, enum pruning *state,
                  struct error *error)
{
    *state = PRUNING_DONE;
    if (db_used_bytes(db) <= target_bytes)
        return sql_ok(db, error);
    if (!db_begin(db, error))
        return false;
    sql_script(db, STOP_ZEROING);
    *state = prune_batch(db, ladder_id, target_bytes);
    bool ok = db_end(db, true, error);
    sql_script(db, RESUME_ZEROING);
    return ok;
}
