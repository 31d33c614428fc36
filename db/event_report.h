/* What an event's page shows beside its standings. */
#ifndef DB_EVENT_REPORT_H
#define DB_EVENT_REPORT_H

#include "tournaments.h"

/* {scoring, ended, rounds: [{round, ticks, voided, seed, options}]}. The rounds are those that are
 * over, side by side with the `rounds` of each row of the standings. */
cJSON *event_report(struct db *db, const struct tournament *tournament, struct error *error);

#endif
