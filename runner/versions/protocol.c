#include "runner/versions/protocol.h"

#include "base/monotonic.h"
#include "base/text.h"
#include "runner/seat/fault_text.h"
#include "runner/seat/socket/detect.h"

#include <stdlib.h>
#include <string.h>

static bool mentions(const struct build *build, const char *word)
{
    for (size_t i = 0; i < build->file_count; i++) {
        const struct buffer *content = &build->files[i].content;
        if (memmem(buffer_text(content), content->length, word, strlen(word)))
            return true;
    }
    return false;
}

/* Even a jar or a binary shows one of these, in the names of its classes or symbols. */
static bool mentions_websockets(const struct build *build)
{
    return mentions(build, "ebsocket") || mentions(build, "ebSocket") || mentions(build, "wss://");
}

/* The caller frees it. The seed is no secret, since no game is played with it. Without rules, any
 * board will do: what counts is where the bot reads it, not what it makes of it. */
static char *first_input(const struct settings *settings, size_t *length)
{
    const struct game *game = settings->game;
    if (!game->rules) {
        static const char walled_cell[] = "☼☼☼☼ ☼☼☼☼\n";
        *length = strlen(walled_cell);
        return alloc_text(walled_cell);
    }
    void *state = alloc_zeroed(1, game->rules->state_bytes);
    char *input = alloc_zeroed(1, GAME_TEXT_BYTES);
    game->rules->start(state, settings->values, 1);
    *length = game->rules->input(state, 0, input);
    free(state);
    return input;
}

static bool note_outcome(struct build *build, enum detected detected, bool may_be_client,
                         struct error *error)
{
    if (detected == DETECTED_TLS)
        return fail_usage(error, CAUSE_TLS);
    if (detected == DETECTED_NO_REDIRECTION && may_be_client)
        text_print(stderr, "sensei: %s; so every bot plays on standard input\n", error->text);
    build->recipe.protocol = detected == DETECTED_WEBSOCKET ? PROTOCOL_WEBSOCKET
                             : detected == DETECTED_STDIO   ? PROTOCOL_STDIO
                                                            : PROTOCOL_UNKNOWN;
    return true;
}

bool protocol_find(struct build *build, const struct launch *launch,
                   const struct settings *settings, bool trusted, const _Atomic bool *cancelled,
                   struct error *error)
{
    if (build->is_plugin || !settings->game->is_codenjoy
        || build->recipe.protocol != PROTOCOL_UNKNOWN)
        return true;
    struct strings options = {0};
    settings_to_strings(settings, &options);
    struct seat_limits limits = {.options = &options,
                                 .stack_mb = settings->values[OPTION_STACK_MB],
                                 .startup_ns = settings->values[OPTION_STARTUP_MS] * NS_PER_MS,
                                 .memory_mb = settings->values[OPTION_MEMORY_MB],
                                 .trusted = trusted};
    struct detection detection = {.may_be_client = mentions_websockets(build),
                                  .has_address = mentions(build, "/codenjoy-contest/"),
                                  .cancelled = cancelled};
    char *input = first_input(settings, &detection.input_bytes);
    detection.input = input;
    enum detected detected;
    bool ok = detect_protocol(launch, &limits, &detection, &detected, error)
              && note_outcome(build, detected, detection.may_be_client, error);
    free(input);
    strings_free(&options);
    return ok;
}
