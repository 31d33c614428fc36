/* A count of missing games takes no lock, so it may be out of date when it is stored. */
#include "runner/tournament/advance.h"
#include "tests/support/invented_games.h"
#include "tests/support/invented_league.h"
#include "tests/support/unit.h"

static struct error error;

TEST(a_plan_for_fewer_seeds_leaves_a_finished_tournament_alone)
{
    struct referee_traits traits = {.least_seats = 2, .most_seats = 2};
    struct invented_league league = league_invent(traits, 2, "round-robin", 2, 3);
    struct tournament outdated = league.tournament, now = {0};
    int64_t missing = league_count_missing(&league);
    league.tournament.seeds = 4;
    league_save(&league);
    league_play(&league);
    must(tournament_advance(league.db, &league.tournament, &(struct remaining_games){0}, &error),
         &error);

    must(tournament_save_plan(league.db, &outdated, missing, &error)
             && tournament_load(league.db, league.tournament.name, &now, &error),
         &error);
    assert_true(now.finished);
    assert_int_equal(now.planned_games, 8);
    tournament_free(&now);
    league_free(&league);
}

int main(void)
{
    json_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_for_fewer_seeds_leaves_a_finished_tournament_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
