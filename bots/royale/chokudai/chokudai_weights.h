/* The bot's policy in numbers. Each is a parameter, declared with the range that is worth tuning.
 * Plans are rated in gold, and evasions in thousandths of the queen's HP. */
#ifndef CHOKUDAI_WEIGHTS_H
#define CHOKUDAI_WEIGHTS_H

/* The field, the parameter's name, its default, its range and its meaning. */
// clang-format off
#define CHOKUDAI_WEIGHTS(X) \
    /* The search for a plan. */ \
    X(patience, "patience", 0.912, 0.87, 0.99, "what is left of a gain that comes a turn later") \
    X(foresight, "foresight", 0.905, 0.85, 0.99, "the same for a loss of HP") \
    X(slack, "slack", 17.7, 0, 40, "the gold that a change may lose early in the search") \
    /* The forecast. */ \
    X(flight_distance, "flight-distance", 145, 0, 300, "she is taken to flee knights this close") \
    X(followers, "followers", 0.387, 0, 1, "of the knights behind the first, the share that hit") \
    X(hit_rate, "hit-rate", 0.73, 0.2, 1, "the share of hits that land on a walking queen") \
    X(enemy_growth, "enemy-growth", 0.35, 0, 4, "income that the enemy is expected to add") \
    /* The queen. */ \
    X(hp, "hp", 5.5, 0, 30, "gold for a point of her HP") \
    X(hp_per_income, "hp-per-income", 1.05, 0, 3, "more for each point of income") \
    X(late_hp, "late-hp", 14, 0, 40, "more near the end") \
    X(last_hp, "last-hp", 220, 0, 700, "and this divided by her HP") \
    X(cornered, "cornered", 2.2, 0, 10, "for a turn at her own edge of the field") \
    X(near_training, "near-training", 3.94, 0, 30, "for a turn by an enemy barracks that trains") \
    /* The opening. */ \
    X(opening_mines, "opening-mines", 1.53, 0, 5, "mines before the first barracks, rounded") \
    X(sideways, "sideways", 40, 0, 200, "for an opening site in the middle of the field") \
    X(early_defence, "early-defence", 0.659, 0, 1, "times the defence, before any barracks") \
    /* Mines. */ \
    X(mine_turns, "mine-turns", 57, 15, 100, "the turns of a mine's yield that count") \
    X(mine_bare, "mine-bare", 0.82, 0.1, 1, "the share of that with no tower before it") \
    X(mine_front, "mine-front", 0.387, 0, 0.8, "the share that it loses near the danger") \
    X(poverty, "poverty", 375, 0, 700, "for having an income at all") \
    /* Towers. */ \
    X(first_towers, "first-towers", 100, 0, 250, "for each of the first three near her") \
    X(defence, "defence", 600, 0, 1500, "for towers without number") \
    X(defence_per_income, "defence-per-income", 23, 0, 150, "more for the enemy's income") \
    X(lead_defence, "lead-defence", 0.4, 0, 2, "the share more when she is far ahead") \
    X(half_defence, "half-defence", 4.11, 1, 8, "the full towers that give half of it") \
    X(tower_linear, "tower-linear", 0.68, 0, 1, "how far a tower counts by HP, not by range") \
    X(tower_front, "tower-front", 190, 0, 400, "for a full tower that claims the middle") \
    /* Barracks. */ \
    X(barracks, "barracks", 780, 100, 1200, "for a barracks near the enemy") \
    X(barracks_way, "barracks-way", 480, 300, 1300, "a way so much longer leaves a third of it") \
    X(extra_barracks, "extra-barracks", 330, 0, 800, "for another, if there is gold for it") \
    X(barracks_turns, "barracks-turns", 17.8, 0, 40, "the turns of income that count as such gold") \
    X(giants, "giants", 230, 0, 800, "for a barracks of giants, when she is behind") \
    /* Training. */ \
    X(rich_turn, "rich-turn", 41.7, 20, 120, "from this turn on she may save for a wave") \
    X(harm_per_batch, "harm-per-batch", 9.5, 0, 13, "she saves if a batch would take fewer HP") \
    X(wave_gold, "wave-gold", 184, 0, 600, "the gold for a wave") \
    X(wave_per_tower, "wave-per-tower", 76, 0, 200, "more for each enemy tower") \
    X(last_wave, "last-wave", 85, 0, 150, "in so many last turns she saves for one wave") \
    /* Evasion. */ \
    X(evade_ahead, "evade-ahead", 280, 0, 1000, "for an HP that a forecast says she will lose") \
    X(evade_knights, "evade-knights", 0.9, 0, 3, "times the cost of the knights about her") \
    X(evade_work, "evade-work", 4.5, 0, 15, "gold for a turn of work on her plan") \
    X(evade_tower, "evade-tower", 335, 0, 1200, "for a tower") \
    X(evade_tower_hp, "evade-tower-hp", 3.2, 0, 8, "for a point of its HP") \
    X(evade_mine, "evade-mine", 450, 0, 2000, "times the root of her income")
// clang-format on

#define CHOKUDAI_WEIGHT_FIELD(field, ...) float field;
struct weights {
    CHOKUDAI_WEIGHTS(CHOKUDAI_WEIGHT_FIELD)
};

#endif
