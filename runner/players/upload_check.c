#include "runner/players/upload_check.h"

#include "base/text.h"
#include "runner/match/core_loan.h"
#include "runner/match/match.h"
#include "runner/players/secrets.h"
#include "runner/players/upload_build.h"
#include "runner/referees/registry.h"
#include "runner/seat/probe.h"
#include "runner/versions/bot_spec.h"
#include "runner/versions/bundled.h"
#include "runner/versions/protocol.h"
#include "runner/versions/unpack_cache.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* This leaves room to append a number, in case the name is taken. */
enum { NAME_MOST_BYTES = BOT_NAME_MOST_BYTES - 16 };

static bool check_plugin(const struct launch *launch, const char *game, struct error *error)
{
    struct probe probe;
    bool ok = probe_plugin(launch, false, &probe, error);
    if (ok && probe.outcome == PROBE_REFUSED)
        ok = fail_usage(error, "it cannot be loaded: %s", probe.cause);
    else if (ok && probe.outcome == PROBE_DESCRIBED && !text_equal(probe.game, game))
        ok = fail_usage(error, "it plays %s, not %s", probe.game, game);
    probe_free(&probe);
    return ok;
}

/* A cause may suggest flags and options, which a player cannot give. The caller frees the text. */
static char *cause_for_player(const char *cause)
{
    char *text = substitute(cause, "see --with and --allow",
                            "hand in its whole folder, with the libraries that it needs");
    for (char *open, *close; (open = strstr(text, " (see ")) && (close = strchr(open, ')'));)
        memmove(open, close + 1, strlen(close + 1) + 1);
    return text;
}

/* A referee may reject a reply as its way to say that the bot has lost, say by having no move left.
 */
static bool has_failed(const struct game *game, const struct seat_record *seat)
{
    if (!seat->cause)
        return seat->gave_no_command;
    return !game->referee || !text_equal(seat->status, "invalid") || seat->fault_turn == 0;
}

static bool refuse_for_fault(const struct game *game, const struct seat_record *seat,
                             struct error *error)
{
    if (seat->gave_no_command)
        return fail_usage(error, "in its test game, %s", seat->cause ? seat->cause : seat->warning);
    char *cause = cause_for_player(seat->cause);
    error_set(error, ERROR_USAGE, "it failed at %s %d of its test game: %s", game->turn_word,
              (int)seat->fault_turn, cause);
    free(cause);
    return false;
}

static bool judge_test_game(struct upload *upload, const struct game_record *record,
                            struct error *error)
{
    const struct game *game = upload->check_settings.game;
    const char *warning = NULL;
    for (const struct seat_record *seat = record->players; seat < record->players + record->seats;
         seat++) {
        if (has_failed(game, seat)) {
            buffer_free(&upload->messages);
            buffer_add_text(&upload->messages, buffer_text(&seat->log));
            return refuse_for_fault(game, seat, error);
        }
        if (!warning)
            warning = seat->cause ? seat->cause : seat->warning;
    }
    if (warning)
        buffer_printf(&upload->messages, "In its test game, %s.\n", warning);
    return true;
}

/* Our own failures name paths on this machine, so only the host's terminal shows them. */
static void tell_host(const struct upload *upload, const struct error *error)
{
    text_print(stderr, "Cannot take the bot of %s: %s\n", upload->player_name, error->text);
}

/* A referee that this bot makes fail would fail in its rated games too. */
static bool refuse_for_referee(const struct upload *upload, struct error *error)
{
    tell_host(upload, error);
    return fail_usage(error, "the referee failed in its test game, perhaps at a reply that it did "
                             "not expect; check the protocol, or ask the host, who can see why");
}

static bool play_test_game(struct upload *upload, struct db *db, const struct launch *launch,
                           const _Atomic bool *cancelled, struct error *error)
{
    const struct settings *settings = &upload->check_settings;
    struct referee referee;
    struct game_record record = {.seats = settings_seats(settings)};
    struct match match = {settings, secret_seed(),
                          .referee = settings->game->referee ? &referee : NULL, .is_check = true};
    for (int seat = 0; seat < record.seats; seat++)
        match.launches[seat] = launch;
    bool ok = registry_open(db, settings->game, "the ladder", NULL, &referee, error);
    if (!ok)
        error->kind = ERROR_FAILED;
    else if (match_play(&match, cancelled, &record, error))
        ok = judge_test_game(upload, &record, error);
    else
        ok = match.referee && error->kind == ERROR_FAILED && refuse_for_referee(upload, error);
    game_record_free(&record);
    referee_free(&referee);
    return ok;
}

static bool try_build(struct upload *upload, struct build *build, struct db *db,
                      const _Atomic bool *cancelled, struct error *error)
{
    struct unpack_cache *cache = unpack_cache_create(false, error);
    const struct launch *launch =
        cache ? unpack_cache_launch_build(cache, db, build, "", error) : NULL;
    if (!launch)
        error->kind = ERROR_FAILED;
    bool ok = launch
              && (!launch->plugin || check_plugin(launch, upload->check_settings.game->name, error))
              && protocol_find(build, launch, &upload->check_settings, false, cancelled, error)
              && (launch = unpack_cache_launch_build(cache, db, build, "", error))
              && play_test_game(upload, db, launch, cancelled, error);
    unpack_cache_destroy(cache);
    return ok;
}

/* Turns the player's name into a valid name for a bot. The caller frees it. */
static char *bot_name_for(const char *player_name)
{
    struct buffer name = {0};
    const char *end = player_name + strlen(player_name);
    for (const char *at = player_name, *next = at; at < end; at = next) {
        utf8_next(&next, end);
        if (next - player_name > NAME_MOST_BYTES)
            break;
        buffer_add(&name, strchr(":@", *at) ? "-" : at, (size_t)(next - at));
    }
    while (text_ends_with(buffer_text(&name), " "))
        buffer_set_length(&name, name.length - 1);
    struct error ignored;
    const char *text = buffer_text(&name);
    char *usable =
        alloc_format("%s%s", *text != '-' && bot_check_name(text, &ignored) ? "" : "player", text);
    buffer_free(&name);
    return usable;
}

static bool store(struct upload *upload, const struct build *build, struct db *db,
                  struct error *error)
{
    struct strings bundled = {0};
    char *name = bot_name_for(upload->player_name);
    struct new_version version = {.game = upload->check_settings.game->name,
                                  .name = name,
                                  .parameters = "",
                                  .note = "handed in",
                                  .hash = version_hash(build, ""),
                                  .build = build,
                                  .is_newest = true};
    bool ok = bundled_names(version.game, &bundled, error)
              && uploads_store(db, upload->tournament_id, upload->player, version, &bundled,
                               &upload->version_id, error)
              && uploads_load_versions(db, upload->tournament_id, upload->player, &upload->versions,
                                       error);
    strings_free(&bundled);
    free(name);
    return ok;
}

static void report_server_failure(struct upload *upload)
{
    tell_host(upload, &upload->refusal);
    error_set(&upload->refusal, ERROR_FAILED,
              "the server failed, through no fault of the bot; tell the host");
}

void upload_check(struct upload *upload, const char *db_path, const _Atomic bool *cancelled)
{
    struct error *error = &upload->refusal;
    struct tool_limits limits = {TOOL_TIMEOUT_S, db_path, .cancelled = cancelled};
    struct build build;
    struct db *db = NULL;
    struct core_loan loan = upload->borrows_core ? core_loan_begin() : (struct core_loan){0};
    bool ok =
        upload_build(&upload->sent, &limits, &build, &upload->program, &upload->messages, error)
        && (db = db_open(db_path, DB_WRITE, error)) && db_make_durable(db, error)
        && try_build(upload, &build, db, cancelled, error);
    core_loan_end(&loan);
    ok = ok && store(upload, &build, db, error);
    if (!ok)
        upload->version_id = 0;
    if (!ok && error->kind == ERROR_FAILED)
        report_server_failure(upload);
    db_close(db);
    build_free(&build);
    build_free(&upload->sent);
}

void upload_free(struct upload *upload)
{
    if (!upload)
        return;
    build_free(&upload->sent);
    free(upload->versions.items);
    free(upload->program);
    buffer_free(&upload->messages);
    free(upload);
}
