/* The paths of the program's installed files. They are found from the running executable, in its
 * folder (a build) or the one above (an installed tree), so either can be moved:
 *
 *   lib/sensei/bot-host
 *   lib/sensei/bot-preload.so
 *   lib/sensei/referee-host
 *   lib/sensei/bots/GAME/NAME.so
 *   lib/libsensei.a      the SDK
 *   include/sensei/      its headers
 */
#ifndef BASE_INSTALL_DIR_H
#define BASE_INSTALL_DIR_H

#include "base/error.h"

/* The absolute path of a part such as "lib/libsensei.a", for the caller to free; or NULL. */
char *install_path(const char *part, struct error *error);

#endif
