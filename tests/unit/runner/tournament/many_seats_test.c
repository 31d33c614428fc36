#include "db/sqlite/sql.h"
#include "runner/tournament/seating.h"
#include "tests/support/invented_league.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <sys/param.h>

#define SEATED "SELECT count(*) AS n FROM result GROUP BY version_id, seat"

enum { MOST_BOTS = 70 }; /* beyond 57, no two of eight places need share a distance */

static struct invented_league league_of(int seats, const char *format, int bots, int64_t seeds)
{
    return league_invent((struct referee_traits){0}, seats, format, bots, seeds);
}

static int64_t ask(const struct invented_league *league, const char *sql)
{
    struct error error;
    int64_t answer = sql_integer(league->db, sql, NO_ARGS);
    if (!sql_ok(league->db, &error))
        fail_msg("%s", error.text);
    return answer;
}

static void assert_each_bot_has_every_seat_equally(const struct invented_league *league)
{
    assert_int_equal(ask(league, "SELECT count(*) FROM (SELECT version_id FROM (SELECT version_id,"
                                 " count(*) AS n FROM result GROUP BY version_id, seat)"
                                 " GROUP BY 1 HAVING min(n) = max(n)"
                                 " AND count(*) = (SELECT seats FROM tournament))"),
                     league->tournament.entrant_count);
}

static char *list_games(const struct invented_league *league)
{
    return sql_string(league->db,
                      "SELECT group_concat(seed || ':' || lineup)"
                      " FROM (SELECT * FROM game ORDER BY seed, lineup)",
                      NO_ARGS);
}

static void assert_same_games(const struct invented_league *one,
                              const struct invented_league *other)
{
    char *first = list_games(one), *second = list_games(other);
    assert_string_equal(first, second);
    free(first);
    free(second);
}

/* How many more times the pair that meets most does so than the pair that meets least. */
static int check_tables(size_t count, int size)
{
    int64_t ids[MOST_BOTS] = {0};
    int meetings[MOST_BOTS][MOST_BOTS] = {0}, held[MOST_BOTS * 2][MOST_BOTS] = {0};
    for (size_t i = 0; i < count; i++)
        ids[i] = (int64_t)i;
    struct tables tables = seating_tables(ids, count, size);
    assert_in_range(tables.count, 1, MAX(count, 20));
    for (size_t at = 0; at < tables.count; at++) {
        const int64_t *bots = tables.items[at].version_ids;
        for (int i = 0; i < size; i++) {
            assert_true(++held[at][bots[i]] <= (size + (int)count - 1) / (int)count);
            for (int j = 0; j < size; j++)
                meetings[bots[i]][bots[j]]++;
        }
        for (size_t earlier = 0; earlier < at; earlier++)
            assert_memory_not_equal(held[earlier], held[at], sizeof held[at]);
    }
    free(tables.items);
    int least = INT32_MAX, most = 0;
    for (size_t i = 1; i < count; i++) {
        assert_int_equal(meetings[i][i], meetings[0][0]);
        least = MIN(least, meetings[0][i]);
        most = MAX(most, meetings[0][i]);
    }
    return most - least;
}

TEST(tables_differ_and_pairs_meet_evenly)
{
    for (int size = 2; size <= GAME_MAX_SEATS; size++)
        for (size_t count = 2; count <= MOST_BOTS; count++)
            assert_in_range(check_tables(count, size), 0, 3);
}

TEST(every_bot_has_every_seat_equally_often)
{
    const struct {
        int seats, bots, games_a_seed;
    } cases[] = {{3, 2, 6},  {3, 3, 3},  {3, 5, 30}, {3, 7, 21}, {4, 2, 2},
                 {5, 9, 45}, {8, 3, 24}, {8, 8, 8},  {8, 12, 96}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct invented_league league = league_of(cases[i].seats, "round-robin", cases[i].bots, 2);
        assert_int_equal(league_count_missing(&league), 2 * cases[i].games_a_seed);
        assert_int_equal(league_play(&league), 2 * cases[i].games_a_seed);
        assert_int_equal(league_count_missing(&league), 0);
        assert_each_bot_has_every_seat_equally(&league);
        assert_int_equal(ask(&league, "SELECT max(n) - min(n) FROM (" SEATED ")"), 0);
        league_free(&league);
    }
}

TEST(samples_vary_by_seed_until_all_have_met)
{
    struct invented_league league = league_of(3, "round-robin", 12, 20);
    league_play(&league);
    assert_int_equal(ask(&league, "SELECT count(*) FROM pairing"), 12 * 11 / 2);
    assert_true(ask(&league, "SELECT count(DISTINCT lineup) FROM game") > 500); /* of 720 */
    league_free(&league);
}

TEST(a_large_field_is_counted_without_listing_its_games)
{
    struct invented_league league = league_of(8, "round-robin", 200, 100000);
    assert_int_equal(league_count_missing(&league), 200 * 8 * 100000);
    assert_int_equal(league_play_part(&league, (struct shard){0, 1}, 10), 10);
    assert_int_equal(league_count_missing(&league), 200 * 8 * 100000 - 10);
    league_free(&league);
}

TEST(a_gauntlet_has_its_challenger_once_in_every_game)
{
    for (int bots = 2; bots <= 11; bots += 3) {
        struct invented_league league = league_of(4, "gauntlet", bots, 2);
        int64_t games = league_play(&league);
        assert_true(games > 0);
        assert_int_equal(ask(&league, "SELECT count(*) FROM result WHERE version_id = 1"), games);
        assert_int_equal(
            ask(&league, "SELECT count(DISTINCT game_id) FROM result WHERE version_id = 1"), games);
        assert_each_bot_has_every_seat_equally(&league);
        league_free(&league);
    }
}

TEST(variants_never_meet_and_face_the_same_tables)
{
    struct invented_league league = league_of(3, "round-robin", 10, 2);
    league.tournament.entrants[0].variant = league.tournament.entrants[1].variant = true;
    league_play(&league);
    assert_int_equal(ask(&league, "SELECT count(*) FROM pairing WHERE second_id = 2"), 0);
    assert_int_equal(ask(&league, "SELECT count(*) FROM pairing a JOIN pairing b USING (second_id)"
                                  " WHERE a.first_id = 1 AND b.first_id = 2 AND a.draws = b.draws"),
                     8);
    assert_each_bot_has_every_seat_equally(&league);
    league_free(&league);
}

TEST(shards_and_interruptions_play_the_same_games)
{
    struct invented_league once = league_of(4, "round-robin", 9, 3),
                           parts = league_of(4, "round-robin", 9, 3);
    for (int added = 0; added < 2; added++) {
        league_play(&once);
        for (int64_t shard = 2; shard-- > 0;)
            while (league_play_part(&parts, (struct shard){shard, 2}, 7) > 0)
                continue;
        assert_same_games(&once, &parts);
        league_add_bot(&once);
        league_add_bot(&parts);
    }
    league_free(&once);
    league_free(&parts);
}

TEST(a_small_field_that_grows_plays_what_it_would_have_at_once)
{
    struct invented_league once = league_of(3, "round-robin", 5, 3),
                           grown = league_of(3, "round-robin", 4, 2);
    league_play(&once);
    league_play(&grown);
    grown.tournament.seeds = 3;
    league_add_bot(&grown);
    league_play(&grown);
    assert_same_games(&once, &grown);
    league_free(&once);
    league_free(&grown);
}

TEST(a_newcomer_to_a_sample_adds_only_its_own_games)
{
    struct invented_league league = league_of(4, "round-robin", 11, 3);
    league_play_part(&league, (struct shard){0, 1}, 3 * 11 * 4 - 1);
    league_add_bot(&league);
    assert_int_equal(league_play(&league), 3 * 4 * 4 + 1); /* and the last table's last game */
    assert_int_equal(ask(&league, "SELECT games FROM summary WHERE version_id = 12"), 3 * 4 * 4);
    assert_each_bot_has_every_seat_equally(&league);
    assert_int_equal(league_count_missing(&league), 0);
    league_free(&league);
}

TEST(the_others_play_on_without_a_withdrawn_bot)
{
    for (int bots = 3; bots <= 12; bots += 9) {
        struct invented_league league = league_of(3, "round-robin", bots, 2);
        league_play(&league);
        league.tournament.entrants[1].withdrawn = true;
        league_save(&league);
        assert_int_equal(league_count_missing(&league), 0);
        league.tournament.seeds = 3;
        league_play(&league);
        assert_int_equal(
            ask(&league, "SELECT count(DISTINCT version_id) FROM result WHERE seed_index = 2"),
            bots - 1);
        assert_int_equal(ask(&league, "SELECT max(seed_index) FROM result WHERE version_id = 2"),
                         1);
        league.tournament.entrants[1].withdrawn = false;
        league_play(&league);
        assert_int_equal(ask(&league, "SELECT max(seed_index) FROM result WHERE version_id = 2"),
                         2);
        assert_each_bot_has_every_seat_equally(&league);
        league_free(&league);
    }
}

TEST(seats_default_to_the_bots_within_the_game_and_the_format)
{
    const struct game *game = &(struct game){.least_seats = 2, .most_seats = 4};
    assert_int_equal(format_default_seats(game, NULL, 1), 2);
    assert_int_equal(format_default_seats(game, NULL, 3), 3);
    assert_int_equal(format_default_seats(game, "gauntlet", 200), 4);
    assert_int_equal(format_default_seats(game, "knockout", 8), 2);
}

int main(void)
{
    json_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_differ_and_pairs_meet_evenly),
        cmocka_unit_test(every_bot_has_every_seat_equally_often),
        cmocka_unit_test(samples_vary_by_seed_until_all_have_met),
        cmocka_unit_test(a_large_field_is_counted_without_listing_its_games),
        cmocka_unit_test(a_gauntlet_has_its_challenger_once_in_every_game),
        cmocka_unit_test(variants_never_meet_and_face_the_same_tables),
        cmocka_unit_test(shards_and_interruptions_play_the_same_games),
        cmocka_unit_test(a_small_field_that_grows_plays_what_it_would_have_at_once),
        cmocka_unit_test(a_newcomer_to_a_sample_adds_only_its_own_games),
        cmocka_unit_test(the_others_play_on_without_a_withdrawn_bot),
        cmocka_unit_test(seats_default_to_the_bots_within_the_game_and_the_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
