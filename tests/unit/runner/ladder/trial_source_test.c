/* The share of the workers that private trials get. The clock is simulated: every game takes one
 * second, and trials are always waiting. */

#include "base/monotonic.h"
#include "db/sqlite/sql.h"
#include "db/tables/ladder_trials.h"
#include "runner/games/outside_games.h"
#include "runner/ladder/trial_source.h"
#include "tests/support/invented_games.h"
#include "tests/support/invented_ladder.h"
#include "tests/support/unit.h"

#include <string.h>

enum { SECONDS = 4, MOST_JOBS = 8, PLAYERS = 2 };

static struct error error;
static int64_t simulated_ns;

static int64_t read_clock(void)
{
    return simulated_ns;
}

/* The invented versions have no program, so they cannot be unpacked. */
static void add_trials(struct db *db, const struct tournament *ladder)
{
    struct build build = {0};
    strings_add(&build.recipe.command, "/bin/true");
    struct new_version version = {ladder->game, "tried", "", .build = &build};
    int64_t id;
    must(versions_store(db, &version, &id, &error) && db_begin(db, &error), &error);
    cJSON *players = cJSON_CreateArray();
    for (int seat = 0; seat < ladder->seats; seat++)
        json_set_number(json_add_object(players), "version_id", (double)id);
    for (size_t i = 0; i < (size_t)PLAYERS * LADDER_TRIALS_KEPT; i++)
        ladder_trial_add(db, ladder->id, i % PLAYERS, players);
    must(db_end(db, true, &error), &error);
    cJSON_Delete(players);
    build_free(&build);
}

static void finish(struct trial_source *source, struct game_record *record)
{
    record->played_ns = NS_PER_S;
    for (int seat = 0; seat < record->seats; seat++) {
        strcpy(record->players[seat].status, "ok");
        record->players[seat].penalties = cJSON_CreateObject();
        record->players[seat].measures = cJSON_CreateObject();
    }
    game_record_rank(record, false);
    must(trial_source_take(source, record, &error), &error);
}

/* Offers every worker to the trials, and returns how many they took. */
static int play_a_second(struct trial_source *source, int jobs, bool is_resting)
{
    struct game_record records[MOST_JOBS];
    struct match match;
    int given = 0;
    for (bool found = true; found && given < jobs; given += found)
        must(trial_source_next(source, is_resting, &found, &match, &records[given], &error),
             &error);
    simulated_ns += NS_PER_S;
    for (int i = 0; i < given; i++)
        finish(source, &records[i]);
    return given;
}

static int count_trials(int jobs, bool is_resting)
{
    struct db *db = db_open("/nonexistent.db", DB_READ_OR_EMPTY, &error);
    must(db, &error);
    struct referee_traits traits = {.least_seats = 2, .most_seats = 2};
    struct invented_ladder invented = invent_ladder(db, "cup", refereed_game("race", &traits),
                                                    (struct ladder_size){PLAYERS, 3, 2, 1});
    const struct tournament *ladder = &invented.tournament;
    add_trials(db, ladder);
    struct supervisor_options options = {.jobs = jobs, .cache = unpack_cache_create(true, &error)};
    struct settings settings;
    must(options.cache && settings_from_json(&settings, ladder->game, ladder->options, &error),
         &error);
    struct supervisor supervisor = {db, .options = &options};
    struct trial_source *source = trial_source_create(&supervisor, ladder, &settings, read_clock);
    int count = 0;
    for (int second = 0; second < SECONDS; second++)
        count += play_a_second(source, jobs, is_resting);
    trial_source_free(source);
    unpack_cache_destroy(options.cache);
    invented_ladder_free(&invented);
    db_close(db);
    return count;
}

TEST(trials_get_up_to_a_quarter_of_the_games)
{
    static const int jobs[] = {1, 2, 3, 4, MOST_JOBS};
    for (size_t i = 0; i < COUNT(jobs); i++) {
        int quarter = jobs[i] * SECONDS / 4;
        assert_in_range(count_trials(jobs[i], false), quarter / 2 + 1, quarter);
    }
}

TEST(trials_need_no_pause_while_the_ladder_rests)
{
    assert_int_equal(count_trials(1, true), SECONDS);
}

int main(void)
{
    json_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trials_get_up_to_a_quarter_of_the_games),
        cmocka_unit_test(trials_need_no_pause_while_the_ladder_rests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
