#include "web/results/game_list.h"

#include "base/text.h"
#include "db/queries/attribute_columns.h"
#include "db/tables/tournaments.h"
#include "web/results/game_selection.h"
#include "web/results/page_data.h"

#include <inttypes.h>
#include <stdlib.h>

enum { PAGE_GAMES = 50, MOST_PAGE_GAMES = 1000 };

static const char *const filter_names[] = {"tournament", "bot",  "opponent", "result", "status",
                                           "seed",       "sort", "game",     "counted"};

static bool read_position(const struct request *request, struct search_position *position,
                          struct error *error)
{
    const char *text = request_parameter(request, "after");
    if (!text)
        return true;
    struct strings parts = {0};
    text_split(text, '.', &parts);
    position->started = parts.count == SEARCH_POSITION_PARTS;
    for (size_t i = 0; position->started && i < SEARCH_POSITION_PARTS; i++)
        position->started =
            text_to_integer(parts.items[i], &position->parts[i]) && position->parts[i] != INT64_MIN;
    strings_free(&parts);
    return position->started || fail_usage(error, "'after' must be as an earlier page gave it");
}

/* Adds `filters`, as they were given; `query`, the same as a query string; and `next`, the query
 * string of the next page. */
static void add_links(const struct request *request, cJSON *page,
                      const struct search_position *position)
{
    cJSON *filters = cJSON_AddObjectToObject(page, "filters");
    struct buffer query = {0};
    for (size_t i = 0; i < COUNT(filter_names); i++) {
        const char *value = request_parameter(request, filter_names[i]);
        json_set_text(filters, filter_names[i], value);
        if (value) {
            buffer_printf(&query, "%s%s=", query.length ? "&" : "", filter_names[i]);
            url_add_encoded(&query, value);
        }
    }
    struct strings where = {0};
    fields_get_all(&request->parameters, "where", &where);
    json_set(filters, "where", json_from_strings(&where));
    for (size_t i = 0; i < where.count; i++) {
        buffer_printf(&query, "%swhere=", query.length ? "&" : "");
        url_add_encoded(&query, where.items[i]);
    }
    strings_free(&where);
    json_set_text(page, "query", buffer_text(&query));
    buffer_printf(&query, "%safter", query.length ? "&" : "");
    for (size_t i = 0; i < SEARCH_POSITION_PARTS; i++)
        buffer_printf(&query, "%c%" PRId64, i ? '.' : '=', position->parts[i]);
    if (request_parameter(request, "limit"))
        buffer_printf(&query, "&limit=%ld", strtol(request_parameter(request, "limit"), NULL, 10));
    json_set_text(page, "next", position->started ? query.bytes : NULL);
    buffer_free(&query);
}

/* Adds `attribute_names`, and gives each game the `cells` of its matching side. */
static void add_attribute_columns(const struct request *request, cJSON *page)
{
    cJSON *game, *games = json_get(page, "games");
    struct strings where = {0}, names = {0};
    if (games) /* else the conditions may be what was refused */
        fields_get_all(&request->parameters, "where", &where);
    attribute_columns_choose(games, &where, &names);
    json_set(page, "attribute_names", json_from_strings(&names));
    cJSON_ArrayForEach (game, games) {
        const cJSON *own =
            cJSON_GetArrayItem(json_get(game, "players"), (int)json_integer(game, "seat"));
        json_set(game, "cells", attributes_of_player(game, own, &names));
    }
    strings_free(&where);
    strings_free(&names);
}

/* Adds what the form suggests, and which columns the table needs. */
static bool add_view(const struct request *request, cJSON *page, struct error *error)
{
    cJSON *game, *games = json_get(page, "games");
    add_attribute_columns(request, page);
    if (!page_arrange_games(request->db, games, error))
        return false;
    cJSON_ArrayForEach (game, games) {
        if (json_integer(game, "seats") > 1)
            json_set_flag(page, "duel", true);
        if (json_flag(game, "many_seats"))
            json_set_flag(page, "any_many_seats", true);
    }
    json_set_flag(page, "paged", request_parameter(request, "after"));
    return page_add(page, "tournaments",
                    tournaments_list(request->db, INT64_MAX, PAGE_SUGGESTIONS, error))
           && page_add(page, "bots", page_suggest_bots(request->db));
}

cJSON *query_games(const struct request *request, struct error *error)
{
    struct selection selection = {0};
    struct search_position position = {0};
    int64_t limit = PAGE_GAMES;
    cJSON *page = cJSON_CreateObject();
    bool ok =
        request_integer(request, "limit", 1, MOST_PAGE_GAMES, &limit, error)
        && read_position(request, &position, error)
        && selection_read(request->db, &request->parameters, &selection, error)
        && page_add(page, "games",
                    game_search(request->db, &selection.filter, &position, (size_t)limit, error));
    selection_free(&selection);
    if (ok)
        add_links(request, page, &position);
    return json_keep_if(ok && (request->api || add_view(request, page, error)), page);
}

cJSON *query_games_form(const struct request *request, struct error *error)
{
    cJSON *page = cJSON_CreateObject();
    add_links(request, page, &(struct search_position){0});
    return json_keep_if(add_view(request, page, error), page);
}
