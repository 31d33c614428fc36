#include "cli/man_page.h"

#include "cli/commands.h"

#include <stdlib.h>

static const char opening[] =
    ".TH SENSEI 1 \"\" \"sensei " SENSEI_VERSION "\"\n"
    ".nh\n.ad l\n"
    ".SH NAME\n"
    "sensei \\- run tournaments between game bots\n"
    ".SH SYNOPSIS\n"
    ".B sensei\n.I COMMAND\n.RI [ ARGUMENT ...]\n.br\n"
    ".B sensei \\-\\-version\n"
    ".SH DESCRIPTION\n"
    "sensei starts each bot in a confined process, and plays it on an emulator, through a game's\n"
    "referee or on a Codenjoy server. It stores every game in SQLite, serves the results as web\n"
    "pages, and hosts live events and ladders that people hand their bots in to.\n"
    "Results go to standard output; progress and errors to standard error.\n"
    "A value in brackets after a flag's description is its default.\n"
    ".SH COMMANDS\n";

static const char closing[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.B SENSEI_DB\nThe database, unless \\-\\-db names one.\n"
    ".TP\n.B TMPDIR\nWhere the bots' private copies are made.\n"
    ".TP\n.BR CC \", \" CXX\nThe compilers for bots that are given as source files.\n"
    ".SH FILES\n"
    ".TP\n.I sensei.db\nThe database, with all bots and results.\n"
    ".TP\n.I sensei.json\nIn a bot's folder: how to build and start it, and its parameters.\n"
    ".TP\n.I /etc/default/sensei\\-NAME\n"
    "The ARGUMENTS of the ladder that the unit sensei\\-ladder@NAME runs.\n"
    ".SH EXIT STATUS\n"
    "0 done (a bot's fault is a result), 1 failed, 2 wrong usage, 130 interrupted.\n"
    ".SH SEE ALSO\n"
    "The manual, which starts at\n.I share/doc/sensei/README.md\nin the installed tree.\n";

/* Escapes the text, so that roff neither reads it as a request nor restyles the dashes and quotes
 * that users would paste. */
static void print_text(const char *text)
{
    for (const char *at = text; *at; at++) {
        if (*at == '.' && (at == text || at[-1] == '\n'))
            fputs("\\&", stdout);
        if (*at == '\\')
            fputs("\\e", stdout);
        else if (*at == '-')
            fputs("\\-", stdout);
        else if (*at == '\'')
            fputs("\\(aq", stdout);
        else
            putchar(*at);
    }
}

static void print_line(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    print_text(text);
    puts(after);
}

static void print_flag(const struct flag *flag)
{
    print_line(".TP\n\\fB\\-\\-", flag->name, flag->value ? "\\fR \\c" : "\\fR");
    if (flag->value)
        print_line("\\fI", flag->value, "\\fR");
    print_line("", flag->help, "");
}

static void print_more_help(const struct command *command)
{
    char *text = NULL;
    size_t length = 0;
    FILE *memory = alloc_checked(open_memstream(&text, &length));
    command->more_help(memory);
    if (fclose(memory) == 0)
        print_line(".PP\n.nf\n", text + (*text == '\n'), ".fi");
    free(text);
}

static void print_command(const struct command *command)
{
    char *form = alloc_format("sensei %s %s", command->name, command->words);
    print_line(".SS ", form, "");
    free(form);
    print_line("", command->summary, ".");
    if (command->details)
        print_line("", command->details, "");
    const struct flag *flag;
    for (size_t i = 0; (flag = flag_at(command, i)); i++)
        print_flag(flag);
    if (command->more_help)
        print_more_help(command);
}

void man_page_print(void)
{
    fputs(opening, stdout);
    for (const struct command *const *command = commands; *command; command++)
        print_command(*command);
    fputs(closing, stdout);
}
