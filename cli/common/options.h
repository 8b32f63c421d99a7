/* Reading the command line against a program's tables. */
#ifndef PARLOR_CLI_OPTIONS_H
#define PARLOR_CLI_OPTIONS_H

#include "common/cli.h"

/* Fills the command, its operands and options. Sets `answered` after --help and the like. */
parlor_status options_parse(Cli *cli, int argc, char **argv, bool *answered);

static inline bool option_applies(const CliProgram *program, const CliOption *option,
                                  const CliCommand *command)
{
    return !option->commands || (option->commands & CLI_IN(command - program->commands));
}

static inline bool option_names_file(const CliOption *option)
{
    return option->value && strncmp(option->value, "FILE", 4) == 0;
}

static inline bool option_names_folder(const CliOption *option)
{
    return option->value && strcmp(option->value, "DIR") == 0;
}

static inline bool option_has_choices(const CliOption *option)
{
    return option->value && strchr(option->value, '|');
}

static inline bool command_takes_files(const CliCommand *command)
{
    return command->operands && strstr(command->operands, "FILE");
}

#endif
