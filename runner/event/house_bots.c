#include "runner/event/house_bots.h"

#include <stdio.h>

enum { MOST_HOUSE_BOTS = 64 };

static bool check_room(const struct event *event, struct error *error)
{
    size_t count = 0;
    for (size_t player = 0; player < event->record.players.count; player++)
        count += event_player(event, player)->house && !event_player(event, player)->removed;
    return count < MOST_HOUSE_BOTS
               ? accounts_check_room(&event->accounts, error)
               : fail_usage(error, "an event can have %d house bots", MOST_HOUSE_BOTS);
}

static size_t find_house_bot(const struct event *event, int64_t version_id)
{
    for (size_t player = 0; player < event->record.players.count; player++)
        if (event_player(event, player)->version_id == version_id)
            return player;
    return NO_PLAYER;
}

bool house_bot_add(struct event *event, const struct house_bot *bot, bool restore,
                   struct error *error)
{
    const char *name = bot->name;
    size_t player = find_house_bot(event, bot->version_id);
    size_t namesake = accounts_find_by_name(&event->accounts, name);
    if (player != NO_PLAYER && !(event_player(event, player)->removed && restore))
        return true;
    /* A game that has skipped some ticks could not be replayed. */
    if (player != NO_PLAYER && event->live_players[player].glass.state
        && event_running_round(event))
        return fail_usage(error, "'%s' has left this round, and can come back after it", name);
    if (namesake != NO_PLAYER && !event_player(event, namesake)->house)
        return fail_usage(error, "a player is named '%s'; put NAME= in front of the bot", name);
    if (!check_room(event, error))
        return false;
    struct pooled_bot *live_bot = pooled_bot_start(event->house_pool, bot->version_id, error);
    if (!live_bot)
        return false;
    if (namesake != NO_PLAYER)
        accounts_remove(&event->accounts, namesake);
    if (player == NO_PLAYER) {
        struct player_record record = {.version_id = bot->version_id, .house = true};
        snprintf(record.name, sizeof record.name, "%s", name);
        player = accounts_add(&event->accounts, &record);
    } else {
        event_player(event, player)->removed = false;
        accounts_save(&event->accounts, player, PLAYER_EDITED);
    }
    event->live_players[player].live_bot = live_bot;
    return true;
}
