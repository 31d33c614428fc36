#include "runner/match/core_loan.h"

#include "base/monotonic.h"

#include <pthread.h>
#include <stdio.h>

/* Cores belong to the process, whichever supervisor has started their workers. */
static struct {
    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t ended;
    struct core_lender *lenders;
    struct core_lender *lending; /* NULL between loans */
    uint64_t number;             /* of the latest loan */
    int borrowers;
    int64_t began_ns;
} loans = {PTHREAD_MUTEX_INITIALIZER, .ended = PTHREAD_COND_INITIALIZER};

static int64_t deadline_ns(void)
{
    return loans.began_ns + CORE_LOAN_LONGEST_S * NS_PER_S;
}

static void end_loan(void)
{
    int64_t now_ns = monotonic_ns(), ended_ns = now_ns < deadline_ns() ? now_ns : deadline_ns();
    loans.lending->lends_from_ns = ended_ns + (ended_ns - loans.began_ns);
    loans.lending = NULL;
    pthread_cond_broadcast(&loans.ended);
}

static void end_overdue_loan(void)
{
    if (loans.lending && monotonic_ns() >= deadline_ns())
        end_loan();
}

void core_lender_join(struct core_lender *lender, int core)
{
    pthread_mutex_lock(&loans.lock);
    *lender = (struct core_lender){.core = core, .next = loans.lenders};
    loans.lenders = lender;
    pthread_mutex_unlock(&loans.lock);
}

void core_lender_wait(struct core_lender *lender, bool is_replaying)
{
    pthread_mutex_lock(&loans.lock);
    while (loans.lending && loans.lending == lender) {
        struct timespec deadline = timespec_from_ns(deadline_ns());
        pthread_cond_clockwait(&loans.ended, &loans.lock, CLOCK_MONOTONIC, &deadline);
        end_overdue_loan();
    }
    lender->is_replaying = is_replaying;
    lender->must_abandon = lender->has_left;
    pthread_mutex_unlock(&loans.lock);
}

void core_lender_end_game(struct core_lender *lender)
{
    pthread_mutex_lock(&loans.lock);
    lender->is_replaying = false;
    pthread_mutex_unlock(&loans.lock);
}

void core_lender_leave(struct core_lender *lender)
{
    pthread_mutex_lock(&loans.lock);
    struct core_lender **link = &loans.lenders;
    while (*link && *link != lender)
        link = &(*link)->next;
    if (*link)
        *link = lender->next;
    if (loans.lending == lender)
        end_loan();
    lender->must_abandon = lender->has_left = true;
    pthread_mutex_unlock(&loans.lock);
}

static void start_loan(int usable_cores)
{
    int64_t now_ns = monotonic_ns();
    struct core_lender *able = NULL;
    int busy_cores = 0;
    for (struct core_lender *lender = loans.lenders; lender; lender = lender->next, busy_cores++)
        if (!lender->is_replaying && now_ns >= lender->lends_from_ns)
            able = lender;
    if (!able || busy_cores < usable_cores)
        return;
    able->must_abandon = true;
    loans.lending = able;
    loans.number++;
    loans.borrowers = 0;
    loans.began_ns = now_ns;
}

static void move_to(const cpu_set_t *cores)
{
    if (sched_setaffinity(0, sizeof *cores, cores) != 0)
        perror("A thread stays on the cores that it has");
}

struct core_loan core_loan_begin(void)
{
    struct core_loan loan = {0};
    if (sched_getaffinity(0, sizeof loan.cores_before, &loan.cores_before) != 0)
        return loan;
    cpu_set_t lent;
    CPU_ZERO(&lent);
    pthread_mutex_lock(&loans.lock);
    end_overdue_loan();
    if (!loans.lending)
        start_loan(CPU_COUNT(&loan.cores_before));
    if (loans.lending) {
        loans.borrowers++;
        loan.number = loans.number;
        CPU_SET(loans.lending->core, &lent);
    }
    pthread_mutex_unlock(&loans.lock);
    if (loan.number)
        move_to(&lent);
    return loan;
}

void core_loan_end(const struct core_loan *loan)
{
    if (!loan->number)
        return;
    move_to(&loan->cores_before);
    pthread_mutex_lock(&loans.lock);
    if (loans.lending && loans.number == loan->number && --loans.borrowers == 0)
        end_loan();
    pthread_mutex_unlock(&loans.lock);
}
