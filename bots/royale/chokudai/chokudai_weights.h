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
        double turns;
        double hp_lost; /* over the root of her HP */
        double mine_lost;
    } rehearsal;
    /* When to evade. */
    struct {
        double distance; /* to the nearest knight */
        double turns;    /* within which she would be caught */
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
    .place = {.keep_away_distance = 480,
              .near_training = -3.2,
              .near_enemy_queen = -7.2,
              .exposed = -5.9,
              .front_by_the_end = 1.5,
              .front_when_behind = 2.1,
              .enemy_owned = -0.6,
              .same_as_before = 0.9},
    .mine = {.fresh = 3.8,
             .upgrade = 7.7,
             .per_rate = 0.5,
             .gold = 3.8,
             .poor = 4.4,
             .per_income = -0.3,
             .sheltered = 1.5,
             .front = -5.7,
             .far_from_danger = 1.6,
             .in_knights_path = -0.31,
             .threat = -6.5,
             .late = -0.7},
    .tower = {.fresh = -2.7,
              .need = 8.2,
              .front = 0.07,
              .threat = 3.2,
              .per_covering = 0.5,
              .per_rate_lost = -0.9,
              .per_site_claimed = 1,
              .reaches_enemy_queen = -1.8,
              .far_from_danger = -1.1},
    .mend = {.any = -4.7, .weak = 6.1, .need = 2.9, .front = 0.44, .threat = 3.8, .touched = 0},
    .barracks = {.first = 18,
                 .extra = 13,
                 .advance = -5.6,
                 .per_100_gained = 1.9,
                 .near_enemy = 2.9,
                 .threat = -0.7,
                 .per_rate_lost = 0.6,
                 .gold_for_each = 200,
                 .kept_when_rich = 1},
    .replace = {.mine = -10, .tower = -8.2, .tower_hp = -2.8, .barracks = -1.6},
    .rehearsal = {.turns = 11, .hp_lost = -9.5, .mine_lost = -1.6},
    .alarm = {.distance = 600, .turns = 4},
    .lead = {.hp = 15,
             .front = -2,
             .tower = 1.5,
             .alarm_distance = 620,
             .safe_hp_per_turn_left = 0.39,
             .safe_towers = 4},
    .evasion = {.per_knight = -110,
                .per_knight_hp = -5.7,
                .safe_distance = 820,
                .per_100_nearer = -55,
                .per_100_nearer_hp = -3.5,
                .per_tower = 120,
                .per_tower_hp = 1.8,
                .per_guarding_tower = 180,
                .per_income = 130,
                .under_fire = -880,
                .can_build = 160,
                .per_100_from_home = 15,
                .per_turn_from_job = -20},
    .training = {.rich_income = 13,
                 .rich_turn = 58,
                 .harm_per_batch = 4.7,
                 .wave_gold = 340,
                 .last_call_turns = 34},
};

#endif
