#include "runner/codenjoy/client/remote_game.h"

#include "base/compression.h"
#include "base/format.h"
#include "runner/replay/stored_frames.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

void remote_game_take_log(struct remote_game *game, struct seat *seat)
{
    struct seat_record *player = &game->record.players[0];
    bot_log_append(&game->log, seat_log(seat), 0);
    seat_clear_log(seat);
    player->peak_memory_kb = MAX(player->peak_memory_kb, seat_peak_memory_kb(seat));
}

static void end_process(struct remote_game *game, struct seat *seat, bool graceful)
{
    seat_finish(seat, graceful);
    remote_game_take_log(game, seat);
}

void remote_game_end_process(struct remote_game *game, bool graceful)
{
    if (game->seat)
        end_process(game, game->seat, graceful);
    seat_destroy(game->seat);
    game->seat = NULL;
}

static void finish_record(struct remote_game *game)
{
    struct seat_record *player = &game->record.players[0], fault = *player;
    remote_game_end_process(game, true);
    seat_record_set_log(player, &game->log);
    recorder_write(&game->recorder, game->description, &game->tally, player);
    if (fault.cause)
        memcpy(player->status, fault.status, sizeof player->status);
    pack(&game->stored_frames, PACK_TEXT, &player->inputs);
    buffer_add_byte(&player->scores, ']');
    json_add_numbers(player->measures, game->measures);
    json_set_number(player->measures, "restarts", (double)game->restarts);
    recorder_free(&game->recorder);
    buffer_free(&game->stored_frames);
}

static bool store(const struct db_job *job, struct db *db, struct error *error)
{
    return games_store(db, &((struct remote_game *)job)->record, error);
}

static void release(struct db_job *job)
{
    struct remote_game *game = (struct remote_game *)job;
    seat_destroy(game->seat);
    game_record_free(&game->record);
    recorder_free(&game->recorder);
    buffer_free(&game->stored_frames);
    bot_log_free(&game->log);
    cJSON_Delete(game->measures);
}

struct remote_game *remote_game_create(const struct connect_options *options, int64_t version_id,
                                       int64_t index)
{
    struct remote_game *game = alloc_zeroed(1, sizeof *game);
    game->job = (struct db_job){.write = store, .release = release};
    game->description = options->settings.game;
    game->measures = cJSON_CreateObject();
    game->record = (struct game_record){
        .tournament_id = options->tournament_id,
        .source = "remote",
        .round = 1,
        .seed_index = index,
        .first_turn = index * connect_game_ticks(options),
        .confined = !options->is_trusted,
        .seats = 1,
        .players = {{.version_id = version_id}},
    };
    return game;
}

void remote_game_add_frame(struct remote_game *game, const char *board, const char *frame,
                           const struct tally *tally)
{
    struct buffer *scores = &game->record.players[0].scores;
    buffer_printf(scores, "%c%" PRId64, scores->length > 0 ? ',' : '[', tally->score);
    stored_frames_add(&game->stored_frames, game->description, board, frame, tally);
    game->tally = *tally;
}

void remote_game_take_seat(struct remote_game *game, struct seat *seat)
{
    if (!*seat_cause(seat)) {
        seat_destroy(game->seat);
        game->seat = seat;
        return;
    }
    struct seat_record *player = &game->record.players[0];
    const char *status = seat_status_word(seat_state(seat));
    if (game->restarts++ == 0)
        seat_record_set_fault(player, seat_state(seat), seat_cause(seat), game->record.turns);
    end_process(game, seat, true);
    const struct buffer *logged = &game->log.bytes;
    bool is_mid_line = logged->length > 0 && logged->bytes[logged->length - 1] != '\n';
    struct short_text note =
        format_short("%s[%s, and was restarted]\n", is_mid_line ? "\n" : "", status);
    bot_log_add(&game->log, game->record.turns, note.text, strlen(note.text));
    seat_destroy(seat);
}

void remote_game_submit(struct remote_game *game, struct db_writer *writer)
{
    finish_record(game);
    db_writer_add(writer, &game->job);
    db_writer_submit(writer);
}

void remote_game_discard(struct remote_game *game)
{
    release(&game->job);
    free(game);
}
