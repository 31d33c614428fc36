/* The private, read-only copies that stored versions play from. With them, a rebuild during a run
 * changes nothing, and any old version can play again. */
#ifndef RUNNER_VERSIONS_UNPACK_CACHE_H
#define RUNNER_VERSIONS_UNPACK_CACHE_H

#include "db/tables/versions.h"
#include "runner/seat/seat.h"

struct unpack_cache;

/* Unless `trusted`, the cache refuses a bot that could read the database or another bot's copy. */
struct unpack_cache *unpack_cache_create(bool trusted, struct error *error);
/* Unpacks the version when first asked. The launch is valid until it is released, or until
 * unpack_cache_destroy. */
const struct launch *unpack_cache_launch(struct unpack_cache *cache, struct db *db,
                                         int64_t version_id, struct error *error);
/* The same for a build that need not be stored. `parameters` is as in "depth=3,width=20". */
const struct launch *unpack_cache_launch_build(struct unpack_cache *cache, const struct db *db,
                                               const struct build *build, const char *parameters,
                                               struct error *error);
/* Unpacks a version again if its copy has lost a file. The launch stays as it is. */
bool unpack_cache_repair(struct unpack_cache *cache, struct db *db, int64_t version_id,
                         bool *was_damaged, struct error *error);
/* The same for every stored version in the cache. */
bool unpack_cache_repair_all(struct unpack_cache *cache, struct db *db, bool *was_damaged,
                             struct error *error);
/* Undoes one unpack_cache_launch. The version's copy is removed once nothing uses it. */
void unpack_cache_release(struct unpack_cache *cache, int64_t version_id);
/* Removes the copies. Accepts NULL. */
void unpack_cache_destroy(struct unpack_cache *cache);

#endif
