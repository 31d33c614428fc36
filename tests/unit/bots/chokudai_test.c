/* The bot's decisions, in positions set up by hand. It plays seat 0 and sees everything. */
#include "bots/royale/chokudai/chokudai.h"
#include "tests/support/unit.h"

static const struct settings all_on = {90, true, true, true, true, true, true, INT64_MAX / 2};

static struct chokudai bot;
static struct position position;
static struct royale_state *const state = &bot.view.state;

static void start(const struct settings *settings, int league, int seed)
{
    chokudai_start(&bot, settings);
    royale_start(state, league, seed);
}

static const struct position *survey(void)
{
    chokudai_survey(&bot, &position);
    return &position;
}

static struct royale_site *put_structure(double x, double y, int owner,
                                         enum royale_structure structure)
{
    uint32_t sites = royale_free_sites(state);
    struct royale_site *site =
        &state->sites[royale_nearest_site(state, sites, royale_point_at(x, y))];
    site->owner = (int16_t)owner;
    site->structure = (int16_t)structure;
    site->hp = structure == ROYALE_TOWER ? ROYALE_TOWER_MAX_HP : 0;
    site->range = (int16_t)(site->hp ? royale_tower_range(site->radius, site->hp) : 0);
    return site;
}

static void add_enemy_knight(double x, double y)
{
    state->creeps[state->players[1].creep_count++] =
        (struct royale_unit){{x, y}, .owner = 1, .type = ROYALE_KNIGHT, .hp = 20};
}

/* Over several maps, from four knights that set on her in the open. */
static int hp_lost_to_knights(const struct settings *settings, int league)
{
    int lost = 0;
    for (int seed = 0; seed < 12; seed++) {
        start(settings, league, seed);
        state->players[0].queen.at = royale_point_at(600, 500);
        royale_step(state, (struct royale_command[]){royale_wait(), royale_wait()});
        for (int i = 0; i < 4; i++)
            add_enemy_knight(1200, 430 + 45 * i);
        while (state->players[1].creep_count > 0)
            play_alone(state, 0, chokudai_evade(survey()));
        lost += 100 - state->players[0].queen.hp;
    }
    return lost;
}

TEST(the_search_saves_hp_with_towers_and_without)
{
    struct settings no_search = all_on;
    no_search.search = false;
    for (int league = 1; league <= 2; league++)
        assert_true(hp_lost_to_knights(&all_on, league)
                    < 0.6 * hp_lost_to_knights(&no_search, league));
}

TEST(the_safety_stop_leaves_a_legal_command)
{
    struct settings no_time = all_on;
    no_time.safety_stop_ns = -1;
    start(&no_time, 4, 1);
    add_enemy_knight(300, 300);
    struct royale_command command = chokudai_evade(survey());
    assert_int_equal(command.action, ROYALE_BUILD);
    assert_int_equal(command.building, ROYALE_BUILD_TOWER);
}

TEST(the_search_ends_when_the_whole_tree_is_searched)
{
    struct settings endless = all_on;
    endless.nodes = INT32_MAX / 2;
    start(&endless, 1, 1);
    add_enemy_knight(400, 400);
    assert_int_equal(chokudai_evade(survey()).action, ROYALE_MOVE);
}

static double judge_with_knight_at(const struct royale_site *site, double offset)
{
    state->players[0].queen.at = royale_point_at(site->at.x - site->radius - 31, site->at.y);
    state->players[1].creep_count = 0;
    add_enemy_knight(site->at.x + offset, site->at.y);
    return chokudai_judge(survey(), state);
}

TEST(a_knight_behind_a_site_counts_as_twice_its_width_farther)
{
    start(&all_on, 3, 1);
    state->site_count = 1;
    const struct royale_site *site = &state->sites[0];
    double hidden = judge_with_knight_at(site, 120);
    bot.settings.cover = false;
    assert_true(judge_with_knight_at(site, 120) < hidden);
    assert_float_equal(judge_with_knight_at(site, 120 + 4 * site->radius), hidden, 0.01);
}

TEST(she_opens_with_mines_then_a_barracks_and_trains_at_once)
{
    for (int seed = 0; seed < 10; seed++) {
        start(&all_on, 4, seed);
        while (!royale_sites_with(state, 0, ROYALE_BARRACKS) && !state->over)
            play_alone(state, 0, chokudai_decide(&bot));
        assert_in_range(survey()->mines, 1, 3);
        assert_int_equal(position.towers, 0);
        assert_true(state->turn < 30);
        assert_int_equal(chokudai_decide(&bot).train, royale_sites_with(state, 0, ROYALE_BARRACKS));
    }
}

TEST(an_empty_site_gets_no_mine)
{
    start(&all_on, 4, 1);
    int id = royale_nearest_site(state, UINT32_MAX, state->players[0].queen.at);
    state->sites[id].gold = 0;
    assert_true(chokudai_appraise(survey(), id).worth == -INFINITY);
    bot.settings.skip_empty = false;
    assert_int_equal(chokudai_appraise(survey(), id).job.building, ROYALE_BUILD_MINE);
}

TEST(a_site_by_a_barracks_in_training_is_worth_less)
{
    start(&all_on, 4, 1);
    struct royale_site *barracks = put_structure(960, 500, 1, ROYALE_BARRACKS);
    barracks->turns_left = 3;
    int id = royale_nearest_site(state, royale_free_sites(state), barracks->at);
    double wary = chokudai_appraise(survey(), id).worth;
    bot.settings.keep_away = false;
    assert_true(wary < chokudai_appraise(survey(), id).worth);
}

TEST(the_barracks_moves_forward_and_the_old_one_is_reused)
{
    start(&all_on, 2, 1);
    bot.opening = false;
    put_structure(200, 800, 0, ROYALE_TOWER);
    put_structure(500, 800, 0, ROYALE_TOWER);
    int old = (int)(put_structure(200, 200, 0, ROYALE_BARRACKS) - state->sites);
    int ahead = royale_nearest_site(state, royale_free_sites(state), royale_point_at(1200, 500));
    assert_int_equal(chokudai_appraise(survey(), ahead).job.building, ROYALE_BUILD_KNIGHTS);
    assert_true(chokudai_appraise(survey(), old).worth == -INFINITY);
    put_structure(1200, 500, 0, ROYALE_BARRACKS);
    assert_int_equal(chokudai_appraise(survey(), old).job.building, ROYALE_BUILD_TOWER);
    bot.settings.advance = false;
    assert_true(chokudai_appraise(survey(), old).worth == -INFINITY);
}

TEST(rich_against_towers_she_saves_for_one_wave)
{
    start(&all_on, 3, 1);
    state->turn = 120;
    for (int i = 0; i < 6; i++)
        put_structure(1700, 800, 1, ROYALE_TOWER);
    put_structure(200, 200, 0, ROYALE_BARRACKS);
    put_structure(200, 200, 0, ROYALE_BARRACKS);
    state->players[0].gold = 160;
    assert_int_equal(chokudai_train(&bot, survey(), UINT32_MAX), 0);
    state->players[0].gold = 800;
    assert_int_equal(count_sites(chokudai_train(&bot, survey(), UINT32_MAX)), 2);
    state->players[0].gold = 160; /* a wave that has begun goes on */
    assert_int_equal(count_sites(chokudai_train(&bot, survey(), UINT32_MAX)), 2);
}

TEST(far_enough_ahead_she_only_evades)
{
    start(&all_on, 3, 1);
    state->turn = 150;
    for (int i = 0; i < 6; i++)
        put_structure(200, 200, 0, ROYALE_TOWER);
    chokudai_decide(&bot);
    assert_int_not_equal(bot.job_site, ROYALE_NONE);
    state->players[1].queen.hp = 40;
    chokudai_decide(&bot);
    assert_int_equal(bot.job_site, ROYALE_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_search_saves_hp_with_towers_and_without),
        cmocka_unit_test(the_safety_stop_leaves_a_legal_command),
        cmocka_unit_test(the_search_ends_when_the_whole_tree_is_searched),
        cmocka_unit_test(a_knight_behind_a_site_counts_as_twice_its_width_farther),
        cmocka_unit_test(she_opens_with_mines_then_a_barracks_and_trains_at_once),
        cmocka_unit_test(an_empty_site_gets_no_mine),
        cmocka_unit_test(a_site_by_a_barracks_in_training_is_worth_less),
        cmocka_unit_test(the_barracks_moves_forward_and_the_old_one_is_reused),
        cmocka_unit_test(rich_against_towers_she_saves_for_one_wave),
        cmocka_unit_test(far_enough_ahead_she_only_evades),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
