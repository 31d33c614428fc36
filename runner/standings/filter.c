#include "runner/standings/filter.h"

#include "db/queries/attribute_filter.h"

#include <stdlib.h>

bool standings_filter_begin(struct standings_filter *filter, struct db *db,
                            const struct tournament *tournament, struct error *error)
{
    if (filter->where.count == 0)
        return true;
    if (tournament_is_tuning(tournament))
        return fail_usage(error, "'%s' is a tuning, which stores no games to filter",
                          tournament->name);
    if (tournament_is_live(tournament))
        return fail_usage(error,
                          "'%s' was played live, and its standings are points, not ratings; only "
                          "its list of games can be filtered",
                          tournament->name);
    if (!attribute_filter_find(db, tournament->id, &filter->where, &filter->games, error))
        return false;
    filter->size = subset_totals_begin(db, tournament, &filter->games);
    filter->is_applied = true;
    return true;
}

void standings_filter_end(struct standings_filter *filter, struct db *db)
{
    if (filter->is_applied)
        subset_totals_end(db);
    strings_free(&filter->where);
    free(filter->games.seats);
    *filter = (struct standings_filter){0};
}
