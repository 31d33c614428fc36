#include "runner/referees/jar_command.h"

#include "base/format.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

const char *const jar_seed_forms[] = {"-d seed=N", "-seed N", NULL};
const char *const jar_league_forms[] = {"-league N", "-lvl N", "-Dleague.level=N", NULL};

static const char *const jvm_flags[] = {
    "-XX:+IgnoreUnrecognizedVMOptions", /* for an older Java */
    /* A game is too short to repay the optimising compiler or a parallel collector. */
    "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
    "-XX:-UsePerfData", /* a JVM that is killed would leave its file in /tmp */
    "-Xlog:disable", "-Dfile.encoding=UTF-8",      /* of the log, whatever the locale */
    "--add-opens=java.base/java.lang=ALL-UNNAMED", /* for Guice 4, in engines before 4.5 */
};

static void add_form(const char *form, const char *value, struct strings *words)
{
    char *filled = substitute(form, "N", value);
    text_split(filled, ' ', words);
    free(filled);
}

static void add_program(const struct jar_launch *launch, struct strings *words)
{
    if (launch->archive)
        strings_adopt(words, alloc_format("-XX:%s=%s",
                                          launch->writes_archive ? "ArchiveClassesAtExit"
                                                                 : "SharedArchiveFile",
                                          launch->archive));
    if (!launch->agent) {
        strings_add(words, "-jar");
        strings_add(words, launch->jar);
        return;
    }
    if (launch->notes_path)
        strings_adopt(words, alloc_format("-Dsensei.notes=%s", launch->notes_path));
    strings_adopt(words, alloc_format("-Dsensei.jar=%s", launch->jar));
    strings_add(words, "-cp");
    strings_adopt(words, alloc_format("%s:%s", launch->agent, launch->jar));
    strings_add(words, "com.codingame.gameengine.runner.SenseiLauncher");
}

void jar_command_add(const struct jar_launch *launch, const struct jar_game *game,
                     struct strings *words)
{
    bool league_is_property = game->league_form && text_starts_with(game->league_form, "-D");
    strings_add(words, launch->java);
    for (size_t i = 0; i < COUNT(jvm_flags); i++)
        strings_add(words, jvm_flags[i]);
    if (league_is_property)
        add_form(game->league_form, game->league, words);
    add_program(launch, words);
    /* First, since a fork that lacks -league reads it as -l eague, and takes the first -l. */
    strings_add(words, "-l");
    strings_add(words, game->log_path);
    for (int seat = 0; seat < game->seats; seat++) {
        strings_adopt(words, alloc_format("-p%d", seat + 1));
        strings_add(words, game->players[seat]);
    }
    if (game->seed_form)
        add_form(game->seed_form, format_short("%" PRId64, (int64_t)game->seed).text, words);
    if (game->league_form && !league_is_property)
        add_form(game->league_form, game->league, words);
}
