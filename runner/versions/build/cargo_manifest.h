/* Reads as much of a Cargo.toml as a build without Cargo needs. */
#ifndef RUNNER_VERSIONS_BUILD_CARGO_MANIFEST_H
#define RUNNER_VERSIONS_BUILD_CARGO_MANIFEST_H

#include "base/buffer.h"

/* Each quoted value under its full key, however the tables are written: "package.name", or
 * "dependencies.engine.path". An array gives its key once for each item. */
struct cargo_manifest {
    struct strings keys, values;
};

/* What it cannot read is left out. */
void cargo_manifest_read(const struct buffer *text, struct cargo_manifest *manifest);
const char *cargo_manifest_get(const struct cargo_manifest *manifest, const char *key,
                               const char *fallback);
void cargo_manifest_free(struct cargo_manifest *manifest);

#endif
