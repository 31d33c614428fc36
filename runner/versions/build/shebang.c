#include "runner/versions/build/shebang.h"

#include "base/paths.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

void shebang_read(const char *script, struct strings *words)
{
    script += byte_order_mark_length(script);
    if (!text_starts_with(script, "#!"))
        return;
    char *line = alloc_slice(script + 2, strcspn(script + 2, "\r\n")), *rest = NULL;
    for (char *word = strtok_r(line, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest))
        if (words->count > 0 || !(text_equal(path_file_name(word), "env") || *word == '-'))
            strings_add(words, word);
    free(line);
}
