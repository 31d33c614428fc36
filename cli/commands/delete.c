#include "base/format.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "db/sqlite/space.h"
#include "db/tables/deletion.h"
#include "db/tables/versions.h"
#include "runner/referees/registry.h"
#include "runner/versions/version_ref.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_NAMED_USES = 10, BYTES_PER_MIB = 1024 * 1024 };

static const struct flag delete_flags[] = {
    {"bot", NULL, "NAME is a version, as in my@3, or a bot with all its versions"},
    {"game", "GAME", "the bot's game, if two have a bot of that name"},
    {"yes", NULL, "do not ask"},
    {0},
};

/* What --bot selects. */
struct selected_versions {
    struct strings games;
    const char *game; /* one of those */
    char *name, *label;
    int64_t number; /* 0 for all */
    int64_t count;
};

/* Asks about `subject` and the `count` things that go with it, unless `part` is NULL. */
static bool confirm(const struct arguments *arguments, const char *subject, int64_t count,
                    const char *part, struct error *error)
{
    if (flag_given(arguments, "yes"))
        return true;
    fprintf(stderr, "Delete '%s'", subject);
    if (part)
        fprintf(stderr, " and its %s %s%s", format_count(count).text, part, plural(count));
    fputs(" for good? [y/N] ", stderr);
    char answer[16];
    if (!fgets(answer, sizeof answer, stdin)) {
        fputc('\n', stderr);
        return fail(error, "no answer, so nothing was deleted; --yes confirms in a script");
    }
    answer[strcspn(answer, " \r\n")] = '\0';
    return strcasecmp(answer, "y") == 0 || strcasecmp(answer, "yes") == 0
           || fail(error, "nothing was deleted");
}

/* What the question does not say of a ladder or a final. */
static void tell_consequences(const cJSON *row)
{
    if (json_integer(row, "ladder_players") > 0)
        fputs("This ladder's players go with it, and their links stop working.\n", stderr);
    if (*json_text(row, "final"))
        text_print(stderr, "Its final, '%s', stays until you delete that too.\n",
                   json_text(row, "final"));
    if (*json_text(row, "final_of"))
        text_print(stderr,
                   "Without this final, the ladder '%s' plays a new one when it next runs.\n",
                   json_text(row, "final_of"));
}

static bool delete_tournament(struct db *db, const struct arguments *arguments, struct error *error)
{
    if (flag_given(arguments, "game"))
        return fail_usage(error, "--game goes with --bot");
    const char *name = argument_word(arguments, 0);
    cJSON *row = tournament_to_delete(db, name, error);
    tell_consequences(row);
    bool ok = row && confirm(arguments, name, json_integer(row, "games"), "game", error)
              && tournament_delete(db, json_integer(row, "id"), error);
    if (ok)
        printf("Deleted '%s'. Its bots stay stored.\n", name);
    cJSON_Delete(row);
    return ok;
}

/* Sets the game, which must be the only one that has such a bot. */
static bool find_game(struct db *db, const char *given, struct selected_versions *selected,
                      struct error *error)
{
    struct strings known = {0};
    bool ok = (!given || registry_check_known(db, given, error))
              && registry_game_names(db, &selected->games, error);
    for (char **game = selected->games.items; ok && *game; game++) {
        struct strings names = {0};
        if (!given || text_equal(given, *game))
            ok = versions_names(db, *game, &names, error);
        if (ok && strings_contain(&names, selected->name)) {
            ok = !selected->game
                 || fail_usage(error, "both %s and %s have a bot named '%s'; add --game",
                               selected->game, *game, selected->name);
            selected->game = *game;
        }
        strings_free(&names);
    }
    if (ok && !selected->game && (ok = versions_names(db, given, &known, error))) {
        error_set(error, ERROR_NOT_FOUND, "there is no stored bot named '%s'", selected->name);
        ok = fail_with_choices(error, selected->name, &known);
    }
    strings_free(&known);
    return ok;
}

static bool select_versions(struct db *db, const struct arguments *arguments,
                            struct selected_versions *selected, struct error *error)
{
    const char *word = argument_word(arguments, 0), *at = strchr(word, '@');
    selected->name = alloc_slice(word, strcspn(word, "@"));
    cJSON *history = find_game(db, flag_text(arguments, "game"), selected, error)
                         ? versions_history(db, selected->game, selected->name, error)
                         : NULL;
    const cJSON *row =
        history && at ? version_ref_pick_stored(history, selected->name, at + 1, error) : NULL;
    bool ok = history && (row || !at);
    selected->number = json_integer(row, "version");
    selected->count = cJSON_GetArraySize(history);
    selected->label = row ? alloc_format("%s@%" PRId64, selected->name, selected->number)
                          : alloc_text(selected->name);
    cJSON_Delete(history);
    return ok;
}

/* Deleting a version's games would change the other bots' results. */
static bool check_unused(struct db *db, const struct selected_versions *selected,
                         struct error *error)
{
    struct strings uses = {0};
    bool ok =
        versions_find_uses(db, selected->game, selected->name, selected->number, &uses, error)
        && (uses.count == 0
            || fail(error, "'%s' has results; first delete its tournament%s:", selected->label,
                    plural((int64_t)uses.count)));
    for (size_t i = 0; i < uses.count && i < MOST_NAMED_USES; i++)
        error_append(error, "%s '%s'", i > 0 ? "," : "", uses.items[i]);
    if (uses.count > MOST_NAMED_USES)
        error_append(error, " and %zu more", uses.count - MOST_NAMED_USES);
    strings_free(&uses);
    return ok;
}

static bool delete_versions(struct db *db, const struct arguments *arguments, struct error *error)
{
    struct selected_versions selected = {0};
    bool ok = select_versions(db, arguments, &selected, error) && check_unused(db, &selected, error)
              && confirm(arguments, selected.label, selected.count,
                         selected.number == 0 ? "version" : NULL, error)
              && versions_delete(db, selected.game, selected.name, selected.number, error);
    if (ok)
        printf("Deleted '%s'.\n", selected.label);
    strings_free(&selected.games);
    free(selected.name);
    free(selected.label);
    return ok;
}

static bool delete_and_release(struct db *db, const struct arguments *arguments,
                               struct error *error)
{
    int64_t before_bytes = db_disk_bytes(db);
    if (!(flag_given(arguments, "bot") ? delete_versions : delete_tournament)(db, arguments, error))
        return false;
    db_release_space(db);
    int64_t freed_mib = (before_bytes - db_disk_bytes(db)) / BYTES_PER_MIB;
    if (freed_mib > 0)
        fprintf(stderr, "That freed %s MiB.\n", format_count(freed_mib).text);
    return true;
}

const struct command delete_command = {
    .name = "delete",
    .words = "NAME",
    .least_words = 1,
    .most_words = 1,
    .summary = "Delete a tournament and its games, or a bot, after asking",
    .details =
        "It gives the space back, and works on a nearly full disk. A version can be deleted\n"
        "once no tournament holds it.\n\n"
        "  sensei delete friday\n"
        "  sensei delete --bot my@3",
    .flags = {delete_flags},
    .db_mode = DB_WRITE,
    .run_with_db = delete_and_release,
};
