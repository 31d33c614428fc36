#include "base/text.h"
#include "cli/arguments.h"
#include "runner/replay/trace_verify.h"

static bool verify_file(const char *path)
{
    struct error difference;
    const struct game *game;
    int64_t turns;
    bool same = trace_verify(path, &turns, &game, &difference);
    if (same)
        text_print(stdout, "ok    %s: %s %s%s of %s\n", path, format_count(turns).text,
                   game->turn_word, plural(turns), game->title);
    else
        text_print(stdout, "FAIL  %s\n", difference.text);
    return same;
}

static bool verify(const struct arguments *arguments, struct error *error)
{
    size_t count = arguments->words.count, failed = 0;
    for (size_t i = 0; i < count; i++)
        failed += !verify_file(arguments->words.items[i]);
    return failed == 0
           || fail(error, "%zu of %zu trace%s failed", failed, count, plural((int64_t)count));
}

const struct command verify_command = {
    .name = "verify",
    .words = "FILE...",
    .least_words = 1,
    .most_words = ANY_NUMBER,
    .summary = "Check traces against the emulator",
    .details = "A trace may be plain or gzipped; - is standard input. For each that differs, the\n"
               "first differing turn is named, counting from 0, and the exit status is 1.",
    .run = verify,
};
