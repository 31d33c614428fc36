/* A cursor holds its game's recording in compressed form. That is usually a few kilobytes, but a
 * bot that replies with noise can make it 256 MiB a seat. To bound memory, only one large game is
 * replayed at a time, and the download of a large game counts as several downloads. */
#include "web/results/replay_data.h"

#include "db/queries/game_details.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>

enum { LARGE_GAME_BYTES = 16 << 20, MOST_DOWNLOADS = 8, TRACE_PIECE_BYTES = 64 * 1024 };

struct trace_download {
    struct replay_cursor *cursor;
    int seat, weight;
};

static pthread_mutex_t large_game_mutex = PTHREAD_MUTEX_INITIALIZER;
static atomic_int downloads_weight;

bool replay_data_write(struct db *db, int64_t game_id, replay_writer *write, int64_t page,
                       struct buffer *out, struct error *error)
{
    bool is_large = game_recording_bytes(db, game_id) >= LARGE_GAME_BYTES;
    if (is_large)
        pthread_mutex_lock(&large_game_mutex);
    struct replay_cursor *cursor = replay_cursor_open(db, game_id, error);
    bool ok = cursor && write(cursor, page, out, error);
    replay_cursor_close(cursor);
    if (is_large)
        pthread_mutex_unlock(&large_game_mutex);
    return ok;
}

static bool continue_trace(void *state, struct buffer *out, bool *done, struct error *error)
{
    const struct trace_download *download = state;
    struct replay_cursor *cursor = download->cursor;
    size_t enough = out->length + TRACE_PIECE_BYTES;
    if (cursor->turn == 0)
        trace_add_part(out, cursor, download->seat);
    while (replay_cursor_has_turn(cursor) && (cursor->turn == 0 || out->length < enough)) {
        if (!replay_cursor_step(cursor, error))
            return false;
        trace_add_part(out, cursor, download->seat);
    }
    *done = !replay_cursor_has_turn(cursor);
    return true;
}

static void close_trace(void *state)
{
    struct trace_download *download = state;
    replay_cursor_close(download->cursor);
    downloads_weight -= download->weight;
    free(download);
}

static bool check_part(const struct replay_cursor *cursor, int64_t seat, struct error *error)
{
    if (seat == WHOLE_TRACE)
        return !game_record_has_private(&cursor->record)
               || fail_not_found(error, "a trace holds the replies, and those of a bot that was "
                                        "handed in are private");
    if (seat >= cursor->record.seats)
        return fail_not_found(error, "the game has no seat %" PRId64, seat);
    return ask_reader_shows_input(&cursor->asks, (int)seat)
           || fail_not_found(
               error, "the referee's inputs may quote a private bot, so they are private too");
}

/* A download lasts as long as its client likes, so one over the limit is refused, not queued. */
bool replay_data_open_trace(struct db *db, int64_t game_id, int64_t seat, struct stream *stream,
                            struct error *error)
{
    struct trace_download *download = alloc_zeroed(1, sizeof *download);
    download->weight =
        (int)MIN(1 + game_recording_bytes(db, game_id) / LARGE_GAME_BYTES, MOST_DOWNLOADS);
    *stream = (struct stream){download, continue_trace, close_trace};
    int others_weight = atomic_fetch_add(&downloads_weight, download->weight);
    if (others_weight + download->weight > MOST_DOWNLOADS)
        return fail(error, "too many traces are being downloaded; try again shortly");
    download->cursor = replay_cursor_open(db, game_id, error);
    download->seat = (int)seat;
    return download->cursor && check_part(download->cursor, seat, error);
}
