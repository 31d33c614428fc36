/* A plan is a placement for each of the first few pieces. Each round extends the plans in the beam
 * by every placement of one more piece, and keeps the `width` cheapest results. */
#include "beam_search.h"

#include "beam_surface.h"

#include <math.h>

struct plan {
    struct tetris_piece first; /* the only placement that will really be played */
    double spent;              /* the cost of its moves */
    double cost;               /* that, and the cost of its position */
    struct position position;
};

/* Plans are large, so they stay where they are in `store` and only `ranked` is kept in order. The
 * entry after the last plan points to room for a candidate. */
struct beam {
    int width, count;
    struct plan *ranked[SEARCH_MAX_WIDTH + 1];
    struct plan store[SEARCH_MAX_WIDTH + 1];
};

static void beam_clear(struct beam *beam, int width)
{
    beam->width = width;
    beam->count = 0;
    for (int i = 0; i <= width; i++)
        beam->ranked[i] = &beam->store[i];
}

static struct plan *beam_candidate(const struct beam *beam)
{
    return beam->ranked[beam->count];
}

static double beam_cost_to_beat(const struct beam *beam)
{
    return beam->count < beam->width ? INFINITY : beam->ranked[beam->count - 1]->cost;
}

/* Keeps the candidate if it is among the cheapest. One that costs just the same as another is
 * nearly always that plan in another order, and would only crowd out real alternatives. */
static void beam_consider_candidate(struct beam *beam)
{
    struct plan *candidate = beam_candidate(beam);
    if (candidate->cost >= beam_cost_to_beat(beam))
        return;
    int rank = 0;
    while (rank < beam->count && beam->ranked[rank]->cost < candidate->cost)
        rank++;
    if (rank < beam->count && beam->ranked[rank]->cost == candidate->cost)
        return;
    for (int i = beam->count; i > rank; i--)
        beam->ranked[i] = beam->ranked[i - 1];
    beam->ranked[rank] = candidate;
    beam->count += beam->count < beam->width;
}

static void consider_placement(struct beam *into, const struct outlook *outlook,
                               const struct plan *plan, struct tetris_piece placement)
{
    struct plan *next = beam_candidate(into);
    const struct position *before = &plan->position;
    struct position *after = &next->position;
    struct tetris_outcome outcome = tetris_try(&before->glass, placement, &after->glass);
    bool is_first = plan->first.figure == TETRIS_NONE;
    next->first = is_first ? placement : plan->first;
    after->previews_used = is_first ? 0 : before->previews_used + 1;
    after->lines_needed = before->lines_needed - outcome.lines;
    after->cells = before->cells + TETRIS_PIECE_CELLS - outcome.lost_cells
                   - outcome.lines * before->glass.size;
    next->spent = plan->spent + cost_of_move(outlook, before->lines_needed, outcome);
    next->cost =
        next->spent + cost_of_position(outlook, after, beam_cost_to_beat(into) - next->spent);
    beam_consider_candidate(into);
}

static bool lies_in_lane(const struct position *position, struct tetris_piece placement)
{
    (void)position;
    struct tetris_point cells[TETRIS_PIECE_CELLS];
    tetris_cells(placement, cells);
    for (int i = 1; i < TETRIS_PIECE_CELLS; i++)
        if (cells[i].x / 2 != cells[0].x / 2)
            return false;
    return true;
}

/* Whether it covers no free cell in the rows that the level needs. */
static bool spares_needed_rows(const struct position *position, struct tetris_piece placement)
{
    const struct tetris_glass *glass = &position->glass;
    if (tetris_lies_flush(glass, placement))
        return true;
    if (placement.y + TETRIS_PIECE_CELLS / 2 < position->lines_needed)
        return false;
    struct tetris_point cells[TETRIS_PIECE_CELLS];
    tetris_cells(placement, cells);
    for (int i = 0; i < TETRIS_PIECE_CELLS; i++) {
        int height = glass->heights[cells[i].x];
        bool rests = height >= position->lines_needed;
        for (int j = 0; j < TETRIS_PIECE_CELLS; j++)
            rests |= cells[j].x == cells[i].x && cells[j].y == height;
        if (!rests)
            return false;
    }
    return true;
}

/* Keeps the placements that pass the test, unless none does. Returns how many are left. */
static int prefer(bool (*test)(const struct position *, struct tetris_piece),
                  const struct position *position, struct tetris_piece *placements, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (test(position, placements[i]))
            placements[kept++] = placements[i];
    return kept > 0 ? kept : count;
}

/* Three placements in four cover a free cell. They are considered only in a difficult position, or
 * when a level's last clear is a short one. */
static bool can_insist_on_flush(const struct position *position)
{
    const struct tetris_glass *glass = &position->glass;
    return position->lines_needed >= BEST_CLEAR && glass->height + HEADROOM <= glass->size
           && (glass->holes == 0 || rows_needed(glass, position->lines_needed).holes == 0);
}

static void extend(struct beam *into, const struct outlook *outlook, const struct plan *plan,
                   struct tetris_piece piece)
{
    const struct position *position = &plan->position;
    if (position->lines_needed <= 0) { /* No more pieces land on this level. */
        *beam_candidate(into) = *plan;
        beam_consider_candidate(into);
        return;
    }
    /* No plan may count on a blocked preview's way out: its board will draw other cells there. */
    if (plan->first.figure != TETRIS_NONE && !tetris_fits(&position->glass, piece))
        return;
    struct tetris_piece placements[TETRIS_MAX_PLACEMENTS];
    int count = tetris_placements(&position->glass, piece, placements);
    if (outlook->level->needs_lanes)
        count = prefer(lies_in_lane, position, placements, count);
    else if (can_insist_on_flush(position) && !outlook_sees_end(outlook))
        count = prefer(spares_needed_rows, position, placements, count);
    for (int i = 0; i < count; i++)
        consider_placement(into, outlook, plan, placements[i]);
}

struct tetris_piece search_best_placement(const struct outlook *outlook, int width)
{
    static struct beam beams[2];
    const struct tetris_board *board = outlook->board;
    struct plan start = {.position = {.lines_needed = outlook->level->lines_needed,
                                      .cells = tetris_cell_count(&board->glass),
                                      .glass = board->glass}};
    struct beam *beam = &beams[0], *next = &beams[1];
    beam_clear(beam, width);
    extend(beam, outlook, &start, board->piece);

    for (int i = 0; i < TETRIS_PREVIEWS && i + 1 != outlook->ticks_left; i++) {
        beam_clear(next, width);
        struct tetris_piece piece = tetris_spawn(board->next[i], board->glass.size);
        for (int rank = 0; rank < beam->count; rank++)
            extend(next, outlook, beam->ranked[rank], piece);
        if (next->count == 0) /* The previews have run out, or every plan overflows here. */
            break;
        struct beam *spare = beam;
        beam = next;
        next = spare;
    }
    return beam->count > 0 ? beam->ranked[0]->first : board->piece;
}
