#include "runner/event/host_form.h"

#include "runner/event/final.h"
#include "runner/games/tetris/tetris_game.h"

enum { MOST_ROUNDS = 500 }; /* including the warm-ups that were kept */

bool host_form_settings(const struct host_form *form, struct settings *settings,
                        struct error *error)
{
    *settings = form->event->settings;
    struct strings assignments = {0};
    for (int i = 0; i < tetris_game.option_count; i++) {
        const char *name = tetris_game.options[i].name;
        if (fields_get(form->fields, name))
            strings_adopt(&assignments,
                          alloc_format("%s=%s", name, fields_text(form->fields, name)));
    }
    bool ok = settings_assign(settings, &assignments, error);
    strings_free(&assignments);
    return ok;
}

static bool check_phase(const struct event *event, unsigned flags, struct error *error)
{
    const struct event_round *round = event_round_in_play(event);
    if ((flags & NOT_ENDED) && event->record.setup.ended)
        return fail_usage(error, "the event has ended; reopen it first");
    if ((flags & IN_A_ROUND) && !round)
        return fail_usage(error, "no round is being played");
    if ((flags & OUTSIDE_ROUNDS) && round)
        return fail_usage(error, "round %d is being played", round->number);
    if ((flags & NO_FINAL) && final_is_running(event))
        return fail_usage(error, "the final is being played");
    return !(flags & ROOM_FOR_ROUND) || event->record.round_count < MOST_ROUNDS
           || fail_usage(error, "an event can have %d rounds and warm-ups", MOST_ROUNDS);
}

static bool find_round(struct host_form *form, struct error *error)
{
    const struct event_record *record = &form->event->record;
    int64_t number;
    if (!form_read_integer(form->fields, "round", 1, MOST_ROUNDS, &number, error))
        return false;
    for (size_t i = 0; i < record->round_count; i++)
        if (record->rounds[i].number == number)
            form->round = &record->rounds[i];
    return form->round || fail_usage(error, "there is no round %d", (int)number);
}

bool host_form_check(struct host_form *form, unsigned flags, struct error *error)
{
    return check_phase(form->event, flags, error)
           && (!(flags & NAMES_ROUND) || find_round(form, error))
           && (!(flags & NO_OTHER_ROUND) || form->round == event_round_in_play(form->event)
               || check_phase(form->event, OUTSIDE_ROUNDS, error))
           && (!(flags & NAMES_PLAYER)
               || form_read_player(form->fields, &form->event->accounts, &form->player, error));
}
