/* One database that is being merged in, and what all steps of a merge need of it. The steps run
 * inside the merge's transaction (see sql.h). "Ours" and "here" mean the target database; "theirs"
 * and "there" mean the source. */
#ifndef DB_MERGE_MERGE_SOURCE_H
#define DB_MERGE_MERGE_SOURCE_H

#include "db/merge/merge.h"
#include "db/sqlite/sql.h"
#include "db/tables/tournaments.h"

struct version_match {
    int64_t theirs, ours;
};

struct merge_source {
    struct db *db;                  /* in one snapshot from first to last */
    struct strings names;           /* of the tournaments to take */
    struct version_match *versions; /* in the order of their ids */
    size_t version_count;
    int64_t tournament_id; /* there, of the one being merged; 0 if this file lacks it */
    struct merge_report *report;
};

/* Turns the id of a version there into its id here. */
bool merge_translate(const struct merge_source *source, int64_t *version_id, struct error *error);
/* Adds a notice to the report, with a copy of `name` and the source's path. */
void merge_add_notice(const struct merge_source *source, const char *name,
                      struct merge_notice notice);
/* Fails if another process is hosting our copy of this event or ladder. */
bool merge_check_not_hosted(struct db *db, const struct tournament *event, struct error *error);
/* These return false. The first records that the error just set is a clash with this source. */
bool merge_fail_clash(const struct merge_source *source);
bool merge_fail_damaged(const struct merge_source *source, const char *how, struct error *error);

#endif
