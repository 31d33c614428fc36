#include "web/results/ladder_view.h"

#include "base/text.h"
#include "db/queries/ladder_history.h"
#include "runner/standings/ladder_deadline.h"

enum { LATEST_GAMES = 10 };

cJSON *ladder_view_describe(struct db *db, const struct tournament *ladder, struct error *error)
{
    struct ladder_setup setup;
    if (!db_begin(db, error))
        return NULL;
    bool ok = ladder_load_setup(db, ladder->id, &setup, error);
    cJSON *view = ladder_history_counts(db, ladder->id);
    if (ok && view) {
        json_set_text(view, "notice", setup.notice);
        json_set(view, "deadline", deadline_describe(&setup));
        json_set_flag(view, "paused", setup.paused);
        json_set_number(view, "placement_games", LADDER_PLACEMENT_GAMES);
        json_set(view, "latest_games", ladder_history_games(db, ladder->id, LATEST_GAMES));
    }
    return json_keep_if(db_end(db, ok, error), view);
}

const char *ladder_view_other_name(const cJSON *row)
{
    const char *player = json_text(row, "player");
    return *player && !text_equal(player, json_text(row, "bot")) ? player : NULL;
}

void ladder_view_arrange(cJSON *page)
{
    cJSON *view = json_get(page, "ladder"), *leaders = cJSON_AddArrayToObject(view, "leaders");
    for (cJSON *row = json_get(page, "standings")->child; row; row = row->next) {
        json_set_text(row, "other_name", ladder_view_other_name(row));
        cJSON_AddItemToArray(leaders, cJSON_CreateString(json_text(row, "bot")));
    }
}

cJSON *query_ladder_history(const struct request *request, struct error *error)
{
    struct tournament ladder;
    if (!tournament_load(request->db, request->wildcards.items[0], &ladder, error))
        return NULL;
    cJSON *lines = NULL;
    if (tournament_is_ladder(&ladder))
        lines = ladder_history_ratings(request->db, ladder.id);
    else
        fail_not_found(error, "'%s' is not a ladder, so it has no history", ladder.name);
    tournament_free(&ladder);
    return lines;
}
