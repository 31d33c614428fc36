#include "db/queries/spelling.h"

#include "db/sqlite/sql.h"
#include "db/tables/privacy.h"

char *spelling_of_tournament(struct db *db, const char *typed)
{
    return sql_string(db,
                      "SELECT iif(count(*) = 1, min(name), ?1) FROM tournament"
                      " WHERE name = ?1 COLLATE NOCASE",
                      ARGS(sql_text(typed)));
}

char *spelling_of_bot(struct db *db, const char *typed)
{
    return sql_string(
        db,
        "SELECT iif(count(DISTINCT name) = 1, min(name) || substr(?1, length(min(name)) + 1), ?1)"
        " FROM version WHERE kind <> 'person'"
        " AND substr(?1 || '@', 1, length(name) + 1) = name || '@' COLLATE NOCASE"
        " AND " PRIVACY_SHOWS_VERSION("?2"),
        ARGS(sql_text(typed), sql_int(privacy_applies(db))));
}
