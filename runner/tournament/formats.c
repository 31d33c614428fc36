#include "runner/tournament/formats.h"

#include "base/text.h"
#include "runner/tournament/knockout.h"

#include <stdlib.h>

static bool plan_all(struct db *db, const struct tournament *tournament, struct round_plan *plan,
                     struct error *error)
{
    (void)db, (void)error;
    *plan = (struct round_plan){.round = 1};
    for (size_t i = 0; i < tournament->entrant_count; i++)
        if (!tournament->entrants[i].withdrawn)
            plan_add_solo(plan, tournament->entrants[i].version_id);
    return true;
}

static bool may_meet(const struct entrant *one, const struct entrant *other)
{
    bool of_one_sweep = one->variant && other->variant && one->family == other->family;
    return !one->withdrawn && !other->withdrawn && !of_one_sweep;
}

static bool is_first_or_newer(const struct entrant *first, const struct entrant *entrant)
{
    return entrant->family == first->family
           && (entrant->variant || entrant->version_id >= first->version_id);
}

/* In a gauntlet the first bot and its variants are the challengers. So is a newer version of it
 * that entered after an opponent, as after a rebuild. A version that was named straight after the
 * first bot is meant as an opponent. */
static bool *find_challengers(const struct tournament *tournament)
{
    bool gauntlet = text_equal(tournament->format, "gauntlet");
    bool *is_challenger = alloc_zeroed(tournament->entrant_count, sizeof *is_challenger),
         after_opponent = false;
    for (size_t i = 0; i < tournament->entrant_count; i++) {
        const struct entrant *entrant = &tournament->entrants[i];
        bool related = is_first_or_newer(tournament->entrants, entrant);
        is_challenger[i] = !gauntlet || i == 0 || (related && (entrant->variant || after_opponent));
        after_opponent = after_opponent || !related;
    }
    return is_challenger;
}

static bool plan_duels(struct db *db, const struct tournament *tournament, struct round_plan *plan,
                       struct error *error)
{
    (void)db, (void)error;
    *plan = (struct round_plan){.round = 1};
    const struct entrant *bots = tournament->entrants;
    bool *is_challenger = find_challengers(tournament);
    for (size_t i = 0; i < tournament->entrant_count; i++)
        for (size_t j = i + 1; j < tournament->entrant_count; j++)
            if ((is_challenger[i] || is_challenger[j]) && may_meet(&bots[i], &bots[j]))
                plan_add_duel(plan, bots[i].version_id, bots[j].version_id);
    free(is_challenger);
    return true;
}

/* The first format for each number of seats is the default. */
static const struct format formats[] = {
    {"all", 1, 1, plan_all, NULL},
    {"knockout", 1, 2, knockout_plan, knockout_conclude},
    {"round-robin", 2, 2, plan_duels, NULL},
    {"gauntlet", 2, 2, plan_duels, NULL},
    {"knockout", 2, 2, knockout_plan, knockout_conclude},
};

void format_names(int seats, struct strings *names)
{
    for (const struct format *format = formats; format < formats + COUNT(formats); format++)
        if (seats == 0 || format->seats == seats)
            strings_add(names, format->name);
}

const struct format *format_find(const struct settings *settings, const char *name,
                                 struct error *error)
{
    int seats = settings_seats(settings);
    for (const struct format *format = formats; format < formats + COUNT(formats); format++)
        if (format->seats == seats && (!name || text_equal(format->name, name)))
            return format;
    struct strings suitable = {0};
    format_names(seats, &suitable);
    error_set(error, ERROR_USAGE, "%s, a game for %s, has no format '%s'", settings->game->name,
              seats == 1 ? "one" : "two", name);
    fail_with_choices(error, name, &suitable);
    strings_free(&suitable);
    return NULL;
}
