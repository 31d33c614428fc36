/* The emulator against the literal reading of the rules. */
#include "runner/games/royale/royale_phases.h"
#include "tests/support/royale_literal.h"
#include "tests/support/royale_random.h"
#include "tests/support/royale_traces.h"
#include "tests/support/unit.h"

static struct royale_match match;
static struct literal_game literal;

/* What the games came across, to show that they test what they are meant to. */
static struct {
    int most_creeps, restless_turns, warnings, turns_at_the_limit, disqualifications;
} met;

static void assert_same_inputs(void)
{
    static char text[GAME_TEXT_BYTES];
    for (int seat = 0; seat < 2; seat++) {
        struct buffer expected = {0};
        literal_input(&literal, seat, &expected);
        text[royale_game.rules->input(&match, seat, text)] = '\0';
        assert_string_equal(text, buffer_text(&expected));
        buffer_free(&expected);
    }
}

/* Also in what the input rounds or hides. */
static void assert_same_states(void)
{
    assert_same_inputs();
    for (int seat = 0; seat < 2; seat++) {
        const struct royale_player *player = &match.state.players[seat];
        assert_int_equal(player->disqualified, literal.players[seat].disqualified);
        assert_int_equal(player->warnings, literal.players[seat].warnings);
        assert_true(player->queen.at.x == literal.players[seat].queen.at.x);
        assert_true(player->queen.at.y == literal.players[seat].queen.at.y);
    }
    for (int id = 0; id < literal.site_count; id++) {
        assert_true(match.state.sites[id].at.x == literal.sites[id].at.x);
        assert_true(match.state.sites[id].at.y == literal.sites[id].at.y);
        assert_int_equal(match.state.sites[id].gold, literal.sites[id].gold);
    }
}

static void start_both_under(enum royale_rule_set rules, int league, int64_t seed)
{
    royale_match_start_under(&match, rules, league, seed);
    literal_start(&literal, league, seed);
    literal.is_arena = rules == ROYALE_ARENA;
    assert_same_states();
}

static void start_both(int league, int64_t seed)
{
    start_both_under(ROYALE_PUBLISHED, league, seed);
}

static bool step_both(const char *first, const char *second)
{
    met.restless_turns += !match.state.index.at_rest;
    bool goes_on = literal_step(&literal, (const char *[]){first, second});
    const struct move moves[2] = {royale_move_of(first), royale_move_of(second)};
    assert_int_equal(royale_game.rules->step(&match, moves), goes_on);
    assert_same_states();
    met.turns_at_the_limit += match.state.players[0].train_warning == ROYALE_TOO_MANY_CREEPS;
    if (royale_creep_count(&match.state) > met.most_creeps)
        met.most_creeps = royale_creep_count(&match.state);
    return goes_on;
}

static void play_out(uint64_t dice, int saves_until_turn, int garbles_one_in)
{
    struct random_player players[2];
    for (int seat = 0; seat < 2; seat++)
        players[seat] = (struct random_player){sensei_roll(&dice), saves_until_turn, garbles_one_in,
                                               royale_wait()};
    char replies[2][RANDOM_REPLY_BYTES];
    do {
        for (int seat = 0; seat < 2; seat++)
            random_reply(&players[seat], &match.state, seat, replies[seat]);
    } while (step_both(replies[0], replies[1]));

    for (int seat = 0; seat < 2; seat++) {
        met.warnings += match.state.players[seat].warnings;
        met.disqualifications += match.state.players[seat].disqualified;
        assert_int_equal(match.offences[seat][0] != '\0', match.state.players[seat].disqualified);
    }
}

static int forget(__attribute__((unused)) void **cmocka_state)
{
    memset(&met, 0, sizeof met);
    return 0;
}

TEST(they_agree_on_the_traces)
{
    struct royale_traces traces = royale_traces_load();
    for (struct royale_trace *trace = traces.items; trace < traces.items + traces.count; trace++) {
        start_both_under(trace->rules, trace->league, trace->seed);
        for (int turn = 0; turn < trace->turns; turn++)
            step_both(trace->moves[turn][0].text, trace->moves[turn][1].text);
    }
    royale_traces_free(&traces);
}

TEST(they_agree_on_random_games_of_every_league)
{
    for (uint64_t game = 0, dice = 1; game < 32; game++) {
        start_both(1 + (int)(game % ROYALE_LEAGUES), (int64_t)sensei_roll(&dice));
        play_out(game, 0, 0);
    }
    assert_true(met.warnings > 100);
    assert_int_equal(met.disqualifications, 0);
}

TEST(they_agree_on_garbled_replies)
{
    for (uint64_t game = 0, dice = 2; game < 600; game++) {
        start_both(1 + (int)(game % ROYALE_LEAGUES), (int64_t)sensei_roll(&dice));
        play_out(game, 0, 6);
    }
    assert_true(met.disqualifications > 500);
}

TEST(they_agree_in_crowds)
{
    for (uint64_t game = 0; game < 3; game++) {
        start_both(game ? 3 : 2, (int64_t)game);
        play_out(game, 170, 0);
    }
    assert_true(met.most_creeps > 150);
}

TEST(they_agree_under_the_arena_rules)
{
    for (uint64_t game = 0, dice = 4; game < 20; game++) {
        start_both_under(ROYALE_ARENA, 1 + (int)(game % ROYALE_LEAGUES),
                         (int64_t)sensei_roll(&dice));
        play_out(game, game % 3 ? 0 : 170, 0);
    }
    assert_true(met.turns_at_the_limit > 0);
    assert_true(met.most_creeps > 32);
}

/* Real maps that restless are a few in 100,000, so these are made by hand. */
static void shove_site(int id, struct royale_point to)
{
    match.state.sites[id].at = to;
    literal.sites[id].at = (struct literal_vector){to.x, to.y};
    royale_index_sites(&match.state);
}

TEST(they_agree_while_sites_move)
{
    for (uint64_t game = 0, dice = 3; game < 12; game++) {
        start_both(4, (int64_t)game);
        for (int shoves = 0; shoves < 12; shoves++) {
            int x = random_below(&dice, 600), y = random_below(&dice, 500);
            shove_site(random_below(&dice, literal.site_count), royale_point_at(x + 0.5, y));
        }
        play_out(game, 0, 0);
    }
    assert_true(met.restless_turns > 12);
}

TEST(they_agree_on_maps_that_did_not_converge)
{
    int asymmetric = 0;
    for (int64_t seed = 0; asymmetric < 8; seed++) {
        start_both(4, seed);
        const struct royale_site *sites = match.state.sites;
        bool is_symmetric = true;
        for (int id = 0; id < match.state.site_count; id += 2)
            is_symmetric &= fabs(sites[id].at.x + sites[id + 1].at.x - ROYALE_WIDTH) < 2;
        if (!is_symmetric) {
            play_out((uint64_t)seed, 0, 0);
            asymmetric++;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_agree_on_the_traces),
        cmocka_unit_test_setup(they_agree_on_random_games_of_every_league, forget),
        cmocka_unit_test_setup(they_agree_on_garbled_replies, forget),
        cmocka_unit_test_setup(they_agree_in_crowds, forget),
        cmocka_unit_test_setup(they_agree_under_the_arena_rules, forget),
        cmocka_unit_test_setup(they_agree_while_sites_move, forget),
        cmocka_unit_test(they_agree_on_maps_that_did_not_converge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
