/* Games are streamed in batches. Each batch is its own transaction, so a slow client never blocks a
 * checkpoint of the write-ahead log. */
#include "web/results/game_downloads.h"

#include "base/csv.h"
#include "db/queries/attribute_filter.h"
#include "db/queries/game_rows.h"
#include "web/results/game_selection.h"
#include "web/results/page_data.h"

#include <stdlib.h>

enum { BATCH_GAMES = 500 };

struct games_download {
    struct db *db;
    struct selection selection;
    struct search_position position;
    struct strings columns, attributes;
    bool begun;
};

static cJSON *next_batch(struct games_download *download, bool *done, struct error *error)
{
    cJSON *games = game_search(download->db, &download->selection.filter, &download->position,
                               BATCH_GAMES, error);
    *done = !download->position.started;
    return games;
}

static bool next_json(void *state, struct buffer *out, bool *done, struct error *error)
{
    struct games_download *download = state;
    cJSON *games = next_batch(download, done, error);
    if (!games)
        return false;
    for (const cJSON *game = games->child; game; game = game->next) {
        buffer_add_text(out, download->begun ? ",\n" : "[");
        json_write(out, game);
        download->begun = true;
    }
    if (*done)
        buffer_add_text(out, download->begun ? "]\n" : "[]\n");
    cJSON_Delete(games);
    return true;
}

/* A CSV file has one header, but different games have different penalties, measures and
 * attributes. So unless the download is of a single tournament, each of those is one cell of JSON.
 */
static void encode_counts_as_json(cJSON *line)
{
    static const char *const keys[] = {"penalties", "measures", "attributes"};
    for (size_t i = 0; i < COUNT(keys); i++) {
        char *text = json_print(json_get(line, keys[i]));
        json_set_text(line, keys[i], text);
        free(text);
    }
}

static bool next_csv(void *state, struct buffer *out, bool *done, struct error *error)
{
    struct games_download *download = state;
    cJSON *games = next_batch(download, done, error);
    if (!games)
        return false;
    const struct game_filter *filter = &download->selection.filter;
    game_search_drop_repeats(games, filter->order);
    cJSON *lines = game_rows_by_player(games, filter->tournament_id ? &download->attributes : NULL);
    for (cJSON *line = lines->child; line; line = line->next)
        if (!filter->tournament_id)
            encode_counts_as_json(line);
    csv_write(out, lines, &download->columns);
    if (*done && download->columns.count == 0)
        buffer_add_text(out, GAME_ROWS_BARE_HEADING ",matched\r\n");
    cJSON_Delete(lines);
    return true;
}

static void close_download(void *state)
{
    struct games_download *download = state;
    db_close(download->db);
    selection_free(&download->selection);
    strings_free(&download->columns);
    strings_free(&download->attributes);
    free(download);
}

static bool start_download(const struct request *request, struct response *response,
                           struct error *error)
{
    struct games_download *download = alloc_zeroed(1, sizeof *download);
    response->stream.state = download;
    response->stream.close = close_download;
    if (selection_read(request->db, &request->parameters, &download->selection, error))
        download->db = db_open(request->db_path, DB_READ_OR_EMPTY, error);
    if (download->selection.filter.tournament_id)
        attribute_filter_names(request->db, download->selection.filter.tournament_id,
                               &download->attributes);
    if (download->db) {
        db_make_public(download->db, HIDDEN_CAUSE);
        db_stop_when(download->db, request->is_abandoned, request->client);
    }
    return download->db;
}

bool download_games_csv(const struct request *request, struct response *response,
                        struct error *error)
{
    respond_download(response, "text/csv; charset=utf-8", "games.csv");
    response->stream.next = next_csv;
    return start_download(request, response, error);
}

bool download_games_json(const struct request *request, struct response *response,
                         struct error *error)
{
    respond_download(response, "application/json", "games.json");
    response->stream.next = next_json;
    return start_download(request, response, error);
}
