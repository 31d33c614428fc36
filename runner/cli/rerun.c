#include "rerun.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SHOWN_REPLY_BYTES = 400 };

int rerun_worst_seat(const struct game_record *record)
{
    int worst = 0;
    for (int seat = 0; seat < record->seats; seat++) {
        if (record->players[seat].cause)
            return seat;
        if (record->players[seat].score < record->players[worst].score)
            worst = seat;
    }
    return worst;
}

static void add_turn(struct rerun *rerun, const struct replay *replay, int seat)
{
    struct debug_session *session = &rerun->session;
    char input[GAME_TEXT_BYTES];
    struct debug_turn *turn = &session->turns[session->turn_count++];
    turn->number = replay->turn;
    buffer_add(&turn->input, input, replay->settings.game->input(replay->state, seat, input));
}

bool rerun_prepare(struct rerun *rerun, struct replay *replay, int seat, struct error *error)
{
    if (replay->record.turns < 1)
        return fail(error, "game %" PRId64 " ended before its first turn", replay->record.id);
    size_t most = (size_t)replay->record.turns;
    rerun->session.turns = alloc_zeroed(most, sizeof *rerun->session.turns);
    rerun->stored_replies = alloc_zeroed(most, sizeof *rerun->stored_replies);
    while (replay_has_turn(replay)) {
        if (replay_is_asked(replay, seat))
            add_turn(rerun, replay, seat);
        if (!replay_step(replay, error))
            return false;
        const struct move *move = &replay->moves[seat];
        if (move->kind == MOVE_REPLY)
            buffer_add(&rerun->stored_replies[rerun->stored_count++], move->text, move->length);
    }
    return true;
}

int64_t rerun_last_turn(const struct rerun *rerun)
{
    return rerun->session.turns[rerun->session.turn_count - 1].number;
}

void rerun_stop_at(struct rerun *rerun, int64_t turn)
{
    size_t at = rerun->session.turn_count - 1;
    while (at > 0 && rerun->session.turns[at].number > turn)
        at--;
    rerun->session.turns[at].stops = true;
}

void rerun_free(struct rerun *rerun)
{
    for (size_t i = 0; i < rerun->session.turn_count; i++) {
        buffer_free(&rerun->session.turns[i].input);
        buffer_free(&rerun->session.turns[i].reply);
        buffer_free(&rerun->stored_replies[i]);
    }
    strings_free(&rerun->session.wrapper);
    free(rerun->session.turns);
    free(rerun->stored_replies);
    *rerun = (struct rerun){0};
}

void rerun_tell_stored(const struct replay *replay, int seat, const struct strings *labels,
                       struct buffer *out)
{
    const struct game_record *record = &replay->record;
    const struct seat_record *player = &record->players[seat];
    const char *turn_word = replay->settings.game->turn_word;
    buffer_printf(out, "In game %" PRId64 ", %s ", record->id, labels->items[seat]);
    if (record->seats > 1)
        buffer_printf(out, "in seat %d ", seat);
    buffer_printf(out, "scored %s", format_count(player->score).text);
    for (int rival = 0; rival < record->seats; rival++)
        if (rival != seat)
            buffer_printf(out, " to %s's %s", labels->items[rival],
                          format_count(record->players[rival].score).text);
    buffer_printf(out, " in %s %s%s", format_count(record->turns).text, turn_word,
                  plural(record->turns));
    if (player->cause)
        buffer_printf(out, ".\nIt failed at %s %" PRId64 " (%s): %s\n", turn_word,
                      player->fault_turn, player->status, player->cause);
    else
        buffer_add_text(out, ", with no fault.\n");
}

static bool same_reply(const struct buffer *one, const struct buffer *other)
{
    return one->length == other->length
           && memcmp(buffer_text(one), buffer_text(other), one->length) == 0;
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

static void tell_comparison(const struct rerun *rerun, const char *turn_word, struct buffer *out)
{
    const struct debug_session *session = &rerun->session;
    size_t both = session->answered < rerun->stored_count ? session->answered : rerun->stored_count;
    size_t first = 0, differing = 0;
    for (size_t i = 0; i < both; i++)
        if (!same_reply(&session->turns[i].reply, &rerun->stored_replies[i]) && differing++ == 0)
            first = i;
    if (both == 0) {
        buffer_add_text(out, "there are no replies to compare.\n");
    } else if (differing == 0) {
        buffer_printf(out, "the replies are the same (%zu of %zu).\n", both, rerun->stored_count);
    } else {
        buffer_printf(out, "the first reply that differs is at %s %" PRId64 " (%zu of %zu do).\n",
                      turn_word, session->turns[first].number, differing, both);
        add_reply(out, "stored:", &rerun->stored_replies[first]);
        add_reply(out, "now:", &session->turns[first].reply);
    }
}

void rerun_tell_outcome(const struct rerun *rerun, const struct game *game, const char *bot,
                        struct buffer *out)
{
    const struct debug_session *session = &rerun->session;
    buffer_printf(out, "With %s, ", bot);
    tell_comparison(rerun, game->turn_word, out);
    if (session->answered < session->turn_count) {
        buffer_printf(out, "It gave no reply to %s %" PRId64 ": %s\n", game->turn_word,
                      session->turns[session->answered].number, session->cause);
    } else if (session->answered > rerun->stored_count) {
        buffer_printf(out, "This time it also answered %s %" PRId64 ":\n", game->turn_word,
                      rerun_last_turn(rerun));
        add_reply(out, "now:", &session->turns[rerun->stored_count].reply);
    }
}
