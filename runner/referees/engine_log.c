/* Entry k of each list in `outputs` is the reply to ask k, from 1. Entry k of `summaries`, and a
 * tooltip whose `turn` is k, were written after that ask. */
#include "runner/referees/engine_log.h"

#include "base/format.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CAUSE_BYTES = 600, LEAST_COMPLAINT_BYTES = 4 };

static const char *const words_of_bad_replies[] = {
    "invalid",   "expected",   "unknown command", "unrecogni", "illegal",   "bad command",
    "bad input", "bad output", "bad move",        "malformed", "incorrect", "exception",
    NULL};
static const char *const words_of_timeouts[] = {"timeout", "time out", "timed out", "in time",
                                                NULL};
static const char *const colour_marks[] = {"¤RED¤", "§RED§", "¤GREEN¤", "§GREEN§"};

void engine_log_free(struct engine_log *log)
{
    for (size_t i = 0; i < COUNT(log->seats); i++)
        free(log->seats[i].tooltip);
    for (size_t i = 0; i < log->summary_count; i++)
        free(log->summaries[i].text);
    free(log->summaries);
    *log = (struct engine_log){0};
}

/* Without colours and the white space at its end. The caller frees it. */
static char *plain_text(const char *marked)
{
    char *text = alloc_text(marked);
    for (size_t i = 0; i < COUNT(colour_marks); i++) {
        char *shorter = substitute(text, colour_marks[i], "");
        free(text);
        text = shorter;
    }
    for (size_t end = strlen(text); end > 0 && strchr(" \t\r\n", text[end - 1]);)
        text[--end] = '\0';
    return text;
}

static const cJSON *of_seat(const cJSON *object, int seat)
{
    return json_get(object, format_short("%d", seat).text);
}

static const cJSON *first_item(const cJSON *array)
{
    return cJSON_IsArray(array) ? array->child : NULL;
}

static const char *text_or_empty(const cJSON *item)
{
    const char *text = cJSON_GetStringValue(item);
    return text ? text : "";
}

/* Quotes the first lines of a stack trace. */
static bool fail_with_cause(const char *trace, struct error *error)
{
    size_t length = strnlen(trace, MOST_CAUSE_BYTES);
    const char *last_end = memrchr(trace, '\n', length);
    struct buffer cause = {0};
    text_add_printable(&cause, trace, last_end ? (size_t)(last_end - trace) : length);
    error_set(error, ERROR_FAILED, "its game failed: %s", buffer_text(&cause));
    buffer_free(&cause);
    return false;
}

static bool read_scores(const cJSON *json, int seats, struct engine_log *log, struct error *error)
{
    const cJSON *scores = json_get(json, "scores");
    int count = cJSON_GetArraySize(scores);
    if (count == 0 && *json_text(json, "failCause"))
        return fail_with_cause(json_text(json, "failCause"), error);
    if (count != seats)
        return fail(error, "its log has %d score%s for %d player%s", count, plural(count), seats,
                    plural(seats));
    for (int seat = 0; seat < seats; seat++) {
        const cJSON *score = of_seat(scores, seat);
        if (!cJSON_IsNumber(score) || !isfinite(score->valuedouble))
            return fail(error, "its log has no score for player %d", seat);
        log->seats[seat].score = score->valuedouble;
    }
    return true;
}

static void read_seed(const cJSON *json, struct engine_log *log)
{
    static const char key[] = "seed=";
    for (const cJSON *item = first_item(json_get(json, "uinput")); item; item = item->next) {
        struct strings lines = {0};
        text_split(text_or_empty(item), '\n', &lines);
        for (size_t i = 0; i < lines.count; i++)
            if (text_starts_with(lines.items[i], key))
                log->has_seed = text_to_seed(lines.items[i] + strlen(key), &log->seed);
        strings_free(&lines);
    }
}

static void add_summary(struct engine_log *log, const cJSON *summary, int seat)
{
    char *text = plain_text(text_or_empty(summary));
    if (*text)
        log->summaries[log->summary_count++] =
            (struct engine_summary){seat, seat < 0 ? 0 : log->seats[seat].replies - 1, text};
    else
        free(text);
}

/* Counts the replies, notes the ask of each seat's last, and keeps the summaries. Returns how many
 * asks there were. An ask for no lines has an empty reply, which no player gave. */
static int64_t read_asks(const cJSON *json, int seats, struct engine_log *log, int64_t *last_asks)
{
    const cJSON *replies[GAME_MAX_SEATS] = {0}, *summaries = json_get(json, "summaries");
    for (int seat = 0; seat < seats; seat++)
        replies[seat] = first_item(of_seat(json_get(json, "outputs"), seat));
    log->summaries =
        alloc_zeroed((size_t)cJSON_GetArraySize(summaries) + 1, sizeof *log->summaries);
    const cJSON *summary = first_item(summaries);
    int64_t ask = 0;
    for (int last_seat = -1; replies[0]; ask++) {
        for (int seat = 0; seat < seats; seat++) {
            if (*text_or_empty(replies[seat])) {
                log->seats[seat].replies++;
                last_asks[seat] = ask;
                last_seat = seat;
            }
            replies[seat] = replies[seat] ? replies[seat]->next : NULL;
        }
        add_summary(log, summary, last_seat);
        summary = summary ? summary->next : NULL;
    }
    return ask - 1;
}

static bool has_any(const char *text, const char *const *words)
{
    for (; *words; words++)
        if (strcasestr(text, *words))
            return true;
    return false;
}

static enum engine_fault fault_in(const char *tooltip, const char *complaint)
{
    if (has_any(tooltip, words_of_bad_replies))
        return ENGINE_FAULT_INVALID;
    if (has_any(tooltip, words_of_timeouts))
        return ENGINE_FAULT_LATE;
    return *complaint && strstr(tooltip, complaint) ? ENGINE_FAULT_INVALID : ENGINE_FAULT_NONE;
}

/* A player that is put out gets a tooltip and is not asked again, so a tooltip before its last
 * reply was only a warning. Of the others, the first that names a fault counts, or else the first.
 */
static void read_tooltips(const cJSON *json, int seats, const char *complaint,
                          const int64_t *last_asks, struct engine_log *log)
{
    for (const cJSON *tip = first_item(json_get(json, "tooltips")); tip; tip = tip->next) {
        double index = json_number_or_nan(tip, "event");
        if (!(index >= 0 && index < seats) || json_integer(tip, "turn") < last_asks[(int)index])
            continue;
        struct engine_seat *seat = &log->seats[(int)index];
        enum engine_fault fault = fault_in(json_text(tip, "text"), complaint);
        if (!seat->tooltip || (fault && !seat->fault)) {
            free(seat->tooltip);
            seat->tooltip = plain_text(json_text(tip, "text"));
            seat->fault = fault;
        }
    }
    for (struct engine_seat *seat = log->seats; seat < log->seats + seats; seat++)
        if (seat->tooltip && !seat->fault && seat->score < 0)
            seat->fault = ENGINE_FAULT_OTHER;
}

static bool read_game(const cJSON *json, int seats, const char *complaint, struct engine_log *log,
                      struct error *error)
{
    int64_t last_asks[GAME_MAX_SEATS] = {0};
    if (!read_scores(json, seats, log, error))
        return false;
    if (read_asks(json, seats, log, last_asks) < 1)
        return fail(error, "its game ended before any player was asked");
    read_tooltips(json, seats, complaint, last_asks, log);
    read_seed(json, log);
    return true;
}

bool engine_log_read(const char *text, int seats, const char *complaint, struct engine_log *log,
                     struct error *error)
{
    *log = (struct engine_log){0};
    if (!*text)
        return fail(error, "it wrote no log");
    cJSON *json = json_parse(text);
    bool ok = cJSON_IsObject(json) ? read_game(json, seats, complaint, log, error)
                                   : fail(error, "its log is not a JSON object");
    cJSON_Delete(json);
    return ok;
}

char *engine_log_complaint(const struct engine_log *log, int seats, const char *nonsense)
{
    const struct engine_seat *first = &log->seats[0];
    bool was_put_out = first->replies == 1;
    for (int seat = 1; seat < seats; seat++)
        was_put_out &= log->seats[seat].score >= first->score;
    const char *start = was_put_out && first->tooltip ? first->tooltip : "";
    const char *name = strstr(start, "$0");
    if (name) /* what comes before it, such as "Player ", may start any tooltip */
        start = name + strspn(name, "$0: ");
    const char *quote = strstr(start, nonsense);
    size_t length = quote ? (size_t)(quote - start) : strlen(start);
    return alloc_slice(start, length < LEAST_COMPLAINT_BYTES ? 0 : length);
}
