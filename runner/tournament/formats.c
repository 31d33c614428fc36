#include "formats.h"

#include "knockout.h"
#include "text.h"

static void add_lineup(struct round_plan *plan, struct lineup lineup)
{
    plan->lineups = alloc_grow(plan->lineups, plan->count, sizeof lineup);
    plan->lineups[plan->count++] = lineup;
}

void plan_add_solo(struct round_plan *plan, int64_t version_id)
{
    add_lineup(plan, (struct lineup){{version_id}});
}

void plan_add_duel(struct round_plan *plan, int64_t first_id, int64_t second_id)
{
    add_lineup(plan, (struct lineup){{first_id, second_id}});
    add_lineup(plan, (struct lineup){{second_id, first_id}});
}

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

/* The first bot runs the gauntlet, and so do its variants and its later builds. */
static bool runs_gauntlet(const struct tournament *tournament, const struct entrant *entrant)
{
    const struct entrant *first = &tournament->entrants[0];
    return entrant->family == first->family
           && (entrant->variant || entrant->version_id >= first->version_id);
}

static void plan_duels(const struct tournament *tournament, bool gauntlet, struct round_plan *plan)
{
    *plan = (struct round_plan){.round = 1};
    const struct entrant *end = tournament->entrants + tournament->entrant_count;
    for (const struct entrant *one = tournament->entrants; one < end; one++)
        for (const struct entrant *other = one + 1; other < end; other++)
            if (may_meet(one, other)
                && (!gauntlet || runs_gauntlet(tournament, one)
                    || runs_gauntlet(tournament, other)))
                plan_add_duel(plan, one->version_id, other->version_id);
}

static bool plan_round_robin(struct db *db, const struct tournament *tournament,
                             struct round_plan *plan, struct error *error)
{
    (void)db, (void)error;
    plan_duels(tournament, false, plan);
    return true;
}

static bool plan_gauntlet(struct db *db, const struct tournament *tournament,
                          struct round_plan *plan, struct error *error)
{
    (void)db, (void)error;
    plan_duels(tournament, true, plan);
    return true;
}

/* The first for a number of seats is the default. */
static const struct format formats[] = {
    {"all", 1, 1, plan_all, NULL},
    {"knockout", 1, 2, knockout_plan, knockout_conclude},
    {"round-robin", 2, 2, plan_round_robin, NULL},
    {"gauntlet", 2, 2, plan_gauntlet, NULL},
    {"knockout", 2, 2, knockout_plan, knockout_conclude},
};

void format_names(const struct game *game, struct strings *names)
{
    for (const struct format *format = formats; format < formats + COUNT(formats); format++)
        if (!game || format->seats == game->seats)
            strings_add(names, format->name);
}

const struct format *format_find(const struct game *game, const char *name, struct error *error)
{
    for (const struct format *format = formats; format < formats + COUNT(formats); format++)
        if (format->seats == game->seats && (!name || text_equal(format->name, name)))
            return format;
    struct strings suitable = {0};
    format_names(game, &suitable);
    error_set(error, ERROR_USAGE, "%s, a game for %s, has no format '%s'", game->name,
              game->seats == 1 ? "one" : "two", name);
    fail_with_choices(error, name, &suitable);
    strings_free(&suitable);
    return NULL;
}
