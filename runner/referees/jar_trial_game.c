#include "runner/referees/jar_trial_game.h"

#include "base/files.h"
#include "base/monotonic.h"
#include "base/paths.h"
#include "base/subprocess.h"
#include "base/temp_folder.h"
#include "base/text.h"
#include "runner/referees/jar_cache.h"
#include "runner/referees/referee.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_QUOTED_LINES = 8, MOST_QUOTED_LINE_BYTES = 300 };
enum { TIMEOUT_S = 30, ARCHIVE_TIMEOUT_S = 90, ARCHIVE_GRACE_S = 20 };

void trial_game_free(struct trial_game *played)
{
    engine_log_free(&played->log);
    cJSON_Delete(played->notes);
    *played = (struct trial_game){0};
}

/* Adds the first lines, leaving out the frames of stack traces. */
static void quote_output(const struct buffer *output, struct error *error)
{
    struct strings lines = {0};
    text_split(buffer_text(output), '\n', &lines);
    struct buffer quote = {0};
    for (size_t i = 0, quoted = 0; i < lines.count && quoted < MOST_QUOTED_LINES; i++) {
        const char *line = lines.items[i];
        if (!*line || text_starts_with(line, "at ") || text_starts_with(line, "... "))
            continue;
        buffer_add_text(&quote, quoted++ == 0 ? ". It printed:\n  " : "\n  ");
        text_add_printable(&quote, line, strnlen(line, MOST_QUOTED_LINE_BYTES));
    }
    error_append(error, "%s", buffer_text(&quote));
    buffer_free(&quote);
    strings_free(&lines);
}

/* Empty if there is no such file. The caller frees it. */
static char *text_of_file(const char *path)
{
    struct buffer text = {0};
    struct error absent;
    file_read(path, REFEREE_LOG_LIMIT_BYTES, &text, &absent);
    return buffer_take(&text);
}

/* Returns whether it exited with status 0. */
static bool run_game(const struct jar_launch *launch, const struct jar_game *game,
                     const char *folder, struct trial_game *played)
{
    struct strings words = {0};
    jar_command_add(launch, game, &words);
    struct subprocess java = {.words = &words,
                              .folder = folder,
                              .timeout_s = launch->writes_archive ? ARCHIVE_TIMEOUT_S : TIMEOUT_S,
                              .failure_text = JAR_THROWN_TEXT,
                              .grace_s =
                                  launch->writes_archive ? ARCHIVE_GRACE_S : JAR_THROWN_GRACE_S};
    struct buffer output = {0};
    bool exited_well = subprocess_run(&java, &output, &played->failure);
    char *log = text_of_file(game->log_path), *notes = text_of_file(launch->notes_path);
    played->finished =
        exited_well && engine_log_read(log, game->seats, "", &played->log, &played->failure);
    played->notes = json_parse(notes);
    if (!exited_well || !*log)
        quote_output(&output, &played->failure);
    free(notes);
    free(log);
    buffer_free(&output);
    strings_free(&words);
    return exited_well;
}

static bool play(struct jar_launch launch, struct jar_game game, const char *player,
                 const char *folder, struct trial_game *played, struct error *error)
{
    trial_game_free(played);
    struct temp_folder files;
    if (!temp_folder_create(&files, error))
        return false;
    char *log_path = path_from(files.path, "log.json");
    char *notes_path = path_from(files.path, "notes.json");
    game.log_path = log_path;
    launch.notes_path = notes_path;
    for (int seat = 0; seat < game.seats; seat++)
        game.players[seat] = player;
    int64_t start_ns = monotonic_ns();
    bool exited_well = run_game(&launch, &game, folder, played);
    bool hung = !exited_well && monotonic_ns() - start_ns >= TIMEOUT_S * NS_PER_S;
    if (launch.writes_archive && !exited_well)
        unlink(launch.archive); /* half of one could crash Java */
    free(notes_path);
    free(log_path);
    temp_folder_remove(&files);
    if (!hung && played->failure.kind != ERROR_INTERRUPTED)
        return true;
    *error = played->failure;
    return false;
}

bool trial_game_play(const struct jar_launch *launch, const struct jar_game *game,
                     const char *folder, struct trial_game *played, struct error *error)
{
    return play(*launch, *game, "yes " JAR_NONSENSE, folder, played, error);
}

bool trial_game_archive(const struct jar_launch *launch, int seats, const char *folder,
                        struct trial_game *played, struct error *error)
{
    char *draft = jar_cache_make_room(launch->archive, error);
    if (!draft)
        return false;
    struct jar_launch writing = *launch;
    writing.archive = draft;
    writing.writes_archive = true;
    /* Games can be played without the archive, though more slowly, so only Ctrl-C is an error. */
    bool ok = play(writing, (struct jar_game){.seats = seats}, "yes WAIT", folder, played, error)
              || error->kind != ERROR_INTERRUPTED;
    struct stat status;
    if (stat(draft, &status) != 0 || status.st_size == 0 || rename(draft, launch->archive) != 0)
        unlink(draft);
    free(draft);
    return ok;
}
