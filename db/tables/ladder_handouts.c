#include "db/tables/ladder_handouts.h"

#include "db/sqlite/sql.h"
#include "db/tables/tournaments.h"

#include <stdlib.h>

/* Every start saves them, which must not make an old copy pass for the latest in a merge. */
#define SAVE(column)                                                                               \
    "UPDATE ladder SET " column " = ?2 WHERE tournament_id = ?1 AND " column " <> ?2"

void ladder_save_rules(struct db *db, int64_t id, const char *rules)
{
    if (sql_run(db, SAVE("rules"), ARGS(sql_int(id), sql_text(rules))))
        tournament_note_event_change(db, id);
}

void ladder_save_starters(struct db *db, int64_t id, const cJSON *starters)
{
    if (sql_run(db, SAVE("starters"), ARGS(sql_int(id), sql_json(starters))))
        tournament_note_event_change(db, id);
}

char *ladder_load_rules(struct db *db, int64_t id)
{
    return sql_string(db, "SELECT rules FROM ladder WHERE tournament_id = ?1", ARGS(sql_int(id)));
}

cJSON *ladder_load_starters(struct db *db, int64_t id)
{
    char *text =
        sql_string(db, "SELECT starters FROM ladder WHERE tournament_id = ?1", ARGS(sql_int(id)));
    cJSON *starters = json_parse(text);
    free(text);
    return starters ? starters : cJSON_CreateObject();
}
