/* Calls every function that the SDK exports for Code Royale, and logs what it sees. */
#include <sensei/royale.h>

#include <stdio.h>

static struct royale_view view;

static void *begin(const struct sensei_start *start)
{
    royale_view_start(&view, (int)sensei_number(start->options, "league", 4));
    static struct royale_state made_up;
    royale_start(&made_up, 4, 7);
    struct royale_command commands[2] = {royale_move(royale_point_at(900, 500)), royale_wait()};
    bool goes_on = royale_step(&made_up, commands);
    printf("%d sites, queen at %.3f, goes on %d, knights cost %d, range %d\n", made_up.site_count,
           made_up.players[0].queen.at.x, goes_on, royale_creep_kinds[ROYALE_KNIGHT].cost,
           royale_tower_range(70, ROYALE_TOWER_NEW_HP));
    return NULL;
}

static size_t turn(void *unused, const char *input, size_t length, char *reply, size_t capacity)
{
    (void)unused;
    if (!royale_read(&view, input, length))
        abort();
    const struct royale_state *state = &view.state;
    const struct royale_player *me = &state->players[view.seat];
    uint32_t barracks = royale_sites_with(state, view.seat, ROYALE_BARRACKS);
    int site = royale_nearest_site(state, royale_free_sites(state), me->queen.at);
    bool mines = barracks && royale_allows(state->league, ROYALE_BUILD_MINE);
    struct royale_command command = royale_wait();
    if (site != ROYALE_NONE)
        command = royale_build(site, mines ? ROYALE_BUILD_MINE : ROYALE_BUILD_KNIGHTS);
    command.train = royale_trainable(state, view.seat, barracks);
    if (state->turn % 10 == 0)
        printf("hp %d, gold %d, income %d, %d creeps, touches %d, under fire %d\n", me->queen.hp,
               me->gold, royale_income(state, view.seat), royale_creep_count(state),
               royale_touched_site(state, view.seat),
               royale_under_fire(state, view.seat, me->queen.at));
    return royale_write(&command, reply, capacity);
}

SENSEI_BOT = {SENSEI_BOT_HEAD, "royale", NULL, begin, turn, NULL};
