/* What the player in the browser loads; docs/replays.md describes it. Both functions take a reel
 * at turn 0, move it on, and add to `out`. */
#ifndef REPLAY_REEL_JSON_H
#define REPLAY_REEL_JSON_H

#include "reel.h"

/* The whole game at a glance, in a size that hardly depends on its length. */
bool reel_write_outline(struct reel *reel, struct buffer *out, struct error *error);
/* REPLAY_PAGE_TURNS turns in full. */
bool reel_write_page(struct reel *reel, int64_t page, struct buffer *out, struct error *error);

#endif
