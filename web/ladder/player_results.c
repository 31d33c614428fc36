#include "web/ladder/player_results.h"

#include "base/format.h"
#include "db/queries/ladder_results.h"
#include "db/tables/ladders.h"
#include "runner/standings/standings.h"

#include <inttypes.h>

enum { SHOWN_GAMES = 10, SHOWN_FAULTS = 5 };

static void copy_members(cJSON *to, const cJSON *from, const char *const *keys)
{
    for (; *keys; keys++)
        json_set(to, *keys, cJSON_Duplicate(json_get(from, *keys), true));
}

static void add_rating(const struct standing *bot, cJSON *row)
{
    copy_members(row, bot->row,
                 (const char *const[]){"rank", "rating", "low", "high", "provisional", NULL});
    json_set_number(row, "margin", (bot->rating.high - bot->rating.low) / 2);
}

static const struct standing *find_standing(const struct standings *standings, int64_t version_id)
{
    for (size_t i = 0; i < standings->count; i++)
        if (standings->bots[i].version_id == version_id)
            return &standings->bots[i];
    return NULL;
}

/* Every version that plays, best first, with the shown version's results against it. */
static void add_rivals(struct db *db, const struct standings *standings, int64_t shown_id,
                       cJSON *page)
{
    cJSON *met = ladder_results_by_rival(db, standings->tournament->id, shown_id);
    cJSON *rows = cJSON_AddArrayToObject(page, "rivals");
    const struct standing *own = find_standing(standings, shown_id);
    for (size_t i = 0; i < standings->count; i++) {
        const struct standing *bot = &standings->bots[i];
        const cJSON *results = json_flag(bot->row, "retired")
                                   ? NULL
                                   : json_get(met, format_short("%" PRId64, bot->version_id).text);
        if (!results)
            continue;
        cJSON *row = json_add_object(rows);
        copy_members(row, bot->row, (const char *const[]){"bot", "version", "house", NULL});
        add_rating(bot, row);
        json_set_flag(row, "is_shown", bot == own);
        json_set_number(row, "lead", own ? standings_lead(standings, own, bot).value : NAN);
        if (standings->tournament->seats > 1)
            copy_members(row, results,
                         (const char *const[]){"wins", "draws", "losses", "earlier", NULL});
    }
    cJSON_Delete(met);
}

static void add_games(struct db *db, int64_t ladder_id, const cJSON *version, cJSON *page)
{
    int64_t id = json_integer(version, "version_id");
    json_set(page, "games", ladder_results_games(db, ladder_id, id, RESULTS_LATEST, SHOWN_GAMES));
    json_set(page, "losses", ladder_results_games(db, ladder_id, id, RESULTS_LOST, SHOWN_GAMES));
    json_set(page, "faults",
             json_integer(version, "faults")
                 ? ladder_results_games(db, ladder_id, id, RESULTS_FAULTY, SHOWN_FAULTS)
                 : cJSON_CreateArray());
}

static void add_shown(const struct standings *standings, const cJSON *version, cJSON *page)
{
    cJSON *shown = cJSON_Duplicate(version, true);
    json_set(page, "shown", shown);
    if (!shown)
        return;
    const struct standing *bot = find_standing(standings, json_integer(version, "version_id"));
    if (bot)
        copy_members(shown, bot->row,
                     (const char *const[]){"wins", "draws", "losses", "mean_place", NULL});
    json_set_flag(shown, "is_being_placed",
                  json_flag(version, "is_playing")
                      && json_integer(version, "games") < LADDER_PLACEMENT_GAMES);
}

bool view_player_results(struct db *db, const struct tournament *ladder, size_t player,
                         int64_t number, cJSON *page, struct error *error)
{
    struct standings standings;
    bool ok = standings_load(db, ladder, true, &standings, error);
    int64_t last_id = ladder_results_last_entered(db, ladder->id, player);
    cJSON *shown = NULL, *version, *versions = ladder_results_versions(db, ladder->id, player);
    json_set(page, "versions", versions);
    cJSON_ArrayForEach (version, versions) {
        int64_t id = json_integer(version, "version_id");
        const struct standing *bot = find_standing(&standings, id);
        if (bot)
            add_rating(bot, version);
        if (number ? json_integer(version, "version") == number : id == last_id)
            shown = version;
    }
    json_set_number(page, "placement_games", LADDER_PLACEMENT_GAMES);
    add_shown(&standings, shown, page);
    add_rivals(db, &standings, json_integer(shown, "version_id"), page);
    add_games(db, ladder->id, shown, page);
    standings_free(&standings);
    return ok
           && (shown || !number
               || fail_usage(error, "this player has no version '%" PRId64 "'", number));
}
