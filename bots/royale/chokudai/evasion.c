/* The Chokudai search. Each depth has a priority queue of states. A sweep goes down the depths,
 * takes the best state of each and puts its successors into the next queue. The first sweep is a
 * greedy line, and each further one widens the search by one, so it can stop at any point: here,
 * when the budget of nodes is spent. */
#include "chokudai_forecast.h"

enum {
    DEPTH = 4,
    USUAL_CROWD = 10,
    FORTIFY = 0,
    WORK = 9, /* on the plan; the actions between these two are the directions */
    ACTIONS = 10,
    MAX_EXPANDED = MAX_NODES / ACTIONS,
};

/* A state is kept only once its node is taken from the queue, which few are. */
struct node {
    double worth;
    const struct branch *parent;
    int action, first_action;
};

struct branch {
    struct progress progress;
    struct royale_state state;
};

/* A binary heap, best first. */
struct queue {
    int count;
    const struct node *nodes[MAX_NODES];
};

struct search {
    const struct position *position;
    struct scenario scenario;
    int expanded, spent;
    double best_worth;
    int best_action;
    struct queue queues[DEPTH];
    struct node nodes[MAX_NODES];
    struct branch branches[MAX_EXPANDED];
};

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

struct royale_command chokudai_fortify(const struct royale_state *state, int me)
{
    uint32_t sites = royale_free_sites(state) | royale_sites_with(state, me, ROYALE_TOWER);
    int touched = royale_touched_site(state, me);
    if (touched != ROYALE_NONE && royale_holds(&state->sites[touched], me, ROYALE_MINE))
        sites |= royale_site_bit(touched);
    if (!sites || !royale_allows(state->league, ROYALE_BUILD_TOWER))
        return royale_wait();
    return royale_build(royale_nearest_site(state, sites, state->players[me].queen.at),
                        ROYALE_BUILD_TOWER);
}

static struct royale_command command_for(const struct position *position,
                                         const struct branch *branch, int action)
{
    static const struct royale_point directions[WORK] = {
        {0, 0}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1},
    };
    const struct royale_state *state = &branch->state;
    int me = position->me;
    if (action == FORTIFY)
        return chokudai_fortify(state, me);
    if (action == WORK)
        return chokudai_work(position, state, &branch->progress.job);
    /* Mirrored, so that ties break alike from both seats. */
    double sign = me ? -1 : 1;
    return chokudai_step(state->players[me].queen.at,
                         royale_point_at(sign * directions[action].x, sign * directions[action].y));
}

static void play(const struct position *position, const struct branch *from, int action,
                 struct branch *to)
{
    royale_copy(&to->state, &from->state);
    to->progress = from->progress;
    play_alone(&to->state, position->me, command_for(position, from, action));
    to->progress.turns_worked += action == WORK;
    chokudai_proceed(position, &to->state, &to->progress);
}

static void consider_leaf(struct search *search, const struct node *leaf,
                          const struct royale_state *state)
{
    /* The forecast can only lower its worth. */
    if (leaf->worth <= search->best_worth)
        return;
    double worth =
        leaf->worth
        - search->position->weights->evade_ahead * chokudai_peril(&search->scenario, state);
    if (worth > search->best_worth) {
        search->best_worth = worth;
        search->best_action = leaf->first_action;
    }
}

/* When her job is the tower that she would fortify, the two actions are one. */
static bool fortifies_anyway(const struct position *position, const struct branch *branch)
{
    struct royale_command fortify = command_for(position, branch, FORTIFY);
    const struct job *job = &branch->progress.job;
    return job->kind == JOB_BUILD && fortify.action == ROYALE_BUILD && job->site == fortify.site
           && job->building == fortify.building;
}

static void expand(struct search *search, int depth)
{
    const struct position *position = search->position;
    const struct node *parent = pop(&search->queues[depth]);
    struct branch *branch = &search->branches[search->expanded++], next;
    if (parent->parent)
        play(position, parent->parent, parent->action, branch);
    int first = FORTIFY + fortifies_anyway(position, branch);
    search->spent += first;
    for (int action = first; action < ACTIONS; action++) {
        struct node *child = &search->nodes[search->spent++];
        play(position, branch, action, &next);
        *child = (struct node){chokudai_judge(position, &next.state, &next.progress), branch,
                               action, depth == 0 ? action : parent->first_action};
        if (depth + 1 < DEPTH)
            push(&search->queues[depth + 1], child);
        else
            consider_leaf(search, child, &next.state);
    }
}

static void sweep_until_spent(struct search *search, const struct settings *settings)
{
    int64_t stop_ns = chokudai_cpu_ns() + settings->safety_stop_ns;
    /* A crowd makes each node dearer. One whole sweep is needed for any answer. */
    int crowd = royale_creep_count(&search->position->model);
    int budget = lesser(settings->nodes, MAX_NODES) * USUAL_CROWD / greater(crowd, USUAL_CROWD);
    budget = greater(budget, DEPTH * ACTIONS);
    for (int before = -1; search->spent > before;) {
        before = search->spent;
        for (int depth = 0; depth < DEPTH; depth++) {
            if (search->spent + ACTIONS > budget || chokudai_cpu_ns() > stop_ns)
                return;
            if (search->queues[depth].count > 0)
                expand(search, depth);
        }
    }
}

struct royale_command chokudai_evade(const struct position *position)
{
    static const struct node root = {0};
    static struct search search; /* 10 MB, of which only the pages in use are ever touched */
    search.position = position;
    chokudai_expect(position, &search.scenario);
    search.expanded = search.spent = 0;
    search.best_worth = -INFINITY;
    search.best_action = FORTIFY;
    for (int depth = 0; depth < DEPTH; depth++)
        search.queues[depth].count = 0;
    royale_copy(&search.branches[0].state, &position->model);
    search.branches[0].progress = (struct progress){.job = position->bot->plan.jobs[0]};
    if (position->bot->settings.search) {
        push(&search.queues[0], &root);
        sweep_until_spent(&search, &position->bot->settings);
    }
    return command_for(position, &search.branches[0], search.best_action);
}
