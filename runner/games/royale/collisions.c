/* Pushing bodies apart, where nearly all of a turn's time goes.
 *
 * The referee's pass gives each body a row: the units, then the sites. In its row a body is clamped
 * to the field and pushed apart from each other one, and every push takes effect at once.
 * This file makes the same pushes in the same order, but looks at far fewer pairs:
 *
 * - Sites are nearly always at rest. Then their rows can only push units, each on its own, and the
 *   site index says which sites a unit is near. Only on a map that did not converge are the sites'
 *   rows played in full.
 * - A unit's neighbours are picked several at a time in single precision, with some slack. Doubles
 *   decide, and the neighbours are picked again when pushes have used up the slack. */
#include "runner/games/royale/royale_phases.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

enum {
    MAX_SETTLING_PASSES = 999,
    SITE_MARGIN = 90, /* between a site's rim and the field's edge */
    SITE_REBOUND = 20,
    LANES = 4,
    BLOCK = 32, /* units whose bits share a word */
    MAX_UNITS = ROYALE_MAX_CREEPS + 2,
    SLACK = 6,
};

#define LEAST_OVERLAP 1e-6
#define FLOAT_ERROR 0.25F /* far above what rounding a coordinate to a float can cost */
#define NOWHERE 1e9F
/* Keeps the position of the current row's unit in registers. */
#define ALWAYS_INLINE inline __attribute__((always_inline))

/* The share of an overlap by which a unit gives way to another; both by type, from the queen. */
#define SHARE(own, other) ((double)(other) / ((own) + (other)))
#define SHARES(own)                                                                                \
    {                                                                                              \
        SHARE(own, 10000), SHARE(own, 400), SHARE(own, 900), SHARE(own, 2000)                      \
    }
static const double shares[4][4] = {SHARES(10000), SHARES(400), SHARES(900), SHARES(2000)};

typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));

/* The units in the order of their rows, with single-precision copies of their circles. */
struct unit_rows {
    int count;
    struct royale_unit *units[MAX_UNITS];
    float x[MAX_UNITS + LANES], y[MAX_UNITS + LANES], radius[MAX_UNITS + LANES];
};

struct contact {
    double overlap;
    struct royale_point direction;
};

static ALWAYS_INLINE bool find_contact(struct royale_point from, struct royale_point to,
                                       double reach, struct contact *contact)
{
    if (!royale_within(to, from, reach))
        return false;
    contact->overlap = reach - royale_distance(to, from);
    contact->direction = royale_direction(from, to);
    return contact->overlap > LEAST_OVERLAP;
}

static inline double clamped(double value, double least, double most)
{
    value = value < least ? least : value;
    return value > most ? most : value;
}

static inline struct royale_point inside_field(struct royale_point at, double margin)
{
    return royale_point_at(clamped(at.x, margin, ROYALE_WIDTH - margin),
                           clamped(at.y, margin, ROYALE_HEIGHT - margin));
}

static inline void note_position(struct unit_rows *rows, int row)
{
    rows->x[row] = (float)rows->units[row]->at.x;
    rows->y[row] = (float)rows->units[row]->at.y;
}

static inline void set_row(struct unit_rows *rows, int row, struct royale_unit *unit)
{
    rows->units[row] = unit;
    rows->radius[row] = (float)royale_radius(unit);
    note_position(rows, row);
}

/* The queens follow all creeps, but in the arena each follows her own. */
static void list_units(struct unit_rows *rows, struct royale_state *state)
{
    int creeps = royale_creep_count(state);
    int first_queen = state->rules == ROYALE_ARENA ? state->players[0].creep_count : creeps;
    rows->count = creeps + 2;
    for (int i = 0; i < first_queen; i++)
        set_row(rows, i, &state->creeps[i]);
    set_row(rows, first_queen, &state->players[0].queen);
    for (int i = first_queen; i < creeps; i++)
        set_row(rows, i + 1, &state->creeps[i]);
    set_row(rows, creeps + 1, &state->players[1].queen);
    for (int row = rows->count; row < rows->count + LANES; row++) {
        rows->x[row] = rows->y[row] = NOWHERE;
        rows->radius[row] = 0;
    }
}

static inline lanes load_lanes(const float *values)
{
    lanes loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

static inline uint32_t lanes_below(lanes left, lanes right)
{
#ifdef __SSE__
    return (uint32_t)_mm_movemask_ps(_mm_cmplt_ps(left, right));
#else
    typedef int32_t lane_bits __attribute__((vector_size(sizeof(lanes))));
    lane_bits bits = (left < right) & (lane_bits){1, 2, 4, 8};
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

/* A bit for each unit of the block from `first` whose rim is within SLACK of this circle. */
static inline uint32_t pick_neighbours(const struct unit_rows *rows, int first,
                                       struct royale_point at, float radius)
{
    int count = rows->count - first < BLOCK ? rows->count - first : BLOCK;
    uint32_t picked = 0;
    for (int i = 0; i < count; i += LANES) {
        lanes dx = load_lanes(&rows->x[first + i]) - (float)at.x;
        lanes dy = load_lanes(&rows->y[first + i]) - (float)at.y;
        lanes reach = load_lanes(&rows->radius[first + i]) + (radius + (SLACK + FLOAT_ERROR));
        picked |= lanes_below(dx * dx + dy * dy, reach * reach) << i;
    }
    return picked;
}

static inline uint32_t bits_above(int bit)
{
    return ~UINT32_C(1) << bit;
}

/* The part of a unit's row that meets one block of units. */
static ALWAYS_INLINE bool push_block(struct unit_rows *rows, int row, int first,
                                     struct royale_point *at)
{
    int type = rows->units[row]->type - ROYALE_QUEEN;
    float radius = rows->radius[row];
    uint32_t others = (unsigned)(row - first) < BLOCK ? ~(UINT32_C(1) << (row - first)) : ~0U;
    uint32_t picked = pick_neighbours(rows, first, *at, radius) & others;
    struct royale_point picked_at = *at;
    bool pushed = false;
    while (picked) {
        int bit = lowest_bit(picked);
        picked &= picked - 1;
        struct royale_unit *other = rows->units[first + bit];
        struct contact contact;
        if (!find_contact(*at, other->at, radius + rows->radius[first + bit], &contact))
            continue;
        int other_type = other->type - ROYALE_QUEEN;
        double back = shares[type][other_type] * contact.overlap + 1;
        double forth = shares[other_type][type] * contact.overlap + 1;
        place(at, royale_along(*at, contact.direction, -back));
        place(&other->at, royale_along(other->at, contact.direction, forth));
        note_position(rows, first + bit);
        pushed = true;
        if (!royale_within(*at, picked_at, SLACK)) {
            picked = pick_neighbours(rows, first, *at, radius) & others & bits_above(bit);
            picked_at = *at;
        }
    }
    return pushed;
}

/* `own_row` matters only for a unit at a site's very centre, which goes left in its own row
 * and right in the site's. */
static ALWAYS_INLINE bool leave_site(struct royale_point *at, double radius,
                                     const struct royale_site *site, bool own_row)
{
    struct contact contact;
    if (!find_contact(own_row ? *at : site->at, own_row ? site->at : *at, radius + site->radius,
                      &contact))
        return false;
    double distance = contact.overlap + 1;
    place(at, royale_along(*at, contact.direction, own_row ? -distance : distance));
    return true;
}

static ALWAYS_INLINE bool leave_sites(const struct royale_state *state, struct royale_point *at,
                                      double radius, bool own_row)
{
    bool pushed = false;
    for (uint32_t near = sites_near(state, *at); near;) {
        int id = lowest_bit(near);
        near &= near - 1;
        if (leave_site(at, radius, &state->sites[id], own_row)) {
            near = sites_near(state, *at) & bits_above(id);
            pushed = true;
        }
    }
    return pushed;
}

static bool play_unit_row(const struct royale_state *state, struct unit_rows *rows, int row)
{
    struct royale_point at = inside_field(rows->units[row]->at, rows->radius[row]);
    bool pushed = false;
    for (int first = 0; first < rows->count; first += BLOCK)
        pushed |= push_block(rows, row, first, &at);
    pushed |= leave_sites(state, &at, rows->radius[row], true);
    rows->units[row]->at = at;
    note_position(rows, row);
    return pushed;
}

static void clamp_site(struct royale_site *site)
{
    site->at = inside_field(site->at, site->radius + SITE_MARGIN);
}

static bool push_other_sites(struct royale_state *state, struct royale_site *site, int gap)
{
    bool pushed = false;
    for (struct royale_site *other = state->sites; other < state->sites + state->site_count;
         other++) {
        struct contact contact;
        if (other == site
            || !find_contact(site->at, other->at, site->radius + other->radius + gap, &contact))
            continue;
        double distance = 0.5 * contact.overlap + SITE_REBOUND;
        site->at = royale_along(site->at, contact.direction, -distance);
        other->at = royale_along(other->at, contact.direction, distance);
        pushed = true;
    }
    return pushed;
}

static bool play_moving_site_rows(struct royale_state *state, const struct unit_rows *rows)
{
    bool pushed = false;
    for (struct royale_site *site = state->sites; site < state->sites + state->site_count; site++) {
        clamp_site(site);
        for (int row = 0; row < rows->count; row++)
            pushed |= leave_site(&rows->units[row]->at, rows->radius[row], site, false);
        pushed |= push_other_sites(state, site, 0);
    }
    return pushed;
}

bool royale_collide(struct royale_state *state)
{
    struct unit_rows rows;
    list_units(&rows, state);
    bool pushed = false;
    for (int row = 0; row < rows.count; row++)
        pushed |= play_unit_row(state, &rows, row);
    if (!state->index.at_rest)
        return play_moving_site_rows(state, &rows) || pushed;
    for (int row = 0; pushed && row < rows.count; row++)
        leave_sites(state, &rows.units[row]->at, rows.radius[row], false);
    return pushed;
}

void royale_settle(struct royale_state *state)
{
    for (int pass = 0; pass < MAX_SETTLING_PASSES; pass++)
        if (!royale_collide(state))
            return;
}

bool royale_spread_sites(struct royale_state *state, int gap)
{
    bool pushed = false;
    for (int id = 0; id < state->site_count; id++) {
        clamp_site(&state->sites[id]);
        pushed |= push_other_sites(state, &state->sites[id], gap);
    }
    return pushed;
}

static bool is_at_rest(const struct royale_state *state, int id)
{
    const struct royale_site *site = &state->sites[id];
    struct royale_point proper = rounded(inside_field(site->at, site->radius + SITE_MARGIN));
    if (proper.x != site->at.x || proper.y != site->at.y)
        return false;
    for (const struct royale_site *other = state->sites; other < site; other++)
        if (royale_within(site->at, other->at, site->radius + other->radius))
            return false;
    return true;
}

static void mark_cells(uint32_t *cells, int centre, int reach, int id)
{
    for (int i = (centre - reach) >> INDEX_CELL_SHIFT; i <= (centre + reach) >> INDEX_CELL_SHIFT;
         i++)
        cells[i] |= UINT32_C(1) << id;
}

void royale_index_sites(struct royale_state *state)
{
    struct royale_site_index *index = &state->index;
    index->at_rest = true;
    for (int id = 0; id < state->site_count; id++)
        index->at_rest &= is_at_rest(state, id);

    uint32_t everywhere = index->at_rest ? 0 : (UINT32_C(1) << state->site_count) - 1;
    for (int i = 0; i < INDEX_COLUMNS; i++)
        index->columns[i] = index->rows[i % INDEX_ROWS] = everywhere;
    for (int id = 0; index->at_rest && id < state->site_count; id++) {
        const struct royale_site *site = &state->sites[id];
        int reach = site->radius + royale_creep_kinds[ROYALE_GIANT].radius + ROYALE_TOUCH_GAP;
        mark_cells(index->columns, (int)site->at.x, reach, id);
        mark_cells(index->rows, (int)site->at.y, reach, id);
    }
}
