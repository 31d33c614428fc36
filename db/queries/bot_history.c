#include "db/queries/bot_history.h"

#include "base/text.h"
#include "db/sqlite/sql.h"
#include "db/tables/privacy.h"
#include "db/tables/tournaments.h"

#define IS_LISTED(applies) " kind <> 'person' AND " PRIVACY_SHOWS_VERSION(applies)
#define NEWEST_BUILD_FIRST "ORDER BY recency DESC, parameters = '' DESC, number DESC"
#define FIRST_OF_ITS_GAME "OVER (PARTITION BY game " NEWEST_BUILD_FIRST ")"

static void explain_absence(struct db *db, const char *label, const char *game, struct error *error)
{
    struct strings labels = {0};
    sql_texts(db,
              "SELECT DISTINCT iif(instr(?1, name || '@') = 1, name || '@' || number, name)"
              " FROM version WHERE game = coalesce(?2, game) AND" IS_LISTED(
                  "?3") " ORDER BY instr(?1, name || '@') <> 1, id DESC LIMIT 1000",
              ARGS(sql_text(label), sql_text(game), sql_int(privacy_applies(db))), &labels);
    error_set(error, ERROR_NOT_FOUND, "there is no %s%sbot '%s'", game ? game : "", game ? " " : "",
              label);
    fail_with_choices(error, label, &labels);
    strings_free(&labels);
}

cJSON *bot_history_find_versions(struct db *db, const char *label, const char *game,
                                 struct error *error)
{
    cJSON *rows = sql_rows(
        db,
        "WITH named AS MATERIALIZED (SELECT id, game, name, number, parameters, files_hash, recency"
        "  FROM version WHERE game = coalesce(?2, game) AND instr(?1, name) = 1 AND" IS_LISTED(
            "?3") "),"
                  " history AS (SELECT *, first_value(files_hash) " FIRST_OF_ITS_GAME " AS newest"
                  "  FROM named WHERE ?1 = name || '@previous'),"
                  " previous AS (SELECT first_value(id) " FIRST_OF_ITS_GAME
                  "  FROM history WHERE files_hash <> newest)"
                  " SELECT id, game, name AS bot, number AS version, parameters FROM named"
                  " WHERE ?1 IN (name, name || '@' || number) OR id IN previous"
                  " OR ?1 IN (SELECT name || '@' || tag FROM version_tag WHERE version_id = id)"
                  " " NEWEST_BUILD_FIRST ", id DESC",
        ARGS(sql_text(label), sql_text(game), sql_int(privacy_applies(db))));
    if (rows->child)
        return sql_result(db, rows, error);
    explain_absence(db, label, game, error);
    sql_ok(db, error); /* a failure to read is the better explanation */
    cJSON_Delete(rows);
    return NULL;
}

cJSON *bot_history_bots(struct db *db, const char *after_name, const char *after_game, int limit)
{
    return sql_rows(
        db,
        "SELECT name AS bot, game, count(DISTINCT id) AS versions, total(games) AS games,"
        " total(crashed + timeout + invalid) AS faults, max(created_at) AS changed_at"
        " FROM version LEFT JOIN summary ON version_id = id"
        " WHERE (name, game) > (?1, ?2) AND" IS_LISTED(
            "?4") " GROUP BY name, game ORDER BY name, game LIMIT ?3",
        ARGS(sql_text(after_name), sql_text(after_game), sql_int(limit),
             sql_int(privacy_applies(db))));
}

cJSON *bot_history_names(struct db *db, int limit)
{
    return sql_rows(
        db, "SELECT DISTINCT name AS bot FROM version WHERE" IS_LISTED("?2") " ORDER BY 1 LIMIT ?1",
        ARGS(sql_int(limit), sql_int(privacy_applies(db))));
}

cJSON *bot_history_appearances(struct db *db, int64_t version_id, int limit)
{
    /* With max(), SQLite takes the plain columns from the row of the last round. */
    return sql_rows(
        db,
        "SELECT name AS tournament, kind, max(round) AS round, s.games,"
        " seats > 1 AS [duel:flag], 1.0 * score_sum / s.games AS rating,"
        " score_spread AS spread, total(seats * s.games - place_sum) / (seats - 1) AS points,"
        " crashed + timeout + invalid AS faults, updated_at, tournament_id, format,"
        " options AS [options:json], sum(s.games) AS all_games,"
        " sum(crashed + timeout + invalid) AS all_faults,"
        " iif(kind = 'ladder', analysis -> '$.rating', NULL) AS [fitted:json]"
        " FROM summary s CROSS JOIN tournament ON id = tournament_id"
        " WHERE version_id = ?1 GROUP BY tournament_id"
        " ORDER BY tournament_id DESC LIMIT ?2",
        ARGS(sql_int(version_id), sql_int(limit)));
}

cJSON *bot_history_versions(struct db *db, const char *game, const char *name, int limit)
{
    return sql_rows(
        db,
        "WITH listed AS (SELECT * FROM version WHERE game = ?1 AND name = ?2 AND" IS_LISTED(
            "?4") ")"
                  " SELECT id AS version_id, number AS version, parameters, kind, substr(hash, 1, 12) AS hash,"
                  " (SELECT json_group_array(tag) FROM version_tag WHERE version_id = id) AS [tags:json],"
                  " note, created_at, lag(number) OVER (ORDER BY number) AS version_before"
                  " FROM listed ORDER BY number DESC LIMIT ?3",
        ARGS(sql_text(game), sql_text(name), sql_int(limit), sql_int(privacy_applies(db))));
}

char *bot_history_last_tournament(struct db *db, int64_t version_id)
{
    return sql_string(db,
                      "SELECT name FROM tournament"
                      " WHERE id = (SELECT max(tournament_id) FROM result WHERE version_id = ?1)",
                      ARGS(sql_int(version_id)));
}

cJSON *bot_history_thinking(struct db *db, int64_t version_id, int64_t tournament_id, int limit)
{
    return sql_rows(db,
                    "SELECT game_id AS game, think_mean_us AS mean_us,"
                    " think_worst_us AS worst_us FROM (SELECT * FROM result"
                    "  WHERE version_id = ?1 AND tournament_id = ?2"
                    "  ORDER BY round DESC, seed_index DESC LIMIT ?3)"
                    " ORDER BY round, seed_index, game_id",
                    ARGS(sql_int(version_id), sql_int(tournament_id), sql_int(limit)));
}

cJSON *bot_history_entrants(struct db *db, int64_t tournament_id, int limit)
{
    return sql_rows(db,
                    "SELECT name AS bot, number AS version, parameters,"
                    " variant AS [variant:flag] FROM entrant JOIN version ON id = version_id"
                    " WHERE tournament_id = ?1 AND " IS_IN_FIELD " ORDER BY position LIMIT ?2",
                    ARGS(sql_int(tournament_id), sql_int(limit)));
}
