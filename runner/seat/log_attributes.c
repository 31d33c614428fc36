#include "runner/seat/log_attributes.h"

#include "base/attribute.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_TURN_DIGITS = 7 };

struct log_attribute {
    char name[ATTRIBUTE_NAME_BYTES + 1];
    bool of_game, of_turn;
    bool is_addend;  /* only additions made it, so it adds to the value of an earlier process */
    long double sum; /* its value if `text` is empty; the extra digits absorb the rounding */
    char text[LOG_ATTRIBUTE_LINE_BYTES];
};

static struct log_attribute *find(const struct log_attributes *found,
                                  const struct log_attribute *wanted)
{
    for (size_t i = 0; i < found->count; i++)
        if (found->items[i].of_game == wanted->of_game
            && text_equal(found->items[i].name, wanted->name))
            return &found->items[i];
    return NULL;
}

static void add_new(struct log_attributes *found, const struct log_attribute *item)
{
    bool has_room = item->of_turn ? found->turn_count < LOG_MOST_TURN_NAMES
                                  : found->count - found->turn_count < LOG_MOST_NAMES;
    if (!has_room || !attribute_name_is_valid(item->name))
        return;
    found->items = alloc_grow(found->items, found->count, sizeof *item);
    found->items[found->count++] = *item;
    found->turn_count += item->of_turn;
}

static void apply(struct log_attributes *found, const struct log_attribute *item)
{
    struct log_attribute *old = find(found, item);
    if (!old) {
        add_new(found, item);
    } else if (!item->is_addend) {
        *old = *item;
    } else {
        double start;
        if (*old->text)
            old->sum = text_to_number(old->text, &start) ? start : 0;
        *old->text = '\0';
        old->sum += item->sum;
    }
}

/* False if it is empty, or does not fit. */
static bool copy_trimmed(char *out, size_t room, const char *at, const char *end)
{
    at += strspn(at, " \t");
    while (end > at && strchr(" \t\r", end[-1]))
        end--;
    if (end <= at || (size_t)(end - at) >= room)
        return false;
    *(char *)mempcpy(out, at, (size_t)(end - at)) = '\0';
    return true;
}

/* Returns what follows the tag, or NULL without one. */
static const char *read_tag(const char *at, struct log_attribute *item)
{
    item->of_game = text_starts_with(at, "[TDATA");
    if (!item->of_game && !text_starts_with(at, "[PDATA"))
        return NULL;
    at += strlen("[TDATA");
    item->is_addend = *at == '+';
    at += item->is_addend;
    return *at == ']' ? at + 1 : NULL;
}

/* The length of the "[12]" that the text starts with, or 0. */
static size_t turn_length(const char *at)
{
    size_t digits = *at == '[' ? strspn(at + 1, "0123456789") : 0;
    return digits > 0 && digits <= MOST_TURN_DIGITS && at[digits + 1] == ']' ? digits + 2 : 0;
}

static void read_line(struct log_attributes *found, const char *line)
{
    struct log_attribute item = {0};
    const char *turn = read_tag(line, &item), *equals = turn ? strchr(turn, '=') : NULL;
    if (!equals)
        return;
    size_t turn_bytes = turn_length(turn);
    double addend = 0;
    if (!copy_trimmed(item.name, sizeof item.name, turn + turn_bytes, equals)
        || !copy_trimmed(item.text, sizeof item.text, equals + 1, strchr(equals, '\0'))
        || (item.is_addend && !text_to_number(item.text, &addend)))
        return;
    item.sum = addend;
    if (item.is_addend)
        *item.text = '\0';
    apply(found, &item);
    if (turn_bytes > 0 && strlen(item.name) + turn_bytes < sizeof item.name) {
        *(char *)mempcpy(strchr(item.name, '\0'), turn, turn_bytes) = '\0';
        item.of_turn = true;
        apply(found, &item);
    }
}

/* Of a line that cannot be an attribute, only the first byte is kept. */
static void extend_line(struct log_attributes *found, const char *at, const char *end)
{
    while (found->line_length == 0 && at < end && (*at == ' ' || *at == '\t'))
        at++;
    if (at == end)
        return;
    size_t most = *(found->line_length > 0 ? found->line : at) == '[' ? sizeof found->line - 1 : 1;
    size_t length = MIN((size_t)(end - at), most - found->line_length);
    *(char *)mempcpy(found->line + found->line_length, at, length) = '\0';
    found->line_length += length;
}

void log_attributes_read(struct log_attributes *found, const char *bytes, size_t length)
{
    for (const char *end = bytes + length; bytes < end;) {
        const char *line_end = memchr(bytes, '\n', (size_t)(end - bytes));
        extend_line(found, bytes, line_end ? line_end : end);
        if (!line_end)
            return;
        if (found->line[0] == '[')
            read_line(found, found->line);
        found->line[0] = '\0';
        found->line_length = 0;
        bytes = line_end + 1;
    }
}

void log_attributes_join(struct log_attributes *found, const struct log_attributes *later)
{
    for (size_t i = 0; i < later->count; i++)
        apply(found, &later->items[i]);
    read_line(found, later->line);
}

cJSON *log_attributes_object(const struct log_attributes *found, bool of_game)
{
    cJSON *object = NULL;
    for (size_t i = 0; i < found->count; i++) {
        const struct log_attribute *item = &found->items[i];
        if (item->of_game != of_game)
            continue;
        object = object ? object : cJSON_CreateObject();
        if (*item->text)
            json_set_text(object, item->name, item->text);
        else
            json_set_number(object, item->name, (double)item->sum);
    }
    return object;
}

void log_attributes_free(struct log_attributes *found)
{
    free(found->items);
    *found = (struct log_attributes){0};
}
