#include "runner/codenjoy/client/tracker.h"

#include "runner/games/tetris/tetris_game.h"

#include <sodium.h>
#include <stdlib.h>

void remote_board_free(struct remote_board *board)
{
    free(board->text);
    free(board->reading);
    *board = (struct remote_board){0};
}

const struct tracker *tracker_of(const struct game *game)
{
    return game == &tetris_game ? &tetris_tracker : &plain_tracker;
}

uint64_t fingerprint_of(struct buffer *traits)
{
    static const unsigned char key[crypto_shorthash_KEYBYTES];
    uint64_t fingerprint;
    crypto_shorthash((unsigned char *)&fingerprint, (const unsigned char *)buffer_text(traits),
                     traits->length, key);
    buffer_free(traits);
    return fingerprint;
}
