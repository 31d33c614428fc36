#include "runner/replay/stored_frames.h"

#include "base/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE_BYTES = STORED_INPUT_MOST_BYTES + 2 * GAME_TEXT_BYTES };

void stored_frames_add(struct buffer *frames, const struct game *game, const char *input,
                       const char *frame, const struct tally *tally)
{
    buffer_printf(frames, "%s\t%s\t%" PRId64, input, frame, tally->score);
    for (size_t i = 0; game->penalties[i]; i++)
        buffer_printf(frames, " %" PRId64, tally->penalties[i]);
    buffer_add_byte(frames, '\n');
}

/* Returns NULL at the end, or if the line is too long. */
static char *cut_line(struct unpacker *lines, struct error *error)
{
    char *end = NULL;
    for (size_t searched = 0; !end; searched = unpacker_unread(lines)) {
        if (searched > LONGEST_LINE_BYTES || !unpacker_fill(lines, searched + 1, error)
            || unpacker_unread(lines) == searched)
            return NULL;
        end = memchr(lines->at + searched, '\n', unpacker_unread(lines) - searched);
    }
    char *line = lines->at;
    *end = '\0';
    lines->at = end + 1;
    return line;
}

/* Cuts it off the line, which may be NULL. Returns NULL if the line has no tab. */
static char *cut_last_field(char *line)
{
    char *tab = line ? strrchr(line, '\t') : NULL;
    if (!tab)
        return NULL;
    *tab = '\0';
    return tab + 1;
}

bool frame_reader_next(struct frame_reader *reader, const struct game *game, int64_t turn,
                       struct error *error)
{
    char *input = cut_line(&reader->lines, error);
    char *counts = cut_last_field(input);
    const char *frame = cut_last_field(input);
    bool is_whole = counts && frame && strlen(input) <= STORED_INPUT_MOST_BYTES
                    && strlen(frame) < GAME_TEXT_BYTES;
    reader->input = is_whole ? input : "";
    reader->frame = is_whole ? frame : "";
    if (!is_whole)
        return fail(error, "its boards are damaged at turn %" PRId64, turn);
    if (*input) {
        buffer_set_length(&reader->latest_board, 0);
        buffer_add_text(&reader->latest_board, input);
    }
    reader->tally.score = strtoll(counts, &counts, 10);
    for (size_t i = 0; game->penalties[i]; i++)
        reader->tally.penalties[i] = strtoll(counts, &counts, 10);
    return true;
}

void frame_reader_add_frame(const struct frame_reader *reader, struct buffer *out)
{
    if (*reader->frame) {
        buffer_add_text(out, reader->frame);
        return;
    }
    buffer_printf(out, "{\"score\":%" PRId64 ",%s\"board\":", reader->tally.score,
                  *reader->input ? "" : "\"withheld\":true,");
    if (reader->latest_board.length > 0)
        json_write_string(out, reader->latest_board.bytes, reader->latest_board.length);
    else
        buffer_add_text(out, "null");
    buffer_add_byte(out, '}');
}

void frame_reader_close(struct frame_reader *reader)
{
    unpacker_close(&reader->lines);
    buffer_free(&reader->latest_board);
}
