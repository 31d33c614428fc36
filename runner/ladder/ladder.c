#include "runner/ladder/ladder.h"

#include "runner/ladder/deadline.h"
#include "runner/ladder/final.h"

#include <stdlib.h>

enum { MOST_VERSIONS_EACH = 1000 }; /* several a day, for months */

struct setup_job {
    struct db_job job;
    int64_t ladder_id;
    struct ladder_setup setup;
};

struct entry_job {
    struct db_job job;
    int64_t ladder_id, version_id;
    size_t player;
};

static bool write_setup(const struct db_job *base, struct db *db, struct error *error)
{
    const struct setup_job *job = (const struct setup_job *)base;
    return ladder_save_setup(db, job->ladder_id, &job->setup, error);
}

void ladder_store_setup(struct ladder *ladder)
{
    struct setup_job *job = alloc_zeroed(1, sizeof *job);
    *job = (struct setup_job){
        {write_setup, .bytes = sizeof *job}, ladder->tournament->id, ladder->setup};
    db_writer_add(ladder->writer, &job->job);
}

static bool write_entry(const struct db_job *base, struct db *db, struct error *error)
{
    const struct entry_job *job = (const struct entry_job *)base;
    return ladder_enter_for_player(db, job->ladder_id, job->player, job->version_id, error)
           && ladder_final_withdraw_retired(db, job->ladder_id, error);
}

static void enter_chosen_version(void *context, size_t player, enum player_change change)
{
    if (change != PLAYER_VERSION_CHOSEN && change != PLAYER_REMOVED)
        return;
    struct ladder *ladder = context;
    const struct player_record *record = &ladder->players.items[player];
    int64_t version_id = record->removed || record->own_client ? 0 : record->bot_id;
    ladder->uploads.by_player[player].playing_id = version_id;
    struct entry_job *job = alloc_zeroed(1, sizeof *job);
    *job = (struct entry_job){
        {write_entry, .bytes = sizeof *job}, ladder->tournament->id, version_id, player};
    db_writer_add(ladder->writer, &job->job);
}

static bool find_playing_versions(struct ladder *ladder, struct db *db, struct error *error)
{
    struct ladder_entries entries;
    bool ok = ladder_load_entries(db, ladder->tournament->id, &entries, error);
    for (size_t i = 0; i < entries.count; i++)
        if ((size_t)entries.items[i].player < ladder->players.count)
            ladder->uploads.by_player[entries.items[i].player].playing_id =
                entries.items[i].version_id;
    free(entries.items);
    return ok;
}

static bool open_players(struct ladder *ladder, struct db *db, bool is_trusted, struct error *error)
{
    if (!players_load(db, ladder->tournament->id, &ladder->players, error))
        return false;
    ladder->accounts = (struct accounts){.tournament_id = ladder->tournament->id,
                                         .players = &ladder->players,
                                         .registration = &ladder->setup.registration,
                                         .has_ended = &ladder->has_ended,
                                         .ends_at_deadline = true,
                                         .on_change = enter_chosen_version,
                                         .context = ladder};
    accounts_open(&ladder->accounts);
    if (!uploads_open(&ladder->uploads, &ladder->accounts, db, is_trusted, error))
        return false;
    ladder->uploads.check_settings = ladder->settings;
    ladder->uploads.borrows_core = true;
    ladder->uploads.most_versions = MOST_VERSIONS_EACH;
    return find_playing_versions(ladder, db, error);
}

bool ladder_open(struct ladder *ladder, struct db *db, const struct tournament *tournament,
                 const struct ladder_options *options, struct error *error)
{
    *ladder = (struct ladder){.tournament = tournament, .db_path = db_path(db)};
    if (!settings_from_json(&ladder->settings, tournament->game, tournament->options, error)
        || !ladder_load_setup(db, tournament->id, &ladder->setup, error)
        || !open_players(ladder, db, options->play.supervisor.trusted, error)
        || (options->uploads && !uploads_check_possible(&ladder->uploads, error))
        || !tournament_mark_latest(db, tournament->id, error)
        || !db_make_durable(db, error) /* what people are told must survive a power cut */
        || !(ladder->pruner = pruner_start(ladder->db_path, tournament->id, error))
        || !(ladder->writer = ladder->accounts.writer = db_writer_start(db, error)))
        return false;
    deadline_follow(ladder);
    return db_writer_await(ladder->writer, db_writer_submit(ladder->writer), error)
           && (ladder->play = play_start(ladder->db_path, tournament, &options->play,
                                         ladder->pruner, ladder->writer, error));
}

void ladder_poll(struct ladder *ladder)
{
    uploads_poll(&ladder->uploads);
    db_writer_submit(ladder->writer);
}

bool ladder_close(struct ladder *ladder, struct error *error)
{
    struct error later;
    bool ok = play_stop(ladder->play, error);
    ok = db_writer_stop(ladder->writer, ok ? error : &later) && ok;
    pruner_stop(ladder->pruner);
    uploads_close(&ladder->uploads);
    accounts_close(&ladder->accounts);
    player_list_free(&ladder->players);
    *ladder = (struct ladder){0};
    return ok;
}
