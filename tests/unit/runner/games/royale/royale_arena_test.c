/* Each rule in which the arena differs from the published referee, on a field set up by hand. */
#include "runner/games/royale/royale_phases.h"
#include "tests/support/royale_traces.h"
#include "tests/support/unit.h"

#include <sensei/royale.h>

static struct royale_match match;
static struct royale_state *const state = &match.state;

/* Sites 0 to 2 lie 300 apart on a line, with the queens far from them. */
static void start(enum royale_rule_set rules)
{
    royale_match_start_under(&match, rules, 3, 7);
    state->site_count = 3;
    for (int id = 0; id < state->site_count; id++) {
        state->sites[id].at = royale_point_at(660 + 300 * id, 500);
        state->sites[id].radius = 80;
    }
    royale_index_sites(state);
}

static struct royale_site *build(int id, int owner, enum royale_structure structure)
{
    state->sites[id].owner = (int16_t)owner;
    state->sites[id].structure = (int16_t)structure;
    return &state->sites[id];
}

static void build_tower(int id, int owner, int range)
{
    build(id, owner, ROYALE_TOWER)->range = (int16_t)range;
    state->sites[id].hp = ROYALE_TOWER_MAX_HP;
}

static void build_barracks(int id, int owner, int type, int turns_left)
{
    build(id, owner, ROYALE_BARRACKS)->creep_type = (int16_t)type;
    state->sites[id].turns_left = (int16_t)turns_left;
}

/* They stand still while the enemy has no tower. Seat 0's must be added first. */
static void add_giants(int owner, int count)
{
    for (int i = 0; i < count; i++) {
        int place = royale_creep_count(state), row = place / 16;
        state->creeps[place] = (struct royale_unit){
            {300 + 85 * (place % 16), 950 - 85 * row}, 0, (int16_t)owner, ROYALE_GIANT, 200};
        state->players[owner].creep_count++;
    }
}

/* Returns seat 0's warning about training. */
static int play(const char *reply)
{
    assert_true(royale_game.rules->step(
        &match, (struct move[]){royale_move_of(reply), royale_move_of("WAIT\nTRAIN")}));
    return state->players[0].train_warning;
}

TEST(only_knights_are_weaker)
{
    const int hp[2][3] = {[ROYALE_PUBLISHED] = {30, 45, 200}, [ROYALE_ARENA] = {25, 45, 200}};
    for (int rules = ROYALE_PUBLISHED; rules <= ROYALE_ARENA; rules++) {
        for (int type = ROYALE_KNIGHT; type <= ROYALE_GIANT; type++) {
            start(rules);
            build_barracks(0, 0, type, 1);
            play("WAIT\nTRAIN");
            assert_int_equal(state->creeps[0].hp, hp[rules][type]);
        }
    }
}

static void start_with_creeps(enum royale_rule_set rules, int count)
{
    start(rules);
    add_giants(0, count);
    build_barracks(0, 0, ROYALE_KNIGHT, 0);
    build_barracks(1, 0, ROYALE_ARCHER, 0);
    state->players[0].gold = 1000;
}

TEST(training_may_reach_thirty_creeps_but_not_exceed_them)
{
    start_with_creeps(ROYALE_ARENA, 24);
    add_giants(1, 10);
    assert_int_equal(play("WAIT\nTRAIN 0 1"), ROYALE_NO_WARNING);
    assert_int_equal(state->players[0].gold, 820);

    start_with_creeps(ROYALE_ARENA, 25);
    assert_int_equal(play("WAIT\nTRAIN 0 1"), ROYALE_TOO_MANY_CREEPS);
    assert_int_equal(state->players[0].gold, 1000);
    assert_int_equal(state->players[0].warnings, 1);
    assert_int_equal(state->sites[0].turns_left + state->sites[1].turns_left, 0);

    start_with_creeps(ROYALE_PUBLISHED, 40);
    assert_int_equal(play("WAIT\nTRAIN 0 1"), ROYALE_NO_WARNING);
}

TEST(batches_in_training_do_not_count_and_over_the_limit_a_bare_train_warns)
{
    start_with_creeps(ROYALE_ARENA, 26);
    assert_int_equal(play("WAIT\nTRAIN 0"), ROYALE_NO_WARNING);
    assert_int_equal(play("WAIT\nTRAIN 1"), ROYALE_NO_WARNING);
    while (state->players[0].creep_count < 32)
        assert_int_equal(play("WAIT\nTRAIN"), ROYALE_NO_WARNING);
    assert_int_equal(play("WAIT\nTRAIN"), ROYALE_TOO_MANY_CREEPS);

    static char frame[GAME_TEXT_BYTES];
    frame[royale_game.rules->frame(&match, frame)] = '\0';
    assert_contains(frame, "TRAIN: over the limit of 30 creeps");
}

TEST(the_limit_is_tested_last)
{
    start_with_creeps(ROYALE_ARENA, 31);
    assert_int_equal(play("WAIT\nTRAIN 2"), ROYALE_NOT_OWN_BARRACKS);
    assert_int_equal(play("WAIT\nTRAIN 0 0"), ROYALE_LISTED_TWICE);
    state->players[0].gold = 0;
    assert_int_equal(play("WAIT\nTRAIN 0"), ROYALE_TOO_LITTLE_GOLD);
}

TEST(the_sdk_trains_within_the_limit)
{
    const uint32_t trainable[][2] = {{24, 0x3}, {25, 0x2}, {28, 0x2}, {29, 0}, {31, 0}};
    for (size_t i = 0; i < COUNT(trainable); i++) {
        start_with_creeps(ROYALE_ARENA, (int)trainable[i][0]);
        assert_int_equal(royale_trainable(state, 0, UINT32_MAX), trainable[i][1]);
    }
}

static int hp_lost_by_a_new_giant(enum royale_rule_set rules)
{
    start(rules);
    build_barracks(0, 0, ROYALE_GIANT, 1);
    build_tower(1, 1, 350);
    play("WAIT\nTRAIN");
    return 200 - state->creeps[0].hp;
}

TEST(no_tower_shoots_a_creep_in_the_turn_it_appears)
{
    assert_int_equal(hp_lost_by_a_new_giant(ROYALE_PUBLISHED), 4);
    assert_int_equal(hp_lost_by_a_new_giant(ROYALE_ARENA), 0);
}

/* The target stands straight above the tower. */
static int damage(enum royale_rule_set rules, bool to_creep, int distance)
{
    start(rules);
    build_tower(1, 0, 450);
    add_giants(1, to_creep);
    struct royale_unit *target = to_creep ? &state->creeps[0] : &state->players[1].queen;
    target->at = royale_point_at(960, 500 - distance);
    int hp = target->hp;
    royale_run_structures(state);
    return hp - target->hp;
}

TEST(tower_damage_goes_by_the_distance_from_the_centre)
{
    for (int to_creep = 0; to_creep < 2; to_creep++) {
        int base = to_creep ? 3 : 1;
        assert_int_equal(damage(ROYALE_ARENA, to_creep, 450), 0);
        assert_int_equal(damage(ROYALE_ARENA, to_creep, 449), base);
        assert_int_equal(damage(ROYALE_ARENA, to_creep, 251), base);
        assert_int_equal(damage(ROYALE_ARENA, to_creep, 250), base + 1);
        assert_int_equal(damage(ROYALE_PUBLISHED, to_creep, 251), base + 1);
    }
}

/* From the offset (1, -1), the queen lies straight above; from any other the giant would drift. */
TEST(both_players_batches_set_out_from_the_same_offsets)
{
    for (int owner = 0; owner < 2; owner++) {
        start(ROYALE_ARENA);
        build_barracks(1, owner, ROYALE_GIANT, 1);
        state->players[!owner].queen.at = royale_point_at(961, 100);
        play("WAIT\nTRAIN");
        /* It appears at (961, 469), and is pushed to 121 from the centre. */
        assert_true(state->creeps[0].at.x == 964 && state->creeps[0].at.y == 379);
    }
}

TEST(a_game_has_250_turns_and_equal_scores_stay_equal)
{
    start(ROYALE_ARENA);
    while (royale_step(state, (struct royale_command[2]){royale_wait(), royale_wait()}))
        continue;
    assert_int_equal(state->turn, 250);
    assert_int_equal(royale_score(state, 0), royale_score(state, 1));
}

TEST(a_plugin_learns_the_rules_from_its_options)
{
    static struct royale_view view;
    struct sensei_setting options[] = {{"league", "2"}, {"rules", "arena"}, {0}};
    const struct sensei_start told = {sizeof told, .options = options};
    royale_view_begin(&view, &told);
    assert_int_equal(view.state.league, 2);
    assert_int_equal(royale_turns(&view.state), 250);
    royale_view_start(&view, 2);
    assert_int_equal(royale_turns(&view.state), 200);

    options[1].value = "published";
    royale_view_begin(&view, &told);
    assert_int_equal(view.state.rules, ROYALE_PUBLISHED);
    options[0].name = NULL;
    royale_view_begin(&view, &told);
    assert_int_equal(view.state.league, 4);
    assert_int_equal(view.state.rules, ROYALE_PUBLISHED);
}

TEST(the_state_has_the_released_layout)
{
    assert_int_equal(offsetof(struct royale_state, over), 16);
    assert_int_equal(offsetof(struct royale_state, players), 24);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_knights_are_weaker),
        cmocka_unit_test(training_may_reach_thirty_creeps_but_not_exceed_them),
        cmocka_unit_test(batches_in_training_do_not_count_and_over_the_limit_a_bare_train_warns),
        cmocka_unit_test(the_limit_is_tested_last),
        cmocka_unit_test(the_sdk_trains_within_the_limit),
        cmocka_unit_test(no_tower_shoots_a_creep_in_the_turn_it_appears),
        cmocka_unit_test(tower_damage_goes_by_the_distance_from_the_centre),
        cmocka_unit_test(both_players_batches_set_out_from_the_same_offsets),
        cmocka_unit_test(a_game_has_250_turns_and_equal_scores_stay_equal),
        cmocka_unit_test(a_plugin_learns_the_rules_from_its_options),
        cmocka_unit_test(the_state_has_the_released_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
