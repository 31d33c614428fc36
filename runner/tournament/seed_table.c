#include "runner/tournament/seed_table.h"

#include "base/text.h"

#include <string.h>
#include <strings.h>

bool seed_table_is_title(const char *word)
{
    return strcasecmp(word, "seed") == 0 || strcasecmp(word, "seeds") == 0;
}

/* Returns false if the line ends within quotes. */
static bool split_cells(const char *line, size_t leading_tabs, char separator,
                        struct strings *cells)
{
    for (size_t i = 0; separator == '\t' && i < leading_tabs; i++)
        strings_add(cells, "");
    bool is_quoted = false;
    for (const char *start = line, *at = line;; at++) {
        is_quoted ^= *at == '"';
        if (*at == '\0' || (*at == separator && !is_quoted)) {
            strings_adopt(cells, alloc_slice(start, (size_t)(at - start)));
            start = at + 1;
        }
        if (*at == '\0')
            return !is_quoted;
    }
}

/* Without the spaces and quotes around it. */
static const char *bare_title(char *cell)
{
    static const char padding[] = " \"'";
    for (size_t length = strlen(cell); length > 0 && strchr(padding, cell[length - 1]);)
        cell[--length] = '\0';
    return cell + strspn(cell, padding);
}

/* A column without a title counts only before the seeds, where pandas and R put their index. After
 * them it is a spreadsheet's padding. A line with a number, as in "seed,7,8", is a list. */
static bool find_seed_column(const struct strings *cells, size_t *seed_column)
{
    size_t seed_titles = 0, other_titles = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const char *title = bare_title(cells->items[i]);
        if (text_to_seed(title, &(uint64_t){0}))
            return false;
        if (seed_table_is_title(title)) {
            *seed_column = i;
            seed_titles++;
        } else if (*title || seed_titles == 0) {
            other_titles++;
        }
    }
    return seed_titles == 1 && other_titles > 0;
}

bool seed_table_read_heading(const char *line, size_t leading_tabs, struct seed_table *table)
{
    bool found = false;
    for (const char *separator = ",;\t"; *separator && !found; separator++) {
        struct strings cells = {0};
        found = split_cells(line, leading_tabs, *separator, &cells)
                && find_seed_column(&cells, &table->seed_column);
        table->separator = *separator;
        table->columns = cells.count;
        strings_free(&cells);
    }
    return found;
}

char *seed_table_cell(const struct seed_table *table, const char *line, size_t leading_tabs,
                      struct error *error)
{
    struct strings cells = {0};
    bool ok = split_cells(line, leading_tabs, table->separator, &cells)
              || fail_usage(error, "a quote is not closed; each row must be on one line");
    /* Empty cells at the end of a line of tabs were trimmed. */
    while (table->separator == '\t' && cells.count < table->columns)
        strings_add(&cells, "");
    if (ok && cells.count != table->columns)
        ok = fail_usage(error, "the heading has %zu columns, but this row has %zu", table->columns,
                        cells.count);
    char *cell = ok ? alloc_text(cells.items[table->seed_column]) : NULL;
    strings_free(&cells);
    return cell;
}
