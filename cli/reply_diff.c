#include "cli/reply_diff.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SHOWN_REPLY_BYTES = 400 };

static void add_turn_if_asked(struct debug_session *session, const struct replay_cursor *cursor,
                              int seat)
{
    if (!replay_cursor_is_asked(cursor, seat))
        return;
    struct debug_turn *turn = &session->turns[session->turn_count++];
    replay_cursor_add_input(cursor, seat, &turn->input);
    turn->number = cursor->turn;
}

/* A last ask with neither a reply nor a fault needed none, like a notice that the game is over. */
static void expect_refereed_replies(struct reply_diff *diff, bool has_fault)
{
    struct debug_session *session = &diff->session;
    if (session->turn_count > 0 && !has_fault && !diff->was_answered[session->turn_count - 1])
        buffer_free(&session->turns[--session->turn_count].input);
    for (size_t i = 0; i < session->turn_count; i++) {
        const struct buffer *reply = &diff->stored_replies[i];
        struct expected_reply *expected = &session->turns[i].expected;
        *expected = (struct expected_reply){
            .lines = 1, .may_await_end = i + 1 == session->turn_count && diff->was_answered[i]};
        for (size_t at = 0; at < reply->length; at++)
            expected->lines += reply->bytes[at] == '\n';
    }
}

bool reply_diff_load(struct reply_diff *diff, struct replay_cursor *cursor, int seat,
                     struct error *error)
{
    struct debug_session *session = &diff->session;
    if (cursor->record.turns < 1)
        return fail(error, "game %" PRId64 " ended before its first turn", cursor->record.id);
    size_t most = (size_t)cursor->record.turns;
    session->turns = alloc_zeroed(most, sizeof *session->turns);
    diff->stored_replies = alloc_zeroed(most, sizeof *diff->stored_replies);
    diff->was_answered = alloc_zeroed(most, sizeof *diff->was_answered);
    while (replay_cursor_has_turn(cursor)) {
        add_turn_if_asked(session, cursor, seat);
        if (!replay_cursor_step(cursor, error))
            return false;
        const struct move *move = &cursor->moves[seat];
        if (move->kind != MOVE_REPLY || session->turn_count == 0)
            continue;
        buffer_add(&diff->stored_replies[session->turn_count - 1], move->text, move->length);
        diff->was_answered[session->turn_count - 1] = true;
        diff->stored_count++;
    }
    if (cursor->game->referee)
        expect_refereed_replies(diff, cursor->record.players[seat].cause);
    return session->turn_count > 0
           || fail(error, "the bot got no input in game %" PRId64, cursor->record.id);
}

void reply_diff_free(struct reply_diff *diff)
{
    for (size_t i = 0; i < diff->session.turn_count; i++) {
        buffer_free(&diff->session.turns[i].input);
        buffer_free(&diff->session.turns[i].reply);
        buffer_free(&diff->stored_replies[i]);
    }
    strings_free(&diff->session.wrapper);
    free(diff->session.turns);
    free(diff->stored_replies);
    free(diff->was_answered);
    *diff = (struct reply_diff){0};
}

static void add_reply(struct buffer *out, const char *title, const struct buffer *reply)
{
    buffer_printf(out, "  %-7s \"", title);
    for (size_t i = 0; i < reply->length && i < SHOWN_REPLY_BYTES; i++)
        if (reply->bytes[i] == '\n')
            buffer_add_text(out, "\\n");
        else
            buffer_add_byte(out, reply->bytes[i]);
    buffer_add_text(out, reply->length > SHOWN_REPLY_BYTES ? "\"...\n" : "\"\n");
}

static void describe_comparison(const struct reply_diff *diff, const char *turn_word,
                                struct buffer *out)
{
    const struct debug_session *session = &diff->session;
    size_t both = 0, first = 0, differing = 0;
    for (size_t i = 0; i < session->answered; i++) {
        both += diff->was_answered[i];
        if (diff->was_answered[i]
            && !buffer_equal(&session->turns[i].reply, &diff->stored_replies[i])
            && differing++ == 0)
            first = i;
    }
    if (both == 0) {
        buffer_add_text(out, "there are no replies to compare.\n");
    } else if (differing == 0) {
        buffer_printf(out, "the replies are the same (%zu of %zu).\n", both, diff->stored_count);
    } else {
        buffer_printf(out, "the first reply that differs is at %s %" PRId64 " (%zu of %zu do).\n",
                      turn_word, session->turns[first].number, differing, both);
        add_reply(out, "stored:", &diff->stored_replies[first]);
        add_reply(out, "now:", &session->turns[first].reply);
    }
}

void reply_diff_describe(const struct reply_diff *diff, const struct game *game, const char *bot,
                         struct buffer *out)
{
    const struct debug_session *session = &diff->session;
    buffer_printf(out, "With %s, ", bot);
    describe_comparison(diff, game->turn_word, out);
    if (session->answered < session->turn_count) {
        buffer_printf(out, "It gave no reply to %s %" PRId64 ": %s\n", game->turn_word,
                      session->turns[session->answered].number, session->cause);
    } else if (session->answered > diff->stored_count) {
        size_t at = 0;
        while (diff->was_answered[at])
            at++;
        buffer_printf(out, "This time it also answered %s %" PRId64 ":\n", game->turn_word,
                      session->turns[at].number);
        add_reply(out, "now:", &session->turns[at].reply);
    }
}
