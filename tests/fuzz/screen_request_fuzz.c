/* A player's name, and then a message to `screen-ws`. The players are p0, p1 and so on; p1 is
 * removed, and p2 has no glass. The answer is JSON, with each player that it shows in it once. */
#include "runner/codenjoy/server/screen.h"
#include "runner/games/tetris/tetris_game.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

enum { PLAYERS = SCREEN_MOST_NAMED + 4, REMOVED = 1, WITHOUT_GLASS = 2, SEED = 7 };

static struct player_record players[PLAYERS];
static struct live_player live_players[PLAYERS];
static struct event event = {.record = {.players = {.items = players, .count = PLAYERS}},
                             .accounts.players = &event.record.players,
                             .live_players = live_players};

static void add_players(void)
{
    event.round_settings = settings_defaults(&tetris_game);
    event.round_settings.values[TETRIS_OPTION_SIZE] = TETRIS_MIN_SIZE;
    players[REMOVED].removed = true;
    for (size_t player = 0; player < PLAYERS; player++) {
        snprintf(players[player].id, sizeof players[player].id, "p%zu", player);
        if (player != WITHOUT_GLASS)
            glass_start(&live_players[player].glass, &event.round_settings, SEED);
    }
}

static void require_answer(const struct screen_request *request)
{
    struct buffer text = {0};
    screen_write(&event, request, &text);
    cJSON *answer = json_parse(buffer_text(&text));
    REQUIRE(cJSON_IsObject(answer));
    for (const cJSON *screen = answer->child; screen; screen = screen->next) {
        size_t player = accounts_find(&event.accounts, screen->string);
        REQUIRE(player != NO_PLAYER && player != WITHOUT_GLASS);
        REQUIRE(json_get(answer, screen->string) == screen);
    }
    REQUIRE(request->wants_all ? cJSON_GetArraySize(answer) == PLAYERS - 2
                               : (size_t)cJSON_GetArraySize(answer) <= request->player_count);
    cJSON_Delete(answer);
    buffer_free(&text);
}

void fuzz_one(struct input input)
{
    if (!live_players[0].glass.state)
        add_players();
    char *name = take_text(&input), *message = take_text(&input);
    snprintf(players[0].name, sizeof players[0].name, "%s", name);
    struct screen_request request;
    if (screen_read_request(&event, message, &request))
        require_answer(&request);
    free(name);
    free(message);
}
