#include "beam_surface.h"

struct rows rows_needed(const struct tetris_glass *glass, int lines_needed)
{
    struct rows rows = {.top = smaller(lines_needed, glass->size), .highest_dead = -1};
    if (glass->holes == 0)
        return rows;
    uint64_t holes[TETRIS_MAX_SIZE], covered = 0;
    for (int y = glass->height - 1; y >= 0; y--) {
        holes[y] = covered & ~glass->rows[y];
        covered |= glass->rows[y];
    }
    for (int y = 0; y < rows.top && y < glass->height; y++) {
        if (!holes[y])
            continue;
        rows.top = smaller(rows.top + 1, glass->size);
        rows.holes += __builtin_popcountll(holes[y]);
        rows.dead++;
        rows.highest_dead = y;
    }
    return rows;
}

void surface_trace(struct surface *surface, const struct tetris_glass *glass, int top)
{
    int *heights = surface->walled_heights + 1, size = glass->size;
    int area = 0, lowest = top, well = 0;
    heights[-1] = heights[size] = top;
    for (int x = 0; x < size; x++) {
        heights[x] = smaller(glass->heights[x], top);
        area += heights[x];
        well = heights[x] < lowest ? x : well;
        lowest = smaller(lowest, heights[x]);
    }
    surface->size = size;
    surface->top = top;
    surface->area = area;
    surface->well = heights[size - 1] == lowest ? size - 1 : well;
}

void surface_hide_well(struct surface *surface)
{
    int *well = surface->walled_heights + 1 + surface->well;
    int rim = smaller(well[-1], well[1]);
    surface->area += rim - *well;
    *well = rim;
}

struct roughness surface_roughness(const struct surface *surface)
{
    const int *heights = surface->walled_heights + 1;
    /* The step down from the left wall is about to be counted, and is none. */
    struct roughness roughness = {.steps = heights[0] - surface->top};
    int squares = 0;
    for (int x = 0; x < surface->size; x++) {
        int depth = smaller(heights[x - 1], heights[x + 1]) - heights[x];
        roughness.steps += abs(heights[x - 1] - heights[x]);
        roughness.pits += depth > 0;
        roughness.pit_depth += larger(0, depth - 2);
        squares += heights[x] * heights[x];
    }
    roughness.spread = squares - (double)surface->area * surface->area / surface->size;
    return roughness;
}

struct hollows surface_hollows(const struct surface *surface)
{
    const int *heights = surface->walled_heights + 1;
    struct hollows hollows = {0};
    unsigned cells = 0;
    for (int x = 0; x <= surface->size; x++) {
        unsigned room = (unsigned)(surface->top - heights[x]);
        hollows.overspill += room == 0 ? (int)(-cells % TETRIS_PIECE_CELLS) : 0;
        hollows.count += room == 0 && cells > 0;
        hollows.one_deep += room == 1;
        hollows.two_deep += room == 2;
        hollows.three_deep += room == 3;
        cells = room == 0 ? 0 : cells + room;
    }
    return hollows;
}
