/* A build's files and hashes. This folder reads files that are in memory already and runs nothing,
 * so it serves local bots and uploads alike.
 *
 *   languages          the table of languages; entry_point tells where a program starts
 *   main_file          which file of a folder is the bot, by path_roles and source_graph
 *   source_traits      what a source's text shows of its purpose
 *   python_module      whether that file runs as a module; shebang reads a #! line
 *   bot_config         sensei.json
 *   dependencies       recognises Maven and Gradle projects that need libraries
 *   program_sources    which other sources belong to a program
 *   source_tokens      a small lexer; java_class, cargo_manifest and go_module read their files */
#ifndef RUNNER_VERSIONS_BUILD_BUILD_H
#define RUNNER_VERSIONS_BUILD_BUILD_H

#include "db/tables/versions.h"

#define FILES_PLACEHOLDER "$FILES"
#define BUILT_FOLDER "sensei-build" /* holds the files that sensei makes for a bot */

enum { BUILD_MOST_FILES = 10000, BUILD_MOST_MIB = 256, BUILD_MOST_BYTES = BUILD_MOST_MIB << 20 };

/* Takes ownership of `content`, leaving it empty. The result is valid until the next file is
 * added. */
struct build_file *build_add_file(struct build *build, const char *path, struct buffer *content);
/* NULL if there is none. */
struct build_file *build_find_file(const struct build *build, const char *path);
/* The project file of the source's language that lies nearest above it, or NULL. */
const struct build_file *build_find_project(const struct build *build, const char *source);
/* The path in the build that `relative` leads to from the folder of `file`; "" for the top. The
 * caller frees it. */
char *build_path_from(const char *file, const char *relative) NEVER_NULL;
/* Like path_is_within, with "" for the top. */
bool build_path_is_within(const char *path, const char *folder);
void build_copy(struct build *copy, const struct build *build);

/* Sets the hash, from the recipe and the files that are not built. `nameless` is NULL, or the path
 * of a file whose name does not matter and is left out of the hash. */
void build_identify(struct build *build, const char *nameless);
/* Two builds have the same layout hash only if they unpack to the same files. */
struct hash build_layout_hash(const struct build *build);
struct hash version_hash(const struct build *build, const char *parameters);

/* Refuses an uploaded build. For callers that would run it unconfined without --trusted. */
bool build_check_not_uploaded(const struct build *build, struct error *error);

/* Writes the files under `folder`, read-only. */
bool build_unpack(const struct build *build, const char *folder, struct error *error);
/* Writes them for the user to keep. If any of them is there already, none is written. */
bool build_write_out(const struct build *build, const char *folder, struct error *error);
/* True for a relative path that cannot lead out of its folder. */
bool path_stays_inside(const char *path);

/* Adds a recipe's words to `out`, with `files_folder` in place of FILES_PLACEHOLDER. */
void build_expand_words(const struct strings *words, const char *files_folder, struct strings *out);
/* The command or the plugin that plays, to show to people. The caller frees it. */
char *build_command_text(const struct build *build) NEVER_NULL;

#endif
