#include "base/paths.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/reply_diff.h"
#include "cli/stored_game_flags.h"
#include "runner/match/game_seat.h"
#include "runner/seat/debug_seat.h"
#include "runner/versions/bot_list.h"
#include "runner/versions/build/build.h"
#include "runner/versions/protocol.h"

#include <inttypes.h>
#include <stdlib.h>

struct debug_run {
    const struct arguments *arguments;
    struct db *db;
    struct replay_cursor *cursor;
    struct settings settings;
    struct seat_names seats;
    struct bot_list *bot_list; /* NULL for the stored build */
    struct unpack_cache *cache;
    int seat;
    struct reply_diff diff;
};

static bool open_game(struct debug_run *run, struct error *error)
{
    int64_t id;
    if (!read_game_id(run->arguments, &id, error))
        return false;
    run->cursor = replay_cursor_open(run->db, id, error);
    if (!run->cursor)
        return false;
    const struct game_record *record = &run->cursor->record;
    return settings_from_json(&run->settings, record->game, record->options, error)
           && seat_names_load(run->db, record, &run->seats, error);
}

static bool read_bot(struct debug_run *run, struct error *error)
{
    const struct arguments *arguments = run->arguments;
    struct bot_list_request request = {.game = run->settings.game,
                                       .settings = &run->settings,
                                       .cflags = flag_text(arguments, "cflags"),
                                       .trusted = true,
                                       .refuses_uploads = !flag_given(arguments, "trusted")};
    flag_values(arguments, "with", &request.with);
    if (argument_word(arguments, 1))
        strings_add(&request.bots, argument_word(arguments, 1));
    bool is_needed = request.bots.count > 0 || request.with.count > 0 || request.cflags;
    if (is_needed)
        run->bot_list = bot_list_read(run->db, &request, error);
    strings_free(&request.bots);
    strings_free(&request.with);
    return !is_needed || run->bot_list;
}

/* The seat that failed, or else the one that came last. */
static int worst_seat_of(const struct game_record *record)
{
    int worst = 0;
    for (int seat = 0; seat < record->seats; seat++) {
        if (record->players[seat].cause)
            return seat;
        if (record->players[seat].rank > record->players[worst].rank)
            worst = seat;
    }
    return worst;
}

static bool choose_seat(struct debug_run *run, struct error *error)
{
    const struct seat_names *seats = &run->seats;
    int own = run->bot_list ? seat_names_find(seats, bot_list_first_name(run->bot_list)) : -1;
    run->seat = own >= 0 ? own : worst_seat_of(&run->cursor->record);
    return flag_seat(run->arguments, "seat", seats, &run->seat, error);
}

static bool check_stored_build(const struct debug_run *run, struct error *error)
{
    if (run->bot_list)
        return true;
    struct build build;
    int64_t id = run->cursor->record.players[run->seat].version_id;
    bool ok = versions_load_build(run->db, id, &build, error)
              && (flag_given(run->arguments, "trusted") || build_check_not_uploaded(&build, error));
    build_free(&build);
    if (!ok && error->kind == ERROR_NOT_FOUND)
        return fail_usage(error, "a player's game at an event has no stored build; add the BOT to "
                                 "feed it to, such as a version that they handed in");
    return ok;
}

/* --turn alone implies gdb, which is also shown the stored copy of the sources. */
static bool read_wrapper(const struct arguments *arguments, const struct launch *launch,
                         struct strings *wrapper, struct error *error)
{
    const char *text = flag_text(arguments, "under");
    if (!text)
        text = flag_given(arguments, "turn") ? "gdb" : "";
    struct strings typed = {0};
    bool ok = shell_words_split(text, &typed, error) || fail_within(error, "--under");
    for (size_t i = 0; i < typed.count; i++) {
        strings_add(wrapper, typed.items[i]);
        if (i == 0 && text_equal(path_file_name(typed.items[0]), "gdb"))
            strings_adopt(wrapper, alloc_format("--directory=%s", launch->folder));
    }
    strings_free(&typed);
    return ok;
}

/* If the bot was still thinking in the given turn, it stops at the turn in which it began to. */
static bool read_stop_turn(struct debug_run *run, struct error *error)
{
    struct debug_turn *turns = run->diff.session.turns;
    size_t at = run->diff.session.turn_count - 1;
    int64_t turn = -1;
    if (!flag_integer(run->arguments, "turn", 0, turns[at].number, &turn, error))
        return false;
    while (at > 0 && turns[at].number > turn)
        at--;
    turns[at].stops = turn >= 0;
    return true;
}

/* A client that failed before it dialled is stored as an ordinary command. Unconfined, it may get
 * further, and must not reach the server in its source. */
static bool check_protocol(const struct debug_run *run, struct launch *launch, struct error *error)
{
    if (run->bot_list)
        return true;
    struct build build;
    int64_t id = run->cursor->record.players[run->seat].version_id;
    bool ok = versions_load_build(run->db, id, &build, error)
              && protocol_find(&build, launch, &run->settings, true, NULL, error);
    launch->is_client = build.recipe.protocol == PROTOCOL_WEBSOCKET;
    build_free(&build);
    return ok;
}

static bool run_bot(struct debug_run *run, struct error *error)
{
    const struct game_record *record = &run->cursor->record;
    const struct launch *launch =
        run->bot_list ? bot_list_launch_first(run->bot_list, run->cache, run->db, error)
                      : unpack_cache_launch(run->cache, run->db,
                                            record->players[run->seat].version_id, error);
    struct debug_session *session = &run->diff.session;
    if (!launch || !read_wrapper(run->arguments, launch, &session->wrapper, error))
        return false;
    struct launch checked = *launch;
    if (!check_protocol(run, &checked, error))
        return false;
    struct strings options = {0};
    settings_to_strings(&run->settings, &options);
    uint64_t seed;
    if (!text_to_seed(record->seed, &seed))
        seed = 0; /* the game was played on another server */
    struct seat_limits limits = {.options = &options,
                                 .dice_seed = dice_seed_of(seed, run->seat),
                                 .reply_lines = run->settings.game->reply_lines,
                                 .stack_mb = run->settings.values[OPTION_STACK_MB]};
    bool ok = debug_seat_run(&checked, &limits, session, error);
    strings_free(&options);
    return ok;
}

static void describe_stored_result(const struct replay_cursor *cursor, int seat,
                                   const struct strings *labels, struct buffer *out)
{
    const struct game_record *record = &cursor->record;
    const struct seat_record *player = &record->players[seat];
    const char *turn_word = cursor->game->turn_word;
    buffer_printf(out, "In game %" PRId64 ", %s ", record->id, labels->items[seat]);
    if (record->seats > 1)
        buffer_printf(out, "in seat %d ", seat);
    buffer_printf(out, "scored %s", format_count(player->score).text);
    for (int opponent = 0, named = 0; opponent < record->seats; opponent++) {
        if (opponent == seat)
            continue;
        named++;
        const char *joint = named == 1 ? " to" : named == record->seats - 1 ? " and" : ",";
        buffer_printf(out, "%s %s's %s", joint, labels->items[opponent],
                      format_count(record->players[opponent].score).text);
    }
    buffer_printf(out, " in %s %s%s", format_count(record->turns).text, turn_word,
                  plural(record->turns));
    if (player->cause)
        buffer_printf(out, ".\nIt failed at %s %" PRId64 " (%s): %s\n", turn_word,
                      player->fault_turn, player->status, player->cause);
    else
        buffer_add_text(out, ", with no fault.\n");
}

static void report(const struct debug_run *run)
{
    const char *typed = argument_word(run->arguments, 1);
    struct buffer text = {0}, shown = {0};
    describe_stored_result(run->cursor, run->seat, &run->seats.labels, &text);
    reply_diff_describe(&run->diff, run->settings.game, typed ? typed : "the stored build", &text);
    text_add_printable(&shown, text.bytes, text.length);
    fputs(buffer_text(&shown), stdout);
    buffer_free(&text);
    buffer_free(&shown);
}

static bool debug(struct db *db, const struct arguments *arguments, struct error *error)
{
    struct debug_run run = {.arguments = arguments, .db = db};
    bool ok = open_game(&run, error) && read_bot(&run, error) && choose_seat(&run, error)
              && check_stored_build(&run, error)
              && reply_diff_load(&run.diff, run.cursor, run.seat, error)
              && read_stop_turn(&run, error) && (run.cache = unpack_cache_create(true, error))
              && run_bot(&run, error);
    if (ok)
        report(&run);
    reply_diff_free(&run.diff);
    unpack_cache_destroy(run.cache);
    bot_list_destroy(run.bot_list);
    seat_names_free(&run.seats);
    replay_cursor_close(run.cursor);
    return ok;
}

static const struct flag debug_flags[] = {
    {"seat", "SEAT", "a number from 0, or a bot's name (BOT's seat, else the loser's)"},
    {"under", "COMMAND", "run the bot under gdb, valgrind or the like"},
    {"turn", "N", "stop the debugger (gdb) just before this turn; the first is 0"},
    {"with", "PATH", "another file or folder that BOT needs (repeatable)"},
    {"cflags", "FLAGS", "for compiling BOT, as in --cflags '-O0 -fsanitize=address'"},
    {"trusted", NULL, "run it even if a player handed it in"},
    {0},
};

const struct command debug_command = {
    .name = "debug",
    .words = "GAME_ID [BOT]",
    .least_words = 1,
    .most_words = 2,
    .summary = "Feed a stored game's inputs to a bot again",
    .details =
        "Without BOT, it is the very build that played. The bot is neither confined nor\n"
        "timed, so debug only what you trust. All that it prints goes to standard error;\n"
        "then the first reply that differs from the stored game is named. Nothing is stored.",
    .flags = {debug_flags},
    .db_mode = DB_READ,
    .run_with_db = debug,
};
