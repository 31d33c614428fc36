/* A live Tetris event: its state, and the questions that the rest of this folder asks about it.
 * Only the loop's thread may touch it. Each file uses only those above it:
 *
 *   journal, live_glass       the moves of the running round; one player's game in it
 *   move_source, bot_source   what supplies a glass's moves; a live bot as such a source
 *   options_text              the options as the record holds them
 *   event                     the state
 *   store, round_games        jobs for the db writer; a finished round's games
 *   live_players, house_bots  each player's sockets and live bot; the host's own bots
 *   live_ranks, cuts          the ranks during play; putting players out
 *   rounds, tick              starting and ending rounds; playing one tick
 *   final_run, final          the uploaded bots' tournament on the emulator
 *   host_form, host_actions   reading the host's forms; what the host can do
 *   host_preview              what an action would change
 *   recovery, startup         restoring a round after a restart; opening and closing the event
 *
 * `record` is what the database holds, or soon will: whoever changes a part of it also stores that
 * part (store.h, accounts_save). The rest lasts only as long as the process, apart from the
 * glasses, which are recovered from the journal. */
#ifndef RUNNER_EVENT_EVENT_H
#define RUNNER_EVENT_EVENT_H

#include "runner/event/bot_source.h"
#include "runner/players/uploads.h"
#include "runner/standings/event_scoring.h"

/* The part of a player that is not stored. */
struct live_player {
    struct live_glass glass;
    struct move_source *sockets;   /* newest first */
    struct pooled_bot *live_bot;   /* if there is one, it plays in place of the sockets */
    struct bot_source bot_source;  /* of the live bot */
    struct live_bot_fault fault;   /* the live bot's latest in this round; no cause if none */
    bool is_awaited;               /* see HOLD_FOR_BOTS */
    int recent_rank, earlier_rank; /* see live_ranks_remember */
};

/* Why play stands still although the host has not paused it. It resumes by itself. */
enum event_hold {
    HOLD_NONE,
    /* A round has been recovered, and some bots that were playing it have yet to reconnect. Not
     * every client does so by itself, and the points should not depend on that. */
    HOLD_FOR_BOTS,
    HOLD_FOR_STORAGE, /* too much is waiting for the db writer */
};

/* It points into itself, so it must stay in place while it is open. */
struct event {
    struct event_record record;
    struct accounts accounts;
    struct uploads uploads;
    struct live_player *live_players; /* by player */
    const char *db_path;
    struct db_writer *writer;
    struct live_bot_pool *house_pool, *upload_pool;
    bool trusted;
    struct settings settings; /* for the coming round */

    /* Of the latest round. */
    struct settings round_settings;
    uint64_t seed;
    size_t serial;           /* changes whenever the glasses start afresh */
    bool has_offered_boards; /* so the next tick plays moves */
    enum event_hold hold;
    struct buffer journal_row;
    size_t journal_bytes;

    struct final_run *final_run;
    bool is_final_run_stopping; /* finished, failed or cancelled; its thread is not joined yet */
    struct error final_problem; /* no text if there is none */

    struct event_place *places; /* a cache for live_ranks.h; NULL when out of date */
    size_t place_count;
    int32_t scheduled_tick_ms; /* the tick's length when next_tick_ns was set */
    int64_t next_tick_ns, missed_ticks;
};

static inline struct player_record *event_player(const struct event *event, size_t player)
{
    return &event->record.players.items[player];
}

/* That of the round in play, or else of the coming one. */
int32_t event_tick_ms(const struct event *event);
/* The round or warm-up that is running, or NULL. */
struct event_round *event_running_round(const struct event *event);
/* The same, but NULL in a warm-up too. */
struct event_round *event_round_in_play(const struct event *event);
/* Whether a round or a warm-up is running, and is neither paused nor held. */
bool event_is_playing(const struct event *event);
int event_next_round_number(const struct event *event);
/* The number of the latest cut; 0 if nobody is cut. */
int event_latest_cut(const struct event *event);
/* The player's uploaded version with that id, or NULL. */
const struct uploaded_version *event_uploaded_version(const struct event *event, size_t player,
                                                      int64_t version_id);
/* What supplies the player's moves; may be NULL. */
struct move_source *event_move_source(const struct event *event, size_t player);
/* Whether the player has a glass in the running round. */
bool event_takes_part(const struct event *event, size_t player);
/* Whether HOLD_FOR_BOTS is on, and this player is one of the reasons. */
bool event_awaits(const struct event *event, size_t player);
/* Call it after any change that may affect the ranks. */
void event_invalidate_places(struct event *event);

#endif
