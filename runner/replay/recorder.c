#include "recorder.h"

#include "monotonic.h"
#include "packing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CODE_ABSENT,
    CODE_LATE,
    CODE_EMPTY_REPLY,
    MORE_BIT = 0x80,
    LONGEST_CODE_BYTES = 5,
    STEPS_PER_DOUBLING = 8,
    SLACK_BYTES = 16 << 20, /* for the codes of turns after the limit was reached */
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
    for (; code >= MORE_BIT; code /= MORE_BIT)
        buffer_add_byte(&recorder->moves, (char)(code % MORE_BIT + MORE_BIT));
    buffer_add_byte(&recorder->moves, (char)code);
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

void seat_record_set_fault(struct seat_record *record, const char *status, const char *cause,
                           int64_t turn)
{
    snprintf(record->status, sizeof record->status, "%s", status);
    free(record->cause);
    record->cause = alloc_text(cause);
    record->fault_turn = turn;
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
    snprintf(record->status, sizeof record->status, "ok");
    if (tally->offence[0])
        seat_record_set_fault(record, "invalid", tally->offence,
                              (int64_t)recorder->thinking.length - 1);
}

bool playback_open(struct playback *playback, const struct seat_record *record, struct error *error)
{
    *playback = (struct playback){0};
    if (record->replies.length == 0)
        return fail_not_found(error, "it was stored without its replies");
    return unpack(&record->replies, RECORDER_LIMIT_BYTES + SLACK_BYTES, &playback->moves, error)
           && unpack(&record->thinking, SLACK_BYTES, &playback->thinking, error);
}

static bool read_code(struct playback *playback, size_t *code)
{
    *code = 0;
    for (int i = 0; i < LONGEST_CODE_BYTES && playback->at < playback->moves.length; i++) {
        uint8_t byte = (uint8_t)playback->moves.bytes[playback->at++];
        *code |= (size_t)(byte % MORE_BIT) << (7 * i);
        if (byte < MORE_BIT)
            return true;
    }
    return false;
}

bool playback_next(struct playback *playback, struct move *move, double *thinking_us,
                   struct error *error)
{
    size_t turn = playback->turn++, code = CODE_ABSENT;
    uint8_t steps = turn < playback->thinking.length ? (uint8_t)playback->thinking.bytes[turn] : 0;
    *thinking_us = exp2((double)steps / STEPS_PER_DOUBLING) - 1;
    bool readable = playback->at == playback->moves.length || read_code(playback, &code);
    size_t length = code >= CODE_EMPTY_REPLY ? code - CODE_EMPTY_REPLY : 0;
    if (!readable || length > playback->moves.length - playback->at)
        return fail(error, "its replies are damaged at turn %zu", turn);
    *move = (struct move){.kind = code == CODE_LATE ? MOVE_LATE : MOVE_ABSENT};
    if (code >= CODE_EMPTY_REPLY)
        *move = (struct move){MOVE_REPLY, playback->moves.bytes + playback->at, length};
    playback->at += length;
    return true;
}

void playback_close(struct playback *playback)
{
    buffer_free(&playback->moves);
    buffer_free(&playback->thinking);
}
