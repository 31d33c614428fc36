/* A byte for the seats, then a game's asks before they are packed, as a merged database may hold
 * them. Reading ends, and each seat's turns come in order. */
#include "runner/match/external/transcript.h"
#include "tests/fuzz/fuzz.h"

void fuzz_one(struct input input)
{
    struct game_record record = {.seats = 1 + take_byte(&input) % RECORD_MAX_SEATS};
    struct buffer plain = {0}, nothing = {0};
    buffer_add(&plain, input.bytes, input.length);
    pack(&plain, PACK_LOG, &record.asks);
    for (int seat = 0; seat < record.seats; seat++) {
        pack(&nothing, PACK_LOG, &record.players[seat].replies);
        pack(&nothing, PACK_LOG, &record.players[seat].thinking);
    }
    struct transcript transcript;
    struct error error = {0};
    int64_t turns[RECORD_MAX_SEATS] = {0};
    bool ok = transcript_open(&transcript, &record, &error);
    while (ok && (ok = transcript_next(&transcript, &error)) && transcript.ask.seat >= 0) {
        const struct stored_ask *ask = &transcript.ask;
        REQUIRE(ask->seat < record.seats && ask->turn == turns[ask->seat]);
        REQUIRE(ask->input.length + ask->summary.length < input.length);
        turns[ask->seat]++;
    }
    REQUIRE(ok || error.text[0] != '\0');
    transcript_close(&transcript);
    game_record_free(&record);
    buffer_free(&plain);
}
