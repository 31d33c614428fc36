/* Points on Code Royale's field, in the referee's own arithmetic. Part of sensei/royale.h. */
#ifndef SENSEI_ROYALE_GEOMETRY_H
#define SENSEI_ROYALE_GEOMETRY_H

#include <math.h>
#include <stdbool.h>

#define ROYALE_PI 3.141592653589793

struct royale_point {
    double x, y;
};

static inline struct royale_point royale_point_at(double x, double y)
{
    struct royale_point point = {x, y};
    return point;
}

static inline double royale_distance_squared(struct royale_point a, struct royale_point b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline double royale_distance(struct royale_point a, struct royale_point b)
{
    return sqrt(royale_distance_squared(a, b));
}

/* True if the points are less than `distance` apart. */
static inline bool royale_within(struct royale_point a, struct royale_point b, double distance)
{
    return royale_distance_squared(a, b) < distance * distance;
}

/* A vector of length 1. Between points that coincide, it points right. */
static inline struct royale_point royale_direction(struct royale_point from, struct royale_point to)
{
    double squared = royale_distance_squared(to, from);
    if (squared < 1e-6 * 1e-6)
        return royale_point_at(1, 0);
    double length = sqrt(squared);
    return royale_point_at((to.x - from.x) / length, (to.y - from.y) / length);
}

static inline struct royale_point royale_along(struct royale_point from,
                                               struct royale_point direction, double distance)
{
    return royale_point_at(from.x + direction.x * distance, from.y + direction.y * distance);
}

/* Where a straight move of at most `stride` ends. */
static inline struct royale_point royale_towards(struct royale_point from, struct royale_point to,
                                                 double stride)
{
    if (royale_within(from, to, stride))
        return to;
    return royale_along(from, royale_direction(from, to), stride);
}

/* The nearest integer; halves go up, also below zero. */
static inline int royale_round(double value)
{
    int whole = (int)value;
    double rest = value - whole;
    return whole + (rest >= 0.5) - (rest < -0.5);
}

/* How much of the straight line between two points lies inside a circle. */
static inline double royale_length_inside(struct royale_point from, struct royale_point to,
                                          struct royale_point centre, double radius)
{
    double dx = to.x - from.x, dy = to.y - from.y;
    double squared = dx * dx + dy * dy;
    double cross = (centre.x - from.x) * dy - (centre.y - from.y) * dx;
    if (cross * cross >= radius * radius * squared)
        return 0;
    double length = sqrt(squared);
    double middle = ((centre.x - from.x) * dx + (centre.y - from.y) * dy) / length;
    double half_chord = sqrt(radius * radius * squared - cross * cross) / length;
    double enter = middle - half_chord > 0 ? middle - half_chord : 0;
    double leave = middle + half_chord < length ? middle + half_chord : length;
    return leave > enter ? leave - enter : 0;
}

#endif
