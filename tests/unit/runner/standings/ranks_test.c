/* Results follow a referee's ranks, and its scores only in the direction that it says. */
#include "db/queries/game_search.h"
#include "runner/standings/appearances.h"
#include "runner/standings/cross_table.h"
#include "runner/tournament/advance.h"
#include "tests/support/invented_games.h"
#include "tests/support/invented_league.h"
#include "tests/support/numbers.h"
#include "tests/support/unit.h"

#include <stdlib.h>

/* The earlier bot has the better rank and the lower score. */
static void rank_against_scores(void *context, struct game_record *record, uint64_t seed)
{
    (void)context, (void)seed;
    for (int seat = 0; seat < record->seats; seat++)
        record->players[seat].score = 10 * record->players[seat].version_id + record->seed_index;
    game_record_rank(record, true);
}

static struct invented_league played(struct referee_traits traits, int seats, const char *format,
                                     int bots)
{
    struct invented_league league = league_invent(traits, seats, format, bots, 8);
    league.decide = rank_against_scores;
    struct error error;
    struct remaining_games remaining = {0};
    do {
        league_play(&league);
        must(tournament_advance(league.db, &league.tournament, &remaining, &error), &error);
    } while (remaining.missing > 0);
    league_save(&league);
    return league;
}

static struct standings standings_of(struct invented_league *league)
{
    struct error error;
    struct standings standings;
    must(standings_load(league->db, &league->tournament, false, &standings, &error), &error);
    return standings;
}

/* Frees the value. */
static void assert_json(cJSON *value, const char *expected)
{
    char *text = json_print(value);
    assert_string_equal(text, expected);
    free(text);
    cJSON_Delete(value);
}

static cJSON *cross_table_of(struct invented_league *league, const struct standings *standings)
{
    struct error error;
    return cross_table(league->db, standings, 2, &error);
}

TEST(ranks_decide_whatever_the_scores)
{
    for (int seats = 2; seats <= 3; seats++) {
        struct invented_league league = played((struct referee_traits){0}, seats, "round-robin", 3);
        struct standings standings = standings_of(&league);
        const struct standing *best = &standings.bots[0];
        assert_int_equal(best->version_id, 1);
        assert_int_equal(json_integer(best->row, "wins"), json_integer(best->row, "games"));
        assert_false(best->close_to_next);
        assert_json(cross_table_of(&league, &standings), seats == 2
                                                             ? "[[null,[16,0,0]],[[0,0,16],null]]"
                                                             : "[[null,[24,0,0]],[[0,0,24],null]]");
        assert_near(json_number_or_nan(standings.bots[1].row, "mean_place"), seats == 2 ? NAN : 2,
                    0);
        cJSON *appearances = appearances_of_version(league.db, 2, 1);
        assert_near(json_number(appearances->child, "rating"), 50, 0);
        cJSON_Delete(appearances);
        standings_free(&standings);
        league_free(&league);
    }
}

TEST(seats_that_tie_share_their_places)
{
    struct invented_league league =
        league_invent((struct referee_traits){0}, 4, "round-robin", 4, 1);
    league_play(&league);
    struct standings standings = standings_of(&league);
    const struct standing *last = &standings.bots[3];
    assert_int_equal(last->rank, 1);
    assert_near(json_number(last->row, "mean_place"), 2.5, 0);
    assert_int_equal(json_integer(last->row, "draws"), 4);
    assert_near(last->rating.low, NAN, 0); /* one seed says nothing of the spread */
    standings_free(&standings);
    league_free(&league);
}

TEST(the_others_keep_their_results_when_a_bot_withdraws)
{
    for (int seats = 2; seats <= 3; seats++) {
        struct invented_league league = played((struct referee_traits){0}, seats, "round-robin", 3);
        league.tournament.entrants[0].withdrawn = true;
        league_save(&league);
        struct standings standings = standings_of(&league);
        assert_int_equal(standings.count, 2);
        assert_int_equal(standings.bots[0].version_id, 2);
        assert_int_equal(json_integer(standings.bots[0].row, "losses"), seats == 2 ? 0 : 24);
        assert_near(standings.bots[0].rating.value, -standings.bots[1].rating.value, 1e-6);
        standings_free(&standings);
        league_free(&league);
    }
}

TEST(lower_scores_lead_a_solo_game)
{
    const struct referee_traits traits = {.lower_is_better = true};
    struct invented_league league = played(traits, 1, "all", 3);
    struct standings standings = standings_of(&league);
    assert_int_equal(standings.bots[0].version_id, 1);
    assert_near(standings.bots[0].rating.value, 13.5, 0);
    assert_near(standings_lead(&standings, &standings.bots[0], &standings.bots[2]).value, 20, 0);
    assert_json(cross_table_of(&league, &standings), "[[null,[8,0,0]],[[0,0,8],null]]");
    assert_int_equal(game_order_by_merit(&league.tournament, true), GAMES_LOWEST);
    standings_free(&standings);
    league_free(&league);
}

TEST(lower_scores_go_through_a_knockout)
{
    for (int seats = 1; seats <= 2; seats++) {
        struct invented_league league =
            played((struct referee_traits){.lower_is_better = true}, seats, "knockout", 4);
        struct standings standings = standings_of(&league);
        assert_int_equal(standings.bots[0].version_id, 1);
        assert_int_equal(standings.bots[1].version_id, 2);
        assert_int_equal(standings.bots[1].round, 2);
        standings_free(&standings);
        league_free(&league);
    }
}

/* The seed's index adds far more to a score than the bot does. */
static void score_mostly_by_seed(void *context, struct game_record *record, uint64_t seed)
{
    (void)context, (void)seed;
    record->players[0].score = 100 * record->seed_index + record->players[0].version_id;
}

TEST(solo_games_are_not_paired_if_the_referee_ignores_the_seed)
{
    for (int ignores = 0; ignores < 2; ignores++) {
        struct invented_league league =
            league_invent((struct referee_traits){.ignores_seed = ignores}, 1, "all", 2, 8);
        league.decide = score_mostly_by_seed;
        league_play(&league);
        struct standings standings = standings_of(&league);
        assert_int_equal(standings.bots[0].close_to_next, ignores);
        assert_json(cross_table_of(&league, &standings),
                    ignores ? "[[null,null],[null,null]]" : "[[null,[8,0,0]],[[0,0,8],null]]");
        standings_free(&standings);
        league_free(&league);
    }
}

TEST(a_search_finds_every_game_of_a_bot_with_several_seats)
{
    struct invented_league league = played((struct referee_traits){0}, 8, "round-robin", 2);
    for (enum game_order order = GAMES_NEWEST; order <= GAMES_LAST; order++) {
        struct game_filter filter = {.bots = "[1]", .opponents = "[2]", .order = order};
        struct search_position position = {0};
        int found = 0;
        do {
            struct error error;
            cJSON *page = game_search(league.db, &filter, &position, 3, &error);
            must(page, &error);
            found += cJSON_GetArraySize(page);
            cJSON_Delete(page);
        } while (position.started);
        assert_int_equal(found, league.tournament.games);
    }
    league_free(&league);
}

TEST(a_bots_best_games_go_by_rank_and_then_by_score)
{
    for (int lower = 0; lower < 2; lower++) {
        struct invented_league league =
            played((struct referee_traits){.lower_is_better = lower}, 3, "round-robin", 4);
        struct game_filter filter = {.bots = "[2]",
                                     .order = game_order_by_merit(&league.tournament, true)};
        struct error error;
        cJSON *page = game_search(league.db, &filter, &(struct search_position){0}, 1, &error);
        must(page, &error);
        const cJSON *own = cJSON_GetArrayItem(json_get(page->child, "players"),
                                              (int)json_integer(page->child, "seat"));
        assert_int_equal(json_integer(own, "rank"), 1);
        assert_int_equal(json_integer(own, "score"), lower ? 20 : 27);
        cJSON_Delete(page);
        league_free(&league);
    }
}

int main(void)
{
    json_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_decide_whatever_the_scores),
        cmocka_unit_test(seats_that_tie_share_their_places),
        cmocka_unit_test(the_others_keep_their_results_when_a_bot_withdraws),
        cmocka_unit_test(lower_scores_lead_a_solo_game),
        cmocka_unit_test(lower_scores_go_through_a_knockout),
        cmocka_unit_test(solo_games_are_not_paired_if_the_referee_ignores_the_seed),
        cmocka_unit_test(a_search_finds_every_game_of_a_bot_with_several_seats),
        cmocka_unit_test(a_bots_best_games_go_by_rank_and_then_by_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
