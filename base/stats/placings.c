/* The duels within a game, and within a batch, are not independent. That leaves the Bradley-Terry
 * ratings right, but not their covariance. The excess that rating_intervals.h needs is measured on
 * each batch's surplus: the points that a bot took, less those that the fit expects. A batch's
 * surpluses sum to zero, so their products two by two say all about their spread. */
#include "base/stats/placings.h"

#include "base/alloc.h"
#include "base/stats/rating_intervals.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MOST_DUELS = PLACINGS_MAX_SEATS * (PLACINGS_MAX_SEATS - 1) / 2 };

/* Batches that happen to agree would give no interval, so this many of independent games are added
 * to the measured spread. */
static const double ADDED_BATCHES = 1;
/* A bot's own dispersion is mixed with this many batches of everybody's. */
static const double POOLED_BATCHES = 20;

/* Returns how many there are. */
static size_t list_duels(const struct placed_game *game, struct rivalry *duels)
{
    size_t count = 0;
    const struct placing *end = game->placings + game->seats;
    for (const struct placing *own = game->placings; own < end; own++)
        for (const struct placing *other = game->placings; other < end; other++) {
            double taken = (own->rank < other->rank) + (own->rank == other->rank) / 2.0;
            if (own->bot < other->bot)
                duels[count++] = (struct rivalry){own->bot, other->bot, taken, .given = 1 - taken};
        }
    return count;
}

static bool is_seated(const struct placed_game *game, size_t bot)
{
    for (int seat = 0; seat < game->seats; seat++)
        if (game->placings[seat].bot == bot)
            return true;
    return false;
}

int64_t placings_count_meetings(struct placed_games games, size_t bot, size_t other, int64_t enough)
{
    int64_t count = 0, last_batch = 0;
    for (size_t at = 0; at < games.count && count < enough; at++) {
        const struct placed_game *game = &games.items[at];
        if (is_seated(game, bot) && is_seated(game, other)) {
            count += count == 0 || game->batch != last_batch;
            last_batch = game->batch;
        }
    }
    return count;
}

/* Sums over the given games. */
struct bot_spread {
    double batches, duels;
    double squares;     /* of its batches' surpluses */
    double information; /* what that would be for independent duels */
};

struct spread {
    struct rivalries *rivalries;
    const struct strengths *strengths;
    int seats;
    struct bot_spread *bots, all;
    /* For each rivalry, with room for `capacity`: */
    double *excess, *given_duels;
    size_t capacity;
    /* Of one batch: */
    double *surpluses;
    bool *is_present;
    size_t *present, present_count;
};

static size_t place_of(struct spread *spread, size_t bot, size_t other)
{
    size_t at = rivalries_add(spread->rivalries, bot, other, 0, 0, 0);
    if (at == spread->capacity) {
        spread->capacity = 2 * at + 1;
        spread->excess = alloc_resize(spread->excess, spread->capacity, sizeof(double));
        spread->given_duels = alloc_resize(spread->given_duels, spread->capacity, sizeof(double));
        for (size_t i = at; i < spread->capacity; i++)
            spread->excess[i] = spread->given_duels[i] = 0;
    }
    return at;
}

static void add_side(struct spread *spread, size_t bot, double surplus, double information)
{
    if (!spread->is_present[bot])
        spread->present[spread->present_count++] = bot;
    spread->is_present[bot] = true;
    spread->surpluses[bot] += surplus;
    spread->bots[bot].duels++;
    spread->bots[bot].information += information;
    spread->all.duels++;
    spread->all.information += information;
}

static void add_game(struct spread *spread, const struct placed_game *game)
{
    struct rivalry duels[MOST_DUELS];
    for (size_t i = list_duels(game, duels); i-- > 0;) {
        struct rivalry_forecast forecast = strengths_forecast(spread->strengths, &duels[i]);
        add_side(spread, duels[i].first, forecast.surplus, forecast.information);
        add_side(spread, duels[i].second, -forecast.surplus, forecast.information);
        size_t at = place_of(spread, duels[i].first, duels[i].second);
        spread->given_duels[at]++;
    }
    spread->seats = MAX(spread->seats, game->seats);
}

static void close_batch(struct spread *spread)
{
    const size_t *end = spread->present + spread->present_count;
    for (const size_t *bot = spread->present; bot < end; bot++) {
        double surplus = spread->surpluses[*bot];
        for (const size_t *other = bot + 1; other < end; other++) {
            size_t at = place_of(spread, *bot, *other);
            spread->excess[at] -= surplus * spread->surpluses[*other];
        }
        spread->bots[*bot].batches++;
        spread->bots[*bot].squares += surplus * surplus;
        spread->all.batches++;
        spread->all.squares += surplus * surplus;
        spread->surpluses[*bot] = 0;
        spread->is_present[*bot] = false;
    }
    spread->present_count = 0;
}

/* How many times as much the bot's points vary as those of independent duels. */
static double dispersion_of(const struct spread *spread, size_t bot)
{
    double weight = POOLED_BATCHES / spread->all.batches;
    return (spread->bots[bot].squares + weight * spread->all.squares)
           / (spread->bots[bot].information + weight * spread->all.information);
}

/* Each bot's batches, which the caller frees. Those that were not given are of the usual size. */
static int64_t *count_observations(const struct spread *spread)
{
    const struct rivalries *rivalries = spread->rivalries;
    double *duels = alloc_zeroed(rivalries->bots, sizeof *duels);
    for (size_t at = 0; at < rivalries->count; at++) {
        const struct rivalry *rivalry = &rivalries->items[at];
        duels[rivalry->first] += rivalry->taken + rivalry->given;
        duels[rivalry->second] += rivalry->taken + rivalry->given;
    }
    int64_t *observations = alloc_zeroed(rivalries->bots, sizeof *observations);
    for (size_t bot = 0; bot < rivalries->bots; bot++) {
        const struct bot_spread *own = &spread->bots[bot];
        double earlier = (duels[bot] - own->duels) * spread->all.batches / spread->all.duels;
        /* Without any given duel it is NAN, and one observation gives no interval. */
        observations[bot] = (int64_t)fmax(own->batches + ceil(earlier), 1);
    }
    free(duels);
    return observations;
}

/* Puts in the variance of the games that were not given and that of the added batches, and takes
 * out that of independent duels. Among equal bots, a place varies (seats + 1) / 3 times as much as
 * its duels would by themselves. */
static void finish_excess(struct spread *spread, const int64_t *observations)
{
    for (size_t at = 0; at < spread->rivalries->count; at++) {
        const struct rivalry *rivalry = &spread->rivalries->items[at];
        if (!rivalry_is_played(rivalry))
            continue;
        double batches = (double)MIN(observations[rivalry->first], observations[rivalry->second]);
        double ratio = ADDED_BATCHES / batches * (spread->seats + 1) / 3 - 1;
        double earlier = 1 - spread->given_duels[at] / (rivalry->taken + rivalry->given);
        if (earlier > 0)
            ratio += earlier
                     * fmax(dispersion_of(spread, rivalry->first),
                            dispersion_of(spread, rivalry->second));
        spread->excess[at] += ratio * strengths_forecast(spread->strengths, rivalry).information;
    }
}

static struct spread measure_spread(struct placed_games games, struct rivalries *rivalries,
                                    const struct strengths *strengths)
{
    struct spread spread = {
        rivalries,
        strengths,
        .bots = alloc_zeroed(rivalries->bots, sizeof(struct bot_spread)),
        .excess = alloc_zeroed(rivalries->count, sizeof(double)),
        .given_duels = alloc_zeroed(rivalries->count, sizeof(double)),
        .capacity = rivalries->count,
        .surpluses = alloc_zeroed(rivalries->bots, sizeof(double)),
        .is_present = alloc_zeroed(rivalries->bots, sizeof(bool)),
        .present = alloc_zeroed(rivalries->bots, sizeof(size_t)),
    };
    for (size_t at = 0; at < games.count; at++) {
        add_game(&spread, &games.items[at]);
        if (at + 1 == games.count || games.items[at + 1].batch != games.items[at].batch)
            close_batch(&spread);
    }
    return spread;
}

static void spread_free(struct spread *spread)
{
    free(spread->bots);
    free(spread->excess);
    free(spread->given_duels);
    free(spread->surpluses);
    free(spread->is_present);
    free(spread->present);
}

struct bradley_terry placings_fit(struct placed_games games, struct rivalries *rivalries,
                                  const enum bot_role *roles)
{
    struct strengths strengths = strengths_fit(rivalries);
    struct skyline inverse = skyline_invert(&strengths.curvature);
    struct spread spread = measure_spread(games, rivalries, &strengths);
    int64_t *observations = count_observations(&spread);
    finish_excess(&spread, observations);
    struct bradley_terry fit = rating_intervals(&(struct interval_inputs){
        rivalries, &strengths, &inverse, roles, spread.excess, observations});
    free(observations);
    spread_free(&spread);
    skyline_free(&inverse);
    strengths_free(&strengths);
    return fit;
}
