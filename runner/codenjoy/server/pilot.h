/* A stored bot that steers a glass from a seat.
 *
 * Each pilot has a thread, which unpacks the bot, starts it, asks it and reaps it, so that none of
 * that can hold up a tick. Each round gets a fresh process, and a bot that fails is started again a
 * second later. */
#ifndef SERVER_PILOT_H
#define SERVER_PILOT_H

#include "helm.h"

/* What the pilots share. */
struct crew;
struct pilot;

/* The path must outlive the crew. */
struct crew *crew_create(const char *db_path, bool trusted);
/* Frees the pilots that have been dismissed and have stopped. */
void crew_tidy(struct crew *crew);
/* Waits for every pilot. Accepts NULL. */
void crew_destroy(struct crew *crew);

/* The crew owns the pilot, which stays valid until its helm is dismissed. */
struct pilot *pilot_start(struct crew *crew, int64_t version_id, struct error *error);
struct helm *pilot_helm(struct pilot *pilot);

struct pilot_fault {
    enum journal_kind kind; /* JOURNAL_ABSENT if it was the runner that failed */
    char cause[512];
};

/* True once for each time that the bot has stopped. */
bool pilot_take_fault(struct pilot *pilot, struct pilot_fault *fault);
/* Adds what the bot has printed in that round (see struct deal), up to its latest answer. */
void pilot_write_log(struct pilot *pilot, size_t round, struct buffer *out);

#endif
