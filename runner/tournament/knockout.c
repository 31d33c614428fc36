#include "runner/tournament/knockout.h"

#include "db/tables/brackets.h"

#include <stdlib.h>

/* Returns the seeding in a slot of a bracket of `size`; for 8 they are 0 7, 3 4, 1 6, 2 5. */
static size_t seeding_at(size_t slot, size_t size)
{
    size_t seeding = 0;
    for (size_t width = 2; width <= size; width *= 2)
        if (slot & (size / width))
            seeding = width - 1 - seeding;
    return seeding;
}

static void draw_first_round(const struct tournament *tournament, struct bracket_round *round)
{
    size_t bots = tournament->entrant_count, size = 1;
    while (size < bots)
        size *= 2;
    round->number = 1;
    round->places = alloc_resize(round->places, bots, sizeof *round->places);
    for (size_t slot = 0; slot < size; slot++) {
        size_t seeding = tournament->seats == 1 ? slot : seeding_at(slot, size);
        if (seeding < bots)
            round->places[round->count++] = (struct bracket_place){
                .slot = (int)slot,
                .version_id = tournament->entrants[seeding].version_id,
                .withdrawn = tournament->entrants[seeding].withdrawn,
            };
    }
}

/* The size of the match that starts at this place: 2, or 1 for a bye. */
static size_t match_size(const struct bracket_round *round, size_t at)
{
    return at + 1 < round->count && round->places[at].slot / 2 == round->places[at + 1].slot / 2
               ? 2
               : 1;
}

static void plan_solo(const struct bracket_round *round, struct round_plan *plan)
{
    for (size_t i = 0; i < round->count; i++)
        if (!round->places[i].withdrawn)
            plan_add_solo(plan, round->places[i].version_id);
    for (size_t left = (plan->count + 1) / 2; left > 1; left = (left + 1) / 2)
        plan->later_lineups += (int64_t)left;
}

static void plan_duels(const struct bracket_round *round, struct round_plan *plan)
{
    int64_t matches = 0;
    for (size_t at = 0; at < round->count; at += match_size(round, at), matches++) {
        const struct bracket_place *pair = &round->places[at];
        if (match_size(round, at) == 2 && !pair[0].withdrawn && !pair[1].withdrawn)
            plan_add_duel(plan, pair[0].version_id, pair[1].version_id);
    }
    plan->later_lineups = 2 * (matches - 1);
}

bool knockout_plan(struct db *db, const struct tournament *tournament, struct round_plan *plan,
                   struct error *error)
{
    if (!db_begin(db, error))
        return false;
    struct bracket_round round;
    bool ok = bracket_load_latest(db, tournament->id, &round, error);
    if (ok && round.number == 0) {
        draw_first_round(tournament, &round);
        bracket_save(db, tournament->id, &round);
    }
    *plan = (struct round_plan){.round = round.number};
    if (ok && !round.decided)
        (tournament->seats == 1 ? plan_solo : plan_duels)(&round, plan);
    free(round.places);
    return db_end(db, ok, error);
}

static int compare_best_first(const void *one, const void *other)
{
    const struct bracket_place *first = one, *second = other;
    const int64_t leads[] = {
        second->withdrawn - first->withdrawn, first->half_points - second->half_points,
        first->score_sum - second->score_sum, second->faults - first->faults,
        second->position - first->position,
    };
    for (size_t i = 0; i < COUNT(leads); i++)
        if (leads[i] != 0)
            return leads[i] > 0 ? -1 : 1;
    return 0;
}

/* Advances the better half of the bots that have not withdrawn. */
static void decide_among(struct bracket_place *places, size_t count)
{
    qsort(places, count, sizeof *places, compare_best_first);
    size_t present = 0;
    for (size_t i = 0; i < count; i++)
        present += !places[i].withdrawn;
    for (size_t i = 0; i < count; i++)
        places[i].advanced = i < (present + 1) / 2;
}

static void decide(const struct tournament *tournament, struct bracket_round *round)
{
    round->decided = true;
    for (size_t i = 0; tournament_lower_is_better(tournament) && i < round->count; i++)
        round->places[i].score_sum = -round->places[i].score_sum;
    for (size_t at = 0, size; at < round->count; at += size) {
        size = tournament->seats == 1 ? round->count : match_size(round, at);
        decide_among(&round->places[at], size);
    }
}

static void draw_next_round(const struct tournament *tournament, struct bracket_round *round)
{
    size_t kept = 0;
    for (size_t i = 0; i < round->count; i++) {
        struct bracket_place place = round->places[i];
        place.slot = tournament->seats == 1 ? (int)kept : place.slot / 2;
        if (place.advanced)
            round->places[kept++] = place;
    }
    *round = (struct bracket_round){round->number + 1, false, round->places, kept};
}

bool knockout_conclude(struct db *db, const struct tournament *tournament, int round, bool *more,
                       struct error *error)
{
    if (!db_begin(db, error))
        return false;
    struct bracket_round latest;
    bool ok = bracket_load_latest(db, tournament->id, &latest, error);
    /* Another process may have decided it meanwhile. */
    *more = latest.number > round;
    if (ok && latest.number == round && !latest.decided) {
        decide(tournament, &latest);
        bracket_save(db, tournament->id, &latest);
        draw_next_round(tournament, &latest);
        *more = latest.count > 1;
        if (*more)
            bracket_save(db, tournament->id, &latest);
    }
    free(latest.places);
    return db_end(db, ok, error);
}
