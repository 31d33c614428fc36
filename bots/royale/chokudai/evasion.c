/* The Chokudai search. Each depth has a priority queue of states. A sweep goes down the depths,
 * takes the best state of each and puts its successors into the next queue. The first sweep is a
 * greedy line, and each further one widens the search by one, so it can stop at any point: here,
 * when the budget of nodes is spent. */
#include "chokudai.h"

#include <time.h>

enum {
    DEPTH = 4,
    FORTIFY = 0, /* the other actions are the directions */
    ACTIONS = 9,
    MAX_QUEUED = ACTIONS * ACTIONS * ACTIONS,
    MAX_NODES = 1 + ACTIONS + ACTIONS * ACTIONS + MAX_QUEUED + 1, /* leaves share the last */
};

struct node {
    double worth;
    int first_action;
    struct royale_state state;
};

/* A binary heap, best first. */
struct queue {
    int count;
    const struct node *nodes[MAX_QUEUED];
};

struct search {
    const struct position *position;
    struct queue queues[DEPTH];
    int stored, spent;
    double best_worth;
    int best_action;
};

/* 10 MB, of which only the pages in use are ever touched. */
static struct node pool[MAX_NODES];

static void push(struct queue *queue, const struct node *node)
{
    int at = queue->count++;
    for (; at > 0 && queue->nodes[(at - 1) / 2]->worth < node->worth; at = (at - 1) / 2)
        queue->nodes[at] = queue->nodes[(at - 1) / 2];
    queue->nodes[at] = node;
}

static const struct node *pop(struct queue *queue)
{
    const struct node *best = queue->nodes[0], *last = queue->nodes[--queue->count];
    int at = 0;
    for (int child = 1; child < queue->count; at = child, child = 2 * at + 1) {
        child +=
            child + 1 < queue->count && queue->nodes[child + 1]->worth > queue->nodes[child]->worth;
        if (queue->nodes[child]->worth <= last->worth)
            break;
        queue->nodes[at] = queue->nodes[child];
    }
    queue->nodes[at] = last;
    return best;
}

struct royale_command chokudai_fortify(const struct royale_state *state, int me, bool spare_mines)
{
    uint32_t sites = royale_free_sites(state) | royale_sites_with(state, me, ROYALE_TOWER);
    int touched = royale_touched_site(state, me);
    if (!spare_mines && touched != ROYALE_NONE
        && royale_holds(&state->sites[touched], me, ROYALE_MINE))
        sites |= royale_site_bit(touched);
    if (!sites || !royale_allows(state->league, ROYALE_BUILD_TOWER))
        return royale_wait();
    return royale_build(royale_nearest_site(state, sites, state->players[me].queen.at),
                        ROYALE_BUILD_TOWER);
}

static struct royale_command command_for(const struct royale_state *state, int me, int action)
{
    static const struct royale_point directions[ACTIONS] = {
        {0, 0}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1},
    };
    if (action == FORTIFY)
        return chokudai_fortify(state, me, false);
    /* Mirrored, so that ties break alike from both seats. */
    double sign = me ? -1 : 1;
    return chokudai_step(state->players[me].queen.at,
                         royale_point_at(sign * directions[action].x, sign * directions[action].y));
}

static void expand(struct search *search, int depth)
{
    const struct node *parent = pop(&search->queues[depth]);
    int me = search->position->me;
    for (int action = 0; action < ACTIONS; action++) {
        struct node *child = &pool[search->stored];
        royale_copy(&child->state, &parent->state);
        play_alone(&child->state, me, command_for(&parent->state, me, action));
        child->worth = chokudai_judge(search->position, &child->state);
        child->first_action = depth == 0 ? action : parent->first_action;
        if (depth + 1 < DEPTH) {
            push(&search->queues[depth + 1], child);
            search->stored++;
        } else if (child->worth > search->best_worth) {
            search->best_worth = child->worth;
            search->best_action = child->first_action;
        }
    }
    search->spent += ACTIONS;
}

/* CPU time, which does not run while other processes do, so that load cannot change a game. */
static int64_t cpu_ns(void)
{
    struct timespec now = {0};
    /* Should this fail, the budget still ends the search. */
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static void sweep_until_spent(struct search *search, const struct settings *settings)
{
    int64_t stop_ns = cpu_ns() + settings->safety_stop_ns;
    for (int before = -1; search->spent > before;) {
        before = search->spent;
        for (int depth = 0; depth < DEPTH; depth++) {
            if (search->spent + ACTIONS > settings->nodes || cpu_ns() > stop_ns)
                return;
            if (search->queues[depth].count > 0)
                expand(search, depth);
        }
    }
}

struct royale_command chokudai_evade(const struct position *position)
{
    struct search search = {
        .position = position, .stored = 1, .best_worth = -INFINITY, .best_action = FORTIFY};
    if (position->bot->settings.search) {
        royale_copy(&pool[0].state, &position->model);
        push(&search.queues[0], &pool[0]);
        sweep_until_spent(&search, &position->bot->settings);
    }
    return command_for(&position->model, position->me, search.best_action);
}
