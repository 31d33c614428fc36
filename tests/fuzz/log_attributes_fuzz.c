/* How much a bot prints at a time, and then its log. The attributes are the same wherever the pipe
 * cuts it, keep to the limits, and read back from their text as the same values. */
#include "base/attribute.h"
#include "runner/seat/log_attributes.h"
#include "tests/fuzz/fuzz.h"

#include <sys/param.h>

static void check_value(const cJSON *printed)
{
    cJSON *value = attribute_from_json(printed);
    if (!value)
        return;
    struct buffer text = {0};
    attribute_write(&text, value);
    REQUIRE(text.length <= ATTRIBUTE_TEXT_BYTES && text_is_printable(buffer_text(&text)));
    cJSON *again = attribute_from_text(buffer_text(&text));
    REQUIRE(cJSON_Compare(value, again, true));
    cJSON_Delete(again);
    cJSON_Delete(value);
    buffer_free(&text);
}

static struct buffer read_in_pieces(struct input log, size_t piece_bytes)
{
    struct log_attributes found = {0}, all = {0};
    for (size_t at = 0; at < log.length; at += piece_bytes)
        log_attributes_read(&found, log.bytes + at, MIN(piece_bytes, log.length - at));
    log_attributes_join(&all, &found);
    REQUIRE(all.count <= LOG_MOST_NAMES + LOG_MOST_TURN_NAMES);
    struct buffer notes = {0};
    for (int of_game = 0; of_game < 2; of_game++) {
        cJSON *member, *object = log_attributes_object(&all, of_game);
        cJSON_ArrayForEach (member, object) {
            REQUIRE(attribute_name_is_valid(member->string));
            check_value(member);
        }
        if (object)
            json_write(&notes, object);
        buffer_add_byte(&notes, '\n');
        cJSON_Delete(object);
    }
    log_attributes_free(&found);
    log_attributes_free(&all);
    return notes;
}

void fuzz_one(struct input input)
{
    size_t piece_bytes = 1 + take_byte(&input);
    struct buffer whole = read_in_pieces(input, input.length);
    struct buffer cut = read_in_pieces(input, piece_bytes);
    REQUIRE(buffer_equal(&whole, &cut));
    buffer_free(&whole);
    buffer_free(&cut);
}
