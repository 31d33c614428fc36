/* A Code Royale bot after a design that placed 12th in the 2018 contest. README.md has the
 * strategy. Each turn goes:
 *
 *   position.c   sums up the field
 *   jobs.c       says what each site is worth, and as what
 *   planning.c   picks the job worth most after the walk there, which routing.c finds
 *   evasion.c    takes over when knights would catch the queen, and when she is far enough ahead;
 *                judge.c rates the states that it reaches
 *   training.c   spends the gold, or saves it for a wave
 */
#ifndef CHOKUDAI_H
#define CHOKUDAI_H

#include "chokudai_routing.h"

struct settings {
    int nodes; /* turns that the evasion may play ahead, each time it runs */
    bool search, cover, tangents;
    bool skip_empty, keep_away, advance; /* the site rules */
    int64_t safety_stop_ns;              /* of CPU time in one search */
};

struct job {
    int site; /* ROYALE_NONE if there is nothing to do */
    enum royale_building building;
};

/* What the bot keeps from turn to turn. */
struct chokudai {
    struct settings settings;
    struct royale_view view;
    int job_site;
    bool opening; /* until the first barracks stands */
    bool in_wave; /* from the release of a wave until its gold is spent */
};

/* What the decisions of one turn need to know. */
struct position {
    const struct chokudai *bot;
    const struct royale_state *state;
    int me, enemy;
    const struct royale_unit *queen, *enemy_queen;
    int gold, income, lead_hp;
    int mines, towers, barracks;
    int front_barracks; /* ours nearest the enemy queen, or ROYALE_NONE */
    bool is_rich, is_leading;
    bool enemy_has_barracks;
    struct royale_point danger; /* where knights come from: that barracks, else the enemy queen */
    double threat;              /* knights under way or about to be, in batches, up to 2 */
    struct obstacles obstacles;
    struct royale_state model; /* the state with only what can harm the queen, to look ahead in */
};

/* Leaves `bot->view` for the caller to start. */
void chokudai_start(struct chokudai *bot, const struct settings *settings);
/* Answers the input that `bot->view` has just read. */
struct royale_command chokudai_decide(struct chokudai *bot);

void chokudai_survey(const struct chokudai *bot, struct position *position);

struct offer {
    struct job job;
    double worth; /* in turns of the queen's time; -INFINITY if the site is of no use */
};
struct offer chokudai_appraise(const struct position *position, int site);

struct job chokudai_choose_job(const struct position *position);
/* The command that takes the job a turn further from this state. */
struct royale_command chokudai_work(const struct position *position,
                                    const struct royale_state *state, struct job job);
/* Whether the queen would lose HP within the next few turns by keeping to the job. */
bool chokudai_would_be_caught(const struct position *position, struct job job);

/* Builds or strengthens the nearest tower, walking there first if need be. */
struct royale_command chokudai_fortify(const struct royale_state *state, int me, bool spare_mines);
/* The value of a state of the model apart from the queen's HP: towers and mines, less the
 * knights. */
double chokudai_outlook(const struct position *position, const struct royale_state *state);
/* How good a state of the model is for the queen. */
double chokudai_judge(const struct position *position, const struct royale_state *state);
struct royale_command chokudai_evade(const struct position *position);

/* The sites to train at, among `allowed`. Updates `bot->in_wave`. */
uint32_t chokudai_train(struct chokudai *bot, const struct position *position, uint32_t allowed);

static inline int count_sites(uint32_t sites)
{
    return __builtin_popcount(sites);
}

static inline bool trains_knights(const struct royale_site *site, int seat)
{
    return royale_holds(site, seat, ROYALE_BARRACKS) && site->creep_type == ROYALE_KNIGHT;
}

/* How far a point is from the seat's own edge of the field. */
static inline double depth_of(struct royale_point at, int seat)
{
    return seat ? ROYALE_WIDTH - at.x : at.x;
}

/* Plays a turn in which the enemy queen stands still. */
static inline void play_alone(struct royale_state *state, int me, struct royale_command command)
{
    struct royale_command commands[2] = {royale_wait(), royale_wait()};
    commands[me] = command;
    royale_step(state, commands);
}

#endif
