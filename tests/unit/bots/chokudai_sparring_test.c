/* The bot in games that punish four kinds of bad play. Games are deterministic, and the bounds
 * leave room for retuning. Release 0.1.0 of the bot breaks each of them. */
#include "base/alloc.h"
#include "runner/games/royale/royale_reply.h"
#include "runner/games/royale/royale_views.h"
#include "tests/support/loaded_bot.h"
#include "tests/support/unit.h"

#include <sensei/royale.h>

enum { OUR_HP = 93, SPARRING_HP = 22 };

static struct royale_state state;

/* What chokudai, in seat 0, did in a bout. */
struct bout {
    int turns_without_tower;
    int first_barracks_turn;
    double farthest_x;
};

static void start(enum royale_rule_set rules, int64_t seed)
{
    royale_start(&state, ROYALE_LEAGUES, seed);
    state.rules = rules;
}

static struct royale_order ask(const struct loaded_bot *bot, int seat)
{
    static char input[ROYALE_INPUT_BYTES + 1];
    input[royale_write_input(&state, seat, input)] = '\0';
    const char *text = loaded_bot_reply(bot, input);
    struct royale_reply reply;
    royale_parse_reply(&state, text, strlen(text), &reply);
    return reply.order;
}

/* The sparring bot's queen is healed every turn, so that it gets to show its style. */
static struct bout spar(const char *style, int turns)
{
    const struct sensei_setting settings[] = {
        {"style", style},
        {"rules", state.rules == ROYALE_ARENA ? "arena" : "published"},
        {"turn-ms", "60000"},
        {0},
    };
    struct loaded_bot bots[2] = {
        loaded_bot_open_with("lib/sensei/bots/royale/chokudai.so", settings),
        loaded_bot_open_with("tests/plugins/sparring.so", settings)};
    struct bout bout = {0};
    int16_t sparring_hp = state.players[1].queen.hp;
    while (state.turn < turns && !state.over) {
        state.players[1].queen.hp = sparring_hp;
        royale_play_turn(&state, (struct royale_order[]){ask(&bots[0], 0), ask(&bots[1], 1)});
        bout.turns_without_tower += !royale_sites_with(&state, 0, ROYALE_TOWER);
        if (!bout.first_barracks_turn && royale_sites_with(&state, 0, ROYALE_BARRACKS))
            bout.first_barracks_turn = state.turn;
        bout.farthest_x = fmax(bout.farthest_x, state.players[0].queen.at.x);
    }
    loaded_bot_close(&bots[0]);
    loaded_bot_close(&bots[1]);
    assert_false(state.players[0].disqualified || state.players[1].disqualified);
    return bout;
}

/* Far ahead on HP. Half of the maps have each rule set. */
static void start_bout(int map)
{
    start(map / 2 % 2 ? ROYALE_ARENA : ROYALE_PUBLISHED, map * INT64_C(1000003));
    state.players[0].queen.hp = OUR_HP;
    state.players[1].queen.hp = SPARRING_HP;
}

TEST(she_keeps_an_income_against_a_richer_bot)
{
    int income = 0;
    for (int map = 101; map <= 108; map++) {
        start_bout(map);
        spar("economy", 100);
        income += royale_income(&state, 0);
    }
    assert_in_range(income, 20, INT32_MAX);
}

TEST(she_keeps_her_lead_against_giants)
{
    static const int maps[] = {105, 110, 117, 118};
    int hp = 0;
    for (size_t i = 0; i < COUNT(maps); i++) {
        start_bout(maps[i]);
        spar("giants", ROYALE_ARENA_TURNS);
        hp += state.players[0].queen.hp;
    }
    assert_in_range(hp / (int)COUNT(maps), 2 * SPARRING_HP, OUR_HP);
}

TEST(she_builds_a_tower_though_knights_never_leave_her)
{
    for (int map = 2; map <= 3; map++) {
        start_bout(map);
        state.rules = ROYALE_PUBLISHED; /* whose knights live longer */
        state.players[0].queen.hp = 200;
        state.players[1].gold = 900;
        struct royale_site *barracks =
            &state.sites[royale_nearest_site(&state, UINT32_MAX, royale_point_at(500, 300))];
        barracks->owner = 1;
        barracks->structure = ROYALE_BARRACKS;
        barracks->turns_left = 1;
        assert_in_range(spar("raider", 40).turns_without_tower, 0, 20);
    }
}

/* On this map the best site for a barracks lies in the middle, where the enemy also heads. */
TEST(her_opening_stays_in_her_own_half)
{
    for (enum royale_rule_set rules = ROYALE_PUBLISHED; rules <= ROYALE_ARENA; rules++) {
        start(rules, -4689498862643123097);
        struct bout bout = spar("economy", 35);
        assert_in_range(bout.first_barracks_turn, 1, 20);
        assert_true(bout.farthest_x < ROYALE_WIDTH / 2.0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(she_keeps_an_income_against_a_richer_bot),
        cmocka_unit_test(she_keeps_her_lead_against_giants),
        cmocka_unit_test(she_builds_a_tower_though_knights_never_leave_her),
        cmocka_unit_test(her_opening_stays_in_her_own_half),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
