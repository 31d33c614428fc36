#include "runner/tune/tuning_description.h"

#include "db/tables/tunings.h"
#include "runner/tune/tuned_ranges.h"

#include <sys/param.h>

/* A solo test needs some hundred seeds to accept a small gain. */
enum { LEAST_CHECK_SEEDS = 500, GAMES_PER_CHECK_SEED = 2 };

static cJSON *read_ranges(struct db *db, const struct tournament_request *request,
                          const struct bot_list *bot_list, struct error *error)
{
    size_t count;
    cJSON *start = versions_get(db, bot_list_entries(bot_list, &count)->version_id, error);
    cJSON *ranges = start ? tuned_ranges_read(&request->ranges, bot_list_first_probe(bot_list),
                                              json_text(start, "parameters"), error)
                          : NULL;
    cJSON_Delete(start);
    return ranges;
}

static bool fail_other(const struct tournament *tuning, const char *what, struct error *error)
{
    return fail_usage(error,
                      "'%s' has %s, and a tuning cannot change that; go on with 'sensei resume', "
                      "or give another --name",
                      tuning->name, what);
}

static bool check_same(struct db *db, const struct tournament *tuning,
                       const struct bot_list *bot_list, const cJSON *ranges, struct error *error)
{
    size_t count;
    const struct bot_list_entry *entries = bot_list_entries(bot_list, &count);
    for (size_t i = 0; i < MAX(count, tuning->entrant_count); i++)
        if (i >= MIN(count, tuning->entrant_count)
            || tuning->entrants[i].version_id != entries[i].version_id)
            return fail_other(tuning, i == 0 ? "another starting version" : "other opponents",
                              error);
    cJSON *stored = tuning_load(db, tuning->id, error);
    bool ok = stored
              && (cJSON_Compare(json_get(stored, "ranges"), ranges, true)
                  || fail_other(tuning, "other parameters or ranges", error));
    cJSON_Delete(stored);
    return ok;
}

static bool is_continued_by(struct db *db, struct tournament_request request,
                            const struct bot_list *bot_list, const cJSON *ranges, const char *name)
{
    struct tournament fresh = {0}, stored = {0};
    struct error differs;
    bool fits = description_read(db, &request, &fresh, &differs);
    request.name = name;
    fits = fits && description_read(db, &request, &stored, &differs)
           && cJSON_Compare(fresh.options, stored.options, true)
           && stored.planned_games == (request.games > 0 ? request.games : TUNING_DEFAULT_GAMES)
           && check_same(db, &stored, bot_list, ranges, &differs);
    tournament_free(&fresh);
    tournament_free(&stored);
    return fits;
}

static bool read_draft(struct db *db, struct tournament_request request,
                       const struct bot_list *bot_list, const cJSON *ranges,
                       struct tournament *draft, struct error *error)
{
    struct strings unfinished = {0};
    bool ok = tunings_unfinished(db, &unfinished, error);
    for (size_t i = 0; ok && !request.name && i < unfinished.count; i++)
        if (is_continued_by(db, request, bot_list, ranges, unfinished.items[i]))
            request.name = unfinished.items[i];
    ok = ok && description_read(db, &request, draft, error);
    strings_free(&unfinished);
    return ok;
}

static bool add_entrants(struct tournament *draft, const struct bot_list *bot_list,
                         struct error *error)
{
    size_t count;
    const struct bot_list_entry *entries = bot_list_entries(bot_list, &count);
    if (count > 1 && draft->seats == 1)
        return fail_usage(error, "--against is for games with opponents, and %s has none",
                          draft->game);
    for (size_t i = 0; i < count; i++)
        tournament_add_entrant(draft, (struct entrant){.version_id = entries[i].version_id});
    return true;
}

static bool save(struct db *db, const struct tournament_request *request, const cJSON *ranges,
                 struct tournament *draft, struct error *error)
{
    int64_t games = request->games > 0 || draft->id != 0 ? request->games : TUNING_DEFAULT_GAMES;
    if (request->seeds == 0 && games > draft->planned_games)
        draft->seeds = MAX(draft->seeds, MAX(LEAST_CHECK_SEEDS, games / GAMES_PER_CHECK_SEED));
    return tournament_save(db, draft, error) && tuning_save(db, draft->id, ranges, games, error);
}

bool tuning_description_store(struct db *db, const struct tournament_request *request,
                              struct bot_list *bot_list, struct tournament *tuning,
                              struct error *error)
{
    *tuning = (struct tournament){0};
    if (!db_begin(db, error))
        return false;
    struct tournament draft = {0};
    cJSON *ranges =
        bot_list_register(bot_list, db, error) ? read_ranges(db, request, bot_list, error) : NULL;
    bool ok = ranges && read_draft(db, *request, bot_list, ranges, &draft, error)
              && (draft.id != 0 ? check_same(db, &draft, bot_list, ranges, error)
                                : add_entrants(&draft, bot_list, error))
              && save(db, request, ranges, &draft, error)
              && tournament_load(db, draft.name, tuning, error);
    cJSON_Delete(ranges);
    tournament_free(&draft);
    return db_end(db, ok, error);
}
