#include "runner/tournament/formats.h"

#include "base/text.h"
#include "runner/tournament/comparison_plan.h"
#include "runner/tournament/knockout.h"
#include "runner/tournament/many_seats.h"

#include <stdlib.h>
#include <sys/param.h>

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

static void add_duels(const struct tournament *tournament, struct round_plan *plan)
{
    const struct entrant *bots = tournament->entrants;
    bool *is_challenger = find_challengers(tournament);
    for (size_t i = 0; i < tournament->entrant_count; i++)
        for (size_t j = i + 1; j < tournament->entrant_count; j++)
            if ((is_challenger[i] || is_challenger[j]) && may_meet(&bots[i], &bots[j]))
                plan_add_duel(plan, bots[i].version_id, bots[j].version_id);
    free(is_challenger);
}

/* A sweep's variants are challengers in any format, since they must not meet. */
static bool draw_many_seats(struct db *db, const struct tournament *tournament, int64_t seed_index,
                            uint64_t seed, struct round_plan *plan, struct error *error)
{
    bool gauntlet = text_equal(tournament->format, "gauntlet");
    bool *is_challenger = find_challengers(tournament);
    for (size_t i = 0; i < tournament->entrant_count; i++)
        is_challenger[i] = (gauntlet && is_challenger[i]) || tournament->entrants[i].variant;
    struct league_seed league = {tournament, seed_index, seed, is_challenger, !gauntlet};
    bool ok = many_seats_plan(db, &league, plan, error);
    free(is_challenger);
    return ok;
}

static bool plan_league(struct db *db, const struct tournament *tournament, struct round_plan *plan,
                        struct error *error)
{
    (void)db, (void)error;
    if (tournament_is_comparison(tournament)) {
        *plan = comparison_plan(tournament);
        return true;
    }
    *plan = (struct round_plan){.round = 1};
    if (tournament->seats == 2)
        add_duels(tournament, plan);
    else
        plan->draw = draw_many_seats;
    return true;
}

/* The first format for each number of seats is the default. */
static const struct format formats[] = {
    {"all", 1, 1, 1, plan_all, NULL},
    {"round-robin", 2, GAME_MAX_SEATS, 2, plan_league, NULL},
    {"gauntlet", 2, GAME_MAX_SEATS, 2, plan_league, NULL},
    {"knockout", 1, 2, 2, knockout_plan, knockout_conclude},
};

static bool suits(const struct format *format, int least_seats, int most_seats)
{
    return format->least_seats <= most_seats && least_seats <= format->most_seats;
}

void format_names(int least_seats, int most_seats, struct strings *names)
{
    for (const struct format *format = formats; format < formats + COUNT(formats); format++)
        if (suits(format, least_seats, most_seats))
            strings_add(names, format->name);
}

int format_default_seats(const struct game *game, const char *name, size_t bots)
{
    int seats = (int)MIN(bots, GAME_MAX_SEATS);
    for (const struct format *format = formats; name && format < formats + COUNT(formats); format++)
        if (text_equal(format->name, name))
            seats = MAX(format->least_seats, MIN(seats, format->most_seats));
    return MAX(game->least_seats, MIN(seats, game->most_seats));
}

const struct format *format_find(const struct settings *settings, const char *name,
                                 struct error *error)
{
    static const char *const words[GAME_MAX_SEATS] = {"one",  "two", "three", "four",
                                                      "five", "six", "seven", "eight"};
    int seats = settings_seats(settings);
    for (const struct format *format = formats; format < formats + COUNT(formats); format++)
        if (suits(format, seats, seats) && (!name || text_equal(format->name, name)))
            return format;
    struct strings suitable = {0};
    format_names(seats, seats, &suitable);
    error_set(error, ERROR_USAGE, "%s, a game for %s, has no format '%s'", settings->game->name,
              words[seats - 1], name);
    fail_with_choices(error, name, &suitable);
    strings_free(&suitable);
    return NULL;
}
