/* Prints a ladder's deadline, its final's progress or its result, above its standings. */
#ifndef CLI_PRINT_LADDER_RESULT_H
#define CLI_PRINT_LADDER_RESULT_H

#include "base/json.h"

/* `result` is from ladder_result_describe. Without a deadline, nothing is printed. */
void ladder_result_print(const cJSON *result);

#endif
