/* The files are the responses of a site whose templates see `site.exported`. They hold no more than
 * `sensei serve` shows to anyone, and no link leads out of them. */
#include "web/results/site_export.h"

#include "base/compression.h"
#include "base/files.h"
#include "db/queries/game_search.h"
#include "db/queries/ladder_history.h"
#include "runner/replay/replay_json.h"
#include "runner/standings/standings.h"
#include "web/http/site.h"
#include "web/results/game_page.h"
#include "web/results/page_data.h"
#include "web/results/routes.h"

#include "base/format.h"
#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_MODE = 0666, STATUS_OK = 200, MOST_EXPORTED_TURNS = 20000 };

/* Deflated to save room, and in base64 to need no escaping. */
static cJSON *encode(const struct buffer *json)
{
    struct buffer packed = {0};
    pack(json, PACK_TEXT, &packed);
    size_t size = sodium_base64_encoded_len(packed.length, sodium_base64_VARIANT_ORIGINAL);
    char *text = alloc_zeroed(size, 1);
    sodium_bin2base64(text, size, (const unsigned char *)packed.bytes, packed.length,
                      sodium_base64_VARIANT_ORIGINAL);
    cJSON *encoded = cJSON_CreateString(text);
    free(text);
    buffer_free(&packed);
    return encoded;
}

/* `key` is what the viewer would have requested after /api/games/ID/. */
static bool add_part(cJSON *game, const char *key, replay_writer *write,
                     struct replay_cursor *cursor, int64_t page, struct error *error)
{
    struct buffer json = {0};
    bool ok =
        write(cursor, page, &json, error) && page_add(json_get(game, "parts"), key, encode(&json));
    buffer_free(&json);
    return ok;
}

/* One cursor goes through them all, so the game is read only once. */
static bool add_pages(struct db *db, cJSON *game, const char *name, replay_writer *write,
                      struct error *error)
{
    struct replay_cursor *cursor = replay_cursor_open(db, json_integer(game, "id"), error);
    bool ok = cursor;
    for (int64_t page = 0;
         ok
         && (page == 0 || (replay_cursor_has_turn(cursor) && cursor->turn < MOST_EXPORTED_TURNS));
         page++)
        ok = add_part(game, format_short("%s/%" PRId64, name, page).text, write, cursor, page,
                      error);
    replay_cursor_close(cursor);
    return ok;
}

static bool add_parts(struct db *db, cJSON *game, struct error *error)
{
    cJSON_AddObjectToObject(game, "parts");
    struct replay_cursor *cursor = replay_cursor_open(db, json_integer(game, "id"), error);
    bool ok = cursor && add_part(game, "outline", replay_write_outline, cursor, 0, error);
    replay_cursor_close(cursor);
    return ok && add_pages(db, game, "frames", replay_write_frames, error)
           && add_pages(db, game, "inputs", replay_write_inputs, error);
}

/* A page that is opened from file:// cannot fetch, so an exported game embeds its replay. */
static cJSON *query_exported_game(const struct request *request, struct error *error)
{
    cJSON *game = query_game(request, error);
    return json_keep_if(!json_flag(game, "has_replay") || add_parts(request->db, game, error),
                        game);
}

static const struct route exported_routes[] = {
    {"/games/*", query_exported_game, .template = "results/game"},
    {0},
};

struct exporter {
    const struct export_request *options;
    struct site *site;
    struct strings static_paths; /* those that the pages so far have named */
    struct strings logged_games; /* the ids of those that link to a referee's log */
};

static bool check_folder(const char *path, struct error *error)
{
    if (!*path)
        return fail_usage(error, "the folder's name is empty");
    DIR *folder = opendir(path);
    if (!folder)
        return errno == ENOENT || fail_errno(error, "cannot export to %s", path);
    int entries = 0;
    while (entries <= 2 && readdir(folder))
        entries++;
    closedir(folder);
    return entries <= 2 /* . and .. */
           || fail(error, "cannot export to %s: it is not empty; name a new folder", path);
}

/* Adds the bot's best game that is not among `games` yet, if it has one. */
static bool add_next_best(struct db *db, const struct tournament *tournament, const cJSON *bot,
                          struct search_position *position, cJSON *games, struct error *error)
{
    struct short_text ids = format_short("[%lld]", (long long)json_integer(bot, "version_id"));
    struct game_filter filter = {tournament->id, ids.text, .has_replay = true,
                                 .order = game_order_by_merit(tournament, true)};
    cJSON *found = game_search(db, &filter, position, 1, error);
    if (found && found->child && !page_find(games, "id", json_get(found->child, "id")))
        cJSON_AddItemToArray(games, cJSON_DetachItemFromArray(found, 0));
    cJSON_Delete(found);
    return found;
}

static cJSON *choose_games(struct db *db, const struct tournament *tournament, size_t most,
                           struct error *error)
{
    cJSON *standings = standings_rows(db, tournament, true, error), *games = cJSON_CreateArray();
    struct search_position *positions =
        alloc_zeroed((size_t)cJSON_GetArraySize(standings) + 1, sizeof *positions);
    bool ok = standings;
    for (bool first = true, more = true; ok && more; first = false) {
        more = false;
        struct search_position *position = positions;
        for (const cJSON *bot = standings->child; ok && bot; bot = bot->next, position++)
            if ((first || position->started) && (size_t)cJSON_GetArraySize(games) < most) {
                ok = add_next_best(db, tournament, bot, position, games, error);
                more = true;
            }
    }
    free(positions);
    cJSON_Delete(standings);
    return json_keep_if(ok, games);
}

/* A ladder's page embeds what it would otherwise fetch for its chart. */
static bool add_history(struct db *db, const struct tournament *tournament, cJSON *globals,
                        struct error *error)
{
    return !tournament_is_ladder(tournament)
           || (db_begin(db, error)
               && page_add(globals, "history",
                           db_end_with(db, ladder_history_ratings(db, tournament->id), error)));
}

/* A value in a page has its quotes escaped, so only a template's own attribute can match. */
static void collect_static_paths(struct exporter *exporter, const char *html)
{
    for (const char *at = html; (at = strstr(at, "=\"static/"));) {
        at += strlen("=\"");
        char *path = alloc_slice(at, strcspn(at, "\""));
        if (!strings_contain(&exporter->static_paths, path))
            strings_add(&exporter->static_paths, path);
        free(path);
    }
}

static bool save(struct exporter *exporter, const char *address, const char *file_name,
                 struct error *error)
{
    struct request request = {0};
    struct response response;
    site_answer(exporter->site, address, &request, &response);
    char *path = alloc_format("%s/%s", exporter->options->folder, file_name);
    bool ok = response.status == STATUS_OK
                  ? file_create(path, response.body.bytes, response.body.length, FILE_MODE, error)
                  : fail(error, "cannot export %s: %s", path, json_text(response.data, "error"));
    if (ok && response.template)
        collect_static_paths(exporter, buffer_text(&response.body));
    if (ok && json_flag(response.data, "has_referee_log"))
        strings_adopt(&exporter->logged_games,
                      alloc_format("%" PRId64, json_integer(response.data, "id")));
    free(path);
    response_free(&response);
    request_free(&request);
    return ok;
}

static bool save_all(struct exporter *exporter, const char *tournament, const cJSON *games,
                     struct error *error)
{
    struct buffer address = {0};
    buffer_add_text(&address, "/tournaments/");
    url_add_encoded(&address, tournament);
    bool ok = save(exporter, address.bytes, "index.html", error);
    for (const cJSON *game = games->child; ok && game; game = game->next) {
        long long id = json_integer(game, "id");
        ok = save(exporter, format_short("/games/%lld", id).text,
                  format_short("game-%lld.html", id).text, error);
    }
    buffer_free(&address);
    for (size_t i = 0; ok && i < exporter->logged_games.count; i++) {
        const char *id = exporter->logged_games.items[i];
        ok = save(exporter, format_short("/api/games/%s/referee-log", id).text,
                  format_short("game-%s-referee.txt", id).text, error);
    }
    const struct strings *paths = &exporter->static_paths;
    for (size_t i = 0; ok && i < paths->count; i++)
        ok = save(exporter, paths->items[i], paths->items[i], error);
    return ok;
}

bool site_export(struct db *db, const struct export_request *options, size_t *replay_count,
                 struct error *error)
{
    struct tournament tournament = {0};
    cJSON *globals = cJSON_CreateObject();
    json_set_flag(globals, "exported", true);
    json_set_text(globals, "root", "");
    db_make_public(db, HIDDEN_CAUSE);
    struct site_options site_options = {
        .db_path = db_path(db), .tables = {exported_routes, result_routes}, .facts = globals};
    struct exporter exporter = {.options = options};
    bool ok =
        (options->tournament ? tournament_load(db, options->tournament, &tournament, error)
                             : tournament_load_for_leaderboard(db, &tournament, error))
        && check_folder(options->folder, error)
        && page_add(globals, "games", choose_games(db, &tournament, options->most_replays, error))
        && add_history(db, &tournament, globals, error)
        && (exporter.site = site_create(&site_options, error))
        && save_all(&exporter, tournament.name, json_get(globals, "games"), error);
    *replay_count = (size_t)cJSON_GetArraySize(json_get(globals, "games"));
    site_free(exporter.site);
    strings_free(&exporter.static_paths);
    strings_free(&exporter.logged_games);
    cJSON_Delete(globals);
    tournament_free(&tournament);
    return ok;
}
