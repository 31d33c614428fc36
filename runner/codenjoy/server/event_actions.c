#include "event_actions.h"

#include "event_final.h"
#include "event_store.h"
#include "event_uploads.h"
#include "names.h"
#include "tetris/tetris_game.h"
#include "text.h"

#include <stdlib.h>

/* One form, and what the table's conditions have found for it. */
struct order {
    struct event *event;
    const cJSON *form;
    cJSON *answer;
    size_t player;
    struct event_round *round;
};

static bool read_integer(const struct order *order, const char *field, int64_t least, int64_t most,
                         int64_t *value, struct error *error)
{
    return (text_to_integer(json_text(order->form, field), value) && *value >= least
            && *value <= most)
           || fail_usage(error, "'%s' must be a whole number from %s to %s", field,
                         format_count(least).text, format_count(most).text);
}

static bool read_either(const struct order *order, const char *field, const char *no,
                        const char *yes, bool *value, struct error *error)
{
    const char *text = json_text(order->form, field);
    if (!text_equal(text, no) && !text_equal(text, yes))
        return fail_usage(error, "'%s' must be '%s' or '%s'", field, no, yes);
    *value = text_equal(text, yes);
    store_setup(order->event);
    return true;
}

/* Takes whichever of the game's options the form has. */
static bool read_settings(const struct order *order, struct settings *settings, struct error *error)
{
    *settings = order->event->settings;
    struct strings assignments = {0};
    for (int i = 0; i < tetris_game.option_count; i++) {
        const char *name = tetris_game.options[i].name;
        if (json_get(order->form, name))
            strings_adopt(&assignments, alloc_format("%s=%s", name, json_text(order->form, name)));
    }
    bool ok = settings_assign(settings, &assignments, error);
    strings_free(&assignments);
    return ok;
}

static bool configure(const struct order *order, struct error *error)
{
    struct settings settings;
    if (!read_settings(order, &settings, error))
        return false;
    event_configure(order->event, &settings);
    return true;
}

static bool open_warm_up(const struct order *order, struct error *error)
{
    if (event_running_round(order->event))
        return fail_usage(error, "the warm-up is open already");
    event_start_round(order->event, EVENT_WARM_UP);
    return true;
}

/* A warm-up is stored first, or the new options would start it afresh. */
static void start_round_with(struct event *event, const struct settings *settings)
{
    event_end_round(event);
    event_configure(event, settings);
    event_start_round(event, event_next_round_number(event));
}

static bool start_round(const struct order *order, struct error *error)
{
    struct settings settings;
    if (!read_settings(order, &settings, error))
        return false;
    start_round_with(order->event, &settings);
    return true;
}

static bool set_paused(struct event *event, bool paused, struct error *error)
{
    if (!event_running_round(event))
        return fail_usage(error, "nothing is being played");
    event->record.setup.paused = paused;
    if (event->hold == HOLD_FOR_BOTS)
        event->hold = HOLD_NONE;
    store_journal_row(event);
    store_setup(event);
    return true;
}

static bool pause_play(const struct order *order, struct error *error)
{
    return set_paused(order->event, true, error);
}

static bool resume_play(const struct order *order, struct error *error)
{
    return set_paused(order->event, false, error);
}

static bool extend_round(const struct order *order, struct error *error)
{
    int32_t planned = order->event->round_settings.values[TETRIS_OPTION_TICKS];
    int64_t more, room = tetris_game.options[TETRIS_OPTION_TICKS].most - planned;
    if (!read_integer(order, "ticks", 1, room, &more, error))
        return false;
    event_amend_round(order->event, TETRIS_OPTION_TICKS, planned + (int32_t)more);
    return true;
}

static bool stop_round(const struct order *order, struct error *error)
{
    (void)error;
    event_end_round(order->event);
    return true;
}

static bool void_round(const struct order *order, struct error *error)
{
    (void)error;
    order->round->voided = true;
    if (!order->round->is_over)
        event_end_round(order->event);
    store_round(order->event, order->round);
    return true;
}

static bool restore_round(const struct order *order, struct error *error)
{
    if (order->round->ticks == 0)
        return fail_usage(error, "round %d was never played", order->round->number);
    order->round->voided = false;
    store_round(order->event, order->round);
    return true;
}

static struct event_round *counting_round(const struct event *event)
{
    struct event_round *round = event_running_round(event);
    return round && round->number != EVENT_WARM_UP ? round : NULL;
}

/* On fresh pieces, since the old seed is public by now. */
static bool replay_round(const struct order *order, struct error *error)
{
    struct event *event = order->event;
    struct settings settings;
    const struct event_round *running = counting_round(event);
    if (running && running->number != order->round->number)
        return fail_usage(error, "round %d is being played", running->number);
    if (!settings_from_text(&settings, order->round->options, error) || !void_round(order, error))
        return false;
    start_round_with(event, &settings);
    return true;
}

/* Those who share the last place that goes through all stay. */
static bool cut(const struct order *order, struct error *error)
{
    struct event *event = order->event;
    struct event_scoring scoring = event_scoring_of(&event->record, EVENT_SETTLED);
    int64_t top;
    if (!scoring.last)
        return fail_usage(error, "a cut needs a round that counts");
    if (!read_integer(order, "top", 1, EVENT_MOST_PLAYERS, &top, error))
        return false;
    size_t count, cut_count = 0;
    int number = event_latest_cut(event) + 1;
    struct event_place *places = event_places(&scoring, &count);
    for (const struct event_place *place = places; place < places + count; place++) {
        struct event_player *player = &event->record.players[place->player];
        if (player->house || player->cut || (place->rank > 0 && place->rank <= top))
            continue;
        player->cut = number;
        store_player(event, place->player);
        cut_count++;
    }
    free(places);
    return cut_count > 0
           || fail_usage(error, "everyone who is still in is among the top %d", (int)top);
}

static bool undo_cut(const struct order *order, struct error *error)
{
    struct event *event = order->event;
    int latest = event_latest_cut(event);
    if (latest == 0)
        return fail_usage(error, "there is no cut to undo");
    for (size_t player = 0; player < event->record.player_count; player++)
        if (event->record.players[player].cut == latest) {
            event->record.players[player].cut = 0;
            store_player(event, player);
        }
    return true;
}

static bool choose_scoring(const struct order *order, struct error *error)
{
    return read_either(order, "by", "last", "sum", &order->event->record.setup.by_sum, error);
}

static bool end_event(const struct order *order, struct error *error)
{
    if (json_get(order->form, "by") && !choose_scoring(order, error))
        return false;
    event_end_round(order->event);
    order->event->record.setup.ended = true;
    store_setup(order->event);
    return true;
}

static bool reopen_event(const struct order *order, struct error *error)
{
    (void)error;
    order->event->record.setup.ended = false;
    store_setup(order->event);
    return true;
}

static bool set_registration(const struct order *order, struct error *error)
{
    return read_either(order, "state", "open", "closed", &order->event->record.setup.closed, error);
}

static bool set_join_code(const struct order *order, struct error *error)
{
    (void)error;
    char *key = name_key(json_text(order->form, "join_code"));
    char *hash = order->event->record.setup.join_hash;
    *hash = '\0';
    if (*key)
        secret_hash(key, hash);
    free(key);
    store_setup(order->event);
    return true;
}

static bool rename_player(const struct order *order, struct error *error)
{
    return event_rename(order->event, order->player, json_text(order->form, "name"), error);
}

static bool issue_link(const struct order *order, struct error *error)
{
    (void)error;
    json_set_text(order->answer, "code", event_issue_code(order->event, order->player).text);
    return true;
}

static bool remove_player(const struct order *order, struct error *error)
{
    (void)error;
    event_remove(order->event, order->player);
    return true;
}

static bool erase_emails(const struct order *order, struct error *error)
{
    (void)error;
    struct event_record *record = &order->event->record;
    for (size_t player = 0; player < record->player_count; player++)
        record->players[player].email[0] = '\0';
    store_erased_emails(order->event);
    return true;
}

static bool revoke_links(const struct order *order, struct error *error)
{
    (void)error;
    json_set_text(order->answer, "key", event_issue_key(order->event, true).text);
    return true;
}

static bool switch_uploads(const struct order *order, struct error *error)
{
    bool on;
    return read_either(order, "state", "off", "on", &on, error)
           && uploads_switch(order->event, on, error);
}

static bool start_final(const struct order *order, struct error *error)
{
    struct settings settings;
    int64_t seeds;
    bool decides = false;
    return read_settings(order, &settings, error)
           && read_integer(order, "seeds", 1, FINAL_MOST_SEEDS, &seeds, error)
           && (!json_get(order->form, "decides")
               || read_either(order, "decides", "no", "yes", &decides, error))
           && final_start(order->event, &settings, seeds, decides, error);
}

static bool cancel_final(const struct order *order, struct error *error)
{
    return final_cancel(order->event, error);
}

static bool set_deciding(const struct order *order, struct error *error)
{
    bool decides;
    return read_either(order, "decides", "no", "yes", &decides, error)
           && final_set_deciding(order->event, decides, error);
}

enum condition {
    NOT_ENDED = 1 << 0,
    IN_A_ROUND = 1 << 1,
    OUTSIDE_ROUNDS = 1 << 2, /* a warm-up may be open */
    ROOM_FOR_ROUND = 1 << 3,
    NAMES_ROUND = 1 << 4,
    NAMES_PLAYER = 1 << 5,
    NOT_HOUSE = 1 << 6,
    NO_FINAL = 1 << 7, /* OUTSIDE_ROUNDS implies it */
};

static const struct action {
    const char *name;
    bool (*run)(const struct order *order, struct error *error);
    unsigned conditions;
} actions[] = {
    {"warm-up", open_warm_up, NOT_ENDED | OUTSIDE_ROUNDS | ROOM_FOR_ROUND},
    {"start-round", start_round, NOT_ENDED | OUTSIDE_ROUNDS | ROOM_FOR_ROUND},
    {"pause", pause_play, 0},
    {"resume", resume_play, 0},
    {"configure", configure, NOT_ENDED},
    {"extend", extend_round, IN_A_ROUND},
    {"stop-round", stop_round, IN_A_ROUND},
    {"void", void_round, NOT_ENDED | NAMES_ROUND},
    {"restore", restore_round, NOT_ENDED | NAMES_ROUND},
    {"replay", replay_round, NOT_ENDED | NAMES_ROUND | ROOM_FOR_ROUND | NO_FINAL},
    {"cut", cut, NOT_ENDED | OUTSIDE_ROUNDS},
    {"undo-cut", undo_cut, NOT_ENDED},
    {"scoring", choose_scoring, NOT_ENDED},
    {"end", end_event, NOT_ENDED | NO_FINAL},
    {"reopen", reopen_event, 0},
    {"registration", set_registration, 0},
    {"join-code", set_join_code, 0},
    {"rename", rename_player, NAMES_PLAYER | NOT_HOUSE},
    {"new-link", issue_link, NAMES_PLAYER | NOT_HOUSE},
    {"remove", remove_player, NOT_ENDED | NAMES_PLAYER},
    {"erase-emails", erase_emails, 0},
    {"revoke-links", revoke_links, 0},
    {"uploads", switch_uploads, 0},
    {"start-final", start_final, NOT_ENDED | OUTSIDE_ROUNDS},
    {"cancel-final", cancel_final, 0},
    {"final-decides", set_deciding, NOT_ENDED},
};

static bool check_moment(const struct event *event, unsigned conditions, struct error *error)
{
    const struct event_round *round = counting_round(event);
    if ((conditions & NOT_ENDED) && event->record.setup.ended)
        return fail_usage(error, "the event has ended; reopen it first");
    if ((conditions & IN_A_ROUND) && !round)
        return fail_usage(error, "no round is being played");
    if ((conditions & OUTSIDE_ROUNDS) && round)
        return fail_usage(error, "round %d is being played", round->number);
    if ((conditions & (OUTSIDE_ROUNDS | NO_FINAL)) && final_is_running(event))
        return fail_usage(error, "the final is being played");
    return !(conditions & ROOM_FOR_ROUND) || event->record.round_count < EVENT_MOST_ROUNDS
           || fail_usage(error, "an event can have %d rounds and warm-ups", EVENT_MOST_ROUNDS);
}

static bool find_subject(struct order *order, unsigned conditions, struct error *error)
{
    const struct event_record *record = &order->event->record;
    int64_t number = 0;
    if ((conditions & NAMES_ROUND)
        && !read_integer(order, "round", 1, EVENT_MOST_ROUNDS, &number, error))
        return false;
    for (size_t i = 0; i < record->round_count; i++)
        if (record->rounds[i].number == number)
            order->round = &record->rounds[i];
    if ((conditions & NAMES_ROUND) && !order->round)
        return fail_usage(error, "there is no round %d", (int)number);
    order->player = event_find_player(order->event, json_text(order->form, "player"));
    if ((conditions & NAMES_PLAYER) && order->player == NO_PLAYER)
        return fail_usage(error, "there is no such player");
    return !(conditions & NOT_HOUSE) || !record->players[order->player].house
           || fail_usage(error, "that cannot be done to a house bot");
}

bool event_act(struct event *event, const cJSON *form, cJSON *answer, struct error *error)
{
    struct order order = {.event = event, .form = form, .answer = answer};
    for (const struct action *action = actions; action < actions + COUNT(actions); action++)
        if (text_equal(action->name, json_text(form, "action")))
            return check_moment(event, action->conditions, error)
                   && find_subject(&order, action->conditions, error) && action->run(&order, error);
    return fail_usage(error, "there is no action '%s'", json_text(form, "action"));
}
