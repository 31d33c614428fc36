#include "runner/ladder/play_report.h"

#include "base/alloc.h"
#include "base/format.h"
#include "base/moment.h"

#include <stdio.h>
#include <stdlib.h>

struct play_report play_report_for(struct play_listener listener)
{
    return (struct play_report){.listener = listener, .mutex = PTHREAD_MUTEX_INITIALIZER};
}

void play_report_say(struct play_report *report, const char *format, ...)
{
    if (!report->listener.on_message)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *message = alloc_vformat(format, arguments);
    va_end(arguments);
    report->listener.on_message(report->listener.context, message);
    free(message);
}

static bool is_power_of_ten(int64_t number)
{
    while (number > 1 && number % 10 == 0)
        number /= 10;
    return number == 1;
}

void play_report_trouble(struct play_report *report, const struct error *trouble, int64_t count)
{
    struct play_status *status = &report->status;
    snprintf(status->trouble, sizeof status->trouble, "%.*s", PLAY_TROUBLE_BYTES - 1,
             trouble->text);
    status->trouble_at_s = moment_now();
    status->failures++;
    if (count == 1)
        play_report_say(report,
                        "%s\nNo bot is charged for that. The ladder goes on, and tries again.",
                        trouble->text);
    else if (is_power_of_ten(count))
        play_report_say(report, "for the %sth time, %s", format_count(count).text, trouble->text);
}

void play_report_publish(struct play_report *report)
{
    pthread_mutex_lock(&report->mutex);
    report->published = report->status;
    pthread_mutex_unlock(&report->mutex);
    if (report->listener.on_status)
        report->listener.on_status(report->listener.context, &report->status);
}

struct play_status play_report_read(struct play_report *report)
{
    pthread_mutex_lock(&report->mutex);
    struct play_status status = report->published;
    pthread_mutex_unlock(&report->mutex);
    return status;
}
