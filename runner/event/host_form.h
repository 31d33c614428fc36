/* A form from the host: reading its fields, and checking that its action can run now. Refusals are
 * usage errors, worded for the host. */
#ifndef RUNNER_EVENT_HOST_FORM_H
#define RUNNER_EVENT_HOST_FORM_H

#include "runner/event/event.h"
#include "runner/players/host_request.h"

struct host_form {
    struct event *event;
    const struct fields *fields;
    struct host_request *request; /* NULL in a preview */
    size_t player;                /* set by NAMES_PLAYER */
    struct event_round *round;    /* set by NAMES_ROUND */
};

enum action_flag {
    /* Conditions that must hold for the action to run. */
    NOT_ENDED = 1 << 0,
    IN_A_ROUND = 1 << 1,
    OUTSIDE_ROUNDS = 1 << 2, /* a warm-up may be open */
    NO_FINAL = 1 << 3,
    ROOM_FOR_ROUND = 1 << 4,
    NAMES_ROUND = 1 << 5,
    NO_OTHER_ROUND = 1 << 6, /* no round but the named one is being played */
    NAMES_PLAYER = 1 << 7,
    BETWEEN_GAMES = NOT_ENDED | OUTSIDE_ROUNDS | NO_FINAL,

    SAVES_SETUP = 1 << 8, /* the setup is stored after the action has succeeded */
};

bool host_form_check(struct host_form *form, unsigned flags, struct error *error);

/* The event's settings, with whichever of the game's options the form has. */
bool host_form_settings(const struct host_form *form, struct settings *settings,
                        struct error *error);

#endif
