#include "db/tables/players.h"

#include "db/sqlite/sql.h"
#include "db/tables/tournaments.h"

#include <stdio.h>
#include <stdlib.h>

#define PLAYER_NAME "name || iif(parameters = '', '', ':' || parameters)"

enum { KEPT_HOST_KEYS = 50 };

void player_list_free(struct player_list *players)
{
    free(players->items);
    strings_free(&players->host_key_hashes);
}

bool players_load(struct db *db, int64_t tournament_id, struct player_list *players,
                  struct error *error)
{
    cJSON *rows =
        sql_rows(db,
                 "SELECT version_id, public_id, code_hash, " PLAYER_NAME " AS name, email,"
                 " house, withdrawn, cut, bot_id, round_bot_id, own_client FROM event_player p"
                 " JOIN entrant USING (tournament_id, version_id)"
                 " JOIN version ON id = version_id"
                 " WHERE tournament_id = ?1 ORDER BY p.position",
                 ARGS(sql_int(tournament_id)));
    *players = (struct player_list){
        .items = alloc_zeroed((size_t)cJSON_GetArraySize(rows), sizeof *players->items)};
    for (const cJSON *row = rows->child; row; row = row->next) {
        struct player_record *player = &players->items[players->count++];
        *player = (struct player_record){.version_id = json_integer(row, "version_id"),
                                         .house = json_integer(row, "house"),
                                         .removed = json_integer(row, "withdrawn"),
                                         .cut = (int)json_integer(row, "cut"),
                                         .bot_id = json_integer(row, "bot_id"),
                                         .round_bot_id = json_integer(row, "round_bot_id"),
                                         .own_client = json_integer(row, "own_client")};
        COPY_TEXT(player->id, row, "public_id");
        COPY_TEXT(player->code_hash, row, "code_hash");
        COPY_TEXT(player->name, row, "name");
        COPY_TEXT(player->email, row, "email");
    }
    cJSON_Delete(rows);
    sql_texts(db, "SELECT hash FROM event_key WHERE tournament_id = ?1",
              ARGS(sql_int(tournament_id)), &players->host_key_hashes);
    return sql_ok(db, error);
}

bool players_house_bot_name(struct db *db, int64_t version_id, char name[PLAYER_TEXT_BYTES],
                            struct error *error)
{
    cJSON *row = sql_row(db, "SELECT " PLAYER_NAME " AS name FROM version WHERE id = ?1",
                         ARGS(sql_int(version_id)));
    int length = snprintf(name, PLAYER_TEXT_BYTES, "%s", json_text(row, "name"));
    cJSON_Delete(row);
    return sql_ok(db, error)
           && (length < PLAYER_TEXT_BYTES
               || fail_usage(error, "a house bot's name and parameters must fit in %d bytes",
                             PLAYER_TEXT_BYTES - 1));
}

bool players_version_id(struct db *db, int64_t tournament_id, size_t position, int64_t *version_id,
                        struct error *error)
{
    *version_id = sql_integer(
        db, "SELECT version_id FROM event_player WHERE tournament_id = ?1 AND position = ?2",
        ARGS(sql_int(tournament_id), sql_int((int64_t)position)));
    return sql_ok(db, error);
}

static int64_t insert_person(struct db *db, const struct player_record *player)
{
    return sql_insert(db,
                      "INSERT INTO version (game, name, number, kind, hash, files_hash)"
                      " VALUES ('player ' || ?1, ?2, 1, 'person', ?1, '')",
                      ARGS(sql_text(player->id), sql_text(player->name)));
}

bool players_save(struct db *db, int64_t tournament_id, size_t position,
                  const struct player_record *player, struct error *error)
{
    int64_t version_id;
    if (!players_version_id(db, tournament_id, position, &version_id, error))
        return false;
    if (version_id == 0)
        version_id = player->house ? player->version_id : insert_person(db, player);
    struct sql_value tournament = sql_int(tournament_id), version = sql_int(version_id);
    struct sql_value place = sql_int((int64_t)position);
    sql_run(db, "UPDATE version SET name = ?2 WHERE id = ?1 AND kind = 'person'",
            ARGS(version, sql_text(player->name)));
    sql_run(db,
            "INSERT INTO entrant (tournament_id, version_id, position, withdrawn)"
            " VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET withdrawn = ?4",
            ARGS(tournament, version, place, sql_int(player->removed)));
    sql_run(db,
            "INSERT INTO event_player (tournament_id, position, version_id, public_id, code_hash,"
            " email, house, cut) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)"
            " ON CONFLICT DO UPDATE SET code_hash = ?5, cut = ?8",
            ARGS(tournament, place, version, sql_text(player->id), sql_text(player->code_hash),
                 sql_text(player->email), sql_int(player->house), sql_int(player->cut)));
    sql_run(db,
            "UPDATE event_player SET bot_id = nullif(?3, 0), round_bot_id = nullif(?4, 0),"
            " own_client = ?5 WHERE tournament_id = ?1 AND position = ?2",
            ARGS(tournament, place, sql_int(player->bot_id), sql_int(player->round_bot_id),
                 sql_int(player->own_client)));
    tournament_note_event_change(db, tournament_id);
    return sql_ok(db, error);
}

bool players_save_host_key(struct db *db, int64_t tournament_id, const char *hash,
                           bool revoke_others, struct error *error)
{
    if (revoke_others)
        sql_run(db, "DELETE FROM event_key WHERE tournament_id = ?1", ARGS(sql_int(tournament_id)));
    sql_run(db,
            "INSERT INTO event_key (tournament_id, hash, number)"
            " SELECT ?1, ?2, coalesce(max(number), 0) + 1 FROM event_key WHERE tournament_id = ?1",
            ARGS(sql_int(tournament_id), sql_text(hash)));
    /* Each start adds a key. The first stays, since the host has most likely kept that one. */
    sql_run(db,
            "DELETE FROM event_key WHERE tournament_id = ?1 AND number > 1 AND number <="
            " (SELECT max(number) - ?2 FROM event_key WHERE tournament_id = ?1)",
            ARGS(sql_int(tournament_id), sql_int(KEPT_HOST_KEYS)));
    if (revoke_others)
        tournament_note_event_change(db, tournament_id);
    return sql_ok(db, error);
}

bool players_erase_emails(struct db *db, int64_t tournament_id, struct error *error)
{
    sql_run(db, "UPDATE event_player SET email = '' WHERE tournament_id = ?1",
            ARGS(sql_int(tournament_id)));
    return sql_ok(db, error);
}
