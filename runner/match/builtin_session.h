/* A game by built-in rules. */
#ifndef RUNNER_MATCH_BUILTIN_SESSION_H
#define RUNNER_MATCH_BUILTIN_SESSION_H

#include "runner/match/session.h"

extern const struct session_kind builtin_session_kind;

#endif
