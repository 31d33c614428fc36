#include "runner/replay/trace_verify.h"

#include "base/lines.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE_BYTES = 16 << 20, EXCERPT_BEFORE = 24, EXCERPT_BYTES = 64 };

/* cJSON ends a string at \u0000, so that escape is replaced by two bytes that UTF-8 never has. */
static const char nul_substitute[] = "\xC0\x80";

struct verifier {
    struct lines *lines;
    cJSON *line; /* NULL at the end of the file */
    struct settings settings;
    void *state;
    int64_t turns;
};

static void hide_nul_escapes(char *text)
{
    char *to = text;
    for (const char *from = text; *from;) {
        if (text_starts_with(from, "\\u0000")) {
            to = stpcpy(to, nul_substitute);
            from += strlen("\\u0000");
            continue;
        }
        if (from[0] == '\\' && from[1] == '\\')
            *to++ = *from++;
        *to++ = *from++;
    }
    *to = '\0';
}

/* Returns the text's length. */
static size_t restore_nuls(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++) {
        bool is_nul = text_starts_with(from, nul_substitute);
        *to++ = is_nul ? '\0' : *from;
        from += is_nul;
    }
    return (size_t)(to - text);
}

static bool next_line(struct verifier *verifier, struct error *error)
{
    cJSON_Delete(verifier->line);
    verifier->line = NULL;
    char *text;
    if (!lines_next(verifier->lines, &text, error))
        return false;
    if (!text)
        return true;
    if (strstr(text, "\\u0000"))
        hide_nul_escapes(text);
    verifier->line = json_parse(text);
    return cJSON_IsObject(verifier->line)
           || fail(error, "line %ld is not one whole JSON object, as each line of a trace must be",
                   lines_number(verifier->lines));
}

static bool read_seed(const cJSON *value, uint64_t *seed, struct error *error)
{
    if (cJSON_IsString(value) && text_to_seed(value->valuestring, seed))
        return true;
    if (cJSON_IsNull(value))
        return fail(error, "it has no seed: a game on another server cannot be played again");
    double number = cJSON_GetNumberValue(value);
    if (number != floor(number) || fabs(number) >= 0x1p53)
        return fail(error, "\"seed\" must be a 64-bit integer, in quotes from 2^53 up");
    *seed = (uint64_t)(int64_t)number;
    return true;
}

static bool start_game(struct verifier *verifier, struct error *error)
{
    const cJSON *heading = verifier->line;
    uint64_t seed;
    if (!heading)
        return fail(error, "it is empty");
    if (!*json_text(heading, "game"))
        return fail(error, "it is not a trace: its first line names no \"game\"");
    if (!settings_from_json(&verifier->settings, json_text(heading, "game"),
                            json_get(heading, "options"), error)
        || !read_seed(json_get(heading, "seed"), &seed, error))
        return fail_within(error, "line %ld", lines_number(verifier->lines));
    const struct game *game = verifier->settings.game;
    if (game->referee)
        return fail(
            error,
            "a referee program has the rules of %s, so there is no emulator to check it against",
            game->name);
    if (!game->rules)
        return fail(error, "%s has no built-in rules to verify it with", game->name);
    verifier->state = alloc_zeroed(1, game->rules->state_bytes);
    game->rules->start(verifier->state, verifier->settings.values, seed);
    return true;
}

static void append_excerpt(struct error *error, const char *side, const char *text,
                           size_t differs_at)
{
    size_t from = differs_at > EXCERPT_BEFORE ? differs_at - EXCERPT_BEFORE : 0;
    error_append(error, "\n  %-10s%s%.*s%s", side, from > 0 ? "..." : "", EXCERPT_BYTES,
                 text + from, strlen(text + from) > EXCERPT_BYTES ? "..." : "");
}

static bool fail_differing(const cJSON *recorded, const cJSON *emulated, struct error *error)
{
    char *theirs = recorded ? json_print(recorded) : alloc_text("nothing");
    char *ours = json_print(emulated);
    size_t at = 0;
    while (theirs[at] && theirs[at] == ours[at])
        at++;
    error_set(error, ERROR_FAILED, "\"%s\" differs", emulated->string);
    append_excerpt(error, "trace:", theirs, at);
    append_excerpt(error, "emulator:", ours, at);
    free(theirs);
    free(ours);
    return false;
}

static bool check_state(const struct verifier *verifier, struct error *error)
{
    char text[GAME_TEXT_BYTES + 3] = "{";
    size_t length = verifier->settings.game->rules->trace(verifier->state, text + 1);
    memcpy(text + 1 + length, "}", 2);
    cJSON *emulated = json_parse(text);
    bool same = emulated || fail(error, "the emulator wrote broken JSON");
    for (const cJSON *member = same ? emulated->child : NULL; same && member;
         member = member->next) {
        const cJSON *recorded = json_get(verifier->line, member->string);
        same = cJSON_Compare(recorded, member, true) || fail_differing(recorded, member, error);
    }
    cJSON_Delete(emulated);
    return same;
}

static bool read_moves(cJSON *replies, int seats, struct move *moves, struct error *error)
{
    if (seats > 1 && (!cJSON_IsArray(replies) || cJSON_GetArraySize(replies) != seats))
        return fail(error, "\"cmd\" must be an array of %d replies", seats);
    for (int seat = 0; seat < seats; seat++) {
        cJSON *reply = seats > 1 ? cJSON_GetArrayItem(replies, seat) : replies;
        char *text = cJSON_GetStringValue(reply);
        if (!text && !cJSON_IsNull(reply))
            return fail(error, "\"cmd\" must hold text or null");
        moves[seat] = text ? (struct move){MOVE_REPLY, text, restore_nuls(text)}
                           : (struct move){.kind = MOVE_LATE};
    }
    return true;
}

/* A difference is often caused by a reply that the rules refused. */
static bool fail_with_offence(const struct verifier *verifier, struct error *error)
{
    const struct game *game = verifier->settings.game;
    for (int seat = 0; seat < game->most_seats; seat++) {
        struct tally tally;
        game->rules->tally(verifier->state, seat, &tally);
        if (tally.offence[0])
            error_append(error, "\n  the emulator refused the reply of seat %d: %s", seat,
                         tally.offence);
    }
    return false;
}

static bool check_turn(struct verifier *verifier, bool *is_running, struct error *error)
{
    const struct game *game = verifier->settings.game;
    struct move moves[GAME_MAX_SEATS];
    if (!*is_running)
        return fail(error, "the trace goes on after the game has ended");
    if (!read_moves(json_get(verifier->line, "cmd"), game->most_seats, moves, error))
        return false;
    *is_running = game->rules->step(verifier->state, moves);
    return check_state(verifier, error) || fail_with_offence(verifier, error);
}

static bool check_game(struct verifier *verifier, struct error *error)
{
    const struct game *game = verifier->settings.game;
    if (!verifier->line)
        return fail(error, "it ends before the game's first state");
    if (!check_state(verifier, error))
        return fail_within(error, "before turn 0 (line %ld)", lines_number(verifier->lines));
    bool is_running = true, ok;
    for (; (ok = next_line(verifier, error)) && verifier->line; verifier->turns++)
        if (!check_turn(verifier, &is_running, error))
            return fail_within(error, "turn %" PRId64 " (line %ld)", verifier->turns,
                               lines_number(verifier->lines));
    if (ok && is_running && !game->turn_limit)
        return fail(error, "it ends before turn %" PRId64 ", but the game goes on",
                    verifier->turns);
    return ok;
}

bool trace_verify(const char *path, int64_t *turns, const struct game **game, struct error *error)
{
    struct verifier verifier = {.lines = lines_open(path, LONGEST_LINE_BYTES, error)};
    bool ok = verifier.lines && next_line(&verifier, error) && start_game(&verifier, error)
              && next_line(&verifier, error) && check_game(&verifier, error);
    *turns = verifier.turns;
    *game = verifier.settings.game;
    lines_close(verifier.lines);
    cJSON_Delete(verifier.line);
    free(verifier.state);
    return ok || fail_within(error, "%s", path);
}
