#include "runner/match/recorder.h"

#include "base/leb128.h"
#include "base/monotonic.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CODE_ABSENT,
    CODE_LATE,
    CODE_EMPTY_REPLY,
    LONGEST_CODE_BYTES = 5,
    STEPS_PER_DOUBLING = 8,
    LONGEST_REPLY_BYTES = 1 << 20, /* far more than any seat accepts */
};

bool recorder_has_room(const struct recorder *recorder, const struct move *move)
{
    return recorder->moves.length + move->length <= RECORDER_LIMIT_BYTES;
}

static char thinking_byte(int64_t thinking_ns)
{
    float steps = STEPS_PER_DOUBLING * log2f(1 + (float)thinking_ns / NS_PER_US);
    return (char)(steps < UINT8_MAX ? lroundf(steps) : UINT8_MAX);
}

void recorder_add(struct recorder *recorder, const struct move *move, int64_t thinking_ns)
{
    size_t code = move->kind == MOVE_REPLY  ? CODE_EMPTY_REPLY + move->length
                  : move->kind == MOVE_LATE ? CODE_LATE
                                            : CODE_ABSENT;
    leb128_add(&recorder->moves, code);
    if (move->kind == MOVE_REPLY)
        buffer_add(&recorder->moves, move->text, move->length);

    buffer_add_byte(&recorder->thinking, thinking_byte(thinking_ns));
    recorder->replies += move->kind == MOVE_REPLY || thinking_ns > 0;
    recorder->thinking_sum_ns += thinking_ns;
    if (thinking_ns > recorder->thinking_worst_ns)
        recorder->thinking_worst_ns = thinking_ns;
}

void recorder_free(struct recorder *recorder)
{
    buffer_free(&recorder->moves);
    buffer_free(&recorder->thinking);
    *recorder = (struct recorder){0};
}

static cJSON *named_counts(const char *const *names, const int64_t *counts)
{
    cJSON *object = cJSON_CreateObject();
    for (size_t i = 0; names[i]; i++)
        json_set_number(object, names[i], (double)counts[i]);
    return object;
}

void seat_record_set_fault(struct seat_record *record, enum seat_state fault, const char *cause,
                           int64_t turn)
{
    snprintf(record->status, sizeof record->status, "%s", seat_status_word(fault));
    free(record->cause);
    record->cause = alloc_text(cause);
    record->fault_turn = turn;
}

void seat_record_set_log(struct seat_record *record, const struct bot_log *log)
{
    struct log_attributes attributes = {0};
    bot_log_copy_attributes(log, &attributes);
    record->printed = log_attributes_object(&attributes, false);
    record->printed_for_game = log_attributes_object(&attributes, true);
    log_attributes_free(&attributes);
    if (bot_log_write_excerpt(log, &record->log))
        return;
    struct buffer text = {0};
    bot_log_write(log, &text);
    pack(&text, PACK_LOG, &record->long_log);
    buffer_free(&text);
}

void recorder_write(const struct recorder *recorder, const struct game *game,
                    const struct tally *tally, struct seat_record *record)
{
    pack(&recorder->moves, PACK_TEXT, &record->replies);
    pack(&recorder->thinking, PACK_SAMPLES, &record->thinking);
    if (recorder->replies > 0)
        record->think_mean_us =
            (double)recorder->thinking_sum_ns / (double)recorder->replies / NS_PER_US;
    record->think_worst_us = (recorder->thinking_worst_ns + NS_PER_US - 1) / NS_PER_US;
    record->score = tally->score;
    record->penalties = named_counts(game->penalties, tally->penalties);
    record->measures = named_counts(game->measures, tally->measures);
    snprintf(record->status, sizeof record->status, "%s", seat_status_word(SEAT_REPLIED));
    if (tally->offence[0])
        seat_record_set_fault(record, SEAT_INVALID, tally->offence,
                              (int64_t)recorder->thinking.length - 1);
}

bool playback_open(struct playback *playback, const struct seat_record *record, struct error *error)
{
    *playback = (struct playback){0};
    if (record->replies.length == 0)
        return fail_not_found(error, "it was stored without its replies");
    playback->moves = unpacker_open(&record->replies);
    playback->thinking = unpacker_open(&record->thinking);
    return unpacker_fill(&playback->moves, 1, error);
}

static bool read_move(struct unpacker *moves, struct move *move, struct error *error)
{
    if (!unpacker_fill(moves, LONGEST_CODE_BYTES, error))
        return false;
    uint64_t code = CODE_ABSENT; /* after the stream's end */
    if (moves->at < moves->end) {
        size_t code_bytes = leb128_read(moves->at, moves->end, LONGEST_CODE_BYTES, &code);
        if (code_bytes == 0)
            return false;
        moves->at += code_bytes;
    }
    if (code < CODE_EMPTY_REPLY) {
        *move = (struct move){.kind = code == CODE_LATE ? MOVE_LATE : MOVE_ABSENT};
        return true;
    }
    size_t length = code - CODE_EMPTY_REPLY;
    if (length > LONGEST_REPLY_BYTES || !unpacker_fill(moves, length, error)
        || unpacker_unread(moves) < length)
        return false;
    *move = (struct move){MOVE_REPLY, moves->at, length};
    moves->at += length;
    return true;
}

bool playback_next(struct playback *playback, struct move *move, double *thinking_us,
                   struct error *error)
{
    struct unpacker *thinking = &playback->thinking;
    *move = (struct move){.kind = MOVE_ABSENT};
    if (!read_move(&playback->moves, move, error) || !unpacker_fill(thinking, 1, error))
        return fail(error, "its replies are damaged at turn %zu", playback->turn);
    uint8_t steps = thinking->at < thinking->end ? (uint8_t)*thinking->at++ : 0;
    *thinking_us = exp2((double)steps / STEPS_PER_DOUBLING) - 1;
    playback->turn++;
    return true;
}

void playback_close(struct playback *playback)
{
    unpacker_close(&playback->moves);
    unpacker_close(&playback->thinking);
}
