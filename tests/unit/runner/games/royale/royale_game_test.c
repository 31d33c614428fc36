/* What the traces cannot show: offences, tallies, frames, and the limits of the state. */
#include "runner/games/royale/royale_views.h"
#include "runner/games/settings.h"
#include "tests/support/royale_random.h"
#include "tests/support/royale_traces.h"
#include "tests/support/unit.h"

static struct royale_match match;
static char text[GAME_TEXT_BYTES];

static struct tally tally_of(int seat)
{
    struct tally tally;
    royale_game.rules->tally(&match, seat, &tally);
    return tally;
}

static bool play_move(struct move move)
{
    return royale_game.rules->step(&match, (struct move[]){move, royale_move_of("WAIT\nTRAIN")});
}

static bool play(const char *reply)
{
    return play_move(royale_move_of(reply));
}

/* With queen 0 touching site 0. */
static void start_by_a_site(int league)
{
    royale_match_start(&match, league, 7);
    const struct royale_site *site = &match.state.sites[0];
    match.state.players[0].queen.at = royale_point_at(site->at.x + site->radius + 31, site->at.y);
}

static cJSON *frame(void)
{
    text[royale_game.rules->frame(&match, text)] = '\0';
    cJSON *parsed = json_parse(text);
    assert_non_null(parsed);
    return parsed;
}

TEST(an_offence_quotes_the_line_and_says_what_was_expected)
{
    static const char *const cases[][2] = {
        {"WAIT", "\"WAIT\": expected exactly two lines"},
        {"", "\"\": expected exactly two lines"},
        {"WAIT\nTRAIN\n", "\"WAIT\\nTRAIN\\n\": expected exactly two lines"},
        {"WAIT\nTRAIN\rWAIT", "\"WAIT\\nTRAIN\\rWAIT\": expected exactly two lines"},
        {"WAIT\ntrain",
         "\"WAIT\\ntrain\": expected the second line to start with TRAIN; print all else to standard error"},
        {"WAIT\nTRAIN ", "\"TRAIN \": expected a site's id after each space"},
        {"WAIT\nTRAIN 24", "\"TRAIN 24\": expected only ids of this map's sites"},
        {"\x01\"\xff\nTRAIN", "\"\\x01\\\"\\xff\": expected WAIT, MOVE x y or BUILD id type"},
        {"MOVE 1.5 2\nTRAIN", "\"MOVE 1.5 2\": expected two 32-bit integers"},
        {"MOVE 1 2 hello\nTRAIN", "\"MOVE 1 2 hello\": expected nothing more"},
        {"BUILD -1 MINE\nTRAIN", "\"BUILD -1 MINE\": expected one space and the id of a site"},
        {"BUILD 0\nTRAIN", "\"BUILD 0\": expected MINE, TOWER"},
        {"BUILD 0 BARRACKS\nTRAIN", "\"BUILD 0 BARRACKS\": expected MINE, TOWER"},
        {"BUILD 0 MINE\nTRAIN", "mines start in league 3"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        start_by_a_site(2);
        assert_false(play(cases[i][0]));
        struct tally loser = tally_of(0), winner = tally_of(1);
        assert_int_equal(loser.score, -1);
        assert_contains(loser.offence, cases[i][1]);
        assert_int_equal(winner.score, 100);
        assert_string_equal(winner.offence, "");
    }
}

TEST(a_long_offence_is_shortened)
{
    static const char zeros[60000];
    start_by_a_site(4);
    play_move((struct move){MOVE_REPLY, zeros, sizeof zeros});
    struct tally tally = tally_of(0);
    assert_contains(tally.offence, "\\x00\"...: expected exactly two lines");
}

TEST(odd_but_legal_replies_pass)
{
    static const char *const replies[] = {
        "WAIT\r\nTRAIN\r",         "WAIT\rTRAIN",
        " \tWAIT\x1f\nTRAIN",      "MOVE -2147483648 +0000000000002147483647\nTRAIN",
        "BUILD +0 TOWER-X\nTRAIN", "BUILD 1 NOT-READ-UNTIL-SHE-ARRIVES\nTRAIN -0",
    };
    for (size_t i = 0; i < COUNT(replies); i++) {
        start_by_a_site(4);
        assert_true(play(replies[i]));
    }
}

TEST(a_timeout_loses_without_an_offence)
{
    for (int kind = MOVE_ABSENT; kind <= MOVE_LATE; kind++) {
        start_by_a_site(4);
        assert_false(play_move((struct move){.kind = kind}));
        struct tally tally = tally_of(0);
        assert_int_equal(tally.score, -1);
        assert_string_equal(tally.offence, "");
    }
}

TEST(a_build_that_warns_is_forgiven_its_leftovers)
{
    start_by_a_site(4);
    play("BUILD 0 BARRACKS-KNIGHT\nTRAIN");
    assert_true(play("BUILD 0 TOWER and more\nTRAIN 0"));
    assert_int_equal(tally_of(0).penalties[0], 1);
    assert_int_equal(match.state.sites[0].structure, ROYALE_BARRACKS);
}

TEST(the_tally_measures_gold_creeps_and_structures)
{
    start_by_a_site(3);
    match.state.sites[0].max_rate = 2;
    for (int i = 0; i < 3; i++)
        play("BUILD 0 MINE\nTRAIN");
    play("BUILD 0 BARRACKS-KNIGHT\nTRAIN");
    for (int i = 0; i < 5; i++)
        play("WAIT\nTRAIN 0");
    struct tally tally = tally_of(0);
    assert_int_equal(tally.measures[0], 1 + 2 + 2);
    assert_int_equal(tally.measures[1], 4);
    assert_int_equal(tally.measures[2], 2);
    assert_int_equal(tally.penalties[0], 4);
}

TEST(a_frame_shows_the_warnings_of_its_own_turn)
{
    start_by_a_site(3);
    play("BUILD 0 TOWER\nTRAIN 3");
    cJSON_Delete(frame());
    assert_contains(text,
                    "{\"turn\":1,\"players\":[{\"gold\":100,\"hp\":100,\"disqualified\":false,"
                    "\"warnings\":[\"TRAIN: a listed site is not the player's barracks\"]}");
    assert_contains(text, ",1,0,196,");
    play("WAIT\nTRAIN");
    cJSON_Delete(frame());
    assert_null(strstr(text, "TRAIN"));
}

static int field(const cJSON *row, int index)
{
    return cJSON_GetArrayItem(row, index)->valueint;
}

static void assert_ids_are_stable(const struct royale_trace *trace)
{
    struct {
        int last_turn, type, hp;
    } units[2 + ROYALE_MAX_CREEPS] = {0};
    royale_match_start_under(&match, trace->rules, trace->league, trace->seed);
    for (int turn = 1; turn <= trace->turns; turn++) {
        royale_game.rules->step(&match, trace->moves[turn - 1]);
        cJSON *drawn = frame(), *unit;
        cJSON_ArrayForEach (unit, json_get(drawn, "units")) {
            int id = field(unit, 0);
            if (units[id].last_turn) {
                assert_int_equal(units[id].last_turn, turn - 1);
                assert_int_equal(units[id].type, field(unit, 2));
                assert_true(units[id].hp >= field(unit, 5));
            }
            units[id].last_turn = turn;
            units[id].type = field(unit, 2);
            units[id].hp = field(unit, 5);
        }
        cJSON_Delete(drawn);
    }
}

TEST(a_unit_keeps_its_id_from_frame_to_frame)
{
    struct royale_traces traces = royale_traces_load();
    for (size_t i = 0; i < traces.count; i += 4)
        assert_ids_are_stable(&traces.items[i]);
    royale_traces_free(&traces);
}

TEST(a_full_state_fits_its_texts_and_takes_no_more_creeps)
{
    start_by_a_site(4);
    play("BUILD 0 BARRACKS-KNIGHT\nTRAIN");
    match.state.sites[0].turns_left = 1;
    match.state.players[1].creep_count = ROYALE_MAX_CREEPS;
    for (int i = 0; i < ROYALE_MAX_CREEPS; i++)
        match.state.creeps[i] = (struct royale_unit){{-1000, -1000}, 429, 1, ROYALE_GIANT, 200};
    assert_true(royale_game.rules->input(&match, 0, text) < ROYALE_INPUT_BYTES);
    assert_true(royale_game.rules->trace(&match, text) < GAME_TEXT_BYTES);
    assert_true(royale_game.rules->frame(&match, text) < 16000);

    for (int i = 0; i < ROYALE_MAX_CREEPS; i++) {
        int column = i % 36, row = i / 36;
        match.state.creeps[i].at = royale_point_at(50 + 50 * column, 50 + 80 * row);
        match.state.creeps[i].type = ROYALE_KNIGHT;
    }
    play("WAIT\nTRAIN");
    assert_int_equal(royale_creep_count(&match.state), ROYALE_MAX_CREEPS);
}

TEST(the_first_turn_has_its_own_time)
{
    struct settings settings = settings_defaults(&royale_game);
    assert_int_equal(royale_game.turn_ms(settings.values, 0), 1000);
    assert_int_equal(royale_game.turn_ms(settings.values, 1), 50);
}

static int gold_in_sites(void)
{
    int gold = 0;
    for (int i = 0; i < match.state.site_count; i++)
        gold += match.state.sites[i].gold;
    return gold;
}

TEST(all_gold_that_is_mined_comes_from_the_sites)
{
    int mined = 0;
    for (int round = 0; round < 12; round++) {
        royale_match_start(&match, 3 + round % 2, round);
        struct random_player players[] = {{.dice = round}, {.dice = ~round}};
        int gold = gold_in_sites();
        while (!match.state.over) {
            char replies[2][RANDOM_REPLY_BYTES];
            for (int seat = 0; seat < 2; seat++)
                random_reply(&players[seat], &match.state, seat, replies[seat]);
            royale_game.rules->step(
                &match, (struct move[]){royale_move_of(replies[0]), royale_move_of(replies[1])});
        }
        int gained = match.state.players[0].gold_mined + match.state.players[1].gold_mined;
        assert_int_equal(gold_in_sites() + gained, gold);
        mined += gained;
    }
    assert_true(mined > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_offence_quotes_the_line_and_says_what_was_expected),
        cmocka_unit_test(a_long_offence_is_shortened),
        cmocka_unit_test(odd_but_legal_replies_pass),
        cmocka_unit_test(a_timeout_loses_without_an_offence),
        cmocka_unit_test(a_build_that_warns_is_forgiven_its_leftovers),
        cmocka_unit_test(the_tally_measures_gold_creeps_and_structures),
        cmocka_unit_test(a_frame_shows_the_warnings_of_its_own_turn),
        cmocka_unit_test(a_unit_keeps_its_id_from_frame_to_frame),
        cmocka_unit_test(a_full_state_fits_its_texts_and_takes_no_more_creeps),
        cmocka_unit_test(the_first_turn_has_its_own_time),
        cmocka_unit_test(all_gold_that_is_mined_comes_from_the_sites),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
