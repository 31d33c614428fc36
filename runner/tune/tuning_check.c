#include "runner/tune/tuning_check.h"

#include "base/stats/sequential_settings.h"
#include "base/text.h"
#include "db/tables/tunings.h"
#include "runner/tournament/description.h"
#include "runner/tournament/schedule.h"
#include "runner/tournament/seeds.h"
#include "runner/tune/tuning_report.h"
#include "runner/versions/parameters.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

static void add_bot(struct strings *bots, const char *prefix, const cJSON *version,
                    const char *parameters)
{
    strings_adopt(bots, alloc_format("%s%s@%" PRId64 "%s%s", prefix, json_text(version, "bot"),
                                     json_integer(version, "version"), *parameters ? ":" : "",
                                     parameters));
}

/* True if an opponent is the same bot with the tuned values already. */
static bool is_an_opponent(const cJSON *report)
{
    const cJSON *start = json_get(report, "start");
    struct strings parameters = {0};
    struct error ignored;
    bool is_read = parameters_read(&parameters, json_text(start, "parameters"), &ignored)
                   && parameters_read(&parameters, json_text(report, "assignments"), &ignored);
    char *text = parameters_text(&parameters);
    bool found = false;
    for (const cJSON *bot = json_get(report, "against")->child; is_read && bot; bot = bot->next)
        found |= text_equal(text, json_text(bot, "parameters"))
                 && text_equal(json_text(bot, "bot"), json_text(start, "bot"));
    free(text);
    strings_free(&parameters);
    return found;
}

static struct bot_list *read_bots(struct db *db, const struct game *game, const cJSON *report,
                                  bool trusted, struct error *error)
{
    struct bot_list_request request = {.game = game, .trusted = trusted};
    char *note = alloc_format("tuned in %s", json_text(report, "name"));
    request.note = note;
    /* A version cannot play itself under one name. */
    add_bot(&request.bots, is_an_opponent(report) ? "tuned=" : "", json_get(report, "start"),
            json_text(report, "assignments"));
    add_bot(&request.bots, "", json_get(report, "start"), "");
    for (const cJSON *bot = json_get(report, "against")->child; bot; bot = bot->next)
        add_bot(&request.bots, "", bot, "");
    struct bot_list *bot_list = bot_list_read(db, &request, error);
    strings_free(&request.bots);
    free(note);
    return bot_list;
}

/* NAME-check, or NAME-check-2 and so on. NULL, for the usual name, if that is too long. */
static char *choose_name(struct db *db, const struct tournament *tuning)
{
    for (int number = 1;; number++) {
        char *name = number == 1 ? alloc_format("%s-check", tuning->name)
                                 : alloc_format("%s-check-%d", tuning->name, number);
        struct error error;
        struct tournament other;
        bool is_taken = tournament_load(db, name, &other, &error);
        tournament_free(&other);
        if (!is_taken && error.kind == ERROR_NOT_FOUND && tournament_check_name(name, &error))
            return name;
        free(name);
        if (!is_taken)
            return NULL;
    }
}

static int64_t check_budget(const struct tournament *tuning)
{
    return MIN(tuning->seeds, SEQUENTIAL_MAX_BUDGET);
}

static bool store_check(struct db *db, const struct tournament *tuning,
                        const struct settings *settings, struct bot_list *bot_list,
                        struct tournament *check, struct error *error)
{
    /* The master seed comes from a round that the trials do not play, and differs with the budget.
     */
    struct short_text master =
        seed_text(settings->game, schedule_seed(tuning, 2, tuning->planned_games));
    char *name = choose_name(db, tuning);
    struct tournament_request request = {.game = settings->game,
                                         .name = name,
                                         .seeds = check_budget(tuning),
                                         .master_seed = master.text,
                                         .test = cJSON_CreateObject(),
                                         .opponents = tuning->entrant_count - 1};
    settings_to_strings(settings, &request.assignments);
    bool ok = description_store(db, &request, bot_list, check, error)
              && tuning_set_comparison(db, tuning->id, check->id, error);
    strings_free(&request.assignments);
    cJSON_Delete(request.test);
    free(name);
    return ok;
}

/* Leaves `check` empty if there is none. */
static bool load_check(struct db *db, const struct tournament *tuning, struct tournament *check,
                       struct error *error)
{
    *check = (struct tournament){0};
    cJSON *stored = tuning_load(db, tuning->id, error);
    const char *name = json_text(stored, "comparison");
    bool ok = stored && (!*name || tournament_load(db, name, check, error));
    cJSON_Delete(stored);
    return ok;
}

/* The same, but one that ran out of seeds gets any that the tuning has gained since. */
static bool load_extended(struct db *db, const struct tournament *tuning, const struct game *game,
                          struct tournament *check, struct error *error)
{
    *check = (struct tournament){0};
    if (!db_begin(db, error))
        return false;
    struct tournament_request request = {.game = game, .seeds = check_budget(tuning)};
    struct tournament draft;
    bool ok = load_check(db, tuning, &draft, error)
              && (draft.id == 0
                  || (seeds_apply(&request, &draft, error) && tournament_save(db, &draft, error)
                      && tournament_load(db, draft.name, check, error)));
    tournament_free(&draft);
    return db_end(db, ok, error);
}

/* Another process may have stored it meanwhile, or raised the budget. */
static bool store_once(struct db *db, const struct tournament *tuning,
                       const struct settings *settings, struct bot_list *bot_list,
                       struct tournament *check, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    struct tournament now = {0};
    bool ok = tournament_load(db, tuning->name, &now, error) && load_check(db, tuning, check, error)
              && (check->id != 0 || now.planned_games != tuning->planned_games
                  || store_check(db, tuning, settings, bot_list, check, error));
    tournament_free(&now);
    return db_end(db, ok, error);
}

bool tuning_check_open(struct db *db, const struct tournament *tuning, bool trusted,
                       struct tournament *check, struct error *error)
{
    struct settings settings;
    if (!settings_from_json(&settings, tuning->game, tuning->options, error)
        || !load_extended(db, tuning, settings.game, check, error))
        return false;
    if (check->id != 0)
        return true;
    cJSON *report = tuning_report(db, tuning, error);
    struct bot_list *bot_list = NULL;
    bool ok = report
              && (json_flag(report, "unchanged")
                  || ((bot_list = read_bots(db, settings.game, report, trusted, error))
                      && store_once(db, tuning, &settings, bot_list, check, error)));
    bot_list_destroy(bot_list);
    cJSON_Delete(report);
    return ok;
}

bool tuning_check_conclude(struct db *db, const struct tournament *tuning, struct error *error)
{
    struct tournament now = {0}, check = {0};
    if (!db_begin(db, error))
        return false;
    /* Another process may have raised the budget meanwhile. */
    bool ok =
        tournament_load(db, tuning->name, &now, error) && load_check(db, &now, &check, error)
        && (now.planned_games != tuning->planned_games
            || tournament_finish(db, &now, check.id != 0 ? check.verdict : "not-better", error));
    tournament_free(&now);
    tournament_free(&check);
    return db_end(db, ok, error);
}
