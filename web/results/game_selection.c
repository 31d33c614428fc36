#include "web/results/game_selection.h"

#include "base/text.h"
#include "db/queries/attribute_filter.h"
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
static bool read_choice(const struct fields *fields, const char *name, const char *const *choices,
                        int *index, struct error *error)
{
    const char *value = fields_get_filled(fields, name);
    return !value || text_to_choice(value, choices, "", name, index, error);
}

static bool read_bots(struct db *db, const struct fields *fields, const char *name,
                      struct selection *selection, const char **ids, struct error *error)
{
    char *label = page_read_name(db, fields, name, spelling_of_bot);
    if (!label)
        return true;
    cJSON *rows = bot_history_find_versions(db, label, fields_get_filled(fields, "game"), error);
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

static bool read_tournament(struct db *db, const struct fields *fields, int64_t *id,
                            struct error *error)
{
    char *name = page_read_name(db, fields, "tournament", spelling_of_tournament);
    struct tournament tournament = {0};
    bool ok = !name || tournament_load(db, name, &tournament, error);
    *id = name ? tournament.id : *id;
    tournament_free(&tournament);
    free(name);
    return ok;
}

static bool read_conditions(struct db *db, const struct fields *fields, struct selection *selection,
                            struct error *error)
{
    fields_get_all(fields, "where", &selection->where);
    if (selection->where.count == 0)
        return true;
    selection->filter.among = &selection->games;
    return attribute_filter_find(db, selection->filter.tournament_id, &selection->where,
                                 &selection->games, error);
}

bool selection_read(struct db *db, const struct fields *fields, struct selection *selection,
                    struct error *error)
{
    struct game_filter *filter = &selection->filter;
    int result = -1, status = -1, sort = GAMES_NEWEST, counted = 0;
    if (!read_choice(fields, "result", results, &result, error)
        || !read_choice(fields, "status", statuses, &status, error)
        || !read_choice(fields, "counted", answers, &counted, error)
        || !read_choice(fields, "sort", sorts, &sort, error))
        return false;
    filter->outcome = result < 0 ? NULL : results[result];
    filter->status = status < 0 ? NULL : statuses[status];
    filter->counted = counted;
    filter->order = (enum game_order)sort;
    const char *seed = fields_get_filled(fields, "seed");
    filter->has_seed = seed;
    return (!seed || page_read_seed(seed, &filter->seed, error))
           && read_tournament(db, fields, &filter->tournament_id, error)
           && read_bots(db, fields, "bot", selection, &filter->bots, error)
           && read_bots(db, fields, "opponent", selection, &filter->opponents, error)
           && read_conditions(db, fields, selection, error);
}

void selection_free(struct selection *selection)
{
    strings_free(&selection->texts);
    strings_free(&selection->where);
    free(selection->games.seats);
}
