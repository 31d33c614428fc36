#include "runner/ladder/trials.h"

#include "base/format.h"
#include "base/text.h"
#include "db/tables/ladder_trials.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

enum { MOST_TRIALS_A_MINUTE = 6 };
_Static_assert((int)MOST_TRIALS_A_MINUTE <= (int)LADDER_TRIALS_KEPT, "the kept ones are counted");

static bool check_rate(const cJSON *trials, struct error *error)
{
    if (text_equal(json_text(trials->child, "state"), "waiting"))
        return fail_usage(error, "your last trial is still waiting to be played");
    const cJSON *counted = cJSON_GetArrayItem(trials, MOST_TRIALS_A_MINUTE - 1);
    /* After the clock has been set back, an age may be negative. */
    return !counted || llabs(json_integer(counted, "age_s")) >= 60
           || fail_usage(error, "a player can start %d trials a minute; wait a little",
                         MOST_TRIALS_A_MINUTE);
}

/* The caller frees it. */
static char *label_of(const cJSON *version)
{
    return alloc_format("%s@%" PRId64, json_text(version, "bot"), json_integer(version, "version"));
}

/* With NULL, the newest. */
static const cJSON *find_own(const cJSON *candidates, const char *typed)
{
    int64_t number = 0;
    if (typed && !text_to_integer(typed, &number))
        return NULL;
    for (const cJSON *row = candidates->child; row; row = row->next)
        if (json_flag(row, "is_own") && (!typed || json_integer(row, "version") == number))
            return row;
    return NULL;
}

static const cJSON *find_named(const cJSON *candidates, const char *typed,
                               int (*compare)(const char *, const char *))
{
    for (const cJSON *row = candidates->child; row; row = row->next) {
        char *label = label_of(row);
        bool fits = compare(typed, label) == 0 || compare(typed, json_text(row, "bot")) == 0;
        free(label);
        if (fits)
            return row;
    }
    return NULL;
}

/* The refusal is the same whether or not somebody has such a version without entering it. */
static const cJSON *find_rival(const cJSON *candidates, const char *typed, struct error *error)
{
    const cJSON *rival = find_own(candidates, typed);
    if (rival || (rival = find_named(candidates, typed, strcmp))
        || (rival = find_named(candidates, typed, strcasecmp)))
        return rival;
    struct strings labels = {0};
    for (const cJSON *row = candidates->child; row; row = row->next)
        strings_adopt(&labels, label_of(row));
    error_set(error, ERROR_USAGE, "'%s' is neither one of your versions nor one that plays now",
              typed);
    fail_with_choices(error, typed, &labels);
    strings_free(&labels);
    return NULL;
}

static bool is_seated(const cJSON *players, const cJSON *version)
{
    for (const cJSON *row = players->child; row; row = row->next)
        if (json_integer(row, "version_id") == json_integer(version, "version_id"))
            return true;
    return false;
}

/* If every rival has a seat, one of them gets another. Without rivals, the version meets itself. */
static const cJSON *draw_rival(const cJSON *candidates, const cJSON *players)
{
    const cJSON *drawn = NULL;
    uint32_t seen = 0;
    for (const cJSON *row = candidates->child; row; row = row->next)
        if (!json_flag(row, "is_own") && !is_seated(players, row)
            && randombytes_uniform(++seen) == 0)
            drawn = row;
    int rivals = cJSON_GetArraySize(players) - 1;
    if (drawn || rivals == 0)
        return drawn ? drawn : players->child;
    return cJSON_GetArrayItem(players, 1 + (int)randombytes_uniform((uint32_t)rivals));
}

static bool choose_players(const cJSON *candidates, const struct trial_request *request, int seats,
                           cJSON *players, struct error *error)
{
    const cJSON *version = find_own(candidates, request->version);
    if (!version)
        return request->version ? fail_usage(error, "'version' must be the number of one of yours")
                                : fail_usage(error, "upload a bot first");
    int most_rivals = MAX(seats - 1, 1);
    if (request->rivals.count > (size_t)most_rivals)
        return fail_usage(error, "a trial of this game takes at most %d rival%s", most_rivals,
                          plural(most_rivals));
    cJSON_AddItemToArray(players, cJSON_Duplicate(version, true));
    for (size_t i = 0; i < request->rivals.count; i++) {
        const cJSON *rival = find_rival(candidates, request->rivals.items[i], error);
        if (!rival)
            return false;
        cJSON_AddItemToArray(players, cJSON_Duplicate(rival, true));
    }
    while (cJSON_GetArraySize(players) < seats)
        cJSON_AddItemToArray(players, cJSON_Duplicate(draw_rival(candidates, players), true));
    return true;
}

bool trials_request(struct db *db, const struct tournament *ladder,
                    const struct trial_request *request, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    cJSON *trials = ladder_trials_list(db, ladder->id, request->player);
    cJSON *candidates = ladder_trial_candidates(db, ladder->id, request->player);
    cJSON *players = cJSON_CreateArray();
    bool ok = choose_players(candidates, request, ladder->seats, players, error)
              && check_rate(trials, error);
    if (ok)
        ladder_trial_add(db, ladder->id, request->player, players);
    cJSON_Delete(players);
    cJSON_Delete(candidates);
    cJSON_Delete(trials);
    return db_end(db, ok, error);
}

static const char *outcome_of(const cJSON *players)
{
    const cJSON *own = players->child, *rival = own->next;
    int64_t behind = json_integer(own, "rank") - json_integer(rival, "rank");
    return behind < 0 ? "win" : behind > 0 ? "loss" : "draw";
}

static void describe_trial(cJSON *trial, int seats, bool has_ended)
{
    const cJSON *players = json_get(trial, "players");
    if (seats == 2 && cJSON_GetArraySize(players) == 2
        && text_equal(json_text(trial, "state"), "played"))
        json_set_text(trial, "outcome", outcome_of(players));
    if (has_ended && text_equal(json_text(trial, "state"), "waiting"))
        json_set_text(trial, "state", "dropped");
    cJSON_DeleteItemFromObjectCaseSensitive(trial, "age_s");
}

void trials_describe(struct db *db, const struct tournament *ladder, size_t player, bool has_ended,
                     cJSON *page)
{
    cJSON *trials = ladder_trials_list(db, ladder->id, player);
    json_set(page, "trials", trials);
    cJSON *form = cJSON_AddObjectToObject(page, "trial_form");
    json_set(form, "rivals", ladder_trial_candidates(db, ladder->id, player));
    struct error refusal;
    json_set_text(form, "refusal", check_rate(trials, &refusal) ? NULL : refusal.text);
    for (cJSON *trial = trials->child; trial; trial = trial->next)
        describe_trial(trial, ladder->seats, has_ended);
}
