/* The forms of an event's day, on a real database. Beside the host's actions there are `register`
 * (name), `tick` (reply) and `restart`; a `player` is given by position. Whatever has happened, a
 * restart brings back the same results and the same glasses. */
#include "base/files.h"
#include "base/url.h"
#include "runner/event/host_actions.h"
#include "runner/event/host_preview.h"
#include "runner/event/startup.h"
#include "runner/event/tick.h"
#include "tests/fuzz/fuzz.h"
#include "web/event/host_views.h"
#include "web/event/projector_page.h"

#include <sodium.h>

enum { MOST_FORMS = 48, TICKS_AT_ONCE = 3 };

static struct error error;

static void open_event(struct event *event, struct db *db)
{
    /* Being trusted spares the check of confinement, which starts processes. */
    struct event_options options = {.assignments = &(struct strings){0}, .trusted = true};
    REQUIRE(event_open(event, db, &options, &(struct secret){0}, &error));
}

/* What a restart must not change. A glass that has made no move is started again by the next tick.
 */
static void describe(struct event *event, struct buffer *out)
{
    cJSON *page = cJSON_CreateObject(), *shown = cJSON_CreateObject();
    view_results(event, page);
    view_state(event, page);
    cJSON_DeleteItemFromObject(json_get(page, "event"), "refresh_ms");
    cJSON_DeleteItemFromObject(json_get(page, "event"), "paused"); /* see HOLD_FOR_BOTS */
    json_set_flag(page, "paused", event->record.setup.paused);
    json_write(out, page);
    for (size_t player = 0; event_running_round(event) && player < event->record.players.count;
         player++)
        if (event->live_players[player].glass.turns > 0)
            glass_write_frame(&event->live_players[player].glass, out);
    view_projector(event, shown);
    view_controls(event, shown);
    cJSON_Delete(shown);
    cJSON_Delete(page);
}

static void restart(struct event *event, struct db *db)
{
    struct buffer before = {0}, after = {0};
    describe(event, &before);
    REQUIRE(event_close(event, &error));
    open_event(event, db);
    describe(event, &after);
    REQUIRE(buffer_equal(&before, &after));
    buffer_free(&before);
    buffer_free(&after);
}

static void tick(struct event *event, const char *reply)
{
    for (int i = 0; i < TICKS_AT_ONCE; i++) {
        for (size_t player = 0; player < event->record.players.count; player += 2)
            glass_set_reply(&event->live_players[player].glass, reply, strlen(reply), 0);
        tick_play(event);
    }
}

static void act(struct event *event, struct fields *form)
{
    int64_t player;
    if (text_to_integer(fields_text(form, "player"), &player)
        && (size_t)player < event->record.players.count)
        fields_add(form, "player", event->record.players.items[player].id);
    cJSON_Delete(host_preview(event, form, &error));
    struct host_request request = {form, .form_id = fields_get(form, "once")};
    if (!host_action_run(event, &request, &error))
        require_refusal(&error);
}

static void take_form(struct event *event, struct db *db, struct fields *form)
{
    const char *action = fields_text(form, "action");
    if (text_equal(action, "restart"))
        restart(event, db);
    else if (text_equal(action, "tick"))
        tick(event, fields_text(form, "reply"));
    else if (!text_equal(action, "register"))
        act(event, form);
    else if (!accounts_register(&event->accounts, fields_text(form, "name"), "a@example.com", "",
                                &(struct secret){"1"}, &(size_t){0}, &error))
        require_refusal(&error);
}

void fuzz_one(struct input input)
{
    char folder[] = "/dev/shm/sensei-fuzz-XXXXXX";
    REQUIRE(sodium_init() >= 0 && mkdtemp(folder));
    char *path = alloc_format("%s/sensei.db", folder);
    struct db *db = db_open(path, DB_WRITE_OR_CREATE, &error);
    REQUIRE(db);
    struct event event;
    open_event(&event, db);
    for (int count = 0; count < MOST_FORMS && input.length > 0; count++) {
        char *text = take_text(&input);
        struct fields fields = {0};
        if (url_split_fields(text, &fields, &error))
            take_form(&event, db, &fields);
        fields_free(&fields);
        free(text);
    }
    restart(&event, db);
    REQUIRE(event_close(&event, &error));
    db_close(db);
    REQUIRE(folder_remove(folder, &error));
    free(path);
}
