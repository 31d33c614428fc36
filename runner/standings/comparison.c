#include "runner/standings/comparison.h"

#include "base/text.h"
#include "runner/games/settings.h"

#include <stdlib.h>
#include <sys/param.h>

cJSON *test_settings_to_json(const struct sequential_settings *settings)
{
    cJSON *json = cJSON_CreateObject();
    json_set_flag(json, "no-regression", settings->no_regression);
    json_set_number(json, "margin", settings->margin);
    json_set_number(json, "lower", settings->lower);
    json_set_number(json, "upper", settings->upper);
    json_set_number(json, "cap", settings->cap);
    json_set_number(json, "alpha", settings->alpha);
    json_set_number(json, "beta", settings->beta);
    json_set_flag(json, "normalized", settings->model == ELO_NORMALIZED);
    json_set_number(json, "budget", (double)settings->budget);
    /* Absent otherwise, as in older versions' tests, so that those of the same rule still merge. */
    if (sequential_guard(settings) == GUARD_SCALED)
        json_set_text(json, "guard", "scaled");
    return json;
}

/* Known from the format, even before a new comparison has its entrants. */
static bool has_opponents(const struct tournament *tournament)
{
    return text_equal(tournament->format, POOL_FORMAT);
}

static size_t count_opponents(const struct tournament *tournament)
{
    return MAX(tournament->entrant_count, COMPARED_SIDES) - COMPARED_SIDES;
}

struct sequential_settings comparison_settings(const struct tournament *tournament)
{
    const cJSON *json = tournament->test;
    return (struct sequential_settings){
        .duel = tournament->seats > 1,
        .by_shares = method_for(tournament->seats, has_opponents(tournament)) == METHOD_SHARES,
        .opponents = count_opponents(tournament),
        .no_regression = json_flag(json, "no-regression"),
        .margin = json_number_or_nan(json, "margin"),
        .lower = json_number_or_nan(json, "lower"),
        .upper = json_number_or_nan(json, "upper"),
        .cap = json_number_or_nan(json, "cap"),
        .fixed_guard = !json_get(json, "guard"),
        .alpha = json_number_or_nan(json, "alpha"),
        .beta = json_number_or_nan(json, "beta"),
        .model = json_flag(json, "normalized") ? ELO_NORMALIZED : ELO_LOGISTIC,
        .budget = json_integer(json, "budget"),
    };
}

size_t comparison_tables(const struct tournament *tournament)
{
    size_t opponents = count_opponents(tournament), tables = opponents > 0;
    while (opponents > 0 && tables * (size_t)(tournament->seats - 1) % opponents != 0)
        tables++;
    return tables;
}

size_t comparison_games_per_seed(const struct tournament *tournament)
{
    return COMPARED_SIDES * MAX(comparison_tables(tournament) * (size_t)tournament->seats, 1);
}

bool comparison_start(struct comparison *comparison, const struct tournament *tournament,
                      struct error *error)
{
    *comparison =
        (struct comparison){.tournament = tournament, .settings = comparison_settings(tournament)};
    size_t opponents = comparison->settings.opponents;
    if (!tournament->test || tournament->entrant_count < COMPARED_SIDES
        || (opponents > 0) != (has_opponents(tournament) && tournament->seats > 1))
        return fail(error, "'%s' is not a comparison of two bots", tournament->name);
    struct settings settings;
    if (!settings_from_json(&settings, tournament->game, tournament->options, error))
        return false;
    int64_t *ids = alloc_zeroed(tournament->entrant_count, sizeof *ids);
    for (size_t i = 0; i < tournament->entrant_count; i++)
        ids[i] = tournament->entrants[i].version_id;
    comparison->matchup = matchup_create(settings.game, tournament->seats, ids[0], ids[1],
                                         ids + COMPARED_SIDES, opponents);
    free(ids);
    comparison->test = sequential_create(&comparison->settings, error);
    return comparison->test;
}

bool comparison_open(struct comparison *comparison, struct db *db,
                     const struct tournament *tournament, struct error *error)
{
    return comparison_start(comparison, tournament, error)
           && comparison_advance(comparison, db, error);
}

bool comparison_add_seed(struct comparison *comparison, const struct seated_games *games)
{
    struct matchup *matchup = &comparison->matchup;
    struct shared_seed seed;
    if (games->count != comparison_games_per_seed(comparison->tournament)
        || !matchup_read(matchup, games, &seed))
        return false;
    /* A solo test needs only the lead, and the size of the baseline's score. */
    if (matchup->method == METHOD_SCORES)
        sequential_add_scores(comparison->test, seed.b_score + seed.lead, seed.b_score);
    else if (matchup->method == METHOD_PAIRS)
        sequential_add_pair(comparison->test, seed.points);
    else
        sequential_add_meetings(comparison->test, matchup->meetings);
    comparison->seeds = alloc_grow(comparison->seeds, comparison->count, sizeof *comparison->seeds);
    comparison->seeds[comparison->count++] =
        (struct compared_seed){seed, sequential_status(comparison->test).evidence};
    return true;
}

bool comparison_advance(struct comparison *comparison, struct db *db, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    struct seed_cursor cursor =
        seated_games_from(db, comparison->tournament->id, (int64_t)comparison->count);
    struct seated_games games = {0};
    while (!comparison_verdict(comparison) && cursor.row
           && cursor.next.index == (int64_t)comparison->count) {
        games.count = 0;
        seated_games_read(&cursor, &games);
        if (!comparison_add_seed(comparison, &games))
            break;
    }
    seated_games_close(&cursor);
    free(games.items);
    return db_end(db, true, error);
}

const char *comparison_verdict(const struct comparison *comparison)
{
    static const char *const words[] = {
        [TEST_CONTINUE] = NULL,
        [TEST_H1] = "better",
        [TEST_H0] = "not-better",
        [TEST_UNDECIDED_BUDGET] = "undecided",
        [TEST_UNDECIDED_TAIL] = "undecided",
        [TEST_UNDECIDED_OPPONENTS] = "undecided",
    };
    return comparison->test ? words[sequential_status(comparison->test).verdict] : NULL;
}

void comparison_close(struct comparison *comparison)
{
    sequential_destroy(comparison->test);
    matchup_free(&comparison->matchup);
    free(comparison->seeds);
    *comparison = (struct comparison){0};
}
