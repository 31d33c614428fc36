#include "runner/codenjoy/client/connect.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "cli/bot_flags.h"
#include "cli/print/json_csv.h"
#include "cli/print/standings.h"
#include "db/tables/deletion.h"
#include "runner/codenjoy/client/bot_urls.h"
#include "runner/games/outside_games.h"
#include "runner/games/tetris/tetris_game.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_GAMES = 1000000,
    DEFAULT_SILENCE_S = 60,
    LONGEST_SILENCE_S = 600,
    LONGEST_ROOM_BYTES = 200
};

_Static_assert((int)REMOTE_OPTION_TICKS == (int)TETRIS_OPTION_TICKS, "--ticks sets either");

static const struct flag connect_flags[] = {
    {"from", "FILE", "read BOT URL pairs from this file, one a line; - is standard input"},
    {"game", "NAME", "the server's game, such as snake or mollymage (tetris)"},
    {"name", "NAME", "the new tournament's name (else GAME-N)"},
    {"ticks", "N", "record every N ticks as a game (300; in Tetris 3600)"},
    {"games", "N", "stop after N games for each bot (else at Ctrl-C)"},
    {"set", "OPTION=VALUE", "an option that the server has changed (repeatable)"},
    {"room", "ROOM", "the players' room, for asking their scores (the game's name)"},
    {"silence", "SECONDS", "connect afresh after this long without a board (60)"},
    {"insecure", NULL, "accept any TLS certificate"},
    {0},
};

struct connect_run {
    const struct arguments *arguments;
    struct connect_options options;
    struct bot_urls pairs;
    struct bot_list *bot_list;
    struct unpack_cache *cache;
    struct db *db;
    struct tournament tournament;
    struct strings names;
    struct remote_entry entries[MOST_BOT_URLS];
};

static void PRINTF_LIKE(2) print_message(const char *bot, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *message = alloc_vformat(format, values);
    va_end(values);
    text_print(stderr, "%s: %s\n", bot, message);
    free(message);
}

static bool read_settings(const struct arguments *arguments, struct connect_options *options,
                          struct error *error)
{
    struct strings assignments = {0};
    flag_values(arguments, "set", &assignments);
    for (size_t i = 0; i < assignments.count; i++)
        options->is_tick_stated |= strstr(assignments.items[i], "turn-ms") != NULL;
    bool ok = settings_assign(&options->settings, &assignments, error);
    strings_free(&assignments);
    int64_t ticks = connect_game_ticks(options);
    if (!ok || !flag_integer(arguments, "ticks", 1, CONNECT_MOST_TICKS, &ticks, error))
        return false;
    options->settings.values[REMOTE_OPTION_TICKS] = (int32_t)ticks;
    return ticks <= CONNECT_MOST_TICKS
           || fail_usage(error, "a game on a server has at most %d ticks", CONNECT_MOST_TICKS);
}

static const struct game *read_game(const struct arguments *arguments, struct error *error)
{
    const char *name = flag_text(arguments, "game");
    if (!name)
        return &tetris_game;
    const struct game *const *known = all_games;
    while (*known && strcasecmp((*known)->name, name) != 0)
        known++;
    if (!*known)
        return game_check_name(name, error) ? remote_game(name) : NULL;
    if ((*known)->is_codenjoy)
        return *known;
    error_set(error, ERROR_USAGE, "%s is not a Codenjoy game; play it with 'sensei run %s'",
              (*known)->title, (*known)->name);
    return NULL;
}

static bool read_flags(const struct arguments *arguments, struct connect_options *options,
                       struct error *error)
{
    const struct game *game = read_game(arguments, error);
    if (!game)
        return false;
    *options = (struct connect_options){
        .settings = settings_defaults(game),
        .tracker = tracker_of(game),
        .room = flag_given(arguments, "room") ? flag_text(arguments, "room") : game->name,
        .is_insecure = flag_given(arguments, "insecure"),
        .is_trusted = flag_given(arguments, "trusted"),
        .report = print_message,
    };
    if (strlen(options->room) > LONGEST_ROOM_BYTES || !text_is_printable(options->room))
        return fail_usage(error, "--room takes printable text of at most %d bytes",
                          LONGEST_ROOM_BYTES);
    int64_t silence_s = DEFAULT_SILENCE_S;
    bool ok = read_settings(arguments, options, error)
              && flags_apart(arguments, "json", "csv", error)
              && flag_integer(arguments, "games", 1, MOST_GAMES, &options->games, error)
              && flag_integer(arguments, "silence", 1, LONGEST_SILENCE_S, &silence_s, error);
    options->silence_s = (int)silence_s;
    return ok;
}

static bool read_pairs(const struct arguments *arguments, struct bot_urls *pairs,
                       struct error *error)
{
    const struct strings *words = &arguments->words;
    if (words->count % 2 == 1 && words->count > 1 && !starts_as_url(words->items[0])
        && !starts_as_url(words->items[1]) && starts_as_url(words->items[2]))
        return fail_usage(error,
                          "bots and URLs come in pairs, and connect takes no game before them; "
                          "give that as --game NAME");
    struct strings files = {0};
    flag_values(arguments, "from", &files);
    bool ok = bot_urls_add_words(pairs, &arguments->words, error);
    for (size_t i = 0; ok && i < files.count; i++)
        ok = bot_urls_add_file(pairs, files.items[i], error);
    strings_free(&files);
    return ok
           && (pairs->bots.count > 0
               || fail_usage(error, "give BOT URL, or --from FILE with such a pair on each line"));
}

static bool check_new_name(struct db *db, const char *name, struct error *error)
{
    if (!name || !tournament_check_name(name, error))
        return !name;
    struct tournament other;
    bool exists = tournament_load(db, name, &other, error);
    tournament_free(&other);
    if (exists)
        return fail_usage(error,
                          "'%s' exists, and each connect is a tournament of its own; give "
                          "another --name",
                          name);
    return error->kind == ERROR_NOT_FOUND;
}

/* Opens the database read-only, so that a typo creates no file. */
static bool read_bots(struct connect_run *run, struct error *error)
{
    struct db *db = db_open(database_path(run->arguments), DB_READ_OR_EMPTY, error);
    const struct game *game = run->options.settings.game;
    if (db && check_new_name(db, flag_text(run->arguments, "name"), error))
        run->bot_list = read_bot_list(db, run->arguments, game, run->pairs.bots.items,
                                      run->pairs.bots.count, error);
    db_close(db);
    return run->bot_list != NULL;
}

static bool enter_bots(struct connect_run *run, struct error *error)
{
    size_t count;
    const struct bot_list_entry *entries = bot_list_entries(run->bot_list, &count);
    for (size_t i = 0; i < count; i++) {
        int64_t id = entries[i].version_id;
        const struct launch *launch = unpack_cache_launch(run->cache, run->db, id, error);
        cJSON *version = launch ? versions_get(run->db, id, error) : NULL;
        if (!version)
            return false;
        strings_add(&run->names, json_text(version, "bot"));
        cJSON_Delete(version);
        run->entries[i] =
            (struct remote_entry){run->names.items[i], id, launch, &run->pairs.board_urls[i]};
        tournament_add_entrant(&run->tournament, (struct entrant){.version_id = id});
    }
    return true;
}

static bool store_tournament(struct connect_run *run, struct error *error)
{
    const char *name = flag_text(run->arguments, "name");
    run->tournament = (struct tournament){
        .name = name ? alloc_text(name) : NULL,
        .kind = alloc_text("remote"),
        .game = alloc_text(run->options.settings.game->name),
        .format = alloc_text("all"),
        .seats = 1,
        .options = settings_to_json(&run->options.settings),
    };
    run->db = db_open(database_path(run->arguments), DB_WRITE_OR_CREATE, error);
    if (!run->db || !db_begin(run->db, error))
        return false;
    int64_t planned = run->options.games * (int64_t)run->pairs.bots.count;
    bool is_ours; /* always, since the id is new */
    bool ok = check_new_name(run->db, name, error)
              && bot_list_register(run->bot_list, run->db, error) && enter_bots(run, error)
              && tournament_save(run->db, &run->tournament, error)
              && db_claim(run->db, run->tournament.id, &is_ours, error)
              && tournament_save_plan(run->db, &run->tournament, planned, error);
    run->options.tournament_id = run->tournament.id;
    return db_end(run->db, ok, error);
}

/* A tournament without a game is deleted, so that its name is free again. */
static bool finish_tournament(struct connect_run *run, struct error *error)
{
    struct tournament stored;
    bool ok = tournament_load(run->db, run->tournament.name, &stored, error);
    if (ok && stored.games == 0) {
        ok = tournament_delete(run->db, stored.id, error);
    } else if (ok) {
        ok = tournament_finish(run->db, &stored, NULL, error);
        stored.finished = true;
        ok = ok && standings_print(run->db, run->arguments, &stored, error);
    }
    tournament_free(&stored);
    return ok;
}

/* Any name may be some server's game, so a likely typo gets only a hint. */
static void hint_at_typo(const struct game *game)
{
    struct strings names = {0};
    strings_add(&names, tetris_game.name);
    if (!game->rules && text_nearest(game->name, &names))
        print_message("sensei", "there are no rules for '%s'; did you mean '%s'?", game->name,
                      tetris_game.name);
    strings_free(&names);
}

static bool play(struct connect_run *run, struct error *error)
{
    hint_at_typo(run->options.settings.game);
    fprintf(stderr, "Recording as '%s'. Ctrl-C stops, and stores the part played.\n",
            run->tournament.name);
    bool ok = connect_play(&run->options, run->entries, run->pairs.bots.count, run->db, error);
    struct error later;
    return finish_tournament(run, ok ? error : &later) && ok;
}

static bool connect_bots(const struct arguments *arguments, struct error *error)
{
    for (char *const *typed = arguments->argv; *typed; typed++)
        wipe_codes(*typed); /* `ps` shows these */
    struct connect_run run = {.arguments = arguments};
    bool ok = read_flags(arguments, &run.options, error) && read_pairs(arguments, &run.pairs, error)
              && require_confinement(arguments, error) && interrupt_catch(error)
              && (run.cache = unpack_cache_create(run.options.is_trusted, error))
              && read_bots(&run, error) && store_tournament(&run, error) && play(&run, error);
    if (!ok)
        wipe_codes(error->text); /* a URL in the wrong place may have been quoted */
    db_close(run.db);
    unpack_cache_destroy(run.cache);
    bot_list_destroy(run.bot_list);
    tournament_free(&run.tournament);
    strings_free(&run.names);
    bot_urls_free(&run.pairs);
    return ok;
}

const struct command connect_command = {
    .name = "connect",
    .words = "BOT URL [BOT URL]...",
    .most_words = ANY_NUMBER,
    .summary = "Play bots on a server of any Codenjoy game, and record their games",
    .details = "URL is the address of the player's board, in quotes, or its ws:// form:\n"
               "  'http://HOST:8080/codenjoy-contest/board/player/ID?code=CODE'\n"
               "Each bot needs a player of its own. --from keeps the codes out of your history.",
    .flags = {connect_flags, bot_flags, trust_flags, data_flags},
    .more_help = print_bot_forms,
    .run = connect_bots,
};
