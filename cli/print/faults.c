#include "cli/print/faults.h"

#include "base/format.h"
#include "base/text.h"
#include "db/queries/game_rows.h"
#include "db/tables/games.h"
#include "runner/seat/fault_text.h"
#include "runner/seat/seat.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void add_debug_command(struct buffer *out, const struct arguments *arguments, int64_t game_id,
                       int64_t seat, bool duel)
{
    add_command_line(out, arguments, "debug");
    buffer_printf(out, " %" PRId64, game_id);
    if (duel)
        buffer_printf(out, " --seat %" PRId64, seat);
}

/* A line of a log that is not indented, unlike a stack's frames, and names an error. */
static bool names_an_error(const char *line)
{
    static const char *const words[] = {"error", "exception", "panic", "fatal"};
    for (size_t i = 0; *line != ' ' && *line != '\t' && i < COUNT(words); i++)
        if (strcasestr(line, words[i]))
            return true;
    return false;
}

/* Of the lines of the fault's turn, adds the last that names an error, or else the very last. */
static void add_error_line(struct buffer *out, const struct seat_record *player)
{
    struct strings lines = {0};
    text_split(buffer_text(&player->log), '\n', &lines);
    const char *chosen = NULL;
    for (size_t i = 0; i < lines.count; i++) {
        char *text;
        if (strtoll(lines.items[i], &text, 10) == player->fault_turn && *text++ == '\t' && *text
            && (!chosen || names_an_error(text) || !names_an_error(chosen)))
            chosen = text;
    }
    if (chosen) {
        buffer_add_text(out, "\n  Its log says: ");
        fault_text_add_quote(out, chosen, strlen(chosen));
    }
    strings_free(&lines);
}

static bool add_crash_log_line(struct buffer *out, struct db *db, const cJSON *fault,
                               struct error *error)
{
    if (!text_equal(json_text(fault, "status"), seat_status_word(SEAT_CRASHED)))
        return true;
    struct game_record record = {0};
    bool ok = games_load(db, json_integer(fault, "game"), &record, error);
    int64_t seat = json_integer(fault, "seat");
    if (ok && seat >= 0 && seat < record.seats)
        add_error_line(out, &record.players[seat]);
    game_record_free(&record);
    return ok;
}

bool warnings_print(struct db *db, int64_t tournament_id, const cJSON *bot, struct error *error)
{
    cJSON *row = game_rows_first_warning(db, tournament_id, json_integer(bot, "version_id"), error);
    if (!row)
        return false;
    struct buffer text = {0};
    const char *warning = json_text(row, "warning");
    text_add_printable(&text, warning, strlen(warning));
    if (*warning)
        printf("\nWarning about %s@%" PRId64 ", first in game %" PRId64 ":\n  %s\n",
               json_text(bot, "bot"), json_integer(bot, "version"), json_integer(row, "game"),
               text.bytes);
    buffer_free(&text);
    cJSON_Delete(row);
    return true;
}

bool faults_print(struct db *db, const struct arguments *arguments, int64_t tournament_id,
                  const cJSON *bot, struct error *error)
{
    cJSON *fault = game_rows_first_fault(db, tournament_id, json_integer(bot, "version_id"), error);
    if (!fault)
        return false;
    int64_t count = json_integer(bot, "faults"), game_id = json_integer(fault, "game");
    const char *cause = json_text(fault, "cause");
    struct buffer text = {0};
    buffer_printf(&text, "\n%s@%" PRId64 " had %s fault%s. In game %" PRId64 ", turn %" PRId64 ", ",
                  json_text(bot, "bot"), json_integer(bot, "version"), format_count(count).text,
                  plural(count), game_id, json_integer(fault, "fault_turn"));
    buffer_printf(&text, "%s:\n  ", json_text(fault, "status"));
    text_add_printable(&text, cause, strlen(cause));
    bool ok = add_crash_log_line(&text, db, fault, error);
    if (json_flag(fault, "pruned")) {
        buffer_add_text(&text, "\n  Its replay was deleted to keep within the disk limit.");
    } else {
        buffer_add_text(&text, "\n  To see it again, unconfined: ");
        add_debug_command(&text, arguments, game_id, json_integer(fault, "seat"),
                          json_flag(fault, "duel"));
        if (json_flag(fault, "by_person"))
            buffer_add_text(&text, " BOT");
    }
    puts(text.bytes);
    buffer_free(&text);
    cJSON_Delete(fault);
    return ok;
}
