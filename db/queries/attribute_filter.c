/* Each condition is one scan of a range of the index, whatever share of the games it finds. */
#include "db/queries/attribute_filter.h"

#include "base/attribute.h"
#include "base/compare.h"
#include "base/text.h"
#include "db/sqlite/sql.h"
#include "db/tables/attributes.h"
#include "db/tables/privacy.h"

#include <stdlib.h>
#include <string.h>

/* The starts of the index's ranges that may be read, for the tournament ?1. */
#define SHOWN_RANGES                                                                               \
    "shown AS (SELECT * FROM"                                                                      \
    "  (SELECT id AS tournament_id FROM tournament WHERE ?1 IN (0, id)),"                          \
    "  (SELECT column1 AS origin FROM (VALUES (0), (1), (2)))"                                     \
    "  WHERE " PRIVACY_SHOWS_ATTRIBUTE("?2") ")"

enum { BELOW = 1, EQUAL = 2, ABOVE = 4, OTHER_TYPE = 8 };
enum { ALL_SEATS = UINT8_MAX, MOST_IDS = INT32_MAX };
_Static_assert(RECORD_MAX_SEATS <= 8, "a game's seats must fit in a byte");

static const struct {
    const char *sign;
    int accepts;
} operators[] = {
    {"=", EQUAL}, {"!=", BELOW | ABOVE | OTHER_TYPE},
    {"<", BELOW}, {"<=", BELOW | EQUAL},
    {">", ABOVE}, {">=", ABOVE | EQUAL},
};

struct condition {
    char *name;
    int accepts;
    cJSON *value;
};

/* For each game, the seats that fit by the game's value, that have their own, and that fit by it.
 */
struct seat_marks {
    uint8_t by_game, has_own, by_own;
};

static char *trimmed(const char *at, const char *end)
{
    while (at < end && strchr(" \t\r\n", *at))
        at++;
    while (end > at && strchr(" \t\r\n", end[-1]))
        end--;
    return alloc_slice(at, (size_t)(end - at));
}

char *attribute_filter_name(const char *condition)
{
    return trimmed(condition, condition + strcspn(condition, ATTRIBUTE_OPERATOR_SIGNS));
}

static bool is_quoted(const char *text)
{
    size_t length = strlen(text);
    return length >= 2 && strchr("\"'", *text) && text[length - 1] == *text;
}

char *attribute_filter_write(const char *name, const char *sign, const cJSON *value)
{
    struct buffer text = {0};
    attribute_write(&text, value);
    const char *quote = text.length == 0 || is_quoted(text.bytes) ? "\"" : "";
    char *condition = alloc_format("%s %s %s%s%s", name, sign, quote, buffer_text(&text), quote);
    buffer_free(&text);
    return condition;
}

/* NULL if there is none. */
static cJSON *read_value(const char *at)
{
    char *text = trimmed(at, strchr(at, '\0'));
    bool quoted = is_quoted(text);
    if (quoted)
        text[strlen(text) - 1] = '\0';
    cJSON *value = *text ? attribute_from_text(text + quoted) : NULL;
    free(text);
    return value;
}

static bool read_condition(const char *text, struct condition *condition, struct error *error)
{
    const char *sign = text + strcspn(text, ATTRIBUTE_OPERATOR_SIGNS);
    size_t length = strspn(sign, ATTRIBUTE_OPERATOR_SIGNS);
    *condition = (struct condition){attribute_filter_name(text), 0, read_value(sign + length)};
    for (size_t i = 0; i < COUNT(operators); i++)
        if (strlen(operators[i].sign) == length && text_starts_with(sign, operators[i].sign))
            condition->accepts = operators[i].accepts;
    return (*condition->name && condition->accepts && condition->value)
           || fail_usage(error,
                         "'%s' is not a condition; write NAME OP VALUE, as in 'start_hp < 50', "
                         "where OP is one of = != < <= > >=",
                         text);
}

void attribute_filter_names(struct db *db, int64_t tournament_id, struct strings *names)
{
    /* It seeks from name to name, in turn for each range, until the limit on seeks. */
    sql_texts(
        db,
        "WITH RECURSIVE " SHOWN_RANGES ", seen (id, source, last) AS ("
        "  SELECT tournament_id, origin, '' FROM shown WHERE EXISTS (SELECT 1 FROM attribute a"
        "   WHERE a.tournament_id = shown.tournament_id AND a.origin = shown.origin)"
        "  UNION ALL SELECT id, source, (SELECT min(name) FROM attribute"
        "   WHERE tournament_id = id AND origin = source AND name > last)"
        "  FROM seen WHERE last NOT NULL LIMIT 50 * ?3)"
        " SELECT last FROM seen WHERE last <> '' GROUP BY last ORDER BY min(source), last"
        " LIMIT ?3",
        ARGS(sql_int(tournament_id), sql_int(privacy_applies(db)), sql_int(FILTER_MOST_NAMES)),
        names);
}

static bool fail_unknown(struct db *db, int64_t tournament_id, const char *name,
                         struct error *error)
{
    struct strings names = {0};
    attribute_filter_names(db, tournament_id, &names);
    error_set(error, ERROR_USAGE, "no game %shas the attribute '%s'",
              tournament_id ? "of this tournament " : "", name);
    if (names.count == 0)
        error_append(error, ", or any other; a bot can log '[TDATA] name = value'");
    fail_with_choices(error, name, &names);
    strings_free(&names);
    return false;
}

static int relation_of(sqlite3_stmt *row, int column, const cJSON *value)
{
    bool is_text = sqlite3_column_type(row, column) == SQLITE_TEXT;
    if (is_text != cJSON_IsString(value))
        return OTHER_TYPE;
    int order = is_text ? strcmp(sql_column_text(row, column), value->valuestring)
                        : COMPARE(sqlite3_column_double(row, column), value->valuedouble);
    return order < 0 ? BELOW : order > 0 ? ABOVE : EQUAL;
}

/* Returns all the relations that it met. */
static int mark_seats(struct db *db, int64_t tournament_id, const struct condition *condition,
                      const struct game_set *set, struct seat_marks *marks)
{
    sqlite3_stmt *row = sql_query(
        db,
        "WITH " SHOWN_RANGES " SELECT game_id, seat, value"
        " FROM shown CROSS JOIN attribute USING (tournament_id, origin) WHERE name = ?3",
        ARGS(sql_int(tournament_id), sql_int(privacy_applies(db)), sql_text(condition->name)));
    int relations = 0;
    while (sql_next(db, row)) {
        const uint8_t *seats = game_set_seats(set, sqlite3_column_int64(row, 0));
        int seat = sqlite3_column_int(row, 1), relation = relation_of(row, 2, condition->value);
        bool fits = relation & condition->accepts;
        struct seat_marks *mark = seats ? &marks[seats - set->seats] : NULL;
        if (mark && seat == ATTRIBUTE_WHOLE_GAME) {
            mark->by_game = fits ? ALL_SEATS : 0;
        } else if (mark && seat >= 0 && seat < RECORD_MAX_SEATS) {
            mark->has_own |= 1 << seat;
            mark->by_own |= fits << seat;
        }
        relations |= relation;
    }
    return relations;
}

static bool narrow(struct db *db, int64_t tournament_id, const struct condition *condition,
                   struct game_set *set, struct error *error)
{
    struct seat_marks *marks = alloc_zeroed(set->count, sizeof *marks);
    int relations = mark_seats(db, tournament_id, condition, set, marks);
    for (size_t i = 0; i < set->count; i++)
        set->seats[i] &= marks[i].by_own | (marks[i].by_game & ~marks[i].has_own);
    free(marks);
    if (relations == 0)
        return fail_unknown(db, tournament_id, condition->name, error);
    /* As in "sites < many", or "sites > 10 and gold > 5000". */
    if (relations == OTHER_TYPE && cJSON_IsString(condition->value))
        return fail_usage(error, "'%s' is always a number, which '%s' is not", condition->name,
                          condition->value->valuestring);
    return true;
}

static bool choose_all(struct db *db, struct game_set *set, struct error *error)
{
    int64_t first = sql_integer(db, "SELECT min(id) FROM game", NO_ARGS);
    int64_t last = sql_integer(db, "SELECT max(id) FROM game", NO_ARGS);
    if (first < 0 || last - first >= MOST_IDS)
        return fail(error, "the games' ids are too far apart to filter them");
    size_t count = (size_t)(last - first + 1);
    *set = (struct game_set){first, count, memset(alloc_zeroed(count, 1), ALL_SEATS, count)};
    return true;
}

bool attribute_filter_find(struct db *db, int64_t tournament_id, const struct strings *conditions,
                           struct game_set *set, struct error *error)
{
    *set = (struct game_set){0};
    if (conditions->count > FILTER_MOST_CONDITIONS)
        return fail_usage(error, "at most %d conditions can be given", FILTER_MOST_CONDITIONS);
    if (!db_begin(db, error))
        return false;
    bool ok = choose_all(db, set, error);
    for (size_t i = 0; ok && i < conditions->count; i++) {
        struct condition condition;
        ok = read_condition(conditions->items[i], &condition, error)
             && narrow(db, tournament_id, &condition, set, error);
        free(condition.name);
        cJSON_Delete(condition.value);
    }
    return db_end(db, ok, error);
}
