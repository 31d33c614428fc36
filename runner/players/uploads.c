#include "runner/players/uploads.h"

#include "base/text.h"
#include "runner/seat/confinement.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    /* For each player. The limit on storage keeps a few players from filling the tournament's. */
    MOST_UPLOADS_A_MINUTE = 10,
    MOST_CHOICES_A_MINUTE = 20,
    MOST_VERSIONS = 100,
    MOST_STORED_MIB_EACH = 512,
    /* For the tournament. */
    MOST_STORED_GIB = 8,
    MOST_UPLOADING_PLAYERS = 200,
    MOST_QUEUED_MIB = 128,
};

bool uploads_open(struct uploads *uploads, struct accounts *accounts, struct db *db,
                  bool is_trusted, struct error *error)
{
    /* There is room for everyone who can still register, so the array never grows. */
    size_t room = MAX(accounts->players->count, (size_t)ACCOUNTS_MOST_ARRIVALS);
    *uploads = (struct uploads){accounts, db_path(db), .most_versions = MOST_VERSIONS,
                                .by_player = alloc_zeroed(room, sizeof *uploads->by_player)};
    if (is_trusted)
        error_set(&uploads->obstacle, ERROR_USAGE, "sensei was started with --trusted");
    else if (confinement_check(&uploads->obstacle))
        uploads->obstacle.text[0] = '\0';
    accounts->registration->uploads &= !*uploads->obstacle.text;
    for (size_t player = 0; player < accounts->players->count; player++)
        if (!uploads_load_versions(db, accounts->tournament_id, player,
                                   &uploads->by_player[player].versions, error))
            return false;
    return true;
}

void uploads_close(struct uploads *uploads)
{
    upload_queue_close(uploads->queue);
    for (size_t player = 0; uploads->by_player && player < uploads->accounts->players->count;
         player++) {
        free(uploads->by_player[player].versions.items);
        upload_free(uploads->by_player[player].latest);
    }
    free(uploads->by_player);
}

bool uploads_check_possible(const struct uploads *uploads, struct error *error)
{
    return !*uploads->obstacle.text
           || fail_usage(error, "uploads cannot be switched on: %s", uploads->obstacle.text);
}

bool uploads_switch(struct uploads *uploads, bool on, struct error *error)
{
    if (on && !uploads_check_possible(uploads, error))
        return false;
    uploads->accounts->registration->uploads = on;
    return true;
}

static bool check_player_quota(const struct uploads *uploads, size_t player, struct error *error)
{
    const struct uploaded_versions *versions = &uploads->by_player[player].versions;
    if (versions->count >= uploads->most_versions)
        return fail_usage(error, "a player can hand in %zu versions", uploads->most_versions);
    return versions->stored_bytes < (int64_t)MOST_STORED_MIB_EACH << 20
           || fail_usage(error, "your versions have filled the %d MiB that a player has",
                         MOST_STORED_MIB_EACH);
}

/* A removed player's bots stay stored, but no longer run. */
static bool check_tournament_quota(const struct uploads *uploads, size_t player,
                                   struct error *error)
{
    const struct player_list *players = uploads->accounts->players;
    size_t others = 0;
    int64_t stored_bytes = 0;
    for (size_t i = 0; i < players->count; i++) {
        others += i != player && !players->items[i].removed
                  && (players->items[i].bot_id || uploads->by_player[i].is_queued);
        stored_bytes += uploads->by_player[i].versions.stored_bytes;
    }
    if (others >= MOST_UPLOADING_PLAYERS)
        return fail_usage(error, "the server takes the bots of %d players", MOST_UPLOADING_PLAYERS);
    if (stored_bytes >= (int64_t)MOST_STORED_GIB << 30)
        return fail_usage(error, "the bots that are in have filled the %d GiB that they may take",
                          MOST_STORED_GIB);
    return uploads->queued_bytes <= (size_t)MOST_QUEUED_MIB << 20
           || fail_usage(error, "many uploads are waiting; try again in a minute");
}

bool uploads_is_pending(const struct uploads *uploads, size_t player)
{
    const struct player_uploads *own = &uploads->by_player[player];
    return own->is_queued || !db_writer_has_written(uploads->accounts->writer, own->ticket);
}

static bool check_may_upload(const struct uploads *uploads, size_t player, struct error *error)
{
    if (!accounts_check_not_ended(uploads->accounts, error))
        return false;
    if (!uploads->accounts->registration->uploads)
        return fail_usage(error, "the host has not switched uploads on");
    if (uploads_is_pending(uploads, player))
        return fail_usage(error, "your last upload is still being checked");
    return check_player_quota(uploads, player, error)
           && check_tournament_quota(uploads, player, error);
}

bool uploads_permit(struct uploads *uploads, size_t player, struct error *error)
{
    struct rate_limit *rate = &uploads->by_player[player].upload_rate;
    if (!check_may_upload(uploads, player, error))
        return false;
    if (rate_limit_is_reached(rate, MOST_UPLOADS_A_MINUTE))
        return fail_usage(error, "a player can upload %d times a minute; wait a little",
                          MOST_UPLOADS_A_MINUTE);
    rate->tries++;
    return true;
}

bool uploads_add(struct uploads *uploads, size_t player, struct build *sent, bool enters,
                 struct error *error)
{
    const struct accounts *accounts = uploads->accounts;
    if (!check_may_upload(uploads, player, error)
        || !(uploads->queue || (uploads->queue = upload_queue_open(uploads->db_path, error))))
        return false;
    struct upload *upload = alloc_zeroed(1, sizeof *upload);
    *upload = (struct upload){
        accounts->tournament_id, player,           .check_settings = uploads->check_settings,
        .sent = *sent,           .enters = enters, .borrows_core = uploads->borrows_core};
    *sent = (struct build){0};
    memcpy(upload->player_name, accounts->players->items[player].name, sizeof upload->player_name);
    for (size_t i = 0; i < upload->sent.file_count; i++)
        upload->sent_bytes += upload->sent.files[i].content.length;
    uploads->queued_bytes += upload->sent_bytes;
    uploads->by_player[player].is_queued = true;
    upload_queue_add(uploads->queue, upload);
    return true;
}

/* A `version_id` of 0 chooses the player's own client. */
static void choose(struct uploads *uploads, size_t player, int64_t version_id)
{
    struct player_record *record = &uploads->accounts->players->items[player];
    record->own_client = version_id == 0;
    if (version_id)
        record->bot_id = version_id;
    accounts_save(uploads->accounts, player, PLAYER_VERSION_CHOSEN);
}

static void take_outcome(struct uploads *uploads, struct upload *upload)
{
    struct player_uploads *own = &uploads->by_player[upload->player];
    uploads->queued_bytes -= upload->sent_bytes;
    own->is_queued = false;
    upload_free(own->latest);
    own->latest = upload;
    if (!upload->version_id)
        return;
    free(own->versions.items);
    own->versions = upload->versions;
    upload->versions = (struct uploaded_versions){0};
    if (upload->enters)
        choose(uploads, upload->player, upload->version_id);
    own->ticket = db_writer_submit(uploads->accounts->writer);
}

void uploads_poll(struct uploads *uploads)
{
    for (struct upload *upload; uploads->queue && (upload = upload_queue_take(uploads->queue));)
        take_outcome(uploads, upload);
}

const struct uploaded_version *uploads_find_version(const struct uploads *uploads, size_t player,
                                                    const char *text)
{
    const struct uploaded_versions *versions = &uploads->by_player[player].versions;
    int64_t number;
    if (!text_to_integer(text, &number))
        return NULL;
    for (size_t i = 0; i < versions->count; i++)
        if (versions->items[i].number == number)
            return &versions->items[i];
    return NULL;
}

bool uploads_choose(struct uploads *uploads, size_t player, const char *choice, struct error *error)
{
    if (uploads->accounts->ends_at_deadline && !accounts_check_not_ended(uploads->accounts, error))
        return false;
    const struct uploaded_version *version = uploads_find_version(uploads, player, choice);
    if (!version && !text_equal(choice, "own") && !text_equal(choice, "none"))
        return fail_usage(error, "'version' must be 'none' or the number of one of yours");
    /* Each choice of a version may start a thread and a process. */
    struct rate_limit *rate = &uploads->by_player[player].choice_rate;
    if (version && rate_limit_is_reached(rate, MOST_CHOICES_A_MINUTE))
        return fail_usage(error, "a player can choose a version %d times a minute; wait a little",
                          MOST_CHOICES_A_MINUTE);
    rate->tries += version != NULL;
    choose(uploads, player, version ? version->id : 0);
    return true;
}
