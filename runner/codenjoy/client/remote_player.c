/* A board goes to the bot at once, but to the game splitter only when the server's score for it has
 * come, or else with the next board. So two exchanges are kept: the previous one has the answer
 * that led to the current board. */
#include "runner/codenjoy/client/remote_player.h"

#include "base/monotonic.h"
#include "base/text.h"
#include "runner/codenjoy/client/server_messages.h"
#include "runner/match/game_seat.h"

#include <inttypes.h>
#include <stdlib.h>

/* The longest wait for the screen socket before play, and for the last board and its score. */
#define GRACE_NS (5 * NS_PER_S)

enum { MOST_REPORTED_FAULTS = 10 };

static int64_t ticks_left(const struct remote_player *player)
{
    int64_t wanted = player->options->games;
    return wanted > 0 ? wanted * connect_game_ticks(player->options) - player->tick : INT64_MAX;
}

bool remote_player_open(struct remote_player *player, const struct connect_options *options,
                        const struct remote_entry *entry, struct ws_loop *ws_loop,
                        struct game_finisher *finisher, struct error *error)
{
    const struct board_url *board_url = entry->board_url;
    *player = (struct remote_player){
        .options = options,
        .entry = entry,
        .screen = screen_client_create(options, entry),
        /* The dice seed is the one that `debug` uses for a game without a seed. */
        .bot = {entry->launch, &options->settings, .dice_seed = dice_seed_of(0, 0),
                .is_trusted = options->is_trusted},
        .estimate = {.nominal_ns = options->settings.values[OPTION_TURN_MS] * NS_PER_MS,
                     .is_stated = options->is_tick_stated},
        .splitter = {options, entry, finisher,
                     .tracked = alloc_zeroed(1, options->tracker->state_bytes)},
        .is_recorded = true,
    };
    ws_client_init(&player->control, ws_loop, options, board_url, &player->addresses,
                   board_url_control_path(board_url));
    ws_client_init(&player->screen.client, ws_loop, options, board_url, &player->addresses,
                   board_url_screen_path(board_url));
    bool ok = ws_client_resolve(board_url, &player->addresses, error)
              && live_bot_start(&player->bot, error);
    player->opened_at_ns = monotonic_ns();
    return ok || fail_within(error, "%s", entry->name);
}

/* `next_at_ns` is when the next board came, or 0. */
static bool record_current(struct remote_player *player, int64_t next_at_ns, struct error *error)
{
    if (player->is_recorded)
        return true;
    player->is_recorded = true;
    const struct exchange *current = &player->current;
    struct screen_score screen;
    bool has_score = score_matcher_claim(&player->screen.matcher, current->board.fingerprint,
                                         current->received_at_ns, next_at_ns, &screen);
    struct board_transition transition = {player->ticks, &player->previous.answer, &current->board,
                                          has_score ? &screen : NULL};
    if (player->previous.board.text)
        return game_splitter_add(&player->splitter, &transition, error);
    game_splitter_begin(&player->splitter, transition.board, transition.screen);
    return true;
}

void remote_player_stop(struct remote_player *player)
{
    struct error ignored; /* a full game is stored all the same */
    (void)record_current(player, 0, &ignored);
    live_bot_retire(&player->bot, &player->current.answer);
    game_splitter_end(&player->splitter, &player->current.answer);
    live_bot_stop(&player->bot);
    ws_client_close(&player->control);
    ws_client_close(&player->screen.client);
    player->is_done = true;
}

static void stop_with_failure(struct remote_player *player, const char *cause)
{
    player->failure =
        alloc_format("cannot play on %s: %s", player->entry->board_url->authority, cause);
    player->options->report(player->entry->name, "%s", player->failure);
    remote_player_stop(player);
}

/* From the current board until now. */
static struct board_gap measure_gap(const struct remote_player *player, int64_t now_ns)
{
    const struct exchange *before = &player->current;
    int64_t interval_ns = now_ns - before->received_at_ns;
    struct board_gap gap = {.is_broken = before->opening != player->control.openings};
    /* A silent server was paused, most likely, and its ticks with it. */
    gap.ticks = player->was_silent ? 1 : tick_estimate_ticks(&player->estimate, interval_ns);
    if (before->answered_at_ns != 0) {
        gap.reply = buffer_text(&before->answer.text);
        gap.length = before->answer.text.length;
        gap.late_ticks = tick_estimate_late_ticks(&player->estimate, interval_ns,
                                                  before->answered_at_ns - before->received_at_ns);
    }
    return gap;
}

static void exchange_free(struct exchange *exchange)
{
    remote_board_free(&exchange->board);
    live_answer_free(&exchange->answer);
}

/* A bot that is restarted forgets what it knew and may miss ticks, so it plays on if it can. */
static void end_game(struct remote_player *player)
{
    struct live_answer *last = &player->previous.answer;
    if (player->options->tracker->restarts_bot || ticks_left(player) <= 0)
        live_bot_retire(&player->bot, last);
    else if (player->bot.has_replied && !last->ended)
        remote_game_take_log(player->splitter.game, player->bot.seat);
}

static void advance(struct remote_player *player, const struct remote_board *board)
{
    int64_t now_ns = player->control.received_at_ns;
    int64_t game_before = player->tick / connect_game_ticks(player->options);
    struct board_gap gap = measure_gap(player, now_ns);
    exchange_free(&player->previous);
    player->previous = player->current;
    player->current =
        (struct exchange){*board, .opening = player->control.openings, .received_at_ns = now_ns};
    player->is_recorded = player->was_silent = false;
    player->screen.has_new_board = true;
    if (!player->previous.board.text)
        return;
    player->ticks =
        player->options->tracker->infer(player->splitter.tracked, &gap, &player->current.board);
    player->tick += player->ticks.count;
    if (!gap.is_broken)
        tick_estimate_add_boards(&player->estimate, now_ns - player->previous.received_at_ns,
                                 player->ticks.count);
    if (player->tick / connect_game_ticks(player->options) != game_before)
        end_game(player);
}

static void send_answer(struct remote_player *player)
{
    struct exchange *current = &player->current;
    if (!current->answer.is_ready || current->answered_at_ns != 0
        || current->opening != player->control.openings || player->control.state != WS_CLIENT_OPEN)
        return;
    ws_client_send(&player->control, buffer_text(&current->answer.text));
    current->answered_at_ns = monotonic_ns();
}

static bool take_message(struct remote_player *player, const char *message, struct error *error)
{
    struct remote_board board;
    const struct tracker *tracker = player->options->tracker;
    enum board_kind kind =
        ticks_left(player) > 0 ? board_read(tracker, message, &board) : BOARD_NOT_IN_PLAY;
    if (kind == BOARD_FOREIGN)
        stop_with_failure(player, tracker->foreign_text);
    if (kind != BOARD_PLAYABLE) {
        ws_client_send(&player->control, "");
        return true;
    }
    bool ok = record_current(player, player->control.received_at_ns, error);
    advance(player, &board);
    struct live_answer *answer = &player->current.answer;
    answer->is_ready = ticks_left(player) <= 0;
    return ok
           && (answer->is_ready
               || live_bot_ask(&player->bot, player->tick % connect_game_ticks(player->options),
                               board.text, answer, error));
}

static bool take_messages(struct remote_player *player, struct error *error)
{
    struct strings *inbox = &player->control.inbox;
    bool ok = true;
    for (size_t i = 0; ok && !player->is_done && i < inbox->count; i++) {
        ok = take_message(player, inbox->items[i], error);
        send_answer(player);
    }
    strings_free(inbox);
    return ok;
}

/* A server hangs up on text that is not UTF-8, so NULs and broken bytes become question marks. The
 * length stays the same, and so do the commands. */
static void make_valid_text(struct buffer *text)
{
    for (const char *at = buffer_text(text), *end = at + text->length; at < end;) {
        const char *start = at;
        uint32_t character = utf8_next(&at, end);
        if (character == 0 || utf8_was_broken(character, start, at))
            text->bytes[start - text->bytes] = '?';
    }
}

static bool collect_answer(struct remote_player *player, struct error *error)
{
    struct live_answer *answer = &player->current.answer;
    bool had_failed = answer->ended != NULL, was_ready = answer->is_ready;
    if (!live_bot_collect(&player->bot, answer, error))
        return false;
    if (!was_ready && answer->is_from_bot)
        make_valid_text(&answer->text);
    if (answer->ended && !had_failed && ++player->fault_count <= MOST_REPORTED_FAULTS)
        player->options->report(
            player->entry->name, "%s at tick %" PRId64 ", and is restarted: %s%s",
            seat_status_word(seat_state(answer->ended)), player->tick, seat_cause(answer->ended),
            player->fault_count == MOST_REPORTED_FAULTS ? "\n(further faults are only recorded)"
                                                        : "");
    send_answer(player);
    return true;
}

/* The screen socket connects first, so that the first board has a score. */
static bool may_connect(const struct remote_player *player)
{
    const struct ws_client *screen = &player->screen.client;
    return screen->openings > 0 || (size_t)screen->failures >= player->addresses.count
           || monotonic_ns() >= player->opened_at_ns + GRACE_NS;
}

static void update_connection(struct remote_player *player)
{
    struct ws_client *control = &player->control;
    player->was_silent |= ws_client_drop_if_silent(control);
    ws_client_report(control, player->entry->name);
    if (ws_client_has_failed(control))
        stop_with_failure(player, control->cause);
    else if (may_connect(player))
        ws_client_connect_if_due(control);
}

/* The last tick is played once its answer is out, even if no board comes to show it. */
static bool assume_last_tick(struct remote_player *player, struct error *error)
{
    struct exchange *current = &player->current;
    struct board_gap gap = measure_gap(player, monotonic_ns());
    if (!record_current(player, 0, error))
        return false;
    live_bot_retire(&player->bot, &current->answer);
    const struct screen_score *latest = &player->screen.latest;
    struct board_transition transition = {
        player->options->tracker->infer(player->splitter.tracked, &gap, NULL), &current->answer,
        NULL, latest->at_ns > current->answered_at_ns ? latest : NULL};
    player->tick++;
    return game_splitter_add(&player->splitter, &transition, error);
}

static bool stop_if_finished(struct remote_player *player, struct error *error)
{
    const struct exchange *current = &player->current;
    int64_t now_ns = monotonic_ns();
    if (ticks_left(player) == 1 && current->answered_at_ns != 0
        && now_ns >= current->answered_at_ns + GRACE_NS + player->estimate.nominal_ns
        && !assume_last_tick(player, error))
        return false;
    bool awaits_score =
        !player->is_recorded && screen_client_is_live(&player->screen)
        && !score_matcher_can_claim(&player->screen.matcher, current->board.fingerprint)
        && now_ns < current->received_at_ns + GRACE_NS;
    if (ticks_left(player) <= 0 && !awaits_score)
        remote_player_stop(player);
    return true;
}

bool remote_player_update(struct remote_player *player, struct error *error)
{
    if (player->is_done)
        return true;
    screen_client_receive(&player->screen, &player->estimate);
    if (!take_messages(player, error) || !collect_answer(player, error))
        return false;
    if (player->is_done)
        return true;
    screen_client_request(&player->screen);
    if (score_matcher_has_fingerprint(&player->screen.matcher, player->current.board.fingerprint)
        && !record_current(player, 0, error))
        return false;
    update_connection(player);
    return player->is_done || stop_if_finished(player, error);
}

bool remote_player_is_done(const struct remote_player *player)
{
    return player->is_done;
}

bool remote_player_is_disconnected(const struct remote_player *player)
{
    return player->control.state == WS_CLIENT_CLOSED
           && player->screen.client.state == WS_CLIENT_CLOSED;
}

void remote_player_free(struct remote_player *player)
{
    ws_client_free(&player->control);
    ws_client_free(&player->screen.client);
    free(player->screen.request);
    live_bot_stop(&player->bot);
    exchange_free(&player->previous);
    exchange_free(&player->current);
    strings_free(&player->addresses);
    free(player->splitter.tracked);
    free(player->failure);
}
