#include "base/stats/duel_graph.h"

#include "base/alloc.h"

#include <stdlib.h>

enum direction { TOOK_FROM = 1, GAVE_TO = 2 };

/* A depth-first search. Each bot's edges are a linked list, whose links count from 1. */
struct graph_walk {
    struct graph_edge {
        uint32_t to, next;
    } * edges;
    uint32_t edge_count;
    uint32_t *untried; /* each bot's first edge that has not been followed */
    bool *reached;
    size_t *path;     /* from the start to the current bot */
    size_t *labels;   /* the bot from which each was reached */
    size_t *finished; /* the bots, in the order in which the search left them */
    size_t finished_count;
};

static void add_edge(struct graph_walk *walk, uint32_t from, uint32_t to)
{
    walk->edges[++walk->edge_count] = (struct graph_edge){to, walk->untried[from]};
    walk->untried[from] = walk->edge_count;
}

static void add_edges(struct graph_walk *walk, const struct rivalry *rivalry, int directions)
{
    bool took = rivalry->taken > 0, gave = rivalry->given > 0;
    if ((directions & TOOK_FROM && took) || (directions & GAVE_TO && gave))
        add_edge(walk, rivalry->first, rivalry->second);
    if ((directions & TOOK_FROM && gave) || (directions & GAVE_TO && took))
        add_edge(walk, rivalry->second, rivalry->first);
}

static void visit(struct graph_walk *walk, size_t start)
{
    size_t depth = 0;
    walk->path[depth++] = start;
    walk->reached[start] = true;
    while (depth > 0) {
        size_t bot = walk->path[depth - 1];
        if (walk->untried[bot] == 0) {
            walk->labels[bot] = start;
            walk->finished[walk->finished_count++] = bot;
            depth--;
            continue;
        }
        struct graph_edge edge = walk->edges[walk->untried[bot]];
        walk->untried[bot] = edge.next;
        if (!walk->reached[edge.to])
            walk->path[depth++] = edge.to;
        walk->reached[edge.to] = true;
    }
}

/* Starts from each bot in turn, or from the last to the first of `starts` if that is given. The
 * caller frees `labels` and `finished`. */
static struct graph_walk walk_all(const struct rivalries *rivalries, int directions,
                                  const size_t *starts)
{
    size_t count = rivalries->bots;
    struct graph_walk walk = {.edges = alloc_zeroed(2 * rivalries->count + 1, sizeof *walk.edges),
                              .untried = alloc_zeroed(count, sizeof(uint32_t)),
                              .reached = alloc_zeroed(count, sizeof(bool)),
                              .path = alloc_zeroed(count, sizeof(size_t)),
                              .labels = alloc_zeroed(count, sizeof(size_t)),
                              .finished = alloc_zeroed(count, sizeof(size_t))};
    for (size_t at = 0; at < rivalries->count; at++)
        add_edges(&walk, &rivalries->items[at], directions);
    for (size_t i = 0; i < count; i++) {
        size_t bot = starts ? starts[count - 1 - i] : i;
        if (!walk.reached[bot])
            visit(&walk, bot);
    }
    free(walk.edges);
    free(walk.untried);
    free(walk.reached);
    free(walk.path);
    return (struct graph_walk){.labels = walk.labels, .finished = walk.finished};
}

size_t *duel_graph_groups(const struct rivalries *rivalries)
{
    struct graph_walk walk = walk_all(rivalries, TOOK_FROM | GAVE_TO, NULL);
    free(walk.finished);
    return walk.labels;
}

/* Kosaraju's algorithm. */
size_t *duel_graph_components(const struct rivalries *rivalries)
{
    struct graph_walk forward = walk_all(rivalries, TOOK_FROM, NULL);
    struct graph_walk backward = walk_all(rivalries, GAVE_TO, forward.finished);
    free(forward.labels);
    free(forward.finished);
    free(backward.finished);
    return backward.labels;
}
