/* Adds other databases' bots, tournaments and games to this one. Versions match by game, name and
 * hash, tournaments by name, and games by round, seed and lineup. An event, a ladder or a remote
 * session matches only a copy of itself. */
#ifndef DB_MERGE_MERGE_H
#define DB_MERGE_MERGE_H

#include "db/sqlite/db.h"

enum { MERGE_MOST_FILES = 1000 };

struct merge_request {
    const struct strings *paths;
    struct strings only; /* the tournaments to take, with just their bots; if empty, everything */
    const char *prefix;  /* goes in front of their names; may be NULL */
};

struct merged_tournament {
    char *name;
    int64_t added, present; /* games that were new, and those that were not */
    /* Filled in by the caller of merge_into. */
    int64_t missing; /* at most */
    bool finished;
};

/* What the user should know of a merge that succeeded. */
struct merge_notice {
    enum { MERGE_RENUMBERED, MERGE_EMAILS, MERGE_HOST_LINKS } kind;
    char *name;       /* of the bot whose version has another number here, or of the event */
    const char *path; /* of the source; valid until merge_close */
    int64_t their_number, our_number;
    int64_t emails; /* how many addresses came with the event */
};

struct merge_report {
    struct merged_tournament *tournaments;
    size_t count;
    struct merge_notice *notices;
    size_t notice_count;
    /* If the merge failed because a source's tournament clashes with one of the same name: that
     * source's path, valid until merge_close. */
    const char *clashing_path;
};

struct merge;

/* Opens and checks every file, so that a bad one is refused before `target_path` is touched. The
 * request is borrowed until merge_close. */
struct merge *merge_open(const struct merge_request *request, const char *target_path,
                         struct error *error);
/* Merges all or nothing. It decides no round and marks nothing finished, which needs the formats.
 */
bool merge_into(struct merge *merge, struct db *db, struct merge_report *report,
                struct error *error);
/* Accepts NULL. */
void merge_close(struct merge *merge);
void merge_report_free(struct merge_report *report);

#endif
