/* Tells from a source's text whether a program starts in it. */
#ifndef RUNNER_VERSIONS_BUILD_ENTRY_POINT_H
#define RUNNER_VERSIONS_BUILD_ENTRY_POINT_H

#include "base/buffer.h"

enum entry_point {
    ENTRY_NONE,   /* a part of a program, or no source at all */
    ENTRY_SCRIPT, /* any file of its language can be run, so its text does not tell */
    ENTRY_MAIN,   /* it defines a main function, or has C#'s top-level statements */
    ENTRY_PLUGIN, /* it uses SENSEI_BOT */
};

/* Comments and quoted texts do not count. */
enum entry_point source_entry_point(const char *path, const struct buffer *content);

struct build_file;

/* For the sources and headers of a C or C++ bot that uses the SDK, as a program may too. It is a
 * plugin if one of them has SENSEI_BOT, or none has a main function. */
bool sdk_sources_make_plugin(const struct build_file *files, size_t count);

#endif
