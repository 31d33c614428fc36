/* Bots that are given as files are looked up first, since they change what `my` and `my@previous`
 * mean for the others. They are not stored yet, so they are put in front of the stored history. */
#include "runner/versions/bot_lookup.h"

#include "base/paths.h"
#include "base/text.h"
#include "db/tables/referees.h"
#include "runner/versions/build/build.h"
#include "runner/versions/bundled.h"
#include "runner/versions/local/intake.h"
#include "runner/versions/local/intake_command.h"
#include "runner/versions/local/intake_folder.h"
#include "runner/versions/parameters.h"
#include "runner/versions/toolchains/interpreter.h"
#include "runner/versions/version_ref.h"

#include <stdlib.h>
#include <string.h>

struct bot_lookup {
    struct db *db;
    const struct bot_list_request *request;
    struct listed_bot *bots;
    struct strings bundled, known;
    struct strings main_files; /* see struct allowed_paths */
};

bool fail_for_bot(struct error *error, const char *typed)
{
    return fail_within(error, "cannot enter '%.300s'", typed);
}

static void add_known_name(struct bot_lookup *lookup, const char *name)
{
    if (!strings_contain(&lookup->known, name))
        strings_add(&lookup->known, name);
}

static bool list_known(struct bot_lookup *lookup, struct error *error)
{
    const char *game = lookup->request->game->name;
    if (!bundled_names(game, &lookup->bundled, error)
        || !versions_names(lookup->db, game, &lookup->known, error))
        return false;
    for (size_t i = 0; i < lookup->bundled.count; i++)
        add_known_name(lookup, lookup->bundled.items[i]);
    return true;
}

/* Names the bot, and overrides its stored parameters with the typed ones. */
static bool name_and_configure(struct bot_lookup *lookup, struct listed_bot *bot,
                               const char *usual_name, struct error *error)
{
    bot->name = alloc_text(bot->spec.name ? bot->spec.name : usual_name);
    if (!bot_check_name(bot->name, error))
        return fail_within(error, "put NAME= in front");
    add_known_name(lookup, bot->name);
    return parameters_read(&bot->parameters, bot->spec.parameters, error);
}

static bool take_local(struct bot_lookup *lookup, struct listed_bot *bot, struct error *error)
{
    struct intake intake = {.db = lookup->db,
                            .request = lookup->request,
                            .main_files = lookup->request->trusted ? NULL : &lookup->main_files,
                            .build = &bot->build};
    bot->is_newest = true;
    bool ok = (bot->spec.form == SPEC_FILE ? intake_from_path
                                           : intake_from_command)(&intake, bot->spec.target, error)
              && name_and_configure(lookup, bot, intake.name, error);
    free(intake.name);
    return ok;
}

static bool take_bundled(struct bot_lookup *lookup, struct listed_bot *bot, struct error *error)
{
    const char *name = bot->spec.target;
    struct bot_list_request plain = {.game = lookup->request->game};
    struct intake intake = {.db = lookup->db, .request = &plain, .build = &bot->build};
    char *path = bundled_path(plain.game->name, name, error);
    bot->is_newest = true;
    bool ok = path && intake_from_path(&intake, path, error)
              && name_and_configure(lookup, bot, name, error);
    bot->build.recipe.is_bundled = ok && text_equal(bot->name, name);
    free(intake.name);
    free(path);
    return ok;
}

static bool add_unstored(const struct bot_lookup *lookup, const char *name, cJSON *history,
                         struct error *error)
{
    for (size_t i = 0; i < lookup->request->bots.count; i++) {
        const struct listed_bot *bot = &lookup->bots[i];
        if (!bot->name || !bot->is_newest || !text_equal(bot->name, name))
            continue;
        cJSON *row = cJSON_CreateObject();
        json_set_number(row, "typed_at", (double)i);
        json_set_text(row, "files_hash", bot->build.hash.hex);
        char *parameters = parameters_text(&bot->parameters);
        json_set_text(row, "parameters", parameters);
        json_set_text(row, "typed_parameters", parameters);
        free(parameters);
        json_set_flag(row, "bundled", bot->build.recipe.is_bundled);
        if (!cJSON_InsertItemInArray(history, 0, row)) {
            cJSON_Delete(row);
            return fail(error, "cannot list the versions of '%s'", name);
        }
    }
    return true;
}

static bool take_from_history(struct bot_lookup *lookup, struct listed_bot *bot,
                              const cJSON *history, struct error *error)
{
    const char *name = bot->spec.target;
    struct picked_version pick;
    if (!version_ref_pick(history, name, bot->spec.version, &pick, error))
        return false;
    if (json_get(pick.row, "typed_at"))
        build_copy(&bot->build, &lookup->bots[json_integer(pick.row, "typed_at")].build);
    else if (!versions_load_build(lookup->db, json_integer(pick.row, "id"), &bot->build, error))
        return false;
    bot->is_newest = bot->spec.name && !text_equal(bot->spec.name, name);
    if (bot->is_newest)
        bot->build.recipe.is_bundled = false;
    return parameters_read(&bot->parameters, pick.parameters, error)
           && name_and_configure(lookup, bot, name, error);
}

static bool check_other_games(const struct bot_lookup *lookup, const char *name,
                              struct error *error)
{
    struct strings games = {0};
    for (const struct game *const *game = all_games; *game; game++)
        strings_add(&games, (*game)->name);
    bool ok = referees_game_names(lookup->db, &games, error);
    for (size_t i = 0; ok && i < games.count; i++) {
        const char *game = games.items[i];
        struct strings names = {0};
        ok = bundled_names(game, &names, error) && versions_names(lookup->db, game, &names, error)
             && (!strings_contain(&names, name)
                 || fail_usage(error, "it plays %s, not %s", game, lookup->request->game->name));
        strings_free(&names);
    }
    strings_free(&games);
    return ok;
}

static bool fail_unknown_bot(const struct bot_lookup *lookup, const char *name, struct error *error)
{
    if (strings_contain(&lookup->bundled, name))
        return fail_usage(error, "'%s' has not played yet, so it has no versions", name);
    if (!check_other_games(lookup, name, error))
        return false;
    if (path_is_folder(name))
        return fail_usage(error, "no bot is stored under that name; for the folder, write ./%s",
                          name);
    error_set(error, ERROR_USAGE, "there is no file and no %s bot named '%s'",
              lookup->request->game->name, name);
    return fail_with_choices(error, name, &lookup->known);
}

static bool take_named(struct bot_lookup *lookup, struct listed_bot *bot, struct error *error)
{
    const char *name = bot->spec.target;
    cJSON *history = versions_history(lookup->db, lookup->request->game->name, name, error);
    if (!history)
        return false;
    bool is_bundled = !bot->spec.version && strings_contain(&lookup->bundled, name)
                      && !version_newest_own(history);
    bool ok = add_unstored(lookup, name, history, error)
              && (is_bundled       ? take_bundled(lookup, bot, error)
                  : history->child ? take_from_history(lookup, bot, history, error)
                                   : fail_unknown_bot(lookup, name, error));
    cJSON_Delete(history);
    return ok;
}

static bool check_flags_apply(const struct bot_lookup *lookup, struct error *error)
{
    const struct bot_list_request *request = lookup->request;
    bool any_given = false, any_compiled = false;
    for (size_t i = 0; i < request->bots.count; i++) {
        const struct listed_bot *bot = &lookup->bots[i];
        any_given |= bot->spec.form != SPEC_BOT;
        any_compiled |= bot->spec.form != SPEC_BOT && bot->build.recipe.compile.count > 0;
    }
    if (request->cflags && !any_compiled)
        return fail_usage(error, "--cflags is for C and C++ source files, and there are none");
    return any_given || request->with.count + request->allow.count == 0
           || fail_usage(error, "--%s is for bots given as files or commands, and there are none",
                         request->with.count > 0 ? "with" : "allow");
}

/* Ignores a mistake in the text, since find_all reports it later. */
static void record_main_file(struct bot_lookup *lookup, const char *typed)
{
    struct bot_spec spec;
    struct error ignored;
    if (bot_spec_parse(typed, &lookup->known, &spec, &ignored) && spec.form != SPEC_BOT) {
        char *place = spec.form == SPEC_FILE ? intake_main_file_of(spec.target)
                                             : command_guess_main_file(spec.target);
        if (place)
            strings_adopt(&lookup->main_files, place);
    }
    bot_spec_free(&spec);
}

/* Sharing a name is right for two builds of one bot, but a mistake for two people's bot.py. */
static void warn_of_shared_name(const struct bot_lookup *lookup, size_t at)
{
    const struct listed_bot *bot = &lookup->bots[at];
    char *const *typed = lookup->request->bots.items;
    for (size_t i = 0; i < at && bot->spec.form != SPEC_BOT && !bot->spec.name; i++) {
        const struct listed_bot *other = &lookup->bots[i];
        if (other->spec.form != SPEC_BOT && text_equal(other->name, bot->name)
            && !text_equal(other->build.hash.hex, bot->build.hash.hex)) {
            text_print(stderr,
                       "sensei: %s and %s count as two versions of one bot, '%s'; NAME= in front "
                       "gives each a name\n",
                       typed[i], typed[at], bot->name);
            return;
        }
    }
}

/* A bot that is not found, and whose first word is a program, is a command without its cmd:. */
static bool fail_to_find(const struct bot_lookup *lookup, size_t at, struct error *error)
{
    const char *typed = lookup->request->bots.items[at];
    const struct bot_spec *spec = &lookup->bots[at].spec;
    const char *target = spec->target ? spec->target : "";
    char *first = alloc_slice(target, strcspn(target, " \t"));
    bool is_unknown = spec->form != SPEC_COMMAND && *first && !path_is_file(target)
                      && !path_is_folder(target) && !strings_contain(&lookup->known, target);
    struct error ignored;
    char *program = is_unknown ? program_find(first, &ignored) : NULL;
    const char *start =
        program ? strstr(typed + (spec->name ? strlen(spec->name) : 0), first) : NULL;
    if (start && !text_equal(first, target)) {
        struct buffer word = {0};
        char *command = alloc_format("%.*scmd:%s", (int)(start - typed), typed, start);
        text_add_shell_word(&word, command);
        error_set(error, ERROR_USAGE, "a command needs cmd: in front, as in %s",
                  buffer_text(&word));
        free(command);
        buffer_free(&word);
    } else if (program && interpreter_is_known(program)) {
        error_set(error, ERROR_USAGE,
                  "a command is one word in quotes with cmd: in front, as in 'cmd:%s FILE'", first);
    }
    free(program);
    free(first);
    return fail_for_bot(error, typed);
}

static bool find_all(struct bot_lookup *lookup, struct error *error)
{
    const struct strings *typed = &lookup->request->bots;
    for (size_t i = 0; i < typed->count; i++)
        record_main_file(lookup, typed->items[i]);
    for (size_t i = 0; i < typed->count; i++) {
        struct listed_bot *bot = &lookup->bots[i];
        if (!bot_spec_parse(typed->items[i], &lookup->known, &bot->spec, error)
            || (bot->spec.form != SPEC_BOT && !take_local(lookup, bot, error)))
            return fail_to_find(lookup, i, error);
        warn_of_shared_name(lookup, i);
    }
    for (size_t i = 0; i < typed->count; i++)
        if (!lookup->bots[i].name && !take_named(lookup, &lookup->bots[i], error))
            return fail_to_find(lookup, i, error);
    return check_flags_apply(lookup, error);
}

bool bot_lookup_all(struct db *db, const struct bot_list_request *request, struct listed_bot *bots,
                    struct error *error)
{
    struct bot_lookup lookup = {.db = db, .request = request, .bots = bots};
    bool ok = list_known(&lookup, error) && find_all(&lookup, error);
    strings_free(&lookup.bundled);
    strings_free(&lookup.known);
    strings_free(&lookup.main_files);
    return ok;
}

void listed_bot_free(struct listed_bot *bot)
{
    bot_spec_free(&bot->spec);
    free(bot->name);
    build_free(&bot->build);
    probe_free(&bot->probe);
    strings_free(&bot->parameters);
}
