/* Packs a kit, or another starter, into the zip that a player downloads. */
#ifndef RUNNER_STARTERS_KIT_ZIP_H
#define RUNNER_STARTERS_KIT_ZIP_H

#include "runner/starters/starter.h"

/* Adds a zip of a folder with these files, which are as starter_files gives them. */
bool starter_zip(const char *folder, const cJSON *files, struct buffer *out, struct error *error);
/* The name of the folder in the zip, such as "java-solver". The caller frees it. */
char *kit_folder_name(const struct starter *kit) NEVER_NULL;
/* Adds a zip of what `sensei new` writes under that name, with the URL in KIT_ADDRESS_FILE. */
bool kit_zip(const struct starter *kit, const char *board_url, struct buffer *out,
             struct error *error);

#endif
