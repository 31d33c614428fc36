#include "tests/support/royale_random.h"

#include "base/alloc.h"

#include <stdio.h>

enum { TURNS_FOR_BARRACKS = 50 };

int random_below(uint64_t *dice, int bound)
{
    return (int)(sensei_roll(dice) % (uint64_t)bound);
}

static struct royale_command random_walk(uint64_t *dice, const struct royale_state *state, int seat)
{
    int x = random_below(dice, 2400) - 240, y = random_below(dice, 1400) - 200;
    const struct royale_point goals[] = {
        {x, y},
        {0, 0},
        state->players[!seat].queen.at,
        state->sites[random_below(dice, state->site_count)].at,
    };
    return royale_move(goals[random_below(dice, COUNT(goals))]);
}

static struct royale_command new_order(struct random_player *player,
                                       const struct royale_state *state, int seat)
{
    uint64_t *dice = &player->dice;
    enum royale_building building =
        (enum royale_building)random_below(dice, ROYALE_BUILD_GIANTS + 1);
    uint32_t sites = (uint32_t)sensei_roll(dice) | 1;
    if (state->turn < player->saves_until_turn) {
        bool mines = state->turn < player->saves_until_turn - TURNS_FOR_BARRACKS;
        building = mines ? ROYALE_BUILD_MINE : ROYALE_BUILD_KNIGHTS;
        sites =
            royale_free_sites(state) | (mines ? 0 : royale_sites_with(state, seat, ROYALE_MINE));
    } else if (random_below(dice, 4) == 0) {
        return random_walk(dice, state, seat);
    }
    int site = royale_nearest_site(state, sites, state->players[seat].queen.at);
    if (site == ROYALE_NONE)
        return royale_wait();
    return royale_build(site,
                        royale_allows(state->league, building) ? building : ROYALE_BUILD_KNIGHTS);
}

static bool is_done(struct random_player *player, const struct royale_state *state, int seat)
{
    if (player->order.action != ROYALE_BUILD)
        return state->turn == 0 || random_below(&player->dice, 5) == 0;
    const struct royale_site *site = &state->sites[player->order.site];
    bool grows = site->structure == ROYALE_MINE && site->rate < site->max_rate;
    return royale_touches(&state->players[seat].queen, site) && site->owner != ROYALE_NONE
           && random_below(&player->dice, grows ? 8 : 1 + (site->structure == ROYALE_TOWER)) == 0;
}

/* Puts an odd scrap into the reply, in the place of up to two bytes other than the line end. */
static void garble(uint64_t *dice, char *reply)
{
    static const char *const scraps[] = {"",    " ",   "  ",   "\t",          "\x1c",       "-",
                                         "+",   "0",   " 1",   " 1 1",        "-X",         "x",
                                         " 24", " -0", "\xff", " 2147483647", " 2147483648"};
    char whole[RANDOM_REPLY_BYTES];
    size_t length = strlen(reply), first_line = strcspn(reply, "\n");
    const size_t places[] = {0, first_line, length, (size_t)random_below(dice, (int)length)};
    size_t cut = places[random_below(dice, COUNT(places))], resume = cut;
    for (int dropped = random_below(dice, 3); dropped > 0; dropped--)
        resume += resume < length && resume != first_line;
    memcpy(whole, reply, length + 1);
    snprintf(reply + cut, RANDOM_REPLY_BYTES - cut, "%s%s",
             scraps[random_below(dice, COUNT(scraps))], whole + resume);
}

void random_reply(struct random_player *player, const struct royale_state *state, int seat,
                  char reply[RANDOM_REPLY_BYTES])
{
    if (is_done(player, state, seat))
        player->order = new_order(player, state, seat);
    struct royale_command command = player->order;
    if (state->turn >= player->saves_until_turn) {
        command.train = royale_trainable(state, seat, UINT32_MAX);
        if (random_below(&player->dice, 10) == 0)
            command.train |= royale_site_bit(random_below(&player->dice, state->site_count));
    }
    royale_write(&command, reply, RANDOM_REPLY_BYTES);
    if (player->garbles_one_in && random_below(&player->dice, player->garbles_one_in) == 0)
        garble(&player->dice, reply);
}
