#include "runner/ladder/ladder_description.h"

#include "db/tables/ladders.h"

static bool enter_bots(struct db *db, int64_t ladder_id, const struct bot_list *bot_list,
                       struct error *error)
{
    size_t count;
    const struct bot_list_entry *entries = bot_list_entries(bot_list, &count);
    for (size_t i = 0; i < count; i++)
        if (!ladder_enter_house_bot(db, ladder_id, entries[i].version_id, false, error))
            return false;
    return true;
}

bool ladder_description_store(struct db *db, const struct tournament_request *request,
                              const struct given_setup *given, struct bot_list *bot_list,
                              bool skips_late_bots, struct tournament *ladder, struct error *error)
{
    *ladder = (struct tournament){0};
    if (!db_begin(db, error))
        return false;
    struct tournament draft = {0};
    bool ok =
        bot_list_register(bot_list, db, error) && description_read(db, request, &draft, error);
    bool is_new = draft.id == 0;
    ok = ok
         && (!is_new || (tournament_save(db, &draft, error) && ladder_create(db, draft.id, error)))
         && given_setup_apply(db, draft.id, is_new, given, error)
         && ((skips_late_bots && ladder_is_past_deadline(db, draft.id))
             || enter_bots(db, draft.id, bot_list, error))
         && tournament_load(db, draft.name, ladder, error);
    tournament_free(&draft);
    return db_end(db, ok, error);
}
