#include "db/queries/game_details.h"

#include "base/text.h"
#include "db/queries/game_rows.h"
#include "db/sqlite/sql.h"
#include "db/tables/games.h"
#include "db/tables/privacy.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A longer log is listed as its excerpt, which bounds the size of a page. */
enum { MOST_LISTED_LINES = 20000 };

bool log_line_next(const char **at, struct log_line *line)
{
    if (**at == '\0')
        return false;
    const char *end = strchrnul(*at, '\n');
    const char *tab = memchr(*at, '\t', (size_t)(end - *at));
    line->turn = tab ? strtoll(*at, NULL, 10) : 0;
    line->text = tab ? tab + 1 : *at;
    line->length = (size_t)(end - line->text);
    *at = *end ? end + 1 : end;
    return true;
}

static cJSON *log_lines(const char *log)
{
    cJSON *lines = cJSON_CreateArray();
    for (struct log_line line; log_line_next(&log, &line);) {
        char *text = alloc_slice(line.text, line.length);
        cJSON *entry = json_add_object(lines);
        json_set_number(entry, "turn", (double)line.turn);
        json_set_text(entry, "text", text);
        free(text);
    }
    return lines;
}

static bool is_too_long_to_list(const char *log)
{
    size_t count = 0;
    for (struct log_line line; count <= MOST_LISTED_LINES && log_line_next(&log, &line);)
        count++;
    return count > MOST_LISTED_LINES;
}

/* Fills in the record's two logs alone. False if there is no such seat. */
static bool load_logs(struct db *db, int64_t id, int64_t seat, struct seat_record *logs)
{
    sqlite3_stmt *query =
        sql_query(db, "SELECT log, long_log FROM recording WHERE game_id = ?1 AND seat = ?2",
                  ARGS(sql_int(id), sql_int(seat)));
    if (!sql_next(db, query))
        return false;
    sql_column_bytes(query, 0, &logs->log);
    sql_column_bytes(query, 1, &logs->long_log);
    sql_done(query);
    return true;
}

static void free_logs(struct seat_record *logs)
{
    buffer_free(&logs->log);
    buffer_free(&logs->long_log);
}

static bool add_log(struct db *db, int64_t id, cJSON *player, struct error *error)
{
    int64_t seat = json_integer(player, "seat");
    bool is_private = privacy_covers(db, id, seat);
    struct seat_record logs = {0};
    struct buffer text = {0};
    bool ok =
        is_private || !load_logs(db, id, seat, &logs) || seat_record_read_log(&logs, &text, error);
    bool is_excerpt = logs.long_log.length > 0 && is_too_long_to_list(buffer_text(&text));
    json_set_flag(player, "private", is_private);
    if (privacy_is_own(db, id, seat))
        json_set_flag(player, "is_own", true);
    json_set(player, "log", log_lines(buffer_text(is_excerpt ? &logs.log : &text)));
    json_set_flag(player, "log_is_excerpt", is_excerpt);
    buffer_free(&text);
    free_logs(&logs);
    return ok;
}

static void add_details(struct db *db, int64_t id, cJSON *game)
{
    cJSON *row = sql_row(db,
                         "SELECT t.name AS tournament, t.game, first_turn, played_at,"
                         " coalesce(g.options, t.options) AS [options:json],"
                         " EXISTS (SELECT 1 FROM recording WHERE game_id = ?1"
                         "  AND length(replies) > 0) AS [has_replay:flag],"
                         " t.options -> 'referee' IS NOT NULL AS [refereed:flag],"
                         " length(x.log) IS NOT NULL AS [has_referee_log:flag]"
                         " FROM game g JOIN tournament t ON t.id = tournament_id"
                         " LEFT JOIN transcript x ON x.game_id = g.id WHERE g.id = ?1",
                         ARGS(sql_int(id)));
    cJSON *item;
    cJSON_ArrayForEach (item, row)
        json_set(game, item->string, cJSON_Duplicate(item, true));
    cJSON_Delete(row);
}

/* The games that a bot played on a server just before and after this one. */
static void add_neighbours(struct db *db, int64_t id, cJSON *game)
{
    static const char *const keys[] = {"previous_game", "next_game"};
    for (int is_next = 0; is_next <= 1; is_next++) {
        int64_t other = sql_integer(db,
                                    "SELECT b.game_id FROM result a CROSS JOIN result b"
                                    " USING (version_id, tournament_id, round)"
                                    " WHERE a.game_id = ?1 AND b.seed_index = a.seed_index + ?2",
                                    ARGS(sql_int(id), sql_int(is_next ? 1 : -1)));
        if (other != 0)
            json_set_number(game, keys[is_next], (double)other);
    }
}

cJSON *game_details(struct db *db, int64_t id, struct error *error)
{
    cJSON *game = game_row(db, id);
    if (!game) {
        error_set(error, ERROR_NOT_FOUND, "there is no game %" PRId64, id);
        return NULL;
    }
    add_details(db, id, game);
    if (text_equal(json_text(game, "source"), "remote"))
        add_neighbours(db, id, game);
    bool ok = true, has_private = false;
    for (cJSON *player = json_get(game, "players")->child; ok && player; player = player->next) {
        ok = add_log(db, id, player, error);
        has_private |= json_flag(player, "private");
    }
    json_set_flag(game, "has_private", has_private);
    if (has_private)
        json_set_flag(game, "has_referee_log", false);
    return json_keep_if(ok, game);
}

bool game_read_log(struct db *db, int64_t id, int64_t seat, struct buffer *out, struct error *error)
{
    if (sql_integer(db, "SELECT pruned FROM game WHERE id = ?1", ARGS(sql_int(id))))
        return game_fail_pruned(id, error);
    if (privacy_covers(db, id, seat))
        return fail_not_found(error, "the log of a bot that was handed in is private");
    struct seat_record logs = {0};
    bool ok =
        (load_logs(db, id, seat, &logs)
         || fail_not_found(error, "there is no game %" PRId64 " with a seat %" PRId64, id, seat))
        && seat_record_read_log(&logs, out, error);
    free_logs(&logs);
    return ok;
}

cJSON *game_options(struct db *db, int64_t id)
{
    cJSON *row = sql_row(db,
                         "SELECT coalesce(g.options, t.options) AS [options:json]"
                         " FROM game g JOIN tournament t ON t.id = tournament_id WHERE g.id = ?1",
                         ARGS(sql_int(id)));
    cJSON *options = cJSON_DetachItemFromObjectCaseSensitive(row, "options");
    cJSON_Delete(row);
    return options;
}

int64_t game_recording_bytes(struct db *db, int64_t id)
{
    return sql_integer(db,
                       "SELECT total(length(replies)) + total(length(inputs))"
                       " + (SELECT total(length(asks)) + total(length(log)) FROM transcript"
                       "    WHERE game_id = ?1) FROM recording WHERE game_id = ?1",
                       ARGS(sql_int(id)));
}
