#include "db/sqlite/migration.h"

#include "db/sqlite/connection.h"

#include <stdlib.h>

enum { APPLICATION_ID = 0x53454E53 }; /* "SENS" */

static void (*after_step)(struct db *db, int schema_version);

void schema_on_step(void (*add_data)(struct db *db, int schema_version))
{
    after_step = add_data;
}

int schema_latest(const struct embedded *steps)
{
    int count = 0;
    while (steps[count].path)
        count++;
    return count;
}

bool schema_read_version(struct db *db, const struct embedded *steps, int *version,
                         struct error *error)
{
    /* One statement, so that all three are from the same moment. */
    cJSON *header = sql_row(db,
                            "SELECT application_id, user_version,"
                            " (SELECT count(*) FROM sqlite_schema) AS objects"
                            " FROM pragma_application_id, pragma_user_version",
                            NO_ARGS);
    int64_t application = json_integer(header, "application_id");
    *version = (int)json_integer(header, "user_version");
    bool empty = application == 0 && *version == 0 && json_integer(header, "objects") == 0;
    cJSON_Delete(header);
    if (!sql_ok(db, error))
        return false;
    if (!empty && (application != APPLICATION_ID || *version < 1))
        return fail(error, "%s is not a sensei database: it is some other program's SQLite file",
                    db->path);
    if (*version > schema_latest(steps))
        return fail(error,
                    "%s is from a newer sensei: its schema version is %d, and this sensei knows "
                    "up to %d",
                    db->path, *version, schema_latest(steps));
    return true;
}

static bool apply_steps(struct db *db, const struct embedded *steps, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    /* Read inside the transaction: another process may have got here first. */
    int version;
    bool ok = schema_read_version(db, steps, &version, error);
    for (; ok && steps[version].path; version++) {
        char *header = alloc_format("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                    APPLICATION_ID, version + 1);
        sql_script(db, steps[version].bytes);
        if (after_step)
            after_step(db, version + 1);
        sql_script(db, header);
        free(header);
    }
    return db_end(db, ok, error);
}

/* SQLite alters a table by making a new one and dropping the old. With the foreign keys on, that
 * would delete all rows that refer to it; and a step cannot switch them off inside a transaction.
 */
bool schema_migrate(struct db *db, const struct embedded *steps, struct error *error)
{
    sql_script(db, "PRAGMA foreign_keys = OFF");
    bool ok = apply_steps(db, steps, error);
    sql_script(db, "PRAGMA foreign_keys = ON");
    return sql_ok(db, error) && ok;
}
