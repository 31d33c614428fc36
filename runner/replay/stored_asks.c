#include "runner/replay/stored_asks.h"

#include <stdlib.h>

static void free_ask(struct seat_ask *ask)
{
    if (!ask)
        return;
    buffer_free(&ask->input);
    buffer_free(&ask->summary);
    buffer_free(&ask->reply);
    free(ask);
}

bool ask_reader_shows_input(const struct ask_reader *reader, int seat)
{
    return !reader->withholds || reader->players[seat].is_own;
}

static bool read_ask(struct ask_reader *reader, struct error *error)
{
    const struct stored_ask *stored = &reader->transcript.ask;
    if (!transcript_next(&reader->transcript, error))
        return false;
    if (stored->seat < 0)
        return fail(error, "it has fewer asks than replies");
    struct seat_ask *ask = alloc_zeroed(1, sizeof *ask);
    ask->number = reader->count++;
    ask->move = stored->reply.kind;
    ask->thinking_us = stored->thinking_us;
    if (ask->move == MOVE_REPLY)
        buffer_add(&ask->reply, stored->reply.text, stored->reply.length);
    if (ask_reader_shows_input(reader, stored->seat))
        buffer_add(&ask->input, buffer_text(&stored->input), stored->input.length);
    if (!reader->withholds)
        buffer_add(&ask->summary, buffer_text(&stored->summary), stored->summary.length);
    if (reader->coming[stored->seat])
        reader->latest[stored->seat]->later = ask;
    else
        reader->coming[stored->seat] = ask;
    reader->latest[stored->seat] = ask;
    return true;
}

/* A seat's own streams tell whether it is asked again, so the rest is not searched for that. */
static bool read_coming_turn(struct ask_reader *reader, struct error *error)
{
    for (int seat = 0; seat < reader->transcript.seats; seat++) {
        struct unpacker *times = &reader->transcript.playbacks[seat].thinking;
        if (!unpacker_fill(times, 1, error))
            return false;
        while (!reader->coming[seat] && unpacker_unread(times) > 0)
            if (!read_ask(reader, error))
                return false;
    }
    return true;
}

bool ask_reader_open(struct ask_reader *reader, const struct game_record *record,
                     struct error *error)
{
    *reader = (struct ask_reader){.withholds = game_record_has_private(record),
                                  .players = record->players};
    if (!transcript_open(&reader->transcript, record, error))
        return false;
    if (reader->withholds)
        buffer_free(&reader->transcript.opening);
    return read_coming_turn(reader, error);
}

static void advance(struct ask_reader *reader, int seat)
{
    free_ask(reader->played[seat]);
    reader->played[seat] = reader->coming[seat];
    if (reader->coming[seat])
        reader->coming[seat] = reader->coming[seat]->later;
}

bool ask_reader_next(struct ask_reader *reader, struct error *error)
{
    for (int seat = 0; seat < reader->transcript.seats; seat++)
        advance(reader, seat);
    return read_coming_turn(reader, error);
}

void ask_reader_close(struct ask_reader *reader)
{
    for (int seat = 0; seat < RECORD_MAX_SEATS; seat++)
        while (reader->played[seat] || reader->coming[seat])
            advance(reader, seat);
    transcript_close(&reader->transcript);
}
