#include "stored_replays.h"

#include "reel_json.h"
#include "settings.h"

#include <stdatomic.h>

/* A download holds its game's replies for as long as it lasts, so few may run at once. */
enum { MOST_DOWNLOADS = 8, TRACE_PIECE_BYTES = 64 * 1024 };

static atomic_int downloads;

static bool describe(cJSON *game, struct error *error)
{
    struct settings settings;
    if (!settings_from_json(&settings, json_text(game, "game"), json_get(game, "options"), error))
        return false;
    const struct game *rules = settings.game;
    json_set_text(game, "title", rules->title);
    json_set_text(game, "turn_word", rules->turn_word);
    cJSON *changed = settings_to_json(&settings);
    for (int i = 0; i < rules->option_count; i++)
        if (settings.values[i] == rules->options[i].fallback)
            cJSON_DeleteItemFromObjectCaseSensitive(changed, rules->options[i].name);
    json_set(game, "changed_options", changed);
    return true;
}

static bool write_outline(struct db *db, int64_t game_id, struct buffer *out, struct error *error)
{
    struct reel *reel = reel_open(db, game_id, error);
    if (!reel)
        return false;
    bool ok = reel_write_outline(reel, out, error);
    reel->kind->close(reel);
    return ok;
}

static bool write_frames(struct db *db, int64_t game_id, int64_t page, struct buffer *out,
                         struct error *error)
{
    struct reel *reel = reel_open(db, game_id, error);
    if (!reel)
        return false;
    bool ok = reel_write_frames(reel, page, out, error);
    reel->kind->close(reel);
    return ok;
}

static bool write_inputs(struct db *db, int64_t game_id, int64_t page, struct buffer *out,
                         struct error *error)
{
    struct reel *reel = reel_open(db, game_id, error);
    if (!reel)
        return false;
    bool ok = reel_write_inputs(reel, page, out, error);
    reel->kind->close(reel);
    return ok;
}

static bool continue_trace(void *state, struct buffer *out, bool *done, struct error *error)
{
    struct reel *reel = state;
    size_t enough = out->length + TRACE_PIECE_BYTES;
    if (reel->turn == 0)
        reel->kind->trace(reel, out);
    while (reel->kind->has_turn(reel) && (reel->turn == 0 || out->length < enough)) {
        if (!reel->kind->step(reel, error))
            return false;
        reel->kind->trace(reel, out);
    }
    *done = !reel->kind->has_turn(reel);
    return true;
}

static void close_trace(void *state)
{
    struct reel *reel = state;
    if (reel)
        reel->kind->close(reel);
    downloads--;
}

static bool check_public(const struct game_record *record, struct error *error)
{
    for (int seat = 0; seat < record->seats; seat++)
        if (record->players[seat].is_private)
            return fail_not_found(error, "a trace holds the replies, and those of a bot that was "
                                         "handed in are private");
    return true;
}

static bool open_trace(struct db *db, int64_t game_id, struct stream *stream, struct error *error)
{
    struct reel *reel = NULL;
    bool ok = (++downloads <= MOST_DOWNLOADS
               || fail(error, "%d traces are being downloaded already; try again shortly",
                       MOST_DOWNLOADS))
              && (reel = reel_open(db, game_id, error)) && check_public(reel->record, error);
    if (ok)
        *stream = (struct stream){reel, continue_trace, close_trace};
    else
        close_trace(reel);
    return ok;
}

const struct replay_source stored_replays = {
    .describe = describe,
    .outline = write_outline,
    .frames = write_frames,
    .inputs = write_inputs,
    .trace = open_trace,
};
