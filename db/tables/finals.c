#include "db/tables/finals.h"

#include "db/sqlite/sql.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void event_final_copy(struct event_final *copy, const struct event_final *final)
{
    *copy = *final;
    copy->finalists = alloc_zeroed(final->finalist_count, sizeof *copy->finalists);
    for (size_t i = 0; i < final->finalist_count; i++)
        copy->finalists[i] = final->finalists[i];
}

void event_final_free(struct event_final *final)
{
    free(final->finalists);
    *final = (struct event_final){0};
}

void event_final_read(struct db *db, int64_t event_id, struct event_final *final)
{
    cJSON *row =
        sql_row(db,
                "SELECT name, f.options, f.seeds, after_rounds, decides, is_over, under_load"
                " FROM event_final f LEFT JOIN tournament ON id = played_as"
                " WHERE tournament_id = ?1",
                ARGS(sql_int(event_id)));
    *final = (struct event_final){.seeds = json_integer(row, "seeds"),
                                  .after_rounds = (size_t)json_integer(row, "after_rounds"),
                                  .decides = json_integer(row, "decides"),
                                  .is_over = json_integer(row, "is_over"),
                                  .games_under_load = json_integer(row, "under_load")};
    COPY_TEXT(final->name, row, "name");
    COPY_TEXT(final->options, row, "options");
    cJSON_Delete(row);
    cJSON *rows = sql_rows(db,
                           "SELECT position, version_id, games, score, overflows AS tie_break"
                           " FROM event_finalist WHERE tournament_id = ?1 ORDER BY position",
                           ARGS(sql_int(event_id)));
    final->finalists = alloc_zeroed((size_t)cJSON_GetArraySize(rows), sizeof *final->finalists);
    cJSON_ArrayForEach (row, rows)
        final->finalists[final->finalist_count++] = (struct event_finalist){
            (size_t)json_integer(row, "position"), json_integer(row, "version_id"),
            json_integer(row, "games"), json_integer(row, "score"), json_integer(row, "tie_break")};
    cJSON_Delete(rows);
}

cJSON *event_final_played_as(struct db *db, int64_t tournament_id, struct error *error)
{
    cJSON *row = sql_row(db,
                         "SELECT name AS event, NOT decides AS [for_show:flag] FROM event_final"
                         " JOIN tournament ON id = tournament_id WHERE played_as = ?1"
                         " UNION ALL SELECT name, FALSE FROM ladder"
                         " JOIN tournament ON id = tournament_id WHERE final_id = ?1",
                         ARGS(sql_int(tournament_id)));
    return json_keep_if(sql_ok(db, error), row ? row : cJSON_CreateNull());
}

/* A finished final is saved again whenever the host changes whether it decides. */
static void count_ended_final(struct db *db, int64_t event_id, const char *name)
{
    sql_run(db,
            "UPDATE event SET finals_ended = finals_ended + 1 WHERE tournament_id = ?1"
            " AND NOT EXISTS (SELECT 1 FROM event_final WHERE tournament_id = ?1 AND is_over"
            "  AND played_as IS (SELECT id FROM tournament WHERE name = ?2))",
            ARGS(sql_int(event_id), sql_text(name)));
}

bool event_final_save(struct db *db, int64_t event_id, const struct event_final *final,
                      struct error *error)
{
    struct sql_value event = sql_int(event_id);
    tournament_note_event_change(db, event_id);
    if (final->is_over || final->finalist_count == 0)
        count_ended_final(db, event_id, final->name);
    sql_run(db, "DELETE FROM event_finalist WHERE tournament_id = ?1", ARGS(event));
    sql_run(db, "DELETE FROM event_final WHERE tournament_id = ?1", ARGS(event));
    if (final->finalist_count > 0)
        sql_run(db,
                "INSERT INTO event_final (tournament_id, played_as, options, seeds, after_rounds,"
                " decides, is_over)"
                " VALUES (?1, (SELECT id FROM tournament WHERE name = ?2), ?3, ?4, ?5, ?6, ?7)",
                ARGS(event, sql_text(final->name), sql_text(final->options), sql_int(final->seeds),
                     sql_int((int64_t) final->after_rounds), sql_int(final->decides),
                     sql_int(final->is_over)));
    for (size_t i = 0; i < final->finalist_count; i++) {
        const struct event_finalist *one = &final->finalists[i];
        sql_run(db,
                "INSERT INTO event_finalist (tournament_id, position, version_id, games, score,"
                " overflows) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                ARGS(event, sql_int((int64_t)one->player), sql_int(one->version_id),
                     sql_int(one->games), sql_int(one->score), sql_int(one->tie_break)));
    }
    return sql_ok(db, error);
}

char *final_choose_name(struct db *db, const char *contest, struct error *error)
{
    char name[TOURNAMENT_MAX_NAME_BYTES + 1];
    const char *stem = strlen(contest) + sizeof " final 1000000" < sizeof name ? contest : "Event";
    snprintf(name, sizeof name, "%s final", stem);
    for (int number = 2;
         sql_integer(db, "SELECT 1 FROM tournament WHERE name = ?1", ARGS(sql_text(name)));
         number++)
        snprintf(name, sizeof name, "%s final %d", stem, number);
    return sql_ok(db, error) ? alloc_text(name) : NULL;
}

bool event_final_tally(struct db *db, const char *tie_break, struct event_final *final,
                       struct error *error)
{
    for (size_t i = 0; i < final->finalist_count; i++) {
        struct event_finalist *one = &final->finalists[i];
        cJSON *row =
            sql_row(db,
                    "SELECT s.games, score_sum, penalties ->> ?3 AS tie_break"
                    " FROM tournament JOIN summary s ON tournament_id = id"
                    " WHERE name = ?1 AND version_id = ?2",
                    ARGS(sql_text(final->name), sql_int(one->version_id), sql_text(tie_break)));
        one->games = json_integer(row, "games");
        one->score = json_integer(row, "score_sum");
        one->tie_break = json_integer(row, "tie_break");
        cJSON_Delete(row);
    }
    final->games_under_load = sql_integer(db, "SELECT under_load FROM tournament WHERE name = ?1",
                                          ARGS(sql_text(final->name)));
    return sql_ok(db, error);
}
