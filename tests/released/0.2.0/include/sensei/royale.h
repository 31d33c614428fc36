/* The Code Royale SDK, for C and C++: a turn's input as a struct, the exact rules to look ahead
 * with (royale_rules.h), geometry (royale_geometry.h), and commands. Nothing allocates.
 *
 *     static struct royale_view view;
 *     royale_view_begin(&view, start);                  once
 *
 *     royale_read(&view, input, length);                each turn
 *     struct royale_command command = royale_build(7, ROYALE_BUILD_TOWER);
 *     return royale_write(&command, reply, capacity);
 */
#ifndef SENSEI_ROYALE_H
#define SENSEI_ROYALE_H

#include "bot.h"
#include "royale_rules.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The game as one player knows it.
 *
 * Owners in `state` are seats, not the input's "0 is me", since the rules treat the seats
 * differently. The seat is known for sure: player 0's queen is listed first.
 *
 * What the input hides is estimated, so that the state can always be stepped:
 *   - A site never seen is like its mirror image (id ^ 1) if that was seen, else like the average
 *     site at that distance from the centre.
 *   - An enemy mine starts at rate 1, and gains 1 for each turn that its queen stands still by it.
 *   - A site out of sight loses what its mine yields, and is empty if the mine went with none of
 *     our units near.
 *   - The enemy's gold follows from those yields and from the training that its barracks show.
 * The input has no unit ids, so the creeps' change from turn to turn, and the players' totals and
 * warnings are 0. On turn 0 the queens are up to half a unit from where they are shown. */
struct royale_view {
    int seat;
    uint32_t seen_sites; /* a bit for each site that has been in sight */
    struct royale_state state;
};

/* The input names neither the league nor the rules. This takes both from a plugin's options. */
void royale_view_begin(struct royale_view *view, const struct sensei_start *start);
/* Starts with the published rules. For the arena's, then set `view->state.rules`. */
void royale_view_start(struct royale_view *view, int league);
/* Takes in the next turn's input, which the first time starts with the map. Any bytes are safe:
 * unless they are one whole input, it returns false and leaves the view as it was. */
bool royale_read(struct royale_view *view, const char *input, size_t length);

/* These train nothing until `train` is set. */
struct royale_command royale_wait(void);
struct royale_command royale_move(struct royale_point to);
struct royale_command royale_build(int site, enum royale_building building);
/* Writes the command's two lines and returns their length, as snprintf does. */
size_t royale_write(const struct royale_command *command, char *reply, size_t capacity);

/* Sets of sites have a bit for each id, as `train` has. ROYALE_NONE gives the empty set. */
static inline uint32_t royale_site_bit(int id)
{
    return id < 0 ? 0 : UINT32_C(1) << id;
}

/* The seat's sites with this structure. */
uint32_t royale_sites_with(const struct royale_state *state, int seat,
                           enum royale_structure structure);
uint32_t royale_free_sites(const struct royale_state *state);
/* The site of the set whose rim is nearest, or ROYALE_NONE if the set is empty. */
int royale_nearest_site(const struct royale_state *state, uint32_t sites, struct royale_point to);
/* As many of the set as the seat can train at now without a warning, those nearest the enemy queen
 * first. Over the arena's limit on creeps, even the empty set gets one. */
uint32_t royale_trainable(const struct royale_state *state, int seat, uint32_t sites);
/* The gold that the seat gains each turn. */
int royale_income(const struct royale_state *state, int seat);
/* Whether the point is within the range of a tower of the seat's enemy. */
bool royale_under_fire(const struct royale_state *state, int seat, struct royale_point at);

#ifdef __cplusplus
}
#endif

#endif
