/* A league with its rules, and a seed; then the seats' replies by turns. Whoever is thrown out is
 * told why, no gold is overspent, and the SDK reads every input. */
#include "runner/games/royale/royale_game.h"
#include "runner/games/settings.h"
#include "tests/fuzz/fuzz.h"

#include <sensei/royale.h>

static struct royale_match match;
static char text[GAME_TEXT_BYTES];

static void require_sound_seat(int seat)
{
    const struct royale_player *player = &match.state.players[seat];
    struct tally tally;
    royale_game.rules->tally(&match, seat, &tally);
    REQUIRE(player->disqualified == (tally.offence[0] != '\0'));
    REQUIRE(player->disqualified == (tally.score < 0) && text_is_printable(tally.offence));
    REQUIRE(player->gold >= 0);
}

void fuzz_one(struct input input)
{
    struct settings settings = settings_defaults(&royale_game);
    int variant = take_byte(&input);
    int league = settings.values[ROYALE_OPTION_LEAGUE] = 1 + variant % ROYALE_LEAGUES;
    settings.values[ROYALE_OPTION_RULES] = variant / ROYALE_LEAGUES % 2;
    royale_game.rules->start(&match, settings.values, take_byte(&input));
    static struct royale_view view;
    royale_view_start(&view, league);
    for (bool going = true; going && input.length > 0;) {
        REQUIRE(royale_read(&view, text, royale_game.rules->input(&match, 0, text)));
        REQUIRE(royale_creep_count(&view.state) == royale_creep_count(&match.state));
        struct move moves[2];
        for (int seat = 0; seat < 2; seat++) {
            struct input reply = take_piece(&input);
            moves[seat] = (struct move){MOVE_REPLY, reply.bytes, reply.length};
        }
        going = royale_game.rules->step(&match, moves);
        require_sound_seat(0);
        require_sound_seat(1);
    }
    require_json(text, royale_game.rules->frame(&match, text));
}
