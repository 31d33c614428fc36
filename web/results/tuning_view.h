/* Arranges a tuning's report for its page. */
#ifndef WEB_RESULTS_TUNING_VIEW_H
#define WEB_RESULTS_TUNING_VIEW_H

#include "base/json.h"

/* Puts the parameters that matter most first, and gives each the `bar` of its effect. */
void tuning_view_arrange(cJSON *report);

#endif
