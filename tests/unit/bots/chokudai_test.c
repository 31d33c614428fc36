/* The bot's decisions, in positions set up by hand. It plays seat 0 and sees everything. */
#include "bots/royale/chokudai/chokudai_jobs.h"
#include "tests/support/unit.h"

#define DEFAULT(field, name, fallback, ...) .field = fallback,

static const struct settings all_on = {
    .nodes = 90,
    .plans = 100,
    .search = true,
    .cover = true,
    .tangents = true,
    .skip_empty = true,
    .keep_away = true,
    .advance = true,
    .safety_stop_ns = INT64_MAX / 2,
    .weights = {CHOKUDAI_WEIGHTS(DEFAULT)},
};

static struct chokudai bot;
static struct position position;
static struct scenario scenario;
static struct appraisal appraisal;
static struct forecast forecast;
static struct royale_state *const state = &bot.view.state;

static void start(const struct settings *settings, int league, int seed)
{
    chokudai_start(&bot, settings);
    royale_start(state, league, seed);
    chokudai_draw_atlas(state, &bot.atlas);
    bot.plan = (struct plan){1, {{.kind = JOB_RETREAT, .to = {200, 200}}}};
}

static const struct position *survey(void)
{
    chokudai_survey(&bot, &position);
    chokudai_expect(&position, &scenario);
    chokudai_appraise(&position, &appraisal);
    chokudai_forecast_start(&scenario, state, &forecast);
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
    return chokudai_judge(survey(), state, &(struct progress){0});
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
        assert_in_range(count_sites(royale_sites_with(state, 0, ROYALE_MINE)), 1, 3);
        assert_true(state->turn < 30);
        assert_int_equal(chokudai_decide(&bot).train, royale_sites_with(state, 0, ROYALE_BARRACKS));
    }
}

static bool is_due(int site, enum royale_building building)
{
    survey();
    return chokudai_is_due(&appraisal, &forecast,
                           &(struct job){.kind = JOB_BUILD, .site = site, .building = building});
}

TEST(an_empty_site_gets_no_mine)
{
    start(&all_on, 4, 1);
    state->sites[0].gold = 0;
    assert_false(is_due(0, ROYALE_BUILD_MINE));
    bot.settings.skip_empty = false;
    assert_true(is_due(0, ROYALE_BUILD_MINE));
}

static float worth_after_a_turn(void)
{
    survey();
    chokudai_forecast_turn(&scenario, &forecast,
                           &(struct job){.kind = JOB_RETREAT, .to = forecast.queen});
    return chokudai_worth(&appraisal, &forecast);
}

TEST(a_turn_by_a_barracks_in_training_is_worth_less)
{
    start(&all_on, 4, 1);
    put_structure(500, 200, 1, ROYALE_BARRACKS)->turns_left = 3;
    float wary = worth_after_a_turn();
    bot.settings.keep_away = false;
    assert_true(wary < worth_after_a_turn());
}

TEST(the_barracks_moves_forward)
{
    start(&all_on, 3, 1);
    put_structure(200, 800, 0, ROYALE_TOWER);
    put_structure(500, 800, 0, ROYALE_TOWER);
    int old = (int)(put_structure(200, 200, 0, ROYALE_BARRACKS) - state->sites);
    for (int turn = 0; turn < 30; turn++)
        play_alone(state, 0, chokudai_decide(&bot));
    int front = survey()->front_barracks;
    assert_true(state->sites[front].at.x > state->sites[old].at.x + 400);
    assert_true(appraisal.sites[front].barracks > appraisal.sites[old].barracks);
    bot.settings.advance = false;
    survey();
    assert_true(appraisal.sites[front].barracks <= appraisal.sites[old].barracks);
}

TEST(knights_live_about_as_long_in_a_forecast_as_by_the_rules)
{
    int exact = 0, rough = 0;
    for (int seed = 0; seed < 20; seed++) {
        start(&all_on, 3, seed);
        put_structure(500, 300, 0, ROYALE_TOWER);
        put_structure(1800, 800, 1, ROYALE_BARRACKS);
        state->players[1].gold = 0;
        for (int i = 0; i < 4; i++)
            add_enemy_knight(900, 430 + 45 * (i % 2) + seed);
        survey();
        const struct job stand = {.kind = JOB_RETREAT, .to = forecast.queen};
        for (int turn = 0; turn < HORIZON; turn++) {
            chokudai_forecast_turn(&scenario, &forecast, &stand);
            play_alone(state, 0, royale_wait());
            exact += state->players[1].creep_count;
            for (int i = 0; i < forecast.squad_count; i++)
                rough += forecast.squads[i].count;
        }
    }
    assert_in_range(rough, 0.8 * exact, 1.2 * exact);
}

TEST(rich_against_towers_she_saves_for_one_wave)
{
    start(&all_on, 3, 1);
    state->turn = 80;
    for (int i = 0; i < 6; i++)
        put_structure(1700, 800, 1, ROYALE_TOWER);
    put_structure(200, 200, 0, ROYALE_BARRACKS);
    put_structure(200, 200, 0, ROYALE_BARRACKS);
    state->players[0].gold = 160;
    assert_int_equal(chokudai_train(&bot, survey(), UINT32_MAX), 0);
    state->players[0].gold = 1000;
    assert_int_equal(count_sites(chokudai_train(&bot, survey(), UINT32_MAX)), 2);
    state->players[0].gold = 160; /* a wave that has begun goes on */
    assert_int_equal(count_sites(chokudai_train(&bot, survey(), UINT32_MAX)), 2);
}

TEST(a_wave_begins_with_a_giant_and_the_knights_wait_for_it)
{
    start(&all_on, 3, 1);
    state->turn = 100;
    state->players[0].gold = 1000;
    struct royale_site *giants = put_structure(900, 200, 0, ROYALE_BARRACKS);
    giants->creep_type = ROYALE_GIANT;
    uint32_t knights =
        royale_site_bit((int)(put_structure(900, 800, 0, ROYALE_BARRACKS) - state->sites));
    assert_int_equal(chokudai_train(&bot, survey(), UINT32_MAX),
                     royale_site_bit((int)(giants - state->sites)));
    giants->turns_left = 5;
    assert_int_equal(chokudai_train(&bot, survey(), UINT32_MAX), 0);
    giants->turns_left = 0;
    assert_int_equal(chokudai_train(&bot, survey(), UINT32_MAX), knights);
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
        cmocka_unit_test(a_turn_by_a_barracks_in_training_is_worth_less),
        cmocka_unit_test(the_barracks_moves_forward),
        cmocka_unit_test(knights_live_about_as_long_in_a_forecast_as_by_the_rules),
        cmocka_unit_test(rich_against_towers_she_saves_for_one_wave),
        cmocka_unit_test(a_wave_begins_with_a_giant_and_the_knights_wait_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
