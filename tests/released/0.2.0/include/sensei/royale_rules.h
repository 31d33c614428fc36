/* Code Royale's state, and the function that plays a turn. The runner plays its games with this
 * very code. Part of sensei/royale.h. */
#ifndef SENSEI_ROYALE_RULES_H
#define SENSEI_ROYALE_RULES_H

#include "royale_geometry.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    ROYALE_WIDTH = 1920,
    ROYALE_HEIGHT = 1000,
    ROYALE_TURNS = 200, /* under the published rules; see royale_turns() */
    ROYALE_LEAGUES = 4,
    ROYALE_MAX_SITES = 24,
    ROYALE_MAX_CREEPS = 428, /* all that the gold on the richest map can buy */
    ROYALE_STARTING_GOLD = 100,
    ROYALE_QUEEN_RADIUS = 30,
    ROYALE_QUEEN_SPEED = 60,
    ROYALE_SIGHT = 300,   /* how far a queen sees a site's gold */
    ROYALE_TOUCH_GAP = 5, /* bodies whose rims are closer than this touch */
    ROYALE_TOWER_NEW_HP = 200,
    ROYALE_TOWER_ADDED_HP = 100,
    ROYALE_TOWER_MAX_HP = 800,
    ROYALE_TOWER_DECAY_HP = 4, /* each turn */
    ROYALE_NONE = -1,          /* no site, no structure, no owner */
};

/* The published referee's rules, or those of CodinGame's online arena. */
enum royale_rule_set { ROYALE_PUBLISHED, ROYALE_ARENA };

enum {
    ROYALE_ARENA_TURNS = 250,
    ROYALE_ARENA_KNIGHT_HP = 25,
    ROYALE_ARENA_CREEP_LIMIT = 30, /* of a player's creeps on the field and in one TRAIN */
};

/* Both have the codes of the game's input. */
enum royale_unit_type { ROYALE_QUEEN = -1, ROYALE_KNIGHT, ROYALE_ARCHER, ROYALE_GIANT };
enum royale_structure { ROYALE_MINE, ROYALE_TOWER, ROYALE_BARRACKS };

struct royale_creep_kind {
    int radius, speed, hp;
    int cost, batch, training_turns; /* `cost` buys `batch` creeps */
};
/* By type: knight, archer, giant. The HP are those of the published rules; see royale_creep_hp().
 */
extern const struct royale_creep_kind royale_creep_kinds[3];

struct royale_unit {
    struct royale_point at;
    int16_t id; /* the queens are 0 and 1, and no creep's is used twice in a game */
    int16_t owner, type, hp;
};

struct royale_site {
    struct royale_point at;
    int16_t radius;
    int16_t gold, max_rate;
    int16_t structure, owner;       /* ROYALE_NONE on a free site */
    int16_t rate;                   /* of a mine; these five are 0 for other structures */
    int16_t hp, range;              /* of a tower */
    int16_t turns_left, creep_type; /* of a barracks, which is idle with no turns left */
};

/* Why a command was dropped. */
enum royale_warning {
    ROYALE_NO_WARNING,
    ROYALE_NOT_OWN_BARRACKS,
    ROYALE_STILL_TRAINING,
    ROYALE_LISTED_TWICE,
    ROYALE_TOO_LITTLE_GOLD,
    ROYALE_ENEMY_SITE,
    ROYALE_TOO_MANY_CREEPS, /* only in the arena */
};

struct royale_player {
    struct royale_unit queen;
    int32_t gold;
    int32_t creep_count;
    int32_t gold_mined, creeps_trained, structures_built, warnings; /* in the game so far */
    int16_t train_warning, build_warning;                           /* in the last turn */
    bool disqualified;
};

/* The rules' own notes on where the sites are; bots leave them alone. A column or a row of the
 * field has a bit for each site that a unit in it might touch. */
struct royale_site_index {
    uint32_t columns[64], rows[32];
    bool at_rest; /* no site will move again */
};

/* A whole game. It holds no pointer, so assignment copies it; royale_copy() is faster. Players are
 * numbered by seat. */
struct royale_state {
    int32_t league;
    int32_t turn; /* the next to be played, from 0 */
    int32_t site_count;
    int32_t next_unit_id;
    bool over;
    uint8_t rules; /* an enum royale_rule_set; a byte fits where release 0.1.0 had padding */
    struct royale_player players[2];
    struct royale_site sites[ROYALE_MAX_SITES];
    struct royale_site_index index;
    struct royale_unit creeps[ROYALE_MAX_CREEPS]; /* player 0's, then player 1's; oldest first */
};

enum royale_action { ROYALE_WAIT, ROYALE_MOVE, ROYALE_BUILD };

enum royale_building {
    ROYALE_BUILD_MINE,
    ROYALE_BUILD_TOWER,
    ROYALE_BUILD_KNIGHTS, /* a barracks for them */
    ROYALE_BUILD_ARCHERS,
    ROYALE_BUILD_GIANTS,
};

/* A player's answer for one turn. All zeros waits and trains nothing. */
struct royale_command {
    enum royale_action action;
    int32_t x, y; /* to move to */
    int32_t site; /* to build on */
    enum royale_building building;
    uint32_t train; /* a bit for each site: 1u << id */
};

/* Sets up the game that the referee makes of this seed. Leagues go from 1 to 4. The rules are
 * the published ones; the arena has the same maps, so for its game set `rules` afterwards. */
void royale_start(struct royale_state *state, int league, int64_t seed);
/* Plays a turn with a command for each seat. Returns false once the game is over. A command that
 * names no site of this map, or builds what the league lacks, disqualifies its player. */
bool royale_step(struct royale_state *state, const struct royale_command commands[2]);
/* Whether the league has this building. */
bool royale_allows(int league, enum royale_building building);
/* The site that the queen touches, or ROYALE_NONE if she touches none or several. */
int royale_touched_site(const struct royale_state *state, int seat);
/* The range of a tower with this HP. */
int royale_tower_range(int site_radius, int hp);

/* The most turns that this game can have. */
static inline int royale_turns(const struct royale_state *state)
{
    return state->rules == ROYALE_ARENA ? (int)ROYALE_ARENA_TURNS : (int)ROYALE_TURNS;
}

/* The HP of a new creep of this type. */
static inline int royale_creep_hp(const struct royale_state *state, int type)
{
    return state->rules == ROYALE_ARENA && type == ROYALE_KNIGHT ? (int)ROYALE_ARENA_KNIGHT_HP
                                                                 : royale_creep_kinds[type].hp;
}

static inline int royale_creep_count(const struct royale_state *state)
{
    return state->players[0].creep_count + state->players[1].creep_count;
}

/* The first of the seat's `creep_count` creeps. */
static inline const struct royale_unit *royale_creeps(const struct royale_state *state, int seat)
{
    return state->creeps + (seat ? state->players[0].creep_count : 0);
}

/* Copies only the part in use: 1.5 kB, and 24 bytes a creep. */
static inline void royale_copy(struct royale_state *to, const struct royale_state *from)
{
    size_t creep_bytes = (size_t)royale_creep_count(from) * sizeof(struct royale_unit);
    memcpy(to, from, offsetof(struct royale_state, creeps) + creep_bytes);
}

static inline int royale_score(const struct royale_state *state, int seat)
{
    return state->players[seat].disqualified ? -1 : state->players[seat].queen.hp;
}

static inline int royale_radius(const struct royale_unit *unit)
{
    return unit->type == ROYALE_QUEEN ? (int)ROYALE_QUEEN_RADIUS
                                      : royale_creep_kinds[unit->type].radius;
}

static inline bool royale_touches(const struct royale_unit *unit, const struct royale_site *site)
{
    return royale_within(unit->at, site->at, royale_radius(unit) + site->radius + ROYALE_TOUCH_GAP);
}

static inline bool royale_holds(const struct royale_site *site, int seat,
                                enum royale_structure structure)
{
    return site->owner == seat && site->structure == (int)structure;
}

/* Whether the seat's input shows the site's gold and rates. */
static inline bool royale_sees(const struct royale_state *state, int seat,
                               const struct royale_site *site)
{
    return site->owner == seat
           || royale_within(site->at, state->players[seat].queen.at, ROYALE_SIGHT);
}

#ifdef __cplusplus
}
#endif

#endif
