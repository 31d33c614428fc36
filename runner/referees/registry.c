#include "runner/referees/registry.h"

#include "base/paths.h"
#include "base/text.h"
#include "db/tables/referees.h"
#include "runner/games/settings.h"
#include "runner/referees/approval.h"

#include <stdlib.h>

static bool is_built_in(const char *name)
{
    struct error ignored;
    return game_find(name, &ignored) != NULL;
}

bool registry_check_name(const char *name, struct error *error)
{
    if (is_built_in(name))
        return fail_usage(error, "%s is built in; give the referee's game another name", name);
    return game_check_name(name, error);
}

bool registry_add(struct db *db, const struct referee *referee, struct error *error)
{
    cJSON *traits = referee_traits_to_json(&referee->traits);
    cJSON *command = referee_command_to_json(referee);
    bool ok = approval_give(db, referee, error)
              && referees_save(db, referee->name, traits, command, error);
    cJSON_Delete(command);
    cJSON_Delete(traits);
    return ok;
}

bool registry_game_names(struct db *db, struct strings *names, struct error *error)
{
    for (const struct game *const *game = all_games; *game; game++)
        strings_add(names, (*game)->name);
    struct strings stored = {0};
    bool ok = !db || referees_game_names(db, &stored, error);
    for (size_t i = 0; i < stored.count; i++)
        if (!is_built_in(stored.items[i]))
            strings_add(names, stored.items[i]);
    strings_free(&stored);
    return ok;
}

bool registry_check_known(struct db *db, const char *name, struct error *error)
{
    struct strings names = {0};
    bool ok = registry_game_names(db, &names, error);
    if (ok && !strings_contain(&names, name)) {
        error_set(error, ERROR_USAGE, "there is no game '%s'", name);
        ok = fail_with_choices(error, name, &names);
        error_append(error, "\nTo add a game, see 'sensei referee --help'.");
    }
    strings_free(&names);
    return ok;
}

bool registry_fail_absent(struct db *db, const char *name, struct error *error)
{
    if (is_built_in(name))
        return fail_usage(error, "%s is built in, so it has no referee", name);
    return registry_check_known(db, name, error)
           && fail_usage(
               error, "%s has no referee here; 'sensei referee --help' says how to add one", name);
}

static bool load(struct db *db, const char *name, struct referee *referee, struct error *error)
{
    *referee = (struct referee){0};
    cJSON *rows = referees_list(db, name, error);
    bool ok = rows && rows->child && referee_from_row(rows->child, referee, error);
    if (rows && !rows->child)
        registry_fail_absent(db, name, error);
    cJSON_Delete(rows);
    return ok;
}

bool registry_remove(struct db *db, const char *name, struct error *error)
{
    struct referee referee;
    bool ok = load(db, name, &referee, error) && approval_withdraw(db, &referee, error)
              && referees_remove(db, name, error);
    referee_free(&referee);
    return ok;
}

/* Adds the words that follow `sensei referee` to add it again, in its folder. */
static void add_arguments(const struct referee *referee, struct buffer *out)
{
    const struct referee_traits *traits = &referee->traits;
    text_add_shell_word(out, referee->name);
    buffer_add_byte(out, ' ');
    struct buffer program = {0};
    referee_add_program(referee, &program);
    text_add_shell_word(out, buffer_text(&program));
    buffer_free(&program);
    buffer_printf(out, " --seats %d", traits->least_seats);
    if (traits->most_seats > traits->least_seats)
        buffer_printf(out, "-%d", traits->most_seats);
    if (traits->lower_is_better)
        buffer_add_text(out, " --lower-is-better");
    for (size_t i = 0; i < referee->files.count; i++) {
        char *path = path_from(referee->folder, referee->files.items[i]);
        bool is_implied =
            strings_contain(&referee->words, referee->files.items[i]) && !path_is_folder(path);
        free(path);
        if (is_implied)
            continue;
        buffer_add_text(out, " --with ");
        text_add_shell_word(out, referee->files.items[i]);
    }
}

/* Ends the message with the command that adds it. */
static bool fail_with_command(struct db *db, const struct referee *referee, struct error *error)
{
    char *database = realpath(db_path(db), NULL);
    struct buffer command = {0};
    text_add_shell_word(&command, referee->folder);
    buffer_add_text(&command, " && sensei referee ");
    add_arguments(referee, &command);
    buffer_add_text(&command, " --db ");
    text_add_shell_word(&command, database ? database : db_path(db));
    error_append(error, "\n  cd %s", command.bytes);
    buffer_free(&command);
    free(database);
    return false;
}

static bool check_approved(struct db *db, const struct referee *referee, const char *digest,
                           struct error *error)
{
    if (digest ? text_equal(digest, approval_digest(referee).hex) : approval_is_given(db, referee))
        return true;
    error_set(error, ERROR_USAGE,
              "the referee of %s was added by someone else, or to another database. It would run "
              "with your rights, unconfined. If you trust it, add it yourself:",
              referee->name);
    return fail_with_command(db, referee, error);
}

/* An edited script is used as it is now. A changed jar has to be added again, to find its flags. */
static bool prepare(struct db *db, struct referee *referee, struct error *error)
{
    struct referee_traits added = referee->traits;
    if (!path_is_folder(referee->folder))
        return fail(error, "the referee of %s runs in %s, which is gone; add it again",
                    referee->name, referee->folder);
    if (!referee_hash_files(referee, error))
        return false;
    if (!referee->jar || text_equal(added.hash, referee->traits.hash))
        return true;
    error_set(error, ERROR_USAGE, "the referee of %s has changed, so add it again:", referee->name);
    return fail_with_command(db, referee, error);
}

static const struct game *open_current(struct db *db, const char *name, const char *digest,
                                       struct referee *referee, struct error *error)
{
    bool ok = load(db, name, referee, error) && check_approved(db, referee, digest, error)
              && prepare(db, referee, error);
    return ok ? refereed_game(name, &referee->traits) : NULL;
}

const struct game *registry_find_game(struct db *db, const char *name, struct error *error)
{
    if (is_built_in(name))
        return game_find(name, error);
    struct referee referee;
    const struct game *game = open_current(db, name, NULL, &referee, error);
    referee_free(&referee);
    return game;
}

bool registry_open(struct db *db, const struct game *begun, const char *tournament,
                   const char *digest, struct referee *referee, struct error *error)
{
    *referee = (struct referee){0};
    if (begun->rules)
        return true;
    const struct game *current = open_current(db, begun->name, digest, referee, error);
    return current && referee_check_same(begun, current, tournament, error);
}
