/* Measures of the part of a glass that matters: the rows that the level still needs. */
#ifndef BEAM_SURFACE_H
#define BEAM_SURFACE_H

#include <sensei/tetris.h>

/* The rows from the floor up to `top` hold as many without a hole as the level needs. */
struct rows {
    int top;
    int holes;
    int dead;         /* rows among them with a hole */
    int highest_dead; /* its y, or -1 */
};

/* The columns' heights, cut off at the top of those rows. */
struct surface {
    int size, top;
    int area; /* under it */
    int well; /* the x of the lowest column, by a wall if there is a choice */
    int walled_heights[TETRIS_MAX_SIZE + 2];
};

struct roughness {
    int steps;     /* the differences between neighbours, summed */
    int pits;      /* columns lower than both neighbours */
    int pit_depth; /* summed, beyond the two cells that pieces other than the I can reach */
    double spread; /* the squared distances from the mean height, summed */
};

/* The room between the surface and the top. Full columns divide it into hollows. */
struct hollows {
    int count;
    int overspill; /* cells that must stick out if each is filled with whole pieces */
    int one_deep, two_deep, three_deep; /* columns with so little room that few pieces fit */
};

struct rows rows_needed(const struct tetris_glass *glass, int lines_needed);
void surface_trace(struct surface *surface, const struct tetris_glass *glass, int top);
/* Raises the well to its lower neighbour, so that it no longer counts as rough. */
void surface_hide_well(struct surface *surface);
struct roughness surface_roughness(const struct surface *surface);
struct hollows surface_hollows(const struct surface *surface);

static inline int smaller(int a, int b)
{
    return a < b ? a : b;
}

static inline int larger(int a, int b)
{
    return a > b ? a : b;
}

#endif
