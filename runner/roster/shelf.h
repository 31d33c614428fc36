/* The private, read-only copies that stored versions play from, so that a rebuild during a run
 * changes nothing and any old version can play again. */
#ifndef ROSTER_SHELF_H
#define ROSTER_SHELF_H

#include "db.h"
#include "seat.h"

struct shelf;

/* Unless `trusted`, a bot that could read the database, or another's copy, is refused. */
struct shelf *shelf_create(bool trusted, struct error *error);
/* Unpacks the version when first asked. The launch is lent until shelf_destroy. */
const struct launch *shelf_launch(struct shelf *shelf, struct db *db, int64_t version_id,
                                  struct error *error);
/* Removes the copies. Accepts NULL. */
void shelf_destroy(struct shelf *shelf);

#endif
