#include "runner/codenjoy/client/screen_client.h"

#include "base/text.h"
#include "runner/codenjoy/client/server_messages.h"

struct screen_client screen_client_create(const struct connect_options *options,
                                          const struct remote_entry *entry)
{
    return (struct screen_client){
        .options = options,
        .entry = entry,
        .matcher.may_disagree = !options->tracker->works_out_score,
        .request =
            screen_write_request(entry->board_url->id, options->room, options->settings.game->name),
    };
}

static void check_game(struct screen_client *screen, const char *theirs)
{
    const char *ours = screen->options->settings.game->name;
    if (!screen->has_checked_game && *theirs && !text_equal(theirs, ours))
        screen->options->report(screen->entry->name,
                                "the server calls this game '%.40s', but it is stored as '%s'",
                                theirs, ours);
    screen->has_checked_game |= *theirs != '\0';
}

/* An answer that shows no new board is not followed by a request before the next board, so that a
 * server which answers at once is not flooded. */
static void take_answer(struct screen_client *screen, const char *message,
                        struct tick_estimate *estimate)
{
    struct screen_score answer = {.at_ns = screen->client.received_at_ns}, before = screen->latest;
    const char *id = screen->entry->board_url->id;
    cJSON *json = json_parse(message);
    bool has_score = screen_read_score(screen->options->tracker, json, id, &answer);
    check_game(screen, screen_read_game(json, id));
    cJSON_Delete(json);
    bool is_new_board = has_score && answer.fingerprint != before.fingerprint;
    if (has_score)
        score_matcher_add(&screen->matcher, answer);
    if (is_new_board && before.at_ns != 0)
        tick_estimate_add_screens(estimate, answer.at_ns - before.at_ns);
    screen->latest = has_score ? answer : (struct screen_score){0};
    screen->has_new_board |= is_new_board;
    screen->is_answered = true;
}

void screen_client_receive(struct screen_client *screen, struct tick_estimate *estimate)
{
    struct ws_client *client = &screen->client;
    for (size_t i = 0; i < client->inbox.count; i++)
        take_answer(screen, client->inbox.items[i], estimate);
    strings_free(&client->inbox);
}

void screen_client_request(struct screen_client *screen)
{
    struct ws_client *client = &screen->client;
    ws_client_connect_if_due(client);
    bool is_due = screen->is_answered && screen->has_new_board;
    if (client->state == WS_CLIENT_OPEN
        && (is_due || screen->requested_opening != client->openings)) {
        ws_client_send(client, screen->request);
        screen->requested_opening = client->openings;
        screen->is_answered = screen->has_new_board = false;
    }
}

bool screen_client_is_live(const struct screen_client *screen)
{
    return screen->client.state == WS_CLIENT_OPEN && screen->latest.at_ns != 0;
}
