/* A ladder's standings, on invented games. */

#include "db/sqlite/sql.h"
#include "db/tables/ladders.h"
#include "db/tables/summaries.h"
#include "runner/games/outside_games.h"
#include "runner/standings/analysis.h"
#include "runner/standings/appearances.h"
#include "runner/standings/filter.h"
#include "runner/standings/standings.h"
#include "tests/support/invented_games.h"
#include "tests/support/invented_ladder.h"
#include "tests/support/numbers.h"
#include "tests/support/unit.h"

#include <stdlib.h>

enum { PLAYERS = 8, VERSIONS = 20, GAMES = 600 };

struct cup {
    struct db *db;
    struct invented_ladder invented;
    struct tournament *ladder;
};

static struct error error;

/* Without a path it is kept in memory. */
static void cup_open(struct cup *cup, const char *path, int seats)
{
    cup->db = path ? db_open(path, DB_WRITE_OR_CREATE, &error)
                   : db_open("/nonexistent.db", DB_READ_OR_EMPTY, &error);
    must(cup->db, &error);
    struct referee_traits traits = {.least_seats = seats, .most_seats = seats};
    cup->invented = invent_ladder(cup->db, "cup", refereed_game("race", &traits),
                                  (struct ladder_size){PLAYERS, VERSIONS, GAMES, 1});
    cup->ladder = &cup->invented.tournament;
}

static void cup_close(struct cup *cup)
{
    invented_ladder_free(&cup->invented);
    db_close(cup->db);
}

static struct standings standings_of(struct db *db, const struct tournament *ladder, bool may_lag)
{
    struct standings standings;
    must(standings_load(db, ladder, may_lag, &standings, &error), &error);
    return standings;
}

static const struct standing *find(const struct standings *standings, int64_t version_id)
{
    for (size_t i = 0; i < standings->count; i++)
        if (standings->bots[i].version_id == version_id)
            return &standings->bots[i];
    return NULL;
}

static double rating_of(struct db *db, const struct tournament *ladder, int64_t version_id,
                        bool may_lag)
{
    struct standings standings = standings_of(db, ladder, may_lag);
    double rating = find(&standings, version_id)->rating.value;
    standings_free(&standings);
    return rating;
}

static int64_t enter_newcomer(struct cup *cup)
{
    invent_entrant(cup->db, cup->ladder, "newcomer", 0);
    int64_t id = cup->ladder->entrants[cup->ladder->entrant_count - 1].version_id;
    must(ladder_enter_house_bot(cup->db, cup->ladder->id, id, false, &error), &error);
    return id;
}

/* The first seat wins unless `second_wins`. */
static void store_duel(struct cup *cup, int64_t seed, int64_t first, int64_t second,
                       bool second_wins)
{
    struct game_record record = {.tournament_id = cup->ladder->id,
                                 .source = "emulator",
                                 .round = 1,
                                 .seed_index = GAMES + seed,
                                 .seats = 2};
    snprintf(record.seed, sizeof record.seed, "%d", (int)seed);
    for (int seat = 0; seat < 2; seat++)
        record.players[seat] = (struct seat_record){.version_id = seat ? second : first,
                                                    .score = seat == second_wins,
                                                    .status = "ok",
                                                    .penalties = cJSON_CreateObject(),
                                                    .measures = cJSON_CreateObject()};
    must(games_store(cup->db, &record, &error), &error);
    game_record_free(&record);
}

static void beat(struct cup *cup, int64_t winner, int64_t loser, int pairs)
{
    for (int seed = 0; seed < pairs; seed++) {
        store_duel(cup, seed, winner, loser, false);
        store_duel(cup, seed, loser, winner, true);
    }
}

TEST(versions_that_play_are_ranked_and_the_retired_follow)
{
    for (int seats = 1; seats <= 3; seats++) {
        struct cup cup;
        cup_open(&cup, NULL, seats);
        struct standings standings = standings_of(cup.db, cup.ladder, false);
        assert_int_equal(standings.count, VERSIONS);
        assert_int_equal(standings.retired_count, VERSIONS - PLAYERS - 1);
        for (size_t i = 0; i < standings.count; i++) {
            const struct standing *bot = &standings.bots[i];
            bool is_house = bot->version_id == cup.invented.first_version_id;
            assert_int_equal(json_flag(bot->row, "retired"), i > PLAYERS);
            assert_near(json_number_or_nan(bot->row, "rank"), i > PLAYERS ? NAN : (double)i + 1, 0);
            assert_int_equal(json_flag(bot->row, "house"), is_house);
            assert_string_equal(json_text(bot->row, "player"), is_house ? "" : bot->name);
            assert_int_equal(json_flag(bot->row, "provisional"),
                             json_integer(bot->row, "games") < LADDER_PLACEMENT_GAMES);
            assert_true(i == 0 || i > PLAYERS || bot->rating.value <= bot[-1].rating.value);
            assert_true(i < PLAYERS || !bot->close_to_next);
        }
        standings_free(&standings);
        cup_close(&cup);
    }
}

TEST(a_version_without_a_whole_pair_is_provisional_and_unrated)
{
    struct cup cup;
    cup_open(&cup, NULL, 2);
    int64_t id = enter_newcomer(&cup);
    for (int games = 0; games < 2; games++) {
        must(analysis_store(cup.db, cup.ladder, &error), &error);
        struct standings standings = standings_of(cup.db, cup.ladder, true);
        const struct standing *bot = &standings.bots[PLAYERS + 1];
        assert_int_equal(bot->version_id, id);
        assert_int_equal(json_integer(bot->row, "games"), games);
        assert_true(bot->provisional && !bot->ranked && isnan(bot->rating.value));
        standings_free(&standings);
        store_duel(&cup, games, id, cup.invented.first_version_id, false);
    }
    cup_close(&cup);
}

TEST(a_version_that_always_loses_moves_no_other_rating)
{
    struct cup cup;
    cup_open(&cup, NULL, 2);
    struct standings before = standings_of(cup.db, cup.ladder, false);
    beat(&cup, cup.invented.first_version_id, enter_newcomer(&cup), LADDER_PLACEMENT_GAMES);
    struct standings after = standings_of(cup.db, cup.ladder, false);
    const struct standing *middle = &before.bots[PLAYERS / 2];
    struct estimate rating = find(&after, middle->version_id)->rating;
    assert_near(rating.value, middle->rating.value, 5);
    assert_near(rating.high - rating.low, middle->rating.high - middle->rating.low, 5);
    standings_free(&before);
    standings_free(&after);
    cup_close(&cup);
}

TEST(a_removed_player_is_not_listed_and_still_counts_for_the_others)
{
    struct cup cup;
    cup_open(&cup, NULL, 2);
    struct standings before = standings_of(cup.db, cup.ladder, false);
    struct player_record removed = {.id = "player0", .name = "player0", .removed = true};
    must(players_save(cup.db, cup.ladder->id, 0, &removed, &error), &error);
    struct standings after = standings_of(cup.db, cup.ladder, false);
    assert_int_equal(after.count - after.retired_count, PLAYERS);
    double shift = after.bots->rating.value - find(&before, after.bots->version_id)->rating.value;
    for (const struct standing *bot = after.bots; bot < after.bots + after.count; bot++) {
        assert_string_not_equal(bot->name, "player0");
        assert_near(bot->rating.value, find(&before, bot->version_id)->rating.value + shift, 1e-5);
    }
    standings_free(&before);
    standings_free(&after);
    cup_close(&cup);
}

TEST(a_page_gets_the_same_rows_for_the_versions_that_it_selects)
{
    struct cup cup;
    cup_open(&cup, NULL, 2);
    struct standings all = standings_of(cup.db, cup.ladder, false), some;
    must(analysis_store(cup.db, cup.ladder, &error), &error);
    cJSON *others = cJSON_CreateArray();
    cJSON_AddItemToArray(others, cJSON_Duplicate(all.bots[VERSIONS - 2].row, true));
    must(standings_load_playing_and(cup.db, cup.ladder, others, &some, &error), &error);
    assert_int_equal(some.count, PLAYERS + 2);
    for (size_t i = 0; i < some.count; i++)
        assert_true(
            cJSON_Compare(some.bots[i].row, all.bots[i > PLAYERS ? VERSIONS - 2 : i].row, true));
    cJSON *appearances = appearances_of_version(cup.db, all.bots->version_id, 1);
    assert_true(json_flag(appearances->child, "elo"));
    assert_near(json_number(appearances->child, "low"), all.bots->rating.low, 1e-9);
    cJSON_Delete(appearances);
    cJSON_Delete(others);
    standings_free(&some);
    standings_free(&all);
    cup_close(&cup);
}

TEST(a_page_fits_only_once_nobody_runs_the_ladder)
{
    char *folder = scratch_create(), *path = alloc_format("%s/sensei.db", folder);
    struct cup cup;
    cup_open(&cup, path, 2);
    int64_t house = cup.invented.first_version_id;
    struct db *runner = db_open(path, DB_WRITE, &error), *page = db_open(path, DB_READ, &error);
    bool is_ours;
    must(runner && page && db_claim(runner, cup.ladder->id, &is_ours, &error)
             && analysis_store(runner, cup.ladder, &error),
         &error);
    double stored = rating_of(page, cup.ladder, house, true);
    beat(&cup, house, house + VERSIONS - 1, 5);
    double fresh = rating_of(page, cup.ladder, house, false);
    assert_true(fresh > stored);
    assert_near(rating_of(page, cup.ladder, house, true), stored, 0);
    db_close(runner);
    assert_near(rating_of(page, cup.ladder, house, true), fresh, 0);
    db_close(page);
    cup_close(&cup);
    free(path);
    scratch_remove(folder);
}

TEST(a_fit_is_out_of_date_if_a_version_retires_meanwhile)
{
    struct cup cup;
    cup_open(&cup, NULL, 2);
    char *revision = summaries_revision(cup.db, cup.ladder->id);
    must(ladder_retire(cup.db, cup.ladder->id, cup.invented.first_version_id, &error), &error);
    summaries_mark_analysed(cup.db, cup.ladder, revision);
    assert_int_equal(sql_integer(cup.db, "SELECT analysed FROM tournament", NO_ARGS), 0);
    free(revision);
    cup_close(&cup);
}

TEST(quantiles_are_exact_unless_they_may_lag)
{
    struct cup cup;
    cup_open(&cup, NULL, 2);
    int64_t house = cup.invented.first_version_id;
    must(analysis_store(cup.db, cup.ladder, &error), &error);
    store_duel(&cup, 0, house, house + VERSIONS - 1, true);
    must(analysis_store(cup.db, cup.ladder, &error), &error);
    for (int may_lag = 0; may_lag < 2; may_lag++) {
        struct standings standings = standings_of(cup.db, cup.ladder, may_lag);
        assert_int_equal(json_number(json_get(find(&standings, house)->row, "scores"), "min") > 0,
                         may_lag);
        standings_free(&standings);
    }
    cup_close(&cup);
}

/* A filter sums the games anew, so this also checks the invented summaries. */
TEST(a_filter_that_takes_every_game_changes_nothing)
{
    for (int seats = 1; seats <= 3; seats++) {
        struct cup cup;
        cup_open(&cup, NULL, seats);
        struct standings all = standings_of(cup.db, cup.ladder, false);
        struct standings_filter filter = {0};
        strings_add(&filter.where, "start_hp > 0");
        must(standings_filter_begin(&filter, cup.db, cup.ladder, &error), &error);
        struct standings filtered = standings_of(cup.db, cup.ladder, false);
        assert_true(cJSON_Compare(all.rows, filtered.rows, true));
        standings_filter_end(&filter, cup.db);
        standings_free(&filtered);
        standings_free(&all);
        cup_close(&cup);
    }
}

int main(void)
{
    json_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(versions_that_play_are_ranked_and_the_retired_follow),
        cmocka_unit_test(a_version_without_a_whole_pair_is_provisional_and_unrated),
        cmocka_unit_test(a_version_that_always_loses_moves_no_other_rating),
        cmocka_unit_test(a_removed_player_is_not_listed_and_still_counts_for_the_others),
        cmocka_unit_test(a_page_gets_the_same_rows_for_the_versions_that_it_selects),
        cmocka_unit_test(a_page_fits_only_once_nobody_runs_the_ladder),
        cmocka_unit_test(a_fit_is_out_of_date_if_a_version_retires_meanwhile),
        cmocka_unit_test(quantiles_are_exact_unless_they_may_lag),
        cmocka_unit_test(a_filter_that_takes_every_game_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
