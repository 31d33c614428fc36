#include "runner/codenjoy/client/tick_estimate.h"

#include "base/monotonic.h"

#include "base/compare.h"
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Below this, the machine's own delays would pass for late ticks. */
#define SHORTEST_TICK_NS (10 * NS_PER_MS)
/* The network may take a quarter of a tick. */
enum { LATENCY_DIVISOR = 4 };

static void add_sample(struct tick_estimate *estimate, int64_t tick_ns)
{
    estimate->samples_ns[estimate->sample_count++ % TICK_ESTIMATE_SAMPLES] =
        MAX(tick_ns, SHORTEST_TICK_NS);
}

void tick_estimate_add_screens(struct tick_estimate *estimate, int64_t interval_ns)
{
    estimate->has_screen = true;
    add_sample(estimate, interval_ns);
}

/* A bot that is always late sees boards at a multiple of the tick, hence the cap. */
void tick_estimate_add_boards(struct tick_estimate *estimate, int64_t interval_ns, int64_t ticks)
{
    if (!estimate->has_screen)
        add_sample(estimate, MIN(interval_ns / ticks, estimate->nominal_ns));
}

static int64_t tick_ns(const struct tick_estimate *estimate)
{
    size_t count = (size_t)MIN(estimate->sample_count, (int64_t)TICK_ESTIMATE_SAMPLES);
    if (estimate->is_stated || count == 0)
        return estimate->nominal_ns;
    int64_t sorted[TICK_ESTIMATE_SAMPLES];
    memcpy(sorted, estimate->samples_ns, sizeof sorted);
    qsort(sorted, count, sizeof *sorted, compare_int64);
    return sorted[count / 2];
}

int64_t tick_estimate_ticks(const struct tick_estimate *estimate, int64_t interval_ns)
{
    int64_t tick = tick_ns(estimate);
    return MAX(1, (interval_ns + tick / 2) / tick);
}

/* A long wait after a prompt reply means that the server was paused, and counts as no lateness. */
int64_t tick_estimate_late_ticks(const struct tick_estimate *estimate, int64_t interval_ns,
                                 int64_t delay_ns)
{
    int64_t tick = tick_ns(estimate), passed = tick_estimate_ticks(estimate, interval_ns) - 1;
    return MIN(passed, (delay_ns + tick / LATENCY_DIVISOR) / tick);
}
