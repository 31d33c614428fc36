#include "runner/event/startup.h"

#include "base/text.h"
#include "runner/event/final_run.h"
#include "runner/event/live_players.h"
#include "runner/event/options_text.h"
#include "runner/event/recovery.h"
#include "runner/event/rounds.h"
#include "runner/event/store.h"
#include "runner/games/tetris/tetris_game.h"

#include <stdlib.h>

static bool load(struct event *event, struct db *db, const struct event_options *options,
                 struct error *error)
{
    struct settings settings = settings_defaults(&tetris_game);
    if (!settings_assign(&settings, options->assignments, error))
        return false;
    cJSON *first_options = settings_to_json(&settings);
    int64_t id;
    bool is_ours = false;
    bool ok = event_find_or_create(db, options->name, tetris_game.name, first_options, &id, error)
              && db_claim(db, id, &is_ours, error)
              && event_load(db, id, tetris_game.tie_break, &event->record, error);
    cJSON_Delete(first_options);
    event->live_players = alloc_zeroed(event->record.players.count, sizeof *event->live_players);
    if (ok && !is_ours)
        return fail(error, "the event '%s' is being hosted already, by another sensei",
                    event->record.name);
    return ok && settings_from_text(&event->settings, event->record.setup.options, error)
           && tournament_mark_latest(db, id, error);
}

/* Applies only the options that differ from the last command line, so that repeating a command
 * keeps what the host has since changed on the page. */
static bool apply_assignments(struct event *event, const struct strings *assignments,
                              struct error *error)
{
    cJSON *before = json_parse(event->record.setup.given_options), *now = cJSON_CreateObject();
    for (size_t i = 0; i < assignments->count; i++) {
        struct strings sides = {0};
        text_split(assignments->items[i], '=', &sides);
        json_set_text(now, sides.items[0], sides.items[1]);
        strings_free(&sides);
    }
    struct strings changes = {0};
    for (const cJSON *option = now->child; option; option = option->next)
        if (!text_equal(json_text(before, option->string), option->valuestring))
            strings_adopt(&changes, alloc_format("%s=%s", option->string, option->valuestring));
    struct settings settings = event->settings;
    bool ok = settings_assign(&settings, &changes, error);
    if (ok) {
        options_to_text(now, event->record.setup.given_options);
        rounds_configure(event, &settings);
    }
    strings_free(&changes);
    cJSON_Delete(before);
    cJSON_Delete(now);
    return ok;
}

static bool differ_only_in_ticks(const struct settings *one, const struct settings *other)
{
    for (int i = 0; i < TETRIS_OPTION_COUNT; i++)
        if (i != TETRIS_OPTION_TICKS && one->values[i] != other->values[i])
            return false;
    return true;
}

static bool open_players(struct event *event, struct db *db, struct error *error)
{
    struct event_record *record = &event->record;
    event->accounts = (struct accounts){.tournament_id = record->id,
                                        .players = &record->players,
                                        .registration = &record->setup.registration,
                                        .has_ended = &record->setup.ended,
                                        .on_change = live_players_on_change,
                                        .context = event};
    accounts_open(&event->accounts);
    return uploads_open(&event->uploads, &event->accounts, db, event->trusted, error)
           && live_players_start_bots(event, error);
}

bool event_open(struct event *event, struct db *db, const struct event_options *options,
                struct secret *host_key, struct error *error)
{
    *event = (struct event){.db_path = db_path(db), .trusted = options->trusted};
    event->house_pool = live_bot_pool_create(
        (struct live_bot_pool_options){event->db_path, .is_trusted = options->trusted});
    /* Uploaded bots are confined and private: only the commands in a reply are passed on. Like a
     * player's own client, a process lasts from round to round while the rules and the tick stay
     * the same, so that a slow start costs no ticks. */
    event->upload_pool = live_bot_pool_create((struct live_bot_pool_options){
        event->db_path, .has_private_logs = true, .filter_reply = glass_write_commands,
        .may_keep_process = differ_only_in_ticks});
    if (!load(event, db, options, error) || !recover_round(event, db, error)
        || !open_players(event, db, error)
        || !(event->writer = event->accounts.writer = db_writer_start(db, error))
        || !apply_assignments(event, options->assignments, error)
        || (options->uploads && !uploads_switch(&event->uploads, true, error)))
        return false;
    if (options->uploads)
        store_setup(event);
    if (options->start && event->record.final.finalist_count == 0 && event->record.round_count == 0
        && !event->record.setup.ended)
        rounds_start(event, EVENT_WARM_UP);
    *host_key = secret_host_key(NULL);
    accounts_add_host_key(&event->accounts, host_key, false);
    return true;
}

bool event_close(struct event *event, struct error *error)
{
    if (event->writer)
        store_journal_row(event);
    bool ok = db_writer_stop(event->writer, error);
    live_bot_pool_destroy(event->house_pool);
    uploads_close(&event->uploads);
    final_run_destroy(event->final_run);
    live_bot_pool_destroy(event->upload_pool);
    accounts_close(&event->accounts);
    for (size_t player = 0; player < event->record.players.count; player++)
        glass_free(&event->live_players[player].glass);
    free(event->live_players);
    free(event->places);
    buffer_free(&event->journal_row);
    event_record_free(&event->record);
    *event = (struct event){0};
    return ok;
}
