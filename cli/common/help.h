/* Describing a program to people, from its tables. */
#ifndef PARLOR_CLI_HELP_H
#define PARLOR_CLI_HELP_H

#include "common/cli.h"

/* The help of one subcommand, or of the whole program if `command` is NULL. */
void help_add(Buffer *out, const CliProgram *program, const CliCommand *command);

/* The manual page's reference sections in scdoc, with a line "@TEXT@" where its prose belongs. */
void help_add_manual(Buffer *out, const CliProgram *program);

#endif
