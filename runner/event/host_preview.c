#include "runner/event/host_preview.h"

#include "base/text.h"
#include "runner/event/cuts.h"
#include "runner/event/final.h"
#include "runner/event/host_actions.h"
#include "runner/event/live_ranks.h"

#include <stdlib.h>

enum { MOST_NAMES = 12, MOST_LEADERS = 8, LEADING_RANKS = 3 };

/* Its players and rounds are copies. What they point to is the event's, and is only read. */
static struct event_record make_draft(const struct event_record *record)
{
    struct event_record draft = *record;
    draft.players.items = alloc_zeroed(record->players.count, sizeof *draft.players.items);
    for (size_t i = 0; i < record->players.count; i++)
        draft.players.items[i] = record->players.items[i];
    /* There is room for one more round. */
    draft.rounds = alloc_zeroed(record->round_count + 1, sizeof *draft.rounds);
    for (size_t i = 0; i < record->round_count; i++)
        draft.rounds[i] = record->rounds[i];
    return draft;
}

static void end_play(struct event_record *draft)
{
    struct event_round *last = draft->round_count ? &draft->rounds[draft->round_count - 1] : NULL;
    if (!last || last->is_over)
        return;
    last->is_over = true;
    last->voided |= last->ticks == 0;
}

static struct event_round *named_round(const struct host_form *form, struct event_record *draft)
{
    return &draft->rounds[form->round - form->event->record.rounds];
}

static bool take_cuts(struct event_record *draft, int *plan)
{
    if (!plan)
        return false;
    for (size_t player = 0; player < draft->players.count; player++)
        draft->players.items[player].cut = plan[player];
    free(plan);
    return true;
}

static bool start_round(const struct host_form *form, struct event_record *draft,
                        struct error *error)
{
    (void)error;
    end_play(draft);
    draft->rounds[draft->round_count++].number = event_next_round_number(form->event);
    return true;
}

static bool stop_round(const struct host_form *form, struct event_record *draft,
                       struct error *error)
{
    (void)form, (void)error;
    end_play(draft);
    return true;
}

static bool void_round(const struct host_form *form, struct event_record *draft,
                       struct error *error)
{
    (void)error;
    named_round(form, draft)->voided = true;
    return true;
}

static bool restore_round(const struct host_form *form, struct event_record *draft,
                          struct error *error)
{
    (void)error;
    named_round(form, draft)->voided = form->round->ticks == 0;
    return true;
}

static bool replay_round(const struct host_form *form, struct event_record *draft,
                         struct error *error)
{
    return void_round(form, draft, error)
           && take_cuts(draft, cuts_plan_replay(form->event, form->round))
           && start_round(form, draft, error);
}

static bool cut(const struct host_form *form, struct event_record *draft, struct error *error)
{
    int64_t top;
    return form_read_integer(form->fields, "top", 1, ACCOUNTS_MOST_PLAYERS, &top, error)
           && take_cuts(draft, cuts_plan(form->event, (int)top, error));
}

static bool undo_cut(const struct host_form *form, struct event_record *draft, struct error *error)
{
    return take_cuts(draft, cuts_plan_undo(form->event, error));
}

static bool choose_scoring(const struct host_form *form, struct event_record *draft,
                           struct error *error)
{
    return form_read_either(form->fields, "by", "last", "sum", &draft->setup.by_sum, error);
}

static bool end_event(const struct host_form *form, struct event_record *draft, struct error *error)
{
    end_play(draft);
    return !fields_get(form->fields, "by") || choose_scoring(form, draft, error);
}

static bool set_join_code(const struct host_form *form, struct event_record *draft,
                          struct error *error)
{
    (void)error;
    accounts_set_join_code(&(struct accounts){.registration = &draft->setup.registration},
                           fields_text(form->fields, "join_code"));
    return true;
}

static bool remove_player(const struct host_form *form, struct event_record *draft,
                          struct error *error)
{
    (void)error;
    draft->players.items[form->player].removed = true;
    return true;
}

static bool start_final(const struct host_form *form, struct event_record *draft,
                        struct error *error)
{
    end_play(draft);
    draft->final = (struct event_final){.after_rounds = draft->round_count};
    return final_count_admitted(form->event, &draft->final.finalist_count, error)
           && (!fields_get(form->fields, "decides")
               || form_read_either(form->fields, "decides", "no", "yes", &draft->final.decides,
                                   error));
}

static bool set_deciding(const struct host_form *form, struct event_record *draft,
                         struct error *error)
{
    bool decides;
    if (!form_read_either(form->fields, "decides", "no", "yes", &decides, error))
        return false;
    final_mark_deciding(draft, decides);
    return true;
}

/* The other actions change nothing that a preview reports. */
static const struct change {
    const char *name;
    bool (*apply)(const struct host_form *form, struct event_record *draft, struct error *error);
    bool moves_leaders; /* at once, rather than through games that are yet to be played */
} changes[] = {
    {"start-round", start_round, false},
    {"stop-round", stop_round, true},
    {"void", void_round, true},
    {"restore", restore_round, true},
    {"replay", replay_round, false},
    {"cut", cut, false},
    {"undo-cut", undo_cut, true},
    {"scoring", choose_scoring, true},
    {"end", end_event, true},
    {"join-code", set_join_code, false},
    {"remove", remove_player, true},
    {"start-final", start_final, false},
    {"final-decides", set_deciding, true},
};

static const struct change *find_change(const char *action)
{
    for (size_t i = 0; i < COUNT(changes); i++)
        if (text_equal(changes[i].name, action))
            return &changes[i];
    return NULL;
}

/* A group is absent until it has a member. */
static void add_to_group(cJSON *preview, const char *key, const char *name)
{
    cJSON *group = json_get(preview, key);
    if (!group) {
        group = cJSON_AddObjectToObject(preview, key);
        json_set(group, "names", cJSON_CreateArray());
    }
    int64_t count = json_integer(group, "count") + 1;
    json_set_number(group, "count", (double)count);
    json_set_number(group, "more", count > MOST_NAMES ? (double)(count - MOST_NAMES) : 0);
    if (count <= MOST_NAMES)
        cJSON_AddItemToArray(json_get(group, "names"), cJSON_CreateString(name));
}

static void add_groups(const struct event *event, const struct player_record *after, size_t player,
                       cJSON *preview)
{
    bool was_in = !event_player(event, player)->cut, is_in = !after->cut;
    add_to_group(preview,
                 was_in ? (is_in ? "stay_in" : "go_out") : (is_in ? "come_back" : "stay_out"),
                 after->name);
    if (was_in)
        add_to_group(preview, final_admits(event, player) ? "with_bot" : "without_bot",
                     after->name);
}

static void add_leader(const struct event_place *place, const char *name, cJSON *preview)
{
    cJSON *leaders = json_get(preview, "leaders");
    if (cJSON_GetArraySize(leaders) == MOST_LEADERS) {
        json_set_number(preview, "more_leaders", json_number(preview, "more_leaders") + 1);
        return;
    }
    cJSON *row = json_add_object(leaders);
    json_set_number(row, "rank", place->rank);
    json_set_text(row, "name", name);
    json_set_number(row, "score", (double)place->score);
    event_place_set_source(place, row);
}

/* By player. The caller frees it. */
static bool *find_who_has_points(const struct event_record *record)
{
    struct event_scoring scoring = event_scoring_of(record, EVENT_SETTLED);
    size_t count;
    struct event_place *places = event_scoring_places(&scoring, &count);
    bool *has_points = alloc_zeroed(record->players.count, sizeof *has_points);
    for (size_t i = 0; i < count; i++)
        has_points[places[i].player] = places[i].score > 0;
    free(places);
    return has_points;
}

static void add_players(const struct event *event, const struct event_record *draft,
                        bool with_leaders, cJSON *preview)
{
    struct event_scoring scoring = event_scoring_of(draft, EVENT_SETTLED);
    size_t count;
    struct event_place *places = event_scoring_places(&scoring, &count);
    bool *had_points = find_who_has_points(&event->record);
    json_set(preview, "leaders", cJSON_CreateArray());
    json_set_number(preview, "more_leaders", 0);
    for (const struct event_place *place = places; place < places + count; place++) {
        const struct player_record *player = &draft->players.items[place->player];
        if (player->house)
            continue;
        add_groups(event, player, place->player, preview);
        if (with_leaders && had_points[place->player] && place->score == 0)
            add_to_group(preview, "lose_points", player->name);
        if (with_leaders && place->rank > 0 && place->rank <= LEADING_RANKS)
            add_leader(place, player->name, preview);
    }
    free(had_points);
    free(places);
}

static cJSON *describe(const struct event_record *record)
{
    struct event_scoring scoring = event_scoring_of(record, EVENT_LIVE);
    cJSON *state = cJSON_CreateObject();
    json_set_text(state, "scoring", record->setup.by_sum ? "sum" : "last");
    json_set_text(state, "final_role", event_scoring_final_role(&scoring));
    json_set_flag(state, "needs_join_code", *record->setup.registration.join_hash);
    return state;
}

static cJSON *compare(const struct host_form *form, const struct event_record *draft,
                      bool with_leaders)
{
    cJSON *preview = cJSON_CreateObject();
    json_set_text(preview, "action", fields_text(form->fields, "action"));
    if (form->round) {
        json_set_number(preview, "round", form->round->number);
        json_set_flag(preview, "round_is_running", !form->round->is_over);
        json_set(preview, "round_options", json_parse(form->round->options));
    }
    json_set_number(preview, "next_round", event_next_round_number(form->event));
    json_set(preview, "before", describe(&form->event->record));
    json_set(preview, "after", describe(draft));
    add_players(form->event, draft, with_leaders, preview);
    return preview;
}

cJSON *host_preview(struct event *event, const struct fields *fields, struct error *error)
{
    struct host_form form = {.event = event, .fields = fields};
    if (!host_action_check(&form, error))
        return NULL;
    if (event_running_round(event))
        live_ranks_update_results(event, event_running_round(event));
    struct event_record draft = make_draft(&event->record);
    const struct change *change = find_change(fields_text(fields, "action"));
    bool ok = !change || change->apply(&form, &draft, error);
    /* A final that is still running will move the leaders by itself. */
    bool with_leaders = change && change->moves_leaders && !final_is_running(event);
    cJSON *preview = ok ? compare(&form, &draft, with_leaders) : NULL;
    free(draft.players.items);
    free(draft.rounds);
    return preview;
}
