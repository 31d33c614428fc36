#include "db/queries/comparisons.h"

#include "db/sqlite/sql.h"

/* How often two versions met in a tournament, seat against seat. */
#define MEETINGS(tournament, one, other)                                                           \
    "(SELECT total(wins + draws + losses) FROM pairing WHERE tournament_id = " tournament          \
    " AND first_id = min(" one ", " other ") AND second_id = max(" one ", " other "))"
#define COMMON_MEETINGS                                                                            \
    "(SELECT total(min(" MEETINGS("a.id", "?1", "e.version_id") ", " MEETINGS(                     \
        "b.id", "?2", "e.version_id") ")) FROM entrant e WHERE e.tournament_id = a.id"             \
                                      " AND e.version_id NOT IN (?1, ?2))"
#define DIRECT_MEETINGS MEETINGS("a.id", "?1", "?2")

cJSON *comparisons_sources(struct db *db, int64_t a_version_id, int64_t b_version_id)
{
    return sql_rows(
        db,
        "WITH played AS MATERIALIZED (SELECT version_id, id, name, kind, seats, options, seed_list,"
        "  position, game, iif(seed_list IS NULL, master_seed, NULL) AS master, sum(s.games) AS games,"
        "  tournament.games AS all_games,"
        "  kind IN ('tournament', 'comparison') AND (seats = 1 OR format <> 'knockout') AS pairs_up"
        "  FROM entrant CROSS JOIN summary s USING (tournament_id, version_id)"
        "  CROSS JOIN tournament ON id = tournament_id"
        "  WHERE version_id IN (?1, ?2) GROUP BY version_id, id),"
        " apart AS MATERIALIZED (SELECT id FROM played WHERE pairs_up"
        "  GROUP BY id HAVING count(*) = 1),"
        " place AS MATERIALIZED (SELECT a.id AS a_id, b.id AS b_id, a.id = b.id"
        "  AND a.kind = 'comparison' AND a.position + b.position = 1 AS is_test,"
        "  iif(a.seats = 1, min(a.games, b.games),"
        "   iif(a.id = b.id, min(a.all_games, " DIRECT_MEETINGS "), 0)) AS direct"
        "  FROM played a, played b WHERE a.version_id = ?1 AND b.version_id = ?2"
        "  AND (a.id = b.id OR a.id IN apart AND b.id IN apart AND a.options = b.options"
        "   AND (a.master = b.master OR EXISTS (SELECT 1"
        "    FROM json_each(coalesce(a.seed_list, b.seed_list)) CROSS JOIN game ON seed = value"
        "    AND round = 1 AND tournament_id = iif(a.seed_list IS NULL, a.id, b.id)))))"
        " SELECT * FROM (SELECT a.name AS a_tournament, b.name AS b_tournament, a.game,"
        " a.options AS [options:json],"
        " iif(is_test OR a.id = b.id AND a.kind <> 'comparison', a.kind, 'tournament') AS kind,"
        " a.seats > 1 AS [duel:flag],"
        " iif(direct > 0 OR a.seats = 1 OR NOT a.pairs_up, direct,"
        "  round(" COMMON_MEETINGS " / (a.seats - 1))) AS games,"
        " a.id <> b.id AS [apart:flag], a_id, b_id,"
        " a.id = b.id OR a.master = b.master AS [aligned:flag],"
        " is_test AND a.position > b.position AS [reversed:flag],"
        " a.seats > 1 AND direct = 0 AS [pool:flag]"
        " FROM place CROSS JOIN played a ON a.id = a_id AND a.version_id = ?1"
        " CROSS JOIN played b ON b.id = b_id AND b.version_id = ?2)"
        " WHERE games > 0 ORDER BY kind = 'comparison' DESC, [reversed:flag], kind = 'remote',"
        " [pool:flag], games DESC, a_id DESC, b_id DESC",
        ARGS(sql_int(a_version_id), sql_int(b_version_id)));
}

cJSON *comparisons_common_opponents(struct db *db, int64_t a_version_id, int64_t b_version_id,
                                    const cJSON *source)
{
    return sql_rows(db,
                    "SELECT name AS bot, number AS version, parameters, id AS version_id"
                    " FROM entrant a CROSS JOIN entrant b USING (version_id)"
                    " CROSS JOIN version ON id = version_id WHERE a.tournament_id = ?3"
                    " AND b.tournament_id = ?4 AND id NOT IN (?1, ?2) ORDER BY a.position",
                    ARGS(sql_int(a_version_id), sql_int(b_version_id),
                         sql_int(json_integer(source, "a_id")),
                         sql_int(json_integer(source, "b_id"))));
}

/* It subtracts the few later games from the summary, which saves reading all the others. */
cJSON *comparisons_entrant(struct db *db, const struct tournament *comparison, size_t position,
                           int64_t seeds)
{
    return sql_row(
        db,
        "WITH own AS NOT MATERIALIZED (SELECT * FROM result"
        "  WHERE version_id = ?1 AND tournament_id = ?2 AND round = 1),"
        " later AS (SELECT count(*) AS games, total(score) AS score, total(status <> 'ok') AS faults,"
        "  total(think_mean_us) AS think_us, coalesce(max(think_worst_us), -1) AS worst_us"
        "  FROM own WHERE seed_index >= ?3)"
        " SELECT name AS bot, number AS version, parameters, id AS version_id,"
        " coalesce(s.games - later.games, 0) AS games,"
        " (score_sum - later.score) / (s.games - later.games) AS mean_score,"
        " coalesce(crashed + timeout + invalid - later.faults, 0) AS faults,"
        /* Rounded as in totals_rows. */
        " round(round(100 * (think_sum_us - later.think_us)) / (s.games - later.games)) / 100"
        "  AS think_mean_us,"
        " iif(later.worst_us < s.think_worst_us, s.think_worst_us,"
        "  (SELECT max(think_worst_us) FROM own WHERE seed_index < ?3)) AS think_worst_us"
        " FROM version, later LEFT JOIN summary s"
        " ON version_id = id AND tournament_id = ?2 AND round = 1 WHERE id = ?1",
        ARGS(sql_int(comparison->entrants[position].version_id), sql_int(comparison->id),
             sql_int(seeds)));
}

cJSON *comparisons_seed(struct db *db, int64_t a_version_id, const struct shared_seed *seed,
                        const char *a_key, const char *b_key)
{
    cJSON *row =
        sql_row(db,
                "SELECT seed, ?3 AS difference, id AS game, seat, ?4 AS other_game, status,"
                " fault_turn, pruned AS [pruned:flag] FROM game CROSS JOIN result ON game_id = id"
                " WHERE id = ?1 AND +version_id = ?2 ORDER BY status = 'ok', rank DESC",
                ARGS(sql_int(seed->game), sql_int(a_version_id), sql_real(seed->lead),
                     sql_int(seed->other_game)));
    if (!row)
        return NULL;
    json_set_number(row, a_key, seed->a_score);
    json_set_number(row, b_key, seed->b_score);
    json_set(row, "faults",
             sql_rows(db,
                      "SELECT name AS bot, number AS version, game_id AS game, seat, status,"
                      " fault_turn FROM result JOIN version ON id = version_id"
                      " WHERE game_id IN (?1, ?2) AND status <> 'ok' ORDER BY game_id, seat",
                      ARGS(sql_int(seed->game), sql_int(seed->other_game))));
    return row;
}

int64_t *comparisons_games_with_faults(struct db *db, int64_t tournament_id, int64_t version_id,
                                       size_t *count)
{
    sqlite3_stmt *games = sql_query(db,
                                    "SELECT game_id FROM result INDEXED BY result_if_rare"
                                    " WHERE version_id = ?1 AND tournament_id = ?2"
                                    " AND status <> 'ok' ORDER BY game_id",
                                    ARGS(sql_int(version_id), sql_int(tournament_id)));
    int64_t *ids = NULL;
    for (*count = 0; sql_next(db, games); (*count)++) {
        ids = alloc_grow(ids, *count, sizeof *ids);
        ids[*count] = sqlite3_column_int64(games, 0);
    }
    return ids;
}

size_t comparisons_find_seed(struct db *db, int64_t tournament_id, const char *seed,
                             const struct shared_seed *seeds, size_t count)
{
    sqlite3_stmt *games = sql_query(db,
                                    "SELECT id FROM game WHERE tournament_id = ?1 AND seed = ?2"
                                    " AND round IN (SELECT round FROM summary"
                                    "  WHERE tournament_id = ?1)",
                                    ARGS(sql_int(tournament_id), sql_text(seed)));
    size_t at = count;
    while (at == count && sql_next(db, games)) {
        int64_t id = sqlite3_column_int64(games, 0);
        for (at = 0; at < count && seeds[at].game != id;)
            at++;
    }
    sql_done(games);
    return at;
}
