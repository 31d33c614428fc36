/* A rough game, many times faster than the rules, in which to try plans. Only our queen acts.
 * The enemy's creeps move in squads that do not jostle, and its barracks train all they can. */
#ifndef CHOKUDAI_FORECAST_H
#define CHOKUDAI_FORECAST_H

#include "chokudai.h"

enum {
    HORIZON = 24, /* the turns that a plan is played for */
    MAX_SQUADS = 10,
    MAX_BATCHES = 24,
};

/* Knights that run together, or one giant. Towers shoot them one after the other. */
struct squad {
    struct spot at;
    float hp, first_hp; /* of each, and of the one that is being shot */
    int16_t count, type;
};

struct batch {
    int turn, site, type; /* when it appears, from now */
};

/* What stays the same in all forecasts of one turn. */
struct scenario {
    const struct position *position;
    const struct atlas *atlas;
    int batch_count;
    struct batch batches[MAX_BATCHES];
    uint32_t enemy_towers, enemy_training;
    float tower_damage; /* of an average shot */
};

/* The sets of sites are ours, but for `razable`. */
struct forecast {
    int turn; /* from now */
    struct spot queen;
    float hp, mined, unease; /* `unease` sums the costs of the places where she has been */
    uint32_t mines, towers, barracks, razable;
    uint32_t for_giants; /* among the barracks */
    float gold[ROYALE_MAX_SITES], rate[ROYALE_MAX_SITES], tower_hp[ROYALE_MAX_SITES];
    int next_batch, squad_count;
    struct squad squads[MAX_SQUADS];
};

void chokudai_expect(const struct position *position, struct scenario *scenario);
/* `state` is the present one, or one that follows from the model. */
void chokudai_forecast_start(const struct scenario *scenario, const struct royale_state *state,
                             struct forecast *forecast);
/* Plays a turn of the job. Returns whether the queen built. */
bool chokudai_forecast_turn(const struct scenario *scenario, struct forecast *forecast,
                            const struct job *job);

/* The HP that she would lose after a state of the model, if she went on to fortify. */
float chokudai_peril(const struct scenario *scenario, const struct royale_state *state);

#endif
