#include "db/merge/shard_db.h"

#include "db/sqlite/sql.h"

#include <stdlib.h>
#include <string.h>

#define ENTERED "(SELECT version_id FROM entrant WHERE tournament_id = ?1)"

/* In an order that the foreign keys allow. */
static const struct {
    const char *table, *condition;
} parts[] = {
    {"file", "hash IN (SELECT hash FROM version_file WHERE version_id IN " ENTERED ")"},
    {"version", "id IN " ENTERED},
    {"version_file", "version_id IN " ENTERED},
    {"referee", "name = (SELECT game FROM tournament WHERE id = ?1)"},
    {"tournament", "id = ?1"},
    {"entrant", "tournament_id = ?1"},
    {"bracket", "tournament_id = ?1"},
};

static void copy_rows(struct db *db, const char *table, const char *condition,
                      const struct sql_value *args, struct db *shard)
{
    char *select = alloc_format("SELECT * FROM %s WHERE %s", table, condition);
    char *insert = sql_insertion(shard, table);
    sql_copy(db, select, args, shard, insert);
    free(insert);
    free(select);
}

bool shard_db_write(struct db *db, int64_t tournament_id, int round, struct db *shard,
                    struct error *error)
{
    if (!db_begin(shard, error))
        return false;
    bool ok = db_begin(db, error);
    if (ok) {
        for (size_t i = 0; i < COUNT(parts); i++)
            copy_rows(db, parts[i].table, parts[i].condition, ARGS(sql_int(tournament_id)), shard);
        copy_rows(db, "game", "tournament_id = ?1 AND round = ?2",
                  ARGS(sql_int(tournament_id), sql_int(round)), shard);
        sql_run(shard, "UPDATE tournament SET games = 0, trusted = 0, under_load = 0", NO_ARGS);
        ok = db_end(db, true, error);
    }
    return db_end(shard, ok, error);
}

bool shard_db_close(struct db *shard, struct error *error)
{
    return db_transact(shard, "DELETE FROM game WHERE id NOT IN (SELECT game_id FROM result)",
                       NO_ARGS, error);
}

bool shard_db_key(struct db *db, int64_t tournament_id, struct hash *key, struct error *error)
{
    char *identity =
        sql_string(db,
                   "SELECT json_array(file, id, identity) FROM tournament, pragma_database_list d"
                   " WHERE id = ?1 AND d.name = 'main'",
                   ARGS(sql_int(tournament_id)));
    *key = hash_of(&(struct buffer){.bytes = identity, .length = strlen(identity)});
    free(identity);
    return sql_ok(db, error);
}
