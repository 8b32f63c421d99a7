/* Reading lines from the user: with editing, history and completion on a terminal, and as any
 * text file from a pipe or a script. Prompts go to standard error, and only on a terminal. */
#ifndef PARLOR_CLI_PROMPT_H
#define PARLOR_CLI_PROMPT_H

#include "common/cli.h"
#include "common/offers.h"

typedef struct Prompt Prompt;

typedef struct {
    const char *history; /* the name under which lines are kept between runs; NULL for not kept */
    /* On Tab: call offers_add() with every word or name that could be typed. May be NULL. */
    void (*complete)(void *context, Offers *offers);
    void *context;
    bool interruptible; /* Ctrl-C ends the input, not the program */
} PromptOptions;

parlor_status prompt_open(Cli *cli, PromptOptions options, Prompt **prompt);

/* Whether somebody is typing. */
bool prompt_is_interactive(const Prompt *prompt);

/* Writes the waiting result text, then reads a line, trimmed and valid until the next call.
 * At the end of input, `line->data` is NULL. */
parlor_status prompt_read(Prompt *prompt, const char *label, Span *line);

/* Gives all the coming reads `seconds` between them, counted down in the prompt; 0 lifts the limit.
 * When the time is up, a read gives whatever had been typed, which may be nothing. */
void prompt_limit_time(Prompt *prompt, double seconds);

/* Whether a read has been cut short since the limit was set. */
bool prompt_timed_out(const Prompt *prompt);

/* Whether Ctrl-C has ended the input of an interruptible prompt. */
bool prompt_interrupted(void);

/* On a terminal, starts the next line with `text`, to be added to. */
void prompt_retype(Prompt *prompt, const char *text);

/* Reports cli->error, found in the line just read, and carries on. In a script the report names
 * the line, and the exit status becomes 2. */
void prompt_report(Prompt *prompt);

void prompt_close(Prompt *prompt);

#endif
