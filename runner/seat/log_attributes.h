/* Finds the attributes that a bot prints to its log, in the forms of cgarena and psyleague:
 *
 *   [TDATA] name = value       of the game
 *   [PDATA] name = value       of the bot; the last value counts
 *   [PDATA+] name = number     adds to the value so far, as [TDATA+] does
 *   [PDATA][12] name = value   of that turn: it sets `name[12]` too
 *
 * It reads the bytes as they come, so it misses nothing that a long log drops. `{0}` is empty. */
#ifndef RUNNER_SEAT_LOG_ATTRIBUTES_H
#define RUNNER_SEAT_LOG_ATTRIBUTES_H

#include "base/json.h"

/* Names beyond the first so many are ignored. A turn's have their own limit, so that a line in
 * every turn leaves room for those of the game's end. */
enum { LOG_MOST_NAMES = 32, LOG_MOST_TURN_NAMES = 16, LOG_ATTRIBUTE_LINE_BYTES = 256 };

struct log_attributes {
    struct log_attribute *items;
    size_t count, turn_count;
    char line[LOG_ATTRIBUTE_LINE_BYTES]; /* the start of the unfinished line, without its indent */
    size_t line_length;
};

void log_attributes_read(struct log_attributes *found, const char *bytes, size_t length);
/* Adds those of `later`, as if its lines had followed. Its unfinished line counts. */
void log_attributes_join(struct log_attributes *found, const struct log_attributes *later);
/* Those of the game or those of the bot, for the caller to own; NULL if there are none. */
cJSON *log_attributes_object(const struct log_attributes *found, bool of_game);
void log_attributes_free(struct log_attributes *found);

#endif
