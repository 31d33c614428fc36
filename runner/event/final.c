#include "runner/event/final.h"

#include "runner/event/final_run.h"
#include "runner/event/options_text.h"
#include "runner/event/rounds.h"
#include "runner/event/store.h"
#include "runner/match/load.h"

bool final_is_running(const struct event *event)
{
    return event->record.final.finalist_count > 0 && !event->record.final.is_over;
}

bool final_is_shown(const struct event *event)
{
    const struct event_record *record = &event->record;
    return record->final.finalist_count > 0 && record->round_count == record->final.after_rounds
           && !record->setup.ended;
}

int64_t final_games_played(const struct event *event)
{
    int64_t games = 0;
    for (size_t i = 0; i < event->record.final.finalist_count; i++)
        games += event->record.final.finalists[i].games;
    return games;
}

bool final_is_under_load(const struct event *event)
{
    return load_marks_tournament(event->record.final.games_under_load, final_games_played(event));
}

bool final_admits(const struct event *event, size_t player)
{
    const struct player_record *record = event_player(event, player);
    return record->bot_id && !record->removed && !record->cut;
}

bool final_count_admitted(const struct event *event, size_t *count, struct error *error)
{
    *count = 0;
    for (size_t player = 0; player < event->record.players.count; player++)
        *count += final_admits(event, player);
    return *count > 0 || fail_usage(error, "nobody who is still in has handed in a bot");
}

const struct uploaded_version *final_version_of(const struct event *event, size_t player)
{
    struct event_scoring scoring = {.record = &event->record, .final = &event->record.final};
    bool has_uploaded = event->uploads.by_player[player].versions.count > 0;
    const struct event_finalist *finalist =
        has_uploaded ? event_scoring_finalist(&scoring, player) : NULL;
    return finalist ? event_uploaded_version(event, player, finalist->version_id) : NULL;
}

bool final_start(struct event *event, const struct settings *settings, int64_t seeds, bool decides,
                 struct error *error)
{
    struct event_record *record = &event->record;
    size_t count;
    if (!final_count_admitted(event, &count, error))
        return false;
    struct event_final final = {
        .seeds = seeds, .after_rounds = record->round_count, .decides = decides};
    settings_to_text(settings, final.options);
    final.finalists = alloc_zeroed(count, sizeof *final.finalists);
    for (size_t i = 0; i < record->players.count; i++)
        if (final_admits(event, i))
            final.finalists[final.finalist_count++] =
                (struct event_finalist){.player = i, .version_id = event_player(event, i)->bot_id};
    rounds_end(event);
    event_final_free(&record->final);
    record->final = final;
    store_final(event);
    return true;
}

bool final_cancel(struct event *event, struct error *error)
{
    if (!final_is_running(event))
        return fail_usage(error, "no final is being played");
    if (event->final_run)
        final_run_cancel(event->final_run);
    event->is_final_run_stopping = true;
    event->final_problem.text[0] = '\0';
    event_final_free(&event->record.final);
    store_final(event);
    return true;
}

void final_mark_deciding(struct event_record *record, bool decides)
{
    struct event_scoring scoring = event_scoring_of(record, EVENT_SETTLED);
    const struct event_round *later = event_scoring_round_after_final(&scoring);
    record->final.decides = decides;
    if (decides && later)
        record->final.after_rounds = (size_t)(later - record->rounds) + 1;
}

bool final_set_deciding(struct event *event, bool decides, struct error *error)
{
    if (event->record.final.finalist_count == 0)
        return fail_usage(error, "there is no final");
    final_mark_deciding(&event->record, decides);
    store_final(event);
    return true;
}

static void take_progress(struct event *event)
{
    struct event_final *final = &event->record.final;
    bool had_name = *final->name;
    bool ok = final_run_progress(event->final_run, final, &event->final_problem);
    event->is_final_run_stopping = !ok || final->is_over;
    if (final->is_over || (!had_name && *final->name))
        store_final(event);
}

void final_poll(struct event *event)
{
    if (event->final_run && !event->is_final_run_stopping)
        take_progress(event);
    if (event->final_run && event->is_final_run_stopping
        && final_run_has_stopped(event->final_run)) {
        final_run_destroy(event->final_run);
        event->final_run = NULL;
    }
    if (event->final_run || !final_is_running(event) || *event->final_problem.text)
        return;
    event->is_final_run_stopping = false;
    event->final_run = final_run_start(event->db_path, &event->record, &event->final_problem);
}

struct event_place *final_places(const struct event *event, size_t *count)
{
    struct event_scoring scoring = {.record = &event->record, .final = &event->record.final};
    size_t all;
    struct event_place *places = event_scoring_places(&scoring, &all);
    *count = 0;
    for (size_t i = 0; i < all; i++)
        if (places[i].by_final)
            places[(*count)++] = places[i];
    return places;
}
