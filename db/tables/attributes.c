#include "db/tables/attributes.h"

#include "base/attribute.h"
#include "base/text.h"
#include "db/sqlite/sql.h"
#include "db/tables/privacy.h"

#include <math.h>
#include <stdlib.h>

/* Who gives the attributes that are being stored. */
struct attribute_source {
    struct db *db;
    int64_t tournament_id, game_id;
    enum attribute_origin origin;
    int printer; /* a seat, unless the origin is the game */
    bool may_quote_private_bot;
};

enum { COLUMN_SEAT, COLUMN_NAME, COLUMN_VALUE, COLUMN_PRINTER };

bool attributes_make_public(struct db *db, int64_t tournament_id, bool are_public,
                            struct error *error)
{
    return db_transact(db, "UPDATE tournament SET public_attributes = ?2 WHERE id = ?1",
                       ARGS(sql_int(tournament_id), sql_int(are_public)), error);
}

static struct sql_value to_sql(const cJSON *value)
{
    if (cJSON_IsString(value))
        return sql_text(value->valuestring);
    double number = value->valuedouble;
    return fabs(number) < 1e15 && number == floor(number) ? sql_int((int64_t)number)
                                                          : sql_real(number);
}

static cJSON *column_value(sqlite3_stmt *row, int column)
{
    return sqlite3_column_type(row, column) == SQLITE_TEXT
               ? cJSON_CreateString(sql_column_text(row, column))
               : cJSON_CreateNumber(sqlite3_column_double(row, column));
}

/* False if the name is taken. */
static bool insert(const struct attribute_source *source, int seat, const char *name,
                   const cJSON *value)
{
    bool is_printed = source->origin != ORIGIN_GAME;
    bool is_private = !is_printed && source->may_quote_private_bot && cJSON_IsString(value);
    return sql_run(source->db,
                   "INSERT INTO attribute (game_id, seat, name, value, origin, printed_by,"
                   " tournament_id) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)"
                   " ON CONFLICT DO NOTHING",
                   ARGS(sql_int(source->game_id), sql_int(seat), sql_text(name), to_sql(value),
                        sql_int(is_private ? ORIGIN_PRIVATE_BOT : source->origin),
                        is_printed ? sql_int(source->printer) : sql_null(),
                        sql_int(source->tournament_id)));
}

static bool game_has(const struct attribute_source *source, const char *name, const cJSON *value)
{
    return sql_integer(source->db,
                       "SELECT value = ?3 FROM attribute WHERE game_id = ?1 AND seat = -1"
                       " AND name = ?2",
                       ARGS(sql_int(source->game_id), sql_text(name), to_sql(value)));
}

/* A bot may not use a name that the game gives to itself or to any seat. */
static bool is_reserved(const struct game_record *record, const char *name)
{
    for (int seat = 0; seat < record->seats; seat++)
        if (json_get(record->players[seat].attributes, name))
            return true;
    return json_get(record->attributes, name);
}

static void store_object(const struct attribute_source *source, const struct game_record *record,
                         int seat, const cJSON *object)
{
    bool is_printed = source->origin != ORIGIN_GAME;
    const cJSON *member = object && cJSON_IsObject(object) ? object->child : NULL;
    for (int count = 0; member && count < ATTRIBUTES_MOST_STORED; member = member->next, count++) {
        const char *name = member->string;
        if (!attribute_name_is_valid(name) || (is_printed && is_reserved(record, name)))
            continue;
        cJSON *value = attribute_from_json(member);
        if (value && !insert(source, seat, name, value) && is_printed
            && seat == ATTRIBUTE_WHOLE_GAME && !game_has(source, name, value))
            insert(source, source->printer, name, value);
        cJSON_Delete(value);
    }
}

static enum attribute_origin origin_of(struct db *db, const struct seat_record *player)
{
    return privacy_has_version(db, player->version_id) ? ORIGIN_PRIVATE_BOT : ORIGIN_BOT;
}

void attributes_store(struct db *db, const struct game_record *record)
{
    struct attribute_source source = {db, record->tournament_id, record->id, .origin = ORIGIN_GAME};
    for (int seat = 0; seat < record->seats; seat++)
        source.may_quote_private_bot |= origin_of(db, &record->players[seat]) == ORIGIN_PRIVATE_BOT;
    store_object(&source, record, ATTRIBUTE_WHOLE_GAME, record->attributes);
    for (int seat = 0; seat < record->seats; seat++)
        store_object(&source, record, seat, record->players[seat].attributes);
    for (source.origin = ORIGIN_BOT; source.origin <= ORIGIN_PRIVATE_BOT; source.origin++)
        for (source.printer = 0; source.printer < record->seats; source.printer++) {
            const struct seat_record *player = &record->players[source.printer];
            if ((player->printed || player->printed_for_game)
                && origin_of(db, player) == source.origin) {
                store_object(&source, record, source.printer, player->printed);
                store_object(&source, record, ATTRIBUTE_WHOLE_GAME, player->printed_for_game);
            }
        }
}

/* The game's own come first. */
static sqlite3_stmt *query_game(struct db *db, int64_t game_id)
{
    return sql_query(db,
                     "SELECT seat, name, value, printed_by FROM attribute WHERE game_id = ?1"
                     " AND (?3 >> printed_by & 1 OR " PRIVACY_SHOWS_ATTRIBUTE(
                         "?2") ")"
                               " ORDER BY seat, origin, name",
                     ARGS(sql_int(game_id), sql_int(privacy_applies(db)),
                          sql_int(privacy_own_seats(db, game_id))));
}

static void add_member(cJSON *object, sqlite3_stmt *row)
{
    cJSON_AddItemToObject(object, sql_column_text(row, COLUMN_NAME),
                          column_value(row, COLUMN_VALUE));
}

/* NULL if the row names a seat that the game lacks. */
static cJSON **place_in_record(struct game_record *record, sqlite3_stmt *row)
{
    bool is_printed = sqlite3_column_type(row, COLUMN_PRINTER) != SQLITE_NULL;
    bool of_game = sqlite3_column_int(row, COLUMN_SEAT) == ATTRIBUTE_WHOLE_GAME;
    if (of_game && !is_printed)
        return &record->attributes;
    int seat = sqlite3_column_int(row, is_printed ? COLUMN_PRINTER : COLUMN_SEAT);
    if (seat < 0 || seat >= record->seats)
        return NULL;
    struct seat_record *player = &record->players[seat];
    return of_game      ? &player->printed_for_game
           : is_printed ? &player->printed
                        : &player->attributes;
}

void attributes_load(struct db *db, struct game_record *record)
{
    for (sqlite3_stmt *row = query_game(db, record->id); sql_next(db, row);) {
        cJSON **object = place_in_record(record, row);
        if (object && !*object)
            *object = cJSON_CreateObject();
        if (object)
            add_member(*object, row);
    }
}

void attributes_add_to_row(struct db *db, int64_t game_id, cJSON *game)
{
    cJSON *player, *players = json_get(game, "players");
    cJSON_AddObjectToObject(game, "attributes");
    cJSON_ArrayForEach (player, players)
        cJSON_AddObjectToObject(player, "attributes");
    for (sqlite3_stmt *row = query_game(db, game_id); sql_next(db, row);) {
        int seat = sqlite3_column_int(row, COLUMN_SEAT);
        cJSON *owner = seat == ATTRIBUTE_WHOLE_GAME ? game : cJSON_GetArrayItem(players, seat);
        if (owner)
            add_member(json_get(owner, "attributes"), row);
    }
}

void attributes_make_private(struct db *db, int64_t version_id)
{
    sql_run(
        db,
        "UPDATE attribute SET origin = ?2 WHERE origin <> ?2"
        " AND (game_id, printed_by) IN (SELECT game_id, seat FROM result WHERE version_id = ?1)",
        ARGS(sql_int(version_id), sql_int(ORIGIN_PRIVATE_BOT)));
    sql_run(db,
            "UPDATE attribute SET origin = ?2 WHERE origin = 0 AND typeof(value) = 'text'"
            " AND game_id IN (SELECT game_id FROM result WHERE version_id = ?1)",
            ARGS(sql_int(version_id), sql_int(ORIGIN_PRIVATE_BOT)));
}

/* A seed's games come one after another, and share the work. */
void attributes_fill_in(struct db *db, const char *game, attributes_of_seed *work_out)
{
    sqlite3_stmt *row = sql_query(db,
                                  "SELECT t.id, g.id, seed, coalesce(g.options, t.options)"
                                  " FROM tournament t CROSS JOIN game g ON tournament_id = t.id"
                                  " WHERE game = ?1 AND seed NOT NULL"
                                  " ORDER BY t.id, round, seed_index",
                                  ARGS(sql_text(game)));
    char *last_key = alloc_text("");
    cJSON *attributes = NULL;
    while (sql_next(db, row)) {
        char *key = alloc_format("%s %s", sql_column_text(row, 2), sql_column_text(row, 3));
        if (!text_equal(key, last_key)) {
            cJSON *options = sql_column_object(row, 3);
            cJSON_Delete(attributes);
            attributes = work_out(game, options, sql_column_text(row, 2));
            cJSON_Delete(options);
        }
        free(last_key);
        last_key = key;
        struct attribute_source source = {db, sqlite3_column_int64(row, 0),
                                          sqlite3_column_int64(row, 1), .origin = ORIGIN_GAME};
        store_object(&source, NULL, ATTRIBUTE_WHOLE_GAME, attributes);
    }
    free(last_key);
    cJSON_Delete(attributes);
}
