/* Thinking time is the larger of CPU time, and wall time less run-queue delay: the bot's, and that
 * of the thread that waits for it. Where the kernel's statistics leave doubt, the bot is charged
 * less.
 *
 * - A quick turn is charged its wall time, without reading the statistics. They are read before a
 *   turn only if the last reading is old, so a turn is charged up to that age too little.
 * - The kernel records a wait only when it ends. While a thread is runnable, only CPU time is
 *   certain.
 * - A bot that slept from one check to the next did not wait for a CPU, so our own delay is not
 *   deducted.
 * - The delay of a thread that ends is lost. We notice by its CPU time, which stays in the
 *   process's clock. Such an interval is charged its CPU time, and measuring starts afresh.
 * - So that this does not let a bot sleep for free, one whose threads end is checked often, and is
 *   charged for each short interval at the end of which it is found asleep.
 * - Time that a hypervisor takes from the core is in no statistic. We notice by a check that comes
 *   late although we did not wait for the core. That interval, too, is charged its CPU time, or
 *   else up to when the check was due if the bot is found asleep. */
#include "runner/seat/stopwatch.h"

#include "base/monotonic.h"

#include <fcntl.h>
#include <sys/param.h>
#include <unistd.h>

#define QUICK_TURN_NS NS_PER_MS
#define FRESH_READING_NS NS_PER_MS
/* Longer than the kernel's tick, so that arming it programs no hardware timer. */
#define CHECK_INTERVAL_NS (20 * NS_PER_MS)
#define CLOSE_CHECK_INTERVAL_NS (2 * NS_PER_MS)
#define CLOSE_CHECKS_LAST_NS NS_PER_S
/* Far more than a timer is late by. */
#define STALL_NS (5 * NS_PER_MS)
/* More than a runtime needs to get from its reply to its next read. */
#define OUT_OF_TURN_NS (500 * NS_PER_US)

void stopwatch_open(struct stopwatch *watch, pid_t pid, bool by_wall_clock)
{
    *watch = (struct stopwatch){.threads = {.pid = pid}, .own_times_fd = -1};
    watch->by_wall_clock = by_wall_clock || clock_getcpuclockid(pid, &watch->cpu_clock) != 0;
    if (watch->by_wall_clock)
        return;
    watch->own_times_fd = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
    watch->latest.wall_ns = monotonic_ns();
    watch->latest.own_delay_ns = run_times_read(watch->own_times_fd).delay_ns;
    watch->latest.delay_ns = watch->latest.own_delay_ns;
}

void stopwatch_close(struct stopwatch *watch)
{
    thread_list_close(&watch->threads);
    if (watch->threads.pid > 0 && watch->own_times_fd >= 0)
        close(watch->own_times_fd);
    watch->own_times_fd = -1;
}

static int64_t read_cpu_ns(const struct stopwatch *watch)
{
    struct timespec time;
    if (clock_gettime(watch->cpu_clock, &time) != 0)
        return watch->latest.cpu_ns;
    return timespec_to_ns(time);
}

/* `now_ns` was taken first, so every wait that ended before it is in the reading. */
static struct stopwatch_reading take_reading(struct stopwatch *watch, int64_t now_ns)
{
    int64_t cpu_before_ns = read_cpu_ns(watch);
    struct run_times living = thread_list_times(&watch->threads);
    int64_t cpu_ns = read_cpu_ns(watch);
    int64_t own_delay_ns = run_times_read(watch->own_times_fd).delay_ns;
    return (struct stopwatch_reading){
        .wall_ns = now_ns,
        .cpu_ns = cpu_ns,
        .delay_ns = living.delay_ns + own_delay_ns,
        .own_delay_ns = own_delay_ns,
        .ended_least_ns = cpu_before_ns - living.running_ns,
        .ended_most_ns = cpu_ns - living.running_ns,
    };
}

static void refresh_between_turns(struct stopwatch *watch, int64_t now_ns)
{
    struct stopwatch_reading reading = take_reading(watch, now_ns);
    int64_t in_turns_ns = MAX(0, watch->stopped_ns - watch->latest.wall_ns);
    if (watch->stopped_ns && reading.cpu_ns - watch->latest.cpu_ns > in_turns_ns + OUT_OF_TURN_NS)
        watch->ran_out_of_turn = true;
    watch->latest = reading;
}

static int64_t plan_check(struct stopwatch *watch, int64_t now_ns, int64_t left_ns)
{
    bool closely =
        watch->threads_ended_at_ns && now_ns - watch->threads_ended_at_ns < CLOSE_CHECKS_LAST_NS;
    watch->due_ns = now_ns + MIN(left_ns, closely ? CLOSE_CHECK_INTERVAL_NS : CHECK_INTERVAL_NS);
    return watch->due_ns;
}

int64_t stopwatch_start(struct stopwatch *watch, int64_t now_ns, int64_t limit_ns)
{
    if (!watch->by_wall_clock && now_ns - watch->latest.wall_ns > FRESH_READING_NS) {
        refresh_between_turns(watch, now_ns);
        /* Taking the reading is not charged to the bot. A wait during it may be deducted twice. */
        now_ns = watch->latest.wall_ns = monotonic_ns();
    }
    watch->base = watch->latest;
    watch->base.wall_ns = watch->started_ns = now_ns;
    watch->charged_ns = watch->base_share_ns = watch->cpu_ns = watch->waiting_ns = 0;
    watch->was_asleep = false;
    return plan_check(watch, now_ns, limit_ns);
}

/* Charges this much for the interval up to the latest reading, and makes that reading the base. */
static int64_t charge_afresh(struct stopwatch *watch, int64_t interval_ns)
{
    watch->charged_ns += interval_ns;
    watch->base_share_ns = watch->charged_ns;
    watch->base = watch->latest;
    return watch->charged_ns;
}

/* Charges the interval since the latest reading. Returns the most that the turn may have cost. */
static int64_t charge(struct stopwatch *watch, int64_t now_ns, bool is_asleep, bool has_answered)
{
    struct stopwatch_reading reading = take_reading(watch, now_ns);
    int64_t before_turn_ns = MAX(0, watch->started_ns - watch->latest.wall_ns);
    int64_t cpu_ns = MAX(0, reading.cpu_ns - watch->latest.cpu_ns - before_turn_ns);
    int64_t interval_ns = now_ns - watch->latest.wall_ns - before_turn_ns;
    int64_t stall_ns = now_ns - watch->due_ns - (reading.own_delay_ns - watch->latest.own_delay_ns);
    bool slept_through = watch->was_asleep && is_asleep && cpu_ns == 0;
    watch->latest = reading;
    watch->was_asleep = is_asleep;
    watch->cpu_ns += cpu_ns;

    if (slept_through)
        return charge_afresh(watch, interval_ns);
    if (reading.ended_most_ns > watch->base.ended_least_ns) {
        if (reading.ended_least_ns > watch->base.ended_most_ns)
            watch->threads_ended_at_ns = now_ns;
        int64_t sleep_ns = is_asleep ? MIN(interval_ns, CLOSE_CHECK_INTERVAL_NS) : 0;
        return charge_afresh(watch, MAX(cpu_ns, sleep_ns));
    }
    int64_t undelayed_ns = watch->base_share_ns + now_ns - watch->base.wall_ns
                           - (reading.delay_ns - watch->base.delay_ns);
    if (stall_ns > STALL_NS) {
        int64_t sleep_ns = is_asleep ? undelayed_ns - stall_ns - watch->charged_ns : 0;
        return charge_afresh(watch, MAX(cpu_ns, sleep_ns));
    }
    watch->charged_ns += cpu_ns;
    /* Waits that are not over did not hold up an answer. */
    if (is_asleep || has_answered)
        watch->charged_ns = MAX(watch->charged_ns, undelayed_ns);
    return MAX(watch->charged_ns, undelayed_ns);
}

int64_t stopwatch_check(struct stopwatch *watch, int64_t now_ns, int64_t limit_ns)
{
    if (watch->by_wall_clock) {
        watch->charged_ns = now_ns - watch->started_ns;
        return plan_check(watch, now_ns, limit_ns - watch->charged_ns);
    }
    int64_t at_most_ns = charge(watch, now_ns, thread_list_is_asleep(&watch->threads), false);
    watch->waiting_ns = MAX(0, now_ns - watch->started_ns - at_most_ns);
    /* Counted from now, and never at once: the bot needs the core that we are on. */
    return plan_check(watch, monotonic_ns(), MAX(limit_ns - at_most_ns, QUICK_TURN_NS));
}

int64_t stopwatch_stop(struct stopwatch *watch, int64_t now_ns)
{
    watch->stopped_ns = now_ns;
    if (watch->by_wall_clock || now_ns - watch->started_ns < QUICK_TURN_NS)
        watch->charged_ns = MAX(0, now_ns - watch->started_ns);
    else
        charge(watch, now_ns, false, true);
    watch->waiting_ns = MAX(0, now_ns - watch->started_ns - watch->charged_ns);
    return watch->charged_ns;
}
