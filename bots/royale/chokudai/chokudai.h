/* A Code Royale bot after a design that placed 12th in the 2018 contest. README.md has the
 * strategy. Each turn goes:
 *
 *   position.c   sums up the field
 *   jobs.c       says what each site is worth, and as what
 *   planning.c   picks the list of jobs that gains most in a forecast: scenario.c says what the
 *                enemy will train, and forecast.c plays it out
 *   work.c       carries out the first job, by the way that routing.c finds
 *   evasion.c    takes over when knights would catch the queen; judge.c rates the states that it
 *                reaches
 *   training.c   spends the gold, or saves it for a wave
 */
#ifndef CHOKUDAI_H
#define CHOKUDAI_H

#include "chokudai_routing.h"
#include "chokudai_weights.h"

enum {
    MAX_NODES = 7380,
    MAX_JOBS = 12,
    CELL_SHIFT = 4,
    GRID_COLUMNS = 2048 >> CELL_SHIFT,
    GRID_ROWS = 1024 >> CELL_SHIFT,
};

struct settings {
    int nodes; /* turns that the evasion may play ahead, each time it runs */
    int plans; /* lists of jobs that are tried each turn */
    bool search, cover, tangents;
    bool skip_empty, keep_away, advance; /* the site rules */
    int64_t safety_stop_ns;              /* of CPU time in one search */
    struct weights weights;
};

/* A point in single precision, which is faster. */
struct spot {
    float x, y;
};

enum job_kind { JOB_OPEN, JOB_BUILD, JOB_RETREAT }; /* an open job is yet to be chosen */

struct job {
    enum job_kind kind;
    int site;
    enum royale_building building;
    int hp;         /* that a tower is to reach */
    struct spot to; /* where a retreat leads, */
    int turns;      /* and how long it lasts */
};

struct plan {
    int count;
    struct job jobs[MAX_JOBS];
};

/* How far a line of play has got with the plan. */
struct progress {
    struct job job;
    int index;        /* of that job */
    int turns_worked; /* on the plan, rather than in flight */
};

/* What never changes on a map, for looking up. */
struct atlas {
    struct spot centres[ROYALE_MAX_SITES];
    float radii[ROYALE_MAX_SITES];
    uint8_t neighbours[ROYALE_MAX_SITES][ROYALE_MAX_SITES]; /* nearest first, from itself on */
    uint8_t nearest_site[GRID_ROWS][GRID_COLUMNS];
};

/* What the bot keeps from turn to turn. */
struct chokudai {
    struct settings settings;
    struct royale_view view;
    struct atlas atlas;
    struct plan plan;
    uint64_t dice;
    bool has_atlas;
    bool is_evading;
    bool opening; /* until the first barracks stands */
    bool in_wave; /* from the release of a wave until its gold is spent */
    int wave_spent;
};

/* What the decisions of one turn need to know. */
struct position {
    const struct chokudai *bot;
    const struct weights *weights;
    const struct royale_state *state;
    int me, enemy, turns_left;
    const struct royale_unit *queen, *enemy_queen;
    int gold, income, enemy_income;
    int lead_hp;
    int barracks;               /* for knights */
    uint32_t for_giants;        /* our other barracks */
    int front_barracks;         /* ours nearest the enemy queen, or ROYALE_NONE */
    uint32_t enemy_barracks;    /* for knights */
    struct royale_point danger; /* where knights come from: that barracks, else the enemy queen */
    struct obstacles obstacles;
    struct royale_state model; /* the state with only what can harm the queen, to look ahead in */
};

/* Leaves `bot->view` for the caller to start. */
void chokudai_start(struct chokudai *bot, const struct settings *settings);
/* Answers the input that `bot->view` has just read. */
struct royale_command chokudai_decide(struct chokudai *bot);

void chokudai_draw_atlas(const struct royale_state *state, struct atlas *atlas);
void chokudai_survey(const struct chokudai *bot, struct position *position);

/* Improves last turn's plan, which afterwards has at least one job. */
void chokudai_plan(struct chokudai *bot, const struct position *position);
/* The command that takes the job a turn further from this state. */
struct royale_command chokudai_work(const struct position *position,
                                    const struct royale_state *state, const struct job *job);
/* Notes that a turn has led to this state, and goes on to the next job if one is done. */
void chokudai_proceed(const struct position *position, const struct royale_state *state,
                      struct progress *progress);
/* Whether the queen would lose HP within the next few turns by keeping to the plan. */
bool chokudai_would_be_caught(const struct position *position);

/* Builds or strengthens the nearest tower, walking there first if need be. */
struct royale_command chokudai_fortify(const struct royale_state *state, int me);
/* How good a state of the model is for the queen. */
double chokudai_judge(const struct position *position, const struct royale_state *state,
                      const struct progress *progress);
struct royale_command chokudai_evade(const struct position *position);

/* The sites to train at, among `allowed`. Updates `bot->in_wave`. */
uint32_t chokudai_train(struct chokudai *bot, const struct position *position, uint32_t allowed);

/* The thread's CPU time, which does not run while other processes do, so that load cannot change a
 * game. */
int64_t chokudai_cpu_ns(void);

#define FOR_EACH_SITE(id, sites)                                                                   \
    for (uint32_t id##_rest = (sites), id; id##_rest && ((id) = __builtin_ctz(id##_rest), 1);      \
         id##_rest &= id##_rest - 1)

static inline int count_sites(uint32_t sites)
{
    return __builtin_popcount(sites);
}

static inline bool trains_knights(const struct royale_site *site, int seat)
{
    return royale_holds(site, seat, ROYALE_BARRACKS) && site->creep_type == ROYALE_KNIGHT;
}

/* How far a point is from the seat's own edge of the field. */
static inline float depth_of(float x, int seat)
{
    return seat ? ROYALE_WIDTH - x : x;
}

static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

/* 0 at `from`, 1 at `to`, and level beyond both. */
static inline float ramp(float value, float from, float to)
{
    return lesser(greater((value - from) * (1 / (to - from)), 0), 1);
}

static inline struct spot spot_of(struct royale_point at)
{
    return (struct spot){at.x, at.y};
}

static inline float gap_squared(struct spot a, struct spot b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline float gap(struct spot a, struct spot b)
{
    return sqrtf(gap_squared(a, b));
}

/* The site whose rim is nearest. Spots off the field wrap round. */
static inline int site_near(const struct atlas *atlas, struct spot at)
{
    return atlas->nearest_site[((unsigned)(int)at.y >> CELL_SHIFT) % GRID_ROWS]
                              [((unsigned)(int)at.x >> CELL_SHIFT) % GRID_COLUMNS];
}

/* Plays a turn in which the enemy queen stands still. */
static inline void play_alone(struct royale_state *state, int me, struct royale_command command)
{
    struct royale_command commands[2] = {royale_wait(), royale_wait()};
    commands[me] = command;
    royale_step(state, commands);
}

#endif
