#include "runner/ladder/given_setup.h"

#include "base/moment.h"
#include "base/text.h"
#include "runner/ladder/deadline.h"
#include "runner/ladder/pruner.h"

static bool apply_closes(const char *typed, bool is_new, struct ladder_setup *setup,
                         struct error *error)
{
    int64_t closes_at_s;
    if (!(is_new ? deadline_read_future : moment_parse)(typed, &closes_at_s, error))
        return false;
    deadline_move(setup, closes_at_s);
    return true;
}

/* Whether the flag is given with another value than last time. `last` then gets the new one. */
static bool note_change(cJSON *last, const char *flag, const char *typed)
{
    bool is_changed = typed && (!json_get(last, flag) || !text_equal(typed, json_text(last, flag)));
    if (is_changed)
        json_set_text(last, flag, typed);
    return is_changed;
}

static bool apply_changes(struct db *db, int64_t id, bool is_new, const struct given_setup *given,
                          cJSON *last, struct error *error)
{
    bool moves_deadline = note_change(last, "closes", given->closes);
    bool moves_limit = note_change(last, "disk-limit", given->disk_limit);
    bool is_ours;
    struct ladder_setup setup;
    if (!db_claim(db, id, &is_ours, error) || !ladder_load_setup(db, id, &setup, error))
        return false;
    if (!is_ours)
        return (!moves_deadline && !moves_limit)
               || fail_usage(error,
                             "another sensei is running this ladder; %s on "
                             "the host's page, or stop it first",
                             moves_deadline ? "move its deadline" : "change its disk limit");
    if (moves_deadline && !apply_closes(given->closes, is_new, &setup, error))
        return false;
    if (moves_limit && !disk_limit_parse(given->disk_limit, &setup.disk_limit_bytes, error))
        return false;
    setup.registration.uploads |= given->uploads && !json_flag(last, "uploads");
    json_set_flag(last, "uploads", given->uploads);
    return ladder_save_setup(db, id, &setup, error) && ladder_save_given(db, id, last, error);
}

bool given_setup_apply(struct db *db, int64_t ladder_id, bool is_new,
                       const struct given_setup *given, struct error *error)
{
    cJSON *last = ladder_load_given(db, ladder_id, error);
    bool ok = last && apply_changes(db, ladder_id, is_new, given, last, error);
    cJSON_Delete(last);
    return ok;
}
