/* What the runner knows of a game: a description, and for a built-in game its rules.
 *
 *   games.c         the list of built-in games
 *   outside_games   descriptions of games whose rules are someone else's
 *   settings        a game with a value for each option
 *   put.h           fast writing of text
 *   tetris/         Codenjoy's Tetris, which the SDK shares; start at tetris_game.h
 *   royale/         Code Royale, likewise; start at royale_game.h */
#ifndef RUNNER_GAMES_GAME_H
#define RUNNER_GAMES_GAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GAME_MAX_SEATS = 8,
    GAME_MAX_OPTIONS = 16,
    GAME_MAX_COUNTS = 8,
    GAME_CAUSE_BYTES = 320,
    GAME_TEXT_BYTES = 32 * 1024, /* room for anything that a game writes */
};

enum { CODINGAME_MEMORY_MB = 768 }; /* for a bot */

/* An option's value is an integer; for one with `choices`, an index into them. */
struct game_option {
    const char *name;
    const char *help;
    int32_t default_value, least, most;
    enum {
        TRACED_NEVER,      /* the runner's own option, which the original engine lacks */
        TRACED_IF_CHANGED, /* in a trace's first line unless it has its default */
        TRACED_ALWAYS,
    } traced;
    const char *const *choices; /* ends with NULL */
    /* For an option that an earlier release lacked, whose tournaments must match ours in a merge.
     */
    bool stored_if_changed;
};

/* Every game's table starts with these. */
enum { OPTION_TURN_MS, OPTION_STARTUP_MS, OPTION_MEMORY_MB, OPTION_STACK_MB, COMMON_OPTION_COUNT };
#define RUNNER_OPTION(name, help, default_value, least, most)                                      \
    {                                                                                              \
        name, help, default_value, least, most, .traced = TRACED_NEVER                             \
    }
#define COMMON_OPTIONS(turn_ms)                                                                    \
    [OPTION_TURN_MS] = RUNNER_OPTION("turn-ms", "thinking time for a turn", turn_ms, 1, 3600000),  \
    [OPTION_STARTUP_MS] =                                                                          \
        RUNNER_OPTION("startup-ms", "time for a bot to start", 10000, 1, 3600000),                 \
    [OPTION_MEMORY_MB] = RUNNER_OPTION("memory-mb", "memory for a bot, in MiB", 512, 16, 1048576), \
    [OPTION_STACK_MB] = {"stack-mb",                                                               \
                         "stack for each of a bot's threads, in MiB",                              \
                         8,                                                                        \
                         1,                                                                        \
                         4096,                                                                     \
                         .traced = TRACED_NEVER,                                                   \
                         .stored_if_changed = true}

/* What one seat did in one turn. */
struct move {
    enum move_kind {
        MOVE_ABSENT, /* the bot is gone */
        MOVE_LATE,   /* the turn passed while the bot was thinking */
        MOVE_REPLY,
    } kind;
    /* A reply's lines joined by \n, with no line end after the last. Any bytes; no NUL ends it. */
    const char *text;
    size_t length;
};

/* What a reply looks like. This serves to find broken bots, and the rules do not use it. */
enum reply_kind {
    REPLY_COMMAND,
    REPLY_PASS,  /* a usual way to do nothing */
    REPLY_STRAY, /* text that was hardly meant as a reply */
};

/* What the pages call a penalty or a measure. */
struct game_label {
    const char *key, *text;
};

/* A seat's result so far. */
struct tally {
    int64_t score;
    int64_t penalties[GAME_MAX_COUNTS]; /* in the order of the game's `penalties` */
    int64_t measures[GAME_MAX_COUNTS];  /* in the order of the game's `measures` */
    /* Empty unless the rules disqualified the seat for a reply. Then it quotes the line, in
     * printable ASCII, and says what was expected. */
    char offence[GAME_CAUSE_BYTES];
};

/* The rules of a built-in game. They are a pure function of the options, the seed and the bots'
 * replies: no I/O, no clock, no allocation, no global state. The functions that write to `out` have
 * GAME_TEXT_BYTES of room and return the length. */
struct rules {
    size_t state_bytes; /* the state is flat: it may be copied, and needs malloc's alignment */
    void (*start)(void *state, const int32_t *options, uint64_t seed);
    /* All that the seat reads before its next reply, ending with \n. */
    size_t (*input)(const void *state, int seat, char *out);
    /* Plays a turn with a move for each seat. Returns false once the rules have ended the game. */
    bool (*step)(void *state, const struct move *moves);
    void (*tally)(const void *state, int seat, struct tally *tally);
    /* Before the first turn: a value for each of the game's `attributes`, if it has any. */
    void (*attributes)(const void *state, int64_t *values);
    /* A trace's line for this state, as JSON members without the braces and without "cmd". */
    size_t (*trace)(const void *state, char *out);
    /* What a replay draws of this state, as one JSON value. */
    size_t (*frame)(const void *state, char *out);
};

/* A game's description. A game on someone else's server has neither `rules` nor a `referee`. */
struct game {
    const char *name;  /* as typed */
    const char *title; /* as shown */
    const char *turn_word;
    const struct rules *rules;            /* NULL unless they are built in */
    const struct referee_traits *referee; /* NULL unless an external program has the rules */
    bool signed_seeds;                    /* how the original engine writes a seed's 64 bits */
    bool is_codenjoy;                     /* so a bot may be a WebSocket client */
    bool lower_is_better;                 /* of scores */
    bool ignores_seed;                    /* so two games of one seed are no pair */
    int least_seats, most_seats;          /* settings_seats has a tournament's */
    int reply_lines;                      /* 0 if only the referee knows */
    /* A bot silent for this many turns in a row is killed. Above 1, which only a solo game may ask
     * for, the turns in between pass as MOVE_LATE. */
    int patience_turns;
    const struct game_option *options;
    int option_count;
    const char *const *penalties; /* both end with NULL */
    const char *const *measures;
    const char *tie_break; /* NULL, or the penalty of which fewer wins between equal scores */
    const char *const *attributes;   /* NULL, or those that the rules give, ending with NULL */
    const struct game_label *labels; /* ends with {0}; a key without one is shown as it is */

    /* NULL, or why options that are each in range do not go together; it may be written to `out`,
     * which has GAME_TEXT_BYTES of room. The function itself may be NULL. */
    const char *(*check_options)(const int32_t *options, char *out);
    /* An option's default, given the other options. NULL if the table's always hold. */
    int32_t (*option_default)(const int32_t *options, int option);
    /* The time that the game's online arena allows for start-up and the first turn together; 0, or
     * no function, if these options are not that arena's. */
    int32_t (*online_start_ms)(const int32_t *options);
    /* The thinking time for a turn; turns count from 0. */
    int32_t (*turn_ms)(const int32_t *options, int64_t turn);
    /* After how many turns the runner stops a game that never ends. NULL if the rules end it. */
    int64_t (*turn_limit)(const int32_t *options);
    enum reply_kind (*reply_kind)(const char *text, size_t length);
};

/* Every built-in game; the list ends with NULL. */
extern const struct game *const all_games[];

#endif
