#include "db/merge/merge_source.h"

#include "base/compare.h"
#include <stdlib.h>

static int compare_their_ids(const void *one, const void *other)
{
    const struct version_match *first = one, *second = other;
    return COMPARE(first->theirs, second->theirs);
}

bool merge_translate(const struct merge_source *source, int64_t *version_id, struct error *error)
{
    const struct version_match key = {.theirs = *version_id}, *found = NULL;
    if (source->version_count > 0)
        found =
            bsearch(&key, source->versions, source->version_count, sizeof key, compare_their_ids);
    if (!found)
        return merge_fail_damaged(source, "it refers to a bot that it does not hold", error);
    *version_id = found->ours;
    return true;
}

void merge_add_notice(const struct merge_source *source, const char *name,
                      struct merge_notice notice)
{
    struct merge_report *report = source->report;
    notice.name = alloc_text(name);
    notice.path = db_path(source->db);
    report->notices = alloc_grow(report->notices, report->notice_count, sizeof notice);
    report->notices[report->notice_count++] = notice;
}

bool merge_check_not_hosted(struct db *db, const struct tournament *event, struct error *error)
{
    bool is_ours;
    return db_claim(db, event->id, &is_ours, error)
           && (is_ours
               || fail(error, "the %s '%s' is being hosted here; stop its 'sensei %s' first",
                       event->kind, event->name, tournament_is_ladder(event) ? "ladder" : "host"));
}

bool merge_fail_clash(const struct merge_source *source)
{
    source->report->clashing_path = db_path(source->db);
    return false;
}

bool merge_fail_damaged(const struct merge_source *source, const char *how, struct error *error)
{
    return sql_ok(source->db, error) && fail(error, "%s is damaged: %s", db_path(source->db), how);
}
