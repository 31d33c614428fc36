#include "tests/support/simulated_ladder.h"

#include "base/stats/elo.h"
#include "tests/support/numbers.h"

#include <stdlib.h>

enum { QUEUED_BATCHES = 4, FIELD = 30 };

struct simulated_ladder simulated_ladder_create(int seats, uint64_t seed)
{
    struct matchmaker_setup setup = {
        .seats = seats, .placement_games = SIMULATED_PLACEMENT_GAMES, .seed = ~seed};
    return (struct simulated_ladder){
        .seats = seats, .luck = 1, .dice = seed, .matchmaker = matchmaker_create(setup)};
}

void simulated_ladder_free(struct simulated_ladder *ladder)
{
    matchmaker_destroy(ladder->matchmaker);
    free(ladder->bots);
    free(ladder->played.items);
}

size_t simulated_ladder_enter(struct simulated_ladder *ladder, double strength, int64_t owner)
{
    struct fitted_version unrated = {.id = (int64_t)ladder->count + 1, .rating = NO_ESTIMATE};
    ladder->bots = alloc_grow(ladder->bots, ladder->count, sizeof *ladder->bots);
    ladder->bots[ladder->count] =
        (struct simulated_bot){.strength = strength, .seconds = 1e-3, .fitted = unrated};
    matchmaker_enter(ladder->matchmaker, unrated, owner);
    return ladder->count++;
}

void simulated_ladder_enter_field(struct simulated_ladder *ladder, size_t count, double deviation)
{
    for (size_t i = 0; i < count; i++)
        simulated_ladder_enter(ladder, deviation * draw_normal(&ladder->dice),
                               (int64_t)ladder->count + 1);
}

/* With Gumbel's distribution, every two seats have the odds of the Elo scale. */
static double draw_luck(struct simulated_ladder *ladder)
{
    if (ladder->seats == 1)
        return ladder->luck * draw_normal(&ladder->dice);
    return ladder->luck * ELO_PER_LOG_ODDS * -log(-log(draw_uniform(&ladder->dice)));
}

/* Invents one game's outcomes, and keeps them for the fit. The matchmaker is not told. */
static void invent_game(struct simulated_ladder *ladder, const struct lineup *lineup,
                        struct seat_outcome *outcomes)
{
    for (int seat = 0; seat < ladder->seats; seat++) {
        struct simulated_bot *bot = &ladder->bots[lineup->version_ids[seat] - 1];
        outcomes[seat] = (struct seat_outcome){lineup->version_ids[seat], 1,
                                               bot->strength + draw_luck(ladder), bot->seconds};
        moments_add(&bot->scores, outcomes[seat].score);
        bot->games++;
        ladder->seconds += bot->seconds;
    }
    struct placed_game game = {.batch = ladder->batches, .seats = ladder->seats};
    for (int seat = 0; seat < ladder->seats; seat++) {
        for (int other = 0; other < ladder->seats; other++)
            outcomes[seat].rank += outcomes[other].score > outcomes[seat].score;
        game.placings[seat] = (struct placing){(uint16_t)(outcomes[seat].version_id - 1),
                                               (uint16_t)outcomes[seat].rank};
    }
    struct placed_games *played = &ladder->played;
    played->items = alloc_grow(played->items, played->count, sizeof game);
    played->items[played->count++] = game;
}

static void play_batch(struct simulated_ladder *ladder, struct round_plan *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        struct seat_outcome outcomes[GAME_MAX_SEATS];
        invent_game(ladder, &batch->lineups[i], outcomes);
        matchmaker_take(ladder->matchmaker, outcomes);
    }
    ladder->batches++;
    plan_clear(batch);
}

bool simulated_ladder_step(struct simulated_ladder *ladder, bool even_if_settled)
{
    struct round_plan queue[QUEUED_BATCHES] = {{0}};
    size_t count = 0;
    while (count < QUEUED_BATCHES
           && matchmaker_next(ladder->matchmaker, even_if_settled, &queue[count]))
        count++;
    for (size_t i = 0; i < count; i++)
        play_batch(ladder, &queue[i]);
    return count > 0;
}

static void tally_pairs(struct placed_games games, struct rivalries *rivalries)
{
    for (size_t i = 0; i < games.count; i += 2) {
        const struct placing *home = games.items[i].placings, *away = games.items[i + 1].placings;
        int lead = home[1].rank - home[0].rank + away[0].rank - away[1].rank;
        rivalries_add(rivalries, home[0].bot, home[1].bot, 1 + lead / 2.0, 1 - lead / 2.0,
                      lead * lead);
    }
}

/* As the standings do it. */
static struct bradley_terry fit_games(const struct simulated_ladder *ladder)
{
    enum bot_role *roles = alloc_zeroed(ladder->count, sizeof *roles);
    for (size_t i = 0; i < ladder->count; i++)
        roles[i] =
            ladder->bots[i].games < SIMULATED_PLACEMENT_GAMES ? ROLE_PROVISIONAL : ROLE_PLACED;
    struct rivalries rivalries = {.bots = ladder->count};
    (ladder->seats > 2 ? tally_placings : tally_pairs)(ladder->played, &rivalries);
    struct bradley_terry fit = ladder->seats > 2 ? placings_fit(ladder->played, &rivalries, roles)
                                                 : bradley_terry_fit(&rivalries, true, roles);
    rivalries_free(&rivalries);
    free(roles);
    return fit;
}

/* Fits all games, and tells the matchmaker. */
static void fit_all(struct simulated_ladder *ladder)
{
    struct bradley_terry fit = ladder->seats > 1 ? fit_games(ladder) : (struct bradley_terry){0};
    for (size_t i = 0; i < ladder->count; i++) {
        struct simulated_bot *bot = &ladder->bots[i];
        bot->fitted.games = bot->games;
        bot->fitted.rating = fit.bots ? fit.bots[i].elo : moments_estimate(bot->scores);
        bot->fitted.group = fit.bots ? fit.bots[i].group + 1 : 0;
        bot->in_average = fit.bots && fit.bots[i].in_average;
        matchmaker_rate(ladder->matchmaker, bot->fitted);
    }
    bradley_terry_free(&fit);
}

/* Until a tenth more than the games since `start` have been played. False if there was none. */
static bool play_until_fit(struct simulated_ladder *ladder, size_t start, size_t least_games)
{
    size_t before = ladder->played.count, due = before + least_games + (before - start) / 10;
    while (ladder->played.count < due && simulated_ladder_step(ladder, false))
        continue;
    fit_all(ladder);
    return ladder->played.count > before;
}

void simulated_ladder_play(struct simulated_ladder *ladder, size_t games)
{
    size_t start = ladder->played.count;
    while (ladder->played.count < games && play_until_fit(ladder, start, 500))
        continue;
}

void simulated_ladder_settle(struct simulated_ladder *ladder)
{
    simulated_ladder_play(ladder, SIZE_MAX);
}

bool simulated_ladder_covers(const struct simulated_ladder *ladder, size_t bot)
{
    struct moments average = {0};
    for (size_t i = 0; i < ladder->count; i++)
        if (ladder->bots[i].in_average)
            moments_add(&average, ladder->bots[i].strength);
    double truth = ladder->bots[bot].strength - average.mean;
    struct estimate rating = ladder->bots[bot].fitted.rating;
    return rating.low <= truth && truth <= rating.high;
}

static void play_duel(struct simulated_ladder *ladder, int64_t first_id, int64_t second_id)
{
    struct round_plan batch = {0};
    plan_add_duel(&batch, first_id, second_id);
    play_batch(ladder, &batch);
}

/* The bots from `first` on meet each one before them once. */
static void play_evenly(struct simulated_ladder *ladder, int64_t first)
{
    for (; first <= (int64_t)ladder->count; first++)
        for (int64_t second = 1; second < first; second++)
            play_duel(ladder, first, second);
}

/* Even pairing gets a field with as many games, evenly paired, which suits it better. */
static void establish_field(struct simulated_ladder *ladder, enum pairing_rule rule)
{
    simulated_ladder_enter_field(ladder, FIELD, 300);
    simulated_ladder_settle(ladder);
    size_t games = ladder->played.count;
    if (rule == PAIR_BY_MATCHMAKER)
        return;
    free(ladder->played.items);
    ladder->played = (struct placed_games){0};
    while (ladder->played.count < games)
        play_evenly(ladder, 1);
}

/* About a round of the newcomer's, and a fit. False if the matchmaker rests. */
static bool play_on(struct simulated_ladder *ladder, enum pairing_rule rule)
{
    if (rule == PAIR_BY_MATCHMAKER)
        return play_until_fit(ladder, ladder->played.count, (size_t)2 * FIELD);
    play_evenly(ladder, rule == PAIR_ALL_EVENLY ? 1 : FIELD + 1);
    fit_all(ladder);
    return true;
}

struct newcomer_trial simulate_newcomer(enum pairing_rule rule, uint64_t seed)
{
    struct simulated_ladder ladder = simulated_ladder_create(2, seed);
    establish_field(&ladder, rule);
    double best = -INFINITY;
    for (size_t i = 0; i < FIELD; i++)
        best = fmax(best, ladder.bots[i].strength);
    size_t newcomer = simulated_ladder_enter(&ladder, best + 100 * draw_uniform(&ladder.dice), 0);
    size_t start = ladder.played.count;
    struct newcomer_trial trial = {0};
    while (!trial.is_narrow && play_on(&ladder, rule)) {
        struct estimate rating = ladder.bots[newcomer].fitted.rating;
        trial.is_narrow = rating.high - rating.value <= 40;
    }
    trial.games = (int64_t)(ladder.played.count - start);
    trial.is_covered = simulated_ladder_covers(&ladder, newcomer);
    simulated_ladder_free(&ladder);
    return trial;
}
