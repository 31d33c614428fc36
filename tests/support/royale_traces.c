#include "tests/support/royale_traces.h"

#include "base/paths.h"
#include "base/text.h"
#include "tests/support/unit.h"

#include <glob.h>
#include <stdlib.h>
#include <zlib.h>

struct move royale_move_of(const char *reply)
{
    return reply ? (struct move){MOVE_REPLY, reply, strlen(reply)}
                 : (struct move){.kind = MOVE_ABSENT};
}

void royale_match_start_under(struct royale_match *match, enum royale_rule_set rules, int league,
                              int64_t seed)
{
    const int32_t options[ROYALE_OPTION_COUNT] = {
        [ROYALE_OPTION_LEAGUE] = league, [ROYALE_OPTION_RULES] = rules};
    royale_game.rules->start(match, options, (uint64_t)seed);
}

void royale_match_start(struct royale_match *match, int league, int64_t seed)
{
    royale_match_start_under(match, ROYALE_PUBLISHED, league, seed);
}

/* NULL at the end of the file. */
static cJSON *read_line(gzFile file)
{
    static char text[2 * GAME_TEXT_BYTES];
    if (!gzgets(file, text, sizeof text))
        return NULL;
    cJSON *line = json_parse(text);
    assert_non_null(line);
    return line;
}

static void read_head(gzFile file, struct royale_trace *trace)
{
    cJSON *head = read_line(file);
    uint64_t seed = (uint64_t)(int64_t)json_number(head, "seed");
    if (cJSON_IsString(json_get(head, "seed")))
        assert_true(text_to_seed(json_text(head, "seed"), &seed));
    trace->seed = (int64_t)seed;
    const cJSON *options = json_get(head, "options");
    trace->league = (int)json_integer(options, "league");
    trace->rules =
        text_equal(json_text(options, "rules"), "arena") ? ROYALE_ARENA : ROYALE_PUBLISHED;
    cJSON_Delete(head);
}

static const char *text_of_seat(const cJSON *line, const char *key, int seat)
{
    return cJSON_GetStringValue(cJSON_GetArrayItem(json_get(line, key), seat));
}

static void load(const char *path, struct royale_trace *trace)
{
    gzFile file = gzopen(path, "rb");
    assert_non_null(file);
    trace->name = alloc_text(path_file_name(path));
    read_head(file, trace);
    trace->lines[0] = read_line(file);
    for (cJSON *line; (line = read_line(file));) {
        assert_true(trace->turns < ROYALE_ARENA_TURNS);
        for (int seat = 0; seat < 2; seat++)
            trace->moves[trace->turns][seat] = royale_move_of(text_of_seat(line, "cmd", seat));
        trace->lines[++trace->turns] = line;
    }
    assert_int_equal(gzclose(file), Z_OK);
}

struct royale_traces royale_traces_load(void)
{
    glob_t paths;
    assert_int_equal(glob(TESTS_DIR "/fixtures/traces/royale/*.jsonl.gz", 0, NULL, &paths), 0);
    struct royale_traces traces = {alloc_zeroed(paths.gl_pathc, sizeof *traces.items),
                                   paths.gl_pathc};
    for (size_t i = 0; i < traces.count; i++)
        load(paths.gl_pathv[i], &traces.items[i]);
    globfree(&paths);
    return traces;
}

void royale_traces_free(struct royale_traces *traces)
{
    for (struct royale_trace *trace = traces->items; trace < traces->items + traces->count;
         trace++) {
        for (int i = 0; i <= trace->turns; i++)
            cJSON_Delete(trace->lines[i]);
        free(trace->name);
    }
    free(traces->items);
}

const char *royale_trace_input(const struct royale_trace *trace, int turn, int seat)
{
    return text_of_seat(trace->lines[turn], "input", seat);
}
