/* Reads the log that CodinGame's engine writes at the end of a game. It is a safer source than the
 * referee's output, in which any text may come before the scores. */
#ifndef RUNNER_REFEREES_ENGINE_LOG_H
#define RUNNER_REFEREES_ENGINE_LOG_H

#include "base/json.h"
#include "runner/games/game.h"

/* Why the game put a player out. The engine does not record that, so it is read from the game's
 * words. A player that is out by the rules, as when its base falls, has no fault. */
enum engine_fault {
    ENGINE_FAULT_NONE,
    ENGINE_FAULT_LATE,
    ENGINE_FAULT_INVALID,
    ENGINE_FAULT_OTHER,
};

struct engine_seat {
    double score;
    int64_t replies;
    enum engine_fault fault;
    char *tooltip; /* NULL, or what the game said of the player after its last reply */
};

/* What the game said after a reply, which was that seat's `turn`th, from 0. */
struct engine_summary {
    int seat; /* -1 before the first reply */
    int64_t turn;
    char *text;
};

/* It owns all that it points to. */
struct engine_log {
    struct engine_seat seats[GAME_MAX_SEATS];
    struct engine_summary *summaries;
    size_t summary_count;
    bool has_seed;
    uint64_t seed;
};

/* Fails, with the referee's own words if it has any, unless the log is that of a finished game of
 * that many seats. `complaint` is "", or how this game starts its tooltip about a bad reply. Free
 * the log whether or not this succeeds. */
bool engine_log_read(const char *text, int seats, const char *complaint, struct engine_log *log,
                     struct error *error);
void engine_log_free(struct engine_log *log);

/* That `complaint`, from a game in which every player said only `nonsense`; "" if the log does not
 * show it. The caller frees it. */
char *engine_log_complaint(const struct engine_log *log, int seats,
                           const char *nonsense) NEVER_NULL;

#endif
