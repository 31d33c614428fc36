#include "db/queries/attribute_sample.h"

#include "base/text.h"
#include "db/sqlite/sql.h"
#include "db/tables/attributes.h"
#include "db/tables/privacy.h"
#include "db/tables/summaries.h"

#include <math.h>
#include <stdlib.h>

enum { COLUMN_SEAT, COLUMN_NAME, COLUMN_VALUE, COLUMN_PRINTER };

/* NULL if there is no room for another. */
static struct attribute_column *find_column(struct attribute_sample *sample, const char *name,
                                            bool is_text, bool is_printed)
{
    for (size_t i = 0; i < sample->column_count; i++)
        if (sample->columns[i].is_text == is_text && text_equal(sample->columns[i].name, name))
            return &sample->columns[i];
    size_t used = is_printed ? sample->printed_count : sample->column_count - sample->printed_count;
    if (used == SAMPLE_MOST_COLUMNS)
        return NULL;
    sample->printed_count += is_printed;
    struct attribute_column *column = &sample->columns[sample->column_count++];
    *column = (struct attribute_column){
        alloc_text(name), is_text, .values = alloc_zeroed(SAMPLE_MOST_RESULTS, sizeof(double))};
    for (size_t i = 0; i < SAMPLE_MOST_RESULTS; i++)
        column->values[i] = NAN;
    return column;
}

static double index_of_text(struct strings *texts, const char *text)
{
    size_t at = 0;
    while (at < texts->count && !text_equal(texts->items[at], text))
        at++;
    if (at == texts->count && at < SAMPLE_MOST_TEXTS)
        strings_add(texts, text);
    return at < texts->count ? (double)at : NAN;
}

/* The seat's own values come last, and replace the game's. */
static void read_attributes(struct db *db, int64_t game_id, int seat,
                            struct attribute_sample *sample)
{
    sqlite3_stmt *row =
        sql_query(db,
                  "SELECT seat, name, value, printed_by FROM attribute WHERE game_id = ?1"
                  " AND +seat IN (-1, ?2) AND " PRIVACY_SHOWS_ATTRIBUTE("?3") " ORDER BY seat",
                  ARGS(sql_int(game_id), sql_int(seat), sql_int(privacy_applies(db))));
    while (sql_next(db, row)) {
        bool is_text = sqlite3_column_type(row, COLUMN_VALUE) == SQLITE_TEXT;
        bool is_printed = sqlite3_column_type(row, COLUMN_PRINTER) != SQLITE_NULL;
        struct attribute_column *column =
            find_column(sample, sql_column_text(row, COLUMN_NAME), is_text, is_printed);
        if (!column)
            continue;
        column->is_printed |= is_printed;
        column->is_of_seat |= sqlite3_column_int(row, COLUMN_SEAT) != ATTRIBUTE_WHOLE_GAME;
        column->values[sample->count] =
            is_text ? index_of_text(&column->texts, sql_column_text(row, COLUMN_VALUE))
                    : sqlite3_column_double(row, COLUMN_VALUE);
    }
}

void attribute_sample_read(struct db *db, int64_t tournament_id, int64_t version_id,
                           int64_t before_seed_index, size_t most_results,
                           struct attribute_sample *sample)
{
    *sample = (struct attribute_sample){0};
    if (!sql_integer(db, "SELECT 1 FROM attribute WHERE tournament_id = ?1",
                     ARGS(sql_int(tournament_id))))
        return;
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT game_id, seat, round, seed_index, score,"
        " (SELECT avg(1 + sign(other.rank - result.rank)) / 2 FROM result other"
        "  WHERE other.game_id = result.game_id AND other.seat <> result.seat)"
        " FROM result INDEXED BY result_by_version"
        " WHERE version_id = ?1 AND tournament_id = ?2 AND +seed_index BETWEEN 0 AND ?3 - 1"
        " AND " RESULT_COUNTS " ORDER BY round DESC, seed_index DESC",
        ARGS(sql_int(version_id), sql_int(tournament_id), sql_int(before_seed_index)));
    while (sql_next(db, row)) {
        sample->is_cut = sample->count == most_results;
        if (sample->is_cut)
            break;
        read_attributes(db, sqlite3_column_int64(row, 0), sqlite3_column_int(row, 1), sample);
        sample->results = alloc_grow(sample->results, sample->count, sizeof *sample->results);
        sample->results[sample->count++] =
            (struct sampled_result){sqlite3_column_int64(row, 2), sqlite3_column_int64(row, 3),
                                    sqlite3_column_int64(row, 4), sqlite3_column_double(row, 5)};
    }
    sql_done(row);
}

void attribute_sample_free(struct attribute_sample *sample)
{
    for (size_t i = 0; i < sample->column_count; i++) {
        free(sample->columns[i].name);
        free(sample->columns[i].values);
        strings_free(&sample->columns[i].texts);
    }
    free(sample->results);
}
