/* /games/ID, and the data that its replay loads. */
#ifndef WEB_RESULTS_GAME_PAGE_H
#define WEB_RESULTS_GAME_PAGE_H

#include "web/http/route.h"

route_query query_game;
route_handler send_outline, send_frames, send_inputs, download_trace, download_log, download_input,
    download_referee_log;

#endif
