#include "runner/standings/appearances.h"

#include "base/stats/estimate.h"
#include "base/text.h"
#include "runner/standings/analysis.h"

/* A solo game is rated by its mean score, and any other by the share of the points that it won
 * from the other seats. Those figures cover all rounds: the last one of a knockout is the one that
 * it lost. A ladder pairs equals, so that all take about half, and its latest Elo counts instead.
 */
static void rate_appearance(cJSON *row)
{
    struct estimate rating = moments_estimate((struct moments){
        json_integer(row, "games"), json_number(row, "rating"), json_number(row, "spread")});
    if (json_flag(row, "duel")) {
        json_set_number(row, "games", json_number(row, "all_games"));
        json_set_number(row, "faults", json_number(row, "all_faults"));
        rating = (struct estimate){100 * json_number(row, "points") / json_number(row, "games"),
                                   NAN, NAN};
    }
    if (json_flag(row, "duel") && text_equal(json_text(row, "kind"), "ladder")) {
        rating = analysis_estimate(json_get(row, "fitted"));
        json_set_flag(row, "elo", true);
    }
    json_set_number(row, "rating", rating.value);
    json_set_number(row, "low", rating.low);
    json_set_number(row, "high", rating.high);
    cJSON_DeleteItemFromObjectCaseSensitive(row, "spread");
    cJSON_DeleteItemFromObjectCaseSensitive(row, "points");
    cJSON_DeleteItemFromObjectCaseSensitive(row, "fitted");
}

cJSON *appearances_of_version(struct db *db, int64_t version_id, int limit)
{
    cJSON *row, *rows = bot_history_appearances(db, version_id, limit);
    cJSON_ArrayForEach (row, rows)
        rate_appearance(row);
    return rows;
}

cJSON *appearances_by_version(struct db *db, const char *game, const char *name, int limit)
{
    cJSON *row, *rows = bot_history_versions(db, game, name, limit);
    cJSON_ArrayForEach (row, rows) {
        cJSON *latest = appearances_of_version(db, json_integer(row, "version_id"), 1);
        json_set(row, "latest", cJSON_DetachItemFromArray(latest, 0));
        cJSON_Delete(latest);
    }
    return rows;
}
