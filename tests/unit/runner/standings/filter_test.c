/* Filtered standings are those of a database that has only the matching games. */
#include "db/sqlite/sql.h"
#include "db/tables/attributes.h"
#include "runner/standings/cross_table.h"
#include "runner/standings/filter.h"
#include "tests/support/invented_games.h"
#include "tests/support/invented_league.h"
#include "tests/support/numbers.h"
#include "tests/support/unit.h"

#include <stdlib.h>

enum { BOTS = 5, SEEDS = 12 };

/* `size` follows the seed, and `luck` does not, so it splits pairs of duels. */
static void decide(void *dice, struct game_record *record, uint64_t seed)
{
    record->attributes = cJSON_CreateObject();
    json_set_number(record->attributes, "size", (double)(seed % 10));
    for (int seat = 0; seat < record->seats; seat++) {
        struct seat_record *player = &record->players[seat];
        player->score = player->version_id + (int64_t)(6 * draw_uniform(dice));
        player->think_mean_us = (double)player->score;
        json_set_number(player->penalties, "slips", floor(3 * draw_uniform(dice)));
        json_set_number(player->printed = cJSON_CreateObject(), "luck", draw_uniform(dice));
    }
}

static bool matches(const struct game_record *game)
{
    bool is_lucky = false;
    for (int seat = 0; seat < game->seats; seat++)
        is_lucky |= json_number(game->players[seat].printed, "luck") > 0.6;
    return is_lucky && json_number(game->attributes, "size") < 7;
}

static void copy_matching(const struct invented_league *from, struct invented_league *to)
{
    struct error error;
    for (int64_t id = 1; id <= from->tournament.games; id++) {
        struct game_record game;
        must(games_load(from->db, id, &game, &error), &error);
        must(!matches(&game) || games_store(to->db, &game, &error), &error);
        game_record_free(&game);
    }
}

/* In a solo game, a bot with only some of the seeds has a rank only under a filter. */
static char *describe_standings(struct invented_league *league)
{
    static const char *const ranking[] = {"rank", "provisional", "close_to_next"};
    struct error error;
    struct standings standings;
    must(standings_load(league->db, &league->tournament, false, &standings, &error), &error);
    cJSON *table = cross_table(league->db, &standings, BOTS, &error);
    for (size_t i = 0; league->tournament.seats == 1 && i < standings.count; i++)
        for (size_t key = 0; key < COUNT(ranking); key++)
            cJSON_DeleteItemFromObjectCaseSensitive(standings.bots[i].row, ranking[key]);
    assert_false(isnan(standings.bots[0].rating.low));
    struct buffer text = {0};
    json_write(&text, standings.rows);
    json_write(&text, table);
    cJSON_Delete(table);
    standings_free(&standings);
    return buffer_take(&text);
}

static void check(int seats, bool withdraws)
{
    struct error error;
    uint64_t dice = (uint64_t)seats;
    const char *format = seats == 1 ? "all" : "round-robin";
    struct invented_league all =
        league_invent((struct referee_traits){0}, seats, format, BOTS, SEEDS);
    struct invented_league few =
        league_invent((struct referee_traits){0}, seats, format, BOTS, SEEDS);
    all.decide = decide;
    all.context = &dice;
    league_play(&all);
    all.tournament.entrants[1].withdrawn = few.tournament.entrants[1].withdrawn = withdraws;
    league_save(&all);
    copy_matching(&all, &few);
    league_save(&few);
    char *before = describe_standings(&all), *expected = describe_standings(&few);

    struct standings_filter filter = {0};
    strings_add(&filter.where, "size<7");
    strings_add(&filter.where, " luck > 0.6 ");
    must(db_begin(all.db, &error)
             && standings_filter_begin(&filter, all.db, &all.tournament, &error),
         &error);
    char *filtered = describe_standings(&all);
    assert_string_equal(filtered, expected);
    assert_string_not_equal(filtered, before);
    assert_int_equal(filter.size.games * seats,
                     sql_integer(few.db, "SELECT sum(games) FROM summary", NO_ARGS));
    assert_int_equal(filter.size.unpaired_games > 0, seats == 2);
    standings_filter_end(&filter, all.db);
    must(db_end(all.db, true, &error), &error);
    char *after = describe_standings(&all);
    assert_string_equal(after, before);

    free(before);
    free(expected);
    free(filtered);
    free(after);
    league_free(&all);
    league_free(&few);
}

TEST(filtered_standings_are_those_of_the_matching_games_alone)
{
    for (int seats = 1; seats <= 3; seats++) {
        check(seats, false);
        check(seats, true);
    }
}

static void print_own_id(void *context, struct game_record *record, uint64_t seed)
{
    (void)context, (void)seed;
    for (int seat = 0; seat < record->seats; seat++)
        json_set_number(record->players[seat].printed_for_game = cJSON_CreateObject(), "id",
                        (double)record->players[seat].version_id);
}

static int64_t count_games_where(struct invented_league *league, const char *condition)
{
    struct error error;
    struct standings_filter filter = {0};
    strings_add(&filter.where, condition);
    must(db_begin(league->db, &error)
             && standings_filter_begin(&filter, league->db, &league->tournament, &error),
         &error);
    int64_t games = filter.size.games;
    standings_filter_end(&filter, league->db);
    must(db_end(league->db, true, &error), &error);
    return games;
}

TEST(a_private_bots_attributes_are_public_only_where_the_tournament_allows_it)
{
    struct error error;
    struct invented_league league =
        league_invent((struct referee_traits){0}, 2, "round-robin", 2, 3);
    sql_run(league.db, "UPDATE version SET recipe = '{\"private\":true}' WHERE id = 1", NO_ARGS);
    league.decide = print_own_id;
    league_play(&league);
    assert_int_equal(count_games_where(&league, "id = 1"), 6);
    db_make_public(league.db, "hidden");
    assert_int_equal(count_games_where(&league, "id = 1"), 0);
    assert_int_equal(count_games_where(&league, "id != 2"), 0);
    assert_int_equal(count_games_where(&league, "id = 2"), 6);
    must(attributes_make_public(league.db, league.tournament.id, true, &error), &error);
    assert_int_equal(count_games_where(&league, "id = 1"), 6);
    league_free(&league);
}

int main(void)
{
    json_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filtered_standings_are_those_of_the_matching_games_alone),
        cmocka_unit_test(a_private_bots_attributes_are_public_only_where_the_tournament_allows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
