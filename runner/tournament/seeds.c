#include "runner/tournament/seeds.h"

#include "base/text.h"
#include "runner/games/settings.h"
#include "runner/standings/comparison.h"

#include <search.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

bool fail_other_rules(struct error *error, const struct tournament *tournament, const char *what,
                      const char *stored, const char *asked)
{
    return fail_usage(error, "'%s' has other rules: its %s is %s, not %s; give another --name",
                      tournament->name, what, stored, asked);
}

/* One spelling for each seed, since stored games are found by it. */
static bool respell(const struct game *game, const char *typed, struct short_text *spelt,
                    struct error *error)
{
    uint64_t seed;
    if (!text_to_seed(typed, &seed))
        return fail_usage(error, "a seed is a whole number of at most 64 bits, not '%s'", typed);
    *spelt = seed_text(game, seed);
    return true;
}

static bool apply_master(const struct tournament_request *request, struct tournament *tournament,
                         struct error *error)
{
    uint64_t random_seed;
    randombytes_buf(&random_seed, sizeof random_seed);
    struct short_text master = seed_text(request->game, random_seed);
    /* With a list, the master gives only a knockout's later rounds; those should repeat too. */
    const char *typed = request->seed_list.count > 0 && tournament->id == 0
                            ? request->seed_list.items[0]
                            : request->master_seed;
    if (typed && !respell(request->game, typed, &master, error))
        return false;
    if (tournament->id == 0)
        tournament->master_seed = alloc_text(master.text);
    return !typed || text_equal(tournament->master_seed, master.text)
           || fail_other_rules(error, tournament, "master seed", tournament->master_seed,
                               master.text);
}

static int compare_texts(const void *one, const void *other)
{
    return strcmp(one, other);
}

static void free_nothing(void *text)
{
    (void)text;
}

/* Adds the seeds that are not in the list yet: playing one again would add no evidence. */
static bool extend_list(const struct tournament_request *request, struct strings *list,
                        struct error *error)
{
    void *seen = NULL;
    for (size_t i = 0; i < list->count; i++)
        alloc_checked(tsearch(list->items[i], &seen, compare_texts));
    bool ok = true;
    for (size_t i = 0; ok && i < request->seed_list.count; i++) {
        struct short_text seed;
        ok = respell(request->game, request->seed_list.items[i], &seed, error);
        if (ok && !tfind(seed.text, &seen, compare_texts)) {
            strings_add(list, seed.text);
            alloc_checked(tsearch(list->items[list->count - 1], &seen, compare_texts));
        }
    }
    tdestroy(seen, free_nothing);
    return ok;
}

static bool check_same_source(const struct tournament_request *request,
                              const struct tournament *tournament, struct error *error)
{
    static const char listed[] = "a --seed-list", derived[] = "a master seed";
    bool has_list = tournament->seed_list.count > 0;
    bool differs = has_list ? request->master_seed || request->seeds : request->seed_list.count > 0;
    return tournament->id == 0 || !differs
           || fail_other_rules(error, tournament, "source of seeds", has_list ? listed : derived,
                               has_list ? derived : listed);
}

/* A larger budget keeps a test's error rates, but a verdict is final. */
static bool apply_budget(const struct tournament_request *request, struct tournament *tournament,
                         struct error *error)
{
    struct sequential_settings test = comparison_settings(tournament);
    int64_t pilot = sequential_pilot_seeds(&test), listed = (int64_t)tournament->seed_list.count;
    if (listed > 0 && listed <= pilot)
        return fail_usage(error,
                          "this test needs more than %lld seeds, which only set its scale; list "
                          "more, or give --margin and --cap",
                          (long long)pilot);
    int64_t asked = listed > 0 ? listed - pilot : request->seeds;
    bool open = !tournament->verdict || text_equal(tournament->verdict, "undecided");
    if (asked > 0 && (tournament->id == 0 || (open && asked > test.budget)))
        test.budget = asked;
    json_set_number(tournament->test, "budget", (double)test.budget);
    tournament->seeds = pilot + test.budget;
    return sequential_validate(&test, error);
}

bool seeds_apply(const struct tournament_request *request, struct tournament *tournament,
                 struct error *error)
{
    if (!check_same_source(request, tournament, error) || !apply_master(request, tournament, error)
        || !extend_list(request, &tournament->seed_list, error))
        return false;
    if (tournament->test)
        return apply_budget(request, tournament, error);
    int64_t asked =
        tournament->seed_list.count > 0 ? (int64_t)tournament->seed_list.count : request->seeds;
    if (tournament->id == 0)
        tournament->seeds = asked > 0 ? asked : DEFAULT_SEEDS;
    if (asked <= tournament->seeds)
        return true;
    if (tournament_is_knockout(tournament))
        return fail_other_rules(error, tournament, "number of seeds in a round",
                                format_count(tournament->seeds).text, format_count(asked).text);
    tournament->seeds = asked;
    return true;
}
