#include "cli/print/bots.h"
#include "base/text.h"
#include "runner/referees/registry.h"
#include "runner/versions/bot_spec.h"
#include "runner/versions/build/build.h"
#include "runner/versions/bundled.h"
#include "runner/versions/version_ref.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The bots that the command line selects. Any of the three strings may be NULL. */
struct bot_selection {
    struct db *db;
    const char *game, *version;
    char *name;
    cJSON *rows;        /* every version of that game and name */
    int64_t id, number; /* of the version, once find_version has found it */
};

static bool is_selected(const struct bot_selection *selection, const struct game *game)
{
    return !selection->game || text_equal(selection->game, game->name);
}

static bool list_names(const struct bot_selection *selection, struct strings *names,
                       struct error *error)
{
    struct strings bundled = {0};
    bool ok = versions_names(selection->db, selection->game, names, error);
    for (const struct game *const *game = all_games; ok && *game; game++)
        ok = !is_selected(selection, *game) || bundled_names((*game)->name, &bundled, error);
    for (size_t i = 0; i < bundled.count; i++)
        if (!strings_contain(names, bundled.items[i]))
            strings_add(names, bundled.items[i]);
    strings_free(&bundled);
    return ok;
}

/* The word may also be a game, unless a bot has that name. */
static bool read_word(struct bot_selection *selection, const char *word, struct error *error)
{
    char *name = alloc_slice(word, strcspn(word, "@"));
    struct strings names = {0};
    struct error no_game;
    bool ok = list_names(selection, &names, error);
    if (ok && strings_contain(&names, name)) {
        selection->name = alloc_text(name);
        selection->version = strchr(word, '@') ? strchr(word, '@') + 1 : NULL;
    } else if (ok && !selection->game && registry_check_known(selection->db, word, &no_game)) {
        selection->game = word;
    } else if (ok) {
        error_set(error, ERROR_USAGE, "there is no bot named '%s'", name);
        ok = fail_with_choices(error, name, &names);
    }
    strings_free(&names);
    free(name);
    return ok;
}

static bool select_bots(struct bot_selection *selection, const struct arguments *arguments,
                        struct error *error)
{
    const char *word = argument_word(arguments, 0);
    selection->game = flag_text(arguments, "game");
    return (!selection->game || registry_check_known(selection->db, selection->game, error))
           && (!word || read_word(selection, word, error))
           && (selection->rows =
                   versions_list(selection->db, selection->game, selection->name, error));
}

static bool require_one_game(struct bot_selection *selection, struct error *error)
{
    if (!selection->name)
        return fail_usage(error, "name the bot, as in: sensei bots my@2 --tag best");
    if (!selection->rows->child)
        return fail_usage(error, "'%s' has not played yet, so it has no versions", selection->name);
    selection->game = json_text(selection->rows->child, "game");
    for (const cJSON *row = selection->rows->child; row; row = row->next)
        if (!text_equal(json_text(row, "game"), selection->game))
            return fail_usage(error, "both %s and %s have a bot named '%s'; add --game",
                              selection->game, json_text(row, "game"), selection->name);
    return true;
}

/* With `any_of_build`, any version that has the right files is accepted. */
static bool find_version(struct bot_selection *selection, bool any_of_build, struct error *error)
{
    cJSON *history = require_one_game(selection, error)
                         ? versions_history(selection->db, selection->game, selection->name, error)
                         : NULL;
    struct picked_version pick = {0};
    if (history && any_of_build)
        version_ref_pick(history, selection->name, selection->version, &pick, error);
    else if (history)
        pick.row = version_ref_pick_stored(history, selection->name, selection->version, error);
    selection->id = json_integer(pick.row, "id");
    selection->number = json_integer(pick.row, "version");
    cJSON_Delete(history);
    return selection->id != 0;
}

static bool set_tag(struct bot_selection *selection, const char *tag, struct error *error)
{
    if (!bot_check_tag(tag, error) || !find_version(selection, false, error)
        || !versions_tag(selection->db, selection->id, tag, error))
        return false;
    printf("%s@%s now means %s@%" PRId64 ".\n", selection->name, tag, selection->name,
           selection->number);
    return true;
}

static bool remove_tag(struct bot_selection *selection, const char *tag, struct error *error)
{
    struct bot_selection tagged = *selection;
    tagged.version = tag;
    if (!bot_check_tag(tag, error) || !find_version(&tagged, false, error)
        || !versions_untag(selection->db, tagged.id, tag, error))
        return false;
    printf("%s@%" PRId64 " is no longer tagged %s.\n", selection->name, tagged.number, tag);
    return true;
}

static bool set_note(struct bot_selection *selection, const char *note, struct error *error)
{
    if (!bot_check_note(note, error) || !find_version(selection, false, error)
        || !versions_set_note(selection->db, selection->id, note, error))
        return false;
    printf("%s the note on %s@%" PRId64 ".\n", *note ? "Set" : "Removed", selection->name,
           selection->number);
    return true;
}

static bool write_files(struct bot_selection *selection, const char *folder, struct error *error)
{
    struct build build = {0};
    bool ok = find_version(selection, true, error)
              && versions_load_build(selection->db, selection->id, &build, error)
              && build_write_out(&build, folder, error);
    if (ok)
        bots_print_written(&build, folder);
    build_free(&build);
    return ok;
}

static bool rename_bot(struct bot_selection *selection, const char *name, struct error *error)
{
    if (selection->version)
        return fail_usage(error, "--rename takes all versions along, so leave out the @%s",
                          selection->version);
    if (!bot_check_name(name, error) || !require_one_game(selection, error)
        || !versions_rename(selection->db, selection->game, selection->name, name, error))
        return false;
    printf("%s is now named %s, in every tournament.\n", selection->name, name);
    return true;
}

/* The actions run in this order. */
static const struct bot_action {
    const char *flag;
    bool (*apply)(struct bot_selection *selection, const char *value, struct error *error);
    bool writes;
} actions[] = {
    {"note", set_note, true},    {"tag", set_tag, true},       {"write", write_files, false},
    {"untag", remove_tag, true}, {"rename", rename_bot, true},
};

static bool keep_selected_version(struct bot_selection *selection, struct error *error)
{
    if (!find_version(selection, false, error))
        return false;
    for (cJSON *row = selection->rows->child, *next; row; row = next) {
        next = row->next;
        if (json_integer(row, "version") != selection->number)
            cJSON_Delete(cJSON_DetachItemViaPointer(selection->rows, row));
    }
    return true;
}

static bool list(struct bot_selection *selection, const struct arguments *arguments,
                 struct error *error)
{
    struct data_printer printer;
    if (!data_begin(&printer, arguments, error)
        || (selection->version && !keep_selected_version(selection, error)))
        return false;
    bots_print_versions(&printer, selection->rows);
    if (printer.json || printer.csv)
        return true;
    if (!selection->name)
        return bots_print_bundled(selection->game, error);
    for (const struct game *const *game = all_games; *game; game++)
        if (is_selected(selection, *game))
            bots_print_parameters(selection->db, *game, argument_word(arguments, 0));
    return true;
}

static bool act_or_list(struct bot_selection *selection, const struct arguments *arguments,
                        struct error *error)
{
    bool acted = false;
    for (size_t i = 0; i < COUNT(actions); i++) {
        const char *flag = actions[i].flag, *value = flag_text(arguments, flag);
        if (!value)
            continue;
        if (!flags_apart(arguments, flag, "json", error)
            || !flags_apart(arguments, flag, "csv", error)
            || !actions[i].apply(selection, value, error))
            return false;
        acted = true;
    }
    return acted || list(selection, arguments, error);
}

static bool bots_with_db(struct db *db, const struct arguments *arguments, struct error *error)
{
    struct bot_selection selection = {.db = db};
    bool ok =
        select_bots(&selection, arguments, error) && act_or_list(&selection, arguments, error);
    free(selection.name);
    cJSON_Delete(selection.rows);
    return ok;
}

static bool bots(const struct arguments *arguments, struct error *error)
{
    bool writes = false;
    for (size_t i = 0; i < COUNT(actions); i++)
        writes |= actions[i].writes && flag_given(arguments, actions[i].flag);
    return with_database(arguments, writes ? DB_WRITE : DB_READ_OR_EMPTY, bots_with_db, error);
}

static const struct flag bots_flags[] = {
    {"game", "GAME", "only this game's bots"},
    {"write", "FOLDER", "write the version's files, or its source, into the folder"},
    {"tag", "TAG", "let BOT@TAG mean this version"},
    {"untag", "TAG", "remove the tag"},
    {"note", "TEXT", "set the version's note; '' removes it"},
    {"rename", "NAME", "rename the bot, with all its versions and results"},
    {0},
};

const struct command bots_command = {
    .name = "bots",
    .words = "[BOT[@VERSION]]",
    .most_words = 1,
    .summary = "List the stored bots; tag, annotate, rename or restore one",
    .details = "A VERSION is a number, a tag or 'previous'; without one, it is the newest.\n"
               "Listing one plugin also shows the parameters that it takes.\n\n"
               "  sensei bots my@3 --tag best --note 'looks two pieces ahead'\n"
               "  sensei bots my@best --write restored",
    .flags = {bots_flags, data_flags},
    .run = bots,
};
