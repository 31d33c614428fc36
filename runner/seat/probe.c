/* The description comes from a process in which the plugin's code has run, so none of it is
 * trusted. */
#include "runner/seat/probe.h"

#include "base/text.h"
#include "runner/seat/fault_text.h"
#include "runner/seat/plugin_file.h"
#include "runner/seat/seat_roles.h"

#include <sensei/bot.h>

#include <math.h>

static bool set_failure(struct probe *probe, enum probe_outcome outcome, const char *cause)
{
    probe_free(probe);
    probe->outcome = outcome;
    probe->cause = alloc_text(cause);
    return true;
}

size_t parameter_name_length(const char *text)
{
    size_t length =
        strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return length <= PARAMETER_NAME_BYTES ? length : 0;
}

static bool is_name(const char *text)
{
    return *text && text[parameter_name_length(text)] == '\0';
}

static bool add_parameter(struct probe *probe, char *const *fields, struct error *error)
{
    const char *name = fields[FIELD_NAME];
    if (!is_name(name))
        return fail(error,
                    "the name of its parameter number %zu is not 1 to %d letters, digits, - or _",
                    probe->parameter_count + 1, PARAMETER_NAME_BYTES);
    for (size_t i = 0; i < probe->parameter_count; i++)
        if (text_equal(probe->parameters[i].name, name))
            return fail(error, "it declares the parameter '%s' twice", name);
    int64_t kind;
    if (!text_to_integer(fields[FIELD_KIND], &kind) || kind < 0 || kind > SENSEI_TEXT)
        return fail(error, "its parameter '%s' is of an unknown kind", name);
    double least = strtod(fields[FIELD_LEAST], NULL), most = strtod(fields[FIELD_MOST], NULL);
    if (kind != SENSEI_TEXT && !islessequal(least, most))
        return fail(error, "its parameter '%s' has an empty range", name);
    if (!text_is_printable(fields[FIELD_FALLBACK]))
        return fail(error, "the default of its parameter '%s' is not printable text", name);
    struct buffer help = {0};
    text_add_one_line(&help, fields[FIELD_HELP], strlen(fields[FIELD_HELP]));
    probe->parameters[probe->parameter_count++] = (struct probed_parameter){
        .name = alloc_text(name),
        .kind = (uint32_t)kind,
        .fallback = alloc_text(fields[FIELD_FALLBACK]),
        .least = least,
        .most = most,
        .help = buffer_take(&help),
    };
    return true;
}

static bool read_fields(struct probe *probe, const struct strings *fields, struct error *error)
{
    size_t count = fields->count / FIELD_COUNT;
    if (fields->count % FIELD_COUNT != 1)
        return fail(error, "its description is garbled");
    if (!is_name(fields->items[0]))
        return fail(error, "it does not name its game");
    if (count > MOST_PARAMETERS)
        return fail(error, "it declares more than %d parameters", MOST_PARAMETERS);
    probe->game = alloc_text(fields->items[0]);
    probe->parameters = alloc_zeroed(count, sizeof *probe->parameters);
    for (size_t i = 0; i < count; i++)
        if (!add_parameter(probe, fields->items + 1 + i * FIELD_COUNT, error))
            return false;
    return true;
}

void probe_read_description(struct probe *probe, struct reply reply)
{
    struct strings fields = {0};
    for (const char *at = reply.text; at < reply.text + reply.length; at += strlen(at) + 1)
        strings_add(&fields, at);
    struct error flaw;
    if (!read_fields(probe, &fields, &flaw))
        set_failure(probe, PROBE_REFUSED, flaw.text);
    strings_free(&fields);
}

bool probe_plugin(const struct launch *launch, bool trusted, struct probe *probe,
                  struct error *error)
{
    *probe = (struct probe){.outcome = PROBE_DESCRIBED};
    struct plugin_file file = plugin_file_inspect(launch->plugin);
    if (file.is_cut_short)
        return set_failure(probe, PROBE_REFUSED, "it is cut short; is it still being written?");
    if (file.sanitizer_library[0] && !trusted)
        return set_failure(probe, PROBE_REFUSED, CAUSE_SANITIZER);

    struct seat *seat = seat_run_once(ROLE_PROBE, launch, trusted, error);
    if (!seat)
        return false;
    if (seat_state(seat) == SEAT_REPLIED)
        probe_read_description(probe, seat_reply(seat));
    else
        set_failure(probe, seat_was_refused(seat) ? PROBE_REFUSED : PROBE_CRASHED,
                    seat_cause(seat));
    seat_destroy(seat);
    return true;
}

void probe_free(struct probe *probe)
{
    for (size_t i = 0; i < probe->parameter_count; i++) {
        free(probe->parameters[i].name);
        free(probe->parameters[i].fallback);
        free(probe->parameters[i].help);
    }
    free(probe->parameters);
    free(probe->game);
    free(probe->cause);
    *probe = (struct probe){0};
}
