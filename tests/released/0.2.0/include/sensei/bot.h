/* The plugin interface, for C and C++. A plugin is a shared library with one exported symbol:
 *
 *     SENSEI_BOT = {SENSEI_BOT_HEAD, "tetris", NULL, NULL, my_turn, NULL};
 *
 * A bot is text in, text out: it reads what the original game would send and answers as it would
 * there. sensei/tetris.h and sensei/royale.h turn that text into structs and back.
 *
 * Each game gets a fresh process, so global state is fine. What the bot prints goes to its log.
 * Structs with a `size` grow only at their end, and the others never change, so a plugin built
 * against any released copy of this header keeps loading. */
#ifndef SENSEI_BOT_H
#define SENSEI_BOT_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define SENSEI_ABI 1
/* The longest reply, in bytes. A longer one ends the bot's game as `invalid`. */
#define SENSEI_REPLY_MAX 65536

/* The kinds of value that a parameter takes. */
enum { SENSEI_INTEGER, SENSEI_NUMBER, SENSEI_TEXT };

/* Something that users may set, as in `./my.so:width=8`. Others are refused before any game. */
struct sensei_parameter {
    const char *name;
    uint32_t kind;
    const char *fallback; /* the value where none is given */
    double least, most;   /* the range of an integer or a number */
    const char *help;
};

struct sensei_setting {
    const char *name;
    const char *value;
};

/* What a bot is told at the start of a game. It stays valid until the process ends. */
struct sensei_start {
    uint32_t size; /* sizeof this struct as the runner knows it */
    /* For the bot's own dice: the same whenever this game is played again, and no clue to it. */
    uint64_t dice_seed;
    /* Every declared parameter, given or not. Both lists end with a NULL name. */
    const struct sensei_setting *parameters;
    /* The game's options, such as "turn-ms". A remote server does not tell its own, so there they
     * are the defaults or the user's: take the size of a glass from the board. */
    const struct sensei_setting *options;
};

struct sensei_bot {
    uint32_t abi;     /* SENSEI_ABI */
    uint32_t size;    /* sizeof this struct as the bot knows it; later fields count as NULL */
    const char *game; /* its name, such as "tetris" */
    const struct sensei_parameter *parameters; /* ends with a NULL name; may be NULL */

    /* Called once, before the first turn, on the start-up allowance. What it returns is handed to
     * the other two as `state`. May be NULL. */
    void *(*begin)(const struct sensei_start *start);
    /* `input` ends with a NUL and is lent for the call. Write the answer to `reply`, which has room
     * for `capacity` bytes, and return its length, as snprintf does. */
    size_t (*turn)(void *state, const char *input, size_t length, char *reply, size_t capacity);
    /* Called after the last turn, with a moment to print statistics. May be NULL. */
    void (*end)(void *state);
};

/* The first two fields of a `struct sensei_bot`. */
#define SENSEI_BOT_HEAD SENSEI_ABI, sizeof(struct sensei_bot)

/* Defines the exported symbol. */
#ifdef __cplusplus
#define SENSEI_BOT                                                                                 \
    extern "C" __attribute__((visibility("default"))) const struct sensei_bot sensei_plugin
#else
#define SENSEI_BOT __attribute__((visibility("default"))) const struct sensei_bot sensei_plugin
#endif

/* The value of a parameter or an option, or NULL if the list has none of that name. */
static inline const char *sensei_text(const struct sensei_setting *settings, const char *name)
{
    for (; settings && settings->name; settings++)
        if (strcmp(settings->name, name) == 0)
            return settings->value;
    return NULL;
}

static inline double sensei_number(const struct sensei_setting *settings, const char *name,
                                   double if_absent)
{
    const char *text = sensei_text(settings, name);
    return text ? strtod(text, NULL) : if_absent;
}

/* The bot's own dice (SplitMix64): start `state` at `dice_seed`; each call gives 64 random bits. */
static inline uint64_t sensei_roll(uint64_t *state)
{
    uint64_t bits = *state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

#endif
