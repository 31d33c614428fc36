/* Parses sensei.json, in which a bot's folder says how it is built and run, and which parameters it
 * takes. The file is stored with the bot, and read again from there. */
#ifndef RUNNER_VERSIONS_BUILD_BOT_CONFIG_H
#define RUNNER_VERSIONS_BUILD_BOT_CONFIG_H

#include "runner/seat/probe.h"
#include "runner/versions/build/build.h"

#define BOT_CONFIG_FILE "sensei.json"

enum { BOT_CONFIG_MOST_BYTES = 64 * 1024 };

/* Owns all that it points to. `{0}` stands for a folder without the file. */
struct bot_config {
    char *build;        /* a shell command, or NULL */
    struct strings run; /* a command's words; may be empty */
    bool has_parameters;
    struct probe declared; /* only its parameters are set */
};

/* A failure is a usage error that names the file. After each of these two, call bot_config_free
 * whether or not it succeeds. */
bool bot_config_parse(const struct buffer *text, struct bot_config *config, struct error *error);
/* Parses the outermost sensei.json among the build's files, if there is one. */
bool bot_config_of_build(const struct build *build, struct bot_config *config, struct error *error);
void bot_config_free(struct bot_config *config);

/* If `run` only says which file is the main one, returns that file's path; otherwise NULL. */
const char *bot_config_main_file(const struct bot_config *config);
/* True if the commands in the file replace sensei's own way to build and start the bot. */
bool bot_config_has_commands(const struct bot_config *config);

#endif
