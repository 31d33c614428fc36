#include "web/results/game_selection.h"

#include "base/text.h"
#include "db/queries/bot_history.h"
#include "db/tables/tournaments.h"
#include "web/results/page_data.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *const results[] = {"win", "draw", "loss", NULL};
static const char *const statuses[] = {"ok", "fault", "crashed", "timeout", "invalid", NULL};
static const char *const answers[] = {"no", "yes", NULL};
static const char *const sorts[] = {[GAMES_NEWEST] = "newest",
                                    [GAMES_OLDEST] = "oldest",
                                    [GAMES_LOWEST] = "lowest",
                                    [GAMES_HIGHEST] = "highest",
                                    [GAMES_FIRST] = "first",
                                    [GAMES_LAST] = "last",
                                    NULL};

const char *selection_sort_name(enum game_order order)
{
    return sorts[order];
}

/* Leaves `*index` alone if the parameter is not given. */
static bool read_choice(const struct request *request, const char *name, const char *const *choices,
                        int *index, struct error *error)
{
    const char *value = request_parameter(request, name);
    return !value || text_to_choice(value, choices, "", name, index, error);
}

static bool read_bots(const struct request *request, const char *name, struct selection *selection,
                      const char **ids, struct error *error)
{
    char *label = page_read_name(request, name, spelling_of_bot);
    if (!label)
        return true;
    cJSON *rows =
        bot_history_find_versions(request->db, label, request_parameter(request, "game"), error);
    free(label);
    if (!rows)
        return false;
    struct buffer list = {0};
    for (const cJSON *row = rows->child; row; row = row->next)
        buffer_printf(&list, "%c%" PRId64, list.length ? ',' : '[', json_integer(row, "id"));
    buffer_add_byte(&list, ']');
    *ids = list.bytes;
    strings_adopt(&selection->texts, buffer_take(&list));
    cJSON_Delete(rows);
    return true;
}

static bool read_tournament(const struct request *request, int64_t *id, struct error *error)
{
    char *name = page_read_name(request, "tournament", spelling_of_tournament);
    struct tournament tournament = {0};
    bool ok = !name || tournament_load(request->db, name, &tournament, error);
    *id = tournament.id;
    tournament_free(&tournament);
    free(name);
    return ok;
}

bool selection_read(const struct request *request, struct selection *selection, struct error *error)
{
    struct game_filter *filter = &selection->filter;
    int result = -1, status = -1, sort = GAMES_NEWEST, counted = 0;
    if (!read_choice(request, "result", results, &result, error)
        || !read_choice(request, "status", statuses, &status, error)
        || !read_choice(request, "counted", answers, &counted, error)
        || !read_choice(request, "sort", sorts, &sort, error))
        return false;
    filter->outcome = result < 0 ? NULL : results[result];
    filter->status = status < 0 ? NULL : statuses[status];
    filter->counted = counted;
    filter->order = (enum game_order)sort;
    const char *seed = request_parameter(request, "seed");
    filter->has_seed = seed;
    return (!seed || page_read_seed(seed, &filter->seed, error))
           && read_tournament(request, &filter->tournament_id, error)
           && read_bots(request, "bot", selection, &filter->bots, error)
           && read_bots(request, "opponent", selection, &filter->opponents, error);
}

void selection_free(struct selection *selection)
{
    strings_free(&selection->texts);
}
