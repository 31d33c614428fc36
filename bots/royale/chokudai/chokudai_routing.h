/* Walking round obstacles: the circles that the queen's centre cannot enter, or should not. */
#ifndef CHOKUDAI_ROUTING_H
#define CHOKUDAI_ROUTING_H

#include <sensei/royale.h>

enum { ROUTE_NEVER = 40 }; /* the turns of a route that does not arrive */

struct circle {
    struct royale_point centre;
    double radius;
};

/* A circle for each site, by id: the site widened by the queen, or an enemy tower's range. */
struct obstacles {
    int count;
    struct circle circles[ROYALE_MAX_SITES];
};

struct route {
    int turns;
    bool is_straight;            /* the first step heads for the goal itself */
    struct royale_point heading; /* of the first step, of length 1 */
};

void chokudai_find_obstacles(const struct royale_state *state, int seat,
                             struct obstacles *obstacles);
/* The way to any point inside `goal`, 60 a turn along tangents. */
struct route chokudai_route(const struct obstacles *obstacles, struct royale_point from,
                            struct circle goal);
/* Where a queen touches the site. */
struct circle chokudai_touching(const struct royale_site *site);
/* A full step in this direction. */
struct royale_command chokudai_step(struct royale_point from, struct royale_point heading);

#endif
