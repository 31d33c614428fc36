/* The bot's policy in numbers, tuned by self-play and against other styles of play. Jobs are worth
 * turns of the queen's time: one worth 3 more than another is worth a walk 3 turns longer. */
#ifndef CHOKUDAI_WEIGHTS_H
#define CHOKUDAI_WEIGHTS_H

struct weights {
    /* Until the first barracks stands. */
    struct {
        double mines;     /* before the barracks */
        double last_turn; /* for those mines */
        double sideways;  /* for each step that a site lies towards the enemy's side */
    } opening;
    /* Of any job, by where it is. */
    struct {
        double keep_away_distance;
        double near_training; /* right by an enemy barracks that is training knights */
        double near_enemy_queen;
        double exposed; /* under threat, near the danger, and with no tower's cover */
        double front_by_the_end, front_when_behind;
        double enemy_owned;    /* a mine or a barracks, which she razes */
        double same_as_before; /* against dithering */
    } place;
    struct {
        double fresh, upgrade;
        double per_rate; /* that is still to be had */
        double gold, poor;
        double per_income; /* that she already has */
        double sheltered, front, far_from_danger, in_knights_path, threat;
        double late; /* too late to pay */
    } mine;
    /* A new tower; the last three also count for mending one. */
    struct {
        double fresh;
        double need; /* shared among the towers that she has */
        double front, threat;
        double per_covering;  /* tower that already reaches the site */
        double per_rate_lost; /* of the mine that could stand there */
        double per_site_claimed, reaches_enemy_queen, far_from_danger;
    } tower;
    /* Strengthening a tower. */
    struct {
        double any, weak, need, front, threat, touched;
    } mend;
    struct {
        double first;
        double extra; /* for a wave */
        double advance;
        double per_100_gained; /* by advancing */
        double near_enemy, threat, per_rate_lost;
        double gold_for_each; /* before she wants another */
        double kept_when_rich;
    } barracks;
    /* Building over her own. */
    struct {
        double mine, tower;
        double tower_hp; /* at full HP */
        double barracks;
    } replace;
    struct {
        double jobs; /* the best so many are tried */
        double turns;
        double outlook; /* for 1000 of it */
        double hp_lost; /* over the root of her HP */
        double mine_lost;
    } rehearsal;
    /* When to evade. */
    struct {
        double distance;          /* to the nearest knight */
        double turns;             /* within which she would be caught */
        double hp_for_a_barracks; /* that she will lose for it if she has none */
    } alarm;
    /* Being ahead on HP. */
    struct {
        double hp; /* from here on she is more careful */
        double front, tower, alarm_distance;
        double safe_hp_per_turn_left; /* with such a lead she only evades, */
        double safe_towers;           /* if she has so many towers */
    } lead;
    /* Of a state in the search, where a point of her HP is 1000. */
    struct {
        double per_knight, per_knight_hp, safe_distance;
        double per_100_nearer;    /* than that, for each knight */
        double per_100_nearer_hp; /* and for each of its HP */
        double per_tower, per_tower_hp;
        double per_guarding_tower; /* whose range she is in */
        double per_income, under_fire, can_build, per_100_from_home, per_turn_from_job;
    } evasion;
    struct {
        double rich_income;    /* she is rich with this income, */
        double rich_turn;      /* or from this turn on */
        double harm_per_batch; /* in HP; for less, a rich queen saves */
        double wave_gold;
        double last_call_turns; /* before the end, when all is spent */
    } training;
};

static const struct weights weights = {
    .opening = {.mines = 2, .last_turn = 10, .sideways = 0.6},
    .place = {.keep_away_distance = 340,
              .near_training = -1.4,
              .near_enemy_queen = -6.5,
              .exposed = -6.2,
              .front_by_the_end = 0.34,
              .front_when_behind = 2.9,
              .enemy_owned = -0.11,
              .same_as_before = 1.2},
    .mine = {.fresh = 2.8,
             .upgrade = 6.8,
             .per_rate = 0.43,
             .gold = 4.5,
             .poor = 8.2,
             .per_income = -0.12,
             .sheltered = 2.6,
             .front = -5.1,
             .far_from_danger = 3.5,
             .in_knights_path = 1.1,
             .threat = -7.1,
             .late = -0.35},
    .tower = {.fresh = -2.4,
              .need = 6.6,
              .front = 1.4,
              .threat = 4.4,
              .per_covering = 0.8,
              .per_rate_lost = -1.2,
              .per_site_claimed = 1.1,
              .reaches_enemy_queen = -3,
              .far_from_danger = -1.4},
    .mend = {.any = -4.5, .weak = 5.8, .need = 2.6, .front = 0.9, .threat = 4.3, .touched = -0.17},
    .barracks = {.first = 17,
                 .extra = 15,
                 .advance = -6.1,
                 .per_100_gained = 2.4,
                 .near_enemy = 3.1,
                 .threat = 0,
                 .per_rate_lost = 0.9,
                 .gold_for_each = 170,
                 .kept_when_rich = 1},
    .replace = {.mine = -10, .tower = -7.8, .tower_hp = -2.3, .barracks = -1.4},
    .rehearsal = {.jobs = 3, .turns = 12, .outlook = 0, .hp_lost = -9.9, .mine_lost = -2.7},
    .alarm = {.distance = 590, .turns = 4, .hp_for_a_barracks = 0},
    .lead = {.hp = 12,
             .front = -2.2,
             .tower = 2,
             .alarm_distance = 670,
             .safe_hp_per_turn_left = 0.45,
             .safe_towers = 4},
    .evasion = {.per_knight = -160,
                .per_knight_hp = -8.5,
                .safe_distance = 680,
                .per_100_nearer = -67,
                .per_100_nearer_hp = -3.6,
                .per_tower = 270,
                .per_tower_hp = 2.2,
                .per_guarding_tower = 200,
                .per_income = 110,
                .under_fire = -1100,
                .can_build = 210,
                .per_100_from_home = 14,
                .per_turn_from_job = -22},
    .training = {.rich_income = 13,
                 .rich_turn = 26,
                 .harm_per_batch = 5.7,
                 .wave_gold = 430,
                 .last_call_turns = 34},
};

#endif
