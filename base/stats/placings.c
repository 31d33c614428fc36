/* The duels within a game, and within a batch, are not independent. That leaves the Bradley-Terry
 * ratings right, but not their covariance V. As in bradley_terry.c it becomes V + V E V, where E is
 * by how much the covariance of the bots' points exceeds that of independent duels. Here it is
 * measured on each batch's surplus: the points that a bot took, less those that the fit expects. */
#include "base/stats/placings.h"

#include "base/alloc.h"
#include "base/stats/cholesky.h"
#include "base/stats/elo.h"

#include <stdlib.h>
#include <sys/param.h>

/* Batches that happen to agree would give no interval, so this many of independent games are added
 * to the measured spread. */
static const double ADDED_BATCHES = 1;

struct duel {
    size_t bot, other;
    double points; /* of `bot` */
};

/* Both sides of each. Returns how many there are. */
static size_t list_duels(const struct placed_game *game, struct duel *duels)
{
    size_t count = 0;
    const struct placing *end = game->placings + game->seats;
    for (const struct placing *own = game->placings; own < end; own++)
        for (const struct placing *other = game->placings; other < end; other++)
            if (own->bot != other->bot)
                duels[count++] =
                    (struct duel){own->bot, other->bot,
                                  (own->rank < other->rank) + (own->rank == other->rank) / 2.0};
    return count;
}

static size_t end_of_batch(struct placed_games games, size_t start)
{
    size_t end = start;
    while (end < games.count && games.items[end].batch == games.items[start].batch)
        end++;
    return end;
}

void placings_tally(struct placed_games games, size_t bots, double *points, double *meetings)
{
    size_t *last_met = alloc_zeroed(bots * bots, sizeof *last_met); /* the end of that batch */
    for (size_t at = 0, end = 0; at < games.count; at++) {
        end = at < end ? end : end_of_batch(games, at);
        struct duel duels[PLACINGS_MAX_SEATS * PLACINGS_MAX_SEATS];
        for (size_t i = list_duels(&games.items[at], duels); i-- > 0;) {
            size_t cell = duels[i].bot * bots + duels[i].other;
            points[cell] += duels[i].points;
            meetings[cell] += last_met[cell] != end;
            last_met[cell] = end;
        }
    }
    free(last_met);
}

/* What is summed over the batches. Tables are of bots by bots. */
struct spread {
    struct bradley_terry *fit;
    double *chances; /* that the row's bot beats the column's */
    double *excess;  /* E, in points squared */
    /* Of one batch: */
    double *surpluses;
    bool *is_present;
    size_t *present, present_count;
};

static void add_game(struct spread *spread, const struct placed_game *game)
{
    struct duel duels[PLACINGS_MAX_SEATS * PLACINGS_MAX_SEATS];
    for (size_t i = list_duels(game, duels); i-- > 0;) {
        size_t bot = duels[i].bot;
        if (!spread->is_present[bot])
            spread->present[spread->present_count++] = bot;
        spread->is_present[bot] = true;
        spread->surpluses[bot] +=
            duels[i].points - spread->chances[bot * spread->fit->count + duels[i].other];
    }
}

static void close_batch(struct spread *spread)
{
    const size_t *end = spread->present + spread->present_count;
    for (const size_t *bot = spread->present; bot < end; bot++)
        for (const size_t *other = spread->present; other < end; other++)
            spread->excess[*bot * spread->fit->count + *other] +=
                spread->surpluses[*bot] * spread->surpluses[*other];
    for (const size_t *bot = spread->present; bot < end; bot++) {
        spread->fit->bots[*bot].observations++;
        spread->surpluses[*bot] = 0;
        spread->is_present[*bot] = false;
    }
    spread->present_count = 0;
}

/* Takes out the covariance of independent duels, and puts in that of the added batches. Among equal
 * bots, a place varies (seats + 1) / 3 times as much as its duels would by themselves. */
static void subtract_independent(struct spread *spread, const double *points, int seats)
{
    const struct bot_rating *bots = spread->fit->bots;
    size_t count = spread->fit->count;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++) {
            double duels = points[i * count + j] + points[j * count + i];
            if (duels == 0)
                continue;
            double variance =
                duels * spread->chances[i * count + j] * spread->chances[j * count + i];
            double batches = (double)MIN(bots[i].observations, bots[j].observations);
            double excess = variance * (ADDED_BATCHES / batches * (seats + 1) / 3 - 1);
            spread->excess[i * count + i] += excess;
            spread->excess[i * count + j] -= excess;
        }
    }
}

/* The caller frees the product. */
static double *multiply(const double *left, const double *right, size_t size)
{
    double *product = alloc_zeroed(size * size, sizeof *product);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < size; j++)
            if (left[i * size + j] != 0)
                row_add_scaled(&product[i * size], &right[j * size], left[i * size + j], size);
    return product;
}

static void add_excess(struct bradley_terry *fit, const double *excess)
{
    size_t count = fit->count;
    double *half = multiply(excess, fit->covariance, count);
    double *whole = multiply(fit->covariance, half, count);
    row_add_scaled(fit->covariance, whole, 1 / (ELO_PER_LOG_ODDS * ELO_PER_LOG_ODDS),
                   count * count);
    free(half);
    free(whole);
    bradley_terry_update_intervals(fit);
}

struct bradley_terry placings_fit(struct placed_games games, const double *points, size_t bots)
{
    struct bradley_terry fit = bradley_terry_fit(points, NULL, bots);
    struct spread spread = {
        .fit = &fit,
        .chances = alloc_zeroed(bots * bots, sizeof(double)),
        .excess = alloc_zeroed(bots * bots, sizeof(double)),
        .surpluses = alloc_zeroed(bots, sizeof(double)),
        .is_present = alloc_zeroed(bots, sizeof(bool)),
        .present = alloc_zeroed(bots, sizeof(size_t)),
    };
    for (size_t i = 0; i < bots; i++)
        for (size_t j = 0; j < bots; j++)
            spread.chances[i * bots + j] =
                elo_to_score(fit.bots[i].elo.value - fit.bots[j].elo.value);
    int seats = 0;
    for (size_t at = 0; at < games.count;) {
        for (size_t end = end_of_batch(games, at); at < end; at++) {
            add_game(&spread, &games.items[at]);
            seats = MAX(seats, games.items[at].seats);
        }
        close_batch(&spread);
    }
    subtract_independent(&spread, points, seats);
    add_excess(&fit, spread.excess);
    free(spread.chances);
    free(spread.excess);
    free(spread.surpluses);
    free(spread.is_present);
    free(spread.present);
    return fit;
}
